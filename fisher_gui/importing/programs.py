"""A student's own program, read as text for the report's appendix. It is never run."""

from pathlib import Path

from fisher_gui.core.problems import ProblemError
from fisher_gui.importing.formats.text import decode
from fisher_gui.model.project import Program
from fisher_gui.storage.access import read_bytes

MAX_PROGRAM_BYTES = 1_000_000
# These are archives or JSON, and would fill the appendix with markup.
_NOTEBOOK_SUFFIXES = (".ipynb", ".mlx", ".docx", ".doc", ".pdf")


def read_program(path: Path) -> Program:
    name = path.name.encode(errors="replace").decode()
    if path.suffix.lower() in _NOTEBOOK_SUFFIXES:
        raise ProblemError("not_a_program", file=name)
    try:
        data = read_bytes(path, MAX_PROGRAM_BYTES)
    except ProblemError as error:
        raise error.at(file=name) from None
    try:
        return Program(name, decode(data)[0])
    except ProblemError:
        raise ProblemError("not_a_program", file=name) from None
