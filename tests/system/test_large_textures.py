"""Textures, and mip levels of large ones, are not loaded where the picture does not read them. No pixel can tell."""
import numpy as np
import pytest

from image_files import saved
from program import render, render_frames, run_render
from projects import CUBE, Project, camera, drawn, game_object
from samples import png
from serialised import BUILT_IN_EXTRAS, Ref, Saved
from test_image_files import probe

WIDE = np.random.default_rng(5).integers(0, 256, (1028, 4096, 4), np.uint8)
WIDE_TGA = saved(WIDE, "TGA")


def whole_and_usual(expression, meta, **fields):
    """The first also reads level 0, to no effect."""
    measured = f"({expression}) + tex2Dlod(_Map, 0) * (uv.x > 2 + _Time.y)"
    return [render_frames(*probe(each, "a.tga", WIDE_TGA, meta, width=32, height=32, **fields))
            for each in (measured, expression)]


@pytest.mark.parametrize("expression, meta, space", [
    ("tex2D(_Map, uv)", None, "linear"), ("tex2Dlod(_Map, float4(uv, 0, 1))", None, "gamma"),
    ("tex2Dlod(_Map, float4(uv, 0, 1.2))", "textureType: 1\n  textureSettings: {filterMode: 2}", "linear"),
    ("tex2D(_Map, uv / 100)", None, "linear"),
    ("tex2Dlod(_Map, float4(uv, 0, 0.9))", "textureSettings: {filterMode: 2}", "gamma"),
    ("tex2D(_Map, uv * float2(0.01, 0.2))", "textureSettings: {aniso: 8}", "gamma")])
def test_pixels_are_those_of_the_whole_texture(expression, meta, space):
    whole, usual = whole_and_usual(expression, meta, color_space=space)
    assert np.array_equal(whole, usual) and usual[..., :3].std() > 0.3


def test_level_0_is_read_when_it_is_asked_for():
    picture = render(*probe("tex2Dlod(_Map, float4(uv * 4 / float2(4096, 1028), 0, 0))", "a.tga", WIDE_TGA))
    assert abs(picture[..., :3].astype(int) - WIDE[-4:, :4, :3]).max() <= 1


def test_an_animation_that_closes_in_goes_on_with_finer_levels():
    whole, usual = whole_and_usual("tex2D(_Map, uv * exp2(-_Time.y))", None, frames=10, fps=1)
    assert len(usual) == 10 and np.array_equal(whole, usual)


def test_a_small_picture_needs_less_memory():
    content = saved(np.zeros((4096, 4096)))
    statuses = [run_render(*probe(expression, "a.png", content), "--max-memory", "120M").returncode
                for expression in ("tex2D(_Map, uv)", "tex2Dlod(_Map, 0)")]
    assert statuses[0] == 0 and statuses[1] != 0


@pytest.mark.parametrize("fields, is_damaged, warning", [
    ({}, True, "nothing is drawn"),
    ({"camera": {"position": [0, 0, -40], "look_at": [0, 0, -20]}}, True, "Behind.png"),
    ({"find_stage": True}, False, "shown from another place"),
])
def test_a_scenes_texture_is_decoded_once_it_may_be_seen(fields, is_damaged, warning):
    project = Project()
    picture = project.add("Behind.png", png((255, 0, 0))[:40 if is_damaged else None], 2800000)
    mat = Saved(21, 2100000, "Material", {"m_Shader": Ref(10752, BUILT_IN_EXTRAS),
                                          "m_SavedProperties": {"m_TexEnvs": [{"_MainTex": {"m_Texture": picture}}]}})
    cube = game_object(10, "Cube", *drawn(project.add("Behind.mat", [mat], 2100000), mesh=CUBE), at=(0, 0, -20))
    done = run_render(*project.scene_request(cube + camera(), **fields))
    (line,) = done.stderr.decode().splitlines()
    assert warning in line
    assert (bytes((255, 0, 0, 255)) in done.stdout) == (not is_damaged)
