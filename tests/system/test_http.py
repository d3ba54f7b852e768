"""The routes, the spellings of a request, errors, caching and what operators see."""
import json
import socket
import subprocess
from urllib.parse import urlencode

import numpy as np
import pytest
from prometheus_client.parser import text_string_to_metric_families

from contract import PAINT, SPECIFICATION, CheckedServer, paint
from program import DATA, render
from service import multipart, wait_until

FLAT = {"shader": "Paint.shader", "mesh": "screen", "color_space": "gamma", "width": 32, "height": 16, "samples": 1}
SMALL = "/v1/render?" + urlencode(FLAT)
BLUE = [0, 51, 255, 255]


@pytest.fixture(scope="module")
def server():
    with CheckedServer("--library", DATA / "service") as running:
        yield running


def test_every_spelling_gives_the_same_picture(server):
    fields = {**FLAT, "_Color": "0,0.2,1,1"}
    document = paint({"_Color": [0, 0.2, 1, 1]})
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    plain = [(name, None, str(value)) for name, value in fields.items() if name != "shader"]
    replies = [
        server.get("/v1/render?" + urlencode(fields)),
        server.get("/v1/render?" + urlencode({"request": json.dumps(document)})),
        server.render(document),
        server.post("/v1/render", json.dumps(document), form),
        server.post("/v1/render", "\ufeff\r\n".encode() + json.dumps(document).encode(), form),
        server.post("/v1/render", iter([json.dumps(document).encode()])),
        server.post("/v1/render", urlencode(fields), form),
        server.post("/v1/render?_Color=0,0.2,1,1", paint()),
        server.post("/v1/render", *multipart(("shader", "Mine.shader", PAINT), ("file", "", ""), *plain)),
        server.post("/v1/render", *multipart(("request", None, json.dumps(document)))),
        server.render({**document, "files": {"Paint.shader": PAINT + " " * 200000}}),
    ]
    for reply in replies:
        assert reply.picture().shape == (16, 32, 4) and (reply.picture() == BLUE).all()


def test_uploads_keep_their_bytes_wherever_the_parser_splits_them(server):
    plain = [(name, None, str(value)) for name, value in FLAT.items() if name != "shader"]
    for padding in range(16200, 16500, 7):
        parts = [("file", "a.txt", "\r\n-" * (padding // 3) + "x" * (padding % 3)), ("shader", "Mine.shader", PAINT)]
        assert (server.post("/v1/render", *multipart(*parts, *plain)).picture() == [255, 0, 0, 255]).all()


def test_http_and_the_command_line_agree(server):
    request = {"material": {"effect": "toon-waves"}, "width": 64, "height": 64, "time": 1.5}
    expected = render(request)
    assert expected.std() > 10 and np.array_equal(server.render(request).picture(), expected)


@pytest.mark.parametrize("extension, media_type, start", [
    ("png", "image/png", b"\x89PNG"), ("jpg", "image/jpeg", b"\xff\xd8"), ("gif", "image/gif", b"GIF89a"),
    ("webp", "image/webp", b"RIFF"), ("rgba", "application/octet-stream", b"\xff\0\0\xff")])
def test_the_path_chooses_the_format(server, extension, media_type, start):
    reply = server.post(f"/v1/render.{extension}", paint())
    assert reply.headers["Content-Type"] == media_type and reply.body.startswith(start)
    assert int(reply.headers["Content-Length"]) == len(reply.body) and "shade;dur=" in reply.headers["Server-Timing"]


def test_errors_name_their_cause_and_harm_nothing(server):
    assert "JSON" in server.post("/v1/render", '{"width": ').problem(400)
    unknown = server.render(paint(widht=3))
    assert "width" in unknown.problem(400) and unknown.json()["pointer"] == "/widht"
    assert "format" in server.post("/v1/render.bmp", paint()).problem(400)
    assert "NUL" in server.get(SMALL + "&mesh=cube%00x").problem(400)
    server.get(SMALL + "&width=").problem(400)
    server.get("/v1/render?shader=" + str(DATA / "cgroup" / "v2" / "membership")).problem(400)
    broken = server.render(paint(files={"Paint.shader": PAINT.replace("+ stuck;", "+ absent;")}))
    assert "absent" in broken.problem(422)
    line = next(i for i, text in enumerate(PAINT.splitlines(), 1) if "+ stuck;" in text)
    assert [(each["file"], each["line"]) for each in broken.json()["diagnostics"]] == [("Paint.shader", line)]
    assert server.get(SMALL).status == 200


def test_malformed_forms_are_refused(server):
    body, headers = multipart(("effect", None, "water"))
    assert "cut short" in server.post("/v1/render", body[:-12], headers).problem(400)
    assert "boundary" in server.post("/v1/render", body, {"Content-Type": "multipart/form-data"}).problem(400)
    assert "name" in server.post("/v1/render", body.replace(b' name="effect"', b""), headers).problem(400)
    assert "Content-Encoding" in server.post("/v1/render", b"x", {"Content-Encoding": "gzip"}).problem(415)


def test_a_warning_is_a_header_and_stays_text(server):
    source = 'Shader "A" { SubShader { Tags { "RenderPipeline" = "HDRenderPipeline" } Pass {} } Fallback "Diffuse" }'
    request = {"material": {"shader": "é%.shader"}, "files": {"é%.shader": source}, "width": 16, "height": 16}
    reply = server.render(request)
    assert reply.status == 200 and "%C3%A9%25.shader" in reply.headers["Shadercast-Warning"]
    server.render({**request, "strict": True}).problem(422)


def test_etags_follow_the_request(server):
    tag = server.get(SMALL).headers["ETag"]
    assert tag.startswith('W/"') and tag != server.get(SMALL + "&time=1").headers["ETag"]
    again = server.get(SMALL, {"If-None-Match": f'"other", {tag}'})
    assert (again.status, again.headers["ETag"], again.body) == (304, tag, b"")
    edited = paint(files={"Paint.shader": PAINT + "\n"})
    assert server.post("/v1/render", edited, {"If-None-Match": server.render(paint()).headers["ETag"]}).status == 200


def test_one_connection_carries_replies_of_every_kind(server):
    connection = server.connect()
    connection.connect()
    first = connection.sock
    for method, path, status in [("HEAD", SMALL, 200), ("GET", "/absent", 404), ("GET", SMALL + "&frames=3", 200),
                                 ("HEAD", SMALL + "&format=rgba&frames=3", 200),
                                 ("GET", SMALL + "&x=1", 400), ("PUT", SMALL, 405), ("GET", SMALL, 200)]:
        connection.request(method, path)
        response = connection.getresponse()
        assert (response.status, bool(response.read()), connection.sock) == (status, method != "HEAD", first), path
    connection.close()
    assert server.request("HEAD", SMALL).headers["Content-Length"] == str(len(server.get(SMALL).body))
    with server.send(f"HEAD {SMALL}&format=mjpeg HTTP/1.1\r\nHost: localhost\r\n\r\n") as raw:
        head, rest = raw.makefile("rb").read().split(b"\r\n\r\n", 1)
    assert b"multipart/x-mixed-replace; boundary=frame" in head and not rest


def test_a_client_that_has_finished_sending_still_gets_its_reply(server):
    with server.send(f"GET {SMALL}&format=rgba HTTP/1.0\r\n\r\n") as raw:
        raw.shutdown(socket.SHUT_WR)
        assert raw.makefile("rb").read().endswith(b"\r\n\r\n" + b"\xff\0\0\xff" * 32 * 16)


def test_each_path_takes_just_the_methods_that_are_documented(server):
    assert server.get("/openapi.json").json() == SPECIFICATION
    for pattern, item in SPECIFICATION["paths"].items():
        reply = server.request("PUT", pattern.format(format="png", name="water", id="0"))
        reply.problem(405)
        documented = {method.upper() for method in item if method != "parameters"}
        assert set(reply.headers["Allow"].split(", ")) - {"HEAD", "OPTIONS"} == documented
    server.get("/v1/render/more").problem(404)


def test_effects_and_inspection(server):
    assert len(server.get("/v1/effects").json()["effects"]) == 6
    assert "Shader" in server.get("/v1/effects/water").json()["source"]
    assert "water" in server.get("/v1/effects/watr").problem(404)
    assert b"_StuckFrom" in server.post("/v1/inspect", paint()).body


def test_the_page_is_served_with_a_policy(server):
    page = server.get("/")
    assert b"<html" in page.body and "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert server.get("/v1/watch").status == 204
    assert server.get("/", {"If-None-Match": page.headers["ETag"]}).status == 304


def test_metrics_count_what_happened(server):
    refusals = 'shadercast_refusals_total{reason="bad_request"}'
    before = server.metric(refusals)
    server.get(SMALL + "&x=1")
    server.get(SMALL)
    assert server.metric(refusals) == server.metric('shadercast_requests_total{status="400"}') == before + 1
    wait_until(lambda: server.metric("shadercast_shade_seconds_sum") > 0)
    text = server.get("/metrics").body.decode()
    families = {family.name: family.type for family in text_string_to_metric_families(text)}
    assert {families[f"shadercast_{name}_seconds"] for name in ("queue", "compile", "shade", "encode")} == {"histogram"}
    assert families["shadercast_cache_hits"] == "counter"
    assert server.get("/healthz").status == server.get("/readyz").status == 200


def test_each_request_is_one_line_of_the_log(server):
    made = server.get('/a"%0Ab%FF?token=secret').headers["X-Request-Id"]
    assert server.get(SMALL, {"X-Request-Id": "mine-1"}).headers["X-Request-Id"] == "mine-1"
    wait_until(lambda: "mine-1" in server.stderr())
    lines = {line["id"]: line for line in map(json.loads, server.stderr().splitlines())}
    assert (lines[made]["status"], lines[made]["path"]) == (404, '/a"\nb\ufffd')
    assert lines["mine-1"]["complete"] and lines["mine-1"]["bytes"] > 0 and "secret" not in server.stderr()


def test_a_log_that_nobody_reads_does_not_stop_the_server():
    with CheckedServer(stderr=subprocess.PIPE) as server:
        for _ in range(200):
            server.get("/" + "x" * 300)
        assert server.metric("shadercast_dropped_log_lines_total") > 0
