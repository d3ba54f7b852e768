#!/usr/bin/python3
"""Times shadercast beside Mesa llvmpipe on the same shaders, and checks that both draw the same picture.

A frame's cost is the extra time that a long animation takes over a single frame, at the best of some rounds.
Mesa only draws; shadercast also writes every frame out, to a file or through HTTP on loopback, as raw RGBA.
Run it on an idle machine. $SHADERCAST names the program. It needs Clang and Mesa's EGL and OpenGL packages.
"""
import argparse
import os
import resource
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from serving import Server, cpu_seconds
from shader_cases import CASES, Case, write_case

from program import PROGRAM
from service import multipart

LONG_RUN_SECONDS = 0.6


class Cost(NamedTuple):
    cpu: float
    wall: float


Animation = Callable[[int], Cost]  # Runs this many frames.


def run_process(words: list[str], folder: Path) -> Cost:
    def children_cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    cpu, start = children_cpu(), time.perf_counter()
    subprocess.run(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return Cost(children_cpu() - cpu, time.perf_counter() - start)


def run_request(server: Server, folder: Path, frames: int) -> Cost:
    files = [("file", name, (folder / name).read_bytes()) for name in ("case.shader", "mesh.obj", "texture.png")]
    body, headers = multipart(("request", None, (folder / "request.json").read_text()), ("frames", None, str(frames)),
                              *files)
    head = (f"POST /v1/render HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: {headers['Content-Type']}\r\n\r\n")
    cpu, start = cpu_seconds(server), time.perf_counter()
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(head.encode() + body)
        if (status := raw.recv(12)) != b"HTTP/1.1 200":
            raise RuntimeError((status + raw.recv(2000)).decode())
        room = bytearray(1 << 22)
        while raw.recv_into(room, 0, socket.MSG_TRUNC):  # Dropped unread, to leave the cores to the server.
            pass
    return Cost(cpu_seconds(server) - cpu, time.perf_counter() - start)


def frame_cost(animation: Animation, rounds: int) -> Cost:
    """Milliseconds a frame."""
    def best(frames: int) -> Cost:
        costs = [animation(frames) for _ in range(rounds)]
        return Cost(min(cost.cpu for cost in costs), min(cost.wall for cost in costs))

    single, extra = best(1), 2
    seconds = max(LONG_RUN_SECONDS, 2 * single.wall)  # A slow start must not drown the frames.
    while (spent := animation(1 + extra).wall - single.wall) < seconds / 4:
        extra *= 4
    extra = max(2, round(extra * seconds / spent))
    cost = Cost(*(1000 * (long - short) / extra for long, short in zip(best(1 + extra), single)))
    if min(cost) <= 0:
        sys.exit("A long run took less time than a short one: the machine is too busy to measure.")
    return cost


def first_frame(words: list[str], folder: Path, case: Case) -> Image.Image:
    done = subprocess.run(words, cwd=folder, capture_output=True)
    if done.returncode:
        sys.exit(f"{case.name}: {done.stderr.decode(errors='replace')}")
    return Image.frombytes("RGBA", case.size, done.stdout).convert("RGB")


def pictures_agree(mesa: Image.Image, ours: Image.Image) -> bool:
    """Edges, mip levels and chaotic loops may differ in a few places, and a blank picture proves nothing."""
    wanted, got = np.asarray(mesa, int), np.asarray(ours, int)
    return bool((abs(wanted - got).max(2) <= 6).mean() > 0.95 and got.std() > 5)


def measure(case: Case, folder: Path, server: Server | None, arguments: argparse.Namespace) -> tuple[float, bool]:
    """Prints a row. Gives the command line's lower ratio, and whether the pictures agree."""
    def mesa(frames: int) -> list[str]:
        settings = *case.size, case.samples, case.texture_side, case.linear, case.solid, case.blended, frames
        return [str(folder.parent / "mesa_frames"), *(str(int(setting)) for setting in settings)]

    def ours(frames: int, *flags: str) -> list[str]:
        return [str(PROGRAM), "render", "request.json", "--frames", str(frames), "-o", "-", *flags]

    folder.mkdir(exist_ok=True)
    write_case(case, folder)
    pictures = {"mesa": first_frame(mesa(1), folder, case).transpose(Image.Transpose.FLIP_TOP_BOTTOM),
                "shadercast": first_frame(ours(1), folder, case)}
    for name, picture in pictures.items() if arguments.keep else []:
        picture.save(folder / f"{name}.png", compress_level=1)
    agree = pictures_agree(*pictures.values())

    theirs = frame_cost(lambda frames: run_process(mesa(frames), folder), arguments.rounds)
    costs = [frame_cost(lambda frames: run_process(ours(frames), folder), arguments.rounds)]
    if server:
        costs.append(frame_cost(partial(run_request, server, folder), arguments.rounds))
    ratios = [min(theirs.cpu / cost.cpu, theirs.wall / cost.wall) for cost in costs]
    cells = [f"{cost.cpu:7.2f} {cost.wall:7.2f} {ratio:5.1f}x" for cost, ratio in zip(costs, ratios)]
    if arguments.scaling:
        alone = frame_cost(lambda frames: run_process(ours(frames, "--workers", "1"), folder), arguments.rounds)
        cells.append(f"{alone.wall / costs[0].wall:4.2f}x one worker")
    print(f"{case.name:10} {theirs.cpu:7.2f} {theirs.wall:7.2f}", *cells, "" if agree else "PICTURES DIFFER", sep=" | ",
          flush=True)
    return ratios[0], agree


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(case.name for case in CASES))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-http", action="store_true", help="time only the command line")
    parser.add_argument("--scaling", action="store_true", help="also compare all workers with one")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave each case's files and pictures here")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - {case.name for case in CASES}:
        parser.error(f"there is no case named {unknown.pop()}")

    os.environ["GALLIUM_DRIVER"], os.environ["LIBGL_ALWAYS_SOFTWARE"] = "llvmpipe", "1"
    with tempfile.TemporaryDirectory() as scratch, Server("--quiet") as server:
        folder = Path(arguments.keep or scratch).resolve()
        folder.mkdir(exist_ok=True)
        source = Path(__file__).with_name("mesa_frames.c")
        subprocess.run(["clang-19", "-std=gnu23", "-O2", source, "-o", folder / "mesa_frames", "-lEGL", "-lOpenGL"],
                       check=True)
        print("Milliseconds a frame, in CPU time and wall time, and the lower of the two ratios.")
        print(f"{'':10} {'llvmpipe':^15} | {'command line':^22} |", "" if arguments.no_http else f"{'HTTP':^22}")
        ratios, agreements = zip(*(measure(case, folder / case.name, None if arguments.no_http else server, arguments)
                                   for case in CASES if case.name in arguments.cases or not arguments.cases))
    print(f"Command line: {statistics.geometric_mean(ratios):.2f}x llvmpipe as a geometric mean, "
          f"{min(ratios):.2f}x at worst.")
    return not all(agreements)


if __name__ == "__main__":
    sys.exit(main())
