"""The files in ../shared/inputs and ../shared/data/sheets, through the CLI and the window."""

import json

import pytest

from fisher_gui.storage.project_file import open_project
from tests.gui.user import choosing, pressing
from tests.support import TOY_W, errors

SEXES, POINTS = ["男", "女"], [-1.12775, 0.3967511]
# Each file's classes, their counts, and w.
READINGS = {
    "inputs/space-in-cell.csv": (SEXES, [4, 5], [0.05829395, 0.03528022]),
    "inputs/timestamp.csv": (SEXES, [4, 5], [0.05829395, 0.03528022]),
    "inputs/quoted-after-space.csv": (SEXES, [160, 160], None),
    "inputs/thousands-spaces.csv": (SEXES, [4, 4], [0.05082152, 0.04445876]),
    "inputs/rownames.csv": (None, [5, 5], POINTS),
    "inputs/sample-number.csv": (None, [5, 5], POINTS),
    "inputs/id-no-header.txt": (None, [5, 5], POINTS),
    "inputs/hgt-wgt.csv": (SEXES, [5, 5], [0.04535318, 0.04701781]),
    "inputs/r-write-table.txt": (None, [5, 5], POINTS),
    "inputs/first-column-rises.txt": (None, None, [-0.85882353, 0.67058824]),
    "inputs/average-build.csv": (SEXES, [4, 4], TOY_W),
    "inputs/codes-not-people.csv": (["1", "0"], [5, 5], POINTS),
    "inputs/unknown-label-heading.txt": (["1", "0"], [5, 5], POINTS),
    "inputs/letters-m-b.csv": (["B", "M"], [5, 5], [-value for value in POINTS]),
    "inputs/某某男.csv": (SEXES, [4, 4], TOY_W),
    "inputs/male-flag.csv": (SEXES, [4, 4], TOY_W),
    "inputs/run_f1.csv": (["a", "b"], [5, 5], POINTS),
    "inputs/description-row.csv": (SEXES, [4, 4], TOY_W),
    "inputs/matlab-one-line.txt": (None, [4, 4], TOY_W),
    "inputs/python-list.txt": (None, [4, 4], TOY_W),
    "inputs/point-sets.txt": (["ω1", "ω2"], [4, 4], TOY_W),
    "inputs/libsvm.txt": (SEXES, [4, 4], TOY_W),
    "inputs/weka.arff": (["a", "b"], [5, 5], POINTS),
    "inputs/with-string.mat": (None, [30, 30], [0.00651684, 0.00739217]),
    "data/sheets/iris.data": (["Iris-setosa", "Iris-versicolor", "Iris-virginica"], [50, 50, 50], None),
    "data/sheets/iris.mat": (None, [50, 50, 50], None),
    "data/sheets/sonar.all-data": (["M", "R"], [111, 97], None),
    "data/sheets/winequality-red.csv": (list("345678"), [10, 53, 681, 638, 199, 18], None),
    "data/sheets/melon-full.csv": (["否", "是"], [9, 8], [-0.14650982, -0.73871557]),
    "data/sheets/melon.txt": (None, [8, 9], [0.14650982, 0.73871557]),
    "data/sheets/w2.txt data/sheets/w3.txt": (["w2", "w3"], [10, 10], [-0.38324607, 0.21374852, -0.07673687]),
    "data/sheets/four-classes.txt": (["w1", "w2", "w3", "w4"], [10] * 4, None),
    "data/sheets/points-a.csv": (["ω1", "ω2"], [4, 5], None),
    "data/sheets/to-classify.xlsx": (["1", "2", "3"], [10, 6, 4], None),
    "data/sheets/provinces.csv": (None, [5, 13, 11], None),
    "inputs/doubts/steel-parts.csv": (["alu", "steel"], [30, 30], None),
    "inputs/doubts/on-its-side.txt": (None, [10, 10], None),
    "inputs/doubts/quotes.txt": (None, [8, 8], None),
    "inputs/doubts/colon.txt": (None, [9, 9], None),
    "inputs/doubts/f1.txt inputs/doubts/f2.txt": (["f1", "f2"], [20, 20], None),
    "inputs/doubts/X_train.csv inputs/doubts/y_train.csv": (None, [9, 9], None),
    "inputs/doubts/struct.mat": (None, [9, 9], None),
    **{
        f"inputs/doubts/{name}.mat": (None, [30, 30], None)
        for name in ("v4", "sparse", "onehot", "octave-text")
    },
    "data/sheets/points-b.csv": (None, [5, 5], None),
    "data/sheets/three-features.csv": (None, [10, 10], None),
}
# What the question or the refusal must say.
STOPS = {
    "inputs/colours-and-label.csv": "可能是：好果",
    "inputs/password.xlsx": "密码",
}


def assert_is(expected, classes, counts, weights):
    assert expected[0] in (None, classes) and expected[1] in (None, list(counts))
    assert expected[2] is None or weights == pytest.approx(expected[2], rel=1e-5)


@pytest.mark.parametrize("names", READINGS)
def test_a_file_reads_rightly_and_with_no_question(cli, user, data, names):
    paths = [data.parent / name for name in names.split()]
    answer = cli("evaluate", "--train", *paths, "--json").json
    assert_is(READINGS[names], answer["classes"], answer["counts"], answer["fisher"].get("w"))
    user.drop(paths)
    analysis = user.controller.analysis
    weights = analysis.fisher and analysis.fisher.weights
    assert_is(READINGS[names], user.experiment.class_names, analysis.training.counts, weights)


@pytest.mark.parametrize("name", STOPS)
def test_a_question_or_a_refusal_names_its_cause(cli, user, data, name):
    result, said = cli("evaluate", "--train", data.parent / name), []
    assert result.code == 1 and STOPS[name] in result.err
    is_question = "可能是" in STOPS[name]
    user.drop(
        [data.parent / name], choosing(user, questions=STOPS[name]) if is_question else pressing("确定", said)
    )
    assert set(user.experiment.class_names) == {"是", "否"} if is_question else STOPS[name] in said[0]


# The options that a file needs, if it must ask, and then its counts and features.
DOUBTS = {
    "r-split.csv": ("", [21, 19], ["len", "wid"]),
    "number-forms.csv": ("", [8, 8], ["利润率", "负债率", "周转"]),
    "units-row.csv": ("", [7, 7], ["x1", "x2"]),
    "one-point-classes.txt": ("", [1, 1, 1], ["x₁", "x₂"]),
    "one-point-classes.csv": ("", [1, 1, 1], ["x1", "x2"]),
    "id.data": ("--features 3 4 5", [10, 10], ["第3列", "第4列", "第5列"]),
    "result-column.csv": ("--label target", [8, 8, 8], ["len", "wid"]),
    "sex-over-outcome.csv": ("--label Relapsed", [12, 12], ["Age", "Glucose", "Pressure"]),
    "class-named-na.csv": ("--unknown ?", [6, 6, 6], ["p", "q"]),
    "sheet.xlsx": ("--sheet Ex6", [9, 9], ["r1", "r2"]),
    "side-by-side.xlsx": ("--assign U1=a --assign V1=a --assign U2=b --assign V2=b", [7, 8], ["U1", "V1"]),
    "matrix-to-a-coordinate.txt": (
        " ".join(f"--assign {name}{at}={name}:f{at}" for name in "xy" for at in (1, 2, 3)),
        [16, 16],
        ["f1", "f2", "f3"],
    ),
}


@pytest.mark.parametrize("name", DOUBTS)
def test_a_doubtful_file_reads_as_it_should(cli, user, data, name):
    path, (options, counts, features) = data.parent / "inputs/doubts" / name, DOUBTS[name]
    if options:
        assert options.split()[0] in cli("evaluate", "--train", path).err
    answer = cli("evaluate", "--train", path, *options.split(), "--nearest-mean", "--json").json
    assert (answer["counts"], answer["features"]) == (counts, features)
    user.drop([path], *[choosing(user)] * bool(options))
    assert name == "class-named-na.csv" or list(user.controller.analysis.training.counts) == counts


def test_the_textbooks_rows_to_classify(cli, data):
    for name, classes in (("to-classify.xlsx", ["1", "2"]), ("provinces.csv", ["1", "3"])):
        unknown = cli("evaluate", "--train", data / "sheets" / name, "--json").json["unlabelled"]
        assert [each["fisher"]["class"] for each in unknown] == classes
    assert (
        "“k3”"
        in cli("evaluate", "--train", data.parent / "inputs/doubts/class-lost.txt").err.splitlines()[-1]
    )


def test_labels_in_files_of_their_own(cli, user, data):
    x, y, test_x, test_y = (
        data / f"sheets/apart/{name}.csv" for name in ("x_train", "y_train", "x_test", "y_test")
    )
    answer = cli("evaluate", "--train", x, "--labels", y, "--test", test_x, "--labels", test_y, "--json").json
    assert answer["counts"] == [371, 379] and sum(map(int, errors(answer, "fisher")[1].split("+"))) == 23
    assert answer["fisher"]["w"] == pytest.approx([-0.00432865, 0.00744446], rel=1e-5)
    user.drop([test_y, x, test_x, y])
    assert [text for (_set, method), text in user.errors().items() if method == "Fisher"] == errors(
        answer, "fisher"
    )


def test_files_that_may_be_read_or_asked_about(cli, data):
    def run(name, *options):
        return cli("evaluate", "--train", data.parent / "inputs" / name, *options, "--json")

    assert len(run("not-a-body.txt").json["features"]) == 3 and "身高" not in run("not-a-body.txt").out
    assert run("thousands-commas.csv").json["fisher"]["w"] == pytest.approx(
        [-4.217847, -0.01755936], rel=1e-5
    )
    assert "= 男" in run("sex-code-unchecked.csv").err
    assert run("far-cell.xlsx").code == 1 and "区域太大" in run("far-cell.xlsx").err
    assert run("feet-inches.csv").json["fisher"]["means"][0][0] == pytest.approx(2.54 * 69.5)
    assert "公式" in run("uncalculated.xlsx").err


@pytest.mark.parametrize("name", ["same-class-names", "same-column-names"])
def test_projects_that_the_first_release_could_not_reopen(data, name):
    path = data.parent / "released" / f"{name}.fisher"
    experiment, saved = open_project(path).experiment, json.loads(path.read_bytes())
    assert len(experiment.training) == 8 and len(set(experiment.class_names)) == 2
    assert [len(set(each.column_names)) for each in experiment.sets] == [
        len(each["columns"]) for each in saved["sets"]
    ]
