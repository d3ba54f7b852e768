"""The confined process that draws: what it cannot reach, and what happens when it dies or cannot start."""
import json
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

import service
from contract import CheckedServer, paint
from greedy import many_textures
from program import PROGRAM, write_files
from samples import flat_shader
from service import Frames, children, decode, drawing_process, raw_post, wait_until

RISING = {"_Color": [0, 0, 0, 1], "_Rate": [0.1, 0, 0, 0]}
unsanitized = pytest.mark.skipif(b"__asan_init" in PROGRAM.read_bytes(), reason="a sanitizer takes over")


@pytest.fixture(scope="module")
def server():
    with CheckedServer("--timeout", 600, "--workers", 2, environment={"SHADERCAST_NOTE": "s3cret"}) as running:
        yield running


def kill(server, number=signal.SIGKILL):
    before = server.metric("shadercast_drawing_restarts_total")
    os.kill(drawing_process(server.process.pid), number)
    wait_until(lambda: server.metric("shadercast_drawing_restarts_total") > before)


def generated_code(process):
    rows = [line.split() for line in Path(f"/proc/{process}/maps").read_text().splitlines()]
    return [[int(end, 16) for end in row[0].split("-")] for row in rows if "x" in row[1] and len(row) == 5]


@unsanitized
def test_generated_code_runs_apart_from_sockets_files_and_secrets(server):
    assert server.render(paint()).status == 200
    drawer = drawing_process(server.process.pid)
    assert generated_code(drawer) and not generated_code(server.process.pid)
    assert all("Seccomp:\t2" in (task / "status").read_text() for task in Path(f"/proc/{drawer}/task").iterdir())
    assert b"s3cret" not in Path(f"/proc/{drawer}/environ").read_bytes()
    held = {os.readlink(link) for link in Path(f"/proc/{drawer}/fd").iterdir()}
    local = {f"socket:[{line.split()[6]}]" for line in Path("/proc/net/unix").read_text().splitlines()[1:]}
    assert all(name in local or name.startswith(("pipe:", "anon_inode:", "/dev/null")) for name in held)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_an_animation_carries_on_where_it_was(server, number):
    request = paint(RISING, format="rgba", width=256, height=256, frames=120)
    whole = server.render(request).body
    with server.open("POST", "/v1/render", request) as response:
        body = b""
        for _ in range(4):
            body += response.read(len(whole) // 8 + 7)
            kill(server, number)
        assert body + response.read() == whole
    wait_until(lambda: server.metric("shadercast_request_memory_bytes") == 0)


def test_a_gif_of_differences_carries_on_where_it_was(server):
    noise = flat_shader("uv.x < 0.7 ? frac(sin(dot(uv + _Time.y, float2(1271, 3117)) + float4(1, 2, 3, 4)) * 4375) : 1")
    request = {"material": {"shader": "s.shader"}, "files": {"s.shader": noise}, "mesh": "screen", "format": "gif",
               "width": 400, "height": 400, "frames": 150}
    whole = server.render(request).body
    with server.open("POST", "/v1/render", request) as response:
        body = b""
        for _ in range(4):
            body += response.read(len(whole) // 8)
            kill(server)
        assert body + response.read() == whole


def test_live_streams_and_previews_carry_on_by_their_clocks(server):
    preview = server.post("/v1/previews", paint(RISING, time=5, speed=0.01)).json()
    streams = [Frames(server.open("GET", preview["stream"])),
               Frames(server.open("POST", "/v1/render.mjpeg", paint(RISING, time=5, speed=0.01)))]
    kill(server)
    for frames in streams:
        assert all(120 < decode(next(frames))[0, 0, 0] < 150 for _ in range(12))
        frames.close()
    assert server.request("PATCH", "/v1/previews/" + preview["id"], {"time": 0}).status == 200
    server.request("DELETE", "/v1/previews/" + preview["id"])


def test_no_request_is_lost_to_kills(server):
    def ask(i):
        colour = {"_Color": [i / 255, 0, 0, 1]}
        return server.render(paint(colour, width=200, height=200)).picture()[0, 0, 0]

    with ThreadPoolExecutor(4) as clients:
        replies = clients.map(ask, range(80))
        for _ in range(8):
            kill(server)
        assert list(replies) == list(range(80))


@unsanitized
def test_the_request_that_faults_gets_an_error(server):
    def spoil_code():
        with suppress(FileNotFoundError, ProcessLookupError), open(f"/proc/{drawer()}/mem", "r+b", 0) as memory:
            for start, end in generated_code(drawer()):
                os.pwrite(memory.fileno(), b"\xff" * (end - start), start)

    def drawer():
        return drawing_process(server.process.pid)

    kill(server)
    with server.send(raw_post(paint({"_StuckFrom": 0}))) as raw:
        for _ in range(2):
            restarts = server.metric("shadercast_drawing_restarts_total")
            wait_until(lambda: len(generated_code(drawer())) and service.cpu_seconds(drawer()) > 0.2)
            spoil_code()
            wait_until(lambda: server.metric("shadercast_drawing_restarts_total") > restarts)
        assert raw.recv(12) == b"HTTP/1.1 422"
    assert "crashed the drawing process" in server.stderr() and server.render(paint()).status == 200


def test_a_batch_carries_on(tmp_path):
    jobs = [{**paint({"_Color": [i / 255, 0, 0, 1]}, width=300, height=300), "output": f"{i}.png"} for i in range(60)]
    write_files(tmp_path, {"jobs.jsonl": "\n".join(map(json.dumps, jobs))})
    with subprocess.Popen([PROGRAM, "batch", "jobs.jsonl", "-o", "out"], cwd=tmp_path) as child:
        wait_until(lambda: list(tmp_path.glob("out/*.png")))
        child.send_signal(signal.SIGSTOP)
        with suppress(StopIteration):
            os.kill(drawing_process(child.pid, wait=False), signal.SIGKILL)
        child.send_signal(signal.SIGCONT)
    assert child.returncode == 0
    assert [decode((tmp_path / f"out/{i}.png").read_bytes())[0, 0, 0] for i in range(60)] == list(range(60))


@pytest.mark.parametrize("missing", ["draw", "compile", "codegen"])
def test_a_server_that_cannot_render_is_not_ready(tmp_path, monkeypatch, missing):
    for suffix in {"", "-serve", "-draw", "-compile", "-codegen"} - {f"-{missing}"}:
        shutil.copy(PROGRAM.parent / f"shadercast{suffix}", tmp_path)
    monkeypatch.setattr(service, "PROGRAM", tmp_path / "shadercast")
    with CheckedServer() as server:
        assert f"shadercast-{missing}" in server.get("/readyz").problem(503)
        assert server.get("/healthz").status == 200
        wait_until(lambda: f"shadercast-{missing}" in server.stderr().split("\n")[0])
        shutil.copy(PROGRAM.parent / f"shadercast-{missing}", tmp_path)
        assert server.get("/readyz").status == 200


def test_the_service_keeps_the_name_and_the_words_that_started_it(server):
    process = Path(f"/proc/{server.process.pid}")
    assert (process / "comm").read_text() == "shadercast\n"
    assert (process / "cmdline").read_text().split("\0")[:2] == [str(PROGRAM), "serve"]


def test_a_request_keeps_its_helpers_for_itself_and_no_longer(server):
    assert server.post("/v1/render", *many_textures(12, 8)).status == 200
    wait_until(lambda: list(children(server.process.pid).values()) == ["shadercast-draw"])
