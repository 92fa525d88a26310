"""Mistakes in the rows themselves: one left out, one value mistyped, or some in the other class.

With the program's own rows they are plain to see. Without, the difference from the right step names the row.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from fisher_gui.checking.diagnosis import Diagnosis, diagnose
from fisher_gui.checking.printed import Numbers
from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.samples import Samples
from fisher_gui.core.scatter import ClassScatters, Scatter

LEFT_OUT, MISTYPED, IN_OTHER_CLASS = "row_left_out", "value_mistyped", "row_in_other_class"
MAX_NUMBERS = 4_000_000  # in the scatters of all the candidates of one kind
MAX_MOVED, MAX_MISTYPED, MOST_TRIED = 10, 3, 3


class RowMistake(NamedTuple):
    code: str
    sample: int | None  # its index among the training samples, if only one fits
    label: int  # the class that it belongs to
    how_many: int = 1
    feature: int = 0  # for a mistyped value, with what it became
    value: float = 0.0


class RowDifference(NamedTuple):
    """How a program's own rows differ from the loaded ones."""

    counts: list[int]
    missing: Integers  # the indexes of the loaded samples that it lacks
    foreign: int  # how many of its rows are not loaded
    mistake: RowMistake | None
    is_jumbled: bool  # as many rows, of the same numbers, but put together otherwise


def _keys(rows: Floats) -> list[bytes]:
    """Return each row as bytes to compare. They are in single precision, which a program may have used."""
    return [row.tobytes() for row in rows.astype(np.float32) + np.float32(0)]


def compare_rows(class_rows: Sequence[Floats], loaded: Samples) -> RowDifference:
    keys, missing = _keys(loaded.values.T), []
    extra: list[tuple[int, Floats]] = []
    for label, rows in enumerate(class_rows):
        theirs = Counter(_keys(rows))
        for sample in loaded.members(label).tolist():
            theirs[keys[sample]] -= 1
            if theirs[keys[sample]] < 0:
                missing.append(sample)
        for key, row in zip(_keys(rows), rows, strict=True):
            if theirs[key] > 0:
                theirs[key] -= 1
                extra.append((label, row))
    mistake = _mistake_between(loaded, keys, missing, extra)
    counts = list(map(len, class_rows))
    is_as_large = bool(extra) and not mistake and counts == list(loaded.counts)
    is_jumbled = is_as_large and bool(np.isin(np.vstack(class_rows), loaded.values).all())
    return RowDifference(counts, np.array(missing, np.intp), len(extra), mistake, is_jumbled)


def _mistake_between(
    loaded: Samples, keys: list[bytes], missing: list[int], extra: list[tuple[int, Floats]]
) -> RowMistake | None:
    labels = loaded.labels.tolist()
    if not extra:
        is_a_mistake = missing and len({labels[sample] for sample in missing}) == len(missing)
        return RowMistake(LEFT_OUT, missing[0], labels[missing[0]], len(missing)) if is_a_mistake else None
    classes_of: dict[bytes, dict[int, int]] = {}
    for sample, key in enumerate(keys):
        classes_of.setdefault(key, {})[labels[sample]] = sample
    homes = [(label, classes_of.get(_keys(row[None])[0], {})) for label, row in extra]
    if all(home and label not in home for label, home in homes):
        label, sample = next(iter(homes[0][1].items()))
        return RowMistake(IN_OTHER_CLASS, sample, label, len(extra))
    if len(extra) != len(missing) or len(extra) > min(MAX_MISTYPED, len(loaded) // 4):
        return None
    mistakes = []
    for (label, row), sample in product(extra, missing):
        differs = np.flatnonzero(~np.isclose(row, loaded.values[:, sample]))
        if label == labels[sample] and len(differs) == 1:
            mistakes.append(
                RowMistake(MISTYPED, sample, label, len(extra), int(differs[0]), float(row[differs[0]]))
            )
    return mistakes[0] if len(mistakes) >= len(extra) else None


class _Candidates(NamedTuple):
    """Other ways that the two classes could have come out, m of them."""

    mistakes: list[RowMistake]
    sizes: Integers  # (m, 2)
    means: Floats  # (m, 2, d)
    matrices: Floats  # (m, 2, d, d)

    def scatters(self, at: int) -> ClassScatters:
        return ClassScatters(map(Scatter, self.sizes[at].tolist(), self.means[at], self.matrices[at]))


def find_row_mistake(
    found: Diagnosis, steps: Mapping[str, Numbers], training: Samples, log_odds: float
) -> RowMistake | None:
    """Return the one mistake in the rows that makes every step up to w right, if there is just one."""
    steps = {symbol: numbers for symbol, numbers in steps.items() if symbol != "threshold"}
    if 2 * len(training) * training.dimension**2 > MAX_NUMBERS or min(training.counts) < 3:
        return None
    fitting: list[RowMistake] = []
    for candidates in _all_candidates(found, training):
        for at in _nearest(candidates, found):
            again = diagnose(steps, candidates.scatters(at), log_odds, with_cause=False)
            # The direction of two features is one number, which many rows could give.
            is_telling = steps.keys() != {"w"} or training.dimension > 2 or again.scale in (1, -1)
            if not again.first_wrong and is_telling:
                fitting.append(candidates.mistakes[at])
    if len({(mistake.code, mistake.label) for mistake in fitting}) != 1:
        return None
    rows = {mistake.sample for mistake in fitting}
    # Of equal rows, the one at an end of its class is what a loop would miss.
    ends = rows & set(training.members(fitting[0].label)[[0, -1]].tolist())
    named = rows if len(rows) == 1 else ends
    return next(
        (mistake for mistake in fitting if {mistake.sample} == named), fitting[0]._replace(sample=None)
    )


def _nearest(candidates: _Candidates, found: Diagnosis) -> list[int]:
    """Return the few that come nearest to the student's steps, with either class first."""
    order = slice(None, None, -1 if found.reversed_features else 1)
    means, matrices = candidates.means[:, :, order], candidates.matrices[:, :, order, order]
    within = matrices.sum(axis=1)
    distances = []
    for first, second in ((0, 1), (1, 0)):
        predicted = {"M1": means[:, first], "M2": means[:, second], "Sw": within}
        predicted |= {"S1": matrices[:, first], "S2": matrices[:, second]}
        if "w" in found.given and not predicted.keys() & found.given.values.keys():
            predicted["w"] = np.linalg.pinv(within) @ (means[:, 0] - means[:, 1])[:, :, None]
        total = np.zeros(len(within))
        for symbol in predicted.keys() & found.given.values.keys():
            total += _distances(
                predicted[symbol].reshape(len(total), -1), found.given.values[symbol], symbol[0] != "M"
            )
        distances.append(total)
    nearest: list[int] = np.argsort(np.minimum(*distances))[:MOST_TRIED].tolist()
    return nearest


def _distances(predicted: Floats, given: Floats, at_any_scale: bool) -> Floats:
    if at_any_scale and len(given) > 1:
        predicted = predicted * ((predicted @ given) / np.vecdot(predicted, predicted))[:, None]
    distances: Floats = np.linalg.norm(predicted - given, axis=1) / np.linalg.norm(given)
    return distances


def _all_candidates(found: Diagnosis, training: Samples) -> Iterator[_Candidates]:
    for label in (0, 1):
        scatter, other = training.scatters[label], training.scatters[1 - label]
        members, rows = training.members(label).tolist(), training.values_of(label).T
        offsets, size = rows - scatter.mean, scatter.size
        squares = _outer(offsets, offsets)
        without = size - 1, scatter.mean - offsets / (size - 1), scatter.matrix - squares * size / (size - 1)
        left_out = [RowMistake(LEFT_OUT, sample, label) for sample in members]
        yield _with(training, left_out, {label: without})
        # Only from the loop that makes the scatter, or only from the sum that makes the mean.
        yield _with(training, left_out, {label: (size, scatter.mean, scatter.matrix - squares)})
        shifts = rows / size
        about_short_mean = scatter.matrix + size * _outer(shifts, shifts)
        for matrices in (about_short_mean, about_short_mean - _outer(offsets + shifts, offsets + shifts)):
            yield _with(training, left_out, {label: (size, scatter.mean - shifts, matrices)})
        gaps, grown = rows - other.mean, other.size + 1
        gained = grown, other.mean + gaps / grown, other.matrix + _outer(gaps, gaps) * other.size / grown
        yield _with(
            training,
            [mistake._replace(code=IN_OTHER_CLASS) for mistake in left_out],
            {label: without, 1 - label: gained},
        )
        yield from _moved_runs(training, label)
        yield from _mistyped(found, training, label)
    yield from _ends_of_both(training)


def _ends_of_both(training: Samples) -> Iterator[_Candidates]:
    """Yield the candidates in which both classes miss an end row: everywhere, or only in the scatters."""
    for end in (0, -1):
        samples = [int(training.members(label)[end]) for label in (0, 1)]
        mistakes = [RowMistake(LEFT_OUT, samples[0], 0, 2)]
        fewer = training.take(np.delete(np.arange(len(training)), samples)).scatters
        yield _with(training, mistakes, dict(enumerate(fewer)))
        about_own_mean, about_whole_mean = {}, {}
        for label, (size, mean, matrix) in enumerate(training.scatters):
            offset = training.values[:, samples[label]] - mean
            about_own_mean[label] = size, mean, fewer[label].matrix
            about_whole_mean[label] = size, mean, matrix - np.outer(offset, offset)
        yield from (_with(training, mistakes, changes) for changes in (about_own_mean, about_whole_mean))


def _outer(first: Floats, second: Floats) -> Floats:
    return first[:, :, None] * second[:, None, :]


def _with(
    training: Samples, mistakes: list[RowMistake], changes: Mapping[int, tuple[int, Floats, Floats]]
) -> _Candidates:
    count, dimension = len(mistakes), training.dimension
    sizes, means, matrices = zip(
        *(changes.get(label, training.scatters[label]) for label in (0, 1)), strict=True
    )
    return _Candidates(
        mistakes,
        np.tile(sizes, (count, 1)),
        np.stack([np.broadcast_to(mean, (count, dimension)) for mean in means], axis=1),
        np.stack([np.broadcast_to(matrix, (count, dimension, dimension)) for matrix in matrices], axis=1),
    )


def _moved_runs(training: Samples, label: int) -> Iterator[_Candidates]:
    """Yield the candidates in which the boundary between the classes is two or more rows out of place."""
    members = training.members(label)
    is_first = members[0] < training.members(1 - label)[0]
    mistakes, classes = [], []
    for count in range(2, min(MAX_MOVED, len(members) - 2) + 1):
        moved, labels = members[-count:] if is_first else members[:count], training.labels.copy()
        labels[moved] = 1 - label
        mistakes.append(RowMistake(IN_OTHER_CLASS, int(moved[0]), label, count))
        classes.append(Samples(training.values, labels).scatters)
    if mistakes:
        parts = (np.array([[scatter[at] for scatter in pair] for pair in classes]) for at in range(3))
        yield _Candidates(mistakes, *parts)


def _mistyped(found: Diagnosis, training: Samples, label: int) -> Iterator[_Candidates]:
    """Yield the candidates in which one value of the class is mistyped.

    The mean tells the feature and by how much, and only a scatter can bear that out and tell the row.
    """
    scatter, given = training.scatters[label], found.given
    if not given.values.keys() & {"S1", "S2", "Sw", "w"}:
        return
    order = slice(None, None, -1 if found.reversed_features else 1)
    for symbol in given.values.keys() & {"M1", "M2"}:
        mean = given.values[symbol][order]
        differs = np.flatnonzero(np.abs(mean - scatter.mean) > given.tolerances[symbol][order])
        if len(differs) != 1:
            continue
        feature, rows = int(differs[0]), training.values_of(label).T
        # It is a typed number, so it has no more decimals than the others.
        decimals = next(
            (count for count in range(7) if np.allclose(rows[:, feature].round(count), rows[:, feature], 0)),
            12,
        )
        change = np.zeros_like(rows)
        change[:, feature] = round(float(mean[feature] - scatter.mean[feature]) * scatter.size, decimals + 1)
        cross = _outer(change, rows - scatter.mean)
        matrices = (
            scatter.matrix
            + cross
            + cross.transpose(0, 2, 1)
            + _outer(change, change) * (1 - 1 / scatter.size)
        )
        pairs = zip(training.members(label).tolist(), (rows + change)[:, feature].tolist(), strict=True)
        mistakes = [RowMistake(MISTYPED, sample, label, 1, feature, value) for sample, value in pairs]
        yield _with(
            training, mistakes, {label: (scatter.size, scatter.mean + change / scatter.size, matrices)}
        )
