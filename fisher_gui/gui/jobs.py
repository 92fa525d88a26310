"""Work off the window's thread."""

import contextlib
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from fisher_gui.core.progress import Cancelled, watching

T = TypeVar("T")
MAX_SETBACK = 0.1  # of the whole work


class Task(threading.Thread, Generic[T]):
    """One piece of work. It starts when the task before it has stopped."""

    def __init__(
        self,
        work: Callable[[], T],
        after: "Task[Any] | None" = None,
        ended: Callable[["Task[T]"], None] | None = None,
    ) -> None:
        super().__init__(daemon=True)
        self.fraction = 0.0
        self.is_measured = True  # False while the work goes over ground that `fraction` has counted
        self.cancelled = False
        self._work, self._after, self._ended = work, after, ended
        self._outcome: tuple[T] | BaseException = Cancelled()
        self.start()

    def run(self) -> None:
        if self._after:
            self._after.join()
            self._after = None
        try:
            with watching(self._report):
                self._report(0)
                self._outcome = (self._work(),)
        except BaseException as error:
            self._outcome = error
        if self._ended and not self.cancelled:
            self._ended(self)

    def _report(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.is_measured = fraction > self.fraction - MAX_SETBACK
        self.fraction = max(self.fraction, fraction)

    def result(self) -> T:
        if isinstance(self._outcome, BaseException):
            raise self._outcome
        return self._outcome[0]


class Job(QObject):
    """A place for one kind of background work. Only the newest request's answer is delivered."""

    started = Signal()
    _ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._task: Task[Any] | None = None
        self._deliver: Callable[[Any], None] | None = None
        self._ended.connect(self._finish)

    @property
    def task(self) -> Task[Any] | None:
        """None when idle."""
        return self._task if self._deliver else None

    @property
    def fraction(self) -> float | None:
        """None when idle."""
        return self.task.fraction if self.task else None

    def start(self, work: Callable[[], T], deliver: Callable[[T], None], at_once: bool = False) -> None:
        """Small work is done `at_once`, since a thread would only add a frame of delay."""
        self.cancel()
        if at_once:
            deliver(work())
        else:
            self._deliver = deliver
            self._task = Task(work, self._task, self._announce)
            self.started.emit()

    def cancel(self, wait: bool = False) -> None:
        self._deliver = None
        if self._task:
            self._task.cancelled = True
            if wait:
                self._task.join()

    def _announce(self, task: Task[Any]) -> None:
        # The window may have been closed meanwhile.
        with contextlib.suppress(RuntimeError):
            self._ended.emit(task)

    def _finish(self, task: Task[Any]) -> None:
        if task is self._task and self._deliver:
            deliver, self._deliver, self._task = self._deliver, None, None
            deliver(task.result())
