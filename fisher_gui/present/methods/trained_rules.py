"""How the perceptron, minimum squared error and Ho-Kashyap are shown."""

from typing import Any

from fisher_gui.core.classifiers.least_squares import MAX_STEPS, HoKashyap
from fisher_gui.core.classifiers.linear import Linear
from fisher_gui.core.classifiers.perceptron import MAX_PASSES, MODE, STANDARDISE, START, STEP, Perceptron
from fisher_gui.i18n import N_, _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods.view import Item, MethodView, OptionView, linear_items, linear_json, parameter
from fisher_gui.present.tables.table import Cell, Heading, Number, Table
from fisher_gui.present.wording import names


def _items(classifier: Linear, analysis: Analysis) -> list[Item]:
    rules = list(classifier.pair_rules().values())
    items = linear_items(classifier, analysis)
    if len(rules) > 1:
        return items
    if isinstance(classifier, Perceptron) and classifier.converged:
        items.append(_("修正 {count} 次后收敛。").format(count=classifier.update_count))
    return [parameter("a", rules[0].vector, _("增广权向量"), "a = (w, w_0)", by_feature=False), *items]


def _facts(rule: Linear) -> dict[str, Any]:
    if isinstance(rule, Perceptron):
        return {"updates": rule.update_count, "converged": rule.converged}
    return {"steps": rule.steps, "separable": rule.separable} if isinstance(rule, HoKashyap) else {}


def _json(classifier: Linear, analysis: Analysis) -> dict[str, Any]:
    fields = linear_json(classifier, analysis)
    for own, rule in zip(fields.get("pairs", [fields]), classifier.pair_rules().values(), strict=True):
        own.update(a=rule.vector.tolist(), **_facts(rule))
    return fields


def _pairs_where(classifier: Linear, analysis: Analysis, fact: str, value: bool | None) -> str:
    """The pairs of classes of which that holds, as the subject of a sentence."""
    classes, rules = names.class_names(analysis.experiment), classifier.pair_rules()
    pairs = [pair for pair, rule in rules.items() if _facts(rule)[fact] is value]
    return names.listed_briefly([_("{} 与 {}").format(*(classes[at] for at in pair)) for pair in pairs])


def _perceptron_remark(classifier: Linear, analysis: Analysis) -> str:
    if not (pairs := _pairs_where(classifier, analysis, "converged", False)):
        return ""
    text = _("{passes} 轮后仍未收敛（{pairs}），取错分最少的一轮。样本可能线性不可分。")
    if not analysis.experiment.settings.options[STANDARDISE]:
        text += _("特征的数值远大于 1 时收敛也很慢，错分会偏多，请勾选“先标准化”再比较。")
    return text.format(passes=MAX_PASSES, pairs=pairs)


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


def updates_table(analysis: Analysis) -> Table:
    """Empty unless a perceptron is trained on two classes. Samples are numbered as in their table."""
    perceptron, lines = analysis.classifiers.get("perceptron"), analysis.sets[0].rows + 1
    headings = [Heading(text) for text in (_("次数"), _("轮次"), _("错分的样本"))]
    headings += [Heading(name, _("修正后的 a")) for name in (*names.feature_names(analysis.experiment), "w₀")]
    rows: list[list[Cell]] = []
    for at, update in enumerate(perceptron.updates if isinstance(perceptron, Perceptron) else (), 1):
        wrong = names.listed(f"#{line}" for line in lines[update.wrong])
        if update.wrong_count > len(update.wrong):
            wrong = _("{first} 等 {count} 个").format(first=wrong, count=update.wrong_count)
        vector = (Number(value, f"{value:.6g}") for value in update.vector.tolist())
        rows.append([at, update.pass_number, wrong, *vector])
    return Table(_("感知器的迭代过程"), headings, rows)


PERCEPTRON = MethodView(
    N_("感知器"),
    "#5d4037",
    (7, 2, 2, 2),
    N_("y = (x, 1)，第二类取负；aᵀy ≤ 0 的样本算错分，把它乘以步长加到 a 上，直到没有错分。多类时两两投票。"),
    {
        MODE.key: OptionView(
            N_("修正方式"),
            N_("每遇到一个错分样本就修正，或每轮把全部错分样本加在一起修正"),
            {"single": N_("单样本修正"), "batch": N_("批量修正")},
        ),
        START.key: OptionView(N_("初始的 a"), N_("先写 w，最后写 w0，用空格隔开"), symbol="a(0)"),
        STEP.key: OptionView(N_("步长"), symbol="ρ"),
        STANDARDISE.key: OptionView(
            N_("先标准化"), N_("各特征减去均值、除以标准差后再训练；给出的 a 仍按原来的单位")
        ),
    },
    _items,
    _json,
    _perceptron_remark,
)
MSE = MethodView(
    N_("最小平方误差"),
    "#3949ab",
    (3, 1, 1, 1, 1, 1),
    N_("a = Y⁺1，Y 的各行是 (x, 1)，第二类取负。多类时对每一类的 0/1 目标做最小二乘，判为输出最大的一类。"),
    items=_items,
    json=_json,
)
HO_KASHYAP = MethodView(
    "Ho-Kashyap",
    "#827717",
    (10, 2, 1, 2, 1, 2),
    N_("从 b = 1 起，反复计算 a = Y⁺b、e = Ya - b，把 e 的正分量加到 b 上。多类时两两投票。"),
    items=_items,
    json=_json,
    remark=_separability,
)
