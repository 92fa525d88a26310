"""Telling heights, weights and shoe sizes by their values, where no heading names them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fisher_gui.columns import UNITS
from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.people.measures import FOOT, HEIGHT, MEDIAN_BMI, SHOE, USUAL, WEIGHT


class Measured(NamedTuple):
    """A sample of one column of a file."""

    rows: Floats  # NaN where there is no number, so that the columns line up
    unit: str = ""  # as written in most of its cells

    @property
    def values(self) -> Floats:
        return self.rows[~np.isnan(self.rows)]

    @property
    def median(self) -> float:
        values = np.sort(self.values)
        return float(values[len(values) // 2]) if len(values) else 0.0

    def mostly_within(self, low: float, high: float) -> bool:
        values = self.values
        return bool(len(values)) and float(((values >= low) & (values <= high)).mean()) >= 0.65

    @property
    def relative_spread(self) -> float:
        """The mean distance from the median, as a share of it. A stray value moves it little."""
        return float(np.minimum(np.abs(self.values / (self.median or 1) - 1), 0.5).mean())


class Recognised(NamedTuple):
    names: dict[int, str]  # by column
    doubtful: str = ""  # the feature that is only a guess


def height_unit(column: Measured) -> str:
    """Return the unit in which the column looks like a class's heights, or nothing."""
    ordered = np.sort(column.values)
    if UNITS.get(column.unit, ("cm",))[0] != "cm" or set(ordered.tolist()) <= {1.0, 2.0}:
        return ""
    # Heights vary by a few percent. Weights in pounds, which overlap them, vary far more.
    quarter = len(ordered) // 4
    if len(ordered) >= 8 and ordered[-1 - quarter] - ordered[quarter] >= 0.125 * column.median:
        return ""
    low, high = USUAL[HEIGHT]
    for unit in ("cm", "m", "mm"):
        if column.mostly_within(low / UNITS[unit][1], high / UNITS[unit][1]):
            return unit
    return ""


def recognise(columns: Mapping[int, Measured]) -> Recognised:
    """Return the columns' names, where only one reading is plausible or there is a best one to ask about."""
    heights = _heights(columns)
    others = [index for index in columns if index not in heights]
    weights = [index for index in others if _could_be_weights(columns[index])]
    shoes = [index for index in weights if _could_be_shoes(columns[index])]
    if len(shoes) == len(weights) == len(heights) == 1 and _suit(columns[heights[0]], columns[shoes[0]]):
        # A few shoe-like numbers, with no other weights beside them, are light people's weights.
        shoes = []
    weights = [index for index in weights if index not in shoes]

    if len(heights) == 1 and (len(weights) == 1 or others == shoes):
        feet = [index for index in others if columns[index].mostly_within(*USUAL[FOOT])]
        found = {FOOT: feet, SHOE: shoes, WEIGHT: weights, HEIGHT: heights}
        return Recognised({fitting[0]: name for name, fitting in found.items() if len(fitting) == 1})
    if len(heights) == 1 and weights:
        weight = max(weights, key=lambda index: _agreement(columns[index], columns[heights[0]]))
        return Recognised({heights[0]: HEIGHT, weight: WEIGHT}, WEIGHT)
    if len(columns) == len(heights) == 2:
        # Heavy people in 斤, or anyone in pounds, look like a second height.
        height, weight = sorted(columns, key=lambda index: columns[index].relative_spread)
        return Recognised({height: HEIGHT, weight: WEIGHT}, HEIGHT)
    return Recognised({})


def holds_bodies(columns: Mapping[int, Measured]) -> bool:
    """Return whether these can only be people: heights and weights, alone or among other measures."""
    if len(recognise(columns).names) == len(columns) > 0:
        return len(columns) > 1 or height_unit(*columns.values()) == "cm"
    heights = [column for column in columns.values() if height_unit(column) == "cm"]
    for height in heights:
        area = (height.median / 100) ** 2
        for other in columns.values():
            if MEDIAN_BMI[0] <= other.median / area <= MEDIAN_BMI[1] and _agreement(height, other) > 0.25:
                return True
    return False


def men_look_smaller(labels: Integers, sizes: Sequence[Floats]) -> bool:
    """Return whether taking class 0 for 男 goes against `sizes`, the columns where men are larger."""
    gaps = []
    for values in sizes:
        men, women = (values[(labels == label) & ~np.isnan(values)] for label in (0, 1))
        if len(men) and len(women):
            gaps.append(float(np.median(men) / max(np.median(women), 1e-9)) - 1)
    # Among several columns that look like heights, the real one differs most.
    return max(gaps, key=abs, default=0) < 0


def _heights(columns: Mapping[int, Measured]) -> list[int]:
    heights = [index for index, column in columns.items() if height_unit(column)]
    if len(columns) == 2:
        # Inches and pounds pass for kilograms and centimetres, except that height always varies less.
        steadier, other = sorted(columns, key=lambda index: columns[index].relative_spread)
        pounds = columns[other]
        if columns[steadier].mostly_within(58, 78) and 100 <= pounds.median <= 220:
            varies_as_weight = len(pounds.values) > 4 and pounds.relative_spread > 0.07
            if varies_as_weight or not heights:
                return [steadier]
    return heights


def _could_be_weights(column: Measured) -> bool:
    return USUAL[WEIGHT][0] <= column.median <= USUAL[WEIGHT][1]


def _could_be_shoes(column: Measured) -> bool:
    return column.mostly_within(*USUAL[SHOE]) and not (column.values % 0.5).any() and not column.unit


def _suit(heights: Measured, weights: Measured) -> bool:
    metres = heights.median * UNITS[height_unit(heights) or "in"][1] / 100
    return len(weights.values) <= 7 and weights.median >= MEDIAN_BMI[0] * metres**2


def _agreement(one: Measured, other: Measured) -> float:
    """Return how much more often the two are on the same side of their medians than not, from −1 to 1."""
    same_side = np.sign(one.rows - one.median) * np.sign(other.rows - other.median)
    return float(np.nansum(same_side)) / len(one.rows)
