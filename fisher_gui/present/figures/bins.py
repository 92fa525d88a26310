"""A histogram's bins. They are laid out from the threshold, so that no bar lies across it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.present.figures.plot import roomy_range

SLICES = 8  # of a bin, to bound what it can hold


def bin_count(sample_count: int) -> int:
    return int(np.clip(1.6 * math.sqrt(sample_count), 8, 60))


class Bins(NamedTuple):
    low: float  # the least of the values
    high: float
    width: float
    step: float = 0.0  # 1 or 0.5, if every value is a multiple of it

    @classmethod
    def of(cls, values: Floats) -> "Bins":
        """Return bins that cover the values.

        Whole numbers get whole bins, or some bins would catch more of them than their neighbours.
        """
        if not len(values):
            return cls(0.0, 1.0, 1.0)
        low, high, span = float(values.min()), float(values.max()), float(np.ptp(roomy_range(values)))
        width = span / bin_count(len(values))
        for step in (1.0, 0.5):
            if not (values[:1000] % step).any() and span > 2 * step:
                return cls(low, high, step * math.ceil(width / step), step)
        return cls(low, high, width)

    def scaled(self, factor: float) -> "Bins":
        """Return the bins of the values times `factor`."""
        low, high = sorted((self.low * factor, self.high * factor))
        return Bins(low, high, self.width * abs(factor))

    def edges(self, cuts: Sequence[float]) -> Floats:
        """Return edges that run evenly from the first cut. Each other cut divides the bin that it is in."""
        inside = [cut for cut in cuts if self.low - self.width < cut < self.high + self.width]
        start = inside[0] if inside else self.low - self.step / 2
        first = math.floor((self.low - start) / self.width) - 1
        last = math.ceil((self.high - start) / self.width) + 1
        edges: Floats = start + self.width * np.arange(first, last + 1)
        for cut in inside[1:]:
            # Thresholds that differ only by rounding are one.
            if np.abs(edges - cut).min() > 1e-5 * self.width:
                edges = np.sort(np.append(edges, cut))
        return edges

    def density(self, values: Floats, edges: Floats) -> Floats:
        """Return each bar's height as a probability density."""
        if self.step:
            # A bar stands for the whole numbers in it, wherever it was divided.
            widths = np.diff(np.floor(edges / self.step)).clip(1) * self.step
        else:
            # One sample in a sliver would make a spike.
            widths = np.diff(edges).clip(self.width / 2)
        heights: Floats = np.histogram(values, edges)[0] / len(values) / widths
        return heights

    def peak(self, classes: Sequence[Floats]) -> int:
        """Return a count that no bar exceeds, wherever the cuts are. Each class's values are sorted."""
        edges = np.arange(self.low - self.width, self.high + 2 * self.width, self.width / SLICES)
        below = np.array([np.searchsorted(values, edges) for values in classes])
        return int((below[:, SLICES + 1 :] - below[:, : -SLICES - 1]).max())
