"""Correcting, marking, moving and deleting rows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.validation import splits
from fisher_gui.model.edits.sets import add_rows, add_test_set, remove_set, with_set
from fisher_gui.model.edits.settings import select_again
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.unknown import Unknown
from fisher_gui.model.sample_set import LABEL, Mark, SampleSet
from fisher_gui.model.usable import UsableRows


def delete_rows(experiment: Experiment, index: int, rows: Integers) -> Experiment:
    kept = np.ones(len(experiment.sets[index]), dtype=bool)
    kept[rows] = False
    return with_set(experiment, index, experiment.sets[index].take(kept))


def delete_unknown(experiment: Experiment, samples: Sequence[Unknown]) -> Experiment:
    """Return the experiment without these samples to classify, and without a test set that held only them."""
    rows_by_set: defaultdict[int | None, list[int]] = defaultdict(list)
    for sample in samples:
        rows_by_set[sample.set_index].append(sample.row)
    if gone := set(rows_by_set[None]):
        kept = (sample for row, sample in enumerate(experiment.recorded) if row not in gone)
        experiment = replace(experiment, recorded=tuple(kept))
    for index in reversed(range(len(experiment.sets))):
        if rows := rows_by_set[index]:
            experiment = delete_rows(experiment, index, np.array(rows))
            if index and not len(experiment.sets[index]):
                experiment = remove_set(experiment, index)
    return experiment


def move_rows(experiment: Experiment, index: int, rows: Integers, target: int | None) -> Experiment:
    """Return the experiment with the rows moved to another set, or to a new test set if `target` is None."""
    moved = replace(experiment.sets[index].take(rows), name="", split=None)
    if target is not None and experiment.sets[target].example != moved.example:
        raise ProblemError("example_mixed")
    experiment = delete_rows(experiment, index, rows)
    experiment = add_test_set(experiment, moved) if target is None else add_rows(experiment, target, moved)
    return select_again(experiment) if index == 0 else experiment


def split_training(experiment: Experiment, share: float, seed: int) -> Experiment:
    usable = UsableRows.of(experiment, experiment.training)
    (split,) = splits(usable.samples, share, seed)
    experiment = move_rows(experiment, 0, usable.rows[np.sort(split.test)], None)
    return with_set(experiment, len(experiment.sets) - 1, replace(experiment.sets[-1], split=(share, seed)))


def set_values(
    experiment: Experiment, index: int, rows: Integers, column: int, typed: Floats | float
) -> Experiment:
    """Return the experiment with these cells typed over. A row that was set aside as ragged is put back."""
    sample_set = experiment.sets[index]
    values = sample_set.values.copy()
    values[column, rows] = typed
    corrected = _typed_over(replace(sample_set, values=values), rows, sample_set.columns[column].name)
    experiment = with_set(experiment, index, corrected)
    ragged = rows[sample_set.marks[rows] == Mark.RAGGED]
    return mark_rows(experiment, index, ragged, Mark.NONE) if len(ragged) else experiment


def set_labels(experiment: Experiment, index: int, rows: Integers, label: Floats | int) -> Experiment:
    labels = experiment.sets[index].labels.copy()
    labels[rows] = label
    return with_set(
        experiment, index, _typed_over(replace(experiment.sets[index], labels=labels), rows, LABEL)
    )


def mark_rows(experiment: Experiment, index: int, rows: Integers, mark: Mark) -> Experiment:
    marks = experiment.sets[index].marks.copy()
    marks[rows] = mark
    return with_set(experiment, index, replace(experiment.sets[index], marks=marks))


def _typed_over(sample_set: SampleSet, rows: Integers, name: str) -> SampleSet:
    typed = np.zeros(len(sample_set), dtype=bool)
    typed[rows] = True
    unread = dict(sample_set.unread)
    if name in unread:
        unread[name] = np.where(typed, 0, unread[name])
    corrected = {**sample_set.corrected, name: typed | sample_set.corrected.get(name, False)}
    return replace(sample_set, unread=unread, corrected=corrected)
