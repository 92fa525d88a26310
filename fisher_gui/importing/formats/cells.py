"""The text of one cell as a number. Typed input goes through here too."""

import re
from typing import NamedTuple

from fisher_gui.columns import COUNTING_WORDS, PERCENT, UNIT_WORDS
from fisher_gui.text import clean

MAX_VALUE = 1e15
# As Word, a PDF or an input method writes a minus sign.
DASHES_AS_MINUS = str.maketrans(dict.fromkeys("−‐‑‒–—―", "-"))

_NUMBER = re.compile(r"'?([+-]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?) ?(%|[^\W0-9]*)")
_SPOKEN_METRES = re.compile(r"([12])[米m]([0-9]{1,2})")
_FEET_AND_INCHES = re.compile(r"([0-9])(?:['’′]| ?ft) ?([0-9]{1,2}(?:\.[0-9]+)?) ?(?:\"|”|''|′′|in)?")
_COMMA_OR_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
# 1,210.5 and 1,210,500; then 1.210,5.
_COMMA_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+|,[0-9]{3})")
_POINT_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(\.[0-9]{3})+,[0-9]+")


class Quantity(NamedTuple):
    value: float
    unit: str = ""


def comma_is_ambiguous(text: str) -> bool:
    """Return whether it is a number such as 3,200, which may be 3.2 or 3200."""
    return bool(_COMMA_OR_THOUSANDS.fullmatch(text))


def comma_shows(text: str) -> str:
    """Return the decimal mark, "comma" or "point", that a number with a comma in it shows, or nothing."""
    if _COMMA_THOUSANDS.fullmatch(text):
        return "point"
    return "comma" if read_quantity(text) else ""


def read_quantity(text: str, decimal: str = "") -> Quantity | None:
    """Return the number and its unit, or None if the text is no number.

    It reads `175,5`, `１７５cm`, `1米75`, `5'9` and `28%`. `decimal` says what the comma in 3,200 is.
    """
    # A table of percentages has little else, so they skip the patterns.
    if (
        text.endswith(PERCENT)
        and (number := plain_number(text[:-1])) is not None
        and abs(number) <= MAX_VALUE
    ):
        return Quantity(number, PERCENT)
    text = clean(text).translate(DASHES_AS_MINUS)
    if spoken := _SPOKEN_METRES.fullmatch(text):
        return Quantity(float(f"{spoken[1]}.{spoken[2]}"), "m")
    if imperial := _FEET_AND_INCHES.fullmatch(text):
        return Quantity(12 * int(imperial[1]) + float(imperial[2]), "in")
    if _COMMA_THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    elif _POINT_THOUSANDS.fullmatch(text):
        text = text.replace(".", "")
    match = _NUMBER.fullmatch(text)
    # A capital M after a space is no unit.
    if not match or text.endswith(" M"):
        return None
    digits, word = match[1], match[2].casefold()
    unit = word if word == PERCENT else UNIT_WORDS.get(word, "")
    if word and not unit and word not in COUNTING_WORDS:
        return None
    if comma_is_ambiguous(digits):
        if not decimal:
            return None
        digits = digits if decimal == "comma" else digits.replace(",", "")
    value = float(digits.replace(",", "."))
    return Quantity(value, unit) if abs(value) <= MAX_VALUE else None


def plain_number(text: str) -> float | None:
    try:
        return None if "_" in text else float(text)
    except ValueError:
        return None


def looks_numeric(text: str) -> bool:
    return read_quantity(text, "comma") is not None
