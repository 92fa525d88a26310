"""Fisher's linear discriminant for two classes."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from fisher_gui.core.arrays import Floats, by_block
from fisher_gui.core.classifiers.base import NESTED_ROUNDING
from fisher_gui.core.classifiers.leaving_out import refit_gaps, remaining_share
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.options import Choice, Options, log_priors
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import ClassScatters

THRESHOLD = Choice("threshold", "midpoint", ("midpoint", "weighted", "prior"))


class Fisher(LinearRule):
    def __init__(self, scatters: ClassScatters, options: Options) -> None:
        self.scatters = scatters
        whitener = scatters.within_inverse.whitener
        self.mean_gap = scatters[0].mean - scatters[1].mean
        if not self.mean_gap.any():
            raise ProblemError("equal_means")
        # w = Sw⁻¹(M₁ − M₂), with Sw⁻¹ = WᵀW, at exactly the textbook's scale.
        weights = whitener.T @ (whitener @ self.mean_gap)
        # Inverting Sw rounds too, and a tie must outlast that. w shrinks as 1 / N.
        inherited = NESTED_ROUNDING / scatters.within.size
        super().__init__(
            weights, threshold_along(weights, scatters, options), scatters.within.mean, inherited
        )

    @property
    def between_scatter(self) -> Floats:
        """Sb = (M₁ − M₂)(M₁ − M₂)ᵀ."""
        return np.outer(self.mean_gap, self.mean_gap)

    def criterion(self, weights: Floats) -> float:
        """Return J(w) = wᵀSb w / wᵀSw w, for any direction. It is infinite along one with no spread."""
        spread = float(weights @ self.scatters.within.matrix @ weights)
        return float(weights @ self.mean_gap) ** 2 / spread if spread > 0 else math.inf


def threshold_terms(counts: Sequence[int], options: Options) -> tuple[float, float]:
    """Return the share and the shift. Every threshold is share·m̃₁ + (1 − share)·m̃₂ − shift."""
    rule, total = options[THRESHOLD], sum(counts)
    if rule == "weighted":
        return counts[0] / total, 0.0
    if rule == "prior":
        first, second = log_priors(options, counts)
        return 0.5, (first - second) / (total - 2)
    return 0.5, 0.0


def threshold_along(weights: Floats, scatters: ClassScatters, options: Options) -> float:
    first, second = scatters
    share, shift = threshold_terms((first.size, second.size), options)
    return share * float(weights @ first.mean) + (1 - share) * float(weights @ second.mean) - shift


def leave_one_out(samples: Samples, options: Options) -> Floats:
    """Return each sample's G(x) under the rule trained without it, over a row of zeros.

    Leaving a sample out is a rank-one update of Sw.
    """
    scatters = samples.scatters
    scatters.require_per_class(2, "too_few_to_leave_out")
    whitener = scatters.within_inverse.whitener
    gap = (whitener @ (scatters[0].mean - scatters[1].mean))[:, None]

    def score_without(label: int, values: Floats) -> Floats:
        scatter, counts = scatters[label], scatters.counts
        counts[label] -= 1
        # In whitened coordinates Sw is the identity, and leaving u out makes it I − k·uuᵀ.
        offsets = whitener @ (values - scatter.mean[:, None])
        inflation = scatter.size / (scatter.size - 1)
        new_gap = gap + offsets * ((1 if label else -1) / (scatter.size - 1))
        remaining = remaining_share(inflation * (offsets * offsets).sum(axis=0))
        weights = new_gap + offsets * (inflation * (offsets * new_gap).sum(axis=0) / remaining)
        share, shift = threshold_terms(counts, options)
        # x lies k·u from its class's new mean, and that mean lies a share of the gap from the threshold.
        from_threshold = inflation * offsets + (1 - label - share) * new_gap
        left_out: Floats = (weights * from_threshold).sum(axis=0) + shift
        return left_out

    discriminants = np.zeros((2, len(samples)))
    scores = discriminants[0]
    for label in (0, 1):
        rows = samples.members(label)
        scores[rows] = by_block(partial(score_without, label), samples.values.take(rows, axis=1))
    # Only rounding keeps these from a tie.
    scores[np.abs(scores) <= 1e-12 / len(samples)] = 0.0
    return refit_gaps(discriminants, samples, lambda fewer: Fisher(fewer.scatters, options))
