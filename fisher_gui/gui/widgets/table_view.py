"""A read-only table of results, under headings that may be grouped."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from fisher_gui.gui.theme import set_text_size
from fisher_gui.gui.widgets.clipboard import copy_cell, copy_table
from fisher_gui.gui.widgets.grid import Grid
from fisher_gui.gui.widgets.text import plain_tip
from fisher_gui.present.tables.table import Heading, Table, cell_text, group_spans

ROW_HEIGHT, PADDING, WIDEST_COLUMN = 21, 8, 420


class _GroupedHeader(QHeaderView):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.headings: list[Heading] = []

    def sizeHint(self) -> QSize:
        has_groups = any(heading.group for heading in self.headings)
        return QSize(0, 2 * ROW_HEIGHT - 2 if has_groups else ROW_HEIGHT)

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        heading = self.headings[index]
        cells = [(rect, heading.name)]
        for group, first, last in group_spans(self.headings):
            if first <= index <= last:
                shown = [at for at in range(first, last + 1) if not self.isSectionHidden(at)]
                left, half = self.sectionViewportPosition(shown[0]), rect.height() // 2
                width = sum(map(self.sectionSize, shown))
                cells = [(QRect(left, 0, width, half), group), (rect.adjusted(0, half, 0, 0), heading.name)]
        painter.setClipRect(rect)
        for area, text in cells:
            painter.fillRect(area, self.palette().window())
            painter.setPen(QColor("#d0d3d8"))
            painter.drawPolyline([area.bottomLeft(), area.bottomRight(), area.topRight()])
            painter.setPen(self.palette().text().color())
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)


class TableView(Grid):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.table = Table("", [], [])
        self._texts: list[list[str]] = []
        self._widths: list[int] = []
        self._header = _GroupedHeader()
        self.setHorizontalHeader(self._header)
        self._header.setMinimumSectionSize(10)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        set_text_size(self, 12)

    def show_table(self, table: Table, tints: Mapping[str, str] = {}) -> None:
        """`tints` colours the columns of the named groups. Only the cells that differ are touched."""
        texts = [[cell_text(cell) for cell in line] for line in table.rows]
        if table.headings != self.table.headings or len(texts) != len(self._texts):
            self._lay_out(table, tints)
        for at, (line, old_line) in enumerate(zip(texts, self._texts, strict=True)):
            for column, (text, old) in enumerate(zip(line, old_line, strict=True)):
                if text != old:
                    self.put(at, column, text)
        self.table, self._texts = table, texts
        self._measure()

    def empty(self) -> None:
        self.show_table(Table("", [], []))

    def _lay_out(self, table: Table, tints: Mapping[str, str]) -> None:
        self._header.headings = list(table.headings)
        self.start_anew(len(table.rows), [heading.title for heading in table.headings])
        self._texts = [[""] * len(table.headings) for _row in range(len(table.rows))]
        roles, sides = Qt.ItemDataRole, Qt.AlignmentFlag
        for column, heading in enumerate(table.headings):
            self.cells.setHeaderData(
                column, Qt.Orientation.Horizontal, plain_tip(heading.tip), roles.ToolTipRole
            )
            is_numeric = heading.group or not all(isinstance(line[column], str) for line in table.rows)
            for at in range(len(table.rows) if is_numeric else 0):
                self.put(at, column, int(sides.AlignRight | sides.AlignVCenter), roles.TextAlignmentRole)
                if heading.group in tints:
                    self.put(at, column, QColor(tints[heading.group]), roles.BackgroundRole)

    def _measure(self) -> None:
        width_of = self.fontMetrics().horizontalAdvance
        lines = [[heading.name for heading in self.table.headings], *self._texts]
        self._widths = [
            min(max(map(width_of, set(texts))) + PADDING, WIDEST_COLUMN) for texts in zip(*lines, strict=True)
        ]
        self._fit()

    def _widths_without(self, drop_from: int) -> dict[int, int]:
        """Return the widths of the columns with a `drop_order` below that, with room for group names."""
        widths = {
            at: self._widths[at]
            for at, heading in enumerate(self.table.headings)
            if heading.drop_order < drop_from
        }
        for group, first, last in group_spans(self.table.headings):
            members = [at for at in range(first, last + 1) if at in widths]
            lacking = (
                self.fontMetrics().horizontalAdvance(group) + PADDING - sum(widths[at] for at in members)
            )
            for at in members:
                widths[at] += math.ceil(max(lacking, 0) / len(members))
        return widths

    def _fit(self) -> None:
        """Where there is no room for all, the lesser columns give way, so that the totals stay in view."""
        room = self.viewport().width()
        drop_from = 1 + max((heading.drop_order for heading in self.table.headings), default=0)
        while drop_from > 1 and sum(self._widths_without(drop_from).values()) > room:
            drop_from -= 1
        widths = self._widths_without(drop_from)
        extra = min(max(room - sum(widths.values()), 0) // max(len(widths), 1), 40)
        for column in range(len(self._widths)):
            self.setColumnHidden(column, column not in widths)
            if column in widths:
                self.setColumnWidth(column, widths[column] + extra)

    def whole_size(self) -> QSize:
        """Return the size that shows everything with no scrolling."""
        height = self._header.sizeHint().height() + ROW_HEIGHT * len(self._texts)
        return QSize(sum(self._widths_without(99).values()) + 4, height + 4)

    def least_width(self) -> int:
        """Return the room for the columns that are not spare, beside a scroll bar."""
        return sum(self._widths_without(1).values()) + self.verticalScrollBar().sizeHint().width() + 4

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
        elif len(chosen := self.selectedIndexes()) == 1:
            copy_cell(list(self.table.rows)[chosen[0].row()][chosen[0].column()])
        elif chosen:
            lines = list(self.table.rows)
            rows = [lines[at] for at in sorted({index.row() for index in chosen})]
            copy_table(self.table._replace(rows=rows).select(sorted({index.column() for index in chosen})))
        else:
            copy_table(self.table)
