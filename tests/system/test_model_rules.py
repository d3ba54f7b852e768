"""What each model format says, and Unity's import settings, in files that are easy to misread."""
import numpy as np
import pytest

from model_files import CORNERS, Gltf, fbx_binary, fbx_square, fbx_text, record
from program import inspect, refusal, render, run_render
from samples import png
from test_model_files import COLOUR, FACE, NORMAL, SQUARE, TANGENT, UV0, UV1, cells, gltf_square, near, scene


def layer(kind, mapping, name, values, **indices):
    return record(f"LayerElement{kind}", 0, record("MappingInformationType", mapping), record(name, values),
                  record("ReferenceInformationType", "IndexToDirect" if indices else "Direct"),
                  *[record(key, items) for key, items in indices.items()])


def fbx(*layers, transform=None, objects=(), links=(), meta=None):
    """The square is the model 1, with the geometry 2 and the material 3."""
    records = fbx_square(7400, {}, transform or {})
    records[2][2][1][2].extend(layers)
    records[2][2].extend(objects)
    records[3][2].extend(
        record("C", "OP" if rest else "OO", np.int64(child), np.int64(parent), *rest) for child, parent, *rest in links)
    return {"a.fbx": fbx_binary(records), **({"a.fbx.meta": f"ModelImporter: {meta}\n"} if meta else {})}


def properties(**values):
    return record(
        "Properties70", *[
            record("P", name.replace("_", " "), "", "", "",
                   *np.atleast_1d(value).astype(float).tolist()) for name, value in values.items()])


def thing(kind, number, name, subkind, *children):
    return record(kind, np.int64(number), f"{kind}::{name}", subkind, *children)


@pytest.mark.parametrize("mapping, count", [("AllSame", 1), ("ByPolygon", 1), ("ByVertice", 4), ("ByPolygonVertex", 4)])
def test_an_fbx_layer_may_be_mapped_in_any_way(mapping, count):
    files = fbx(layer("Normal", mapping, "Normals", [0.6, 0.0, 0.8] * count),
                layer("Color", mapping, "Colors", [0.0] * 4 + [0.8, 0.4, 0.2, 1.0], ColorIndex=[1] * count))
    assert [cells(files, show) for show in (NORMAL, COLOUR)] == [{(-1, 0): near(0.2, 0.5, 0.9)}, {(-1, 0):
                                                                                                  near(0.8, 0.4, 0.2)}]


@pytest.mark.parametrize("settings, show, usual, changed", [
    ("tangentSpace: {normalImportMode: 1}", NORMAL, (0.2, 0.5, 0.9), (0.5, 0.5, 1)),
    ("tangentSpace: {tangentImportMode: 0}", TANGENT, (0.1, 0.5, 0), (0.5, 1, 0)),
    ("meshes: {swapUVChannels: 1}", UV1, (0.25, 0.75, 0), (0.5, 0.5, 0))])
def test_import_settings_for_normals_tangents_and_uvs(settings, show, usual, changed):
    layers = [
        layer("Normal", "AllSame", "Normals", [0.6, 0.0, 0.8]),
        layer("Tangent", "AllSame", "Tangents", [0.0, 1.0, 0.0]),
        layer("UV", "ByVertice", "UV", [0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0]),
        layer("UV", "AllSame", "UV", [0.25, 0.75])]
    assert cells(fbx(*layers), show) == {(-1, 0): near(*usual)}
    assert cells(fbx(*layers, meta=f"{{{settings}}}"), show) == {(-1, 0): near(*changed)}


# A flat square, and twice its area sloping 36.87 degrees away from its top edge.
ROOF = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 1 2.6 -1.2\nv 0 2.6 -1.2\n{}f 1 2 3 4\n{}f 4 3 5 6\n"


@pytest.mark.parametrize("groups, settings, share", [
    (("", ""), "", 2), (("", ""), "normalCalculationMode: 1", 1), (("", ""), "normalSmoothAngle: 30", 0),
    (("s 1\n", "s 2\n"), "", 0), (("s 1\n", ""), "normalSmoothAngle: 30, normalSmoothingSource: 1", 1),
    (("s off\n", ""), "normalSmoothingSource: 2", 1)])
def test_calculated_normals_follow_the_angle_the_weighting_and_smoothing_groups(groups, settings, share):
    files = {"a.obj": ROOF.format(*groups)}
    if settings:
        files["a.obj.meta"] = f"ModelImporter: {{tangentSpace: {{{settings}}}}}\n"
    ridge = np.array([0, 0, 1]) + share * np.array([0, 0.6, 0.8])
    middle = ([0, 0, 1] + ridge / np.linalg.norm(ridge)) / 2
    assert cells(files, NORMAL)[-1, 0] == near(*(middle / 2 + 0.5))


def test_tangents_are_weighted_by_angle_and_split_where_uvs_mirror():
    """At the first corner, u runs along +X in a triangle of 45 degrees and along (3, 1) in one of 90."""
    fan = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv -4 4 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt {}\nf 1/1 2/2 3/3\nf 1/1 3/3 4/4\n"

    def at_first_corner(last_uv):
        request, files = scene({"a.obj": fan.format(last_uv)}, TANGENT, side=64)
        request["camera"]["orthographic_size"] = 0.01
        return list(render(request, files)[28, 50, :3])

    summed = 45 * np.array([-1, 0]) + 90 * np.array([-3, 1]) / 10 ** 0.5
    assert at_first_corner("1 2") == near(*(summed / np.linalg.norm(summed) / 2 + 0.5), 0)
    assert at_first_corner("1 0") == near(0, 0.5, 0)


def test_a_concave_face_is_cut_within_its_outline():
    corners = [(2, 1), (1, 1), (1, 2), (0, 2), (0, 0), (2, 0)]
    text = "".join(f"v {x} {y} 0\n" for x, y in corners) + "f 1 2 3 4 5 6\n"
    assert set(cells({"a.obj": text})) == {(-1, 0), (-2, 0), (-1, 1)}


@pytest.mark.parametrize("inherit, expected", [(1, 4), (2, 1)])
def test_an_fbx_node_may_ignore_its_parents_scale(inherit, expected):
    parent = thing("Model", 9, "Parent", "Null", properties(Lcl_Scaling=[2, 2, 2]))
    assert len(cells(fbx(transform={"InheritType": inherit}, objects=[parent], links=[(9, 0), (1, 9)]))) == expected


def test_an_fbx_rotation_has_its_order_and_its_turns_before_and_after():
    transform = {
        "RotationActive": 1, "RotationOrder": 5, "Lcl Rotation": [90.0, 0.0, 90.0], "PreRotation": [-90.0, 0.0, 0.0],
        "PostRotation": [0.0, 0.0, -90.0], "RotationOffset": [0.0, 300.0, 0.0]}
    assert set(cells(fbx(transform=transform))) == {(0, 2)}


def test_an_invisible_fbx_node_is_hidden_if_visibility_is_imported():
    assert not cells(fbx(transform={"Visibility": 0.0}))
    assert cells(fbx(transform={"Visibility": 0.0}, meta="{meshes: {importVisibility: 0}}"))


def test_an_fbx_shape_has_its_saved_weight_and_passes_through_its_steps():
    def step(number, offset):
        return thing("Geometry", number, "", "Shape", record("Indexes", [0, 1, 2, 3]), record("Vertices", offset * 4))

    files = fbx(
        objects=[
            thing("Deformer", 4, "", "BlendShape"),
            step(6, [0.0, 200.0, 0.0]),
            step(7, [200.0, 0.0, 0.0]),
            thing("Deformer", 5, "Arc", "BlendShapeChannel", record("DeformPercent", 100.0),
                  record("FullWeights", [40.0, 100.0]))], links=[(4, 2), (5, 4), (6, 5), (7, 5)])
    assert set(cells(files)) == {(-3, 0)}
    assert [set(cells(files, blend_shapes={"Arc": weight})) for weight in (20, 40, 70)] == [{(-1, 1)}, {(-1, 2)},
                                                                                            {(-2, 1)}]


def test_an_fbx_skin_follows_its_bone_from_where_it_was_bound():
    bound = np.eye(4)
    bound[3, 1] = -100
    files = fbx(
        objects=[
            thing("Model", 9, "Bone", "LimbNode", properties(Lcl_Translation=[100, 300, 0])),
            thing("Deformer", 4, "", "Skin"),
            thing("Deformer", 5, "", "Cluster", record("Indexes", [0, 1, 2, 3]), record("Weights", [0.5] * 4),
                  record("Transform",
                         bound.flatten().tolist()))], links=[(9, 0), (4, 2), (5, 4), (9, 5)])
    assert set(cells(files)) == {(-2, 2)}


def own_colour(files):
    request, files = scene(files)
    request |= {"objects": [{"mesh": "a.fbx"}], "lights": [], "ambient": "#ffffff"}
    return render(request, files)[3, 4, :3].astype(int)


def unlit(*colour):
    parts = ", ".join(f"{name}: {value}" for name, value in zip("rgba", [*colour, 1]))
    return ("Material:\n  m_Shader: {fileID: 10755, guid: 0000000000000000f000000000000000}\n"
            f"  m_SavedProperties:\n    m_Colors:\n    - _Color: {{{parts}}}\n")


@pytest.mark.parametrize("materials, name", [
    (None, "Paint"), ("{materialName: 0}", "brick"), ("{materialName: 1}", "Paint"), ("{materialName: 2}", "a-Paint"),
    ("{materialName: 0, materialLocation: 1}", "Paint"), ("{importMaterials: 0}", None)])
def test_a_slots_mat_is_named_as_the_meta_file_says(materials, name):
    files = fbx(objects=[thing("Texture", 8, "", "", record("RelativeFilename", "maps\\brick.png"))],
                links=[(8, 3, "DiffuseColor")], meta=materials and f"{{materials: {materials}}}")
    files |= {f"Materials/{stem}.mat": unlit(0, int(stem == name), 1) for stem in ("Paint", "brick", "a-Paint")}
    colour = own_colour(files)
    assert list(colour) == [0, 255, 255] if name else colour.min() > 200


def test_an_fbxs_own_colour_has_neither_its_factor_nor_the_vertices():
    def look(factor, *layers):
        records = fbx_square(7400, {}, {})
        records[2][2][1][2].extend(layers)
        records[2][2][2][2][0] = properties(DiffuseColor=[0.8, 0.4, 0], DiffuseFactor=factor)
        return list(own_colour({"a.fbx": fbx_text(records)}))

    assert look(0.2, layer("Color", "AllSame", "Colors", [0.0, 0.0, 1.0, 1.0])) == look(1)
    assert (look(1)[0] - look(1)[2]) == pytest.approx(2 * (look(1)[1] - look(1)[2]), abs=3)


def test_gltf_accessors_may_be_normalised_strided_sparse_or_empty():
    model = gltf_square()
    view = model.view(np.array([[51, 102, 9, 9]] * 4, np.uint8).tobytes())
    model.json["bufferViews"][view]["byteStride"] = 4
    sparse = {"count": 4, "indices": {"bufferView": model.view(bytes(range(4))), "componentType": 5121},
              "values": {"bufferView": model.view(np.array([[0, 2, 0]] * 4, np.float32).tobytes())}}
    first = len(model.json["accessors"])
    model.json["accessors"] += [{
        "bufferView": view, "componentType": 5121, "normalized": True, "type": "VEC2", "count":
        4}, *[{"componentType": 5126, "type": "VEC3", "count": 4, **more} for more in ({}, {"sparse": sparse})]]
    primitive = model.json["meshes"][0]["primitives"][0]
    primitive["attributes"]["TEXCOORD_0"] = first
    primitive["targets"] = [{"POSITION": first + 1}, {"POSITION": first + 2}]
    model.json["nodes"][0]["weights"] = [1, 1]
    assert cells({"a.glb": model.binary()}, UV0) == {(-1, 2): near(0.2, 0.6, 0)}


@pytest.mark.parametrize("mode, order", [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_gltf_strips_and_fans(mode, order):
    model = Gltf()
    primitive = model.square(POSITION=[[2 * x, 2 * y, 0] for x, y, _ in np.array(CORNERS)[order]])
    primitive["mode"] = mode
    del primitive["indices"]
    assert len(cells({"a.glb": model.binary()})) == 4


def test_a_gltf_without_normals_is_flat():
    model = gltf_square(POSITION=[[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 1]])
    assert cells({"a.glb": model.binary()}, NORMAL)[-2, 0] == near(0.5, 0.5, 1)


def test_an_unknown_gltf_extension_is_refused_if_required_and_otherwise_named():
    model = gltf_square()
    model.json["extensionsUsed"] = ["KHR_materials_transmission", "KHR_materials_variants"]
    said = run_render(*scene({"a.glb": model.binary()})).stderr
    assert b"KHR_materials_transmission" in said and b"variants" not in said
    model.json["extensionsRequired"] = ["ACME_magic"]
    assert "ACME_magic" in refusal(*scene({"a.glb": model.binary()}))
    model.json["extensionsRequired"] = model.json["extensionsUsed"] = ["KHR_lights_punctual"]
    done = run_render(*scene({"a.glb": model.binary()}))
    assert not done.returncode and b"skips the glTF extension KHR_lights_punctual" in done.stderr


@pytest.mark.parametrize("text", [
    "  v .0 0 0\nv +1 0 0 # one\n\tv 1e0 1. 0 1\nv 0 1 -.0\nf 1 2 \\\n 3 4 # face\n",
    SQUARE.replace("\n", "\r") + "f -4/-4 -3/-3 -2/-2 -1/-1\r", SQUARE + "vn 0 0 1\nf 1//1 2//1 3//1\nf 1 3 4\n"])
def test_an_obj_as_people_write_it(text):
    assert cells({"a.obj": text}, NORMAL) == {(-1, 0): near(0.5, 0.5, 1)}


@pytest.mark.parametrize("options, channel", [("", 1), ("-s 0.25 1", 0), ("-clamp on -o 9 0 0 -bm 2", 2)])
def test_a_maps_options_come_before_its_name(options, channel):
    files = {"a.obj": f"mtllib a.mtl\n{SQUARE}usemtl A\n{FACE}", "a.mtl": f"newmtl A\nmap_Kd {options} b 1.png \n",
             "b 1.png": png((255, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 255))}
    assert list(render(*scene(files, side=72))[31, 40, :3]) == near(*np.eye(3)[channel])


def test_an_objs_groups_and_objects_are_nodes():
    files = {"a.obj": f"{SQUARE}o Big box\n{FACE}g Lid\nv 0 2 0\nv 1 2 0\nf 4 3 6 5\n"}
    assert inspect(*scene(files))["nodes"] == ["Big box", "Lid"]
    assert set(cells(files, hide=["Big box"])) == {(-1, 1)}
