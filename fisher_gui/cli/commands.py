"""Running a command."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from fisher_gui import exports
from fisher_gui.cli import json_output, text_output
from fisher_gui.cli.arguments import refuse_value
from fisher_gui.cli.experiment import asked_trials, typed_sample
from fisher_gui.cli.generate import generate
from fisher_gui.cli.printing import complain, print_result
from fisher_gui.cli.project import build_project
from fisher_gui.cli.reading import FileReader, Unclear
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.i18n import _
from fisher_gui.importing.proposing.schema import TrainingSchema
from fisher_gui.model.experiment import FEATURES
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import Analysis, analyse
from fisher_gui.model.results.trials import run_trials
from fisher_gui.model.usable import UsableRows
from fisher_gui.present.kinds import FigureKind
from fisher_gui.present.wording.messages import describe, describe_all
from fisher_gui.present.wording.sentences import batch_summary
from fisher_gui.present.writers.scripts import check_script_name
from fisher_gui.storage.project_file import SUFFIX, save_project

MAX_LISTED_ROWS = 1000
# Scripts have found these under `problems` since the first release. `notes` has them all.
_NOTES_AMONG_PROBLEMS = (
    "note_converted",
    "note_titles",
    "note_shifted",
    "note_transposed",
    "note_body_unclear",
)
_OUTPUT_SUFFIXES = {
    "figure": exports.FIGURE_SUFFIXES,
    "report": exports.REPORT_SUFFIXES,
    "script": exports.SCRIPT_SUFFIXES,
    "save": (SUFFIX,),
    "add_to": (SUFFIX,),
    **dict.fromkeys((*exports.TABLES, "experiment", "output"), exports.TABLE_SUFFIXES),
}


def run(arguments: argparse.Namespace) -> int:
    try:
        if arguments.command == "generate":
            generate(arguments)
            return 0
        reader = FileReader(arguments)
        inputs = [*reader.paths, *getattr(arguments, "attach", []), *filter(None, [arguments.project])]
        outputs = _outputs(arguments, inputs)
        project = build_project(arguments, reader)
        if not arguments.overwrite:
            for path in outputs:
                if exports.is_source_of(project, path):
                    raise ProblemError("is_input", file=path.name)
        reader.require_first_class_met()
        analysis = analyse(project.experiment)
        problems = [
            problem for usable in analysis.sets for problem in _row_problems(usable)
        ] + analysis.problems
        complain(describe_all(json_output.reading_notes(*project.experiment.sets) + problems))
        # With fewer features than all, a curve may still have points.
        if not (analysis.classifiers or FEATURES in asked_trials(arguments)):
            return 1
        if arguments.command == "evaluate":
            if not arguments.overwrite:
                _refuse_to_replace_data(arguments, project, inputs)
            _evaluate(arguments, project, analysis, problems)
        elif arguments.command == "check":
            from fisher_gui.cli.check import check_file

            check_file(arguments, analysis)
        elif arguments.values:
            sample = typed_sample(analysis.experiment, arguments.values, arguments, "--values")
            print_result(arguments, json_output.verdicts, text_output.verdicts, analysis, sample)
        else:
            _classify_file(arguments, analysis, reader)
    except Unclear as unclear:
        hint = _("{question} 可用选项：{option}")
        complain(hint.format(question=describe(doubt), option=option) for doubt, option in unclear.questions)
        return 1
    except ProblemError as error:
        hint = " (--overwrite)" if error.problem.code in ("is_input", "exists", "experiment_exists") else ""
        complain([describe(error.problem) + hint])
        return 1
    return 0


def _row_problems(usable: UsableRows) -> list[Problem]:
    rows = np.union1d(usable.set_aside, usable.to_classify)
    problems = [
        note for note in json_output.reading_notes(usable.sample_set) if note.code in _NOTES_AMONG_PROBLEMS
    ]
    problems += map(usable.problem, rows[:MAX_LISTED_ROWS].tolist())
    if len(rows) > MAX_LISTED_ROWS:
        problems.append(Problem("more_rows", {"count": len(rows) - MAX_LISTED_ROWS}))
    return problems


def _outputs(arguments: argparse.Namespace, inputs: Sequence[Path]) -> set[Path]:
    """Return the paths to write, checked before any work so that a mistake leaves nothing half done."""
    taken: set[Path] = set()
    for option, suffixes in _OUTPUT_SUFFIXES.items():
        given = getattr(arguments, option, None) or []
        paths = given if isinstance(given, list) else [given]
        for path in paths:
            try:
                suffix = exports.checked_suffix(path, suffixes)
                if option == "script":
                    check_script_name(path.stem, suffix)
            except ProblemError as error:
                arguments.wrong_call(describe(error.problem))
            if path.resolve() in taken:
                refuse_value(arguments, f"--{option.replace('_', '-')}")
            taken.add(path.resolve())
            if not (arguments.overwrite or option == "add_to") and exports.is_among(path, inputs):
                raise ProblemError("is_input", file=path.name)
    return taken


def _refuse_to_replace_data(arguments: argparse.Namespace, project: Project, inputs: Sequence[Path]) -> None:
    """Only the project tells whether the report has a program, and so a data file."""
    paths = list(arguments.script)
    if arguments.report and exports.report_has_data(project):
        paths.append(arguments.report)
    for path in paths:
        data_path = exports.data_path_for(path)
        if exports.is_among(data_path, inputs) or exports.is_source_of(project, data_path):
            raise ProblemError("is_input", file=data_path.name)
        if exports.would_replace_other_data(path):
            raise ProblemError("exists", file=data_path.name)


def _shown_set(arguments: argparse.Namespace, analysis: Analysis) -> int:
    names = [sample_set.name or "training" for sample_set in analysis.experiment.sets]
    if arguments.set is None:
        return min(1, len(names) - 1)
    if arguments.set not in names:
        refuse_value(arguments, "--set", names)
    return names.index(arguments.set)


def _evaluate(
    arguments: argparse.Namespace, project: Project, analysis: Analysis, problems: list[Problem]
) -> None:
    experiment, shown = analysis.experiment, _shown_set(arguments, analysis)
    kinds = asked_trials(arguments)
    trial_results = [run_trials(experiment, kind) for kind in kinds]
    failures = [problem for result in trial_results for problem in result.problems]
    complain(describe_all(failures))
    # Whatever can be refused is refused before anything is written.
    view = arguments.view or (kinds[-1] if kinds else FigureKind.DECISION)
    if arguments.figure:
        exports.require_view(analysis, view)
    paths: dict[str, Path | None] = {kind: getattr(arguments, kind) for kind in exports.TABLES}
    if kinds:
        paths[kinds[-1]] = arguments.experiment
    tables = {path: exports.make_table(analysis, kind, shown) for kind, path in paths.items() if path}
    for path in filter(None, [arguments.save, arguments.add_to]):
        save_project(project, path)
    if arguments.figure:
        exports.export_figure(analysis, arguments.figure, view, shown)
    if arguments.report:
        exports.export_report(project, arguments.report, analysis)
    for path in arguments.script:
        exports.export_script(analysis, path, shown)
    for path, table in tables.items():
        exports.export_table(table, path)
    as_json = partial(json_output.evaluation, problems=problems + failures, experiments=project.names)
    print_result(
        arguments, as_json, text_output.evaluation, analysis, trial_results, shown, arguments.statistics
    )


def _classify_file(arguments: argparse.Namespace, analysis: Analysis, reader: FileReader) -> None:
    expected = TrainingSchema.of(analysis.experiment, needs_labels=False)
    (proposal,) = reader.read_set([arguments.input], expected, verbatim=True)
    usable = exports.export_classified(analysis, proposal, arguments.output)
    problems = _row_problems(usable)
    complain(describe_all(json_output.reading_notes(usable.sample_set) + problems))
    print_result(
        arguments, lambda rows: json_output.batch(rows, problems), lambda rows: [batch_summary(rows)], usable
    )
