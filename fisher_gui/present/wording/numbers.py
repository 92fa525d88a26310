"""Numbers as text. Rounding is for display only, and the minus is ASCII so that it pastes into code."""

import math
import re
from collections.abc import Iterable

_SYMBOL = re.compile("x[₀-₉]")


def significant(value: float, digits: int = 6) -> str:
    """Return the rounded value. Trailing zeros stay, to show that it is rounded, unless it is exact."""
    if value == 0:
        return "0"
    exponent = int(f"{value:.{digits - 1}e}".partition("e")[2])
    if -7 <= exponent < 10:
        text = f"{value:.{max(digits - 1 - exponent, 0)}f}"
        is_exact = math.isclose(float(text), value, rel_tol=1e-13)
        return text.rstrip("0").rstrip(".") if is_exact and "." in text else text
    return f"{value:.{digits - 1}e}"


def exact(value: float) -> str:
    """Return the shortest text that reads back as the same number."""
    return repr(float(value)).removesuffix(".0")


def percent(value: float) -> str:
    """Return a percentage in which a half goes up, as by hand: 9/32 is 28.13%.

    Formatting alone would take it to the even digit.
    """
    return f"{value + 1e-12:.2%}"


def unbroken(formula: str) -> str:
    """Return the formula for a narrow panel, where a line may break before a sign but never after it."""
    for sign, shown in (("-", "−"), ("+", "+"), ("=", "=")):
        formula = formula.replace(f" {sign} ", f" {shown}\u00a0")
    return formula


def product(first: str, second: str) -> str:
    """Return x₁x₂ for symbols, and 身高×体重 for names."""
    return first + second if _SYMBOL.match(first) and _SYMBOL.match(second) else f"{first}×{second}"


def signed_terms(terms: Iterable[tuple[str, str]]) -> list[str]:
    """Return each coefficient with what it multiplies, as `2x₁`, ` - 3×身高`, ` + 4`. Zeros are left out."""
    written: list[str] = []
    for coefficient, factor in terms:
        size = coefficient.removeprefix("-")
        if size == "0":
            continue
        if size == "1" and factor and not factor[0].isdigit():
            term = factor
        elif not factor or (_SYMBOL.match(factor) and "e" not in size):
            term = size + factor
        else:
            term = f"{size}×{factor}"
        minus, plus = (" - ", " + ") if written else ("-", "")
        written.append((plus if size == coefficient else minus) + term)
    return written or ["0"]


def signed_sum(terms: Iterable[tuple[str, str]]) -> str:
    return "".join(signed_terms(terms))
