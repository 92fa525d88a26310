"""Fisher's three thresholds side by side, and how many digits its rule needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.fisher_two import Fisher, threshold_along
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.metrics import Confusion
from fisher_gui.core.options import Options
from fisher_gui.core.samples import Samples

MIN_DIGITS, MAX_DIGITS = 6, 17


class Threshold(NamedTuple):
    value: float
    confusions: list[Confusion]  # on each set

    @classmethod
    def of(cls, fisher: Fisher, options: Options, sets: Sequence[Samples]) -> "Threshold":
        value = threshold_along(fisher.weights, fisher.scatters, options)
        rule = LinearRule(fisher.weights, value, fisher.centre, fisher.inherited)
        return cls(value, [Confusion.of(samples, rule.decide(samples.values)) for samples in sets])


def digits_for(rule: LinearRule, values: Floats) -> int:
    """Return the fewest significant digits at which the rounded rule decides all of `values` (d, n) alike."""
    decided = rule.decide(values)
    for digits in range(MIN_DIGITS, MAX_DIGITS):
        if np.array_equal(rule.rounded(digits).decide(values), decided):
            return digits
    return MAX_DIGITS
