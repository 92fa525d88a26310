"""fisher-gui [FILE...], and fisher-gui --self-test DIR."""

import argparse
import gc
import sys
from pathlib import Path

from fisher_gui import __version__


def main() -> int:
    parser = argparse.ArgumentParser(prog="fisher-gui", description="Fisher 线性判别实验")
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="项目或数据文件 / a project, or data files"
    )
    parser.add_argument(
        "--self-test", type=Path, metavar="DIR", help="自检 / check the installation, writing to DIR"
    )
    parser.add_argument("--version", action="version", version=__version__)
    arguments = parser.parse_args()

    from fisher_gui.gui.startup import missing_requirement

    if missing := missing_requirement():
        print(missing, file=sys.stderr)
        return 1
    if arguments.self_test:
        from fisher_gui.gui.self_test import run_self_test

        return run_self_test(arguments.self_test)
    # Imports make many objects and no garbage, so collecting only delays the launch. `run` turns it on again.
    gc.disable()
    from fisher_gui.gui.app import run

    return run(arguments.files)


if __name__ == "__main__":
    sys.exit(main())
