"""Runs the binary readers in a process of their own.

A damaged .mat file can crash SciPy's reader outright, and a stray far cell can exhaust the workbook
reader's memory. Neither may take unsaved work with it. A process can also be cancelled at any moment.
"""

import io
import multiprocessing
import os
import zipfile
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from fisher_gui.core.problems import Problem, ProblemError
from fisher_gui.core.progress import report, watching
from fisher_gui.importing.formats.sheet import Sheet

T = TypeVar("T")


def read_isolated(kind: str, data: bytes, verbatim: bool) -> list[Sheet]:
    return isolated(partial(_sheets, kind, data, verbatim))


def isolated(read: Callable[[], T]) -> T:
    """Return what `read` does in a process of its own. It must not be a float, which means progress."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_read, args=(sender, read), daemon=True)
    process.start()
    sender.close()
    try:
        answer: float | Problem | T = 0.0
        while isinstance(answer, float):
            report(answer)
            if receiver.poll(0.05):
                answer = receiver.recv()
    except (EOFError, OSError):
        answer = Problem("damaged")
    finally:
        process.kill()
        process.join()
        receiver.close()
    if isinstance(answer, Problem):
        raise ProblemError(answer.code, **answer.arguments)
    return answer


def _sheets(kind: str, data: bytes, verbatim: bool) -> list[Sheet]:
    """Return the file's sheets. Each reader is imported only when it is needed."""
    if kind == "matlab":
        from fisher_gui.importing.formats.matlab import read_matlab

        return read_matlab(data)
    if kind == "npy" or (kind == "zip" and _holds_arrays(data)):
        from fisher_gui.importing.formats.numpy_files import read_npy, read_npz

        return read_npy(data) if kind == "npy" else read_npz(data)
    from fisher_gui.importing.formats.workbook import read_workbook

    return read_workbook(data, verbatim)


def _holds_arrays(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return all(name.endswith(".npy") for name in archive.namelist())


def _read(sender: Any, read: Callable[[], object]) -> None:
    # The libraries print their own crash reports, which say nothing to a user.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    try:
        with watching(sender.send):
            sender.send(read())
    except ProblemError as error:
        sender.send(error.problem)
    except MemoryError:
        sender.send(Problem("out_of_memory"))
    except BaseException:
        sender.send(Problem("damaged"))
