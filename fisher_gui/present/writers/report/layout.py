"""Fitting tables, vectors and matrices to the report's page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from fisher_gui.core.progress import steps
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Exploration
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.figures.export import render
from fisher_gui.present.methods.layout import grouped, in_lines, vectors_table
from fisher_gui.present.methods.view import Equation, Formula, Item, Parameter, Picture
from fisher_gui.present.tables.table import Heading, Table
from fisher_gui.present.wording import names
from fisher_gui.present.wording.formulas import as_plain
from fisher_gui.present.writers.equations import (
    LINE_WIDTH,
    formula_xml,
    parameter_width,
    parameters_xml,
    rule_xml,
)
from fisher_gui.present.writers.word import WordDocument, fits_the_page

MAX_MATRIX_COLUMNS = 12
WIDEST_EQUATION = 4  # columns of numbers
WIDEST_TABLE = 6
LONGEST_VECTOR = 8
SHORTEST_FOLDED = 10


def write_table(document: WordDocument, table: Table) -> None:
    """In parts that fit the page, each with the leading columns and with whole groups."""
    if fits_the_page(table):
        document.table(table)
        return
    leading = table.leading
    if leading > WIDEST_TABLE:
        numbered = [[at, *row] for at, row in enumerate(table.rows, 1)]
        write_table(document, Table(table.title, [Heading(_("序号")), *table.headings], numbered))
        return
    parts: list[list[int]] = [[]]
    for _group, members in groupby(range(leading, len(table.headings)), lambda at: table.headings[at].group):
        columns = list(members)
        for start in range(0, len(columns), WIDEST_TABLE):
            if len(parts[-1]) + len(columns[start : start + WIDEST_TABLE]) > WIDEST_TABLE:
                parts.append([])
            parts[-1] += columns[start : start + WIDEST_TABLE]
    for at, part in enumerate(parts):
        title = names.qualified(table.title, _("续") if at else "")
        document.table(table.select([*range(leading), *part])._replace(title=title))


def write_items(document: WordDocument, analysis: Analysis, items: Sequence[Item]) -> None:
    """Subheadings and advice are for the window."""
    for group in steps(list(grouped(items))):
        if isinstance(group, list):
            rows, columns = group[0].value.shape
            if rows == 1 and columns > LONGEST_VECTOR and group[0].by_feature:
                write_table(document, vectors_table(group, names.feature_names(analysis.experiment)))
            else:
                _parameter_group(document, group)
        elif isinstance(group, Table):
            write_table(document, _folded(group))
        elif isinstance(group, Equation):
            document.equation(rule_xml(group), names.as_lead(_("判别函数")))
        elif isinstance(group, Formula):
            document.equation(formula_xml(group.formula), names.as_lead(group.lead))
        elif isinstance(group, Picture):
            shown = analysis
            if group.focus:
                experiment = replace(
                    analysis.experiment, focus=group.focus, axes=(), exploration=Exploration()
                )
                shown = replace(analysis, experiment=experiment)
            document.figure(render(shown, group.view, group.set_index, "png"), group.title)
        elif isinstance(group, str):
            # In a panel, a rule in words has no full stop.
            document.paragraph(group if group.endswith(("。", ".")) else group + _("。"))


def _folded(table: Table) -> Table:
    """Return a long table of three columns as two runs side by side, which saves pages."""
    if len(table.headings) != 3 or not table.cites_samples or len(table.rows) <= SHORTEST_FOLDED:
        return table
    rows, runs = list(table.rows), 2
    height = -(-len(rows) // runs)
    rows += [[""] * 3] * (height * runs - len(rows))
    lines = [[cell for row in rows[start::height] for cell in row] for start in range(height)]
    return Table(table.title, [*table.headings] * runs, lines, leading=0)


def _parameter_group(document: WordDocument, parameters: list[Parameter]) -> None:
    lead = names.as_lead(parameters[0].meaning)
    rows, columns = parameters[0].value.shape
    is_small = columns <= (2 * MAX_MATRIX_COLUMNS if rows == 1 else WIDEST_EQUATION)
    if is_small and max(map(parameter_width, parameters)) <= LINE_WIDTH:
        for at, line in enumerate(in_lines(parameters, parameter_width, LINE_WIDTH)):
            document.equation(parameters_xml(line), "" if at else lead)
    elif columns > MAX_MATRIX_COLUMNS and rows > 1:
        document.paragraph(lead + _("{rows}×{columns} 的矩阵，从略。").format(rows=rows, columns=columns))
    else:
        for parameter in parameters:
            value = parameter.value.T if rows == 1 else parameter.value
            headings = [Heading(""), *(Heading(str(at + 1)) for at in range(value.shape[1]))]
            lines = [[str(at), *map(parameter.text, line)] for at, line in enumerate(value.tolist(), 1)]
            write_table(document, Table(f"{parameter.meaning} {as_plain(parameter.symbol)}", headings, lines))
