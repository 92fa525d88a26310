"""Numbers as text. Rounding is for display only, and the minus is ASCII so that it pastes into code."""

from collections.abc import Iterable


def significant(value: float, digits: int = 6) -> str:
    """Trailing zeros stay, since they say how far the number can be trusted."""
    if value == 0:
        return "0"
    exponent = int(f"{value:.{digits - 1}e}".partition("e")[2])
    if -7 <= exponent < 10:
        return f"{value:.{max(digits - 1 - exponent, 0)}f}"
    return f"{value:.{digits - 1}e}"


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value)).removesuffix(".0")


def percent(value: float) -> str:
    """A half goes up, as by hand: 9/32 is 28.13%. Formatting alone would take it to the even digit."""
    return f"{value + 1e-12:.2%}"


def unbroken(formula: str) -> str:
    """For a narrow panel: a line may break before a sign, but never after it."""
    for sign, shown in (("-", "−"), ("+", "+"), ("=", "=")):
        formula = formula.replace(f" {sign} ", f" {shown}\u00a0")
    return formula


def signed_sum(terms: Iterable[tuple[str, str]]) -> str:
    """Coefficients, each with what it multiplies, as `2×a - 3×b + 4`."""
    text = ""
    for coefficient, factor in terms:
        if text:
            text += " - " if coefficient.startswith("-") else " + "
            coefficient = coefficient.removeprefix("-")
        text += f"{coefficient}×{factor}" if factor else coefficient
    return text
