"""The perceptron: add the wrong samples to a, until none is wrong."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Method
from fisher_gui.core.classifiers.linear import LinearRule, augmented, by_votes
from fisher_gui.core.options import Choice, Number, Numbers, Options, Switch
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import blocks, steps
from fisher_gui.core.samples import Samples

MODE = Choice("perceptron_mode", "single", ("single", "batch"))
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
    vector: Floats  # a, after it


class Perceptron(LinearRule):
    """Every a is in the features' own units, also when they are standardised for the training."""

    def __init__(self, samples: Samples, options: Options) -> None:
        values, total = samples.values, samples.scatters.total
        start = np.array(options[START] or np.zeros(samples.dimension + 1), float)
        if len(start) != samples.dimension + 1:
            raise ProblemError("start_length", count=samples.dimension + 1, setting=START.key)
        to_own_units = np.eye(len(start))
        if options[STANDARDISE]:
            spread = np.sqrt(total.matrix.diagonal() / (total.size - 1))
            spread[np.ptp(values, axis=1) == 0] = 1.0
            values = (values - total.mean[:, None]) / spread[:, None]
            to_own_units[:, :-1] = np.vstack([np.diag(1 / spread), -total.mean / spread])
            start = np.linalg.solve(to_own_units, start).astype(float)
        self.update_count, self.pass_count, self.converged = 0, 0, False
        self.best_pass = 0  # the one whose a is taken
        self.updates: list[Update] = []  # the first of them
        vector = to_own_units @ self._run(augmented(values, samples.labels), start, options)
        self.updates = [each._replace(vector=to_own_units @ each.vector) for each in self.updates]
        super().__init__(vector[:-1], -float(vector[-1]), samples.scatters.within.mean)

    def _run(self, rows: Floats, vector: Floats, options: Options) -> Floats:
        """The a with the fewest errors at the end of a pass. A sample is wrong while aᵀy ≤ 0."""
        changes = rows * options.checked(STEP)
        best, fewest = vector.copy(), len(rows) + 1
        wrong = (rows @ vector <= 0).nonzero()[0]
        for pass_number in steps(range(1, MAX_PASSES + 1)):
            self.pass_count = pass_number
            if options[MODE] == "single":
                for row in _wrong_in_turn(rows, vector):
                    vector += changes[row]
                    self._note(pass_number, 1, [row], vector)
            elif len(wrong):
                vector += changes[wrong].sum(axis=0)
                self._note(pass_number, len(wrong), wrong[:MAX_NAMED_SAMPLES].tolist(), vector)
            wrong = (rows @ vector <= 0).nonzero()[0]
            if len(wrong) < fewest:
                best, fewest, self.best_pass = vector.copy(), len(wrong), pass_number
            if not fewest:
                self.converged = True
                break
        return best

    def _note(self, pass_number: int, count: int, wrong: list[int], vector: Floats) -> None:
        self.update_count += 1
        if self.update_count <= MAX_KEPT_UPDATES:
            self.updates.append(Update(pass_number, count, wrong, vector.copy()))


def _wrong_in_turn(rows: Floats, vector: Floats) -> Iterator[int]:
    """One pass. The caller changes `vector` in place after each sample that it is given."""
    for block in blocks(len(rows), 20_000):
        row, end = block.start, min(block.stop, len(rows))
        while row < end:
            is_wrong = rows[row : min(row + LOOK_AHEAD, end)].dot(vector) <= 0
            first = int(is_wrong.argmax())
            if is_wrong[first]:
                yield row + first
                row += first + 1
            else:
                row += LOOK_AHEAD


METHOD = Method("perceptron", by_votes(Perceptron), (MODE, START, STEP, STANDARDISE), slow=True)
