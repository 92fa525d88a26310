"""A file's sheets, variables and blocks by name, and the tables that can be made of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.cells import looks_numeric
from fisher_gui.importing.formats.sheet import EMPTY, NUMBER, Sheet
from fisher_gui.importing.layout.assembly import assemble
from fisher_gui.importing.layout.table import Table, table_under
from fisher_gui.model.classes import MAX_KNOWN_CLASSES
from fisher_gui.model.reading import Header, Part
from fisher_gui.text import unused_name, visible

LABEL_SHEET = "\0label"  # the name of a label file's column among the sheets
MAX_ROWS_ABOVE_BLOCKS = 10


class Sheets:
    """Each table is made once, since proposing and applying a reading ask for the same ones."""

    def __init__(self, sheets: Sequence[Sheet], labels: Sheet | None = None) -> None:
        self.by_name = {sheet.name: sheet for sheet in sheets if len(sheet)}
        for sheet in sheets:
            for block in _blocks(sheet):
                block.name = unused_name(block.name, self.by_name)
                self.by_name[block.name] = block
        self._labels = {LABEL_SHEET: labels} if labels else {}
        self.label_count = len(labels) if labels else 0
        self._tables: dict[object, Table] = {}
        self._assembled: tuple[object, Table] | None = None

    def oriented(self, name: str, turned: bool) -> Sheet:
        sheet = self.by_name.get(name) or self._labels.get(name)
        if sheet is None:
            raise ProblemError("no_such_sheet", name=name, values=list(self.by_name))
        return sheet.turned() if turned else sheet

    def table(self, name: str, turned: bool, header: Header) -> Table:
        key = name, turned, header
        if key not in self._tables:
            self._tables[key] = table_under(self.oriented(name, turned), header)
        return self._tables[key]

    def turned_among(self, parts: Sequence[Part], turned: bool) -> dict[str, bool]:
        """Return whether each part's sheet is turned. Beside a matrix, a vector is a column either way."""
        is_vector = {part.sheet: self.oriented(part.sheet, False).width == 1 for part in parts}
        only_vectors = all(is_vector.values())
        return {name: turned and (only_vectors or not is_vector[name]) for name in is_vector}

    def assembled(self, parts: Sequence[Part], turned: bool, headers: Mapping[str, Header]) -> Table:
        """Return the one table that the parts make together."""
        key = parts, turned, headers
        if self._assembled is None or self._assembled[0] != key:
            ways = self.turned_among(parts, turned)
            tables = {name: self.table(name, ways[name], headers[name]) for name in ways}
            self._assembled = key, assemble(parts, tables)
        return self._assembled[1]


def _blocks(sheet: Sheet) -> list[Sheet]:
    """Return the runs of rows that each stand under a line with one word, as 男生 or ω1."""
    if sheet.width < 2 or sheet.is_variable:
        return []
    alone = ((sheet.codes[0] > NUMBER) & (sheet.codes[1] == EMPTY)).nonzero()[0].tolist()
    if len(alone) > MAX_KNOWN_CLASSES:
        return []
    alone = [row for row in alone if not (sheet.codes[1:, row].any() or looks_numeric(sheet.text(0, row)))]
    spans = zip(alone, [*alone[1:], len(sheet)], strict=False)
    # A title, or a row with nothing but a person's name, has no numbers under it in that column.
    spans_of_numbers = [(start, end) for start, end in spans if (sheet.codes[0, start:end] == NUMBER).any()]
    names = [visible(sheet.text(0, start)).strip(" :：") for start, _end in spans_of_numbers]
    if len(set(names)) < max(len(names), 2):
        return []
    top = spans_of_numbers[0][0]
    if top > MAX_ROWS_ABOVE_BLOCKS or (sheet.codes[0, :top] == NUMBER).any():
        return []
    return [
        replace(sheet.part(slice(None), np.r_[:top, start + 1 : end]), name=name, part_of=sheet.name)
        for name, (start, end) in zip(names, spans_of_numbers, strict=True)
    ]
