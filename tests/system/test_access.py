"""Host and Origin checks, CORS, tokens and signed URLs."""
import re

import pytest

from contract import CheckedServer, paint
from program import run
from service import wait_until

ROUTE = "/v1/effects/water"
BEARER = {"Authorization": "Bearer s3cret"}
ALLOW = "Access-Control-Allow-Origin"


@pytest.fixture(scope="module")
def guarded():
    with CheckedServer(environment={"SHADERCAST_TOKEN": "s3cret"}) as running:
        yield running


def test_by_default_only_local_and_allowed_pages_get_in():
    with CheckedServer("--allow-origin", "https://site.example") as server:
        assert "http://127.0.0.1:" in server.announcement and "token" not in server.announcement
        for host in ("localhost", "LOCALHOST:1", "app.localhost", "127.0.0.2:80", "[::1]:80", "site.example"):
            assert server.get(ROUTE, {"Host": host}).status == 200
        for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "notlocalhost", ""):
            assert "Host" in server.get(ROUTE, {"Host": host}).problem(403)
        assert server.get("/healthz", {"Host": "other.example"}).status == 200
        for origin in ("http://localhost:3000", "https://site.example"):
            assert server.get(ROUTE, {"Origin": origin}).headers[ALLOW] == origin
            assert server.get(ROUTE, {"Referer": origin + "/page"}).status == 200
        for origin in ("https://other.example", "null", "http://site.example", "https://site.example.other.example"):
            reply = server.post("/v1/render", paint(), {"Origin": origin})
            assert "--allow-origin" in reply.problem(403) and ALLOW not in reply.headers
        embedding = {"Referer": "https://other.example/", "Sec-Fetch-Dest": "image"}
        server.get(ROUTE, embedding).problem(403)
        assert server.get("/", {**embedding, "Sec-Fetch-Dest": "document"}).status == 200


def test_public_serves_any_page():
    with CheckedServer("--public") as server:
        reply = server.get(ROUTE, {"Host": "other.example", "Origin": "https://other.example"})
        assert reply.status == 200 and reply.headers[ALLOW] == "https://other.example"


def test_beyond_loopback_a_token_is_made():
    with CheckedServer("--host", "0.0.0.0") as server:
        token = re.search(r"/\?token=(\w{32})$", server.announcement)[1]
        server.get(ROUTE).problem(401)
        assert server.get(f"{ROUTE}?token={token}").status == 200


def test_a_token_guards_all_but_the_page_and_the_probes(guarded):
    for path in (ROUTE, "/metrics", "/v1/render?effect=water", "/v1/previews/0/stream", ROUTE + "?token=s3cre"):
        reply = guarded.get(path)
        assert "token" in reply.problem(401) and reply.headers["WWW-Authenticate"] == "Bearer"
    guarded.post("/v1/sign", {"url": ROUTE}).problem(401)
    assert {guarded.get(path).status for path in ("/", "/healthz", "/readyz", "/openapi.json")} == {200}
    assert guarded.post("/v1/render", paint(), BEARER).status == 200
    assert guarded.post("/v1/render?token=s3cret", paint()).status == 200
    preflight = guarded.request("OPTIONS", "/v1/previews/0", None, {"Origin": "http://localhost:3000"})
    assert preflight.status == 204 and "PATCH" in preflight.headers["Access-Control-Allow-Methods"]
    assert "s3cret" not in guarded.announcement + guarded.stderr()


def test_a_signed_url_allows_one_request_until_it_expires(guarded):
    def sign(body):
        return guarded.post("/v1/sign", body, BEARER)

    url = sign({"url": '/v1/render?effect=toon-waves&mesh=screen&request={"width": 8, "height": 4}'}).json()["url"]
    assert guarded.get(url).picture().shape == (4, 8, 4)
    for changed in (url.replace("%208", "%209"), url + "&width=9", url.replace("expires=", "expires=9"), url[:-1]):
        guarded.get(changed).problem(401)
    guarded.post(url, {"time": 1}).problem(401)
    guarded.request("GET", url, b'{"time": 1}').problem(401)
    with CheckedServer("--token", "s3cret") as replica, CheckedServer("--token", "other") as stranger:
        assert (replica.get(url).status, stranger.get(url).status) == (200, 401)
    assert (guarded.get(sign(paint()).json()["url"]).picture() == [255, 0, 0, 255]).all()
    brief = sign({"url": ROUTE, "expires_in": 0.1}).json()["url"]
    wait_until(lambda: b"has expired" in guarded.get(brief).body)
    for body in ({"url": "/metrics"}, {"url": 3}, {"url": ROUTE, "expires_in": -1}, {"url": ROUTE, "x": 1},
                 {"x": 1}, "["):
        sign(body).problem(400)


@pytest.mark.parametrize("flags", [("--token", "a", "--public"), ("--port", 65536), ("--allow-origin", "a.example")])
def test_wrong_usage(flags):
    assert run("serve", *flags).returncode == 2


def test_a_port_in_use_is_named(guarded):
    done = run("serve", "--port", guarded.port)
    assert done.returncode == 1 and f"port {guarded.port}".encode() in done.stderr
