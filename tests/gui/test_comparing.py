import gc
import threading

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fisher_gui.core.classifiers import TICKABLE_METHODS
from fisher_gui.core.options import PRIORS, Options
from fisher_gui.gui.jobs import Job, Task
from fisher_gui.gui.widgets.busy import BusyBar
from fisher_gui.model import edits
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import analyse
from tests.gui.user import LEFT, cells, place_on
from tests.support import FIRST_ROW, random_experiment


@pytest.fixture
def controls(user):
    user.click(user.window.settings.more)
    return user.window.settings.controls


def test_every_setting_reaches_the_project_and_the_results(user, controls):
    user.fill(controls["prior"].lineEdit(), "75%\n")
    user.select(controls["covariance"], "各类合并")
    user.select(controls["divisor"], "最大似然")
    user.fill(controls["loss 1"], "3\n")
    user.controller.change_settings(class_limit=12)
    for key in (*TICKABLE_METHODS[2:], "leave_one_out", "k-fold"):
        user.click(controls[key])
    user.fill(controls["neighbours"], "7\n")
    settings = user.experiment.settings
    assert settings.options == Options(
        priors=(0.75, 0.25), covariance="pooled", divisor="ml", losses=(1, 3), neighbours=7
    )
    assert (settings.folds, settings.leave_one_out) == (5, True)
    assert len(user.errors()) == 6 * len(TICKABLE_METHODS) and set(TICKABLE_METHODS) <= user.drawn().keys()
    assert "k = 7" in user.parameters() and "g(x) = " in user.parameters().replace("\xa0", " ")
    user.select(controls["prior"], "样本比例")
    assert user.experiment.settings.options[PRIORS] is None
    user.press("Ctrl+Z")
    assert controls["prior"].currentText() == "0.75"


@pytest.mark.parametrize(
    ("control", "text", "setting"),
    [
        ("prior", "0", "priors"),
        ("prior", "x", "priors"),
        ("loss 0", "-1", "losses"),
        ("neighbours", "999", "neighbours"),
        ("neighbours", "2.5", "neighbours"),
    ],
)
def test_a_bad_setting_gets_a_message_and_the_rest_stays(user, controls, control, text, setting):
    before = user.errors()["训练集（模拟）", "Fisher"]
    user.click(controls["knn"])
    user.fill(controls[control].lineEdit() if control == "prior" else controls[control], text + "\n")
    assert user.window.settings.notes[setting].isVisible()
    assert user.errors()["训练集（模拟）", "Fisher"] == before


@pytest.mark.parametrize("dimension", [1, 2, 3, 10])
def test_every_view_follows_the_features(user, dimension):
    user.controller.start_over(
        Project.of(edits.change_settings(random_experiment(1, 200, 10), methods=TICKABLE_METHODS))
    )
    user.settle()
    for box in list(user.window.features.ticks.boxes.values())[dimension:]:
        user.click(box)
    assert user.classify(*["5"] * dimension) in "男女"
    drawn, frame = user.drawn(), user.panel("decision").plot.frame
    assert "fisher" in drawn and ("bars0" in drawn and "density1" in drawn) == (dimension == 1)
    assert (frame.panes[0].x_label == "y = wᵀx") == (dimension > 2)
    assert {"bars0", "bars1", "midpoint", "weighted", "prior"} <= user.drawn("projection").keys()
    assert {"fisher", "bayes", "operating", *TICKABLE_METHODS} <= user.drawn("roc").keys()
    if dimension > 2:
        user.select(user.window.features.axes[0], "f2")
        assert user.panel("decision").plot.axes[0].get_xlabel() == "f2" and "fisher" not in user.drawn()


def test_no_features_says_what_to_do(user):
    for box in user.window.features.ticks.boxes.values():
        user.click(box)
    for key in ("decision", "projection", "roc", "samples", "comparison", "answer"):
        assert user.panel(key).isVisible()
    assert "至少勾选一个特征" in user.panel("results").problems.text()


def test_the_sweep_and_restoring_a_row(user):
    panel = user.panel("comparison")
    user.click(panel.pin_button)
    user.click(panel.sweep_button)
    rows = cells(panel.view)
    assert len(rows) == 21 and rows[11][:4] == ["身高", "中点", "0.75", "各类单独"]
    user.click_cell(panel.view, 11)
    assert (user.experiment.settings.features, user.experiment.settings.options[PRIORS]) == (
        ("身高",),
        (0.75, 0.25),
    )
    user.click(panel.remove_button)
    assert len(user.experiment.pinned) == 20
    assert cells(user.panel("results").view)[1][13] == rows[11][5]


def test_dragging_the_threshold_and_turning_the_direction(user):
    panel = user.panel("projection")
    weighted = user.controller.analysis.thresholds["weighted"]
    start, end = (place_on(panel.canvas, (value, 5), pane=1) for value in (0.22, weighted.value))
    line = user.drawn("projection")["fisher"].copy()
    QTest.mousePress(panel.canvas, LEFT, pos=start)
    QTest.mouseMove(panel.canvas, end)
    assert abs(int(panel.summary.text().split()[-1]) - weighted.confusions[0].errors) <= 2
    assert (user.drawn("projection")["fisher"] != line).any() and not user.controller.history.can_undo
    QTest.mouseRelease(panel.canvas, LEFT, pos=end)
    assert user.experiment.exploration.shift > 0 and "100.0%" in panel.summary.text()
    panel.slider.setFocus()
    user.press("PgUp")
    assert user.experiment.exploration.turn == 10 and "100.0%" not in panel.summary.text()
    user.click(panel.reset_button)
    assert user.experiment.exploration == (0, 0)


def test_slow_work_shows_progress_and_can_be_cancelled(user, qtbot):
    user.controller.start_over(Project.of(random_experiment(1, 7000)))
    user.controller.change_settings(
        methods=("fisher", "bayes", "parzen"),
        leave_one_out=True,
    )
    bar = user.window.statusBar().findChild(BusyBar)
    qtbot.waitUntil(bar.isVisible)
    assert not user.controller.is_current
    user.click(bar.cancel_button)
    assert user.controller.is_current and list(user.controller.analysis.classifiers) == ["fisher", "bayes"]


def test_only_the_newest_analysis_is_shown(user):
    user.controller.start_over(Project.of(random_experiment(1, 100_000)))
    for prior in (0.6, 0.7, 0.8):
        user.controller.change_settings(priors=(prior, 1 - prior))
    user.settle()
    expected = analyse(user.experiment).outcomes_on(0)["bayes"].confusion
    assert user.errors()["训练集", "Bayes"] == f"{expected.wrong(0)}+{expected.wrong(1)}"
    assert "随机画出" in user.panel("decision").plot.frame.note


def test_an_answer_that_was_already_on_its_way_is_not_taken_for_the_newer_one(user):
    job, delivered, may_finish = Job(user.window), [], threading.Event()
    job.start(lambda: "old", delivered.append)
    for thread in threading.enumerate():
        if isinstance(thread, Task):
            thread.join()
    job.start(lambda: may_finish.wait(30) and "new", delivered.append)
    QApplication.processEvents()
    may_finish.set()
    user.settle()
    assert delivered == ["new"]


def test_edits_leak_no_artists_widgets_or_threads(user):
    def census():
        user.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        figure = user.panel("decision").canvas.figure
        return len(figure.findobj()), len(user.window.findChildren(QObject)), threading.active_count()

    def edit(count):
        for step in range(count):
            user.controller.edit(edits.set_values, 0, FIRST_ROW, 1, 60.0 + step % 5)
            QApplication.processEvents()
        user.window.document.discard_copy()

    edit(5)
    before = census()
    edit(100)
    assert census() == before


def test_the_typed_person_outlasts_a_change_of_features(user):
    user.classify("165", "56")
    for _twice in range(2):
        user.click(user.window.features.ticks.boxes["体重"])
    assert user.drawn()["typed sample"].tolist() == [[165, 56]]
