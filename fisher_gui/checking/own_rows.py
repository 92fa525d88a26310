"""The rows that a program trained on, found among its variables by the means and scatters that it made."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, permutations

import numpy as np

from fisher_gui.checking.blocks import Block, Variables
from fisher_gui.checking.right_values import RightValues
from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.progress import steps
from fisher_gui.core.samples import MAX_CLASSES, Samples
from fisher_gui.core.scatter import ClassScatters, Scatter

MAX_GROUPS, MAX_PAIRED_GROUPS = 600, 24
FEWEST_SQUARE_ROWS = 5
MAX_SPARE_COLUMNS = 64  # beside the features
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
    choices = [*_choices(groups, len(known), evidence), *_by_labels(variables, loaded)]
    # Rows that give fewer of the program's means than the loaded ones fit the rest by chance.
    means = evidence.means_of(known)
    choices = [choice for choice in choices if evidence.means_of(choice) >= means and _is_enough(choice)]
    best = max(choices, key=evidence.of_classes, default=known)
    if evidence.of_classes(best) <= max(evidence.of_classes(known), 1):
        return []
    return [group.rows for group in _in_the_order_of(known, best)]


def _is_enough(groups: Sequence[Group]) -> bool:
    """Return whether there are as many rows as an Sw that can be inverted needs."""
    return sum(len(group.rows) - 1 for group in groups) >= len(groups[0].mean)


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
        score = sum(map(self.of_group, groups)) + 2 * any(
            right.holds("Sw", block) for block in self._matrices
        )
        if len(groups) == 2 and right.classes.dimension > 1:
            score += 3 * any(right.holds("w", block) for block in self.vectors if not block.is_part)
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


def _by_labels(variables: Variables, loaded: Samples) -> Iterator[Sequence[Group]]:
    """Yield the classes of each table that has a vector of labels, though the program kept no mean."""
    labels = [value for value in variables.values() if value.ndim == 1 and _could_be_labels(value)]
    labels = [value for value in labels if len(np.unique(value)) == loaded.class_count]
    for name, table in islice(_tables(variables, loaded.dimension), MAX_PAIRED_GROUPS):
        is_usable = table.shape[1] == loaded.dimension and np.isfinite(table).all()
        for column in labels[:MAX_PAIRED_GROUPS] if is_usable else ():
            if len(column) == len(table):
                yield [Group(table[column == label], name) for label in np.unique(column)]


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
            for column in (column for column in (*own_labels, *labels) if len(column) == len(rows)):
                parts = (rows[column == label] for label in np.unique(column))
                yield from (Group(part, name) for part in parts if len(part) > 1)
            yield from (Group(run, name) for run in _runs_with_a_mean(rows, evidence))


def _tables(variables: Variables, dimension: int) -> Iterator[tuple[str, Floats]]:
    """Yield each matrix with a sample in each row, in each way that it could have one."""
    for name, value in variables.items():
        layers = (
            [value[:, None]] if value.ndim == 1 and dimension == 1 else [value] if value.ndim == 2 else []
        )
        if value.ndim == 3:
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
            spare = table.shape[1] - dimension
            is_tall = len(table) > (1 if spare <= 1 else table.shape[1])
            if is_tall and 0 <= spare <= MAX_SPARE_COLUMNS and not is_a_step:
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


def _could_be_labels(values: Floats) -> bool:
    return bool(
        np.isfinite(values).all() and not (values % 1).any() and 1 < len(np.unique(values)) <= MAX_CLASSES
    )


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
    means = np.array([vector.mean() for vector in vectors])
    for block in evidence.vectors if len(vectors) else ():
        places: list[Integers] = [
            np.flatnonzero(np.isclose(means, value, rtol=1e-9, atol=0)) for value in block.values
        ]
        if all(map(len, places)) and len({len(vectors[place[0]]) for place in places}) == 1:
            yield Group(np.column_stack([vectors[place[0]] for place in places]))
