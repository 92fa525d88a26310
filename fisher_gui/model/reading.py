"""How a file is read, as one explicit value. It is saved, so that it can be shown and changed later."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

NO_LABEL = -1
TO_CLASSIFY = "待判"  # as the class of a whole file or part


class Part(NamedTuple):
    """A sheet, a variable or a block that is read, or one column of it."""

    sheet: str
    class_name: str = ""  # if all its samples are of one class
    feature: str = ""  # if all its numbers are of one feature
    column: int | None = None

    @property
    def names_a_class(self) -> bool:
        return self.class_name not in ("", TO_CLASSIFY)


class Header(NamedTuple):
    """Rows of a sheet, counted from 1."""

    row: int  # 0 for none
    first_sample: int


@dataclass(frozen=True)
class Reading:
    """The parts make one table. The fields after `headers` count that table's columns, from 0."""

    encoding: str = ""
    separator: str = ""
    turned: bool = False  # a sample is a column of the file
    parts: tuple[Part, ...] = ()  # a project of 2.0.0 has none, and no headers
    headers: Mapping[str, Header] = field(default_factory=dict)  # by sheet
    titles: tuple[str, ...] = ()  # what each column is called in the file; empty for an empty column
    label: int = NO_LABEL
    one_hot: tuple[int, ...] = ()  # the label and its neighbours, if a class is the column that holds a 1
    names: Mapping[int, str] = field(default_factory=dict)  # in the set's order; "" leaves a column out
    unticked: tuple[int, ...] = ()  # kept, but no features: IDs, or a second label
    units: Mapping[int, str] = field(default_factory=dict)  # what the file's numbers are in
    decimal: str = ""  # how 3,200 is read: "comma" or "point"
    file_class: str = ""  # stands for every row's label
    meanings: Mapping[str, str] = field(default_factory=dict)  # from a label to its class's key
    classes: tuple[str, ...] = ()  # keys, in order
    unknown: tuple[str, ...] = ()  # the labels that mean "class unknown"
    people: bool | None = None  # None if it was never chosen, as for simulated rows

    @property
    def label_columns(self) -> tuple[int, ...]:
        return self.one_hot or (() if self.label == NO_LABEL else (self.label,))
