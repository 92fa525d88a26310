"""The ROC curves of the shown set."""

from functools import partial

from fisher_gui.gui.controller import SMALL, Controller
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.panel import TwoClassPanel
from fisher_gui.gui.widgets.canvas import Canvas, Stale
from fisher_gui.gui.widgets.layouts import column
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.figures.roc import RocPlot


class RocPanel(TwoClassPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("ROC 曲线针对两类。"))
        self.canvas = Canvas(RocPlot, "ROC")
        self.job = Job(self)
        self.content.setLayout(column(self.canvas))

    def is_lagging(self) -> bool:
        return super().is_lagging() or self.job.task is not None

    def forget(self) -> None:
        self.job.cancel()
        self.canvas.empty()

    def refresh_content(self) -> None:
        analysis, shown = self.controller.analysis, self.controller.analysed_set
        outcomes = analysis.outcomes_on(shown).values()
        # Asking for a curve makes it, which is the slow part.
        self.job.start(
            lambda: [outcome.roc for outcome in outcomes],
            partial(self._show, analysis, shown),
            analysis.experiment.size <= SMALL,
        )

    def _show(self, analysis: Analysis, shown: int, _curves: object) -> None:
        self.canvas.plot.show(analysis, shown)
        self.canvas.redraw(Stale.DATA)
        self.show_lag()
