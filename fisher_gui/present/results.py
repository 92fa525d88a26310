"""An analysed experiment as one list of sections, which the report and the CLI's text both write.

The panels show the same blocks, one kind to a panel.
"""

from collections.abc import Collection, Iterator

from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.least_squares import HoKashyap
from fisher_gui.core.progress import steps
from fisher_gui.i18n import _
from fisher_gui.model.experiment import REPEATS, TRIAL_KINDS
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.comparison import compare
from fisher_gui.model.results.outcomes import REST, TEST, TRAINING
from fisher_gui.model.results.trials import run_trials
from fisher_gui.present.kinds import FigureKind
from fisher_gui.present.methods import VIEWS, Section, method_name, method_section
from fisher_gui.present.methods.iterations import Iterated, iterations, margins_in_brief
from fisher_gui.present.methods.view import Advice, Item, Parameter, Picture
from fisher_gui.present.selection import selection_items
from fisher_gui.present.tables import result_tables
from fisher_gui.present.tables.comparison_table import comparison_table
from fisher_gui.present.tables.error_tables import details_table, errors_table, wrong_samples_table
from fisher_gui.present.tables.table import Table
from fisher_gui.present.tables.trial_table import TITLES, trial_method, trial_table
from fisher_gui.present.tables.unknown_table import unknown_table
from fisher_gui.present.wording import names, sentences
from fisher_gui.present.wording.answer_check import saved_answer_verdict
from fisher_gui.present.wording.messages import describe_all
from fisher_gui.present.wording.names import with_place

# A run that is longer than anyone would read gets only its start, and its end if that was kept.
MAX_WHOLE_RUN, START_OF_A_RUN, END_OF_A_RUN = 60, 10, 3


def result_sections(analysis: Analysis, parts: Collection[str]) -> Iterator[Section]:
    """Yield the error rates, and those of the `parts` and kinds of trial that have something to say."""
    sections = [
        Section("selection", _("特征的选择"), selection_items(analysis)),
        *_methods(analysis, parts),
        Section("statistics", _("检验与统计表"), _statistics(analysis) if "statistics" in parts else []),
        Section("errors", _("错误率"), list(_errors(analysis, parts))),
        Section("recorded", _("待判样本"), _verdicts(analysis) if "recorded" in parts else []),
        Section("figures", _("图形"), list(_pictures(analysis, parts))),
    ]
    yield from (section for section in sections if section.items)
    experiment = analysis.experiment
    if "comparison" in parts and experiment.pinned:
        yield Section("comparison", _("不同设置的比较"), [comparison_table(experiment, compare(experiment))])
    for kind in steps([kind for kind in TRIAL_KINDS if kind in parts]):
        result, title = run_trials(experiment, kind), _(TITLES[kind])
        items: list[Item] = [
            trial_method(experiment, kind),
            *describe_all(result.problems, with_advice=False),
        ]
        if result.series:
            items.append(trial_table(result))
            items += [_("计算方差时，正确率取小数而非百分数。")] if kind == REPEATS else []
        # One flat line says nothing.
        if len({value for series in result.series.values() for value in series.accuracies.flat}) > 1:
            items.append(Picture(title, kind))
        yield Section(kind, title, items)


def _methods(analysis: Analysis, parts: Collection[str]) -> Iterator[Section]:
    """Yield each classifier's steps, and then what they lead to. Means and covariances are told once."""
    told: set[tuple[str, bytes]] = set()
    for key in (key for key in analysis.classifiers if METHODS[key].learns):
        items = _steps(analysis, key) if "updates" in parts else []
        if "parameters" in parts:
            items += _parameters(analysis, key)
        items = [item for item in items if _shared_estimate(item) not in told]
        told.update(filter(None, map(_shared_estimate, items)))
        citing = [at for at, item in enumerate(items) if isinstance(item, Table) and item.cites_samples]
        if citing:
            items.insert(citing[0] + 1, _("表中的 #n 是训练集的第 n 号样本。"))
        yield Section(key, _("{method}的参数").format(method=names.spaced(method_name(key)).lstrip()), items)


def _shared_estimate(item: Item) -> tuple[str, bytes] | None:
    """Return what tells a class mean or a covariance from any other, or None for another kind of item."""
    if isinstance(item, Parameter) and item.symbol.startswith(("M_", "Σ")):
        return item.symbol, item.value.tobytes()
    return None


def _parameters(analysis: Analysis, key: str) -> list[Item]:
    """Return a method's parameters. Ho-Kashyap's b and e are in brief beyond the samples a report lists."""
    items, rule = method_section(analysis, key, solution_first=False).items, analysis.classifiers[key]
    if isinstance(rule, HoKashyap) and len(analysis.training) > MAX_WHOLE_RUN:
        return [
            margins_in_brief(rule) if isinstance(item, Table) and item.cites_samples else item
            for item in items
        ]
    return items


def _steps(analysis: Analysis, key: str) -> list[Item]:
    rule = analysis.classifiers[key]
    if not isinstance(rule, Iterated):
        return []
    table, _vectors, total = iterations(rule, analysis)
    rows = list(table.rows)
    if total > len(rows):
        title = names.qualified(table.title, _("前 {count} 行").format(count=START_OF_A_RUN))
        table = table._replace(title=title, rows=rows[:START_OF_A_RUN])
    elif total > MAX_WHOLE_RUN:
        gap = ["…"] * len(table.headings)
        table = table._replace(rows=[*rows[:START_OF_A_RUN], gap, *rows[-END_OF_A_RUN:]])
    # In a batch, each pass is one update.
    if table.cites_samples and all(row[0] == row[1] for row in rows):
        table = table.select([0, *range(2, len(table.headings))])._replace(leading=2, cites_samples=True)
    return [table] if total else []


def _statistics(analysis: Analysis) -> list[Item]:
    from fisher_gui.present.statistics import statistics_items

    return statistics_items(analysis)


def _errors(analysis: Analysis, parts: Collection[str]) -> Iterator[Item]:
    experiment, rows = analysis.experiment, result_tables.result_rows(analysis)
    is_pair = len(experiment.class_names) == 2
    held_out = [row for row in rows if row[0].kind != TRAINING]
    yield errors_table(analysis)
    if is_pair and (
        experiment.is_about_people or any(outcome.confusion.errors for *_of, outcome in held_out)
    ):
        yield details_table(analysis)
        if experiment.is_about_people:
            yield result_tables.deviation_note(experiment)
    for key, classifier in analysis.classifiers.items():
        # Of two classes, the parameters have said how the iteration ended.
        if remark := VIEWS[key].remark(classifier, analysis):
            if not (is_pair and "parameters" in parts):
                yield with_place(method_name(key), remark)
            if advice := VIEWS[key].advice(classifier, analysis):
                yield Advice(with_place(method_name(key), advice))
    yield from describe_all(
        (problem for problem in analysis.problems if "method" in problem.arguments), with_advice=False
    )
    tests = (evaluation for evaluation in analysis.evaluations if evaluation.kind in (TEST, REST))
    yield from filter(None, (sentences.comparison_verdict(experiment, evaluation) for evaluation in tests))
    if "answer" in parts and (verdict := saved_answer_verdict(analysis)):
        yield with_place(method_name("typed"), verdict[0])
        # The lines of code are advice.
        yield from (line for line in verdict[1:] if "\n" not in line)
    if "samples" in parts and (wrong := wrong_samples_table(analysis)):
        yield wrong
    has_tests = any(evaluation.kind in (TEST, REST) for evaluation in analysis.evaluations)
    judged = held_out if has_tests else rows
    for evaluation, method, outcome in judged:
        # With no test set, a textbook's answer is the training set's table, even if it has no errors.
        is_telling = method == analysis.focus or outcome.confusion.errors
        if "confusion" in parts or (is_telling and not is_pair):
            yield result_tables.confusion_table(experiment, evaluation, method)


def _verdicts(analysis: Analysis) -> list[Item]:
    return [unknown_table(analysis)] if len(analysis.unknown) else []


def _pictures(analysis: Analysis, parts: Collection[str]) -> Iterator[Picture]:
    experiment = analysis.experiment
    has_other_classes = len(experiment.class_names) < len(experiment.classes)
    filled = [index for index, usable in enumerate(analysis.sets) if len(usable.samples)]
    wanted = [(FigureKind.DECISION, index, _("{name}的样本与决策面")) for index in filled]
    if analysis.projected_method:
        wanted.append((FigureKind.PROJECTION, 0, _("{name}在 w 上的投影")))
    if len(analysis.experiment.class_names) == 2:
        with_both = [index for index in filled if min(analysis.sets[index].samples.counts)]
        wanted += [(FigureKind.ROC, index, _("{name}的 ROC 曲线")) for index in with_both[1:] or with_both]
    for view, index, title in wanted:
        if view in parts:
            name = names.spaced(names.set_title(analysis.experiment, index)).lstrip()
            details = [names.listed_briefly(names.class_names(experiment), 4)] if has_other_classes else []
            if view == FigureKind.PROJECTION and list(analysis.linear_rules) != ["fisher"]:
                details.append(method_name(analysis.projected_method or ""))
            yield Picture(names.qualified(title.format(name=name), _("；").join(details)), view, index)
    if "kl" in analysis.classifiers and FigureKind.PROJECTION in parts and analysis.training.dimension > 1:
        # Two classes have a figure for projections, and more have theirs drawn among the boundaries.
        is_pair = "kl" in analysis.linear_rules
        already_drawn = analysis.projected_method if is_pair else analysis.focus
        if already_drawn != "kl":
            view = FigureKind.PROJECTION if is_pair else FigureKind.DECISION
            yield Picture(_("训练集在 K-L 方向上的投影"), view, 0, "kl")
