"""Adding, replacing, renaming and removing whole sets, their columns and their classes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from fisher_gui.columns import Column
from fisher_gui.core.problems import ProblemError
from fisher_gui.model.classes import NO_CLASS, SampleClass, class_finder
from fisher_gui.model.edits.settings import change_settings
from fisher_gui.model.project import Project
from fisher_gui.model.sample_set import NewRows, SampleSet
from fisher_gui.people.measures import BODY_COLUMNS, HEIGHT, WEIGHT
from fisher_gui.text import unused_name

# `fisher-cli --json` gives these names to results that are not a test set's.
RESERVED_NAMES = ("training", "leave-one-out", "k-fold")


def with_set(project: Project, index: int, sample_set: SampleSet) -> Project:
    return replace(project, sets=(*project.sets[:index], sample_set, *project.sets[index + 1 :]))


def _matched_classes(known: Sequence[SampleClass], new: Sequence[SampleClass]) -> list[SampleClass]:
    """Return, for each new class, the known class that it is, or else a class of its own."""
    find, matched = class_finder(known), list[SampleClass]()
    keys = [own.key for own in known]
    for own in new:
        label = keys.index(own.key) if own.key in keys else find(own.name)
        # Sonar's M, for a mine, is not the 男 that M would mean among people. Nor are both boy and man.
        is_a_sex = own.sex and [other.sex for other in new].count(own.sex) == 1
        if label != NO_CLASS and known[label].sex and not is_a_sex and own.name not in known[label]:
            label = NO_CLASS
        if label == NO_CLASS or known[label] in matched:
            taken = [word for other in (*known, *matched) for word in other]
            matched.append(SampleClass.named(unused_name(own.name, taken)))
        else:
            matched.append(known[label])
    return matched


def with_classes_of(project: Project, new: NewRows) -> tuple[Project, SampleSet, tuple[str, ...]]:
    """Return the project with any classes it lacked, the rows under its labels, and their classes' keys."""
    matched = _matched_classes(project.classes, new.classes)
    classes = tuple(dict.fromkeys([*project.classes, *matched]))
    rows = new.rows.relabelled([classes.index(own) for own in matched])
    return replace(project, classes=classes), rows, tuple(own.key for own in matched)


def ticked_keys(new: NewRows, keys: Sequence[str]) -> tuple[str, ...]:
    return tuple(key for own, key in zip(new.classes, keys, strict=True) if own.key not in new.stray_classes)


def without_unused_classes(project: Project) -> Project:
    used = {label for sample_set in project.sets for label in sample_set.classes_present}
    kept = [
        own for at, own in enumerate(project.classes) if at in used or own.key in project.settings.classes
    ]
    # Those that only a test set still has come last.
    in_training = {
        *project.settings.classes,
        *(project.classes[at].key for at in project.training.classes_present),
    }
    kept.sort(key=lambda own: own.key not in in_training)
    return _with_classes(project, kept)


def _with_classes(project: Project, classes: Sequence[SampleClass]) -> Project:
    """Return the project with these classes, in this order. Those that go must have no rows and no tick."""
    labels = [classes.index(own) if own in classes else NO_CLASS for own in project.classes]
    sets = tuple(sample_set.relabelled(labels) for sample_set in project.sets)
    return replace(project, classes=tuple(classes), sets=sets)


def set_training(project: Project, new: NewRows) -> Project:
    """Return the project with these training rows. A class keeps the name that the user gave it."""
    emptied = _with_training(project, SampleSet.typed(()))
    in_tests = [project.classes[label] for test in emptied.sets for label in test.classes_present]
    renamed = [own for own in project.classes if own.name != own.key]
    matched = _matched_classes([*in_tests, *renamed], new.classes)
    ticks = ticked_keys(new, [own.key for own in matched])
    # The old ticks can't outlast their classes. If they stay, so do the priors and losses typed for them.
    if ticks != project.settings.classes:
        emptied = change_settings(emptied, classes=())
    changed = _with_classes(emptied, list(dict.fromkeys([*matched, *in_tests])))
    changed = change_settings(_with_training(changed, new.rows), classes=ticks)
    if not (project.has_own_training and has_its_features(changed, new.unticked)):
        changed = with_default_features(changed, new.unticked)
    return without_unused_classes(changed)


def regenerate(project: Project, new: NewRows) -> Project:
    """Return the project with new simulated rows for the old. Rows that were typed or loaded stay."""
    training = project.training
    is_simulated = np.array([*(source.is_simulated for source in training.sources), False])[training.origins]
    changed = set_training(project, new)
    if is_simulated.all() or not is_simulated.any():
        return changed
    added = NewRows(training.take(~is_simulated), project.classes)
    changed, rows, _keys = with_classes_of(changed, added)
    return without_unused_classes(add_rows(changed, 0, rows))


def _with_training(project: Project, sample_set: SampleSet) -> Project:
    """The example sets go with the old training data, so that they never mix with one's own."""
    tests = (each for each in project.sets[1:] if not each.example)
    return replace(project, sets=(replace(sample_set, name=""), *tests))


def has_its_features(project: Project, unticked: Collection[str] = ()) -> bool:
    """Names such as 第1列 fit any file, so other features of such a kind are another file's."""
    names = [name for name in project.training.column_names if name not in unticked]
    features = set(project.settings.features)
    has_a_body_measure = project.is_about_people and bool(features & {HEIGHT, WEIGHT})
    return features == set(names) or (features <= set(names) and has_a_body_measure)


def with_default_features(project: Project, unticked: Collection[str] = ()) -> Project:
    names = tuple(name for name in project.training.column_names if name not in unticked)
    if project.is_about_people and {HEIGHT, WEIGHT} <= set(names):
        names = HEIGHT, WEIGHT
    changed = change_settings(project, features=names)
    return replace(changed, axes=())


def join_rows(project: Project, index: int | None, new: NewRows) -> Project:
    """To the set at `index`, or as a new test set. A class that is new to the training set is ticked."""
    known = {own.key for own in project.classes}
    project, rows, keys = with_classes_of(project, new)
    if index is None:
        return add_test_set(project, rows)
    if index == 0:
        added = (key for key in ticked_keys(new, keys) if key not in known)
        project = change_settings(project, classes=(*project.settings.classes, *added))
    return add_rows(project, index, rows)


def add_test_set(project: Project, sample_set: SampleSet) -> Project:
    taken = {*RESERVED_NAMES, *(each.name for each in project.sets)}
    name = sample_set.name or next(name for number in count(1) if (name := f"test{number}") not in taken)
    return replace(project, sets=(*project.sets, replace(sample_set, name=unused_name(name, taken))))


def add_rows(project: Project, index: int, rows: SampleSet) -> Project:
    """One's own rows never join an example: they start new training data, or a new test set."""
    target = project.sets[index]
    if target.example == rows.example:
        return with_set(project, index, target.extended(rows))
    if rows.example:
        raise ProblemError("example_mixed")
    return _with_training(project, rows) if index == 0 else add_test_set(project, rows)


def rename_set(project: Project, index: int, name: str) -> Project:
    if name == project.sets[index].name:
        return project
    if name in (*RESERVED_NAMES, *(each.name for each in project.sets)):
        raise ProblemError("name_taken", name=name)
    return with_set(project, index, replace(project.sets[index], name=name))


def remove_set(project: Project, index: int) -> Project:
    """The training set is emptied, since there always is one."""
    if index == 0:
        project = _with_training(project, SampleSet.typed(project.features or BODY_COLUMNS))
    else:
        project = replace(project, sets=project.sets[:index] + project.sets[index + 1 :])
    return without_unused_classes(project)


def add_column(project: Project, index: int, column: Column) -> Project:
    """To the training set too, since features are chosen among its columns."""
    for at in {0, index}:
        project = with_set(project, at, project.sets[at].extended(SampleSet.typed([column])))
    return project


def add_class(project: Project, name: str) -> Project:
    added = SampleClass(unused_name(name, {own.key for own in project.classes}), name)
    project = replace(project, classes=(*project.classes, added))
    return change_settings(project, classes=(*project.settings.classes, added.key))


def rename_classes(project: Project, *names: str) -> Project:
    """A name for each of the project's classes."""
    classes = tuple(own._replace(name=name) for own, name in zip(project.classes, names, strict=True))
    return project if classes == project.classes else replace(project, classes=classes)
