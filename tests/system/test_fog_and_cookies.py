"""Fog and light cookies, in both pipelines."""
import numpy as np
import pytest
from program import SIDE, refusal
from scenes import X, Y, assert_light, assert_stores, draw, grey, material, png, quad, to_linear

SIMPLE_LIT = material("Universal Render Pipeline/Simple Lit", _BaseColor=[1, 1, 1, 1], _SpecColor=[0, 0, 0, 0])
# The wall is 20 away, and Unity measures fog from the near plane.
CAMERA = {"position": [0, 0, -20], "rotation": [0, 0, 0], "fov": 4, "near": 0.01, "far": 100}
FOGS = [({"mode": "linear", "start": 10, "end": 50}, 0.75), ({"mode": "exp", "density": 0.03}, np.exp(-0.6)),
        ({"mode": "exp2", "density": 0.03}, np.exp(-0.36))]
COLOUR = [0.2, 0.5, 0.9]
FIXED = 'Shader "Fixed" { SubShader { Pass { Color (1, 1, 1, 1) %s } } }'
LIGHTS = [{"rotation": [0, 0, 0], "intensity": 0.5}, {"rotation": [0, 20, 0], "intensity": 0.2}]


def check_fog(surface, fog, clearness, colour=COLOUR, files=None):
    clear = draw([quad(surface)], files, camera=CAMERA, lights=LIGHTS)
    foggy = draw([quad(surface)], files, camera=CAMERA, lights=LIGHTS, fog={**fog, "color": COLOUR})
    assert clear[..., :3].min() > 100
    assert_light(foggy, to_linear(clear[..., :3] / 255) * clearness + to_linear(colour) * (1 - clearness), 1.5)


@pytest.mark.parametrize("fog, clearness", FOGS)
@pytest.mark.parametrize("name", ["Standard", "Universal Render Pipeline/Lit"])
def test_each_mode_of_fog(name, fog, clearness):
    # URP's exp fog takes the parameter that is meant for exp2, and so is thinner.
    thinner = fog["mode"] == "exp" and name != "Standard"
    check_fog(material(name), fog, clearness ** np.sqrt(np.log(2)) if thinner else clearness)


@pytest.mark.parametrize("name", ["Legacy Shaders/Diffuse", "Legacy Shaders/VertexLit", "Unlit/Color",
                                  "Particles/Standard Unlit", "Legacy Shaders/Particles/Alpha Blended"])
def test_unitys_shaders_take_fog(name):
    check_fog(material(name), *FOGS[0])


@pytest.mark.parametrize("command, clearness, colour", [
    ("", 0.75, COLOUR), ("Fog { Mode Off }", 1, COLOUR), ("Fog { Color (0, 0, 0, 0) Density 1 }", 0.75, [0, 0, 0]),
])
def test_a_fixed_function_pass_may_change_its_fog(command, clearness, colour):
    check_fog(material("f.shader"), FOGS[0][0], clearness, colour, {"f.shader": FIXED % command})


def test_linear_fog_must_end_beyond_its_start():
    assert "end" in refusal({"material": material("Standard"), "fog": {"mode": "linear", "start": 5, "end": 5}})


@pytest.mark.parametrize("surface", [SIMPLE_LIT, material("Legacy Shaders/Diffuse")], ids=["urp", "builtin"])
class TestCookies:
    """Each cookie is white at its top left, and dark elsewhere."""
    CORNER = {"cookie.png": png(grey(np.kron([[1, 0], [0, 0]], np.ones((SIDE // 2, SIDE // 2)))))}

    def check(self, surface, light, lit, files=CORNER, others=()):
        plain = draw([quad(surface)], lights=[*others, light])
        picture = draw([quad(surface)], files, lights=[*others, {**light, "cookie": "cookie.png"}])
        away = (np.minimum(abs(X), abs(Y)) > 0.1) & (np.maximum(abs(X), abs(Y)) < 0.6)
        assert plain[away][:, :3].min() > 30
        assert_stores(picture[away], (plain[..., :3] / 255 * grey(lit))[away])

    @pytest.mark.parametrize("others", [[], [{"rotation": [0, 180, 0], "intensity": 2}]], ids=["main", "additional"])
    def test_a_suns_repeats(self, surface, others):
        self.check(surface, {"rotation": [0, 0, 0], "position": [2, 0, 0], "cookie_size": 2}, (X < 0) & (Y > 0),
                   others=others)

    def test_a_spots_fills_its_cone(self, surface):
        spot = {"type": "spot", "position": [0, 0, -2], "rotation": [0, 0, 0], "angle": 70, "range": 20}
        self.check(surface, spot, (X < 0) & (Y > 0))

    def test_a_points_surrounds_it(self, surface):
        upper_half = {"cookie.png": png(grey(np.kron([[1], [0]], np.ones((SIDE // 2, 2 * SIDE)))))}
        self.check(surface, {"type": "point", "position": [0, 0, -1], "rotation": [0, 0, 0]}, Y > 0, upper_half)
