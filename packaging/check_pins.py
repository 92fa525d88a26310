"""Resolve the pinned versions for every supported Python and system, with wheels alone.

python packaging/check_pins.py
"""

import os
import subprocess
import sys
from itertools import product

from tooling.environments import python_with
from tooling.layout import CONSTRAINTS, ROOT

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = ("x86_64-pc-windows-msvc", "x86_64-manylinux_2_36", "aarch64-apple-darwin")


def main() -> int:
    resolve = [python_with("venv-uv", ["uv"]), "-m", "uv", "pip", "compile", "-q", "--system-certs"]
    wanted = [ROOT / "pyproject.toml", "--extra", "test", "--extra", "bundle", "-c", CONSTRAINTS]
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = "14.0"  # the oldest that Qt supports
    failures = 0
    for python, system in product(PYTHONS, SYSTEMS):
        target = ["--only-binary", ":all:", "--python-version", python, "--python-platform", system]
        done = subprocess.run([*resolve, *wanted, *target], stdout=subprocess.DEVNULL)
        print(f"Python {python} on {system}: {'FAILED' if done.returncode else 'ok'}", flush=True)
        failures += done.returncode != 0
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
