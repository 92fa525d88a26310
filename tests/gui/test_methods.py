"""Methods are ticked, and the window follows the one whose row is selected."""

import numpy as np
import pytest
from matplotlib.path import Path
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from fisher_gui.core.classifiers import TICKABLE_METHODS
from fisher_gui.model import edits
from fisher_gui.model.project import Project
from fisher_gui.present.methods import method_name
from fisher_gui.storage.project_file import open_example
from tests.gui.user import by_heading, cells
from tests.support import random_experiment

POINTS = "ω1 = {(0,0), (1,0), (0,1), (-3,9)}\nω2 = {(3,2), (4,1), (5,4), (9,0)}"


def batch_perceptron():
    rows = np.array(
        [[0, 0, 1], [1, 0, 1], [0, 1, 1], [-3, 9, 1], [-3, -2, -1], [-4, -1, -1], [-5, -4, -1], [-9, 0, -1]]
    )
    a = np.zeros(3)
    while (wrong := rows @ a <= 0).any():
        a += rows[wrong].sum(axis=0)
    return a


@pytest.fixture
def ticks(user):
    user.click(user.window.settings.more)
    return user.window.settings.controls


def select_row_of(user, method):
    view = user.panel("results").view
    user.click_cell(view, [row[1] for row in cells(view)].index(method_name(method)))


def test_only_a_ticked_methods_settings_and_results_show(user, ticks):
    def shown():
        controls = {**ticks, "threshold": user.window.settings.thresholds["midpoint"]}
        keys = ("threshold", "covariance", "divisor", "prior", "loss 0", "window", "perceptron_step")
        return [key for key in keys if controls[key].isVisible()]

    assert shown() == ["threshold", "covariance", "divisor", "prior", "loss 0"]
    user.click(ticks["bayes"])
    assert shown() == ["threshold", "prior"] and {method for _set, method in user.errors()} == {"Fisher"}
    user.click(ticks["fisher"])
    assert shown() == [] and "至少勾选一种方法" in user.panel("results").problems.text()
    user.click(ticks["perceptron"])
    assert shown() == ["perceptron_step"] and not user.window.menus.commands["matlab"].isEnabled()
    assert "Fisher" not in user.parameters() and not user.drawn().keys() & {"fisher", "bayes"}


@pytest.mark.parametrize("method", TICKABLE_METHODS)
def test_the_figure_and_the_verdict_follow_the_selected_row(user, method):
    experiment = edits.change_settings(random_experiment(3, 120), methods=TICKABLE_METHODS, priors=(0.8, 0.2))
    user.controller.start_over(Project.of(experiment))
    select_row_of(user, method)
    values, labels = experiment.training.values, experiment.training.labels
    classifiers = user.controller.analysis.classifiers
    decided = classifiers[method].decide(values)
    assert user.drawn()["wrong"].tolist() == values.T[decided != labels].tolist()
    (region,) = (each for each in user.panel("decision").plot.data if each.get_gid() == "region0")
    # The rings of one outline may be holes.
    inside = sum(Path(ring).contains_points(values.T) for ring in region.get_path().to_polygons()) % 2
    assert (inside != (decided == 0)).mean() < 0.04
    # A sample on which it disagrees with some other method.
    disputed = np.any([other.decide(values) != decided for other in classifiers.values()], axis=0).argmax()
    assert user.classify(*map(repr, values[:, disputed].tolist())) == "男女"[decided[disputed]]
    first_line = user.parameters().strip().splitlines()[0]
    assert first_line.startswith("w" if method == "fisher" else method_name(method))


def test_the_arrow_keys_move_the_focus(user):
    select_row_of(user, "fisher")
    assert not user.window.isWindowModified()
    user.press("Down")
    assert ("wrong", "Bayes 错分") in user.panel("decision").plot.frame.legend
    user.press("Up")
    assert ("wrong", "Fisher 错分") in user.panel("decision").plot.frame.legend


@pytest.fixture
def perceptron(user, ticks):
    QApplication.clipboard().setText(POINTS)
    user.command("paste")
    user.click(ticks["perceptron"])
    user.select(ticks["perceptron_mode"], "批量修正")
    select_row_of(user, "perceptron")
    return batch_perceptron()


def test_the_projection_is_on_the_rule_in_focus(user, perceptron):
    panel = user.panel("projection")
    assert panel.plot.projection.weights.tolist() == perceptron[:2].tolist()
    assert (
        f"阈值 {-perceptron[2]:.0f}" in panel.summary.text()
        and "ω1 错 0、ω2 错 0，共 0" in panel.summary.text()
    )
    direction = np.diff(user.drawn("projection")["w line"], axis=0)[0]
    assert direction[0] * perceptron[1] == pytest.approx(direction[1] * perceptron[0])


def test_a_turned_rule_keeps_its_value_at_the_centre(user, perceptron):
    user.controller.change(exploration=user.experiment.exploration._replace(turn=40.0))
    training, turned = user.controller.analysis.training, user.panel("projection").plot.projection.rule(0)
    centre = training.values.mean(axis=1)
    assert turned.weights.tolist() != perceptron[:2].tolist()
    assert turned.weights @ centre - turned.threshold == pytest.approx(perceptron @ [*centre, 1])


def test_the_check_is_of_the_rule_in_focus(user, perceptron):
    panel = user.panel("answer").vector
    w1, w2, w0 = perceptron
    for text, finding, detail in (
        (f"{w1} {w2} {w0}", "a 正确", "全部分对"),
        (f"{w0 / 2} {w1 / 2} {w2 / 2}", "a 正确", "常数项写在最前面"),
        ("-1 0 2", "也是解向量", "全部分对"),
        (f"{-w1} {-w2} {-w0}", "只差一个符号", "G(x) < 0"),
        ("-1 0 3.5", "不一致", "错分 1 个"),
    ):
        user.fill(panel.field, text + "\n")
        assert finding in panel.finding.text() and detail in panel.verdict.text(), text
    assert user.errors()["训练集", "我的答案"] == "0+1"
    QApplication.clipboard().setText(f"k = 7\na =\n {w1}\n {w2}\n {w0}\nans = 1 2 3")
    user.click(panel.paste_button)
    assert "a 正确" in panel.finding.text()
    select_row_of(user, "fisher")
    assert not panel.isVisible() and user.panel("answer").steps.fields["w"].text() == ""


def test_the_rows_left_out_of_the_training_are_tested(user, ticks):
    user.fill(ticks["class_limit"], "5\n")
    training = user.experiment.training
    groups = [training.values.T[training.labels == label] for label in (0, 1)]
    means = [group[:5].mean(axis=0) for group in groups]
    w = np.linalg.solve(sum(np.cov(group[:5].T) for group in groups), means[0] - means[1])
    men, women = ((group[5:] - sum(means) / 2) @ w > 0 for group in groups)
    assert list(user.errors().items())[-2] == (
        ("其余样本（模拟）", "Fisher"),
        f"{(~men).sum()}+{women.sum()}",
    )
    assert len(user.drawn()["rest"]) == len(training) - 10
    rest = [row for row in by_heading(user.panel("samples").view) if "用于测试" in row["说明"]]
    assert sum(row["Fisher"].endswith("×") for row in rest) == (~men).sum() + women.sum()


def test_a_tick_box_stays_under_the_pointer(user, ticks):
    user.controller.start_over(Project.of(open_example("iris")))
    user.settle()
    window = user.window
    boxes = [*window.classes.ticks.boxes.values(), *window.features.ticks.boxes.values()]
    for box in [*boxes, *(ticks[key] for key in ("fisher", "bayes", "parzen", "leave_one_out"))]:
        box.setFocus()
        user.settle()
        place = box.mapTo(window, QPoint())
        for _click in range(2):
            user.click(box)
            assert box.mapTo(window, QPoint()) == place, box.text()


@pytest.mark.parametrize(("classes", "dimension"), [(2, 2), (2, 5), (3, 4), (5, 3), (6, 2)])
@pytest.mark.parametrize("width", [1366, 1024])
def test_nothing_in_the_parameters_or_the_trials_is_clipped(user, classes, dimension, width):
    names = [f"名字很长的第{at}个特征" for at in range(dimension)]
    experiment = random_experiment(1, 90, dimension, names, classes)
    experiment = edits.change_settings(experiment, methods=("fisher", "bayes", "kl", "nearest-mean", "mse"))
    user.window.resize(width, 700)
    user.controller.start_over(Project.of(experiment))
    page = user.panel("parameters").page
    assert page.horizontalScrollBar().maximum() == 0
    block = page.document().begin()
    while block.isValid():
        is_a_vector = block.text().count("[") == 1
        assert not is_a_vector or block.layout().lineCount() == 1, block.text()
        block = block.next()
    trials = user.panel("trials")
    if trials.table_button.isVisible():
        user.click(trials.table_button)
    assert trials.view.isVisible() and trials.view.horizontalScrollBar().maximum() == 0
    assert not trials.view.isColumnHidden(list(by_heading(trials.view)[0]).index("方差"))
