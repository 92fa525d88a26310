"""What each step can rightly be, but for a factor: the textbooks' several definitions."""

from functools import cached_property

import numpy as np

from fisher_gui.checking.blocks import Block
from fisher_gui.checking.working import NULL_SHARE, solve_within
from fisher_gui.core.arrays import Floats
from fisher_gui.core.scatter import ClassScatters


class RightValues:
    def __init__(self, classes: ClassScatters) -> None:
        self.classes = classes

    @cached_property
    def within(self) -> list[Floats]:
        """Sw: the sum of the scatters, of either kind of covariance, or of the scatters by their shares."""
        sizes = np.array(self.classes.counts, float)
        matrices = np.array([scatter.matrix for scatter in self.classes])
        factors = np.ones(len(sizes)), 1 / (sizes - 1).clip(1), 1 / sizes, sizes
        return [np.tensordot(factor, matrices, 1) for factor in factors]

    @cached_property
    def between(self) -> list[Floats]:
        """Sb: weighted by the classes' sizes or not, and about the mean of the samples or of the means."""
        means, found = self.classes.means, []
        for centre in (self.classes.total.mean, means.mean(axis=0)):
            gaps = means - centre
            found += [(gaps.T * self.classes.counts) @ gaps, gaps.T @ gaps]
        return found

    @cached_property
    def weights(self) -> list[Floats]:
        """w of the first two classes, for each Sw."""
        gap = self.classes[0].mean - self.classes[1].mean
        return [solve_within(within, gap, self.classes) for within in self.within]

    @cached_property
    def inverses(self) -> list[Floats]:
        return [np.linalg.pinv(within, NULL_SHARE).astype(float) for within in self.within]

    def holds(self, symbol: str, block: Block) -> bool:
        """Return whether the block is a right value of that step."""
        if symbol[0] == "M":
            return block.equals(self.classes[int(symbol[1:]) - 1].mean)
        if symbol[1:].isdigit():
            return block.is_multiple_of(self.classes[int(symbol[1:]) - 1].matrix)
        values = {"Sw": self.within, "Sb": self.between, "w": self.weights if symbol == "w" else []}[symbol]
        return any(map(block.is_multiple_of, values))

    def is_inverse(self, block: Block) -> bool:
        return block.size == self.classes.dimension**2 and any(map(block.is_multiple_of, self.inverses))
