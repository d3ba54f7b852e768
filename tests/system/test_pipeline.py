"""The order of passes, the textures and values that the pipeline supplies, image effects and motion."""
import io
import wave

import numpy as np
import pytest
from program import SIDE, refusal, render, render_frames
from scenes import FRONT, X, Y, assert_light, assert_stores, draw, draw_pass, grey, material, png, quad, rgb, shader
from scenes import to_linear

MATTE = material("Legacy Shaders/Diffuse")
PAINT = draw_pass("_Paint", "float4 _Paint;", "Blend SrcAlpha OneMinusSrcAlpha ZWrite Off")
FILES = {
    "uv.shader": shader(draw_pass("float4(i.uv, 0, 1)")),
    "paint.shader": shader(PAINT, tags='"Queue" = "Transparent"'),
}
UV = quad(material("uv.shader"))
U, V = (X + 1) / 2, (Y + 1) / 2


def paint(colour, *place, **fields):
    return quad({**material("paint.shader", _Paint=colour), **fields}, *place)


def values(expression, declarations="", properties="", given=None, **fields):
    """The picture of a shader that gives one expression."""
    source = shader(draw_pass(expression, declarations), properties=properties)
    return draw([quad(material("t.shader", **given or {}))], {"t.shader": source, **fields.pop("files", {})}, **fields)


def test_transparent_objects_go_back_to_front_unless_queues_differ():
    near, far = paint([1, 0, 0, 0.5], (0, 0, -1)), paint([0, 1, 0, 0.5], (0, 0, 1))
    for objects in ([near, far], [far, near]):
        assert_light(draw(objects, FILES), [0.5, 0.25, 0])
    assert_light(draw([near, paint([0, 1, 0, 0.5], (0, 0, 1), queue=3001)], FILES), [0.25, 0.5, 0])


def test_the_sky_is_drawn_between_the_opaque_and_transparent_queues():
    sky = draw([], background="sky")
    assert (draw([paint([1, 0, 0, 1], queue=2500)], FILES, background="sky") == sky).all()
    assert_stores(draw([paint([1, 0, 0, 1], queue=2501)], FILES, background="sky"), [1, 0, 0])


def test_a_mirroring_scale_keeps_front_faces():
    assert_light(draw([{**UV, "scale": [-2, 2, 2]}], FILES), rgb(1 - U, V, 0))


def test_a_screen_fills_the_frame_whatever_the_camera():
    camera = {"position": [3, 4, 5], "rotation": [10, 120, 30]}
    assert_light(draw([{**UV, "mesh": "screen"}], FILES, camera=camera, background="sky"), rgb(U, V, 0))


def test_backgrounds_of_one_colour_or_a_cropped_picture():
    assert_stores(draw([], background=[0.2, 0.4, 0.6]), [0.2, 0.4, 0.6])
    tall = np.zeros((3 * SIDE, SIDE, 3))
    tall[SIDE:2 * SIDE] = rgb(U, V, 0.5)
    assert_stores(draw([], {"b.png": png(tall)}, background="b.png"), rgb(U, V, 0.5))
    over_nothing = draw([paint([0.25, 1, 0, 0.6])], FILES, background="transparent")
    assert_light(over_nothing, [0.25, 1, 0])
    assert (over_nothing[..., 3] == 153).all()


COLOURS = """_Plain ("", Color) = (0.5, 0, 0)  [HDR] _Bright ("", Color) = (0.5, 0, 0, 1)
             _Vector ("", Vector) = (0.5, 0, 0, 0)  [Gamma] _Number ("", Float) = 0.5"""


@pytest.mark.parametrize("space", ["linear", "gamma"])
def test_a_linear_project_decodes_only_colours_and_gamma_numbers(space):
    def show(**given):
        return values("i.uv.x < 0.5 ? float4(_Plain.r, _Bright.r, _Vector.x, 1) : float4(_Number, _Plain.a, 0, 1)",
                      "float4 _Plain, _Bright, _Vector; float _Number;", COLOURS, given, color_space=space)[0, [0, -1]]

    decode, check = (to_linear, assert_light) if space == "linear" else (float, assert_stores)
    check(show(), [[decode(0.5), 0.5, 0.5], [decode(0.5), 1, 0]])
    check(show(_Plain=[0.8, 0, 0, 0.3], _Bright="#660000"), [[decode(0.8), decode(0.4), 0.5], [decode(0.5), 0.3, 0]])


def test_arrays_matrices_and_integers_reach_undeclared_uniforms():
    given = {"_List": [0.1, 0.2, 0.3], "_Points": [[0, 0, 0, 0], [0, 0.15, 0, 0]], "_Count": 2,
             "_Matrix": [i / 20 for i in range(16)]}
    picture = values("float4(_List[_Count] + _List[3], _Points[1].y, _Matrix[1][2], 1)",
                     "float _List[4]; float2 _Points[2]; int _Count; float3x3 _Matrix;", given=given)
    assert_light(picture, [0.3, 0.15, 0.3])


def test_a_texture_brings_its_tiling_and_size():
    given = {"_Tex": {"file": "t.png", "tiling": [0.5, 0.25], "offset": [0.1, 0.2]}}
    picture = values("float4(TRANSFORM_TEX(i.uv, _Tex), _Tex_TexelSize.x * _Tex_TexelSize.w, 1)",
                     "float4 _Tex_ST, _Tex_TexelSize;", '_Tex ("", 2D) = "white" {}', given,
                     files={"t.png": png(np.zeros((3, 5, 3)))})
    assert_light(picture, rgb(U * 0.5 + 0.1, V * 0.25 + 0.2, 0.6))


def test_time_and_camera_values_follow_unity():
    rows = ["_Time.xyz / 10", "_SinTime.xyz", "_CosTime.yzw / 2 + 0.5", "_ProjectionParams.xyz * float3(-1, 1, 0.01)",
            "_ZBufferParams.xyz / 100", "_ScreenParams.xyz / float3(100, 100, 2)", "_WorldSpaceCameraPos / -10",
            "-unity_CameraProjection._m22_m23_m32 / 2"]
    bands = "".join(f"i.screen.y / i.screen.w > {7 - i} / 8.0 ? {row} : " for i, row in enumerate(rows))
    camera = {"position": [-0.1, -0.2, -1], "rotation": [0, 0, 0], "fov": 30, "near": 0.5, "far": 40}
    picture = values(f"float4({bands} 0, 1)", time=2, color_space="gamma", camera=camera)
    assert_stores(picture[4::8, 0], [
        [0.01, 0.2, 0.4], np.sin([0.25, 0.5, 1]), np.cos([0.5, 1, 2]) / 2 + 0.5, [1, 0.5, 0.4], [0.79, 0.01, 0.79 / 40],
        [0.64, 0.64, 65 / 128], [0.01, 0.02, 0.1], [40.5 / 79, 40 / 79, 0.5]])


def test_toggles_and_keyword_enums_choose_variants():
    declarations = """#pragma shader_feature _GLOW_ON\n#pragma multi_compile _SIDE_LEFT _SIDE_FAR_RIGHT
    float4 keywords() { float4 on = 0;
    #ifdef _GLOW_ON\n on.r = 1;\n#endif\n#ifdef _SIDE_FAR_RIGHT\n on.g = 1;\n#endif\n return on; }"""
    properties = '[Toggle] _Glow ("", Float) = 1  [KeywordEnum(Left, Far Right)] _Side ("", Float) = 0'
    assert_stores(values("keywords()", declarations, properties), [1, 0, 0])
    assert_stores(values("keywords()", declarations, properties, {"_Glow": False, "_Side": 1}), [0, 1, 0])


def test_the_dither_mask_lets_through_its_share_of_pixels():
    picture = values("tex3D(_DitherMaskLOD, float3(i.uv * 16, floor(i.uv.x * 4) / 3 * 0.9375)).a",
                     "sampler3D _DitherMaskLOD;")
    assert (picture[..., 0].reshape(SIDE, 4, -1).mean((0, 2)) / 255 == [0, 5 / 16, 10 / 16, 1]).all()


def grabber(name):
    texture = name or "_GrabTexture"
    halve = draw_pass(f"tex2Dproj({texture}, i.screen) / 2", f"sampler2D {texture};")
    return shader('GrabPass { %s }' % (name and f'"{name}"'), halve, tags='"Queue" = "Transparent"')


@pytest.mark.parametrize("name, share", [("", 1 / 8), ("_Shared", 1 / 2)])
def test_an_unnamed_grab_is_taken_for_each_object_and_a_named_one_once(name, share):
    panes = [quad(material("g.shader"), (0, 0, -z)) for z in (1, 2, 3)]
    assert_light(draw([UV, *panes], {**FILES, "g.shader": grabber(name)}, samples=4), rgb(U, V, 0) * share)


def over_frame(expression, declarations):
    return shader(draw_pass(expression, declarations), tags='"Queue" = "Overlay"')


DEPTH_STAGE = {"camera": {"position": [0, 0, -1], "rotation": [0, 0, 0], "fov": 90, "far": 10}, "color_space": "gamma"}


def test_the_depth_texture_holds_opaque_shadow_casters():
    source = over_frame("LinearEyeDepth(tex2Dproj(_CameraDepthTexture, i.screen).r) / 10",
                        "sampler2D _CameraDepthTexture;")
    objects = [quad(MATTE, (4, 4, 3), 8), quad(material("uv.shader"), (0, 0, 1), 8),
               quad({**MATTE, "queue": 3000}, (0, 0, 2), 8), quad(material("d.shader"))]
    picture = draw(objects, {**FILES, "d.shader": source}, **DEPTH_STAGE)
    assert_stores(picture, grey(np.where((X > 0) & (Y > 0), 0.4, 1)))


def test_the_depth_normals_texture_holds_view_normals_and_depth():
    source = over_frame("show(i.screen)", """sampler2D _CameraDepthNormalsTexture;
    float4 show(float4 at) { float depth; float3 normal;
        DecodeDepthNormal(tex2Dproj(_CameraDepthNormalsTexture, at), depth, normal);
        return float4(normal.xz / 2 + 0.5, depth, 1); }""")
    wall = quad(MATTE, (0, 0, 3), 40, rotation=[0, 30, 0])
    picture = draw([wall, quad(material("n.shader"))], {"n.shader": source}, **DEPTH_STAGE)
    assert_stores(picture, rgb(0.25, 0.5 + np.sqrt(0.75) / 2, 0.4 / (1 + X * np.tan(np.radians(30)))), 3)


IMAGE = "sampler2D _MainTex; float4 _MainTex_TexelSize;"
EFFECTS = {**FILES, "e.shader": shader(
    draw_pass("tex2D(_MainTex, i.uv).gbra", IMAGE),
    draw_pass("tex2D(_MainTex, i.uv + float2(0, _MainTex_TexelSize.y)) / 2", IMAGE),
    draw_pass("float4(0, 0, 0.25, 0)", state="Blend One One"), properties='_MainTex ("", 2D) = "white" {}')}


def post(*passes):
    return [{"shader": "e.shader", **({} if number is None else {"pass": number})} for number in passes]


def test_post_effects_run_in_order_with_the_frame_as_main_texture():
    raised = np.minimum(V + 1 / SIDE, V.max())
    assert_light(draw([UV], EFFECTS, post=post(0, 1, 0, 0)), rgb(U, raised, 0) / 2)
    assert_light(draw([UV], EFFECTS, post=post(2)), rgb(U, V, 0.25))
    assert_light(draw([UV], EFFECTS, post=post(None)), rgb(U / 2, raised / 2, 0.25))
    assert "no pass 3" in refusal({"objects": [UV], "post": post(3)}, EFFECTS)


def test_bloom_spreads_only_light_above_the_threshold():
    dim, bright = (draw([paint([level, level / 2, 0, 1], (0, 0, 0), 0.25)], FILES, bloom=True) for level in (0.9, 3))
    outside = np.maximum(abs(X), abs(Y)) > 0.125
    assert_stores(dim[outside], 0)
    glow = to_linear(bright[..., :3] / 255)
    assert (np.diff(glow[SIDE // 2, SIDE // 2 + 4:SIDE - 8:4, 0]) < 0).all()
    assert np.allclose(glow[outside, 1], glow[outside, 0] / 2, atol=0.01)
    assert_stores(bright, bright[::-1, ::-1, :3] / 255)
    # The excess of 2 is moved, not made: much of it leaves the square.
    assert 0.3 < glow[outside, 0].sum() / (2 * (~outside).sum()) < 1


def test_keys_flicker_and_audio_drive_properties():
    tone = io.BytesIO()
    with wave.open(tone, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((0.4 * 32767 * np.sin(2 * np.pi * 440 * np.arange(16000) / 8000)).astype("<i2").tobytes())
    given = {"_Keys": {"keys": [[0, [0, 0, 0, 0]], [4, [0, 0.8, 0, 0]]]}, "_Flicker": {"flicker": {"min": 0.995}},
             "_Audio": {"audio": {"file": "tone.wav", "band": [300, 600]}}}
    picture = values("float4(_Keys.y, _Flicker, _Audio, 1)", "float4 _Keys; float _Flicker, _Audio;", given=given,
                     time=1, files={"tone.wav": tone.getvalue()})
    assert_light(picture, [0.2, 0.995, 0.4])


def test_spin_orbit_and_turntable_equal_still_poses():
    def box(turn=0, **fields):
        return [{"mesh": "cube", "material": material("uv.shader"), "rotation": [20, turn, 0], **fields}]

    still = draw(box(90), FILES)
    assert (draw(box(30, spin=[0, 40, 0]), FILES, time=1.5) == still).all()
    assert (draw(box(), FILES, turntable=4, time=1, fps=0.25) == still).all()
    orbiting = {"position": [0, 0, -5], "look_at": [0, 0, 0], "orthographic_size": 1, "orbit": -45}
    assert_stores(draw(box(), FILES, camera=orbiting, time=2), still[..., :3] / 255)


def busy_scene():
    """Shadows of each kind, the sky's light, a grab, the depth texture and bloom."""
    fog = shader("GrabPass {}", draw_pass("tex2Dproj(_GrabTexture, i.screen) * (1.5 + _SinTime.w) + "
                                          "tex2Dproj(_CameraDepthTexture, i.screen).r",
                                          "sampler2D _GrabTexture, _CameraDepthTexture;"), tags='"Queue" = "Overlay"')
    lights = [{"type": kind, "position": [1, 1.5, -2], "rotation": [30, -20, 0], "shadows": True}
              for kind in ("directional", "point", "spot")]
    objects = [quad(material("Standard"), (0, 0, 1), 1.8), quad(material("f.shader"), (0.5, 0, -1), 1),
               {"mesh": "torus", "material": MATTE, "rotation": [50, 0, 0]}]
    request = {"objects": objects, "lights": lights, "camera": FRONT, "bloom": True, "width": 150}
    return request, {**EFFECTS, "f.shader": fog}


PULSE = material("Legacy Shaders/Diffuse", _Color={"keys": [[0, [1, 0, 0, 1]], [3, [0, 0, 1, 1]]]})
CHANGES = {
    "only what grabs": {},
    "a spin": {"objects": [{"mesh": "cube", "material": MATTE, "scale": [0.5] * 3, "spin": [0, 70, 0]}]},
    "a colour behind the grab": {"objects": [quad(PULSE, (0.5, 0.5, 0.5), 1)]},
    "a second grab": {"objects": [quad(material("f.shader"), (0, 0, -2), 1)]},
    "two more effects": {"post": post(0, 1)},
    "an orbit": {"camera": {**FRONT, "orbit": 10}},
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_work_kept_between_frames_never_changes_a_picture(change):
    request, files = busy_scene()
    request = {**request, **change, "objects": request["objects"] + change.get("objects", [])}
    frames = render_frames({**request, "frames": 9, "fps": 4}, files)
    assert (frames[8] == render({**request, "time": 2}, files)).all()
    assert (frames[8] != frames[7]).any()


def test_pixels_depend_on_neither_workers_nor_cpu():
    request, files = busy_scene()
    reference = render(request, files, "--workers", 1)
    assert (render(request, files, "--workers", 5) == reference).all()
    assert (render(request, files, "--cpu", "x86-64") == reference).all()
