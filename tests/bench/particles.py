#!/usr/bin/python3
"""Times a looping system of small particles at 720p, at its start and an hour in.

It reports frames a second, and the CPU time of a frame, which a busy machine disturbs less.
"""
import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from large_scene import thing

LIFETIME = 4
FADE = ("{minMaxState: 1, maxGradient: {key0: {r: 1, g: 0.8, b: 0.2, a: 1}, key1: {r: 1, g: 0.1, b: 0, a: 0}, "
        "ctime1: 65535, atime1: 65535}}")
SHRINK = "{minMaxState: 1, scalar: 1, maxCurve: {m_Curve: [{time: 0, value: 1}, {time: 1, value: 0.5}]}}"
USUAL = (f"ColorModule: {{enabled: 1, gradient: {FADE}}}; SizeModule: {{enabled: 1, curve: {SHRINK}}}; "
         "RotationModule: {enabled: 1, curve: 1}; ShapeModule: {enabled: 1, type: 0, radius: 2}")
# Each has more modules, and the renderer's sort mode.
CASES = {"plain": ("", 0), "sorted": ("", 1), "noise": ("; NoiseModule: {enabled: 1}", 0),
         "damped": ("; ClampVelocityModule: {enabled: 1, magnitude: 0.5, dampen: 0.1}", 0)}


def prefab(count: int, modules: str, order: int) -> str:
    system = (f"looping: 1; prewarm: 1; lengthInSec: 5; InitialModule: {{startLifetime: {LIFETIME}, startSpeed: 1, "
              f"startSize: 0.12, gravityModifier: 0.02, maxNumParticles: {2 * count}}}; "
              f"EmissionModule: {{enabled: 1, rateOverTime: {count / LIFETIME}}}; {USUAL}{modules}")
    renderer = f"m_SortMode: {order}; m_Materials: [{{fileID: 10308, guid: 0000000000000000f000000000000000}}]"
    return "%YAML 1.1\n" + thing(10, (0, 0, 0), 1, 0, ("198 ParticleSystem", system),
                                 ("199 ParticleSystemRenderer", renderer))


def measure(words: list[object]) -> tuple[float, float]:
    """Seconds on the clock, and of CPU."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    subprocess.run([str(word) for word in words], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.monotonic() - start, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--particles", type=int, default=10000)
    parser.add_argument("--frames", type=int, default=90)
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, (modules, order) in CASES.items():
            file = Path(folder) / f"{name}.prefab"
            file.write_text(prefab(args.particles, modules, order))
            words = [args.program, "render", file, "--width", 1280, "--height", 720, "--format", "mjpeg", "-o", "-",
                     "--workers", args.workers]
            measure([*words, "--frames", 1])
            for start in (0, 3600):
                wall, cpu = measure([*words, "--frames", args.frames, "--time", start])
                print(f"{name:8} from {start:4} s: {args.frames / wall:6.1f} frames a second, "
                      f"{1000 * cpu / args.frames:5.1f} ms of CPU a frame")


if __name__ == "__main__":
    main()
