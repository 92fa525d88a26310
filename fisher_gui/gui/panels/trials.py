"""Repeated trials on the training set. They are worked out in the background, while they are seen."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QSpinBox, QToolButton

from fisher_gui.core.trials import MAX_REPEATS
from fisher_gui.gui.controller import Controller, trials_key
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.panel import Panel
from fisher_gui.gui.theme import NOTICE
from fisher_gui.gui.widgets.busy import BusyBar
from fisher_gui.gui.widgets.canvas import Canvas, Stale
from fisher_gui.gui.widgets.layouts import button, column, row, two_lines_when_narrow, widget_of
from fisher_gui.gui.widgets.notices import Notices
from fisher_gui.gui.widgets.table_view import TableView
from fisher_gui.gui.widgets.text import Combo
from fisher_gui.gui.widgets.veil import Veil
from fisher_gui.i18n import _
from fisher_gui.model.experiment import FEATURES, REPEATS, TRIAL_KINDS, Experiment
from fisher_gui.model.results.trials import TrialResult, run_trials
from fisher_gui.present.figures.trials import TrialPlot
from fisher_gui.present.tables.trial_table import TITLES, trial_table
from fisher_gui.present.wording.messages import describe_all

LEAST_FIGURE_WIDTH, NARROW = 470, 640


class TrialsPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.canvas, self.view = Canvas(TrialPlot, _("重复实验")), TableView(_("重复实验"))
        self.job, self.problems = Job(self), Notices(NOTICE)
        self._asked: object = None
        self.kind = Combo()
        self.kind.addItems([_(TITLES[kind]) for kind in TRIAL_KINDS])
        self.kind.activated.connect(self._choose_kind)
        self.share = QSpinBox(minimum=1, maximum=99, prefix=f"{_('测试')} ", suffix="%")
        self.share.valueChanged.connect(lambda percent: self._plan(share=percent / 100))
        self.repeats = QSpinBox(minimum=1, maximum=MAX_REPEATS, prefix="× ")
        self.repeats.valueChanged.connect(lambda count: self._plan(repeats=count))
        for control, name in (
            (self.kind, _("实验的种类")),
            (self.share, _("测试集比例")),
            (self.repeats, _("重复次数")),
        ):
            control.setAccessibleName(name)
            control.setToolTip(name)
        for box in (self.share, self.repeats):
            box.setKeyboardTracking(False)
        self.leave_one_out, self.best_first = QCheckBox(_("留一法")), QCheckBox(_("按区分能力排序"))
        self.leave_one_out.clicked.connect(lambda: self._plan(leave_one_out=self.leave_one_out.isChecked()))
        self.best_first.clicked.connect(lambda: self._plan(best_first=self.best_first.isChecked()))
        self.busy = BusyBar(self.job, self._stop)
        self.again_button = button(_("重新计算"), self.refresh)
        # Where there is no room for both, the table takes the figure's place.
        self.table_button = QToolButton()
        self.table_button.setText(_("表格"))
        self.table_button.setCheckable(True)
        self.table_button.toggled.connect(self._arrange)
        choices = row(self.leave_one_out, self.best_first, 1, self.again_button, self.table_button)
        controls = two_lines_when_narrow(self, NARROW, row(self.kind, self.share, self.repeats), choices)
        controls.setContentsMargins(3, 3, 3, 0)
        results = widget_of(column(self.problems, row(self.canvas, self.view)))
        self.veil = Veil(results)
        self.setLayout(column(controls, results, self.busy))
        self.setFocusProxy(self.kind)

    def _arrange(self) -> None:
        least = self.view.least_width()
        is_narrow, wants_table = self.width() - least < LEAST_FIGURE_WIDTH, self.table_button.isChecked()
        self.table_button.setVisible(is_narrow)
        self.canvas.setHidden(is_narrow and wants_table)
        self.view.setHidden(is_narrow and not wants_table)
        self.view.setMinimumWidth(0 if is_narrow else least)
        self.view.setMaximumWidth(self.width() if is_narrow else least)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _choose_kind(self, at: int) -> None:
        self.controller.trial_kind = TRIAL_KINDS[at]
        self.refresh()

    def _plan(self, **changes: Any) -> None:
        self.controller.change(plan=self.controller.experiment.plan._replace(**changes))

    def refresh(self) -> None:
        experiment, kind = self.controller.experiment, self.controller.trial_kind
        plan = experiment.plan
        self.kind.setCurrentIndex(TRIAL_KINDS.index(kind))
        for box, value in ((self.share, round(100 * plan.share)), (self.repeats, plan.repeats)):
            with QSignalBlocker(box):
                box.setValue(value)
            box.setEnabled(kind == REPEATS or not plan.leave_one_out)
        self.leave_one_out.setChecked(plan.leave_one_out)
        self.leave_one_out.setVisible(kind != REPEATS)
        self.best_first.setChecked(plan.best_first)
        self.best_first.setVisible(kind == FEATURES)
        self.again_button.hide()
        if (
            asked := (experiment.training, experiment.classes, experiment.settings, plan, kind)
        ) != self._asked:
            self._asked = asked
            self.veil.dim()
            self.job.start(partial(run_trials, experiment, kind), partial(self._show, experiment))

    def _show(self, experiment: Experiment, result: TrialResult) -> None:
        if result.series:
            self.controller.seen_trials.add((trials_key(experiment), result.kind))
        self.canvas.plot.show(experiment, result)
        self.canvas.redraw(Stale.DATA)
        self.view.show_table(trial_table(result))
        self._arrange()
        self.veil.hide()
        self.problems.say(describe_all(result.problems))

    def forget(self) -> None:
        self.job.cancel()
        self._asked = None
        self._show(self.controller.experiment, TrialResult(self.controller.trial_kind, [], {}, []))

    def _stop(self) -> None:
        """What is shown is of other settings, so it goes."""
        self.forget()
        self.again_button.show()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.job.fraction is not None and not event.spontaneous():
            self._stop()
            self.is_behind = True
