"""A set's samples with every classifier's boundary. One feature is drawn as histograms."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import AutoLocator

from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.classifiers.linear import Linear, LinearRule
from fisher_gui.core.samples import MAX_CLASSES
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.plane import Box, plane_of
from fisher_gui.present.figures.boundaries import boundaries, boundary, regions, shown_methods
from fisher_gui.present.figures.histograms import Histograms
from fisher_gui.present.figures.plot import Frame, Pane, Plot, roomy_range
from fisher_gui.present.figures.scatter import Points
from fisher_gui.present.methods import VIEWS
from fisher_gui.present.wording import names


class _DensityTicks(AutoLocator):
    """None beside the rows of points, where a density would read as negative."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        return [tick for tick in super().tick_values(vmin, vmax) if tick >= 0]


def _rings(analysis: Analysis, set_index: int) -> list[tuple[str, str, Flags]]:
    """One mark to a point, since most errors are shared and two marks would hide it."""
    outcomes = analysis.outcomes_on(set_index)
    if "fisher" not in outcomes:
        return []
    wrong = outcomes["fisher"].wrong
    rings = [("wrong fisher", _("Fisher 错分"), wrong)]
    if "bayes" in outcomes:
        rings.append(("wrong bayes", _("仅 Bayes 错分"), outcomes["bayes"].wrong & ~wrong))
    return [ring for ring in rings if ring[2].any()]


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
        points = self.points = Points(analysis, set_index, plane)
        self._histograms = Histograms(points) if len(plane.axes) == 1 else None
        recorded = self._place(
            np.reshape(experiment.with_every_feature(experiment.recorded), (-1, len(experiment.features))).T
        )
        self._data_box = _including(self._histograms.box if self._histograms else points.box(), recorded)
        box = view or self.box_with(typed)
        lines = {key: line for key, line in boundaries(analysis, plane, box, slow=False).items() if line.size}
        slow_methods = shown_methods(analysis, plane, slow=True)
        rings = _rings(analysis, set_index)

        legend = points.legend("class")
        if self._histograms:
            legend += self._histograms.legend()
        elif points.means.size:
            legend.append(("mean", _("训练集的类均值") if set_index else _("类均值")))
        shown = [key for key in analysis.classifiers if key in lines or key in slow_methods]
        legend += [(key, _(VIEWS[key].boundary_title or VIEWS[key].title)) for key in shown]
        legend += [(style, title) for style, title, _wrong in rings]
        legend += [("recorded", _("已记入报告"))] if recorded.size else []
        legend += [("typed sample", _("待判样本"))] if typed else []
        x_title, y_title, *_rest = *names.axis_titles(points.analysis.experiment, points.plane), _("概率密度")
        pane = Pane(names.set_title(experiment, set_index), x_title, y_title, box)
        self.set_frame(
            Frame((pane,), tuple(legend), " ".join(filter(None, [self._note_on_lines(), points.note()])))
        )
        self.axes[0].yaxis.set_major_locator(_DensityTicks() if self._histograms else AutoLocator())

        fisher = analysis.classifiers.get("fisher")
        if isinstance(fisher, Linear) and plane.shows_truly(fisher):
            for label, corners in enumerate(regions(fisher, plane, box, points.samples.class_count)):
                self.area(self.data, corners, f"region{label}")
        if self._histograms:
            self._histograms.draw(self, box)
        self.add_boundaries(lines)
        points.draw(self)
        for style, _title, wrong in rings:
            self.line(self.data, points.places[:, wrong[points.shown]], style)
        if not self._histograms:
            points.draw_means(self)
        self.line(self.data, recorded, "recorded")

    def _note_on_lines(self) -> str:
        assert self.points
        classifiers, plane = self.points.analysis.classifiers, self.points.plane
        if "fisher" in classifiers and not plane.shows_truly(classifiers["fisher"]):
            return _("判别还用到图上没有画出的方向，所以不画分界线。")
        return ""

    def _place(self, values: Floats, labels: Integers | None = None) -> Floats:
        """(d, n) to (2, n)."""
        assert self.points
        places = self.points.plane.place(values)
        return self._histograms.in_rows(places, labels) if self._histograms else places

    @property
    def box(self) -> Box:
        return self.frame.panes[0].box

    def box_with(self, typed: Sequence[float]) -> Box:
        return _including(self._data_box, self._place(np.array(typed)[:, None])) if typed else self._data_box

    def add_boundaries(self, lines: Mapping[str, Floats]) -> None:
        for key, line in lines.items():
            self.line(self.data, line, key)

    def mark(self, typed: Sequence[float], selected: Floats, selected_labels: Integers) -> None:
        """The typed sample (d,), and the selected samples (d, n)."""
        self.clear(self.overlay)
        if self.points:
            self.line(self.overlay, self._place(selected, selected_labels), "selected")
            if typed:
                self.line(self.overlay, self._place(np.array(typed)[:, None]), "typed sample")

    def mark_update(self, vector: Floats) -> None:
        """The line of one of the perceptron's a, if the plane can show it truly."""
        rule = LinearRule(vector[:-1], -float(vector[-1]), np.zeros(len(vector) - 1))
        if self.points and self.points.plane.shows_truly(rule):
            self.line(self.overlay, boundary(rule, self.points.plane, self.box), "update")

    def nearest(self, x: float, y: float, reach: float) -> list[int]:
        """The samples at the point nearest to a place on the canvas, if it is within `reach` pixels."""
        if not self.points or not len(self.points.shown):
            return []
        distances = np.hypot(*(self.axes[0].transData.transform(self.points.places.T) - (x, y)).T)
        found: list[int] = self.points.shown[distances <= min(distances.min(), reach)].tolist()
        return found


def _including(box: Box, places: Floats) -> Box:
    first, second = (
        (low, high)
        if ((low < values) & (values < high)).all()
        else roomy_range(np.append(values, (low, high)))
        for (low, high), values in zip(box, places, strict=True)
    )
    return first, second
