"""Marking each step of an answer, and finding why the first wrong one is wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from fisher_gui.checking.causes import CAUSES
from fisher_gui.checking.matching import Given
from fisher_gui.checking.printed import Numbers
from fisher_gui.checking.working import MISTAKE, OTHER_DEFINITION, RIGHT, SYMBOLS, Cause, Working
from fisher_gui.core.classifiers.linear import LinearRule
from fisher_gui.core.scatter import ClassScatters, Scatter

# The marks, beside RIGHT and OTHER_DEFINITION.
WRONG, AFTER_WRONG, UNSURE = "wrong", "after_wrong", "unsure"


@dataclass
class Diagnosis:
    given: Given
    reversed_features: bool
    swapped_classes: bool
    working: Working  # the way that explains the most
    marks: dict[str, str] = field(default_factory=dict)
    first_wrong: str | None = None
    cause: Cause | None = None  # of the first wrong step, if it is known
    scale: float | None = None  # of their w to the working's

    @property
    def rank(self) -> tuple[int, int, bool, int]:
        """Of two readings of one answer, the one with fewer wrong steps is the truer, and then the later."""
        right_for = SYMBOLS.index(self.first_wrong) if self.first_wrong else len(SYMBOLS)
        marks = list(self.marks.values())
        return -marks.count(WRONG) - marks.count(AFTER_WRONG), right_for, bool(self.cause), marks.count(RIGHT)

    def rule(self, own: bool) -> LinearRule | None:
        """Return the student's `own` rule or the exact one of their way, or None if its w is unusable.

        The features and the classes are in this program's order, not in the student's.
        """
        weights, threshold = self.working["w"], self.working["threshold"]
        if own and "w" in self.given:
            weights = self.given.values["w"]
            threshold = self.working.with_result("w", weights).then("threshold")["threshold"]
            threshold = self.given.values.get("threshold", [threshold])[0]
        if not np.isfinite(weights).all() or not weights.any():
            return None
        classes = self.working.classes
        # Whichever side they call the first class, it is the side that the first class lies on.
        sign = 1 if (weights @ (classes[0].mean - classes[1].mean) >= 0) != self.swapped_classes else -1
        order = slice(None, None, -1 if self.reversed_features else 1)
        return LinearRule(sign * weights[order], sign * float(threshold), classes.within.mean[order])


def in_order(scatters: ClassScatters, reverse: bool, swap: bool) -> ClassScatters:
    """Return them with the features in `reverse` order, or with the classes in each other's place."""
    order = slice(None, None, -1 if reverse else 1)
    classes = [
        Scatter(scatter.size, scatter.mean[order], scatter.matrix[order, order]) for scatter in scatters
    ]
    return ClassScatters(classes[::-1] if swap else classes)


def diagnose(
    steps: Mapping[str, Numbers],
    scatters: ClassScatters,
    log_odds: float,
    as_printed: bool = False,
    with_cause: bool = True,
) -> Diagnosis:
    """Return each step's mark, and the cause of the first wrong one if it is known.

    The student may have the features in reverse order, or call the other class the first.
    """
    given, readings = Given(steps, as_printed), []
    for reverse, swap in product((False, True), repeat=2):
        start = Working(in_order(scatters, reverse, swap), -log_odds if swap else log_odds, given.values)
        with np.errstate(all="ignore"):
            readings.append(_diagnose(Diagnosis(given, reverse, swap, start), with_cause))
        # A threshold alone is no evidence of another order.
        if set(readings[-1].marks.values()) == {RIGHT} or steps.keys() == {"threshold"}:
            break
    return max(readings, key=lambda reading: reading.rank)


def _next_steps(ways: list[Working], symbol: str, given: Given, with_mistakes: bool) -> Iterator[Working]:
    """Yield each way with this step done, as in the textbook and by each cause that could apply.

    At most one mistake, and one departure that no given step shows. More would explain anything.
    """
    for way in ways:
        yield way.then(symbol)
        if any(symbol in cause.symbols for cause in way.causes):
            continue
        may_be_mistaken = with_mistakes and not any(cause.kind == MISTAKE for cause in way.causes)
        has_unseen = any(not any(step in given for step in cause.symbols) for cause in way.causes)
        for cause in CAUSES:
            if cause.symbols[0] != symbol or (cause.kind == MISTAKE and not may_be_mistaken):
                continue
            # A right way or an Sb that isn't shown leaves no trace on w.
            could_show = not has_unseen and cause.kind != RIGHT and symbol not in ("Sb", "threshold")
            if could_show or any(step in given for step in cause.symbols):
                yield way.then(symbol, cause)


def _cost(way: Working) -> tuple[int, int]:
    return sum(cause.kind != RIGHT for cause in way.causes), len(way.causes)


def _pruned(ways: list[Working], symbol: str) -> list[Working]:
    """Return the plainest of the ways that gave one Sw, Sb or w. What follows is the same for them all."""
    if symbol not in ("Sw", "Sb", "w"):
        return ways
    fewest = min(_cost(way)[0] for way in ways)
    return [way for way in ways if _cost(way)[0] == fewest]


def _plainest(ways: list[Working]) -> list[Working]:
    """Return those that are worth following when no way gave a step. All would multiply at each later one."""
    fewest = min(len(way.causes) for way in ways)
    return [way for way in ways if len(way.causes) <= max(fewest, 1)]


def _diagnose(found: Diagnosis, with_cause: bool) -> Diagnosis:
    given, start = found.given, found.working
    ways = [start]
    for symbol in SYMBOLS:
        ways = list(_next_steps(ways, symbol, given, with_mistakes=False))
        if symbol not in given:
            continue
        if matching := [way for way in ways if given.scale(way, symbol) is not None]:
            ways, simplest = _pruned(matching, symbol), min(matching, key=_cost)
            is_other = any(
                cause.kind == OTHER_DEFINITION and _bears_on(cause, symbol) for cause in simplest.causes
            )
            found.marks[symbol] = OTHER_DEFINITION if is_other else RIGHT
        elif found.first_wrong:
            ways, found.marks[symbol] = _plainest(ways), AFTER_WRONG
        else:
            found.marks[symbol], found.first_wrong = WRONG, symbol
            if not with_cause:
                return found
            ways = _plainest(ways)
    found.working = min(ways, key=_cost)
    if found.first_wrong:
        _find_cause(found, start)
    # Without w, a threshold may be right at some scale that isn't known.
    if found.first_wrong == "threshold" and "w" not in given and not found.cause:
        found.marks["threshold"], found.first_wrong = UNSURE, None
    if "w" in given:
        for symbol in ("w", "threshold"):
            if symbol in given:
                found.scale = given.scale(found.working, symbol) or found.scale
    return found


def _bears_on(cause: Cause, symbol: str) -> bool:
    return symbol in cause.symbols or (symbol != "Sb" and "Sb" not in cause.symbols)


def _find_cause(found: Diagnosis, start: Working) -> None:
    """A cause is named only if it alone explains every step up to the wrong one."""
    given, ways, is_past_wrong = found.given, [start], False
    for symbol in SYMBOLS:
        ways = list(_next_steps(ways, symbol, given, with_mistakes=not is_past_wrong))
        matching = [way for way in ways if symbol not in given or given.scale(way, symbol) is not None]
        if not matching and not is_past_wrong:
            return
        if symbol in given:
            ways = _pruned(matching, symbol) if matching else _plainest(ways)
        is_past_wrong |= symbol == found.first_wrong
    if "w" in given:
        ways = [way for way in ways if given.scale(way, "w") in (1, -1)] or ways
    fewest = min(_cost(way)[0] for way in ways)
    ways = sorted((way for way in ways if _cost(way)[0] == fewest), key=_cost)
    mistakes = [cause for way in ways for cause in way.causes if cause.kind == MISTAKE]
    if len({cause.code for cause in mistakes}) == 1:
        found.working, found.cause = ways[0], mistakes[0]
