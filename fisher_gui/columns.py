"""A column of measurements: its name, and the units that it may come in."""

import re
from typing import NamedTuple


class Column(NamedTuple):
    name: str
    unit: str = ""


MAX_ROWS = 1_000_000
MAX_COLUMNS = 200
AS_IS = "none"  # as a file's unit: leave the numbers alone

PERCENT = "%"
COUNTING_WORDS = ("码", "岁", "秒", "s")  # may follow a number, and convert to nothing
# Each unit's standard unit, and its size in that.
UNITS = {
    "cm": ("cm", 1.0),
    "m": ("cm", 100.0),
    "mm": ("cm", 0.1),
    "in": ("cm", 2.54),
    "kg": ("kg", 1.0),
    "斤": ("kg", 0.5),
    "lb": ("kg", 0.45359237),
    "g": ("kg", 0.001),
    "ml": ("ml", 1.0),
    "l": ("ml", 1000.0),
    PERCENT: (PERCENT, 1.0),
}
UNIT_WORDS = {
    **{unit: unit for unit in UNITS if unit != PERCENT},
    **dict.fromkeys(("厘米", "公分", "centimeters", "centimetres"), "cm"),
    **dict.fromkeys(("米", "meters", "metres"), "m"),
    **dict.fromkeys(("英寸", "inch", "inches"), "in"),
    **dict.fromkeys(("千克", "公斤", "kgs", "kilograms"), "kg"),
    **dict.fromkeys(("市斤", "jin"), "斤"),
    **dict.fromkeys(("磅", "lbs", "pound", "pounds"), "lb"),
    "毫米": "mm",
    "克": "g",
    "毫升": "ml",
    "升": "l",
}


def unit_ratio(unit: str, target: str) -> float | None:
    """Return the factor from `unit` to `target`, or None if there is none. A missing unit agrees with any."""
    if unit.casefold() == target.casefold() or not unit or not target:
        return 1.0
    if unit in UNITS and target in UNITS and UNITS[unit][0] == UNITS[target][0]:
        return UNITS[unit][1] / UNITS[target][1]
    return None


def positional_name(index: int) -> str:
    return f"第{index + 1}列"


def position_in(name: str) -> int | None:
    match = re.fullmatch(r"第([0-9]{1,3})列", name)
    return int(match[1]) - 1 if match else None


def coordinate_name(index: int) -> str:
    """Return x₁, x₂, … as a textbook names the features of its points."""
    return "x" + str(index + 1).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
