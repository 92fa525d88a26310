"""The perceptron: add the wrong samples to a, until none is wrong.

It works with a step of 1 on a / ρ, so that w₀ stays a whole number and its ties stay exact.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.classifiers.base import Classifier, Method, train_one_by_one
from fisher_gui.core.classifiers.corrections import TIE, Corrector, Pocket, best_of_passes, ties_of
from fisher_gui.core.classifiers.linear import (
    Linear,
    LinearMachine,
    LinearRule,
    Pair,
    PairVote,
    augmented,
    by_votes,
)
from fisher_gui.core.options import Choice, Number, Numbers, Options, Switch
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import blocks, steps
from fisher_gui.core.samples import Samples

MODE = Choice("perceptron_mode", "single", ("single", "batch", "machine"))
START: Numbers[tuple[float, ...]] = Numbers("perceptron_start", (), per_feature=True)
STEP = Number("perceptron_step", 1.0, 1e-9, 1e9)
STANDARDISE = Switch("standardise", False)

MAX_KEPT_UPDATES = 1000
MAX_NAMED_SAMPLES = 8
LOOK_AHEAD = 64  # samples that one product tests for the next wrong one
FEWEST_IN_STEP = 4  # parts; fewer are quicker one by one


class Update(NamedTuple):
    pass_number: int
    wrong_count: int
    wrong: list[int]  # the first few of those samples
    vector: Floats  # a, after it: (d + 1,), or (K, d + 1) with one for each class


class UpdateLog:
    """How a rule was found. Every a is in the features' own units, also if it was trained standardised."""

    def _begin(self, samples: Samples, options: Options) -> Floats:
        """Return the values (d, n) to train on."""
        self.update_count = 0
        self.updates: list[Update] = []  # the first of them
        values, total = samples.values, samples.scatters.total
        self._to_own_units = np.eye(samples.dimension + 1)
        if options[STANDARDISE]:
            spread = np.sqrt(total.matrix.diagonal() / (total.size - 1))
            spread[np.ptp(values, axis=1) == 0] = 1.0
            values = (values - total.mean[:, None]) / spread[:, None]
            self._to_own_units[:, :-1] = np.vstack([np.diag(1 / spread), -total.mean / spread])
        self._to_own_units *= options.checked(STEP)
        return values

    def _note(self, pass_number: int, wrong: Integers, vector: Floats) -> None:
        self.update_count += 1
        if len(self.updates) < MAX_KEPT_UPDATES:
            named = wrong[:MAX_NAMED_SAMPLES].tolist()
            self.updates.append(Update(pass_number, len(wrong), named, vector @ self._to_own_units.T))

    def _end(self, pocket: Pocket) -> Floats:
        """Return the a that is taken."""
        self.converged, self.best_pass = not pocket.errors[0], int(pocket.best_passes[0])
        return pocket.vectors[..., 0] @ self._to_own_units.T


def _start(samples: Samples, options: Options) -> Floats:
    start = np.array(options[START] or np.zeros(samples.dimension + 1), float)
    if len(start) != samples.dimension + 1:
        raise ProblemError("start_length", count=samples.dimension + 1, setting=START.key)
    return start


def _rounding(centre: Floats, options: Options) -> float:
    """Return what the many additions leave in a score. It is nothing for whole numbers, and harmless then."""
    return 0.0 if options[STANDARDISE] else TIE * options[STEP] * float(centre @ centre)


class Perceptron(LinearRule, UpdateLog):
    """Two classes' one a."""

    def __init__(self, samples: Samples, options: Options) -> None:
        rows, is_batch = augmented(self._begin(samples, options), samples.labels), options[MODE] == "batch"
        start = np.linalg.solve(self._to_own_units, _start(samples, options)).astype(float)
        so_far = start.copy()

        def watch(pass_number: int, added: Integers) -> None:
            updates = [added] if is_batch and len(added) else added[:, None]
            if len(self.updates) == MAX_KEPT_UPDATES:
                self.update_count += len(updates)
                return
            for wrong in updates:
                so_far[:] += rows[wrong].sum(axis=0)
                self._note(pass_number, wrong, so_far)

        corrector = Corrector(rows, np.ones((len(rows), 1), bool), is_batch, watch)
        vector = self._end(best_of_passes(start[:, None], corrector.make_pass))
        centre = samples.scatters.within.mean
        super().__init__(vector[:-1], -float(vector[-1]), centre, _rounding(centre, options))


class PerceptronMachine(LinearMachine, UpdateLog):
    """An aᵢ for each class, from 0. A sample is wrong while another class's dᵢ is as great as its own."""

    def __init__(self, samples: Samples, options: Options) -> None:
        rows = np.column_stack([self._begin(samples, options).T, np.ones(len(samples))])
        ties, labels = ties_of(rows), samples.labels

        def rivals_in(block: slice, vectors: Floats) -> Flags:
            """Return, (n, K), the classes whose d is at least that of the sample's own, with that one."""
            scores = rows[block].dot(vectors.T)
            rivals: Flags = scores >= (scores[np.arange(len(scores)), labels[block]] - ties[block])[:, None]
            return rivals

        def make_pass(number: int, column: Floats, _columns: Integers) -> Integers:
            vectors = column[..., 0]
            for run in blocks(len(rows), 20_000):
                row, end = run.start, min(run.stop, len(rows))
                while row < end:
                    rivals = rivals_in(slice(row, min(row + LOOK_AHEAD, end)), vectors)
                    wrong = (rivals.sum(axis=1) > 1).nonzero()[0]
                    if len(wrong):
                        row += int(wrong[0])
                        signs = -1.0 * rivals[wrong[0]]
                        signs[labels[row]] = 1.0
                        vectors += signs[:, None] * rows[row]
                        self._note(number, np.array([row]), vectors)
                    row += 1 if len(wrong) else LOOK_AHEAD
            return np.array([np.count_nonzero(rivals_in(slice(None), vectors).sum(axis=1) > 1)])

        self.vectors = self._end(best_of_passes(np.zeros((samples.class_count, rows.shape[1], 1)), make_pass))
        weights, centre = self.vectors[:, :-1], samples.scatters.within.mean
        super().__init__(weights, weights @ centre + self.vectors[:, -1], centre)
        self.offsets = self.vectors[:, -1]
        self.rounding += _rounding(centre, options)


def train(samples: Samples, options: Options) -> Linear:
    if options[MODE] == "machine":
        return PerceptronMachine(samples, options)
    return by_votes(Perceptron)(samples, options)


def train_in_step(samples: Samples, options: Options, parts: Sequence[Integers]) -> Iterator[Classifier]:
    """Yield each part's classifier. The parts share their passes, unless each is standardised for itself."""
    count = samples.class_count
    has_every_class = all(np.bincount(samples.labels[rows], minlength=count).all() for rows in parts)
    if (
        options[STANDARDISE]
        or options[MODE] == "machine"
        or len(parts) < FEWEST_IN_STEP
        or not has_every_class
    ):
        yield from train_one_by_one(train, samples, options, parts)
        return
    members = np.zeros((len(samples), len(parts)), dtype=bool)
    for column, rows in enumerate(parts):
        members[rows, column] = True
    rules = {
        pair: _rules_in_step(samples, options, members, pair)
        for pair in steps(list(combinations(range(count), 2)))
    }

    def rule_of(column: int, first: int, second: int) -> LinearRule:
        return rules[first, second][column]

    for column in range(len(parts)):
        yield rule_of(column, 0, 1) if count == 2 else PairVote(count, partial(rule_of, column))


def _rules_in_step(samples: Samples, options: Options, members: Flags, pair: Pair) -> list[LinearRule]:
    both, rows = samples.pair(*pair)
    step, centre = options.checked(STEP), both.scatters.within.mean
    starts = np.repeat(_start(both, options)[:, None] / step, members.shape[1], axis=1)
    corrector = Corrector(augmented(both.values, both.labels), members[rows], options[MODE] == "batch")
    vectors = step * best_of_passes(starts, corrector.make_pass).vectors.T
    return [
        LinearRule(vector[:-1], -float(vector[-1]), centre, _rounding(centre, options)) for vector in vectors
    ]


METHOD = Method("perceptron", train, (MODE, START, STEP, STANDARDISE), train_in_step=train_in_step, slow=True)
