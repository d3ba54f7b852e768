#!/usr/bin/python3
"""Whether the limits hold under abuse, on loopback; $SHADERCAST names the program."""
import argparse
import os
import random
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from serving import Frames, Server, cpu_seconds, run_parts, wait_until

from contract import paint
from greedy import AMPLIFIED, many_textures
from samples import zipped
from service import children, drawing_process, multipart

MEBI = 1 << 20


def resident(server: Server) -> Counter[str]:
    """MiB, for the server and each kind of its children. Shared pages count once for each."""
    sizes: Counter[str] = Counter()
    for process, name in {server.process.pid: "front", **children(server.process.pid)}.items():
        with suppress(FileNotFoundError, ProcessLookupError):
            pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
            sizes[name] += pages * os.sysconf("SC_PAGE_SIZE") // MEBI
    return sizes


def repeat(actions: list[Callable[[], object]], meanwhile: Callable[[], None]) -> Counter[object]:
    """Does each action over and over on a thread of its own, and counts the outcomes."""
    over = threading.Event()

    def loop(action: Callable[[], object]) -> Counter[object]:
        return Counter(iter(lambda: None if over.is_set() else action(), None))

    with ThreadPoolExecutor(len(actions)) as threads:
        outcomes = threads.map(loop, actions)
        try:
            meanwhile()
        finally:
            over.set()
        return sum(outcomes, Counter())


def memory(_: argparse.Namespace) -> bool:
    """32 flat 4096x4096 PNGs, amplified geometry, a bundle bomb and large frames, at once under 256M + 64M + 256M."""
    textures = many_textures(32, 4096)
    bomb = multipart(("bundle", "a.zip", zipped({"zeros.bin": bytes(400 * MEBI)})), ("effect", None, "water"))
    with Server("--max-memory", "256M", "--max-cache-memory", "64M", "--max-child-memory", "256M", "--quiet") as server:
        kinds: dict[str, Callable[[], int]] = {
            "textures": lambda: server.post("/v1/render", *textures).status,
            "geometry": lambda: server.render(AMPLIFIED).status,
            "bundle": lambda: server.post("/v1/render", *bomb).status,
            "large": lambda: server.get("/v1/render.rgba?effect=water&width=3000&height=3000").status,
            "small": lambda: server.render(paint()).status,
        }
        samples: list[Counter[str]] = []

        def sample(seconds: float) -> None:
            for _ in range(int(seconds * 200)):
                samples.append(resident(server))
                time.sleep(0.005)

        def named(name: str) -> Callable[[], object]:
            return lambda: f"{name} {kinds[name]()}"

        for name, ask in kinds.items():
            cpu = cpu_seconds(server)
            print(f"  alone, {name}: {ask()} after {cpu_seconds(server) - cpu:.2f} s of CPU, helpers aside")
        outcomes = repeat([named(name) for name in [*kinds] * 2], lambda: sample(15))
        print(f"  together: {dict(sorted(outcomes.items(), key=str))}")
        peak = max(samples, key=Counter.total)
        print(f"  at most {peak.total()} MiB resident, {peak.total() / 576:.2f} times the limits: {dict(peak)}")
        return peak.total() <= 1.25 * 576


def deadline(_: argparse.Namespace) -> bool:
    """How long after --timeout 1 the reply comes, and the work stops."""
    worst = 0.0
    with Server("--timeout", 1, "--quiet") as server:
        for name, request in {"endless loop": paint({"_StuckFrom": 0}), "geometry": AMPLIFIED}.items():
            server.post("/v1/inspect", request)
            start = time.monotonic()
            status = server.render(request).status
            replied = time.monotonic() - start - 1
            wait_until(lambda: server.metric("shadercast_request_memory_bytes") == 0)
            freed = time.monotonic() - start - 1
            print(f"  {name}: {status} after {replied:+.3f} s, memory back after {freed:+.3f} s")
            worst = max(worst, freed)
    return worst <= 0.25


def kills(_: argparse.Namespace) -> bool:
    """Kills the drawing process 100 times under stills, animations, compiles, a live stream and a preview."""
    with Server("--quiet") as server:
        still = "/v1/render.rgba?effect=water&width=256&height=256"
        animation = "/v1/render.gif?effect=water&width=96&height=96&frames=12"
        expected = {path: server.get(path).body for path in (still, animation)}
        preview = server.post("/v1/previews", paint()).json()
        before = server.descriptors(), server.memory()
        streams = [Frames(server.open("GET", preview["stream"])),
                   Frames(server.open("POST", "/v1/render.mjpeg", paint()))]

        def compile_new() -> bool:
            request = paint()
            request["files"] = {"Paint.shader": f"{request['files']['Paint.shader']} // {random.random()}"}
            return server.render(request).status == 200

        def kill_all() -> None:
            for count in range(100):
                time.sleep(random.uniform(0, 0.2))
                os.kill(drawing_process(server.process.pid), signal.SIGKILL)
                wait_until(lambda: server.metric("shadercast_drawing_restarts_total") > count)

        outcomes = repeat([lambda: server.get(still).body == expected[still],
                           lambda: server.get(animation).body == expected[animation],
                           compile_new, lambda: bool(next(streams[0])), lambda: bool(next(streams[1]))], kill_all)
        for stream in streams:
            stream.close()
        server.request("DELETE", "/v1/previews/" + preview["id"])
        wait_until(lambda: server.metric("shadercast_request_memory_bytes") == 0)
        wait_until(lambda: len(children(server.process.pid)) == 1)
        segments = Path(f"/proc/{server.process.pid}/maps").read_text().count("SYSV")
        print(f"  {outcomes[True]} replies and frames right, {outcomes[False]} wrong or lost")
        print(f"  descriptors {before[0]} then {server.descriptors()}, "
              f"MB {before[1]:.0f} then {server.memory():.0f}, {segments} shared segments")
        return not outcomes[False] and server.descriptors() <= before[0] + 1 and segments == 2


if __name__ == "__main__":
    sys.exit(run_parts(argparse.ArgumentParser(description=__doc__), [memory, deadline, kills]))
