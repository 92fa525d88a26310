"""The samples and the boundaries. The wheel zooms, a drag pans, and a click picks a sample."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.backend_bases import KeyEvent, MouseButton, MouseEvent
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QToolTip

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.linear import from_augmented
from fisher_gui.gui.controller import NO_ROWS, Controller
from fisher_gui.gui.jobs import Job
from fisher_gui.gui.panel import ResultPanel
from fisher_gui.gui.widgets.canvas import Canvas, Stale
from fisher_gui.gui.widgets.layouts import column
from fisher_gui.gui.widgets.space_view import SpaceView
from fisher_gui.gui.widgets.text import plain_tip
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Viewpoint
from fisher_gui.model.results.plane import Box
from fisher_gui.present.figures.boundaries import boundaries
from fisher_gui.present.figures.decision import DecisionPlot
from fisher_gui.present.figures.space import SpacePlot
from fisher_gui.present.wording.sentences import about_point

REACH = 8  # pixels within which the pointer is on a point
MAX_MARKED = 500
_PANS = {"left": (-0.1, 0), "right": (0.1, 0), "up": (0, 0.1), "down": (0, -0.1)}
_ZOOMS = {"+": 0.8, "=": 0.8, "-": 1.25}


class DecisionPanel(ResultPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.canvas = Canvas(DecisionPlot, _("决策面"))
        self.plot = self.canvas.plot
        self.job = Job(self)
        self._grip: tuple[float, float, Box] | None = None
        self._dragged = False
        self.space: SpaceView | None = None  # made when it is first wanted
        self._column = column(self.canvas)
        self.setLayout(self._column)
        self.setFocusProxy(self.canvas)
        controller.marked.connect(self._follow_marks)
        handlers: dict[Any, Any] = {
            "button_press_event": self._press,
            "motion_notify_event": self._move,
            "button_release_event": self._release,
            "scroll_event": self._scroll,
            "key_press_event": self._key,
        }
        for name, handler in handlers.items():
            self.canvas.mpl_connect(name, handler)

    @property
    def _typed(self) -> list[float]:
        return self.controller.typed if self.controller.is_current else []

    def refresh(self) -> None:
        controller, analysis = self.controller, self.controller.analysis
        self.job.cancel()
        in_space = analysis.experiment.is_drawn_in_space
        self.canvas.setHidden(in_space)
        if in_space:
            self._show_space()
            return
        if self.space:
            self.space.hide()
        self.setFocusProxy(self.canvas)
        self.plot.show(analysis, controller.analysed_set, controller.zoom, self._typed)
        if self.plot.points and any(METHODS[key].slow for key in analysis.classifiers):
            self.job.start(
                partial(boundaries, analysis, self.plot.points.plane, self.plot.box, slow=True),
                self._add_boundaries,
            )
        self._mark()
        self.canvas.redraw(Stale.DATA)

    def _show_space(self) -> None:
        controller = self.controller
        if self.space is None:
            self.space = SpaceView()
            self.space.turned.connect(controller.look_from)
            self._column.addWidget(self.space)
        self.space.show()
        self.setFocusProxy(self.space)
        self.plot.points = None
        self.space.viewpoint = controller.experiment.viewpoint
        self.space.plot.show(controller.analysis, controller.analysed_set, self._typed)
        self.space.plot.look_from(self.space.viewpoint)
        self._put_marks(self.space.plot)
        self.space.canvas.redraw(Stale.FRAME)

    def _add_boundaries(self, lines: dict[str, Floats]) -> None:
        self.plot.add_boundaries(lines)
        self.canvas.redraw(Stale.DATA)

    def _follow_marks(self) -> None:
        points = self.plot.points
        if not (self.isVisible() and points and points.analysis is self.controller.analysis):
            self._follow()
        elif self._frame_is_stale():
            self.refresh()
        else:
            self._mark()

    def _frame_is_stale(self) -> bool:
        """Return whether the legend or the axes must change for the typed sample.

        The legend lists it, and the axes make room for it unless the user has zoomed.
        """
        box = self.controller.zoom or self.plot.box_with(self._typed)
        return self.plot.has_typed != bool(self._typed) or box != self.plot.box

    def _mark(self) -> None:
        self._put_marks(self.plot)
        self.canvas.redraw(Stale.OVERLAY)

    def _put_marks(self, plot: DecisionPlot | SpacePlot) -> None:
        controller = self.controller
        usable = controller.analysis.sets[controller.analysed_set]
        rows = controller.selected[:MAX_MARKED] if controller.is_current else NO_ROWS
        plot.mark(self._typed, usable.values[:, rows], usable.labels[rows])
        if controller.update is not None:
            plot.mark_update(from_augmented(controller.update))

    def reset_zoom(self) -> None:
        if self.controller.experiment.is_drawn_in_space:
            self.controller.look_from(Viewpoint())
        self._look_at(None)

    def _look_at(self, box: Box | None) -> None:
        self.controller.zoom = box
        self.refresh()

    def _pan(self, box: Box, x: float, y: float) -> None:
        """By fractions of the box."""
        shifted = np.array(box) + np.diff(box) * [[x], [y]]
        self._look_at((tuple(shifted[0].tolist()), tuple(shifted[1].tolist())))

    def _zoom(self, centre: tuple[float, float], factor: float) -> None:
        middle = np.array(centre)[:, None]
        box = middle + (np.array(self.plot.box) - middle) * factor
        scale = np.diff(box) / np.diff(self.plot.box_with([]))
        if scale.min() > 1e-3 and scale.max() < 100:
            self._look_at((tuple(box[0].tolist()), tuple(box[1].tolist())))

    def _scroll(self, event: MouseEvent) -> None:
        if event.xdata is not None and event.ydata is not None:
            self._zoom((event.xdata, event.ydata), 0.8 ** float(np.clip(event.step, -3, 3)))

    def _key(self, event: KeyEvent) -> None:
        if not self.plot.points:
            return
        if event.key in _PANS:
            self._pan(self.plot.box, *_PANS[event.key])
        elif event.key in _ZOOMS:
            self._zoom((sum(self.plot.box[0]) / 2, sum(self.plot.box[1]) / 2), _ZOOMS[event.key])
        elif event.key == "home":
            self.reset_zoom()

    def _press(self, event: MouseEvent) -> None:
        if event.dblclick:
            self.reset_zoom()
        elif event.inaxes and event.button == MouseButton.LEFT:
            self._grip, self._dragged = (event.x, event.y, self.plot.box), False

    def _move(self, event: MouseEvent) -> None:
        if self._grip:
            x, y, box = self._grip
            self._dragged |= abs(event.x - x) + abs(event.y - y) > 4
            if self._dragged:
                area = self.plot.axes[0].bbox
                self._pan(box, (x - event.x) / area.width, (y - event.y) / area.height)
        elif found := self._under(event):
            text = about_point(self.controller.analysis, self.controller.analysed_set, found)
            QToolTip.showText(QCursor.pos(), plain_tip(text), self.canvas)
        else:
            QToolTip.hideText()

    def _release(self, event: MouseEvent) -> None:
        clicked, self._grip = self._grip and not self._dragged, None
        if clicked and self.controller.is_current and (found := self._under(event)):
            self.controller.select(self.controller.analysis.sets[self.controller.shown_set].rows[found[:1]])
            self.controller.samples_wanted.emit("picked")

    def _under(self, event: MouseEvent) -> list[int]:
        return (
            self.plot.nearest(event.x, event.y, REACH * self.canvas.devicePixelRatioF())
            if event.inaxes
            else []
        )
