"""fisher-cli, as docs/cli.md describes it."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from fisher_gui.i18n import _


def main(argv: Sequence[str] | None = None) -> int:
    # Imports make many objects and no garbage, and collecting among them takes a seventh of a short run.
    gc.set_threshold(100_000)
    from fisher_gui.cli.arguments import parse_arguments

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A GBK console keeps its encoding. One that has no Chinese gets UTF-8.
            has_chinese = "男".encode(stream.encoding, "ignore")
            stream.reconfigure(encoding=stream.encoding if has_chinese else "utf-8", errors="replace")
    arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
    try:
        from fisher_gui.cli.commands import run

        return run(arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        print(_("程序内部出错：{error}").format(error=repr(error)), file=sys.stderr)
        return 1
