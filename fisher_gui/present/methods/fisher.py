"""How Fisher's discriminant is shown."""

from typing import Any

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.base import Classifier
from fisher_gui.core.classifiers.fisher import SCHEME, by_pairs, count_singular_pairs, directions
from fisher_gui.core.classifiers.fisher_two import THRESHOLD, Fisher
from fisher_gui.core.classifiers.linear import LinearMachine, PairVote
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.scatter import ClassScatters
from fisher_gui.i18n import N_, _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods.view import (
    Item,
    MethodView,
    OptionView,
    Parameter,
    Scores,
    Solution,
    Subheading,
    class_means,
    linear_items,
    linear_json,
    pairs_table,
    parameter,
)
from fisher_gui.present.tables.table import Cell, Heading, Number, Table
from fisher_gui.present.wording import names, rules
from fisher_gui.present.wording.numbers import percent, significant
from fisher_gui.present.wording.singular import singular_note

MAX_PAIRED_CLASSES, MAX_SCORES = 6, 3
THRESHOLD_NAMES = {"midpoint": N_("中点"), "weighted": N_("加权"), "prior": N_("先验修正")}


def rule_of_many(options: Options) -> str:
    """Return how a sample is decided among more than two classes, as a sentence."""
    has_priors = options[THRESHOLD] == "prior"
    if options[SCHEME] == "pairs" and has_priors:
        return _(
            "每两类各用自己的 w 和阈值判别一次，判为得票最多的一类。"
            "阈值含先验修正项，它正比于两类的 ln Pᵢ 之差，Pᵢ 为先验概率。"
        )
    if options[SCHEME] == "pairs":
        return _("每两类各用自己的 w 和阈值判别一次，判为得票最多的一类。")
    if has_priors:
        return _(
            "投影到各判别方向上，判为 ln Pᵢ - Dᵢ²/2 最大的一类。"
            "Dᵢ 为投影后到第 i 类均值的距离，Pᵢ 为先验概率。"
        )
    return _("投影到各判别方向上，判为均值离它最近的一类。")


def _items(classifier: Classifier, analysis: Analysis) -> list[Item | Solution]:
    return _of_two(classifier, analysis) if isinstance(classifier, Fisher) else _of_many(analysis)


def _of_two(fisher: Fisher, analysis: Analysis) -> list[Item | Solution]:
    rule, digits = analysis.experiment.settings.options[THRESHOLD], analysis.digits_of(fisher)
    unit = fisher.at_unit_length()
    projected = [float(fisher.weights @ scatter.mean) for scatter in fisher.scatters]
    formula = "singular w" if fisher.scatters.is_singular else "w"
    weights = parameter("w", fisher.weights, _("最佳投影方向"), formula, digits)
    threshold = names.qualified(_("阈值"), _(THRESHOLD_NAMES[rule]))
    written = [item for item in linear_items(fisher, analysis) if not isinstance(item, Parameter)]
    # Three thresholds that are one say nothing.
    has_others = len({significant(choice.value, digits) for choice in analysis.thresholds.values()}) > 1
    return [
        *_intermediates(fisher.scatters, "Sw"),
        parameter("S_b", fisher.between_scatter, _("类间离散度矩阵"), "Sb"),
        Solution(singular_note(analysis)),
        # A long w would push the rest of a panel out of sight.
        weights if len(fisher.weights) > rules.MAX_WRITTEN_FEATURES else Solution([weights]),
        *(parameter(f"m\u0303_{at}", mean, _("各类均值的投影"), "m") for at, mean in enumerate(projected, 1)),
        parameter("J(w)", fisher.criterion(fisher.weights), _("Fisher 准则函数"), "J"),
        Solution([parameter("y_0", fisher.threshold, threshold, rule, digits), *written]),
        Solution([thresholds_table(analysis)] if has_others else []),
        Subheading(_("化为单位长度")),
        parameter("w^*", unit.weights, _("单位长度的 w"), "unit w", digits),
        parameter("y_0^*", unit.threshold, _("相应的阈值"), "unit w", digits),
    ]


def _of_many(analysis: Analysis) -> list[Item | Solution]:
    scatters = analysis.training.scatters
    found, numbered = directions(scatters), range(1, len(scatters))
    shares: list[list[Cell]] = [
        [f"LD{at}", Number(value, significant(value)), Number(share, percent(share))]
        for at, value, share in zip(numbered, found.eigenvalues.tolist(), found.shares.tolist(), strict=False)
    ]
    solution: list[Item] = [
        *singular_note(analysis),
        *(
            parameter(f"LD_{at}", vector, _("判别方向"), "directions")
            for at, vector in zip(numbered, found.vectors, strict=False)
        ),
        Table(_("各判别方向的特征值"), [Heading(text) for text in ("", _("特征值"), _("贡献率"))], shares),
        rule_of_many(analysis.experiment.settings.options),
    ]
    return [
        *_intermediates(scatters, "Sw of many"),
        parameter("M", scatters.total.mean, _("全体样本的均值向量"), "total mean"),
        parameter("S_b", found.between_scatter, _("类间离散度矩阵"), "Sb of many"),
        Solution(solution),
        *_pair_items(analysis),
    ]


def _pair_items(analysis: Analysis) -> list[Item]:
    """Return the rule between each two classes, unless there are many and they decide nothing."""
    settings = analysis.experiment.settings
    if len(settings.classes) > MAX_PAIRED_CLASSES and settings.options[SCHEME] != "pairs":
        return []
    if (pairs := _pairs(analysis)) is None:
        return [_("有两类之间求不出 w，无法列出每两类之间的 w 和阈值。")]
    items: list[Item] = [pairs_table(pairs, analysis)]
    if count := count_singular_pairs(pairs):
        items.append(_("其中有 {count} 对类别的 Sw 是奇异的，用了伪逆。").format(count=count))
    return items


def _pairs(analysis: Analysis) -> PairVote | None:
    try:
        return by_pairs(analysis.training.scatters, analysis.experiment.settings.options)
    except ProblemError:
        return None


def _intermediates(scatters: ClassScatters, within_formula: str) -> list[Item]:
    classes = list(enumerate(scatters, 1))
    return [
        *(
            Parameter(f"N_{at}", np.array([[scatter.size]], float), _("各类的样本数"), "N = ∑_i N_i", 0)
            for at, scatter in classes
        ),
        *class_means(scatters),
        *(
            parameter(f"S_{at}", scatter.matrix, _("各类的离散度矩阵（不除以样本数）"), "S")
            for at, scatter in classes
        ),
        parameter("S_w", scatters.within.matrix, _("总类内离散度矩阵"), within_formula),
    ]


def thresholds_table(analysis: Analysis) -> Table:
    """Return the three threshold rules side by side, with their errors on each set."""
    experiment, thresholds = analysis.experiment, analysis.thresholds
    headings = [Heading(""), *(Heading(_(THRESHOLD_NAMES[rule])) for rule in thresholds)]
    digits = analysis.digits["fisher"]
    values = (
        Number(threshold.value, significant(threshold.value, digits)) for threshold in thresholds.values()
    )
    rows: list[list[Cell]] = [[_("阈值"), *values]]
    for index, usable in enumerate(analysis.sets):
        if len(usable.samples):
            rows.append(
                [
                    names.set_title(experiment, index),
                    *(threshold.confusions[index].errors for threshold in thresholds.values()),
                ]
            )
    title = names.by_subject(experiment, _("三种阈值及其错分人数"), _("三种阈值及其错分数"))
    return Table(title, headings, rows, 1 + list(thresholds).index(experiment.settings.options[THRESHOLD]))


def _json(classifier: Classifier, analysis: Analysis) -> dict[str, Any]:
    scatters = analysis.training.scatters
    shared = {
        "means": scatters.means.tolist(),
        "scatters": [scatter.matrix.tolist() for scatter in scatters],
        "within_scatter": scatters.within.matrix.tolist(),
        "rank": scatters.within_inverse.rank,
    }
    if isinstance(classifier, Fisher):
        unit = classifier.at_unit_length()
        return {
            "w": classifier.weights.tolist(),
            "thresholds": {name: threshold.value for name, threshold in analysis.thresholds.items()},
            **shared,
            "between_scatter": classifier.between_scatter.tolist(),
            "criterion": classifier.criterion(classifier.weights),
            "unit_w": unit.weights.tolist(),
            "unit_threshold": unit.threshold,
        }
    found, pairs = directions(scatters), _pairs(analysis)
    return {
        "directions": found.vectors.tolist(),
        "eigenvalues": found.eigenvalues.tolist(),
        **(linear_json(pairs, analysis) if pairs else {"pairs": []}),
        **shared,
        "between_scatter": found.between_scatter.tolist(),
    }


def _scores(classifier: Classifier, analysis: Analysis, values: Floats) -> Scores:
    """Return the first discriminant scores, measured from the mean of all the training samples."""
    if not isinstance(classifier, LinearMachine):
        return {}
    scatters = analysis.training.scatters
    scores = directions(scatters).vectors[:MAX_SCORES] @ (values - scatters.total.mean[:, None])
    return {f"LD{number}": row for number, row in enumerate(scores, 1)}


VIEW = MethodView(
    "Fisher",
    "#111111",
    (),
    options={
        THRESHOLD.key: OptionView(N_("Fisher 的阈值"), choices=THRESHOLD_NAMES),
        SCHEME.key: OptionView(
            N_("多类判别"),
            N_("多于两类时：投影后判为均值最近的一类，或两两判别后投票"),
            {"projection": N_("投影到判别方向"), "pairs": N_("两两判别后投票")},
        ),
    },
    items=_items,
    json=_json,
    scores=_scores,
)
