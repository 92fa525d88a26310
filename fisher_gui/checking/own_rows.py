"""The rows that a program trained on, found among its variables by the means and scatters that it made."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, permutations, product

import numpy as np

from fisher_gui.checking.blocks import Block, Variables
from fisher_gui.checking.right_values import RightValues
from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.progress import steps
from fisher_gui.core.samples import MAX_CLASSES, Samples
from fisher_gui.core.scatter import ClassScatters, Scatter

MAX_GROUPS, MAX_PAIRED_GROUPS, MAX_LABEL_VECTORS = 600, 24, 6
FEWEST_SQUARE_ROWS = 5
MAX_EXTRA_COLUMNS = 64  # beside the features
MAX_ROWS_FOR_RUNS = 500  # every run of consecutive rows is tried


class Group:
    """Some rows (n, d) that may be one class."""

    def __init__(self, rows: Floats, name: str = "") -> None:
        self.rows, self.name = rows, name
        self.mean: Floats = rows.mean(axis=0)

    @cached_property
    def scatter(self) -> Scatter:
        centred = self.rows - self.mean
        return Scatter(len(self.rows), self.mean, centred.T @ centred)

    @cached_property
    def _keys(self) -> set[bytes]:
        return {row.tobytes() for row in self.rows[:2000]}

    def overlaps(self, other: "Group") -> bool:
        return 2 * len(self._keys & other._keys) > min(len(self._keys), len(other._keys))


def find_own_rows(variables: Variables, blocks: Sequence[Block], loaded: Samples) -> list[Floats]:
    """Return each class's rows (n, d), or nothing if the loaded ones explain the numbers as well."""
    # Among a few whole-numbered points, one is often the mean of some others.
    samples = set(map(tuple, loaded.values.T[:MAX_ROWS_FOR_RUNS].tolist()))
    blocks = [block for block in blocks if not (block.is_part and tuple(block.values.tolist()) in samples)]
    evidence = _Evidence(blocks, loaded.dimension)
    known = [Group(loaded.values_of(label).T) for label in range(loaded.class_count)]
    found = {}
    for group in steps(list(islice(_groups(variables, evidence, loaded), MAX_GROUPS))):
        found[len(group.rows), group.mean.round(9).tobytes()] = group
    groups = sorted(
        found.values(),
        key=lambda group: (evidence.of_group(group), "train" in group.name.lower()),
        reverse=True,
    )
    choices = [
        *_choices(groups, len(known), evidence),
        *islice(_by_labels(variables, loaded, evidence), MAX_GROUPS),
    ]
    # Rows that give fewer of the program's means than the loaded ones fit the rest by chance.
    means = evidence.means_of(known)
    choices = [
        choice for choice in choices if evidence.means_of(choice) >= means and _is_enough(choice, evidence)
    ]
    best = max(choices, key=evidence.of_classes, default=known)
    if evidence.of_classes(best) <= max(evidence.of_classes(known), 1):
        return []
    return [group.rows for group in _in_the_order_of(known, best)]


def _is_enough(groups: Sequence[Group], evidence: "_Evidence") -> bool:
    """Return whether they are as many rows as an invertible Sw needs, or else give long means exactly."""
    dimension = len(groups[0].mean)
    has_their_means = dimension >= FEWEST_SQUARE_ROWS and evidence.means_of(groups) == len(groups)
    return has_their_means or sum(len(group.rows) - 1 for group in groups) >= dimension


class _Evidence:
    """It counts the program's numbers that some rows give."""

    def __init__(self, blocks: Sequence[Block], dimension: int) -> None:
        self.vectors = [block for block in blocks if block.size == dimension and block.is_finite]
        self._matrices = [block for block in blocks if block.size == dimension**2 and block.is_finite]
        self._values = np.reshape([block.values for block in self.vectors], (-1, dimension))
        self._scores: dict[Group, int] = {}

    def has_mean(self, mean: Floats) -> bool:
        return bool(np.isclose(self._values, mean, rtol=1e-6, atol=0).all(axis=1).any())

    def means_of(self, groups: Sequence[Group]) -> int:
        return sum(self.has_mean(group.mean) for group in groups)

    def of_group(self, group: Group) -> int:
        if group not in self._scores:
            has_scatter = any(block.is_multiple_of(group.scatter.matrix) for block in self._matrices)
            self._scores[group] = self.has_mean(group.mean) + has_scatter
        return self._scores[group]

    def of_classes(self, groups: Sequence[Group]) -> int:
        right = RightValues(ClassScatters(group.scatter for group in groups))
        score = sum(map(self.of_group, groups))
        if any(right.holds("Sw", block) for block in self._matrices):
            score += 2
        has_a_direction = len(groups) == 2 and right.classes.dimension > 1
        if has_a_direction and any(right.holds("w", block) for block in self.vectors if not block.is_part):
            score += 3
        return score


def _choices(groups: list[Group], count: int, evidence: _Evidence) -> Iterator[Sequence[Group]]:
    """Yield each set of so many groups that could be the classes."""
    if count > 2:
        groups = [group for group in groups if evidence.of_group(group)]
    most = MAX_PAIRED_GROUPS if count == 2 else count + 4
    for chosen in islice(combinations(groups[:most], count), MAX_GROUPS):
        if not any(one.overlaps(other) for one, other in combinations(chosen, 2)):
            yield chosen


def _in_the_order_of(known: Sequence[Group], groups: Sequence[Group]) -> list[Group]:
    """Return the groups so that each stands for the loaded class that it is nearest to."""
    distances = np.array([[np.linalg.norm(group.mean - other.mean) for group in groups] for other in known])
    if len(groups) <= 5:
        order = min(
            permutations(range(len(groups))), key=lambda order: distances[range(len(known)), order].sum()
        )
        return [groups[at] for at in order]
    ordered = []
    for row in distances:
        ordered.append(groups[at := int(row.argmin())])
        distances[:, at] = np.inf
    return ordered


def _by_labels(variables: Variables, loaded: Samples, evidence: _Evidence) -> Iterator[Sequence[Group]]:
    """Yield the classes of each table that has labels: whole, and as each vector of indexes picks from it."""
    vectors = [value for value in variables.values() if value.ndim == 1 and _is_whole(value)]
    for name, table in islice(_tables(variables, loaded.dimension), MAX_PAIRED_GROUPS):
        ends = [table[:, 0], table[:, -1]] if table.shape[1] > loaded.dimension else []
        columns = [
            column for column in (*ends, *vectors) if len(column) == len(table) and _could_be_labels(column)
        ]
        labels = [column for column in columns if len(np.unique(column)) == loaded.class_count]
        picks = [np.arange(len(table)), *islice(_picks(vectors, len(table)), MAX_PAIRED_GROUPS)]
        for features, column, picked in product(
            _feature_columns(table, loaded), labels[:MAX_LABEL_VECTORS], picks
        ):
            rows = table[np.ix_(picked, features)]
            parts = [rows[column[picked] == label] for label in np.unique(column)]
            if np.isfinite(rows).all() and min(map(len, parts)) > 1:
                yield [Group(part, name) for part in parts]
                # The first so many of a shuffled order are a usual training set.
                runs = [
                    next(_runs_with_a_mean(part, evidence), None) for part in parts if picked is not picks[0]
                ]
                if runs and all(run is not None for run in runs):
                    yield [Group(run, name) for run in runs if run is not None]


def _picks(vectors: Sequence[Floats], count: int) -> Iterator[Integers]:
    """Yield the rows that each vector could pick, as a mask or by index, and those that it leaves."""
    for vector in vectors:
        low, high = vector.min(), vector.max()
        if len(vector) == count and (low, high) == (0, 1):
            ways = [np.flatnonzero(vector)]
        elif len(vector) > FEWEST_SQUARE_ROWS and len(np.unique(vector)) == len(vector):
            ways = [
                vector.astype(np.intp) - first for first in (0, 1) if first <= low and high < count + first
            ]
        else:
            ways = []
        for picked in ways:
            yield picked
            yield np.delete(np.arange(count), picked)


def _groups(variables: Variables, evidence: _Evidence, loaded: Samples) -> Iterator[Group]:
    vectors = {name: value for name, value in variables.items() if value.ndim == 1 and len(value) > 1}
    labels = [value for value in vectors.values() if _could_be_labels(value)]
    yield from _from_columns(list(vectors.values()), evidence)
    for name, table in _tables(variables, loaded.dimension):
        ends = (table[:, 0], table[:, -1]) if table.shape[1] > loaded.dimension else ()
        own_labels = [column for column in ends if _could_be_labels(column)]
        for columns in _feature_columns(table, loaded):
            rows = np.ascontiguousarray(table[:, columns])
            if not np.isfinite(rows).all():
                continue
            yield Group(rows, name)
            for column in (*own_labels, *labels):
                if len(column) != len(rows):
                    continue
                parts = (rows[column == label] for label in np.unique(column))
                yield from (Group(part, name) for part in parts if len(part) > 1)
            yield from (Group(run, name) for run in _runs_with_a_mean(rows, evidence))


def _tables(variables: Variables, dimension: int) -> Iterator[tuple[str, Floats]]:
    """Yield each matrix with a sample in each row, in each way that it could have one."""
    for name, value in variables.items():
        layers = []
        if value.ndim == 1 and dimension == 1:
            layers = [value[:, None]]
        elif value.ndim == 2:
            layers = [value]
        elif value.ndim == 3:
            layers = [
                layer
                for stack in (value, np.moveaxis(value, 2, 0))
                if len(stack) <= MAX_CLASSES
                for layer in stack
            ]
        for table in (table for layer in layers for table in (layer, layer.T)):
            # A d × d matrix is a step on the way, unless it is large and no scatter.
            is_square = table.shape == (dimension, dimension)
            is_a_step = is_square and (dimension < FEWEST_SQUARE_ROWS or np.allclose(table, table.T))
            extra = table.shape[1] - dimension
            is_tall = len(table) > (1 if extra <= 1 else table.shape[1])
            if is_tall and 0 <= extra <= MAX_EXTRA_COLUMNS and not is_a_step:
                yield name, table


def _feature_columns(table: Floats, loaded: Samples) -> list[list[int]]:
    """Return the features' usual places among a table's columns, and those that their values suggest."""
    width, count = table.shape[1], loaded.dimension
    starts = [start for start in (0, width - count, 1) if start + count <= width]
    choices = [list(range(start, start + count)) for start in starts]
    if width > count:
        shares = [np.isin(table[:200], values[:5000]).mean(axis=0) for values in loaded.values]
        choices.append([int(share.argmax()) for share in shares])
    return [list(columns) for columns in dict.fromkeys(map(tuple, choices)) if len(set(columns)) == count]


def _is_whole(values: Floats) -> bool:
    return bool(np.isfinite(values).all() and not (values % 1).any())


def _could_be_labels(values: Floats) -> bool:
    return _is_whole(values) and 1 < len(np.unique(values)) <= MAX_CLASSES


def _runs_with_a_mean(rows: Floats, evidence: _Evidence) -> Iterator[Floats]:
    """Yield each run of consecutive rows, as X(1:25, :) is, whose mean the program holds."""
    if len(rows) > MAX_ROWS_FOR_RUNS:
        return
    sums = np.append(0, np.cumsum(rows[:, 0]))
    starts, ends = np.triu_indices(len(rows) + 1, 3)
    means = (sums[ends] - sums[starts]) / (ends - starts)
    wanted = np.unique([block.values[0] for block in evidence.vectors])
    if not len(wanted):
        return
    nearest = wanted[np.searchsorted((wanted[1:] + wanted[:-1]) / 2, means)]
    for at in np.flatnonzero(np.isclose(means, nearest, rtol=1e-9, atol=0))[:MAX_GROUPS].tolist():
        run = rows[starts[at] : ends[at]]
        if evidence.has_mean(run.mean(axis=0)):
            yield run


def _from_columns(vectors: Sequence[Floats], evidence: _Evidence) -> Iterator[Group]:
    """Yield the classes that are kept as one vector to a feature, as heights and weights often are."""
    if not vectors:
        return
    means = np.array([vector.mean() for vector in vectors])
    for block in evidence.vectors:
        places: list[Integers] = [
            np.flatnonzero(np.isclose(means, value, rtol=1e-9, atol=0)) for value in block.values
        ]
        if all(map(len, places)) and len({len(vectors[place[0]]) for place in places}) == 1:
            yield Group(np.column_stack([vectors[place[0]] for place in places]))
