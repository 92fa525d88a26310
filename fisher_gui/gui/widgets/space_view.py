"""The figure of three dimensions, which a drag or the arrow keys turn."""

from matplotlib.backend_bases import KeyEvent, MouseButton, MouseEvent
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fisher_gui.gui.widgets.canvas import Canvas, Stale
from fisher_gui.gui.widgets.layouts import column
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Viewpoint
from fisher_gui.present.figures.space import SpacePlot

DEGREES_PER_PIXEL = 0.4
# Up and around. The box moves with the key, so the viewpoint goes the other way.
_TURNS = {"left": (0, 5), "right": (0, -5), "up": (-5, 0), "down": (5, 0)}


class SpaceView(QWidget):
    turned = Signal(object)  # a Viewpoint, when a drag has ended or a key is pressed

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(SpacePlot, _("三维图"))
        self.plot = self.canvas.plot
        self.viewpoint = Viewpoint()
        self._grip: tuple[float, float] | None = None
        self.setLayout(column(self.canvas))
        self.setFocusProxy(self.canvas)
        self.canvas.mpl_connect("button_press_event", self._press)
        self.canvas.mpl_connect("motion_notify_event", self._move)
        self.canvas.mpl_connect("button_release_event", self._release)
        self.canvas.mpl_connect("key_press_event", self._key)

    def _press(self, event: MouseEvent) -> None:
        if event.dblclick:
            self.turned.emit(Viewpoint())
        elif event.button == MouseButton.LEFT:
            self._grip = event.x, event.y

    def _move(self, event: MouseEvent) -> None:
        if self._grip:
            (x, y), self._grip = self._grip, (event.x, event.y)
            rate = DEGREES_PER_PIXEL / self.canvas.devicePixelRatioF()
            self.viewpoint = self.viewpoint.turned((y - event.y) * rate, (x - event.x) * rate)
            self.plot.look_from(self.viewpoint)
            self.canvas.redraw(Stale.FRAME)

    def _release(self, _event: MouseEvent) -> None:
        if self._grip:
            self._grip = None
            self.turned.emit(self.viewpoint)

    def _key(self, event: KeyEvent) -> None:
        if event.key in _TURNS:
            self.turned.emit(self.viewpoint.turned(*_TURNS[event.key]))
        elif event.key == "home":
            self.turned.emit(Viewpoint())
