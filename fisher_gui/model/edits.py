"""Every change to a project, as a pure function that returns the new one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.validation import stratified_share
from fisher_gui.model.project import Exploration, Project, Settings
from fisher_gui.model.sample_set import BODY_COLUMNS, Column, Mark, SampleSet
from fisher_gui.model.usable import UsableRows
from fisher_gui.model.vocabulary import HEIGHT, WEIGHT, sex_of

# `fisher-cli --json` gives these names to results that are not a test set's.
RESERVED_NAMES = ("training", "leave-one-out", "k-fold")


def change_settings(project: Project, **changes: Any) -> Project:
    if changes.get("features", project.settings.features) != project.settings.features:
        # A typed w belongs to the features it was typed for.
        changes.setdefault("rule", ())
    return use_settings(project, replace(project.settings, **changes))


def use_settings(project: Project, settings: Settings) -> Project:
    if settings == project.settings:
        return project
    same_features = settings.features == project.settings.features
    exploration = project.exploration if same_features else Exploration()
    return replace(project, settings=settings, exploration=exploration)


def pin(project: Project, settings: Sequence[Settings]) -> Project:
    pinned = tuple(dict.fromkeys([*project.pinned, *settings]))
    return project if pinned == project.pinned else replace(project, pinned=pinned)


def rename_classes(project: Project, first: str, second: str) -> Project:
    if not first or not second or first == second:
        raise ProblemError("bad_class_names")
    return replace(project, classes=(first, second))


def relabelled(sample_set: SampleSet, old: tuple[str, str], new: tuple[str, str]) -> SampleSet:
    """A row whose class is not among the new ones loses its label."""
    numbers = {sex_of(name) or name: number for number, name in enumerate(new, 1)}
    labels = np.array([0, *(numbers.get(sex_of(name) or name, 0) for name in old)], np.int8)
    return sample_set if old == new else replace(sample_set, labels=labels[sample_set.labels])


def change_classes(project: Project, classes: tuple[str, str]) -> Project:
    """Other classes, as opposed to other names for the same ones."""
    sets = tuple(relabelled(each, project.classes, classes) for each in project.sets)
    return replace(project, sets=sets, classes=classes)


def set_training(project: Project, sample_set: SampleSet, classes: tuple[str, str]) -> Project:
    changed = _with_training(change_classes(project, classes), sample_set)
    return with_features_present(changed, reset=not project.has_own_training)


def _with_training(project: Project, sample_set: SampleSet) -> Project:
    """The example sets go with the old training data, so that they never mix with one's own."""
    tests = (each for each in project.sets[1:] if not each.example)
    return replace(project, sets=(replace(sample_set, name=""), *tests))


def with_features_present(project: Project, reset: bool = False) -> Project:
    names = project.training.column_names
    if not reset and set(project.settings.features) <= set(names):
        return project
    features = (HEIGHT, WEIGHT) if {HEIGHT, WEIGHT} <= set(names) else tuple(names)
    return change_settings(project, features=features)


def add_test_set(project: Project, sample_set: SampleSet) -> Project:
    taken = {*RESERVED_NAMES, *(each.name for each in project.sets)}
    base = sample_set.name
    numbered = (f"{base} ({number})" if base else f"test{number - 1}" for number in count(2))
    name = base if base not in taken else next(name for name in numbered if name not in taken)
    return replace(project, sets=(*project.sets, replace(sample_set, name=name)))


def rename_set(project: Project, index: int, name: str) -> Project:
    if name == project.sets[index].name:
        return project
    if name in (*RESERVED_NAMES, *(each.name for each in project.sets)):
        raise ProblemError("name_taken", name=name)
    return _with_set(project, index, replace(project.sets[index], name=name))


def remove_set(project: Project, index: int) -> Project:
    """The training set is emptied, since there always is one."""
    if index == 0:
        return _with_training(project, SampleSet.typed(project.features or BODY_COLUMNS))
    return replace(project, sets=project.sets[:index] + project.sets[index + 1 :])


def _with_set(project: Project, index: int, sample_set: SampleSet) -> Project:
    return replace(project, sets=(*project.sets[:index], sample_set, *project.sets[index + 1 :]))


def add_rows(project: Project, index: int, rows: SampleSet) -> Project:
    """One's own rows never join an example: they start new training data, or a new test set."""
    target = project.sets[index]
    if target.example == rows.example:
        return _with_set(project, index, target.extended(rows))
    if rows.example:
        raise ProblemError("example_mixed")
    return _with_training(project, rows) if index == 0 else add_test_set(project, rows)


def add_column(project: Project, index: int, column: Column) -> Project:
    """To the training set too, since features are chosen among its columns."""
    for each in {0, index}:
        project = _with_set(project, each, project.sets[each].extended(SampleSet.typed([column])))
    return project


def delete_rows(project: Project, index: int, rows: Integers) -> Project:
    kept = np.ones(len(project.sets[index]), dtype=bool)
    kept[rows] = False
    return _with_set(project, index, project.sets[index].take(kept))


def move_rows(project: Project, index: int, rows: Integers, target: int | None) -> Project:
    """To another set, or to a new test set if `target` is None."""
    moved = replace(project.sets[index].take(rows), name="")
    if target is not None and project.sets[target].example != moved.example:
        raise ProblemError("example_mixed")
    project = delete_rows(project, index, rows)
    return add_test_set(project, moved) if target is None else add_rows(project, target, moved)


def split_training(project: Project, share: float, seed: int) -> Project:
    usable = UsableRows(project.training, project.features)
    chosen = stratified_share(usable.samples.is_first, share, seed)
    if not 0 < len(chosen) < len(usable.rows):
        raise ProblemError("split_empty")
    return move_rows(project, 0, usable.rows[chosen], None)


def set_values(project: Project, index: int, rows: Integers, column: int, typed: Floats | float) -> Project:
    """Mending a row whose cells had slipped also puts it back."""
    sample_set = project.sets[index]
    values = sample_set.values.copy()
    values[column, rows] = typed
    mended = _with_set(project, index, replace(sample_set, values=values))
    ragged = rows[sample_set.marks[rows] == Mark.RAGGED]
    return mark_rows(mended, index, ragged, Mark.NONE) if len(ragged) else mended


def set_labels(project: Project, index: int, rows: Integers, label: Floats | int) -> Project:
    labels = project.sets[index].labels.copy()
    labels[rows] = label
    return _with_set(project, index, replace(project.sets[index], labels=labels))


def mark_rows(project: Project, index: int, rows: Integers, mark: Mark) -> Project:
    marks = project.sets[index].marks.copy()
    marks[rows] = mark
    return _with_set(project, index, replace(project.sets[index], marks=marks))
