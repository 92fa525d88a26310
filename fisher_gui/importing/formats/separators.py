"""Choosing the one separator by which every line of a text file divides into cells."""

import contextlib
import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fisher_gui.importing.formats.cells import looks_numeric, plain_number

# The space before a unit divides nothing: "175 cm", "length (cm)".
_BEFORE_UNIT = re.compile(r"(?i)(?<=[0-9]) (?=(?:cm|kg|mm|厘米|公斤|千克|斤)(?!\S))| (?=[(（][^\s0-9]+[)）])")
_OTHER_SPACES = re.compile(r",(?=\s)|[，、]|[^\S\n ]")
_REMARK = re.compile(r"(?<=\S)[ \t]{1,80}(?:#|%|//) [^\n]*")


class Separator(NamedTuple):
    delimiter: str
    full_width: str = ""  # counts as the delimiter too

    @classmethod
    def of(cls, key: str) -> "Separator":
        return next((mark for mark in _MARKS if mark.key == key), cls(key))

    @property
    def key(self) -> str:
        """The one character that a reading knows it by."""
        return self.full_width or self.delimiter

    def prepare(self, text: str) -> str:
        """Return the whole lines, with every form of the separator made the one that the parser splits at."""
        # Looking for one character is many times quicker than looking for two.
        if "#" in text or "%" in text or "/" in text:
            text = _REMARK.sub(self._without_remark, text)
        if self.full_width:
            text = text.replace(self.full_width, self.delimiter)
        if self == SPACES:
            text = text.replace("\t", " ")
            if not text.isascii() or "," in text:
                text = _OTHER_SPACES.sub(" ", text)
            if not text.isascii() or re.search(r"[(gGm]", text):
                text = _BEFORE_UNIT.sub("", text)
        if " " in text and " \n" in text:
            text = re.sub(r"(?<! ) +\n", "\n", text)
        # MATLAB ends each row with a semicolon.
        return text if self.delimiter == ";" or ";" not in text else text.replace(";\n", "\n")

    def _without_remark(self, remark: re.Match[str]) -> str:
        """Return nothing in place of a remark, or the text itself if it holds cells.

        `175 60 M  % late` loses its end, but `Room # 3,171,61` has cells after the mark.
        """
        return remark[0] if self != SPACES and self.delimiter in remark[0] else ""

    def parse(self, lines: Iterable[str]) -> "Iterator[list[str]]":
        """Return an iterator over the cells of each row.

        The lines must be prepared. This is the only parser.
        """
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)

    def split(self, line: str) -> list[str]:
        """Return the cells of one line. A quoted cell may run on to the next, so an open quote is closed."""
        with contextlib.suppress(csv.Error):
            ending = '"\n' if line.count('"') % 2 else "\n"
            return next(self.parse([self.prepare(line + ending)]), [])
        return []


SPACES = Separator(" ")
# Commas come after the others, since a file with those may have decimal commas.
_MARKS = (
    Separator("\t"),
    Separator(";"),
    Separator("|"),
    Separator(","),
    Separator(";", "；"),
    Separator(",", "，"),
)


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    return plain_number(cell) is not None or looks_numeric(cell)


class Layout:
    """The usual row of a sample of lines under one separator, and how well the lines agree with it."""

    def __init__(self, separator: Separator, lines: Sequence[str]) -> None:
        self.separator = separator
        rows = list(map(separator.split, lines))
        data = [cells for cells in rows if any(map(is_number, cells))]
        self.width = Counter(map(len, data)).most_common(1)[0][0] if data else 0
        usual = [cells for cells in data if len(cells) == self.width]
        self.numeric = [2 * sum(map(is_number, column)) > len(usual) for column in zip(*usual, strict=True)]
        # A header may name columns that most rows leave off.
        self.header_widths = [_filled_length(cells) for cells in rows[:10] if not any(map(is_number, cells))]
        self.has_header = bool({self.width, *map(_filled_length, usual)} & set(self.header_widths))

        fitting = [cells for cells in data if self.has_usual_numbers(cells) and not self.is_ragged(cells)]
        self.fitting_rows = len(fitting)
        self.number_count = sum(is_number(cell) for cells in fitting for cell in cells)
        self.has_glued_cells = any(map(_is_glued, {cell for cells in data for cell in cells}))

    def has_usual_numbers(self, cells: Sequence[str]) -> bool:
        pairs = zip(cells, self.numeric, strict=False)
        return all(is_number(cell) or not cell.strip() for cell, numeric in pairs if numeric)

    def is_ragged(self, cells: Sequence[str]) -> bool:
        """Return whether the row has too few or too many cells to trust which column a value is in."""
        if len(cells) < self.width:
            return self.separator == SPACES or any(self.numeric[len(cells) :])
        extra = [cell for cell in cells[max([self.width, *self.header_widths]) :] if cell.strip()]
        if any(map(is_number, extra)):
            return True
        # Extra words are a remark, if the cells before them are of the usual kinds.
        return bool(extra) and list(map(is_number, cells[: self.width])) != self.numeric


def choose_layout(lines: Sequence[str]) -> Layout:
    """Return the layout under the separator that gives the most numbers.

    Spaces can't show an empty cell, so they need more evidence than that.
    """
    text = "\n".join(lines)
    marked = [Layout(mark, lines) for mark in _MARKS if mark.key in text]
    best = max(
        (layout for layout in marked if layout.width > 1),
        key=lambda layout: layout.number_count,
        default=None,
    )
    spaces = Layout(SPACES, lines)
    if not spaces.number_count:
        # Colons come last of all, since times have them too.
        is_unsplit = (best is None or not best.number_count) and ":" in text
        return Layout(Separator(":"), lines) if is_unsplit else best or Layout(_MARKS[0], lines)
    if best is None or not best.number_count:
        return spaces
    if spaces.number_count < best.number_count or (best.has_header and not spaces.has_header):
        return best
    if spaces.has_header and not best.has_header and spaces.width == best.width:
        return spaces
    return spaces if best.has_glued_cells or spaces.fitting_rows > best.fitting_rows else best


def _filled_length(cells: Sequence[str]) -> int:
    """Return the length without the empty cells at the end."""
    return max((at + 1 for at, cell in enumerate(cells) if cell.strip()), default=0)


def _is_glued(cell: str) -> bool:
    """Return whether a cell is really several, such as "175 60"."""
    words = cell.split()
    return (
        len(words) > 1
        and not is_number(cell)
        and is_number(words[0])
        and (is_number(words[1]) or "\t" in cell)
    )
