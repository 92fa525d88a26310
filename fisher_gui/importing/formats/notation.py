"""Samples written as a program or a textbook writes them. The text is only parsed, never run.

male = [170 60; 174 70];        [[1, 2, "a"], [2, 1, "b"]]        ω1 = {(2, 0)ᵀ, (2, 2)ᵀ}
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from fisher_gui.core.progress import report
from fisher_gui.importing.formats.cells import DASHES_AS_MINUS, plain_number
from fisher_gui.importing.formats.sheet import Sheet
from fisher_gui.importing.formats.variables import check_variable_count, sheet_of
from fisher_gui.text import unused_name

NOTATION = "notation"  # in place of a separator

_OPENING = re.compile(
    r"(?m)(?:^|[=:：＝])[ \t]*(?:[\w.]{0,20}(?:array|mat|matrix|tensor)\()?(?:[\[({（｛]\s{0,99}){1,3}"
    r"(?:\.\.\.\s{0,99})?[-+−–—]?\.?[0-9'\"]"
)
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_NAME = re.compile(r"(?<!\w)(\w+)['\"]?[ \t]*[=:]")
_CELL = re.compile(r"""'[^'\n]*'|"[^"\n]*"|[^\s,;、]+""")
_COMMENT_OR_BREAK = re.compile(r"""(["'][^"'\n\]]{0,80}["'])|\.\.\.[^\n]*(\n?)|[%#][^\n]*""")
# What Octave's `save` writes unless it is told -v7: a few comments, and then the numbers.
_OCTAVE_VARIABLE = re.compile(
    r"(?m)^# name: (\w+)\n# type: (?:bool )?matrix\n# rows: .*\n# columns: .*\n([^#]*)"
)
# A line break that doesn't end a row. It is white space, and is counted with the lines.
_SOFT_BREAK = "\v"


@dataclass
class _Rows:
    cells: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # where each row starts


@dataclass
class _Variable:
    brackets: list[_Rows] = field(default_factory=list)
    is_point_set: bool = False  # points in round brackets, between braces


def looks_like_notation(text: str) -> bool:
    return bool(_OPENING.search(text, 0, 5000) or _OCTAVE_VARIABLE.search(text, 0, 5000))


def read_notation(text: str) -> list[Sheet]:
    """Return a sheet for each variable, or none if the text is not mostly notation."""
    variables = _octave_variables(text) or _bracketed_variables(text)
    return [_sheet(name, variable) for name, variable in variables.items()]


def _line_breaks(text: str) -> int:
    return text.count("\n") + text.count(_SOFT_BREAK)


def _octave_variables(text: str) -> dict[str, _Variable]:
    variables, line, end = {}, 1, 0
    for found in _OCTAVE_VARIABLE.finditer(text):
        line, end = line + _line_breaks(text[end : found.start(2)]), found.start(2)
        if rows := _rows_in(found[2], line):
            variables[found[1]] = _Variable([rows])
        check_variable_count(len(variables))
    return variables


def _bracketed_variables(text: str) -> dict[str, _Variable]:
    text = unicodedata.normalize("NFKC", text).translate(DASHES_AS_MINUS)
    text = _COMMENT_OR_BREAK.sub(lambda found: found[1] or (_SOFT_BREAK if found[2] else " "), text)
    variables: dict[str, _Variable] = {}
    name, end, covered, next_line = "", 0, 0, 1
    for found in _INNERMOST.finditer(text):
        before, end = text[end : found.start()], found.end()
        line = next_line + _line_breaks(before)
        next_line = line + _line_breaks(found[0])
        # zeros(10, 1) is a call, and x[0] an index.
        rows = None if re.match(r"[a-zA-SU-Z0-9_]", before[-1:]) else _rows_in(found[1], line)
        if not rows:
            continue
        if new_name := _name_in(before, is_first=not variables):
            name = unused_name(new_name, variables)
        if name not in variables:
            variables[name] = _Variable(is_point_set="{" in before and found[0][0] == "(")
            check_variable_count(len(variables))
        variables[name].brackets.append(rows)
        covered += len(found[0])
        report(end / len(text))
    if len(re.findall(r"[0-9]", _INNERMOST.sub("", text))) > covered:
        return {}
    return variables


def _name_in(before: str, is_first: bool) -> str:
    """Return the name that starts a variable. In `ω1: x1 = (1, 2), x2 = (2, 0)`, the x's only name points."""
    line = before.rpartition("\n")[2] if _NAME.search(before.rpartition("\n")[2]) else before
    names = _NAME.findall(line)
    if not names or (not is_first and re.match(r"[T']?[ \t]*[,、][^\n]*$", before) and "}" not in before):
        return ""
    return str(names[-1] if "\n" in line else names[0])


def _rows_in(inside: str, line: int) -> _Rows | None:
    """Return None unless the bracket holds numbers or quoted words. A line ending in a comma runs on."""
    rows = _Rows()
    for written in re.sub(r",[ \t]*\n", _SOFT_BREAK, inside).split("\n"):
        for text in written.split(";"):
            breaks = text.count(_SOFT_BREAK)
            if cells := _CELL.findall(text):
                rows.cells.append(cells)
                rows.lines.append(line + breaks - text.lstrip().count(_SOFT_BREAK) if breaks else line)
            line += breaks
        line += 1
    sample = [cell for cells in rows.cells[:20] for cell in cells]
    literal = sum(cell[0] in "'\"" or plain_number(cell) is not None for cell in sample)
    if not sample or 3 * literal < 2 * len(sample):
        return None
    if "'" in inside or '"' in inside:
        rows.cells = [[cell.strip("'\"") for cell in cells] for cells in rows.cells]
    return rows


def _sheet(name: str, variable: _Variable) -> Sheet:
    """Return the variable as a sheet.

    One bracket is a whole matrix. Of several, each is one sample, whether written as a row or a column.
    """
    rows, lines = variable.brackets[0].cells, variable.brackets[0].lines
    if len(variable.brackets) > 1 or variable.is_point_set:
        rows = [[cell for cells in bracket.cells for cell in cells] for bracket in variable.brackets]
        lines = [bracket.lines[0] for bracket in variable.brackets]
    if len(rows) == 1 and not variable.is_point_set:
        rows, lines = [[cell] for cell in rows[0]], lines * len(rows[0])
    width = Counter(map(len, rows)).most_common(1)[0][0]
    # A row of another length stays one cell, so that it is set aside with its text.
    even = [row if len(row) == width else [" ".join(row) + " ?", *[""] * (width - 1)] for row in rows]
    sheet = sheet_of(name, np.array(even, dtype=object))
    sheet.lines, sheet.is_point_set = np.array(lines), variable.is_point_set
    return sheet
