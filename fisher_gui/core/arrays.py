"""Array types, and the block size that keeps a pass over many samples in the processor's cache."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from fisher_gui.core.progress import blocks

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Integers = NDArray[np.integer[Any]]
T = TypeVar("T", bound=np.generic)

EPSILON = 2.0**-52
BLOCK_VALUES = 65_536


def by_block(function: Callable[[Floats], NDArray[T]], values: Floats, size: int = 0) -> NDArray[T]:
    """Return `function` of the values, applied to `size` samples at a time. It maps (d, n) to (…, n)."""
    size = size or BLOCK_VALUES // len(values)
    count = values.shape[1]
    if count <= size:
        return function(values)
    result = None
    for block in blocks(count, size):
        part = function(values[:, block])
        if result is None:
            result = np.empty((*part.shape[:-1], count), part.dtype)
        result[..., block] = part
    assert result is not None
    return result


def _fingerprints(rows: Iterable[NDArray[np.unsignedinteger[Any]]], count: int) -> NDArray[np.uint64]:
    """Return a 64-bit hash of each of `count` samples, whose parts are the `rows`."""
    prints = np.ones(count, dtype=np.uint64)
    for row in rows:
        prints += row
        prints *= np.uint64(0x9E3779B97F4A7C15)
        prints ^= prints >> np.uint64(29)
    return prints


def value_fingerprints(values: Floats) -> NDArray[np.uint64]:
    """Return a hash of each sample. Single precision hides the rounding of a unit conversion."""
    return _fingerprints((feature.astype(np.float32).view(np.uint32) for feature in values), values.shape[1])
