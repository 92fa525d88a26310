"""Which feature each column of numbers holds: by its heading, or by its place."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fisher_gui.columns import coordinate_name, position_in, positional_name
from fisher_gui.core.problems import Problem
from fisher_gui.importing.layout.column import TableColumn
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.text import folded, unused_name


@dataclass
class Features:
    names: dict[int, str] = field(default_factory=dict)  # by column; "" leaves it out
    doubts: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)

    @classmethod
    def given(cls, names: Mapping[int, str]) -> "Features":
        found = cls()
        for index, name in names.items():
            found.give(index, name)
        return found

    def index_of(self, name: str) -> int | None:
        return next((index for index, known in self.names.items() if known == name), None)

    def give(self, index: int, name: str) -> None:
        """Unless the column has a name. No two columns ever share one."""
        if index not in self.names:
            self.names[index] = unused_name(name, set(self.names.values()) - {""})


def name_the_rest(
    found: Features,
    columns: Sequence[TableColumn],
    identifiers: set[int],
    schema: TrainingSchema,
    are_points: bool,
) -> None:
    """`columns` are all that hold numbers, but for the label. A textbook's points have x₁, x₂ and so on."""
    free = [column for column in columns if column.index not in found.names]
    spelling = {folded(name): name for name in (*schema.column_order, *dict(schema.features))}
    for column in free:
        if column.heading:
            found.give(column.index, spelling.get(folded(column.title), column.title))
    if schema.features and not any(column.heading for column in free):
        _name_in_order(
            found, [column for column in columns if found.names.get(column.index) != ""], identifiers, schema
        )
    _guess_the_missing(found, sorted(free, key=lambda column: column.index in identifiers), schema)
    for column in free:
        found.give(column.index, (coordinate_name if are_points else positional_name)(column.index))


def _goes_by_place(name: str) -> bool:
    return position_in(name) is not None or bool(re.fullmatch("x[0-9]+", folded(name)))


def _name_in_order(
    found: Features, columns: Sequence[TableColumn], identifiers: set[int], schema: TrainingSchema
) -> None:
    """Only if the training data's columns also go by place, and there are exactly as many."""
    indexes = [column.index for column in columns if column.index not in identifiers]
    names = schema.measured_names
    if len(indexes) != len(names) and _could_have_the_same_ids(columns, identifiers, schema):
        indexes, names = [column.index for column in columns], list(schema.column_order)
    if len(indexes) != len(names) or not any(map(_goes_by_place, names)):
        return
    pairs = dict(zip(indexes, names, strict=True))
    if all(
        found.names.get(at, name) == name and found.index_of(name) in (None, at) for at, name in pairs.items()
    ):
        is_new = any(at not in found.names and position_in(name) != at for at, name in pairs.items())
        if is_new:
            found.notes.append(Problem("note_in_order"))
        found.names |= pairs


def _could_have_the_same_ids(
    columns: Sequence[TableColumn], identifiers: set[int], schema: TrainingSchema
) -> bool:
    """Return whether the columns could have IDs just where the training file has them.

    A few rows may be too few to show that a column is row numbers, or that it isn't.
    """
    for column, name in zip(columns, schema.column_order, strict=False):
        if name in schema.identifiers:
            if not column.is_whole:
                return False
        elif column.index in identifiers and len(column.sample) > 20:
            return False
    return True


def _guess_the_missing(found: Features, free: Sequence[TableColumn], schema: TrainingSchema) -> None:
    """A feature of the training data that no column is sure to hold is a question, with the best guess."""
    taken = {*schema.column_order, *dict(schema.features)}
    unused = [column for column in free if found.names.get(column.index) not in taken]
    missing = [name for name, _unit in schema.features if found.index_of(name) is None]
    for name, column in zip(missing, unused, strict=False):
        found.names[column.index] = name
        found.doubts.append(Problem("ask_column", {"column": name}))
