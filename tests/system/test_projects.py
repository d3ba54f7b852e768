"""Projects: files that are sent once, and the files that a picture reads."""
import io
import zipfile

import pytest

from contract import PAINT, CheckedServer
from program import write_files
from service import multipart, wait_until

MAT = """%YAML 1.1
--- !u!21 &2100000
Material:
  m_Shader: {fileID: 4800000, guid: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, type: 3}
  m_SavedProperties:
    m_Colors:
    - _Color: {r: 0, g: 0, b: 1, a: 1}
"""
SOURCE = PAINT.replace("float _StuckFrom;", 'float _StuckFrom;\n#include "tint.cginc"').replace("+ stuck;", "+ TINT;")
FILES = {"Assets/Blue.mat": MAT, "Assets/Paint.shader": SOURCE, "Assets/Paint.shader.meta": "guid: " + "a" * 32,
         "Assets/Lib/tint.cginc": "#define TINT 0", "Assets/Unread.shader": PAINT}
BLUE = {"material": {"mat": "Blue.mat"}, "mesh": "screen", "width": 8, "height": 8}
REDDER = {"Assets/Lib/tint.cginc": "#define TINT float4(1, 0, 0, 0)"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    library = tmp_path_factory.mktemp("library")
    write_files(library, {"Shop.shader": PAINT})
    with CheckedServer("--library", library) as running:
        yield running


def create(server):
    bundle = io.BytesIO()
    with zipfile.ZipFile(bundle, "w") as archive:
        for name, text in FILES.items():
            archive.writestr(name, text)
    reply = server.post("/v1/projects", *multipart(("bundle", "game.zip", bundle.getvalue())))
    assert reply.status == 201 and sorted(reply.json()["files"]) == sorted(FILES)
    return reply.json()["id"]


def colour(reply):
    return reply.picture()[4, 4, :3].tolist()


def test_a_request_names_a_projects_files_and_its_own_replace_them(server):
    project = create(server)
    server.render(BLUE).problem(400)
    assert colour(server.post(f"/v1/render?project={project}", BLUE)) == [0, 0, 255]
    assert colour(server.post(f"/v1/render?project={project}", {**BLUE, "files": REDDER})) == [255, 0, 255]
    edited = {"Assets/Paint.shader": SOURCE.replace("+ TINT", "+ float4(0, 1, 0, 0)")}
    assert colour(server.post(f"/v1/render?project={project}", {**BLUE, "files": edited})) == [0, 255, 255]
    layer = server.post(f"/v1/projects?project={project}", {"files": REDDER}).json()
    assert layer["files"] == list(REDDER)
    assert colour(server.post(f"/v1/render?project={layer['id']}", BLUE)) == [255, 0, 255]


def test_inspect_lists_the_files_that_are_read_and_they_are_enough(server):
    project = create(server)
    report = server.post(f"/v1/inspect?project={project}", BLUE).json()
    assert report["files"] == sorted(set(FILES) - {"Assets/Unread.shader"}) and report["source"] == SOURCE
    files = {name: server.get(f"/v1/projects/{project}/file?name={name}").body.decode() for name in report["files"]}
    assert colour(server.render({**BLUE, "files": files})) == [0, 0, 255]


def test_a_project_does_not_open_the_library(server):
    project = create(server)
    report = server.post(f"/v1/inspect?project={project}", {"material": {"shader": "Shop.shader"}}).json()
    assert report["files"] == [] and "source" not in report
    for query in ["?name=Shop.shader", "?name=absent", ""]:
        server.get(f"/v1/projects/{project}/file{query}").problem(404)


def test_a_preview_keeps_its_project_through_patches_and_deletion(server):
    project = create(server)
    preview = server.post(f"/v1/previews?project={project}", {**BLUE, "speed": 0}).headers["Location"]
    assert server.request("DELETE", f"/v1/projects/{project}").status == 204
    assert server.post(f"/v1/render?project={project}", BLUE).json()["pointer"] == "/project"
    server.get(f"/v1/projects/{project}").problem(404)
    assert server.request("PATCH", preview, {"files": REDDER}).status == 200
    assert colour(server.get(f"{preview}/frame")) == [255, 0, 255]


def test_projects_are_limited_and_give_their_memory_back():
    with CheckedServer("--max-projects", 1) as server:
        project = create(server)
        assert server.metric("shadercast_request_memory_bytes") > len(SOURCE)
        assert "--max-projects" in server.post("/v1/projects", {}).problem(429)
        server.request("DELETE", f"/v1/projects/{project}")
        wait_until(lambda: server.metric("shadercast_request_memory_bytes") == 0)
        server.post("/v1/projects", *multipart(("bundle", "torn.zip", "PK"))).problem(422)
    with CheckedServer("--preview-seconds", 0.05) as server:
        create(server)
        wait_until(lambda: server.metric("shadercast_request_memory_bytes") == 0)


def test_watch_follows_a_material_as_a_project(tmp_path):
    write_files(tmp_path, FILES)
    with CheckedServer("--watch", tmp_path / "Assets/Blue.mat") as server:
        state = server.get("/v1/watch").json()
        assert set(state["files"]) == {"Blue.mat", "Paint.shader", "Paint.shader.meta", "Lib/tint.cginc"}
        pinned = server.post("/v1/previews?project=watch", {**BLUE, "speed": 0}).headers["Location"]
        following = server.post("/v1/previews", {**BLUE, "speed": 0}).headers["Location"]
        write_files(tmp_path, REDDER)
        while "float4" not in state["files"].get("Lib/tint.cginc", ""):
            state = server.get(f"/v1/watch?after={state['version']}").json()
        for preview, expected in [(pinned, [0, 0, 255]), (following, [255, 0, 255])]:
            assert server.request("PATCH", preview, {}).status == 200
            assert colour(server.get(f"{preview}/frame")) == expected


def test_inspect_gives_the_point_that_a_turned_camera_looks_at(server):
    places = [4, 0, 3], [7, 0, 0.5], [-2, 0, 0]
    objects = [{"mesh": "cube", "material": {"shader": "Unlit/Color"}, "position": place} for place in places]
    request = {"objects": objects, "camera": {"position": [1, 0, 0], "rotation": [0, 90, 0]}}
    camera = server.post("/v1/inspect", request).json()["camera"]
    assert camera["position"] == [1, 0, 0] and camera["look_at"] == pytest.approx([7, 0, 0], abs=1e-5)
