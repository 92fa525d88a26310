"""The rule that the user types: a w and a threshold."""

import numpy as np

from fisher_gui.core.classifiers.base import Method
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.options import Numbers, Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples

# w, then its threshold.
RULE: Numbers[tuple[float, ...]] = Numbers("rule", (), per_feature=True)


class TypedRule(LinearRule):
    def __init__(self, samples: Samples, options: Options) -> None:
        if samples.class_count != 2:
            raise ProblemError("needs_two_classes", setting="rule")
        if len(options[RULE]) != samples.dimension + 1:
            raise ProblemError("rule_length", count=samples.dimension, setting="rule")
        *weights, threshold = options[RULE]
        if max(map(abs, weights)) < 1e-100:
            raise ProblemError("rule_zero", setting="rule")
        centre = samples.values.mean(axis=1) if len(samples) else np.zeros(samples.dimension)
        super().__init__(np.array(weights, dtype=float), threshold, centre)


METHOD = Method("typed", TypedRule, (RULE,), learns=False)
