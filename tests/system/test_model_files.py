"""Model files. A camera on the +Z side sees 8 by 8 units with a pixel for each, so a picture is a map of the mesh."""
from pathlib import Path

import numpy as np
import pytest

from model_files import CORNERS, Gltf, fbx_binary, fbx_square, fbx_text, record
from program import inspect, refusal, render, run_render
from samples import png

PROBE = """Shader "Tests/Probe" { Properties { _Show ("", Int) = 0  _MainTex ("", 2D) = "white" {} } SubShader { Pass {
CGPROGRAM
#pragma vertex vertex
#pragma fragment fragment
#include "UnityCG.cginc"
int _Show;
sampler2D _MainTex;
float4 _MainTex_ST;
float4 vertex(appdata_full v, out float4 shown : TEXCOORD0, out float2 uv : TEXCOORD1) : SV_Position {
    float4 choices[7] = {float4(1, 1, 1, 1), v.normal.xyzz / 2 + 0.5, v.tangent.xyww / 2 + 0.5, v.color, v.texcoord,
                         v.texcoord1, v.vertex / 8 + 0.5};
    shown = choices[_Show];
    uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    return UnityObjectToClipPos(v.vertex);
}
float4 fragment(float4 shown : TEXCOORD0, float2 uv : TEXCOORD1) : SV_Target { return shown * tex2D(_MainTex, uv); }
ENDCG } } }"""
WHITE, NORMAL, TANGENT, COLOUR, UV0, UV1, POSITION = range(7)
SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
FACE = "f 1/1 2/2 3/3 4/4\n"


def scene(files, show=WHITE, side=8, **fields):
    material = {"shader": "probe.shader", "properties": {"_Show": show}}
    return {"objects": [{"mesh": next(iter(files)), "material": material, **fields}], "background": "transparent",
            "camera": {"position": [0, 0, 10], "rotation": [0, 180, 0], "orthographic_size": 4}, "samples": 1,
            "color_space": "gamma", "width": side, "height": side}, {**files, "probe.shader": PROBE}


def cells(files, show=WHITE, **fields):
    """The colour of each covered unit square, by its corner of least x and y in Unity's space."""
    picture = render(*scene(files, show, **fields))
    return {(3 - column, 3 - row): list(picture[row, column, :3]) for row, column in zip(*picture[..., 3].nonzero())}


def near(*values):
    return pytest.approx([255 * value for value in values], abs=1)


def gltf_square(**attributes):
    model = Gltf()
    model.square(**attributes)
    return model


SQUARES = {"a.obj": SQUARE + FACE, "a.gltf": gltf_square().text(), "a.glb": gltf_square().binary(),
           **{f"{write.__name__}{version}.fbx": write(fbx_square(version, {}, {}))
              for write in (fbx_text, fbx_binary) for version in (6100, 7400)}}


@pytest.mark.parametrize("name", SQUARES)
def test_x_is_reversed_and_the_front_still_faces_forwards(name):
    assert cells({name: SQUARES[name]}, NORMAL) == {(-1, 0): near(0.5, 0.5, 1)}


@pytest.mark.parametrize("name", ["a.obj", "a.glb"])
def test_uvs_start_at_the_bottom_left_and_tangents_follow_u(name):
    assert list(render(*scene({name: SQUARES[name]}, UV0, side=16))[7, 8, :2]) == near(0.25, 0.25)
    assert cells({name: SQUARES[name]}, TANGENT) == {(-1, 0): near(0, 0.5, 0)}


def test_a_text_file_may_have_a_byte_order_mark_and_windows_line_ends():
    for name in ("a.obj", "a.gltf", "fbx_text6100.fbx", "fbx_text7400.fbx"):
        assert set(cells({name.upper(): "\ufeff" + SQUARES[name].replace("\n", "\r\n")})) == {(-1, 0)}


def test_the_files_own_normals_tangents_colours_and_second_uvs():
    files = {"a.glb": gltf_square(NORMAL=[[0.6, 0, 0.8]] * 4, TANGENT=[[0, 1, 0, 1]] * 4, TEXCOORD_1=[[0.2, 0.4]] * 4,
                                  COLOR_0=[[0.2, 0.4, 0.6, 1]] * 4).binary()}
    shown = [cells(files, show)[-1, 0] for show in (NORMAL, TANGENT, COLOUR, UV1)]
    assert shown == [near(0.2, 0.5, 0.9), near(0.5, 1, 0), near(0.2, 0.4, 0.6), near(0.2, 0.6, 0)]


def test_nodes_nest_mirror_and_hide():
    model = gltf_square()
    model.json["nodes"] = [{"name": "Body", "mesh": 0, "translation": [1, 0, 0], "children": [1, 2]},
                           {"name": "Arm", "mesh": 0, "translation": [0, 2, 0], "scale": [-1, 1, 1], "children": [3]},
                           {"name": "Leg", "mesh": 0, "translation": [0, -2, 0]},
                           {"name": "Hand", "mesh": 0, "translation": [2, 0, 0]}]
    files = {"a.glb": model.binary()}
    assert cells(files, NORMAL) == dict.fromkeys([(-2, 0), (-1, 2), (-2, -2), (1, 2)], near(0.5, 0.5, 1))
    assert set(cells(files, hide=["Arm"])) == {(-2, 0), (-2, -2)}
    assert inspect(*scene(files))["nodes"] == ["Arm", "Body", "Hand", "Leg"]


def test_only_the_finest_level_of_detail_shows():
    model = gltf_square()
    model.json["nodes"] = [{"children": [1, 2]}, {"name": "Tree_LOD0", "mesh": 0},
                           {"name": "Tree_LOD1", "mesh": 0, "translation": [0, 2, 0]}]
    assert set(cells({"a.glb": model.binary()})) == {(-1, 0)}


def test_blend_shapes_have_their_saved_weights_until_others_are_given():
    model = Gltf()
    model.square()["targets"] = [{"POSITION": model.accessor([step] * 4)} for step in ([0, 2, 0], [2, 0, 0])]
    model.json["meshes"][0] |= {"weights": [0, 1], "extras": {"targetNames": ["Up", "Aside"]}}
    files = {"a.glb": model.binary()}
    assert set(cells(files)) == {(-3, 0)}
    assert set(cells(files, blend_shapes={"Up": 50, "Aside": 0})) == {(-1, 1)}


def test_a_skinned_mesh_takes_its_saved_pose_even_from_bones_without_names():
    model = gltf_square(JOINTS_0=[[0, 1, 0, 0]] * 4, WEIGHTS_0=[[0.5, 0.5, 0, 0]] * 4)
    raised = np.eye(4)
    raised[3, 1] = -1
    model.json |= {"nodes": [{"mesh": 0, "skin": 0, "translation": [9, 9, 0]},
                             {"translation": [0, 1, 0], "children": [2]}, {"translation": [2, 2, 0]}],
                   "skins": [{"joints": [1, 2], "inverseBindMatrices": model.accessor([raised, raised])}],
                   "scenes": [{"nodes": [0, 1]}]}
    assert set(cells({"a.glb": model.binary()})) == {(-2, 1)}


def test_an_early_vrm_is_turned_to_face_forwards():
    model = gltf_square(POSITION=[[-x, y, -2] for x, y, _ in CORNERS])
    model.json["extensions"] = {"VRM": {}}
    assert cells({"a.vrm": model.binary()}, POSITION) == {(-1, 0): near(3.5 / 8, 4.5 / 8, 6 / 8)}


@pytest.mark.parametrize("version", [6100, 7400])
@pytest.mark.parametrize("settings, transform, meta, expected", [
    ({"UnitScaleFactor": 2.0}, {}, "", {(-1, 0), (-2, 0), (-1, 1), (-2, 1)}),
    ({"UnitScaleFactor": 2.0}, {}, "{globalScale: 0.5, useFileScale: 1}", {(-1, 0)}),
    ({"UnitScaleFactor": 2.0}, {}, "{globalScale: 0.01, useFileScale: 0}", {(-1, 0)}),
    ({}, {"Lcl Translation": [100.0, 0.0, 0.0], "GeometricTranslation": [0.0, 200.0, 0.0]}, "", {(-2, 2)}),
    ({"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1}, {"Lcl Rotation": [90.0, 0.0, 0.0]}, "", {(-1, 0)}),
])
def test_an_fbxs_units_axes_and_import_scale(version, settings, transform, meta, expected):
    files = {"a.fbx": fbx_binary(fbx_square(version, settings, transform))}
    if meta:
        files["a.fbx.meta"] = f"guid: {'a' * 32}\nModelImporter:\n  meshes: {meta}\n"
    assert set(cells(files)) == expected
    report = inspect(*scene(files))
    assert (report["slots"], report["nodes"]) == (["Paint"], ["Panel"])


@pytest.mark.parametrize("write", [fbx_text, fbx_binary])
def test_an_fbx_blend_shape_turns_normals_with_the_faces(write):
    records = fbx_square(7400, {}, {})
    objects, connections = records[2][2], records[3][2]
    objects[1][2].append(record("LayerElementNormal", 0, record("MappingInformationType", "ByPolygonVertex"),
                                record("ReferenceInformationType", "Direct"), record("Normals", [0.0, 0.0, 1.0] * 4)))
    objects[1][2][3][2].append(record("LayerElement", record("Type", "LayerElementNormal"), record("TypedIndex", 0)))
    ids = list(np.arange(7))
    objects += [record("Deformer", ids[4], "Deformer::Face", "BlendShape", record("Version", 100)),
                record("Deformer", ids[5], "SubDeformer::Lean", "BlendShapeChannel", record("Version", 100)),
                record("Geometry", ids[6], "Geometry::Lean", "Shape", record("Indexes", [2, 3]),
                       record("Vertices", [0.0, 0.0, -75.0] * 2), record("Normals", [1.0] * 6))]
    connections += [record("C", "OO", ids[child], ids[parent]) for child, parent in [(4, 2), (5, 4), (6, 5)]]
    files = {"a.fbx": write(records)}
    assert inspect(*scene(files))["blend_shapes"] == ["Lean"]
    assert cells(files, NORMAL) == {(-1, 0): near(0.5, 0.5, 1)}
    assert cells(files, NORMAL, blend_shapes={"Lean": 100}) == {(-1, 0): near(0.5, 0.8, 0.9)}


@pytest.mark.parametrize("write", [fbx_text, fbx_binary])
def test_an_fbx_may_hold_constraints(write):
    constraint = record("C", "PO", np.int64(3), "Constrained Object", np.int64(1))
    assert set(cells({"a.fbx": write(fbx_square(7400, {}, {}, constraint))})) == {(-1, 0)}


TWO_SLOTS = {"a.obj": f"mtllib my paints.mtl\n{SQUARE}usemtl Red\n{FACE}v 0 2 0\nv 1 2 0\n"
                      "usemtl Blue\nf 4/1 3/2 6/3 5/4\n",
             "my paints.mtl": "newmtl Blue\nmap_Kd maps\\blue.png\nnewmtl Red\nmap_Kd red.png\n",
             "red.png": png((255, 0, 0)), "maps/blue.png": png((0, 0, 255))}


def test_slots_come_in_order_of_use_with_their_own_textures():
    assert inspect(*scene(TWO_SLOTS))["slots"] == ["Red", "Blue"]
    assert cells(TWO_SLOTS) == {(-1, 0): [255, 0, 0], (-1, 1): [0, 0, 255]}


def test_one_model_with_different_side_files_is_not_confused_in_the_cache():
    files = {f"{folder}/{name}": content for folder in "ab" for name, content in TWO_SLOTS.items()}
    files["b/my paints.mtl"] = "newmtl Red\nmap_Kd maps/blue.png\n"
    request, files = scene(files)
    request["objects"].append(request["objects"][0] | {"mesh": "b/a.obj", "position": [2, 0, 0]})
    picture = render(request, files)
    assert (list(picture[3, 4]), list(picture[3, 2])) == ([255, 0, 0, 255], [0, 0, 255, 255])


@pytest.mark.parametrize("name", ["my paints.mtl", "a.obj.meta"])
@pytest.mark.parametrize("content", ["", "\ufeff\r\n"])
def test_an_empty_side_file_is_named(name, content):
    done = run_render({"mesh": "a.obj"}, TWO_SLOTS | {name: content})
    assert done.returncode == 0 and name.encode() in done.stderr and b"is empty" in done.stderr


def test_a_missing_mtl_is_a_warning_and_a_missing_buffer_an_error():
    done = run_render({"mesh": "a.obj"}, {"a.obj": TWO_SLOTS["a.obj"]})
    assert done.returncode == 0 and b"my paints.mtl" in done.stderr
    model = gltf_square()
    assert set(cells({"a.gltf": model.text("the%20data.bin"), "the data.bin": model.data})) == {(-1, 0)}
    assert "needs the file data.bin" in refusal(*scene({"a.gltf": model.text("data.bin")}))


@pytest.mark.parametrize("use, channel", [
    ({"extensions": {"KHR_texture_transform": {"scale": [0.25, 1]}}}, 0),
    ({"extensions": {"KHR_texture_transform": {"scale": [1, 0.25], "offset": [0.75, 0], "rotation": np.pi / 2}}}, 2),
    ({"texCoord": 1}, 1),
])
def test_an_embedded_base_texture_is_read_where_the_file_says(use, channel):
    model = Gltf()
    model.square(TEXCOORD_1=[[0.375, 0]] * 4)["material"] = 0
    image = {"bufferView": model.view(png((255, 0, 0), (0, 255, 0), (0, 0, 0), (0, 0, 255))), "mimeType": "image/png"}
    model.json |= {"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, **use}}}],
                   "textures": [{"source": 0}], "images": [image], "extensionsUsed": ["KHR_texture_transform"]}
    assert cells({"a.glb": model.binary()}) == {(-1, 0): near(*np.eye(3)[channel])}


@pytest.mark.parametrize("name", [name for name in SQUARES if name != "a.obj"])
def test_a_truncated_model_is_refused(name):
    for size in (len(SQUARES[name]) // 2, len(SQUARES[name]) - 40):
        message = refusal(*scene({name: SQUARES[name][:size]}))
        assert name in message and "truncated" in message


@pytest.mark.parametrize("name, content, cause", [
    ("a.fbx", png((0, 0, 0)), "a PNG image"), ("a.obj", "Dear Sir,\n", "text"), ("a.obj", SQUARE, "no triangles"),
    ("a.obj", SQUARE + FACE + "f 1 2", "truncated"), ("a.obj", SQUARE + FACE[:-3], "truncated"),
    ("a.obj", SQUARE + "f 1 2 9\n", "index out of range"),
    ("a.gltf", '{"asset": {}, "extensionsRequired": ["EXT_meshopt_compression"]}', "EXT_meshopt_compression")])
def test_what_is_not_a_usable_model_is_refused_with_the_cause(name, content, cause):
    message = refusal(*scene({name: content}))
    assert name in message and cause in message


def test_the_limit_on_triangles_counts_every_instance():
    model = gltf_square()
    model.json["nodes"] = [{"mesh": 0, "children": [1, 2]}, {"mesh": 0}, {"mesh": 0}]
    request = scene({"a.glb": model.binary()})
    assert render(*request, "--max-triangles", 6).any()
    assert "a.glb: 6 is over the limit of 5 triangles" in refusal(*request, "--max-triangles", 5)


GREY = {"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0, "roughnessFactor": 1}
SUN = [{"type": "directional", "rotation": [10, 160, 0]}]


def own_look(material, *images, surface=None, lights=SUN, ambient="#808080", **attributes):
    """The square's colour in its own material, in a linear project. Texture i shows image i, unfiltered."""
    model = Gltf()
    model.square(**attributes)["material"] = 0
    model.json |= {"materials": [{"pbrMetallicRoughness": GREY | (surface or {}), **material}],
                   "images": [{"bufferView": model.view(image), "mimeType": "image/png"} for image in images],
                   "textures": [{"source": i, "sampler": 0} for i in range(len(images))],
                   "samplers": [{"magFilter": 9728}], "extensionsUsed": ["KHR_texture_transform"]}
    request, files = scene({"a.glb": model.binary()}, side=64)
    request |= {"objects": [{"mesh": "a.glb"}], "color_space": "linear", "lights": lights, "ambient": ambient}
    return render(request, files)[28, 36, :3].astype(int)


def alike(colour):
    return pytest.approx(list(colour), abs=1)


def test_the_metallic_roughness_map_multiplies_the_factors_by_its_linear_blue_and_green():
    factors = {"metallicFactor": 0.9, "roughnessFactor": 0.8}
    mapped = own_look({}, png((30, 153, 204)), surface=factors | {"metallicRoughnessTexture": {"index": 0}})
    assert list(mapped) == alike(own_look({}, surface={"metallicFactor": 0.9 * 0.8, "roughnessFactor": 0.8 * 0.6}))
    assert list(mapped) != alike(own_look({}, surface=factors))


@pytest.mark.parametrize("use, share", [({}, 0.4), ({"strength": 0.5}, 1 + 0.5 * (0.4 - 1))])
def test_the_occlusion_maps_linear_red_dims_ambient_light(use, share):
    def linear(colour):
        return ((colour / 255 + 0.055) / 1.055) ** 2.4

    dimmed = own_look({"occlusionTexture": {"index": 0, **use}}, png((102, 255, 0)), lights=[], ambient="#ffffff")
    assert linear(dimmed) / linear(own_look({}, lights=[], ambient="#ffffff")) == pytest.approx([share] * 3, abs=0.015)


def test_the_occlusion_map_leaves_direct_light_alone():
    lit = own_look({"occlusionTexture": {"index": 0}}, png((0, 0, 0)), ambient="#000000")
    assert lit.min() > 100 and list(lit) == alike(own_look({}, ambient="#000000"))


def test_a_normal_map_is_scaled_and_its_tangents_follow_its_own_uv_set():
    # The texel is (0.6, 0, 0.8), and u of the second set runs up the square.
    normal = np.array([0, 0.6 * 2, 0.8]) / np.hypot(0.6 * 2, 0.8)
    mapped = own_look({"normalTexture": {"index": 0, "texCoord": 1, "scale": 2}}, png((204, 128, 230)),
                      TEXCOORD_1=[[y, x] for x, y, _ in CORNERS])
    assert list(mapped) == alike(own_look({}, NORMAL=[normal] * 4))


# glTF reads a texture at translation * rotation * scale * uv. Each case leads to the second of four texels: the last
# by u = cos(0.5) * 2 * 0.1 + sin(0.5) * 0.25 * 0.9 + 0.1 = 0.383.
@pytest.mark.parametrize("use, base", [
    ({"texCoord": 1}, {}),
    ({"extensions": {"KHR_texture_transform": {"texCoord": 1}}}, {}),
    ({"extensions": {"KHR_texture_transform": {"rotation": 0.5, "scale": [2, 0.25], "offset": [0.1, 0]}}},
     {"texCoord": 1})])
@pytest.mark.parametrize("name", ["emissiveTexture", "normalTexture", "occlusionTexture", "metallicRoughnessTexture"])
def test_each_map_has_its_own_uv_set_and_transform(name, use, base):
    def look(*texels):
        surface = {"baseColorTexture": {"index": 1, **base}, "metallicFactor": 1}
        material = {"emissiveFactor": [0.1] * 3}
        (surface if name == "metallicRoughnessTexture" else material)[name] = {"index": 0, **use}
        return list(own_look(material, png(*texels), png((255, 255, 255)), surface=surface, NORMAL=[[0, 0, 1]] * 4,
                             TANGENT=[[1, 0, 0, 1]] * 4, TEXCOORD_0=[[0.1, 0.9]] * 4, TEXCOORD_1=[[0.375, 0.5]] * 4))

    wanted, other = (60, 128, 230), (204, 200, 20)
    assert look(other, wanted, other, other) == look(wanted) != alike(look(other))


def test_draco_keeps_every_attribute():
    """The square, packed by Draco's encoder, half on a joint at the origin and half on one at (2, 4)."""
    files = {"a.glb": (Path(__file__).parents[1] / "data/model/draco.glb").read_bytes()}
    shown = [cells(files, show) for show in (NORMAL, COLOUR, UV1)]
    assert shown == [{(-2, 2): near(*want)} for want in [(0.2, 0.5, 0.9), (0.2, 0.4, 0.6), (0.2, 0.6, 0)]]
