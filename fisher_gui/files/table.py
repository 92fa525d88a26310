"""Finding the table in a sheet: where its rows start, and what heads each column."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.files.cells import clean, comma_is_ambiguous, looks_numeric, read_quantity, visible
from fisher_gui.files.headings import CLASS, SEX, read_heading
from fisher_gui.files.sheet import EMPTY, MOST_HEAD_ROWS, NUMBER, Sheet
from fisher_gui.model.sample_set import LARGEST_VALUE, MOST_ROWS
from fisher_gui.model.vocabulary import HEIGHT, UNIT_WORDS, UNITS, WEIGHT, sex_of

SAMPLE_ROWS = 2000
_NO_VALUE = ("", "na", "n/a", "nan", "null", "#n/a")
# These stand for a missing number, but may be the name of a class.
_PLACEHOLDERS = ("none", "None", "-", "--", "?", "？", "/", "×", "无")
_SUMMARY = re.compile(
    r"(?i)[男女生]*(平均[值数]?|均值|合计|总计|总和|标准差|方差|最[大小]值|mean|average|avg|total|sum|std):?"
)


def _spread_rows(count: int) -> slice | Integers:
    """A sample at uneven steps, since an even one could meet only one of two alternating classes."""
    if count <= SAMPLE_ROWS:
        return slice(None)
    return np.sort(np.arange(SAMPLE_ROWS) * 0.618033988749895 % 1 * count).astype(np.intp)


class TableColumn:
    def __init__(self, sheet: Sheet, index: int, start: int) -> None:
        self.index = index
        self.heading = ""
        self._texts = sheet.texts
        self._codes, self._numbers = sheet.codes[index, start:], sheet.numbers[index, start:]
        self._sample = _spread_rows(len(self._codes))
        self.sample, units = self.quantities("comma", self._sample)
        self.sample_units = Counter(units[units > 0].tolist())
        self.sample_words = self._words(self._sample)[0]
        self.filled = self.sample_words.total()
        self.sample = self.sample[~np.isnan(self.sample)]

    @property
    def is_numeric(self) -> bool:
        enough = 1 if self.heading else len(self._codes[self._sample]) / 5
        placeholders = sum(self.sample_words[word] for word in _PLACEHOLDERS)
        return len(self.sample) >= max((self.filled - placeholders) / 2, enough)

    @property
    def holds_sex_words(self) -> bool:
        return sum(count for word, count in self.sample_words.items() if sex_of(word)) > self.filled / 2

    def _text_codes(self, rows: slice | Integers = slice(None)) -> list[int]:
        codes = self._codes[rows]
        found: list[int] = np.bincount(codes[codes > NUMBER]).nonzero()[0].tolist()
        return found

    def quantities(self, decimal: str, rows: slice | Integers = slice(None)) -> tuple[Floats, Integers]:
        """Each row's number or NaN, and the unit written in its cell: 0, or a place in UNITS from 1."""
        codes, numbers = self._codes[rows], self._numbers[rows]
        values, units = np.full(len(self._texts), np.nan), np.zeros(len(self._texts), np.int8)
        text_codes = self._text_codes(rows)
        for code in text_codes:
            if quantity := read_quantity(self._texts[code], decimal):
                values[code], units[code] = quantity.value, ["", *UNITS].index(quantity.unit)
        plain = (codes == NUMBER) & (np.abs(numbers) <= LARGEST_VALUE)
        if not text_codes:
            return np.where(plain, numbers, np.nan), np.zeros(len(codes), np.int8)
        return np.where(plain, numbers, values[codes]), units[codes]

    @cached_property
    def commas(self) -> tuple[str, bool]:
        """A cell like 3,200 if there is one, and whether another cell shows that commas are decimal."""
        with_comma = [text for code in self._text_codes() if "," in (text := clean(self._texts[code]))]
        unclear = next(filter(comma_is_ambiguous, with_comma), "")
        return unclear, any(read_quantity(text) for text in with_comma)

    @cached_property
    def words(self) -> tuple[Counter[str], list[str], Integers]:
        return self._words(slice(None))

    def _words(self, rows: slice | Integers) -> tuple[Counter[str], list[str], Integers]:
        """The cells as labels: how often each occurs, a list of them, and each row's place in that list."""
        codes = self._codes[rows]
        used = [EMPTY, *self._text_codes(rows)]
        places = np.zeros(len(self._texts), np.intp)
        places[used] = range(len(used))
        which = places[codes]
        is_number = codes == NUMBER
        numbers = np.unique(self._numbers[rows][is_number])
        which[is_number] = len(used) + np.searchsorted(numbers, self._numbers[rows][is_number])
        words = [label_word(self._texts[code]) for code in used]
        words += [f"{number:.15g}" if number == number else "" for number in numbers.tolist()]
        counts: Counter[str] = Counter()
        for word, count in zip(words, np.bincount(which, minlength=len(words)).tolist(), strict=True):
            if word:
                counts[word] += count
        return counts, words, which

    def is_filled(self) -> Flags:
        filled: Flags = self._codes != EMPTY
        return filled


def label_word(text: str) -> str:
    """A label without what doesn't tell it from another: 1.0 is 1, and N/A is no label."""
    plain = clean(text)
    if plain.casefold() in _NO_VALUE:
        return ""
    quantity = read_quantity(plain)
    if quantity and not quantity.unit:
        return f"{quantity.value:.15g}"
    return plain if sex_of(plain) else visible(text)


class Table:
    """The rows of `sheet` from `start` on. `headings` may not line up with the columns; see `shifted`."""

    def __init__(self, sheet: Sheet, start: int, headings: list[str], header_row: int | None) -> None:
        if len(sheet) - start > MOST_ROWS:
            raise ProblemError("too_many_rows", limit=MOST_ROWS)
        self.sheet = sheet
        self.start = start
        self.header_row = header_row
        self.columns = [TableColumn(sheet, index, start) for index in range(sheet.width)]
        self.shifted = self._attach(headings, from_comment=header_row is None)

    def __len__(self) -> int:
        return len(self.sheet) - self.start

    @property
    def file_rows(self) -> Integers:
        return self.sheet.file_rows[self.start :]

    def summary_rows(self) -> Flags:
        """Rows such as 平均, which are not people."""
        summary = np.array(
            [len(text) < 12 and bool(_SUMMARY.fullmatch(text.strip())) for text in self.sheet.texts]
        )
        rows = np.zeros(len(self), dtype=bool)
        for codes in self.sheet.codes if summary.any() else ():
            rows |= summary[codes[self.start :]]
        return rows

    def _attach(self, headings: list[str], from_comment: bool) -> bool:
        """Give the columns their headings. Returns whether the header was shorter or longer than the rows."""
        while headings and not headings[-1]:
            headings = headings[:-1]
        rows = min(len(self), SAMPLE_ROWS)
        used = max((each.index + 1 for each in self.columns if each.filled > rows / 4), default=0)
        offsets = [0, used - len(headings)] if 0 < len(headings) < used else [0]
        fitting = [offset for offset in offsets if self._fits(headings, offset)]
        if len(offsets) == 1 and not from_comment:
            fitting = offsets
        known = any(read_heading(text).role for text in headings)
        if not fitting or (from_comment and (not known or len(headings) != used)):
            return bool(headings) and not from_comment
        for column, heading in zip(self.columns[fitting[0] :], headings, strict=False):
            column.heading = heading
        return fitting[0] > 0

    def _fits(self, headings: list[str], offset: int) -> bool:
        """Whether the height, the weight and the sex would each head values of their kind."""
        for column, text in zip(self.columns[offset:], headings, strict=False):
            role = read_heading(text).role
            middle = float(np.median(column.sample)) if len(column.sample) else 0
            if role == HEIGHT and not (1 <= middle <= 2.5 or 55 <= middle <= 220 or 1000 <= middle <= 2200):
                return False
            if role == WEIGHT and not 25 <= middle <= 250:
                return False
            commonest = sum(count for _, count in column.sample_words.most_common(2))
            if role in (SEX, CLASS) and not (column.holds_sex_words or commonest > 0.6 * column.filled):
                return False
        return True


def find_table(sheet: Sheet) -> Table | None:
    """None if the sheet holds no column of numbers."""
    rows = [
        [visible(text) for text in sheet.row_texts(row)] for row in range(min(len(sheet), MOST_HEAD_ROWS))
    ]
    numeric = [{index for index, text in enumerate(row) if text and looks_numeric(text)} for row in rows]
    lower = [each for each in numeric if each]
    lower = lower[len(lower) // 2 :]
    body = {
        index
        for index, count in Counter(index for each in lower for index in each).items()
        if count >= len(lower) / 2
    }
    if not body:
        return None
    usual = Counter(sum(map(bool, row)) for row, found in zip(rows, numeric, strict=True) if found >= body)
    width = usual.most_common(1)[0][0] if usual else len(body)

    def is_person(row: int) -> bool:
        found, filled = len(numeric[row] & body), sum(map(bool, rows[row]))
        if found == len(body) or not found:
            return bool(found)
        if any(read_heading(text).exact for text in rows[row]):
            return False
        # A person with a bad or missing cell, as opposed to a title with a year in it.
        lone_number = filled == len(numeric[row]) or any(map(sex_of, rows[row]))
        return found > len(body) / 2 or lone_number or (filled == width and row > 0)

    start = next(filter(is_person, range(len(rows))), 0)
    header_row = _header_row(rows[:start], width)
    if header_row is None:
        # With no header, a row as wide as the rest is a person however badly it reads.
        while start and sum(map(bool, rows[start - 1])) == width and numeric[start - 1] & body:
            start -= 1
        headings = [visible(text) for text in sheet.comment]
    else:
        headings, start = _full_headings(rows, header_row, start)
    table = Table(sheet, start, headings, header_row)
    return table if any(column.is_numeric for column in table.columns) else None


def _header_row(rows: list[list[str]], width: int) -> int | None:
    """The row above the data that names the most known columns, or else the last one that is wide enough."""

    def merit(row: int) -> tuple[int, int]:
        return sum(read_heading(text).exact for text in rows[row] if text), row

    named = (
        row
        for row, cells in enumerate(rows)
        if sum(map(bool, cells)) >= min(width, max(2, width / 2))
        and not _is_units_row(cells)
        and (merit(row)[0] or not any(looks_numeric(text) or sex_of(text) for text in cells))
    )
    return max(named, key=merit, default=None)


def _is_units_row(cells: list[str]) -> bool:
    words = [clean(text).strip("()[]").casefold() for text in cells if text]
    return sum(word in UNIT_WORDS for word in words) >= len(words) / 2 and not any(map(looks_numeric, cells))


def _full_headings(rows: list[list[str]], header_row: int, start: int) -> tuple[list[str], int]:
    """The header with the units row under it, and with gaps filled from a row of merged cells above it."""
    headings = list(rows[header_row])
    if header_row and any(read_heading(text).exact for text in rows[header_row - 1]):
        headings = [text or above for text, above in zip(headings, rows[header_row - 1], strict=True)]
    below = header_row + 1
    if below < start and _is_units_row(rows[below]):
        for index, text in enumerate(rows[below]):
            if (unit := clean(text).strip("()[]")).casefold() in UNIT_WORDS:
                headings[index] += f"({unit})"
        below += 1
    return headings, below
