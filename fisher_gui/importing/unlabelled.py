"""Whether a file or a paste holds samples to classify, and how it is read as such."""

from dataclasses import replace

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.about_people.sexes import sex_named_by
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.layout.column import TableColumn
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.classes import class_within
from fisher_gui.importing.proposing.names import is_class_name
from fisher_gui.importing.proposing.proposal import Proposal, propose
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.reading import NO_LABEL, TO_CLASSIFY


def as_unlabelled(experiment: Experiment, file: DataFile) -> Proposal | None:
    """Return the file read as rows of unknown class, or None if it may have classes or other features."""
    if len(experiment.training.classes_present) < 2:
        return None
    schema, answers = TrainingSchema.of(experiment), Answers(label=NO_LABEL, file_class=TO_CLASSIFY)
    try:
        found = propose(file, Answers(), replace(schema, needs_labels=False))
        if found.found_table is None or _is_named_for_classes(found):
            return None
        columns, features = found.table.columns, experiment.settings.features
        numbers = columns[1:] if _names_the_rows(columns[0], schema) else columns
        is_bare = not any(column.heading or not column.is_numeric for column in numbers)
        # Bare numbers go into the form in the order of its fields.
        if file.path is None and is_bare and len(numbers) == len(features):
            names = {column.index: name for column, name in zip(numbers, features, strict=True)}
            answers = replace(answers, names=names)
        elif not _has_only_known_columns(found):
            return None
        return propose(file, answers, schema)
    except ProblemError:
        return None


def _names_the_rows(column: TableColumn, schema: TrainingSchema) -> bool:
    """Return whether the column has another word in every row, and none of them is a class."""
    words = column.sample_words
    is_class = any(schema.key_for(word) or sex_named_by(word) for word in words)
    return not (column.is_numeric or is_class) and len(words) == column.filled


def _is_named_for_classes(found: Proposal) -> bool:
    stem = found.file.stem
    is_one_class = (
        sex_named_by(stem, found.table.sheet.name) or is_class_name(stem) or class_within(stem, found.schema)
    )
    return bool(is_one_class) or any(part.class_name for part in found.reading.parts)


def _has_only_known_columns(found: Proposal) -> bool:
    """Return whether the file has every feature, no label, and no numbers that the training data lacks.

    A further column of numbers may be the label, or a sign of other data.
    """
    reading, schema = found.reading, found.schema
    if reading.label != NO_LABEL:
        label = found.table.columns[reading.label]
        if label.filled and (label.index or not _names_the_rows(label, schema)):
            return False
    names = {name for index, name in reading.names.items() if name and index not in reading.unticked}
    return set(dict(schema.features)) <= names <= set(schema.column_order)
