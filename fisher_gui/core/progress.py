"""Progress and cancelling for long loops, without a callback in every signature."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import repeat
from typing import TypeVar

T = TypeVar("T")


class Cancelled(Exception):
    """Raised by a watcher to stop the work it watches."""


class _Watcher:
    def __init__(self, report: Callable[[float], None]) -> None:
        self.report = report
        self.span = (0.0, 1.0)


_watcher: ContextVar[_Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(report: Callable[[float], None]) -> Iterator[None]:
    """Call `report` with the fraction done at every step that this thread takes."""
    token = _watcher.set(_Watcher(report))
    try:
        yield
    finally:
        _watcher.reset(token)


def report(fraction: float) -> None:
    """Say how much of the enclosing step is done, where the work is not a loop."""
    if watcher := _watcher.get():
        watcher.report(watcher.span[0] + fraction * watcher.span[1])


def steps(items: Sequence[T], costs: Sequence[float] = ()) -> Iterator[T]:
    """Yield the items, giving each a share of the enclosing step: by its cost, or else an equal one."""
    watcher = _watcher.get()
    if watcher is None:
        yield from items
        return
    start, width = watcher.span
    total, done = sum(costs) or len(items), 0.0
    try:
        for item, cost in zip(items, costs or repeat(1), strict=False):
            watcher.span = (start + width * done / total, width * cost / total)
            watcher.report(watcher.span[0])
            yield item
            done += cost
    finally:
        watcher.span = (start, width)


@contextmanager
def part(start: float, end: float) -> Iterator[None]:
    """Give the work inside only this part of the enclosing step, where other work comes before or after."""
    watcher = _watcher.get()
    if watcher is None:
        yield
        return
    whole_start, width = watcher.span
    watcher.span = (whole_start + width * start, width * (end - start))
    try:
        yield
        report(1)
    finally:
        watcher.span = (whole_start, width)


def blocks(count: int, size: int) -> Iterator[slice]:
    """Yield slices that cover `count` items, each one a step."""
    for start in steps(range(0, count, size)):
        yield slice(start, start + size)
