"""The bundle's fisher-cli."""

import multiprocessing
import os
import sys

# The readers' child process is this same program, and ends in this call.
multiprocessing.freeze_support()

from fisher_gui.cli import main  # noqa: E402
from fisher_gui.places import state_folder  # noqa: E402

# The bundle has few of matplotlib's fonts, so it must not write the font cache of the user's own matplotlib.
if folder := state_folder():
    os.environ["MPLCONFIGDIR"] = str(folder / "matplotlib-cli")

sys.exit(main())
