"""Where the program's own files are, and where it may write."""

import os
from importlib import import_module
from pathlib import Path


def resource(name: str, package: str = "resources") -> Path:
    return Path(import_module(f"fisher_gui.{package}").__path__[0]) / name


def state_folder() -> Path | None:
    """Return the folder for recovery copies, the log, the language and the font cache.

    It is None if nowhere can be written.
    """
    from platformdirs import user_state_path

    folder = Path(os.environ.get("FISHER_GUI_STATE") or user_state_path("fisher-gui", False))
    return _usable(folder) or _temporary_folder()


def _temporary_folder() -> Path | None:
    """Return this user's temporary folder, or None. Lab accounts may have no writable home."""
    import tempfile

    owner = getattr(os, "getuid", lambda: 0)()
    try:
        folder = _usable(Path(tempfile.gettempdir()) / f"fisher-gui-{owner}")
    except OSError:
        return None
    # The temporary folder is shared, so another user may have made this name first.
    return folder if folder and folder.lstat().st_uid == owner else None


def _usable(folder: Path) -> Path | None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / ".writable").write_bytes(b"")
    except OSError:
        return None
    return folder
