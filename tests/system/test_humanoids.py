"""Humanoids. A skeleton carries one small square, whose place is read from a camera on its +Z side."""
import numpy as np
import pytest

from model_files import Gltf
from program import inspect, refusal, render, run_render
from serialised import as_text
from unity_clips import anim, curve

SIDE, VIEW = 160, 4
# Each bone's parent, and its offset for the left side in glTF's axes.
BONES = {
    "Hips": ("", [0, 1, 0]), "Spine": ("Hips", [0, 0.1, 0]), "Chest": ("Spine", [0, 0.2, 0]), "Neck":
    ("Chest", [0, 0.3, 0]), "Head": ("Neck", [0, 0.1, 0]), "UpperLeg": ("Hips", [0.1, -0.1, 0]), "LowerLeg":
    ("UpperLeg", [0, -0.4, 0]), "Foot": ("LowerLeg", [0, -0.4, 0]), "UpperArm": ("Chest", [0.2, 0.2, 0]), "LowerArm":
    ("UpperArm", [0.5, 0, 0]), "Hand": ("LowerArm", [0.4, 0, 0])}
MIDDLE = list(BONES)[:5]
MIXAMO = {"UpperLeg": "UpLeg", "LowerLeg": "Leg", "UpperArm": "Arm", "LowerArm": "ForeArm", "Chest": "Spine1"}
SPELLINGS = {
    "unity": lambda side, bone: side + bone,
    "mixamo": lambda side, bone: f"mixamorig:{side}{MIXAMO.get(bone, bone)}",
    "vroid": lambda side, bone: f"J_Bip_{side[:1] or 'C'}_{bone}",
    "blender":
    lambda side, bone: {"UpperLeg": "thigh", "LowerLeg": "shin", "UpperArm": "upper_arm", "LowerArm": "forearm"}.get(
        bone, bone.lower()) + (side and "." + side[0]),
    "secret": lambda side, bone: f"N{len(side)}x{list(BONES).index(bone)}", }
# With these, Unity's muscles give a T-pose.
STRAIGHT = {
    f"{side} {name}": value
    for side in ("Left", "Right") for name, value in {
        "Arm Down-Up": 0.4, "Arm Front-Back": 0.3, "Forearm Stretch": 1, "Upper Leg Front-Back": 0.6,
        "Lower Leg Stretch": 1}.items()}


def about_z(degrees):
    return [0, 0, np.sin(np.radians(degrees) / 2), np.cos(np.radians(degrees) / 2)]


def human(marked="LeftHand", spelling="unity", size=1, droop=0, vrm=None):
    """`droop` lowers the arms from a T-pose. Returns the model, and each bone's node."""
    model, nodes, index = Gltf(), [], {}
    model.square(POSITION=[[x, y, 0] for x, y in 0.05 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])])
    for bone, (parent, offset) in BONES.items():
        for side, sign in [("", 1)] if bone in MIDDLE else [("Left", 1), ("Right", -1)]:
            index[side + bone] = len(nodes)
            nodes.append({"name": SPELLINGS[spelling](side, bone), "children": [],
                          "translation": list(size * np.array(offset) * [-sign if vrm == 0 else sign, 1, 1]),
                          "rotation": about_z(-droop * sign * (bone == "UpperArm"))})
            if parent:
                nodes[index[parent if parent in MIDDLE else side + parent]]["children"].append(len(nodes) - 1)
    nodes[index[marked]]["mesh"] = 0
    model.json["nodes"] = nodes
    named = {name[0].lower() + name[1:]: node for name, node in index.items()}
    if vrm == 0:
        model.json["extensions"] = {
            "VRM": {"humanoid": {"humanBones": [{"bone": name, "node": node} for name, node in named.items()]}}}
    if vrm == 1:
        model.json["extensions"] = {
            "VRMC_vrm": {"humanoid": {"humanBones": {name: {"node": node}
                                                     for name, node in named.items()}}}}
    return model, index


def marker(model, files=None, time=0, staged=False, **fields):
    """The square's x and y in Unity's space, where the left side is -X."""
    subject = {"mesh": "a.glb", "material": {"shader": "both.shader"}, **fields}
    request = {
        "camera": {"position": [0, 1, 10], "rotation": [0, 180, 0], "orthographic_size":
                   VIEW / 2}, "time": time, "background": "transparent", "width": SIDE, "height": SIDE, "strict": True,
        **(subject if staged else {"objects": [subject]})}
    shader = 'Shader "Both" { SubShader { Pass { Cull Off } } }'
    cover = render(request, {"a.glb": model.binary(), "both.shader": shader, **(files or {})})[..., 3].astype(float)
    along = VIEW / 2 - (np.arange(SIDE) + 0.5) * VIEW / SIDE
    return [cover.sum(0) @ along / cover.sum(), 1 + cover.sum(1) @ along / cover.sum()]


def at(x, y):
    return pytest.approx([x, y], abs=0.02)


def muscles(values, settings=None):
    """Each value is a number, or its values at 0 and 1 seconds."""
    curves = [curve("", 95, name, *enumerate(np.atleast_1d(value))) for name, value in (STRAIGHT | values).items()]
    return {"b.anim": as_text(anim(1, settings=settings, m_FloatCurves=curves))}


def elbow_bent(degrees, sign=-1):
    return at(sign * (0.2 + 0.5 + 0.4 * np.cos(np.radians(degrees))), 1.5)


@pytest.mark.parametrize("options", [{"spelling": name} for name in SPELLINGS if name != "secret"] +
                         [{"spelling": "secret", "vrm": 0}, {"spelling": "secret", "vrm": 1}, {"droop": 40}])
def test_muscles_move_any_humanoid(options):
    model, _ = human(**options)
    assert marker(model, muscles({"Left Forearm Stretch": [1, -0.5]}), 0.5, animation="b.anim") == elbow_bent(60)


def test_a_meta_file_names_the_bones_and_gives_the_t_pose():
    model, index = human(spelling="secret", droop=3)
    names = {bone: model.json["nodes"][node]["name"] for bone, node in index.items()}
    meta = ("ModelImporter:\n  animationType: 3\n  humanDescription:\n    human:\n" +
            "".join(f"    - {{boneName: {name}, humanName: {bone}}}\n" for bone, name in names.items()) +
            "    skeleton:\n" + "".join(f"    - {{name: {name}, rotation: {{x: 0, y: 0, z: 0, w: 1}}}}\n"
                                        for name in names.values()))
    assert marker(model,
                  muscles({"Left Forearm Stretch": 0.25}) | {"a.glb.meta": meta}, animation="b.anim") == elbow_bent(60)


def test_a_knee_bends_backwards_and_a_mirrored_clip_swaps_sides():
    model, _ = human("RightFoot")
    files = muscles({"Left Lower Leg Stretch": 0.25}, {"m_Mirror": True})
    assert marker(model, files, animation="b.anim") == at(0.1, 0.5 - 0.4 * np.cos(np.radians(60)))


@pytest.mark.parametrize("baked", [True, False])
def test_the_root_places_the_centre_of_mass_and_a_loop_sheds_travel_that_is_not_baked(baked):
    settings = {"m_LoopBlendPositionXZ": baked, "m_KeepOriginalPositionXZ": True}
    model, _ = human("Hips")
    standing, raised = (marker(model, muscles({"RootT.y": y, "RootT.x": [0, 1], "RootQ.w": 1}, settings), 0.5,
                               animation="b.anim") for y in (1, 1.5))
    assert standing[1] == pytest.approx(1, abs=0.02) and 0.45 < raised[1] - 1 < 0.55
    assert standing[0] == pytest.approx((raised[1] - 1) * baked, abs=0.02)


def test_a_take_passes_to_a_humanoid_of_another_size_pose_and_spelling():
    source, index = human(spelling="mixamo", size=2, droop=40)
    source.animate("Wave", index["LeftUpperArm"], "rotation", [0, 1], [about_z(-40), about_z(80)], "LINEAR")
    model, _ = human()
    x, y = marker(model, {"b.glb": source.binary()}, 0.5, animation="b.glb")
    assert [x, y] == at(-0.2 - 0.9 * np.cos(np.radians(20)), 1.5 + 0.9 * np.sin(np.radians(20)))


@pytest.mark.parametrize("droop", [0, 40])
def test_a_staged_humanoid_stands_relaxed(droop):
    model, _ = human("LeftLowerArm", droop=droop)
    saved, relaxed = (at(-0.2 - 0.5 * np.cos(np.radians(angle)), 1.5 - 0.5 * np.sin(np.radians(angle)))
                      for angle in (droop, 68))
    assert [marker(model, staged=True), marker(model, pose="relaxed")] == [relaxed, relaxed]
    assert [marker(model, staged=True, pose="saved"), marker(model)] == [saved, saved]


def test_arms_stay_out_when_what_a_hand_holds_would_not_follow():
    model, index = human()
    model.json["nodes"][index["Hips"]]["children"].append(len(model.json["nodes"]))
    model.json["nodes"].append({"name": "Sword", "mesh": 0, "translation": [1.1, 0.5, 0]})
    assert marker(model, staged=True) == at(-1.1, 1.5)


def test_what_is_no_humanoid_is_told_so():
    files = {"a.glb": human(spelling="secret")[0].binary(), **muscles({})}
    assert b"is for a humanoid" in run_render({"mesh": "a.glb", "animation": "b.anim"}, files).stderr
    assert b"no relaxed pose" in run_render({"mesh": "a.glb", "pose": "relaxed"}, files).stderr


def only_motion():
    model, index = human()
    model.animate("Raise", index["LeftUpperArm"], "rotation", [0, 1], [about_z(0), about_z(100)], "LINEAR")
    del model.json["nodes"][index["LeftHand"]]["mesh"], model.json["meshes"]
    return model.binary()


def test_motion_alone_is_refused_with_the_ways_to_see_it():
    message = refusal({"mesh": "a.glb"}, {"a.glb": only_motion()})
    assert '"animation"' in message and '"bones"' in message


def test_motion_alone_is_shown_on_its_bones():
    camera = {"position": [0, 1, 10], "rotation": [0, 180, 0], "orthographic_size": VIEW / 2}
    request = {"mesh": "a.glb", "find_stage": True, "time": 0.9, "camera": camera, "background": "transparent",
               "width": SIDE, "height": SIDE}
    rows = np.flatnonzero(render(request, {"a.glb": only_motion()})[..., 3].any(axis=1))
    # The arm points straight up from its shoulder.
    assert 1 + VIEW / 2 - rows[0] * VIEW / SIDE == pytest.approx(1.5 + 0.9, abs=0.08)


def test_motion_alone_is_played_on_the_model_of_its_name_part_way_through():
    files = {"Hero.glb": human()[0].binary(), "Hero@Raise.glb": only_motion()}
    scene = inspect({"mesh": "Hero@Raise.glb", "find_stage": True, "find_time": True}, files)["scene"]
    (subject,) = scene["objects"]
    assert (subject["mesh"], subject["animation"]["file"]) == ("Hero.glb", "Hero@Raise.glb")
    assert scene["time"] == pytest.approx(0.4)
