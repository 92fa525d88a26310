import csv
import os
import subprocess
import sys

import numpy as np
import openpyxl
import pytest

from tests.support import TOY_W, toy_text


def test_evaluate_prints_the_documented_shape(cli, toy, write):
    test = write("check.txt", "180 70 M\n150 45 M\n")
    answer = cli("evaluate", "--train", toy, "--test", test, "--loo", "--json").json
    assert (answer["classes"], answer["counts"], answer["features"]) == (
        ["男", "女"],
        [4, 4],
        ["身高", "体重"],
    )
    assert answer["fisher"]["w"] == pytest.approx(TOY_W, abs=1e-8)
    order = [(each["set"], each["classifier"]) for each in answer["results"]]
    assert order == [
        (name, key) for name in ("training", "leave-one-out", "check") for key in ("fisher", "bayes")
    ]
    assert (answer["results"][-2]["confusion"], answer["results"][-2]["auc"]) == ([[1, 1], [0, 0]], None)


def test_classify_one_person(cli, toy):
    answer = cli(
        "classify", "--train", toy, "--values", "171", "61kg", "--covariance", "pooled", "--json"
    ).json
    assert answer["fisher"] == {
        "class": "男",
        "score": pytest.approx(171 * TOY_W[0] + 61 * TOY_W[1] - 11.871606, abs=1e-5),
    }
    assert answer["bayes"]["posterior"] == pytest.approx(0.68944, abs=1e-5)
    hint = cli("classify", "--train", toy, "--values", "1.75", "60")
    assert (hint.code, hint.out) == (1, "") and "175" in hint.err


def test_every_extra_runs_and_is_saved(cli, tmp_path):
    saved = tmp_path / "lab.fisher"
    extras = [
        "--parzen",
        "--knn",
        "3",
        "--kl",
        "--loo",
        "--folds",
        "4",
        "--seed",
        "9",
        "--prior",
        "sample",
        "--pin",
    ]
    extras += [
        "--rule",
        "1",
        "-1e-05",
        "168",
        "--turn",
        "20",
        "--shift",
        "0.1",
        "--divisor",
        "ml",
        "--split",
        "0.5",
    ]
    first = cli("evaluate", "--example", *extras, "--save", saved, "--json").json
    assert {each["classifier"] for each in first["results"]} == {
        "fisher",
        "bayes",
        "parzen",
        "knn",
        "kl",
        "typed",
    }
    assert first["projection"]["criterion"] < first["fisher"]["criterion"]
    assert cli("evaluate", "--project", saved, "--json").json == first
    assert "模拟" in cli("evaluate", "--project", saved).out


@pytest.mark.parametrize(
    "words",
    [
        "--prior 0",
        "--prior nan",
        "--loss -1 1",
        "--rule 1 2",
        "--figure x.jpg",
        "--set nowhere",
        "--train x.txt",
        "--folds 1",
    ],
)
def test_a_wrong_call_exits_with_2(cli, words):
    assert cli("evaluate", "--example", *words.split()).code == 2


@pytest.mark.parametrize(
    ("text", "option", "settled"),
    [
        (toy_text("{h},{j},{s}"), "--unit", ["--unit", "体重=斤"]),
        (toy_text(header="", labels=(0, 1)), "--first-class", ["--first-class", "data.csv:0"]),
        (toy_text("{h},{w},{s},1{n}0", "身高,体重,性别,height"), "--column", ["--column", "height=1"]),
        (toy_text("{h},{w},{s},{s}", "身高,体重,a,b"), "--label", ["--label", "b"]),
    ],
)
def test_an_unclear_file_stops_and_names_its_option(cli, write, text, option, settled):
    path = write("data.csv", text)
    stopped = cli("evaluate", "--train", path, "--json")
    assert (stopped.code, stopped.out) == (1, "") and option in stopped.err
    answer = cli("evaluate", "--train", path, *settled, "--json").json
    assert answer["classes"] == ["男", "女"] and answer["fisher"]["w"] == pytest.approx(TOY_W, abs=1e-8)


@pytest.mark.parametrize("classes", [["男", "女"], ["甲班", "乙班"]])
def test_a_class_can_be_given_with_the_file(cli, write, classes):
    lines = toy_text("{h} {w}", "").splitlines(keepends=True)
    first, second = write("a.txt", "".join(lines[:4])), write("b.txt", "".join(lines[4:]))
    assert "a.txt=男" in cli("evaluate", "--train", first).err
    assert cli("evaluate", "--train", first, second, "--json").json["classes"] == ["a", "b"]
    answer = cli("evaluate", "--train", f"{first}={classes[0]}", f"{second}={classes[1]}", "--json").json
    assert answer["classes"] == classes and answer["fisher"]["w"] == pytest.approx(TOY_W, abs=1e-8)


def test_rows_set_aside_are_listed_and_still_succeed(cli, write):
    result = cli("evaluate", "--train", write("a.csv", toy_text() + "\n57,166,男\n"), "--json")
    assert result.code == 0 and "a.csv 第 11 行" in result.err
    assert {key: result.json["problems"][0][key] for key in ("code", "file", "row")} == {
        "code": "row_impossible",
        "file": "a.csv",
        "row": 11,
    }


@pytest.mark.parametrize("text", ["", "hello\nworld\n", toy_text(labels=("男", "男"))])
def test_unusable_input_exits_with_1(cli, write, text):
    result = cli("evaluate", "--train", write("a.csv", text), "--json")
    assert (result.code, result.out) == (1, "") and result.err


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_batch_keeps_every_row_in_order(cli, toy, write, tmp_path, suffix):
    people = write(
        "people.csv",
        "学号,姓名,体重(斤),身高\n007,=1+1,122,1.71\n123456789012345678,乙,,160\n9,<r>丙</r>,100,160\n",
        "gbk",
    )
    output = tmp_path / f"out{suffix}"
    result = cli(
        "classify", "--train", toy, "--covariance", "pooled", "--input", people, "--output", output, "--json"
    )
    assert (result.json["rows"], result.json["classified"]) == (3, 2)
    if suffix == ".csv":
        assert output.read_bytes().startswith(b"\xef\xbb\xbf") and "\t=1+1" in output.read_text("utf-8")
        rows = [
            [cell.strip() for cell in row] for row in csv.reader(output.read_text("utf-8-sig").splitlines())
        ]
    else:
        sheet = openpyxl.load_workbook(output).active
        assert sheet["B2"].data_type == "s" and sheet["C2"].value == 122
        rows = [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
    assert [row[:5] for row in rows] == [
        ["学号", "姓名", "体重(斤)", "身高", "Fisher 判为"],
        ["007", "=1+1", "122", "1.71", "男"],
        ["123456789012345678", "乙", "", "160", ""],
        ["9", "<r>丙</r>", "100", "160", "女"],
    ]
    assert float(rows[1][7]) == pytest.approx(0.68944, abs=1e-5) and rows[2][-1] == "缺少体重"


def test_an_input_file_is_not_overwritten_unasked(cli, toy):
    result = cli("classify", "--example", "--input", toy, "--output", toy)
    assert result.code == 1 and "--overwrite" in result.err and toy.read_text("utf-8") == toy_text()
    assert cli("classify", "--example", "--input", toy, "--output", toy, "--overwrite").code == 0


@pytest.mark.parametrize(("stream", "decoded"), [("gbk", "gbk"), ("ascii", "utf-8"), ("utf-8", "utf-8")])
def test_chinese_reaches_any_console(stream, decoded):
    command = [sys.executable, "-m", "fisher_gui.cli", "evaluate", "--example", "--rule", "1", "1", "230"]
    output = subprocess.run(
        command, capture_output=True, check=True, env={**os.environ, "PYTHONIOENCODING": stream}
    )
    text = output.stdout.decode(decoded)
    assert "训练集（模拟）" in text and "?" not in text


def test_evaluate_loads_no_heavy_library(toy):
    program = "import sys; from fisher_gui.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    output = subprocess.run(
        [sys.executable, "-c", program, "evaluate", "--train", toy], capture_output=True, check=True
    )
    assert b"fisher_gui.core.scatter" in output.stderr
    assert not {b"scipy", b"matplotlib", b"PySide6", b"docx"} & set(output.stderr.split())


def test_a_projects_data_file_is_not_replaced_unasked(cli, toy, tmp_path):
    cli("evaluate", "--train", toy, "--save", tmp_path / "lab.fisher")
    assert cli("evaluate", "--project", tmp_path / "lab.fisher", "--results", toy).code == 1
    assert toy.read_text("utf-8") == toy_text()


def test_every_way_of_asking_for_the_repeats_gives_the_same(cli, tmp_path):
    iris = ["evaluate", "--example", "iris", "--split", 0.2, "--json"]
    ways = ["--repeat", 100], ["--view", "repeats"], ["--experiment", tmp_path / "e.csv"]
    first, *others = (cli(*iris, *way).json["repeats"] for way in ways)
    assert others == [first, first]
    assert cli(*iris[:3], "--per-class", 7, "--curve", "size", "--json").json["curve"][0]["x"][-1] == 21


def test_a_curve_runs_as_far_as_there_are_samples_for(cli, write):
    rows = np.random.default_rng(1).normal(size=(8, 12)).round(2).tolist()
    path = write("wide.csv", "".join(f"{str(row)[1:-1]}, {'ab'[at % 2]}\n" for at, row in enumerate(rows)))
    curves = cli("evaluate", "--train", path, "--curve", "features", "--json").json["curve"]
    fisher, bayes = ([value is not None for value in curve["accuracy"]] for curve in curves)
    assert fisher == [True] * 12 and bayes == [True] * 2 + [False] * 10


@pytest.mark.parametrize(
    "options", [["--view", "roc", "--figure", "a.png"], ["--perceptron", "--updates", "u.csv"]]
)
def test_an_export_that_is_refused_leaves_nothing_written(cli, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    assert cli("evaluate", "--example", "iris", "--save", "a.fisher", *options).code == 1
    assert not list(tmp_path.iterdir())
