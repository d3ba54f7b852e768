"""The frame of URP: which pipeline draws, its lights and shadows, and its three textures, against their formulas."""
import numpy as np
import pytest
from program import inspect, refusal, render_frames, run_render
from scenes import FRONT, X, Y, assert_light, assert_stores, draw, draw_pass, grey, material, quad, rgb, shader
from scenes import to_linear

LIBRARY = "Packages/com.unity.render-pipelines.universal/ShaderLibrary/"
PASS = """Pass { Tags { "LightMode" = "%(mode)s" } %(state)s HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ _ADDITIONAL_LIGHTS
%(pragmas)s
#include "LIBRARY/Lighting.hlsl"
#include "LIBRARY/DeclareDepthTexture.hlsl"
#include "LIBRARY/DeclareNormalsTexture.hlsl"
#include "LIBRARY/DeclareOpaqueTexture.hlsl"
struct V { float4 pos : SV_POSITION; float3 world : TEXCOORD0; };
V vert(float3 at : POSITION) { V v = {TransformObjectToHClip(at), TransformObjectToWorld(at)}; return v; }
float4 frag(V i) : SV_Target { float2 uv = GetNormalizedScreenSpaceUV(i.pos); return float4((float3)(%(colour)s), 1); }
ENDHLSL }
""".replace("LIBRARY/", LIBRARY)

LIT = material("Universal Render Pipeline/Lit")
MATTE = {"shader": "Universal Render Pipeline/Simple Lit",
         "properties": {"_BaseColor": [1, 1, 1, 1], "_SpecColor": [0, 0, 0, 0]}}
WALL = quad(MATTE)
WHITE = [1, 1, 1]
OWN = material("u.shader")


def urp_pass(colour, mode="UniversalForward", state="", pragmas=""):
    return PASS % {"colour": colour, "mode": mode, "state": state, "pragmas": pragmas}


def urp_shader(*passes, queue="Geometry"):
    return {"u.shader": shader(*passes, tags=f'"RenderPipeline" = "UniversalPipeline" "Queue" = "{queue}"')}


def unlit(colour):
    return material("Universal Render Pipeline/Unlit", _BaseColor=colour)


def lamp_light(position, reach):
    """URP's fall-off times the cosine, on the wall."""
    squared = (X - position[0]) ** 2 + (Y - position[1]) ** 2 + position[2] ** 2
    return np.clip(1 - (squared / reach ** 2) ** 2, 0, 1) ** 2 / squared * -position[2] / np.sqrt(squared)


EITHER = {"two.shader": 'Shader "Two" { SubShader { Tags { "RenderPipeline" = "UniversalPipeline" } %s } '
          "SubShader { %s } }" % (urp_pass("float3(0, 1, 0)"), draw_pass("float4(1, 0, 0, 1)"))}


@pytest.mark.parametrize("others, given, chosen", [
    ([], None, "builtin"), ([], "urp", "urp"), ([LIT], None, "urp"), ([material("Standard")], None, "builtin"),
])
def test_the_materials_choose_the_pipeline_unless_the_request_does(others, given, chosen):
    objects = [quad(material("two.shader")), *(quad(other, (0, 0, 1)) for other in others)]
    assert_stores(draw(objects, EITHER, pipeline=given, strict=True), [0, 1, 0] if chosen == "urp" else [1, 0, 0])
    assert inspect({"objects": objects, "pipeline": given}, EITHER)["pipeline"] == chosen


@pytest.mark.parametrize("order", [1, -1])
def test_a_mix_that_unity_would_draw_pink_is_refused(order):
    message = refusal({"objects": [quad(LIT), quad(material("Standard"))][::order]})
    assert '"Universal Render Pipeline/Lit" needs URP' in message and '"Standard" needs the built-in' in message


def test_a_shader_for_the_other_pipeline_is_refused():
    assert "built-in pipeline" in refusal({"material": material("Standard"), "pipeline": "urp"})
    assert "URP shader outside URP" in refusal({"material": LIT, "pipeline": "builtin"})
    grabs = {"u.shader": shader("GrabPass {}", draw_pass("1"))}
    assert "built-in pipeline" in refusal({"material": OWN, "pipeline": "urp"}, grabs)


def test_the_first_pass_of_each_tag_is_drawn_in_urps_order():
    add = "Blend One One"
    files = urp_shader(urp_pass("float3(0, 0.25, 0)", "UniversalForwardOnly", add),
                       urp_pass("float3(0.5, 0, 0)", state=add),
                       urp_pass("1"), urp_pass("float3(0, 0, 0.75)", "SRPDefaultUnlit"),
                       urp_pass("1", "SRPDefaultUnlit"),
                       urp_pass("1", "UniversalGBuffer"), urp_pass("1", "Universal2D"))
    assert_light(draw([quad(OWN)], files, strict=True), [0.5, 0.25, 0.75])


@pytest.mark.parametrize("first, drawn, words", [("DepthOnly", 1, "drawn as the surface"),
                                                 ("UniversalForward", 0, "left out")])
def test_a_renderer_features_pass_is_drawn_only_when_no_other_is(first, drawn, words):
    files = urp_shader(urp_pass("0", first), urp_pass("1", "Outline"))
    assert_stores(draw([quad(OWN)], files), drawn)
    warning = run_render({"objects": [quad(OWN)]}, files).stderr.decode()
    assert 'LightMode "Outline"' in warning and words in warning


@pytest.mark.parametrize("space", ["linear", "gamma"])
def test_intensity_multiplies_the_decoded_colour(space):
    lights = [{"color": [0.2, 0.4, 0.1], "intensity": 1.5, "rotation": [0, 60, 0]},
              {"color": [0.3, 0.1, 0.3], "rotation": [0] * 3}]
    decode, check = (to_linear, assert_light) if space == "linear" else (np.array, assert_stores)
    picture = draw([WALL], lights=lights, ambient=[0.1, 0.2, 0.3], color_space=space)
    check(picture, decode([0.2, 0.4, 0.1]) * 0.75 + decode([0.3, 0.1, 0.3]) + decode([0.1, 0.2, 0.3]), 1.5)


def test_point_lights_fall_off_with_the_square_of_distance():
    places = [(x / 6 - 0.9, 0.7 * (-1) ** x, -0.4) for x in range(12)]
    picture = draw([WALL], lights=[{"type": "point", "position": at, "range": 1.1, "intensity": 0.04} for at in places])
    assert_light(picture, grey(0.04 * sum(lamp_light(at, 1.1) for at in places)))


def test_a_spot_fades_between_its_two_cones():
    at = (0.2, 0.1, -1)
    picture = draw([WALL], lights=[{"type": "spot", "position": at, "rotation": [0, 0, 0], "range": 8, "angle": 70}])
    cosine = 1 / np.sqrt((X - 0.2) ** 2 + (Y - 0.1) ** 2 + 1)
    outer, inner = np.cos(np.radians(35)), np.cos(np.arctan(np.tan(np.radians(35)) * 46 / 64))
    assert_light(picture, grey(lamp_light(at, 8) * np.clip((cosine - outer) / (inner - outer), 0, 1) ** 2))


def test_lits_highlight():
    surface = material(LIT["shader"], _BaseColor=[0, 0, 0, 1], _Smoothness=0.4)
    picture = draw([quad(surface)], lights=[{"rotation": [0, 30, 0], "intensity": 4}])
    rough, half = 0.6 ** 2, np.cos(np.radians(15))
    lobe = rough ** 2 / ((half ** 2 * (rough ** 2 - 1) + 1.00001) ** 2 * half ** 2 * (4 * rough + 2))
    assert_light(picture, 4 * np.cos(np.radians(30)) * 0.04 * lobe)


# It lies off to the side, between the wall and the lights, where the camera does not see it.
CASTER = {"mesh": "cube", "material": LIT, "position": [-1.5, 0, -1], "scale": [0.4, 0.4, 0.01]}


def assert_square_shadow(picture, x, half, light):
    edge = np.maximum(abs(X - x), abs(Y)) - half
    assert_stores(picture[edge < -0.14], 0)
    assert_light(picture[edge > 0.14], grey(light + 0 * X)[edge > 0.14], 1.5)


@pytest.mark.parametrize("pragmas", [
    "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS", "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS_CASCADE",
    "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE\n#pragma multi_compile _ _SHADOWS_SOFT",
])
def test_the_main_lights_shadow_reaches_any_versions_keywords(pragmas):
    files = urp_shader(urp_pass("GetMainLight(TransformWorldToShadowCoord(i.world)).shadowAttenuation",
                                pragmas=pragmas))
    picture = draw([quad(OWN), CASTER], files, lights=[{"rotation": [0, 60, 0], "shadows": True}])
    assert_square_shadow(picture, -1.5 + np.sqrt(3), 0.2, 1)


@pytest.mark.parametrize("kind", ["point", "spot"])
def test_additional_lights_cast_shadows(kind):
    at = (-3, 0, -2)
    lamp = {"type": kind, "position": at, "rotation": [0, 55, 0], "angle": 70, "intensity": 9, "range": 8,
            "shadows": True}
    idle = {**lamp, "position": [3, 0, -2], "intensity": 0}
    assert_square_shadow(draw([WALL, CASTER], lights=[idle, lamp]), 0, 0.4, 9 * lamp_light(at, 8))


BALL = {"mesh": "sphere", "material": LIT, "position": [0, 0, 2], "scale": 1.6}
RADIUS = np.hypot(X, Y)
DOME = -np.sqrt(np.maximum(0.64 - RADIUS ** 2, 0))
VIEW = FRONT | {"near": 1, "far": 11}


@pytest.mark.parametrize("queue", ["Transparent", "Geometry"])
def test_the_depth_texture_holds_opaque_objects(queue):
    glass = quad({**unlit([1, 1, 1, 1]), "queue": 3000}, (0, 0, 0.5))
    picture = draw([quad(OWN), BALL, glass], urp_shader(urp_pass("SampleSceneDepth(uv)"), queue=queue), camera=VIEW)
    assert_light(picture[RADIUS < 0.7], grey((11 - (7 + DOME)) / 10)[RADIUS < 0.7])
    if queue == "Transparent":
        assert_stores(picture[RADIUS > 0.82], 0)


def test_the_normals_texture_holds_world_normals():
    files = urp_shader(urp_pass("SampleSceneNormals(uv) / 2 + 0.5"), queue="Transparent")
    picture = draw([quad(OWN), BALL], files, color_space="gamma")
    assert_stores(picture[RADIUS < 0.7], (rgb(X, Y, DOME) / 1.6 + 0.5)[RADIUS < 0.7], 3)
    assert_stores(picture[RADIUS > 0.82], 0.5)


@pytest.mark.parametrize("queue", ["Transparent", "Geometry"])
def test_the_opaque_texture_holds_opaque_objects_and_the_background(queue):
    files = urp_shader(urp_pass("1 - SampleSceneColor(float2(uv.x, 1 - uv.y))"), queue=queue)
    glass = quad({**unlit([1, 1, 1, 1]), "queue": 2900}, (0, 0, 0.5))
    picture = draw([quad(OWN), quad(unlit([1, 0, 0, 1]), (0, 1, 1)), glass], files, background=[0, 0, 1])
    assert_stores(picture, rgb(Y > 0, 1, Y < 0))


BLIT = """Shader "Blit" { SubShader { Tags { "RenderPipeline" = "UniversalPipeline" } Pass { HLSLPROGRAM
#pragma vertex Vert
#pragma fragment frag
#include "%sCore.hlsl"
#include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
float4 frag(Varyings i) : SV_Target { return float4(FragNearest(i).r, i.texcoord, 1); }
ENDHLSL } } }""" % LIBRARY


def test_a_blit_shader_is_an_image_effect():
    picture = draw([quad(unlit([1, 0, 0, 1]), (0, 1, 0))], {"b.shader": BLIT}, post=[material("b.shader")])
    assert_light(picture, rgb(Y > 0, X / 2 + 0.5, Y / 2 + 0.5))


def test_a_model_takes_urps_light_beside_urp_materials():
    square = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 4 3 2 1\n"
    lamp = [{"type": "point", "position": [0, 0, -1], "range": 5}]
    picture = draw([{"mesh": "square.obj"}, quad(LIT, (0, 0, 1))], {"square.obj": square}, lights=lamp)
    light, away = lamp_light((0, 0, -1), 5), RADIUS > 0.9
    ratio = to_linear(picture[..., 1] / 255)[away] / light[away]
    assert ratio.min() > 0.2 and ratio.max() / ratio.min() < 1.1


def test_a_frame_of_an_animation_equals_its_still():
    turning = {**CASTER, "position": [0, 0, -1], "spin": [0, 0, 40]}
    request = {"objects": [WALL, turning, quad(OWN, (0.5, 0.5, -2), 0.5)], "camera": FRONT, "fps": 2,
               "lights": [{"rotation": [0, 30, 0], "shadows": True},
                          {"type": "point", "position": [0, 1, -3], "shadows": True}]}
    files = urp_shader(urp_pass("SampleSceneColor(1 - uv) * SampleSceneDepth(uv)"), queue="Transparent")
    frames = render_frames({**request, "frames": 4}, files)
    assert (frames[3] == render_frames({**request, "time": 1.5}, files)[0]).all() and (frames[3] != frames[0]).any()
