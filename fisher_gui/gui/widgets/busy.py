"""A progress bar with a cancel button, seen only while a job is taking a while."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QWidget

from fisher_gui.gui.jobs import Job, Task
from fisher_gui.gui.widgets.layouts import button, row
from fisher_gui.i18n import _


def show_progress(bar: QProgressBar, task: Task[Any]) -> None:
    """Where nothing tells how much is left, the bar only shows that work is going on."""
    bar.setMaximum(100 if task.is_measured and task.fraction else 0)
    bar.setValue(int(bar.maximum() * task.fraction))


class BusyBar(QWidget):
    def __init__(
        self, job: Job, cancel: Callable[[], None], can_cancel: Callable[[], bool] = lambda: True
    ) -> None:
        super().__init__()
        self._job, self._can_cancel = job, can_cancel
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(140, 12)
        self.cancel_button = button(_("取消"), cancel)
        self.cancel_button.setFixedHeight(19)
        self.setLayout(row(QLabel(_("正在计算…")), self._bar, self.cancel_button))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.hide()
        self._timer = QTimer(self, interval=150)
        self._timer.timeout.connect(self._follow)
        job.started.connect(self._timer.start)
        job.started.connect(self._bar.reset)

    def _follow(self) -> None:
        task = self._job.task
        self.setVisible(task is not None)
        if task is None:
            self._timer.stop()
        else:
            show_progress(self._bar, task)
            self.cancel_button.setVisible(self._can_cancel())
