"""Whether a sheet has a sample in each column, as textbooks and MATLAB programs often do."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fisher_gui.columns import MAX_COLUMNS
from fisher_gui.importing.formats.sheet import NUMBER, Sheet
from fisher_gui.importing.layout.headings import Says, read_heading
from fisher_gui.importing.proposing.schema import TrainingSchema

FEW_ROWS = 5  # nobody trains on so few samples of many features
LONGEST_POINT = 4  # a lone vector of up to this many numbers is one sample


class Orientation(NamedTuple):
    is_turned: bool
    is_sure: bool = True


def propose_orientation(
    sheet: Sheet, others: Sequence[Sheet], schema: TrainingSchema, label_count: int = 0
) -> Orientation:
    """Return whether the sheet has a sample in each column, and whether that is sure.

    `others` are all the sheets of its file. `label_count` is that of a label file beside it.
    """
    if sheet.is_point_set:
        return Orientation(False)
    # Either count may include a heading.
    fits_rows, fits_columns = (abs(size - label_count) <= 1 for size in (len(sheet), sheet.width))
    if label_count > LONGEST_POINT and fits_columns and not fits_rows:
        return Orientation(True)
    if not sheet.is_variable:
        return _of_laid_out(sheet, schema)
    if sheet.width == 1:
        is_one_sample = len(sheet) <= LONGEST_POINT or len(sheet) == len(schema.measured_names)
        return Orientation(is_one_sample and len(others) == 1)
    return Orientation(_is_matrix_turned(sheet, others, schema))


def _is_matrix_turned(sheet: Sheet, others: Sequence[Sheet], schema: TrainingSchema) -> bool:
    rows, columns = len(sheet), sheet.width
    # A vector of labels has one for each sample, and a test set has the training set's features.
    vectors = [other for other in others if other.width == 1]
    sample_counts = {
        len(vector) for vector in vectors if len(vector) >= max(rows, columns) or _repeats(vector)
    }
    widths = {len(schema.column_order), len(schema.column_order) + 1} if schema.features else set()
    if rows in sample_counts or (columns in widths and columns not in sample_counts):
        return False
    if columns in sample_counts or rows in widths:
        return True
    # Classes differ in their numbers of samples, and not of features.
    matrices = [other for other in others if other.width > 1]
    heights, breadths = {len(other) for other in matrices}, {other.width for other in matrices}
    if len(heights) != len(breadths) and 1 in (len(heights), len(breadths)):
        return len(heights) == 1
    return columns > rows and (rows <= 3 or columns > min(5 * rows, MAX_COLUMNS))


def _repeats(vector: Sheet) -> bool:
    """Return whether it has a few values over and over, as labels do and a mean does not."""
    distinct = len(np.unique([vector.codes[0], vector.numbers[0]], axis=1).T)
    return len(vector) > LONGEST_POINT and 1 < distinct <= len(vector) / 2


def _of_laid_out(sheet: Sheet, schema: TrainingSchema) -> Orientation:
    rows = len(sheet)
    fits_as_it_lies = schema.features and sheet.width <= len(schema.column_order) + 3
    if sheet.width <= rows + 1 or fits_as_it_lies:
        return Orientation(False)
    has_names = bool((sheet.codes[0] > NUMBER).all())
    if has_names and any(read_heading(sheet.text(0, row)).says == Says.CLASS for row in range(1, rows)):
        return Orientation(True)
    # Words over a column of numbers are a header, and words after every row of them are labels.
    has_header = (sheet.codes[1:, 0] > NUMBER).all() and (sheet.codes[0, 1:] == NUMBER).any()
    if has_header or (sheet.codes[-1] > NUMBER).all():
        return Orientation(False)
    if rows <= FEW_ROWS and sheet.width >= 2 * rows + 3:
        return Orientation(True)
    has_label_row = sheet.width > 2 * rows and any(_could_be_labels(sheet, row) for row in (0, rows - 1))
    may_be_turned = has_label_row or sheet.width > MAX_COLUMNS
    return Orientation(may_be_turned, is_sure=not may_be_turned)


def _could_be_labels(sheet: Sheet, row: int) -> bool:
    """Return whether the row has a few values over and over, where the middle row has many."""
    distinct = [
        len(np.unique([sheet.codes[1:, at], sheet.numbers[1:, at]], axis=1).T)
        for at in (row, len(sheet) // 2)
    ]
    return 1 < distinct[0] <= distinct[1] / 4
