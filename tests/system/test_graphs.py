"""Shader Graph files: both formats, targets, properties, subgraphs, custom functions, refusals and limits."""
import base64
import io
import json
import uuid
import zipfile

import numpy as np
import pytest

from graphs import (Node, Part, asset, call, check, constant, digest, function, graph, prop, read, subgraph, vector,
                    with_metas)
from program import inspect, refusal, render, run, write_files
from scenes import FRONT, X, Y, assert_light, draw, material, png, quad, to_linear
from service import Server
from test_urp_materials import ALBEDO, COLOUR, SUN, physical

GREY, ORANGE = (0.5, 0.5, 0.5), (1, 0.5, 0.25)
TINT = prop("Color", "_Tint", (*ORANGE, 1))
POINTER = "version https://git-lfs.github.com/spec/v1\n"
GRAPH = {"material": {"shader": "G.shadergraph"}}


def draw_graph(text, files=None, surface=None, more=(), **fields):
    subject = quad(surface or material("G.shadergraph"))
    return draw([subject, *more], with_metas({"G.shadergraph": text, **(files or {})}), **fields)


def refuse_graph(text, files=None, *flags):
    return refusal(GRAPH, with_metas({"G.shadergraph": text, **(files or {})}), *flags)


def mat(floats="", colours="", textures="", more=""):
    return (f"%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Name: M\n{more}"
            f"  m_Shader: {{fileID: -6465566751694194690, guid: {digest('G.shadergraph')}, type: 3}}\n"
            f"  m_SavedProperties:\n    m_TexEnvs:\n{textures}    m_Floats:\n{floats}    m_Colors:\n{colours}")


def draw_mat(text, saved, files=None, **fields):
    return draw_graph(text, {"M.mat": saved, **(files or {})}, {"mat": "M.mat"}, **fields)


def add(*inputs):
    return Node("Add", "d0 d1 > d2", *inputs)


def left_half():
    return Node("Step", "d0 d1 > d2", Node("Split", "d0 > s1", Node("UV", "> 40")), 0.5)


@pytest.mark.parametrize("target", ["UniversalUnlit", "BuiltInUnlit", "UnlitMaster", "UniversalSpriteUnlit",
                                    "UniversalSpriteLit", "UniversalCanvas"])
def test_an_unlit_target_shows_its_colour(target):
    assert_light(draw_graph(graph(target, BaseColor=read(TINT, "4"))), to_linear(ORANGE))


@pytest.mark.parametrize("target", ["SpriteUnlitMaster", "SpriteLitMaster"])
def test_an_old_sprite_has_its_alpha_in_its_colour(target):
    picture = draw_graph(graph(target, SpriteColor=constant(*ORANGE, 0.5)), background=[0, 0, 1])
    assert_light(picture, (np.array(ORANGE) + [0, 0, 1]) / 2)


@pytest.mark.parametrize("target", ["UniversalLit", "PBRMaster"])
def test_a_lit_graph_follows_urps_formula(target):
    bump = np.array([0.3, 0.2, 1]) / np.linalg.norm([0.3, 0.2, 1])
    text = graph(target, BaseColor=tuple(ALBEDO), Metallic=0.25, Smoothness=0.6, NormalTS=constant(*bump),
                 Emission=(0.1, 0, 0), Occlusion=1)
    assert_light(draw_graph(text, lights=[SUN]), physical(ALBEDO, 0.25, 0.6, bump * [1, 1, -1]) + [0.1, 0, 0])


def test_the_specular_workflow_and_normals_in_world_space():
    options = {"m_WorkflowMode": 0, "m_NormalDropOffSpace": 2}
    text = graph("UniversalLit", options, BaseColor=(0, 0, 0), Specular=tuple(ALBEDO), Smoothness=0.5,
                 NormalWS=constant(0.6, 0, -0.8))
    assert_light(draw_graph(text, lights=[SUN]), physical(ALBEDO, 1, 0.5, np.array([0.6, 0, -0.8])))


def test_the_built_in_target_is_lit_and_shadowed_as_a_standard_surface_is():
    lights = [{**SUN, "shadows": True}, {"type": "point", "position": [0.5, 0.5, -1], "range": 4}]
    files = {"G.shadergraph": graph("BuiltInLit", BaseColor=ORANGE, Metallic=0, Smoothness=0.6), "S.shader": """
        Shader "S" { SubShader { CGPROGRAM
        #pragma surface paint Standard addshadow fullforwardshadows
        #pragma target 3.0
        struct Input { float3 worldPos; };
        void paint(Input at, inout SurfaceOutputStandard o) { o.Albedo = float3(1, 0.5, 0.25); o.Smoothness = 0.6; }
        ENDCG } }"""}

    def scene(surface):
        return draw([quad(surface), quad(surface, (-0.5, 0, -1), 0.5)], files, lights=lights,
                    ambient=[0.3] * 3).astype(int)

    standard = scene(material("S.shader"))
    assert abs(scene(material("G.shadergraph")) - standard).max() <= 2 and np.ptp(standard[..., 0]) > 60


def test_a_graph_with_both_targets_serves_both_pipelines():
    files = {"G.shadergraph": graph("BuiltInUnlit UniversalUnlit", BaseColor=ORANGE)}
    for pipeline in ("builtin", "urp"):
        assert_light(draw([quad(material("G.shadergraph"))], files, pipeline=pipeline), ORANGE)
    assert inspect(GRAPH, {"G.shadergraph": graph(BaseColor=ORANGE)})["pipeline"] == "urp"


def test_the_built_in_target_has_depth_and_inverse_projections():
    def product(number, value):
        return Node("Multiply", "x0 x1 > x2", Node("TransformationMatrix", "> C0", m_MatrixType=number), value)

    check([(product(7, product(6, constant(1, 2, 3))), (1, 2, 3, 1)),
           (Node("SceneDepth", "w0 > s1", m_DepthSamplingMode=2), 8)], within=2e-3, target="BuiltInUnlit",
          behind=[quad(material("Standard"), (0, 0, 3), 40)],
          extra={"options": {"m_SurfaceType": 1, "m_CastShadows": 0}},
          camera={"position": [0, 0, -5], "rotation": [0, 0, 0], "fov": 20, "near": 1, "far": 20})


@pytest.mark.parametrize("target, mode, expected", [
    ("UniversalUnlit", 0, 0.25 * 0.8 + 0.75 * 0.2), ("UniversalUnlit", 1, 0.8 + 0.75 * 0.2),
    ("UniversalUnlit", 2, 0.25 * 0.8 + 0.2), ("UniversalUnlit", 3, (0.25 * 0.8 + 0.75) * 0.2),
    ("BuiltInUnlit", 0, 0.25 * 0.8 + 0.75 * 0.2), ("UnlitMaster", 1, 0.25 * 0.8 + 0.75 * 0.2),
    ("UnlitMaster", 2, 0.8 + 0.2), ("UnlitMaster", 3, 0.8 * 0.2)])
def test_blend_modes(target, mode, expected):
    text = graph(target, {"m_SurfaceType": 1, "m_AlphaMode": mode}, BaseColor=(0.8,) * 3, Alpha=0.25)
    assert_light(draw_graph(text, background=[0.484529] * 3), expected)


@pytest.mark.parametrize("target, options, is_cut", [
    ("UniversalUnlit", {"m_AlphaClip": True}, True), ("UniversalUnlit", {}, False), ("UnlitMaster", {}, True),
    ("BuiltInUnlit", {"m_AlphaClip": True}, True)])
def test_alpha_clipping(target, options, is_cut):
    text = graph(target, options, BaseColor=(1, 1, 1), Alpha=left_half(), AlphaClipThreshold=0.5)
    assert_light(draw_graph(text), ((X < 0) | (not is_cut))[..., None])


@pytest.mark.parametrize("target, options, sides", [
    ("UniversalUnlit", {}, (1, 0)), ("UniversalUnlit", {"m_RenderFace": 1}, (0, 0.5)),
    ("UniversalUnlit", {"m_RenderFace": 0}, (1, 0.5)), ("UnlitMaster", {"m_TwoSided": True}, (1, 0.5))])
def test_which_faces_are_drawn(target, options, sides):
    text = graph(target, options, BaseColor=Node("Branch", "b0 d1 d2 > d3", Node("IsFrontFace", "> b0"), 1, 0.5))
    for angle, expected in zip((0, 180), sides):
        assert_light(draw([quad(material("G.shadergraph"), rotation=[0, angle, 0])], {"G.shadergraph": text}), expected)


@pytest.mark.parametrize("target, wall",
                         [("UniversalLit", "Universal Render Pipeline/Lit"), ("BuiltInLit", "Standard")])
def test_shadows_follow_displacement_and_clipping(target, wall):
    """The card is out of sight. Moved and cut, it shades x from -0.5 to 0 and y from 0 to 1."""
    def shade(**options):
        text = graph(target, {"m_AlphaClip": True, **options}, Alpha=left_half(), AlphaClipThreshold=0.5,
                     Position=add(Node("Position", "> 30", m_Space=0), constant(0, 0.5, 0)))
        return draw([quad(material(wall)), quad(material("G.shadergraph"), (-2, 0, -2), 1)], {"G.shadergraph": text},
                    lights=[{**SUN, "rotation": [0, 45, 0], "shadows": True}])[..., 0] < 60

    inside, outside = (abs(X + 0.25) < 0.15) & (abs(Y - 0.5) < 0.4), (abs(X + 0.25) > 0.35) | (Y < -0.1)
    assert shade()[inside].all() and not shade()[outside].any() and not shade(m_CastShadows=False).any()


def test_a_fullscreen_graph_is_an_image_effect():
    source = Node("UniversalSampleBuffer", "w0 > 42", m_BufferType=2)
    files = {"G.shadergraph": graph("UniversalFullscreen", BaseColor=Node("OneMinus", "d0 > d1", source))}
    wall = quad(material("Universal Render Pipeline/Unlit", _BaseColor=COLOUR), (0, 1, 0))
    assert_light(draw([wall], files, post=[material("G.shadergraph")]), 1 - ALBEDO * (Y > 0)[..., None])
    plain = {"G.shadergraph": graph("UniversalFullscreen", BaseColor=ORANGE)}
    assert inspect(GRAPH, plain)["staging"] == "image-effect"


def test_an_unlit_graph_that_its_author_previews_on_a_quad_is_shown_flat():
    preview = {"serializedMesh": {"m_SerializedMesh": json.dumps({"mesh": {"fileID": 10210, "type": 0}})}}
    stages = [inspect(GRAPH, {"G.shadergraph": graph(root=root, BaseColor=GREY)})["staging"]
              for root in ({}, {"m_PreviewData": preview})]
    assert stages == ["object", "sprite"]


def test_a_material_may_override_the_surface():
    text = graph(options={"m_AllowMaterialOverride": True}, BaseColor=(1, 1, 1), Alpha=0.25, AlphaClipThreshold=0.5)
    assert_light(draw_graph(text), 1)
    assert_light(draw_mat(text, mat(more="  m_ShaderKeywords: _ALPHATEST_ON\n")), 0)
    assert_light(draw_mat(text, mat("    - _SrcBlend: 5\n    - _DstBlend: 10\n",
                                    more="  m_ShaderKeywords: _SURFACE_TYPE_TRANSPARENT\n")), 0.25)


def test_properties_have_their_reference_names_and_kinds():
    parts = [prop("Vector1", "Vector1_1A", 1e-7, m_OverrideReferenceName="_Gain", m_Name='A "label"\n', m_FloatType=1,
                  m_RangeValues=vector([-1, 2])),
             prop("Boolean", "_On", True), prop("Color", "_Glow", (2, 3, 4, 1), m_ColorMode=1),
             prop("Vector2", "_Pan", (1, -2, 0, 0)), prop("Cubemap", "_Sky", {}), prop("Texture3D", "_Fog", {}),
             prop("Texture2D", "_Bumps", {}, m_DefaultType=3),
             prop("Vector1", "_Global", 5, m_GeneratePropertyBlock=False),
             prop("Vector1", "_Mode", 4, m_FloatType=3, m_EnumNames=["Near", "Far"], m_EnumValues=[0, 4])]
    report = inspect(GRAPH, {"G.shadergraph": graph(parts=parts, BaseColor=GREY)})
    listed = {item["name"]: item for item in report["properties"]}
    assert report["name"] == "Shader Graphs/G"
    assert list(listed) == ["_Gain", "_On", "_Glow", "_Pan", "_Sky", "_Fog", "_Bumps", "_Mode"]
    assert [listed["_Gain"][key] for key in ("label", "default", "min", "max")] == ["A 'label' ", 1e-7, -1, 2]
    assert listed["_Glow"]["hdr"] and listed["_On"]["toggle"] and listed["_Bumps"]["default"] == "bump"
    assert len(listed["_Mode"]["options"]) == 2


def test_an_unexposed_property_is_zero_until_it_is_set():
    text = graph(BaseColor=read(prop("Vector1", "_Global", 0.75, m_GeneratePropertyBlock=False)))
    assert_light(draw_graph(text), 0)
    assert_light(draw_graph(text, surface=material("G.shadergraph", _Global=0.25)), 0.25)


def test_a_property_may_name_one_of_the_pipelines_own_values():
    own = [prop("Vector4", "_MainLightColor", (0, 0, 0, 0), m_GeneratePropertyBlock=False),
           prop("Texture2D", "_CameraOpaqueTexture", {}, m_GeneratePropertyBlock=False)]
    text = graph(parts=own, options={"m_SurfaceType": 1},
                 BaseColor=add(read(own[0], "4"), Node("SceneColor", "w0 > 31")))
    assert_light(draw_graph(text, lights=[{**SUN, "intensity": 0.25}], background=[0, 0, 1]), (0.25, 0.25, 1))


def test_a_mat_sets_values_and_textures_over_the_graphs_defaults():
    texture = read(prop("Texture2D", "_Map", asset(digest("Red.png"))), "t")
    text = graph(BaseColor=add(Node("SampleTexture2D", "t1 u2 f3 > 40", texture), read(TINT, "4")))
    files = {"Red.png": png([[[0.6, 0, 0]]]), "Green.png": png([[[0, 0.6, 0]]])}
    blue = "    - _Tint: {r: 0, g: 0, b: 0.6, a: 1}\n"
    green = "    - _Map:\n        m_Texture: {fileID: 2800000, guid: %s, type: 3}\n" % digest("Green.png")
    assert_light(draw_mat(text, mat(colours=blue), files), to_linear([0.6, 0, 0.6]))
    assert_light(draw_mat(text, mat(colours=blue, textures=green), files), to_linear([0, 0.6, 0.6]))
    assert_light(draw_mat(text, mat(colours=blue, textures=green), {**files, "Green.png": POINTER}), 1)
    for lacking in ({}, {"Red.png": "damaged"}, {"Red.png": POINTER}):
        (warning,) = inspect(GRAPH, with_metas({"G.shadergraph": text, **lacking}))["warnings"]
        assert "texture for _Map" in warning and "is missing" in warning


def test_a_property_from_2018_is_named_by_either_hash_of_its_guid():
    nameless = prop("Vector1", "", 0)
    letters = base64.b64encode(uuid.UUID(nameless.id).bytes_le)
    older, lanes = 0, [5381, 5381]
    for place, letter in enumerate(letters):
        older, lanes[place % 2] = older * 31 + letter, lanes[place % 2] * 33 ^ letter
    for code in (older, lanes[0] + lanes[1] * 1566083941):
        saved = mat(f"    - Vector1_{code % 2 ** 32:X}: 0.25\n")
        assert_light(draw_mat(graph("UnlitMaster", BaseColor=read(nameless)), saved), 0.25)


@pytest.mark.parametrize("target", ["UniversalUnlit", "UnlitMaster"])
def test_keywords(target):
    entries = [{"id": 3 - i, "displayName": name, "referenceName": name} for i, name in enumerate("ABC")]
    switch = Part("ShaderKeyword", "_LIT_ON", m_Value=1)
    choice = Part("ShaderKeyword", "_KIND", m_KeywordType=1, m_Entries=entries, m_Value=1, m_KeywordDefinition=1)
    text = graph(target, BaseColor=add(Node("Keyword", "d1 d2 > d0", 0.5, 0, m_Keyword=switch),
                                       Node("Keyword", "d3 d2 d1 > d0", 0.1, 0.2, 0.3, m_Keyword=choice)))
    assert_light(draw_graph(text), 0.7)
    assert_light(draw_graph(text, surface=material("G.shadergraph", _LIT=0, _KIND=2)), 0.3)
    assert_light(draw_mat(text, mat(more="  m_ShaderKeywords: _KIND_A _LIT_ON\n")), 0.6)


def test_subgraphs_nest_in_either_format():
    first, second = prop("Vector3", "_A", (0, 0, 0)), prop("Vector1", "_B", 7)
    inner = subgraph("31 s2", add(read(first, "3"), read(second)), Node("UV", "> 40"), old=True)
    twice = call("Inner.shadersubgraph", "35 s-6 > 31", read(first, "3"), 10, takes=[first, second])
    files = with_metas({"Inner.shadersubgraph": inner, "Outer.ShaderSubGraph": subgraph("24", twice)})
    check([(call("Inner.shadersubgraph", "35 > 31", constant(1, 2), takes=[first]), (8, 9, 7)),
           (call("Inner.shadersubgraph", "> s2"), (np.arange(16) + 0.5) / 16),
           (call("Outer.ShaderSubGraph", "39 > 24", (1, 2, 3), takes=[first]), (11, 12))], files=files)


def test_a_subgraphs_dropdown_and_its_test_of_a_connection():
    given = prop("Vector1", "_In", 0)
    menu = Part("ShaderDropdown", "_Menu", m_Value=1,
                m_Entries=[{"id": 4, "displayName": "A"}, {"id": 2, "displayName": "B"}])
    files = with_metas({"S.shadersubgraph": subgraph(
        "s1 s2", Node("Dropdown", "d4 d2 > d0", 10, 20, m_Dropdown=menu),
        Node("BranchOnInputConnection", "k0 d1 d2 > d3", read(given), 1, 2))})
    plain = call("S.shadersubgraph", "s7 > s1 s2", 3, takes=[given])
    chosen = call("S.shadersubgraph", "s7 > s1 s2", constant(3), takes=[given], m_Dropdowns=["_Menu"],
                  m_DropdownSelectedEntries=["A"])
    check([(plain[1], 20), (plain[2], 2), (chosen[1], 10), (chosen[2], 1)], files=files)


def test_custom_functions_as_strings_and_files():
    files = with_metas({"T.png": png([[[1, 0, 1]]]), "Lib/F.hlsl": """
        void Pick_float(out float Out) { Out = 1; }
        void Pick_half(out half Out) { Out = 2; }
        void Only_half(half In, out half Out) { Out = In * _Gain; }"""})
    image = Node("Texture2DAsset", "> t0", m_Texture=asset(digest("T.png")))
    pair = function("Pair", "s0 > s1 22", "In A B", 3, body="A = In; // $precision\r\nB = $precision2(In, 4);")
    check([
        (pair[1], 3), (pair[2], (3, 4)), (function("Pair", "> s0", "Out", body="Out = 5;"), 5),
        (function("Pick", "> s0", "Out", file="Lib/F.hlsl"), 1),
        (function("Pick", "> s0", "Out", file="Lib/F.hlsl", m_Precision=2), 2),
        (function("Only", "s0 > s1", "In Out", 2, file="Lib/F.hlsl"), 12),
        (function("Whole", "t0 > 31", "T Out", image, body="Out = T.Sample(T.samplerstate, T.texelSize.xy);"),
         (1, 0, 1)),
        (function("Bare", "t0 f1 > 32", "T S Out", image, m_SGVersion=0, body="Out = SAMPLE_TEXTURE2D(T, S, 0);"),
         (1, 0, 1)),
        (function("Sun", "> 30", "Out",
                  body="#ifdef SHADERGRAPH_PREVIEW\nOut = 0;\n#else\nOut = GetMainLight().color;\n#endif"),
         (2, 2, 2)),
    ], files=files, extra={"parts": [prop("Vector1", "_Gain", 6)]}, lights=[{**SUN, "intensity": 2}])


def looped():
    first = add(0, 0)
    second = add(first, 1)
    first.sources[0] = second[2]
    return second


FAULTS = {
    'the node "Hologram" in G.shadergraph is of the type Hologram, which is not supported': Node("Hologram", "> s0"),
    f"needs a subgraph (GUID {digest('Lost')}) that is missing": call("Lost", "> s1"),
    f"needs a file of HLSL (GUID {digest('Lost')}) that is missing": function("F", "> s0", "Out", file="Lost"),
    'the node "Add" in G.shadergraph is part of a cycle': looped(),
    "makes a cycle: Self.shadersubgraph uses itself": call("Self.shadersubgraph", "> s1"),
    'the node "Hologram" in Bad.shadersubgraph': call("Bad.shadersubgraph", "> s1"),
    'the node "Typo" in Bad.shadersubgraph, on line': call("Bad.shadersubgraph", "> s2"),
    "is given a UnityTexture2D where it takes a float": add(Node("Texture2DAsset", "> t0"), 1),
}
FAULTY_FILES = {"Self.shadersubgraph": subgraph("s1", call("Self.shadersubgraph", "> s1")),
                "Bad.shadersubgraph": subgraph("s1 s2 s3", Node("Hologram", "> s0"),
                                               function("Typo", "> s0", "Out", body="Out = missing;"), 0.25)}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_names_its_node_and_file(message):
    assert message in refuse_graph(graph(BaseColor=FAULTS[message]), FAULTY_FILES)


def test_faults_that_reach_no_output_do_no_harm():
    text = graph(loose=FAULTS.values(), BaseColor=call("Bad.shadersubgraph", "> s3"), Metallic=Node("Hologram", "> s0"))
    assert_light(draw_graph(text, FAULTY_FILES), 0.25)


@pytest.mark.parametrize("text, message", [
    (graph("HDLit", BaseColor=GREY), "HDRP is not supported"), (graph("VfxMaster", BaseColor=GREY), "VfxMaster"),
    (graph("", BaseColor=GREY), "has no target"), (subgraph("s1", 0), "this is a subgraph"), ("", "not a Shader Graph"),
    ("{}", "no list of nodes"), ('{\n"m_Nodes": [],\n<<<<<<< HEAD\n}', "G.shadergraph:3:")], ids=range(7))
def test_what_is_not_a_graph_to_draw_is_refused(text, message):
    assert message in refuse_graph(text)


def test_a_decal_is_drawn_with_a_warning():
    assert "not projected" in inspect(GRAPH, {"G.shadergraph": graph("UniversalDecal", BaseColor=GREY)})["warnings"][0]


@pytest.mark.parametrize("target", ["UniversalUnlit", "UnlitMaster"])
def test_files_as_unity_and_editors_save_them(target):
    text = graph(target, BaseColor=Node("Minimum", "d0 d1 > d2", float("inf"), 0.25, m_Width=float("nan")))
    assert_light(draw_graph("\ufeff" + text.replace("\n", "\r\n")), 0.25)


def test_subgraphs_that_double_at_each_level_meet_the_limit():
    files = {f"{level}.shadersubgraph": subgraph("s1",
                                                 add(*(call(f"{level + 1}.shadersubgraph", "> s1") for _ in "ab")))
             for level in range(40)}
    files["40.shadersubgraph"] = subgraph("s1", 1)
    assert "--max-graph-nodes" in refuse_graph(graph(BaseColor=call("0.shadersubgraph", "> s1")), files)


def test_shared_results_are_written_once():
    value = Node("UV", "> 40")
    for _ in range(200):
        value = Node("Maximum", "d0 d1 > d2", value, value)
    assert inspect(GRAPH, {"G.shadergraph": graph(BaseColor=value)})["source"].count("max(") == 200


def test_the_generated_source_reads_well_and_draws_the_same():
    files = {"G.shadergraph": graph("UniversalLit", BaseColor=Node("OneMinus", "d0 > d1", read(TINT, "4")))}
    source = inspect(GRAPH, files)["source"]
    assert "float4 one_minus_1 = 1 - _Tint;" in source and "OUT.color.rgb = one_minus_1.xyz;" in source
    assert (render({"material": {"shader": "G.shader"}}, {"G.shader": source}) == render(GRAPH, files)).all()


def test_a_graph_is_found_by_its_shaders_name_and_in_a_zip():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as bundle:
        for name, text in with_metas({"A/Sea.ShaderGraph": graph(BaseColor=call("B/S.shadersubgraph", "> 31")),
                                      "B/S.shadersubgraph": subgraph("31", ORANGE)}).items():
            bundle.writestr(name, text)
    for name in ("Shader Graphs/Sea", "A/Sea.ShaderGraph"):
        request = {"camera": FRONT, "objects": [quad(material(name))], "width": 4, "height": 4,
                   "files": {"P.zip": "data:;base64," + base64.b64encode(packed.getvalue()).decode()}}
        assert_light(render(request), ORANGE)


def test_the_command_line_finds_subgraphs_in_local_packages_and_sees_them_change(tmp_path):
    write_files(tmp_path, {
        "Game/Assets/G.ShaderGraph": graph(BaseColor=call("Kit/S.shadersubgraph", "> 31")), "Kit/package.json": "{}",
        "Game/Packages/manifest.json": json.dumps({"dependencies": {"kit": "file:../../Kit"}})})
    for colour in (ORANGE, GREY):
        write_files(tmp_path, with_metas({"Kit/S.shadersubgraph": subgraph("31", colour)}))
        done = run("render", "Game/Assets/G.ShaderGraph", "--width", 9, "--height", 9, "--format", "rgba", "-o", "-",
                   cwd=tmp_path)
        assert_light(np.frombuffer(done.stdout, np.uint8).reshape(9, 9, 4)[4, 4], colour)
    assert run("batch", "Game", "-o", "out", "--width", 9, "--height", 9, cwd=tmp_path).returncode == 0
    assert list((tmp_path / "out").rglob("G.ShaderGraph.png"))


def test_a_librarys_graphs_are_drawn_but_never_shown(tmp_path):
    secret = subgraph("s1 s2", function("F", "> s0", "Out", body="Out = 0.25; // Swordfish"),
                      function("G", "> s0", "Out", body="Out = Swordfish;"))
    good, bad = (graph(BaseColor=call("S.shadersubgraph", f"> s{number}")) for number in (1, 2))
    write_files(tmp_path, with_metas({"S.shadersubgraph": secret, "Kept.shadergraph": good, "Broken.shadergraph": bad}))
    with Server("--library", tmp_path) as server:
        request = {"camera": FRONT, "objects": [quad(material("Kept.shadergraph"))], "width": 4, "height": 4}
        assert_light(server.render(request).picture(), 0.25)
        for asked in ({"material": {"shader": "Kept.shadergraph"}}, {"material": {"shader": "Broken.shadergraph"}},
                      *({**GRAPH, "files": {"G.shadergraph": text}} for text in (good, bad))):
            report = server.post("/v1/inspect", asked).json()
            assert "diagnostics" in report and "Swordfish" not in json.dumps(report)
