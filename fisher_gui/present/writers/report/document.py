"""The lab report. The discussion and the conclusions are the student's graded work, so they stay empty."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from fisher_gui import __version__
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import steps
from fisher_gui.i18n import _
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.methods import method_name
from fisher_gui.present.results import result_sections
from fisher_gui.present.tables.summary_table import summary_tables
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import describe_all
from fisher_gui.present.writers import scripts
from fisher_gui.present.writers.report import opening
from fisher_gui.present.writers.report.data import data_items
from fisher_gui.present.writers.report.layout import write_items, write_table
from fisher_gui.present.writers.report.questions import questions
from fisher_gui.present.writers.word import WordDocument

Named = tuple[str, Analysis]


def write_report(project: Project, analyses: Sequence[Analysis], data_name: str) -> bytes:
    """Return the Word file, from an analysis of each experiment. A generated program reads `data_name`."""
    experiments, parts = _experiments_to_report(project, analyses), project.report_parts
    trained = [(name, analysis) for name, analysis in experiments if analysis.classifiers]
    reported = [analysis for _name, analysis in trained]
    document = WordDocument(opening.report_title(reported), project.author.name)
    identity = zip((_("姓名"), _("学号"), _("班级")), project.author, strict=True)
    if any(project.author):
        document.centred("      ".join(names.with_place(title, text) for title, text in identity if text))
    document.heading(_("实验目的"))
    for number, aim in enumerate(opening.aims(reported), 1):
        document.paragraph(f"({number}) {aim}")
    if "method" in parts:
        document.heading(_("实验原理"))
        document.paragraph(opening.notation(reported))
        for section in opening.theory(reported):
            document.heading(section.title, 2)
            write_items(document, reported[0], section.items)
    for index in steps(range(len(experiments))):
        _write_experiment(document, experiments, index, parts)
    if len(experiments) > 1:
        document.heading(_("结果汇总"))
        for table in summary_tables(trained):
            write_table(document, table)
    document.heading(_("分析与讨论"))
    for number, question in enumerate(questions(trained), 1):
        document.paragraph(f"({number}) {question}")
        document.paragraph()
    document.heading(_("结论"))
    document.paragraph()
    for program in project.programs:
        document.heading(names.with_place(_("附录"), program.name), numbered=False)
        document.code(program.text)
    _write_scripts(document, project, scripts.scripted_analysis(project, analyses), experiments, data_name)
    return document.to_bytes()


def _experiments_to_report(project: Project, analyses: Sequence[Analysis]) -> list[Named]:
    """Return them as they are handed in. An unnamed one takes the place and the name of its exact copy."""
    experiments = dict(zip(names.experiment_names(project), analyses, strict=True))
    for name, analysis in list(experiments.items()):
        if analysis.experiment.name:
            continue
        # `--name` leaves such a pair, and the original has the comparison table too.
        for row in analysis.experiment.pinned:
            if row.name != name and row.name in experiments and _has_all_of(analysis, experiments[row.name]):
                del experiments[name]
                experiments[row.name] = replace(
                    analysis, experiment=replace(analysis.experiment, name=row.name)
                )
                break
    handed_in = [
        (name, _as_handed_in(analysis, project.report_parts)) for name, analysis in experiments.items()
    ]
    if not any(analysis.classifiers for _name, analysis in handed_in):
        raise ProblemError("nothing_trained")
    return handed_in


def _has_all_of(analysis: Analysis, copy: Analysis) -> bool:
    """Return whether its section would hold everything that the copy's would."""
    experiment, other = analysis.experiment, copy.experiment
    has_the_trials = (
        set(experiment.reported_trials) >= set(other.reported_trials) and experiment.plan == other.plan
    )
    return (
        analysis.is_of(other)
        and (experiment.focus, experiment.axes, experiment.workings)
        == (other.focus, other.axes, other.workings)
        and set(experiment.recorded) >= set(other.recorded)
        and set(experiment.pinned) >= set(other.pinned)
        and (has_the_trials or not other.reported_trials)
    )


def _as_handed_in(analysis: Analysis, parts: Collection[str]) -> Analysis:
    """Return the analysis without what was typed into 核对答案 or the form: it is private unless ticked."""
    experiment = analysis.experiment
    if "recorded" not in parts:
        experiment = replace(experiment, recorded=())
    if "answer" in parts:
        return replace(analysis, experiment=experiment)
    rows = (row._replace(settings=row.settings.changed(rule=())) for row in experiment.pinned)
    return replace(
        analysis,
        experiment=replace(
            experiment, settings=experiment.settings.changed(rule=()), pinned=tuple(dict.fromkeys(rows))
        ),
        classifiers={key: classifier for key, classifier in analysis.classifiers.items() if key != "typed"},
        evaluations=[
            evaluation._replace(
                outcomes={key: outcome for key, outcome in evaluation.outcomes.items() if key != "typed"}
            )
            for evaluation in analysis.evaluations
        ],
        problems=[problem for problem in analysis.problems if problem.arguments.get("method") != "typed"],
    )


def _write_experiment(
    document: WordDocument, experiments: Sequence[Named], index: int, parts: Collection[str]
) -> None:
    name, analysis = experiments[index]
    if len(experiments) > 1:
        document.heading(name)
        document.heading(_("数据与设置"), 2)
    else:
        document.heading(_("实验数据与设置"))
    write_items(document, analysis, data_items(analysis, experiments[:index], "samples" in parts))
    if len(experiments) == 1:
        document.heading(names.qualified(_("实验结果"), analysis.experiment.name))
    if not analysis.classifiers:
        reasons = describe_all(analysis.problems, with_advice=False)
        write_items(document, analysis, [_("这个实验未能求出判别函数。"), *reasons])
        return
    for section in result_sections(analysis, {*parts, *analysis.experiment.reported_trials}):
        document.heading(section.title, 2)
        write_items(document, analysis, section.items)


def _is_same_work(one: Analysis, other: Analysis) -> bool:
    """Return whether they have the same data and settings, apart from the student's private answer."""
    first, second = one.experiment, other.experiment
    return first.sets == second.sets and first.settings.changed(rule=()) == second.settings.changed(rule=())


def _write_scripts(
    document: WordDocument,
    project: Project,
    analysis: Analysis | None,
    experiments: Sequence[Named],
    data_name: str,
) -> None:
    if analysis is None:
        return
    name = next(name for name, reported in experiments if _is_same_work(reported, analysis))
    text = _(
        "下面的程序由 fisher-gui {version} 生成。把它存为 {script}，"
        "与随本报告导出的数据文件“{data}”放在同一个文件夹中运行，"
        "可以复现{experiment}中{methods}的结果。"
    )
    methods = names.spaced(names.listed(map(method_name, scripts.scripted_methods(analysis))))
    experiment = names.quoted_name(name) if len(experiments) > 1 else _("本实验")
    for suffix, language in scripts.appendices(project):
        document.heading(_("附录：{language} 程序").format(language=language), numbered=False)
        document.paragraph(
            text.format(
                version=__version__,
                script=f"fisher_lab{suffix}",
                data=data_name,
                experiment=experiment,
                methods=methods,
            )
        )
        document.code(scripts.write_script(analysis, suffix, data_name, 0, on_paper=True).decode())
