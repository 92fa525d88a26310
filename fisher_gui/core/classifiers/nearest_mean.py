"""The nearest class mean, by Euclidean distance in the features' own units."""

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Method
from fisher_gui.core.classifiers.linear import LinearMachine
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples


def train(samples: Samples, options: Options) -> LinearMachine:
    centre = samples.scatters.within.mean
    means = samples.scatters.means - centre
    if not means.any():
        raise ProblemError("equal_means")
    # −½‖x − Mᵢ‖² is Mᵢᵀx − ½‖Mᵢ‖², but for a term that all classes share.
    return LinearMachine(means, -np.vecdot(means, means) / 2, centre)


def leave_one_out(samples: Samples, options: Options) -> Floats:
    """Return each sample's discriminants under the means found without it.

    Leaving x out moves its own class's mean away, to Nᵢ / (Nᵢ − 1) times the distance.
    """
    samples.scatters.require_per_class(2, "too_few_to_leave_out")
    discriminants = train(samples, options).discriminants(samples.values)
    for label, scatter in enumerate(samples.scatters):
        distances = ((samples.values_of(label) - scatter.mean[:, None]) ** 2).sum(axis=0)
        inflation = scatter.size / (scatter.size - 1)
        discriminants[label, samples.members(label)] -= distances * (inflation**2 - 1) / 2
    return discriminants


METHOD = Method("nearest-mean", train, leave_one_out=leave_one_out)
