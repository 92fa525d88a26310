"""实验结果: of the settings that are shown, of each named experiment, and of the repeated ones."""

from collections.abc import Sequence
from itertools import takewhile

from fisher_gui.checking.check import check, saved_texts, typed_steps
from fisher_gui.core.progress import steps
from fisher_gui.i18n import _
from fisher_gui.model.experiment import TRIAL_KINDS, Experiment
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.comparison import compare
from fisher_gui.model.results.outcomes import TRAINING
from fisher_gui.model.results.trials import run_trials
from fisher_gui.present.figures.export import render
from fisher_gui.present.methods import method_name, sections
from fisher_gui.present.methods.trained_rules import updates_table
from fisher_gui.present.methods.view import Equation, Subheading
from fisher_gui.present.tables import result_tables
from fisher_gui.present.tables.comparison_table import comparison_table
from fisher_gui.present.tables.trial_table import TITLES, trial_method, trial_table
from fisher_gui.present.wording import names
from fisher_gui.present.wording.answer_check import answer_verdict
from fisher_gui.present.wording.messages import describe_all
from fisher_gui.present.wording.names import with_place
from fisher_gui.present.wording.settings_text import differences
from fisher_gui.present.writers.equations import rule_xml
from fisher_gui.present.writers.report.layout import wide_table, write_errors, write_items
from fisher_gui.present.writers.word import WordDocument

MAX_UPDATES = 60


def write_results(
    document: WordDocument,
    analysis: Analysis,
    experiments: Sequence[tuple[str, Analysis]],
    parts: Sequence[str],
) -> None:
    experiment = analysis.experiment
    if "parameters" in parts:
        for _key, title, items in sections(analysis):
            document.heading(_("{method}的参数").format(method=names.spaced(title).lstrip()), 2)
            write_items(document, analysis, items)
    if "updates" in parts and (updates := updates_table(analysis)).rows:
        title = names.qualified(
            updates.title,
            _("前 {count} 个").format(count=MAX_UPDATES) if len(updates.rows) > MAX_UPDATES else "",
        )
        wide_table(document, updates._replace(title=title, rows=list(updates.rows)[:MAX_UPDATES]), 3)
    if "recorded" in parts and (recorded := result_tables.recorded_table(analysis, experiment.recorded)).rows:
        document.heading(_("待判样本"), 2)
        wide_table(document, recorded, len(experiment.features))
    document.heading(_("错误率"), 2)
    write_errors(document, analysis, in_full=True)
    if "answer" in parts and analysis.fisher and (texts := saved_texts(experiment)):
        checked = check(analysis, typed_steps(texts))
        document.paragraph(with_place(method_name("typed"), " ".join(answer_verdict(checked))))
    if "confusion" in parts or len(experiment.class_names) > 2:
        rows = result_tables.result_rows(analysis)
        for evaluation, method, _outcome in [each for each in rows if each[0].kind != TRAINING] or rows:
            wide_table(document, result_tables.confusion_table(experiment, evaluation, method), 1)
    _figures(document, analysis, parts)
    for name, own in steps(experiments):
        _experiment(document, name, own, experiment)
    if "comparison" in parts and experiment.pinned:
        document.heading(_("不同设置的比较"), 2)
        table = comparison_table(experiment, compare(experiment))
        wide_table(
            document, table, next((at for at, heading in enumerate(table.headings) if heading.group), 1)
        )
    for kind in steps([kind for kind in TRIAL_KINDS if kind in parts]):
        _repeated(document, analysis, kind)


def _figures(document: WordDocument, analysis: Analysis, parts: Sequence[str]) -> None:
    filled = [index for index, usable in enumerate(analysis.sets) if len(usable.samples)]
    wanted = [("decision", index, _("{name}的样本与决策面")) for index in filled]
    if analysis.fisher:
        with_both = [index for index in filled if min(analysis.sets[index].samples.counts)]
        wanted.append(("projection", 0, _("{name}在 w 上的投影")))
        wanted += [("roc", index, _("{name}的 ROC 曲线")) for index in with_both[1:] or with_both]
    if wanted := [figure for figure in wanted if figure[0] in parts]:
        document.heading(_("图形"), 2)
    for view, index, title in steps(wanted):
        name = names.spaced(names.set_title(analysis.experiment, index)).lstrip()
        document.figure(render(analysis, view, index, "png"), title.format(name=name))


def _experiment(document: WordDocument, name: str, analysis: Analysis, main: Experiment) -> None:
    """Its settings, its rules, its errors and its figure."""
    document.heading(name, 2)
    changed = differences(analysis.experiment, main)
    if changed:
        document.paragraph(_("这个实验改用以下设置。{settings}。").format(settings=_("；").join(changed)))
    else:
        document.paragraph(_("这个实验的设置与正文的相同。"))
    for key, _title, items in sections(analysis):
        if equations := [(at, item) for at, item in enumerate(items) if isinstance(item, Equation)]:
            at, equation = equations[0]
            lead = _("{method}的判别函数：").format(method=names.spaced(method_name(key)).lstrip())
            document.equation(rule_xml(equation), lead)
            write_items(document, analysis, items[at + 1 : at + 2])
        elif key == "fisher":
            write_items(
                document, analysis, list(takewhile(lambda item: not isinstance(item, Subheading), items))
            )
    write_errors(document, analysis, in_full=False)
    if (recorded := result_tables.recorded_table(analysis, main.recorded)).rows:
        wide_table(document, recorded, len(analysis.experiment.features))
    if analysis.classifiers:
        document.figure(render(analysis, "decision", 0, "png"), with_place(name, _("训练集的样本与决策面")))


def _repeated(document: WordDocument, analysis: Analysis, kind: str) -> None:
    result = run_trials(analysis.experiment, kind)
    document.heading(_(TITLES[kind]), 2)
    for line in (trial_method(analysis.experiment, kind), *describe_all(result.problems)):
        document.paragraph(line)
    if result.series:
        document.figure(render(analysis, kind, 0, "png"), _(TITLES[kind]))
        wide_table(document, trial_table(result), 1)
