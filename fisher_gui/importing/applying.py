"""A reading, applied: from a table to samples. Nothing here is a guess."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from fisher_gui.columns import AS_IS, UNITS, Column, unit_ratio
from fisher_gui.core.arrays import Flags, Floats, Integers
from fisher_gui.core.problems import Problem
from fisher_gui.core.progress import steps
from fisher_gui.importing.about_people import measures
from fisher_gui.importing.data_file import DataFile
from fisher_gui.importing.layout.column import TableColumn, count_words
from fisher_gui.importing.layout.headings import Says
from fisher_gui.importing.layout.table import Table
from fisher_gui.model.classes import NO_CLASS, SampleClass, class_finder
from fisher_gui.model.reading import NO_LABEL, Reading
from fisher_gui.model.sample_set import LABEL, ByColumn, NewRows, SampleSet
from fisher_gui.model.source import Source
from fisher_gui.text import visible

MAX_UNREAD_TEXTS, MAX_ROW_NAMES = 10_000, 1000
_PERSONAL = re.compile(r"(?i)姓名|名字|学号|工号|证|电话|手机|邮|name|phone|mail")


def apply_reading(file: DataFile, table: Table, reading: Reading, notes: Sequence[Problem] = ()) -> NewRows:
    """Return the samples of the table that the reading's parts make. Its `notes` are kept with them."""
    columns, values, conversions = _features(table, reading)
    words, which = label_words(table, reading)
    places = {key: label for label, key in enumerate(reading.classes)}
    word_labels = [places.get(reading.meanings.get(word, ""), NO_CLASS) for word in words]
    labels = np.array(word_labels, np.int8)[which]

    unread = {name: (index, np.isnan(values[name])) for index, name in reading.names.items() if name}
    is_unknown = np.array([word in reading.unknown for word in words])[which]
    if reading.label != NO_LABEL and reading.classes:
        unread[LABEL] = reading.label, (labels == NO_CLASS) & ~is_unknown
    notes = [*conversions, *notes, *_coding_notes(reading)]
    if reading.file_class in reading.unknown:
        notes.append(Problem("note_no_labels"))
    elif is_unknown.any():
        notes.append(
            Problem("note_unknown", {"values": list(reading.unknown), "count": int(is_unknown.sum())})
        )
    row_names: dict[int, str] = {}
    if (labels == NO_CLASS).any() and (naming := _naming_column(table, reading)):
        unlabelled = np.flatnonzero(labels == NO_CLASS)[:MAX_ROW_NAMES].tolist()
        row_names = {row: _cell_text(table, naming.index, row) for row in unlabelled}
        notes.append(Problem("note_row_names", {"column": naming.title}))

    origins = np.zeros(len(table), np.int32)
    for number, segment in enumerate(table.segments):
        origins[segment.rows] = number
    rows = SampleSet(
        name=file.stem,
        columns=tuple(columns),
        values=np.array(list(values.values())).reshape(len(values), len(table)),
        labels=labels,
        marks=table.marks,
        origins=origins,
        file_rows=table.file_rows,
        sources=_sources(file, table, reading, notes, row_names),
        unread=_unread_texts(table, unread),
    )
    unticked = frozenset(reading.names[index] for index in reading.unticked)
    return NewRows(rows, tuple(map(SampleClass.named, reading.classes)), unticked)


def _naming_column(table: Table, reading: Reading) -> TableColumn | None:
    """Return the column that tells 福建 from 陕西: the first unused text, or else the first serial number.

    People's names and numbers are never kept.
    """
    if reading.people or not reading.classes:
        return None
    unused = [column for column in table.columns if not reading.names.get(column.index)]
    texts = [
        column for column in unused if column.index not in reading.label_columns and not column.is_numeric
    ]
    serials = [table.columns[index] for index in reading.unticked]
    for column in (*texts, *serials):
        is_telling = 2 * len(column.sample_words) > min(len(table), 20) or column.says == Says.SERIAL
        if column.filled and is_telling and not _PERSONAL.search(column.heading):
            return column
    return None


def _cell_text(table: Table, column: int, row: int) -> str:
    return visible(table.sheet.text(column, table.start + row))[:80]


def label_words(table: Table, reading: Reading) -> tuple[list[str], Integers]:
    """Return the labels, and each row's place among them. A part's class or the file's stands for one."""
    if reading.one_hot:
        columns = [table.columns[index] for index in reading.one_hot]
        is_one = np.array([column.quantities("comma")[0] == 1 for column in columns])
        which = np.where(is_one.sum(axis=0) == 1, is_one.argmax(axis=0), len(columns))
        return [*(column.title for column in columns), ""], which
    if reading.label != NO_LABEL:
        return table.columns[reading.label].words()
    which = np.zeros(len(table), np.intp)
    for number, segment in enumerate(table.segments):
        which[segment.rows] = number
    return [reading.file_class or segment.class_name for segment in table.segments], which


def count_labels(table: Table, reading: Reading) -> Counter[str]:
    words, which = label_words(table, reading)
    return count_words(words, which[table.counted])


def _features(table: Table, reading: Reading) -> tuple[list[Column], dict[str, Floats], list[Problem]]:
    """Return the columns, their numbers by name, and a note for each conversion."""
    columns, notes = [], list[Problem]()
    values: dict[str, Floats] = {}
    for index, name in steps([(index, name) for index, name in reading.names.items() if name]):
        numbers, cell_units = table.columns[index].quantities(reading.decimal or "comma")
        file_unit = target = "" if reading.units[index] == AS_IS else reading.units[index]
        if reading.people and file_unit:
            file_unit, target = measures.mark_other_units(name, file_unit, numbers, cell_units, values)
        if target:
            notes += _convert(numbers, cell_units, file_unit, Column(name, target))
        columns.append(Column(name, target))
        values[name] = numbers
    return columns, values, notes


def _convert(numbers: Floats, cell_units: Integers, file_unit: str, target: Column) -> list[Problem]:
    """Change the numbers in place, and return a note for each unit that they were in."""
    # By each cell's code; the first is for a cell with no unit of its own.
    units, notes = [file_unit, *UNITS], []
    codes = np.unique(cell_units).tolist() if cell_units.any() else [0]
    for code in codes:
        ratio = unit_ratio(units[code], target.unit)
        if ratio == 1:
            continue
        rows = (cell_units == code) & ~np.isnan(numbers)
        # Rounding makes 1.73 m the same number as 173 cm.
        numbers[rows] = np.round(numbers[rows] * ratio, 9) if ratio else np.nan
        if ratio and rows.any():
            arguments = {
                "column": target.name,
                "unit": units[code],
                "other": target.unit,
                "count": int(rows.sum()),
            }
            notes.append(Problem("note_converted", arguments))
    return notes


def _coding_notes(reading: Reading) -> list[Problem]:
    """Return a note on the labels that are not their classes' names, if there are any.

    A label that is not its class's name is an assumption, or at least worth seeing.
    """
    find = class_finder(list(map(SampleClass.named, reading.classes)))
    coded = {word: key for word, key in reading.meanings.items() if find(word) != reading.classes.index(key)}
    if not coded or reading.label == NO_LABEL:
        return []
    words = {key: word for word, key in reversed(list(reading.meanings.items()))}
    if len(words) == len(reading.classes) == 2:
        first, second = reading.classes
        coding = {"first": words[first], "second": words[second], "class_name": first, "other_class": second}
        return [Problem("note_codes", coding)]
    return [Problem("note_coding", {"values": [f"{word} = {key}" for word, key in coded.items()]})]


def _sources(
    file: DataFile, table: Table, reading: Reading, notes: Sequence[Problem], row_names: Mapping[int, str]
) -> tuple[Source, ...]:
    """Return one for each segment. `row_names` go by the table's rows.

    The notes are of the whole file, so only the first has them."""
    whole = Source(
        file=file.name,
        checksum=file.checksum,
        reading=reading,
        label_file=file.labels_from.name if file.labels_from else "",
        pasted=file.path is None,
        path=file.path,
        label_path=file.labels_from.path if file.labels_from else None,
        text=file.data.decode() if file.path is None else "",
    )
    sources: list[Source] = []
    for segment in table.segments:
        file_rows, rows = table.file_rows[segment.rows], range(len(table))[segment.rows]
        lines = np.zeros(0 if segment.lines is None else file_rows.max(initial=0), int)
        if segment.lines is not None:
            lines[file_rows - 1] = segment.lines[len(segment.lines) - len(file_rows) :]
        own_notes = () if sources else tuple(notes)
        sources.append(
            replace(
                whole,
                sheet=segment.name,
                notes=own_notes,
                row_count=len(file_rows),
                lines=tuple(lines.tolist()),
                row_names={int(table.file_rows[row]): name for row, name in row_names.items() if row in rows},
            )
        )
    return tuple(sources)


def _unread_texts(table: Table, blanks: dict[str, tuple[int, Flags]]) -> ByColumn:
    """Return the text of each cell that could not be read, by column.

    `blanks` has each column's index, and the rows in which nothing was read.
    """
    unread = {}
    for name, (index, is_blank) in blanks.items():
        rows = (is_blank & table.columns[index].is_filled()).nonzero()[0][:MAX_UNREAD_TEXTS].tolist()
        if rows:
            unread[name] = np.zeros(len(table), object)
            unread[name][rows] = [_cell_text(table, index, row) for row in rows]
    return unread
