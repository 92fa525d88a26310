"""Classifying along the K-L direction: the first principal component, which ignores the labels."""

import numpy as np

from fisher_gui.core.classifiers.base import LinearRule
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples


class KarhunenLoeve(LinearRule):
    """A unit vector in the features' own units, pointing at class 1, cut at the projected means' midpoint."""

    def __init__(self, samples: Samples, options: Options) -> None:
        first, second = samples.scatters
        direction = np.linalg.eigh(samples.total_scatter.matrix)[1][:, -1]
        separation = direction @ (first.mean - second.mean)
        if separation == 0:
            raise ProblemError("equal_means")
        weights = direction * np.sign(separation)
        midpoint = samples.within_scatter.mean
        super().__init__(weights, float(weights @ midpoint), midpoint)
