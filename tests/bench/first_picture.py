#!/usr/bin/python3
"""Times `shadercast render` on each shader or effect: with an empty cache, and then again."""
import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COLUMNS = ("cold wall", "cold CPU", "warm wall", "warm CPU")


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program: str, subject: str) -> list[float] | None:
    """Seconds for each of COLUMNS, or None when the subject is refused."""
    seconds: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(2):
            wall, cpu = time.monotonic(), children_cpu()
            done = subprocess.run([program, "render", subject, "--strict", "true", "-o", f"{folder}/picture.png"],
                                  env={**os.environ, "SHADERCAST_CACHE_DIR": folder}, capture_output=True)
            if done.returncode:
                return None
            seconds += [time.monotonic() - wall, children_cpu() - cpu]
    return seconds


def print_row(seconds: list[float], name: str) -> None:
    print(*(f"{1000 * value:9.0f}" for value in seconds), name, sep="  ", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("subjects", nargs="+", help="paths of .shader files, or names of effects")
    args = parser.parse_args()
    print(*(f"{column:>9}" for column in COLUMNS), "(milliseconds)", sep="  ")
    rows = []
    for subject in args.subjects:
        if row := measure(args.program, subject):
            print_row(row, Path(subject).name)
            rows.append(row)
    print_row([statistics.median(column) for column in zip(*rows)], f"median of the {len(rows)} that were drawn")
    return int(not rows)


if __name__ == "__main__":
    sys.exit(main())
