"""Excel and OpenDocument workbooks, to sheets."""

import io
import re
import zipfile
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import blocks, steps
from fisher_gui.importing.formats.sheet import MAX_BYTES, Sheet, SheetBuilder, check_size_either_way
from fisher_gui.storage.access import check_bytes

# The library fills the whole rectangle around a sheet's cells, at 32 bytes each.
MAX_CELLS = 12_000_000


def read_workbook(data: bytes, verbatim: bool) -> list[Sheet]:
    members = []
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.namelist()
            check_bytes(sum(member.file_size for member in archive.infolist()), MAX_BYTES)
            _check_archive(archive)
    elif "EncryptedPackage".encode("utf-16-le") in data:
        # The library tells this only of a file that it opens by its name.
        raise ProblemError("password")
    elif "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise ProblemError("other_format", name="Word")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise ProblemError("password") from None
    # The library refuses to look for merged cells in OpenDocument files.
    with_merges = "content.xml" not in members
    shown = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    return [_read_sheet(workbook, name, verbatim, with_merges) for name in steps(shown)]


def _check_archive(archive: zipfile.ZipFile) -> None:
    members = archive.namelist()
    if not any(name.startswith("xl/") or name == "content.xml" for name in members):
        raise ProblemError("other_format", name="Word" if "word/document.xml" in members else "zip")
    for name in members:
        if name == "content.xml":
            _check_cell_count(_open_document_extent(archive.read(name)))
        elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            _check_cell_count(_excel_extent(archive.read(name)))


def _check_cell_count(count: int) -> None:
    if count > MAX_CELLS:
        raise ProblemError("too_many_cells")


def _excel_extent(xml: bytes) -> int:
    """Return about how many cells the rectangle has. Cells that are only coloured don't count."""
    last = xml[: max(xml.rfind(b"v>"), xml.rfind(b"is>"), 0)]
    row = re.match(rb'row [^>]*?r="([0-9]+)"', last[last.rfind(b"row ") :])
    # Most sheets end before column M, and then no cell matches.
    far = set(re.findall(rb'c r="([M-Z]|[A-Z]{2,3})[0-9]+"[^>]*[^/]>', last))
    columns = [sum(26**place * (letter - 64) for place, letter in enumerate(name[::-1])) for name in far]
    return int(row[1]) * max(columns, default=1) if row else 0


def _open_document_extent(xml: bytes) -> int:
    """Return about how many cells the rectangle has.

    Empty rows and cells are written as runs, so those before the last value give the rectangle.
    """
    last = xml[: max(xml.rfind(b"office:value-type"), 0)]
    rows = last.count(b"<table:table-row") + sum(map(int, re.findall(rb'rows-repeated="([0-9]+)"', last)))
    gaps = re.findall(rb'columns-repeated="([0-9]+)"[^>]*/><table:table-cell', last)
    return rows * max(map(int, gaps), default=1)


def _read_sheet(workbook: CalamineWorkbook, name: str, verbatim: bool, with_merges: bool) -> Sheet:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=with_merges)
    except CalamineError as error:
        raise ProblemError("too_many_cells" if "Cell limit" in str(error) else "damaged") from None
    check_size_either_way(sheet.height, sheet.width)
    _check_cell_count(sheet.height * sheet.width)
    builder = SheetBuilder(name, verbatim)
    rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
    top, left = sheet.start or (0, 0)
    merged_ranges = sheet.merged_cell_ranges if with_merges else ()
    for (first, column), (last, last_column) in merged_ranges:
        # One class merged down a column stands for all of those rows. A heading over a row of units doesn't.
        if column == last_column and 0 <= first - top < len(rows) and 0 <= column - left < sheet.width:
            cell = rows[first - top][column - left]
            for row in rows[first - top + 1 : last - top + 1]:
                if any(isinstance(other, int | float) for other in row):
                    row[column - left] = cell
    for block in blocks(len(rows), 20_000):
        cells = [[getattr(cell, "value", cell) for cell in row] for row in rows[block]]
        builder.add_rows(cells, top + 1 + block.start + np.arange(len(cells)))
    return builder.finish()
