"""fisher-cli generate."""

import argparse

from fisher_gui import exports
from fisher_gui.cli import json_output
from fisher_gui.cli.printing import print_result
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.typed import typed_gaussian
from fisher_gui.model import edits
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.points import simulated_rows
from fisher_gui.model.project import Project
from fisher_gui.present.tables.sample_tables import plain_table
from fisher_gui.present.wording.messages import describe
from fisher_gui.present.wording.sentences import reading_notes
from fisher_gui.storage.project_file import SUFFIX, save_project


def generate(arguments: argparse.Namespace) -> None:
    output = arguments.output
    try:
        suffix = exports.checked_suffix(output, (*exports.TABLE_SUFFIXES, SUFFIX))
        gaussians = [typed_gaussian(*texts) for texts in arguments.gaussian]
    except ProblemError as error:
        arguments.wrong_call(describe(error.problem))
    experiment = edits.set_training(Experiment(), simulated_rows(gaussians, arguments.seed, output.name))
    if suffix == SUFFIX:
        save_project(Project.of(experiment), output)
    else:
        exports.export_table(plain_table(experiment, experiment.training), output)
    print_result(
        arguments, json_output.generated, lambda experiment: reading_notes(experiment.training), experiment
    )
