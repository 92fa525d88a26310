"""Drag the threshold or turn the direction, and see what that does to a linear rule."""

from matplotlib.backend_bases import KeyEvent, MouseEvent
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QSlider

from fisher_gui.core.problems import Problem
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import TwoClassPanel
from fisher_gui.gui.theme import set_text_size
from fisher_gui.gui.widgets.canvas import Canvas, Stale
from fisher_gui.gui.widgets.layouts import button, column, row, when_narrow
from fisher_gui.gui.widgets.text import plain_label
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Exploration
from fisher_gui.present.figures.projection import ProjectionPlot
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.sentences import projection_summary


class ProjectionPanel(TwoClassPanel):
    """A drag shows at once, and becomes one step in the experiment when it ends."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("投影图和阈值针对两类。多个类别的投影见“决策面”页。"))
        self.canvas = Canvas(ProjectionPlot, _("投影"))
        self.plot = self.canvas.plot
        self._now = Exploration()
        self._dragging = False
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-90, 90)
        self.slider.setAccessibleName(_("转动方向"))
        self.slider.valueChanged.connect(self._turn)
        self.slider.sliderReleased.connect(self._keep)
        self.summary = plain_label()
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        when_narrow(self, 560, lambda is_narrow: set_text_size(self.summary, 11 if is_narrow else 13))
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.reset_button = button(_("回到原来的解"), lambda: controller.change(exploration=Exploration()))
        hint = QLabel(_("在直方图上拖动可移动阈值"))
        controls = row(QLabel(_("转动方向")), self.slider, hint, self.reset_button)
        when_narrow(self, 640, hint.setHidden)
        self.content.setLayout(column(self.canvas, column(self.summary, controls, margin=4)))
        self.setFocusProxy(self.canvas)
        self.canvas.mpl_connect("button_press_event", self._press)
        self.canvas.mpl_connect("motion_notify_event", self._drag)
        self.canvas.mpl_connect("button_release_event", self._release)
        self.canvas.mpl_connect("key_press_event", self._key)

    def refresh_content(self) -> None:
        experiment = self.controller.experiment
        self._now = experiment.exploration
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(min(max(self._now.turn, -90), 90)))
        self.slider.setEnabled(len(experiment.features) > 1)
        self.reset_button.setEnabled(any(self._now))
        self.plot.show(self.controller.analysis, self.controller.analysed_set)
        self.canvas.redraw(Stale.DATA)
        self._project()

    def _project(self) -> None:
        self.plot.turn(self._now.turn)
        self._cut(self._now.shift)

    def _cut(self, shift: float) -> None:
        self._now = self._now._replace(shift=shift)
        self.plot.cut(shift)
        self.canvas.redraw(Stale.OVERLAY)
        projection = self.plot.projection
        self.summary.setText(
            projection_summary(self.controller.experiment, projection, shift)
            if projection
            else sentence(Problem("no_linear_rule"))
        )

    def _turn(self, degrees: int) -> None:
        self._now = self._now._replace(turn=float(degrees))
        if self.slider.isSliderDown():
            self._project()
        else:
            self._keep()

    def _keep(self) -> None:
        self.controller.change(exploration=self._now)

    def _press(self, event: MouseEvent) -> None:
        self._dragging = (
            self.plot.projection is not None and event.inaxes is self.plot.axes[self.plot.histogram_pane]
        )
        self._drag(event)

    def _drag(self, event: MouseEvent) -> None:
        if self._dragging and self.plot.projection:
            axes = self.plot.axes[self.plot.histogram_pane]
            x = min(max(event.x, axes.bbox.x0), axes.bbox.x1)
            threshold = self.plot.threshold_at(float(axes.transData.inverted().transform((x, 0))[0]))
            self._cut(self.plot.projection.shift_to(threshold))

    def _release(self, _event: MouseEvent) -> None:
        if self._dragging:
            self._dragging = False
            self._keep()

    def _key(self, event: KeyEvent) -> None:
        if event.key in ("left", "right"):
            self._cut(round(self._now.shift + (0.02 if event.key == "right" else -0.02), 9))
            self._keep()
