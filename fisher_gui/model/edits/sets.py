"""Adding, replacing, renaming and removing whole sets, their columns and their classes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from fisher_gui.columns import Column
from fisher_gui.core.problems import ProblemError
from fisher_gui.model.classes import NO_CLASS, SampleClass, class_finder
from fisher_gui.model.edits.settings import change_settings
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import LABEL, NewRows, SampleSet
from fisher_gui.people.measures import BODY_COLUMNS, HEIGHT, WEIGHT
from fisher_gui.text import unused_name

# `fisher-cli --json` gives these names to results that are not a test set's.
RESERVED_NAMES = ("training", "leave-one-out", "k-fold", "rest")


def with_set(experiment: Experiment, index: int, sample_set: SampleSet) -> Experiment:
    return replace(experiment, sets=(*experiment.sets[:index], sample_set, *experiment.sets[index + 1 :]))


def _matched_classes(known: Sequence[SampleClass], new: Sequence[SampleClass]) -> list[SampleClass]:
    """Return, for each new class, the known class that it is, or else a class of its own."""
    find, matched = class_finder(known), list[SampleClass]()
    keys = [known_class.key for known_class in known]
    for new_class in new:
        label = keys.index(new_class.key) if new_class.key in keys else find(new_class.name)
        # Sonar's M, for a mine, is not the 男 that M would mean among people. Nor are both boy and man.
        is_a_sex = new_class.sex and [other.sex for other in new].count(new_class.sex) == 1
        if label != NO_CLASS and known[label].sex and not is_a_sex and new_class.name not in known[label]:
            label = NO_CLASS
        if label == NO_CLASS or known[label] in matched:
            taken = [word for other in (*known, *matched) for word in other]
            matched.append(SampleClass.named(unused_name(new_class.name, taken)))
        else:
            matched.append(known[label])
    return matched


def with_classes_of(experiment: Experiment, new: NewRows) -> tuple[Experiment, SampleSet, tuple[str, ...]]:
    """Return the experiment with any classes it lacked, the rows under its labels, and their class keys."""
    matched = _matched_classes(experiment.classes, new.classes)
    classes = tuple(dict.fromkeys([*experiment.classes, *matched]))
    rows = new.rows.relabelled([classes.index(known) for known in matched])
    return replace(experiment, classes=classes), rows, tuple(known.key for known in matched)


def ticked_keys(new: NewRows, keys: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        key
        for new_class, key in zip(new.classes, keys, strict=True)
        if new_class.key not in new.stray_classes
    )


def without_unused_classes(experiment: Experiment) -> Experiment:
    used = {label for sample_set in experiment.sets for label in sample_set.classes_present}
    kept = [
        known
        for at, known in enumerate(experiment.classes)
        if at in used or known.key in experiment.settings.classes
    ]
    # Those that only a test set still has come last.
    in_training = {
        *experiment.settings.classes,
        *(experiment.classes[at].key for at in experiment.training.classes_present),
    }
    kept.sort(key=lambda known: known.key not in in_training)
    return _with_classes(experiment, kept)


def _with_classes(experiment: Experiment, classes: Sequence[SampleClass]) -> Experiment:
    """Return the experiment with these classes, in order. Those that go must have no rows and no tick."""
    labels = [classes.index(known) if known in classes else NO_CLASS for known in experiment.classes]
    sets = tuple(sample_set.relabelled(labels) for sample_set in experiment.sets)
    return replace(experiment, classes=tuple(classes), sets=sets)


def set_training(experiment: Experiment, new: NewRows) -> Experiment:
    """Return the experiment with these training rows. A class keeps the name that the user gave it."""
    emptied = _with_training(experiment, SampleSet.typed(()))
    in_tests = [experiment.classes[label] for test in emptied.sets for label in test.classes_present]
    renamed = [known for known in experiment.classes if known.name != known.key]
    matched = _matched_classes([*in_tests, *renamed], new.classes)
    ticks = ticked_keys(new, [known.key for known in matched])
    # The old ticks can't outlast their classes. If they stay, so do the priors and losses typed for them.
    if ticks != experiment.settings.classes:
        emptied = change_settings(emptied, classes=())
    changed = _with_classes(emptied, list(dict.fromkeys([*matched, *in_tests])))
    changed = change_settings(_with_training(changed, new.rows), classes=ticks)
    if not (experiment.has_own_training and has_its_features(changed, new.unticked)):
        changed = with_default_features(changed, new.unticked)
    return without_unused_classes(changed)


def replace_training(experiment: Experiment, new: NewRows) -> Experiment:
    """Return the experiment with these training rows. What was kept for classes that are all gone goes."""
    changed = replace(set_training(experiment, new), last_selection=None)
    if {known.key for known in changed.classes} & {known.key for known in experiment.classes}:
        return changed
    if experiment.has_own_training:
        tests = [
            test
            for test in changed.sets[1:]
            if not len(test) or (test.labels != NO_CLASS).any() or LABEL in test.unread
        ]
        changed = replace(changed, sets=(changed.training, *tests))
    return replace(changed, recorded=(), pinned=(), workings={}, other_answers={})


def regenerate(experiment: Experiment, new: NewRows) -> Experiment:
    """Return the experiment with new simulated rows for the old. Rows that were typed or loaded stay."""
    training = experiment.training
    is_simulated = np.array([*(source.is_simulated for source in training.sources), False])[training.origins]
    changed = replace_training(experiment, new)
    if is_simulated.all() or not is_simulated.any():
        return changed
    added = NewRows(training.take(~is_simulated), experiment.classes)
    changed, rows, _keys = with_classes_of(changed, added)
    return without_unused_classes(add_rows(changed, 0, rows))


def _with_training(experiment: Experiment, sample_set: SampleSet) -> Experiment:
    """Return the experiment with this training set.

    The example sets go with the old training data, so that they never mix with one's own.
    """
    tests = (test for test in experiment.sets[1:] if not test.example)
    return replace(experiment, sets=(replace(sample_set, name=""), *tests))


def has_its_features(experiment: Experiment, unticked: Collection[str] = ()) -> bool:
    """Return whether the ticked features suit the training set's columns.

    Names such as 第1列 fit any file, so other features of such a kind are another file's.
    """
    names = [name for name in experiment.training.column_names if name not in unticked]
    features = set(experiment.settings.features)
    has_a_body_measure = experiment.is_about_people and bool(features & {HEIGHT, WEIGHT})
    return features == set(names) or (features <= set(names) and has_a_body_measure)


def with_default_features(experiment: Experiment, unticked: Collection[str] = ()) -> Experiment:
    names = tuple(name for name in experiment.training.column_names if name not in unticked)
    if experiment.is_about_people and {HEIGHT, WEIGHT} <= set(names):
        names = HEIGHT, WEIGHT
    changed = change_settings(experiment, features=names)
    return replace(changed, axes=())


def join_rows(experiment: Experiment, index: int | None, new: NewRows) -> Experiment:
    """Return the experiment with the rows added to the set at `index`, or as a new test set if it is None.

    A class that is new to the training set is ticked.
    """
    known = {known_class.key for known_class in experiment.classes}
    experiment, rows, keys = with_classes_of(experiment, new)
    if index is None:
        return add_test_set(experiment, rows)
    if index == 0:
        added = (key for key in ticked_keys(new, keys) if key not in known)
        experiment = change_settings(experiment, classes=(*experiment.settings.classes, *added))
    return add_rows(experiment, index, rows)


def add_test_set(experiment: Experiment, sample_set: SampleSet) -> Experiment:
    taken = {*RESERVED_NAMES, *(other.name for other in experiment.sets)}
    name = sample_set.name or next(name for number in count(1) if (name := f"test{number}") not in taken)
    return replace(experiment, sets=(*experiment.sets, replace(sample_set, name=unused_name(name, taken))))


def add_rows(experiment: Experiment, index: int, rows: SampleSet) -> Experiment:
    """Return the experiment with the rows added to that set.

    One's own rows never join an example: they start new training data, or a new test set.
    """
    target = experiment.sets[index]
    if target.example == rows.example:
        return with_set(experiment, index, target.extended(rows))
    if rows.example:
        raise ProblemError("example_mixed")
    return _with_training(experiment, rows) if index == 0 else add_test_set(experiment, rows)


def rename_set(experiment: Experiment, index: int, name: str) -> Experiment:
    if name == experiment.sets[index].name:
        return experiment
    if name in (*RESERVED_NAMES, *(sample_set.name for sample_set in experiment.sets)):
        raise ProblemError("name_taken", name=name)
    return with_set(experiment, index, replace(experiment.sets[index], name=name))


def remove_set(experiment: Experiment, index: int) -> Experiment:
    """Return the experiment without that set. The training set is only emptied, since there always is one."""
    if index == 0:
        experiment = _with_training(experiment, SampleSet.typed(experiment.features or BODY_COLUMNS))
    else:
        experiment = replace(experiment, sets=experiment.sets[:index] + experiment.sets[index + 1 :])
    return without_unused_classes(experiment)


def add_column(experiment: Experiment, index: int, column: Column) -> Experiment:
    """Return the experiment with an empty column added to that set.

    The training set gets it too, since features are chosen among its columns.
    """
    for at in {0, index}:
        experiment = with_set(experiment, at, experiment.sets[at].extended(SampleSet.typed([column])))
    return experiment


def add_class(experiment: Experiment, name: str) -> Experiment:
    added = SampleClass(unused_name(name, {known.key for known in experiment.classes}), name)
    experiment = replace(experiment, classes=(*experiment.classes, added))
    return change_settings(experiment, classes=(*experiment.settings.classes, added.key))


def rename_classes(experiment: Experiment, *names: str) -> Experiment:
    """Return the experiment with its classes renamed. There must be a name for each of them."""
    classes = tuple(known._replace(name=name) for known, name in zip(experiment.classes, names, strict=True))
    return experiment if classes == experiment.classes else replace(experiment, classes=classes)
