"""A shop's service: its library, which is listed and used but never read, and its signed URLs."""
import io
import os
import re
import zipfile

import pytest

from contract import PAINT, CheckedServer, paint
from program import write_files
from samples import flat_shader

SECRET = "Swordfish42"
BEARER = {"Authorization": "Bearer s3cret"}
LISTED = {"A/Blue.mat": "material", "A/Paint.shader": "shader", "B/Sea & Sky.shadergraph": "graph",
          "Inner.shader": "shader", "Packed/Hat.prefab": "prefab", "Room.unity": "scene", "cube.OBJ": "model"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    top = tmp_path_factory.mktemp("shop")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as bundle:
        bundle.writestr("Packed/Hat.prefab", "")
        bundle.writestr("Packed/Packed.cs", SECRET)
    write_files(top, {"outside/Out.cginc": f"#define OUT 1\n{SECRET}", "library/Pack.zip": packed.getvalue()})
    write_files(top / "library", {
        "A/Blue.mat": "", "A/Paint.shader": PAINT, "B/Sea & Sky.shadergraph": "", "Room.unity": "", "cube.OBJ": "",
        "Keys.cs": f'string key = "{SECRET}";', "Good.cginc": "#define GREY 0.5",
        "Broken.cginc": f"float {SECRET} {SECRET};", "Error.cginc": f"#error {SECRET}",
        "Macro.cginc": f"#define GREY {SECRET}"})
    os.symlink("../outside/Out.cginc", top / "library/Link.cginc")
    os.symlink("../outside", top / "library/Linked")
    os.symlink("Keys.cs", top / "library/Keys.cginc")
    os.symlink("A/Paint.shader", top / "library/Inner.shader")
    with CheckedServer("--library", top / "library", "--token", "s3cret") as running:
        yield running


def including(name, colour="GREY"):
    source = flat_shader(colour, f'#include "{name}"')
    return {"material": {"shader": "s.shader"}, "files": {"s.shader": source}, "width": 4, "height": 4}


@pytest.mark.parametrize("name", ["Keys.cs", "Keys.cginc", "Packed/Packed.cs", "Link.cginc", "Linked/Out.cginc"])
def test_only_assets_inside_the_folder_are_offered(server, name):
    assert "cannot find" in server.post("/v1/render", including(name), BEARER).problem(422)


@pytest.mark.parametrize("name", ["Broken.cginc", "Error.cginc", "Macro.cginc"])
def test_the_librarys_text_is_never_quoted(server, name):
    refusal = server.post("/v1/render", including(name), BEARER)
    report = server.post("/v1/inspect", including(name), BEARER)
    assert refusal.problem(422) and report.json()["diagnostics"]
    assert SECRET.encode() not in refusal.body + report.body


def test_a_clients_own_text_is_still_quoted(server):
    assert server.post("/v1/render", including("Good.cginc"), BEARER).status == 200
    reply = server.post("/v1/render", including("Good.cginc", "GREY + absent"), BEARER)
    assert "'absent'" in reply.problem(422) and "GREY + absent" in reply.json()["diagnostics"][0]["source"]


def test_the_library_is_listed_in_pages(server):
    assert server.get("/v1/library").status == 401
    items, path = [], "/v1/library?limit=3"
    while path:
        page = server.get(path, BEARER).json()
        assert page["total"] == len(LISTED) and 0 < len(page["items"]) <= 3
        items, path = items + page["items"], page["next"]
    assert [(item["path"], item["kind"]) for item in items] == list(LISTED.items())
    assert items[1]["size"] == len(PAINT)


def test_the_listing_can_be_narrowed(server):
    page = server.get("/v1/library?kind=shader,graph&q=SHADER&limit=2", BEARER).json()
    assert page["total"] == 3 and [item["path"] for item in server.get(page["next"], BEARER).json()["items"]] == [
        "Inner.shader"]
    for query in ("kind=script", "limit=0", "limit=1001", "limit=x", "page=2"):
        server.get("/v1/library?" + query, BEARER).problem(400)
    with CheckedServer() as bare:
        assert bare.get("/v1/library").json() == {"items": [], "total": 0, "next": None}


def test_a_signed_picture_may_be_kept_until_it_expires(server):
    plain = "/v1/render.png?shader=Inner.shader&width=4&height=4"
    url = server.post("/v1/sign", {"url": plain, "expires_in": 500}, BEARER).json()["url"]
    first = server.get(url)
    for reply in (first, server.get(url, {"If-None-Match": first.headers["ETag"]})):
        assert 400 < int(re.fullmatch(r"public, max-age=(\d+)", reply.headers["Cache-Control"])[1]) <= 500
    for path in (plain, url.replace("width=4", "width=5")):
        assert server.get(path, BEARER).headers["Cache-Control"] == "private, no-cache"


@pytest.mark.parametrize("body, status", [
    ({"url": "/v1/render?effect=wasser"}, 400), ({"url": "/v1/render?effect=water&widht=4"}, 400),
    ({"url": "/v1/render.bmp?effect=water"}, 400), ({"url": "/v1/render"}, 400), ({"url": "/v1/rendre"}, 400),
    ({"url": "/v1/inspect?effect=water"}, 400), ({"url": "/v1/effects/wasser"}, 400),
    ({"url": "/v1/render?effect=water&project=gone"}, 404), ({"material": {"mat": "Absent.mat"}}, 400),
    (including("Broken.cginc"), 422), (paint({"_Absent": 1}), 400),
], ids=range(11))
def test_what_cannot_render_is_not_signed(server, body, status):
    server.post("/v1/sign", body, BEARER).problem(status)
