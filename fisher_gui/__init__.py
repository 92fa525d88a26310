"""Fisher's linear discriminant for the pattern-recognition lab."""

import os

__version__ = "3.0.0"

# Our products are small. While another program keeps a core busy, OpenBLAS's threads wait for each other at
# every one of them, and leave-one-out takes twenty times as long.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
