"""A large texture is loaded without the mip levels that a small picture does not read, and no pixel can tell."""
import numpy as np
import pytest

from image_files import saved
from program import render, render_frames, run_render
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
