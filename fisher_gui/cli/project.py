"""The project that a command's options describe: where its experiment goes, and what its report holds."""

import argparse
from dataclasses import replace

from fisher_gui.cli.experiment import asked_trials, build_experiment
from fisher_gui.cli.reading import FileReader
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.programs import read_program
from fisher_gui.model import edits
from fisher_gui.model.experiment import TRIAL_KINDS, Experiment, Pinned
from fisher_gui.model.project import Author, Project
from fisher_gui.present.wording.names import next_experiment_name
from fisher_gui.storage.project_file import open_project
from fisher_gui.text import unused_name


def build_project(arguments: argparse.Namespace, reader: FileReader) -> Project:
    """Return the project, with the experiment that the command works on open."""
    project = open_project(arguments.project) if arguments.project else Project()
    if arguments.open:
        project = replace(project, open=project.index_of(arguments.open))
    experiment = build_experiment(arguments, reader, project.experiment)
    if arguments.command != "evaluate":
        return project.with_experiment(experiment)
    if arguments.add_to:
        project = _added_to_file(project, experiment, arguments)
    else:
        project = project.with_experiment(experiment)
        if arguments.name:
            project = _with_named_copy(project, arguments)
    project = _with_report_choices(project, arguments)
    if arguments.statistics:
        project = replace(project, report_parts=tuple(dict.fromkeys([*project.report_parts, "statistics"])))
    return project


def _added_to_file(source: Project, experiment: Experiment, arguments: argparse.Namespace) -> Project:
    if not arguments.add_to.exists():
        return replace(source, experiments=(replace(experiment, name=arguments.name or ""),), open=0)
    project = open_project(arguments.add_to)
    name = arguments.name or next_experiment_name(project)
    if name not in project.names:
        return edits.add_experiment(project, experiment, name)
    if not arguments.overwrite:
        raise ProblemError("experiment_exists", name=name, file=arguments.add_to.name)
    return replace(project, open=project.index_of(name)).with_experiment(replace(experiment, name=name))


def _with_named_copy(project: Project, arguments: argparse.Namespace) -> Project:
    """Return the project with the settings as a named row and an experiment. The open one stays open."""
    experiment, name = project.experiment, arguments.name
    named = Pinned(experiment.settings, name)
    rows = edits.pin(experiment, [named.settings]).pinned
    rows = tuple(named if row.settings == named.settings else row for row in rows)
    project = project.with_experiment(replace(experiment, pinned=rows))
    if any(existing.name == name and existing.settings == named.settings for existing in project.experiments):
        return project
    copy = replace(experiment, pinned=(), reported_trials=tuple(asked_trials(arguments)))
    name = unused_name(name, [existing.name for existing in project.experiments])
    return replace(edits.add_experiment(project, copy, name), open=project.open)


def _with_report_choices(project: Project, arguments: argparse.Namespace) -> Project:
    project = edits.attach_programs(project, list(map(read_program, arguments.attach)))
    if arguments.author:
        project = replace(project, author=Author(*arguments.author))
    if arguments.report_parts is None:
        return project
    parts = tuple(dict.fromkeys(arguments.report_parts))
    experiments = []
    for experiment in project.experiments:
        kinds = experiment.reported_trials
        if experiment is project.experiment:
            kinds = tuple(kind for kind in parts if kind in TRIAL_KINDS)
        elif not arguments.add_to:
            kinds = tuple(kind for kind in kinds if kind in parts)
        experiments.append(replace(experiment, reported_trials=kinds))
    others = tuple(part for part in parts if part not in TRIAL_KINDS)
    return replace(project, experiments=tuple(experiments), report_parts=others)
