"""What ordinary clients send, and what RFC 9110 and 9112 ask of the server."""
import http.client
import json
import re

import pytest

from contract import PAINT, CheckedServer, paint
from service import Reply

SMALL = "/v1/render?effect=water&width=8&height=8"
FIELDS = "&mesh=screen&width=4&height=4"


@pytest.fixture(scope="module")
def server():
    with CheckedServer() as running:
        yield running


def exchange(server, text):
    with server.send(text) as raw:
        response = http.client.HTTPResponse(raw)
        response.begin()
        return Reply(response.status, response.headers, response.read())


def form(shader, colour, ending="--b--\r\n"):
    return (f"--b\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Disposition: {shader}\r\n\r\n{PAINT}\r\n"
            f"--b\r\ncontent-disposition:{colour}\r\n\r\n0,1,0\r\n{ending}")


PLAIN_FORM = form('form-data; name="shader"; filename="a.shader"', 'form-data; name="_Color"')


@pytest.mark.parametrize("kind, body", [
    ('multipart/form-data; boundary="b"',
     form("form-data; name=shader; filename=a.shader; filename*=utf-8''a.shader", "form-data; name=_Color")),
    ("multipart/form-data; boundary=b; charset=UTF-8", PLAIN_FORM),
    ("Multipart/Form-Data;charset=UTF-8;Boundary=b",
     form('form-data;filename="a;name=b.shader";name="shader"', 'form-data;\r\n NAME = "_Color"')),
    ("multipart/form-data; boundary=b", PLAIN_FORM + "\r\n"),
    ("multipart/form-data; boundary=b", "A preamble.\r\n" + PLAIN_FORM.replace("--b\r", "--b \r") + "An epilogue."),
    ("multipart/form-data; boundary=b", PLAIN_FORM.removesuffix("\r\n")),
], ids=["dotnet", "charset", "no-space", "blank-line", "preamble", "no-last-line"])
def test_forms(server, kind, body):
    for chunks in (body.encode(), iter(bytes([byte]) for byte in body.encode())):
        picture = server.post("/v1/render?" + FIELDS, chunks, {"Content-Type": kind}).picture()
        assert picture[0, 0].tolist() == [0, 255, 0, 255]


def test_a_filename_beyond_ascii_from_dotnet(server):
    disposition = "form-data; name=shader; filename=\"=?utf-8?B?5rC0LnNoYWRlcg==?=\"; filename*=utf-8''%E6%B0%B4.shader"
    reply = server.post("/v1/inspect", form(disposition, "form-data; name=_Color"),
                        {"Content-Type": "multipart/form-data; boundary=b"})
    assert reply.json()["shader_file"] == "水.shader"


@pytest.mark.parametrize("body, reason", [
    (PLAIN_FORM[:-8], "cut short"), ("no boundary", "lacks the boundary"), ("--bb\r\n", "line of its own"),
    (form("form-data", "form-data"), "no name"), ("--b\r\n\r\n\r\n--b--", "Content-Disposition"),
    ("--b\r\nX: " + "x" * 20000, "too long"),
], ids=range(6))
def test_broken_forms(server, body, reason):
    assert reason in server.post("/v1/render", body, {"Content-Type": "multipart/form-data; boundary=b"}).problem(400)


def test_a_url_encoded_form_may_end_with_a_new_line(server):
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.post("/v1/render", "width=4&height=4&effect=water\r\n", kind).status == 200


@pytest.mark.parametrize("path", [SMALL, "/openapi.json"])
def test_if_none_match(server, path):
    whole = server.get(path)
    tag = whole.headers["ETag"]
    bare = tag.removeprefix("W/")
    for lines, status in [(["*"], 304), (['"a"', tag], 304), ([f'"a", W/{bare} ,"b"'], 304), ([bare], 304),
                          ([bare[:-1] + 'x"'], 200), (['"*"'], 200)]:
        headers = "".join(f"If-None-Match: {line}\r\n" for line in lines)
        with server.send(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n") as raw:
            head, _, body = raw.makefile("rb").read().partition(b"\r\n\r\n")
        assert int(head.split()[1]) == status and bool(body) == (status == 200)
        assert re.findall(rb"Content-Length: (\d+)", head) in ([], [b"%d" % len(whole.body)])


@pytest.mark.parametrize("headers, reason", [
    ("", "one Host"), ("Host: localhost\r\nHost: localhost\r\n", "one Host"), ("Host: local host\r\n", "host's name"),
    ("Host: localhost\r\nContent-Length: 0\r\nContent-Length: 2\r\n", "differ"),
    ("Host: localhost\r\nContent-Length: 2\r\nTransfer-Encoding: chunked\r\n", "both"),
    ("Host: localhost\r\nTransfer-Encoding: gzip\r\n", "chunked"),
    ("Host: localhost\r\nContent-Length : 2\r\n", "space"),
], ids=range(7))
def test_doubtful_framing_is_refused_and_closed(server, headers, reason):
    reply = exchange(server, f"POST {SMALL} HTTP/1.1\r\n{headers}\r\n{{}}")
    assert reason in reply.problem(400) and reply.headers["Connection"] == "close"


def test_lengths_that_agree_are_one(server):
    body = json.dumps(paint())
    lengths = f"Content-Length: {len(body)}\r\n" * 2
    assert exchange(server, f"POST /v1/render HTTP/1.1\r\nHost: localhost\r\n{lengths}\r\n{body}").status == 200


def test_an_absolute_target_is_served_and_names_the_host(server):
    assert exchange(server, f"GET {server.url}{SMALL} HTTP/1.1\r\nHost: other.example\r\n\r\n").picture().shape[0] == 8
    assert exchange(server, "GET HTTP://localhost HTTP/1.1\r\nHost: localhost\r\n\r\n").status == 200
    exchange(server, f"GET http://other.example{SMALL} HTTP/1.1\r\nHost: localhost\r\n\r\n").problem(403)


def test_content_encodings(server):
    assert server.post("/v1/render", paint(), {"Content-Encoding": "Identity"}).status == 200
    reply = server.post("/v1/render", paint(), {"Content-Encoding": "identity, br"})
    assert reply.problem(415) and reply.headers["Accept-Encoding"] == "identity"
