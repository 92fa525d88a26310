"""On Windows, or under wine: install over an older version, self-test, and uninstall.

    python packaging/check_installer.py [OLDER-SETUP.exe]

It writes this user's shortcuts and registry, so it refuses to run where the program is installed.
"""

import contextlib
import ctypes
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bundling.check_bundle import TIME_LIMIT, check_bundle, require
from bundling.pack_windows import make_installer
from tooling.layout import BUILD, artefact, bundle_folder

UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\fisher-gui"
COMMAND_KEY = r"Software\Classes\fisher-gui.project\shell\open\command"
EXTENSION_KEY = r"Software\Classes\.fisher"
UNINSTALLER = Path("uninstall-fisher-gui.exe")
_START_MENU, _DESKTOP = 0x02, 0x10


def make_older_installer() -> Path:
    """A stand-in for an earlier version, with a file that today's doesn't have."""
    folder, installer = BUILD / "older", BUILD / "older-setup.exe"
    (folder / "_internal" / "gone").mkdir(parents=True, exist_ok=True)
    for name in ("fisher-gui.exe", "_internal/gone/stale.dll"):
        (folder / name).write_bytes(b"old")
    make_installer(folder, installer)
    return installer


def _registry(key: str, name: str = "") -> str | None:
    import winreg

    with contextlib.suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
        return winreg.QueryValueEx(opened, name)[0]
    return None


def _shortcut(place: int) -> Path:
    folder = ctypes.create_unicode_buffer(260)
    ctypes.windll.shell32.SHGetFolderPathW(None, place, None, 0, folder)
    return Path(folder.value, "Fisher 线性判别实验.lnk")


def _contents(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*")}


def _install(installer: Path, folder: Path | None = None) -> int:
    # As one string, since NSIS takes /D= only without quotes.
    return subprocess.call(f'"{installer}" /S' + (f" /D={folder}" if folder else ""), timeout=TIME_LIMIT)


def _uninstall(folder: Path) -> None:
    subprocess.run([folder / UNINSTALLER, "/S"], check=True, timeout=TIME_LIMIT)
    # The uninstaller returns at once, and a copy of it does the work. This key goes last.
    deadline = time.monotonic() + 60
    while _registry(UNINSTALL_KEY, "InstallLocation") and time.monotonic() < deadline:
        time.sleep(0.2)


def check_installer(older: Path, scratch: Path) -> None:
    installer, folder = artefact("windows", "-setup.exe"), scratch / "模式识别 实验"
    shortcuts = [_shortcut(_START_MENU), _shortcut(_DESKTOP)]
    require(_install(older, folder) == 0, "an older version installs silently")
    strangers = {Path("我的作业.fisher"), Path("_internal", "notes.txt")}
    for name in strangers:
        (folder / name).write_bytes(b"mine")
    before = _contents(folder)
    require(_install(installer, folder / "我的作业.fisher" / "x") == 5, "an unwritable folder is refused")
    require(_contents(folder) == before, "the older version is still there")

    require(_install(installer) == 0, "the upgrade installs silently")
    expected = _contents(bundle_folder("windows")) | strangers | {UNINSTALLER}
    require(_contents(folder) == expected, "it went to the same folder, and left no stale file")
    require(all(map(Path.exists, shortcuts)), "both shortcuts exist")
    require(_registry(EXTENSION_KEY) == "fisher-gui.project", ".fisher has its type")
    require(_registry(COMMAND_KEY) == f'"{folder / "fisher-gui.exe"}" "%1"', "the type opens the program")

    check_bundle(folder, BUILD / "check-installed")
    with subprocess.Popen([folder / "fisher-gui.exe", "--self-test", scratch / "busy"]) as running:
        code = _install(installer)
        running.kill()
    require(code == 3 and _contents(folder) == expected, "a running program is not replaced")

    _uninstall(folder)
    require(
        _contents(folder) == strangers | {Path("_internal")}, "uninstalling leaves just the strangers' files"
    )
    require(not any(map(Path.exists, shortcuts)), "the shortcuts are gone")
    keys = _registry(EXTENSION_KEY), _registry(COMMAND_KEY), _registry(UNINSTALL_KEY, "InstallLocation")
    require(not any(keys), "the registry keys are gone")


def main(words: list[str]) -> None:
    if sys.platform != "win32":
        sys.exit("This runs on Windows. On Linux, build_wine.py runs it.")
    if _registry(UNINSTALL_KEY, "InstallLocation"):
        sys.exit("fisher-gui is installed for this user, and the check would remove it")
    scratch = Path(tempfile.mkdtemp()).resolve()
    try:
        check_installer(Path(words[0]).resolve() if words else make_older_installer(), scratch)
    finally:
        if left := _registry(UNINSTALL_KEY, "InstallLocation"):
            _uninstall(Path(left))
        shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    main(sys.argv[1:])
