"""实验目的 and 实验原理."""

from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.fisher import SCHEME
from fisher_gui.core.classifiers.fisher_two import THRESHOLD
from fisher_gui.i18n import _
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods import VIEWS, method_name
from fisher_gui.present.methods.bayes import covariance_formula
from fisher_gui.present.methods.fisher import THRESHOLD_NAMES, rule_of_many
from fisher_gui.present.wording import names
from fisher_gui.present.wording.formulas import FORMULAS
from fisher_gui.present.wording.names import spaced
from fisher_gui.present.writers.equations import formula_xml
from fisher_gui.present.writers.word import WordDocument


def write_aims(document: WordDocument, analysis: Analysis) -> None:
    experiment = analysis.experiment
    others = [method_name(key) for key in analysis.classifiers if key != "fisher" and METHODS[key].learns]
    aims = [
        _("理解 Fisher 线性判别的基本思想，掌握投影方向和阈值的求法。"),
        _("用{features}训练分类器，判别样本的类别（{classes}），并统计错误率。").format(
            features=spaced(names.listed_briefly(names.feature_names(experiment))),
            classes=names.listed(names.class_names(experiment)),
        ),
    ]
    if others:
        aims.append(
            _("与{methods}的结果比较，观察各方法的差别。").format(methods=spaced(names.listed(others)))
        )
    for number, aim in enumerate(aims, 1):
        document.paragraph(f"({number}) {aim}")


def write_theory(document: WordDocument, analysis: Analysis) -> None:
    experiment = analysis.experiment
    text = _("类别的编号为 {classes}；样本 x 的各分量依次为{features}。")
    features = names.listed_briefly(list(map(names.feature_title, experiment.features)), 12)
    document.paragraph(text.format(classes=names.numbered_classes(experiment), features=spaced(features)))
    document.heading(_("Fisher 线性判别"), 2)
    document.paragraph(
        _(
            "Fisher 线性判别把样本投影到低维的方向上再分类。好的方向应使投影后各类的均值相距尽量远，"
            "同时每一类内部尽量集中。前者用类间离散度衡量，后者用类内离散度衡量，两者之比最大的方向就是所求的方向。"
        )
    )
    document.paragraph(
        _("以下 K 为类别数，N 为训练样本的总数，Nᵢ 为第 i 类 ωᵢ 的样本数，Pᵢ 为它的先验概率。")
    )
    _formula(document, _("各类的均值向量"), "M")
    _formula(document, _("各类的离散度矩阵（不除以样本数）"), "S")
    (_of_two if len(experiment.class_names) == 2 else _of_many)(document, experiment)
    document.heading(_("Bayes 判别"), 2)
    document.paragraph(
        _(
            "Bayes 判别先估计每一类的概率密度，再结合先验概率，把样本判给风险最小的一类；"
            "各类损失相同时，就是后验概率最大的一类。"
            "各类的协方差不同时，决策面是二次曲面；相同时是超平面。"
        )
    )
    _formula(document, _("各类的协方差矩阵"), covariance_formula(experiment.settings.options))
    _formula(document, _("设各类都服从正态分布，P 为先验概率，λ 为把该类判错的损失"), "gi")
    for key in analysis.classifiers:
        if VIEWS[key].note:
            document.heading(method_name(key), 2)
            document.paragraph(_(VIEWS[key].note))


def _formula(document: WordDocument, lead: str, key: str) -> None:
    document.equation(formula_xml(FORMULAS[key]), names.as_lead(lead))


def _of_two(document: WordDocument, experiment: Experiment) -> None:
    _formula(document, _("总类内离散度矩阵"), "Sw")
    _formula(document, _("类间离散度矩阵"), "Sb")
    _formula(document, _("Fisher 准则函数"), "J")
    _formula(document, _("令 J(w) 对 w 的导数为零，略去不影响方向的常数因子，得到最佳投影方向"), "w")
    _formula(document, _("各类均值的投影"), "m")
    document.paragraph(_("投影之后，只要在直线上取一个阈值就能分类。常用的取法有三种。"))
    for rule in THRESHOLD.choices:
        _formula(document, names.qualified(_("阈值"), _(THRESHOLD_NAMES[rule])), rule)
    _formula(document, _("判别函数大于 0 时判为第一类，否则判为第二类"), "G")


def _of_many(document: WordDocument, experiment: Experiment) -> None:
    _formula(document, _("总类内离散度矩阵"), "Sw of many")
    _formula(document, _("全体样本的均值向量"), "total mean")
    _formula(document, _("类间离散度矩阵"), "Sb of many")
    lead = _("K 个类别最多有 K - 1 个判别方向 LD1、LD2……它们依次是下式中特征值 γ 最大的几个特征向量 v")
    _formula(document, lead, "directions")
    options = experiment.settings.options
    if options[SCHEME] == "pairs":
        rule = options[THRESHOLD]
        _formula(document, _("第 i 类与第 j 类（i < j）之间的投影方向"), "pair w")
        _formula(document, names.qualified(_("阈值"), _(THRESHOLD_NAMES[rule])), f"pair {rule}")
        _formula(document, _("判别函数大于 0 时第 i 类得一票，否则第 j 类得一票"), "pair G")
    else:
        _formula(document, _("投影后，样本到第 i 类均值的距离的平方"), "distance")
    document.paragraph(rule_of_many(options))
