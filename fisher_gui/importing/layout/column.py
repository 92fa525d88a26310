"""One column of a table, as numbers or as labels, with a sample to judge it by."""

from collections import Counter
from functools import cached_property

import numpy as np

from fisher_gui.columns import UNITS, positional_name
from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.importing.formats.cells import MAX_VALUE, comma_is_ambiguous, comma_shows, read_quantity
from fisher_gui.importing.formats.sheet import EMPTY, NUMBER, Sheet
from fisher_gui.importing.layout.headings import Says, read_heading
from fisher_gui.text import clean, visible

_NO_VALUE = ("", "nan", "#n/a")
# These stand for a missing number, but may be the name of a class.
_PLACEHOLDERS = ("na", "n/a", "null", "none", "-", "--", "—", ".", "?", "/", "×", "无")
UNIT_CODES = ["", *UNITS]  # by a cell's code; 0 is no unit


class TableColumn:
    """The rows of a sheet's column from `start` on. `sample_at` are the rows to judge it by."""

    def __init__(self, sheet: Sheet, index: int, start: int, sample_at: Integers) -> None:
        self.index = index
        self.heading = ""
        self.unit_below = ""  # from a row of units under the headings
        self._texts = sheet.texts
        self._codes, self._numbers = sheet.codes[index, start:], sheet.numbers[index, start:]
        self._sample_at = sample_at
        # With NaN where there is no number, so that the columns line up.
        self.sample_rows, self._sample_units = self.quantities("comma", sample_at)
        self.sample = self.sample_rows[~np.isnan(self.sample_rows)]

    @cached_property
    def sample_words(self) -> Counter[str]:
        words, which = self.words(self._sample_at)
        return count_words(words, which)

    @cached_property
    def filled(self) -> int:
        """How many of the sample's cells hold something."""
        return len(self.sample) if len(self.sample) == len(self._sample_at) else self.sample_words.total()

    @cached_property
    def is_numeric(self) -> bool:
        if len(self.sample) == len(self._sample_at) > 0:
            return True
        enough = 1 if self.heading else max(len(self._sample_at) / 5, 1)
        return len(self.sample) >= max(self.word_count, enough)

    @cached_property
    def word_count(self) -> int:
        """How many of the sample's cells hold neither a number nor a mark for a missing one."""
        if self.filled == len(self.sample):
            return 0
        marks = sum(count for word, count in self.sample_words.items() if word.casefold() in _PLACEHOLDERS)
        return self.filled - len(self.sample) - marks

    @property
    def is_whole(self) -> bool:
        return self.is_numeric and not (self.sample % 1).any()

    @property
    def says(self) -> Says:
        return read_heading(self.heading).says

    @property
    def title(self) -> str:
        return read_heading(self.heading).name or positional_name(self.index)

    @cached_property
    def unit_in_cells(self) -> str:
        """The unit that is written in most of its cells, if any."""
        counts = np.bincount(self._sample_units, minlength=2)[1:]
        return UNIT_CODES[int(counts.argmax()) + 1] if counts.max() > len(self.sample) / 2 else ""

    @property
    def stated_unit(self) -> str:
        return self.unit_in_cells or read_heading(self.heading).unit or self.unit_below

    def sample_in_one_unit(self, decimal: str = "comma") -> Floats:
        """Return the sample, with NaN for a cell in a unit of its own, which says nothing of the others."""
        rows = self.sample_rows if decimal == "comma" else self.quantities(decimal, self._sample_at)[0]
        return np.where(np.isin(self._sample_units, (0, UNIT_CODES.index(self.unit_in_cells))), rows, np.nan)

    def _text_codes(self, rows: slice | Integers = slice(None)) -> list[int]:
        codes = self._codes[rows]
        found: list[int] = np.bincount(codes[codes > NUMBER]).nonzero()[0].tolist()
        return found

    def quantities(self, decimal: str, rows: slice | Integers = slice(None)) -> tuple[Floats, Integers]:
        """Return each row's number or NaN, and the unit written in its cell, as a place in UNIT_CODES."""
        codes, numbers = self._codes[rows], self._numbers[rows]
        plain = (codes == NUMBER) & (np.abs(numbers) <= MAX_VALUE)
        if not (text_codes := self._text_codes(rows)):
            return np.where(plain, numbers, np.nan), np.zeros(len(codes), np.int8)
        values, units = np.full(len(self._texts), np.nan), np.zeros(len(self._texts), np.int8)
        for code in text_codes:
            if quantity := read_quantity(self._texts[code], decimal):
                values[code], units[code] = quantity.value, UNIT_CODES.index(quantity.unit)
        return np.where(plain, numbers, values[codes]), units[codes]

    @cached_property
    def commas(self) -> tuple[str, str]:
        """A cell like 3,200 if there is one, and the decimal mark that the column's other cells show."""
        texts = (self._texts[code] for code in self._text_codes())
        with_comma = [clean(text) for text in texts if "," in text or "，" in text]
        shown = set(map(comma_shows, with_comma)) - {""}
        return next(filter(comma_is_ambiguous, with_comma), ""), shown.pop() if len(shown) == 1 else ""

    def words(self, rows: slice | Integers = slice(None)) -> tuple[list[str], Integers]:
        """Return the cells as labels: a list of them, and each row's place in that list."""
        codes = self._codes[rows]
        used = [EMPTY, *self._text_codes(rows)]
        places = np.zeros(len(self._texts), np.intp)
        places[used] = range(len(used))
        which = places[codes]
        is_number = codes == NUMBER
        numbers = np.unique(self._numbers[rows][is_number])
        which[is_number] = len(used) + np.searchsorted(numbers, self._numbers[rows][is_number])
        words = [label_word(self._texts[code]) for code in used]
        return words + ["" if np.isnan(number) else f"{number:.15g}" for number in numbers.tolist()], which

    def is_filled(self) -> Flags:
        return self._codes > EMPTY


def count_words(words: list[str], which: Integers) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, count in zip(words, np.bincount(which, minlength=len(words)).tolist(), strict=True):
        if word and count:
            counts[word] += count
    return counts


def label_word(text: str) -> str:
    """Return the label in its plain form: 1.0 is 1, and NaN is no label."""
    plain = clean(text)
    if plain.casefold() in _NO_VALUE:
        return ""
    quantity = read_quantity(plain)
    if quantity and not quantity.unit and not plain[-1].isalpha():
        return f"{quantity.value:.15g}"
    return plain if plain.isascii() else visible(text)
