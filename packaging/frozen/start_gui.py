"""The bundle's fisher-gui."""

import multiprocessing
import sys

# The readers' child process is this same program, and ends in this call.
multiprocessing.freeze_support()

from fisher_gui.__main__ import main  # noqa: E402

sys.exit(main())
