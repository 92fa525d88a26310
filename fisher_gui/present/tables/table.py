"""A table, apart from where it is shown or written."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from numpy.typing import NDArray

from fisher_gui.core.progress import blocks
from fisher_gui.present.wording.numbers import exact, percent, significant


class Number(NamedTuple):
    value: float
    text: str


# A str is text, whatever it looks like. A bare float is shown in full, and NaN is an empty cell.
Cell = str | int | float | Number


NOT_APPLICABLE = "—"


def rate(value: float | None) -> Cell:
    return NOT_APPLICABLE if value is None else Number(value, percent(value))


def decimals(value: float | None) -> Cell:
    return NOT_APPLICABLE if value is None else Number(value, f"{value:.4f}")


def measure(value: float, digits: int = 6) -> Cell:
    return NOT_APPLICABLE if math.isnan(value) else Number(value, significant(value, digits))


def cell_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return exact(cell) if cell == cell else ""
    return cell.text if isinstance(cell, Number) else str(cell)


class Heading(NamedTuple):
    name: str
    group: str = ""
    tip: str = ""
    drop_order: int = 0  # where there is no room for all columns, those with the highest number go first
    key: str = ""  # what the column holds, in any language; each class's column of a kind has the same key

    @property
    def title(self) -> str:
        return f"{self.group} {self.name}".strip()


class ColumnRows:
    """Rows made from columns a block at a time, so that a million of them are never held at once."""

    def __init__(self, columns: Sequence[NDArray[Any]]) -> None:
        self._columns = columns

    def __len__(self) -> int:
        return len(self._columns[0])

    def __iter__(self) -> Iterator[Sequence[Cell]]:
        for block in blocks(len(self), 2000):
            yield from zip(*(column[block].tolist() for column in self._columns), strict=True)


class Table(NamedTuple):
    title: str
    headings: Sequence[Heading]
    rows: Sequence[Sequence[Cell]] | ColumnRows
    chosen_column: int | None = None  # the one that is in use, of several side by side
    leading: int = 1  # how many columns name a row, and so are repeated when the table is divided
    cites_samples: bool = False  # as #1, #2, by their rows in the training set

    def select(self, columns: Sequence[int]) -> "Table":
        rows = [[row[column] for column in columns] for row in self.rows]
        return Table(self.title, [self.headings[column] for column in columns], rows)

    def select_by_key(self, keys: Collection[str]) -> "Table":
        """Return the columns that have one of the keys, in the table's order."""
        return self.select([at for at, heading in enumerate(self.headings) if heading.key in keys])


def group_spans(headings: Sequence[Heading]) -> Iterator[tuple[str, int, int]]:
    """Yield each group's name, first column and last column."""
    for group, members in groupby(range(len(headings)), lambda column: headings[column].group):
        columns = list(members)
        if group:
            yield group, columns[0], columns[-1]
