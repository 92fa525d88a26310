"""How the classifiers that need little showing are shown."""

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers.linear import Linear
from fisher_gui.i18n import N_, _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods.view import (
    Item,
    MethodView,
    OptionView,
    Scores,
    Solution,
    class_means,
    function_items,
    linear_items,
    linear_json,
    parameter,
)

PARZEN = MethodView(
    N_("Parzen 窗"),
    "#8e44ad",
    (5, 1.5, 1, 1.5),
    N_("高斯窗；各特征先除以训练集的标准差；先验和损失与 Bayes 相同；窗宽默认按 Scott 规则选取。"),
    {"window": OptionView(N_("窗宽"), symbol="h")},
    items=lambda parzen, _analysis: [parameter("h", parzen.window, _("窗宽"), "window")],
    json=lambda parzen, _analysis: {"window": parzen.window},
)

NEAREST_NEIGHBOURS = MethodView(
    N_("k 近邻"),
    "#7a5c00",
    (1, 1.2),
    N_(
        "欧氏距离；各特征先除以训练集的标准差；与第 k 个近邻等距的样本都参加投票；"
        "票数相同时判为排在后面的一类。"
    ),
    {"neighbours": OptionView("k", symbol="k")},
    scores=lambda knn, _analysis, values: {_("得票比例"): 2 * knn.discriminants(values).max(axis=0)},
)


def _nearest_mean_items(machine: Linear, analysis: Analysis) -> list[Item | Solution]:
    scatters = analysis.training.scatters
    # gᵢ(x) = Mᵢᵀx − ½MᵢᵀMᵢ, as textbooks write it.
    functions = np.column_stack([scatters.means, -np.vecdot(scatters.means, scatters.means) / 2])
    return [
        *class_means(scatters),
        Solution([*function_items(functions, analysis), *linear_items(machine, analysis)]),
    ]


def _least_distance(_machine: Linear, analysis: Analysis, values: Floats) -> Scores:
    distances = [np.linalg.norm(values.T - mean, axis=1) for mean in analysis.training.scatters.means]
    return {_("距离"): np.min(distances, axis=0)}


NEAREST_MEAN = MethodView(
    N_("最近均值"),
    "#00838f",
    (2, 2),
    N_("判为均值离它最近的一类（欧氏距离，不缩放特征），又称最小距离分类器。"),
    items=_nearest_mean_items,
    json=linear_json,
    scores=_least_distance,
)

TYPED = MethodView(
    N_("我的答案"),
    "#c2185b",
    (5, 1.5, 1, 1.5, 1, 1.5),
    items=lambda rule, analysis: [Solution(linear_items(rule, analysis))],
    options={"rule": OptionView(N_("我的答案"), N_("核对自己的答案：先写 w，最后写阈值"))},
)
