"""The perceptron: add the wrong samples to a, until none is wrong."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Flags, Floats
from fisher_gui.core.classifiers.base import Method
from fisher_gui.core.classifiers.linear import Linear, LinearMachine, LinearRule, augmented, by_votes
from fisher_gui.core.options import Choice, Number, Numbers, Options, Switch
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import blocks, steps
from fisher_gui.core.samples import Samples

MODE = Choice("perceptron_mode", "single", ("single", "batch", "machine"))
START: Numbers[tuple[float, ...]] = Numbers("perceptron_start", (), per_feature=True)
STEP = Number("perceptron_step", 1.0, 1e-9, 1e9)
STANDARDISE = Switch("standardise", False)

MAX_PASSES = 1000
MAX_KEPT_UPDATES = 1000
MAX_NAMED_SAMPLES = 8
LOOK_AHEAD = 64  # samples that one product tests for the next wrong one


class Update(NamedTuple):
    pass_number: int
    wrong_count: int
    wrong: list[int]  # the first few of those samples
    vector: Floats  # a, after it: (d + 1,), or (K, d + 1) with one for each class


class Corrected(ABC):
    """A rule that is found by correcting a for wrong samples.

    Every a is in the features' own units, also when they are standardised for the training.
    """

    @abstractmethod
    def _correct(self, vector: Floats) -> Iterator[tuple[int, list[int]]]:
        """Make one pass. After each change of `vector` in place, yield how many were wrong, and which."""

    @abstractmethod
    def _count_wrong(self, vector: Floats) -> int: ...

    def _run(self, vector: Floats, to_own_units: Floats) -> Floats:
        """Return the a with the fewest errors at the end of a pass."""
        self.update_count, self.pass_count, self.converged = 0, 0, False
        self.best_pass = 0  # the one whose a is taken
        self.updates: list[Update] = []  # the first of them
        best, fewest = vector.copy(), math.inf
        for pass_number in steps(range(1, MAX_PASSES + 1)):
            self.pass_count = pass_number
            for count, wrong in self._correct(vector):
                self.update_count += 1
                if self.update_count <= MAX_KEPT_UPDATES:
                    self.updates.append(Update(pass_number, count, wrong, vector @ to_own_units.T))
            if (count := self._count_wrong(vector)) < fewest:
                best, fewest, self.best_pass = vector.copy(), count, pass_number
            if not fewest:
                self.converged = True
                break
        return best @ to_own_units.T


def _training_values(samples: Samples, options: Options) -> tuple[Floats, Floats]:
    """Return the values (d, n) to train on, and the matrix that takes their a to the features' own units."""
    values, total = samples.values, samples.scatters.total
    to_own_units = np.eye(samples.dimension + 1)
    if options[STANDARDISE]:
        spread = np.sqrt(total.matrix.diagonal() / (total.size - 1))
        spread[np.ptp(values, axis=1) == 0] = 1.0
        values = (values - total.mean[:, None]) / spread[:, None]
        to_own_units[:, :-1] = np.vstack([np.diag(1 / spread), -total.mean / spread])
    return values, to_own_units


class Perceptron(LinearRule, Corrected):
    """Two classes' one a. A sample is wrong while aᵀy ≤ 0."""

    def __init__(self, samples: Samples, options: Options) -> None:
        values, to_own_units = _training_values(samples, options)
        start = np.array(options[START] or np.zeros(samples.dimension + 1), float)
        if len(start) != samples.dimension + 1:
            raise ProblemError("start_length", count=samples.dimension + 1, setting=START.key)
        self._rows, self._is_batch = augmented(values, samples.labels), options[MODE] == "batch"
        self._changes = self._rows * options.checked(STEP)
        vector = self._run(np.linalg.solve(to_own_units, start).astype(float), to_own_units)
        del self._rows, self._changes
        super().__init__(vector[:-1], -float(vector[-1]), samples.scatters.within.mean)

    def _correct(self, vector: Floats) -> Iterator[tuple[int, list[int]]]:
        def are_wrong(rows: slice) -> Flags:
            wrong: Flags = self._rows[rows].dot(vector) <= 0
            return wrong

        if not self._is_batch:
            for row in _wrong_in_turn(len(self._rows), are_wrong):
                vector += self._changes[row]
                yield 1, [row]
        elif len(wrong := np.flatnonzero(self._rows @ vector <= 0)):
            vector += self._changes[wrong].sum(axis=0)
            yield len(wrong), wrong[:MAX_NAMED_SAMPLES].tolist()

    def _count_wrong(self, vector: Floats) -> int:
        return int(np.count_nonzero(self._rows @ vector <= 0))


class PerceptronMachine(LinearMachine, Corrected):
    """An aᵢ for each class, from 0. A sample is wrong while another class's dᵢ is as great as its own."""

    def __init__(self, samples: Samples, options: Options) -> None:
        values, to_own_units = _training_values(samples, options)
        self._rows, self._labels = np.column_stack([values.T, np.ones(len(samples))]), samples.labels
        self._step = options.checked(STEP)
        self.vectors = self._run(np.zeros((samples.class_count, samples.dimension + 1)), to_own_units)
        del self._rows, self._labels
        weights, centre = self.vectors[:, :-1], samples.scatters.within.mean
        super().__init__(weights, weights @ centre + self.vectors[:, -1], centre)
        self.offsets = self.vectors[:, -1]

    def _rivals(self, vectors: Floats, rows: slice) -> Flags:
        """Return, (n, K), the classes whose d is at least that of the sample's own, with that one."""
        scores = self._rows[rows].dot(vectors.T)
        rivals: Flags = scores >= scores[np.arange(len(scores)), self._labels[rows]][:, None]
        return rivals

    def _are_wrong(self, vectors: Floats, rows: slice) -> Flags:
        wrong: Flags = self._rivals(vectors, rows).sum(axis=1) > 1
        return wrong

    def _correct(self, vector: Floats) -> Iterator[tuple[int, list[int]]]:
        for row in _wrong_in_turn(len(self._rows), partial(self._are_wrong, vector)):
            signs = -1.0 * self._rivals(vector, slice(row, row + 1))[0]
            signs[self._labels[row]] = 1.0
            vector += np.outer(signs, self._step * self._rows[row])
            yield 1, [row]

    def _count_wrong(self, vector: Floats) -> int:
        return int(np.count_nonzero(self._are_wrong(vector, slice(None))))


def _wrong_in_turn(count: int, are_wrong: Callable[[slice], Flags]) -> Iterator[int]:
    """Yield each wrong sample of one pass. The caller changes its a after each one that it is given."""
    for block in blocks(count, 20_000):
        row, end = block.start, min(block.stop, count)
        while row < end:
            is_wrong = are_wrong(slice(row, min(row + LOOK_AHEAD, end)))
            first = int(is_wrong.argmax())
            if is_wrong[first]:
                yield row + first
                row += first + 1
            else:
                row += LOOK_AHEAD


def train(samples: Samples, options: Options) -> Linear:
    if options[MODE] == "machine":
        return PerceptronMachine(samples, options)
    return by_votes(Perceptron)(samples, options)


METHOD = Method("perceptron", train, (MODE, START, STEP, STANDARDISE), slow=True)
