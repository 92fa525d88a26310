"""While work goes on in the background, nothing on the screen passes for its result."""

import threading
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QProgressBar, QTextBrowser

from fisher_gui.core.classifiers.perceptron import Perceptron
from fisher_gui.core.progress import steps, watching
from fisher_gui.core.trials import Plan
from fisher_gui.gui.dialogs.waiting import WaitingDialog
from fisher_gui.gui.jobs import Task
from fisher_gui.gui.widgets.busy import BusyBar
from fisher_gui.gui.widgets.canvas import Canvas
from fisher_gui.gui.widgets.table_view import TableView
from fisher_gui.model import edits
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import analyse
from fisher_gui.storage.project_file import save_project
from tests.gui.pace import gate_for_jobs
from tests.gui.user import picking
from tests.support import random_experiment


@pytest.fixture
def gate(user, monkeypatch):
    return gate_for_jobs(user, monkeypatch)


def slow_experiment(folder, seed, classes=2):
    """With something on every page."""
    experiment = random_experiment(seed, 40, classes=classes)
    experiment = edits.change_settings(
        experiment, methods=("fisher", "bayes", "knn", "perceptron"), perceptron_mode="batch"
    )
    experiment = edits.set_working(edits.pin(experiment, [experiment.settings]), {"M1": f"{seed} 1"}, ())
    path = folder / f"{seed}.fisher"
    save_project(Project.of(replace(experiment, plan=Plan(repeats=2))), path)
    return path


def pages(user):
    window = user.window
    return [key for tabs in (window.figures, window.tables, window.details) for key in tabs.titles]


def greys(user, widget):
    """The widget's part of the window, with whatever lies over it."""
    area = QRect(widget.mapTo(user.window, QPoint()), widget.size())
    image = user.window.grab(area).toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    return np.array(image.constBits()).reshape(image.height(), -1)[:, : image.width()]


def test_a_project_that_is_being_worked_out_looks_the_same_whatever_was_open_before(user, gate, tmp_path):
    def looks_after(earlier):
        gate.set()
        user.press("Ctrl+O", picking(earlier))
        for key in pages(user):
            user.panel(key)
        user.click_cell(user.panel("results").view, 0)
        gate.clear()
        user.press("Ctrl+O", picking(slow_experiment(tmp_path, 3)))
        looks = {}
        for key in pages(user):
            panel = user.panel(key)
            for bar in panel.findChildren(BusyBar):
                user.qtbot.waitUntil(bar.isVisible)
                bar.findChild(QProgressBar).hide()
            user.settle()
            user.window.setFocus()
            user.qtbot.waitUntil(user.window.statusBar().findChild(BusyBar).isVisible)
            user.settle()
            looks[key] = greys(user, panel)
        return looks

    first, second = (looks_after(slow_experiment(tmp_path, seed, seed + 1)) for seed in (1, 2))
    assert [key for key in first if not np.array_equal(first[key], second[key])] == []
    gate.set()
    assert user.errors()["训练集", "Fisher"] and user.controller.is_current


def test_every_result_that_lags_an_edit_is_dimmed(user, gate, tmp_path):
    def darkest():
        found = {}
        for key in pages(user):
            panel = user.panel(key)
            for kind in (Canvas, TableView, QTextBrowser):
                for at, widget in enumerate(panel.findChildren(kind)):
                    if widget.isVisible():
                        found[key, kind.__name__, at] = greys(user, widget).min()
        return found

    user.press("Ctrl+O", picking(slow_experiment(tmp_path, 1)))
    user.click_cell(user.panel("results").view, 0)
    assert max(darkest().values()) < 100
    gate.clear()
    user.click_cell(user.panel("samples").view, 0)
    user.press("Del")
    assert [place for place, grey in darkest().items() if grey < 130] == []
    gate.set()
    assert max(darkest().values()) < 100


def test_a_message_about_a_setting_goes_when_it_is_corrected(user, gate, tmp_path):
    settings = user.window.settings
    user.press("Ctrl+O", picking(slow_experiment(tmp_path, 1)))
    user.fill(settings.controls["priors"], "2\n")
    assert settings.notes["priors"].isVisible()
    gate.clear()
    user.fill(settings.controls["priors"], "0.3\n")
    assert not settings.notes["priors"].isVisible()


def test_no_message_or_refused_text_outlasts_its_project(user, tmp_path):
    path, prior = slow_experiment(tmp_path, 1), user.window.settings.controls["priors"]
    user.press("Ctrl+N")
    user.type("1.75\n60\n1\n")
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    user.fill(prior, "x")
    user.press("Ctrl+O", picking(path))
    assert (prior.text(), user.panel("samples").problem.text()) == ("0.5", "")
    assert "已保存" not in user.window.statusBar().currentMessage()


@pytest.mark.parametrize("validation", [{"leave_one_out": True}, {"folds": 8}])
def test_progress_keeps_pace_with_the_training(monkeypatch, validation):
    experiment = edits.change_settings(
        random_experiment(1, 40),
        methods=("fisher", "bayes", "perceptron"),
        perceptron_mode="batch",
        **validation,
    )
    reported, at_each_training, train = [0.0], [], Perceptron.__init__

    def counted(*arguments):
        at_each_training.append(max(reported))
        train(*arguments)

    monkeypatch.setattr(Perceptron, "__init__", counted)
    with watching(reported.append):
        analyse(experiment)
    done = np.arange(len(at_each_training)) / len(at_each_training)
    assert at_each_training == pytest.approx(done, abs=0.25)
    assert all(earlier < later for earlier, later in pairwise(at_each_training))


def test_a_bar_claims_nothing_once_work_has_outrun_its_measure(user):
    is_in_second_loop, may_end = threading.Event(), threading.Event()

    def work():
        list(steps(range(100)))
        for _step in steps(range(2)):
            is_in_second_loop.set()
            may_end.wait()

    dialog = WaitingDialog(user.window, "", Task(work))
    bar = dialog.findChild(QProgressBar)
    try:
        is_in_second_loop.wait()
        dialog._follow()
        assert bar.maximum() == 0
    finally:
        may_end.set()
