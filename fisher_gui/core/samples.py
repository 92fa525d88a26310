"""Labelled samples."""

from functools import cached_property

import numpy as np

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.scatter import ClassScatters, class_scatter

MAX_CLASSES = 20


class Samples:
    """`values` is (d, n) and finite, one contiguous row per feature. `labels` (n,) are classes, from 0."""

    def __init__(self, values: Floats, labels: Integers, class_count: int = 2) -> None:
        self.values = values
        self.labels = labels
        self.class_count = class_count

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def dimension(self) -> int:
        return len(self.values)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return tuple(int(np.count_nonzero(self.labels == label)) for label in range(self.class_count))

    def members(self, label: int) -> Integers:
        return np.flatnonzero(self.labels == label)

    def values_of(self, label: int) -> Floats:
        return self.values.take(self.members(label), axis=1)

    def take(self, indexes: Integers) -> "Samples":
        return Samples(self.values.take(indexes, axis=1), self.labels[indexes], self.class_count)

    def with_features(self, features: Integers | slice) -> "Samples":
        return Samples(self.values[features], self.labels, self.class_count)

    def pair(self, first: int, second: int) -> tuple["Samples", Integers]:
        """Return two of the classes as a set of their own, and which samples those are."""
        rows = ((self.labels == first) | (self.labels == second)).nonzero()[0]
        return Samples(self.values.take(rows, axis=1), (self.labels[rows] == second).view(np.int8)), rows

    @cached_property
    def scatters(self) -> ClassScatters:
        """Every method starts here, so this is where a class without samples is refused."""
        if not len(self):
            raise ProblemError("no_samples")
        found = []
        for label in range(self.class_count):
            scatter = class_scatter(self.values, self.labels == label, self.class_count)
            if scatter is None:
                raise ProblemError("class_missing", class_index=label)
            found.append(scatter)
        return ClassScatters(found)
