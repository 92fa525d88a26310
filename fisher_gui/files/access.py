"""Reading and writing whole files, with failures as plain problems."""

import contextlib
import errno
import os
import stat
from pathlib import Path

from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import report


def check_bytes(size: int, limit: int, **place: str) -> None:
    if size > limit:
        raise ProblemError("too_large", limit=limit // 10**6, **place)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ProblemError("not_a_file")
        check_bytes(status.st_size, limit)
        data = path.read_bytes()
    except FileNotFoundError:
        raise ProblemError("not_found") from None
    except OSError as error:
        raise ProblemError("unreadable", reason=error.strerror) from None
    if not data:
        raise ProblemError("empty_file")
    return data


def write_whole(path: Path, data: bytes) -> None:
    """Write beside the target and then swap, so that any failure leaves the old file as it was."""
    report(1)  # the last chance to cancel
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{os.urandom(4).hex()}.part")
    try:
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        # Swapping would get past a read-only file, which its owner meant to keep.
        if mode is not None and not (mode & 0o222 and target.is_file()):
            raise PermissionError(errno.EACCES, "read-only")
        with partial.open("xb") as file:
            if mode is not None:
                # FAT, as on most USB sticks, has no modes to keep.
                with contextlib.suppress(OSError):
                    partial.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise ProblemError(_write_problem(error), file=path.name, reason=error.strerror) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def _write_problem(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "disk_full"
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return "write_denied"
    return "folder_missing" if isinstance(error, FileNotFoundError) else "write_failed"
