"""Times every feature beside its peers: `python -m tests.benchmarks [bulk|learning|server|traces]...`."""

import importlib
import sys

PARTS = ("bulk", "learning", "server", "traces")

parts = sys.argv[1:] or PARTS
if not set(parts) <= set(PARTS):
    sys.exit(f"Choose from: {', '.join(PARTS)}.")
for part in parts:
    print(f"\n| {part.capitalize()} | Result |\n|---|---|")
    for name, result in importlib.import_module(f"tests.benchmarks.{part}").measure():
        print(f"| {name} | {result} |", flush=True)
