"""The report's title, 实验目的 and 实验原理. They follow the methods that were trained."""

from collections.abc import Sequence

from fisher_gui.core.classifiers import TICKABLE_METHODS, USUAL_METHODS
from fisher_gui.core.classifiers.linear import Linear
from fisher_gui.i18n import _
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods import Section
from fisher_gui.present.methods.lessons import LESSONS
from fisher_gui.present.methods.view import Formula, Item
from fisher_gui.present.wording import names

MAX_METHODS_IN_TITLE = 3
_WITHOUT_COUNTS = {"perceptron", "mse", "ho-kashyap"}  # in their formulas


def methods_used(analyses: Sequence[Analysis]) -> list[str]:
    """Return their keys, in the order in which the experiments come to them."""
    return list(
        dict.fromkeys(key for analysis in analyses for key in analysis.classifiers if key in TICKABLE_METHODS)
    )


def report_title(analyses: Sequence[Analysis]) -> str:
    used = methods_used(analyses)
    # The usual lab is named for Fisher, and has Bayes only to compare with.
    named = ["fisher"] if set(used) == set(USUAL_METHODS) else used
    titles = [_(LESSONS[key].title) for key in named]
    if len(titles) > MAX_METHODS_IN_TITLE:
        are_linear = all(
            isinstance(classifier, Linear)
            for analysis in analyses
            for classifier in analysis.classifiers.values()
        )
        return _("线性分类器实验报告") if are_linear else _("分类器比较实验报告")
    return _("{methods}实验报告").format(methods=names.listed_with_and(titles))


def aims(analyses: Sequence[Analysis]) -> list[str]:
    used = methods_used(analyses)
    found = [_(LESSONS[key].aim) for key in used]
    if len(analyses) == 1:
        (experiment,) = (analysis.experiment for analysis in analyses)
        text = _("用{features}训练分类器，判别样本的类别（{classes}），并统计错误率。")
        features = names.spaced(names.listed_briefly(names.feature_names(experiment)))
        found.append(text.format(features=features, classes=names.listed(names.class_names(experiment))))
    else:
        found.append(_("在各实验的数据上训练分类器，并统计错误率。"))
    if len(used) > 1:
        found.append(_("比较各种方法的结果，分析它们的差别。"))
    return found


def notation(analyses: Sequence[Analysis]) -> str:
    if set(methods_used(analyses)) <= _WITHOUT_COUNTS:
        return _("以下 x 为样本的特征向量。")
    return _("以下 x 为样本的特征向量，K 为类别数，N 为训练样本的总数，Nᵢ 为第 i 类 ωᵢ 的样本数。")


def theory(analyses: Sequence[Analysis]) -> list[Section]:
    """Return each method's, with every variant that some experiment used. Nothing is said twice."""
    sections, said = [], set[Formula | str]()
    for key in methods_used(analyses):
        items: list[Item] = []
        for analysis in analyses:
            if key not in analysis.classifiers:
                continue
            for item in LESSONS[key].theory(analysis.experiment.settings):
                if item not in said:
                    said.add(item)
                    items.append(item)
        sections.append(Section(key, _(LESSONS[key].title), items))
    return sections
