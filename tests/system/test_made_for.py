"""A .mat is shown on what its project's prefabs, scenes and models put it on."""
import json

import numpy as np
import pytest
from PIL import Image

from program import inspect, refusal, render, run, write_files
from samples import TINT, TWO_SLOTS, guid, mat, meta, png, zipped
from serialised import BUILT_IN_MESHES, Ref, Saved, as_binary, as_text

RED_GUID = "5f3a9c1b7d2e48f6a1b2c3d4e5f60718"
RED = Ref(2100000, RED_GUID)
REQUEST = {"material": {"mat": "Red.mat"}, "width": 48, "height": 48}
FILES = {"Tint.shader": TINT, "Tint.shader.meta": meta(1), "Red.mat": mat(1, "r: 1, g: 0, b: 0"),
         "Red.mat.meta": f"guid: {RED_GUID}\n"}


def entity(*components):
    """Each component is a class's number, its name and its fields."""
    transform = (4, "Transform", {"m_LocalPosition": {"x": 90.0, "y": 5.0, "z": 0.0}, "m_Father": Ref()})
    parts = [Saved(number, 2 + i, name, {"m_GameObject": Ref(1), **fields})
             for i, (number, name, fields) in enumerate((transform, *components))]
    listed = [{"component": Ref(part.id)} for part in parts]
    return [Saved(1, 1, "GameObject", {"m_Name": "Thing", "m_IsActive": True, "m_Component": listed}), *parts]


def on_mesh(mesh):
    return entity((33, "MeshFilter", {"m_Mesh": mesh}), (23, "MeshRenderer", {"m_Materials": [RED]}))


CAPSULE = on_mesh(Ref(10208, BUILT_IN_MESHES))


def staged_mesh(files, **fields):
    report = inspect({**REQUEST, **fields}, {**FILES, **files})
    assert report["warnings"] == []
    return report["scene"]["objects"][0]["mesh"] if report["staging"] != "skybox" else "sky"


def red_box(picture):
    rows, columns = np.nonzero((picture[..., 0] > 200) & (picture[..., 1] < 60))
    return np.ptp(columns) + 1, np.ptp(rows) + 1


@pytest.mark.parametrize("files, mesh", [
    ({}, "ball"), ({"a.prefab": as_text(CAPSULE)}, "capsule"), ({"a.unity": as_binary(CAPSULE)}, "capsule"),
    ({"a.prefab": as_text(entity((199, "ParticleSystemRenderer", {"m_Materials": [RED]})))}, "quad"),
    ({"a.unity": as_text([Saved(104, 1, "RenderSettings", {"m_SkyboxMaterial": RED})])}, "sky"),
    ({"a.prefab": as_text(on_mesh(Ref(4300000, guid(9)))), "b.unity": as_text(CAPSULE)}, "capsule"),
    ({"a.prefab": as_text(CAPSULE), "Red.prefab": as_text(on_mesh(Ref(10202, BUILT_IN_MESHES)))}, "cube"),
    ({"a.prefab": f"not: [yaml {{fileID: 2100000, guid: {RED_GUID}"}, "ball")])
def test_the_project_chooses_the_mesh(files, mesh):
    assert staged_mesh(files) == mesh


def test_the_request_may_choose_instead():
    files = {"a.prefab": as_text(CAPSULE)}
    assert (staged_mesh(files, props=False), staged_mesh(files, mesh="torus")) == ("ball", "torus")


def test_a_bundle_is_searched_too():
    files = {"all.zip": zipped({**FILES, "a.prefab": as_text(CAPSULE)})}
    assert inspect(REQUEST, files, "--bundle", "all.zip")["scene"]["objects"][0]["mesh"] == "capsule"


def test_only_the_slot_that_wears_it_is_drawn_and_framed():
    remap = ("ModelImporter:\n  externalObjects:\n  - first: {type: 'UnityEngine:Material', name: Right}\n"
             f"    second: {{fileID: 2100000, guid: {RED_GUID}, type: 2}}\n")
    files = {**FILES, **TWO_SLOTS, "two.obj.meta": meta(2, remap)}
    picture = render(REQUEST, files)
    assert min(red_box(picture)) > 40 and not (picture[..., 0] < 20).any()
    assert np.array_equal(render(inspect(REQUEST, files)["scene"], files), picture)
    assert "of two.obj wears Red.mat" in refusal({"mesh": "two.obj", "wearing": "Red.mat"}, {**FILES, **TWO_SLOTS})


def test_a_sprite_brings_its_picture():
    sprite = entity((212, "SpriteRenderer", {"m_Materials": [RED], "m_Sprite": Ref(21300000, guid(3))}))
    files = {**FILES, "a.prefab": as_text(sprite), "s.png": png(*[(255, 255, 255)] * 2, *[(0, 0, 0)] * 2),
             "s.png.meta": meta(3, "TextureImporter:\n  spriteMode: 1\n  textureSettings: {filterMode: 0}\n")}
    picture = render(REQUEST, files)
    assert (picture[24, 10, 0], picture[24, 38, 0]) == (255, 0) and red_box(picture)[1] < 13


def test_a_rerun_notices_a_new_prefab(tmp_path):
    words = ["batch", tmp_path / "in", "-o", tmp_path / "out", "--include", "*.mat", "--width", 8, "--height", 8]
    for files, said in ((FILES, b"1 rendered"), ({}, b"1 skipped"), ({"a.prefab": as_text(CAPSULE)}, b"1 rendered")):
        write_files(tmp_path / "in", files)
        assert said in run(*words).stderr


def shader_tile(tmp_path, files, *flags, judged=False):
    """Once tiles are judged, a flat material gives way to the samples that the defaults get."""
    write_files(tmp_path / "in", {"Tint.shader": TINT, "Tint.shader.meta": meta(1), **files})
    run("batch", tmp_path / "in", "-o", tmp_path / "out", "--include", "*.shader", "--width", 48, "--height", 48,
        *flags, *([] if judged else ["--find_stage", "false", "--find_values", "false"]))
    line = json.loads((tmp_path / "out/report.jsonl").read_text())
    assert "warnings" not in line
    return line, np.array(Image.open(tmp_path / "out/Tint.shader.png"))


def test_a_folders_shader_takes_the_values_of_its_material(tmp_path):
    files = {**FILES, "a.prefab": as_text(CAPSULE)}
    for status in ("rendered", "skipped"):
        line, picture = shader_tile(tmp_path, files)
        assert (line["status"], line["material"]) == (status, str(tmp_path / "in/Red.mat"))
        assert "with the values of Red.mat" in (tmp_path / "out/index.html").read_text()
    assert np.array_equal(picture[..., :3], render(REQUEST, files)[..., :3])


@pytest.mark.parametrize("others, chosen", [
    ({"Tint.mat": mat(1)}, "Tint.mat"), ({"A.mat": mat(1, texture=9)}, "Red.mat"), ({"A.mat": mat(2)}, "Red.mat"),
    ({"A.mat": f"not: [yaml m_Shader: {{fileID: 4800000, guid: {guid(1)}"}, "Red.mat")])
def test_the_material_is_a_namesake_or_else_the_first_that_is_whole(tmp_path, others, chosen):
    assert shader_tile(tmp_path, {**FILES, **others})[0]["material"].endswith("/" + chosen)


@pytest.mark.parametrize("files", [
    {"Tint.shader": TINT.replace("Cull [_Cull]", 'Tags { "Queue" = "Transparent" } Blend SrcAlpha One'),
     "Red.mat": FILES["Red.mat"].replace("a: 1", "a: 0")},
    {"Red.mat": mat(1, texture=3), "s.png": b"damaged", "s.png.meta": meta(3)}], ids=["clear", "damaged"])
def test_a_material_that_gives_no_picture_leaves_the_defaults(tmp_path, files):
    assert "material" not in shader_tile(tmp_path, {**FILES, **files})[0]


def test_a_cutout_shader_takes_a_material_with_holes(tmp_path):
    files = {**FILES, "Tint.shader": TINT.replace("return colour;", "clip(colour.a - 0.5); return colour;"),
             "Z.mat": mat(1, texture=3), "s.png.meta": meta(3)}
    write_files(tmp_path / "in", files)
    Image.frombytes("LA", (2, 1), bytes([255, 255, 255, 0])).save(tmp_path / "in/s.png")
    assert shader_tile(tmp_path, files)[0]["material"].endswith("/Z.mat")


def test_a_shader_keeps_its_defaults_alone_and_in_a_check(tmp_path):
    line, picture = shader_tile(tmp_path, FILES, "--check", tmp_path / "base", "--update")
    request = {**REQUEST, "material": {"shader": "Tint.shader"}}
    assert "material" not in line and np.array_equal(picture[..., :3], render(request, {"Tint.shader": TINT})[..., :3])
    assert np.array_equal(render(request, FILES)[..., :3], picture[..., :3])


def test_a_lit_material_that_is_flat_on_its_primitive_goes_on_a_ball():
    lit = mat(1).replace(f"4800000, guid: {guid(1)}", "7, guid: 0000000000000000f000000000000000")
    files = {"a.prefab": as_text(on_mesh(Ref(10209, BUILT_IN_MESHES)))}
    assert staged_mesh(files, find_stage=True) == staged_mesh({**files, "Red.mat": lit}) == "plane"
    assert staged_mesh({**files, "Red.mat": lit}, find_stage=True) == "ball"


def test_a_prefab_of_ui_says_why_nothing_is_drawn():
    files = {"a.prefab": as_text(entity((222, "CanvasRenderer", {})))}
    skipped, unseen = inspect({"mesh": "a.prefab"}, files)["warnings"]
    assert 'the UI element "Thing" is skipped' in skipped
    assert unseen.startswith("nothing is drawn") and "UI element" in unseen
