"""How the Bayes classifier and the Mahalanobis distance are shown."""

from typing import Any

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.densities import COVARIANCE, DIVISOR, QuadraticRule, squared_distances
from fisher_gui.core.options import Options
from fisher_gui.i18n import N_, _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods.view import (
    Equation,
    Item,
    MethodView,
    OptionView,
    Scores,
    Solution,
    class_means,
    functions_table,
    greatest_wins,
    parameter,
)
from fisher_gui.present.tables.table import Number
from fisher_gui.present.wording import names, rules
from fisher_gui.present.wording.numbers import significant
from fisher_gui.present.wording.singular import singular_note

MAX_LISTED_DISTANCES = 5


def covariance_formula(options: Options) -> str:
    return f"{options[COVARIANCE]} {options[DIVISOR]}"


def _items(rule: QuadraticRule, analysis: Analysis) -> list[Item | Solution]:
    experiment, formula = analysis.experiment, covariance_formula(analysis.experiment.settings.options)
    items: list[Item | Solution] = [*class_means(analysis.training.scatters)]
    if experiment.settings.options[COVARIANCE] == "pooled":
        items.append(parameter("Σ", rule.densities[0].covariance, _("合并协方差矩阵"), formula))
    else:
        for number, density in enumerate(rule.densities, 1):
            items.append(parameter(f"Σ_{number}", density.covariance, _("各类的协方差矩阵"), formula))
    # Fisher's parameters have said so already.
    if experiment.settings.options[COVARIANCE] == "pooled" and "fisher" not in analysis.classifiers:
        items.append(Solution(singular_note(analysis)))
    if len(rule.densities) > 2:
        return [*items, Solution([*_functions(rule, analysis), greatest_wins(analysis)])]
    terms = [
        (Number(value, significant(value, 8)), factor)
        for value, factor in rules.quadratic_terms(experiment, rule)
    ]
    written = Equation("g(x)", terms) if terms else "g(x) = g₁(x) - g₂(x)"
    if not terms and experiment.settings.options[COVARIANCE] == "pooled":
        items += _functions(rule, analysis)
    return [*items, Solution([written, rules.quadratic_in_words(experiment, rule)])]


def _functions(rule: QuadraticRule, analysis: Analysis) -> list[Item]:
    """Return each class's gᵢ(x) multiplied out, if it has few enough terms."""
    factors = names.factor_names(analysis.experiment)
    is_pooled = analysis.experiment.settings.options[COVARIANCE] == "pooled"
    if len(factors) > rules.MAX_QUADRATIC_FEATURES and not is_pooled:
        return [_("gᵢ(x) 是由 Mᵢ 和 Σᵢ 确定的二次函数。")]
    functions = [
        rules.polynomial_terms(factors, 0 * square if is_pooled else square, linear, constant)
        for square, linear, constant in rule.class_polynomials()
    ]
    terms = max(([factor for _value, factor in function] for function in functions), key=len)
    by_term = [{factor: value for value, factor in function} for function in functions]
    coefficients = np.array([[function.get(term, 0.0) for term in terms] for function in by_term])
    table = functions_table(terms[:-1], coefficients, analysis)
    return (
        [
            table,
            _(
                "各类相同的二次项已略去。各判别函数同加一个常数不影响判别，"
                "所以常数项可能与教材或其他软件的相差同一个数。"
            ),
        ]
        if is_pooled
        else [table]
    )


def _json(rule: QuadraticRule, _analysis: Analysis) -> dict[str, Any]:
    return {
        "means": [density.mean.tolist() for density in rule.densities],
        "covariances": [density.covariance.tolist() for density in rule.densities],
    }


VIEW = MethodView(
    "Bayes",
    "#00875a",
    (4, 2),
    options={
        COVARIANCE.key: OptionView(
            N_("Bayes 协方差"),
            N_("每一类各用自己的协方差，各类共用一个，或假定各特征相互独立"),
            {"full": N_("各类单独"), "pooled": N_("各类合并"), "independent": N_("特征独立")},
        ),
        DIVISOR.key: OptionView(
            N_("协方差估计"),
            N_("无偏估计除以 N - 1（同 MATLAB），最大似然除以 N"),
            {"unbiased": N_("无偏估计"), "ml": N_("最大似然")},
        ),
    },
    items=_items,
    json=_json,
)


def _distances(rule: QuadraticRule, analysis: Analysis, values: Floats) -> Scores:
    """Return the squared distance to each class, or only the least if there are many."""
    distances = squared_distances(rule.densities, values)
    if len(distances) > MAX_LISTED_DISTANCES:
        return {_("最小的 D²"): distances.min(axis=0)}
    classes = names.short_names(analysis.experiment.class_names, 8)
    return {f"D²({name})": row for name, row in zip(classes, distances, strict=True)}


MAHALANOBIS = MethodView(
    N_("马氏距离"),
    "#ad1457",
    (6, 1.5, 3, 1.5),
    N_("判为马氏距离 Dᵢ 最小的一类，gᵢ(x) = -Dᵢ²/2，又称距离判别。协方差的取法与 Bayes 相同，不用先验概率。"),
    items=_items,
    json=_json,
    scores=_distances,
)
