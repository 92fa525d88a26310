"""One set projected on Fisher's direction, or on a direction turned away from it."""

import math
from bisect import bisect_left

import numpy as np

from fisher_gui.core.classifiers.fisher_two import THRESHOLD, Fisher, threshold_along
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.metrics import Confusion
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.plane import FEATURES, plane_of


class Projection:
    """The turn is in the drawn plane, with each axis in units of its within-class spread."""

    def __init__(self, analysis: Analysis, fisher: Fisher, set_index: int, turn: float) -> None:
        options, plane = analysis.experiment.settings.options, plane_of(analysis)
        self.weights = fisher.weights
        if turn and len(plane.axes) == 2:
            spread = np.sqrt(np.vecdot(plane.axes @ fisher.scatters.within.matrix, plane.axes))
            # How much of each axis w holds.
            parts = fisher.weights[list(plane.features)] if plane.kind == FEATURES else np.array([1.0, 0.0])
            cosine, sine = math.cos(math.radians(turn)), math.sin(math.radians(turn))
            turned = [[cosine, -sine], [sine, cosine]] @ (parts * spread) / spread
            self.weights = fisher.weights + (turned - parts) @ plane.axes
        self.criterion = fisher.criterion(self.weights)
        self.best_criterion = fisher.criterion(fisher.weights)
        self.thresholds = {
            rule: threshold_along(self.weights, fisher.scatters, options.changed(THRESHOLD, rule))
            for rule in analysis.thresholds
        }
        samples = analysis.sets[set_index].samples
        projected = self.weights @ samples.values
        self.classes = [np.sort(projected[samples.labels == label]) for label in (0, 1)]
        self._fisher = fisher
        self._origin = self.thresholds[options[THRESHOLD]]
        self._unit = float(fisher.weights @ fisher.mean_gap)

    def rule(self, shift: float) -> LinearRule:
        return LinearRule(
            self.weights, self._origin + shift * self._unit, self._fisher.centre, self._fisher.inherited
        )

    def shift_to(self, threshold: float) -> float:
        return (threshold - self._origin) / self._unit

    def confusion(self, shift: float) -> Confusion:
        """By bisection in the sorted projections, so that a drag costs nothing at any size."""
        rule = self.rule(shift)

        def is_first(projected: float) -> bool:
            return not rule.choose(np.array([[projected], [rule.threshold]]))[0]

        counts = []
        for projected in self.classes:
            second = bisect_left(projected, True, key=is_first)
            counts.append((len(projected) - second, second))
        return Confusion(tuple(counts))
