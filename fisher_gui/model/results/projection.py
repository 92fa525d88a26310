"""One set projected on a linear rule's direction, or on a direction turned away from it."""

import math
from bisect import bisect_left

import numpy as np

from fisher_gui.core.classifiers.fisher_two import THRESHOLD, threshold_along
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.metrics import Confusion
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.plane import FEATURES, plane_of


class Projection:
    """The turn is in the drawn plane, with each axis in units of its within-class spread."""

    def __init__(self, analysis: Analysis, set_index: int, turn: float) -> None:
        """The analysis must have a `projected_method`."""
        options, plane = analysis.experiment.settings.options, plane_of(analysis)
        rule, scatters = analysis.linear_rules[analysis.projected_method], analysis.training.scatters
        self.weights = rule.weights
        if turn and len(plane.axes) == 2:
            spread = np.sqrt(np.vecdot(plane.axes @ scatters.within.matrix, plane.axes).clip(0))
            spread = spread if spread.all() else np.ones(2)
            # How much of each axis w holds.
            parts = rule.weights[list(plane.features)] if plane.kind == FEATURES else np.array([1.0, 0.0])
            cosine, sine = math.cos(math.radians(turn)), math.sin(math.radians(turn))
            turned = [[cosine, -sine], [sine, cosine]] @ (parts * spread) / spread
            self.weights = rule.weights + (turned - parts) @ plane.axes
        # J(w) of this direction and of the best, if Fisher is trained.
        fisher = analysis.fisher
        self.criterion = fisher.criterion(self.weights) if fisher else None
        self.best_criterion = fisher.criterion(fisher.weights) if fisher else None
        self.thresholds: dict[str, float] = {}
        if rule is fisher:
            for name in analysis.thresholds:
                self.thresholds[name] = threshold_along(
                    self.weights, scatters, options.changed(THRESHOLD, name)
                )
            self._origin = self.thresholds[options[THRESHOLD]]
        else:
            # The rule's value at the centre stays as it turns.
            self._origin = rule.threshold + float((self.weights - rule.weights) @ rule.centre)
        samples = analysis.sets[set_index].samples
        projected = self.weights @ samples.values
        self.classes = [np.sort(projected[samples.labels == label]) for label in (0, 1)]
        self._rule = rule
        self._unit = abs(float(rule.weights @ (scatters[0].mean - scatters[1].mean))) or 1.0

    def rule(self, shift: float) -> LinearRule:
        return LinearRule(
            self.weights, self._origin + shift * self._unit, self._rule.centre, self._rule.inherited
        )

    def shift_to(self, threshold: float) -> float:
        return (threshold - self._origin) / self._unit

    def confusion(self, shift: float) -> Confusion:
        """Return the confusion matrix with the threshold shifted.

        It bisects the sorted projections, so that a drag costs nothing at any size.
        """
        rule = self.rule(shift)

        def is_first(projected: float) -> bool:
            return not rule.choose(np.array([[projected], [rule.threshold]]))[0]

        counts = []
        for projected in self.classes:
            second = bisect_left(projected, True, key=is_first)
            counts.append((len(projected) - second, second))
        return Confusion(tuple(counts))
