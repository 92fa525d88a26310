"""The lab report. The discussion and the conclusions are the student's graded work, so they stay empty."""

from collections.abc import Sequence
from dataclasses import replace

from fisher_gui import __version__
from fisher_gui.core.problems import ProblemError
from fisher_gui.i18n import N_, _
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.tables.sample_tables import sets_table
from fisher_gui.present.tables.table import Heading, Table
from fisher_gui.present.wording import names, sentences
from fisher_gui.present.wording.messages import place_of, sentence
from fisher_gui.present.wording.names import with_place
from fisher_gui.present.wording.settings_text import settings_in_full
from fisher_gui.present.writers.report.questions import questions
from fisher_gui.present.writers.report.results import write_results
from fisher_gui.present.writers.report.theory import write_aims, write_theory
from fisher_gui.present.writers.scripts import appendices, scripted_analysis, write_script
from fisher_gui.present.writers.word import WordDocument

MAX_LISTED_ROWS = 200
# In the window these come with advice. A report only states them.
FACTS = {
    "repeats_training": N_("{total} 行中有 {count} 行与训练集相同。"),
    "scale_differs": N_("“{columns}”的取值全都在训练集的范围之外。"),
    "feature_absent": N_("没有“{column}”这一列，未参与评估。"),
    "units_differ": N_("“{column}”的单位 {unit} 无法换算成 {other}。"),
}


def write_report(project: Project, analyses: Sequence[Analysis], data_name: str) -> bytes:
    """Return the Word file. Its appendix's programs read the file `data_name`."""
    analyses = [_as_handed_in(each, project.report_parts) for each in analyses]
    analysis, *_others = analyses
    parts = (*project.report_parts, *analysis.experiment.reported_trials)
    experiments = list(zip(project.names, analyses, strict=True))[1:]
    document = WordDocument(_("Fisher 线性判别实验报告"), project.author.name)
    titles = (_("姓名"), _("学号"), _("班级"))
    if identity := [
        with_place(title, text) for title, text in zip(titles, project.author, strict=True) if text
    ]:
        document.centred("      ".join(identity))
    document.heading(_("实验目的"))
    write_aims(document, analysis)
    if "method" in parts:
        document.heading(_("实验原理"))
        write_theory(document, analysis)
    document.heading(_("实验数据与设置"))
    _data(document, analysis)
    _settings(document, analysis)
    document.heading(_("实验结果"))
    write_results(document, analysis, experiments, parts)
    document.heading(_("分析与讨论"))
    for number, question in enumerate(questions(analysis, experiments, parts), 1):
        document.paragraph(f"({number}) {question}")
        document.paragraph()
    document.heading(_("结论"))
    document.paragraph()
    scripted = scripted_analysis(project, analyses)
    for suffix, language in appendices(project) if scripted else ():
        document.heading(_("附录：{language} 程序").format(language=language), numbered=False)
        text = _(
            "下面的程序由 fisher-gui 生成。把它存为 {script}，"
            "与随本报告导出的数据文件“{data}”放在同一个文件夹中运行，"
            "可以重复本实验的 Fisher 和 Bayes 结果。"
        )
        document.paragraph(text.format(script=f"fisher_lab{suffix}", data=data_name))
        document.code(write_script(scripted or analysis, suffix, data_name, 0, on_paper=True).decode())
    return document.to_bytes()


def _as_handed_in(analysis: Analysis, parts: Sequence[str]) -> Analysis:
    """What was typed into 核对答案 or into the form is private, unless it is ticked."""
    experiment = analysis.experiment
    if "recorded" not in parts:
        experiment = replace(experiment, recorded=())
    if "answer" in parts:
        return replace(analysis, experiment=experiment)
    if not analysis.classifiers.keys() - {"typed"}:
        raise ProblemError("nothing_trained")
    pinned = tuple(
        dict.fromkeys(row._replace(settings=row.settings.changed(rule=())) for row in experiment.pinned)
    )
    return replace(
        analysis,
        experiment=replace(experiment, settings=experiment.settings.changed(rule=()), pinned=pinned),
        classifiers={key: own for key, own in analysis.classifiers.items() if key != "typed"},
        evaluations=[
            each._replace(outcomes={key: own for key, own in each.outcomes.items() if key != "typed"})
            for each in analysis.evaluations
        ],
        problems=[problem for problem in analysis.problems if problem.arguments.get("method") != "typed"],
    )


def _data(document: WordDocument, analysis: Analysis) -> None:
    experiment = analysis.experiment
    document.table(sets_table(analysis))
    for note in sentences.reading_notes(*experiment.sets):
        document.paragraph(note)
    for problem in analysis.problems:
        if problem.code in FACTS:
            document.paragraph(with_place(place_of(problem.arguments), sentence(problem, FACTS)))
    rows = [
        (names.set_title(experiment, index), place_of(problem.arguments), sentence(problem))
        for index, usable in enumerate(analysis.sets)
        for problem in map(usable.problem, usable.set_aside[:MAX_LISTED_ROWS].tolist())
    ][:MAX_LISTED_ROWS]
    if rows:
        total = sum(len(usable.set_aside) for usable in analysis.sets)
        detail = _("共 {total} 行，列出前 {count} 行").format(total=total, count=len(rows))
        title = names.qualified(_("未参与计算的行"), detail if total > len(rows) else "")
        document.table(
            Table(title, [Heading(text) for text in (_("数据集"), _("位置"), _("搁置原因"))], rows)
        )


def _settings(document: WordDocument, analysis: Analysis) -> None:
    experiment = analysis.experiment
    rows = settings_in_full(experiment)
    for sample_set in experiment.sets:
        if sample_set.split:
            text = _("从训练集的每一类随机划出 {share:g}%，随机种子 {seed}")
            rows.append(
                (sample_set.name, text.format(share=100 * sample_set.split[0], seed=sample_set.split[1]))
            )
    rows.append((_("程序"), f"fisher-gui {__version__}"))
    document.table(Table(_("实验设置"), [Heading(_("项目")), Heading(_("取值"))], rows))
