"""Questions for the discussion, drawn from the student's own results. The answers are theirs to write."""

from collections.abc import Iterator, Sequence

from fisher_gui.i18n import _
from fisher_gui.model.experiment import FEATURES, REPEATS, SIZE
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import TRAINING
from fisher_gui.model.results.trials import run_trials
from fisher_gui.present.methods.fisher import THRESHOLD_NAMES
from fisher_gui.present.wording import names
from fisher_gui.present.wording.numbers import percent


def questions(
    analysis: Analysis, experiments: Sequence[tuple[str, Analysis]], parts: Sequence[str]
) -> Iterator[str]:
    yield from _about_the_errors(analysis)
    errors = {_(THRESHOLD_NAMES[rule]): own.confusions[0].errors for rule, own in analysis.thresholds.items()}
    if len(set(errors.values())) > 1:
        text = _("三种阈值在训练集上的错分数不同（{errors}）。这与两类的样本数（{counts}）有什么关系？")
        counts = names.listed(map(str, analysis.training.counts))
        yield text.format(
            errors=names.listed(f"{name} {count}" for name, count in errors.items()), counts=counts
        )
    if len(experiments) > 1:
        text = _("比较{names}：哪项设置对错误率的影响最大？为什么？")
        yield text.format(names=names.listed_briefly([f"“{name}”" for name, _own in experiments]))
    for kind in (kind for kind in (REPEATS, FEATURES, SIZE) if kind in parts):
        result = run_trials(analysis.experiment, kind)
        if not (own := result.series.get("fisher")) or not any(own.means):
            continue
        if kind == REPEATS:
            text = _("各次随机划分中，Fisher 的正确率最低 {low}，最高 {high}。只划分一次，能说明问题吗？")
            yield text.format(low=percent(own.accuracies.min()), high=percent(own.accuracies.max()))
        elif kind == FEATURES:
            text = _("Fisher 的正确率在 {count} 个特征时最高（共 {total} 个）。特征是不是越多越好？为什么？")
            yield text.format(
                count=result.x[own.means.index(max(filter(None, own.means)))], total=result.x[-1]
            )
        else:
            yield _("训练样本很少时，哪种方法受的影响最大？它要估计多少个参数？")


def _about_the_errors(analysis: Analysis) -> Iterator[str]:
    experiment = analysis.experiment
    judged = [each for each in analysis.evaluations if "fisher" in each.outcomes]
    if not judged:
        return
    last, training = judged[-1], judged[0].outcomes["fisher"].confusion
    title, counts = names.set_title(experiment, last.set_index, last.kind), last.outcomes["fisher"].confusion
    if last.kind == TRAINING:
        text = _("Fisher 在训练集上的错误率是 {rate}。能用它估计新样本的错误率吗？怎样估计更可靠？")
        yield text.format(rate=percent(training.error_rate))
    else:
        text = _(
            "Fisher 的错误率在训练集上是 {rate}，在“{set}”中是 {other}。"
            "哪一个更能代表它对新样本的表现？为什么？"
        )
        yield text.format(rate=percent(training.error_rate), set=title, other=percent(counts.error_rate))
    if "bayes" in last.outcomes:
        text = _(
            "在“{set}”中，Fisher 错分 {fisher} 个，Bayes 错分 {bayes} 个。两种方法的假设和决策面有什么不同？"
        )
        yield text.format(set=title, fisher=counts.errors, bayes=last.outcomes["bayes"].confusion.errors)
    if counts.errors:
        labels, classes = range(len(counts.counts)), names.class_names(experiment)
        count, actual, taken = max(
            (counts.counts[one][other], one, other) for one in labels for other in labels if one != other
        )
        text = _("在“{set}”中，Fisher 最常把“{actual}”判为“{taken}”（{count} 个）。这些样本有什么特点？")
        yield text.format(set=title, actual=classes[actual], taken=classes[taken], count=count)
