"""What a student's program printed or saved, for the check. The file is only parsed, never run."""

from functools import partial
from pathlib import Path

import numpy as np

from fisher_gui.checking.blocks import Output, Variables
from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.isolation import isolated
from fisher_gui.importing.formats.sheet import MAX_BYTES
from fisher_gui.importing.formats.text import decode
from fisher_gui.storage.access import read_bytes

SUFFIXES = (".mat", ".npz")
MAX_PRINTED_BYTES = 8_000_000
MATLAB_LINE = "save('answer.mat', '-v7')"
# Every variable that is numbers, and those in dicts and in objects of the program's own classes, whose
# modules have no package. In a function, its own too. The types are tested since numpy.array(numpy.r_) would
# never end, and the size since a grid for plotting can take hundreds of megabytes.
NUMPY_LINE = (
    r"""exec("import numpy\nA = {}\nfor k, v in [*V.items(), *((f'{k}.{a}', x) for k, v in V.items() """
    r"""if type(v) is dict or '.' not in type(v).__module__ != 'builtins' """
    r"""for a, x in (v if type(v) is dict else getattr(v, '__dict__', {})).items())]:\n"""
    r""" try: v = numpy.array(v if isinstance(v, (int, float, list, tuple)) else v.__array__(), float)\n"""
    r""" except Exception: continue\n if v.size < 1e6 and k != 'file': A[k] = v\n"""
    r"""numpy.savez('answer.npz', **A)", {'V': {**globals(), **locals()}})"""
)


def is_saved_answer(path: Path) -> bool:
    """Return whether it is what one of the lines writes, perhaps renamed to answer2 or the like."""
    return path.suffix.lower() in SUFFIXES and path.name.lower().startswith("answer")


def read_answer_file(path: Path) -> Output:
    """Return the printed text, or each variable of real numbers without its axes of length 1."""
    try:
        if path.suffix.lower() not in SUFFIXES:
            return decode(read_bytes(path, MAX_PRINTED_BYTES))[0]
        return isolated(partial(_numbers_in, read_bytes(path, MAX_BYTES)))
    except ProblemError as error:
        is_damaged = error.problem.code == "damaged"
        raise (ProblemError("unreadable_answer") if is_damaged else error).at(file=path.name) from None


def _numbers_in(data: bytes) -> Variables:
    if data.startswith(b"PK"):
        from fisher_gui.importing.formats.numpy_files import npz_variables

        variables = npz_variables(data, skip_pickled=True)
    elif data.startswith(b"#"):
        raise ProblemError("octave_text", line=MATLAB_LINE)
    else:
        from fisher_gui.importing.formats.matlab import matlab_variables

        variables = matlab_variables(data)
    # eig gives complex numbers when rounding has split an eigenvalue of 0.
    numeric = {name: value for name, value in variables.items() if value.dtype.kind in "biufc" and value.size}
    return {name: np.squeeze(value.real).astype(float) for name, value in numeric.items()}
