"""Copies of unsaved work, for after a crash. A window locks its own, so a copy with no lock is abandoned."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QLockFile

from fisher_gui.core.problems import ProblemError
from fisher_gui.model.project import Project
from fisher_gui.places import state_folder
from fisher_gui.storage.access import SavedFile, write_whole
from fisher_gui.storage.project_file import SUFFIX, save_project


class RecoveryCopy:
    """A folder of its own, so that a half-written file goes when it does."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / f"work{SUFFIX}"
        self._lock = QLockFile(f"{folder}.lock")
        # A lock is stale when its process is gone, however long a live one has held it.
        self._lock.setStaleLockTime(0)

    @property
    def origin(self) -> SavedFile | None:
        """The file that the work was last saved as."""
        with contextlib.suppress(OSError):
            path, _nul, checksum = (self.folder / "origin").read_bytes().partition(b"\0")
            return SavedFile(Path(os.fsdecode(path)), int(checksum) if checksum.isdigit() else None)
        return None

    def write(self, project: Project, origin: SavedFile | None) -> bool:
        try:
            save_project(project, self.path)
            if origin:
                write_whole(
                    self.folder / "origin", os.fsencode(f"{origin.path.absolute()}\0{origin.checksum}")
                )
        except ProblemError:
            return False
        return True

    def claim(self) -> bool:
        if self._lock.tryLock(0):
            return True
        # Qt can't judge a lock that is empty or names another station. Removing fails if it is really held.
        return self._lock.removeStaleLockFile() and self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            for file in self.folder.iterdir():
                file.unlink()
            self.folder.rmdir()
        self.release()


def new_copy() -> RecoveryCopy | None:
    if folder := state_folder():
        copy = RecoveryCopy(folder / f"recovery-{os.urandom(6).hex()}")
        with contextlib.suppress(OSError):
            if copy.claim():
                copy.folder.mkdir(mode=0o700)
                return copy
    return None


def abandoned_copies() -> Iterator[RecoveryCopy]:
    """Yield each abandoned copy, claimed so that two windows starting together don't both offer it."""
    folder = state_folder()
    if not folder:
        return
    for path in sorted(folder.glob("recovery-*")):
        copy = RecoveryCopy(path)
        if path.is_dir() and copy.claim():
            if copy.path.exists():
                yield copy
            else:
                copy.discard()
