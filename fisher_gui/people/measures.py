"""What is measured of people: the names, the units, and which values are usual or possible."""

from collections.abc import Sequence

import numpy as np

from fisher_gui.columns import AS_IS, UNITS, Column
from fisher_gui.core.arrays import Flags, Floats
from fisher_gui.core.problems import Problem
from fisher_gui.i18n import N_

HEIGHT, WEIGHT, SHOE, FOOT = N_("身高"), N_("体重"), N_("鞋码"), N_("脚长")
LUNG, AGE = N_("肺活量"), N_("年龄")
FEATURE_WORDS = {
    HEIGHT: ("身高", "身长", "height", "stature", "shengao", "hgt", "ht", "h"),
    WEIGHT: ("体重", "體重", "weight", "mass", "tizhong", "wgt", "wt", "w"),
    SHOE: ("鞋码", "鞋号", "鞋子尺码", "shoesize", "shoe"),
    FOOT: ("脚长", "足长", "footlength", "foot"),
    LUNG: ("肺活量", "lungcapacity", "vitalcapacity"),
    AGE: ("年龄", "age"),
}
# A heading with one of these is about something else, or someone else: 体重指数, 父亲身高.
OTHER_MEASURES = "指数|比|差|父|母|理想|期望|出生|得分|等级|index|ratio|father|mother|ideal|birth"
STANDARD_UNITS = {HEIGHT: "cm", WEIGHT: "kg"}
BODY_COLUMNS = (Column(HEIGHT, "cm"), Column(WEIGHT, "kg"))
KG_OR_JIN = "mixed"  # as a file's unit: 斤 for those who would be obese in kilograms

# In cm and kg. Wide on purpose: only what no student or teacher could measure is left out.
POSSIBLE = {HEIGHT: (80, 260), WEIGHT: (10, 350)}
POSSIBLE_BMI = (8, 100)
# Where nearly all of a class of students lie, and where its median body mass index does.
USUAL = {HEIGHT: (130, 215), WEIGHT: (35, 200), SHOE: (34, 46), FOOT: (210, 295)}
MEDIAN_BMI = (15.5, 31)
# The axes of a lab that has no samples yet.
EMPTY_AXES = dict(zip(BODY_COLUMNS, ((150.0, 190.0), (40.0, 90.0)), strict=True))


def unit_choices(feature: str) -> list[str]:
    """Return the units that a height or a weight may be given in."""
    known = [unit for unit, (standard, _size) in UNITS.items() if standard == STANDARD_UNITS.get(feature)]
    return [*known, KG_OR_JIN, AS_IS] if feature == WEIGHT else [*known, AS_IS]


def is_possible(feature: str, values: Floats | float, unit: str) -> Flags:
    low, high = POSSIBLE[feature]
    standard = np.multiply(values, UNITS[unit][1])
    possible: Flags = (standard >= low) & (standard <= high)
    return possible


def impossible(features: Sequence[Column], values: Floats) -> Flags:
    """Return which of the samples (d, n) no person could be.

    Other features than the body's are not judged.
    """
    body = {column.name: row for column, row in zip(features, values, strict=True) if column in BODY_COLUMNS}
    found = np.zeros(values.shape[1], dtype=bool)
    for name, row in body.items():
        low, high = POSSIBLE[name]
        found |= (row < low) | (row > high)
    if len(body) == 2:
        area = body[HEIGHT] ** 2 / 10_000
        found |= (body[WEIGHT] < POSSIBLE_BMI[0] * area) | (body[WEIGHT] > POSSIBLE_BMI[1] * area)
    return found


def doubt_about(features: Sequence[Column], person: Sequence[float]) -> Problem | None:
    """Return a hint if the typed person can't be real, or None."""
    for column, value in zip(features, person, strict=True):
        if column not in BODY_COLUMNS:
            continue
        # A 1 or a 2 may be the start of 175 or 201.
        if column.name == HEIGHT and value > 1 and value != 2 and is_possible(HEIGHT, value, "m"):
            return Problem("height_in_metres", {"value": round(value * 100, 6)})
        if not is_possible(column.name, value, column.unit):
            low, high = POSSIBLE[column.name]
            return Problem(
                "out_of_range", {"column": column.name, "low": low, "high": high, "unit": column.unit}
            )
    if impossible(features, np.array(person, dtype=float)[:, None])[0]:
        return Problem("impossible_build")
    return None
