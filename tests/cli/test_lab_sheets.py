"""Lab sheets of several parts, each as one project and one report."""

import json
import re

import docx
import numpy as np
import pytest

from fisher_gui.storage.project_file import encode, open_project
from tests.present.test_report import all_text, headings
from tests.present.test_report_content import rows_of
from tests.support import ROOT

# Three classes of six points. Only the first two are linearly separable.
CLASSES = np.array(
    [
        [[0, 0], [1, 2], [2, 1], [-1, 3], [0, -2], [2, 3]],
        [[5, 1], [6, 4], [7, 0], [4, -3], [8, 2], [6, -1]],
        [[1, 1], [3, 7], [-2, 8], [0, 6], [4, 9], [2, 8]],
    ],
    float,
)
WINDOW_WORDS = "请|勾选|导出表格|更多设置|按名称|没有表头|类别取自"


@pytest.fixture
def points(write):
    return write("points.txt", "\n".join(f"w{at} = {own.tolist()}" for at, own in enumerate(CLASSES, 1)))


def signed_rows(first, second):
    return np.vstack([np.c_[CLASSES[first], np.ones(6)], -np.c_[CLASSES[second], np.ones(6)]])


@pytest.fixture
def sheet(cli, points, tmp_path):
    path = tmp_path / "sheet.fisher"
    for options in (
        "--classes w1 w2 --methods perceptron --perceptron batch",
        "--classes w1 w3 --methods ho-kashyap",
        "--methods mse --per-class 4 --name 最小二乘",
    ):
        assert cli("evaluate", "--train", points, *options.split(), "--add-to", path).code == 0
    return path


def test_each_experiment_keeps_its_own_settings_and_a_shared_set_is_stored_once(cli, sheet):
    assert len(json.loads(sheet.read_bytes())["sets"]) == 1
    found = {}
    for name in cli("evaluate", "--project", sheet, "--json").json["experiments"]:
        answer = cli("evaluate", "--project", sheet, "--open", name, "--json").json
        found[name] = answer["counts"], [(row["classifier"], row["set"]) for row in answer["results"]]
    assert found == {
        "实验一": ([6, 6], [("perceptron", "training")]),
        "实验二": ([6, 6], [("ho-kashyap", "training")]),
        "最小二乘": ([4, 4, 4], [("mse", "training"), ("mse", "rest")]),
    }


def test_a_name_is_not_replaced_unasked(cli, sheet):
    before, again = (
        sheet.read_bytes(),
        ["evaluate", "--example", "--add-to", sheet, "--name", "实验二", "--json"],
    )
    assert "--overwrite" in cli(*again).err and sheet.read_bytes() == before
    assert cli(*again, "--overwrite").json["experiments"] == ["实验一", "实验二", "最小二乘"]
    assert "最小二乘" in cli("evaluate", "--project", sheet, "--open", "x").err
    assert cli("evaluate", "--example", "--open", "x").code == 2
    assert cli("evaluate", "--example", "--methods", "fisher", "--knn").code == 2


def test_least_squares_has_each_classs_function_and_is_tested_on_the_rest(cli, sheet):
    answer = cli("evaluate", "--project", sheet, "--json").json
    x = np.c_[CLASSES[:, :4].reshape(-1, 2), np.ones(12)]
    functions = np.linalg.lstsq(x, np.repeat(np.eye(3), 4, axis=0))[0].T
    assert np.array(answer["mse"]["functions"]) == pytest.approx(functions)
    decided = (CLASSES[:, 4:] @ functions[:, :2].T + functions[:, 2]).argmax(axis=2)
    assert answer["results"][-1]["confusion"] == [np.bincount(row, minlength=3).tolist() for row in decided]
    assert all(f"{value:.6g}"[:6] in cli("evaluate", "--project", sheet).out for value in functions.flat)


@pytest.mark.parametrize("covariance", ["full", "pooled"])
def test_bayess_printed_functions_decide_as_bayes_does(cli, points, covariance):
    options = ["--train", points, "--methods", "bayes", "--covariance", covariance]
    table = cli("evaluate", *options).out.split("g3(x)\n")[1].split("\n\n")[0]
    terms = {"x1^2": 9, "x1x2": 12, "x2^2": 16, "x1": 3, "x2": 4, "常数项": 1}
    values = sum(
        terms[term] * np.array(numbers, float) for term, *numbers in map(str.split, table.splitlines())
    )
    posteriors = cli("classify", *options, "--values", 3, 4, "--json").json["bayes"]["posteriors"]
    assert np.exp(values) / np.exp(values).sum() == pytest.approx(posteriors, abs=1e-4)


def test_ho_kashyaps_steps_b_and_e(cli, sheet, tmp_path):
    y, b, steps = signed_rows(0, 2), np.ones(12), []
    while True:
        a = np.linalg.pinv(y) @ b
        e = y @ a - b
        steps.append([len(steps), (y @ a <= 0).sum(), e @ e, e.max(), *a])
        if e.max() <= 1e-6:
            break
        b = b + (e + abs(e)) / 2
    answer = cli(
        "evaluate", "--project", sheet, "--open", "实验二", "--updates", tmp_path / "u.csv", "--json"
    ).json
    assert answer["ho-kashyap"]["b"] == pytest.approx(b) and answer["ho-kashyap"]["e"] == pytest.approx(
        e, abs=1e-9
    )
    written = np.loadtxt(tmp_path / "u.csv", delimiter=",", skiprows=1, encoding="utf-8-sig")
    assert written == pytest.approx(np.array(steps), rel=1e-5)


def test_the_report_follows_the_sheet(cli, sheet, write, tmp_path):
    path = tmp_path / "r.docx"
    assert cli("evaluate", "--project", sheet, "--report", path).code == 0
    report, text = docx.Document(path), all_text(path)
    assert report.paragraphs[0].text == "感知器算法、Ho-Kashyap 算法与最小平方误差法实验报告"
    assert [title.split("  ")[1] for title in headings(report, 1)] == [
        *("实验目的", "实验原理", "实验一", "实验二", "最小二乘", "结果汇总", "分析与讨论", "结论")
    ]
    assert not re.search(f"Fisher|Bayes|先验|损失|搁置|{WINDOW_WORDS}", text)
    assert not list(tmp_path.glob("*_data.txt")) and len(report.inline_shapes) == 5
    rows = rows_of(report)
    assert rows.count(["训练集", "points.txt", "6", "6"]) == 2
    assert ["其余样本", "每类前 4 个之后的样本", "2", "2", "2"] in rows
    # The listed samples, under the numbers that the iteration table cites.
    assert ["2", "1", "2", "8", "6", "4"] in rows and ["2", "1", "2", "14", "3", "7"] in rows
    y, a, count = signed_rows(0, 1), np.zeros(3), 0
    while (wrong := np.flatnonzero(y @ a <= 0)).size:
        a, count = a + y[wrong].sum(axis=0), count + 1
        if len(wrong) <= 8:
            assert [
                str(count),
                "、".join(f"#{at + 1}" for at in wrong),
                *(f"{x:g}" for x in a),
            ] in rows
    assert f"修正 {count} 次后收敛" in text
    assert ["实验一", "w1 / w2", "感知器", "训练集", "12", "0", "0.00%", str(count)] in rows
    # b and e are under the samples' own numbers: the third class starts at the thirteenth.
    assert [row[3] for row in rows if len(row) == 6 and row[0] == "#1"] == ["#13"]


def test_only_the_experiments_that_asked_for_repeats_have_them(cli, tmp_path):
    project, path = tmp_path / "iris.fisher", tmp_path / "r.docx"
    iris = ["evaluate", "--example", "iris", "--methods", "mse", "fisher", "--add-to", project, "--json"]
    repeats = cli(*iris, "--classes", "versicolor", "virginica", "--repeat", 7).json["repeats"]
    cli(*iris, "--classes", "setosa", "virginica", "--report", path)
    assert all(each["variance"] == pytest.approx(np.var(each["accuracies"], ddof=1)) for each in repeats)
    assert [title for title in headings(docx.Document(path), 2) if "重复" in title] == ["3.6  重复随机划分"]
    assert "最小平方误差的正确率最低" in all_text(path) and "可以复现实验一中 Fisher 的结果" in all_text(path)
    assert "bayes" not in all_text(path).lower()


def test_the_main_lab_is_derived_in_order_and_says_nothing_idle(cli, toy, tmp_path):
    path = tmp_path / "r.docx"
    options = [
        "--test",
        toy,
        "--person",
        171,
        61,
        "--report",
        path,
        "--report-parts",
        "parameters",
        "recorded",
    ]
    cli("evaluate", "--train", toy, *options)
    text = all_text(path)
    places = [
        text.index(words)
        for words in ("均值向量", "各类的离散度", "总类内", "投影方向：", "阈值（中点）", "判别函数：")
    ]
    assert places == sorted(places) and text.count("各类的均值向量") == 1
    assert not re.search(f"三种阈值|McNemar|损失|{WINDOW_WORDS}", text)


def test_a_method_that_fails_is_stated_without_advice(cli, write, tmp_path):
    few = write("a.csv", "p,q,kind\n1,2,a\n2,1.5,a\n4,4,b\n5,7,b\n7,5,b\n")
    assert "请" in cli("evaluate", "--train", few, "--report", tmp_path / "r.docx").err
    text = all_text(tmp_path / "r.docx")
    assert "至少需要 3 个。" in text and not re.search(WINDOW_WORDS, text)


def test_an_experiment_with_nothing_trained_has_its_section_and_stops_no_other(cli, sheet, tmp_path):
    document = json.loads(sheet.read_bytes())
    document["experiments"][1]["settings"]["methods"] = []
    sheet.write_text(json.dumps(document))
    assert cli("evaluate", "--project", sheet, "--report", tmp_path / "r.docx").code == 0
    text = all_text(tmp_path / "r.docx")
    assert text.index("4  实验二") < text.index("这个实验未能求出判别函数") < text.index("5  最小二乘")


def test_work_in_a_named_copy_reaches_the_report(cli, tmp_path):
    project, path = tmp_path / "a.fisher", tmp_path / "r.docx"
    cli("evaluate", "--example", "--name", "甲", "--save", project, "--report", path)
    assert "实验结果（甲）" in all_text(path) and "可以复现本实验中" in all_text(path)
    more = ["--open", "甲", "--person", 171.5, 63.25, "--repeat", 5, "--report", path, "--overwrite"]
    assert cli("evaluate", "--project", project, *more).code == 0
    assert "63.25" in all_text(path) and "重复 5 次" in all_text(path)


def test_the_summary_has_each_experiments_repeats(cli, tmp_path):
    project, path, wanted = tmp_path / "iris.fisher", tmp_path / "r.docx", []
    for other in ("versicolor", "setosa"):
        options = ["--methods", "fisher", "--features", 1, 2, "--classes", other, "virginica", "--repeat", 9]
        answer = cli("evaluate", "--example", "iris", *options, "--add-to", project, "--json").json
        values = answer["repeats"][0]["accuracies"]
        wanted.append(
            [f"{other} / virginica", np.mean(values), np.std(values, ddof=1), np.var(values, ddof=1)]
        )
    cli("evaluate", "--project", project, "--report", path)
    for row, (classes, *numbers) in zip(rows_of(docx.Document(path))[-2:], wanted, strict=True):
        shown = [float(cell[:-1]) / 100 if "%" in cell else float(cell) for cell in row[3:]]
        assert row[1].endswith(classes[-9:]) and shown == pytest.approx(numbers, abs=6e-5)


def test_the_listing_marks_the_rows_that_are_tested_on(cli, points, tmp_path):
    cli("evaluate", "--train", points, "--per-class", 4, "--report", tmp_path / "r.docx")
    marked = {cell for row in rows_of(docx.Document(tmp_path / "r.docx")) for cell in row if "*" in cell}
    assert marked == {"5*", "6*", "11*", "12*", "17*", "18*"}


def test_a_half_is_rounded_up(cli, write):
    rows = [f"{at},a" for at in range(23)] + [f"{1000 + at},b" for at in range(9)]
    output = cli("evaluate", "--train", write("d.csv", "x,c\n" + "\n".join(rows)), "--rule", 1, -1).out
    assert "28.13%" in output and "28.12%" not in output


def test_a_name_alone_is_one_section_and_a_row(cli, tmp_path):
    path = tmp_path / "r.docx"
    first = ["--features", "身高", "--name", "甲", "--save", tmp_path / "a.fisher"]
    cli("evaluate", "--example", *first)
    second = ["--features", "体重", "--name", "乙", "--report", path, "--json"]
    answer = cli("evaluate", "--project", tmp_path / "a.fisher", *second).json
    assert [row["name"] for row in answer["comparison"]] == ["甲", "乙"]
    assert headings(docx.Document(path), 1)[2:5] == ["3  甲", "4  乙", "5  结果汇总"]


@pytest.mark.parametrize("content", [b"PK\x03\x04\0\0" * 40, b"", b"x" * 2_000_000], ids=len)
def test_what_is_no_program_is_refused_by_name(cli, write, tmp_path, content):
    refused = cli("evaluate", "--example", "--attach", write("a.m", content), "--report", tmp_path / "r.docx")
    assert refused.code == 1 and "a.m" in refused.err and not (tmp_path / "r.docx").exists()


def test_a_right_perceptron_is_right(cli, points, write):
    options = ["--train", points, "--classes", "w1", "w2", "--methods", "perceptron", "--json"]
    a = cli("evaluate", *options).json["perceptron"]["a"]
    assert cli("check", *options, "--answer", write("out.txt", f"a = {a}")).json["first_wrong"] is None
    assert cli("check", *options, "--answer", write("out.txt", "a = [1 1 1]")).json["first_wrong"] == "a"
    assert "a 正确" in cli("evaluate", *options, "--rule", *a[:2], -a[2]).json["answer"]["message"]


def test_a_version_3_file_opens_whole(cli):
    path = ROOT / "tests" / "projects" / "version-3.fisher"
    answer = cli("evaluate", "--project", path, "--json").json
    assert (
        answer["experiments"] == ["实验一", "实验二", "最小二乘"] and answer["results"][-1]["set"] == "rest"
    )
    again = json.loads(encode(open_project(path)))
    for experiment in again["experiments"]:
        assert (experiment.pop("selection"), experiment.pop("viewpoint")) == (None, [20, -60])
    for source in (source for each in again["sets"] for source in each["sources"]):
        assert source.pop("row_names") == {}
    assert again == json.loads(path.read_bytes())
