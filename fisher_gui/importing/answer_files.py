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
# Octave can't save a function handle in this format, so it tries again without those.
MATLAB_LINE = (
    "try, save('answer.mat', '-v7'); catch, "
    "v_ = whos; save('answer.mat', '-v7', v_(~strcmp({v_.class}, 'function_handle')).name); end"
)
# It keeps the numbers among the variables of the function that it is in and of the main program, and those
# in dicts, short lists and objects of the program's own classes. Words in a table become codes, since they
# may be labels. The types are tested since numpy.array(numpy.r_) would never end, and the size since a grid
# for plotting can take hundreds of megabytes.
_SAVING = """import numpy, sys
def coded(column):
 try: return column.astype(float)
 except ValueError: return numpy.unique(column.astype(str), return_inverse=True)[1] * 1.0
def keep(name, v, depth):
 is_list = isinstance(v, (list, tuple))
 try:
  rows = [[*row.values()] for row in v] if is_list and len(v) > 20 and type(v[0]) is dict else v
  a = numpy.array(rows if is_list or isinstance(v, (int, float)) else v.__array__())
  if a.size < 1e6: A[name] = a if a.dtype.kind in 'biufc' else numpy.apply_along_axis(coded, 0, a)
 except Exception:
  home = str(sys.modules.get(type(v).__module__))
  is_own = type(v).__module__ != 'builtins' and '-packages' not in home
  parts = dict(enumerate(v[:20])) if is_list else is_own and getattr(v, '__dict__', 0)
  parts = v if type(v) is dict else parts
  for key, part in [*(depth and parts or {}).items()][:99]: keep(f'{name}.{key}', part, depth - 1)
A, frame = {}, sys._getframe(1)
while frame:
 if frame.f_globals.get('__name__') == '__main__': V = {**frame.f_globals, **frame.f_locals, **V}
 frame = frame.f_back
for name, v in V.items():
 if name != 'file' and name[:2] != '__': keep(name, v, 2)
numpy.savez('answer.npz', **A)"""
NUMPY_LINE = f"exec({_SAVING!r}, {{'V': {{**globals(), **locals()}}}})"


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
