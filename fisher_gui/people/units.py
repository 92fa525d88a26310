"""The unit that a file's heights and weights are in."""

from typing import NamedTuple

from fisher_gui.columns import AS_IS, UNITS
from fisher_gui.core.arrays import Flags, Floats
from fisher_gui.core.problems import Problem
from fisher_gui.people.measures import (
    FOOT,
    HEIGHT,
    KG_OR_JIN,
    LUNG,
    MEDIAN_BMI,
    POSSIBLE,
    STANDARD_UNITS,
    USUAL,
    WEIGHT,
    is_possible,
    unit_choices,
)
from fisher_gui.people.recognising import Measured


class UnitGuess(NamedTuple):
    unit: str
    question: Problem | None = None


def could_be(feature: str, median: float) -> bool:
    """Return whether a column with this median could be people's heights, or weights, in a usual unit."""
    return any(
        is_possible(feature, median, unit) for unit in unit_choices(feature) if unit in UNITS and unit != "g"
    )


def unit_of(feature: str, column: Measured, stated: str, heights: Measured | None) -> UnitGuess:
    """Return the unit that the column is likeliest to be in, and a question if that is unsure.

    `stated` is what the heading or the cells say. `heights` are the same people's, with their unit.
    """
    middle = column.median
    if feature not in STANDARD_UNITS:
        small, large = {FOOT: ("cm", "mm"), LUNG: ("l", "ml")}.get(feature, ("", ""))
        return UnitGuess(stated or (large if middle > 100 else small))
    if not len(column.values):
        return UnitGuess(STANDARD_UNITS[feature])
    if stated not in unit_choices(feature):
        stated = ""
    question = Problem("ask_unit", {"column": feature, "value": middle})
    if feature == HEIGHT:
        for unit in ("m", "cm", "mm"):
            if is_possible(HEIGHT, middle, unit) and stated != "in":
                return UnitGuess(unit)
        guess = "in" if is_possible(HEIGHT, middle, "in") else AS_IS
        return UnitGuess(guess, None if stated == guess else question)

    if heights and stated in ("", "kg") and (count := _count_in_jin(column, heights)):
        return UnitGuess(KG_OR_JIN, Problem("ask_some_jin", {"column": feature, "count": count}))
    lightest = POSSIBLE[WEIGHT][0]
    if stated and lightest <= middle * UNITS[stated][1] <= USUAL[WEIGHT][1]:
        return UnitGuess(stated)
    in_inches = heights is not None and heights.unit == "in"
    metres = heights.median * UNITS[heights.unit][1] / 100 if heights else 1.7
    heaviest = MEDIAN_BMI[1] * metres**2
    if len(column.rows) <= 2:
        heaviest = max(heaviest, 100)  # one or two people may simply be heavy
    # Beside inches, a weight is in pounds unless that would leave the people starved.
    may_be_pounds = in_inches and middle * UNITS["lb"][1] >= MEDIAN_BMI[0] * metres**2
    if lightest <= middle <= heaviest and not may_be_pounds:
        return UnitGuess("kg")
    if not could_be(WEIGHT, middle):
        return UnitGuess(AS_IS, question)
    return UnitGuess("lb" if in_inches else "斤", question)


def _count_in_jin(weights: Measured, heights: Measured) -> int:
    """Return how many answered in 斤 among others in kg: a second heap of people, with a gap before it."""
    squares = (heights.rows * UNITS[heights.unit][1] / 100) ** 2
    usual, between, double = (
        int(((weights.rows >= low * squares) & (weights.rows < high * squares)).sum())
        for low, high in ((14, 28), (28, 34), (34, 60))
    )
    enough = max(3, 0.04 * len(weights.values))
    return double if min(usual, double) >= enough and double > 2 * between and heights.unit != "in" else 0


def weights_in_jin(heights: Floats, weights: Floats) -> Flags:
    """Return which of the weights, under KG_OR_JIN, are in 斤."""
    return weights > MEDIAN_BMI[1] * (heights / 100) ** 2


def heights_in_other_unit(values: Floats, unit: str) -> tuple[Flags, str]:
    """Return which of the heights are in the other of cm and m, and that unit.

    People answer a survey in both centimetres and metres, and no height is possible in both.
    """
    other = "cm" if unit == "m" else "m"
    return is_possible(HEIGHT, values, other) & (values >= 1), other
