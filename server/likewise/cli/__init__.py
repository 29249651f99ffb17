"""The command line."""

import gc
import os

# The models are too small to gain from threads, which only slow numpy's start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Imports and runs make many small objects and few cycles, so the collector's default pace only costs time.
gc.set_threshold(100_000)
