"""Users' text: what of it shows, when two spellings are the same, and how wide it is."""

import re
import unicodedata
from collections.abc import Collection

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def visible(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def clean(text: str) -> str:
    """Return the visible text, with an input method's full-width forms made plain."""
    return visible(unicodedata.normalize("NFKC", text)).replace("−", "-").replace("。", ".")


def folded(text: str) -> str:
    """Return a form of the text that is equal for two spellings of one name."""
    return clean(text).casefold()


def text_width(text: str) -> int:
    """Return the width in Latin letters. A Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def unused_name(name: str, taken: Collection[str]) -> str:
    number, numbered = 1, name
    while numbered in taken:
        number += 1
        numbered = f"{name} ({number})"
    return numbered


def natural_order(text: str) -> tuple[float, list[str | int]]:
    """Return a sort key that puts -1 before 2, and ω2 before ω10."""
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        return float(text), []
    parts = re.split(r"([0-9]{1,9})", text)
    return float("inf"), [int(part) if at % 2 else part for at, part in enumerate(parts)]


def shared_start(texts: Collection[str]) -> int:
    """Return how many characters they all begin with."""
    columns = zip(*texts, strict=False)
    return next((at for at, letters in enumerate(columns) if len(set(letters)) > 1), min(map(len, texts)))
