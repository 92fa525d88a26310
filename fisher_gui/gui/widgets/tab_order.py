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
    children = [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]
    for child in sorted(
        (child for child in children if child.isVisible() and child.isEnabled()), key=cmp_to_key(_compare)
    ):
        yield from _stops(child)


def move_focus(window: QWidget, forwards: bool) -> bool:
    """Return whether the focus was moved. Qt must handle some places, such as a cell being edited."""
    stops, current = list(_stops(window)), window.focusWidget()
    if current not in stops:
        return False
    reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    stops[(stops.index(current) + (1 if forwards else -1)) % len(stops)].setFocus(reason)
    return True
