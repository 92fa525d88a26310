"""A student's a = (w, w₀) against a linear rule other than Fisher's."""

from typing import NamedTuple

import numpy as np

from fisher_gui.checking.naming import Taken
from fisher_gui.checking.printed import Numbers, blocks_in
from fisher_gui.core.arrays import Floats
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.problems import ProblemError
from fisher_gui.model.edits.settings import VECTOR, question_of
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis

# These stop at the first a that separates the classes, so other starts and steps give other answers.
WITH_MANY_SOLUTIONS = ("perceptron", "ho-kashyap")
_USUAL_NAMES = ("a", "w", "weight", "weights", "权向量")


class RuleCheck(NamedTuple):
    method: str
    rule: LinearRule  # the student's
    scale: float | None  # how many times the reference it is; None if it is no multiple of that
    has_constant_first: bool  # a = (w₀, w), as some textbooks write it
    errors: int  # on the training set,
    right_errors: int  # and the reference's

    @property
    def is_right(self) -> bool:
        return self.scale is not None or (self.method in WITH_MANY_SOLUTIONS and not self.errors)


def checked_method(analysis: Analysis) -> str:
    """Return the key of the linear rule that an answer is checked against: that in focus, or the first."""
    return next((key for key in analysis.linear_rules if METHODS[key].learns), "fisher")


def typed_vector(experiment: Experiment) -> str:
    """Return a as it was typed for these features and classes, readable or not."""
    texts, rule = experiment.workings.get(question_of(experiment.settings)), experiment.settings.options[RULE]
    if texts is None and rule:
        return Numbers.of(*rule[:-1], -rule[-1]).written(len(rule))
    return (texts or {}).get(VECTOR, "")


def read_vector(text: str, dimension: int) -> Taken:
    """Return the last block of a program's output that can be a. One with a usual name goes first."""
    blocks = [Taken(*block) for block in blocks_in(text) if block[1].is_usable(dimension + 1)]
    named = [block for block in blocks if block.name.lower() in _USUAL_NAMES]
    if not blocks:
        raise ProblemError("no_vector_to_check", count=dimension + 1)
    return (named or blocks)[-1]


def check_vector(analysis: Analysis, numbers: Numbers) -> RuleCheck:
    """Return the better of a's two readings: with its constant last, or first."""
    method, training = checked_method(analysis), analysis.training
    reference = analysis.linear_rules[method]
    if not numbers.is_usable(training.dimension + 1):
        raise ProblemError("vector_length", count=training.dimension + 1)

    def errors_of(rule: LinearRule) -> int:
        return int((rule.decide(training.values) != training.labels).sum())

    readings = []
    for shift in (0, -1):
        vector, tolerances = np.roll(numbers.values, shift), np.roll(numbers.tolerances(), shift)
        scale = _scale(vector, reference.vector, tolerances)
        # A negative multiple has the classes the other way round.
        signed = vector * np.sign(scale or 1)
        rule = LinearRule(signed[:-1], -float(signed[-1]), reference.centre)
        readings.append(RuleCheck(method, rule, scale, bool(shift), errors_of(rule), errors_of(reference)))
    plain, rolled = readings
    return max(plain, rolled, key=lambda reading: (reading.scale is not None, reading.is_right))


def _scale(typed: Floats, reference: Floats, tolerances: Floats) -> float | None:
    """Return the multiple of the reference that agrees with every typed digit, if there is one."""
    is_zero = reference == 0
    if not typed.any() or (np.abs(typed) > tolerances)[is_zero].any():
        return None
    bounds = (typed + np.outer([-1, 1], tolerances))[:, ~is_zero] / reference[~is_zero]
    low, high = float(bounds.min(axis=0).max()), float(bounds.max(axis=0).min())
    if low > high:
        return None
    return next((unit for unit in (1.0, -1.0) if low <= unit <= high), (low + high) / 2)
