"""The frozen Windows folder, to a portable zip and an installer. Runs on Windows and on Linux."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path, PureWindowsPath

from tooling.layout import (
    ICONS,
    PACKAGING,
    VERSION,
    VERSION_NUMBERS,
    artefact,
    bundle_folder,
    print_sizes,
    size_of,
)

FOLDER_LIMIT, INSTALLER_LIMIT = 180 * 2**20, 60 * 10**6


def _makensis() -> str | None:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def _removals(folder: Path) -> str:
    """Every file by name, and a folder only once it is empty, so that other people's files survive."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def make_installer(folder: Path, installer: Path) -> None:
    makensis = _makensis() or sys.exit("The installer needs NSIS 3: makensis was not found")
    with tempfile.TemporaryDirectory() as scratch:
        removals = Path(scratch, "removals.nsh")
        removals.write_text(_removals(folder), "utf-8")
        values = {
            # NSIS for Windows comes with 32-bit stubs only, and 64-bit wine can't run those.
            "TARGET": "x86-unicode" if os.name == "nt" else "amd64-unicode",
            "VERSION": VERSION,
            "VERSION_NUMBERS": ".".join(map(str, VERSION_NUMBERS)),
            "FILES": folder / "*",
            "KIB": size_of(folder) // 1024,
            "REMOVALS": removals,
            "ICON": ICONS / "fisher-gui.ico",
            "OUTPUT": installer,
        }
        defines = [f"-D{name}={value}" for name, value in values.items()]
        script = PACKAGING / "windows" / "installer.nsi"
        subprocess.run([makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script], check=True)


def pack_windows() -> None:
    folder, installer = bundle_folder("windows"), artefact("windows", "-setup.exe")
    portable = shutil.make_archive(str(artefact("windows", "-portable")), "zip", folder.parent, folder.name)
    print_sizes(folder, Path(portable))
    if size_of(folder) > FOLDER_LIMIT:
        sys.exit("The folder is over its size limit")
    installer.unlink(missing_ok=True)
    if not _makensis():
        print("No installer was made: it needs NSIS 3, and makensis was not found")
        return
    make_installer(folder, installer)
    print_sizes(installer)
    if size_of(installer) > INSTALLER_LIMIT:
        sys.exit("The installer is over its size limit")
