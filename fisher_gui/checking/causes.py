"""The usual other ways to do each step, an entry each: right ones, other definitions, and mistakes."""

import math
from typing import Any

import numpy as np

from fisher_gui.checking.working import MISTAKE, OTHER_DEFINITION, RIGHT, Cause, Work, Working
from fisher_gui.core.arrays import Floats
from fisher_gui.i18n import N_

CAUSES: list[Cause] = []
# More than two classes have this mistake too.
NOT_LEADING_SENTENCE = N_("取到了特征值为 0 的特征向量。eig 的结果没有排序，要先按特征值从大到小排列。")


def _add(code: str, kind: str, symbols: str, sentence: str, *ways: Work) -> None:
    CAUSES.extend(Cause(code, kind, tuple(symbols.split()), work, sentence) for work in ways)


def _sample_odds(now: Working) -> float:
    return math.log(now.sizes[0] / now.sizes[1])


def _covariances(now: Working, ddof: int) -> Any:
    return sum(now.scatter(label) / max(now.sizes[label] - ddof, 1) for label in (0, 1))


def _regularised(now: Working, _label: int) -> Any:
    within = now.summed(1, 1)
    if "Sw" not in now.given or within.size == 1:
        return within
    added = float(now.given["Sw"][0] - within[0, 0])
    is_small = 0 < added < np.trace(within) / 20
    return within + added * np.eye(len(within)) if is_small else within


def _with_ridge(now: Working, _label: int) -> Any:
    """Return w with a power of ten added to Sw's diagonal: the one that comes nearest to the student's."""
    ridges = 10.0 ** -np.arange(1, 7)[:, None, None] * np.eye(len(now.gap))
    try:
        found = np.linalg.solve(now["Sw"] + ridges, now.gap)
    except np.linalg.LinAlgError:
        return now.solved(now.gap)
    cosines = found @ now.given.get("w", now.gap) / np.linalg.norm(found, axis=1)
    return found[np.abs(cosines).argmax()]


def _broadcast(now: Working, label: int, is_transposed: bool) -> Any:
    """Return the sum of D·Dᵀ, or of Dᵀ·D, where each sample has given a matrix D[i, j] = x[j] - M[i]."""
    scatter = now.classes[label]
    gaps = scatter.mean[None, :] - now[f"M{label + 1}"][:, None]
    if is_transposed:
        return scatter.size * gaps.T @ gaps + len(gaps) * scatter.matrix
    return scatter.size * gaps @ gaps.T + np.trace(scatter.matrix)


def _off_by_one_number(now: Working, symbol: str, matrix: Floats) -> Any:
    """Return the matrix with one number added to every entry: the one, not 0, that the student's step has."""
    added = now.given[symbol][0] - matrix[0, 0] if symbol in now.given and matrix.size > 1 else np.nan
    return matrix + (added if abs(added) > 1e-3 * matrix[0, 0] else np.nan)


def _null_direction(now: Working, _label: int) -> Any:
    """Return the student's w without what it has of M₁ - M₂, which leaves such an eigenvector as it is."""
    given = now.given.get("w", np.full(len(now.gap), np.nan))
    return given - now.gap * (given @ now.gap) / (now.gap @ now.gap)


def _unseen_part(now: Working) -> Any:
    """Return what the student's w has in a singular Sw's null space, or NaN."""
    given = now.given.get("w")
    if given is None or not now.classes.is_singular:
        return np.full(len(now.gap), np.nan)
    return given - now.solved(now["Sw"] @ given)


def _other_solution(now: Working, _label: int) -> Any:
    """Return the solution of Sw·w = M₁ - M₂ that is nearest to the student's, if all decide alike."""
    unseen = _unseen_part(now)
    if np.isnan(unseen).any() or now.classes.differ_where_none_varies:
        return np.full(len(now.gap), np.nan)
    shortest = now.solved(now.gap)
    return shortest + unseen * (shortest @ now.gap) / (now.given["w"] @ now.gap)


def _densities_cross(now: Working, ddof: int) -> Any:
    """Return where normal curves fitted to the two projected classes meet, between their means."""
    means = now.classes.means @ now["w"]
    variances = np.array(
        [now["w"] @ scatter.matrix @ now["w"] / max(scatter.size - ddof, 1) for scatter in now.classes]
    )
    terms = np.array([1 / variances, -2 * means / variances, means**2 / variances + np.log(variances)])
    roots = np.roots(terms[:, 0] - terms[:, 1]).real if np.isfinite(terms).all() else ()
    return min(roots, key=lambda root: abs(root - means.mean()), default=np.nan)


for _symbol in ("M1", "M2"):
    _add(
        "wrong_count",
        MISTAKE,
        _symbol,
        N_("求均值时，把一类的总和除以了另一类的样本数。"),
        lambda now, label: now.classes[label].mean * now.sizes[label] / now.sizes[1 - label],
    )
_add(
    "integer_division",
    MISTAKE,
    "M1 M2",
    N_("均值的小数部分丢了：用了整数除法，或把均值存进了整数数组。"),
    lambda now, label: np.trunc(now.classes[label].mean),
)
_add(
    "not_divided",
    MISTAKE,
    "M1 M2",
    N_("求均值时只求了和，没有除以样本数。"),
    lambda now, label: now.classes[label].mean * now.sizes[label],
)
_add(
    "covariances",
    OTHER_DEFINITION,
    "S1 S2",
    N_(
        "用的是协方差矩阵（除以了样本数）。有的教材这样定义，不算错；"
        "两类样本数不同时，它们相加得到的 w 与这里的不同。"
    ),
    lambda now, label: now.scatter(label) / max(now.sizes[label] - 1, 1),
    lambda now, label: now.scatter(label) / now.sizes[label],
)
_add(
    "multiple",
    OTHER_DEFINITION,
    "S1 S2",
    N_("离散度矩阵多了一个常数因子。两类的因子相同时，不改变 w 的方向。"),
    lambda now, label: now.times(f"S{label + 1}", now.scatter(label)),
)
_add(
    "not_centred",
    MISTAKE,
    "S1 S2",
    N_("求离散度矩阵时，没有先减去均值。"),
    lambda now, label: now.scatter_about(label, 0),
)
_add(
    "broadcast",
    MISTAKE,
    "S1 S2",
    N_("样本和均值一个是行、一个是列，相减时被广播成了矩阵。请先让它们的形状一致。"),
    lambda now, label: _broadcast(now, label, False),
    lambda now, label: _broadcast(now, label, True),
)
_add(
    "inner_product",
    MISTAKE,
    "S1 S2",
    N_("向量与它的转置相乘时，算成了内积。应当是列乘行；numpy 的一维数组转置后不变。"),
    lambda now, label: np.full_like(now.scatter(label), np.trace(now.scatter(label))),
    lambda now, label: _off_by_one_number(now, f"S{label + 1}", now.scatter_about(label, 0)),
)
_add(
    "one_mean_for_both",
    MISTAKE,
    "S2",
    N_("求 S₂ 时减去的是 M₁，应当减去 M₂。"),
    lambda now, _label: now.scatter_about(1, now["M1"]),
)
_add(
    "one_class_for_both",
    MISTAKE,
    "S2",
    N_("求 S₂ 时用的是第一类的样本。"),
    lambda now, _label: now.scatter_about(0, now["M2"]),
)
_add(
    "about_total_mean",
    MISTAKE,
    "S1 S2",
    N_("求各类的离散度矩阵时，减去的是全体样本的均值，应当减去这一类自己的均值。"),
    lambda now, label: now.times(f"S{label + 1}", now.scatter_about(label, now.classes.total.mean)),
)
_add(
    "over_all_samples",
    MISTAKE,
    "S1 S2",
    N_("求一类的离散度矩阵时，对全体样本求了和，应当只用这一类的样本。"),
    lambda now, label: sum(now.scatter_about(summed, now[f"M{label + 1}"]) for summed in (0, 1)),
)
_add(
    "pooled_covariance",
    RIGHT,
    "Sw",
    N_("Sw 除以了一个常数（如合并协方差），只改变 w 的长度，不改变方向。"),
    lambda now, _label: now.classes.within.matrix / (now.total - 2),
    lambda now, _label: now.classes.within.matrix / now.total,
    lambda now, _label: now.summed(0.5, 0.5),
)
_add(
    "total_scatter",
    RIGHT,
    "Sw",
    N_("用总离散度矩阵代替了 Sw，得到的 w 方向相同。"),
    lambda now, _label: now.classes.total.matrix,
    lambda now, _label: now.classes.total.matrix / (now.total - 1),
    lambda now, _label: now.classes.total.matrix / now.total,
)
_add(
    "covariances",
    OTHER_DEFINITION,
    "Sw",
    N_("Sw 取的是两类协方差矩阵之和。有的教材这样定义，不算错；两类样本数不同时，得到的 w 与这里的不同。"),
    lambda now, _label: _covariances(now, 1),
    lambda now, _label: _covariances(now, 0),
)
_add(
    "weighted_scatters",
    OTHER_DEFINITION,
    "Sw",
    N_("Sw 取的是 P₁S₁ + P₂S₂。有的教材这样定义，不算错；得到的 w 与这里的不同。"),
    lambda now, _label: now.summed(now.sizes[0] / now.total, now.sizes[1] / now.total),
    lambda now, _label: now.summed(*now.priors),
)
_add(
    "multiple",
    RIGHT,
    "Sw",
    N_("Sw 多了一个常数因子，只改变 w 的长度，不改变方向。"),
    lambda now, _label: now.times("Sw", now.summed(1, 1)),
    lambda now, _label: now.times("Sw", now.classes.within.matrix),
)
_add(
    "regularised",
    RIGHT,
    "Sw",
    N_("Sw 的对角线上加了一个小常数，这是防止它不可逆的常用做法。"),
    _regularised,
)
_add(
    "one_scatter",
    MISTAKE,
    "Sw",
    N_("Sw 里只有一类的离散度矩阵：漏加了另一类的，或两个矩阵用了同一类的样本。"),
    lambda now, _label: now["S1"],
    lambda now, _label: now["S2"],
)
_add(
    "scatters_subtracted",
    MISTAKE,
    "Sw",
    N_("把 S₁ 和 S₂ 相减了，应当相加。"),
    lambda now, _label: now.summed(1, -1),
)
_add(
    "scaled_between",
    OTHER_DEFINITION,
    "Sb",
    N_("Sb 多了一个常数因子。有的教材这样定义，不影响 w。"),
    lambda now, _label: np.outer(now.gap, now.gap) * math.prod(now.sizes) / now.total,
    lambda now, _label: now.times("Sb", np.outer(now.gap, now.gap)),
)
_add(
    "not_the_gap",
    MISTAKE,
    "Sb",
    N_("Sb 应当是 M₁ - M₂ 与自身的外积，你的程序用的不是这个差向量。"),
    lambda now, _label: np.outer(now["M1"], now["M2"]),
    lambda now, _label: np.outer(now["M2"], now["M1"]),
    lambda now, _label: np.outer(now["M1"] + now["M2"], now["M1"] + now["M2"]),
)
_add(
    "regularised",
    OTHER_DEFINITION,
    "w",
    N_("Sw 的对角线上加了一个小常数，这是防止它不可逆的常用做法。"),
    _with_ridge,
)
_add(
    "other_solution",
    OTHER_DEFINITION,
    "w",
    N_("Sw 是奇异的，w 不唯一。你的 w 不是伪逆给出的那一个，但判别结果相同。"),
    _other_solution,
)
_add(
    "singular_inverted",
    MISTAKE,
    "w",
    N_("Sw 是奇异的，对它求逆得到的 w 由舍入误差决定。请改用伪逆。"),
    lambda now, _label: _unseen_part(now),
)
_add(
    "not_leading",
    MISTAKE,
    "w",
    NOT_LEADING_SENTENCE,
    _null_direction,
)
_add(
    "no_inverse",
    MISTAKE,
    "w",
    N_("求 w 时没有对 Sw 求逆。"),
    lambda now, _label: now["Sw"] @ now.gap,
)
_add(
    "elementwise_inverse",
    MISTAKE,
    "w",
    N_("对 Sw 的每个元素取了倒数（如 1 ./ Sw、Sw ** -1），这不是逆矩阵。"),
    lambda now, _label: (1 / now["Sw"]) @ now.gap,
)
_add(
    "mean_gap",
    MISTAKE,
    "w",
    N_("w 就是 M₁ - M₂，漏乘了 Sw 的逆矩阵。"),
    lambda now, _label: now.gap,
)
_add(
    "means_added",
    MISTAKE,
    "w",
    N_("求 w 时把两类的均值相加了，应当相减。"),
    lambda now, _label: now.solved(now["M1"] + now["M2"]),
)
_add(
    "weighted",
    RIGHT,
    "threshold",
    N_("用的是加权阈值。"),
    lambda now, _label: now.between(*now.sizes) / now.total,
)
_add(
    "prior",
    RIGHT,
    "threshold",
    N_("用的是先验修正阈值。"),
    lambda now, _label: now.between(0.5, 0.5) - now.prior_term(_sample_odds(now)),
    lambda now, _label: now.between(0.5, 0.5) - now.prior_term(now.log_odds),
)
_add(
    "prior_weighted",
    OTHER_DEFINITION,
    "threshold",
    N_("阈值取的是 P₁m̃₁ + P₂m̃₂。有的教材这样定义，不算错。"),
    lambda now, _label: now.between(*now.priors),
)
_add(
    "densities_cross",
    OTHER_DEFINITION,
    "threshold",
    N_("阈值取在两类投影的正态密度曲线相交处。有的教材这样定义，不算错。"),
    lambda now, _label: _densities_cross(now, 0),
    lambda now, _label: _densities_cross(now, 1),
)
_add(
    "not_halved",
    MISTAKE,
    "threshold",
    N_("两类投影均值相加后，没有除以 2。"),
    lambda now, _label: now.between(1, 1),
)
_add(
    "missing_brackets",
    MISTAKE,
    "threshold",
    N_("少了括号：只有第二类的投影均值除以了 2。"),
    lambda now, _label: now.between(1, 0.5),
)
_add(
    "half_difference",
    MISTAKE,
    "threshold",
    N_("阈值取了两类投影均值之差的一半，应当取和的一半。"),
    lambda now, _label: now.between(0.5, -0.5),
)
_add(
    "crossed_weights",
    MISTAKE,
    "threshold",
    N_("加权阈值的权重放反了：第一类的投影均值应乘 N₁，第二类的应乘 N₂。"),
    lambda now, _label: now.between(*now.sizes[::-1]) / now.total,
)
_add(
    "logarithm_added",
    MISTAKE,
    "threshold",
    N_("先验修正项的符号反了：应当减去 ln(P₁/P₂) / (N - 2)。"),
    lambda now, _label: now.between(0.5, 0.5) + now.prior_term(_sample_odds(now)),
    lambda now, _label: now.between(0.5, 0.5) + now.prior_term(now.log_odds),
)
_add(
    "negated",
    MISTAKE,
    "threshold",
    N_("阈值的符号反了。这个数是 w₀；阈值 = -w₀。"),
    lambda now, _label: -now.between(0.5, 0.5),
    lambda now, _label: -now.between(*now.sizes) / now.total,
)
