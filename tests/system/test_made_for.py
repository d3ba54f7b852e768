"""A .mat is shown on what its project's prefabs, scenes and models put it on."""
import numpy as np
import pytest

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
