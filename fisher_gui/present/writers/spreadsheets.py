"""A table as CSV, xlsx, clipboard text or terminal text. Users' text stays text in all of them."""

import contextlib
import csv
import io
import math
import re
import tempfile
from html import escape
from itertools import pairwise
from typing import Any

from fisher_gui.present.tables.table import Cell, Number, Table, cell_text
from fisher_gui.text import text_width

# What a spreadsheet would run as a formula, or rewrite as a number or a date.
_NOT_KEPT_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[0-9][0-9./:\-eE]*$")


def guarded(cell: Cell) -> str:
    """Return the cell's text, with a leading tab if a spreadsheet would not keep it as text.

    The tab works in Excel, WPS and LibreOffice, and doesn't show.
    """
    if isinstance(cell, str):
        return f"\t{cell}" if cell and _NOT_KEPT_AS_TEXT.match(cell) else cell
    return cell_text(cell)


def as_delimited(table: Table, delimiter: str) -> str:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter)
    writer.writerow(guarded(heading.title) for heading in table.headings)
    writer.writerows(map(guarded, row) for row in table.rows)
    return output.getvalue()


def as_csv(table: Table) -> bytes:
    # Without the byte-order mark, Chinese Excel reads UTF-8 as GBK.
    return as_delimited(table, ",").encode("utf-8-sig")


def as_xlsx(table: Table) -> bytes:
    """Return the table as a workbook.

    Raises OSError if the temporary folder, where a workbook is put together, can't be written.
    """
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    output = io.BytesIO()
    # A folder of its own, since the library leaves its parts, with people's rows, behind when it fails.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        workbook = Workbook(output, {"constant_memory": True, "tmpdir": folder})
        sheet = workbook.add_worksheet()
        try:
            _fill_sheet(workbook, sheet, table)
            workbook.close()
        except FileCreateError as error:
            raise OSError(*error.args[0].args) from None
        finally:
            # Windows can't delete a file that is open.
            with contextlib.suppress(OSError):
                sheet.row_data_fh.close()
    return output.getvalue()


def _fill_sheet(workbook: Any, sheet: Any, table: Table) -> None:
    bold, percent = workbook.add_format({"bold": True}), workbook.add_format({"num_format": "0.00%"})
    sheet.freeze_panes(1, 0)
    for column, heading in enumerate(table.headings):
        least = 16 if column == 0 else 11
        sheet.set_column(column, column, min(max(text_width(heading.title) + 2, least), 40))
        sheet.write_string(0, column, heading.title, bold)
    for line, row in enumerate(table.rows, 1):
        for column, cell in enumerate(row):
            if isinstance(cell, Number):
                sheet.write_number(line, column, cell.value, percent if cell.text.endswith("%") else None)
            elif not isinstance(cell, str):
                if not math.isnan(cell):
                    sheet.write_number(line, column, cell)
            elif cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter would copy this into the file as its own rich-text markup.
                sheet.write_rich_string(line, column, *cell.partition("r"))
            elif cell:
                sheet.write_string(line, column, cell)


def html_cell(cell: Cell, tag: str = "td") -> str:
    # Excel and WPS read the style, LibreOffice the attribute; both mean "text".
    as_text = """ style='mso-number-format:"\\@"' sdnum="1033;0;@" """ if isinstance(cell, str) else ""
    return f"<{tag}{as_text}>{escape(cell_text(cell))}</{tag}>"


def as_html(table: Table) -> str:
    rows = ["".join(html_cell(heading.title, "th") for heading in table.headings)]
    rows += ["".join(map(html_cell, row)) for row in table.rows]
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    head = '<head><meta charset="utf-8"></head>'
    return f'<html>{head}<body><table border="1" cellspacing="0">{body}</table></body></html>'


def as_aligned_text(table: Table) -> str:
    groups = [heading.group for heading in table.headings]
    lines = []
    if any(groups):
        # A group is named only over its first column.
        lines.append([group if group != before else "" for before, group in pairwise(["", *groups])])
    lines.append([heading.name for heading in table.headings])
    lines += [[cell_text(cell) for cell in row] for row in table.rows]
    widths = [max(map(text_width, column)) for column in zip(*lines, strict=True)]
    padded = (
        (text + " " * (width - text_width(text)) for text, width in zip(line, widths, strict=True))
        for line in lines
    )
    return "\n".join("  ".join(line).rstrip() for line in padded)
