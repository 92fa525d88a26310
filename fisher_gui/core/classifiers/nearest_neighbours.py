"""k nearest neighbours, by Euclidean distance on standardised features."""

import numpy as np

from fisher_gui.core.arrays import BLOCK_VALUES, Floats, Integers, by_block
from fisher_gui.core.classifiers.base import Classifier, Method
from fisher_gui.core.classifiers.distances import Standardiser, distinct
from fisher_gui.core.options import Number, Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples

NEIGHBOURS = Number("neighbours", 5, 1, 1_000_000)
# Past this a tree looks at nearly every sample, and one matrix product is much quicker.
MAX_TREE_FEATURES = 8
BLOCK_DISTANCES = 2_000_000


class NearestNeighbours(Classifier):
    """gᵢ is half of class i's share of the votes, so that two classes' g₁ − g₂ is the first's share − ½.

    Every sample as near as the k-th one votes too, so the order of the rows never matters.
    """

    def __init__(self, samples: Samples, options: Options) -> None:
        self.standardise = Standardiser(samples)
        self.neighbours = options[NEIGHBOURS]
        if not NEIGHBOURS.low <= self.neighbours <= len(samples):
            raise ProblemError(
                "bad_neighbours", low=NEIGHBOURS.low, high=len(samples), setting=NEIGHBOURS.key
            )
        points, which = distinct(samples.values)
        self._points = self.standardise(points)
        shape = samples.class_count, points.shape[1]
        places = samples.labels.astype(np.intp) * shape[1] + which
        self._votes = np.bincount(places, minlength=shape[0] * shape[1]).reshape(shape).astype(np.int32)
        self._block = BLOCK_VALUES // self.neighbours
        self._tree = None
        if samples.dimension <= MAX_TREE_FEATURES and len(samples) > 500:
            from scipy.spatial import KDTree  # a third of a second, so not for a small set

            self._tree = KDTree(self._points.T, leafsize=16, balanced_tree=False, compact_nodes=False)
        else:
            self._block = min(
                self._block, BLOCK_DISTANCES // (shape[1] + self.neighbours * samples.dimension)
            )
            self._half_squares = (self._points**2).sum(axis=0) / 2

    def discriminants_of_block(self, values: Floats) -> Floats:
        points, which = distinct(values)
        return by_block(self._vote, self.standardise(points), max(self._block, 1)).take(which, axis=1) / 2

    def _nearest(self, points: Floats, reach: int) -> tuple[Floats, Integers]:
        """Return the distances and indexes (n, reach) of the nearest places, nearest first."""
        if self._tree is not None:
            distances, places = self._tree.query(
                points.T, range(1, reach + 1), workers=-1 if points.size > 4000 else 1
            )
            return distances, places
        # |x − c|²/2 = |c|²/2 − xᵀc, but for a constant. The few that are kept are then measured exactly.
        farness = points.T @ self._points
        np.subtract(self._half_squares, farness, out=farness)
        places = np.argpartition(farness, reach - 1, axis=1)[:, :reach]
        distances = np.linalg.norm(self._points[:, places] - points[:, :, None], axis=0)
        order = np.argsort(distances, axis=1)
        return np.take_along_axis(distances, order, 1), np.take_along_axis(places, order, 1)

    def _vote(self, points: Floats, reach: int = 0) -> Floats:
        """Return each class's share of the votes, (K, n).

        It looks at the `reach` nearest places, and further where a tie runs past them.
        """
        reach = min(reach or self.neighbours + 1, self._points.shape[1])
        distances, places = self._nearest(points, reach)
        distances, places = distances.T.copy(), places.T.copy()
        votes = self._votes.take(places, axis=1)
        kth = (votes.sum(axis=0).cumsum(axis=0) < self.neighbours).sum(axis=0)
        voting = distances <= distances[kth, np.arange(len(kth))] * (1 + 1e-9)
        cast = np.where(voting, votes, 0).sum(axis=1)
        shares: Floats = cast / cast.sum(axis=0)
        unfinished = voting[-1]
        if reach < self._points.shape[1] and unfinished.any():
            shares[:, unfinished] = self._vote(points[:, unfinished], 2 * reach)
        return shares


METHOD = Method("knn", NearestNeighbours, (NEIGHBOURS,), slow=True)
