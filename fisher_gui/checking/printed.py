"""The named blocks of numbers in what MATLAB, Octave or Python printed, each at its own precision."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.problems import ProblemError

MAX_CHARACTERS = 4_000_000
MAX_BLOCKS = 3000
# A program in single precision prints more digits than it has.
PROGRAM_ERROR = 2e-5

_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,30}\.?[0-9]{0,60}|\.[0-9]{1,60})(?:[eE][-+]?[0-9]{1,2})?|(?i:\b(?:nan|inf)\b)"
)
_FACTOR = re.compile(r"\s*(1(?:\.0*)?e[-+][0-9]{1,2})\s*\*")
_NOISE = re.compile(
    r"(?:np\.)?(?:float(?:32|64)?|int64|array|matrix|tensor)\("
    r"|dtype=\w+|Diagonal Matrix|\^T|^(?:>>>?|In \[|Out\[).*",
    re.MULTILINE,
)
_COLUMNS = re.compile(r"(?m)^ *(?:Columns?|列) [0-9]+.*$|^ *[0-9]+ (?:至 [0-9]+ )?列 *$")
_STARTS_A_WORD = r"(?<![\w.])(?!(?i:nan|inf)\b)[^\W\d]"
# A name ends at its = or colon, or else at a bracket, a decimal number or the end of its line.
_NAME = re.compile(
    rf"(?m)({_STARTS_A_WORD}[^=:\n\[]{{0,60}})[=:]|({_STARTS_A_WORD}[^\n\[]{{0,200}}?)(?=\[|$|[-+]?[0-9]*\.[0-9])"
)
_PIECE = "\x1e"
_SIGNED = r"(?:[-+] {0,3}){0,2}\(?-?(?:[0-9]{1,30}\.?[0-9]{0,60}|\.[0-9]{1,60})(?:[eE][-+]?[0-9]{1,2})?\)?"
_VARIABLE = r"(?: {0,3}[*×·]? {0,3}[xX][_(\[]?[0-9]{1,3}[)\]]?| {0,3}[*×·] {0,3}[^\W\d]\w{0,20}| ?[xyz]\b)"
_TERM = re.compile(rf"({_SIGNED}){_VARIABLE}")
# 0.23x1 + 0.18x2 - 49, perhaps with = 0 or = the threshold.
_FORMULA = re.compile(
    rf"(?<![\w.])(?P<terms>{_SIGNED}{_VARIABLE}(?: {{0,3}}(?=[-+]){_SIGNED}{_VARIABLE}){{1,200}})"
    rf"(?: {{0,3}}(?=[-+])(?P<constant>{_SIGNED}))?(?: {{0,3}}[=><] {{0,3}}(?P<right>{_SIGNED}))?"
)


class Numbers(NamedTuple):
    """Row by row. A Decimal knows how many digits were printed."""

    decimals: tuple[Decimal, ...]

    @classmethod
    def parse(cls, text: str) -> "Numbers":
        """Return the numbers in the text, row by row.

        A wide matrix comes in pieces, each with some of its columns.
        """
        factor = _FACTOR.match(text)
        power = Decimal(factor[1]).adjusted() if factor else 0
        pieces = [
            [row for line in piece.split("\n") if (row := _NUMBER.findall(line))]
            for piece in text[factor.end() if factor else 0 :].split(_PIECE)
        ]
        pieces = list(filter(None, pieces))
        rows = [row for piece in pieces for row in piece]
        if len(set(map(len, pieces))) == 1:
            rows = [row for across in zip(*pieces, strict=True) for row in across]
        return cls(tuple(Decimal(word).scaleb(power) for row in rows for word in row))

    @classmethod
    def of(cls, *values: float) -> "Numbers":
        return cls(tuple(Decimal(repr(float(value))).normalize() for value in values))

    @property
    def values(self) -> Floats:
        return np.array(self.decimals, dtype=float)

    def is_usable(self, size: int) -> bool:
        return len(self.decimals) == size and all(number.is_finite() for number in self.decimals)

    @property
    def roundings(self) -> Floats:
        """Half of each number's last digit."""
        return np.array([0.5001 * 10.0 ** int(number.as_tuple().exponent) for number in self.decimals])

    @property
    def is_coarse(self) -> bool:
        """Whether even the largest number shows fewer than three digits."""
        return bool(np.abs(self.values).max() < 199 * self.roundings.min())

    def tolerances(self) -> Floats:
        """Return how far each number may be from the exact value.

        A short number is taken to have lost its final zeros, or "1" would pass for anything near it.
        """
        sizes = np.abs(self.values)
        largest = max(float(sizes.max()), 1e-100)
        is_short = (self.roundings > 0.5) | self.is_coarse
        measure = np.where(is_short & (sizes > 0), sizes, largest)
        third_digit = 0.5001 * 10.0 ** (np.floor(np.log10(measure)) - 2)
        slack: Floats = np.maximum(
            np.minimum(self.roundings, third_digit), PROGRAM_ERROR * sizes + 1e-9 * largest
        )
        return slack

    def written(self, row_length: int) -> str:
        """Return the numbers as MATLAB would take them, with every digit that was printed."""
        words = [str(number).lower().replace("infinity", "inf") for number in self.decimals]
        return "; ".join(" ".join(words[at : at + row_length]) for at in range(0, len(words), row_length))


def _plain(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise ProblemError("too_large", limit=MAX_CHARACTERS // 10**6)
    text = unicodedata.normalize("NFKC", text.replace("ᵀ", "")).replace("−", "-")
    return _COLUMNS.sub(_PIECE, _NOISE.sub(" ", "\n".join(text.splitlines())))


def _signed(text: str) -> str:
    digits = text.lstrip("+-( ").rstrip(")")
    minus_count = text[: text.index(digits)].count("-")
    return f"-{digits}" if minus_count % 2 else digits


def _as_assignments(formula: re.Match[str]) -> str:
    """Return a written rule as the w and the threshold that it holds."""
    text = f"\nw = [{' '.join(map(_signed, _TERM.findall(formula['terms'])))}]\n"
    if formula["constant"]:
        return f"{text}w0 = {_signed(formula['constant'])}\n"
    has_threshold = formula["right"] and float(_signed(formula["right"]))
    return f"{text}threshold = {_signed(formula['right'])}\n" if has_threshold else text


def _bracketed_parts(text: str) -> Iterator[str]:
    """Yield each outermost pair of square brackets, and what lies between them."""
    start = depth = 0
    for bracket in re.finditer(r"[][]", text):
        if bracket[0] == "[" and not depth:
            yield text[start : bracket.start()]
            start = bracket.start()
        depth = max(depth + (1 if bracket[0] == "[" else -1), 0)
        if not depth:
            yield text[start : bracket.end()]
            start = bracket.end()
    yield text[start:]


def blocks_in(text: str) -> Iterator[tuple[str, Numbers]]:
    """Yield each name with the numbers after it. A block ends at its bracket, and the next has no name."""
    text, name, start, count = _FORMULA.sub(_as_assignments, _plain(text)), "", 0, 0
    for found in chain(_NAME.finditer(text), [None]):
        for part in _bracketed_parts(text[start : found.start() if found else None]):
            if (numbers := Numbers.parse(part)).decimals:
                if (count := count + 1) > MAX_BLOCKS:
                    raise ProblemError("too_many_blocks", limit=MAX_BLOCKS)
                yield name, numbers
                name = ""
        if found:
            name, start = (found[1] or found[2]).strip(), found.end()


def typed_numbers(text: str) -> Numbers:
    """Return the numbers in a field's text. Raises if it holds anything else."""
    plain = _plain(text)
    if re.search(r"[^\s,;*\[\]()'、]", _NUMBER.sub(" ", plain)):
        raise ProblemError("not_a_number", text=text[:40])
    return Numbers.parse(plain)
