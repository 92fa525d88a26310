"""Labelled samples."""

from functools import cached_property

from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.scatter import Scatter, class_scatter


class Samples:
    """`values` is (d, n) and finite, one contiguous row per feature. `is_first` (n,) marks class 1."""

    def __init__(self, values: Floats, is_first: Flags) -> None:
        self.values = values
        self.is_first = is_first

    def __len__(self) -> int:
        return len(self.is_first)

    @property
    def dimension(self) -> int:
        return len(self.values)

    @property
    def counts(self) -> tuple[int, int]:
        first = int(self.is_first.sum())
        return first, len(self) - first

    def take(self, indexes: Integers) -> "Samples":
        return Samples(self.values.take(indexes, axis=1), self.is_first[indexes])

    @cached_property
    def scatters(self) -> tuple[Scatter, Scatter]:
        first = class_scatter(self.values, self.is_first)
        second = class_scatter(self.values, ~self.is_first)
        if first and second:
            return first, second
        if first or second:
            raise ProblemError("class_missing", class_index=1 if first else 0)
        raise ProblemError("no_samples")

    @property
    def within_scatter(self) -> Scatter:
        """Sw = S₁ + S₂. Its mean is the midpoint of the class means."""
        first, second = self.scatters
        return Scatter(len(self), (first.mean + second.mean) / 2, first.matrix + second.matrix)

    @property
    def total_scatter(self) -> Scatter:
        first, second = self.scatters
        return first.merged(second)

    def require_per_class(self, needed: int, code: str) -> None:
        for class_index, scatter in enumerate(self.scatters):
            if scatter.size < needed:
                raise ProblemError(code, class_index=class_index, count=scatter.size, needed=needed)
