"""k nearest neighbours, by Euclidean distance on standardised features."""

import numpy as np

from fisher_gui.core.arrays import BLOCK_VALUES, Floats, by_block
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.classifiers.distances import Standardiser, distinct
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples


class NearestNeighbours(Classifier):
    """The score is class 1's share of the votes, less a half.

    Every sample as near as the k-th one votes too, so the order of the rows never matters.
    """

    def __init__(self, samples: Samples, options: Options) -> None:
        from scipy.spatial import KDTree  # a third of a second, so not at start-up

        self.standardise = Standardiser(samples)
        self.neighbours = options.neighbours
        if not 1 <= self.neighbours <= len(samples):
            raise ProblemError("bad_neighbours", count=len(samples), setting="neighbours")
        points, which = distinct(samples.values)
        self._tree = KDTree(self.standardise(points).T, leafsize=16, balanced_tree=False, compact_nodes=False)
        self._votes = np.bincount(which)
        self._first_votes = np.bincount(which, weights=samples.is_first)

    def score(self, values: Floats) -> Floats:
        points, which = distinct(values)
        size = max(BLOCK_VALUES // self.neighbours, 1)
        return by_block(self._vote, self.standardise(points), size)[which] - 0.5

    def _vote(self, points: Floats, reach: int = 0) -> Floats:
        """Class 1's share among the `reach` nearest places, looking further where a tie runs past them."""
        reach = min(reach or self.neighbours + 1, self._tree.n)
        workers = -1 if points.shape[1] > 2000 else 1
        found = self._tree.query(points.T, k=range(1, reach + 1), workers=workers)
        distances, places = (np.ascontiguousarray(part.T) for part in found)
        votes = self._votes[places]
        kth = (votes.cumsum(axis=0) < self.neighbours).sum(axis=0)
        voting = distances <= distances[kth, np.arange(len(kth))] * (1 + 1e-9)
        shares: Floats = (self._first_votes[places] * voting).sum(axis=0) / (votes * voting).sum(axis=0)
        unfinished = voting[-1]
        if reach < self._tree.n and unfinished.any():
            shares[unfinished] = self._vote(points[:, unfinished], 2 * reach)
        return shares
