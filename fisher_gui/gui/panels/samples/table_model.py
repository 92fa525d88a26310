"""The shown set as a Qt table, sorted and filtered with numpy so that a million rows stay quick."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor

from fisher_gui.core.arrays import Flags, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.gui.controller import NO_ROWS, Controller
from fisher_gui.gui.theme import NOTICE, WRONG_TINT
from fisher_gui.i18n import _
from fisher_gui.importing.typed import typed_label, typed_value
from fisher_gui.model import edits
from fisher_gui.model.classes import NO_CLASS
from fisher_gui.model.results.outcomes import Outcome
from fisher_gui.model.results.unknown import MAX_LISTED_UNKNOWN
from fisher_gui.model.sample_set import LABEL
from fisher_gui.model.usable import Reason, UsableRows
from fisher_gui.present.methods import method_name
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import place_of, sentence
from fisher_gui.present.wording.numbers import exact, significant

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
RowFilter = Literal["all", "wrong", "aside"]
ROOT = QModelIndex()
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_DISPLAY, _EDIT, _FOREGROUND, _BACKGROUND = map(
    int, (Role.DisplayRole, Role.EditRole, Role.ForegroundRole, Role.BackgroundRole)
)


class _Column(NamedTuple):
    title: str
    text: Callable[[int], str]  # of a row of the set
    sort_key: Callable[[], NDArray[Any]]
    wrong: Flags | None = None
    holds_classes: bool = False


class SampleModel(QAbstractTableModel):
    rows_replaced = Signal()  # the lines are about to hold other people

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._set, self._set_index = controller.experiment.training, 0
        self._columns: list[_Column] = []
        self._sorting = (-1, False)
        self._aside: Flags = np.zeros(0, dtype=bool)
        self.filter: RowFilter = "all"
        self.order: Integers = NO_ROWS  # the set's row at each line of the table

    def refresh(self, hold_lines: bool) -> None:
        """With `hold_lines`, everyone who is listed stays on their line, whatever the sorting and filter."""
        controller = self._controller
        shown_set = controller.experiment.sets[controller.shown_set]
        same_rows = self._set_index == controller.shown_set and shown_set.has_same_rows(self._set)
        if not same_rows:
            self.rows_replaced.emit()
        self._set, self._set_index = shown_set, controller.shown_set
        self._aside = np.zeros(len(self._set), dtype=bool)
        columns = self._data_columns()
        # While an analysis is on its way the verdicts stay blank, rather than belong to other rows.
        current = controller.is_current
        outcomes = controller.analysis.outcomes_on(controller.shown_set) if current else {}
        usable = controller.analysis.sets[controller.shown_set] if current else None
        for method in controller.experiment.settings.classifiers:
            columns += self._verdict_columns(method, outcomes.get(method), usable)
        columns.append(self._remarks(usable))

        if self.filter == "all":
            shown = np.ones(len(self._set), dtype=bool)
        elif self.filter == "wrong":
            shown = np.zeros(len(self._set), dtype=bool)
            for column in columns:
                if column.wrong is not None:
                    shown |= column.wrong
        else:
            shown = self._aside
        order = shown.nonzero()[0]
        sort_column, descending = self._sorting
        if 0 <= sort_column < len(columns):
            keys = columns[sort_column].sort_key()[order]
            order = order[np.argsort(-keys if descending else keys, kind="stable")]
        if hold_lines and same_rows:
            order = np.concatenate([self.order, order[~np.isin(order, self.order, kind="table")]])
        self._adopt(columns, order)

    def _adopt(self, columns: list[_Column], order: Integers) -> None:
        """Without a reset where possible, which would lose the cursor and the scroll position."""
        old, new = len(self.order), len(order)
        begin: Callable[[], None]
        if [column.title for column in columns] != [column.title for column in self._columns]:
            begin, end = self.beginResetModel, self.endResetModel
        elif new > old:
            begin, end = lambda: self.beginInsertRows(ROOT, old, new - 1), self.endInsertRows
        elif new < old:
            begin, end = lambda: self.beginRemoveRows(ROOT, new, old - 1), self.endRemoveRows
        else:
            begin = end = lambda: None
        begin()
        self._columns, self.order = columns, order
        end()

    def _data_columns(self) -> list[_Column]:
        sample_set = self._set
        classes = [
            *(names.class_name(sample_class.name) for sample_class in self._controller.experiment.classes),
            "",
        ]  # NO_CLASS last

        def values(at: int) -> _Column:
            cells, name = sample_set.values[at], sample_set.columns[at].name
            return _Column(
                names.feature_title(sample_set.columns[at]),
                lambda row: sample_set.unread_text(row, name) if np.isnan(cells[row]) else exact(cells[row]),
                lambda: cells,
            )

        label = _Column(
            _("类别"),
            lambda row: classes[sample_set.labels[row]] or sample_set.unread_text(row, LABEL),
            lambda: sample_set.labels,
            holds_classes=True,
        )
        return [*map(values, range(len(sample_set.columns))), label]

    def _verdict_columns(
        self, method: str, outcome: Outcome | None, usable: UsableRows | None
    ) -> list[_Column]:
        classes, count = [*names.class_names(self._controller.experiment), ""], len(self._set)
        scores, decided, wrong = (
            np.full(count, np.nan),
            np.full(count, NO_CLASS, np.int8),
            np.zeros(count, bool),
        )
        if outcome and usable:
            decided[usable.rows], wrong[usable.rows] = outcome.decided, outcome.wrong
            scores[usable.rows] = outcome.decided if outcome.scores is None else outcome.scores
            if len(usable.rest) and (rest := self._controller.analysis.outcomes_on_rest.get(method)):
                decided[usable.rest_rows], wrong[usable.rest_rows] = rest.decided, rest.wrong
                scores[usable.rest_rows] = rest.decided if rest.scores is None else rest.scores
            if len(rows := usable.to_classify[:MAX_LISTED_UNKNOWN]):
                classifier = self._controller.analysis.classifiers[method]
                discriminants = classifier.discriminants(usable.values[:, rows])
                decided[rows] = classifier.choose(discriminants)
                scores[rows] = decided[rows] if outcome.scores is None else classifier.margin(discriminants)

        def verdict(row: int) -> str:
            return f"{classes[decided[row]]} ×" if wrong[row] else str(classes[decided[row]])

        def score(row: int) -> str:
            return "" if np.isnan(scores[row]) else significant(scores[row], 4)

        verdicts = _Column(method_name(method), verdict, lambda: scores, wrong, holds_classes=True)
        has_score = method == "fisher" and len(self._controller.experiment.class_names) == 2
        return [_Column("G(x)", score, lambda: scores), verdicts] if has_score else [verdicts]

    def _remarks(self, usable: UsableRows | None) -> _Column:
        sample_set = self._set
        aside = self._aside = usable.is_aside if usable else self._aside

        def remark(row: int) -> str:
            origin = place_of(sample_set.place_of(row)) if sample_set.source_of(row) else ""
            if usable and usable.reasons[row] == Reason.TO_CLASSIFY:
                return names.qualified(_("待判样本"), origin)
            if usable and aside[row]:
                return names.qualified(
                    _("已搁置：{reason}").format(reason=sentence(usable.problem(row))), origin
                )
            if usable and usable.reasons[row] == Reason.BEYOND_LIMIT:
                return names.qualified(sentence(usable.problem(row)), origin)
            if usable and usable.reasons[row]:
                return names.qualified(
                    _("未使用：{reason}").format(reason=sentence(usable.problem(row))), origin
                )
            return origin

        return _Column(_("说明"), remark, lambda: -aside.astype(np.int8))

    def holds_classes(self, column: int) -> bool:
        return self._columns[column].holds_classes

    def longest_class_name(self) -> str:
        return max(
            (names.class_name(sample_class.name) for sample_class in self._controller.experiment.classes),
            key=len,
            default="",
        )

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self._columns[section].title if section < len(self._columns) else None
        return int(self.order[section]) + 1 if section < len(self.order) else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _EDIT):
            return self._columns[index.column()].text(int(self.order[index.row()]))
        if role == _FOREGROUND and self._aside[self.order[index.row()]]:
            return QColor(NOTICE)
        if role == _BACKGROUND and (wrong := self._columns[index.column()].wrong) is not None:
            return QColor(WRONG_TINT) if wrong[self.order[index.row()]] else None
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.column() <= len(self._set.columns) else _READ_ONLY

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = column, order == Qt.SortOrder.DescendingOrder

    def read(self, column: int, text: str) -> float:
        """Return what typed text means in a column: a value, or a label. Empty text empties the cell."""
        if column == len(self._set.columns):
            return typed_label(text, self._controller.experiment) if text.strip() else NO_CLASS
        return typed_value(text, self._set.columns[column]) if text.strip() else np.nan

    def fill_down(self, index: Index, texts: Sequence[str]) -> bool:
        """Return whether the texts were accepted into the cells from `index` downwards, as one step.

        Raises if any text is bad, and changes nothing.
        """
        meant = np.array([self.read(index.column(), text) for text in texts])
        rows, shown = self.order[index.row() : index.row() + len(texts)], self._controller.shown_set
        if len(rows) < len(texts):
            raise ProblemError("too_few_rows", count=len(texts))
        if index.column() == len(self._set.columns):
            return self._controller.edit(edits.set_labels, shown, rows, meant)
        return self._controller.edit(edits.set_values, shown, rows, index.column(), meant)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        try:
            return value == self.data(index) or self.fill_down(index, [value])
        except ProblemError:
            return False
