"""Tab goes through the window in reading order, though its widgets are made in no such order."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def _compare(first: QWidget, second: QWidget) -> int:
    one, other = first.geometry(), second.geometry()
    side_by_side = one.top() < other.bottom() and other.top() < one.bottom()
    return one.left() - other.left() if side_by_side else one.top() - other.top()


def _stops(widget: QWidget) -> Iterator[QWidget]:
    takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None
    # Of a group of radio buttons only the chosen one is a stop; the arrows reach the others.
    if takes_tab and not (widget.inherits("QRadioButton") and not widget.property("checked")):
        yield widget
        return
    children = [each for each in widget.children() if isinstance(each, QWidget) and not each.isWindow()]
    for child in sorted(
        (each for each in children if each.isVisible() and each.isEnabled()), key=cmp_to_key(_compare)
    ):
        yield from _stops(child)


def move_focus(window: QWidget, forwards: bool) -> bool:
    """False if the focus is somewhere that Qt must handle, such as a cell that is being edited."""
    stops, current = list(_stops(window)), window.focusWidget()
    if current not in stops:
        return False
    reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    stops[(stops.index(current) + (1 if forwards else -1)) % len(stops)].setFocus(reason)
    return True
