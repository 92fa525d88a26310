"""Array types, and the block size that keeps a pass over many samples in the processor's cache."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fisher_gui.core.progress import blocks

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Integers = NDArray[np.integer[Any]]

EPSILON = 2.0**-52
BLOCK_VALUES = 65_536


def by_block(function: Callable[[Floats], Floats], values: Floats, size: int = 0) -> Floats:
    """Apply `function`, which maps (d, n) to (n,), to `size` samples at a time."""
    size = size or BLOCK_VALUES // len(values)
    count = values.shape[1]
    if count <= size:
        return function(values)
    result = np.empty(count)
    for block in blocks(count, size):
        result[block] = function(values[:, block])
    return result


def settle_ties(scores: Floats, rounding: float) -> Floats:
    """Zero, in place, the scores that only rounding keeps from zero, so that a tie is always class 2."""
    scores[np.abs(scores) <= rounding] = 0.0
    return scores
