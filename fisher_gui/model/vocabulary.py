"""What this lab's features and classes are called, and the units they come in."""

import re

from fisher_gui.i18n import N_

MALE, FEMALE = N_("男"), N_("女")
HEIGHT, WEIGHT, SHOE, FOOT = N_("身高"), N_("体重"), N_("鞋码"), N_("脚长")
LUNG, AGE = N_("肺活量"), N_("年龄")

FEATURE_WORDS = {
    HEIGHT: ("身高", "身长", "height", "stature", "shengao", "ht", "h"),
    WEIGHT: ("体重", "體重", "weight", "mass", "tizhong", "wt", "w"),
    SHOE: ("鞋码", "鞋号", "鞋子尺码", "shoesize", "shoe"),
    FOOT: ("脚长", "足长", "footlength", "foot"),
    LUNG: ("肺活量", "lungcapacity", "vitalcapacity"),
    AGE: ("年龄", "age"),
}
STANDARD_UNITS = {HEIGHT: "cm", WEIGHT: "kg"}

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
}
UNIT_WORDS = {
    **{unit: unit for unit in UNITS},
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

_SEX_WORDS = {
    **dict.fromkeys(("男", "男生", "男性", "男士", "m", "male", "boy", "man"), MALE),
    **dict.fromkeys(("女", "女生", "女性", "女士", "f", "female", "famale", "girl", "woman"), FEMALE),
    **dict.fromkeys(("males", "boys", "men", "男 male"), MALE),
    **dict.fromkeys(("females", "girls", "women", "女 female"), FEMALE),
}


def sex_of(word: str) -> str | None:
    """Also with the letter that a survey site puts before each choice: `A.男`."""
    word = word.casefold()
    return _SEX_WORDS.get(word[2:].lstrip() if word[1:2] in (".", "、") else word)


def unit_ratio(unit: str, target: str) -> float | None:
    """What turns `unit` into `target`, or None if nothing can. A missing unit is taken to agree."""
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
