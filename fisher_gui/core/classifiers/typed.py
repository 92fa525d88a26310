"""The rule that the user types: a w and a threshold."""

import numpy as np

from fisher_gui.core.classifiers.base import LinearRule
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples


class TypedRule(LinearRule):
    def __init__(self, samples: Samples, options: Options) -> None:
        if len(options.rule) != samples.dimension + 1:
            raise ProblemError("rule_length", count=samples.dimension, setting="rule")
        *weights, threshold = options.rule
        if max(map(abs, weights)) < 1e-100:
            raise ProblemError("rule_zero", setting="rule")
        centre = samples.values.mean(axis=1) if len(samples) else np.zeros(samples.dimension)
        super().__init__(np.array(weights, dtype=float), threshold, centre)
