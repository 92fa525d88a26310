"""Classifying along a K-L axis: the first principal component, or the one that best parts the class means."""

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Method
from fisher_gui.core.classifiers.linear import LinearMachine
from fisher_gui.core.options import Choice, Options, prior_shares
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import ClassScatters

AXIS = Choice("kl_axis", "principal", ("principal", "class-means"))
NO_SPREAD = 1e-13  # of the largest eigenvalue


class KarhunenLoeve(LinearMachine):
    """The nearest class mean along a unit vector u, which is in the features' own units."""

    def __init__(self, samples: Samples, options: Options) -> None:
        scatters = samples.scatters
        centre = scatters.within.mean
        self.between: Floats | None = None  # Sb (d, d)
        self.ratios: Floats | None = None  # uᵀSb u / γ; NaN where γ is 0
        if by_class_means(options):
            self.covariance, self.between = _weighted_matrices(scatters, options)
        else:
            self.covariance = scatters.total.matrix / (scatters.total.size - 1)
        eigenvalues, eigenvectors = np.linalg.eigh(self.covariance)
        self.eigenvalues, self.eigenvectors = eigenvalues[::-1], eigenvectors.T[::-1]  # one in each row
        # Each points at class 1.
        self.eigenvectors[self.eigenvectors @ (scatters[0].mean - centre) < 0] *= -1
        self.chosen = 0
        if self.between is not None:
            spreads = np.where(self.eigenvalues > NO_SPREAD * self.eigenvalues[0], self.eigenvalues, np.nan)
            self.ratios = np.vecdot(self.eigenvectors @ self.between, self.eigenvectors) / spreads
            self.chosen = int(np.nanargmax(self.ratios))
        self.direction: Floats = self.eigenvectors[self.chosen]
        means = (scatters.means - centre) @ self.direction
        if not np.ptp(means):
            raise ProblemError("equal_means")
        # At this scale, two classes' g₁ − g₂ is the distance past the cut.
        slopes = means / np.ptp(means)
        super().__init__(np.outer(slopes, self.direction), -slopes * means / 2, centre)


def by_class_means(options: Options) -> bool:
    return options[AXIS] == "class-means"


def _weighted_matrices(scatters: ClassScatters, options: Options) -> tuple[Floats, Floats]:
    """Return Σ PᵢΣᵢ and Sb = Σ Pᵢ(Mᵢ − M)(Mᵢ − M)ᵀ."""
    scatters.require_per_class(2, "too_few_for_covariance")
    scatters.refuse_separating_constants()
    priors = prior_shares(options, scatters.counts)
    covariances = [scatter.matrix / (scatter.size - 1) for scatter in scatters]
    gaps = scatters.means - priors @ scatters.means
    return np.tensordot(priors, covariances, 1), (gaps.T * priors) @ gaps


METHOD = Method("kl", KarhunenLoeve, (AXIS,), uses_priors=by_class_means)
