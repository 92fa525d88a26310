"""Simulated samples from normal distributions."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples


class GaussianClass(NamedTuple):
    mean: Floats  # (d,)
    covariance: Floats  # (d, d)
    size: int


def draw_samples(classes: Sequence[GaussianClass], seed: int) -> Samples:
    """Return samples x = M + Lz, where LLᵀ = Σ and z is standard normal.

    The same seed always gives the same samples.
    """
    dimension = len(classes[0].mean)
    # RandomState's stream is frozen, and so is Cholesky's factor, unlike an eigenvector's sign.
    generator, parts = np.random.RandomState(seed), []
    for number, gaussian in enumerate(classes, 1):
        if gaussian.mean.shape != (dimension,) or gaussian.covariance.shape != (dimension, dimension):
            raise ProblemError("gaussian_shape", number=number, count=dimension)
        if not np.array_equal(gaussian.covariance, gaussian.covariance.T):
            raise ProblemError("gaussian_not_symmetric", number=number)
        try:
            root = np.linalg.cholesky(gaussian.covariance)
        except np.linalg.LinAlgError:
            raise ProblemError("gaussian_not_positive", number=number) from None
        values = generator.standard_normal((gaussian.size, dimension)) @ root.T + gaussian.mean
        # Short enough to read and to retype, and far finer than the spread.
        parts.append(values.round(max(4, 4 - math.floor(math.log10(root.diagonal().min())))))
    labels = np.repeat(np.arange(len(classes), dtype=np.int8), [gaussian.size for gaussian in classes])
    return Samples(np.vstack(parts).T.copy(), labels, len(classes))
