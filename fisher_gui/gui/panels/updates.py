"""The perceptron's updates. Stepping through them moves a line in the figure."""

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QHideEvent

from fisher_gui.core.classifiers.perceptron import Perceptron
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import TwoClassPanel
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.layouts import column
from fisher_gui.gui.widgets.notices import Notices
from fisher_gui.gui.widgets.table_view import TableView
from fisher_gui.i18n import _
from fisher_gui.present.methods.trained_rules import updates_table


class UpdatesPanel(TwoClassPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("感知器的迭代过程针对两类。"))
        self.view, self.hint = TableView(_("感知器的迭代过程")), Notices(QUIET)
        self.view.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.view.selectionModel().currentRowChanged.connect(self._step_to)
        self._shown: object = self
        self.content.setLayout(column(self.view, self.hint, margin=3))
        self.setFocusProxy(self.view)

    def refresh_content(self) -> None:
        analysis = self.controller.analysis
        perceptron = analysis.classifiers.get("perceptron")
        if perceptron is self._shown:
            return
        self._shown = perceptron
        self.view.show_table(updates_table(analysis))
        self.view.selectionModel().clear()
        text = _("请在“更多设置”里勾选感知器。")
        if isinstance(perceptron, Perceptron):
            text = _("共修正 {count:,} 次。").format(count=perceptron.update_count)
            if not perceptron.converged:
                text = _("没有收敛。") + text
            if len(perceptron.updates) < perceptron.update_count:
                text += _("表中是前 {count:,} 次。").format(count=len(perceptron.updates))
            if len(analysis.experiment.features) <= 2:
                text += _("用 ↑ ↓ 键逐行查看，“决策面”中的紫色直线随之移动。")
        self.hint.say([text])

    def _step_to(self, index: QModelIndex) -> None:
        updates = self._shown.updates if isinstance(self._shown, Perceptron) else []
        self.controller.show_update(updates[index.row()].vector if 0 <= index.row() < len(updates) else None)

    def hideEvent(self, event: QHideEvent) -> None:
        self.view.selectionModel().clear()
