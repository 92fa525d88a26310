"""Virtual environments under build/, holding pinned versions and nothing else."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree

from tooling.layout import BUILD, CONSTRAINTS


@contextmanager
def cached(folder: Path, recipe: object) -> Iterator[bool]:
    """Yields whether the folder has to be made. One from another recipe, or half made, is removed first."""
    stamp = folder.with_name(f"{folder.name}.stamp")
    stale = not (folder.exists() and stamp.exists() and stamp.read_text("utf-8") == repr(recipe))
    if stale:
        folder.parent.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        if folder.exists():
            rmtree(folder)
    yield stale
    stamp.write_text(repr(recipe), "utf-8")


def python_with(name: str, packages: list[str]) -> Path:
    folder = BUILD / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    with cached(folder, (sys.version, packages, CONSTRAINTS.read_text("utf-8"))) as stale:
        if stale:
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            subprocess.run([python, "-m", "pip", "install", "-q", "-c", CONSTRAINTS, *packages], check=True)
    return python
