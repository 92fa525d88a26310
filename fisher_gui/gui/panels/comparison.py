"""Pinned settings side by side. Clicking a row brings its settings back."""

from functools import partial

from PySide6.QtCore import QModelIndex

from fisher_gui.gui.controller import SMALL, Controller
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.panel import Panel
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.busy import BusyBar
from fisher_gui.gui.widgets.layouts import button, column, row
from fisher_gui.gui.widgets.notices import Notices
from fisher_gui.gui.widgets.table_view import TableView
from fisher_gui.i18n import _
from fisher_gui.model import edits
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.comparison import ComparisonRow, compare, usual_sweep
from fisher_gui.model.settings import Settings
from fisher_gui.present.tables.comparison_table import comparison_table


class ComparisonPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.view = TableView(_("对比"))
        self.view.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.view.clicked.connect(self._restore)
        self.view.activated.connect(self._restore)
        self.job = Job(self)
        self.hint = Notices(QUIET)
        self._asked: object = None
        self._rows: list[Settings] = []
        self.pin_button = button(
            _("记下当前设置"), lambda: controller.edit(edits.pin, [controller.experiment.settings])
        )
        self.sweep_button = button(
            _("一键对比"), lambda: controller.edit(edits.pin, usual_sweep(controller.experiment.settings))
        )
        self.sweep_button.setToolTip(_("加入常用的 特征 × 先验 × 协方差 组合"))
        self.remove_button = button(_("删除所选"), self._remove)
        self.clear_button = button(_("清空"), lambda: controller.change(pinned=()))
        buttons = row(
            self.pin_button,
            self.sweep_button,
            self.remove_button,
            self.clear_button,
            1,
            BusyBar(self.job, self._stop),
        )
        self.setLayout(column(buttons, self.view, self.hint, margin=3))
        self.setFocusProxy(self.pin_button)

    def refresh(self) -> None:
        experiment = self.controller.experiment
        for push_button in (self.remove_button, self.clear_button):
            push_button.setEnabled(bool(experiment.pinned))
        if (asked := (experiment.sets, experiment.pinned, experiment.classes)) != self._asked:
            self._asked = asked
            self.view.setEnabled(False)
            work = sum(map(len, experiment.sets)) * sum(
                len(pinned.settings.features) for pinned in experiment.pinned
            )
            at_once = work <= SMALL and not any(pinned.settings.slow for pinned in experiment.pinned)
            self.job.start(partial(compare, experiment), partial(self._show, experiment), at_once)

    def forget(self) -> None:
        self.job.cancel()
        self._asked, self._rows = None, []
        self.view.empty()
        self.hint.say([])

    def _show(self, experiment: Experiment, compared: list[ComparisonRow]) -> None:
        self._rows = [compared_row.settings for compared_row in compared]
        self.view.show_table(comparison_table(experiment, compared))
        self.view.setEnabled(True)
        empty = _("改好设置后按“记下当前设置”，或按“一键对比”，比较不同设置下的错误率。")
        self.hint.say(
            [
                _("表中是错误率。单击一行可恢复它的设置；要让它在报告里单独成为一节，再选“文件 → 新增实验”。")
                if compared
                else empty
            ]
        )

    def _stop(self) -> None:
        self.job.cancel()
        self._asked = None
        self.hint.say([_("已取消，表中不是最新的结果。再做任何修改，就会重新计算。")])

    def _restore(self, index: QModelIndex) -> None:
        if len(self.view.selectionModel().selectedRows()) <= 1:
            self.controller.edit(edits.restore_settings, self._rows[index.row()])

    def _remove(self) -> None:
        chosen = [self._rows[index.row()] for index in self.view.selectionModel().selectedRows()]
        self.view.clearSelection()
        self.controller.change(
            pinned=tuple(
                pinned for pinned in self.controller.experiment.pinned if pinned.settings not in chosen
            )
        )
