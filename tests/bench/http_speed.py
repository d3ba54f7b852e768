#!/usr/bin/python3
"""Speed and memory through HTTP, on loopback. Run it on an idle machine; $SHADERCAST names the program."""
import argparse
import statistics
import sys
import time
from pathlib import Path

from serving import Frames, KeepAlive, Server, cpu_seconds, drain, run_parts, spread

FULL_HD = "/v1/render?effect=toon-waves&mesh=screen&width=1920&height=1080"


def effects(server: Server) -> list[str]:
    return [effect["name"] for effect in server.get("/v1/effects").json()["effects"]]


def frame_cost(server: Server, path: str, frames: int) -> tuple[float, float]:
    """The server's CPU seconds, and the wall's, for each frame of an animation."""
    cpu, start = cpu_seconds(server), time.perf_counter()
    drain(server, f"{path}&frames={frames}")
    wall = time.perf_counter() - start
    return (cpu_seconds(server) - cpu) / frames, wall / frames


def still_cost(server: Server, path: str, count: int) -> tuple[float, float]:
    """The same for stills, each at another time, asked for one after another."""
    client = KeepAlive(server)
    cpu = cpu_seconds(server)
    wall = sum(client.get(f"{path}&time={i / 30}") for i in range(count))
    return (cpu_seconds(server) - cpu) / count, wall / count


def delivery(arguments: argparse.Namespace) -> bool | None:
    """toon-waves at 1080p: MJPEG at 4x and PNG at 2.5x the rate at which llvmpipe shades cells."""
    met = True
    with Server("--quiet") as server:
        drain(server, FULL_HD)
        for name, cost, target in [("MJPEG stream", frame_cost(server, FULL_HD + "&format=mjpeg", 120), 4),
                                   ("PNG stream", frame_cost(server, FULL_HD, 120), 2.5),
                                   ("PNG stills", still_cost(server, FULL_HD, 60), 2.5)]:
            ratios = [theirs / 1000 / ours for theirs, ours in zip(arguments.llvmpipe or [], cost)]
            met &= all(ratio >= target for ratio in ratios)
            print(f"  {name:13} CPU {cost[0] * 1000:5.1f} ms, wall {cost[1] * 1000:5.1f} ms a frame",
                  *(f" {ratio:.2f}x" for ratio in ratios))
    return met if arguments.llvmpipe else None


def live(_: argparse.Namespace) -> bool:
    """Each effect as staged, live at 1280x720, and again with the camera orbiting: 30 frames a second."""
    slowest = 30.0
    with Server("--quiet") as server:
        for name in effects(server):
            for motion in ("", "&camera.orbit=20"):
                frames = Frames(server.open("GET", f"/v1/render.mjpeg?effect={name}&width=1280&height=720{motion}"))
                next(frames), next(frames)
                cpu, start = cpu_seconds(server), time.perf_counter()
                for _frame in range(45):
                    next(frames)
                rate, cost = 45 / (time.perf_counter() - start), (cpu_seconds(server) - cpu) / 45
                frames.close()
                slowest = min(slowest, rate)
                print(f"  {name + motion:30} {rate:4.1f} frames a second, CPU {cost * 1000:5.1f} ms each")
    return slowest > 29.5


def thread_seconds(server: Server) -> dict[str, float]:
    threads = [thread for process in server.processes() for thread in Path(f"/proc/{process}/task").iterdir()]
    return {thread.name: int((thread / "schedstat").read_text().split()[0]) / 1e9 for thread in threads}


def overhead_of(server: Server, path: str, field: str) -> tuple[str, float]:
    """Figures for stills that each have another value of one field, and the worst of their shares."""
    client = KeepAlive(server)
    for i in range(100):
        client.get(f"{path}&{field}={i / 7}")
    before = thread_seconds(server)
    rounds = [(client.get(f"{path}&{field}={i / 30}"), client.timing("shade") + client.timing("encode"),
               client.timing("load"), client.timing("total")) for i in range(400)]
    spent = [seconds - before.get(thread, 0) for thread, seconds in thread_seconds(server).items()]
    work, load = (statistics.median(each[column] for each in rounds) for column in (1, 2))
    # The busiest thread is the worker.
    shares = sum(spent) / max(spent) - 1, statistics.median(each[0] - each[1] for each in rounds) / work
    outside = statistics.median(each[0] - each[3] for each in rounds) / work
    return (f"shade and encode {work * 1000:5.2f} ms, load {load * 1000:4.2f} ms; overhead {shares[0]:4.0%} in CPU "
            f"time, {shares[1]:4.0%} in wall time, {outside:4.0%} outside the handler"), max(shares)


def overhead(_: argparse.Namespace) -> bool:
    """256x256 PNGs over keep-alive, on one worker: all else costs under 15% of shading plus encoding."""
    worst = 0.0
    with Server("--workers", 1) as server:
        client = KeepAlive(server)
        floor = statistics.median(client.get("/healthz") for _ in range(2000))
        print(f"  /healthz, which does no work, takes {floor * 1000:.3f} ms")
        for field in ("time", "camera.orbit"):
            print(f"  each with another {field}")
            for name in effects(server):
                figures, share = overhead_of(server, f"/v1/render?effect={name}&width=256&height=256", field)
                worst = max(worst, share)
                print(f"  {name:13} {figures}")
    return worst < 0.15


def preview(_: argparse.Namespace) -> bool:
    """From sending a patch to holding the changed frame, at 640x480: under 100 ms."""
    slowest = 0.0
    with Server("--quiet") as server:
        for name in effects(server):
            path = server.post(f"/v1/previews?effect={name}&width=640&height=480&speed=0", {}).headers["Location"]
            frames, seconds = Frames(server.open("GET", path + "/stream")), []
            next(frames)
            for step in range(20):
                start = time.perf_counter()
                server.request("PATCH", path, {"rotation": [0, step, 0]})
                next(frames)
                seconds.append(time.perf_counter() - start)
            slowest = max(slowest, *seconds)
            print(f"  {name:13} {spread(seconds)}")
        cpu = cpu_seconds(server)
        time.sleep(1)
        print(f"  six paused previews use {(cpu_seconds(server) - cpu) * 1000:.1f} ms of CPU a second")
    return slowest < 0.1


def memory(_: argparse.Namespace) -> bool:
    """Under 150 MB serving 1080p, and flat over a stream of 10,000 frames."""
    with Server("--quiet") as server:
        for name in effects(server):
            for output in ("format=png", "format=mjpeg&frames=12&camera.orbit=20"):
                drain(server, f"/v1/render?effect={name}&width=1920&height=1080&{output}")
            print(f"  peak after {name:13} {server.memory('VmHWM'):4.0f} MB")
        peak = server.memory("VmHWM")
    with Server("--quiet") as server:
        frames = Frames(server.open("GET", "/v1/render.mjpeg?effect=water&width=128&height=128&frames=10000"))
        sizes = [server.memory() for index, _jpeg in enumerate(frames) if index % 1000 == 900]
        print("  over 10,000 frames at 128x128:", *(f"{size:.1f}" for size in sizes), "MB")
    return peak < 150 and max(sizes[5:]) - max(sizes[:5]) < 0.5


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvmpipe", type=float, nargs=2, metavar=("CPU_MS", "WALL_MS"),
                        help="what a 1080p frame of cellular noise costs llvmpipe, for `delivery` to compare with")
    sys.exit(run_parts(parser, [delivery, live, overhead, preview, memory]))
