"""Each of the service's own limits, just under and just over."""
import json
import resource
import select
import time

import pytest

from contract import CheckedServer, paint
from program import PROGRAM
from service import Frames, multipart, raw_post, wait_until

POST = "POST /v1/render HTTP/1.1\r\nHost: localhost\r\n"


def read_all(raw):
    with raw:
        return raw.makefile("rb").read().decode()


def test_body():
    body = json.dumps(paint()).ljust(5000).encode()
    with CheckedServer("--max-body", 5000) as server:
        assert server.post("/v1/render", body).status == server.post("/v1/render", iter([body])).status == 200
        assert "--max-body" in server.post("/v1/render", body + b" ").problem(413)
        assert "--max-body" in server.post("/v1/render", iter([body, b" "])).problem(413)
        # A client that sends it all before it reads still gets the reply, and one that asks first sends nothing.
        server.post("/v1/render", bytes(20 << 20)).problem(413)
        server.post("/v1/render", iter([bytes(1 << 20)] * 20)).problem(413)
        asking = server.send(POST + "Content-Length: 5001\r\nExpect: 100-continue\r\n\r\n")
        assert read_all(asking).startswith("HTTP/1.1 413")


def test_queue():
    with CheckedServer("--max-queue", 2, "--timeout", 600) as server:
        with server.send(raw_post(paint({"_StuckFrom": 0}))):
            wait_until(lambda: server.metric("shadercast_queue_depth") == 1)
            assert server.render(paint()).status == 200
            with server.send(raw_post(paint({"_StuckFrom": 0}))):
                wait_until(lambda: server.metric("shadercast_queue_depth") == 2)
                for path in ("/v1/render", "/v1/inspect", "/v1/previews"):
                    assert "--max-queue" in server.post(path, paint()).problem(429)
                assert server.get("/healthz").status == 200
            wait_until(lambda: server.render(paint()).status == 200)


def test_streams_and_previews():
    with CheckedServer("--max-streams", 2, "--max-previews", 2) as server:
        previews = [server.post("/v1/previews", paint()).json() for _ in range(2)]
        assert "--max-previews" in server.post("/v1/previews", paint()).problem(429)
        streams = [Frames(server.open("POST", "/v1/render.mjpeg", paint())),
                   Frames(server.open("GET", previews[0]["stream"]))]
        assert "--max-streams" in server.post("/v1/render.mjpeg", paint()).problem(429)
        assert "--max-streams" in server.get(previews[0]["stream"]).problem(429)
        assert server.post("/v1/render.mjpeg", paint(frames=2)).status == 200
        server.request("DELETE", "/v1/previews/" + previews[0]["id"])
        assert list(streams[1]) and server.post("/v1/previews", paint()).status == 201
        streams[0].close()
        wait_until(lambda: server.metric("shadercast_streams") == 0)


def test_connections():
    with CheckedServer("--max-connections", 3) as server:
        idle = [server.send("") for _ in range(2)]
        assert server.get("/healthz").status == 200
        idle.append(server.send(""))
        assert "--max-connections" in server.get("/healthz").problem(429)
        idle += [server.send("") for _ in range(100)]  # Enough to stop it accepting, from which it must recover.
        for raw in idle:
            raw.close()
        wait_until(lambda: server.get("/healthz").status == 200)


def test_memory():
    large = paint(format="rgba", width=2048, height=1536)
    with CheckedServer() as server, server.send(raw_post(large)) as raw:
        raw.recv(1)
        needed = int(server.metric("shadercast_request_memory_bytes"))
    # A shader that was read from the cache takes a few bytes less than one just compiled.
    with CheckedServer("--max-memory", needed - 1024) as server:
        assert "--max-memory" in server.render(large).problem(400)
        assert "--max-memory" in server.post("/v1/render", *multipart(("file", "a", bytes(needed)))).problem(400)
    with CheckedServer("--max-memory", needed, "--timeout", 600) as server:
        assert server.render(large).status == 200
        wait_until(lambda: server.metric("shadercast_request_memory_bytes") == 0)
        with server.send(raw_post(paint({"_StuckFrom": 0.01}, width=1024, height=768, frames=2))):
            wait_until(lambda: server.metric("shadercast_request_memory_bytes") > 4 << 20)
            assert "--max-memory" in server.render(large).problem(429)
        wait_until(lambda: server.metric("shadercast_request_memory_bytes") == 0)
        # A client that has stopped reading gives way.
        with server.send(raw_post(large)) as raw:
            raw.recv(1)
            wait_until(lambda: server.render(paint(width=1024, height=768)).status == 200)
            assert len(raw.makefile("rb").read()) < 2048 * 1536 * 4


@pytest.mark.skipif(b"__asan_init" in PROGRAM.read_bytes(), reason="AddressSanitizer reserves terabytes")
def test_refusals_need_no_memory():
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (256 << 20, 256 << 20))

    with CheckedServer("--workers", 2, preexec_fn=cap) as server:
        assert "--max-pixels" in server.render(paint(width=8193, height=8192)).problem(400)
        assert "--max-frames" in server.render(paint(frames=100001)).problem(400)
        assert read_all(server.send(POST + f"Content-Length: {1 << 40}\r\n\r\n")).startswith("HTTP/1.1 413")
        assert server.get("/healthz").status == 200


def test_time_to_send_headers_and_body():
    with CheckedServer("--max-header-seconds", 1, "--max-body-seconds", 1) as server:
        silent, headers = server.send(""), server.send(POST + "X-Drip: ")
        body = server.send(POST + "Content-Length: 100000\r\n\r\n{")
        assert server.render(paint()).status == 200
        for _ in range(600):
            if not (waiting := {headers, body} - set(select.select([headers, body], [], [], 0)[0])):
                break
            for raw in waiting:
                raw.send(b" ")
            time.sleep(0.1)
        assert not waiting
        assert read_all(silent) == ""
        for raw, flag in ((headers, "--max-header-seconds"), (body, "--max-body-seconds")):
            with raw:
                reply = raw.recv(4096).decode()
            assert reply.startswith("HTTP/1.1 408") and flag in json.loads(reply.split("\r\n\r\n")[1])["detail"]
