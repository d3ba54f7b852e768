#!/usr/bin/python3
"""Times batches of thumbnails beside one animation of as many frames, which is the renderer's own rate."""
import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path


def measure(title: str, count: int, command: list[str]) -> float:
    """Prints what a command costs, and gives its CPU seconds for each picture."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{title:10} {count:6} pictures {wall:7.2f} s wall {cpu:7.2f} s CPU {1000 * cpu / count:6.2f} ms CPU each "
          f"{usage.ru_maxrss / 1024:5.0f} MB")
    return cpu / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--effect", default="soft-rim")
    parser.add_argument("--side", default="256")
    parser.add_argument("--counts", type=int, nargs="+", default=[1000, 10000])
    args = parser.parse_args()
    flags = ["--effect", args.effect, "--width", args.side, "--height", args.side, "--spin", "0,30,0"]
    with tempfile.TemporaryDirectory() as folder:
        render = [args.program, "render", *flags, "-o", f"{folder}/frame%d.png"]
        subprocess.run(render, check=True)
        own = measure("animation", args.counts[0], [*render, "--frames", str(args.counts[0])])
        for count in args.counts:
            jobs = Path(folder, "jobs.jsonl")
            jobs.write_text("".join(json.dumps({"output": f"{i}.png", "time": i / 30}) + "\n" for i in range(count)))
            batch = [args.program, "batch", str(jobs), *flags, "-o", f"{folder}/{count}"]
            share = own / measure("batch", count, batch)
            measure("rerun", count, batch)
            print(f"{share:.0%} of the renderer's own rate")


if __name__ == "__main__":
    main()
