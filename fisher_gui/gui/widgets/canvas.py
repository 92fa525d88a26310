"""A matplotlib canvas that keeps a picture of each layer, and redraws only from the one that changed."""

from enum import IntEnum
from typing import Any, Generic, TypeVar

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent

from fisher_gui.present.figures.plot import Frame, Plot

DPI = 96
P = TypeVar("P", bound=Plot)


class Stale(IntEnum):
    NOTHING = 0
    OVERLAY = 1
    DATA = 2
    FRAME = 3


class Canvas(FigureCanvasQTAgg, Generic[P]):
    def __init__(self, kind: type[P], name: str) -> None:
        self._stale = Stale.FRAME
        self._drawn_frame: Frame | None = None
        self._pictures: dict[Stale, Any] = {}
        super().__init__(Figure(dpi=DPI))
        self.plot = kind(self.figure, layered=True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(130)

    def redraw(self, stale: Stale) -> None:
        """At the next paint, so that several changes cost one drawing."""
        self._stale = max(self._stale, stale)
        self.update()

    def empty(self) -> None:
        self.plot.clear(self.plot.data)
        self.plot.clear(self.plot.overlay)
        self.plot.set_frame(Frame())
        self.redraw(Stale.FRAME)

    def draw_idle(self) -> None:
        # matplotlib's own version swallows exceptions.
        self.redraw(Stale.FRAME)

    def draw(self) -> None:
        self._draw_from(Stale.FRAME)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Text is larger in a lecture, and a little smaller where there is little room."""
        width, height, size = event.size().width(), event.size().height(), 1.0
        if self.window().isFullScreen():
            size = max(min(width / 780, height / 440), 1.3)
        elif width < 560 or height < 270:
            size = 0.86
        self.figure.set_dpi(DPI * size * self.device_pixel_ratio)
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() == Qt.Key.Key_Escape:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._draw_from(Stale.FRAME if self.plot.frame != self._drawn_frame else self._stale)
        super().paintEvent(event)

    def _draw_from(self, stale: Stale) -> None:
        self._stale = Stale.NOTHING
        if stale == Stale.FRAME:
            self._drawn_frame = self.plot.frame
            self.plot.lay_out()
            FigureCanvasAgg.draw(self)
        elif stale:
            self.restore_region(self._pictures[stale])
        for layer, artists in ((Stale.DATA, self.plot.data), (Stale.OVERLAY, self.plot.overlay)):
            if stale > layer:
                self._pictures[layer] = self.copy_from_bbox(self.figure.bbox)
            if stale < layer:
                continue
            for artist in artists:
                if artist.get_animated():
                    self.figure.draw_artist(artist)
