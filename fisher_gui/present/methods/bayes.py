"""How the Bayes classifier is shown."""

from typing import Any

from fisher_gui.core.classifiers.bayes import COVARIANCE, DIVISOR, Bayes
from fisher_gui.core.options import Options
from fisher_gui.i18n import N_, _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods.view import Equation, Item, MethodView, OptionView, class_means, parameter
from fisher_gui.present.tables.table import Number
from fisher_gui.present.wording import rules
from fisher_gui.present.wording.numbers import significant


def covariance_formula(options: Options) -> str:
    return f"{options[COVARIANCE]} {options[DIVISOR]}"


def _items(bayes: Bayes, analysis: Analysis) -> list[Item]:
    experiment, formula = analysis.experiment, covariance_formula(analysis.experiment.settings.options)
    items: list[Item] = [*class_means(analysis.training.scatters)]
    for at, own in enumerate(bayes.densities, 1):
        items.append(parameter(f"Σ_{at}", own.covariance, _("各类的协方差矩阵"), formula))
    if len(bayes.densities) > 2:
        return [*items, _("判为 λᵢP(ωᵢ|x) 最大的一类。")]
    terms = [
        (Number(value, significant(value, 8)), factor)
        for value, factor in rules.quadratic_terms(experiment, bayes)
    ]
    return [
        *items,
        Equation("g(x)", terms) if terms else "g(x) = g₁(x) - g₂(x)",
        rules.quadratic_in_words(experiment, bayes),
    ]


def _json(bayes: Bayes, _analysis: Analysis) -> dict[str, Any]:
    return {
        "means": [own.mean.tolist() for own in bayes.densities],
        "covariances": [own.covariance.tolist() for own in bayes.densities],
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
