"""Fisher's linear discriminant."""

from functools import partial

import numpy as np

from fisher_gui.core.arrays import Floats, by_block, settle_ties
from fisher_gui.core.classifiers.base import LinearRule
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import Scatter, remaining_share, whitener


class Fisher(LinearRule):
    """w = Sw⁻¹(M₁ − M₂), at exactly the textbook's scale."""

    def __init__(self, samples: Samples, options: Options) -> None:
        self.samples = samples
        first, second = samples.scatters
        within = samples.within_scatter
        self.whitener = within_whitener(samples)
        self.mean_gap = first.mean - second.mean
        if not self.mean_gap.any():
            raise ProblemError("equal_means")
        weights = self.whitener @ self.mean_gap @ self.whitener
        super().__init__(weights, threshold_along(weights, samples, options), within.mean)

    @property
    def between_scatter(self) -> Floats:
        """Sb."""
        return np.outer(self.mean_gap, self.mean_gap)

    def criterion(self, weights: Floats) -> float:
        """J(w) = wᵀSb w / wᵀSw w, for any direction."""
        within = self.samples.within_scatter.matrix
        return float((weights @ self.mean_gap) ** 2 / (weights @ within @ weights))


def within_whitener(samples: Samples) -> Floats:
    within = samples.within_scatter
    needed = samples.dimension + 2
    if len(samples) < needed:
        raise ProblemError("too_few", count=len(samples), needed=needed)
    return whitener(within)


def _threshold_terms(first_count: int, second_count: int, options: Options) -> tuple[float, float]:
    """Every rule is a·m̃₁ + (1 − a)·m̃₂ − b. Returns a and b."""
    total = first_count + second_count
    if options.threshold == "weighted":
        return first_count / total, 0.0
    if options.threshold == "prior":
        return 0.5, options.log_prior_odds(first_count, second_count) / (total - 2)
    return 0.5, 0.0


def threshold_along(weights: Floats, samples: Samples, options: Options) -> float:
    first, second = samples.scatters
    share, shift = _threshold_terms(first.size, second.size, options)
    return share * float(weights @ first.mean) + (1 - share) * float(weights @ second.mean) - shift


def leave_one_out(samples: Samples, options: Options) -> Floats:
    """Each sample's score under the rule trained without it, by a rank-one update of Sw."""
    samples.require_per_class(2, "too_few_to_leave_out")
    whitening = within_whitener(samples)
    first, second = samples.scatters
    gap = (whitening @ (first.mean - second.mean))[:, None]

    def score_without(own: Scatter, sign: int, values: Floats) -> Floats:
        # In whitened coordinates Sw is the identity, and leaving u out makes it I − k·uuᵀ.
        offsets = whitening @ (values - own.mean[:, None])
        inflation = own.size / (own.size - 1)
        new_gap = gap - offsets * (sign / (own.size - 1))
        remaining = remaining_share(inflation * (offsets * offsets).sum(axis=0))
        weights = new_gap + offsets * (inflation * (offsets * new_gap).sum(axis=0) / remaining)
        share, shift = _threshold_terms(first.size - (sign > 0), second.size - (sign < 0), options)
        # x lies k·u from its class's new mean, and that mean lies a share of the gap from the threshold.
        from_threshold = inflation * offsets + ((sign > 0) - share) * new_gap
        left_out: Floats = (weights * from_threshold).sum(axis=0) + shift
        return left_out

    scores = np.empty(len(samples))
    for own, members, sign in ((first, samples.is_first, 1), (second, ~samples.is_first, -1)):
        rows = members.nonzero()[0]
        scores[rows] = by_block(partial(score_without, own, sign), samples.values.take(rows, axis=1))
    return settle_ties(scores, 1e-12 / len(samples))
