"""The steps of the perceptron or of Ho-Kashyap. Stepping through them moves a line in the figure."""

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QHideEvent

from fisher_gui.core.arrays import Floats
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import TwoClassPanel
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.layouts import column
from fisher_gui.gui.widgets.notices import Notices
from fisher_gui.gui.widgets.table_view import TableView
from fisher_gui.i18n import _
from fisher_gui.present.methods.iterations import iterated_rules, iteration_count, iterations
from fisher_gui.present.wording.names import with_place


class UpdatesPanel(TwoClassPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(
            controller,
            _("两两投票时，迭代过程针对两类。要同时训练各类，请把感知器的修正方式改为“多类算法”。"),
        )
        self.view, self.hint = TableView(_("迭代过程")), Notices(QUIET)
        self.view.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.view.selectionModel().currentRowChanged.connect(self._step_to)
        self._shown: object = self
        self._vectors: list[Floats] = []
        self.content.setLayout(column(self.view, self.hint, margin=3))
        self.setFocusProxy(self.view)

    def takes_more_classes(self) -> bool:
        return bool(iterated_rules(self.controller.analysis))

    def refresh_content(self) -> None:
        analysis = self.controller.analysis
        rule = next(iter(iterated_rules(analysis)), None)
        if rule is self._shown:
            return
        self._shown, self._vectors = rule, []
        self.view.selectionModel().clear()
        if rule is None:
            self.view.empty()
            self.hint.say([_("要勾选感知器或 Ho-Kashyap，并有两类样本，才有迭代过程。")])
            return
        table, self._vectors, total = iterations(rule, analysis)
        self.view.show_table(table)
        text = with_place(table.title, iteration_count(rule))
        if len(self._vectors) < total:
            text += _("表中是前 {count:,} 次。").format(count=len(self._vectors))
        if len(analysis.experiment.features) <= 2:
            text += _("用 ↑ ↓ 键逐行查看，“决策面”中的紫色直线随之移动。")
        self.hint.say([text])

    def _step_to(self, index: QModelIndex) -> None:
        is_a_step = 0 <= index.row() < len(self._vectors)
        self.controller.show_update(self._vectors[index.row()] if is_a_step else None)

    def hideEvent(self, event: QHideEvent) -> None:
        self.view.selectionModel().clear()
