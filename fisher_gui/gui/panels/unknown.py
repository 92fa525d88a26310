"""The samples to classify: the files' rows of unknown class, and those that were pasted or recorded."""

from functools import partial
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from fisher_gui.gui.controller import Controller
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.panel import ResultPanel
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.layouts import button, column, row
from fisher_gui.gui.widgets.table_view import TableView
from fisher_gui.gui.widgets.text import Note
from fisher_gui.i18n import _
from fisher_gui.model import edits
from fisher_gui.model.results.unknown import MAX_LISTED_UNKNOWN
from fisher_gui.present.tables.table import Table
from fisher_gui.present.tables.unknown_table import unknown_table


class UnknownPanel(ResultPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.view, self.hint, self.job = TableView(_("待判样本")), Note(QUIET), Job(self)
        self.view.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.remove_button = button(_("删除所选"), self._remove)
        self.remove_button.setEnabled(False)
        self.view.selectionModel().selectionChanged.connect(self._follow_selection)
        shortcut = QShortcut(QKeySequence("Del"), self.view, context=Qt.ShortcutContext.WidgetShortcut)
        shortcut.activated.connect(self._remove)
        bottom = row(self.hint, self.remove_button)
        bottom.setStretch(0, 1)
        self.setLayout(column(self.view, bottom, margin=3))
        self.setFocusProxy(self.view)

    def is_lagging(self) -> bool:
        return super().is_lagging() or self.job.task is not None

    def forget(self) -> None:
        self.job.cancel()
        self.view.empty()

    def refresh(self) -> None:
        analysis = self.controller.analysis
        self.job.start(partial(unknown_table, analysis), self._show, self.controller.is_small)

    def _show(self, table: Table) -> None:
        # The lines may now hold other samples, which Delete must not take by surprise.
        self.view.clearSelection()
        self.view.show_table(table)
        self._follow_selection()
        self.show_lag()
        total = len(self.controller.analysis.unknown)
        if total > MAX_LISTED_UNKNOWN:
            text = _("共 {total:,} 个，这里是前 {count:,} 个；“复制表格”和“导出表格”包含全部。")
            self.hint.say(text.format(total=total, count=MAX_LISTED_UNKNOWN))
        else:
            self.hint.say(_("在“判别”里输入后按回车、粘贴多行，或把没有类别的文件拖进窗口，都会加到这里。"))

    def _follow_selection(self) -> None:
        self.remove_button.setEnabled(self.view.selectionModel().hasSelection())

    def _remove(self) -> None:
        if not self.is_lagging():
            listed = list(islice(self.controller.analysis.unknown, MAX_LISTED_UNKNOWN))
            chosen = [listed[index.row()] for index in self.view.selectionModel().selectedRows()]
            self.controller.edit(edits.delete_unknown, chosen)
