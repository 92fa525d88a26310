"""How the ticked features were chosen, when the data chose them."""

from typing import NamedTuple

STEPWISE, BEST = "stepwise", "best"


class SelectionStep(NamedTuple):
    feature: str
    entered: bool  # or else it was removed
    f: float
    wilks: float  # Λ of the chosen features, after the step


class Selection(NamedTuple):
    kind: str  # STEPWISE or BEST
    candidates: tuple[str, ...]
    features: tuple[str, ...]
    steps: tuple[SelectionStep, ...]
    class_names: tuple[str, ...]
    counts: tuple[int, ...]  # of the rows that it was made from, by class
    checksum: int  # of the training samples then, under the chosen features
