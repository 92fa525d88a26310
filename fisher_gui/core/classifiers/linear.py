"""The classifiers whose boundaries are flat: one rule, a linear machine, and a vote among pairs."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from itertools import combinations

import numpy as np

from fisher_gui.core.arrays import EPSILON, Floats, Integers
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.core.samples import Samples

Pair = tuple[int, int]


class Linear(Classifier):
    block_size = 16_384  # the features are never copied

    @abstractmethod
    def pair_rules(self) -> Mapping[Pair, "LinearRule"]:
        """Return the rule between each two classes. Every boundary is a part of one of theirs."""


class LinearRule(Linear):
    """G(x) = wᵀx − threshold. `centre` (d,) is a typical sample, which sets the size of rounding errors."""

    def __init__(self, weights: Floats, threshold: float, centre: Floats, inherited: float = 0.0) -> None:
        self.weights = weights
        self.inherited = inherited  # the rounding that was already in w
        self.threshold = threshold
        self.centre = centre
        self.rounding = inherited + 16 * EPSILON * (abs(threshold) + float(np.abs(weights * centre).sum()))

    def discriminants_of_block(self, values: Floats) -> Floats:
        both = np.empty((2, values.shape[1]))
        np.matmul(self.weights, values, out=both[0])
        both[1] = self.threshold
        return both

    def pair_rules(self) -> Mapping[Pair, "LinearRule"]:
        return {(0, 1): self}

    @property
    def vector(self) -> Floats:
        """a = (w, w₀)."""
        return np.append(self.weights, -self.threshold)

    def rounded(self, digits: int) -> "LinearRule":
        """Return the rule as it reads with so many significant digits."""
        *weights, threshold = (float(f"{value:.{digits}g}") for value in (*self.weights, self.threshold))
        return LinearRule(np.array(weights), threshold, self.centre, self.inherited)

    def at_unit_length(self) -> "LinearRule":
        length = float(np.linalg.norm(self.weights))
        return LinearRule(
            self.weights / length, self.threshold / length, self.centre, self.inherited / length
        )


class LinearMachine(Linear):
    """gᵢ(x) = wᵢᵀ(x − centre) + bᵢ, for `weights` (K, d) and `at_centre`, the bᵢ (K,)."""

    def __init__(self, weights: Floats, at_centre: Floats, centre: Floats) -> None:
        self.weights = weights
        self.offsets = at_centre - weights @ centre  # wᵢ₀
        self.centre = centre
        self.rounding = 64 * EPSILON * float((np.abs(weights) @ np.abs(centre) + np.abs(at_centre)).max())

    def discriminants_of_block(self, values: Floats) -> Floats:
        discriminants = self.weights @ values
        discriminants += self.offsets[:, None]
        return discriminants

    def pair_rules(self) -> Mapping[Pair, LinearRule]:
        return {
            (one, other): LinearRule(
                self.weights[one] - self.weights[other],
                float(self.offsets[other] - self.offsets[one]),
                self.centre,
            )
            for one, other in combinations(range(len(self.weights)), 2)
        }


class PairVote(Linear):
    """gᵢ(x) is the number of pairs that class i wins."""

    def __init__(self, class_count: int, train_pair: Callable[[int, int], LinearRule]) -> None:
        self.class_count = class_count
        self.rules = {}
        for pair in steps(list(combinations(range(class_count), 2))):
            try:
                self.rules[pair] = train_pair(*pair)
            except ProblemError as error:
                raise in_pair(error, pair) from None

    def discriminants_of_block(self, values: Floats) -> Floats:
        votes = np.zeros((self.class_count, values.shape[1]))
        for pair, rule in self.rules.items():
            add_votes(votes, pair, rule.decide(values))
        return votes

    def pair_rules(self) -> Mapping[Pair, LinearRule]:
        return self.rules


def from_augmented(vector: Floats) -> Linear:
    """Return the classifier of one a (d + 1,), or of an a for each class (K, d + 1)."""
    origin = np.zeros(vector.shape[-1] - 1)
    if vector.ndim == 1:
        return LinearRule(vector[:-1], -float(vector[-1]), origin)
    return LinearMachine(vector[:, :-1], vector[:, -1], origin)


def add_votes(votes: Floats, pair: Pair, decided: Integers) -> None:
    votes[pair[0]] += decided == 0
    votes[pair[1]] += decided == 1


def in_pair(error: ProblemError, pair: Pair) -> ProblemError:
    """Return the error of a pair of classes, with its classes numbered among all of them."""
    if "class_index" in error.problem.arguments:
        return error.at(class_index=pair[error.problem.arguments["class_index"]])
    return error if "setting" in error.problem.arguments else error.at(pair=pair)


def by_votes(train_two: Callable[[Samples, Options], LinearRule]) -> Callable[[Samples, Options], Linear]:
    """Return a training function for any number of classes, made of one for two. The pairs vote."""

    def train(samples: Samples, options: Options) -> Linear:
        if len(samples.scatters) == 2:
            return train_two(samples, options)
        return PairVote(samples.class_count, lambda *pair: train_two(samples.pair(*pair)[0], options))

    return train


def signs_of(labels: Integers) -> Floats:
    return np.where(labels == 0, 1.0, -1.0)


def augmented(values: Floats, labels: Integers) -> Floats:
    """Return Y (n, d + 1): its rows are y = (x, 1), negated for class 2."""
    rows: Floats = np.column_stack([values.T, np.ones(len(labels))]) * signs_of(labels)[:, None]
    return rows
