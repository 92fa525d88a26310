"""Fisher's steps for two classes, as the textbook does them or with some done another way."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.scatter import ClassScatters

SYMBOLS = ("M1", "M2", "S1", "S2", "Sw", "Sb", "w", "threshold")
RIGHT, OTHER_DEFINITION, MISTAKE = "right", "other_definition", "mistake"
NULL_SHARE = 1e-13  # a singular value below this share of the largest is only rounding
INCOMPLETE = "incomplete"  # a verdict that is neither right nor wrong


def size_of(symbol: str, dimension: int) -> int:
    if symbol == "threshold":
        return 1
    return dimension**2 if symbol.startswith("S") else dimension


def solve_within(within: Floats, vector: Floats, classes: ClassScatters) -> Floats:
    """Return Sw⁻¹·vector for some way's Sw, by the pseudo-inverse if the classes' own is singular, or NaN."""
    try:
        if classes.is_singular:
            return np.linalg.pinv(within, NULL_SHARE) @ vector
        return np.linalg.solve(within, vector).astype(float)
    except np.linalg.LinAlgError:
        return np.full(len(vector), np.nan)


class Working:
    """The results so far. Methods for one class take its number, 0 or 1."""

    def __init__(
        self,
        classes: ClassScatters,
        log_odds: float,
        given: Mapping[str, Floats],
        results: Mapping[str, Any] = {},
        causes: tuple["Cause", ...] = (),
    ) -> None:
        self.classes, self.log_odds = classes, log_odds  # ln(P₁/P₂), as set
        self.given = given  # the student's own steps, each as one row
        self.results, self.causes = results, causes
        self.sizes, self.total = classes.counts, sum(classes.counts)

    def __getitem__(self, symbol: str) -> Any:
        return self.results[symbol]

    def with_result(self, symbol: str, value: Any, cause: "Cause | None" = None) -> "Working":
        causes = (*self.causes, cause) if cause and cause not in self.causes else self.causes
        return Working(self.classes, self.log_odds, self.given, {**self.results, symbol: value}, causes)

    def then(self, symbol: str, cause: "Cause | None" = None) -> "Working":
        """Return the working with this step done. What was done to the first class is done to the second."""
        cause = next((earlier for earlier in self.causes if symbol in earlier.symbols), cause)
        work = cause.work if cause else TEXTBOOK[symbol.rstrip("12")]
        return self.with_result(symbol, work(self, 1 if symbol.endswith("2") else 0), cause)

    @property
    def gap(self) -> Floats:
        gap: Floats = self["M1"] - self["M2"]
        return gap

    @property
    def priors(self) -> tuple[float, float]:
        first = 1 / (1 + float(np.exp(-self.log_odds)))
        return first, 1 - first

    def times(self, symbol: str, matrix: Floats) -> Floats:
        """Return the positive multiple of the matrix that is nearest to the student's step."""
        if symbol not in self.given or matrix.size == 1:
            return matrix
        factor = float(self.given[symbol] @ matrix.ravel() / np.vdot(matrix, matrix))
        return matrix * factor if factor > 0 else matrix

    def scatter_about(self, label: int, centre: Floats | float) -> Floats:
        scatter = self.classes[label]
        offset = scatter.mean - centre
        return scatter.matrix + scatter.size * np.outer(offset, offset)

    def scatter(self, label: int) -> Floats:
        return self.scatter_about(label, self[f"M{label + 1}"])

    def summed(self, first: float, second: float) -> Floats:
        matrix: Floats = first * self["S1"] + second * self["S2"]
        return matrix

    def solved(self, vector: Floats) -> Floats:
        return solve_within(self["Sw"], vector, self.classes)

    def between(self, first: float, second: float) -> float:
        """Return first·m̃₁ + second·m̃₂."""
        return float(self["w"] @ (first * self["M1"] + second * self["M2"]))

    def prior_term(self, log_odds: float) -> float:
        """Return ln(P₁/P₂) / (N − 2), at the scale of this w."""
        first, second = self.classes
        gap = first.mean - second.mean
        scale = self["w"] @ gap / (gap @ np.linalg.pinv(self.classes.within.matrix, NULL_SHARE) @ gap)
        return float(scale * log_odds / (self.total - 2))


Work = Callable[[Working, int], Any]
TEXTBOOK: dict[str, Work] = {
    "M": lambda now, label: now.classes[label].mean,
    "S": Working.scatter,
    "Sw": lambda now, _label: now.summed(1, 1),
    "Sb": lambda now, _label: np.outer(now.gap, now.gap),
    "w": lambda now, _label: now.solved(now.gap),
    "threshold": lambda now, _label: now.between(0.5, 0.5),
}


class Cause(NamedTuple):
    """Another way to do a step."""

    code: str
    kind: str
    symbols: tuple[str, ...]
    work: Work
    sentence: str
