"""A scrolling column in which the tick-box in use stays where it is, whatever comes and goes above it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication, QCheckBox, QSizePolicy, QSpacerItem, QWidget

from fisher_gui.gui.widgets.layouts import ScrollArea, column, widget_of

# A change of size is passed up through the layouts one level at a time.
LAYOUT_DEPTH = 8


class SteadyColumn(ScrollArea):
    """It scrolls by as much as the box would move, or leaves a gap until the pointer has gone."""

    def __init__(self, groups: Sequence[QWidget]) -> None:
        self._column = column()
        self._gaps = {}
        for group in groups:
            self._gaps[group] = QSpacerItem(0, 0, vData=QSizePolicy.Policy.Fixed)
            self._column.addSpacerItem(self._gaps[group])
            self._column.addWidget(group)
        self._column.addStretch(1)
        self._content = widget_of(self._column)
        super().__init__(self._content)
        self._held: tuple[QCheckBox, int] | None = None

    def _height_of(self, box: QWidget) -> int:
        return box.mapTo(self, QPoint()).y()

    def note_place(self) -> None:
        """For just before the panels change."""
        box = QApplication.focusWidget()
        if isinstance(box, QCheckBox) and self.isAncestorOf(box):
            self._held = box, self._height_of(box)
        else:
            self._let_go()

    def keep_place(self) -> None:
        """For just after they have."""
        if self._held is None or self._held[0] is not QApplication.focusWidget():
            return
        box, place = self._held
        self._close_gaps()
        self._lay_out()
        bar = self.verticalScrollBar()
        wanted = bar.value() + self._height_of(box) - place
        if wanted < 0:
            (group,) = (group for group in self._gaps if group.isAncestorOf(box))
            self._gaps[group].changeSize(0, -wanted, vData=QSizePolicy.Policy.Fixed)
            self._column.invalidate()
        elif wanted > bar.maximum():
            self._content.setMinimumHeight(self.viewport().height() + wanted)
        self._lay_out()
        bar.setValue(wanted)

    def _lay_out(self) -> None:
        for _level in range(LAYOUT_DEPTH):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _close_gaps(self) -> None:
        for gap in self._gaps.values():
            gap.changeSize(0, 0, vData=QSizePolicy.Policy.Fixed)
        self._content.setMinimumHeight(0)
        self._column.invalidate()

    def _let_go(self) -> None:
        if self._held:
            self._held = None
            self._close_gaps()

    def leaveEvent(self, event: QEvent) -> None:
        self._let_go()
