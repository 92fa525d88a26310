"""A word, a heading or a column that only looks like something else is read as what it is."""

import csv

import numpy as np
import pytest
from scipy.io import savemat

from tests.importing.test_doubts import A, B, W, X, Y, assert_is_the_points, joined, points
from tests.importing.test_workbooks import workbook
from tests.support import codes, read, toy_text

PLAIN = {
    "未分化 is a class": points(labels=("已分化", "未分化")),
    "NO is a gas": points(header="NO,SO2,class"),
    "an index of decimals is measured": points(header="index,q,class"),
    "y after other words": points("{p},{q},{sex},{s}", "p,q,owner,y", ("no", "yes")),
    "ID number": points("{shuffled}371,{p},{q},{s}", "ID number,p,q,kind"),
    "wavelengths for headings": points(header="400,500,type"),
}


@pytest.mark.parametrize("text", PLAIN.values(), ids=PLAIN)
def test_a_lookalike_reads_with_no_question(cli, write, text):
    assert_is_the_points(cli("evaluate", "--train", write("a.csv", text), "--json"))


def test_pandas_numbers_its_columns_after_two_indexes(cli, write):
    result = cli("evaluate", "--train", write("a.csv", points("s{shuffled},{s},{p},{q}", ",,0,1")), "--json")
    assert_is_the_points(result)
    assert result.json["unlabelled"] == []


def test_ages_in_a_row_may_be_measured(write):
    lines = [f"{20 + at},{line}" for at, line in enumerate(points(header="").split())]
    assert codes(read(write("a.csv", "\n".join(["age,p,q,kind", *lines]))).doubts) == ["ask_identifier"]


@pytest.mark.parametrize(
    ("row", "header"),
    [("{shuffled}371,{p},{q},{s}", "病历,p,q,kind"), ("{p},1380013{shuffled}00,{q},{s}", "p,tel,q,kind")],
)
def test_ids_under_any_heading_are_a_question(cli, write, row, header):
    path = write("a.csv", points(row, header))
    assert codes(read(path).doubts) == ["ask_identifier"]
    assert_is_the_points(cli("evaluate", "--train", path, "--features", "p", "q", "--json"))


def test_large_numbers_with_a_unit_are_measured(write):
    proposal = read(write("a.csv", points("{shuffled}371,{p},{q},{s}", "mass(g),p,q,kind")))
    assert not proposal.doubts and not proposal.reading.unticked


def test_long_matrices_named_in_a_grid_are_classes_and_not_coordinates(tmp_path):
    long = np.tile(A, (2, 1))
    savemat(path := tmp_path / "a.mat", {"c1": long, "c2": long + 3, "t1": long + 1, "t2": long + 4})
    proposal = read(path)
    assert codes(proposal.doubts) == ["ask_parts"] and proposal.reading.classes == ("c1", "c2")


def test_y_before_a_column_of_words_may_be_a_coordinate(write):
    assert codes(read(write("a.csv", points("{p},{odd},{s}", "x1,y,c"))).doubts) == ["ask_label_among"]


def test_half_the_rows_may_wait_to_be_classified(cli, write):
    text = points(header="p,q,g", labels="12") + "".join(f"{p},{q},\n" for p, q in X + 0.5)
    assert_is_the_points(cli("evaluate", "--train", write("a.csv", text), "--json"))


def test_sheets_whose_headings_differ_ask_and_keep_the_shared_heading_in_its_place(cli, tmp_path):
    sheets = {"a": [["p", "q"], *A.tolist()], "b": [["q", "p2"], *B[:, ::-1].tolist()]}
    path = workbook(tmp_path / "a.xlsx", **sheets)
    assert codes(read(path).doubts) == ["ask_parts"]
    assert_is_the_points(cli("evaluate", "--train", path, "--assign", "a=a", "--assign", "b=b", "--json"))


def test_a_small_sheet_is_not_the_training_set_just_because_the_large_one_says_test(tmp_path):
    labelled = [["p", "q", "类别"], *np.column_stack([X, Y]).tolist()]
    path = workbook(tmp_path / "a.xlsx", 测试数据=labelled, 均值=[labelled[0], [-1, 5.5, 1], [2, 7.5, 2]])
    assert codes(read(path).doubts) == ["ask_sheet"]


def test_one_label_too_many_is_no_heading(cli, write):
    data = write("a.csv", points("{p},{q}", ""))
    refused = cli("evaluate", "--train", data, "--labels", write("b.csv", joined([*Y, 2], "\n")))
    assert refused.code == 1 and "24×2、25×1" in refused.err
    for heading in ("kind", 0):
        labels = write("c.csv", joined([heading, *Y], "\n"))
        assert_is_the_points(cli("evaluate", "--train", data, "--labels", labels, "--json"))


def test_the_header_row_of_the_data_is_not_that_of_its_labels(cli, write):
    data, labels = write("a.csv", points("{p},{q}", "p,q")), write("b.csv", joined(Y, "\n"))
    assert_is_the_points(cli("evaluate", "--train", data, "--labels", labels, "--header-row", 1, "--json"))


@pytest.mark.parametrize("matrix", [X, X.T])
def test_labels_say_which_way_a_matrix_lies(cli, tmp_path, matrix):
    savemat(path := tmp_path / "a.mat", {"X": matrix, "y": Y})
    assert_is_the_points(cli("evaluate", "--train", path, "--transpose", "--json"))


def confusion(result):
    assert result.code == 0, result.err
    return result.json["results"][-1]["confusion"]


def test_a_test_file_has_its_one_hot_columns_where_the_training_file_does(cli, write):
    text = points("{p},{q},{s}", "p,q,red,blue", ("1,0", "0,1"))
    test = write("b.csv", "\n".join(text.split()[:6]))
    result = cli("evaluate", "--train", write("a.csv", text), "--label", "blue", "--test", test, "--json")
    assert list(map(sum, confusion(result))) == [5, 0]


def test_a_class_called_minus_is_one_in_the_test_file_too(cli, write):
    training, test = write("a.csv", points(labels="+-")), write("b.csv", "p,q,kind\n2,7.5,-\n-1,5.5,+\n")
    result = cli("evaluate", "--train", training, "--unknown", "a.csv:?", "--test", test, "--json")
    assert confusion(result) == [[1, 0], [0, 1]]


def test_a_ticked_column_that_looked_like_ids_is_a_feature_of_the_test_file_too(cli, write):
    path = write("a.txt", points("{shuffled}371 {p} {q} {s}", ""))
    result = cli("evaluate", "--train", path, "--features", 1, 2, 3, "--test", path, "--json")
    assert list(map(sum, confusion(result))) == [12, 12] and len(result.json["features"]) == 3


def test_labels_in_a_file_without_the_row_numbers_are_not_taken_for_a_feature(cli, write, tmp_path):
    lines = [f"{at} {line}" for at, line in enumerate(points("{p} {q} {s}", "", "12").splitlines(), 1)]
    training, rows = write("a.txt", "\n".join(lines)), write("b.txt", "-1.5 5.5 1\n2.5 7.5 2\n")
    cli("classify", "--train", training, "--input", rows, "--output", output := tmp_path / "c.csv")
    headings, *rows = csv.reader(output.read_text("utf-8-sig").splitlines())
    scores = [float(row[headings.index("Fisher G(x)")]) for row in rows]
    assert scores == pytest.approx(([(-1.5, 5.5), (2.5, 7.5)] - X.mean(axis=0)) @ W)
    assert len(set(headings)) == len(headings)


@pytest.mark.parametrize("value", ["女", "f", "F"])
def test_the_first_class_is_given_by_its_label_or_by_its_name(cli, write, value):
    path = write("a.csv", toy_text(labels="MF"))
    answer = cli("evaluate", "--train", path, "--first-class", value, "--json").json
    assert answer["classes"] == ["女", "男"] and answer["fisher"]["means"] == [[162, 53], [176, 68]]


def test_codes_given_for_no_file_in_particular_hold_for_the_test_file_too(cli, write):
    training, test = (write(name, toy_text(header="", labels=(2, 1))) for name in ("a.txt", "b.txt"))
    result = cli("evaluate", "--train", training, "--test", test, "--class-values", "2,1", "--json")
    assert result.json["classes"] == ["男", "女"] and confusion(result) == [[4, 0], [0, 4]]


@pytest.mark.parametrize("heading", ["", "name,group"])
@pytest.mark.parametrize("name", ["s{}", "{}"])
@pytest.mark.parametrize("is_turned", [False, True])
@pytest.mark.parametrize("option", [[], ["--labels"]])
def test_labels_are_joined_by_the_samples_names(cli, write, heading, name, is_turned, option):
    names = [name.format(at + 1) for at in range(len(Y))]
    table = [["name", "p", "q"], *([own, *row] for own, row in zip(names, X.tolist(), strict=True))]
    table = list(zip(*table, strict=True)) if is_turned else table
    data = write("table.csv", "\n".join(joined(row, ",") for row in table))
    lines = [f"{names[at]},{'AB'[Y[at] - 1]}" for at in np.random.default_rng(0).permutation(len(Y))]
    labels = write("group.csv", "\n".join(filter(None, [heading, *lines])))
    assert_is_the_points(cli("evaluate", "--train", data, *option, labels, "--json"))


def test_labels_of_other_names_are_refused(cli, write):
    data = write("table.csv", points("s{shuffled},{p},{q}", "name,p,q"))
    labels = write("group.csv", "\n".join(f"t{at},{label}" for at, label in enumerate(Y)))
    refused = cli("evaluate", "--train", data, "--labels", labels)
    assert refused.code == 1 and "名称" in refused.err
