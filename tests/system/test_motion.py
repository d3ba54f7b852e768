"""Clips. A camera on the +Z side sees 8 by 8 units, and a square's place is read from the picture."""
import io
import json

import numpy as np
import pytest
from PIL import Image

from batches import run_batch, write_jobs
from model_files import Gltf, fbx_animate, fbx_binary, fbx_square, fbx_text
from program import inspect, refusal, render, render_frames, run_render
from projects import CUBE, drawn, game_object
from serialised import Ref, Saved, as_binary, as_text
from service import Server, multipart
from unity_clips import anim, controller, curve, vector_curve

SIDE = 64
CAMERA = {"position": [0, 0, 10], "rotation": [0, 180, 0], "orthographic_size": 4}
WHITE = {"shader": "Unlit/Color"}


def scene(mesh, time=0, material=WHITE, **fields):
    return {"objects": [{"mesh": mesh, "material": material, **fields}], "camera": CAMERA, "time": time,
            "background": "transparent", "color_space": "gamma", "width": SIDE, "height": SIDE}


def centre(files, time, strict=True, **fields):
    """Of what is drawn, in Unity's x and y."""
    cover = render(scene(next(iter(files)), time, **fields) | {"strict": strict}, files)[..., 3].astype(float)
    if not cover.any():
        return None
    along = 4 - (np.arange(SIDE) + 0.5) * 8 / SIDE
    return [cover.sum(0) @ along / cover.sum(), cover.sum(1) @ along / cover.sum()]


def at(x, y):
    return pytest.approx([x, y], abs=0.04)


def animated(path, times, values, interpolation="LINEAR", model=None, node=0):
    if not model:
        model = Gltf()
        model.square()
    model.animate("Move", node, path, times, values, interpolation)
    return model


@pytest.mark.parametrize("interpolation, values, y", [
    ("LINEAR", [[0, 0, 0], [0, 2, 0]], 0.5), ("STEP", [[0, 1, 0], [0, 2, 0]], 1),
    # Hermite's weights at a quarter are 27/32, 9/64, 5/32 and -3/64, and slopes count for the span's two seconds.
    ("CUBICSPLINE", [[0, 9, 0], [0, 0, 0], [0, 4, 0], [0, -2, 0], [0, 2, 0], [0, 9, 0]], 9 / 8 + 5 / 16 + 3 / 16)])
def test_a_gltfs_interpolations(interpolation, values, y):
    files = {"a.glb": animated("translation", [0, 2], values, interpolation).binary()}
    assert centre(files, 0.5, animation="Move") == at(-0.5, y + 0.5)
    assert centre(files, 0.5) == at(-0.5, 0.5)


def test_a_rotation_goes_at_a_steady_speed():
    files = {"a.glb": animated("rotation", [0, 1], [[0, 0, 0, 1], [0, 0, np.sin(1.4), np.cos(1.4)]]).binary()}
    turn = 2.8 / 4 + np.pi / 4
    assert centre(files, 0.25, animation="Move") == at(-np.cos(turn) / 2 ** 0.5, np.sin(turn) / 2 ** 0.5)


def test_a_clip_loops_unless_it_is_told_to_hold():
    files = {"a.glb": animated("translation", [0, 2], [[0, 0, 0], [0, 2, 0]]).binary()}
    assert centre(files, 5, animation="default") == at(-0.5, 1.5)
    assert centre(files, 5, animation={"clip": "Move", "loop": False}) == at(-0.5, 2.5)


def test_bones_carry_a_skin_after_its_shapes():
    model = Gltf()
    model.square(JOINTS_0=[[0, 1, 0, 0]] * 4, WEIGHTS_0=[[0.75, 0.25, 0, 0]] * 4)["targets"] = [
        {"POSITION": model.accessor([[1, 0, 0]] * 4)}]
    model.json |= {"nodes": [{"mesh": 0, "skin": 0}, {"scale": [2, 1, 1], "children": [2]}, {}],
                   "skins": [{"joints": [1, 2]}], "scenes": [{"nodes": [0, 1]}]}
    animated("translation", [0, 1], [[0, 0, 0], [0, 8, 0]], model=model, node=2)
    animated("weights", [0, 1], [0, 1], model=model)
    assert centre({"a.glb": model.binary()}, 0.5, animation="Move") == at(-2, 1.5)
    assert centre({"a.glb": model.binary()}, 0.5, animation="Move", blend_shapes={"0": 0}) == at(-1, 1.5)


@pytest.mark.parametrize("write", [fbx_text, fbx_binary])
@pytest.mark.parametrize("version", [6100, 7400])
def test_an_fbx_take_turns_a_node_about_its_pivot(write, version):
    records = fbx_square(version, {}, {"RotationPivot": [200.0, 0.0, 0.0]})
    files = {"a.fbx": write(fbx_animate(records, "Swing", "Lcl Rotation", "Z", [(0, 0), (2, 180)]))}
    assert inspect(scene("a.fbx"), files)["clips"] == ["Swing"]
    assert centre(files, 1, animation="Swing") == at(-1.5, -1.5)


def rising_fbx():
    return fbx_binary(fbx_animate(fbx_square(7400, {}, {}), "Take", "Lcl Translation", "Y", [(0, 100), (3, 400)]))


def test_a_meta_file_cuts_a_take_into_clips_and_the_model_stands_as_it_begins():
    meta = ("ModelImporter:\n  animationType: 2\n  animations:\n    clipAnimations:\n"
            "    - {name: Late, takeName: Take, firstFrame: 30, lastFrame: 60}\n")
    files = {"a.fbx": rising_fbx(), "a.fbx.meta": meta}
    assert inspect(scene("a.fbx"), files)["clips"] == ["Late"]
    assert centre(files, 1.5, animation="Late") == at(-0.5, 3)
    assert centre(files, 1.5) == at(-0.5, 1.5)


def test_a_clip_from_another_model_is_named_after_its_file():
    files = {"a.fbx": fbx_binary(fbx_square(7400, {}, {})), "a@Rise.fbx": rising_fbx()}
    assert centre(files, 1, animation={"file": "a@Rise.fbx", "clip": "Rise"}) == at(-0.5, 2.5)
    assert 'a@Rise.fbx has no clip "Rize"' in refusal(scene("a.fbx", animation={"file": "a@Rise.fbx", "clip": "Rize"}),
                                                      files)


def test_fbx_visibility_is_animated():
    records = fbx_animate(fbx_square(7400, {}, {"Visibility": 0.0}), "Show", "Visibility", "", [(0, 0), (1, 1), (2, 1)],
                          held=True)
    assert [centre({"a.fbx": fbx_binary(records)}, time, animation="Show", strict=False)
            for time in (0.9, 1)] == [None, at(-0.5, 0.5)]


def arm():
    """Body, with the square as Body/Arm, which has a blend shape."""
    model = Gltf()
    model.square()["targets"] = [{"POSITION": model.accessor([[0, 2, 0]] * 4)}]
    model.json["meshes"][0]["extras"] = {"targetNames": ["Up"]}
    model.json["nodes"] = [{"name": "Body", "children": [1]}, {"name": "Arm", "mesh": 0}]
    return model.binary()


@pytest.mark.parametrize("write", [as_text, as_binary])
def test_an_anim_file_moves_a_node_by_its_path(write):
    clip = anim(2, m_PositionCurves=[vector_curve("Body/Arm", (0, [0, 0, 0], [4, 0, 0]), (2, [0, 2, 0], [0, 0, 0]))])
    assert centre({"a.glb": arm(), "b.anim": write(clip)}, 1, animation="b.anim") == at(1 - 0.5, 1 + 0.5)


def test_euler_curves_turn_about_z_then_x_then_y():
    clip = anim(1, m_EulerCurves=[vector_curve("Body", (0, [180, 0, 90], [0, 0, 0]))])
    files = {
        "a.glb": arm(), "b.anim": as_text(clip), "both.shader": 'Shader "Both" { SubShader { Pass { Cull Off } } }'}
    assert centre(files, 0, animation="b.anim", material={"shader": "both.shader"}) == at(-0.5, 0.5)


def test_weighted_keys_are_bezier_curves():
    """With handles that reach 1 and 0, a Bézier curve is at time 7/8 and value 1/2 when it is half way along."""
    keys = curve("Body/Arm", 137, "blendShape.Up", (0, 0), (1, 100))
    for key, reach in zip(keys["curve"]["m_Curve"], (1.0, 0.0)):
        key |= {"weightedMode": 3, "inWeight": reach, "outWeight": reach}
    assert centre({"a.glb": arm(), "b.anim": as_text(anim(1, m_FloatCurves=[keys]))}, 0.875,
                  animation="b.anim") == at(-0.5, 1.5)


@pytest.mark.parametrize("path, class_id, attribute", [("Body", 1, "m_IsActive"), ("Body/Arm", 137, "m_Enabled")])
def test_switches_step(path, class_id, attribute):
    clip = anim(2, m_FloatCurves=[curve(path, class_id, attribute, (0, 1), (1, 0), slope="Infinity")])
    files = {"a.glb": arm(), "b.anim": as_text(clip)}
    assert [centre(files, time, animation="b.anim") for time in (0.99, 1, 2)] == [at(-0.5, 0.5), None, at(-0.5, 0.5)]


def test_a_material_value_follows_its_curve_on_that_renderer_alone():
    clip = anim(1, m_FloatCurves=[curve("Body/Arm", 23, "material._Color.g", (0, 0), (1, 1))])
    model = Gltf()
    model.square()["material"] = 0
    model.json |= {
        "materials":
        [{"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 0, 1]}, "extensions":
          {"KHR_materials_unlit": {}}}], "nodes": [{"name": "Body", "children": [1, 2]}, {"name": "Arm", "mesh": 0},
                                                   {"mesh": 0, "translation": [0, 2, 0]}]}
    request = scene("a.glb", 0.5) | {"objects": [{"mesh": "a.glb", "animation": "b.anim"}]}
    picture = render(request, {"a.glb": model.binary(), "b.anim": as_text(clip)})
    assert [list(picture[row, 36, :3]) for row in (28, 12)] == [pytest.approx([255, 127.5, 0], abs=1), [255, 255, 0]]


def test_a_built_in_mesh_plays_a_clip_within_its_own_place():
    clip = anim(1, m_PositionCurves=[vector_curve("", (0, [0, 1, 0], [0, 0, 0]))])
    cover = render(scene("cube", position=[2, 0, 0], animation="b.anim"), {"b.anim": as_text(clip)})[..., 3]
    assert cover[24, 16] == 255 and cover.sum() == 255 * 64


def test_curves_that_are_skipped_or_find_nothing_are_named():
    clip = anim(1, m_FloatCurves=[curve("Body", 108, "m_Range", (0, 0)), curve("Leg", 1, "m_IsActive", (0, 0)),
                                  curve("Body", 114, "speed", (0, 0))])
    said = run_render(scene("a.glb", animation="b.anim"), {"a.glb": arm(), "b.anim": as_text(clip)}).stderr.decode()
    assert "m_Range" in said and "moves nothing" in said and "speed" not in said
    assert "a.glb has no animation clips" in refusal(scene("a.glb", animation="Walk"), {"a.glb": arm()})


@pytest.mark.parametrize("class_id, attribute", [(20, "field of view"), (21, "_Cutoff"), (114, "weight"),
                                                 (108, "m_Enabled"), (212, "m_FlipX"), (210, "m_SortingOrder")])
def test_each_kind_of_curve_that_would_show_is_named(class_id, attribute):
    files = {"a.glb": arm(), "b.anim": as_text(anim(1, m_FloatCurves=[curve("Body", class_id, attribute, (0, 0))]))}
    assert f"skips its curves for {attribute}" in run_render(scene("a.glb", animation="b.anim"), files).stderr.decode()


def test_swapped_materials_are_named():
    swap = {"curve": [{"time": 0.0, "value": Ref(0)}], "attribute": "m_Materials.Array.data[0]", "classID": 23,
            "path": "Body/Arm"}
    files = {"a.glb": arm(), "b.anim": as_text(anim(1, m_PPtrCurves=[swap]))}
    assert b"skips its curves for m_Materials" in run_render(scene("a.glb", animation="b.anim"), files).stderr


@pytest.mark.parametrize("extensions, named", [
    ({"VRM": {"secondaryAnimation": {"boneGroups": [{"bones": [0]}]}}}, b"spring bones"),
    ({"VRMC_springBone": {"springs": [{"joints": [{"node": 0}]}]}}, b"spring bones"),
    ({"VRMC_vrm_animation": {"expressions": {"preset": {"happy": {"node": 0}}}}}, b"VRM expressions"),
    ({"VRMC_vrm_animation": {"lookAt": {"node": 0}}}, b"gaze"),
])
def test_what_a_vrm_cannot_play_is_named_only_when_a_clip_plays(extensions, named):
    model = animated("translation", [0, 1], [[0, 0, 0], [0, 1, 0]])
    model.json["extensions"] = extensions
    assert named in run_render(scene("a.vrm", animation="Move"), {"a.vrm": model.binary()}).stderr
    assert named not in run_render(scene("a.vrm"), {"a.vrm": model.binary()}).stderr


def test_a_frame_is_the_still_at_its_time_and_the_camera_keeps_the_whole_motion_in_view():
    files = {"a.glb": animated("translation", [0, 0.3, 1], [[0, 0, 0], [9, 4, 2], [-5, 0, 0]]).binary()}
    request = {"mesh": "a.glb", "animation": "Move", "background": "transparent", "fps": 10, "width": 48, "height": 48}
    frames = render_frames(request | {"frames": 10}, files)
    assert (frames[7] == render(request | {"time": 0.7}, files)).all()
    cover = frames[..., 3]
    assert cover.any((1, 2)).all() and not (cover[:, [0, -1]].any() or cover[:, :, [0, -1]].any())
    assert cover[..., :10].any() or cover[..., -10:].any()


@pytest.mark.parametrize("name, fields, frames", [("gif", {}, 15), ("webp", {}, 15), ("apng", {}, 15), ("png", {}, 1),
                                                  ("gif", {"duration": 0.5}, 5)])
def test_an_animated_format_lasts_one_loop(name, fields, frames):
    files = {"a.glb": animated("translation", [0, 1.5], [[0, 0, 0], [9, 0, 0]]).binary()}
    done = run_render(
        {"mesh": "a.glb", "animation": "Move", "format": name, "fps": 10, "width": 48, "height": 48, **fields}, files)
    assert getattr(Image.open(io.BytesIO(done.stdout)), "n_frames", 1) == frames


def test_one_loop_is_the_length_through_http_and_in_a_checked_batch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = animated("translation", [0, 1.5], [[0, 0, 0], [9, 0, 0]]).binary()
    request = {"mesh": "a.glb", "animation": "Move", "format": "webp", "fps": 10, "width": 48, "height": 48}
    with Server() as server:
        reply = server.post("/v1/render", *multipart(("request", None, json.dumps(request)), ("file", "a.glb", model)))
    (tmp_path / "a.glb").write_bytes(model)
    write_jobs(request | {"output": "a.webp"})
    assert run_batch("--check", "baseline", "--update").returncode == run_batch("--check", "baseline").returncode == 0
    assert Image.open(io.BytesIO(reply.body)).n_frames == Image.open("out/a.webp").n_frames == 15


def test_too_long_a_loop_is_refused_by_the_limit_on_frames():
    files = {"a.glb": animated("translation", [0, 9], [[0, 0, 0], [9, 0, 0]]).binary()}
    assert "--max-frames" in refusal({"mesh": "a.glb", "animation": "Move", "format": "gif"}, files, "--max-frames",
                                     100)


def meta(letter):
    return f"guid: {letter * 32}\n"


def lift(name, height):
    return as_text(
        anim(
            1, name,
            m_PositionCurves=[vector_curve("Box", (0, [0, 0, 0], [0, height, 0]),
                                           (1, [0, height, 0], [0, height, 0]))]))


def lifts(controller_guid="c"):
    """Lift/Box, whose Animator starts in a state that plays High at half speed."""
    objects = [
        Saved(1, 1, "GameObject", {"m_Name": "Lift"}),
        Saved(4, 2, "Transform", {"m_GameObject": Ref(1)}),
        Saved(95, 3, "Animator", {"m_GameObject": Ref(1), "m_Controller": Ref(9100000, controller_guid * 32)}),
        Saved(1, 4, "GameObject", {"m_Name": "Box"}),
        Saved(4, 5, "Transform", {"m_GameObject": Ref(4), "m_Father": Ref(2)}),
        Saved(33, 6, "MeshFilter", {"m_GameObject": Ref(4), "m_Mesh": CUBE}),
        Saved(23, 7, "MeshRenderer", {"m_GameObject": Ref(4), "m_Materials": [Ref(10303, "0" * 16 + "f" + "0" * 15)]})]
    low, high = Ref(7400000, "a" * 32), Ref(7400000, "b" * 32)
    overrides = Saved(221, 9100000, "AnimatorOverrideController", {
        "m_Controller": Ref(9100000, "c" * 32), "m_Clips": [{"m_OriginalClip": high, "m_OverrideClip": low}]})
    files = {
        "low.anim": lift("Low", 1), "high.anim": lift("High", 3), "lift.controller":
        as_text(controller([high, low], speed=0.5)), "lower.overrideController": as_text([overrides])}
    files |= {f"{name}.meta": meta(letter) for name, letter in zip(files, "abcd")}
    return {"a.prefab": as_text(objects), "a.unity": as_text(objects), **files}


def test_a_prefab_is_still_until_one_of_its_controllers_clips_is_asked_for():
    assert inspect(scene("a.prefab"), lifts())["clips"] == ["High", "Low"]
    found = [centre(lifts(), 0.5, **fields) for fields in ({}, {"animation": "Low"}, {"animation": "default"})]
    assert found == [at(0, 0), at(0, 0.5), at(0, 0.75)]
    assert centre(lifts("d"), 0.5, animation="default") == at(0, 0.25)


def test_a_scenes_animators_play():
    request = {
        "scene": "a.unity", "camera": CAMERA, "time": 1, "background": "transparent", "width": SIDE, "height": SIDE}
    assert list(render(request, lifts())[:, 32, 3].nonzero()[0]) == list(range(16, 24))


@pytest.mark.parametrize("hidden, place", [("Flag", (-0.5, 2.5)), ("Renamed", (1, 2))])
def test_an_optimised_prefab_gets_its_bones_back(hidden, place):
    model = Gltf()
    model.square(JOINTS_0=[[0] * 4] * 4, WEIGHTS_0=[[1, 0, 0, 0]] * 4)
    model.json |= {
        "nodes": [{"name": "Body", "mesh": 0, "skin": 0}, {"name": "Hip", "children": [2]}, {"name": "Hand"}], "skins":
        [{"joints": [2]}], "scenes": [{"nodes": [0, 1]}]}
    animated("translation", [0, 2], [[0, 0, 0], [0, 4, 0]], model=model, node=1)
    animator = {"m_Avatar": Ref(9000000, "a" * 32), "m_HasTransformHierarchy": False}
    skin = {"m_Mesh": Ref(4300000, "a" * 32), "m_Materials": [Ref(0)]}
    objects = (game_object(10, "Root", (95, "Animator", animator)) +
               game_object(20, "Renamed",
                           (137, "SkinnedMeshRenderer", skin), parent=10) + game_object(30, "Hand", parent=10) +
               game_object(40, "Flag", *drawn(Ref(0), mesh=CUBE), parent=30, at=(1, 0, 0)))
    files = {"a.prefab": as_text(objects), "a.glb": model.binary(),
             "a.glb.meta": meta("a") + "ModelImporter:\n  fileIDToRecycleName:\n    4300000: Body\n"}
    assert centre(files, 1, animation="a.glb", hide=[hidden]) == at(*place)


def test_an_empty_controller_is_named():
    report = inspect(scene("a.prefab", animation="default"), lifts() | {"lift.controller": ""})
    assert report["warnings"] == ["lift.controller: it lacks the controller or clip that a.prefab refers to"]
