#!/usr/bin/python3
"""Times a model's first 1024x1024 PNG beside f3d's, which Mesa's llvmpipe draws. Run it under xvfb-run."""
import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

TARGET = 5


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(command: list[str], picture: Path, cache: Path) -> tuple[float, float]:
    """Wall and CPU seconds. The X server's share of the second is left out."""
    caches = {"SHADERCAST_CACHE_DIR": str(cache), "MESA_SHADER_CACHE_DIR": str(cache)}
    picture.unlink(missing_ok=True)
    wall, cpu = time.monotonic(), children_cpu()
    subprocess.run(command, env={**os.environ, **caches}, capture_output=True, check=True)
    seconds = time.monotonic() - wall, children_cpu() - cpu
    pixels = np.asarray(Image.open(picture).convert("L"))
    if pixels.shape != (1024, 1024) or pixels.std() < 1:
        sys.exit(f"{command[0]} drew nothing")
    return seconds


def compare(program: str, model: str, rounds: int, is_warm: bool) -> float:
    """Prints the best of so many alternating rounds, and gives how many times as quick we are in wall time."""
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "picture.png")
        commands = [[program, "render", model, "--width", "1024", "--height", "1024", "-o", str(picture)],
                    ["f3d", "--dry-run", "--resolution=1024,1024", f"--output={picture}", model]]
        rows = [[cost(command, picture, Path(folder, "cache" if is_warm else f"cache{number}")) for command in commands]
                for number in range(rounds + is_warm)]
    (wall, cpu), (their_wall, their_cpu) = ([min(each) for each in zip(*side)] for side in zip(*rows[is_warm:]))
    print(f"{Path(model).name[:36]:36} {'warm' if is_warm else 'cold'}  wall {wall:5.2f} s against {their_wall:5.2f}: "
          f"{their_wall / wall:4.1f}x   CPU {cpu:5.2f} s against {their_cpu:5.2f}: {their_cpu / cpu:4.1f}x", flush=True)
    return their_wall / wall


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("models", nargs="+")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    means = [statistics.geometric_mean(compare(args.program, model, args.rounds, is_warm) for model in args.models)
             for is_warm in (False, True)]
    print(f"{means[0]:.1f}x with both shader caches empty, {means[1]:.1f}x with them filled; the target is {TARGET}x")
    return int(means[0] < TARGET)


if __name__ == "__main__":
    sys.exit(main())
