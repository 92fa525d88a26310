"""What is built, and where it goes."""

import platform
import re
import runpy
import tomllib
from pathlib import Path

PACKAGING = Path(__file__).resolve().parents[1]
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
CONSTRAINTS = PACKAGING / "constraints.txt"
ICONS = ROOT / "resources" / "icons"
VERSION: str = runpy.run_path(str(ROOT / "fisher_gui" / "__init__.py"))["__version__"]
# Windows wants exactly four.
VERSION_NUMBERS = (*map(int, re.findall(r"\d+", VERSION)[:3]), 0, 0, 0)[:4]


def requirements() -> list[str]:
    """Without the app itself, which the spec takes from the checkout."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"]["bundle"]]


def bundle_folder(system: str) -> Path:
    return DIST / system / "fisher-gui"


def artefact(system: str, ending: str) -> Path:
    machine = "x64" if system == "windows" else platform.machine().replace("x86_64", "x64")
    return DIST / f"fisher-gui-{VERSION}-{system}-{machine}{ending}"


def size_of(path: Path) -> int:
    files = path.rglob("*") if path.is_dir() else [path]
    return sum(file.stat().st_size for file in files if file.is_file() and not file.is_symlink())


def print_sizes(*paths: Path) -> None:
    for path in paths:
        size = size_of(path)
        print(f"{size / 2**20:7.1f} MiB {size / 1e6:7.1f} MB  {path.relative_to(ROOT)}", flush=True)
