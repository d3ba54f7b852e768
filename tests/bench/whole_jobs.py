#!/usr/bin/python3
"""Times whole jobs, staging and encoding included. Run it on an idle machine; $SHADERCAST names the program."""
import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from serving import PROGRAM, Server, drain, run_parts

HARBOUR = Path(__file__).resolve().parents[2] / "docs/examples/Harbour"
Fields = dict[str, object]
STREAM: Fields = {"width": 1920, "height": 1080, "format": "mjpeg", "frames": 30}
JOBS: dict[str, Fields] = {
    "water": {"effect": "water", **STREAM},
    "water, orbiting": {"effect": "water", "camera.orbit": 30, **STREAM},
    "toon-waves": {"effect": "toon-waves", **STREAM},
    "glow-pulse": {"effect": "glow-pulse", **STREAM},
    "soft-rim, turning": {"effect": "soft-rim", "turntable": 2, **STREAM},
    "Standard, turning": {"shader": "Standard", "turntable": 2, **STREAM},
    "water as a GIF": {"effect": "water", "duration": 2, "format": "gif"},
    "soft-rim as a WebP": {"effect": "soft-rim", "turntable": 2, "format": "webp"},
}
FEATURES: dict[str, Fields] = {
    "URP Lit": {"shader": "Universal Render Pipeline/Lit"},
    "a graph": {"shader": "Islands.shadergraph"},
    "a prefab": {"mesh": "Lighthouse.prefab"},
    "with a clip": {"mesh": "Lighthouse.prefab", "animation": "Sway.anim", "time": 0.5},
    "tessellation": {"shader": "Dimples.shader"},
    "a scene": {"scene": "Harbour.unity"},
    **{f"a scene as {name}": {"scene": "Harbour.unity", "format": name} for name in ("jpeg", "apng", "webp", "gif")},
}


def run_job(program: object, fields: Fields, *more: object) -> tuple[float, float]:
    """CPU seconds over all its processes, and the wall's."""
    flags = [word for name, value in fields.items() for word in (f"--{name}", value)]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(list(map(str, [program, "render", *flags, *more, "-o", "-"])), stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.perf_counter() - start


def beside(arguments: argparse.Namespace) -> bool | None:
    """CPU time beside the build that --older names, best of three: twice as fast, and none under 1.2 times."""
    if not arguments.older:
        return None
    ratios = []
    for name, fields in JOBS.items():
        rounds = [[run_job(program, fields)[0] for program in (arguments.older, PROGRAM)] for _ in range(3)]
        old, new = (min(each[side] for each in rounds) for side in (0, 1))
        ratios.append(old / new)
        print(f"  {name:20} {old * 1000:5.0f} ms, now {new * 1000:5.0f} ms: {old / new:.2f}x", flush=True)
    print(f"  geometric mean {statistics.geometric_mean(ratios):.2f}x")
    return statistics.geometric_mean(ratios) >= 2 and min(ratios) >= 1.2


def small(arguments: argparse.Namespace) -> None:
    """CPU time of a 256x256 still beside the build that --older names, best of 60, when starting is most of it."""
    for name in ("water", "toon-waves", "soft-rim", "bump", "glow-pulse", "glow-flicker") if arguments.older else ():
        fields: Fields = {"effect": name, "width": 256, "height": 256}
        old, new = (min(run_job(program, fields)[0] for _ in range(60)) for program in (arguments.older, PROGRAM))
        print(f"  {name:20} {old * 1000:5.1f} ms, now {new * 1000:5.1f} ms: {old / new:.2f}x", flush=True)


def serve_job(server: Server, fields: Fields) -> float:
    start = time.perf_counter()
    drain(server, "/v1/render?" + urlencode(fields))
    return time.perf_counter() - start


def time_features(project: str) -> None:
    with Server("--quiet", "--library", project) as server:
        for name, subject in FEATURES.items():
            print(f"  {name:16}", end="")
            for width, height in ((256, 256), (1920, 1080)):
                fields: Fields = {"format": "png", "width": width, "height": height, **subject}
                command = min(run_job(PROGRAM, fields, "--root", project)[1] for _ in range(10))
                served = min(serve_job(server, fields) for _ in range(10))
                print(f"  {width:4}: command {command * 1000:4.0f} ms, HTTP {served * 1000:4.0f} ms;", end="")
            print(flush=True)


def features(_: argparse.Namespace) -> None:
    """Wall time of a still from the example project, small and large, with its shaders compiled."""
    with tempfile.TemporaryDirectory() as project:
        shutil.copytree(HARBOUR, project, dirs_exist_ok=True)
        shutil.copytree(Path(__file__).with_name("project"), Path(project, "Assets/Bench"))
        time_features(project)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--older", type=Path, metavar="PROGRAM", help="the shadercast to compare with")
    sys.exit(run_parts(parser, [beside, small, features]))
