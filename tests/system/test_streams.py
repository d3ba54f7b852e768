"""Counted and live streams, clients that are slow or leave, and shutting down."""
import http.client
import io
import signal
import socket
import subprocess
import time

import numpy as np
import pytest
from PIL import Image

from contract import CheckedServer, paint
from service import Frames, decode, raw_post, wait_until

RISING = {"_Color": [0, 0, 0, 1], "_Rate": [10 / 255, 0, 0, 0]}


@pytest.fixture(scope="module")
def server():
    with CheckedServer("--timeout", 600) as running:
        yield running


def wait_until_idle(server):
    wait_until(lambda: not any(server.metric(f"shadercast_{name}")
                               for name in ("queue_depth", "streams", "request_memory_bytes")))


def test_frames_arrive_in_order_at_their_times(server):
    reply = server.render(paint(RISING, format="rgba", frames=40, fps=2, time=1))
    frames = np.frombuffer(reply.body, np.uint8).reshape(40, -1, 4)
    assert (frames[:, :, 0] == 10 + 5 * np.arange(40)[:, None]).all()


@pytest.mark.parametrize("name", ["png", "gif", "webp"])
def test_animations_have_every_frame(server, name):
    assert Image.open(io.BytesIO(server.render(paint(RISING, format=name, frames=7, fps=1)).body)).n_frames == 7


@pytest.mark.parametrize("count", [1, 12])
def test_ffmpeg_decodes_exactly_the_frames_of_a_counted_stream(server, count):
    url = f"{server.url}/v1/render.mjpeg?effect=toon-waves&mesh=screen&width=64&height=48&frames={count}"
    done = subprocess.run(["ffmpeg", "-v", "quiet", "-i", url, "-fps_mode", "passthrough", "-pix_fmt", "gray",
                           "-f", "rawvideo", "-"], capture_output=True, timeout=60)
    assert len(done.stdout) == count * 64 * 48


def test_a_live_stream_never_runs_ahead_of_the_clock(server):
    start = time.monotonic()
    frames = Frames(server.open("POST", "/v1/render.mjpeg", paint({**RISING, "_Rate": [0.5, 0, 0, 0]}, fps=20)))
    reds = [decode(next(frames))[0, 0, 0] for _ in range(7)]
    assert time.monotonic() - start >= 6 / 20 and reds == sorted(reds) and reds[0] < 3 and reds[-1] > 35
    assert "ETag" not in frames.response.headers
    frames.close()
    wait_until_idle(server)


def test_a_live_stream_skips_frames_for_a_slow_reader(server):
    request = paint({**RISING, "_Rate": [1, 0, 0, 0]}, fps=1000, width=512, height=512)
    frames = Frames(server.open("POST", "/v1/render.mjpeg", request))
    time.sleep(0.5)
    assert any(decode(next(frames))[0, 0, 0] > 120 for _ in range(200))  # Frame 200 would be at 51.
    frames.close()


def test_chromium_gets_the_next_headers_ahead_of_time(server):
    request = paint(format="mjpeg", fps=0.001)
    with server.open("POST", "/v1/render", request, {"User-Agent": "Mozilla/5.0 Chrome/120.0"}) as response:
        # The next frame is a thousand seconds away, so whatever is missing here ends in the socket's timeout.
        head = b"--frame\r\nContent-Type: image/jpeg\r\n\r\n"
        assert response.read(len(head)) == head
        body = b""
        while not body.endswith(b"\xff\xd9\r\n" + head):
            more = response.read1()
            assert more, "the stream ended"
            body += more
        assert body.count(head) == 1 and body.startswith(b"\xff\xd8")


def test_a_client_that_leaves_stops_its_render(server):
    with server.send(raw_post(paint({"_StuckFrom": 0}))):
        wait_until(lambda: server.metric("shadercast_queue_depth") == 1)
        assert server.render(paint()).status == 200
    wait_until_idle(server)
    assert '"status":499' in server.stderr()


@pytest.mark.parametrize("text", ["GET / HT", "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n",
                                  "POST /v1/render HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"])
def test_a_client_that_leaves_right_behind_its_data_is_noticed(text):
    with CheckedServer("--max-header-seconds", 600, "--max-body-seconds", 600) as server:
        server.process.send_signal(signal.SIGSTOP)
        with server.send(text) as raw:
            raw.shutdown(socket.SHUT_WR)
            server.process.send_signal(signal.SIGCONT)
            assert (b"200 OK" in raw.makefile("rb").read()) == ("healthz" in text)


def test_a_reader_that_stalls_holds_back_its_own_frames_only(server):
    before = server.metric("shadercast_frames_total")
    with server.send(raw_post(paint(RISING, format="rgba", width=512, height=512, frames=10000))) as raw:
        assert raw.recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: server.metric("shadercast_queue_depth") == 0)
        assert server.render(paint()).status == 200
    wait_until_idle(server)
    assert server.metric("shadercast_frames_total") - before < 64


def test_running_out_of_time_is_an_error_that_the_client_can_tell():
    with CheckedServer("--timeout", 0.3) as server:
        assert "--timeout" in server.render(paint({"_StuckFrom": 0})).problem(422)
        for name in ("mjpeg", "rgba"):
            with pytest.raises(http.client.IncompleteRead) as cut:
                server.render(paint({"_StuckFrom": 3}, format=name, frames=4, fps=1))
            assert cut.value.partial.count(b"image/jpeg") == 3 or len(cut.value.partial) == 3 * 32 * 16 * 4
        assert server.render(paint()).status == 200


def test_sigterm_ends_live_streams_and_lets_renders_finish():
    with CheckedServer() as server:
        live = Frames(server.open("POST", "/v1/render", paint(format="mjpeg")))
        viewer = Frames(server.open("GET", server.post("/v1/previews", paint(speed=0)).json()["stream"]))
        counted = server.open("POST", "/v1/render", paint(format="rgba", width=512, height=512, frames=40))
        server.process.terminate()
        assert list(live) and list(viewer)
        server.get("/readyz").problem(503)
        server.render(paint()).problem(503)
        assert server.get("/healthz").status == 200
        assert len(counted.read()) == 40 * 512 * 512 * 4
        assert server.process.wait(60) == 0


@pytest.mark.parametrize("seconds, signals", [(0.1, [signal.SIGTERM]), (600, [signal.SIGINT, signal.SIGTERM])])
def test_draining_is_cut_short_by_its_deadline_or_a_second_signal(seconds, signals):
    with CheckedServer("--drain-seconds", seconds, "--timeout", 600) as server:
        with server.send(raw_post(paint({"_StuckFrom": 0}))):
            wait_until(lambda: server.metric("shadercast_queue_depth") == 1)
            for each in signals:
                server.process.send_signal(each)
            assert server.process.wait(60) == 0
