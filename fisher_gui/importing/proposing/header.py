"""Which row heads a sheet's columns, and where its samples start."""

from collections import Counter

import numpy as np

from fisher_gui.importing.formats.cells import looks_numeric
from fisher_gui.importing.formats.sheet import MAX_HEAD_ROWS, NUMBER, Sheet
from fisher_gui.importing.layout.headings import Says, read_heading
from fisher_gui.importing.layout.table import is_numbering
from fisher_gui.model.reading import Header
from fisher_gui.text import text_width, visible

WIDEST_UNIT = 10


class _Top:
    """A sheet's first rows, and the columns in which rows of samples have numbers."""

    def __init__(self, sheet: Sheet) -> None:
        count = min(len(sheet), MAX_HEAD_ROWS)
        self.rows = [[visible(text) for text in sheet.row_texts(row)] for row in range(count)]
        self.numeric = [
            {at for at, text in enumerate(cells) if sheet.codes[at, row] == NUMBER or looks_numeric(text)}
            for row, cells in enumerate(self.rows)
        ]
        lower = [found for found in self.numeric if found]
        lower = lower[len(lower) // 2 :]
        counts = Counter(at for found in lower for at in found)
        self.body = {at for at, count in counts.items() if count >= len(lower) / 2}
        self.samples = [
            cells for cells, found in zip(self.rows, self.numeric, strict=True) if found >= self.body
        ]
        widths = Counter(map(_filled_count, self.samples))
        self.width = widths.most_common(1)[0][0] if widths else len(self.body)

    def has_a_samples_word(self, row: int) -> bool:
        """Return whether the row has a word that a sample has in the same column, such as its class.

        A title or a heading would not have it there.
        """
        cells = self.rows[row]
        words = [(at, text) for at, text in enumerate(cells) if text and at not in self.body]
        return any(other[at] == text for at, text in words for other in self.samples if other is not cells)

    def names_its_label(self, row: int) -> bool:
        """Return whether it has a word such as `class`, which makes it a header even among numbers."""
        for at, text in enumerate(self.rows[row]):
            if read_heading(text).says in (Says.CLASS, Says.GROUPING):
                # 类别1 over 类别2 are two samples' labels.
                below = [cells[at] for cells in self.rows[row + 1 : row + 4]]
                if all(read_heading(other).says == Says.NOTHING for other in below):
                    return not self.has_a_samples_word(row)
        return False

    def is_sample(self, row: int) -> bool:
        found, filled = len(self.numeric[row] & self.body), _filled_count(self.rows[row])
        if not found or self.names_its_label(row):
            return False
        # One with a bad or missing cell, as opposed to a title with a year in it.
        if filled == len(self.numeric[row]) or self.has_a_samples_word(row):
            return True
        return found > len(self.body) / 2 or (filled == self.width and row > 0)

    def could_head(self, row: int) -> bool:
        cells = self.rows[row]
        if _filled_count(cells) < min(self.width, max(2, self.width / 2)):
            return False
        has_few_numbers = 2 * len(self.numeric[row]) < _filled_count(cells)
        return self.names_its_label(row) or (has_few_numbers and not self.has_a_samples_word(row))

    def headed_numbers(self, row: int) -> int:
        """Return how many columns of numbers it could name. The first may be row names, and need none."""
        cells = self.rows[row]
        is_short = not cells[-1] and _filled_count(cells) == self.width - 1 and all(cells[: self.width - 1])
        return len(self.body) if is_short else sum(bool(cells[at]) or not at for at in self.body)

    def has_telling_word(self, row: int) -> bool:
        return any(read_heading(text).says != Says.NOTHING for text in self.rows[row])

    def is_units_row(self, row: int) -> bool:
        """Return whether it has short words, and no number, over the samples' numbers."""
        if row >= len(self.rows) or self.numeric[row] or self.has_a_samples_word(row):
            return False
        cells = [self.rows[row][at] for at in self.body]
        return any(cells) and max(map(text_width, cells)) <= WIDEST_UNIT

    def could_be_sample(self, row: int) -> bool:
        """Return whether the row could be a sample, in a sheet with no header.

        It is as wide as the rest, or has only a name where the others have theirs.
        """
        filled = {at for at, text in enumerate(self.rows[row]) if text}
        if len(filled) == self.width and self.numeric[row] & self.body:
            return True
        return bool(filled) and all(
            at not in self.body and self.samples and self.samples[0][at] for at in filled
        )

    def is_numbered_header(self, row: int) -> bool:
        """Return whether the row only numbers the columns.

        Above measurements with decimals, 0, 1, 2 is no sample.
        """
        below = self.rows[row + 1 :]
        if not is_numbering(self.rows[row]) or len(below) < 8:
            return False
        return not self.rows[row][0] or any(all("." in other[at] for other in below) for at in self.body)


def propose_header(sheet: Sheet, given_row: int | None = None) -> Header:
    """Return the likeliest header, or the one in `given_row`, where 0 is none."""
    if sheet.is_variable and not given_row:
        return Header(0, 1)
    top, rows = _Top(sheet), [*sheet.file_rows[: MAX_HEAD_ROWS + 2].tolist(), int(sheet.file_rows[-1]) + 1]
    if given_row:
        below = int(np.searchsorted(sheet.file_rows, given_row, "right"))
        return Header(given_row, rows[below + 1] if top.is_units_row(below) else given_row + 1)

    start = next(filter(top.is_sample, range(len(top.rows))), 0)
    if given_row is None and top.is_numbered_header(start):
        return Header(rows[start], rows[start + 1])
    if given_row is None and (candidates := list(filter(top.could_head, range(start)))):
        # Titles over the header name fewer of the numbers. Units or descriptions under it name no more.
        row = max(candidates, key=lambda row: (top.headed_numbers(row), top.has_telling_word(row), -row))
        return Header(rows[row], rows[row + 1 + top.is_units_row(row + 1)])
    while start and top.could_be_sample(start - 1):
        start -= 1
    return Header(0, rows[start])


def _filled_count(cells: list[str]) -> int:
    return len(cells) - cells.count("")
