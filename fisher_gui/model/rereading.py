"""Putting a new reading of a file in place of the old one, without undoing what the user did since."""

from dataclasses import replace

import numpy as np

from fisher_gui.model import edits
from fisher_gui.model.project import Project
from fisher_gui.model.sample_set import SampleSet, Source


def reread(project: Project, index: int, source: Source, old: SampleSet, new: SampleSet) -> Project:
    """`old` and `new` are the whole file under the two readings."""
    if new.sources[0] == source:
        sets = [_merged(each, source, old, new) for each in project.sets]
    else:
        # Another sheet, or a file that has changed: its rows are no longer the same people.
        sets = [each.take(~each.rows_from(source)) for each in project.sets]
        sets[index] = _joined(sets[index], new)
    return edits.with_features_present(replace(project, sets=tuple(sets)))


def _joined(others: SampleSet, rows: SampleSet) -> SampleSet:
    return others.extended(rows) if len(others) else replace(rows, name=others.name)


def _merged(sample_set: SampleSet, source: Source, old: SampleSet, new: SampleSet) -> SampleSet:
    """Rows stay where they are, deleted ones stay deleted, and a cell that was mended stays mended."""
    own = sample_set.rows_from(source)
    if not own.any():
        return sample_set
    now = sample_set.take(own)
    old, new = (
        each.take(np.searchsorted(each.file_rows, now.file_rows).clip(max=len(each) - 1))
        for each in (old, new)
    )
    added = tuple(each for each in now.columns if each.name not in old.column_names + new.column_names)
    columns = new.columns + added
    typed, was, fresh = (each.in_columns(columns) for each in (now, old, new))
    mended = (typed != was) & ~(np.isnan(typed) & np.isnan(was))
    rows = replace(
        new,
        columns=columns,
        values=np.where(mended, typed, fresh),
        labels=np.where(now.labels != old.labels, now.labels, new.labels),
        marks=now.marks,
    )
    order = np.argsort(np.concatenate([(~own).nonzero()[0], own.nonzero()[0]]))
    return _joined(sample_set.take(~own), rows).take(order)
