"""The first half of a proposal: from a file to the one table that holds its samples."""

import re
from dataclasses import dataclass, field, replace

from fisher_gui.columns import MAX_COLUMNS
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.layout.sheets import LABEL_SHEET, Sheets
from fisher_gui.importing.layout.table import Table, is_numbering
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.header import propose_header
from fisher_gui.importing.proposing.orientation import Orientation, propose_orientation
from fisher_gui.importing.proposing.parts import parts_of_sheet, propose_parts
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.reading import Header, Part, Reading

# Another encoding, separator or arrangement may correct these, so they are asked about and not refused.
CORRECTABLE = (
    "unknown_encoding",
    "wrong_encoding",
    "open_quote",
    "ask_separator",
    "ask_layout",
    "parts_differ",
)


@dataclass
class Arranged:
    """It is filled in step by step. With no `table`, the last doubt says what stood in the way."""

    reading: Reading = field(default_factory=Reading)
    tables: dict[str, Table] = field(default_factory=dict)  # each sheet on its own
    table: Table | None = None
    doubts: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)


def arrange(file: DataFile, answers: Answers, schema: TrainingSchema) -> Arranged:
    found = Arranged()
    try:
        found.reading = Reading(file.decoded(answers.encoding)[1])
        separator = answers.separator if answers.separator and file.data else file.likeliest_separator()
        found.reading = replace(found.reading, separator=separator)
        _find_table(found, file, answers, schema)
    except ProblemError as error:
        if error.problem.code not in CORRECTABLE:
            raise
        found.doubts = [error.problem]
    return found


def _header(sheets: Sheets, name: str, turned: bool, answers: Answers) -> Header:
    row = None if name == LABEL_SHEET else answers.header_row
    return answers.headers.get(name) or propose_header(sheets.oriented(name, turned), row)


def _each_sheet(
    sheets: Sheets, answers: Answers, schema: TrainingSchema
) -> tuple[dict[str, Table], dict[str, Orientation]]:
    """Return each sheet as a table, and which way it lies. One that is too large stops no other."""
    tables, ways, refusals = {}, {}, []
    everything = list(sheets.by_name.values())
    has_matrix = any(sheet.width > 1 for sheet in everything)
    for name, sheet in sheets.by_name.items():
        if answers.turned is None:
            ways[name] = propose_orientation(sheet, everything, schema, sheets.label_count)
        else:
            ways[name] = Orientation(answers.turned and (sheet.width > 1 or not has_matrix))
        try:
            turned = ways[name].is_turned
            tables[name] = sheets.table(name, turned, _header(sheets, name, turned, answers))
        except ProblemError as error:
            refusals.append(error)
    if refusals and not any(table.filled_width > 1 for table in tables.values()):
        raise refusals[0]
    return tables, ways


def _find_table(found: Arranged, file: DataFile, answers: Answers, schema: TrainingSchema) -> None:
    sheets = file.sheets(found.reading.encoding, found.reading.separator)
    found.tables, ways = _each_sheet(sheets, answers, schema)
    if not any(table.has_numbers for table in found.tables.values()):
        raise _no_numbers(file, answers)

    may_be_people = answers.people is not False
    if answers.parts:
        parts, doubt = answers.parts, ""
    elif answers.sheet and any(found.tables):
        if answers.sheet not in found.tables:
            raise ProblemError("no_such_sheet", name=answers.sheet, values=list(found.tables))
        parts, doubt = parts_of_sheet(answers.sheet, found.tables, may_be_people)
    else:
        parts, doubt = propose_parts(found.tables, schema, may_be_people)
    if doubt:
        found.doubts.append(Problem(doubt, {"values": [name for name in found.tables if name][:20]}))
    if file.labels and Part(LABEL_SHEET) not in parts:
        parts = (*parts, Part(LABEL_SHEET))

    used = [ways[part.sheet] for part in parts if part.sheet in ways]
    turned = any(way.is_turned for way in used)
    if not all(way.is_sure for way in used):
        found.doubts.append(Problem("ask_turned", {"limit": MAX_COLUMNS}))
    headers = {
        name: _header(sheets, name, way, answers) for name, way in sheets.turned_among(parts, turned).items()
    }
    found.reading = replace(found.reading, turned=turned, parts=parts, headers=headers)
    found.table = sheets.assembled(parts, turned, headers)
    found.notes = _notes(found.reading, found.table)


def _no_numbers(file: DataFile, answers: Answers) -> ProblemError:
    if answers.header_row is not None or answers.turned is not None:
        return ProblemError("ask_layout")
    return ProblemError("ask_separator" if re.search(r"\d", file.decoded()[0]) else "no_numbers")


def _notes(reading: Reading, table: Table) -> list[Problem]:
    notes = []
    header = reading.headers[reading.parts[0].sheet]
    if len(reading.parts) == 1:
        skipped = int((table.sheet.file_rows < (header.row or header.first_sample)).sum())
        if skipped:
            notes.append(Problem("note_titles", {"count": skipped}))
        if header.row and skipped < len(table.sheet) and is_numbering(table.sheet.row_texts(skipped)):
            notes.append(Problem("note_numbered_header"))
    if table.is_shifted:
        notes.append(Problem("note_shifted"))
    if reading.turned and len(table) > len(table.segments):
        notes.append(Problem("note_transposed"))
    return notes
