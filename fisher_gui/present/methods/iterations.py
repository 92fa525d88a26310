"""The steps that the perceptron and Ho-Kashyap took. A sample is named by its row."""

from itertools import islice
from typing import NamedTuple

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.least_squares import SMALLEST_OUTPUT, HoKashyap, ho_kashyap_steps
from fisher_gui.core.classifiers.perceptron import MAX_KEPT_UPDATES, PerceptronMachine, UpdateLog
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.tables.table import Cell, Heading, Number, Table
from fisher_gui.present.wording import names

ITERATING_METHODS = ("perceptron", "ho-kashyap")
MAX_LISTED_MARGINS = 200
MAX_LISTED_NUMBERS = 210_000  # every kept update of one a, at the most features
# Ho-Kashyap's steps are taken again for their table, and each goes through every sample.
MAX_REPLAYED_VALUES = 20_000_000

Iterated = UpdateLog | HoKashyap


class Iterations(NamedTuple):
    table: Table
    vectors: list[Floats]  # a, for each of the table's rows
    total: int  # how many rows there would be with no limit


def iterated_rules(analysis: Analysis) -> list[Iterated]:
    """Return the rules that have steps to show. The one in focus is first."""
    return [rule for key in analysis.focus_first if isinstance(rule := analysis.classifiers[key], Iterated)]


def step_count(rule: Iterated) -> int:
    return rule.update_count if isinstance(rule, UpdateLog) else rule.steps


def iteration_count(rule: Iterated) -> str:
    if isinstance(rule, UpdateLog):
        text = (
            _("修正 {count:,} 次后收敛。")
            if rule.converged
            else _("共修正 {count:,} 次，没有收敛，取错分最少的第 {best} 轮。")
        )
        return text.format(count=rule.update_count, best=rule.best_pass)
    endings = {
        True: _("b 修正 {count:,} 次后 Ya > 0，样本线性可分。"),
        False: _("b 修正 {count:,} 次后 e 的正分量都已接近 0，但仍有负分量，样本线性不可分。"),
        None: _("b 修正 {count:,} 次后仍无法判定是否线性可分。"),
    }
    if rule.separable and not rule.steps:
        return _("初始的 b 就使 Ya > 0，样本线性可分。")
    return endings[rule.separable].format(count=rule.steps)


def _numbers(values: Floats) -> list[Cell]:
    return [Number(value, f"{value:.6g}") for value in values.tolist()]


def _vector_headings(analysis: Analysis, group: str) -> list[Heading]:
    return [Heading(name, group) for name in (*names.feature_names(analysis.experiment), "w₀")]


def iterations(rule: Iterated, analysis: Analysis, most: int = MAX_KEPT_UPDATES + 1) -> Iterations:
    """Return the first steps."""
    if isinstance(rule, HoKashyap):
        return _of_ho_kashyap(rule, analysis, most)
    headings = [Heading(text) for text in (_("次数"), _("轮次"), _("错分的样本"))]
    if rule.updates:
        most = min(most, MAX_LISTED_NUMBERS // rule.updates[0].vector.size)
    lines, updates = analysis.sets[0].rows + 1, rule.updates[:most]
    rows: list[list[Cell]] = []
    for number, update in enumerate(updates, 1):
        wrong = names.listed(f"#{line}" for line in lines[update.wrong])
        if update.wrong_count > len(update.wrong):
            wrong = _("{first} 等 {count} 个").format(first=wrong, count=update.wrong_count)
        rows.append([number, update.pass_number, wrong, *_numbers(update.vector.ravel())])
    if isinstance(rule, PerceptronMachine):
        for subscript in names.subscripts(range(1, len(rule.vectors) + 1)):
            headings += _vector_headings(analysis, _("修正后的 a") + subscript)
    else:
        headings += _vector_headings(analysis, _("修正后的 a"))
    table = Table(
        _("感知器的迭代过程"),
        headings,
        rows,
        leading=3,
        cites_samples=True,
    )
    return Iterations(table, [update.vector for update in updates], rule.update_count)


def _of_ho_kashyap(rule: HoKashyap, analysis: Analysis, most: int) -> Iterations:
    count = min(rule.steps + 1, most, 1 + MAX_REPLAYED_VALUES // analysis.training.values.size)
    rows: list[list[Cell]] = []
    vectors = []
    for number, step in enumerate(islice(ho_kashyap_steps(analysis.training), count)):
        squared, largest = float(step.errors @ step.errors), float(step.errors.max())
        measures = [Number(value, f"{value:.6g}") for value in (squared, largest)]
        rows.append([number, int((step.outputs <= SMALLEST_OUTPUT).sum()), *measures, *_numbers(step.vector)])
        vectors.append(step.vector)
    headings = [Heading(text) for text in (_("次数"), _("错分数"), "‖e‖²", _("e 的最大分量"))]
    table = Table(_("Ho-Kashyap 的迭代过程"), headings + _vector_headings(analysis, "a"), rows, leading=4)
    return Iterations(table, vectors, rule.steps + 1)


def updates_table(analysis: Analysis) -> Table:
    """Return the steps of the first of the `iterated_rules`, or an empty table."""
    rules = iterated_rules(analysis)
    return iterations(rules[0], analysis).table if rules else Table("", [], [])


def margins_in_brief(rule: HoKashyap) -> str:
    ends = [
        f"{end:.4g}"
        for values in (rule.last.margins, rule.last.errors)
        for end in (values.min(), values.max())
    ]
    return _("最终 b 的分量最小为 {}，最大为 {}；e 的分量最小为 {}，最大为 {}。").format(*ends)


def margins_table(rule: HoKashyap, analysis: Analysis) -> Table:
    """Return the last b and e, for the first samples."""
    lines = (analysis.sets[0].rows[:MAX_LISTED_MARGINS] + 1).tolist()
    margins, errors = (_numbers(values[: len(lines)]) for values in (rule.last.margins, rule.last.errors))
    rows: list[list[Cell]] = [[f"#{line}", b, e] for line, b, e in zip(lines, margins, errors, strict=True)]
    title = _("最终的 b 和 e")
    if len(lines) < len(analysis.training):
        title = names.qualified(title, _("前 {count} 个").format(count=len(lines)))
    return Table(title, [Heading(_("样本")), Heading("b"), Heading("e")], rows, cites_samples=True)
