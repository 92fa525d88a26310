import io
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat

from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import Cancelled, watching
from tests.importing.test_text import assert_is_toy
from tests.support import MEN, TOY_LABELS, WOMEN, codes, read, toy_text

ROWS = [
    ("身高", "体重", "性别"),
    *((*person, "男女"[label]) for person, label in zip(MEN + WOMEN, TOY_LABELS, strict=True)),
]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_xlsx_with_a_notes_sheet_and_an_offset_table(tmp_path):
    rows = [(), ("体测表",), *((None, *row) for row in ROWS), (None, 170, "#DIV/0!", "男")]
    reading = read(workbook(tmp_path / "a.xlsx", notes=[("说明",)], data=rows))
    assert not reading.doubts and reading.rows.rows.file_rows[0] == 4
    assert reading.rows.rows.unread_text(8, "体重") == "#DIV/0!"
    assert_is_toy(reading)


def test_two_sheets_of_data_are_a_question_unless_they_are_the_classes(cli, tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=ROWS[:7], two=ROWS)
    assert codes(read(path).doubts) == ["ask_sheet"]
    assert cli("evaluate", "--train", path, "--sheet", "one", "--json").json["counts"] == [4, 2]
    path = workbook(tmp_path / "b.xlsx", 男生=MEN, 女生=WOMEN[:3])
    assert cli("evaluate", "--train", path, "--json").json["counts"] == [4, 3]


def test_ods(tmp_path):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    body = f'<table:table table:name="a">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    assert_is_toy(read(tmp_path / "a.ods"))


def test_text_that_calls_itself_xls(write):
    assert_is_toy(read(write("a.xls", toy_text("{h}\t{w}\t{s}", "身高\t体重\t性别"), "gbk")))


PEOPLE = np.array(MEN + WOMEN)
CODES = np.add(TOY_LABELS, 1)


@pytest.mark.parametrize(
    "variables",
    [
        {"data": np.column_stack([PEOPLE, CODES]), "n": 8},
        {"data": np.column_stack([PEOPLE, CODES]).T},
        {"X": PEOPLE, "y": CODES},
        {"weight": PEOPLE[:, 1], "height": PEOPLE[:, 0], "sex": list("MMMMFFFF")},
    ],
)
def test_mat(tmp_path, variables):
    savemat(tmp_path / "a.mat", variables)
    reading = read(tmp_path / "a.mat")
    assert not reading.doubts
    assert_is_toy(reading)


def test_a_mat_file_that_crashes_its_reader_is_only_refused(write):
    output = io.BytesIO()
    savemat(output, {"a": PEOPLE.astype(float)})
    content = bytearray(output.getvalue())
    content[176] = 99  # the type of the matrix's numbers
    with pytest.raises(ProblemError, match="damaged"):
        read(write("a.mat", bytes(content)))


def test_a_truncated_workbook_and_a_zip_bomb_are_refused(tmp_path, write):
    whole = workbook(tmp_path / "a.xlsx", data=ROWS).read_bytes()
    with pytest.raises(ProblemError, match="damaged"):
        read(write("cut.xlsx", whole[: len(whole) // 2]))
    with zipfile.ZipFile(tmp_path / "a.xlsx", "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(200_000_001))
    with pytest.raises(ProblemError, match="too_large"):
        read(tmp_path / "a.xlsx")


def test_reading_a_workbook_can_be_cancelled(tmp_path):
    def cancel(_fraction):
        raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        read(workbook(tmp_path / "a.xlsx", data=ROWS))


def test_a_label_merged_down_its_rows(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", data=ROWS))
    for cells in ("C2:C5", "C6:C9"):
        book["data"].merge_cells(cells)
    book.save(tmp_path / "a.xlsx")
    assert_is_toy(read(tmp_path / "a.xlsx"))


def test_a_file_without_a_matrix_and_a_web_page_say_what_they_are(tmp_path, write):
    savemat(tmp_path / "a.mat", {"lab": {"count": 8}})
    for path, code in ((tmp_path / "a.mat", "mat_no_matrix"), (write("a.xls", "<html><table>1"), "web_page")):
        with pytest.raises(ProblemError, match=code):
            read(path)


def test_a_stray_far_cell_is_refused(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", data=ROWS))
    book["data"]["XFD1048576"] = 1
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ProblemError, match="too_many_cells"):
        read(tmp_path / "a.xlsx")
