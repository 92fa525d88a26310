"""What follows in the rest of an experiment when its training file is read in another way."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from fisher_gui.model.edits.sets import ticked_keys, with_default_features
from fisher_gui.model.edits.settings import change_settings
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.reading import NO_LABEL, Reading
from fisher_gui.model.sample_set import LABEL, TYPED, NewRows, SampleSet


def features_of(new: NewRows) -> list[str]:
    return [name for name in new.rows.column_names if name not in new.unticked]


def with_feature_ticks(experiment: Experiment, old_features: Collection[str], new: NewRows) -> Experiment:
    """Return the experiment with its ticks as they were, but for columns whose role has changed."""
    features, ticked = features_of(new), experiment.settings.features
    columns = experiment.training.column_names
    kept = [name for name in ticked if name in columns and (name in features or name not in old_features)]
    added = [name for name in features if name not in old_features and name not in ticked]
    if not kept:
        return with_default_features(experiment, new.unticked)
    return change_settings(
        experiment, features=tuple(sorted([*kept, *added], key=columns.index) if added else kept)
    )


def with_class_ticks(
    experiment: Experiment, old_keys: tuple[str, ...], keys: tuple[str, ...], new: NewRows
) -> Experiment:
    """Return the experiment with its ticks as they were and any new class ticked, if the order stays."""
    shared = [key for key in keys if key in old_keys]
    if not shared or shared != [key for key in old_keys if key in keys]:
        return change_settings(experiment, classes=ticked_keys(new, keys))
    kept = [key for key in experiment.settings.classes if key in keys or key not in old_keys]
    added = [key for key in ticked_keys(new, keys) if key not in (*old_keys, *kept)]
    return change_settings(experiment, classes=(*kept, *added))


def with_new_meanings(experiment: Experiment, old: Reading, new: Reading) -> Experiment:
    """Return the experiment in which every row's class follows the training file's labels.

    Rows of a file with the same labels follow those. Other rows follow only a class that is gone.
    """
    if old.label != new.label or old.label == NO_LABEL:
        return experiment
    labels = {known.key: label for label, known in enumerate(experiment.classes)}
    changes = {
        key: new.meanings[word]
        for word, key in old.meanings.items()
        if key in labels and new.meanings.get(word, key) != key and new.meanings[word] in labels
    }
    if not changes:
        return experiment
    sets = (_following(sample_set, old, new, changes, labels) for sample_set in experiment.sets)
    return replace(experiment, sets=tuple(sets))


def _following(
    sample_set: SampleSet,
    old: Reading,
    new: Reading,
    changes: Mapping[str, str],
    labels: Mapping[str, int],
) -> SampleSet:
    gone = {key: other for key, other in changes.items() if key not in new.classes}
    relabelled, sources = sample_set.labels.copy(), list(sample_set.sources)
    is_corrected = sample_set.corrected.get(LABEL, np.zeros(len(sample_set), bool))
    for origin in range(TYPED, len(sources)):
        rows, own_changes = sample_set.origins == origin, gone
        if origin >= 0:
            reading = sources[origin].reading
            if reading.label != NO_LABEL and reading.meanings.items() <= old.meanings.items():
                own_changes = dict(changes)
            meanings = {word: own_changes.get(key, key) for word, key in reading.meanings.items()}
            sources[origin] = replace(sources[origin], reading=replace(reading, meanings=meanings))
        for key, other in own_changes.items():
            may_change = ~is_corrected | (key in gone)
            relabelled[rows & (sample_set.labels == labels[key]) & may_change] = labels[other]
    return replace(sample_set, labels=relabelled, sources=tuple(sources))
