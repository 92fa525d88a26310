"""Every speed figure, as a ratio to its baseline in the same run.

python -m tests.benchmarks [numbers] [trials] [methods] [processes] [window] [scaling] [chapter]
"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import fisher_gui  # noqa: F401  Before numpy, so that both sides have its one thread.

PARTS = ("numbers", "trials", "methods", "processes", "window", "scaling", "chapter")

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["FISHER_GUI_STATE"] = folder
        for part in sys.argv[1:] or PARTS:
            print(f"\n## {part}\n")
            import_module(f"tests.benchmarks.{part}").run(Path(folder))
