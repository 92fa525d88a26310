"""The nearest class mean by Mahalanobis distance, with Bayes's choice of covariance."""

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Method, Nested
from fisher_gui.core.classifiers.densities import (
    COVARIANCE,
    DIVISOR,
    QuadraticRule,
    estimate_densities,
    terms_without_each,
)
from fisher_gui.core.classifiers.leaving_out import refit_gaps
from fisher_gui.core.options import Options
from fisher_gui.core.samples import Samples


def train(samples: Samples, options: Options) -> QuadraticRule:
    return QuadraticRule(estimate_densities(samples.scatters, options), np.zeros((samples.class_count, 1)))


def leave_one_out(samples: Samples, options: Options) -> Floats:
    distances, _log_determinants = terms_without_each(samples, options)
    return refit_gaps(-distances / 2, samples, lambda fewer: train(fewer, options))


def by_feature_count(samples: Samples, options: Options) -> Nested:
    """Return a function that gives the discriminants under the first 1, 2, … d features.

    In Cholesky's coordinates each further feature adds one term to the distance.
    """
    densities = estimate_densities(samples.scatters, options, nested=True)
    return lambda values: np.cumsum([density.squared_offsets(values) for density in densities], axis=1) / -2


METHOD = Method(
    "mahalanobis", train, (), leave_one_out, by_feature_count, borrowed_options=(COVARIANCE, DIVISOR)
)
