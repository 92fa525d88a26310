"""Each kind of file reads as the clean one does, or asks and names an option that settles it."""

import io
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat
from scipy.sparse import csc_array

from fisher_gui.cli.reading import SETTLING_OPTIONS
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.applying import apply_reading
from fisher_gui.importing.data_file import open_data_file
from fisher_gui.importing.formats import notation
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.arrangement import CORRECTABLE
from fisher_gui.importing.proposing.proposal import propose
from fisher_gui.importing.proposing.roles import TESTS
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.people.sexes import sex_in_name
from fisher_gui.present.wording.messages import MESSAGES
from tests.importing.test_workbooks import workbook
from tests.support import read, toy_text

# Twelve points of each of two classes, and their w by the textbook's formula.
_generator = np.random.default_rng(5)
A, B = ((_generator.normal(size=(12, 2)) + centre).round(2) for centre in ((-1, 5), (2, 7)))
W = np.linalg.solve(11 * (np.cov(A.T) + np.cov(B.T)), A.mean(axis=0) - B.mean(axis=0))
X, Y = np.vstack([A, B]), np.repeat([1, 2], 12)
SHUFFLED = _generator.permutation(90)[:24] + 1


def points(row="{p},{q},{s}", header="p,q,kind", labels="ab"):
    lines = [
        row.format(
            p=p,
            q=q,
            s=labels[at // 12],
            shuffled=SHUFFLED[at],
            odd=at % 2,
            mark="" if at % 4 else "甲",
            sex=("Male", "Female")[at % 2],
        )
        for at, (p, q) in enumerate(X)
    ]
    return "\n".join(filter(None, [header, *lines])) + "\n"


def joined(values, separator=" "):
    return separator.join(map(str, values))


def matrix(rows):
    return "[" + ";\n".join(map(joined, rows)) + "]"


def assert_is_the_points(result):
    assert result.code == 0, result.err
    assert result.json["counts"] == [12, 12] and result.json["fisher"]["w"] == pytest.approx(W)


CLEAR = {
    "ARFF": "% a\n@RELATION a\n@attribute 'p' real\n@attribute q real\n@attribute kind {a,b}\n@data\n"
    + points("{p}, {q}, '{s}'", ""),
    "LIBSVM": points("{s} 1:{p} 2:{q}", "", ("+1", "-1")),
    "R's shuffled row names": points('"{shuffled}",{p},{q},"{s}"', '"","p","q","kind"'),
    "pandas's shuffled index": points("{shuffled},{p},{q},{s}", ",0,1,2"),
    "percentages": points("{p}%,{q}%,{s}"),
    "en dashes": points().replace("-", "–"),
    "em dashes": points().replace("-", "—"),
    "a row of dashes for units": points(header="p,q,kind\n-,-,-"),
    "a row of any units": points(header="p,q,kind\n(mol/L),万元,"),
    "a quoted header over tabs": points("{p}\t{q}\t{s}", '"p" "q" "class"'),
    "colons": points("{p}:{q}:{s}", ""),
    "numbers for headings": points(header="1,2,class"),
    "on its side": "\n".join([joined(X[:, 0]), joined(X[:, 1]), joined(Y)]),
    "on its side, with names": "\n".join(
        f"{name},{joined(row, ',')}" for name, row in zip(("p", "q", "类别"), [*X.T, Y], strict=True)
    ),
    "blocks under any names": "p q\n合格\n"
    + "\n".join(map(joined, A))
    + "\n不合格\n"
    + "\n".join(map(joined, B)),
    "Octave's text": "".join(
        f"# name: {name}\n# type: matrix\n# rows: 24\n# columns: {len(rows[0])}\n"
        + "\n".join(map(joined, rows))
        + "\n\n"
        for name, rows in (("X", X), ("y", Y[:, None]))
    ),
    "rows to classify": points() + "1,6,待判\n0,6,?\n2,5,unknown\n1,7,\n1,5,-\n",
}


@pytest.mark.parametrize("text", CLEAR.values(), ids=CLEAR)
def test_a_clear_file_reads_with_no_question(cli, write, text):
    assert_is_the_points(cli("evaluate", "--train", write("a.txt", text), "--json"))


SIDE_BY_SIDE = "甲,,乙,\nu1,v1,u2,v2\n" + "\n".join(joined(row, ",") for row in np.hstack([A, B]))
COORDINATES = "\n".join(
    f"{letter}{at + 1} = {matrix(rows[:, at].reshape(3, 4))};"
    for letter, rows in zip("xy", (A, B), strict=True)
    for at in (0, 1)
)
# Each file, the code of its doubt, and options that settle it.
UNCLEAR = {
    "a column to a class": (
        points("{p},{q},{s}", "p,q,red,blue", ("1,0", "0,1")),
        "ask_label_among",
        "--label blue",
    ),
    "names among numbers": (
        points("{shuffled}{mark},{p},{q},{s}", "spot,p,q,kind"),
        "ask_mixed",
        "--features p q",
    ),
    "another exercise's variable": (
        f"hw_1 = {matrix(A + 9)}\nhw_2_1 = {matrix(A)}\nhw_2_2 = {matrix(B)}",
        "ask_parts",
        "--assign hw_2_1=a --assign hw_2_2=b",
    ),
    "row names at the end": (
        points("{s},{p},{q},{shuffled}", "kind,p,q,"),
        "ask_identifier",
        "--features p q",
    ),
    "IDs": (points("{shuffled}371,{s},{p},{q}", ""), "ask_identifier", "--features 3 4"),
    "a result beside the label": (
        points("{p},{q},{s},{odd}", "p,q,target,pam"),
        "ask_label_among",
        "--label target",
    ),
    "sex beside the outcome": (
        points("{sex},{p},{q},{s}", "Gender,p,q,Relapsed", "10"),
        "ask_label_among",
        "--label 4",
    ),
    "a class called NA": (points(labels=("NA", "SA")), "ask_unknown", "--unknown a.txt:"),
    "blocks side by side": (
        SIDE_BY_SIDE,
        "ask_parts",
        "--assign u1=a:p --assign v1=a:q --assign 4=b:q --assign 3=b:p",
    ),
    "a matrix to a coordinate": (
        COORDINATES,
        "ask_parts",
        "--assign x1=a:p --assign x2=a:q --assign y1=b:p --assign y2=b:q",
    ),
    "an odd separator": (points("{p}~{q}~{s}", "p~q~kind"), "ask_separator", "--separator ~"),
}


@pytest.mark.parametrize(("text", "code", "options"), UNCLEAR.values(), ids=UNCLEAR)
def test_an_unclear_file_asks_and_its_option_settles_it(cli, write, text, code, options):
    path = write("a.txt", text)
    assert [doubt.code for doubt in propose(open_data_file(path), Answers(), TrainingSchema()).doubts] == [
        code
    ]
    asked = cli("evaluate", "--train", path)
    assert asked.code == 1 and options.split()[0] in asked.err
    assert_is_the_points(cli("evaluate", "--train", path, *options.split(), "--json"))


def test_a_heading_in_the_middle_has_other_codes_for_rivals(write):
    proposal = read(write("a.csv", points("{p},{s},{odd},{q}", "p,Exited,Gender,q", "10")))
    assert [doubt.arguments["columns"] for doubt in proposal.doubts] == [["Gender", "Exited"]]


def test_a_sheet_of_samples_to_classify_is_no_rival_to_the_labelled_one(cli, tmp_path):
    labelled = [["p", "q", "类别"], *np.column_stack([X, Y]).tolist()]
    path = workbook(tmp_path / "a.xlsx", one=[["p", "q"], *(X + 1).tolist()], two=labelled)
    assert_is_the_points(cli("evaluate", "--train", path, "--json"))
    path = workbook(tmp_path / "b.xlsx", one=[["u", "v"], *X.tolist()], two=labelled)
    assert "--sheet" in cli("evaluate", "--train", path).err


def test_the_assignments_that_are_offered_can_be_pasted(cli, write):
    path = write("a.txt", SIDE_BY_SIDE)
    offered = cli("evaluate", "--train", path).err.split("可用选项：")[1].split(" | ")[0]
    assert_is_the_points(cli("evaluate", "--train", path, *shlex.split(offered), "--json"))


def test_every_doubt_has_its_option_and_every_test_its_reason():
    doubts = {code for code in MESSAGES if code.startswith("ask_")} | set(CORRECTABLE)
    assert doubts == SETTLING_OPTIONS.keys() and {test.reason for test in TESTS} <= MESSAGES.keys()


def test_rows_of_unknown_class_are_classified(cli, write):
    path = write("a.csv", points() + "-1,5,待判\n2,7,\n2,,?\n")
    unknown = cli("evaluate", "--train", path, "--json").json["unlabelled"]
    assert [(each["row"], each["fisher"]["class"], each["bayes"]["class"]) for each in unknown] == [
        (26, "a", "a"),
        (27, "b", "b"),
    ]
    assert unknown[0]["fisher"]["score"] == pytest.approx(W @ ([-1, 5] - X.mean(axis=0)))
    assert re.search("a.csv 第 27 行 +2 +7 +b +[-0-9.]+ +b", cli("evaluate", "--train", path).out)
    assert cli("evaluate", "--train", path, "--unknown", "?", "--classes", "a", "待判", "--json").json[
        "counts"
    ] == [12, 1]


def test_the_header_row_can_be_given(cli, write):
    path = write("a.txt", points(header="第一,第二,组\np,q,kind"))
    assert cli("evaluate", "--train", path, "--json").json["features"] == ["第一", "第二"]
    result = cli("evaluate", "--train", path, "--header-row", 2, "--json")
    assert_is_the_points(result)
    assert result.json["features"] == ["p", "q"]
    assert cli("evaluate", "--train", path, "--header-row", 0, "--json").json["features"] == [
        "第1列",
        "第2列",
    ]


def test_every_format_can_be_turned(cli, write, tmp_path):
    rows = [[0.5, 1.5, 2.5, 5.5, 7.5, 6.5], [2.5, 0.5, 1.5, 4.5, 4.5, 7.5], [1, 1, 1, 2, 2, 2]]
    text, book = write("a.txt", "\n".join(map(joined, rows))), workbook(tmp_path / "a.xlsx", data=rows)
    for path in (text, book):
        answer = cli("evaluate", "--train", path, "--transpose", "--json").json
        assert answer["fisher"]["means"] == [[1.5, 1.5], [6.5, 5.5]]


def test_a_long_table_on_its_side_is_no_table_of_too_many_columns(cli, write):
    text = "\n".join(joined(np.tile(row, 20)) for row in [*X.T, Y])
    answer = cli("evaluate", "--train", write("a.txt", text), "--json").json
    assert answer["counts"] == [240, 240] and answer["fisher"]["w"] == pytest.approx(W / 20)


ONE_HOT = np.eye(2)[Y - 1]
CELLS = np.array([A, B[:11]], dtype=object)
CELLS[1] = B
STORED = {
    "a struct": lambda path: savemat(path, {"data": {"X": X, "y": Y}}),
    "a struct of classes": lambda path: savemat(path, {"data": {"a": A, "b": B}}),
    "cells of classes": lambda path: savemat(path, {"data": CELLS}),
    "version 4": lambda path: savemat(path, {"X": X, "y": Y}, format="4"),
    "sparse": lambda path: savemat(path, {"X": csc_array(X), "y": Y}),
    "one-hot columns": lambda path: savemat(path, {"P": X.T, "T": ONE_HOT.T}),
    "training beside test": lambda path: savemat(path, {"Xtest": X[:7], "ytest": Y[:7], "X": X, "y": Y}),
    "the sexes beside their tests": lambda path: savemat(
        path, {"boy_train": A, "girl_train": B, "boy_test": B, "girl_test": A}
    ),
    "npy": lambda path: np.save(path, np.column_stack([X, Y])),
    "npy with fields": lambda path: np.save(path, np.rec.fromarrays([*X.T, Y.astype("S")], names="p,q,kind")),
    "npz": lambda path: np.savez_compressed(path, x=X, y=ONE_HOT),
}


@pytest.mark.parametrize("save", STORED.values(), ids=STORED)
def test_what_a_program_saved_reads_with_no_question(cli, write, save):
    save(content := io.BytesIO())
    assert_is_the_points(cli("evaluate", "--train", write("a.mat", content.getvalue()), "--json"))


class _Bomb:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_an_array_of_objects_is_never_unpickled(tmp_path):
    objects = np.array([_Bomb(tmp_path / "ran"), 1], dtype=object)
    np.save(tmp_path / "a.npy", objects)
    np.savez(tmp_path / "a.npz", X=X, y=objects)
    for name in ("a.npy", "a.npz"):
        with pytest.raises(ProblemError, match="pickled"):
            open_data_file(tmp_path / name)
    assert not (tmp_path / "ran").exists()


def test_what_libsvm_leaves_out_is_zero(write):
    rows = read(write("a.txt", "1 1:0.5 3:2\n\n1 2:1.5\n2 3:4.5\n2 1:3 2:7\n")).rows.rows
    assert rows.values.T.tolist() == [[0.5, 0, 2], [0, 1.5, 0], [0, 0, 4.5], [3, 7, 0]]
    assert (rows.file_rows.tolist(), rows.labels.tolist()) == ([1, 3, 4, 5], [0, 0, 1, 1])


def test_an_spss_file_is_refused_by_name(cli, write):
    assert "SPSS" in cli("evaluate", "--train", write("a.sav", b"$FL2@(#) SPSS DATA FILE\0\0\2")).err


def test_data_is_paired_with_its_labels_in_any_order(cli, write):
    data, labels = write("X_train.csv", points("{p},{q}", "")), write("y_train.csv", points("{s}", "kind"))
    assert_is_the_points(cli("evaluate", "--train", labels, data, "--json"))


@pytest.mark.parametrize(
    "text", ["x1,x2,类别\n0,0,ω1\n1,1,ω2\n-1,1,ω3", "ω1 = {(0, 0)}  ω2 = {(1, 1)}  ω3 = {(-1, 1)}"]
)
def test_a_class_may_have_one_point(write, text):
    proposal = read(write("a.txt", text))
    assert not proposal.doubts and proposal.reading.classes == ("ω1", "ω2", "ω3")
    assert proposal.rows.rows.values.T.tolist() == [[0, 0], [1, 1], [-1, 1]]


def test_a_few_points_of_three_features_are_not_turned(write):
    text = "ω1 = {(0, 0, 1), (1, 0, 2)}\nω2 = {(3, 4, 5), (4, 4, 6)}"
    assert read(write("a.txt", text)).rows.rows.values[:, 2].tolist() == [3, 4, 5]


@pytest.mark.parametrize(
    "name", ["f1", "m1", "f_2", "Boyd", "run_f", "female_and_male", "human", "malevolent"]
)
def test_a_name_that_names_no_sex(name):
    assert sex_in_name(name) == ""


@pytest.mark.parametrize(
    "name", ["M", "train_m", "boynew", "boy82", "BoysData", "maletest", "2班男生", "MALE"]
)
def test_a_name_that_names_a_sex(name):
    assert sex_in_name(name) == "男"


def test_files_f1_and_f2_are_two_classes(cli, write):
    paths = [write(name, "\n".join(map(joined, rows))) for name, rows in (("f1.txt", A), ("f2.txt", B))]
    result = cli("evaluate", "--train", *paths, "--json")
    assert_is_the_points(result)
    assert result.json["classes"] == ["f1", "f2"]


@pytest.mark.parametrize("labels", [("alu", "steel"), (1, 2)])
def test_parts_are_not_people(cli, write, labels):
    text = toy_text("{h},{w}0,{s}", "height(mm),weight(kg),label", labels)
    answer = cli("evaluate", "--train", write("a.csv", text), "--json").json
    assert answer["classes"] == list(map(str, labels)) and answer["features"] == ["height", "weight"]
    assert answer["fisher"]["means"] == [[176, 680], [162, 530]]


def test_people_can_be_switched_off_and_on_and_the_choice_is_saved(cli, write, tmp_path):
    path, saved = (
        write("a.csv", toy_text(header="身高(cm),体重(kg),label", labels=(1, 0)) + "17,2,1\n"),
        tmp_path / "a.fisher",
    )
    assert cli("evaluate", "--train", path, "--json").json["counts"] == [4, 4]
    cli("evaluate", "--train", path, "--people", "no", "--save", saved)
    answer = cli("evaluate", "--project", saved, "--json").json
    assert (answer["classes"], answer["counts"]) == (["1", "0"], [5, 4])
    assert cli("classify", "--project", saved, "--values", 17, 2).code == 0
    path = write("b.csv", toy_text("{m},{w},{s}", "height,weight,team", "ab"))
    for options, height in (((), 1.76), (("--people", "yes"), 176)):
        assert cli("evaluate", "--train", path, *options, "--json").json["fisher"]["means"][0][0] == height


def test_a_class_with_a_name_of_its_own_is_never_proposed_as_another(cli, write):
    training = write("a.csv", points(labels=("setosa", "versicolor")))
    test = write("b.csv", points(labels=("virginica", "versicolor")))
    assert "--class-values" in cli("evaluate", "--train", training, "--test", test).err
    options = "--test", test, "--class-values", "b.csv:setosa,versicolor", "--json"
    confusion = cli("evaluate", "--train", training, *options).json["results"][-1]["confusion"]
    assert list(map(sum, confusion)) == [0, 12]


@pytest.mark.parametrize(
    "text", [*CLEAR.values(), SIDE_BY_SIDE, COORDINATES, toy_text("{m},{j},{s}", "", (0, 1))]
)
def test_a_reading_says_everything(write, text):
    """Applied to the file anew, it gives the same rows. Given as answers, it leaves no doubt."""
    first = read(path := write("a.txt", text))
    reading, file = first.reading, open_data_file(path)
    table = file.sheets(reading.encoding, reading.separator).assembled(
        reading.parts, reading.turned, reading.headers
    )
    rows, before = apply_reading(file, table, reading).rows, first.rows.rows
    assert rows.values.tolist() == before.values.tolist() and rows.labels.tolist() == before.labels.tolist()
    again = first.answered(Answers.of(before.sources[0]))
    assert again.reading == reading and not again.doubts


def test_a_row_of_notation_is_named_by_its_line(cli, write):
    text = "% data\nw1 = [1 2; 2 1; ...\n 3 3\n 4 x];\n\nw2 = [\n5 6\n7 5; 6 y; 6 8];"
    problems = cli("evaluate", "--train", write("a.txt", text), "--json").json["problems"]
    assert [each["row"] for each in problems if each["code"] == "row_bad_value"] == [4, 8]


def test_a_sample_of_a_turned_table_is_named_by_its_column(cli, write):
    text = CLEAR["on its side"].replace(str(X[2, 0]), "x")
    assert "a.txt 第 3 列：" in cli("evaluate", "--train", write("a.txt", text)).err


def test_many_variables_are_refused_in_a_sentence(cli, write):
    for count, limit in ((129, 100), (5000, 1000)):
        text = "\n".join(f"v{at} = [1 2; 3 {at}]" for at in range(count))
        result = cli("evaluate", "--train", write("a.txt", text))
        assert result.code == 1 and re.search(f" {limit} ", result.err)


def test_notation_is_read_in_linear_time():
    """A million dots or repeated names would take hours otherwise."""
    assert len(notation.read_notation("a = [1 2; 3 4] " + "." * 1_000_000)) == 1
    with pytest.raises(ProblemError, match="too_many_variables"):
        notation.read_notation("a = [1 2]\n" * 1_000_000)
