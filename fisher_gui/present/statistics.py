"""Discriminant analysis's tests and tables under SPSS's names, each with a sentence on how to read it."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.problems import Problem
from fisher_gui.core.statistics import Canonical, ChiSquareTest, FeatureTest, degrees_of_freedom
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.statistics import statistics_of
from fisher_gui.present.methods.view import Item
from fisher_gui.present.tables.table import NOT_APPLICABLE, Cell, Heading, Number, Table, measure, rate
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.settings_text import prior_text, prior_title

LEVEL = 0.05


def statistics_items(analysis: Analysis) -> list[Item]:
    """Return each table and its sentence, or the sentence that says why it can't be computed."""
    found = statistics_of(analysis)
    if isinstance(found.features, Problem):
        return [sentence(found.features)]
    items = list(_feature_tests(analysis, found.features))
    items += _box_m(found.box_m)
    if isinstance(found.canonical, Problem):
        items.append(_why_not(_("典则判别函数"), found.canonical))
    else:
        items += _eigenvalues(found.canonical)
        items += _wilks(found.wilks)
        items += _coefficients(analysis, found.canonical)
    items += _classification_functions(analysis, found.functions)
    return items


def statistics_sheet(analysis: Analysis) -> Table:
    """Return all the tables one under another, to be pasted into a spreadsheet."""
    rows: list[Sequence[Cell]] = []
    for item in statistics_items(analysis):
        if isinstance(item, Table):
            rows += [[item.title], [heading.name for heading in item.headings], *item.rows]
        else:
            rows += [[str(item)], []]
    width = max(map(len, rows))
    headings = [Heading(_("检验与统计表")), *[Heading("")] * (width - 1)]
    return Table(headings[0].name, headings, [[*row, *[""] * (width - len(row))] for row in rows])


def _why_not(title: str, problem: Problem) -> str:
    return _("无法计算{title}：{reason}").format(
        title=names.spaced(title).rstrip(), reason=sentence(problem, with_advice=False)
    )


def _significance(p: float) -> Cell:
    if math.isnan(p):
        return NOT_APPLICABLE
    return Number(p, "< 0.001" if p < 0.001 else f"{p:.3f}")


def _table(title: str, headings: Sequence[str | Heading], rows: Sequence[Sequence[Cell]]) -> Table:
    return Table(title, [Heading(text) if isinstance(text, str) else text for text in headings], rows)


def _feature_tests(analysis: Analysis, tests: Sequence[FeatureTest]) -> Iterator[Item]:
    named = list(zip(names.feature_names(analysis.experiment), tests, strict=True))
    degrees = _("自由度 {}、{}").format(*degrees_of_freedom(analysis.training.scatters))
    yield _table(
        names.qualified(_("组平均值的同等检验"), degrees),
        ["", "Wilks Λ", "F", _("显著性")],
        [[name, measure(test.wilks), measure(test.f), _significance(test.p)] for name, test in named],
    )
    text = _("F 越大，这个特征单独区分各类的能力越强；显著性小于 0.05，说明它在各类的均值不全相同。")
    if constant := [name for name, test in named if math.isnan(test.f)]:
        text += _("“{columns}”在每一类内部都不变，无法检验。").format(columns=names.listed_briefly(constant))
    yield text


def _test_cells(test: ChiSquareTest) -> list[Cell]:
    return [measure(test.value), measure(test.chi_square), test.degrees, _significance(test.p)]


def _box_m(test: ChiSquareTest | Problem) -> Iterator[Item]:
    title = _("协方差矩阵的同等检验（博克斯 M）")
    if isinstance(test, Problem):
        yield _why_not(title, test)
        return
    yield _table(title, ["Box's M", _("卡方"), _("自由度"), _("显著性")], [_test_cells(test)])
    if test.p < LEVEL:
        yield _(
            "显著性小于 0.05，说明各类的协方差矩阵不全相同，而 Fisher 判别把它们当作相同的，"
            "可以再与协方差“各类单独”的 Bayes 判别比较。"
        )
    else:
        yield _(
            "显著性不小于 0.05，可以认为各类的协方差矩阵相同，适合用 Fisher 判别或协方差“各类合并”的方法。"
        )


def _function_names(canonical: Canonical) -> list[str]:
    return [_("函数 {number}").format(number=at + 1) for at in range(len(canonical.eigenvalues))]


def _eigenvalues(canonical: Canonical) -> Iterator[Item]:
    shares = canonical.eigenvalues / canonical.eigenvalues.sum()
    lines = np.column_stack([canonical.eigenvalues, shares, shares.cumsum(), canonical.correlations]).tolist()
    yield _table(
        _("特征值"),
        ["", _("特征值"), _("方差百分比"), Heading(_("累计百分比"), drop_order=1), _("典型相关性")],
        [
            [name, measure(value), rate(share), rate(running), measure(correlation)]
            for name, (value, share, running, correlation) in zip(
                _function_names(canonical), lines, strict=True
            )
        ],
    )
    yield _("方差百分比是各函数的贡献率，表示判别能力的大小；典型相关性越接近 1，这个函数把各类分得越开。")


def _wilks(tests: Sequence[ChiSquareTest] | Problem) -> Iterator[Item]:
    title = _("威尔克 Lambda")
    if isinstance(tests, Problem):
        yield _why_not(title, tests)
        return
    spans = [f"{first}～{len(tests)}" for first in range(1, len(tests))] + [str(len(tests))]
    yield _table(
        title,
        [_("函数"), "Wilks Λ", _("卡方"), _("自由度"), _("显著性")],
        [[span, *_test_cells(test)] for span, test in zip(spans, tests, strict=True)],
    )
    count = next((at for at, test in enumerate(tests) if test.p >= LEVEL), len(tests))
    if count:
        text = _(
            "每一行检验所列的函数合起来能否区分各类，Λ 越小，区分能力越强；在 0.05 的显著性水平下，"
            "有 {count} 个函数显著。"
        )
    else:
        text = _(
            "每一行检验所列的函数合起来能否区分各类，Λ 越小，区分能力越强；在 0.05 的显著性水平下，"
            "各类的均值没有显著差异。"
        )
    yield text.format(count=count)


def _matrix(title: str, row_names: Sequence[str], column_names: Sequence[str], columns: Floats) -> Table:
    lines = zip(row_names, columns.T.tolist(), strict=True)
    return _table(title, ["", *column_names], [[name, *map(measure, line)] for name, line in lines])


def _coefficients(analysis: Analysis, canonical: Canonical) -> Iterator[Item]:
    features, functions = names.feature_names(analysis.experiment), _function_names(canonical)
    yield _matrix(_("标准化典则判别函数系数"), features, functions, canonical.standardised)
    yield _(
        "这是各特征标准化之后的系数，绝对值越大，该特征在这个函数中的作用越大；"
        "整列的符号可能与 SPSS 的相反，这不影响判别。"
    )
    yield _matrix(_("结构矩阵"), features, functions, canonical.structure)
    yield _("这是各特征与函数值在类内的相关系数，绝对值大的几个特征说明这个函数代表什么。")
    raw = np.column_stack([canonical.coefficients, canonical.constants])
    yield _matrix(_("典则判别函数系数（未标准化）"), [*features, _("常量")], functions, raw)
    yield _("把样本的原始数值乘以一列的系数，求和后加上常量，就是它在这个函数上的判别得分。")
    yield _matrix(_("组质心处的函数"), names.class_names(analysis.experiment), functions, canonical.centroids)
    yield _("这是各类的平均判别得分；先验概率相等时，样本的得分离哪一类的质心最近，就判为哪一类。")


def _classification_functions(analysis: Analysis, functions: Floats | Problem) -> Iterator[Item]:
    experiment, title = analysis.experiment, _("分类函数系数")
    if isinstance(functions, Problem):
        yield _why_not(title, functions)
        return
    title = names.qualified(title, names.with_place(prior_title(experiment), prior_text(experiment.settings)))
    yield _matrix(
        title, [*names.feature_names(experiment), _("常量")], names.class_names(experiment), functions
    )
    yield _(
        "把样本代入每一类的函数，判为函数值最大的一类；"
        "SPSS 称它为费希尔线性判别函数，它就是协方差“各类合并”的 Bayes 判别。"
    )
