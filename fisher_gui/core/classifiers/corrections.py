"""The perceptron's passes over the samples, for one weight vector or for many in step.

A sample y is wrong while aᵀy ≤ 0, and is then added to a. Each column of `vectors` is one a, which learns
from its own part of the samples.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.progress import blocks, steps

MAX_PASSES = 1000
BLOCK_ROWS = 48
# Of ‖x‖². A score that is 0 by hand must count as 0, whatever order the computer adds in.
TIE = 1e-11
NEVER = -1e300  # the limit of a sample that is not in a column's part

# Gets the pass's number, and the samples that one update added. Only one column can be watched.
Watcher = Callable[[int, Integers], None]


class Pocket(NamedTuple):
    """For each column, what it had at the end of its best pass."""

    vectors: Floats
    errors: Integers
    best_passes: Integers


def best_of_passes(vectors: Floats, make_pass: Callable[[int, Floats, Integers], Integers]) -> Pocket:
    """Return each column's vectors with the fewest errors. A column stops when it has none.

    `make_pass(number, vectors, columns)` changes those columns' vectors in place, and returns their errors.
    """
    count = vectors.shape[-1]
    pocket = Pocket(vectors.copy(), np.full(count, np.iinfo(int).max), np.zeros(count, int))
    columns, vectors = np.arange(count), vectors.copy()
    for number in steps(range(1, MAX_PASSES + 1)):
        errors = make_pass(number, vectors, columns)
        is_better = errors < pocket.errors[columns]
        if is_better.any():
            better = columns[is_better]
            pocket.vectors[..., better] = vectors[..., is_better]
            pocket.errors[better], pocket.best_passes[better] = errors[is_better], number
            columns, vectors = columns[errors > 0], vectors[..., errors > 0]
        if not len(columns):
            break
    return pocket


def ties_of(rows: Floats) -> Floats:
    """Return the score up to which each of the augmented `rows` (n, d + 1) is wrong."""
    ties: Floats = TIE * np.vecdot(rows[:, :-1], rows[:, :-1])
    return ties


class Corrector:
    """`rows` (n, d + 1) are the signed samples y, and `members` (n, columns) says which are in each part."""

    def __init__(self, rows: Floats, members: Flags, is_batch: bool, watcher: Watcher | None = None) -> None:
        self._rows, self._is_batch, self._watcher = rows, is_batch, watcher
        self._all_limits = self._limits = np.where(members, ties_of(rows)[:, None], NEVER)
        self._in_step = _InStep(members.shape[1])

    def make_pass(self, number: int, vectors: Floats, columns: Integers) -> Integers:
        if len(columns) < self._limits.shape[1]:
            self._limits, self._in_step = self._all_limits.take(columns, axis=1), _InStep(len(columns))
        corrections = self._in_one_batch(vectors) if self._is_batch else self._in_turn(vectors)
        for block, added in corrections:
            vectors += self._rows[block].T @ added
            if self._watcher:
                self._watcher(number, block.start + added[:, 0].nonzero()[0])
        errors: Integers = np.add.reduce(self._rows @ vectors <= self._limits, axis=0, dtype=np.int32)
        return errors

    def _in_one_batch(self, vectors: Floats) -> Iterator[tuple[slice, Floats]]:
        yield slice(0, None), (self._rows @ vectors <= self._limits).astype(float)

    def _in_turn(self, vectors: Floats) -> Iterator[tuple[slice, Floats]]:
        """Yield each block that has wrong samples, with 1 for those that are wrong when their turn comes."""
        find_wrong = _wrong_for_one if vectors.shape[1] == 1 else self._in_step.wrong_for_many
        for run in blocks(len(self._rows), 400 * BLOCK_ROWS):
            for start in range(run.start, min(run.stop, len(self._rows)), BLOCK_ROWS):
                block = slice(start, start + BLOCK_ROWS)
                rows = self._rows[block]
                shortfalls = self._limits[block] - rows.dot(vectors)
                if shortfalls.max() >= 0:
                    yield block, find_wrong(shortfalls, rows.dot(-rows.T))


# Adding yᵢ to a changes the shortfall of each later yⱼ by −yᵢᵀyⱼ, which is `effects[i, j]`. One column
# sums these as each sample is added, and many columns sum them as each sample's turn comes.
def _wrong_for_one(shortfalls: Floats, effects: Floats) -> Floats:
    running, wrong = shortfalls[:, 0], np.zeros_like(shortfalls)
    for row, shortfall in enumerate(running.data):
        if shortfall >= 0:
            wrong[row, 0] = 1.0
            running += effects[row]
    return wrong


class _InStep:
    """Keeps its arrays and their slices, since slicing costs as much as the arithmetic."""

    def __init__(self, columns: int) -> None:
        self._effects, self._rows = np.empty((BLOCK_ROWS, BLOCK_ROWS)), np.empty((BLOCK_ROWS, columns))
        self._halves = np.full(columns, 0.5)
        self._turns = [
            (self._effects[row, : row + 1], self._rows[: row + 1], self._rows[row])
            for row in range(BLOCK_ROWS)
        ]
        self._is_earlier = np.tri(BLOCK_ROWS, k=-1)

    def wrong_for_many(self, shortfalls: Floats, effects: Floats) -> Floats:
        """Return 1 for wrong and 0 for right. In turn, each shortfall gives way to that less ½, its sign."""
        count = len(effects)
        self._effects[:count, :count] = effects
        self._effects.flat[:: BLOCK_ROWS + 1] = 1.0
        halves_owed = 0.5 * np.vecdot(effects, self._is_earlier[:count, :count])
        np.add(shortfalls, halves_owed[:, None], out=self._rows[:count])
        for row_effects, rows_so_far, row in self._turns[:count]:
            np.copysign(self._halves, row_effects.dot(rows_so_far), row)
        return self._rows[:count] + 0.5
