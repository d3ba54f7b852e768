"""What shows little is tried on other stages, from other sides and with sample values, as in a folder batch."""
import json

import numpy as np
import pytest

from program import inspect, render, run, write_files
from samples import flat_shader, mat, meta
from serialised import BUILT_IN_MESHES, Ref, Saved, as_text
from test_made_for import FILES, RED, entity, on_mesh, shader_tile
from test_thumbnails import BLEND, BLIT, displaced, redness, request_for

RED_ONLY = "float4(1, 0, 0, 1)"
DEPTH = '#include "UnityCG.cginc"\nsampler2D _CameraDepthTexture;'
FRAME = "sampler2D _MainTex; "


def found(request, **fields):
    """The report and the picture, which the report's scene must give too."""
    request = {**request, "find_stage": True, **fields}
    report, picture = inspect(request), render(request)
    assert np.array_equal(render(report["scene"], request["files"]), picture)
    return report, picture


def placed(colour, head="", state=""):
    """The expression has `world` and `screen`, and the mesh's coordinates are not read."""
    return f"""Shader "Tests/Placed" {{ SubShader {{ {state} Pass {{ CGPROGRAM
        #pragma vertex vertex
        #pragma fragment fragment
        {head}
        void vertex(inout float4 at : POSITION, out float3 world : TEXCOORD0, out float4 screen : TEXCOORD1) {{
            world = mul(unity_ObjectToWorld, at).xyz;
            at = UnityObjectToClipPos(at);
            screen = float4(at.xy * float2(0.5, 0.5 * _ProjectionParams.x) + at.w / 2, at.zw);
        }}
        float4 fragment(float3 world : TEXCOORD0, float4 screen : TEXCOORD1) : SV_Target {{ return {colour}; }}
        ENDCG }} }} }}"""


def lit_by(brightness, options="noforwardadd"):
    return f"""Shader "Tests/Lit" {{ SubShader {{ CGPROGRAM
        #pragma surface surf Own noambient {options}
        struct Input {{ float2 uv_MainTex; }};
        void surf(Input i, inout SurfaceOutput o) {{}}
        float4 LightingOwn(SurfaceOutput s, float3 light, float3 view, float fade) {{ return {brightness}; }}
        ENDCG }} Fallback "Diffuse" }}"""


SHADOW_ONLY = flat_shader("0").replace("Pass {", 'Pass { Tags { "LightMode" = "ShadowCaster" }')
WOBBLE = "tex2D(_GrabTexture, screen.xy / screen.w + 0.03 * sin(world.yx * 20))"
STAGES = {
    "shaded": (lit_by("dot(s.Normal, light)"), "object"),
    "plain": (lit_by("0.8"), "object"),
    "named for fog": (lit_by("0.8").replace("Tests/Lit", "Fog"), "object"),
    "fog": (lit_by("unity_FogColor * 0.01"), "fog"),
    "blended": (flat_shader("float4(1, 1, 1, 0.7)", state=BLEND), "backdrop"),
    "lamp": (lit_by("_WorldSpaceLightPos0.w * fade", ""), "lamp"),
    "backlight": (lit_by("saturate(-dot(view, light) - 0.5) * (1 - dot(s.Normal, view))"), "backlight"),
    "shadow": (lit_by("s.Normal.z < -0.75 && s.Normal.y > 0 ? fade : 1"), "shadow"),
    "band": (lit_by("dot(s.Normal, light) > -0.2"), "sidelight"),
    "world": (placed("length(world.xz - 2) < 1.5"), "ground"),
    "far": (placed("float4(1 - screen.www * _ProjectionParams.w, 1)")
            .replace("world = ", "world = 0 * _ScreenParams.x + "), "distance"),
    "glow": (flat_shader("float4(0.06 * uv, 0, 1)", state=BLEND.replace("OneMinusSrcAlpha", "One")), "dark"),
    "large": (placed("float4(1, 0, 0, screen.w > 12 && abs(world.x) < 4)", state=BLEND)
              .replace("world = ", "world = 0 * _ScreenParams.x + "), "backdrop"),
    "lens": (placed(WOBBLE, "sampler2D _GrabTexture;", 'Tags { "Queue" = "Transparent" } GrabPass {}'), "pattern"),
    "hull": (displaced("at.xyz * 0.1").replace("Pass {", "Pass { Cull Front"), "lining"),
    "caster": (SHADOW_ONLY, "floor")}


@pytest.mark.parametrize("source, stage", STAGES.values(), ids=STAGES)
def test_a_shader_finds_a_stage_that_shows_it(source, stage):
    report, _ = found(request_for(source))
    assert (report["staging"], report["warnings"]) == (stage, [])
    assert inspect(request_for(source))["staging"] in ("object", "backdrop")


@pytest.mark.parametrize("test", ["Ref 2 Comp Equal", "Ref 0 Comp NotEqual", "Ref 9 Comp Less",
                                  "Ref 13 ReadMask 12 Comp Equal"])
def test_a_stencil_test_gets_a_card_that_lets_it_pass(test):
    report, picture = found(request_for(flat_shader(RED_ONLY, state=f"Stencil {{ {test} }}")))
    assert report["staging"] == "stencil" and redness(picture)[20:44, 20:44].all()


@pytest.mark.parametrize("state", ["ColorMask 0", "Blend Zero One ZWrite Off Stencil { Ref 3 Pass Replace }"])
def test_a_mask_cuts_a_hole_in_a_card(state):
    report, picture = found(request_for(flat_shader("1", state=state)))
    assert report["staging"] == "mask" and picture[26:38, 26:38, 0].max() < 70 < picture[10, 10, 0]


def test_an_intersection_gets_something_to_cross():
    gap = "LinearEyeDepth(tex2D(_CameraDepthTexture, screen.xy / screen.w).r) - screen.w"
    request = request_for(placed(f"float4(1, {gap} > 0.06, 0, 1)", DEPTH, BLEND))
    assert redness(render(request)).sum() < 10 and redness(found(request)[1]).sum() > 60


@pytest.mark.parametrize("height", [64, 128])
def test_depth_that_looks_flat_gets_a_close_far_plane(height):
    source = flat_shader("float4(Linear01Depth(tex2D(_CameraDepthTexture, uv).r).xxx, 1)", DEPTH, BLEND)
    request, middle = request_for(source, height=height), np.s_[height // 2 - 14:height // 2 + 14, 18:46, 0]
    assert np.ptp(render(request)[middle]) < 10 and np.ptp(found(request)[1][middle]) > 25


def test_scenery_is_behind_glass_in_any_queue():
    glass = flat_shader("float4(1, 0, 0, 0.1)", state="Blend SrcAlpha OneMinusSrcAlpha")
    assert render(request_for(glass))[32, 32, 1] > 50


def test_a_projectors_shader_casts_its_picture_on_a_card():
    source = placed("float4(1, mul(unity_Projector, float4(world, 1)).x > 0.5, 0, 1)", "float4x4 unity_Projector;")
    red = redness(render(request_for(source)))
    assert red[32, 16] and not red[32, 48]


def test_a_flat_colour_whose_scene_has_fog_is_shown_in_fog():
    for has_fog, stage in ((False, "object"), (True, "fog")):
        scene = [*on_mesh(Ref(10207, BUILT_IN_MESHES)), Saved(104, 9, "RenderSettings", {"m_Fog": has_fog})]
        files = {**FILES, "Tint.shader": lit_by("0.1"), "a.unity": as_text(scene)}
        assert inspect({"material": {"mat": "Red.mat"}, "find_stage": True}, files)["staging"] == stage


def test_a_material_that_a_cameras_script_holds_is_an_image_effect():
    camera = as_text(entity((20, "Camera", {}), (114, "MonoBehaviour", {"effect": RED})))
    for colour, stage in (("1 - tex2D(_MainTex, uv)", "image-effect"), ("1", "object")):
        files = {**FILES, "Tint.shader": flat_shader(colour, FRAME), "a.unity": camera}
        assert inspect({"material": {"mat": "Red.mat"}}, files)["staging"] == stage


def test_a_picture_of_one_colour_gets_a_warning_and_a_plain_ball_none():
    source = flat_shader("tex2D(_MainTex, _Points[0].xy)", FRAME + "float4 _Points[4];", BLIT)
    warning, = found(request_for(source), find_values=True)[0]["warnings"]
    assert warning.startswith("only one flat colour is drawn: its shader reads _Points")
    assert found(request_for(flat_shader(RED_ONLY)), find_values=True)[0]["warnings"] == []


def test_specks_get_a_warning():
    request = request_for(flat_shader("float4(1, 0, 0, length(uv - 0.5) < 0.025)", state=BLEND))
    assert inspect(request)["warnings"] == [] and found(request)[0]["warnings"] == ["next to nothing is drawn"]


COPY = flat_shader("tex2D(_MainTex, uv)", FRAME, BLIT)
NEGATIVE_PASS = COPY[COPY.index("Pass {"):COPY.index("ENDCG")].replace("return", "return 1 -") + "ENDCG } "
SAMPLES = {
    "tint": (flat_shader("_Color * uv.x * 2", "float4 _Color;", properties='_Color ("", Color) = (0, 0, 0, 1)'),
             "_Color"),
    "script": (flat_shader("tex2D(_MainTex, uv + _Wave * 0.1 * sin(uv.yx * 9) + _Idle * 1e-6)",
                           FRAME + "float _Wave, _Idle;", BLIT), "_Wave 0.5"),
    "slider": (flat_shader("abs(_Mix - tex2D(_MainTex, uv))", FRAME + "float _Mix;", BLIT,
                           '_Mix ("", Range(0, 2)) = 0'), "_Mix 1"),
    "pass": (COPY.replace("Pass {", NEGATIVE_PASS + "Pass {"), "pass 0 alone"),
    "blend": (flat_shader("float4(uv, 0, 1)", state="Blend [_Source] Zero", properties='_Source ("", Float) = 0'),
              "_Source 1"),
    "size": (flat_shader("tex2D(_MainTex, floor(uv * _Resolution / 8) * 8 / _Resolution)",
                         FRAME + "float2 _Resolution;", BLIT), "_Resolution"),
    "grain": (flat_shader("tex2D(_MainTex, uv) * (1 + _Amount * (tex2D(_Grain, uv).r - 1))",
                          FRAME + "sampler2D _Grain; float _Amount;", BLIT,
                          '_MainTex ("", 2D) = "white" {} _Grain ("", 2D) = "white" {}'), "_Grain"),
    "two at once": (flat_shader("uv.x < _Edge - 0.4 ? _Rim : 1", "float _Edge; float4 _Rim;",
                                properties='_Edge ("", Range(0, 1)) = 0.1 _Rim ("", Color) = (1, 1, 1, 1)'), "_Rim")}


@pytest.mark.parametrize("source, named", SAMPLES.values(), ids=SAMPLES)
def test_an_idle_shader_gets_the_few_samples_that_show_it(source, named):
    report, picture = found(request_for(source), find_values=True)
    warning, = report["warnings"]
    assert "these are samples: " in warning and named in warning and "_Idle" not in warning
    assert np.abs(picture.astype(int) - render(request_for(source))).mean() > 3


@pytest.mark.parametrize("material", [
    {"mat": "Red.mat"}, {"shader": "Tint.shader", "properties": {"_Color": "000000"}}])
def test_samples_replace_no_value_that_was_given(material):
    files = {**FILES, "Tint.shader": SAMPLES["tint"][0], "Red.mat": mat(1, "r: 0, g: 0, b: 0")}
    report, picture = found({"material": material, "files": files, "width": 32, "height": 32}, find_values=True)
    assert report["warnings"] == [] and not picture[16, 16, :3].any()


def test_a_material_that_hides_its_shader_leaves_the_defaults(tmp_path):
    shader = SAMPLES["tint"][0].replace("(0, 0, 0, 1)", "(0, 1, 0, 1)")
    files = {**FILES, "Tint.shader": shader, "Red.mat": mat(1, "r: 0, g: 0, b: 0")}
    line, picture = shader_tile(tmp_path, files, judged=True)
    assert "material" not in line and picture[24, 24, 1] > 200


def test_a_still_moves_on_from_a_time_when_it_is_flat():
    report, picture = found(request_for(flat_shader("float4(1, uv.x < 0.5 && _Time.y > 1, 0, 1)")), find_time=True)
    assert report["scene"]["time"] == 1.3 and picture[32, 20, 1] != picture[32, 44, 1]


def test_a_model_that_shows_only_its_back_is_seen_from_the_other_side():
    request = {"mesh": "q.obj", "files": {"q.obj": "v 0 0 0\nv 0 1 0\nv 1 1 0\nv 1 0 0\nf 1 2 3 4\n"},
               "background": "transparent", "width": 32, "height": 32}
    report, picture = found(request)
    assert not render(request)[..., 3].any() and picture[..., 3].mean() > 60 and report["warnings"] == []


def test_a_scene_whose_camera_looks_away_is_framed():
    components = [{"component": Ref(22)}, {"component": Ref(23)}]
    camera = [Saved(1, 21, "GameObject", {"m_IsActive": True, "m_Component": components}),
              Saved(4, 22, "Transform", {"m_GameObject": Ref(21), "m_Father": Ref()}),
              Saved(20, 23, "Camera", {"m_GameObject": Ref(21)})]
    files = {**FILES, "a.unity": as_text([*on_mesh(Ref(10202, BUILT_IN_MESHES)), *camera])}
    report, picture = found({"scene": "a.unity", "files": files, "width": 32, "height": 32})
    assert redness(picture)[16, 16] and "shown from another place" in report["warnings"][0]


def test_a_prefab_with_nothing_to_draw_is_listed_as_such(tmp_path):
    write_files(tmp_path / "in", {
        "music.prefab": as_text(entity((114, "MonoBehaviour", {}), (82, "AudioSource", {}), (65, "BoxCollider", {}))),
        "off.prefab": as_text(entity((23, "MeshRenderer", {"m_Enabled": False, "m_Materials": [RED]}))),
        "ui.prefab": as_text(entity((223, "Canvas", {}))), "ui.prefab.meta": meta(5)})
    for _ in ("rendered", "skipped"):
        run("batch", tmp_path / "in", "-o", tmp_path / "out", "--width", 8, "--height", 8)
        lines = [json.loads(line) for line in (tmp_path / "out/report.jsonl").read_text().splitlines()]
        assert [line.get("holds") for line in lines] == ["only scripts, audio and colliders", None, None]
        last = (tmp_path / "out/index.html").read_text().split("<figure ")[-1]
        assert last.startswith("class=empty") and "Nothing to draw" in last and "<img" not in last
