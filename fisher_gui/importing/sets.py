"""Reading one or more files as one set. The window and the CLI differ only in how they settle a doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.arrangement import arrange
from fisher_gui.importing.proposing.proposal import Proposal, propose
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model import edits
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import NewRows, SampleSet
from fisher_gui.model.source import Source

LEAST_USUAL_CLASS = 5  # beside two classes this large, a class of one sample looks like a typing error

Propose = Callable[[Answers], Proposal]
# Gets a file, and a function that proposes a reading of it. Returns the proposal to use.
Settle = Callable[[DataFile, Propose], Proposal]


def first_look(file: DataFile) -> Table | None:
    """Return the file's likeliest table, or None if it has none without the user's help."""
    try:
        return arrange(file, Answers(), TrainingSchema()).table
    except ProblemError:
        return None


def read_set(files: Sequence[DataFile], schema: TrainingSchema, settle: Settle) -> list[Proposal]:
    """Return a settled proposal for each file. Of several, each may be a class under its own name."""
    are_classes = len({file.stem for file in files}) == len(files) > 1
    label = _constant_label(files) if len(files) > 1 else None
    proposals: list[Proposal] = []
    for file in files:
        if proposals:
            schema = _schema_after(proposals[-1])
        proposals.append(
            settle(file, partial(_propose, file, schema, file.stem if are_classes else "", label))
        )
    return proposals


def _propose(
    file: DataFile, schema: TrainingSchema, name: str, label: int | None, answers: Answers
) -> Proposal:
    if answers.label is None and not answers.file_class:
        answers = replace(answers, label=label)
    return propose(file, answers, schema, name)


def _constant_label(files: Sequence[DataFile]) -> int | None:
    """Return the last column, if it has one value in each file and another in each."""
    tables = list(map(first_look, files))
    lasts = [table.columns[-1] for table in tables if table is not None and len(table) > 1]
    if len({column.index for column in lasts}) != 1 or any(len(column.sample_words) != 1 for column in lasts):
        return None
    values = {word for column in lasts for word in column.sample_words}
    return lasts[0].index if len(values) == len(files) else None


def _schema_after(previous: Proposal) -> TrainingSchema:
    """Return what the next file of a set must match."""
    schema = previous.schema
    if not schema.features:
        schema = TrainingSchema.of(edits.set_training(Experiment(), previous.rows), takes_new_classes=True)
    return replace(schema, classes=tuple(dict.fromkeys([*schema.classes, *previous.classes])))


def read_as_before(experiment: Experiment, source: Source, file: DataFile) -> Proposal:
    """Return the saved reading of an unchanged file, or a new proposal for a changed one."""
    schema = TrainingSchema.of(experiment, takes_new_classes=source in experiment.training.sources)
    # The only training file is free to change the classes and the features.
    if experiment.training.sources and all(map(source.is_read_with, experiment.training.sources)):
        schema = TrainingSchema()
    answers = Answers.of(source)
    if len(source.reading.parts) > 1 and not source.reading.headers:
        # 2.0.0 saved a reading for each part, and none for the whole.
        return propose(file, Answers(), schema)
    if file.checksum != source.checksum:
        fresh = propose(file, Answers(file_class=answers.file_class, people=answers.people), schema)
        if (fresh.reading.titles, fresh.reading.parts) != (source.reading.titles, source.reading.parts):
            return fresh
        # The same columns keep their roles. Their units and their labels may be others now.
        answers = replace(fresh.answers, label=answers.label, names=answers.names, unticked=answers.unticked)
    return propose(file, answers, schema)


def combine(proposals: Sequence[Proposal]) -> NewRows:
    """Return the files' rows as one set. What is unticked here can only be seen in the whole of it."""
    parts = [proposal.rows for proposal in proposals]
    classes = tuple(dict.fromkeys(sample_class for part in parts for sample_class in part.classes))
    relabelled = (
        part.rows.relabelled([classes.index(sample_class) for sample_class in part.classes]) for part in parts
    )
    rows = reduce(SampleSet.extended, relabelled)
    name = "+".join(dict.fromkeys(part.rows.name for part in parts))

    schema = proposals[0].schema
    constant = [] if schema.features else _constant_columns(rows)
    sizes = np.bincount(rows.labels + 1, minlength=len(classes) + 1)[1:]
    strays = []
    if len(sizes) > 2 and np.sort(sizes)[-2] >= LEAST_USUAL_CLASS:
        strays = [
            sample_class.key
            for sample_class, size in zip(classes, sizes, strict=True)
            if size == 1 and sample_class not in schema.classes
        ]
    notes = []
    if constant:
        notes.append(Problem("note_constant", {"columns": constant}))
    if strays:
        notes.append(Problem("note_strays", {"values": strays}))
    first, *others = rows.sources
    rows = replace(rows, name=name, sources=(replace(first, notes=(*first.notes, *notes)), *others))
    return NewRows(
        rows, classes, frozenset(constant).union(*(part.unticked for part in parts)), frozenset(strays)
    )


def _constant_columns(rows: SampleSet) -> list[str]:
    if len(rows) < 4:
        return []
    same = np.fmin.reduce(rows.values, axis=1) == np.fmax.reduce(rows.values, axis=1)
    return [name for name, is_same in zip(rows.column_names, same, strict=True) if is_same]
