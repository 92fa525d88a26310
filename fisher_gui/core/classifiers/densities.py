"""Each class's Gaussian density, which Bayes's rule and the Mahalanobis distance are both made of."""

import math
from functools import cached_property

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.classifiers.leaving_out import distances_without_each, remaining_share
from fisher_gui.core.options import Choice, Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import ClassScatters, Scatter, nested_whitener, whitener

COVARIANCE = Choice("covariance", "full", ("full", "pooled", "independent"))
DIVISOR = Choice("divisor", "unbiased", ("unbiased", "ml"))


class Gaussian:
    """One class's density: the mean (d,) and covariance (d, d) = scatter / divisor."""

    def __init__(self, mean: Floats, scatter: Floats, whitening: Floats, divisor: int) -> None:
        self.mean = mean
        self.covariance = scatter / divisor
        self.divisor = divisor
        self.whitener = whitening * math.sqrt(divisor)

    @cached_property
    def log_determinant(self) -> float:
        """0 for a singular covariance, which all classes then share, so that its term decides nothing."""
        is_singular = len(self.whitener) < len(self.mean)
        return 0.0 if is_singular else -2 * float(np.linalg.slogdet(self.whitener)[1])

    def squared_offsets(self, values: Floats) -> Floats:
        """Return the squared whitened offsets (rank, n).

        A column sums to the squared Mahalanobis distance.
        """
        whitened = self.whitener @ (values - self.mean[:, None])
        return np.square(whitened, out=whitened)

    def log_density(self, values: Floats) -> Floats:
        """Return ln p(x), less the constant d/2·ln 2π."""
        density: Floats = -0.5 * (self.squared_offsets(values).sum(axis=0) + self.log_determinant)
        return density


def degrees_lost(options: Options) -> int:
    """Return numpy's ddof: how much less than its size a class's scatter is divided by."""
    return 1 if options[DIVISOR] == "unbiased" else 0


def estimate_densities(scatters: ClassScatters, options: Options, nested: bool = False) -> list[Gaussian]:
    """Return each class's. If `nested`, the first k rows of its whitener serve the first k features."""
    ddof, within = degrees_lost(options), scatters.within
    if options[COVARIANCE] == "pooled":
        whitening = scatters.nested_within_whitener() if nested else scatters.within_inverse.whitener
        divisor = within.size - len(scatters) * ddof
        return [Gaussian(scatter.mean, within.matrix, whitening, divisor) for scatter in scatters]
    independent = options[COVARIANCE] == "independent"
    scatters.require_per_class(2 if independent else scatters.dimension + 1, "class_too_small")
    whiten, densities = nested_whitener if nested else whitener, []
    for label, scatter in enumerate(scatters):
        matrix = np.diag(scatter.matrix.diagonal()) if independent else scatter.matrix
        try:
            whitening = whiten(Scatter(scatter.size, scatter.mean, matrix))
        except ProblemError as error:
            raise error.at(class_index=label) from None
        densities.append(Gaussian(scatter.mean, matrix, whitening, scatter.size - ddof))
    return densities


def squared_distances(densities: list[Gaussian], values: Floats) -> Floats:
    """Return Dᵢ² = (x − Mᵢ)ᵀΣᵢ⁻¹(x − Mᵢ): (d, n) to (K, n)."""
    distances = np.empty((len(densities), values.shape[1]))
    for label, density in enumerate(densities):
        np.add.reduce(density.squared_offsets(values), axis=0, out=distances[label])
    return distances


class QuadraticRule(Classifier):
    """gᵢ(x) = −½Dᵢ² + cᵢ, for the `constants` (K, 1)."""

    rounding = 1e-12

    def __init__(self, densities: list[Gaussian], constants: Floats) -> None:
        self.densities = densities
        self._constants = constants

    def discriminants_of_block(self, values: Floats) -> Floats:
        discriminants = squared_distances(self.densities, values)
        discriminants *= -0.5
        discriminants += self._constants
        return discriminants

    def class_polynomials(self) -> list[tuple[Floats, Floats, float]]:
        """Return each class's Wᵢ (d, d), wᵢ (d,) and wᵢ₀, where gᵢ(x) = xᵀWᵢx + wᵢᵀx + wᵢ₀."""
        at_origin = self.discriminants(np.zeros((len(self.densities[0].mean), 1)))[:, 0].tolist()
        inverses = [density.whitener.T @ density.whitener for density in self.densities]
        return [
            (-inverse / 2, inverse @ density.mean, constant)
            for inverse, density, constant in zip(inverses, self.densities, at_origin, strict=True)
        ]

    def polynomial(self) -> tuple[Floats, Floats, float]:
        """Return A (d, d), b (d,) and c of two classes' g₁ − g₂, written as xᵀAx + bᵀx + c."""
        first, second = self.class_polynomials()
        at_origin = float(self.score(np.zeros((len(first[1]), 1)))[0])
        return first[0] - second[0], first[1] - second[1], at_origin


def terms_without_each(samples: Samples, options: Options) -> tuple[Floats, Floats]:
    """Return Dᵢ² and ln det Σᵢ, both (K, n), estimated without each sample by a rank-one update."""
    covariance = options[COVARIANCE]
    needed = {"pooled": 2, "independent": 3, "full": samples.dimension + 2}[covariance]
    samples.scatters.require_per_class(needed, "too_few_to_leave_out")
    densities = estimate_densities(samples.scatters, options)
    log_determinants = np.zeros((samples.class_count, len(samples)))
    if covariance == "pooled":
        return distances_without_each(samples) * (densities[0].divisor - 1), log_determinants
    distances = squared_distances(densities, samples.values)
    for label, density in enumerate(densities):
        rows = samples.members(label)
        log_determinants[label] = density.log_determinant
        distances[label, rows], log_determinants[label, rows] = _own_terms_without_each(
            density, samples.values.take(rows, axis=1), covariance == "independent"
        )
    return distances, log_determinants


def _own_terms_without_each(density: Gaussian, values: Floats, independent: bool) -> tuple[Floats, Floats]:
    """Return D² and ln det Σ for each of a class's own samples (d, n)."""
    dimension, count = values.shape
    inflation, divisor = count / (count - 1), density.divisor
    # uᵀS⁻¹u: once for the whole matrix, or once for each independent feature.
    distance = density.squared_offsets(values) / divisor
    if not independent:
        distance = distance.sum(axis=0, keepdims=True)
    remaining = remaining_share(inflation * distance)
    distances = (divisor - 1) * inflation**2 * (distance / remaining).sum(axis=0)
    rescaled = density.log_determinant + dimension * math.log(divisor / (divisor - 1))
    return distances, np.log(remaining).sum(axis=0) + rescaled
