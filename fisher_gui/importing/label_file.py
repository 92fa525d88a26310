"""Labels in a file of their own, as y_train.csv has them for x_train.csv."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fisher_gui.core.arrays import Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.formats.sheet import NUMBER, Sheet
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.arrangement import arrange
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.classes import MAX_KNOWN_CLASSES
from fisher_gui.text import shared_start


def _only_sheet(file: DataFile, separator: str = "") -> Sheet | None:
    try:
        sheets = file.sheets("", separator or file.likeliest_separator()).by_name
    except ProblemError:
        return None
    return next(iter(sheets.values())) if len(sheets) == 1 else None


def _label_sheet(file: DataFile) -> Sheet | None:
    """Return the file's one column of labels, or its two of names and labels. One row is a column."""
    sheet = _only_sheet(file)
    # A separator is judged by the numbers that it finds, and names with words beside them have none.
    for separator in ",\t; ":
        if file.data and sheet and sheet.width == 1 and len(sheet.texts) > len(sheet):
            sheet = _only_sheet(file, separator)
    if sheet is not None and len(sheet) == 1 and sheet.width > 1:
        sheet = sheet.turned()
    return sheet if sheet is not None and sheet.width <= 2 else None


def _labels_for(file: DataFile, sheet: Sheet) -> Sheet | None:
    """Return the labels as one column in the order of the file's samples, or None if nothing says that."""
    if sheet.width == 2:
        rows = _rows_by_name(file, sheet)
        is_numbered = len(sheet) > 3 and (np.diff(sheet.numbers[0, 1:]) == 1).all()
        if rows is None and not is_numbered:
            return None
        sheet = sheet.part(slice(1, 2), slice(None) if rows is None else rows)
    return replace(sheet, name="", is_variable=True, lines=None)


def _rows_by_name(file: DataFile, sheet: Sheet) -> Integers | None:
    """Return the row that names each of the file's samples, by its first column or else its first row."""
    data = _only_sheet(file)
    row_of = {sheet.text(0, row): row for row in range(len(sheet))}
    if data is None or len(row_of) < len(sheet):
        return None
    for names in ([data.text(0, row) for row in range(len(data))], data.row_texts(0)):
        # A heading is no name, even where both files have it.
        has_heading = names[0] not in row_of or (row_of[names[0]] == 0 and _is_heading(sheet))
        names = names[1:] if has_heading else names
        if len(set(names)) == len(names) > 3 and row_of.keys() >= set(names):
            return np.array([row_of[name] for name in names])
    return None


def _is_heading(sheet: Sheet) -> bool:
    """Return whether the first row's label is a word that no other row has."""
    return bool(sheet.codes[1, 0] > NUMBER and (sheet.codes[1, 1:] != sheet.codes[1, 0]).all())


def _could_be_labels(cells: Sheet) -> bool:
    """Return whether the last column is a few words or codes, over and over, and perhaps a heading."""
    codes = cells.codes[-1]
    numbers = np.unique(cells.numbers[-1, codes == NUMBER])
    distinct = len(numbers) + len(np.unique(codes[codes > NUMBER]))
    return distinct <= min(len(cells) // 2, MAX_KNOWN_CLASSES) + 1 and not (numbers % 1).any()


def with_labels(file: DataFile, labels: DataFile) -> DataFile:
    """Return `file` with the labels as one more column."""
    sheet = _label_sheet(labels)
    cells = None if sheet is None else _labels_for(file, sheet)
    if cells is None:
        raise ProblemError("not_a_label_file", file=labels.name)
    return file.with_labels(labels, cells)


def paired_with_labels(files: Sequence[DataFile]) -> dict[DataFile, DataFile]:
    """Return each file that is not one of labels, with the labels that go with it, if any do.

    Those join the file with as many samples, or the one of those that is most like them in name.
    """
    paired = dict(zip(files, files, strict=True))
    if len(files) < 2:
        return paired
    sheets = {file: sheet for file in files if (sheet := _label_sheet(file)) and _could_be_labels(sheet)}
    for labels, sheet in sheets.items():
        fitting = {}
        for file in files:
            is_free = paired.get(file) is file and file not in sheets
            if is_free and (cells := _labels_for(file, sheet)) and _fits(file, cells):
                fitting[file] = cells
        if fitting:
            file = max(fitting, key=lambda file: _likeness(file.stem, labels.stem))
            paired[file] = file.with_labels(labels, fitting[file])
            del paired[labels]
    return paired


def _fits(file: DataFile, cells: Sheet) -> bool:
    """Return whether there is a label for each sample, and perhaps a heading."""
    return arrange(file.with_labels(file, cells), Answers(), TrainingSchema()).table is not None


def _likeness(name: str, other: str) -> int:
    return shared_start([name, other]) + shared_start([name[::-1], other[::-1]])
