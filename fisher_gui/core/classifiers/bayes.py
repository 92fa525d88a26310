"""The Bayes classifier with Gaussian class densities."""

from functools import partial

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Method, Nested, RiskRule
from fisher_gui.core.classifiers.densities import (
    COVARIANCE,
    DIVISOR,
    estimate_densities,
    squared_distances,
    terms_without_each,
)
from fisher_gui.core.classifiers.leaving_out import priors_without_each, refit_gaps
from fisher_gui.core.options import Options, log_losses, log_priors
from fisher_gui.core.samples import Samples


class Bayes(RiskRule):
    def __init__(self, samples: Samples, options: Options) -> None:
        scatters = samples.scatters
        priors = np.array(log_priors(options, scatters.counts))[:, None]
        self.log_losses = np.array(log_losses(options, len(scatters)))[:, None]
        self.densities = estimate_densities(scatters, options)
        self._constants = priors + self.log_losses - [[own.log_determinant / 2] for own in self.densities]

    def discriminants_of_block(self, values: Floats) -> Floats:
        # gᵢ(x) = −½(x − Mᵢ)ᵀΣᵢ⁻¹(x − Mᵢ) − ½ ln det Σᵢ + ln(λᵢPᵢ)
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
        """A (d, d), b (d,) and c of two classes' g₁ − g₂, written as xᵀAx + bᵀx + c."""
        first, second = self.densities
        first_inverse, second_inverse = (own.whitener.T @ own.whitener for own in self.densities)
        linear = first_inverse @ first.mean - second_inverse @ second.mean
        at_origin = float(self.score(np.zeros((len(linear), 1)))[0])
        return (second_inverse - first_inverse) / 2, linear, at_origin


def leave_one_out(samples: Samples, options: Options) -> Floats:
    """Return each sample's discriminants under the densities estimated without it."""
    distances, log_determinants = terms_without_each(samples, options)
    losses = np.array(log_losses(options, samples.class_count))[:, None]
    priors = priors_without_each(samples, partial(log_priors, options))
    discriminants = losses + priors - (distances + log_determinants) / 2
    return refit_gaps(discriminants, samples, lambda fewer: Bayes(fewer, options))


def by_feature_count(samples: Samples, options: Options) -> Nested:
    """In Cholesky's coordinates each further feature adds one term to the distance and to ln det Σ."""
    densities = estimate_densities(samples.scatters, options, nested=True)
    constants = np.add(log_priors(options, samples.counts), log_losses(options, samples.class_count))
    # Classes that share Σ share its determinant, which may be 0.
    log_scales = np.zeros((len(densities), samples.dimension, 1))
    if options[COVARIANCE] != "pooled":
        log_scales[:, :, 0] = np.log([density.whitener.diagonal() for density in densities])

    def discriminants(values: Floats) -> Floats:
        terms = log_scales - np.array([density.squared_offsets(values) for density in densities]) / 2
        summed: Floats = np.cumsum(terms, axis=1) + constants[:, None, None]
        return summed

    return discriminants


METHOD = Method(
    "bayes", Bayes, (COVARIANCE, DIVISOR), leave_one_out, by_feature_count, uses_priors=True, uses_losses=True
)
