"""Adding, naming, moving and removing a project's experiments, and choosing what its report holds."""

from collections.abc import Sequence
from dataclasses import replace

from fisher_gui.core.problems import ProblemError
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.project import SCRIPT_PARTS, Program, Project


def add_experiment(project: Project, experiment: Experiment, name: str) -> Project:
    """Return the project with the experiment last and open."""
    experiments = (*project.experiments, replace(experiment, name=name))
    return replace(project, experiments=experiments, open=len(experiments) - 1)


def rename_experiment(project: Project, name: str) -> Project:
    if name == project.names[project.open]:
        return project
    if not name or name in project.names:
        raise ProblemError("name_taken", name=name)
    return project.with_experiment(replace(project.experiment, name=name))


def move_experiment(project: Project, start: int, end: int) -> Project:
    """Return the project with that experiment in its new place, and open."""
    experiments = list(project.experiments)
    experiments.insert(end, experiments.pop(start))
    return replace(project, experiments=tuple(experiments), open=end)


def remove_experiment(project: Project) -> Project:
    """Return the project without the open experiment, which must not be the only one."""
    experiments = tuple(other for other in project.experiments if other is not project.experiment)
    return replace(project, experiments=experiments, open=min(project.open, len(experiments) - 1))


def attach_programs(project: Project, programs: Sequence[Program]) -> Project:
    """Return the project with these files, which replace any of their names and the generated script."""
    by_name = {program.name: program for program in (*project.programs, *programs)}
    parts = project.report_parts
    if programs and not project.programs:
        parts = tuple(part for part in parts if part not in SCRIPT_PARTS)
    return replace(project, programs=tuple(by_name.values()), report_parts=parts)
