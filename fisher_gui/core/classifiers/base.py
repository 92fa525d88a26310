"""What every trained classifier offers, and the two kinds that several methods share."""

from abc import ABC, abstractmethod

import numpy as np

from fisher_gui.core.arrays import EPSILON, Floats, by_block, settle_ties


class Classifier(ABC):
    @abstractmethod
    def score(self, values: Floats) -> Floats:
        """(d, n) to (n,). A score above 0 is class 1; a tie is class 2."""

    def posterior(self, scores: Floats) -> Floats | None:
        """P(class 1 | x) from the scores, where the method has one."""
        return None


class LinearRule(Classifier):
    """G(x) = wᵀx − threshold. `centre` (d,) is a typical sample, which sets the size of rounding errors."""

    def __init__(self, weights: Floats, threshold: float, centre: Floats) -> None:
        self.weights = weights
        self.threshold = threshold
        self.centre = centre
        self.rounding = 16 * EPSILON * (abs(threshold) + float(np.abs(weights * centre).sum()))

    def score(self, values: Floats) -> Floats:
        return by_block(self._score_block, values)

    def _score_block(self, values: Floats) -> Floats:
        scores = self.weights @ values
        scores -= self.threshold
        return settle_ties(scores, self.rounding)

    def rounded(self, digits: int) -> "LinearRule":
        """The rule as it reads with so many significant digits."""
        *weights, threshold = (float(f"{value:.{digits}g}") for value in (*self.weights, self.threshold))
        return LinearRule(np.array(weights), threshold, self.centre)


class RiskRule(Classifier):
    """Scores are ln(λ₁P(1|x) / λ₂P(2|x)), so their sign is the minimum-risk decision."""

    ROUNDING = 1e-12

    log_loss_ratio: float

    def posterior(self, scores: Floats) -> Floats:
        return np.exp(-np.logaddexp(0, self.log_loss_ratio - scores))
