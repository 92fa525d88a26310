"""Saving and opening a .fisher file."""

import zlib
from pathlib import Path

import msgspec

from fisher_gui.core.problems import ProblemError
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.project import Project
from fisher_gui.places import resource
from fisher_gui.storage.access import SavedFile, check_bytes, read_bytes, write_whole
from fisher_gui.storage.decoding import project_from
from fisher_gui.storage.encoding import saved_project
from fisher_gui.storage.migrations import MIGRATIONS
from fisher_gui.storage.repairs import repair
from fisher_gui.storage.saved_form import FORMAT, VERSION, Header, SavedProject

SUFFIX = ".fisher"
MAX_PROJECT_BYTES = 2 * 10**9


def save_project(project: Project, path: Path) -> SavedFile:
    """Return the file as written. Nothing is written unless it would open again."""
    try:
        data = encode(project)
        decode(data)
    except (ProblemError, TypeError, UnicodeError):
        raise ProblemError("would_not_open", file=path.name) from None
    check_bytes(len(data), MAX_PROJECT_BYTES, file=path.name)
    write_whole(path, data)
    return SavedFile(path, zlib.crc32(data))


def open_project(path: Path) -> Project:
    try:
        return decode(read_bytes(path, MAX_PROJECT_BYTES))
    except ProblemError as error:
        raise error.at(file=path.name) from None


def open_example(name: str) -> Experiment:
    return open_project(resource(f"examples/{name}{SUFFIX}")).experiment


def encode(project: Project) -> bytes:
    return msgspec.json.encode(saved_project(project)) + b"\n"


def decode(data: bytes) -> Project:
    # Notepad adds a byte-order mark.
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        header = msgspec.json.decode(data, type=Header)
        if header.format != FORMAT:
            raise ValueError
        if header.version <= VERSION:
            document = msgspec.json.decode(_migrated(data, header.version), type=SavedProject)
            repair(document)
            return project_from(document)
    except (
        msgspec.DecodeError,
        ProblemError,
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
    ):
        raise ProblemError("damaged_project") from None
    raise ProblemError("newer_project", version=header.version)


def _migrated(data: bytes, version: int) -> bytes:
    for older in range(version, VERSION):
        data = msgspec.json.encode(MIGRATIONS[older](msgspec.json.decode(data)))
    return data
