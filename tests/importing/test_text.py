import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.data_file import open_data_file
from fisher_gui.importing.grouping import group_files
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.sample_set import Mark
from fisher_gui.model.usable import UsableRows
from fisher_gui.people.measures import BODY_COLUMNS
from tests.support import (
    MEN,
    TOY_LABELS,
    TOY_W,
    WOMEN,
    codes,
    read,
    simulated_people,
    toy_experiment,
    toy_text,
)

reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def assert_is_toy(reading):
    usable = UsableRows(reading.rows.rows, BODY_COLUMNS, (0, 1))
    assert list(map(tuple, usable.samples.values.T.tolist())) == MEN + WOMEN
    assert reading.rows.rows.labels[usable.rows].tolist() == TOY_LABELS


SPELLINGS = {
    "tabs, no header": toy_text("{h}\t{w}\t{s}\t", "", ("M", "f")),
    "mixed whitespace": toy_text("{h}\t{w}\t{s}", "", "MF")
    .replace("174\t70\t", " 174   70 \t")
    .replace("160\t56", "160\t\t56"),
    "two separators to a line": toy_text("{h}, {w}\t{s}", "", ("boy", "GIRL")),
    "full-width": toy_text("{h}，{w}，{s}", "身高（cm），体重（kg），性别").replace("170", "１７０"),
    "one full-width comma": toy_text().replace("174,70", "174，70"),
    "semicolons and decimal commas": toy_text("{h},0;{w},0;{s}", "Height;Weight;Sex", ("Male", "female")),
    "spaces and decimal commas": toy_text("{h},0 {w},0 {s}", ""),
    "units in cells": toy_text("{h}cm,{w} KG,{s}", labels=("男生", "女生")),
    "spaced units": toy_text("{h} cm {w} kg {s}", "height (cm) weight (kg) sex"),
    "metres": toy_text("{m},{w},{s}", ""),
    "metres among centimetres": toy_text().replace("174", "1.74").replace("178", "1米78"),
    "millimetres and 斤": toy_text("{h}0,{j},{s}", "身高,体重/斤,性别"),
    "a units row": toy_text("{m},{j},{s}", "身高,体重,性别\nm,斤,"),
    "titles": "2021 级体测\n导出时间,2024\n\n" + toy_text(),
    "group headings": ",体格,,\n" + toy_text("{n},{h},{w},{s}", "序号,身高,体重,性别"),
    "comments": "% 数据\n" + toy_text("{h} {w} {s} % ok", "# height(cm) | weight(kg) | sex") + "# end\n",
    "invisible characters": toy_text("\u200b{h},{w}\xa0,{s}\ufeff"),
    "another order": toy_text("{s},{w},{h}", ""),
    "serial, foot and shoe": toy_text("{n},{s},{h},{w},25{n},4{n}", "")
    .replace(",47", ",38")
    .replace(",48\n", ",39\n"),
    "coding in the header": toy_text(header="身高,体重,性别 男0女1", labels=(0, 1)),
    "coding, code first": toy_text(header='height,weight,"sex (2=male, 1=female)"', labels=(2, 1)),
    "a flag for one sex": toy_text(header="height,weight,male", labels=(1, 0)),
    "a row that describes the columns": toy_text(header="身高,体重,性别\nHow tall?,How heavy?,Which sex?"),
    "bare 1 and 2": toy_text(header="", labels=(1, 2)),
    "bare 1 and -1": toy_text(header="", labels=("+1.0", "-1")),
    "another 0/1 column": toy_text("1,{h},{w},{s}", "喜欢运动,身高,体重,sex", (1, 0)),
    "blanks in an unused column": toy_text("{h},,{w},{s}", "身高,脚长,体重,性别").replace(
        "170,,", "170,250,"
    ),
    "a shifted header": toy_text(
        "{n}\t{s}\t19\t{h}\t{w}", "1. 性别\t2. 年龄\t3. 身高(cm)\t4. 体重（kg)", (1, 2)
    ),
    "survey questions": toy_text(header="1、您的身高（cm）是多少？,2、您的体重（单位：kg）,3、您的性别："),
    "a quoted remark": toy_text('{h},{w},{s},"a,\n""b"""', "身高,体重,性别,备注"),
    "R's write.table": toy_text('"{n}" {h} {w} "{s}"', '"height" "weight" "sex"', "MF"),
    "a summary row": toy_text("x,{h},{w},{s}", "姓名,身高,体重,性别") + "平均,169,60.5,男\n",
    "a survey's lettered choices": toy_text("{h},{j},{s}", "身高,您的体重是多少斤？,性别", ("B.男", "A.女")),
    "numbered choices in the header": toy_text(header="身高,体重,性别（1.女 2.男）", labels=(2, 1)),
    "other people's heights": toy_text("180,{h},55,{w},{s}", "父亲身高,本人身高,理想体重,体重,性别"),
    "a sample answer": toy_text("x,{h},{w},{s}", "姓名,身高,体重,性别\n示例,180,70,男"),
    "a MATLAB literal": "data = [\n" + toy_text("{h}, {w}, {s};", "", (1, 0)) + "];\n",
    "a markdown table": toy_text("| {h} | {w} | {s} |", "| 身高 | 体重 | 性别 |\n|---|---|---|"),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_a_clear_file_reads_like_a_clean_one(write, text):
    reading = read(write("data.txt", text))
    assert not reading.doubts
    assert_is_toy(reading)


@reusing_files
@given(
    seed=st.integers(0, 10**6),
    count=st.sampled_from([12, 40, 700]),
    separator=st.sampled_from(["\t", ",", ";", " ", "，", " \t ", ", "]),
    end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "gbk", "utf-16"]),
    order=st.permutations(range(3)),
    header=st.sampled_from([None, ("身高", "体重", "性别"), ("Height(cm)", "WEIGHT", "gender")]),
    labels=st.sampled_from(["男女", "MF", ("male", "female"), ("男生", "女生")]),
)
def test_any_way_of_saving_gives_the_same_people(
    write, seed, count, separator, end, encoding, order, header, labels
):
    people, classes = simulated_people(seed, count, decimals=seed % 2)
    rows = [header] * bool(header) + [
        (f"{h:g}", f"{w:g}", labels[each]) for (h, w), each in zip(people, classes, strict=True)
    ]
    reading = read(
        write("data.txt", end.join(separator.join(row[at] for at in order) for row in rows), encoding)
    )
    assert not reading.doubts
    assert np.array_equal(reading.rows.rows.values.T, people) and np.array_equal(
        reading.rows.rows.labels, classes
    )
    assert reading.rows.rows.file_rows[-1] == 1 + (len(rows) - 1) * (1 + (end == "\n\n"))


@reusing_files
@given(st.binary(max_size=200) | st.text('0123456789.,;\t \n"#-eM男，', max_size=120).map(str.encode))
def test_anything_reads_or_is_refused_plainly(write, content):
    try:
        values = read(write("data.txt", content)).rows.rows.values
    except ProblemError as error:
        assert error.problem.arguments["file"] == "data.txt"
    else:
        assert not np.isinf(values).any()


def test_dirt_deep_in_a_long_file_keeps_its_row_number(write):
    people, classes = simulated_people(1, 60_000)
    lines = [f"{h:g}\t{w:g}\t{'MF'[each]}" for (h, w), each in zip(people, classes, strict=True)]
    lines[20_000], lines[30_000], lines[40_000], lines[59_000] = "", "175 60 M", "175\tabc\tM", "nan\t60\tF"
    sample_set = read(write("data.txt", "\n".join(lines))).rows.rows
    usable = UsableRows(sample_set, BODY_COLUMNS, (0, 1))
    assert len(sample_set) == 59_999 and sample_set.file_rows[usable.set_aside].tolist() == [
        30_001,
        40_001,
        59_001,
    ]
    assert usable.problem(int(usable.set_aside[1])).arguments["text"] == "abc"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (toy_text() + "175,,男\n", "row_missing"),
        (toy_text() + "175,,\n", "row_missing"),
        (toy_text() + "175,60,?x\n", "row_bad_label"),
        (toy_text() + "175,1e999,男\n", "row_bad_value"),
        (toy_text() + "#N/A,60,男\n", "row_bad_value"),
        (toy_text() + "57,166,女\n", "row_impossible"),
        ("abc,60,男\n" + toy_text(header=""), "row_bad_value"),
        (toy_text("{s} {h} {w} 41", "") + "男 175 42\n", "row_ragged"),
        (toy_text("{s},{h},{w}", "") + "男,175,60,5\n", "row_ragged"),
    ],
)
def test_a_bad_row_is_set_aside_and_not_dropped(write, text, code):
    reading = read(write("data.txt", text))
    usable = UsableRows(reading.rows.rows, BODY_COLUMNS, (0, 1))
    assert [usable.problem(row).code for row in usable.set_aside.tolist()] == [code]
    assert_is_toy(reading)


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("MALE.TXT", 1),
        ("FEMALE.TXT", 2),
        ("famale.txt", 2),
        ("women.csv", 2),
        ("men1.txt", 1),
        ("2班女生.txt", 2),
        ("boyandgirl.txt", 0),
        ("human.txt", 0),
        ("height(m).txt", 0),
    ],
)
def test_the_class_in_a_name(write, name, label):
    reading = read(write(name, "170 60 42\n165 55 38\n"))
    assert reading.rows.rows.labels.tolist() == [label - 1] * 2
    assert codes(reading.doubts) == ["ask_label"] * (not label)
    assert reading.rows.rows.column_names == ["身高", "体重", "鞋码"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (toy_text("{h},{j},{s}"), "ask_unit"),
        (toy_text("{h},{j},{s}", ""), "ask_unit"),
        (toy_text("{s} 8{n} {h} {w}", ""), "ask_column"),
        (toy_text(header="", labels=(0, 1)), "ask_codes"),
        (toy_text(labels=(2, 1)), "ask_codes"),
    ],
)
def test_an_unclear_file_asks_with_the_best_reading_filled_in(write, text, code):
    reading = read(write("data.txt", text))
    assert codes(reading.doubts) == [code]
    assert_is_toy(reading)


def test_inches_and_pounds_are_questions(write):
    reading = read(write("data.txt", "70 180 M\n72 165 M\n68 150 M\n63 120 F\n65 135 F\n62 110 F\n"))
    assert codes(reading.doubts) == ["ask_unit", "ask_unit"]
    assert reading.rows.rows.values[:, 0] == pytest.approx([177.8, 81.6466], abs=1e-4)


def test_a_comma_before_three_digits_is_a_question(write):
    path = write("data.txt", toy_text("{h}\t{w}\t3,{n}00\t{s}", "身高\t体重\t肺活量\t性别"))
    assert codes(read(path).doubts) == ["ask_decimal"]
    assert [read(path, decimal=way).rows.rows.values[2, 0] for way in ("point", "comma")] == [3100, 3.1]


def test_other_data_keeps_its_own_classes(write):
    text = "a,b,kind\n1.5,2,cat\n2.5,1,cat\n3,4,dog\n4,4.5,dog\n"
    path = write("pets.csv", text + "5,1,fox\n6,2,fox\n")
    reading = read(path)
    assert not reading.doubts and [own.name for own in reading.classes] == ["cat", "dog", "fox"]
    assert reading.rows.rows.labels.tolist() == [0, 0, 1, 1, 2, 2]
    picked = read(path, label_values=("fox", "cat"))
    assert [own.name for own in picked.classes] == ["fox", "cat"]
    assert picked.rows.rows.labels.tolist() == [1, 1, -1, -1, 0, 0]


def test_the_columns_filled_in_for_a_test_file_could_be_heights_and_weights(write):
    path = write("test.txt", toy_text("{m}1 {n}.5 {w} {h} {h} {s}", ""))
    reading = read(path, TrainingSchema.of(toy_experiment()))
    assert codes(reading.doubts) == ["ask_column"] * 2
    assert_is_toy(reading)


def test_a_test_file_with_several_candidate_columns_is_a_question(write):
    path = write("test.txt", toy_text("{h} {w} {h} {w} {s}", ""))
    assert codes(read(path, TrainingSchema.of(toy_experiment())).doubts) == ["ask_column", "ask_column"]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty_file"),
        (b" \r\n\n", "empty_file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not_data"),
        ("只是一段话。\n没有数字。\n", "no_numbers"),
        (toy_text() + '"175,60,男\n176,61,男\n', "open_quote"),
        ("1," * 201 + "M\n", "too_many_columns"),
        ("1 2\n" * 1_000_001, "too_many_rows"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_refusals(write, content, code):
    with pytest.raises(ProblemError, match=code):
        read(write("data.txt", content))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(ProblemError, match="too_large"):
        read(tmp_path / "big.txt")


def test_files_are_grouped_by_their_names(write):
    names = ["test2.txt", "girl2009.txt", "boy2011.txt", "test1.txt", "boy2009.txt", "girl2011.txt"]
    files = [
        open_data_file(write(name, toy_text() if "test" in name else "170 60\n165 55\n")) for name in names
    ]
    groups = [[file.stem for file in group] for group in group_files(files)]
    assert groups == [["boy2009", "girl2009"], ["boy2011", "girl2011"], ["test1"], ["test2"]]


def test_shoe_size_and_body_mass_index_are_not_weight(write):
    assert read(write("a.txt", "175 42 M\n180 43 M\n160 37 F\n")).rows.rows.column_names == ["身高", "鞋码"]
    assert read(write("a.txt", "158 44 F\n")).rows.rows.column_names == ["身高", "体重"]
    assert read(write("a.txt", toy_text("{h},2{n},{s}", "身高,体重指数,性别"))).rows.rows.column_names == [
        "身高",
        "体重指数",
    ]


def test_a_test_file_follows_the_training_files_coding(cli, write):
    training, test = (
        write("a.txt", toy_text(header="", labels=(0, 1))),
        write("b.txt", "158,48,1\n160,50,1\n"),
    )
    answer = cli("evaluate", "--train", training, "--first-class", "a.txt:0", "--test", test, "--json").json
    assert answer["results"][-1]["confusion"] == [[0, 0], [0, 2]]
    assert cli("evaluate", "--train", write("c.txt", toy_text()), "--first-class", "7").code == 1


def test_a_row_that_looks_like_a_comment_is_kept(write):
    reading = read(
        write(
            "a.csv",
            toy_text("Room # {n},{h},{w},{s}", "name,身高,体重,性别") + "#2 Bob,180,75,男\n# the end\n",
        )
    )
    assert reading.rows.rows.marks.tolist() == [0] * 8 + [Mark.COMMENT]
    assert_is_toy(reading)


def test_alternating_codes_in_a_long_file(write):
    reading = read(write("a.txt", "175 70 1\n160 50 2\n" * 1200))
    assert not reading.doubts and reading.rows.rows.labels.tolist() == [0, 1] * 1200


@pytest.mark.parametrize("labels", ["有无", "+-"])
def test_a_class_may_be_called_what_a_blank_is(write, labels):
    reading = read(write("a.csv", toy_text(header="a,b,类别", labels=labels)), label_values=(labels[0],))
    assert [own.name for own in reading.classes] == list(
        labels
    ) and reading.rows.rows.labels.tolist() == TOY_LABELS


def test_lung_capacity_is_in_millilitres_or_litres_by_its_size(write):
    files = (write("a.csv", toy_text(row, "肺活量,性别")) for row in ("3{n}00,{s}", "3.{n},{s}"))
    assert [read(path).rows.rows.columns[0].unit for path in files] == ["ml", "l"]


def test_some_weights_in_jin_are_a_question(write):
    people, labels = simulated_people(3, 40)
    rows = [f"{h},{w * (1 + (at % 5 == 0))},{'男女'[labels[at]]}" for at, (h, w) in enumerate(people)]
    path = write("a.csv", "\n".join(["身高,体重(kg),性别", *rows]))
    reading = read(path)
    assert codes(reading.doubts) == ["ask_some_jin"] and np.array_equal(reading.rows.rows.values.T, people)
    assert read(path, units={1: "kg"}).rows.rows.values[1, 0] == 2 * people[0, 1]


def test_a_heavy_population_is_not_in_jin(cli, tmp_path):
    cli("evaluate", "--example", "nhanes", "--set", "training", "--samples", tmp_path / "us.csv")
    assert not read(tmp_path / "us.csv").doubts


def pairs(row):
    return "".join(row.format(*man, *woman) + "\n" for man, woman in zip(MEN, WOMEN, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "男生身高,男生体重,女生身高,女生体重\n" + pairs("{},{},{},{}"),
        "男生,,,女生,\n身高,体重,,身高,体重\n" + pairs("{},{},,{},{}"),
        "性别,身高,体重,性别,身高,体重\n" + pairs("男,{},{},女,{},{}"),
        "身高 体重\n男生\n" + pairs("{0} {1}") + "女生：\n" + pairs("{2} {3}"),
    ],
)
def test_blocks_and_sections_hold_everyone(cli, write, text):
    answer = cli("evaluate", "--train", write("a.txt", text), "--json").json
    assert answer["counts"] == [4, 4] and answer["fisher"]["w"] == pytest.approx(TOY_W, abs=1e-8)


def test_a_row_of_heights_over_a_row_of_weights(write):
    people = simulated_people(1, 15)[0]
    text = "".join(
        f"{name} {' '.join(map(str, row))}\n" for name, row in zip(("身高", "体重"), people.T, strict=True)
    )
    assert np.array_equal(read(write("boys.txt", text)).rows.rows.values.T, people)


def test_a_bare_test_file_is_matched_to_features_with_other_names(cli, write):
    training, test = write("a.csv", toy_text(header="x1,x2,label")), write("b.csv", toy_text(header=""))
    result = cli("evaluate", "--train", training, "--test", test, "--json")
    assert result.json["results"][-2]["confusion"] == [[4, 0], [0, 4]] and "按顺序" in result.err
