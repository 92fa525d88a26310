import pytest

from fisher_gui.model.usable import UsableRows
from fisher_gui.people.measures import BODY_COLUMNS
from tests.support import codes, read

COUNTS = {
    "class328/dataset1.txt": (250, 78),
    "classic/MALE.TXT": (50, 0),
    "classic/FEMALE.TXT": (0, 50),
    "classic/test1.txt": (20, 15),
    "classic/test2.txt": (250, 50),
    "shoe/boy2009.txt": (82, 0),
    "shoe/girl2009.txt": (0, 42),
    "shoe/boy2011.txt": (227, 0),
    "shoe/girl2011.txt": (0, 108),
    "shoe/boy2017.txt": (33, 0),
    "shoe/girl2017.txt": (0, 10),
    "surveys/boyandgirl2018.csv": (28, 15),
    "surveys/boyandgirl2018.xlsx": (28, 15),
    "surveys/2021冬模式识别数据收集.csv": (39, 12),
    "surveys/all.csv": (596, 284),
    "surveys/作业数据.xls": (283, 68),
    "surveys/dirty921.xlsx": (731, 187),
    "surveys/shifted-header.txt": (20, 15),
}


@pytest.mark.parametrize(("name", "counts"), COUNTS.items())
def test_a_class_file_reads_without_a_question(data, name, counts):
    reading = read(data / name)
    assert not reading.doubts and reading.rows.rows.columns[:2] == BODY_COLUMNS
    usable = UsableRows(reading.rows.rows, BODY_COLUMNS, (0, 1))
    assert usable.samples.counts == counts
    assert ("鞋码" in reading.rows.rows.column_names) >= name.startswith("shoe")
    aside = reading.rows.rows.file_rows[usable.set_aside].tolist()
    assert aside == [363, 626, 803] * ("dirty" in name) and len(usable.to_classify) == 4 * ("2018" in name)


def test_the_shifted_header_holds_test1(data):
    shifted, plain = (
        read(data / name).rows.rows for name in ("surveys/shifted-header.txt", "classic/test1.txt")
    )
    assert shifted.values[:2].tolist() == plain.values.tolist()


@pytest.mark.parametrize(
    ("name", "counts", "questions"),
    [
        ("dataset3.txt", (485, 469), []),
        ("dataset4.txt", (250, 78), []),
        ("dataset3_10.txt", (10, 10), []),
        ("vali_500_with_tag.mat", (259, 249), ["ask_codes"]),
    ],
)
def test_ten_columns_are_not_guessed(data, name, counts, questions):
    reading = read(data / "ten-features" / name)
    assert codes(reading.doubts) == questions
    assert reading.rows.rows.column_names == [f"第{number}列" for number in range(1, 11)]
    assert UsableRows(reading.rows.rows, reading.rows.rows.columns, (0, 1)).samples.counts == counts
