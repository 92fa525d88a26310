"""The choices that classifiers are trained with.

An option is declared once, beside its classifier. Its field, flag, check and saved form follow from that.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.problems import ProblemError

T = TypeVar("T")


@dataclass(frozen=True)
class Option(Generic[T]):
    key: str
    default: T

    def check(self, value: T) -> None:
        """Raises if the value can't be used."""

    def is_of_its_kind(self, value: object) -> bool:
        """Return whether the value has this option's type, usable or not."""
        return isinstance(value, type(self.default))


@dataclass(frozen=True)
class Choice(Option[str]):
    choices: tuple[str, ...]

    def is_of_its_kind(self, value: object) -> bool:
        return value in self.choices


@dataclass(frozen=True)
class Switch(Option[bool]):
    pass


@dataclass(frozen=True)
class Number(Option[T]):
    """Whole if its default is. A default of None stands for a value that the classifier works out."""

    low: float
    high: float

    @property
    def is_whole(self) -> bool:
        return isinstance(self.default, int)

    def is_of_its_kind(self, value: object) -> bool:
        return isinstance(value, int if self.is_whole else int | float)

    def check(self, value: Any) -> None:
        if value is not None and not self.low <= value <= self.high:
            raise ProblemError(f"bad_{self.key}", low=self.low, high=self.high, setting=self.key)


@dataclass(frozen=True)
class Numbers(Option[T]):
    """One number for each class or, if `per_feature`, one for each feature and one more."""

    per_feature: bool = False
    may_be_none: bool = False

    def is_of_its_kind(self, value: object) -> bool:
        if value is None:
            return self.may_be_none
        return isinstance(value, tuple) and all(isinstance(number, int | float) for number in value)


class Options:
    """The values that differ from their defaults, by key. Immutable."""

    def __init__(self, **values: Any) -> None:
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and self.values == other.values

    def __hash__(self) -> int:
        return hash(frozenset(self.values.items()))

    def __repr__(self) -> str:
        return f"Options({self.values})"

    def __getitem__(self, option: Option[T]) -> T:
        value: T = self.values.get(option.key, option.default)
        return value

    def checked(self, option: Option[T]) -> T:
        """Return the option's value. Raises if it can't be used.

        A value is checked where it is used, so a bad one stops only the classifiers that need it.
        """
        option.check(self[option])
        return self[option]

    def changed(self, option: Option[T], value: T) -> "Options":
        values = {**self.values, option.key: value}
        if value == option.default:
            del values[option.key]
        return Options(**values)


# Empty for equal priors, and None for the sample's.
PRIORS: Numbers[tuple[float, ...] | None] = Numbers("priors", (), may_be_none=True)
# λᵢ, the loss for getting class i wrong. Empty for 1 each.
LOSSES: Numbers[tuple[float, ...]] = Numbers("losses", ())


def two_priors(first: float | None) -> tuple[float, ...] | None:
    """Return the value of PRIORS for two classes, from P₁."""
    if first is None:
        return None
    return () if first == 0.5 else (first, 1 - first)


def log_priors(options: Options, counts: Sequence[int]) -> list[float]:
    """Return ln Pᵢ, but for a constant that all classes share."""
    priors = options[PRIORS]
    if priors is None:
        return [math.log(count) for count in counts]
    if not priors:
        return [0.0] * len(counts)
    # 0.33, 0.33 and 0.33 are meant as thirds.
    if len(priors) != len(counts) or min(priors) <= 0 or abs(sum(priors) - 1) > 0.005 * len(counts):
        code = "bad_prior" if len(counts) == 2 else "bad_priors"
        raise ProblemError(code, count=len(counts), setting=PRIORS.key)
    return [math.log(prior) for prior in priors]


def prior_shares(options: Options, counts: Sequence[int]) -> Floats:
    """Return Pᵢ (K,), which sum to 1."""
    odds: Floats = np.exp(log_priors(options, counts))
    return odds / float(odds.sum())


def log_losses(options: Options, class_count: int) -> list[float]:
    """Return ln λᵢ."""
    losses = options[LOSSES] or (1.0,) * class_count
    if len(losses) != class_count or min(losses) <= 0:
        raise ProblemError("bad_loss", setting=LOSSES.key)
    return [math.log(loss) for loss in losses]
