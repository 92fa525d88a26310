"""The choices that classifiers are trained with."""

import math
from dataclasses import dataclass

from fisher_gui.core.problems import ProblemError

THRESHOLD_RULES = ("midpoint", "weighted", "prior")
COVARIANCES = ("full", "pooled", "independent")
DIVISORS = ("unbiased", "ml")


@dataclass(frozen=True)
class Options:
    """A value is checked where it is used, so a bad one stops only the classifiers that need it."""

    threshold: str = "midpoint"
    prior: float | None = 0.5  # P₁; None takes the sample's
    covariance: str = "full"
    divisor: str = "unbiased"
    losses: tuple[float, float] = (1.0, 1.0)
    window: float | None = None  # Parzen's h, in standard deviations; None takes Scott's rule
    neighbours: int = 5
    rule: tuple[float, ...] = ()  # the typed w, then its threshold

    def log_prior_odds(self, first_count: int, second_count: int) -> float:
        """ln(P₁/P₂)."""
        if self.prior is None:
            return math.log(first_count / second_count)
        if not 0 < self.prior < 1:
            raise ProblemError("bad_prior", setting="prior")
        return math.log(self.prior) - math.log(1 - self.prior)

    def log_loss_ratio(self) -> float:
        """ln(λ₁/λ₂)."""
        if min(self.losses) <= 0:
            raise ProblemError("bad_loss", setting="losses")
        return math.log(self.losses[0]) - math.log(self.losses[1])
