"""How the perceptron, minimum squared error and Ho-Kashyap are shown."""

from typing import Any

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.corrections import MAX_PASSES
from fisher_gui.core.classifiers.least_squares import MAX_STEPS, HoKashyap
from fisher_gui.core.classifiers.linear import Linear, LinearMachine
from fisher_gui.core.classifiers.perceptron import (
    MODE,
    STANDARDISE,
    START,
    STEP,
    Perceptron,
    PerceptronMachine,
    UpdateLog,
)
from fisher_gui.i18n import N_, _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods.iterations import iteration_count, margins_table, step_count
from fisher_gui.present.methods.view import (
    Item,
    MethodView,
    OptionView,
    Solution,
    function_items,
    linear_items,
    linear_json,
    pair_title,
    parameter,
)
from fisher_gui.present.tables.table import Cell, Heading, Table
from fisher_gui.present.wording import names


def _rule_items(classifier: Linear, analysis: Analysis) -> list[Item]:
    rules, items = list(classifier.pair_rules().values()), linear_items(classifier, analysis)
    if len(rules) > 1:
        return items
    digits = analysis.digits_of(classifier)
    return [
        parameter("a", rules[0].vector, _("增广权向量"), "a = (w, w_0)", digits, by_feature=False),
        *items,
    ]


def _iterated_items(classifier: Linear, analysis: Analysis) -> list[Item | Solution]:
    """Return how long it took and the rule, after Ho-Kashyap's last b and e."""
    if isinstance(classifier, PerceptronMachine):
        return [Solution([iteration_count(classifier), *function_items(classifier.vectors, analysis)])]
    if isinstance(classifier, Perceptron | HoKashyap):
        margins = [margins_table(classifier, analysis)] if isinstance(classifier, HoKashyap) else []
        return [Solution([iteration_count(classifier), *_rule_items(classifier, analysis)]), *margins]
    rules = classifier.pair_rules()
    counts: list[list[Cell]] = [
        [pair_title(pair, analysis), step_count(rule)]
        for pair, rule in rules.items()
        if isinstance(rule, Perceptron | HoKashyap)
    ]
    table = Table(_("每两类的修正次数"), [Heading(_("类别")), Heading(_("修正次数"))], counts)
    vote = _("每两类判别一次，wᵀx 大于阈值时前一类得一票，判为得票最多的一类。")
    return [Solution([*_rule_items(classifier, analysis), vote, table])]


def _functions(machine: LinearMachine) -> Floats:
    return np.column_stack([machine.weights, machine.offsets])


def _mse_items(machine: LinearMachine, analysis: Analysis) -> list[Item | Solution]:
    functions = function_items(_functions(machine), analysis)
    if len(machine.weights) == 2:
        return [
            Solution(_rule_items(machine, analysis)),
            _("对每一类的 0/1 目标分别做最小二乘，得到 g₁ 和 g₂，G(x) = g₁(x) - g₂(x)。"),
            functions[0],
        ]
    return [Solution(functions)]


def _facts(rule: Linear) -> dict[str, Any]:
    if isinstance(rule, UpdateLog):
        return {"updates": rule.update_count, "converged": rule.converged}
    return {"steps": rule.steps, "separable": rule.separable} if isinstance(rule, HoKashyap) else {}


def _json(classifier: Linear, analysis: Analysis) -> dict[str, Any]:
    fields = linear_json(classifier, analysis)
    for rule_fields, rule in zip(
        fields.get("pairs", [fields]), classifier.pair_rules().values(), strict=True
    ):
        rule_fields.update(a=rule.vector.tolist(), **_facts(rule))
    if isinstance(classifier, LinearMachine):
        fields |= {"functions": _functions(classifier).tolist(), **_facts(classifier)}
    if isinstance(classifier, HoKashyap):
        fields |= {"b": classifier.last.margins.tolist(), "e": classifier.last.errors.tolist()}
    return fields


def _pairs_where(classifier: Linear, analysis: Analysis, fact: str, value: bool | None) -> str:
    """Return the pairs of classes whose `fact` has that value, as the subject of a sentence."""
    classes, rules = names.class_names(analysis.experiment), classifier.pair_rules()
    pairs = [pair for pair, rule in rules.items() if _facts(rule)[fact] is value]
    return names.listed_briefly([_("{} 与 {}").format(*(classes[at] for at in pair)) for pair in pairs])


def _perceptron_remark(classifier: Linear, analysis: Analysis) -> str:
    if isinstance(classifier, PerceptronMachine):
        text = _("{passes} 轮后仍未收敛，取错分最少的一轮。样本可能线性不可分。")
        return "" if classifier.converged else text.format(passes=MAX_PASSES)
    if not (pairs := _pairs_where(classifier, analysis, "converged", False)):
        return ""
    text = _("{passes} 轮后仍未收敛（{pairs}），取错分最少的一轮。样本可能线性不可分。")
    return text.format(passes=MAX_PASSES, pairs=pairs)


def _perceptron_advice(classifier: Linear, analysis: Analysis) -> str:
    if analysis.experiment.settings.options[STANDARDISE] or not _perceptron_remark(classifier, analysis):
        return ""
    return _("特征的数值远大于 1 时收敛也很慢，错分会偏多，请勾选“先标准化”再比较。")


def _separability(classifier: Linear, analysis: Analysis) -> str:
    verdicts = {
        True: _("训练样本线性可分（{pairs}）。"),
        False: _("训练样本线性不可分（{pairs}）。"),
        None: _("{steps} 步后仍无法判定是否线性可分（{pairs}）。"),
    }
    found = (
        (text, _pairs_where(classifier, analysis, "separable", value)) for value, text in verdicts.items()
    )
    return "".join(text.format(pairs=pairs, steps=MAX_STEPS) for text, pairs in found if pairs)


PERCEPTRON = MethodView(
    N_("感知器"),
    "#5d4037",
    (7, 2, 2, 2),
    N_(
        "y = (x, 1)，第二类取负；aᵀy ≤ 0 的样本算错分，把它乘以步长加到 a 上，直到没有错分。"
        "多类时两两投票；“多类算法”则为每一类训练一个判别函数。"
    ),
    {
        MODE.key: OptionView(
            N_("修正方式"),
            N_("每遇到一个错分样本就修正，或每轮把全部错分样本加在一起修正；多类算法同时修正各类的权向量"),
            {"single": N_("单样本修正"), "batch": N_("批量修正"), "machine": N_("多类算法")},
        ),
        START.key: OptionView(N_("初始的 a"), N_("先写 w，最后写 w0，用空格隔开"), symbol="a(0)"),
        STEP.key: OptionView(N_("步长"), symbol="ρ"),
        STANDARDISE.key: OptionView(
            N_("先标准化"), N_("各特征减去均值、除以标准差后再训练；给出的 a 仍按原来的单位")
        ),
    },
    _iterated_items,
    _json,
    _perceptron_remark,
    _perceptron_advice,
)
MSE = MethodView(
    N_("最小平方误差"),
    "#3949ab",
    (3, 1, 1, 1, 1, 1),
    N_("a = Y†1，Y 的各行是 (x, 1)，第二类取负。多类时对每一类的 0/1 目标做最小二乘，判为输出最大的一类。"),
    items=_mse_items,
    json=_json,
)
HO_KASHYAP = MethodView(
    "Ho-Kashyap",
    "#827717",
    (10, 2, 1, 2, 1, 2),
    N_("从 b = 1 起，反复计算 a = Y†b、e = Ya - b，把 e 的正分量加到 b 上。多类时两两投票。"),
    items=_iterated_items,
    json=_json,
    remark=_separability,
)
