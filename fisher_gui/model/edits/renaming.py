"""Giving a column another name, wherever the experiment speaks of it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fisher_gui.columns import Column, unit_ratio
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.model.selection import Selection
from fisher_gui.model.settings import Settings
from fisher_gui.model.source import Source


class Renamed(NamedTuple):
    column: Column
    file_unit: str = ""  # what its numbers have turned out to be in
    ratio: float = 1.0  # from its old numbers to its new ones


Renames = Mapping[str, Renamed]  # by the old name


def renamed_set(sample_set: SampleSet, renames: Renames) -> SampleSet:
    if not renames.keys() & set(sample_set.column_names):
        return sample_set
    changes = [renames.get(column.name, Renamed(column)) for column in sample_set.columns]
    values = sample_set.values.copy()
    for row, change in zip(values, changes, strict=True):
        if change.ratio != 1:
            np.round(row * change.ratio, 9, out=row)
    return replace(
        sample_set,
        columns=tuple(change.column for change in changes),
        values=values,
        sources=tuple(_renamed_source(source, renames) for source in sample_set.sources),
        unread={_new_name(name, renames): cells for name, cells in sample_set.unread.items()},
        corrected={_new_name(name, renames): cells for name, cells in sample_set.corrected.items()},
    )


def renamed_everywhere(experiment: Experiment, renames: Renames) -> Experiment:
    def names(old: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(_new_name(name, renames) for name in old))

    def settings(old: Settings) -> Settings:
        return replace(old, features=names(old.features))

    def selection(old: Selection) -> Selection:
        steps = tuple(step._replace(feature=_new_name(step.feature, renames)) for step in old.steps)
        return old._replace(candidates=names(old.candidates), features=names(old.features), steps=steps)

    for_training = _suited_to(experiment.training, renames)

    def recorded(name: str, value: float) -> tuple[str, float]:
        return _new_name(name, renames), value * for_training[name].ratio if name in for_training else value

    return replace(
        experiment,
        sets=tuple(
            renamed_set(sample_set, _suited_to(sample_set, renames)) for sample_set in experiment.sets
        ),
        settings=settings(experiment.settings),
        pinned=tuple(row._replace(settings=settings(row.settings)) for row in experiment.pinned),
        workings={(names(key[0]), key[1]): texts for key, texts in experiment.workings.items()},
        recorded=tuple(tuple(recorded(*pair) for pair in sample) for sample in experiment.recorded),
        other_answers={(names(key[0]), key[1]): rule for key, rule in experiment.other_answers.items()},
        axes=names(experiment.axes),
        last_selection=selection(experiment.last_selection) if experiment.last_selection else None,
    )


def _suited_to(sample_set: SampleSet, renames: Renames) -> Renames:
    """Return the renames for rows that are not the file's own, which keep a unit that they already have.

    A set that already has a column of the new name keeps both as they are.
    """
    units, suited = dict(sample_set.columns), {}
    for name, renamed in renames.items():
        if renamed.column.name != name and renamed.column.name in units:
            continue
        if units.get(name) and renamed.column.unit:
            renamed = Renamed(renamed.column, ratio=unit_ratio(units[name], renamed.column.unit) or 1.0)
        suited[name] = renamed
    return suited


def _new_name(name: str, renames: Renames) -> str:
    return renames[name].column.name if name in renames else name


def _renamed_source(source: Source, renames: Renames) -> Source:
    names, units = dict(source.reading.names), dict(source.reading.units)
    for index, name in source.reading.names.items():
        if name in renames:
            names[index] = renames[name].column.name
            units[index] = renames[name].file_unit or units.get(index, "")
    return replace(source, reading=replace(source.reading, names=names, units=units))
