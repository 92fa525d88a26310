"""Arranging a classifier's items for a page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from fisher_gui.present.methods.view import Equation, Item, Parameter
from fisher_gui.present.tables.table import Cell, Heading, Number, Table
from fisher_gui.present.wording.formulas import as_plain
from fisher_gui.present.wording.numbers import signed_sum

T = TypeVar("T")


def in_lines(parts: Iterable[T], width_of: Callable[[T], int], room: int) -> list[list[T]]:
    """Return the parts in order, with as many in each line as fit."""
    lines: list[list[T]] = []
    for part in parts:
        if lines and sum(map(width_of, [*lines[-1], part])) <= room:
            lines[-1].append(part)
        else:
            lines.append([part])
    return lines


def grouped(items: Sequence[Item]) -> Iterator[list[Parameter] | Item]:
    """Yield the items, with parameters that mean the same, such as M₁ and M₂, as one list.

    A single parameter comes in a list too.
    """
    for meaning, alike in groupby(items, lambda item: item.meaning if isinstance(item, Parameter) else None):
        if meaning is None:
            yield from alike
        else:
            yield [item for item in alike if isinstance(item, Parameter)]


def vectors_table(vectors: Sequence[Parameter], features: Sequence[str]) -> Table:
    """Return long vectors side by side, with a row for each feature."""
    rows: list[list[Cell]] = [
        [name, *(Number(value := float(vector.value[0, at]), vector.text(value)) for vector in vectors)]
        for at, name in enumerate(features)
    ]
    return Table(
        vectors[0].meaning, [Heading(""), *(Heading(as_plain(vector.symbol)) for vector in vectors)], rows
    )


def equation_text(equation: Equation) -> str:
    return f"{equation.left} = {signed_sum((number.text, factor) for number, factor in equation.terms)}"
