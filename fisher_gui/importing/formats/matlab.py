"""MATLAB's .mat files, to their vectors and matrices."""

import io
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.io import loadmat, whosmat
from scipy.io.matlab import matfile_version, varmats_from_mat

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.sheet import MAX_BYTES, Sheet
from fisher_gui.importing.formats.variables import check_variable_count, stored_sheets
from fisher_gui.storage.access import check_bytes


def read_matlab(data: bytes) -> list[Sheet]:
    return stored_sheets(matlab_variables(data))


def matlab_variables(data: bytes) -> dict[str, NDArray[Any]]:
    version = matfile_version(io.BytesIO(data))[0]
    if version == 2:
        raise ProblemError("mat_hdf5")
    # One at a time, since SciPy can't list a file that holds a string or a table. Version 4 has neither.
    files = (
        [file for name, file in varmats_from_mat(io.BytesIO(data)) if name] if version else [io.BytesIO(data)]
    )
    check_variable_count(len(files))
    variables: dict[str, Any] = {}
    size = 0
    for file in files:
        try:
            listed = whosmat(file)
        except TypeError:
            continue  # such a variable has no shape
        check_bytes(size + sum(8 * math.prod(shape) for _name, shape, _kind in listed), MAX_BYTES)
        loaded = loadmat(file, simplify_cells=True)
        for name, _shape, _kind in listed:
            for inner_name, matrix in _matrices_in(name, loaded[name]):
                size += 8 * math.prod(matrix.shape)
                check_bytes(size, MAX_BYTES)
                variables[inner_name] = matrix.toarray() if hasattr(matrix, "toarray") else matrix
    return variables


def _matrices_in(name: str, value: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    """Yield the value, or what its fields and cells hold, under MATLAB's own names for them."""
    if isinstance(value, dict):
        for field, inner in value.items():
            yield from _matrices_in(f"{name}.{field}", inner)
    elif isinstance(value, list) or _is_cell_of_matrices(value):
        check_variable_count(len(value))
        for number, inner in enumerate(value, 1):
            yield from _matrices_in(f"{name}{{{number}}}", inner)
    elif hasattr(value, "shape"):
        yield name, value
    elif isinstance(value, int | float):
        yield name, np.array(value)


def _is_cell_of_matrices(value: Any) -> bool:
    """Return whether it is a cell array that holds matrices. One of single numbers and words is a table."""
    if not isinstance(value, np.ndarray) or value.dtype != object or value.ndim != 1:
        return False
    return any(isinstance(cell, np.ndarray) and cell.size > 1 for cell in value)
