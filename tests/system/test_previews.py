"""Live previews, and `serve --watch`."""
import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from contract import PAINT, CheckedServer, paint
from program import run, write_files
from service import Frames, decode, multipart, raw_post, wait_until

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]


@pytest.fixture(scope="module")
def server():
    with CheckedServer("--replica", "b-2", "--timeout", 1) as running:
        yield running


def create(server, request):
    reply = server.post("/v1/previews", request)
    assert reply.status == 201, reply.body
    assert re.fullmatch(r"/v1/previews/(b-2\.)?[0-9a-f]{32}", reply.headers["Location"])
    return reply.headers["Location"]


def colour(rgb):
    return {"material": {"properties": {"_Color": [value / 255 for value in rgb] + [1]}}}


def shows(jpeg, rgb):
    return np.abs(decode(jpeg)[..., :3].astype(int) - rgb).max() <= 3


def test_a_patch_changes_what_every_viewer_sees(server):
    path = create(server, paint())
    viewers = [Frames(server.open("GET", path + "/stream")) for _ in range(2)]
    assert all(shows(next(viewer), RED) for viewer in viewers)
    patched = server.request("PATCH", path, colour(GREEN)).json()
    assert patched == server.get(path).json() and patched["material"]["shader"] == "Paint.shader"
    for viewer in viewers:
        wait_until(lambda: shows(next(viewer), GREEN))
    assert server.request("DELETE", path).status == 204
    assert all(shows(jpeg, GREEN) for viewer in viewers for jpeg in viewer)
    for end in ("", "/stream", "/frame"):
        server.get(path + end).problem(404)
    assert path.split("/")[-1] not in server.stderr()


def test_a_paused_preview_draws_once_for_each_change():
    with CheckedServer() as server:
        path = create(server, paint(speed=0))
        viewers = [Frames(server.open("GET", path + "/stream")) for _ in range(3)]
        assert all(shows(next(viewer), RED) for viewer in viewers)
        for rgb in (GREEN, BLUE):
            server.request("PATCH", path, colour(rgb))
            assert all(shows(next(viewer), rgb) for viewer in viewers)
        server.request("DELETE", path)
        assert [list(viewer) for viewer in viewers] == [[]] * 3
        # A render's frames are counted when it has ended, which its viewers do not wait for.
        wait_until(lambda: server.metric("shadercast_frames_total") >= 3)
        assert server.metric("shadercast_frames_total") == 3


def test_a_failed_patch_changes_nothing(server):
    path = create(server, paint())
    viewer = Frames(server.open("GET", path + "/stream"))
    request = server.get(path).json()
    server.request("PATCH", path, {"width": -1}).problem(400)
    broken = {"files": {"Paint.shader": PAINT.replace("return", "retrun")}}
    assert server.request("PATCH", path, broken).json()["diagnostics"]
    server.request("PATCH", path, {"material": {"properties": {"_StuckFrom": 0}}}).problem(422)
    assert server.get(path).json() == request
    assert shows(next(viewer), RED) and shows(server.get(path + "/frame").body, RED)
    edit = multipart(("file", "Paint.shader", PAINT.replace("(1, 0, 0, 1)", "(0, 0, 1, 1)")))
    assert server.request("PATCH", path, *edit).status == 200
    wait_until(lambda: shows(next(viewer), BLUE))
    server.request("DELETE", path)
    server.post("/v1/previews", paint({"_Absent": 1})).problem(400)
    assert server.metric("shadercast_previews") == 0


def test_the_clock_pauses_seeks_and_carries_on(server):
    def patch(change):
        return float(server.request("PATCH", path, change).headers["Shadercast-Time"])

    path = create(server, paint({"_Color": [0, 0, 0, 1], "_Rate": [0.01, 0, 0, 0]}, time=5))
    paused = patch({"speed": 0})
    assert paused > 5 and patch({"quality": 90}) == paused
    assert patch({"time": 20}) == 20 and (server.get(path + "/frame").picture() == [51, 0, 0, 255]).all()
    assert 20 < patch({"speed": 1}) < patch({"quality": 80})
    server.request("DELETE", path)


def test_patches_that_arrive_together_all_apply(server):
    path = create(server, paint())
    changes = [{"width": 8}, {"height": 4}, {"widht": 1}, colour(BLUE), {"speed": 0}]
    with ThreadPoolExecutor(len(changes)) as threads:
        statuses = list(threads.map(lambda change: server.request("PATCH", path, change).status, changes))
    picture = server.get(path + "/frame").picture()
    assert statuses == [200, 200, 400, 200, 200] and picture.shape == (4, 8, 4) and (picture[..., :3] == BLUE).all()
    server.request("DELETE", path)


def test_a_stream_that_has_failed_says_why_until_a_patch_starts_it(server):
    path = create(server, paint({"_StuckFrom": 0.01}))
    with server.open("GET", path + "/stream"):
        wait_until(lambda: server.get(path).headers["Shadercast-Viewers"] == "0")
    assert "--timeout" in server.get(path + "/stream").problem(422)
    assert server.request("PATCH", path, {"time": 0, "speed": 0}).status == 200
    with server.open("GET", path + "/stream") as stream:
        assert shows(next(Frames(stream)), RED) and server.get(path).headers["Shadercast-Viewers"] == "1"
    server.request("DELETE", path)


def test_a_change_whose_client_leaves_is_given_up():
    stuck = paint({"_StuckFrom": 0})
    with CheckedServer("--timeout", 600) as server:
        path = create(server, paint())
        for line in ("POST /v1/previews", f"PATCH {path}"):
            with server.send(raw_post(stuck, line)):
                wait_until(lambda: server.metric("shadercast_queue_depth") == 1)
            wait_until(lambda: server.metric("shadercast_queue_depth") == 0)
        assert server.metric("shadercast_previews") == 1 and shows(server.get(path + "/frame").body, RED)


def test_only_a_preview_that_nobody_watches_expires():
    with CheckedServer("--preview-seconds", 1) as server:
        path = create(server, paint(speed=0))
        viewer = Frames(server.open("GET", path + "/stream"))
        create(server, paint())
        wait_until(lambda: server.metric("shadercast_previews") == 1)
        time.sleep(0.1)
        assert server.get(path).status == 200
        viewer.close()
        wait_until(lambda: server.metric("shadercast_previews") == 0)
        wait_until(lambda: server.metric("shadercast_request_memory_bytes") == 0)


def test_watch_follows_a_shader_and_its_includes_and_nothing_else(tmp_path):
    source = PAINT.replace("float _StuckFrom;", 'float _StuckFrom;\n#include "../lib/tint.cginc"')
    source = source.replace("+ stuck;", "+ TINT;")
    write_files(tmp_path, {"a/Mine.shader": source, "lib/tint.cginc": "#define TINT 0", "a/Other.shader": PAINT})
    picture = "/v1/render?mesh=screen&width=8&height=8&shader="

    def wait_for(name, text):
        state = server.get("/v1/watch").json()
        while state["files"].get(name) != text:
            state = server.get(f"/v1/watch?after={state['version']}").json()

    with CheckedServer("--watch", tmp_path / "a/Mine.shader") as server:
        state = server.get("/v1/watch").json()
        assert state["shader"] == "a/Mine.shader" and set(state["files"]) == {"a/Mine.shader", "lib/tint.cginc"}
        server.get(picture + "Other.shader").problem(400)
        write_files(tmp_path, {"saved": "#define TINT 1"})
        (tmp_path / "saved").rename(tmp_path / "lib/tint.cginc")
        wait_for("lib/tint.cginc", "#define TINT 1")
        assert (server.get(picture + "Mine.shader").picture() == 255).all()
        renamed = source.replace("../lib/tint", "later")
        write_files(tmp_path, {"a/Mine.shader": renamed})
        wait_for("Mine.shader", renamed)
        write_files(tmp_path, {"a/later.cginc": "#define TINT 0"})
        wait_for("later.cginc", "#define TINT 0")
    assert b"loopback" in run("serve", "--port", 0, "--public", "--watch", tmp_path / "a/Mine.shader").stderr
    assert b"absent.shader" in run("serve", "--port", 0, "--watch", tmp_path / "absent.shader").stderr
