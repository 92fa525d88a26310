"""Waiting for work that the user asked for, with progress and a way out once it takes a while."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QLabel, QProgressBar, QWidget

from fisher_gui.core.progress import Cancelled
from fisher_gui.gui.jobs import Task
from fisher_gui.gui.widgets.busy import show_progress
from fisher_gui.gui.widgets.layouts import button, column, row
from fisher_gui.i18n import _

T = TypeVar("T")
PATIENCE = 0.2  # seconds before the dialog shows


class WaitingDialog(QDialog):
    def __init__(self, parent: QWidget, text: str, task: Task[Any]) -> None:
        super().__init__(parent)
        self._task = task
        self._bar = QProgressBar(textVisible=False)
        self._bar.setMinimumWidth(280)
        self.setWindowTitle(_("请稍候"))
        self.setLayout(column(QLabel(text), self._bar, row(1, button(_("取消"), self.reject)), margin=14))
        timer = QTimer(self, interval=20)
        timer.timeout.connect(self._follow)
        timer.start()

    def reject(self) -> None:
        # It stays open until the work has really stopped.
        self._task.cancelled = True

    def _follow(self) -> None:
        show_progress(self._bar, self._task)
        if not self._task.is_alive():
            self.accept()


def wait_for(parent: QWidget, text: str, work: Callable[[], T], writes: bool = False) -> T:
    """Return the work's result, or raise what it raised, or Cancelled.

    A file that it `writes` may be past cancelling.
    """
    task = Task(work)
    task.join(PATIENCE)
    if task.is_alive():
        dialog = WaitingDialog(parent, text, task)
        dialog.exec()
        dialog.deleteLater()
    if task.cancelled and not writes:
        raise Cancelled
    return task.result()
