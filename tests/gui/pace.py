"""Ways to hold background work back, and to make it short."""

import threading

from PySide6.QtWidgets import QApplication

from fisher_gui.core.classifiers import corrections, least_squares
from fisher_gui.gui.jobs import Task


def gate_for_jobs(user, monkeypatch):
    """Return an event. While it is cleared, jobs stand still and the user doesn't wait for them."""
    gate, run, settle = threading.Event(), Task.run, user.settle

    def run_when_open(task):
        # Work that a dialog waits for has nobody to tell of its end, and is never held.
        while task._ended and not task.cancelled and not gate.wait(0.01):
            pass
        run(task)

    def settle_or_not():
        if gate.is_set():
            settle()
            return
        user.window.activateWindow()
        for _round in range(3):
            QApplication.processEvents()

    gate.set()
    monkeypatch.setattr(Task, "run", run_when_open)
    monkeypatch.setattr(user, "settle", settle_or_not)
    return gate


def shorten_training(monkeypatch):
    """For tests of the wiring, which train the iterative classifiers thousands of times."""
    monkeypatch.setattr(corrections, "MAX_PASSES", 5)
    monkeypatch.setattr(least_squares, "MAX_STEPS", 5)
