"""What an animation keeps from frame to frame, or prepares for all of them, changes no byte."""
import io
from functools import reduce

import numpy as np
import pytest
from PIL import Image
from program import render, render_frames, run_render
from samples import flat_shader
from scenes import draw_pass, material, shader

GLASS = shader("GrabPass {}", draw_pass("tex2Dproj(_GrabTexture, i.screen + float4(0.2, 0.1, 0, 0)).bgra",
                                        "sampler2D _GrabTexture;"), tags='"Queue" = "Transparent"')
SHIFT = shader(draw_pass("tex2D(_MainTex, i.uv + float2(0.3, -0.2))", "sampler2D _MainTex;", "ZTest Always Cull Off"),
               properties='_MainTex ("", 2D) = "white" {}')
FILES = {"glass.shader": GLASS, "shift.shader": SHIFT,
         "pulse.shader": shader(draw_pass("frac(i.normal.xyzz + _Time.y)"))}
FLOOR = {"mesh": "plane", "material": material("Standard"), "position": [0, -1, 0]}
BAR = {"mesh": "cube", "material": material("Standard", _Color=[1, 0.2, 0.1, 1]), "position": [-1.5, 0.3, 0],
       "scale": [1.5, 0.2, 0.2], "spin": [0, 170, 250]}
PANE = {"mesh": "quad", "material": material("glass.shader"), "position": [-2, 0, -1.5]}
BALL = {"mesh": "ball", "material": material("pulse.shader"), "position": [0.5, 0, 0]}
STAGE = {"objects": [FLOOR, BAR], "camera": {"position": [0, 2, -5], "look_at": [0, 0, 0]},
         "lights": [{"type": "directional", "rotation": [25, 80, 0], "shadows": True}], "width": 384, "height": 200}
SCENES = {
    "shadow": STAGE,
    "point light": {**STAGE, "lights": [{"type": "point", "position": [-2.5, 2, 0], "range": 20, "shadows": True}]},
    "grab": {**STAGE, "objects": [FLOOR, BAR, PANE]},
    "post": {**STAGE, "post": [material("shift.shader")]},
    "bloom": {**STAGE, "bloom": {"threshold": 0.3}},
    "urp": {**STAGE, "objects": [{**part, "material": material("Universal Render Pipeline/Lit")}
                                 for part in (FLOOR, BAR)]},
    "steady shapes": {**STAGE, "objects": [BALL, BAR, {**BALL, "position": [1, 0, -2]}, FLOOR]},
    "steady shape alone": {**STAGE, "objects": [BALL], "lights": []},
    "transparent": {**STAGE, "objects": [BAR], "background": "transparent"},
}
MOVING = {"frames": 9, "fps": 10}


@pytest.mark.parametrize("name", SCENES)
def test_every_frame_is_the_still_at_its_time(name):
    frames = render_frames({**SCENES[name], **MOVING}, FILES, "--workers", 1)
    assert (frames[8] != frames[6]).any()
    for index in (6, 8):
        assert (frames[index] == render({**SCENES[name], "time": index / 10}, FILES)).all()


def test_a_shape_that_moves_now_and_then_is_drawn_where_it_is():
    jumping = draw_pass("frac(i.normal.xyzz + _Time.y)").replace("v2f o;", "v2f o; v.vertex.x += _Jump;")
    jumping = jumping.replace("struct v2f", "static const float _Jump = floor(_Time.y * 2);\nstruct v2f")
    files = {**FILES, "jump.shader": shader(jumping)}
    request = {**STAGE, "objects": [{**BALL, "material": material("jump.shader")}, {**BALL, "position": [-1, 0, 0]}]}
    frames = render_frames({**request, "frames": 12, "fps": 10}, files, "--workers", 1)
    for index in (4, 5, 9, 11):
        assert (frames[index] == render({**request, "time": index / 10}, files)).all()


@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize("state, colour", [
    ("Blend SrcAlpha OneMinusSrcAlpha", "float4(frac(i.normal + _Time.y), _Time.y > 0.75 && i.uv.y > 0.6 ? 0.5 : 1)"),
    ("Blend One One ZWrite Off Cull Off", "frac(i.normal.xyzz + _Time.y) / 3"),
    ("", "clipped(frac(i.normal.xyzz + _Time.y))"), ("ZWrite Off", "clipped(frac(i.normal.xyzz + _Time.y))")])
def test_a_steady_shape_is_shaded_afresh_in_every_frame(state, colour, samples):
    source = shader(draw_pass(colour, "float4 clipped(float4 c) { clip(c.x - 0.3); return c; }", state),
                    tags='"Queue" = "Transparent"')
    skin = {**BALL, "material": material("skin.shader"), "scale": 3}
    request = {**STAGE, "objects": [FLOOR, BAR, skin, {**skin, "position": [1.5, 0, 1]}], "samples": samples}
    frames = render_frames({**request, "frames": 12, "fps": 10}, {"skin.shader": source}, "--workers", 1)
    for index in (7, 8, 11):
        assert (frames[index] == render({**request, "time": index / 10}, {"skin.shader": source})).all()


@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize("state, alpha", [("", "1"), ("Blend SrcAlpha OneMinusSrcAlpha", "0.5"),
                                          ("Blend SrcAlpha OneMinusSrcAlpha", "_Time.y > 0.75 ? i.uv.y : 1")])
def test_tiles_that_one_steady_face_fills_are_shaded_afresh(state, alpha, samples):
    files = {"wall.shader": shader(draw_pass(f"float4(frac(i.world + _Time.y), {alpha})", "", state + " ZWrite Off"),
                                   tags='"Queue" = "Transparent"')}
    wall = {"mesh": "quad", "material": material("wall.shader"), "scale": 30}
    request = {**STAGE, "objects": [wall], "background": [0.2, 0.4, 0.1], "samples": samples}
    frames = render_frames({**request, "frames": 12, "fps": 10}, files, "--workers", 1)
    for index in (7, 8, 11):
        assert (frames[index] != frames[index - 1]).any()
        assert (frames[index] == render({**request, "time": index / 10}, files)).all()


@pytest.mark.parametrize("format", ["mjpeg", "apng"])
@pytest.mark.parametrize("name", ["shadow", "transparent"])
def test_a_file_is_the_same_with_nothing_kept(name, format, monkeypatch):
    request = {**SCENES[name], **MOVING, "height": 400, "format": format}
    kept = run_render(request, FILES, "--workers", 1).stdout
    monkeypatch.setenv("SHADERCAST_SKIP_PASSES", "tiles")
    assert kept and kept == run_render(request, FILES, "--workers", 3).stdout


@pytest.mark.parametrize("width, height, quality", [(384, 200, 85), (384, 197, 97), (131, 40, 85), (1, 1, 85)])
def test_a_jpeg_in_segments_shows_what_a_whole_one_does(width, height, quality):
    request = {**STAGE, "width": width, "height": height, "quality": quality}
    last = run_render({**request, **MOVING, "format": "mjpeg"}, FILES, "--workers", 1).stdout.split(b"\xff\xd8")[-1]
    whole = run_render({**request, "time": 0.8, "format": "jpeg"}, FILES).stdout
    ours, plain = (np.array(Image.open(io.BytesIO(jpeg)), int) for jpeg in (b"\xff\xd8" + last, whole))
    # The last row of blocks is padded in another way.
    assert (ours[:-17] == plain[:-17]).all() and np.abs(ours - plain).mean() < 0.1


def test_a_long_animation_of_a_large_shader_is_compiled_for_its_switches(monkeypatch):
    waves = "".join(f"if (_Mode == {k % 9}) c = sin(c.yzx * {k % 5 + 1} + _Amount) * 0.4 + 0.5;" for k in range(90))
    function = """float _Mode, _Amount, _Clips, _Undeclared; sampler2D _Mask;
        float4 colour(float3 c) { %s if (_Clips) clip(c.x - _Undeclared); return float4(c, 1) * tex2D(_Mask, c); }"""
    source = shader(draw_pass("colour(i.world)", function % waves),
                    properties='_Mode ("", Float) = 0 _Amount ("", Float) = 0 _Mask ("", 2D) = "red" {}')
    request = {"objects": [{**BAR, "material": material("big.shader", _Mode=3, _Amount=0.3, _Undeclared=0.5)}],
               "camera": STAGE["camera"], "background": [0, 0, 0], "ambient": [0, 0, 0], "samples": 1,
               "width": 1000, "height": 1000, "frames": 12, "format": "apng"}
    special = run_render(request, {"big.shader": source})
    monkeypatch.setenv("SHADERCAST_SKIP_PASSES", "specialise")
    assert special.returncode == 0 and special.stdout == run_render(request, {"big.shader": source}).stdout
    assert np.array(Image.open(io.BytesIO(special.stdout)))[..., 0].max() > 50


def test_a_long_loop_that_is_much_used_lets_each_pixel_leave_in_its_own_round():
    waves = "".join(f"wave = sin(wave + {k});" for k in range(90))
    function = """float4 colour(float2 uv) { float wave = uv.y, rounds = 0;
        while (rounds < floor(uv.x * 400) %% 7) { %s rounds++; } return float4(rounds / 255, abs(wave), 0, 1); }"""
    request = {"material": material("loop.shader"), "mesh": "screen", "color_space": "gamma", "samples": 1,
               "width": 2000, "height": 2000}
    picture = render(request, {"loop.shader": flat_shader("colour(uv)", function % waves)})
    rounds = np.arange(2000) // 5 % 7
    waves_by_round = [(1999.5 - np.arange(2000)) / 2000]
    for _ in range(6):
        waves_by_round.append(reduce(lambda wave, k: np.sin(wave + k), range(90), waves_by_round[-1]))
    assert (picture[..., 0] == rounds).all()
    assert np.abs(picture[..., 1] - 255 * np.abs(waves_by_round)[rounds].T).max() < 1


@pytest.mark.parametrize("clips", [0, 1])
def test_a_small_shader_is_compiled_for_the_switch_of_its_discard(clips):
    function = "float _Clips; float4 colour(float2 uv) { if (_Clips) clip(uv.x - 0.5); return float4(1, 0, 0, 1); }"
    request = {"material": material("cut.shader", _Clips=clips), "mesh": "screen", "background": [0, 0, 1],
               "width": 2000, "height": 1500}
    files = {"cut.shader": flat_shader("colour(uv)", function, properties='_Clips ("", Float) = 0')}
    picture = render(request, files)
    assert (picture[:, 1000:, :3] == [255, 0, 0]).all()
    assert (picture[:, :1000, :3] == ([0, 0, 255] if clips else [255, 0, 0])).all()
