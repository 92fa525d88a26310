"""What a report teaches of each method: its full name, its aim, its theory, and a question to discuss."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fisher_gui.core.classifiers.corrections import MAX_PASSES
from fisher_gui.core.classifiers.fisher import SCHEME
from fisher_gui.core.classifiers.fisher_two import THRESHOLD
from fisher_gui.core.classifiers.karhunen_loeve import AXIS
from fisher_gui.core.classifiers.least_squares import MAX_STEPS
from fisher_gui.core.classifiers.parzen import WINDOW
from fisher_gui.core.classifiers.perceptron import MODE, STANDARDISE
from fisher_gui.i18n import N_, _
from fisher_gui.model.settings import Settings
from fisher_gui.present.methods.bayes import covariance_formula
from fisher_gui.present.methods.fisher import THRESHOLD_NAMES, rule_of_many
from fisher_gui.present.methods.view import Formula
from fisher_gui.present.wording import names
from fisher_gui.present.wording.formulas import FORMULAS

Theory = Iterator[Formula | str]


class Lesson(NamedTuple):
    """The texts are translated where they are shown."""

    title: str
    aim: str
    theory: Callable[[Settings], Theory]  # of the variant that those settings use
    question: str = ""


def _formula(lead: str, key: str) -> Formula:
    return Formula(lead, FORMULAS[key])


def _is_pair(settings: Settings) -> bool:
    return len(settings.classes) == 2


def _means() -> Formula:
    return _formula(_("各类的均值向量"), "M")


def _scatters() -> Theory:
    yield _means()
    yield _formula(_("各类的离散度矩阵（不除以样本数）"), "S")


def _fisher(settings: Settings) -> Theory:
    yield _(
        "Fisher 线性判别把样本投影到低维空间再分类。好的投影方向应使各类的均值相距尽量远，"
        "同时每一类内部尽量集中。前者用类间离散度衡量，后者用类内离散度衡量，"
        "使两者之比最大的方向就是最佳投影方向。"
    )
    yield from _scatters()
    yield from _fisher_of_two() if _is_pair(settings) else _fisher_of_many(settings)


def _fisher_of_two() -> Theory:
    yield _formula(_("两类时，总类内离散度矩阵"), "Sw")
    yield _formula(_("类间离散度矩阵"), "Sb")
    yield _formula(_("Fisher 准则函数"), "J")
    yield _formula(_("令 J(w) 对 w 的导数为零，略去不影响方向的常数因子，得到最佳投影方向"), "w")
    yield _formula(_("各类均值的投影"), "m")
    yield _("投影之后，只要在直线上取一个阈值就能分类。常用的取法有三种，其中 Pᵢ 为第 i 类的先验概率。")
    for rule in THRESHOLD.choices:
        yield _formula(names.qualified(_("阈值"), _(THRESHOLD_NAMES[rule])), rule)
    yield _formula(_("判别函数大于 0 时判为第一类，否则判为第二类"), "G")


def _fisher_of_many(settings: Settings) -> Theory:
    yield _formula(_("多类时，总类内离散度矩阵"), "Sw of many")
    yield _formula(_("全体样本的均值向量"), "total mean")
    yield _formula(_("类间离散度矩阵"), "Sb of many")
    lead = _(
        "K 个类别最多有 K - 1 个判别方向 LD1、LD2……它们依次是下式中最大的几个特征值 γ 所对应的特征向量 v"
    )
    yield _formula(lead, "directions")
    if settings.options[SCHEME] == "pairs":
        rule = settings.options[THRESHOLD]
        yield _formula(_("第 i 类与第 j 类（i < j）之间的投影方向"), "pair w")
        yield _formula(names.qualified(_("阈值"), _(THRESHOLD_NAMES[rule])), f"pair {rule}")
        yield _formula(_("判别函数大于 0 时第 i 类得一票，否则第 j 类得一票"), "pair G")
    else:
        yield _formula(_("投影后，样本到第 i 类均值的距离的平方"), "distance")
    yield rule_of_many(settings.options)


def _covariances(settings: Settings) -> Theory:
    if "fisher" not in settings.methods:
        yield from _scatters()
        if covariance_formula(settings.options).startswith("pooled"):
            yield _formula(_("总类内离散度矩阵"), "Sw of many")
    yield _formula(_("各类的协方差矩阵"), covariance_formula(settings.options))


def _bayes(settings: Settings) -> Theory:
    yield _(
        "Bayes 判别先估计各类的类条件概率密度，再结合先验概率，把样本判为风险最小的一类；"
        "各类损失相同时，就是后验概率最大的一类。在正态分布下，各类的协方差矩阵不同时，"
        "决策面是二次曲面；相同时是超平面。"
    )
    yield from _covariances(settings)
    yield _formula(_("设各类都服从正态分布，P 为先验概率，λ 为把该类判错的损失，判为下式最大的一类"), "gi")


def _standardised() -> str:
    return _("先把各特征减去训练集的均值、除以它的标准差，得到 z。")


def _parzen(settings: Settings) -> Theory:
    yield _(
        "Parzen 窗法不假定分布的形式，而是在每个训练样本处放一个高斯窗，用它们的平均来估计各类的概率密度。"
    )
    yield _standardised()
    yield _formula(_("窗宽为 h、特征数为 d 时，第 i 类的密度"), "parzen")
    if settings.options[WINDOW] is None:
        yield _formula(_("窗宽按 Scott 规则选取"), "window")
    yield _formula(_("P 为先验概率，λ 为把该类判错的损失，判为下式最大的一类"), "parzen g")


def _neighbours(_settings: Settings) -> Theory:
    yield _standardised()
    yield _formula(
        _("按欧氏距离找出离 z 最近的 k 个训练样本，其中第 i 类有 kᵢ 个。判为下式最大的一类"), "knn"
    )
    yield _("与第 k 个近邻等距的样本都参加投票；票数相同时判为排在后面的一类。")


def _mahalanobis(settings: Settings) -> Theory:
    yield _("距离判别把样本判给离它最近的一类。马氏距离计入了各特征的方差和相关性，所以与特征的单位无关。")
    yield from _covariances(settings)
    yield _formula(_("样本到第 i 类的马氏距离的平方"), "mahalanobis")
    yield _("判为 Dᵢ 最小的一类，也就是 gᵢ(x) = -Dᵢ²/2 最大的一类。各类的协方差相同时，决策面是超平面。")


def _class_means_axis() -> Theory:
    yield _("利用类均值信息的 K-L 变换，先求类内协方差矩阵的特征向量，再从中选出最能区分各类均值的一个。")
    yield _formula(
        _("Σᵢ 为第 i 类的协方差矩阵（无偏估计），Pᵢ 为先验概率，类内协方差矩阵及其特征向量"), "kl within"
    )
    yield _formula(_("Mᵢ 为第 i 类的均值向量，类间离散度矩阵"), "kl between")
    yield _formula(_("取使下式最大的特征向量作为 u，把样本投影为 y = uᵀx"), "kl ratio")
    yield _("判为投影均值离 y 最近的一类。")


def _karhunen_loeve(settings: Settings) -> Theory:
    if settings.options[AXIS] == "class-means":
        yield from _class_means_axis()
        return
    yield _("这里的 K-L 变换不利用类别信息，只寻找全体样本方差最大的方向，也就是第一主成分。")
    yield _formula(_("M 为全体样本的均值向量，全体样本的协方差矩阵"), "total covariance")
    yield _formula(_("取最大的特征值 γ₁ 所对应的单位特征向量 u，把样本投影到它上面"), "kl")
    yield _("判为投影均值离 y 最近的一类。")


def _nearest_mean(_settings: Settings) -> Theory:
    yield _("最小距离分类器（最近均值法）用均值代表每一类，把样本判给均值离它最近（欧氏距离）的一类。")
    yield _means()
    yield _formula(_("展开距离的平方，略去与类别无关的项，等价于判为下式最大的一类"), "nearest mean")


def _augmented() -> str:
    return _(
        "把样本写成增广向量 y = (x, 1)，第二类的 y 再取负号（规范化），增广权向量记为 a = (w, w₀)。"
        "这样，判别函数 G(x) = wᵀx + w₀ 把样本正确分类，等价于 aᵀy > 0。"
    )


def _by_votes() -> str:
    return _("多类时，每两类训练一个判别函数，判为得票最多的一类。")


def _perceptron(settings: Settings) -> Theory:
    yield from _perceptron_machine() if settings.options[MODE] == "machine" else _perceptron_of_two(settings)
    text = _(
        "没有错分时停止。样本线性可分时，有限次修正后必定收敛；{passes} 轮后仍未收敛，则取错分最少的一轮。"
    )
    yield text.format(passes=MAX_PASSES)
    if settings.options[STANDARDISE]:
        yield _("训练前先把各特征标准化，得到的 a 再换算回原来的单位。")
    if not _is_pair(settings) and settings.options[MODE] != "machine":
        yield _by_votes()


def _perceptron_machine() -> Theory:
    yield _formula(
        _("多类感知器算法把样本写成增广向量 y = (x, 1)，每一类有一个权向量，判为下式最大的一类"), "machine"
    )
    lead = _(
        "各权向量从 0 开始。依次检查各个样本：y 属于第 i 类，而另有第 j 类使 gⱼ ≥ gᵢ 时，"
        "对所有这样的 j 作如下修正，ρ 为步长"
    )
    yield _formula(lead, "machine update")


def _perceptron_of_two(settings: Settings) -> Theory:
    yield _augmented()
    yield _formula(_("记错分样本（aᵀy ≤ 0）的集合为 E，感知器准则函数"), "perceptron J")
    if settings.options[MODE] == "batch":
        yield _formula(
            _("批量修正：用梯度下降法，每一轮把全部错分样本加在一起修正一次，ρ 为步长"), "perceptron batch"
        )
    else:
        yield _formula(
            _("单样本修正：依次检查各个样本，每遇到一个错分的 y 就修正一次，ρ 为步长"), "perceptron single"
        )


def _squared_error() -> Formula:
    return _formula(
        _("以各个 y 为行组成矩阵 Y，b 为各分量都大于 0 的余量向量，平方误差准则函数"), "squared error"
    )


def _least_squares(settings: Settings) -> Theory:
    if _is_pair(settings):
        yield _augmented()
        yield _squared_error()
        yield _formula(_("取 b 的各分量为 1，令梯度为零，得到伪逆解"), "mse")
        return
    lead = _(
        "多类时，以各样本的 (x, 1) 为行组成矩阵 X；目标矩阵 T 的每一行在样本所属的类处为 1，其余为 0。"
        "使 XA 与 T 的平方误差最小的解是"
    )
    yield _formula(lead, "mse of many")
    yield _formula(_("A 的第 i 列是第 i 类的 wᵢ 和 wᵢ₀。判为下式最大的一类"), "functions")


def _ho_kashyap(settings: Settings) -> Theory:
    yield _augmented()
    yield _squared_error()
    yield _formula(
        _("Ho-Kashyap 算法同时调整 a 和 b。从 b 的各分量为 1 开始，用 Y 的伪逆求出 a 和误差 e"),
        "ho-kashyap e",
    )
    yield _formula(_("把 e 的正分量加到 b 上，使 b 只增不减"), "ho-kashyap b")
    text = _(
        "Ya > 0 时停止，样本线性可分；e 的分量都不大于 0.000001 时停止，样本线性不可分。最多修正 {steps} 次。"
    )
    yield text.format(steps=MAX_STEPS)
    if not _is_pair(settings):
        yield _by_votes()


LESSONS = {
    "fisher": Lesson(
        N_("Fisher 线性判别"), N_("理解 Fisher 线性判别的基本思想，掌握投影方向和阈值的求法。"), _fisher
    ),
    "bayes": Lesson(
        N_("Bayes 判别"),
        N_("掌握正态分布下 Bayes 判别的参数估计和决策规则。"),
        _bayes,
    ),
    "parzen": Lesson(
        N_("Parzen 窗法"),
        N_("掌握用 Parzen 窗估计概率密度并分类的方法。"),
        _parzen,
        N_("Parzen 窗的窗宽太大或太小时，决策面和错误率会怎样变化？"),
    ),
    "knn": Lesson(
        N_("k 近邻法"),
        N_("掌握 k 近邻法的决策规则。"),
        _neighbours,
        N_("k 近邻法的 k 太大或太小时，决策面和错误率会怎样变化？"),
    ),
    "kl": Lesson(
        N_("K-L 变换"),
        N_("掌握用 K-L 变换提取特征的方法。"),
        _karhunen_loeve,
        N_("方差最大的方向一定最适合分类吗？为什么？"),
    ),
    "nearest-mean": Lesson(
        N_("最小距离分类器"),
        N_("掌握最小距离分类器的决策规则。"),
        _nearest_mean,
        N_("各类的分布满足什么条件时，最小距离分类器与最小错误率 Bayes 判别等价？"),
    ),
    "mahalanobis": Lesson(
        N_("距离判别"),
        N_("掌握用马氏距离作距离判别的方法。"),
        _mahalanobis,
        N_("马氏距离与欧氏距离有什么不同？在什么条件下，距离判别与 Bayes 判别的结果相同？"),
    ),
    "perceptron": Lesson(
        N_("感知器算法"),
        N_("理解感知器准则，掌握用迭代修正求权向量的方法，观察它的收敛情况。"),
        _perceptron,
        N_("感知器的解是唯一的吗？初始的 a、步长和样本的分布怎样影响修正的次数？"),
    ),
    "mse": Lesson(
        N_("最小平方误差法"),
        N_("理解最小平方误差准则，掌握用伪逆求判别函数的方法。"),
        _least_squares,
        N_("样本线性可分时，最小平方误差法一定能把它们全部分对吗？为什么？"),
    ),
    "ho-kashyap": Lesson(
        N_("Ho-Kashyap 算法"),
        N_("掌握 Ho-Kashyap 算法，并用它判断样本是否线性可分。"),
        _ho_kashyap,
        N_("Ho-Kashyap 算法为什么能从误差向量 e 判断样本是否线性可分？"),
    ),
}
