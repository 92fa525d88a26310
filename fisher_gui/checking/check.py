"""An answer against an experiment's training set, or against its own rows: the marks and the verdict."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from fisher_gui.checking.answer import (
    ERRORS,
    HELD_OUT,
    Texts,
    log_odds_of,
    own_rows,
    require_fisher,
    symbols_for,
    typed_steps,
)
from fisher_gui.checking.blocks import Block
from fisher_gui.checking.counts import CountCheck, Judged, check_counts
from fisher_gui.checking.diagnosis import AFTER_WRONG, UNSURE, WRONG, Diagnosis, diagnose
from fisher_gui.checking.many_classes import DIRECTIONS, diagnose_many
from fisher_gui.checking.printed import Numbers, blocks_in
from fisher_gui.checking.row_mistakes import RowDifference, RowMistake, compare_rows, find_row_mistake
from fisher_gui.checking.working import INCOMPLETE, OTHER_DEFINITION, RIGHT, size_of
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.metrics import Confusion
from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.core.samples import Samples
from fisher_gui.model.results.analysis import Analysis
from fisher_gui.model.results.outcomes import REST
from fisher_gui.model.validity import is_savable

ROUNDED = "rounded"
_MADE_OF_ROWS = ("M1", "M2", "S1", "S2", "Sw", "w")


@dataclass
class Check:
    """It is filled in step by step."""

    analysis: Analysis
    training: Samples  # what the steps are compared with: the loaded rows, or the program's own
    marks: dict[str, str] = field(default_factory=dict)
    cause: str | None = None
    definitions: list[str] = field(default_factory=list)  # the codes of other books' definitions that it uses
    own_rows: RowDifference | None = None
    row_mistake: RowMistake | None = None
    may_be_of_other_rows: bool = False  # it differs, and nothing shows that the same rows were used
    flaw: Problem | None = None  # why the first wrong step can't be compared at all
    # The rest are for two classes.
    diagnosis: Diagnosis | None = None
    count: CountCheck | None = None
    is_rounded: bool = False  # right as far as its digits go, but w has fewer than three
    errors: int | None = None  # on the training rows: of the student's rule,
    exact_errors: int | None = None  # of their way with every digit,
    right_errors: int | None = None  # and of the textbook's, with the midpoint

    @property
    def first_wrong(self) -> str | None:
        return next((symbol for symbol, mark in self.marks.items() if mark == WRONG), None)

    @property
    def unchecked(self) -> list[str]:
        return [symbol for symbol in symbols_for(self.analysis.experiment) if symbol not in self.marks]

    @property
    def verdict(self) -> str:
        if self.first_wrong:
            return WRONG
        has_w = "w" in self.right_steps or DIRECTIONS in self.right_steps
        # With one feature, any number is a right w.
        is_telling = self.training.dimension > 1 or len(self.right_steps) > 1
        are_rows_sound = not (self.own_rows and self.own_rows.is_jumbled)
        return RIGHT if has_w and is_telling and are_rows_sound else INCOMPLETE

    @property
    def right_steps(self) -> list[str]:
        return [symbol for symbol, mark in self.marks.items() if mark in (RIGHT, OTHER_DEFINITION)]

    @property
    def place(self) -> dict[str, object]:
        """The file and the row of the sample that a mistake is in, if one can be named."""
        if self.row_mistake is None or self.row_mistake.sample is None:
            return {}
        usable = self.analysis.sets[0]
        return usable.sample_set.place_of(int(usable.rows[self.row_mistake.sample]))


def check(analysis: Analysis, texts: Texts) -> Check:
    """Return the marks of an answer's steps. Raises if one of them can't be read."""
    require_fisher(analysis)
    steps, checked = typed_steps(texts, analysis.experiment), Check(analysis, analysis.training)
    with np.errstate(all="ignore"):
        _choose_rows(checked, texts)
        if analysis.training.class_count > 2:
            _compare_many(checked, steps)
        else:
            _compare_two(checked, steps)
        if checked.row_mistake and checked.first_wrong:
            checked.cause = checked.row_mistake.code
        else:
            checked.row_mistake = None
        _withhold_blame(checked, steps)
        if texts.get(ERRORS, "").strip() and checked.diagnosis:
            _compare_counts(checked, texts[ERRORS])
    return checked


def own_rule(analysis: Analysis, texts: Texts) -> tuple[float, ...]:
    """Return the weights and then the threshold that the steps give, or nothing if none can be used."""
    legible = {}
    for symbol, text in texts.items():
        with suppress(ProblemError):
            typed_steps({symbol: text}, analysis.experiment)
            legible[symbol] = text
    if analysis.fisher is None or not {"w", "threshold"} <= legible.keys():
        return ()
    checked = check(analysis, legible | {ERRORS: ""})
    # Rows that are all others may be in other units, where the rule says nothing of these.
    if checked.own_rows and len(checked.own_rows.missing) == len(analysis.training):
        return ()
    found = checked.diagnosis
    rule = found.rule(own=True) if found and "w" in found.given and "threshold" in found.given else None
    numbers = (*rule.weights.tolist(), rule.threshold) if rule else ()
    return numbers if is_savable(numbers) else ()


def _choose_rows(checked: Check, texts: Texts) -> None:
    """A program's own rows are taken as meant, unless they are the loaded ones but for a mistake."""
    if not (rows := own_rows(texts, checked.training)):
        return
    checked.own_rows = compare_rows(rows, checked.training)
    if checked.own_rows.mistake and HELD_OUT not in texts:
        checked.row_mistake = checked.own_rows.mistake
    else:
        labels = np.repeat(np.arange(len(rows), dtype=np.int8), checked.own_rows.counts)
        checked.training = Samples(np.vstack(rows).T.copy(), labels, len(rows))


def _compare_many(checked: Check, steps: Mapping[str, Numbers]) -> None:
    found = diagnose_many(
        {symbol: Block.of("", numbers) for symbol, numbers in steps.items()}, checked.training.scatters
    )
    checked.marks, checked.cause, checked.definitions = found.marks, found.cause, found.definitions


def _compare_two(checked: Check, steps: Mapping[str, Numbers]) -> None:
    """A step of the wrong size, or with NaN in it, is wrong. The others are compared."""
    training, log_odds = checked.training, log_odds_of(checked.analysis.experiment)
    sizes = {symbol: size_of(symbol, training.dimension) for symbol in steps}
    usable = {symbol: numbers for symbol, numbers in steps.items() if numbers.is_usable(sizes[symbol])}
    found = checked.diagnosis = _diagnosis(checked, usable, log_odds)
    checked.definitions = [cause.code for cause in found.working.causes if cause.kind == OTHER_DEFINITION]
    marks = {symbol: found.marks.get(symbol, WRONG) for symbol in steps}
    wrong = [symbol for symbol, mark in marks.items() if mark == WRONG]
    checked.marks = marks | dict.fromkeys(wrong[1:], AFTER_WRONG)
    if wrong and wrong[0] != found.first_wrong:
        needed, count = sizes[wrong[0]], len(steps[wrong[0]].decimals)
        checked.flaw = Problem(
            "step_not_finite" if count == needed else "step_size", {"needed": needed, "count": count}
        )
        checked.cause, checked.is_rounded, checked.errors = checked.flaw.code, False, None
    elif wrong and checked.is_rounded:
        checked.cause = ROUNDED
    elif found.cause:
        checked.cause = found.cause.code
    elif (
        wrong
        and wrong[0] in _MADE_OF_ROWS
        and not checked.row_mistake
        and training is checked.analysis.training
    ):
        checked.row_mistake = find_row_mistake(found, usable, training, log_odds)


def _diagnosis(checked: Check, steps: Mapping[str, Numbers], log_odds: float) -> Diagnosis:
    training = checked.training

    def errors_of(rule: LinearRule | None) -> int | None:
        return None if rule is None else Confusion.of(training, rule.decide(training.values)).errors

    found = diagnose(steps, training.scatters, log_odds)
    if found.first_wrong and "w" in steps and steps["w"].is_coarse:
        roughly = diagnose(steps, training.scatters, log_odds, as_printed=True)
        if roughly.rank[1] > found.rank[1]:
            found, checked.is_rounded = roughly, not roughly.first_wrong
    checked.errors, checked.exact_errors = errors_of(found.rule(own=True)), errors_of(found.rule(own=False))
    checked.right_errors = errors_of(diagnose({}, training.scatters, log_odds).rule(own=False))
    # Beside other steps such a w is only MATLAB's short display. On its own, it has been copied for use.
    if checked.is_rounded and checked.errors != checked.exact_errors and steps.keys() <= {"w", "threshold"}:
        found.first_wrong, found.marks["w"] = "w", WRONG
    return found


def _withhold_blame(checked: Check, steps: Mapping[str, Numbers]) -> None:
    """Steps that all differ, in no known way, may be right for other rows."""
    has_cause = checked.cause not in (None, "step_size")
    if checked.first_wrong and not (
        has_cause or checked.right_steps or checked.own_rows or _shares_a_mean(checked, steps)
    ):
        checked.may_be_of_other_rows, checked.cause = True, None
        checked.marks = dict.fromkeys(checked.marks, UNSURE)


def _shares_a_mean(checked: Check, steps: Mapping[str, Numbers]) -> bool:
    """Return whether one feature of some mean is right, to more digits than chance gives."""
    means = checked.training.scatters.means
    for symbol, numbers in steps.items():
        if symbol[0] == "M" and numbers.is_usable(means.shape[1]):
            is_precise = numbers.roundings < 1e-4 * np.abs(numbers.values)
            if ((np.abs(numbers.values - means) <= numbers.tolerances()) & is_precise).any():
                return True
    return False


def _compare_counts(checked: Check, text: str) -> None:
    assert checked.diagnosis
    pieces = re.split("[;；]", text)
    blocks = [
        Block(name, np.array([float(number)]), Numbers((number,)))
        for piece in pieces
        for name, numbers in blocks_in(piece)
        for number in numbers.decimals
        if number.is_finite()
    ]
    if not blocks:
        raise ProblemError("not_a_number", text=text[:40])
    rules = [] if checked.may_be_of_other_rows else _rules_it_may_use(checked, checked.diagnosis)
    checked.count = check_counts(blocks, rules, _judged_sets(checked)) if rules else CountCheck(UNSURE)
    mark = checked.count.mark
    if checked.first_wrong and mark != RIGHT:
        mark = AFTER_WRONG
    elif mark == WRONG and "w" not in checked.diagnosis.given:
        mark = UNSURE
    elif mark == WRONG:
        checked.cause = checked.count.cause
    checked.marks[ERRORS] = mark


def _rules_it_may_use(checked: Check, found: Diagnosis) -> list[LinearRule]:
    """Return its rule, to every digit if that is right. Without a threshold, the weighted one is added."""
    rule = found.rule(own=bool(found.first_wrong))
    if rule is None:
        return []
    factor = abs(found.scale or 1) if not found.first_wrong else 1
    rule = LinearRule(rule.weights * factor, rule.threshold * factor, rule.centre)
    weighted = LinearRule(
        rule.weights, float(rule.weights @ checked.training.scatters.total.mean), rule.centre
    )
    return [rule] if "threshold" in found.given else [rule, weighted]


def _judged_sets(checked: Check) -> list[Judged]:
    analysis = checked.analysis
    sets = [Judged(checked.training, "")]
    for sample_set, usable in zip(analysis.experiment.sets[1:], analysis.sets[1:], strict=True):
        sets.append(Judged(usable.samples, sample_set.name))
    sets.append(Judged(analysis.sets[0].rest, REST))
    if checked.own_rows and not checked.own_rows.foreign:
        sets += [
            Judged(analysis.training.take(checked.own_rows.missing), REST),
            Judged(analysis.training, ""),
        ]
    return [judged for judged in sets if len(judged.samples)]
