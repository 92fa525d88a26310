"""How the K-L transform is shown."""

import math
from typing import Any

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.karhunen_loeve import AXIS, KarhunenLoeve
from fisher_gui.i18n import N_, _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods.view import (
    Item,
    MethodView,
    OptionView,
    Scores,
    Solution,
    linear_items,
    linear_json,
    parameter,
)
from fisher_gui.present.tables.table import Cell, Heading, Table, measure, rate

MAX_LISTED_VECTORS = 12


def _eigenvalue_table(kl: KarhunenLoeve) -> Table:
    eigenvalues = kl.eigenvalues.clip(0)
    headings = [Heading(""), Heading(_("特征值 γ")), Heading(_("贡献率") if kl.ratios is None else "J")]
    if kl.ratios is None:
        last = list(map(rate, (eigenvalues / eigenvalues.sum()).tolist()))
    else:
        last = list(map(measure, kl.ratios.tolist()))
    rows: list[list[Cell]] = [
        [f"u{number}", measure(value), cell]
        for number, (value, cell) in enumerate(zip(eigenvalues.tolist(), last, strict=True), 1)
    ]
    return Table(_("各特征向量对应的特征值"), headings, rows)


def _items(kl: KarhunenLoeve, analysis: Analysis) -> list[Item | Solution]:
    items: list[Item | Solution]
    if kl.between is None:
        formula, meaning = "kl", _("K-L 方向（第一主成分，单位向量）")
        items = [parameter("Σ", kl.covariance, _("全体样本的协方差矩阵"), "total covariance")]
    else:
        formula, meaning = (
            "kl within",
            _("K-L 方向（J 最大的特征向量 u{number}）").format(number=kl.chosen + 1),
        )
        items = [
            parameter("Σ_w", kl.covariance, _("类内协方差矩阵"), formula),
            parameter("S_b", kl.between, _("类间离散度矩阵"), "kl between"),
        ]
    if len(kl.eigenvectors) <= MAX_LISTED_VECTORS:
        numbered = enumerate(kl.eigenvectors, 1)
        items += (parameter(f"u_{number}", vector, _("单位特征向量"), formula) for number, vector in numbered)
    else:
        items.append(parameter("U^T", kl.eigenvectors, _("单位特征向量（每行一个）"), formula))
    is_pair = analysis.training.class_count == 2
    projected = enumerate((analysis.training.scatters.means @ kl.direction).tolist(), 1)
    return [
        *items,
        _eigenvalue_table(kl),
        Solution([parameter("u", kl.direction, meaning, formula)]),
        *(
            parameter(f"m\u0303_{number}", mean, _("各类均值的投影"), "m\u0303_i = u^TM_i")
            for number, mean in projected
        ),
        Solution(linear_items(kl, analysis) if is_pair else [_("判为投影均值离 y = uᵀx 最近的一类。")]),
    ]


def _json(kl: KarhunenLoeve, analysis: Analysis) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "direction": kl.direction.tolist(),
        "eigenvalues": kl.eigenvalues.tolist(),
        "eigenvectors": kl.eigenvectors.tolist(),
        "covariance": kl.covariance.tolist(),
    }
    if kl.ratios is not None:
        fields["ratios"] = [None if math.isnan(ratio) else ratio for ratio in kl.ratios.tolist()]
    return fields | linear_json(kl, analysis)


def _projections(kl: KarhunenLoeve, _analysis: Analysis, values: Floats) -> Scores:
    return {"y = uᵀx": kl.direction @ values}


VIEW = MethodView(
    N_("K-L 变换"),
    "#666666",
    (9, 3),
    N_("投影到 K-L 方向 u 上（不缩放特征），判为投影均值离它最近的一类。分界线与 u 垂直。"),
    {
        AXIS.key: OptionView(
            N_("K-L 方向"),
            N_("全体样本方差最大的方向，或类内协方差矩阵的特征向量中最能区分各类均值的一个"),
            {"principal": N_("第一主成分"), "class-means": N_("利用类均值信息")},
        )
    },
    _items,
    _json,
    scores=_projections,
    boundary_title=N_("K-L 分界线"),
)
