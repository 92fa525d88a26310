"""An answer against an experiment's training set: the diagnosis, and what it costs in errors."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from fisher_gui.checking.diagnosis import AFTER_WRONG, WRONG, Diagnosis, diagnose
from fisher_gui.checking.naming import Taken, read_answer
from fisher_gui.checking.printed import Numbers, typed_numbers
from fisher_gui.checking.working import SYMBOLS, size_of
from fisher_gui.core.classifiers.fisher_two import Fisher
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.options import PRIORS
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.model.edits.settings import question_of
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.validity import is_savable


class Check(NamedTuple):
    diagnosis: Diagnosis
    is_rounded: bool  # right as far as its digits go, but w has fewer than three
    errors: int | None  # on the training set: of the student's rule,
    exact_errors: int | None  # of their way with every digit,
    right_errors: int  # and of the textbook's, with the midpoint
    flaw: Problem | None = None  # why the first wrong step can't be compared at all

    @property
    def cause(self) -> str | None:
        found = self.diagnosis
        if self.flaw:
            return self.flaw.code
        if self.is_rounded and found.first_wrong:
            return "rounded"
        return found.cause.code if found.cause else None


def require_fisher(analysis: Analysis) -> Fisher:
    if len(analysis.experiment.class_names) > 2:
        raise ProblemError("needs_two_classes")
    if analysis.fisher is None:
        raise ProblemError("nothing_to_check_against")
    return analysis.fisher


def _log_odds(experiment: Experiment) -> float:
    priors = experiment.settings.options[PRIORS]
    return float(np.log(priors[0] / priors[1])) if priors and min(priors) > 0 else 0.0


def read_printed(analysis: Analysis, text: str) -> dict[str, Taken]:
    experiment = analysis.experiment
    return read_answer(
        text, require_fisher(analysis).scatters, experiment.ticked_classes, _log_odds(experiment)
    )


def typed_steps(texts: Mapping[str, str]) -> dict[str, Numbers]:
    return {symbol: typed_numbers(texts[symbol]) for symbol in SYMBOLS if texts.get(symbol, "").strip()}


def rule_steps(experiment: Experiment) -> dict[str, Numbers]:
    rule = experiment.settings.options[RULE]
    return {"w": Numbers.of(*rule[:-1]), "threshold": Numbers.of(rule[-1])} if len(rule) > 1 else {}


def typed_texts(experiment: Experiment) -> Mapping[str, str]:
    """Return each step as it was typed for these features and classes, readable or not."""
    from_rule = {
        symbol: numbers.written(len(numbers.decimals)) for symbol, numbers in rule_steps(experiment).items()
    }
    texts = experiment.workings.get(question_of(experiment.settings), from_rule)
    return {symbol: text for symbol, text in texts.items() if symbol in SYMBOLS}


def saved_texts(experiment: Experiment) -> Mapping[str, str]:
    """Return the steps that there are to check, which is none while any of them can't be read."""
    texts = typed_texts(experiment)
    try:
        typed_steps(texts)
    except ProblemError:
        return {}
    return texts


def own_rule(analysis: Analysis, texts: Mapping[str, str]) -> tuple[float, ...]:
    """Return the weights and then the threshold that the steps give, or nothing if none can be used."""
    steps: dict[str, Numbers] = {}
    for symbol, text in texts.items():
        with suppress(ProblemError):
            steps |= typed_steps({symbol: text})
    if analysis.fisher is None or not {"w", "threshold"} <= steps.keys():
        return ()
    found = check(analysis, steps).diagnosis
    rule = found.rule(own=True) if "w" in found.given and "threshold" in found.given else None
    numbers = (*rule.weights.tolist(), rule.threshold) if rule else ()
    return numbers if is_savable(numbers) else ()


def check(analysis: Analysis, steps: Mapping[str, Numbers]) -> Check:
    """A step of the wrong size, or with NaN in it, is wrong. The others are compared."""
    sizes = {
        symbol: size_of(symbol, len(analysis.experiment.features)) for symbol in SYMBOLS if symbol in steps
    }
    checked = _compare(
        analysis, {symbol: steps[symbol] for symbol in sizes if steps[symbol].is_usable(sizes[symbol])}
    )
    found = checked.diagnosis
    marks = {symbol: found.marks.get(symbol, WRONG) for symbol in sizes}
    wrong = [symbol for symbol, mark in marks.items() if mark == WRONG]
    found.marks = marks | dict.fromkeys(wrong[1:], AFTER_WRONG)
    if not wrong or wrong[0] == found.first_wrong:
        return checked
    found.first_wrong, found.cause = wrong[0], None
    needed, count = sizes[wrong[0]], len(steps[wrong[0]].decimals)
    flaw = Problem("step_not_finite" if count == needed else "step_size", {"needed": needed, "count": count})
    return checked._replace(is_rounded=False, errors=None, flaw=flaw)


def _compare(analysis: Analysis, steps: Mapping[str, Numbers]) -> Check:
    fisher, training, log_odds = require_fisher(analysis), analysis.training, _log_odds(analysis.experiment)

    def errors_of(rule: LinearRule | None) -> int | None:
        return None if rule is None else int((rule.decide(training.values) != training.labels).sum())

    found, is_rounded = diagnose(steps, fisher.scatters, log_odds), False
    if found.first_wrong and "w" in steps and steps["w"].is_coarse:
        roughly = diagnose(steps, fisher.scatters, log_odds, as_printed=True)
        if roughly.rank[0] > found.rank[0]:
            found, is_rounded = roughly, not roughly.first_wrong
    errors, exact_errors = errors_of(found.rule(own=True)), errors_of(found.rule(own=False))
    # Beside other steps such a w is only MATLAB's short display. On its own, it has been copied for use.
    if is_rounded and errors != exact_errors and steps.keys() <= {"w", "threshold"}:
        found.first_wrong, found.marks["w"] = "w", WRONG
    return Check(
        found, is_rounded, errors, exact_errors, analysis.thresholds["midpoint"].confusions[0].errors
    )
