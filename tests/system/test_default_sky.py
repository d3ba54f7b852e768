"""The default sky is Unity's Skybox/Procedural, for the background and for light."""
import numpy as np
import pytest

from program import render
from samples import flat_shader

SUN = {"type": "directional", "rotation": [50, -30, 0], "color": "#fff4d6"}
LIT = 'Tags { "LightMode" = "ForwardBase" }'


def sky(rotation, lights=(SUN,), fov=60, **fields):
    camera = {"position": [0, 0, 0], "rotation": rotation, "fov": fov}
    return render({"objects": [], "camera": camera, "lights": lights, "width": 33, "height": 33, **fields}).astype(int)


def light(expression, **fields):
    source = flat_shader(expression, '#include "UnityCG.cginc"\nfloat4 unity_IndirectSpecColor;', state=LIT)
    request = {"objects": [{"mesh": "screen", "material": {"shader": "s.shader"}}], "lights": [SUN], "width": 2,
               "height": 2, **fields}
    return render(request, {"s.shader": source})[0, 0, :3] / 255


def test_it_is_the_procedural_skybox():
    assert np.array_equal(sky([-30, 150, 0]), sky([-30, 150, 0], background={"shader": "Skybox/Procedural"}))


@pytest.mark.parametrize("space, expression, saved", [
    ("linear", "float4(GammaToLinearSpace(unity_IndirectSpecColor), 1)", [0.180, 0.226, 0.307]),
    ("gamma", "unity_IndirectSpecColor", [0.447, 0.496, 0.575])])
def test_its_mean_is_what_unity_saves_in_a_new_scene(space, expression, saved):
    assert abs(light(expression, color_space=space) - saved).max() < 0.012


def test_the_suns_disc_is_seen_but_not_reflected():
    assert sky([-50, 150, 0])[16, 16, :3].min() == 255
    assert light("UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, _WorldSpaceLightPos0.xyz, 0)").max() < 0.9


def test_the_horizon_blends_into_the_ground_over_a_twentieth():
    blue = sky([0, 0, 0], fov=2 * np.degrees(np.arctan(0.165)))[16:, 16, 2]  # A hundredth a row.
    assert blue[0] > blue[2] > blue[4] > blue[5] + 10 and abs(blue[5] - blue[8]) <= 3


def test_with_no_sun_it_sets_behind_the_camera():
    unlit = sky([0, 0, 0], lights=[])
    assert abs(unlit - sky([0, 0, 0], lights=[{"type": "directional", "rotation": [0, 0, 0]}])).max() <= 1
    assert unlit[..., :3].max() > 50
