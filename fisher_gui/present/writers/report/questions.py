"""Questions for the discussion, drawn from the student's own results. The answers are theirs to write."""

from collections.abc import Iterator, Sequence

from fisher_gui.core.classifiers import METHODS
from fisher_gui.i18n import _
from fisher_gui.model.experiment import FEATURES, REPEATS, TRIAL_KINDS
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import TRAINING
from fisher_gui.model.results.trials import run_trials
from fisher_gui.present.methods import method_name
from fisher_gui.present.methods.fisher import THRESHOLD_NAMES
from fisher_gui.present.methods.lessons import LESSONS
from fisher_gui.present.wording import names
from fisher_gui.present.wording.numbers import percent
from fisher_gui.present.writers.report.opening import methods_used

Question = tuple[str, str]  # its kind, and its text


def questions(experiments: Sequence[tuple[str, Analysis]]) -> list[str]:
    """Return each kind of question once, about the experiment that has most errors on unseen samples."""
    asked: dict[str, str] = {}
    for name, analysis in sorted(experiments, key=lambda named: _interest(named[1]), reverse=True):
        for kind, text in (
            *_about_the_errors(analysis),
            *_about_the_thresholds(analysis),
            *_about_trials(analysis),
        ):
            asked.setdefault(
                kind,
                _("【{name}】{question}").format(name=name, question=text) if len(experiments) > 1 else text,
            )
    lessons = [LESSONS[key] for key in methods_used([analysis for _name, analysis in experiments])]
    found = [*asked.values(), *(_(lesson.question) for lesson in lessons if lesson.question)]
    if len(experiments) > 1:
        found.append(_("各实验的结果有什么不同？这些差别来自数据，还是来自方法和设置？"))
    return found


def _interest(analysis: Analysis) -> tuple[bool, int]:
    last = analysis.evaluations[-1]
    return last.kind != TRAINING, sum(outcome.confusion.errors for outcome in last.outcomes.values())


def _subject(analysis: Analysis) -> str:
    """Return the key of the method that the questions are about."""
    return next(key for key in [*analysis.focus_first, "fisher"] if METHODS[key].learns)


def _in_a_sentence(key: str) -> str:
    return names.spaced(method_name(key)).lstrip()


def _about_the_errors(analysis: Analysis) -> Iterator[Question]:
    experiment, key = analysis.experiment, _subject(analysis)
    judged = [evaluation for evaluation in analysis.evaluations if key in evaluation.outcomes]
    if not judged:
        return
    method, last, training = _in_a_sentence(key), judged[-1], judged[0].outcomes[key].confusion
    title, counts = names.set_title(experiment, last.set_index, last.kind), last.outcomes[key].confusion
    if last.kind == TRAINING:
        text = _("{method}在训练集上的错误率是 {rate}。能用它估计新样本的错误率吗？怎样估计更可靠？")
    else:
        text = _(
            "{method}的错误率在训练集上是 {rate}，在“{set}”上是 {other}。哪一个更能反映它的推广能力？为什么？"
        )
    rates = {"rate": percent(training.error_rate), "other": percent(counts.error_rate)}
    yield "estimate", text.format(method=method, set=title, **rates)
    errors = [
        _("{method}错分 {count} 个").format(method=_in_a_sentence(other), count=outcome.confusion.errors)
        for other, outcome in last.outcomes.items()
        if METHODS[other].learns
    ]
    if len(errors) > 1:
        text = _("在“{set}”中，{errors}。这些方法的假设和决策面有什么不同？")
        yield "methods", text.format(set=title, errors=_("，").join(errors))
    if counts.errors:
        labels, classes = range(len(counts.counts)), names.class_names(experiment)
        count, actual, taken = max(
            (counts.counts[one][other], one, other) for one in labels for other in labels if one != other
        )
        text = _("在“{set}”中，{method}把 {count} 个“{actual}”判成了“{taken}”。这些样本有什么特点？")
        yield (
            "confused",
            text.format(set=title, method=method, actual=classes[actual], taken=classes[taken], count=count),
        )


def _about_the_thresholds(analysis: Analysis) -> Iterator[Question]:
    errors = {
        _(THRESHOLD_NAMES[rule]): threshold.confusions[0].errors
        for rule, threshold in analysis.thresholds.items()
    }
    if len(set(errors.values())) > 1:
        text = _("三种阈值在训练集上的错分数不同（{errors}）。这与两类的样本数（{counts}）有什么关系？")
        listed = names.listed(f"{name} {count}" for name, count in errors.items())
        yield (
            "thresholds",
            text.format(errors=listed, counts=names.listed(map(str, analysis.training.counts))),
        )


def _about_trials(analysis: Analysis) -> Iterator[Question]:
    key = _subject(analysis)
    method = _in_a_sentence(key)
    for kind in (kind for kind in TRIAL_KINDS if kind in analysis.experiment.reported_trials):
        result = run_trials(analysis.experiment, kind)
        if not (series := result.series.get(key)) or not any(series.means):
            continue
        if kind == REPEATS:
            low, high = percent(series.accuracies.min()), percent(series.accuracies.max())
            text = _("各次随机划分中，{method}的正确率最低为 {low}，最高为 {high}。只划分一次，结果可靠吗？")
            yield kind, text.format(method=method, low=low, high=high)
        elif kind == FEATURES:
            best = result.x[series.means.index(max(filter(None, series.means)))]
            text = _(
                "{method}的正确率在取 {count} 个特征时最高（共 {total} 个）。特征是不是越多越好？为什么？"
            )
            yield kind, text.format(method=method, count=best, total=result.x[-1])
        else:
            yield kind, _("训练样本很少时，哪种方法受的影响最大？它要估计多少个参数？")
