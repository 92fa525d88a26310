"""fisher-cli check, and the same object for --rule."""

import argparse
from collections.abc import Mapping, Sequence
from typing import Any

from fisher_gui.checking.answer import rule_texts, symbols_for
from fisher_gui.checking.blocks import Output
from fisher_gui.checking.check import Check, check
from fisher_gui.checking.diagnosis import UNSURE, WRONG
from fisher_gui.checking.other_rule import RuleCheck, check_vector, checked_method, read_vector
from fisher_gui.checking.pairs import read_for_its_classes
from fisher_gui.checking.printed import Numbers
from fisher_gui.checking.working import INCOMPLETE, OTHER_DEFINITION, RIGHT
from fisher_gui.cli.printing import print_result
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.problems import ProblemError
from fisher_gui.i18n import _
from fisher_gui.importing.answer_files import read_answer_file
from fisher_gui.model.edits.settings import VECTOR
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.present.wording.answer_check import (
    MARK_NAMES,
    answer_verdict,
    pair_sentence,
    step_name,
    unread_sentence,
    vector_verdict,
)
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.names import qualified, with_place

Json = dict[str, Any]


def check_file(arguments: argparse.Namespace, analysis: Analysis) -> None:
    path = arguments.answer
    try:
        fields = _checked(analysis, read_answer_file(path))
    except ProblemError as error:
        if error.problem.code not in ("nothing_to_check", "no_vector_to_check", "empty_file"):
            raise error.at(file=path.name) from None
        fields = _fields(INCOMPLETE, {}, {}, [sentence(error.problem)]) | {
            "unchecked": symbols_for(analysis.experiment)
        }
    marks = [
        with_place(qualified(step_name(step["symbol"]), step["name"]), _(MARK_NAMES[step["mark"]]))
        for step in fields["steps"]
    ]
    print_result(
        arguments, lambda: fields, lambda: [*marks, "", fields["message"]] if marks else [fields["message"]]
    )


def rule_answer(analysis: Analysis) -> Json | None:
    """Return the check of the typed rule, or None if there is nothing to check it against."""
    if checked_method(analysis) != "fisher":
        *weights, threshold = analysis.experiment.settings.options[RULE]
        return _of_vector(check_vector(analysis, Numbers.of(*weights, -threshold)), "")
    return _of_steps(check(analysis, rule_texts(analysis.experiment)), {}, []) if analysis.fisher else None


def _checked(analysis: Analysis, output: Output) -> Json:
    if checked_method(analysis) == "fisher":
        ticked = analysis.experiment.settings.classes
        analysis, proposal = read_for_its_classes(analysis, output)
        fields = _of_steps(check(analysis, proposal.texts), proposal.names, proposal.unread)
        if analysis.experiment.settings.classes != ticked:
            fields["message"] += "\n" + pair_sentence(analysis.experiment)
        return fields
    block = read_vector(analysis, output)
    return _of_vector(check_vector(analysis, block.numbers), block.name)


def _fields(verdict: str, marks: Mapping[str, str], names: Mapping[str, str], lines: Sequence[str]) -> Json:
    steps = [
        {
            "symbol": symbol,
            "right": mark in (RIGHT, OTHER_DEFINITION),
            "mark": mark,
            "name": names.get(symbol, ""),
        }
        for symbol, mark in marks.items()
    ]
    return {
        "verdict": verdict,
        "steps": steps,
        "first_wrong": next((symbol for symbol, mark in marks.items() if mark == WRONG), None),
        "cause": None,
        "row": None,
        "unchecked": [],
        "unread": [],
        "rows": "loaded",
        "message": "\n".join(filter(None, lines)),
    }


def _of_steps(checked: Check, names: Mapping[str, str], unread: list[str]) -> Json:
    return _fields(
        checked.verdict, checked.marks, names, [*answer_verdict(checked), unread_sentence(unread)]
    ) | {
        "classes": checked.analysis.experiment.class_names,
        "cause": checked.cause,
        "row": checked.place.get("row"),
        "file": checked.place.get("file"),
        "unchecked": checked.unchecked,
        "unread": unread,
        "rows": "own" if checked.own_rows else "loaded",
        "other_definitions": checked.definitions,
        "errors": checked.errors,
        "midpoint_errors": checked.right_errors,
    }


def _of_vector(checked: RuleCheck, name: str) -> Json:
    mark = UNSURE if checked.verdict == INCOMPLETE else checked.verdict
    fields = _fields(checked.verdict, {VECTOR: mark}, {VECTOR: name}, vector_verdict(checked))
    return fields | {"classifier": checked.method, "errors": checked.errors}
