"""The axes on which a figure shows the samples."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.classifiers.fisher import directions
from fisher_gui.core.classifiers.karhunen_loeve import KarhunenLoeve
from fisher_gui.core.classifiers.linear import Linear
from fisher_gui.model.results.analysis import Analysis

Range = tuple[float, float]
Box = tuple[Range, Range]  # a part of a plane

FEATURES, ALONG_W, ALONG_U, DISCRIMINANTS = "features", "along w", "along u", "discriminants"


@dataclass(eq=False)
class Plane:
    """A sample x is drawn at `axes` @ (x − `origin`)."""

    kind: str
    axes: Floats  # (1 to 3, d)
    origin: Floats  # (d,)
    features: tuple[int, ...] = ()  # which are on the axes, for FEATURES
    shares: tuple[float, ...] = ()  # of the separation, for DISCRIMINANTS

    def place(self, values: Floats) -> Floats:
        """Return where the samples are drawn: (d, n) to (1 to 3, n)."""
        if self.kind == FEATURES:
            return values[list(self.features)]
        return self.axes @ (values - self.origin[:, None])

    @cached_property
    def _inverse(self) -> Floats:
        lengths = np.linalg.norm(self.axes, axis=1)
        inverse: Floats = np.linalg.pinv(self.axes / lengths[:, None]) / lengths
        return inverse

    def sample_at(self, places: Floats) -> Floats:
        """Return a sample (d, n) for each place."""
        return self._inverse @ places + self.origin[:, None]

    def shows_truly(self, classifier: Classifier) -> bool:
        """Return whether a sample's place settles its class.

        If not, no boundary could separate the drawn points.
        """
        if len(self.axes) == len(self.origin):
            return True
        if not isinstance(classifier, Linear):
            return False
        weights = np.array([rule.weights for rule in classifier.pair_rules().values()])
        missed = np.abs(weights - weights @ self._inverse @ self.axes)
        return bool((missed <= 1e-7 * np.abs(weights).max(axis=0) + 1e-13 * np.abs(weights).max()).all())


def feature_axes(drawn: tuple[int, ...], dimension: int) -> Plane:
    return Plane(FEATURES, np.eye(dimension)[list(drawn)], np.zeros(dimension), drawn)


def _widest_across(weights: Floats, within: Floats) -> Floats:
    """Return the direction of most within-class spread at right angles to w."""
    length = np.linalg.norm(weights)
    across = np.eye(len(weights)) - np.outer(weights / length, weights / length)
    # If a singular Sw leaves no spread there, any direction at right angles will do.
    spread = across @ within @ across + 1e-12 * (np.trace(within) or 1.0) * across
    widest = np.linalg.eigh(spread)[1][:, -1]
    # As long as w, so that the first axis reads wᵀx and right angles stay right.
    scaled: Floats = widest * np.sign(widest[np.abs(widest).argmax()]) * length
    return scaled


def plane_of(analysis: Analysis) -> Plane:
    """Return the plane to draw the samples on.

    It is the features themselves if there are two, or the user chose two. Else it is where a rule separates
    best.
    """
    names, chosen = analysis.experiment.settings.features, analysis.experiment.drawn_features
    rule, kl = analysis.linear_rules.get(analysis.projected_method), analysis.classifiers.get(analysis.focus)
    along = None
    if rule:
        along = rule.weights
    elif isinstance(kl, KarhunenLoeve):
        along = kl.direction
    has_directions = "fisher" in analysis.classifiers and analysis.training.scatters.within_inverse.rank > 1
    if len(names) <= 2 or len(chosen) == 2 or (along is None and not has_directions):
        return feature_axes(tuple(dict.fromkeys([*chosen, *range(len(names))]))[:2], len(names))
    scatters = analysis.training.scatters
    if along is not None:
        drawn_axes = np.array([along, _widest_across(along, scatters.within.matrix)])
        return Plane(ALONG_W if rule else ALONG_U, drawn_axes, np.zeros(len(names)))
    found = directions(scatters)
    return Plane(
        DISCRIMINANTS, found.vectors[:2], scatters.total.mean, shares=tuple(found.shares[:2].tolist())
    )
