#!/usr/bin/python3
"""The service under load, on loopback. It needs wrk; $SHADERCAST names the program."""
import argparse
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack

from serving import Frames, KeepAlive, Server, cpu_seconds, get_text, percentile_99, run_parts, spread, wait_until

THUMBNAIL = "/v1/render?effect=water&width=128&height=128"
QUEUE = 64
SHADER = """Shader "Mix" { SubShader { Pass { CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"
float4 frag(v2f_img i) : SV_Target { float x = i.uv.x; %s; return x; }
ENDCG } } }"""

POST = b"POST /v1/render HTTP/1.1\r\nHost: localhost\r\n"


def thumbnails(client: KeepAlive, count: int, between: Callable[[int], object] = int) -> list[float]:
    seconds = []
    for i in range(count):
        between(i)
        seconds.append(client.get(f"{THUMBNAIL}&time={i}"))
    return seconds


def flood(arguments: argparse.Namespace) -> bool:
    """wrk with ten times as many connections as the queue has places: only 200 and 429, in bounded memory."""
    with Server("--quiet", "--max-queue", QUEUE) as server:
        server.get("/v1/render?effect=water")
        command = ["wrk", "-t1", f"-c{10 * QUEUE}", f"-d{arguments.flood_seconds}s", "--timeout", "60s",
                   server.url + "/v1/render?effect=water"]
        sizes = []
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
            while wrk.poll() is None:
                sizes.append(server.memory())
                time.sleep(0.5)
            report = wrk.communicate()[0]
        statuses = dict(re.findall(r'requests_total{status="(\d+)"} (\d+)', server.get("/metrics").body.decode()))
    early, late = max(sizes[:len(sizes) // 2]), max(sizes[len(sizes) // 2:])
    print(f"  replies {statuses}; 499 is wrk leaving at the end")
    print(f"  peak memory {early:.0f} MB in the first half, {late:.0f} MB in the second")
    print("  " + (re.findall("Socket errors.*", report) or ["no socket errors"])[0])
    return set(statuses) <= {"200", "429", "499"} and "Socket errors" not in report and late < 1.2 * early


def fairness(_: argparse.Namespace) -> bool:
    """128x128 requests beside four 4K renders: under 100 ms at the 99th percentile."""
    with Server("--quiet") as server, ExitStack() as clients:
        client = KeepAlive(server)
        print(f"  alone:  {spread(thumbnails(client, 100)[1:])}")
        command = ["wrk", "-t1", "-c4", "-d60s", server.url + "/v1/render?effect=water&width=3840&height=2160"]
        clients.callback(clients.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL)).terminate)
        wait_until(lambda: server.metric("shadercast_queue_depth") == 4)
        frames = server.metric("shadercast_frames_total")
        seconds = thumbnails(client, 300, lambda _index: time.sleep(0.01))
        frames = server.metric("shadercast_frames_total") - frames - len(seconds)
        print(f"  beside: {spread(seconds)}; {frames:.0f} 4K frames meanwhile")
    return percentile_99(seconds) < 0.1


def stalled(_: argparse.Namespace) -> bool:
    """500 connections that are silent, drip headers or a body, or never read: another client is no slower."""
    openings = [b"", b"GET / HTTP/1.1\r\nX-Drip: ", POST + b"Content-Length: 100000\r\n\r\n"]
    with Server("--quiet", "--max-header-seconds", 120) as server, ExitStack() as sockets:
        client = KeepAlive(server)
        alone = thumbnails(client, 200)[1:]
        slow = [sockets.enter_context(server.send(openings[i % 3])) for i in range(480)]
        for _reader in range(20):
            sockets.enter_context(server.send(get_text("/v1/render.rgba?effect=toon-waves&mesh=screen&frames=1000")))
        wait_until(lambda: server.metric("shadercast_connections") > 501)
        wait_until(lambda: not server.metric("shadercast_queue_depth"))
        time.sleep(0.5)
        dripping = [raw for i, raw in enumerate(slow) if i % 3]
        beside = thumbnails(client, 200, lambda i: [raw.send(b" ") for raw in dripping[i % 20::20]])
        print(f"  alone:  {spread(alone)}\n  beside: {spread(beside)}; memory {server.memory():.0f} MB")
    return sorted(beside)[100] < 1.25 * sorted(alone)[100]


def mix_actions(server: Server, chance: random.Random) -> list[Callable[[], object]]:
    def shade(code: str) -> int:
        return server.render({"material": {"shader": "a.shader"}, "files": {"a.shader": SHADER % code},
                              "mesh": "screen", "width": 32, "height": 32}).status

    def path() -> str:
        effect = chance.choice(["water", "toon-waves", "soft-rim", "bump", "glow-pulse", "glow-flicker"])
        return f"/v1/render?effect={effect}&width={chance.randint(16, 300)}&height=128&time={chance.random()}"

    def drop(text: bytes, wait: bool) -> None:
        with server.send(text) as raw:
            if wait:
                raw.recv(4096)

    def use_preview() -> None:
        preview = server.post(path().replace("render", "previews"), {}).headers["Location"]
        frames = Frames(server.open("GET", preview + "/stream"))
        server.request("PATCH", preview, {"mesh": chance.choice(["cube", "absent.obj"])})
        frames.close()
        if chance.random() < 0.5:
            server.request("DELETE", preview)

    return [lambda: server.get(path()).picture(),
            lambda: server.get(f"{path()}&frames=3&format={chance.choice(['gif', 'webp', 'apng', 'mjpeg'])}"),
            lambda: server.get(path() + "&_Absent=1").problem(400),
            lambda: server.post("/v1/render", "{").problem(400),
            lambda: shade(chance.choice(["x = absent", "x *= 2", "x *= 3", "x = ("])),
            lambda: chance.random() < 0.02 and shade("while (x < 2) x = frac(x * 1.7)"),
            lambda: drop(get_text(path() + "&format=mjpeg"), True),
            lambda: drop(get_text(path() + "&frames=500"), True),
            lambda: drop(get_text(path()), False),
            lambda: drop(POST + b"Content-Length: 99999\r\n\r\n" + bytes(50000), False),
            use_preview]


def mix(arguments: argparse.Namespace) -> bool:
    """A long mix of renders, errors, previews and dropped streams: memory and descriptors stay flat."""
    chance, samples, count = random.Random(1), [], 0
    with Server("--timeout", 3, "--preview-seconds", 0.5) as server:
        actions = mix_actions(server, chance)
        for _tenth in range(10):
            end = time.monotonic() + arguments.mix_seconds / 10
            while time.monotonic() < end:
                chance.choice(actions)()
                count += 1
                time.sleep(1 / arguments.mix_rate)
            wait_until(lambda: not server.metric("shadercast_request_memory_bytes"))
            time.sleep(0.1)
            samples.append((server.memory(), server.descriptors()))
        print(f"  {count} actions, {cpu_seconds(server):.0f} s of CPU; at each tenth, MB/descriptors:")
    print(" ", *(f"{size:.0f}/{descriptors}" for size, descriptors in samples))
    sizes = [size for size, _descriptors in samples]
    return max(sizes[5:]) < max(sizes[:5]) + 5 and samples[-1][1] <= samples[0][1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flood-seconds", type=int, default=60)
    parser.add_argument("--mix-seconds", type=float, default=600)
    parser.add_argument("--mix-rate", type=float, default=10, help="actions a second, at most")
    sys.exit(run_parts(parser, [flood, fairness, stalled, mix]))
