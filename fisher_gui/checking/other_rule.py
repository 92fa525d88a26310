"""A student's a = (w, w₀) against a linear rule other than Fisher's."""

from typing import NamedTuple

import numpy as np

from fisher_gui.checking import names
from fisher_gui.checking.blocks import Block, Output, blocks_of
from fisher_gui.checking.diagnosis import WRONG
from fisher_gui.checking.matching import scale_between
from fisher_gui.checking.printed import Numbers
from fisher_gui.checking.working import INCOMPLETE, RIGHT
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.classifiers.typed import RULE
from fisher_gui.core.metrics import Confusion
from fisher_gui.core.problems import ProblemError
from fisher_gui.model.edits.settings import ANSWERED, VECTOR, question_of
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.results.analysis import Analysis

# These stop at the first a that separates the classes, so other starts and steps give other answers.
WITH_MANY_SOLUTIONS = ("perceptron", "ho-kashyap")
MAX_RIVALS = 20
_USUAL_NAMES = ("a", "w", "weight", "weights", "权向量")


class RuleCheck(NamedTuple):
    method: str
    rule: LinearRule  # the student's
    scale: float | None  # how many times the reference it is; None if it is no multiple of that
    has_constant_first: bool  # a = (w₀, w), as some textbooks write it
    is_negated: bool
    errors: int  # on the training set,
    right_errors: int  # and the reference's
    is_coarse: bool  # its weights have fewer than three digits

    @property
    def is_too_rounded(self) -> bool:
        """It is the reference as far as its digits go, but decides otherwise."""
        return self.scale is not None and self.is_coarse and self.errors != self.right_errors

    @property
    def is_right(self) -> bool:
        is_the_reference = self.scale is not None and not self.is_too_rounded
        return is_the_reference or (self.method in WITH_MANY_SOLUTIONS and not self.errors)

    @property
    def verdict(self) -> str:
        """Where no a separates the classes, the last one depends on when the program stops."""
        if self.is_right:
            return RIGHT
        has_no_solution = self.method in WITH_MANY_SOLUTIONS and self.right_errors
        return INCOMPLETE if has_no_solution and not self.is_too_rounded else WRONG


def checked_method(analysis: Analysis) -> str:
    """Return the key of the linear rule that an answer is checked against: that in focus, or the first."""
    if analysis.experiment.focus == "typed":
        return answered_method(analysis)
    return _first_linear(analysis)


def answered_method(analysis: Analysis) -> str:
    """Return the key of the method that the typed rule is an answer to, whatever is in focus."""
    experiment = analysis.experiment
    texts = experiment.workings.get(question_of(experiment.settings))
    key = texts.get(ANSWERED, "fisher") if texts else None
    return key if key and key in analysis.classifiers else _first_linear(analysis)


def _first_linear(analysis: Analysis) -> str:
    return next((key for key in analysis.linear_rules if METHODS[key].learns), "fisher")


def vector_key(method: str) -> str:
    return f"{VECTOR} {method}"


def typed_vector(experiment: Experiment, method: str) -> str:
    """Return the method's a as it was typed for these features and classes, readable or not."""
    texts, rule = experiment.workings.get(question_of(experiment.settings)), experiment.settings.options[RULE]
    if texts is None and rule:
        return Numbers.of(*rule[:-1], -rule[-1]).written(len(rule))
    return (texts or {}).get(vector_key(method), "")


def read_vector(analysis: Analysis, output: Output) -> Block:
    """Return the block that is a: of those with a usual name, the last that is right, or the last.

    It may also be a w with its constant apart.
    """
    size = analysis.training.dimension + 1
    whole = [block for block in blocks_of(output, size - 1) if block.is_finite and not block.is_part]
    found = [block for block in whole if block.size == size]
    weights = [
        block for block in whole if block.size == size - 1 and names.squeezed(block.name) in _USUAL_NAMES
    ]
    constants = [block for block in whole if block.size == 1 and names.may_be_negated(block.name)]
    if weights and constants:
        joined = Numbers(weights[-1].numbers.decimals + constants[-1].numbers.decimals)
        found.insert(0, Block.of(weights[-1].name, joined))
    if not found:
        raise ProblemError("no_vector_to_check", count=size)
    named = [block for block in found if names.squeezed(block.name) in _USUAL_NAMES]
    rivals = (named or found)[-MAX_RIVALS:]
    return max(reversed(rivals), key=lambda block: check_vector(analysis, block.numbers).is_right)


def check_vector(analysis: Analysis, numbers: Numbers, method: str = "") -> RuleCheck:
    """Return the better of a's two readings: with its constant last, or first."""
    method, training = method or checked_method(analysis), analysis.training
    reference = analysis.linear_rules[method]
    if not numbers.is_usable(training.dimension + 1):
        raise ProblemError("vector_length", count=training.dimension + 1)

    def errors_of(rule: LinearRule) -> int:
        return Confusion.of(training, rule.decide(training.values)).errors

    readings, right_errors = [], errors_of(reference)
    for shift in (0, -1):
        vector, tolerances = np.roll(numbers.values, shift), np.roll(numbers.tolerances(), shift)
        scale = scale_between(vector, tolerances, reference.vector)
        # The program may call the other class the first.
        first, second = training.scatters.means @ vector[:-1]
        sign = np.sign(scale or first - second or 1)
        rule = LinearRule(sign * vector[:-1], -float(sign * vector[-1]), reference.centre)
        weights = Numbers(numbers.decimals[1:] if shift else numbers.decimals[:-1])
        errors = errors_of(rule), right_errors
        readings.append(
            RuleCheck(method, rule, scale, bool(shift), bool(sign < 0), *errors, weights.is_coarse)
        )
    plain, rolled = readings
    return max(plain, rolled, key=lambda reading: (reading.scale is not None, reading.is_right))
