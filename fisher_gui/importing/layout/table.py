"""A sheet's rows of samples, with a heading for each column."""

import re
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from fisher_gui.columns import MAX_ROWS, UNIT_WORDS
from fisher_gui.core.arrays import Flags, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.cells import looks_numeric
from fisher_gui.importing.formats.sheet import EMPTY, NUMBER, Sheet, check_size
from fisher_gui.importing.formats.text import COMMENT_MARK
from fisher_gui.importing.layout.column import TableColumn
from fisher_gui.importing.layout.headings import Says, read_heading
from fisher_gui.model.reading import TO_CLASSIFY, Header
from fisher_gui.model.sample_set import Mark
from fisher_gui.text import clean, visible

SAMPLE_ROWS = 2000
MAX_SUMMARY_ROWS = 12
_SUMMARY = re.compile(
    r"(?i)\w{0,2}?(平均[值数]?|均值|合计|总计|总和|标准差|方差|最[大小]值|中位数|众数):?|[示样]?例如?:?"
    r"|(mean|average|avg|median|total|sum|std|example):?"
)


class Segment(NamedTuple):
    """The rows of a table that came from one place in the file."""

    name: str
    class_name: str
    rows: slice
    lines: Integers | None


class Table:
    """The rows of `sheet` from `start` on."""

    def __init__(self, sheet: Sheet, start: int, headings: Sequence[str] = ()) -> None:
        check_size(0, sheet.width)
        if len(sheet) - start > MAX_ROWS:
            raise ProblemError("too_many_rows", limit=MAX_ROWS)
        self.sheet, self.start = sheet, start
        self.segments = [Segment(sheet.name, "", slice(None), sheet.lines)]
        self.above: list[str] = []  # the row over the headings
        self.has_row_names = False  # the header leaves the first column unnamed, as R and pandas do
        self.is_shifted = False  # and does so by being a cell short
        self.marks = self._marks()
        # A row that is marked, or has no number at all, says nothing about the columns or the classes.
        self.counted = (self.marks == Mark.NONE) & self._has_numbers()
        sample_at = _spread_over(self.counted.nonzero()[0])
        self.columns = [TableColumn(sheet, index, self.start, sample_at) for index in range(sheet.width)]
        for column, heading in zip(self.columns, headings, strict=False):
            column.heading = heading

    def __len__(self) -> int:
        return len(self.sheet) - self.start

    @property
    def file_rows(self) -> Integers:
        return self.sheet.file_rows[self.start :]

    @property
    def class_segments(self) -> list[Segment]:
        """The segments that are each of one known class."""
        return [segment for segment in self.segments if segment.class_name not in ("", TO_CLASSIFY)]

    @property
    def has_numbers(self) -> bool:
        return any(column.is_numeric for column in self.columns)

    @property
    def filled_width(self) -> int:
        return sum(bool(column.filled) for column in self.columns)

    def _has_numbers(self) -> Flags:
        codes = self.sheet.codes[:, self.start :]
        found: Flags = (codes == NUMBER).any(axis=0)
        for column in codes:
            if found.all():
                break
            numeric = [
                code for code in np.unique(column[~found]).tolist() if looks_numeric(self.sheet.texts[code])
            ]
            found |= np.isin(column, numeric)
        return found

    def _marks(self) -> Integers:
        codes, texts = self.sheet.codes[:, self.start :], self.sheet.texts
        marks = np.where(self.sheet.ragged[self.start :], Mark.RAGGED, Mark.NONE).astype(np.int8)
        comments = [code for code, text in enumerate(texts) if text[:1] in "#%/" and COMMENT_MARK.match(text)]
        # A column of #1, #2, #3 is names.
        if comments and 2 * np.count_nonzero(commented := np.isin(codes[0], comments)) < len(self):
            marks[commented] = Mark.COMMENT
        summaries = [
            code for code, text in enumerate(texts) if len(text) < 12 and _SUMMARY.fullmatch(text.strip())
        ]
        if summaries:
            for column in codes:
                marks[_summary_rows(column, summaries)] = Mark.SUMMARY
        return marks


def is_numbering(cells: Sequence[str]) -> bool:
    """Return whether the cells are 0, 1, 2 …, as pandas heads its columns after those of its index."""
    numbers = list(dropwhile(lambda cell: not cell, cells))
    return len(numbers) > 1 and numbers == [str(at) for at in range(len(numbers))]


def table_under(sheet: Sheet, header: Header) -> Table:
    """Return the sheet's samples, headed by that row, with any units under it and titles over it."""
    start, row = np.searchsorted(sheet.file_rows, (header.first_sample, header.row)).tolist()
    table = Table(sheet, start)
    if row == len(sheet) or sheet.file_rows[row] != header.row:
        _head_by_comment(table)
        return table

    def texts(at: int) -> list[str]:
        return list(map(visible, sheet.row_texts(at)))

    headings = texts(row)
    table.has_row_names = not headings[0] and any(headings)
    if is_numbering(headings):
        return table
    if row and sum(map(bool, above := texts(row - 1))) > 1:
        # A heading that is merged over two rows stands in the upper one.
        table.above, headings = above, [text or over for text, over in zip(headings, above, strict=True)]
    offset = _header_offset(table, headings)
    table.is_shifted = offset > 0
    table.has_row_names = offset == 1 or (table.has_row_names and not headings[0])
    units = texts(row + 1) if row + 1 < start else [""] * len(headings)
    for column, heading, unit in zip(table.columns[offset:], headings, units, strict=False):
        column.heading, column.unit_below = heading, _unit_in(unit)
    return table


def _unit_in(text: str) -> str:
    word = clean(text).strip("()[]")
    return UNIT_WORDS.get(word.casefold(), word if re.search(r"[\w%]", word) else "")


def _used_width(table: Table) -> int:
    """Return the width without last columns that are nearly empty, such as one of remarks."""
    return max(
        (column.index + 1 for column in table.columns if column.filled > len(column.sample_rows) / 4),
        default=0,
    )


def _head_by_comment(table: Table) -> None:
    """A comment is a header only if it has a word for every column, and says what one of them is."""
    headings = [visible(text) for text in table.sheet.comment if visible(text)]
    readings = map(read_heading, headings)
    if len(headings) == _used_width(table) and any(
        reading.unit or reading.says != Says.NOTHING for reading in readings
    ):
        for column, heading in zip(table.columns, headings, strict=False):
            column.heading = heading


def _header_offset(table: Table, headings: Sequence[str]) -> int:
    """Return 1 if a header that is a cell short leaves out the row names, and else 0."""
    count = max((at + 1 for at, text in enumerate(headings) if text), default=0)
    first = table.columns[0]
    if count != _used_width(table) - 1 or read_heading(headings[0]).says == Says.SERIAL:
        return 0
    is_small = first.is_whole and first.sample.max() <= 2 * table.file_rows[-1]
    return int(len(first.sample_words) == first.filled > 3 and (is_small or not first.is_numeric))


def _spread_over(rows: Integers) -> Integers:
    """Return a sample of the rows.

    Its steps are uneven, or it could meet only one of two alternating classes.
    """
    if len(rows) <= SAMPLE_ROWS:
        return rows
    return rows[np.sort(np.arange(SAMPLE_ROWS) * 0.618033988749895 % 1 * len(rows)).astype(np.intp)]


def _summary_rows(codes: Integers, summaries: list[int]) -> Integers:
    """Return the rows such as 平均.

    In a column of categories, "average" is one more category unless it stands apart.
    """
    rows = np.isin(codes, summaries).nonzero()[0]
    others = np.delete(codes, rows)
    others = others[others != EMPTY]
    words = others[others != NUMBER]
    is_category = 2 * len(words) > len(others) and len(np.unique(words)) <= max(len(words) / 2, 2)
    if not len(rows) or not is_category:
        return rows
    apart = (rows == 0) | (rows >= len(codes) - len(rows))
    return rows[apart] if len(np.unique(codes[rows])) == len(rows) <= MAX_SUMMARY_ROWS else rows[:0]
