"""A set's points on a plane, as the decision and projection figures both show them."""

from typing import Any

import numpy as np

from fisher_gui.core.arrays import Flags, Floats
from fisher_gui.core.samples import Samples
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.plane import Box, Plane, Range
from fisher_gui.model.results.unknown import MAX_LISTED_UNKNOWN
from fisher_gui.people.measures import EMPTY_AXES
from fisher_gui.present.figures.labels import CORNERS, free_corners
from fisher_gui.present.figures.plot import Plot, roomy_range
from fisher_gui.present.methods import method_name
from fisher_gui.present.tables.unknown_table import unknown_labels
from fisher_gui.present.wording import names

FEW_POINTS, MAX_POINTS = 40, 3000
LEGEND_NAME_WIDTH, MAX_LABELS = 24, 30


def error_rings(analysis: Analysis, set_index: int) -> list[tuple[str, str, Flags]]:
    """Return the errors of the method in focus. One mark to a point, since two would hide it."""

    def errors_of(key: str) -> Flags:
        parts = [analysis.outcomes_on(set_index), {} if set_index else analysis.outcomes_on_rest]
        return np.concatenate([outcomes[key].wrong for outcomes in parts if outcomes])

    focus, outcomes = analysis.focus, analysis.outcomes_on(set_index)
    if focus not in outcomes:
        return []
    wrong = errors_of(focus)
    rings = [("wrong", _("{method}错分").format(method=names.spaced(method_name(focus)).lstrip()), wrong)]
    if focus == "fisher" and "bayes" in outcomes:
        rings.append(("wrong only", _("仅 Bayes 错分"), errors_of("bayes") & ~wrong))
    return [ring for ring in rings if ring[2].any()]


class Points:
    def __init__(self, analysis: Analysis, set_index: int, plane: Plane, with_rest: bool = False) -> None:
        """`with_rest`, the rows that a training set leaves for testing follow those that it trains on."""
        self.analysis, self.plane = analysis, plane
        self.samples = used = analysis.sets[set_index].samples
        if with_rest and len(rest := analysis.sets[set_index].rest):
            values, labels = np.hstack([used.values, rest.values]), np.append(used.labels, rest.labels)
            self.samples = Samples(values, labels, used.class_count)
        count = len(self.samples)
        self.shown = np.arange(count)
        if count > MAX_POINTS:
            self.shown = np.sort(np.random.default_rng(0).choice(count, MAX_POINTS, replace=False))
        self.is_rest = self.shown >= len(used)
        self.places: Floats = plane.place(self.samples.values.take(self.shown, axis=1))
        self.labels = self.samples.labels[self.shown]
        self.classes = [label for label, size in enumerate(self.samples.counts) if size]
        self.unknown = analysis.unknown.values[:, :MAX_LISTED_UNKNOWN]  # (d, n), the samples to classify
        # The training set's class means, since those are what the rule was made from.
        self.means = np.empty((len(plane.axes), 0))
        if min(analysis.training.counts, default=0) > 1:
            self.means = plane.place(analysis.training.scatters.means.T)

    def box(self) -> Box:
        ranges = self.ranges()
        return ranges[0], ranges[-1]

    def ranges(self) -> list[Range]:
        """Return each axis's range, around the points, the samples to classify and the class means.

        The means keep the boundary in view.
        """
        places = self.places if len(self.shown) else self.plane.place(self.analysis.training.values)
        ranges = [
            roomy_range(values) for values in np.hstack([places, self.means, self.plane.place(self.unknown)])
        ]
        if not places.size:
            features = self.analysis.experiment.features
            ranges = [EMPTY_AXES.get(features[index], (-5.0, 5.0)) for index in self.plane.features] or ranges
        return ranges

    def note(self) -> str:
        if not len(self.samples) and not self.unknown.size:
            return _("这个数据集还没有可用的样本。")
        if len(self.shown) < len(self.samples):
            text = _("图中随机画出 {total:,} 个样本中的 {count:,} 个；统计仍使用全部样本。")
            return text.format(total=len(self.samples), count=len(self.shown))
        return ""

    def legend(self, style: str) -> list[tuple[str, str]]:
        """Return a style and a title for each class that the set has."""
        experiment = self.analysis.experiment
        titles = names.class_names(experiment)
        if max(map(len, titles), default=0) > LEGEND_NAME_WIDTH // 2:
            titles = names.short_names(titles, LEGEND_NAME_WIDTH)
        return [(f"{style}{label}", titles[label]) for label in self.classes]

    def draw(self, plot: Plot) -> None:
        # A textbook's handful of points would be lost at the size that suits hundreds.
        larger: dict[str, Any] = {"markersize": 6.5} if len(self.shown) <= FEW_POINTS else {}
        for label in self.classes:
            plot.line(plot.data, self.places[:, self.labels == label], f"class{label}", **larger)

    def draw_unknown(self, plot: Plot, places: Floats) -> None:
        """A crowd of them goes without labels."""
        plot.line(plot.data, places, "recorded")
        if not 0 < places.shape[1] <= MAX_LABELS:
            return
        titles = unknown_labels(self.analysis, MAX_LABELS)
        corners = [CORNERS[0]] * len(titles)
        if len(self.plane.axes) == 2:
            corners = free_corners(places, titles, np.hstack([self.places, self.means]), self.box())
        for place, title, corner in zip(places.T, titles, corners, strict=True):
            plot.label(plot.data, place, title, corner)

    def draw_means(self, plot: Plot) -> None:
        for label, place in enumerate(self.means.T):
            plot.line(plot.data, place[:, None], f"mean{label}")
