"""The textbook's picture: the samples dropped onto the line of w, beside their histograms along it."""

import numpy as np
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.karhunen_loeve import KarhunenLoeve
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.plane import plane_of
from fisher_gui.model.results.projection import Projection
from fisher_gui.present.figures.bins import Bins, bin_count
from fisher_gui.present.figures.plot import Frame, Pane, Plot, bar_corners, roomy_range
from fisher_gui.present.figures.scatter import FEW_POINTS, Points
from fisher_gui.present.methods import method_name
from fisher_gui.present.methods.fisher import THRESHOLD_NAMES
from fisher_gui.present.wording import names

MAX_DROPS = 250  # more lines than this would only shade the picture
REACH = 20  # how far a whole line is drawn, in spans of the box


class ProjectionPlot(Plot):
    """The points stay in the data layer. All that turning and dragging move is in the overlay."""

    projection: Projection | None = None

    def show(self, analysis: Analysis, set_index: int) -> None:
        self.clear(self.data)
        self.clear(self.overlay)
        self._analysis, self._set_index, self.projection = analysis, set_index, None
        self._turned_pane: tuple[Bins, Pane] | None = None
        self._method = analysis.projected_method
        if (rule := analysis.linear_rules.get(self._method)) is None:
            self.set_frame(Frame())
            return
        plane = plane_of(analysis)
        self._scale = float(np.linalg.norm(plane.axes[0]))  # a drawn length, over the true one
        self._points = Points(analysis, set_index, plane)
        self._has_line = len(plane.axes) == 2 and plane.shows_truly(rule)
        self._centre = plane.place(rule.centre[:, None])
        self.require_panes(1)
        if len(plane.axes) == 2:
            self._points.draw(self)
            self._points.draw_means(self)
            self._points.draw_unknown(self, plane.place(self._points.unknown))
        if self._has_kl_axis:
            kl = analysis.classifiers["kl"]
            assert isinstance(kl, KarhunenLoeve)
            mean = plane.place(analysis.training.scatters.total.mean[:, None])
            self.line(self.data, self._whole_line(mean, plane.axes @ kl.direction), "kl axis")

    @property
    def _has_kl_axis(self) -> bool:
        return "kl" in self._analysis.classifiers and self._analysis.training.dimension == 2

    @property
    def histogram_pane(self) -> int:
        return len(self.frame.panes) - 1

    def _set_frame(self, histograms: Pane) -> None:
        points, title = self._points, names.set_title(self._analysis.experiment, self._set_index)
        legend, panes = points.legend("bars"), [histograms._replace(title=f"{title} {histograms.title}")]
        if len(points.plane.axes) == 2:
            x_title, y_title = names.axis_titles(points.analysis.experiment, points.plane)
            panes = [
                Pane(title, x_title, y_title, points.box(), 0.56, self._has_line),
                histograms._replace(share=0.44),
            ]
            legend = [*points.legend("class"), ("mean", _("类均值")), *legend]
        if points.unknown.size:
            legend.append(("recorded", _("待判样本")))
        if self._has_line:
            legend += [("w line", _("投影方向 w")), ("threshold", _("阈值点"))]
        legend += [("kl axis", _("K-L 方向"))] if self._has_kl_axis else []
        legend.append(
            (
                self._method,
                _("{method}分界线").format(method=names.spaced(method_name(self._method)).lstrip()),
            )
        )
        legend += [(rule, _(THRESHOLD_NAMES[rule])) for rule in self._marked]
        self.set_frame(Frame(tuple(panes), tuple(legend), points.note()))
        for at, axes in enumerate(self.axes):
            axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
            axes.yaxis.set_major_locator(
                MaxNLocator("auto", steps=[1, 2, 5, 10], integer=at == self.histogram_pane)
            )

    def turn(self, degrees: float) -> None:
        """Project on the rule's direction, turned by so much."""
        self.clear(self.overlay)
        if not self._method:
            return
        projection = self.projection = Projection(self._analysis, self._set_index, degrees)
        # Turned, the axis is the distance along the line, so that the frame can stay while the line turns.
        self._zero, self._unit = 0.0, 1.0
        has_others = np.ptp([0, *np.diff(list(projection.thresholds.values()))]) > projection.rule(0).rounding
        self._marked = projection.thresholds if has_others and not degrees else {}
        if degrees:
            self._zero, self._unit = self._distance_scale(projection)
            self._bins, pane = self._turned_pane = self._turned_pane or self._pane_for_turning()
        else:
            self._bins, pane = self._pane_along_w(projection)
        # High enough for any threshold, so that the frame can stay while it is dragged.
        peak = self._bins.peak([(projected - self._zero) / self._unit for projected in projection.classes])
        top = max(pane.box[1][1], roomy_range(np.array([0, 1, peak]))[1])
        self._set_frame(pane._replace(box=(pane.box[0], (0, top))))
        self._bars: dict[int, Polygon] = {}
        for label in self._points.classes:
            # `cut` gives them their shape.
            self._bars[label] = self.area(self.overlay, np.zeros((3, 2)), f"bars{label}", self.histogram_pane)
            # With a handful of samples, a bar hides how near the threshold they lie.
            if len(self._points.shown) <= FEW_POINTS:
                places = (projection.classes[label] - self._zero) / self._unit
                heights = np.full(len(places), top * (0.04 + 0.05 * label))
                self.line(
                    self.overlay, (places, heights), f"class{label}", self.histogram_pane, markersize=6.5
                )
        places = (projection.weights @ self._points.unknown - self._zero) / self._unit
        self.line(self.overlay, (places, np.full(len(places), top * 0.16)), "recorded", self.histogram_pane)
        for rule, value in self._marked.items():
            self.line(self.overlay, ([value, value], [0, top]), rule, self.histogram_pane)
        if self._has_line:
            self._drop_onto_line(projection)
        self._uncut = len(self.overlay)

    def _count_title(self) -> str:
        return names.by_subject(self._analysis.experiment, _("人数"), _("样本数"))

    def _distance_scale(self, projection: Projection) -> tuple[float, float]:
        """Return the projection at the means' midpoint, and its change over a drawn length of 1."""
        length = float(np.linalg.norm(projection.weights))
        return float(projection.weights @ projection.rule(0).centre), length / self._scale

    def _pane_along_w(self, projection: Projection) -> tuple[Bins, Pane]:
        if len(projection.weights) == 1:
            # Bins of whole units of the feature, scaled by w.
            bins = Bins.of(self._points.samples.values[0]).scaled(float(projection.weights[0]))
        else:
            bins = Bins.of(np.concatenate(projection.classes))
        reach = [bins.low - bins.width / 2, bins.high + bins.width / 2] if self._points.classes else []
        reach += (projection.weights @ self._points.unknown).tolist()
        span = roomy_range(np.array([*reach, projection.rule(0).threshold, *projection.thresholds.values()]))
        return bins, Pane(_("在 w 上的投影"), "y = wᵀx", self._count_title(), (span, (0, 1)))

    def _pane_for_turning(self) -> tuple[Bins, Pane]:
        """Return bins and a pane that are wide and high enough for every direction."""
        along = []
        for degrees in range(-90, 90, 15):
            projection = Projection(self._analysis, self._set_index, degrees)
            zero, unit = self._distance_scale(projection)
            along += [(projected - zero) / unit for projected in projection.classes]
        reach = 1.05 * (max(float(np.abs(part).max(initial=0)) for part in along) or 1.0)
        bins = Bins(-reach, reach, 2 * reach / bin_count(len(self._points.samples)))
        top = roomy_range(np.array([0, 1.1 * bins.peak(along) + 1]))[1]
        box = roomy_range(np.array([-reach, reach])), (0, top)
        return bins, Pane(_("方向转动后的投影"), _("相对中点的位置"), self._count_title(), box)

    def _direction(self, projection: Projection) -> Floats:
        along = self._points.plane.axes @ projection.weights
        return along / float(np.linalg.norm(along))

    def _whole_line(self, through: Floats, direction: Floats) -> Floats:
        reach = REACH * float(np.ptp(self._points.box(), axis=1).max())
        return through + np.outer(direction, [-reach, reach])

    def _drop_onto_line(self, projection: Projection) -> None:
        points, direction = self._points, self._direction(projection)

        def feet_of(places: Floats) -> Floats:
            return self._centre + np.outer(direction, direction @ (places - self._centre))

        def drops(places: Floats) -> Floats:
            return np.stack([places, feet_of(places), np.full_like(places, np.nan)], axis=2).reshape(2, -1)

        step, is_crowded = 1 + len(points.shown) // MAX_DROPS, len(points.shown) > FEW_POINTS
        self.line(self.overlay, self._whole_line(self._centre, direction), "w line")
        for label in points.classes:
            places = points.places[:, points.labels == label][:, ::step]
            # Smoothing hundreds of faint lines would cost more than all the rest.
            self.line(
                self.overlay,
                drops(places),
                f"drop{label}",
                alpha=0.16 if is_crowded else 0.6,
                antialiased=not is_crowded,
            )
            self.line(self.overlay, feet_of(places), f"foot{label}")
        for label, foot in enumerate(feet_of(points.means).T):
            self.line(self.overlay, foot[:, None], f"mean{label}", markersize=8)

    def threshold_at(self, x: float) -> float:
        """Return the threshold at a place on the histograms' axis."""
        return x * self._unit + self._zero

    def cut(self, shift: float) -> None:
        """Draw the threshold, its boundary and the bars on either side, `shift` away from the rule's."""
        if self.projection is None:
            return
        while len(self.overlay) > self._uncut:
            self.overlay.pop().remove()
        rule = self.projection.rule(shift)
        # It stops short of the top, so that the threshold that it lies on still shows.
        place, top = (rule.threshold - self._zero) / self._unit, self.frame.panes[-1].box[1][1] * 0.9
        self.line(self.overlay, ([place, place], [0, top]), self._method, self.histogram_pane)
        edges = self._bins.edges([place, *self._marked.values()])
        # A sample on an edge counts below it, as one on the threshold goes to the second class.
        limits = self._zero + edges * self._unit + self.projection.rule(0).rounding
        for label, bars in self._bars.items():
            counts = np.diff(np.searchsorted(self.projection.classes[label], limits, side="right"))
            bars.set_xy(bar_corners(counts.astype(float), edges))
        if self._has_line:
            direction = self._direction(self.projection)
            distance = (rule.threshold - rule.weights @ rule.centre) / np.linalg.norm(rule.weights)
            crossing = self._centre + self._scale * distance * direction[:, None]
            self.line(
                self.overlay,
                self._whole_line(crossing, np.array([-direction[1], direction[0]])),
                self._method,
            )
            self.line(self.overlay, crossing, "threshold")
