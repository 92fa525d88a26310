"""Whether a test set repeats the training data, beyond what whole-number measurements do by chance."""

import math

import numpy as np

from fisher_gui.core.arrays import Floats, value_fingerprints
from fisher_gui.core.metrics import binomial_probabilities


def repeated_rows(training: Floats, test: Floats) -> int:
    """Return how many rows of (d, n) and (d, m) pair up, or 0 if chance explains it.

    If the sets hold different samples, equal rows fall on either side like coin tosses. Copied samples
    put one on each side every time. The count of pairs is judged against the coin tosses.
    """
    sizes = training.shape[1], test.shape[1]
    if not min(sizes):
        return 0
    training_prints, test_prints = value_fingerprints(training), value_fingerprints(test)
    rows, totals = np.unique(np.concatenate([training_prints, test_prints]), return_counts=True)
    rows, totals = rows[totals > 1], totals[totals > 1]
    test_prints.sort()
    in_test = np.searchsorted(test_prints, rows, "right") - np.searchsorted(test_prints, rows, "left")
    pairs = int(np.minimum(in_test, totals - in_test).sum())

    expected = variance = 0.0
    for total, groups in zip(*np.unique(totals, return_counts=True), strict=True):
        chances = binomial_probabilities(int(total), sizes[1] / sum(sizes))
        outcomes = np.minimum(np.arange(total + 1), np.arange(total, -1, -1))
        mean = float(chances @ outcomes)
        expected += groups * mean
        variance += groups * float(chances @ (outcomes - mean) ** 2)
    # A set that is matched whole needs less evidence, or small copies could never be noticed.
    deviations = 2.7 if pairs == min(sizes) else 4.0
    return pairs if pairs - expected > deviations * math.sqrt(variance) else 0
