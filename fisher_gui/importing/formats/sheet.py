"""A table of cells, the same whatever format it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from fisher_gui.columns import MAX_COLUMNS, MAX_ROWS
from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.cells import plain_number

MAX_BYTES = 200_000_000
MAX_TURNED_SAMPLES = 20_000  # cells in a line of a text or a sheet that lies on its side
MAX_HEAD_ROWS = 100  # titles and headers, which don't count towards MAX_ROWS
EMPTY, NUMBER = 0, 1  # cell codes; the others are texts


@dataclass
class Sheet:
    """The rows that are not blank. Each text is held once, so a million labels cost two strings."""

    name: str
    codes: Integers  # (columns, n): EMPTY, NUMBER or an index into `texts`
    numbers: Floats  # (columns, n), where the code is NUMBER
    texts: list[str]
    file_rows: Integers  # (n,), from 1
    ragged: Flags  # (n,): its cells may have moved into the wrong columns
    comment: list[str] = field(default_factory=list)  # the last comment above the data, as cells
    part_of: str | None = None  # the sheet that it is a block of
    is_variable: bool = False  # a matrix, as opposed to something laid out by hand
    is_point_set: bool = False  # each row was written as one point
    lines: Integers | None = None  # (n,): where notation has each row, since `file_rows` only counts them

    def __len__(self) -> int:
        return len(self.file_rows)

    @property
    def width(self) -> int:
        return len(self.codes)

    def text(self, column: int, row: int) -> str:
        code = self.codes[column, row]
        return f"{self.numbers[column, row]:.15g}" if code == NUMBER else str(self.texts[code])

    def row_texts(self, row: int) -> list[str]:
        return [self.text(column, row) for column in range(self.width)]

    def part(self, columns: slice, rows: Integers | slice) -> "Sheet":
        """Return those cells. A slice of rows shares their memory."""
        if isinstance(rows, slice):
            codes, numbers = self.codes[columns, rows], self.numbers[columns, rows]
        else:
            codes, numbers = self.codes[columns].take(rows, axis=1), self.numbers[columns].take(rows, axis=1)
        file_rows, ragged = self.file_rows[rows], self.ragged[rows]
        lines = None if self.lines is None else self.lines[rows]
        return replace(self, codes=codes, numbers=numbers, file_rows=file_rows, ragged=ragged, lines=lines)

    def turned(self) -> "Sheet":
        check_size(self.width, len(self))
        rows, ragged = np.arange(1, self.width + 1, dtype=np.int32), np.zeros(self.width, bool)
        return replace(
            self, codes=self.codes.T, numbers=self.numbers.T, file_rows=rows, ragged=ragged, lines=None
        )


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + MAX_HEAD_ROWS:
        raise ProblemError("too_many_rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise ProblemError("too_many_columns", limit=MAX_COLUMNS)


def check_size_either_way(rows: int, columns: int) -> None:
    """A few very long rows may still be turned."""
    if rows > MAX_COLUMNS or columns > MAX_TURNED_SAMPLES:
        check_size(rows, columns)


class _TextCodes(dict[str, int]):
    """Each text's code, given out on first sight."""

    def __init__(self) -> None:
        self.texts = ["", ""]

    def __missing__(self, text: str) -> int:
        self[text] = len(self.texts) if text.strip() else EMPTY
        if self[text]:
            self.texts.append(text)
        return self[text]


class SheetBuilder:
    """Collects a sheet block by block. With `verbatim`, text that is a number also keeps its spelling."""

    def __init__(self, name: str, verbatim: bool = False) -> None:
        self._name = name
        self._verbatim = verbatim
        self._codes = _TextCodes()
        self.texts = self._codes.texts
        self._blocks: list[list[tuple[Integers | int, Floats | float]]] = []
        self._file_rows: list[Integers] = []
        self._count = 0

    def add_rows(self, rows: Sequence[Sequence[object]], file_rows: Integers) -> None:
        """Sliced from one list: zip would keep an iterator for each row, and wake the garbage collector."""
        lengths = set(map(len, rows))
        width = max(lengths, default=0)
        cells: list[object] = []
        padded = rows if len(lengths) == 1 else ([*row, *[""] * (width - len(row))] for row in rows)
        for row in padded:
            cells += row
        self.add_columns([cells[column::width] for column in range(width)], file_rows)

    def add_columns(self, columns: Sequence[Sequence[object] | Floats], file_rows: Integers) -> None:
        self._count += len(file_rows)
        # Blank rows are dropped only at the end, so this catches only what is far too long.
        check_size(self._count // 4, 0)
        check_size_either_way(self._count, len(columns))
        self._file_rows.append(file_rows)
        self._blocks.append(
            [(NUMBER, cells) if isinstance(cells, np.ndarray) else self.encode(cells) for cells in columns]
        )

    def encode(self, cells: Sequence[Any]) -> tuple[Integers | int, Floats | float]:
        """Return the cells' codes and numbers. One value stands for all that are alike."""
        count = len(cells)
        try:
            # Python would read 1_2 as twelve.
            if not self._verbatim and "_" not in "".join(cells):
                return NUMBER, np.fromiter(map(float, cells), float, count)
        except (TypeError, ValueError):
            pass
        kinds = {cell: self._encode_cell(cell) for cell in dict.fromkeys(cells)}
        codes = {cell: code for cell, (code, _number) in kinds.items()}
        numbers: Floats | float = 0.0
        if NUMBER in codes.values():
            numbers = np.array([kinds[cell][1] for cell in cells])
        return np.fromiter(map(codes.__getitem__, cells), np.int32, count), numbers

    def _encode_cell(self, cell: object) -> tuple[int, float]:
        if isinstance(cell, int | float):
            return NUMBER, float(cell)
        text = str(cell)
        if not self._verbatim and text not in self._codes and (number := plain_number(text)) is not None:
            return NUMBER, number
        return self._codes[text], 0.0

    def finish(self) -> Sheet:
        """Return the sheet, without its blank rows."""
        kept = [np.zeros(len(rows), bool) for rows in self._file_rows]
        for is_filled, block in zip(kept, self._blocks, strict=True):
            for codes, _numbers in block:
                is_filled |= codes != EMPTY
        file_rows = np.concatenate([np.empty(0, np.int32), *map(np.compress, kept, self._file_rows)])
        check_size(len(file_rows), 0)

        shape = max(map(len, self._blocks), default=0), len(file_rows)
        # Untouched zeros take no memory, so one long title doesn't cost a million wide rows.
        all_codes, all_numbers, end = np.zeros(shape, np.int32), np.zeros(shape), 0
        for is_filled, block in zip(kept, self._blocks, strict=True):
            start, end = end, end + int(is_filled.sum())
            is_whole = end - start == len(is_filled)
            for column, (codes, numbers) in enumerate(block):
                if not is_whole:
                    codes = np.broadcast_to(codes, len(is_filled))[is_filled]
                    numbers = np.broadcast_to(numbers, len(is_filled))[is_filled]
                all_codes[column, start:end], all_numbers[column, start:end] = codes, numbers
            block.clear()
        ragged = np.zeros(len(file_rows), bool)
        return Sheet(self._name, all_codes, all_numbers, self.texts, file_rows.astype(np.int32), ragged)
