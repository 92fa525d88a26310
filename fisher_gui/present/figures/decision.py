"""A set's samples with every classifier's boundary. One feature is drawn as histograms."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import AutoLocator

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.karhunen_loeve import KarhunenLoeve
from fisher_gui.core.classifiers.linear import Linear
from fisher_gui.core.samples import MAX_CLASSES
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.plane import Box, plane_of
from fisher_gui.present.figures.boundaries import boundaries, boundary, curved_regions, regions, shown_methods
from fisher_gui.present.figures.histograms import Histograms
from fisher_gui.present.figures.plot import Frame, Pane, Plot, roomy_range
from fisher_gui.present.figures.scatter import Points, error_rings
from fisher_gui.present.methods import VIEWS, method_name
from fisher_gui.present.wording import names


class _DensityTicks(AutoLocator):
    """None beside the rows of points, where a density would read as negative."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        return [tick for tick in super().tick_values(vmin, vmax) if tick >= 0]


class DecisionPlot(Plot):
    points: Points | None = None
    has_typed = False  # whether the legend lists a typed sample
    _histograms: Histograms | None = None

    def show(
        self, analysis: Analysis, set_index: int, view: Box | None = None, typed: Sequence[float] = ()
    ) -> None:
        """`view` is the user's zoom. Without one the box holds the points, and the `typed` sample."""
        self.clear(self.data)
        experiment, self.has_typed = analysis.experiment, bool(typed)
        if not experiment.features or len(experiment.class_names) > MAX_CLASSES:
            self.points = None
            self.set_frame(Frame())
            return
        plane = plane_of(analysis)
        # The other methods make no use of them.
        self._has_means = bool(
            {"fisher", "bayes", "kl", "nearest-mean", "mahalanobis"} & set(experiment.settings.methods)
        )
        points = self.points = Points(analysis, set_index, plane, with_rest=True)
        self._histograms = Histograms(points) if len(plane.axes) == 1 else None
        recorded = self._place(points.unknown)
        self._data_box = _including(self._histograms.box if self._histograms else points.box(), recorded)
        box = view or self.box_with(typed)
        lines = {key: line for key, line in boundaries(analysis, plane, box, slow=False).items() if line.size}
        slow_methods = shown_methods(analysis, plane, slow=True)
        rings = error_rings(analysis, set_index)

        legend = points.legend("class")
        if self._histograms:
            legend += self._histograms.legend()
        elif points.means.size and self._has_means:
            legend.append(("mean", _("训练集的类均值") if set_index else _("类均值")))
        shown = [key for key in analysis.classifiers if key in lines or key in slow_methods]
        legend += [(key, _(VIEWS[key].boundary_title or VIEWS[key].title)) for key in shown]
        kl_axis = self._kl_axis()
        legend += [] if kl_axis is None else [("w line", _("K-L 方向及投影"))]
        legend += [("rest", _("其余样本（测试）"))] if points.is_rest.any() else []
        legend += [(style, title) for style, title, _wrong in rings]
        legend += [("recorded", _("待判样本"))] if recorded.size else []
        legend += [("typed sample", _("输入的样本"))] if typed else []
        x_title, y_title, *_rest = *names.axis_titles(points.analysis.experiment, points.plane), _("概率密度")
        pane = Pane(names.set_title(experiment, set_index), x_title, y_title, box)
        self.set_frame(
            Frame((pane,), tuple(legend), " ".join(filter(None, [self._note_on_lines(), points.note()])))
        )
        self.axes[0].yaxis.set_major_locator(_DensityTicks() if self._histograms else AutoLocator())

        self._shade(slow=False)
        if self._histograms:
            self._histograms.draw(self, box)
        self._draw_lines(lines)
        if kl_axis is not None:
            self._draw_projections(kl_axis)
        self.line(self.data, points.places[:, points.is_rest], "rest")
        points.draw(self)
        for style, _title, wrong in rings:
            self.line(self.data, points.places[:, wrong[points.shown]], style)
        if self._has_means and not self._histograms:
            points.draw_means(self)
        points.draw_unknown(self, recorded)

    def _kl_axis(self) -> Floats | None:
        """Return u (2,) if K-L is in focus on more classes than the projection figure takes."""
        assert self.points
        analysis = self.points.analysis
        kl = analysis.classifiers.get(analysis.focus)
        if (
            isinstance(kl, KarhunenLoeve)
            and analysis.training.class_count > 2
            and len(self.points.plane.axes) == 2
        ):
            return self.points.plane.axes @ kl.direction if self.points.plane.shows_truly(kl) else None
        return None

    def _draw_projections(self, axis: Floats) -> None:
        assert self.points
        points = self.points
        centre = points.plane.place(points.analysis.training.scatters.total.mean[:, None])
        reach = float(np.ptp(self.box, axis=1).sum())
        self.line(self.data, centre + np.outer(axis, [-reach, reach]), "w line")
        for label in points.classes:
            along = axis @ (points.places[:, points.labels == label] - centre)
            self.line(self.data, centre + np.outer(axis, along), f"foot{label}")

    def _shade(self, slow: bool) -> None:
        """The regions of the method in focus. A slow one's are drawn with its boundary."""
        assert self.points
        analysis, plane = self.points.analysis, self.points.plane
        classifier = analysis.classifiers.get(analysis.focus)
        if classifier is None or not plane.shows_truly(classifier):
            return
        if isinstance(classifier, Linear):
            if not slow:
                for label, corners in enumerate(
                    regions(classifier, plane, self.box, self.points.samples.class_count)
                ):
                    self.area(self.data, corners, f"region{label}")
        elif METHODS[analysis.focus].slow == slow:
            for label, outline in curved_regions(classifier, plane, self.box).items():
                self.shade(self.data, outline, f"region{label}")

    def _note_on_lines(self) -> str:
        assert self.points
        analysis, plane = self.points.analysis, self.points.plane
        if analysis.focus and not plane.shows_truly(analysis.classifiers[analysis.focus]):
            text = _("{method}还用到图上没有画出的方向，所以不画它的分界线。")
            return text.format(method=names.spaced(method_name(analysis.focus)).lstrip())
        return ""

    def _place(self, values: Floats, labels: Integers | None = None) -> Floats:
        """Return the places (2, n) in the figure of the samples (d, n)."""
        assert self.points
        places = self.points.plane.place(values)
        return self._histograms.in_rows(places, labels) if self._histograms else places

    @property
    def box(self) -> Box:
        return self.frame.panes[0].box

    def box_with(self, typed: Sequence[float]) -> Box:
        return _including(self._data_box, self._place(np.array(typed)[:, None])) if typed else self._data_box

    def add_boundaries(self, lines: Mapping[str, Floats]) -> None:
        """Those of the slow methods, which come later."""
        self._shade(slow=True)
        self._draw_lines(lines)

    def _draw_lines(self, lines: Mapping[str, Floats]) -> None:
        for key, line in lines.items():
            self.line(self.data, line, key)

    def mark(self, typed: Sequence[float], selected: Floats, selected_labels: Integers) -> None:
        """The typed sample (d,), and the selected samples (d, n)."""
        self.clear(self.overlay)
        if self.points:
            self.line(self.overlay, self._place(selected, selected_labels), "selected")
            if typed:
                self.line(self.overlay, self._place(np.array(typed)[:, None]), "typed sample")

    def mark_update(self, rule: Linear) -> None:
        """The boundary at one step of an iteration, if the plane can show it truly."""
        if self.points and self.points.plane.shows_truly(rule):
            self.line(self.overlay, boundary(rule, self.points.plane, self.box), "update")

    def nearest(self, x: float, y: float, reach: float) -> list[int]:
        """Return the samples at the point nearest to a place on the canvas, if within `reach` pixels."""
        if not self.points or not len(self.points.shown):
            return []
        distances = np.hypot(*(self.axes[0].transData.transform(self.points.places.T) - (x, y)).T)
        is_found = (distances <= min(distances.min(), reach)) & ~self.points.is_rest
        found: list[int] = self.points.shown[is_found].tolist()
        return found


def _including(box: Box, places: Floats) -> Box:
    first, second = (
        (low, high)
        if ((low < values) & (values < high)).all()
        else roomy_range(np.append(values, (low, high)))
        for (low, high), values in zip(box, places, strict=True)
    )
    return first, second
