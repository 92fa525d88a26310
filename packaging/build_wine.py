"""On Linux: build the Windows zip and installer under wine, then install, self-test and uninstall.

    python packaging/build_wine.py

Needs micromamba, and Debian's wine, wine64, nsis, xvfb and binutils. Downloads stay in build/wine.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from build import freeze_arguments
from bundling.pack_windows import pack_windows
from check_installer import make_older_installer
from tooling.environments import cached, python_with
from tooling.layout import BUILD, CONSTRAINTS, PACKAGING, ROOT, requirements
from tooling.screen import virtual_screen

WINE = BUILD / "wine"
PYTHON, PREFIX = WINE / "python", WINE / "prefix"
SYSTEM = PREFIX / "drive_c" / "windows" / "system32"
PYTHON_VERSION = "3.11.16"
OVERRIDES = PACKAGING / "windows" / "wine-overrides.txt"
TIME_LIMIT = "30m"


def wine_pins() -> Path:
    """The usual constraints, with wine's own in place of those for the same packages."""
    lines = [line for path in (CONSTRAINTS, OVERRIDES) for line in path.read_text("utf-8").splitlines()]
    by_package = {re.sub("==[^;]*", "", line): line for line in lines}
    WINE.mkdir(parents=True, exist_ok=True)
    path = WINE / "constraints.txt"
    path.write_text("\n".join(by_package.values()), "utf-8")
    return path


def install_python() -> None:
    pins = wine_pins()
    with cached(PYTHON, (PYTHON_VERSION, requirements(), pins.read_text("utf-8"))) as stale:
        if not stale:
            return
        create = ["micromamba", "create", "-y", "-q", "-r", WINE / "mamba", "-p", PYTHON]
        source = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"]
        subprocess.run([*create, *source, f"python={PYTHON_VERSION}"], check=True)
        # Made in Linux's layout; Windows can't tell lib from Lib.
        for name in ("lib", "bin"):
            shutil.rmtree(PYTHON / name, ignore_errors=True)
        # Unlike pip, uv can resolve for another platform.
        install = [python_with("venv-uv", ["uv"]), "-m", "uv", "pip", "install", "-q", "-c", pins]
        platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION]
        target = ["--only-binary", ":all:", "--target", PYTHON / "Lib" / "site-packages"]
        subprocess.run([*install, *platform, *target, *requirements()], check=True)


def wine_environment(display: str) -> dict[str, str]:
    return {
        "PATH": os.environ["PATH"],
        "DISPLAY": display,
        "LC_ALL": "C.UTF-8",
        # Else wine links its Desktop and Documents to the real ones.
        "HOME": str(WINE / "home"),
        "WINEPREFIX": str(PREFIX),
        "WINEARCH": "win64",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=;winemenubuilder.exe=;ucrtbase=n,b",
        "WINEPATH": f"Z:{PYTHON};Z:{PYTHON / 'Library' / 'bin'}".replace("/", "\\"),
    }


def wine(environment: dict[str, str], *words: str | Path) -> None:
    # Through a pipe: Python won't start under wine if its output is a file.
    with subprocess.Popen(
        ["timeout", TIME_LIMIT, "wine", *words],
        cwd=ROOT,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout:
            print(line.decode("utf-8", "replace").rstrip(), flush=True)
    if process.returncode:
        sys.exit(f"Failed under wine: {' '.join(map(str, words))}")


def make_prefix(environment: dict[str, str]) -> None:
    (WINE / "home").mkdir(exist_ok=True)
    with cached(PREFIX, PYTHON_VERSION) as stale:
        if stale:
            wine(environment, "wineboot", "-i")
            wine(environment, "winecfg", "-v", "win10")
            subprocess.run(["wineserver", "--wait"], env=environment, check=True)
            # numpy aborts on a function that wine's own C library lacks.
            shutil.copyfile(PYTHON / "ucrtbase.dll", SYSTEM / "ucrtbase.dll")
            if not (library := SYSTEM / "bcryptprimitives.dll").exists():
                forwarder = PACKAGING / "windows" / "bcryptprimitives.def"
                subprocess.run(
                    ["ld", "-m", "i386pep", "--shared", "-e", "0", forwarder, "-o", library], check=True
                )


def main() -> None:
    if missing := [
        each for each in ("micromamba", "wine", "makensis", "Xvfb", "ld") if not shutil.which(each)
    ]:
        sys.exit(f"Install these first: {', '.join(missing)}")
    install_python()
    python = PYTHON / "python.exe"
    with virtual_screen() as display:
        environment = wine_environment(display)
        try:
            make_prefix(environment)
            wine(environment, python, *freeze_arguments("windows"))
            pack_windows()
            older = make_older_installer().relative_to(ROOT)
            wine(environment, python, "packaging/check_installer.py", older)
        finally:
            # Ends only what runs in this prefix.
            subprocess.run(["wineserver", "--kill"], env=environment)


if __name__ == "__main__":
    main()
