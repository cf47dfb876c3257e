"""Run the benchmarks and print Markdown tables. Nothing else should be running on the machine."""

import argparse
import importlib

# Tables come first: a child process starts with the peak memory of its parent.
PARTS = [
    "tables", "labs", "playground", "library", "pytorch", "site", "waits", "homework", "classroom",
    "endurance",
]  # fmt: skip

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
parts = parser.parse_args().parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
for part in parts:
    importlib.import_module(f"benchmarks.{part}").main()
