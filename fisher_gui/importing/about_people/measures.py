"""People's heights and weights: which columns hold them, and in what units."""

import re
from collections.abc import Mapping, Sequence

from fisher_gui.columns import UNITS
from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.problems import Problem
from fisher_gui.importing.layout.column import UNIT_CODES, TableColumn
from fisher_gui.importing.layout.headings import read_heading
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.features import Features
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.reading import Reading
from fisher_gui.people.measures import (
    FEATURE_WORDS,
    HEIGHT,
    KG_OR_JIN,
    OTHER_MEASURES,
    STANDARD_UNITS,
    USUAL,
    WEIGHT,
)
from fisher_gui.people.recognising import Measured, height_unit, recognise
from fisher_gui.people.units import could_be, heights_in_other_unit, unit_of, weights_in_jin

_MEASURES = {word: measure for measure, words in FEATURE_WORDS.items() for word in words}


def standard_name(heading: str) -> str:
    """Return the usual name of the measure that the heading is a word for, or else its own name."""
    read = read_heading(heading)
    return _MEASURES.get(read.key, read.name)


def measured(column: TableColumn, decimal: str = "comma") -> Measured:
    return Measured(column.sample_in_one_unit(decimal), column.unit_in_cells)


def measure_named_by(column: TableColumn) -> str:
    """Return the measure that a heading names or contains. A car has a weight too, but not a person's."""
    key = read_heading(column.heading).key
    contained = {
        name for word, name in _MEASURES.items() if word in key and (len(word) > 5 or not word.isascii())
    }
    measure = _MEASURES.get(key, "")
    if not measure and len(contained) == 1 and not re.search(OTHER_MEASURES, key):
        measure = contained.pop()
    if measure in STANDARD_UNITS and column.heading.isascii() and column.is_numeric:
        return measure if could_be(measure, measured(column).median) else ""
    return measure


def unheaded_values(columns: Sequence[TableColumn]) -> dict[int, Measured]:
    return {column.index: measured(column) for column in columns if column.is_numeric and not column.heading}


def name_measures(found: Features, columns: Sequence[TableColumn], schema: TrainingSchema) -> None:
    """Name what can be told by its heading, and else by its values."""
    free = [column for column in columns if column.index not in found.names]
    named = {column: measure_named_by(column) for column in free}
    for measure in FEATURE_WORDS:
        if found.index_of(measure) is None:
            _name_by_heading(found, measure, [column for column in free if named[column] == measure])
    # Where the training data goes by position or by names of its own, so does this file.
    goes_by_measures = not schema.features or any(column.name in FEATURE_WORDS for column in schema.features)
    if goes_by_measures and all(found.index_of(name) is None for name in STANDARD_UNITS):
        _name_by_values(found, unheaded_values(free), schema)
    for name, _unit in schema.features:
        if name in STANDARD_UNITS and found.index_of(name) is None:
            _guess_by_values(
                found,
                name,
                [column for column in free if column.is_numeric and column.index not in found.names],
            )


def _guess_by_values(found: Features, measure: str, columns: Sequence[TableColumn]) -> None:
    """The training data has this measure, so the first column that could be it is worth asking about."""
    for column in columns:
        values = measured(column)
        if bool(height_unit(values)) == (measure == HEIGHT) and values.mostly_within(*USUAL[measure]):
            found.give(column.index, measure)
            found.doubts.append(Problem("ask_column", {"column": measure}))
            return


def _name_by_heading(found: Features, measure: str, columns: Sequence[TableColumn]) -> None:
    """A height or a weight that can't be read is kept all the same, so that nothing is trained without it."""
    exact = [column for column in columns if standard_name(column.heading) == measure]
    rivals = [column for column in exact if column.is_numeric]
    if measure in STANDARD_UNITS:
        rivals = rivals or [column for column in columns if column.is_numeric] or exact[:1]
    if not rivals:
        return
    column = rivals[0]
    found.give(column.index, measure)
    if not column.filled:
        found.notes.append(Problem("note_empty_column", {"column": measure}))
    elif not column.is_numeric:
        text = next(iter(column.sample_words))[:30]
        found.notes.append(Problem("note_unreadable", {"column": measure, "text": text}))
    if len(rivals) > 1 and measure in STANDARD_UNITS:
        found.doubts.append(Problem("ask_column", {"column": measure}))


def _name_by_values(found: Features, values: Mapping[int, Measured], schema: TrainingSchema) -> None:
    names, doubtful = recognise(values)
    for index, name in names.items():
        found.give(index, name)
    if doubtful:
        found.doubts.append(Problem("ask_column", {"column": doubtful}))
    elif names:
        found.notes.append(Problem("note_by_values", {"columns": [names[index] for index in sorted(names)]}))
    elif any(map(height_unit, values.values())) and not schema.features:
        found.notes.append(Problem("note_body_unclear"))


def has_body(names: dict[int, str]) -> bool:
    return {HEIGHT, WEIGHT} <= set(names.values())


def body_first(names: Mapping[int, str]) -> dict[int, str]:
    """Return the names with height and weight leading, so that w reads the same in any file."""
    return dict(sorted(names.items(), key=lambda item: {HEIGHT: -2, WEIGHT: -1}.get(item[1], item[0])))


def propose_units(table: Table, reading: Reading, answers: Answers) -> tuple[dict[int, str], list[Problem]]:
    """Return the reading's units, put right where the values of a measure can't be in the stated one."""
    units, doubts, heights = dict(reading.units), [], None
    for index, stated in reading.units.items():
        name = reading.names[index]
        if name not in FEATURE_WORDS:
            continue
        values = measured(table.columns[index], reading.decimal or "comma")
        if index not in answers.units:
            units[index], doubt = unit_of(name, values, stated, heights)
            if doubt:
                doubts.append(doubt)
        if name == HEIGHT and units[index] in UNITS and len(values.values):
            heights = Measured(values.rows, units[index])
    return units, doubts


def mark_other_units(
    name: str, file_unit: str, numbers: Floats, cell_units: Integers, earlier: Mapping[str, Floats]
) -> tuple[str, str]:
    """Return the unit of a column's plain cells, and the unit to convert to.

    People answer a survey in centimetres and metres, or in kilograms and 斤. Those cells get their own unit.
    """
    if name == HEIGHT and file_unit in ("cm", "m"):
        rows, other = heights_in_other_unit(numbers, file_unit)
        cell_units[rows & (cell_units == 0)] = UNIT_CODES.index(other)
    if file_unit == KG_OR_JIN:
        file_unit = STANDARD_UNITS[WEIGHT]
        if HEIGHT in earlier:
            cell_units[weights_in_jin(earlier[HEIGHT], numbers) & (cell_units == 0)] = UNIT_CODES.index("斤")
    return file_unit, STANDARD_UNITS.get(name, file_unit)
