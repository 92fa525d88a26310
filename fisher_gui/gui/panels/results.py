"""Errors per set and classifier, the chosen row's confusion matrix, and whatever stands in the way."""

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QToolButton

from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import ResultPanel
from fisher_gui.gui.theme import CLASS_TINTS, NOTICE, QUIET, TEXT, set_colour
from fisher_gui.gui.widgets.layouts import column, row, when_narrow, widget_of
from fisher_gui.gui.widgets.notices import Notices
from fisher_gui.gui.widgets.table_view import TableView
from fisher_gui.gui.widgets.text import plain_label
from fisher_gui.i18n import _
from fisher_gui.model.results.outcomes import REST, TEST
from fisher_gui.present.tables.result_tables import confusion_table, result_rows, results_table
from fisher_gui.present.wording.messages import describe_all
from fisher_gui.present.wording.names import class_names
from fisher_gui.present.wording.sentences import comparison_verdict, remarks

LEAST_RESULTS_WIDTH, NARROW = 330, 640


class ResultsPanel(ResultPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.view, self.confusion = TableView(_("结果")), TableView(_("混淆矩阵"))
        self.view.setToolTip(_("单击一行：图形、参数和判别结果改用它的方法，并显示它的混淆矩阵"))
        self.view.clicked.connect(self._choose)
        self.view.activated.connect(self._choose)
        self.view.selectionModel().selectionChanged.connect(self._follow_selection)
        self.problems, self.verdict = Notices(NOTICE), Notices(TEXT)
        self._chosen: tuple[str, int, str] | None = None  # a kind of evaluation, a set and a method
        self.confusion_title = plain_label()
        self.confusion_title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        set_colour(self.confusion_title, QUIET)
        self.close_button = QToolButton(autoRaise=True)
        self.close_button.setText(_("收起"))
        self.close_button.setFixedHeight(self.fontMetrics().lineSpacing() + 2)
        self.close_button.clicked.connect(lambda: self._choose(QModelIndex()))
        details = column(row(self.confusion_title, self.close_button), self.confusion)
        details.setSpacing(1)
        self._details = widget_of(details)
        self._tables: QBoxLayout = row(self.view, self._details)
        self.setLayout(column(self.problems, self._tables, self.verdict, margin=3))
        self.setFocusProxy(self.view)
        when_narrow(self, NARROW, lambda _is_narrow: self._show_confusion())

    def refresh(self) -> None:
        analysis = self.controller.analysis
        classes = class_names(analysis.experiment)
        tints = dict(zip(classes, CLASS_TINTS, strict=True)) if len(classes) == 2 else {}
        self.view.show_table(results_table(analysis, with_auc=False), tints)
        self._mark_focus()
        if self._chosen and self._chosen[2] != analysis.focus:
            self._chosen = None
        self.problems.say([*describe_all(analysis.problems), *remarks(analysis)])
        # Of the shown test set, or else of the first.
        tests = [evaluation for evaluation in analysis.evaluations if evaluation.kind in (TEST, REST)]
        tests.sort(key=lambda evaluation: evaluation.set_index != self.controller.shown_set)
        self.verdict.say(comparison_verdict(analysis.experiment, evaluation) for evaluation in tests[:1])
        self._show_confusion()

    def forget(self) -> None:
        self._chosen = None
        self.view.clearSelection()

    def _method_at(self, index: QModelIndex) -> str:
        """Return nothing for a row that the table is about to lose."""
        rows = result_rows(self.controller.analysis)
        return rows[index.row()][1] if 0 <= index.row() < len(rows) else ""

    def _mark_focus(self) -> None:
        analysis, bold = self.controller.analysis, QFont(self.view.font())
        bold.setBold(len(analysis.classifiers) > 1)
        for line, (_evaluation, method, _outcome) in enumerate(result_rows(analysis)):
            self.view.put(line, 1, bold if method == analysis.focus else None, Qt.ItemDataRole.FontRole)
        if self._method_at(self.view.currentIndex()) != analysis.focus:
            self.view.clearSelection()

    def _follow_selection(self) -> None:
        """Not while several rows are being chosen to be copied."""
        chosen = self.view.selectedIndexes()
        if len({index.row() for index in chosen}) == 1 and (method := self._method_at(chosen[0])):
            QTimer.singleShot(0, self, lambda: self.controller.focus_on(method))

    def _choose(self, index: QModelIndex) -> None:
        self._chosen = None
        if index.isValid():
            evaluation, method, _outcome = result_rows(self.controller.analysis)[index.row()]
            self._chosen = evaluation.kind, evaluation.set_index, method
        self._show_confusion()

    def _show_confusion(self) -> None:
        """Above two classes the matrix is always there, given room. Without room, it covers the table."""
        analysis = self.controller.analysis
        is_narrow, rows = self.width() < NARROW, result_rows(analysis)
        is_on_request = is_narrow or len(analysis.experiment.class_names) <= 2
        chosen = [
            (evaluation, method, outcome)
            for evaluation, method, outcome in rows
            if (evaluation.kind, evaluation.set_index, method) == self._chosen
        ]
        if not chosen and not is_on_request:
            chosen = [row for row in rows if row[1] == analysis.focus][:1]
        self._details.setVisible(bool(chosen))
        self.close_button.setVisible(is_on_request)
        self.view.setHidden(is_narrow and bool(chosen))
        for evaluation, method, _outcome in chosen:
            table = confusion_table(analysis.experiment, evaluation, method, width=11)
            self.confusion_title.setText(table.title)
            self.confusion.show_table(table)
            self._fit_confusion()

    def _fit_confusion(self) -> None:
        if self.width() < NARROW:
            self._details.setMinimumWidth(0)
            self._details.setMaximumWidth(NARROW)
        else:
            self._details.setFixedWidth(
                min(self.confusion.whole_size().width(), self.width() - LEAST_RESULTS_WIDTH)
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_confusion()
