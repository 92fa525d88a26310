"""The Bayes classifier with Gaussian class densities."""

from functools import partial

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Method, Nested, RiskRule, always
from fisher_gui.core.classifiers.densities import (
    COVARIANCE,
    DIVISOR,
    QuadraticRule,
    estimate_densities,
    terms_without_each,
)
from fisher_gui.core.classifiers.leaving_out import priors_without_each, refit_gaps
from fisher_gui.core.options import Options, log_losses, log_priors
from fisher_gui.core.samples import Samples


class Bayes(QuadraticRule, RiskRule):
    def __init__(self, samples: Samples, options: Options) -> None:
        scatters = samples.scatters
        priors = np.array(log_priors(options, scatters.counts))[:, None]
        self.log_losses = np.array(log_losses(options, len(scatters)))[:, None]
        densities = estimate_densities(scatters, options)
        # gᵢ(x) = −½(x − Mᵢ)ᵀΣᵢ⁻¹(x − Mᵢ) − ½ ln det Σᵢ + ln(λᵢPᵢ)
        halves = [[density.log_determinant / 2] for density in densities]
        super().__init__(densities, priors + self.log_losses - halves)


def leave_one_out(samples: Samples, options: Options) -> Floats:
    """Return each sample's discriminants under the densities estimated without it."""
    distances, log_determinants = terms_without_each(samples, options)
    losses = np.array(log_losses(options, samples.class_count))[:, None]
    priors = priors_without_each(samples, partial(log_priors, options))
    discriminants = losses + priors - (distances + log_determinants) / 2
    return refit_gaps(discriminants, samples, lambda fewer: Bayes(fewer, options))


def by_feature_count(samples: Samples, options: Options) -> Nested:
    """Return a function that gives the discriminants under the first 1, 2, … d features.

    In Cholesky's coordinates each further feature adds one term to the distance and to ln det Σ.
    """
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
    "bayes",
    Bayes,
    (COVARIANCE, DIVISOR),
    leave_one_out,
    by_feature_count,
    uses_priors=always,
    uses_losses=True,
)
