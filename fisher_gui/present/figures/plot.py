"""What the figures share: a frame that seldom changes, data on it, and an overlay on that.

The window keeps a picture of each layer, so that it redraws only the ones above a change.
"""

import math
import textwrap
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Annotation

from fisher_gui.core.arrays import Floats
from fisher_gui.model.results.plane import Box, Range
from fisher_gui.present.figures.fonts import families_for
from fisher_gui.present.figures.labels import LABEL_GAP, Corner
from fisher_gui.present.figures.style import AREAS, LINES, use_style
from fisher_gui.text import text_width

# In points.
LEFT, BOTTOM, TOP, RIGHT, NOTE_LINE = 48, 36, 24, 10, 13
LEGEND_WIDTH, DIGIT = 90, 5.5
LEGEND_ROWS = 18

MAX_EQUALISED_RATIO = 8


class Pane(NamedTuple):
    title: str
    x_label: str
    y_label: str
    box: Box
    share: float = 1.0  # of the width
    equal_scales: bool = False  # the box grows to fit the pane, so that right angles look right


class Frame(NamedTuple):
    panes: tuple[Pane, ...] = ()
    legend: tuple[tuple[str, str], ...] = ()  # each entry's style and text
    note: str = ""


def roomy_range(values: Floats) -> Range:
    """Return round numbers around the values, so that most edits leave the frame as it is."""
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
    span = high - low if high - low > 1e-11 * max(abs(low), 1e-50) else max(abs(low) / 10, 1.0)
    step = 10 ** math.floor(math.log10(span)) / 4
    return math.floor((low - span / 25) / step) * step, math.ceil((high + span / 25) / step) * step


def bar_corners(heights: Floats, edges: Floats) -> Floats:
    """Return the outline (n, 2) of a histogram."""
    return np.column_stack([np.repeat(edges, 2), [0, *np.repeat(heights, 2), 0]])


def label_look(text: str) -> dict[str, Any]:
    outline = withStroke(linewidth=2.5, foreground="white")
    return {"path_effects": [outline], "gid": "label", "size": 8.5, "family": families_for(text)}


def _wrapped(text: str, width: int) -> str:
    """Return the text in up to three lines of `width` Latin letters. A Chinese character takes two."""
    return textwrap.fill(
        text, max(width * len(text) // max(text_width(text), 1), 4), max_lines=3, placeholder="…"
    )


def _left_margin(span: Range) -> float:
    """Return the room for a title beside the longest number that such an axis may show."""
    decimals = max(1 - math.floor(math.log10((span[1] - span[0]) / 3 or 1)), 0)
    longest = max(len(f"{end:.{decimals}f}") for end in span)
    return max(LEFT, 19 + DIGIT * min(longest, 8))


def _equalise(axes: Axes, box: Box, size: Floats) -> None:
    middle, spans = np.mean(box, axis=1), np.ptp(box, axis=1)
    half = size * (spans / size).max() / 2
    # At equal scales, a feature in thousands beside one in units would put every point on one line.
    if spans.max() > MAX_EQUALISED_RATIO * spans.min():
        half = spans / 2
    axes.set(xlim=(middle[0] - half[0], middle[0] + half[0]), ylim=(middle[1] - half[1], middle[1] + half[1]))


class Plot:
    def __init__(self, figure: Figure, layered: bool = False) -> None:
        use_style()
        self.figure = figure
        self.frame = Frame()
        self.axes: list[Axes] = []
        self.data: list[Artist] = []
        self.overlay: list[Artist] = []
        self._layered = layered
        self._legend: Legend | None = None
        self._legend_width = 0.0
        self._note = figure.text(0, 0, "", color="#555555", size=8.5)

    def require_panes(self, count: int) -> None:
        while len(self.axes) < count:
            self.axes.append(self.figure.add_axes((0, 0, 1, 1)))

    def set_frame(self, frame: Frame) -> None:
        if frame == self.frame:
            return
        self.require_panes(len(frame.panes))
        for at, axes in enumerate(self.axes):
            axes.set_visible(at < len(frame.panes))
        for axes, pane in zip(self.axes, frame.panes, strict=False):
            axes.set_xlim(pane.box[0])
            axes.set_ylim(pane.box[1])
            family = families_for(pane.x_label + pane.y_label + pane.title)
            axes.set_xlabel(pane.x_label, family=family)
            axes.set_ylabel(pane.y_label, family=family)
            axes.set_title(pane.title, family=family)
        if frame.legend != self.frame.legend:
            self._set_legend(frame.legend)
        self.frame = frame
        # Equal scales must hold even if this frame is the one last drawn, and so is not drawn again.
        if any(pane.equal_scales for pane in frame.panes):
            self.lay_out()

    def _set_legend(self, entries: tuple[tuple[str, str], ...]) -> None:
        if self._legend:
            self._legend.remove()
        self._legend, self._legend_width = None, 0
        if entries:
            handles = [
                Patch(**AREAS[key]) if key in AREAS else Line2D([], [], **LINES[key]) for key, _ in entries
            ]
            texts = ["\n".join(_wrapped(line, 26) for line in text.split("\n")) for _, text in entries]
            self._legend = self.figure.legend(
                handles,
                texts,
                loc="upper left",
                prop={"family": families_for("".join(texts))},
                frameon=False,
                borderaxespad=0,
                handlelength=2.6,
                handletextpad=0.5,
                ncols=1 + len(entries) // LEGEND_ROWS,
                columnspacing=0.6,
                labelspacing=0.4,
            )
            # Never narrower than usual, so that an entry that comes and goes doesn't move the axes.
            self._legend_width = max(
                self._legend.get_window_extent().width * 72 / self.figure.dpi, LEGEND_WIDTH
            )

    def lay_out(self) -> None:
        """Fixed margins, with the legend beside the axes, where it can cover no data."""
        width, height = self.figure.get_size_inches() * 72
        self._note.set_text(_wrapped(self.frame.note, int((width - LEFT - RIGHT) / 4.7)))
        self._note.set_position((LEFT / width, 4 / height))
        bottom = BOTTOM + NOTE_LINE * len(self._note.get_text().splitlines())
        lefts = [_left_margin(pane.box[1]) for pane in self.frame.panes]
        room = max(width - self._legend_width - RIGHT - sum(lefts), 20)
        edge = 0.0
        for axes, pane, left in zip(self.axes, self.frame.panes, lefts, strict=False):
            size = room * pane.share / width, max(height - bottom - TOP, 10) / height
            axes.set_position(((edge + left) / width, bottom / height, *size))
            if pane.equal_scales:
                _equalise(axes, pane.box, np.multiply(size, (width, height)))
            edge += left + room * pane.share
        if self._legend:
            self._legend.set_bbox_to_anchor(((edge + 5) / width, 1 - TOP / height))

    def clear(self, layer: list[Artist]) -> None:
        while layer:
            layer.pop().remove()

    def _add(self, layer: list[Artist], artist: Artist, pane: int) -> None:
        artist.set_animated(self._layered)
        artist.set_zorder(3)
        self.axes[pane].add_artist(artist)
        layer.append(artist)

    def line(self, layer: list[Artist], points: Any, style: str, pane: int = 0, **changes: Any) -> None:
        """`points` is (2, n). NaN breaks the line."""
        if len(points[0]):
            self._add(layer, Line2D(points[0], points[1], gid=style, **LINES[style] | changes), pane)

    def label(self, layer: list[Artist], place: Floats, text: str, corner: Corner) -> None:
        """Add a short text at that corner of a point (2,)."""
        (x, y), (right, up) = place.tolist(), corner
        alignment = {"ha": "left" if right > 0 else "right", "va": "bottom" if up > 0 else "top"}
        look = {"textcoords": "offset points", **alignment, **label_look(text)}
        self._add(layer, Annotation(text, (x, y), (right * LABEL_GAP, up * LABEL_GAP), **look), 0)

    def shade(self, layer: list[Artist], outline: Path, style: str) -> None:
        """An area that may have several parts, and holes."""
        self._add(layer, PathPatch(outline, gid=style, **AREAS[style]), 0)

    def area(self, layer: list[Artist], corners: Floats, style: str, pane: int = 0) -> Polygon:
        """Return the polygon of `corners` (n, 2). One without any is not drawn."""
        polygon = Polygon(corners, gid=style, **AREAS[style])
        if len(corners):
            self._add(layer, polygon, pane)
        return polygon
