"""numpy's .npy and .npz files, to their vectors and matrices. Nothing is ever unpickled."""

import io
import math
import zipfile
from typing import IO, Any

from numpy.lib import format as npy
from numpy.typing import NDArray

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.sheet import MAX_BYTES, Sheet
from fisher_gui.importing.formats.variables import check_variable_count, stored_sheets
from fisher_gui.storage.access import check_bytes


def read_npy(data: bytes) -> list[Sheet]:
    return stored_sheets(_variables_in("", io.BytesIO(data)))


def read_npz(data: bytes) -> list[Sheet]:
    return stored_sheets(npz_variables(data))


def npz_variables(data: bytes, skip_pickled: bool = False) -> dict[str, NDArray[Any]]:
    variables: dict[str, NDArray[Any]] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_variable_count(len(archive.namelist()))
        check_bytes(sum(member.file_size for member in archive.infolist()), MAX_BYTES)
        for name in archive.namelist():
            with archive.open(name) as member:
                variables |= _variables_in(name.removesuffix(".npy"), member, skip_pickled)
    return variables


def _variables_in(name: str, file: IO[bytes], skip_pickled: bool = False) -> dict[str, NDArray[Any]]:
    """Return the array under its name, or each field of a structured array under the field's."""
    is_first_version = npy.read_magic(file) == (1, 0)
    shape, _order, kind = (npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0)(file)
    if kind.hasobject and skip_pickled:
        return {}
    if kind.hasobject:
        raise ProblemError("pickled")
    check_bytes(math.prod(shape) * max(kind.itemsize, 8), MAX_BYTES)
    file.seek(0)
    array = npy.read_array(file, allow_pickle=False)
    arrays = {field: array[field] for field in array.dtype.names} if array.dtype.names else {name: array}
    return {key: value.astype(str) if value.dtype.kind == "S" else value for key, value in arrays.items()}
