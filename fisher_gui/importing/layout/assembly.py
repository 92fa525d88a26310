"""A file's parts as one table: those of one class side by side, and the classes one under another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fisher_gui.columns import positional_name
from fisher_gui.core.arrays import Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.sheet import EMPTY, NUMBER, Sheet, check_size
from fisher_gui.importing.layout.table import Segment, Table
from fisher_gui.model.reading import TO_CLASSIFY, Part


class _Piece(NamedTuple):
    """Rows of samples alone, with a heading for each column."""

    sheet: Sheet
    headings: list[str]


def assemble(parts: Sequence[Part], tables: Mapping[str, Table]) -> Table:
    if list(parts) == [Part(parts[0].sheet)]:
        return tables[parts[0].sheet]
    has_classes = any(part.class_name for part in parts)
    groups: dict[object, list[Part]] = {}
    for part in parts:
        # Two whole tables of one class are more samples of it, and not more features.
        is_whole = part.column is None and not part.feature and tables[part.sheet].sheet.width > 1
        groups.setdefault(part if is_whole and has_classes else part.class_name, []).append(part)
    pieces = [
        _side_by_side([_piece(part, tables[part.sheet], len(group) > 1) for part in group])
        for group in groups.values()
    ]
    if [group[0].class_name for group in groups.values()] == ["", TO_CLASSIFY]:
        pieces[1] = _under_headings(pieces[1], pieces[0].headings)
    sheet, headings = _one_under_another(pieces, by_heading=all(part.feature for part in parts))
    table, end = Table(sheet, 0, headings), 0
    table.segments = []
    for piece, group in zip(pieces, groups.values(), strict=True):
        start, end = end, end + len(piece.sheet)
        table.segments.append(
            Segment(piece.sheet.name, group[0].class_name, slice(start, end), piece.sheet.lines)
        )
    first = tables[parts[0].sheet]
    table.has_row_names = first.has_row_names and not (parts[0].column is not None and parts[0].class_name)
    return table


def _piece(part: Part, table: Table, is_joined: bool) -> _Piece:
    rows = slice(table.start, None)
    if part.column is not None:
        if not 0 <= part.column < len(table.columns):
            raise ProblemError("no_such_column", name=part.column + 1, values=[])
        sheet = table.sheet.part(slice(part.column, part.column + 1), rows)
        name = positional_name(part.column) if part.names_a_class else part.class_name or part.sheet
        # Its neighbour of another class may be longer, which is no mistake of this one's.
        sheet = replace(sheet, name=name, ragged=np.zeros(len(sheet), bool))
        return _Piece(sheet, [part.feature or table.columns[part.column].heading])
    used = [column.index for column in table.columns if column.heading or column.is_filled().any()]
    sheet = table.sheet.part(slice(0, max(used, default=0) + 1), rows)
    if part.feature:
        return _Piece(_as_one_column(sheet), [part.feature])
    headings = [column.heading for column in table.columns[: sheet.width]]
    if is_joined and headings == [""]:
        headings = [sheet.name or "label"]
    return _Piece(sheet, headings)


def _as_one_column(sheet: Sheet) -> Sheet:
    """Return all the cells, row by row."""
    if sheet.width == 1:
        return sheet
    count = sheet.codes.size
    return replace(
        sheet,
        codes=sheet.codes.T.reshape(1, count),
        numbers=sheet.numbers.T.reshape(1, count),
        file_rows=np.arange(1, count + 1, dtype=np.int32),
        ragged=np.zeros(count, bool),
        lines=np.repeat(sheet.file_rows if sheet.lines is None else sheet.lines, sheet.width),
    )


def _under_shared_texts(sheets: Sequence[Sheet]) -> tuple[list[Integers], list[str]]:
    """Return each sheet's codes as indexes into one list of texts, and that list."""
    texts: list[str] = []
    offsets: dict[int, int] = {}  # the columns of one sheet share one list
    codes = []
    for sheet in sheets:
        if id(sheet.texts) not in offsets:
            offsets[id(sheet.texts)] = len(texts)
            texts += sheet.texts
        offset = offsets[id(sheet.texts)]
        codes.append(
            np.where(sheet.codes > NUMBER, sheet.codes + offset, sheet.codes) if offset else sheet.codes
        )
    return codes, texts


def _sizes_differ(pieces: Sequence[_Piece]) -> ProblemError:
    sizes = [f"{sheet.name} {len(sheet)}×{sheet.width}".strip() for sheet, _headings in pieces[:8]]
    return ProblemError("parts_differ", values=sizes)


def _starts_with_a_heading(labels: Sheet) -> bool:
    """Return whether the first cell is no label, or is the 0 that pandas heads a column with."""
    codes, numbers = labels.codes[0], labels.numbers[0]
    return labels.text(0, 0) == "0" or not ((codes[1:] == codes[0]) & (numbers[1:] == numbers[0])).any()


def _side_by_side(pieces: Sequence[_Piece]) -> _Piece:
    count = len(pieces[0].sheet)
    sheets = [piece.sheet for piece in pieces]
    for at, sheet in enumerate(sheets):
        # Only its length shows that a column of labels has a heading.
        if len(sheet) == count + 1 and sheet.width == 1 < sheets[0].width and _starts_with_a_heading(sheet):
            sheets[at] = sheet.part(slice(None), slice(1, None))
    if any(len(sheet) != count for sheet in sheets):
        raise _sizes_differ(pieces)
    codes, texts = _under_shared_texts(sheets)
    joined = replace(
        sheets[0],
        name=" + ".join(dict.fromkeys(sheet.name for sheet in sheets if sheet.name)),
        codes=np.vstack(codes),
        numbers=np.vstack([sheet.numbers for sheet in sheets]),
        texts=texts,
    )
    filled = (joined.codes != EMPTY).any(axis=0)
    if not filled.all():
        joined = joined.part(slice(None), filled.nonzero()[0])
    return _Piece(joined, [text for piece in pieces for text in piece.headings])


def _places(piece_headings: Sequence[str], headings: Sequence[str]) -> list[int]:
    """Return where each column goes: under its own heading, or else to the next free place."""
    free = (at for at, text in enumerate(headings) if text not in piece_headings)
    return [headings.index(text) if text in headings else next(free) for text in piece_headings]


def _under_headings(piece: _Piece, headings: list[str]) -> _Piece:
    """Return the piece in the other's columns, blank where it has none. Row names go under row names."""
    shape = len(headings), len(piece.sheet)
    codes, numbers = np.zeros(shape, np.int32), np.zeros(shape)
    for column, heading in enumerate(piece.headings):
        if heading and heading in headings:
            place = headings.index(heading)
        elif column == 0 and not (headings[0] and headings[0] in piece.headings):
            place = 0
        else:
            continue
        codes[place], numbers[place] = piece.sheet.codes[column], piece.sheet.numbers[column]
    return _Piece(replace(piece.sheet, codes=codes, numbers=numbers), headings)


def _one_under_another(pieces: Sequence[_Piece], by_heading: bool) -> _Piece:
    """Return the pieces stacked into one.

    Columns are matched by their headings where those tell them apart, and else by their places.
    """
    first, sheets = pieces[0], [piece.sheet for piece in pieces]
    if len(pieces) == 1:
        return first
    is_headed = all(len(set(headings) - {""}) == sheet.width for sheet, headings in pieces)
    is_even = all(sheet.width == first.sheet.width for sheet in sheets)
    headings = list(dict.fromkeys(text for piece in pieces for text in piece.headings))
    if is_headed and (by_heading or not is_even or len(headings) == first.sheet.width):
        places = [[headings.index(text) for text in piece.headings] for piece in pieces]
    elif is_even:
        headings = first.headings
        places = [
            _places(piece.headings, headings) if is_headed else list(range(len(headings))) for piece in pieces
        ]
    else:
        raise _sizes_differ(pieces)

    shape = len(headings), sum(map(len, sheets))
    check_size(shape[1], shape[0])
    own_codes, texts = _under_shared_texts(sheets)
    codes, numbers, start = np.zeros(shape, np.int32), np.zeros(shape), 0
    for sheet, sheet_codes, columns in zip(sheets, own_codes, places, strict=True):
        rows = slice(start, start + len(sheet))
        codes[columns, rows], numbers[columns, rows], start = sheet_codes, sheet.numbers, rows.stop
    file_rows = np.concatenate([sheet.file_rows for sheet in sheets])
    ragged = np.concatenate([sheet.ragged for sheet in sheets])
    stacked = replace(
        first.sheet, codes=codes, numbers=numbers, texts=texts, file_rows=file_rows, ragged=ragged
    )
    return _Piece(stacked, headings)
