"""Putting a new reading of a file in place of the old one."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fisher_gui.columns import unit_ratio
from fisher_gui.core.arrays import Flags, Integers
from fisher_gui.model.edits.following import (
    features_of,
    with_class_ticks,
    with_feature_ticks,
    with_new_meanings,
)
from fisher_gui.model.edits.renaming import Renamed, Renames, renamed_everywhere, renamed_set
from fisher_gui.model.edits.sets import (
    join_rows,
    set_training,
    ticked_keys,
    with_classes_of,
    with_default_features,
    without_unused_classes,
)
from fisher_gui.model.edits.settings import change_settings, use_settings
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import LABEL, Mark, NewRows, SampleSet
from fisher_gui.model.source import Source

GONE = -1


class Work(NamedTuple):
    """What the user has done to a file's rows."""

    corrected_cells: int
    marked_rows: int  # set aside or put back
    deleted_rows: int
    rows_in_other_sets: int


def _rows_of(sample_set: SampleSet, source: Source) -> Flags:
    is_own = np.array([*map(source.is_read_with, sample_set.sources), False])
    rows: Flags = is_own[sample_set.origins]
    return rows


def _home_of(experiment: Experiment, source: Source) -> int:
    """Return the first set with rows of the file. Those in later sets were split off or moved from it."""
    return next(at for at, sample_set in enumerate(experiment.sets) if _rows_of(sample_set, source).any())


def work_on(experiment: Experiment, source: Source) -> Work:
    """Return what would be lost if the file's rows were replaced."""
    parts = [sample_set.take(_rows_of(sample_set, source)) for sample_set in experiment.sets]
    count = sum(map(len, parts))
    sources = {part_source for part in parts for part_source in part.sources}
    as_read = sum(part_source.row_count for part_source in sources)
    return Work(
        corrected_cells=sum(int(rows.sum()) for part in parts for rows in part.corrected.values()),
        marked_rows=sum(int(np.isin(part.marks, (Mark.KEPT, Mark.EXCLUDED)).sum()) for part in parts),
        deleted_rows=max(as_read - count, 0),
        rows_in_other_sets=count - len(parts[_home_of(experiment, source)]),
    )


def replace_file(experiment: Experiment, source: Source, new: NewRows) -> Experiment:
    """Return the experiment without the file's old rows, and with the new ones where it was read into."""
    sets, index = [], _home_of(experiment, source)
    for at, sample_set in enumerate(experiment.sets):
        is_from_file = _rows_of(sample_set, source)
        if at == index and is_from_file.all():
            sets.append(replace(SampleSet.typed(()), name=sample_set.name))
        elif at <= index or not (len(is_from_file) and is_from_file.all()):
            sets.append(sample_set.take(~is_from_file))
    if index == 0 and not len(sets[0]):
        changed = set_training(replace(experiment, sets=(experiment.training, *sets[1:])), new)
    else:
        changed = without_unused_classes(join_rows(replace(experiment, sets=tuple(sets)), index, new))
    if index > 0:
        return changed
    # The settings stay if the file still has what they name.
    settings, columns = experiment.settings, set(new.rows.column_names)
    if not set(settings.features) <= columns:
        changed = change_settings(changed, classes=ticked_keys(new, with_classes_of(changed, new)[2]))
        unticked = new.unticked | (set(changed.training.column_names) - columns)
        return without_unused_classes(with_default_features(changed, unticked))
    if set(settings.classes) <= {changed.classes[label].key for label in changed.training.classes_present}:
        return use_settings(changed, settings)
    return change_settings(changed, features=settings.features)


def has_same_samples(source: Source, old: NewRows, new: NewRows) -> bool:
    """Return whether two readings of a file number the same samples, so that the user's work can stay."""
    was, fresh = old.rows.sources, new.rows.sources
    is_laid_alike = was[0].reading.turned == fresh[0].reading.turned and was[0].lines == fresh[0].lines
    return source in was and was == fresh and is_laid_alike


def _places_in(whole: SampleSet, rows: SampleSet) -> Integers:
    """Return where each of the rows is in the whole file, or GONE."""
    places = np.full(len(rows), GONE)
    for source in rows.sources:
        by_file_row = np.full(max(whole.file_rows.max(initial=0), rows.file_rows.max()) + 1, GONE)
        there, here = whole.rows_from(source), rows.rows_from(source)
        by_file_row[whole.file_rows[there]] = there.nonzero()[0]
        places[here] = by_file_row[rows.file_rows[here]]
    return places


def reread(experiment: Experiment, source: Source, old: NewRows, new: NewRows) -> Experiment:
    """Return the experiment under the new reading of an unchanged file, with all that the user did since."""
    index = _home_of(experiment, source)
    _, was, old_keys = with_classes_of(experiment, old)
    experiment, fresh, keys = with_classes_of(experiment, new)
    own_rows = [sample_set.take(_rows_of(sample_set, source)) for sample_set in experiment.sets]
    if index == 0:
        experiment = with_new_meanings(experiment, was.sources[0].reading, fresh.sources[0].reading)
    owned = [_rows_of(sample_set, source) for sample_set in experiment.sets]
    moves, in_training = _moves(was, fresh), bool(owned[0].any())
    if in_training:
        # A new name for a column, as opposed to another column for a name.
        taken = experiment.training.column_names
        renames = {
            name: moved
            for name, moved in moves.items()
            if moved.column.name == name
            or (moved.column.name not in taken and name not in fresh.column_names)
        }
        experiment = renamed_everywhere(experiment, renames)
        old_features = {renames[name].column.name if name in renames else name for name in features_of(old)}

    sets = []
    for at, (sample_set, edited) in enumerate(zip(experiment.sets, own_rows, strict=True)):
        # Another header row makes samples come and go.
        stays = (_places_in(fresh, edited) != GONE) & (_places_in(was, edited) != GONE)
        edited = edited.take(stays)
        edited = _with_differences_as_corrected(edited, was.take(_places_in(was, edited)))
        merged = _merged(edited, was, fresh.take(_places_in(fresh, edited)), moves)
        if at == index:
            merged = merged.extended(fresh.take(_places_in(was, fresh) == GONE))
        sets.append(_put_back(sample_set, owned[at], stays, merged))
    was_about_people, experiment = experiment.is_about_people, replace(experiment, sets=tuple(sets))
    if in_training:
        experiment = with_class_ticks(experiment, old_keys, keys, new)
        if was_about_people == experiment.is_about_people:
            experiment = with_feature_ticks(experiment, old_features, new)
        else:
            experiment = with_default_features(experiment, new.unticked)
    return without_unused_classes(experiment)


def _moves(was: SampleSet, fresh: SampleSet) -> Renames:
    """Return what each of the file's columns has become, where that is not what it was."""
    old, new = was.sources[0].reading, fresh.sources[0].reading
    old_columns = {column.name: column for column in was.columns}
    new_columns = {column.name: column for column in fresh.columns}
    moves = {}
    for index, name in old.names.items():
        before, after = old_columns.get(name), new_columns.get(new.names.get(index, ""))
        if before and after and before != after:
            old_ratio = unit_ratio(old.units[index], before.unit) or 1.0
            new_ratio = unit_ratio(new.units[index], after.unit) or 1.0
            moves[name] = Renamed(after, new.units[index], new_ratio / old_ratio)
    return moves


def _with_differences_as_corrected(edited: SampleSet, was: SampleSet) -> SampleSet:
    """Return the rows with every cell that differs from the file's marked as corrected.

    Projects of format 1 don't say which cells were corrected.
    """
    had = was.in_columns(edited.columns)
    both_missing = np.isnan(edited.values) & np.isnan(had)
    differs = dict(zip(edited.column_names, (edited.values != had) & ~both_missing, strict=True))
    differs[LABEL] = edited.labels != was.labels
    corrected = {name: rows | edited.corrected.get(name, False) for name, rows in differs.items()}
    return replace(edited, corrected={name: rows for name, rows in corrected.items() if rows.any()})


def _merged(edited: SampleSet, was: SampleSet, fresh: SampleSet, moves: Renames) -> SampleSet:
    """Return the `fresh` rows with what the user typed into `edited`, which has the same rows."""
    # A column that the user added to the set stays, and one that the file no longer gives goes.
    staying = [
        column
        for column in edited.columns
        if column.name in moves
        or (
            column.name not in {moved.column.name for moved in moves.values()}
            and (column.name in fresh.column_names or column.name not in was.column_names)
        )
    ]
    corrected = {name: edited.corrected[name] for name in (LABEL, *dict(staying)) if name in edited.corrected}
    edited = renamed_set(
        replace(
            edited, columns=tuple(staying), values=edited.in_columns(staying), corrected=corrected, unread={}
        ),
        moves,
    )
    filled = {
        name for name, row in zip(edited.column_names, edited.values, strict=True) if not np.isnan(row).all()
    }
    added = (column for column in edited.columns if column.name in filled - set(fresh.column_names))
    columns = (*fresh.columns, *added)
    values, typed = fresh.in_columns(columns).copy(), edited.in_columns(columns)
    for at, column in enumerate(columns):
        rows = edited.corrected.get(column.name, False) if at < len(fresh.columns) else True
        np.copyto(values[at], typed[at], where=rows)
    # The user's own marks stay, and so does the lack of one on a ragged row that they have corrected.
    was_corrected = np.any([np.zeros(len(edited), bool), *edited.corrected.values()], axis=0)
    keeps_mark = np.isin(edited.marks, (Mark.KEPT, Mark.EXCLUDED)) | was_corrected
    return replace(
        fresh,
        columns=columns,
        values=values,
        labels=np.where(edited.corrected.get(LABEL, False), edited.labels, fresh.labels),
        marks=np.where(keeps_mark, edited.marks, fresh.marks),
        unread={
            name: np.where(edited.corrected.get(name, False), 0, cells)
            for name, cells in fresh.unread.items()
        },
        corrected={name: rows for name, rows in edited.corrected.items() if name in (LABEL, *dict(columns))},
    )


def _put_back(sample_set: SampleSet, is_from_file: Flags, still_there: Flags, rows: SampleSet) -> SampleSet:
    """Return the set with `rows` on the lines that the source's rows had, and any further ones at the end."""
    if not is_from_file.any() and not len(rows):
        return sample_set
    others = sample_set.take(~is_from_file)
    if len(others):
        joined = others.extended(rows)
    else:
        joined = replace(rows, name=sample_set.name, split=sample_set.split)
    lines = np.concatenate([(~is_from_file).nonzero()[0], is_from_file.nonzero()[0][still_there]])
    return joined.take(np.append(np.argsort(lines), np.arange(len(lines), len(joined))))
