"""The Bayes classifier with Gaussian class densities."""

import math
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Method, Nested, RiskRule
from fisher_gui.core.classifiers.pooled import distances_without_each, priors_without_each
from fisher_gui.core.options import Choice, Options, log_losses, log_priors
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import ClassScatters, Scatter, nested_whitener, remaining_share, whitener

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
        return -2 * float(np.linalg.slogdet(self.whitener)[1])

    def squared_offsets(self, values: Floats) -> Floats:
        """(d, n): each column sums to a sample's squared Mahalanobis distance."""
        whitened = self.whitener @ (values - self.mean[:, None])
        return np.square(whitened, out=whitened)

    def log_density(self, values: Floats) -> Floats:
        """ln p(x), less the constant d/2·ln 2π."""
        density: Floats = -0.5 * (self.squared_offsets(values).sum(axis=0) + self.log_determinant)
        return density


class Bayes(RiskRule):
    def __init__(self, samples: Samples, options: Options) -> None:
        scatters = samples.scatters
        priors = np.array(log_priors(options, scatters.counts))[:, None]
        self.log_losses = np.array(log_losses(options, len(scatters)))[:, None]
        self.densities = _estimate_densities(scatters, options)
        self._constants = priors + self.log_losses - [[own.log_determinant / 2] for own in self.densities]

    def discriminants_of_block(self, values: Floats) -> Floats:
        # gᵢ(x) = −½(x − Mᵢ)ᵀΣᵢ⁻¹(x − Mᵢ) − ½ ln det Σᵢ + ln(λᵢPᵢ)
        discriminants = np.empty((len(self.densities), values.shape[1]))
        for label, density in enumerate(self.densities):
            np.add.reduce(density.squared_offsets(values), axis=0, out=discriminants[label])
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
        """A (d, d), b (d,) and c of two classes' g₁ − g₂, written as xᵀAx + bᵀx + c."""
        first, second = self.densities
        first_inverse, second_inverse = (own.whitener.T @ own.whitener for own in self.densities)
        linear = first_inverse @ first.mean - second_inverse @ second.mean
        at_origin = float(self.score(np.zeros((len(linear), 1)))[0])
        return (second_inverse - first_inverse) / 2, linear, at_origin


def degrees_lost(options: Options) -> int:
    """numpy's ddof: how much less than its size a class's scatter is divided by."""
    return 1 if options[DIVISOR] == "unbiased" else 0


def _estimate_densities(
    scatters: ClassScatters, options: Options, whiten: Callable[[Scatter], Floats] = whitener
) -> list[Gaussian]:
    ddof, within = degrees_lost(options), scatters.within
    if options[COVARIANCE] == "pooled":
        whitening, divisor = scatters.within_whitener(whiten), within.size - len(scatters) * ddof
        return [Gaussian(own.mean, within.matrix, whitening, divisor) for own in scatters]
    independent = options[COVARIANCE] == "independent"
    scatters.require_per_class(2 if independent else scatters.dimension + 1, "class_too_small")
    densities = []
    for label, own in enumerate(scatters):
        matrix = np.diag(own.matrix.diagonal()) if independent else own.matrix
        try:
            whitening = whiten(Scatter(own.size, own.mean, matrix))
        except ProblemError as error:
            raise error.at(class_index=label) from None
        densities.append(Gaussian(own.mean, matrix, whitening, own.size - ddof))
    return densities


def leave_one_out(samples: Samples, options: Options) -> Floats:
    """Each sample's discriminants under the densities estimated without it, by a rank-one update."""
    covariance = options[COVARIANCE]
    needed = {"pooled": 2, "independent": 3, "full": samples.dimension + 2}[covariance]
    samples.scatters.require_per_class(needed, "too_few_to_leave_out")
    bayes = Bayes(samples, options)
    if covariance == "pooled":
        densities = distances_without_each(samples) * (-0.5 * (bayes.densities[0].divisor - 1))
    else:
        densities = np.array([own.log_density(samples.values) for own in bayes.densities])
        for label, own in enumerate(bayes.densities):
            rows = samples.members(label)
            values = samples.values.take(rows, axis=1)
            densities[label, rows] = _density_without_each(own, values, covariance == "independent")
    return densities + bayes.log_losses + priors_without_each(samples, partial(log_priors, options))


def _density_without_each(own: Gaussian, values: Floats, independent: bool) -> Floats:
    """ln p(x) for each of a class's own samples (d, n)."""
    dimension, count = values.shape
    inflation = count / (count - 1)
    # uᵀS⁻¹u: once for the whole matrix, or once for each independent feature.
    distance = own.squared_offsets(values) / own.divisor
    if not independent:
        distance = distance.sum(axis=0, keepdims=True)
    remaining = remaining_share(inflation * distance)
    changed = (own.divisor - 1) * inflation**2 * distance / remaining + np.log(remaining)
    rescaled = own.log_determinant + dimension * math.log(own.divisor / (own.divisor - 1))
    density: Floats = -0.5 * (changed.sum(axis=0) + rescaled)
    return density


def by_feature_count(samples: Samples, options: Options) -> Nested:
    """In Cholesky's coordinates each further feature adds one term to the distance and to ln det Σ."""
    densities = _estimate_densities(samples.scatters, options, nested_whitener)
    constants = np.add(log_priors(options, samples.counts), log_losses(options, samples.class_count))

    def discriminants(values: Floats) -> Floats:
        terms = [
            np.log(own.whitener.diagonal())[:, None] - own.squared_offsets(values) / 2 for own in densities
        ]
        summed: Floats = np.cumsum(terms, axis=1) + constants[:, None, None]
        return summed

    return discriminants


METHOD = Method(
    "bayes", Bayes, (COVARIANCE, DIVISOR), leave_one_out, by_feature_count, uses_priors=True, uses_losses=True
)
