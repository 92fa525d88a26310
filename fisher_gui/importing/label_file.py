"""Labels in a file of their own, as y_train.csv has them for x_train.csv."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.formats.sheet import NUMBER, Sheet
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.arrangement import arrange
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.classes import MAX_KNOWN_CLASSES
from fisher_gui.text import shared_start


def _label_cells(file: DataFile) -> Sheet | None:
    """Return the file's one column, or its one row as a column. Row numbers may stand before it."""
    try:
        sheets = file.sheets("", file.likeliest_separator()).by_name
    except ProblemError:
        return None
    if len(sheets) != 1:
        return None
    (sheet,) = sheets.values()
    if len(sheet) == 1 and sheet.width > 1:
        sheet = sheet.turned()
    if sheet.width == 2 and len(sheet) > 3 and (np.diff(sheet.numbers[0, 1:]) == 1).all():
        sheet = sheet.part(slice(1, 2), slice(None))
    return replace(sheet, name="", is_variable=True, lines=None) if sheet.width == 1 else None


def _could_be_labels(cells: Sheet) -> bool:
    """Return whether the cells are a few words or codes, over and over, and perhaps a heading."""
    numbers = np.unique(cells.numbers[cells.codes == NUMBER])
    distinct = len(numbers) + len(np.unique(cells.codes[cells.codes > NUMBER]))
    return distinct <= min(len(cells) // 2, MAX_KNOWN_CLASSES) + 1 and not (numbers % 1).any()


def with_labels(file: DataFile, labels: DataFile) -> DataFile:
    """Return `file` with the labels as one more column."""
    cells = _label_cells(labels)
    if cells is None:
        raise ProblemError("not_a_label_file", file=labels.name)
    return file.with_labels(labels, cells)


def paired_with_labels(files: Sequence[DataFile]) -> dict[DataFile, DataFile]:
    """Return each file that is not one of labels, with the labels that go with it, if any do.

    Those join the file with as many samples, or the one of those that is most like them in name.
    """
    if len(files) < 2:
        return dict(zip(files, files, strict=True))
    columns = {file: cells for file in files if (cells := _label_cells(file))}
    paired = dict(zip(files, files, strict=True))
    for labels, cells in columns.items():
        free = [file for file in files if paired.get(file) is file and file not in columns]
        fitting = [
            file for file in free if _could_be_labels(cells) and len(cells) - _sample_count(file) in (0, 1)
        ]
        if fitting:
            file = max(fitting, key=lambda file: _likeness(file.stem, labels.stem))
            paired[file] = file.with_labels(labels, cells)
            del paired[labels]
    return paired


def _sample_count(file: DataFile) -> int:
    table = arrange(file, Answers(), TrainingSchema()).table
    return -1 if table is None else len(table)


def _likeness(name: str, other: str) -> int:
    return shared_start([name, other]) + shared_start([name[::-1], other[::-1]])
