"""Prefabs: nesting, overrides, instances of models, mesh assets and sprites, saved as text and in binary."""
import ctypes
import struct

import numpy as np
import pytest

from model_files import fbx_square, fbx_text, record
from program import inspect, refusal, render
from projects import (BLUE, CUBE, GREEN, RED, SPRITE_MATERIAL, WHITE, Project, colour, component, drawn, game_object,
                      instance, material, script, shown, stripped, unlit, vector)
from samples import flat_shader, guid, png, zipped
from serialised import Ref, Saved, as_binary, as_text
from test_unity_files import tarred
from unity_clips import anim, curve

QUARTER_ABOUT_Z = (0, 0, .5 ** .5, .5 ** .5)


@pytest.fixture(params=[as_text, as_binary])
def project(request):
    return Project(request.param)


def pair(project):
    """A red root with a green child to its right."""
    return project.add("Pair.prefab", game_object(10, "Pair", *drawn(project.red)) +
                       game_object(20, "Child", *drawn(project.green), parent=10, at=(1, 0, 0)))


def warnings(project, objects):
    return inspect(*project.prefab_request(objects))["warnings"]


def test_children_follow_their_parents_and_the_root_stands_where_the_request_says(project):
    objects = (game_object(10, "Root", at=(50, 0, 0), turn=QUARTER_ABOUT_Z, scale=(2, 1, 1)) +
               game_object(20, "Arm", *drawn(project.red), parent=10, at=(1, 0, 0), scale=(.5, 1, 1)))
    assert shown(project.prefab(objects, position=[-1, 0, 0])) == {(-1, 2): RED}


def test_what_is_inactive_disabled_or_a_coarser_level_is_not_drawn(project):
    levels = {"m_LODs": [{"renderers": [{"renderer": Ref(number)}]} for number in (53, 63)]}
    objects = (game_object(10, "Root", (205, "LODGroup", levels)) +
               game_object(20, "Off", parent=10, m_IsActive=False) +
               game_object(30, "Under", *drawn(project.red), parent=20) +
               game_object(40, "Disabled", *drawn(project.red, m_Enabled=False), parent=10, at=(1, 0, 0)) +
               game_object(50, "Fine", *drawn(project.green), parent=10, at=(2, 0, 0)) +
               game_object(60, "Coarse", *drawn(project.red), parent=10, at=(3, 0, 0)))
    assert shown(project.prefab(objects)) == {(2, 0): GREEN}


@pytest.mark.parametrize("old", [False, True])
def test_an_instance_has_its_overrides_additions_and_removals(project, old):
    source = pair(project)
    objects = (game_object(100, "Root") +
               instance(200, source, (11, "m_LocalPosition.y", 2), (23, "m_Materials.Array.data[0]", project.blue),
                        (13, "m_Materials.Array.data[1]", project.blue), (99, "m_IsActive", 0), parent=101, old=old) +
               stripped(4, 211, Ref(21, source.guid), 200, old) +
               game_object(300, "Added", *drawn(project.green), parent=210, at=(1, 0, 0)) +
               instance(400, source, parent=101, old=old, m_RemovedComponents=[Ref(13, source.guid)]) +
               instance(500, source, (11, "m_LocalPosition.y", -2), parent=101, old=old,
                        m_RemovedGameObjects=[Ref(20, source.guid)]))
    assert shown(project.prefab(objects)) == {(0, 2): RED, (1, 2): BLUE, (2, 2): GREEN, (1, 0): GREEN, (0, -2): RED}


def test_outer_overrides_win_through_variants_and_reach_ids_that_no_file_lists(project):
    first, second = 0x7123456789abcdef, 0x1234
    variant = project.add("Variant.prefab", instance(first, pair(project), (21, "m_LocalPosition.x", 2),
                                                     (21, "m_LocalPosition.y", 1)))
    nest = project.add("Nest.prefab", game_object(10, "Nest") + instance(second, variant, parent=11))
    objects = instance(7, nest, (21 ^ first ^ second, "m_LocalPosition.x", 3),
                       (13 ^ first ^ second, "m_Materials.Array.data[0]", Ref(5))) + [unlit(BLUE, 5)]
    assert shown(project.prefab(objects)) == {(0, 0): BLUE, (3, 1): GREEN}


def test_a_longer_list_of_materials_draws_the_mesh_again(project):
    objects = instance(7, pair(project), (13, "m_Materials.Array.data[1]", project.blue),
                       (13, "m_Materials.Array.size", 2), (23, "m_Materials.Array.size", 0))
    assert shown(project.prefab(objects)) == {(0, 0): BLUE}


def test_an_old_instance_that_is_saved_whole_is_not_expanded(project):
    copy = game_object(10, "Copy", *drawn(project.blue))
    copy[1].fields["m_PrefabInternal"] = Ref(7)
    assert shown(project.prefab(instance(7, pair(project), old=True) + copy)) == {(0, 0): BLUE}


def test_a_cycle_is_refused_by_name():
    project = Project()
    inner = project.add("Inner.prefab", instance(7, Ref(100100000, guid(5))))
    message = refusal(*project.prefab_request(instance(7, inner)))
    assert "cycle of prefabs: Assets/Test.prefab holds Assets/Inner.prefab, which holds Assets/Test.prefab" in message


@pytest.mark.parametrize("leaf", [game_object(10, "Leaf"), instance(7, Ref())], ids=["objects", "nothing"])
def test_nesting_that_multiplies_past_the_limit_is_refused(leaf):
    project = Project()
    source = project.add("0.prefab", leaf)
    for level in range(1, 40):
        source = project.add(f"{level}.prefab", instance(7, source) + instance(8, source))
    assert "--max-objects" in refusal(*project.prefab_request(instance(7, source)), "--max-objects", 1000)


def test_each_thing_that_is_skipped_or_missing_gets_one_warning_and_the_rest_is_drawn():
    project = Project()
    smoke = (2083052967, "VisualEffect", {})
    objects = (game_object(10, "Root", *drawn(project.red), script(guid(77))) +
               game_object(20, "Smoke", smoke, parent=10) + game_object(30, "More", smoke, parent=10) +
               game_object(40, "Menu", (223, "Canvas", {}), parent=10) +
               game_object(50, "Unseen", (218, "Terrain", {}), parent=10, m_IsActive=False) +
               game_object(60, "Tree", *drawn(project.red, mesh=project.add("Tree.blend", "BLENDER")), parent=10) +
               game_object(70, "Lost", *drawn(project.red, mesh=Ref(4300000, guid(98))), parent=10) +
               instance(80, Ref(100100000, guid(99)), parent=11) + instance(90, Ref(100100000, guid(99)), parent=11))
    said = warnings(project, objects)
    expected = ['Visual Effect Graph "Smoke"', 'Canvas "Menu"', "Tree.blend", guid(98), guid(99)]
    assert [sum(words in line for line in said) for words in expected] == [1] * len(said)
    assert shown(render(*project.prefab_request(objects))) == {(0, 0): RED}


def test_a_material_whose_shader_is_missing_keeps_its_colour():
    project = Project()
    odd = project.add("Odd.mat", [material(Ref(4800000, guid(99)), _Color=colour(0, 1, 0))], 2100000)
    request, files = project.prefab_request(game_object(10, "Root", *drawn(odd)))
    red, green, _ = shown(render(request, files))[0, 0]
    assert green > red + 100 and "Odd.mat" in inspect(request, files)["warnings"][0]


def test_the_request_dresses_and_hides_parts_of_a_prefab():
    project = Project()
    objects = instance(7, pair(project))
    blue = {"shader": "Unlit/Color", "properties": {"_Color": "#0000ff"}}
    assert shown(project.prefab(objects, material=blue)) == {(0, 0): BLUE, (1, 0): BLUE}
    assert shown(project.prefab(objects, materials={"Green": {"properties": {"_Color": "#0000ff"}}})) == {
        (0, 0): RED, (1, 0): BLUE}
    assert shown(project.prefab(objects, hide=["Child"])) == {(0, 0): RED}
    assert '"Green"' in refusal(*project.prefab_request(objects, materials={"Gren": blue}))
    assert inspect(*project.prefab_request(objects))["slots"] == ["Red", "Green"]


@pytest.mark.parametrize("name", ["a.zip", "a.unitypackage"])
def test_a_prefab_in_an_archive_is_staged_as_it_is_on_disk(name, tmp_path):
    project = Project()
    project.add("Box.prefab", game_object(10, "Box", *drawn(project.red, mesh=CUBE)))
    entries = {f"{guid(number)}/{part}": content
               for number, path in enumerate((path for path in project.files if not path.endswith(".meta")), 1)
               for part, content in (("pathname", path), ("asset", project.files[path]),
                                     ("asset.meta", project.files[path + ".meta"]))}
    (tmp_path / name).write_bytes(zipped(project.files) if name == "a.zip" else tarred(entries))
    picture = render({"mesh": "Assets/Box.prefab"}, project.files)
    assert tuple(picture[32, 32, :3]) == RED
    assert np.array_equal(render({"mesh": "Box.prefab"}, {}, "--bundle", tmp_path / name), picture)


# Unity mirrors X, so Left is at x = -1.
MODEL = "".join(f"v {x} {y} 0\n" for x in (1.5, .5, -.5, -1.5) for y in (-.5, .5)) + (
    "g Left\nusemtl Paint\nf 1 2 4 3\nf 3 4 2 1\ng Right\nusemtl Paint\nf 5 6 8 7\nf 7 8 6 5\n")


def hashed(kind, key):
    xxh64 = ctypes.CDLL("libxxhash.so.0").XXH64
    xxh64.restype, text = ctypes.c_int64, f"Type:{kind}->{key}0".encode()
    return xxh64(text, ctypes.c_size_t(len(text)), ctypes.c_uint64(0))


@pytest.mark.parametrize("settings, root, renderer, mesh", [
    ("  fileIDToRecycleName:\n    400002: //RootNode\n    2300000: Left\n    4300006: Right\n",
     400002, 2300000, 4300006),
    ("  internalIDToNameTable:\n  - first:\n      23: -5\n    second: Left\n",
     hashed("Transform", "//RootNode"), -5, hashed("Mesh", "Right")),
    ("  meshes:\n    fileIdsGeneration: 2\n", -8679921383154817045,
     hashed("MeshRenderer", "//RootNode/root/Left/MeshRenderer"), hashed("Mesh", "Right")),
], ids=["listed", "by name", "by path"])
def test_a_models_objects_have_unitys_ids(settings, root, renderer, mesh):
    project = Project()
    model = project.add("Two.obj", MODEL, settings="ModelImporter:\n" + settings)
    objects = (game_object(10, "Root", *drawn(project.blue, mesh=Ref(mesh, model.guid))) +
               instance(7, model, (root, "m_LocalPosition.y", 2), (renderer, "m_Materials.Array.data[0]", project.red),
                        parent=11))
    colours = shown(project.prefab(objects))
    assert colours.keys() == {(1, 0), (-1, 2), (1, 2)} and (colours[1, 0], colours[-1, 2]) == (BLUE, RED)


@pytest.mark.parametrize("imports, expected", [
    (1, ["Assets/Test.prefab: the model's own light \"Lamp\" is skipped"]), (0, [])])
def test_a_light_that_unity_imports_from_a_model_is_warned_of(imports, expected):
    records = fbx_square(7400, {}, {"Lcl Rotation": [0., 180., 0.]}, record("C", "OO", np.int64(9), np.int64(0)))
    records[2][2].append(record("Model", np.int64(9), "Model::Lamp", "Light"))
    project = Project()
    model = project.add("Lit.fbx", fbx_text(records), settings=f"ModelImporter:\n  meshes: {{importLights: {imports}}}")
    assert warnings(project, instance(7, model)) == expected


def test_the_first_part_of_a_mesh_that_unity_split_stands_for_the_whole():
    project = Project()
    parts = "ModelImporter:\n  fileIDToRecycleName:\n    4300000: Right_MeshPart0\n    4300002: Right_MeshPart1\n"
    model = project.add("Two.obj", MODEL, settings=parts)
    objects = (game_object(10, "First", *drawn(project.blue, mesh=Ref(4300000, model.guid))) +
               game_object(20, "Second", *drawn(project.red, mesh=Ref(4300002, model.guid)), parent=10))
    assert shown(project.prefab(objects)) == {(1, 0): BLUE}


CORNERS = [(-.5, -.5, 0), (-.5, .5, 0), (.5, .5, 0), (.5, -.5, 0)]
VERTEX_COLOURS = """Shader "Colours" { SubShader { Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
void vert(inout float4 at : POSITION, inout float4 colour : COLOR) { at = UnityObjectToClipPos(at); }
float4 frag(float4 at : SV_POSITION, float4 colour : COLOR) : SV_Target { return colour; }
ENDCG } } }"""


def mesh_asset(channels, data, **fields):
    """A square. `channels` has a stream, an offset, a format and a dimension by each one's number."""
    count = 14 if max(channels) > 7 or "m_BonesAABB" in fields else 8
    listed = [dict(zip(("stream", "offset", "format", "dimension"), channels.get(i, (0,) * 4))) for i in range(count)]
    return Saved(43, 4300000, "Mesh", {
        "m_Name": "Square", "m_SubMeshes": [{"firstByte": 0, "indexCount": 4, "topology": 2}],
        "m_IndexBuffer": struct.pack("<4H", 0, 1, 2, 3),
        "m_VertexData": {"m_VertexCount": 4, "m_Channels": listed, "_typelessdata": data}, **fields})


def packed(numbers, bits, **fields):
    whole = sum(int(number) << bits * i for i, number in enumerate(numbers))
    data = whole.to_bytes(len(numbers) * bits // 8 + 1, "little")
    return {"m_NumItems": len(numbers), "m_Data": data, "m_BitSize": bits, **fields}


GREEN_MESHES = {
    "interleaved": mesh_asset({0: (0, 0, 0, 3), 2: (0, 12, 2, 1)},
                              b"".join(struct.pack("<3f4B", *at, *GREEN, 255) for at in CORNERS)),
    "in streams": mesh_asset({0: (0, 0, 1, 3), 3: (1, 0, 4, 4)},
                             np.array(CORNERS, "<f2").tobytes() + bytes(8) + struct.pack("<4H", 0, 65535, 0, 65535) * 4,
                             m_BonesAABB=[]),
    "compressed": mesh_asset({0: (0,) * 4}, b"", m_CompressedMesh={
        "m_Vertices": packed((np.ravel(CORNERS) + .5) * 2, 3, m_Start=-.5, m_Range=3.5),
        "m_FloatColors": packed([0, 1, 0, 1] * 4, 1, m_Start=0., m_Range=1.), "m_Triangles": packed([0, 1, 2, 3], 2)}),
}


@pytest.mark.parametrize("layout", GREEN_MESHES)
def test_a_mesh_asset_is_read_alone_or_embedded(project, layout):
    shader = project.add("Colours.shader", VERTEX_COLOURS, 4800000)
    project.add("Square.asset", [GREEN_MESHES[layout]])
    objects = game_object(10, "Root", *drawn(Ref(5), mesh=Ref(4300000))) + [GREEN_MESHES[layout], material(shader, 5)]
    assert shown(project.prefab(objects)) == {(0, 0): GREEN}
    assert shown(project.prefab([], mesh="Assets/Square.asset", material={"shader": "Colours"})) == {(0, 0): GREEN}


def test_a_skinned_mesh_follows_the_bones_and_shapes_that_the_prefab_gives(project):
    identity = {f"e{row}{column}": float(row == column) for row in range(4) for column in range(4)}
    rise = {"vertices": [{"vertex": vector((0, 4, 0)), "index": i} for i in range(4)],
            "shapes": [{"firstVertex": 0, "vertexCount": 4}], "fullWeights": [100.],
            "channels": [{"name": "Rise", "frameIndex": 0, "frameCount": 1}]}
    mesh = mesh_asset({0: (0, 0, 0, 3), 13: (0, 12, 10, 1)}, b"".join(struct.pack("<3fI", *at, 1) for at in CORNERS),
                      m_BonesAABB=[], m_BindPose=[identity, identity], m_Shapes=rise)
    skin = {"m_Mesh": project.add("Skin.asset", [mesh], 4300000), "m_Materials": [project.red],
            "m_Bones": [Ref(11), Ref(21)], "m_BlendShapeWeights": [25.]}
    objects = game_object(10, "Root") + game_object(20, "Bone", parent=10, at=(2, 0, 0)) + [
        component(12, 10, (137, "SkinnedMeshRenderer", skin))]
    assert shown(project.prefab(objects)) == {(2, 1): RED}
    assert shown(project.prefab(objects, blend_shapes={"Rise": 75})) == {(2, 3): RED}


SHEET = """TextureImporter:
  fileIDToRecycleName:
    21300002: Old
  textureSettings: {filterMode: 0}
  spriteMode: %d
  spritePixelsToUnits: 1
  alignment: 9
  spritePivot: {x: 0.5, y: 0.5}
  spriteBorder: {x: 1, y: 0, z: 1, w: 0}
  spriteSheet:
    sprites:
    - {name: Old, rect: {x: 1, y: 0, width: 1, height: 1}}
    - {name: New, internalID: -9, rect: {x: 1, y: 0, width: 2, height: 1}, alignment: 9, pivot: {x: 0.25, y: 0.5}}
"""


def sprite(project, mode=1, number=21300000, **fields):
    picture = project.add(f"Sheet{len(project.files)}.png", png(RED, GREEN, BLUE), number, SHEET % mode)
    return 212, "SpriteRenderer", {"m_Sprite": picture, "m_Materials": [SPRITE_MATERIAL], **fields}


@pytest.mark.parametrize("fields, expected", [
    ({}, {-1: RED, 0: GREEN, 1: BLUE}),
    ({"m_FlipX": True, "m_Color": colour(1, 0, 1)}, {1: RED, -1: BLUE}),
    ({"mode": 2, "number": 21300002}, {0: GREEN}),
    ({"mode": 2, "number": -9}, {0: GREEN, 1: BLUE}),
    ({"m_DrawMode": 1, "m_Size": vector((5, 1))}, {-2: RED, -1: GREEN, 0: GREEN, 1: GREEN, 2: BLUE}),
    ({"m_DrawMode": 2, "m_Size": vector((5, 1))}, {-2: RED, -1: GREEN, 0: GREEN, 1: GREEN, 2: BLUE}),
])
def test_sprites_are_cut_placed_tinted_and_sliced(fields, expected):
    project = Project()
    picture = project.prefab(game_object(10, "Root", sprite(project, **fields)))
    assert shown(picture) == {(x, 0): rgb for x, rgb in expected.items()}


@pytest.mark.parametrize("time, expected", [(0, {0: GREEN}), (1 / 12, {0: GREEN, 1: BLUE}), (1.05, {0: GREEN})])
def test_a_clip_turns_a_sprites_pages(time, expected):
    project = Project()
    pages = [{"time": start, "value": sprite(project, 2, number)[2]["m_Sprite"]}
             for start, number in [(0.0, 21300002), (0.083333336, -9)]]
    project.add("Flip.anim", anim(1, m_PPtrCurves=[{"curve": pages, "attribute": "m_Sprite", "classID": 212}]))
    request, files = project.prefab_request(game_object(10, "Root", sprite(project)), animation="Flip.anim")
    assert shown(render(request | {"time": time}, files, "--strict")) == {(x, 0): rgb for x, rgb in expected.items()}


@pytest.mark.parametrize("space", ["linear", "gamma"])
@pytest.mark.parametrize("time, green", [(0, 255), (1, 127.5)])
def test_a_clip_tints_a_sprite(space, time, green):
    project = Project()
    project.add("Fade.anim", anim(2, m_FloatCurves=[curve("", 212, "m_Color.g", (0, 1), (2, 0))]))
    objects = game_object(10, "Root", sprite(project, m_Color=colour(1, 0, 0)))
    request, files = project.prefab_request(objects, animation="Fade.anim")
    picture = render(request | {"time": time, "color_space": space}, files, "--strict")
    assert shown(picture) == {(-1, 0): RED, (0, 0): pytest.approx((0, green, 0), abs=1)}


def test_sorting_layers_and_orders_come_before_distance():
    project = Project()
    project.settings("TagManager", 78, m_SortingLayers=[{"uniqueID": 4000000000}, {"uniqueID": 0}])
    white = {"m_Sprite": Ref(7482667652216324306, "311925a002f4447b3a28927169b83ea6")}
    objects = (game_object(10, "Root", sprite(project)) +
               game_object(20, "Far", sprite(project, m_SortingOrder=1, **white), parent=10, at=(1, 0, 5)) +
               game_object(30, "Near", sprite(project, m_SortingOrder=9, m_SortingLayerID=-294967296, **white),
                           parent=10, at=(-1, 0, -5)))
    assert shown(project.prefab(objects)) == {(-1, 0): RED, (0, 0): GREEN, (1, 0): WHITE}


def test_a_staged_prefab_that_the_sky_would_cover_gets_a_plain_background():
    project = Project()
    shader = project.add("Cloud.shader", flat_shader("float4(1, 0, 0, 1)", state="ZWrite Off"), 4800000)
    project.add("Cloud.prefab", game_object(10, "Cloud", *drawn(project.add("Cloud.mat", [material(shader)], 2100000))))
    picture = render({"mesh": "Assets/Cloud.prefab", "width": 32, "height": 32}, project.files, "--strict")
    assert tuple(picture[16, 16, :3]) == RED
