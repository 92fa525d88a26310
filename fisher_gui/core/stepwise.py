"""Choosing features stepwise, by Wilks's Λ and partial F."""

from typing import NamedTuple

import numpy as np

from fisher_gui.core.arrays import Floats
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.scatter import ClassScatters, constant_columns

F_TO_ENTER, F_TO_REMOVE = 3.84, 2.71
# The share of a feature's within-class variance that the chosen ones must leave unexplained.
TOLERANCE = 1e-8


class Step(NamedTuple):
    feature: int
    entered: bool  # or else it was removed
    f: float
    wilks: float  # Λ of the chosen features, after the step


def stepwise(scatters: ClassScatters) -> list[Step]:
    """Return the steps. Λ falls by more at each entry than it rises at a removal, so they come to an end."""
    varying = np.delete(np.arange(scatters.dimension), constant_columns(scatters.within))
    scale, block = np.sqrt(scatters.within.matrix.diagonal()[varying]), np.ix_(varying, varying)
    within = scatters.within.matrix[block] / scale / scale[:, None]
    total = scatters.total.matrix[block] / scale / scale[:, None]
    is_chosen, wilks, steps = np.zeros(len(varying), dtype=bool), 1.0, list[Step]()
    while len(varying):
        # The diagonal holds each feature's residual, or its reciprocal if the feature is chosen.
        is_free = ~is_chosen & (within.diagonal() > TOLERANCE)
        changes = np.divide(
            within.diagonal(), total.diagonal(), out=np.ones(len(varying)), where=is_chosen | is_free
        )
        degrees = scatters.within.size - len(scatters) - int(is_chosen.sum())
        to_remove = np.where(is_chosen, (changes - 1) * (degrees + 1) / (len(scatters) - 1), np.inf)
        to_enter = np.where(is_free, (1 / changes - 1) * degrees / (len(scatters) - 1), -np.inf)
        if to_remove.min() < F_TO_REMOVE:
            feature, f = int(to_remove.argmin()), float(to_remove.min())
        elif to_enter.max() >= F_TO_ENTER:
            feature, f = int(to_enter.argmax()), float(to_enter.max())
        else:
            break
        is_chosen[feature] = not is_chosen[feature]
        wilks *= float(changes[feature])
        steps.append(Step(int(varying[feature]), bool(is_chosen[feature]), f, wilks))
        within, total = _swept(within, feature), _swept(total, feature)
    if not steps:
        raise ProblemError("nothing_entered", limit=F_TO_ENTER)
    return steps


def _swept(matrix: Floats, pivot: int) -> Floats:
    """Return the textbook's elimination on that feature. Doing it again undoes it."""
    row, column = matrix[pivot] / matrix[pivot, pivot], matrix[:, pivot]
    swept: Floats = matrix - np.outer(column, row)
    swept[pivot], swept[:, pivot] = row, -column / matrix[pivot, pivot]
    swept[pivot, pivot] = 1 / matrix[pivot, pivot]
    return swept
