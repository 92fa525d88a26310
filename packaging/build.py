"""Build the bundle for this platform into dist/, and check it. Needs only Python 3.11 or later.

python packaging/build.py
"""

import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Python 3.11 or later is needed")

from bundling.check_bundle import check_bundle
from bundling.pack_linux import pack_linux
from bundling.pack_windows import pack_windows
from tooling.environments import python_with
from tooling.layout import BUILD, ROOT, bundle_folder, requirements


def freeze_arguments(system: str) -> list[str]:
    """Relative to the checkout, so that they mean the same under wine."""
    folders = ["--distpath", f"dist/{system}", "--workpath", f"build/freeze-{system}"]
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    return ["-m", "PyInstaller", *options, *folders, "packaging/fisher-gui.spec"]


def main() -> None:
    system = {"win32": "windows", "linux": "linux"}.get(sys.platform)
    if system is None:
        sys.exit("Bundles are built on Windows and Linux. Elsewhere, use packaging/run.py.")
    python = python_with(f"venv-{system}", requirements())
    subprocess.run([python, *freeze_arguments(system)], check=True, cwd=ROOT)
    if system == "windows":
        pack_windows()
    else:
        pack_linux()
    check_bundle(bundle_folder(system), BUILD / f"check-{system}")


if __name__ == "__main__":
    main()
