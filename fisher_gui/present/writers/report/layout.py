"""Fitting tables, vectors and matrices to the report's page."""

from collections.abc import Sequence
from itertools import groupby

from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import TEST
from fisher_gui.present.methods.layout import grouped, vectors_table
from fisher_gui.present.methods.view import Equation, Item, Parameter
from fisher_gui.present.tables import result_tables
from fisher_gui.present.tables.table import Heading, Table
from fisher_gui.present.wording import names, sentences
from fisher_gui.present.wording.formulas import as_plain
from fisher_gui.present.wording.messages import describe_all
from fisher_gui.present.writers.equations import (
    LINE_WIDTH,
    in_lines,
    parameter_width,
    parameters_xml,
    rule_xml,
)
from fisher_gui.present.writers.word import WordDocument

MAX_MATRIX_COLUMNS = 12
WIDEST_EQUATION = 4  # columns of numbers
WIDEST_TABLE = 6


def wide_table(document: WordDocument, table: Table, leading: int) -> None:
    """In parts that fit the page, each with the `leading` columns and with whole groups."""
    if leading > WIDEST_TABLE:
        numbered = [[at, *row] for at, row in enumerate(table.rows, 1)]
        wide_table(document, Table(table.title, [Heading(_("序号")), *table.headings], numbered), 1)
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
    for group in grouped(items):
        if (
            isinstance(group, list)
            and len(group[0].value) == 1
            and group[0].value.size > 8
            and group[0].by_feature
        ):
            wide_table(document, vectors_table(group, names.feature_names(analysis.experiment)), 1)
        elif isinstance(group, list):
            _parameter_group(document, group)
        elif isinstance(group, Table):
            wide_table(document, group, 1)
        elif isinstance(group, Equation):
            document.equation(rule_xml(group), names.as_lead(_("判别函数")))
        elif isinstance(group, str):
            document.paragraph(group)


def _parameter_group(document: WordDocument, parameters: list[Parameter]) -> None:
    lead = names.as_lead(parameters[0].meaning)
    rows, columns = parameters[0].value.shape
    is_small = columns <= (2 * MAX_MATRIX_COLUMNS if rows == 1 else WIDEST_EQUATION)
    if is_small and max(map(parameter_width, parameters)) <= LINE_WIDTH:
        for at, line in enumerate(in_lines(parameters, parameter_width)):
            document.equation(parameters_xml(line), "" if at else lead)
    elif columns > MAX_MATRIX_COLUMNS and rows > 1:
        document.paragraph(lead + _("矩阵太大，未列出；可从“导出表格”得到全部参数。"))
    else:
        for each in parameters:
            value = each.value.T if rows == 1 else each.value
            headings = [Heading(""), *(Heading(str(at + 1)) for at in range(value.shape[1]))]
            lines = [[str(at), *map(each.text, line)] for at, line in enumerate(value.tolist(), 1)]
            wide_table(document, Table(f"{each.meaning} {as_plain(each.symbol)}", headings, lines), 1)


def write_errors(document: WordDocument, analysis: Analysis, in_full: bool) -> None:
    """Each class's errors beside the totals. `in_full` adds two classes' own tables."""
    results = result_tables.results_table(analysis, with_auc=in_full)
    is_brief = [
        heading.name in (_("错分"), _("错误率"), _("正确率"), _("样本数")) for heading in results.headings
    ]
    is_pair = len(analysis.experiment.class_names) == 2
    totals = [
        at for at, heading in enumerate(results.headings) if heading.group == results.headings[-1].group
    ]
    classes = [at for at in range(2, totals[0]) if is_brief[at] or not is_pair]
    shown = results.select([0, 1, *classes, *(at for at in totals if is_brief[at])])
    if len(classes) <= 5:
        document.table(shown)
    else:
        wide_table(document, shown, 2)
    if in_full and is_pair:
        counts = results.select([0, 1, *(at for at in range(2, totals[-1]) if not is_brief[at])])
        document.table(counts._replace(title=_("各类的实际数与判别数，总错误率的置信区间和 AUC")))
        document.paragraph(result_tables.deviation_note(analysis.experiment))
    tests = (each for each in analysis.evaluations if each.kind == TEST)
    verdicts = [sentences.comparison_verdict(analysis.experiment, each) for each in tests] if in_full else []
    failures = [problem for problem in analysis.problems if "method" in problem.arguments]
    for line in filter(None, [*sentences.remarks(analysis), *describe_all(failures), *verdicts]):
        document.paragraph(line)
