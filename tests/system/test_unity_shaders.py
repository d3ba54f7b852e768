"""The shaders that come with Unity: every one draws, and the main ones follow their formulas."""
import re

import numpy as np
import pytest

import wall
from program import ROOT, refusal, render
from wall import assert_shows, decode, dot, encode, lerp, unit

TABLE = re.findall(r'^built_in\((\d+) "(.+)" ([\w-]+)(.*)\)',
                   (ROOT / "renderer/library/builtin/shaders.cmake").read_text(), re.M)
COLOR = [0.9, 0.6, 0.4]


def covering_shaders():
    """Few enough to be quick, with every feature of every template among them."""
    seen = set()
    for _, name, template, features in sorted(TABLE, key=lambda row: -len(row[3].split())):
        traits = {(template, feature) for feature in [*features.split(), ""]}
        if traits - seen and not template.startswith("sky"):
            seen |= traits
            yield name


def shader(name, **properties):
    return {"shader": name, "properties": properties}


@pytest.mark.parametrize("name", covering_shaders())
def test_every_feature_of_every_template_draws(name):
    material = shader(name) if name == "Unlit/Color" else shader(name, _MainTex="c.png")
    picture = wall.draw(material, background=[0.2, 0.4, 0.2], files={"c.png": wall.texture(1)[1]}, strict=True)
    assert abs(picture - (0.2, 0.4, 0.2)).mean() > 0.03


@pytest.mark.parametrize("color_space", ["linear", "gamma"])
def test_standard_follows_the_metallic_formulas(color_space):
    gamma = color_space == "gamma"
    normal, normals = wall.normal_map(2)
    picture = wall.draw(shader("Standard", _Color=COLOR, _Metallic=0.7, _Glossiness=0.55, _BumpMap="n.png",
                               _EmissionColor=[0, 0.1, 0.3]), files={"n.png": normals}, color_space=color_space)
    into, out_of = (np.array, np.array) if gamma else (decode, encode)
    dielectric, albedo, metallic = 0.220916 if gamma else 0.04, into(COLOR), into(0.7)
    lit = wall.standard(albedo, lerp(dielectric, albedo, metallic), (1 - dielectric) * (1 - metallic), 0.55,
                        normal * (1, 1, -1), gamma)
    assert_shows(picture, out_of(lit + into([0, 0.1, 0.3])))


def test_standard_specular_reads_its_map():
    texels, uri = wall.texture(3, high=200)
    picture = wall.draw(shader("Standard (Specular setup)", _Color=COLOR, _SpecGlossMap="s.png"), files={"s.png": uri})
    specular = decode(texels[..., :3])
    assert_shows(picture, encode(wall.standard(decode(COLOR), specular, 1 - specular.max(axis=-1, keepdims=True),
                                               texels[..., 3:])))


@pytest.mark.parametrize("name", ["Diffuse", "Legacy Shaders/Diffuse"])
def test_diffuse_is_lambert(name):
    assert_shows(wall.draw(shader(name, _Color=COLOR)), encode(wall.lambert(decode(COLOR))))


def test_a_trees_leaves_wrap_the_light():
    green = [0, 0.6, 0.4]  # With no red it has no highlight.
    leaves = shader("Hidden/Nature/Tree Creator Leaves Optimized", _Color=green, _BumpSpecMap="flat.png")
    files = {"flat.png": wall.texture(1, 128, 129)[1], "flat.png.meta": "TextureImporter:\n  textureType: 0\n"}
    picture = wall.draw(leaves, files=files, color_space="gamma")
    light = wall.AMBIENT + wall.LIGHT * (0.4 + 0.6 * dot(wall.FACING, wall.TO_LIGHT))
    assert_shows(picture, green * light)


def test_specular_is_blinn_phong():
    picture = wall.draw(shader("Specular", _Color=COLOR, _SpecColor=[0.5, 0.6, 0.7], _Shininess=0.25))
    highlight = dot(wall.FACING, unit(wall.TO_LIGHT + wall.TO_EYE)) ** 32
    specular = decode(wall.LIGHT) * decode([0.5, 0.6, 0.7]) * highlight
    assert_shows(picture, encode(wall.lambert(decode(COLOR)) + specular))


def test_cutout_keeps_texels_above_the_cutoff():
    texels, uri = wall.texture(4)
    picture = wall.draw(shader("Unlit/Transparent Cutout", _MainTex="c.png", _Cutoff=0.5), files={"c.png": uri})
    assert_shows(picture, texels[..., :3] * (texels[..., 3:] > 0.5))


@pytest.mark.parametrize("name", ["Unlit/Transparent", "Sprites/Default", "UI/Default", "Particles/Alpha Blended"])
def test_alpha_blends(name):
    texels, uri = wall.texture(5)
    picture = wall.draw(shader(name, _MainTex="c.png"), files={"c.png": uri}, background=COLOR, color_space="gamma")
    assert_shows(picture, lerp(np.array(COLOR), texels[..., :3], texels[..., 3:]))


def sky(material, rotation, fov=90, **fields):
    camera = {"position": [0, 0, 0], "rotation": rotation, "fov": fov}
    return render({"objects": [], "background": material, "camera": camera, "samples": 1, **fields})[..., :3] / 255


@pytest.mark.parametrize("side, rotation", [
    ("_FrontTex", [0, 0, 0]), ("_LeftTex", [0, 90, 0]), ("_BackTex", [0, 180, 0]), ("_RightTex", [0, -90, 0]),
    ("_UpTex", [-90, 0, 0]), ("_DownTex", [90, 0, 0]),
])
def test_six_sided_sky_shows_each_side_upright(side, rotation):
    texels, uri = wall.texture(6)
    picture = sky(shader("Skybox/6 Sided", **{side: "side.png"}), rotation, files={"side.png": uri},
                  color_space="gamma")
    assert_shows(picture, texels[..., :3], 2)


@pytest.mark.parametrize("turned, yaw, u", [(0, 90, 0.5), (0, 0, 0.25), (90, 0, 0.5)])
def test_panorama_has_plus_x_at_its_centre(turned, yaw, u):
    ramps = np.round(np.dstack([wall.uv(), wall.uv()[..., 0] * 0]) * 255).astype(np.uint8)
    picture = sky(shader("Skybox/Panoramic", _MainTex="p.png", _Rotation=turned), [-18, yaw, 0], fov=0.1,
                  files={"p.png": wall.data_uri(ramps)}, color_space="gamma")
    assert_shows(picture, (u, 0.6, 0))


def test_procedural_sky_is_blue_above_and_has_its_sun_where_the_light_is():
    lights = [{"type": "directional", "rotation": [20, 180, 0]}]
    picture = sky(shader("Skybox/Procedural"), [-20, 0, 0], lights=lights)
    assert picture[0, 0, 2] > picture[0, 0, 0] + 0.15
    assert picture[31:33, 31:33].min() > 0.95
    assert np.ptp(picture[-1, 32]) < 0.1


@pytest.mark.parametrize("alpha", [0.25, 0.75])
def test_a_translucent_standard_surface_stops_its_share_of_light(alpha):
    veil = {**shader("Standard", _Color=[1, 1, 1, alpha], _SrcBlend=5, _DstBlend=10, _ZWrite=0),
            "keywords": ["_ALPHABLEND_ON"], "queue": 3000}
    objects = [{"mesh": "quad", "material": shader("Diffuse")},
               {"mesh": "quad", "material": veil, "position": (3 * wall.TO_LIGHT).tolist()}]
    picture = wall.draw(None, objects=objects, ambient=[0, 0, 0], color_space="gamma",
                        lights=[{"type": "directional", "rotation": [wall.PITCH, wall.YAW, 0], "color": [1, 1, 1],
                                 "shadows": True}])
    assert picture[8:-8, 8:-8].mean() / dot(wall.FACING, wall.TO_LIGHT) == pytest.approx(1 - alpha, abs=0.08)


@pytest.mark.parametrize("keyword, properties, want", [
    ("_COLORADDSUBDIFF_ON", {"_ColorAddSubDiff": [-1, 1, 0, 0]}, 1 - np.array(COLOR)),
    ("_COLOROVERLAY_ON", {}, [1, 1, 0.8]),
])
def test_particle_colour_modes_meet_a_white_vertex(keyword, properties, want):
    material = {**shader("Particles/Standard Unlit", _Color=COLOR, **properties), "keywords": [keyword]}
    assert_shows(wall.draw(material, color_space="gamma"), np.array(want))


def test_particle_distortion_names_the_shader_that_has_it():
    material = {"shader": "Particles/Standard Unlit", "keywords": ["EFFECT_BUMP"]}
    assert "Standard Unlit (Distortion)" in refusal({"material": material})
