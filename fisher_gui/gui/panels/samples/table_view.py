"""The sample table's view: its selection as rows of the set, and cells that refuse bad text."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QItemSelectionRange, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from fisher_gui.core.arrays import Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.gui.controller import NO_ROWS
from fisher_gui.gui.panels.samples.table_model import Index, SampleModel
from fisher_gui.gui.widgets.text import LineEdit
from fisher_gui.i18n import _
from fisher_gui.present.wording.messages import sentence


class _CellValidator(QValidator):
    """Bad text may be typed, but Enter and Tab don't accept it."""

    def __init__(self, editor: QWidget, view: "SampleView", column: int) -> None:
        super().__init__(editor)
        self._view, self._column = view, column

    def validate(self, text: str, position: int) -> QValidator.State:
        try:
            self._view.samples.read(self._column, text)
        except ProblemError as error:
            self._view.complained.emit(sentence(error.problem))
            return QValidator.State.Intermediate
        self._view.complained.emit("")
        return QValidator.State.Acceptable


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "SampleView") -> None:
        super().__init__(view)
        self._view = view

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = LineEdit(parent, frame=False, maxLength=100)
        editor.setValidator(_CellValidator(editor, self._view, index.column()))
        return editor


class SampleView(QTableView):
    complained = Signal(str)

    def __init__(self, model: SampleModel) -> None:
        super().__init__()
        self.samples = model
        self.setModel(model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(_("样本"))
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(21)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        # To draw a heading, Qt asks whether its whole column is selected, one row at a time.
        header.setSelectionModel(QItemSelectionModel(model, self))
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        model.modelReset.connect(self._size_columns)
        model.rows_replaced.connect(self._close_open_cell)

    def is_in_use(self) -> bool:
        """Return whether the next key would go to the table, or to a cell that is open in it."""
        focused = self.window().focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def _close_open_cell(self) -> None:
        """Its text was meant for the person who was on that line."""
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def _size_columns(self) -> None:
        for column in range(self.samples.columnCount()):
            title = self.samples.headerData(column, Qt.Orientation.Horizontal)
            least = 84 if title == "G(x)" else 58
            if self.samples.holds_classes(column):
                least = min(
                    max(self.fontMetrics().horizontalAdvance(self.samples.longest_class_name()) + 30, least),
                    200,
                )
            self.setColumnWidth(column, max(self.fontMetrics().horizontalAdvance(title) + 22, least))

    def place_remarks(self, first: bool) -> None:
        """They are the last column, which a wide set pushes out of sight."""
        header, remarks = self.horizontalHeader(), self.samples.columnCount() - 1
        if header.visualIndex(remarks) != (place := 0 if first else remarks):
            header.moveSection(header.visualIndex(remarks), place)
            self.resizeColumnToContents(remarks)

    def selected_ranges(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(index) for index in range(selection.count())]

    def selected_rows(self) -> Integers:
        """Return the set's selected rows, from the ranges, since a million indexes take seconds to list."""
        chosen = np.zeros(len(self.samples.order), dtype=bool)
        for selection in self.selected_ranges():
            chosen[selection.top() : selection.bottom() + 1] = True
        return self.samples.order[chosen] if chosen.any() else NO_ROWS

    def go_to(self, row: int, select: bool) -> None:
        for line in (self.samples.order == row).nonzero()[0].tolist():
            if select:
                self.setCurrentIndex(self.samples.index(line, max(self.currentIndex().column(), 0)))
            # The scroll bar would learn of new lines only later.
            self.updateGeometries()
            self.scrollTo(self.samples.index(line, 0))
