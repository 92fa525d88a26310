"""Vectors and matrices, from a program's file or from notation, to sheets."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.sheet import NUMBER, Sheet, SheetBuilder

MAX_VARIABLES = 1000


def check_variable_count(count: int) -> None:
    if count > MAX_VARIABLES:
        raise ProblemError("too_many_variables", limit=MAX_VARIABLES)


def sheet_of(name: str, array: NDArray[Any]) -> Sheet:
    """Return a matrix's cells as they lie, or a vector's as one column."""
    columns = array.reshape(len(array), -1).T
    builder = SheetBuilder(name)
    if columns.dtype.kind in "biuf":
        codes, numbers = np.full(columns.shape, NUMBER, np.int32), columns.astype(float, copy=False)
    else:
        codes, numbers = np.zeros(columns.shape, np.int32), np.zeros(columns.shape)
        codes.flat[:], numbers.flat[:] = builder.encode(list(map(str, columns.flat)))
    rows = np.arange(1, len(array) + 1, dtype=np.int32)
    return Sheet(name, codes, numbers, builder.texts, rows, np.zeros(len(array), bool), is_variable=True)


def stored_sheets(variables: Mapping[str, NDArray[Any]]) -> list[Sheet]:
    """Return a sheet for each vector or matrix of numbers or words. Scalars and the like are passed over."""
    arrays = {name: np.squeeze(value) for name, value in variables.items() if value.ndim}
    check_variable_count(len(arrays))
    sheets = [
        sheet_of(name, _class_numbers(array) if _is_one_hot(array) else array)
        for name, array in arrays.items()
        if array.ndim in (1, 2) and array.size and array.dtype.kind in "biufUO"
    ]
    if not sheets:
        raise ProblemError("mat_no_matrix")
    return sheets


def _class_axis(matrix: NDArray[Any]) -> int:
    return int(np.argmin(matrix.shape))


def _is_one_hot(array: NDArray[Any]) -> bool:
    if array.ndim != 2 or array.dtype.kind not in "biuf" or not ((array == 0) | (array == 1)).all():
        return False
    return bool((array.sum(axis=_class_axis(array)) == 1).all())


def _class_numbers(one_hot: NDArray[Any]) -> NDArray[Any]:
    """Return the place of each sample's 1, counted from 1."""
    numbers: NDArray[Any] = one_hot.argmax(axis=_class_axis(one_hot)) + 1
    return numbers
