"""Excel and OpenDocument workbooks, to sheets."""

import io
import zipfile
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import blocks, steps
from fisher_gui.files.sheet import MOST_BYTES, Sheet, SheetBuilder, check_size


def read_workbook(data: bytes, verbatim: bool) -> list[Sheet]:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise ProblemError("too_large", limit=MOST_BYTES // 10**6)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise ProblemError("password") from None
    shown = [
        each.name
        for each in workbook.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    return [_read_sheet(workbook, name, verbatim) for name in steps(shown)]


def _read_sheet(workbook: CalamineWorkbook, name: str, verbatim: bool) -> Sheet:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    check_size(sheet.height, sheet.width)
    builder = SheetBuilder(name, verbatim)
    rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
    first_row = sheet.start[0] + 1 if sheet.start else 1
    for block in blocks(len(rows), 20_000):
        filled = {
            file_row: [getattr(cell, "value", cell) for cell in row]
            for file_row, row in enumerate(list(rows[block]), first_row + int(block.start))
            if any(not isinstance(cell, str) or cell.strip() for cell in row)
        }
        builder.add_rows(list(filled.values()), filled)
    return builder.finish()
