"""The Iris and Sonar sheet, and the perceptron, in the window."""

import re

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import f_classif

from fisher_gui.model.project import Project
from tests.gui.pace import gate_for_jobs
from tests.gui.user import by_heading, cells, picking
from tests.support import random_experiment


@pytest.fixture
def iris(user):
    user.command("iris")
    return user.window


def test_the_first_screen_has_none_of_this(user):
    window = user.window
    shown = [
        tabs.tabText(at)
        for tabs in (window.figures, window.tables)
        for at in range(tabs.count())
        if tabs.isTabVisible(at)
    ]
    assert shown == ["决策面", "投影", "ROC", "结果", "样本", "对比"]
    assert not any(
        each.isVisible()
        for each in (window.classes, window.features.count, window.settings.controls["scheme"])
    )


def test_iris_with_its_confusion_matrix(user, iris):
    user.click(iris.settings.more)
    user.click(iris.settings.controls["leave_one_out"])
    panel = user.panel("results")
    assert [(row["合计 正确率"], row["合计 样本数"]) for row in by_heading(panel.view)] == [
        ("98.00%", "150")
    ] * 3 + [("97.33%", "150")]
    assert cells(panel.confusion)[1] == ["versicolor", "0", "48", "2", "96.00%", "97.96%", "0.9697"]
    user.click_cell(panel.view, 3)
    assert cells(panel.confusion)[1][1:4] == ["0", "47", "3"] and "留一法" in panel.confusion_title.text()
    assert user.classify("5", "3.4", "1.5", "0.2") == "setosa" and "0.829378" in user.parameters()
    assert "人" not in user.parameters() + "".join(by_heading(panel.view)[0])


def test_what_needs_two_classes_offers_the_pairs(user, iris):
    panel = user.panel("roc")
    assert not panel.canvas.isVisible()
    user.select(panel.pairs, "versicolor / virginica")
    assert panel.canvas.isVisible() and user.errors()["训练集（Iris）", "Fisher"] == "2+1"
    user.click(iris.classes.ticks.boxes["setosa"])
    assert user.errors()["训练集（Iris）", "Fisher"] == "0+2+1"


def test_repeated_splits_and_a_curve(user, iris, tmp_path):
    panel, table = user.panel("trials"), load_iris()
    user.fill(panel.repeats, "20\n")
    accuracies = []
    for seed in range(20):
        generator = np.random.RandomState(seed)
        test = np.concatenate([generator.permutation(np.arange(50) + 50 * label)[:15] for label in range(3)])
        oracle = LinearDiscriminantAnalysis().fit(
            np.delete(table.data, test, 0), np.delete(table.target, test)
        )
        accuracies.append(oracle.score(table.data[test], table.target[test]))
    assert cells(panel.view)[0][:3] == [
        "Fisher",
        f"{np.mean(accuracies):.2%}",
        f"{np.std(accuracies, ddof=1):.2%}",
    ]
    assert user.drawn("trials")["fisher"][:, 1] == pytest.approx(100 * np.array(accuracies))
    user.select(panel.kind, "正确率与特征数")
    user.settle()
    band, (*_count, mean, deviation) = user.drawn("trials")["band fisher"], cells(panel.view)[1][:3]
    assert band[1] == pytest.approx([2, float(mean[:-1]) - float(deviation[:-1])], abs=0.02)
    user.click(panel.leave_one_out)
    assert cells(panel.view)[-1] == ["4", "98.00%", "97.33%"]
    user.press("Ctrl+E", picking(tmp_path / "curve.svg"))
    assert "特征数" in (tmp_path / "curve.svg").read_text("utf-8")


def test_long_trials_can_be_cancelled(user, qtbot, iris, monkeypatch):
    panel, gate = user.panel("trials"), gate_for_jobs(user, monkeypatch)
    gate.clear()
    panel.repeats.setValue(10_000)
    qtbot.waitUntil(panel.busy.isVisible)
    user.click(panel.busy.cancel_button)
    gate.set()
    user.settle()
    assert not cells(panel.view) and panel.again_button.isVisible()


def test_sixty_features_are_ticked_in_bulk_and_a_sample_is_pasted(user):
    user.controller.start_over(Project.of(random_experiment(1, 400, 60, classes=3)))
    features, training = user.window.features, user.experiment.training
    user.click(features.buttons["best"])
    best = np.argsort(-f_classif(training.values.T, training.labels)[0])[:10]
    assert user.experiment.settings.features == tuple(f"f{at}" for at in sorted(best))
    user.click(features.buttons["first"])
    assert user.experiment.settings.features == tuple(f"f{at}" for at in range(10))
    user.click(features.buttons["all"])
    user.press("Ctrl+L")
    QApplication.clipboard().setText("\t".join(map(str, training.values[:, 0])))
    user.press("Ctrl+V")
    assert user.window.form.verdict.text() == f"c{training.labels[0]}"
    assert not user.window.settings.visibleRegion().isEmpty()


def test_more_than_twenty_classes_ask_for_a_choice(user):
    user.controller.start_over(Project.of(random_experiment(1, 600, 2, classes=23)))
    assert "最多比较 20 个" in user.panel("results").problems.text()
    for key in ("c0", "c1", "c2"):
        user.window.classes.ticks.boxes[key].click()
    assert user.errors()["训练集", "Fisher"].count("+") == 19


def test_stepping_through_the_perceptrons_updates_moves_its_line(user, write):
    user.drop([write("a.txt", "w1 = [1 2; 2 3; 3 3]\nw2 = [2 0; 3 1; 4 1]")])
    user.click(user.window.settings.more)
    user.click(user.window.settings.controls["perceptron"])
    view = user.panel("updates").view
    assert [[float(text.lstrip("#")) for text in row] for row in cells(view)[:2]] == [
        [1, 1, 1, 1, 2, 1],
        [2, 1, 4, -1, 2, 0],
    ]
    user.click_cell(view, 0)
    user.press("Down")
    line = user.drawn()["update"]
    assert len(line) == 2 and line @ [-1, 2] == pytest.approx(0, abs=1e-9)
    user.press("Ctrl+Shift+T")
    assert len(QApplication.clipboard().text().splitlines()) == 1 + len(cells(view))


def test_one_features_rule_is_said_in_words_and_unequal_losses_show_both_risks(user):
    user.click(user.window.features.ticks.boxes["体重"])
    heights, labels = user.experiment.training.values[0], user.experiment.training.labels
    assert (
        f"身高 > {(heights[labels == 0].mean() + heights[labels == 1].mean()) / 2:.1f} cm 判为男"
        in user.parameters()
    )
    user.controller.change_settings(losses=(9, 1))
    user.classify("166")
    text = user.window.form.working.text()
    posterior, male, female = (
        float(re.search(rf"{name}\|x\) = ([\d.]+)", text)[1]) for name in ("P.男", "R.男", "R.女")
    )
    assert (
        "最小风险）：男" in text
        and posterior < 0.5
        and (male, female) == pytest.approx((1 - posterior, 9 * posterior), abs=1e-3)
    )


def test_a_pairs_w_and_threshold_are_among_the_parameters(user, iris):
    second, third = load_iris().data[50:].reshape(2, 50, 4)
    w = np.linalg.solve(49 * (np.cov(second.T) + np.cov(third.T)), second.mean(0) - third.mean(0))
    table = user.parameters().split("每两类之间的 w 和阈值")[1]
    shown = [float(text) for text in re.findall(r"-?\d+\.\d+", table)[2:15:3]]
    assert shown == pytest.approx([*w, w @ (second.mean(0) + third.mean(0)) / 2], rel=1e-5)


def test_duda_hart_and_storks_answers_in_the_window(user, data):
    user.drop([data / "sheets/four-classes.txt"])
    for key in ("w3", "w4"):
        user.click(user.window.classes.ticks.boxes[key])
    user.click(user.window.settings.more)
    controls = user.window.settings.controls
    for key in ("perceptron", "mse", "ho-kashyap"):
        user.click(controls[key])
    user.select(controls["perceptron_mode"], "批量修正")
    assert cells(user.panel("updates").view)[-1][3:] == ["-30.4", "34.1", "34"]
    page = user.parameters()
    assert "修正 23 次后收敛" in page and "样本线性可分" in page
    assert "[-0.333919, 0.287857, 0.782641]" in page and "[-0.370809, 0.334698, 0.809430]" in page
