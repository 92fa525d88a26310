"""Counting errors, and saying how sure the counts are."""

import math
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.samples import Samples

Z_95 = 1.959963984540054
MAX_CURVE_POINTS = 2000


class Confusion(NamedTuple):
    counts: tuple[tuple[int, ...], ...]  # [actual][classified]

    @classmethod
    def of(cls, samples: Samples, decided: Integers) -> "Confusion":
        size = samples.class_count
        counts = np.bincount(samples.labels.astype(np.intp) * size + decided, minlength=size * size)
        return cls(tuple(map(tuple, counts.reshape(size, size).tolist())))

    def actual(self, class_index: int) -> int:
        return sum(self.counts[class_index])

    def classified(self, class_index: int) -> int:
        return sum(row[class_index] for row in self.counts)

    def right(self, class_index: int) -> int:
        return self.counts[class_index][class_index]

    def wrong(self, class_index: int) -> int:
        return self.actual(class_index) - self.right(class_index)

    def recall(self, class_index: int) -> float | None:
        """Return the share of the class's samples that are classified rightly, or None if it has none.

        Of two classes, the first's is the sensitivity and the second's the specificity.
        """
        actual = self.actual(class_index)
        return self.right(class_index) / actual if actual else None

    def precision(self, class_index: int) -> float | None:
        classified = self.classified(class_index)
        return self.right(class_index) / classified if classified else None

    def f1(self, class_index: int) -> float | None:
        both = self.actual(class_index) + self.classified(class_index)
        return 2 * self.right(class_index) / both if both else None

    def class_error_rate(self, class_index: int) -> float | None:
        actual = self.actual(class_index)
        return self.wrong(class_index) / actual if actual else None

    def count_deviation(self, class_index: int) -> float | None:
        """Return 人数偏差, |actual − classified| / actual, or None if the class has no samples.

        Opposite errors cancel in it, and it can pass 1.
        """
        actual = self.actual(class_index)
        return abs(actual - self.classified(class_index)) / actual if actual else None

    @property
    def total(self) -> int:
        return sum(map(sum, self.counts))

    @property
    def errors(self) -> int:
        return sum(map(self.wrong, range(len(self.counts))))

    @property
    def error_rate(self) -> float:
        return self.errors / self.total

    @property
    def accuracy(self) -> float:
        return (self.total - self.errors) / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the error rate."""
        middle = self.errors + Z_95**2 / 2
        reach = Z_95 * math.sqrt(self.errors * (1 - self.error_rate) + Z_95**2 / 4)
        scale = self.total + Z_95**2
        return max((middle - reach) / scale, 0.0), min((middle + reach) / scale, 1.0)


class Roc(NamedTuple):
    """Class 1 is the positive class. The curve may be thinned; the area uses every sample."""

    false_rates: Floats
    true_rates: Floats
    area: float


def roc(is_first: Flags, scores: Floats) -> Roc | None:
    """Return the ROC curve and its area, or None unless both classes are present."""
    positives = int(np.count_nonzero(is_first))
    if positives in (0, len(is_first)):
        return None
    order = np.argsort(scores)[::-1]
    ordered = scores[order]
    # Equal samples can score a rounding error apart, and must still count as tied.
    rounding = 1e-12 * abs(ordered[len(ordered) // 4] - ordered[-1 - len(ordered) // 4])
    ends = np.append((ordered[:-1] - ordered[1:] > rounding).nonzero()[0], len(ordered) - 1)
    hits = np.cumsum(is_first[order])[ends]
    true_rates = np.append(0, hits) / positives
    false_rates = np.append(0, ends + 1 - hits) / (len(is_first) - positives)
    area = float(np.trapezoid(true_rates, false_rates))
    kept = np.linspace(0, len(ends), min(len(ends) + 1, MAX_CURVE_POINTS)).round().astype(int)
    return Roc(false_rates[kept], true_rates[kept], area)


def binomial_probabilities(trials: int, chance: float) -> Floats:
    """Return P(0), …, P(trials)."""
    successes = np.arange(trials + 1)
    log_ways = np.append(0, np.cumsum(np.log((trials - successes[:-1]) / successes[1:])))
    logs = log_ways + successes * math.log(chance) + (trials - successes) * math.log1p(-chance)
    probabilities: Floats = np.exp(logs)
    return probabilities


def mcnemar(one_wrong: Flags, other_wrong: Flags) -> float:
    """Return the two-sided p-value of McNemar's exact test, from which samples each classifier got wrong."""
    only_one = int(np.count_nonzero(one_wrong & ~other_wrong))
    only_other = int(np.count_nonzero(other_wrong & ~one_wrong))
    tail = binomial_probabilities(only_one + only_other, 0.5)[: min(only_one, only_other) + 1]
    return min(2 * float(tail.sum()), 1.0)
