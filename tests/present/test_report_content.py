"""What the report says, against answers worked out here."""

import re
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import docx
import numpy as np
import pytest
from scipy.linalg import eigh
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix

from fisher_gui import exports
from fisher_gui.core.trials import Plan
from fisher_gui.model import edits
from fisher_gui.model.experiment import Pinned
from fisher_gui.model.project import REPORT_PARTS, Project
from fisher_gui.model.results.analysis import analyse
from fisher_gui.model.results.trials import run_trials
from fisher_gui.present.figures.export import render
from fisher_gui.present.writers.parameter_page import parameter_page
from fisher_gui.present.writers.word import TEXT_WIDTH
from fisher_gui.storage.project_file import open_example
from tests.present.problems import experiment_of, report_of
from tests.support import random_experiment


def text_of(report):
    """Return every word and formula, without spaces."""
    return re.sub(r"<[^>]*>|\s", "", report.element.xml)


def rows_of(report):
    return [[cell.text for cell in row.cells] for table in report.tables for row in table.rows]


def numbers_after(text, symbol, count):
    """Return the entries of a matrix. Each has six digits, and nothing stands between them."""
    entries = re.findall(r"-?0\.0*\d{6}|-?[\d.]{7}", text.split(f"{symbol}=")[-1])
    return np.array(entries[:count], float)


def experiment_with_every_part():
    experiment = edits.change_settings(
        random_experiment(1, 60),
        methods=("fisher", "bayes", "perceptron"),
        rule=(1.0, 2.0, 3.0),
    )
    return replace(
        experiment,
        recorded=(experiment.named_values([0.25, 0.5]),),
        pinned=(Pinned(experiment.settings.changed(features=("f0",))),),
        plan=Plan(repeats=2),
    )


SIGNS_OF_PARTS = {
    "method": "实验原理",
    "samples": "训练集的样本男",
    "parameters": "各类的均值向量：M1",
    "recorded": "待判样本",
    "decision": "样本与决策面",
    "projection": "在w上的投影",
    "comparison": "不同设置的比较",
    "matlab": "附录：MATLAB",
    "confusion": "混淆矩阵",
    "roc": "ROC曲线",
    "repeats": "重复随机划分",
    "features": "正确率与特征数",
    "size": "正确率与训练样本数",
    "updates": "迭代过程",
    "python": "附录：Python",
    "answer": "我的答案",
    "statistics": "结构矩阵",
}


@pytest.mark.parametrize("part", REPORT_PARTS)
def test_each_part_adds_itself_and_no_other(part):
    text = text_of(report_of(experiment_with_every_part(), part))
    assert [key for key, sign in SIGNS_OF_PARTS.items() if sign in text] == [part]


def test_each_figure_is_of_the_set_that_its_caption_names():
    experiment = edits.rename_set(random_experiment(1), 1, "留出")
    report, analysis = report_of(experiment, "decision", "projection", "roc"), analyse(experiment)
    captions = [paragraph.text for paragraph in report.paragraphs if paragraph.text.startswith("图 ")]
    pictures = [
        report.part.related_parts[key].blob for key in re.findall(r'r:embed="(\w+)"', report.element.xml)
    ]
    assert [caption.split("  ")[1] for caption in captions] == [
        "训练集的样本与决策面",
        "留出的样本与决策面",
        "训练集在 w 上的投影",
        "留出的 ROC 曲线",
    ]
    figures = [("decision", 0), ("decision", 1), ("projection", 0), ("roc", 1)]
    for picture, (view, index) in zip(pictures, figures, strict=True):
        assert bool(picture == render(analysis, view, index, "png")), (view, index)
    assert len(set(pictures)) == 4


def test_the_repeated_splits_lowest_and_highest():
    experiment = replace(random_experiment(1), plan=Plan(repeats=9))
    accuracies = sorted(run_trials(experiment, "repeats").series["fisher"].accuracies[:, 0])
    low, high = f"{accuracies[0]:.2%}", f"{accuracies[-1]:.2%}"
    report = report_of(experiment, "repeats")
    assert low != high and f"正确率最低为{low}，最高为{high}" in text_of(report)
    mean, deviation = f"{np.mean(accuracies):.2%}", f"{np.std(accuracies, ddof=1):.2%}"
    assert ["Fisher", mean, deviation, low, high, f"{np.var(accuracies, ddof=1):.5f}"] in rows_of(report)


def test_a_curves_last_point_has_the_mean_and_deviation_of_the_repeats(cli, tmp_path):
    options = ["evaluate", "--example", "iris", "--split", 0.3, "--repeat", 8, "--json"]
    accuracies = cli(*options).json["repeats"][0]["accuracies"]
    mean, deviation = np.mean(accuracies), np.std(accuracies, ddof=1)
    report = ["--report", tmp_path / "r.docx", "--report-parts", "features"]
    curve = cli(*options, "--curve", "features", *report).json["curve"][0]
    assert (curve["accuracy"][-1], curve["sd"][-1]) == pytest.approx((mean, deviation))
    rows = rows_of(docx.Document(tmp_path / "r.docx"))
    assert ["4", f"{mean:.2%}", f"{deviation:.2%}"] in [row[:3] for row in rows]


@pytest.mark.parametrize(("classes", "dimension"), [(2, 2), (2, 3), (3, 2), (4, 3)])
def test_the_parameters_are_the_training_sets(classes, dimension):
    experiment = random_experiment(6, 160, dimension, classes=classes)
    x, labels = experiment.training.values.T, experiment.training.labels
    text = text_of(report_of(experiment, "parameters")).split("Fisher的参数")[1].split("3.2Bayes")[0]
    groups = [x[labels == label] for label in range(classes)]
    means = [group.mean(axis=0) for group in groups]
    scatters = [(len(group) - 1) * np.cov(group.T) for group in groups]
    expected = {"Sw": sum(scatters)}
    for at, (mean, scatter) in enumerate(zip(means, scatters, strict=True), 1):
        expected |= {f"M{at}": mean, f"S{at}": scatter}
    if classes == 2:
        w = np.linalg.solve(expected["Sw"], means[0] - means[1])
        expected |= {"Sb": np.outer(means[0] - means[1], means[0] - means[1]), "y0": w @ sum(means) / 2}
        expected |= {"w*": w / np.linalg.norm(w), "Jw": w @ (means[0] - means[1])}
    else:
        expected |= {"M": x.mean(axis=0), "Sb": (len(x) - 1) * np.cov(x.T) - expected["Sw"]}
        leading = eigh(expected["Sb"], expected["Sw"] / (len(x) - classes))[1][:, -1]
        expected["LD1"] = leading * np.sign(leading @ (means[0] - expected["M"]))
    for symbol, value in expected.items():
        assert numbers_after(text, symbol, np.size(value)) == pytest.approx(np.ravel(value), rel=1e-5), symbol


def test_the_confusion_matrix_has_a_row_for_each_actual_class():
    priors = (0.6, 0.3, 0.1)
    experiment = edits.change_settings(random_experiment(5, 300, classes=3), threshold="prior", priors=priors)
    training, test = experiment.sets
    reference = LinearDiscriminantAnalysis(priors=priors).fit(training.values.T, training.labels)
    counts = confusion_matrix(test.labels, reference.predict(test.values.T))
    rows = [row[:4] for row in rows_of(report_of(experiment))]
    assert (counts != counts.T).any()
    for label, line in enumerate(counts):
        assert [f"c{label}", *map(str, line)] in rows


@pytest.mark.parametrize("threshold", ["midpoint", "weighted", "prior"])
@pytest.mark.parametrize("scheme", ["projection", "pairs"])
def test_the_stated_rule_has_the_priors_only_if_they_are_used(cli, scheme, threshold):
    experiment = edits.change_settings(open_example("iris"), scheme=scheme, threshold=threshold)
    printed = cli("evaluate", "--example", "iris", "--scheme", scheme, "--threshold", threshold).out
    theory = text_of(report_of(experiment, "method")).split("2.2Bayes")[0]
    for text in (
        theory,
        text_of(report_of(experiment, "parameters")),
        parameter_page(analyse(experiment)),
        printed,
    ):
        assert bool(re.search(r"ln\W?P", text)) == (threshold == "prior")


def test_the_theory_defines_its_symbols_and_lambda_is_only_the_loss():
    experiment = edits.change_settings(open_example("iris"), methods=("fisher", "bayes", "kl"))
    theory = text_of(report_of(experiment, "method")).split("2.2Bayes")[0]
    assert theory.index("M=1N") < theory.index("Sb=")
    assert all(f"{symbol}为" in theory for symbol in ("K", "N", "Nᵢ")) and "λ" not in theory
    two = edits.change_settings(random_experiment(1), methods=("fisher", "bayes", "kl"))
    assert "λ" not in text_of(report_of(two, "parameters")).split("实验结果")[1]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_no_equation_is_wider_than_the_page(tmp_path):
    generator = np.random.default_rng(0)
    projects = [
        random_experiment(1, 200, 2, classes=4),
        random_experiment(1, 400, 2, classes=12),
        random_experiment(1, 200, 3, names=[f"第{at}个名字很长很长的特征" for at in range(3)]),
        experiment_of([generator.normal(mean, 1, (9, 4)) * 1e-3 for mean in range(3)]),
    ]
    paths = [tmp_path / f"{at}.docx" for at in range(len(projects))]
    for experiment, path in zip(projects, paths, strict=True):
        report_of(experiment, "method", "parameters").save(path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "odt", "--outdir", tmp_path, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    widest = []
    for path in paths:
        with zipfile.ZipFile(path.with_suffix(".odt")) as archive:
            sizes = re.findall(r'svg:width="([\d.]+)(cm|in)"', archive.read("content.xml").decode())
        if not sizes:
            pytest.skip("LibreOffice has no Math")
        widest.append(max(float(size) * (2.54 if unit == "in" else 1) for size, unit in sizes))
    assert max(widest) <= TEXT_WIDTH, widest


@pytest.mark.parametrize(("part", "suffix"), [("matlab", ".m"), ("python", ".py")])
def test_the_appendix_runs_beside_the_report(tmp_path, monkeypatch, part, suffix):
    if part == "matlab" and not shutil.which("octave-cli"):
        pytest.skip("Octave is not installed")
    path, program = tmp_path / "王五's 实验报告.docx", tmp_path / f"fisher_lab{suffix}"
    exports.export_report(Project((open_example("iris"),), report_parts=(part,)), path)
    (data,) = set(tmp_path.iterdir()) - {path}
    lead, code = (paragraph.text for paragraph in docx.Document(path).paragraphs[-2:])
    assert (
        data.name in lead
        and program.name in lead
        and data.name.replace("'", "''" if part == "matlab" else "'") in code
    )
    program.write_text(code, "utf-8")
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.delenv("DISPLAY", raising=False)
    command = [sys.executable, "-X", "utf8", program]
    if part == "matlab":
        command = ["octave-cli", "-q", "--eval", "set(0, 'defaultfigurevisible', 'off'); fisher_lab"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert result.returncode == 0 and "Fisher: 0 + 2 + 1 = 3, 2.00%" in result.stdout, result.stderr


def test_a_report_without_an_appendix_is_one_file(cli, tmp_path):
    cli("evaluate", "--example", "--report-parts", "method", "--report", tmp_path / "r.docx")
    assert [path.name for path in tmp_path.iterdir()] == ["r.docx"]
