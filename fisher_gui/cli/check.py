"""fisher-cli check."""

import argparse

from fisher_gui.checking.check import check, read_printed
from fisher_gui.checking.other_rule import check_vector, checked_method, read_vector
from fisher_gui.checking.working import OTHER_DEFINITION, RIGHT
from fisher_gui.cli.json_output import vector_check
from fisher_gui.cli.printing import print_result
from fisher_gui.core.problems import ProblemError
from fisher_gui.i18n import _
from fisher_gui.importing.formats.text import decode
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.wording.answer_check import MARK_NAMES, answer_verdict, step_name, vector_verdict
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.names import qualified, with_place
from fisher_gui.storage.access import read_bytes

MAX_BYTES = 8_000_000


def _check_another_rule(arguments: argparse.Namespace, analysis: Analysis, text: str) -> None:
    name, numbers = read_vector(text, analysis.training.dimension)
    checked = check_vector(analysis, numbers)
    print_result(arguments, lambda: vector_check(checked, name), lambda: vector_verdict(checked))


def check_file(arguments: argparse.Namespace, analysis: Analysis) -> None:
    try:
        text, _encoding = decode(read_bytes(arguments.answer, MAX_BYTES))
        if checked_method(analysis) != "fisher":
            _check_another_rule(arguments, analysis, text)
            return
        taken = read_printed(analysis, text)
    except ProblemError as error:
        if error.problem.code not in ("nothing_to_check", "no_vector_to_check"):
            raise error.at(file=arguments.answer.name) from None
        message = sentence(error.problem)
        print_result(
            arguments,
            lambda: {"steps": [], "first_wrong": None, "cause": None, "message": message},
            lambda: [message],
        )
        return
    checked = check(analysis, {symbol: block.numbers for symbol, block in taken.items()})
    found, verdict = checked.diagnosis, answer_verdict(checked)
    others = [cause.code for cause in found.working.causes if cause.kind == OTHER_DEFINITION]
    fields = {
        "steps": [
            {
                "symbol": symbol,
                "right": mark in (RIGHT, OTHER_DEFINITION),
                "mark": mark,
                "name": taken[symbol].name,
            }
            for symbol, mark in found.marks.items()
        ],
        "first_wrong": found.first_wrong,
        "cause": checked.cause,
        "other_definitions": others,
        "errors": checked.errors,
        "midpoint_errors": checked.right_errors,
        "message": "\n".join(verdict),
    }
    marks = [
        with_place(qualified(step_name(symbol), taken[symbol].name), _(MARK_NAMES[mark]))
        for symbol, mark in found.marks.items()
    ]
    print_result(arguments, lambda: fields, lambda: [*marks, "", *verdict])
