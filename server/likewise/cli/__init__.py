"""The command line."""

import os

# The models are too small to gain from threads, which only slow numpy's start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
