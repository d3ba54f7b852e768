"""The six effects against their formulas, worked in numpy, and their staging."""
import numpy as np
import pytest

import wall
from program import SIDE, render, render_frames
from wall import assert_shows, decode, dot, encode, lerp, unit

EFFECTS = ["water", "toon-waves", "soft-rim", "bump", "glow-pulse", "glow-flicker"]
WHITE_AMBIENT = {"lights": [], "ambient": [1, 1, 1]}
# One bit of a sine moves a hash by 0.005, and ours need not round as numpy's does.
HASH_LEVELS = 5


def effect(name, **properties):
    return {"effect": name, "properties": properties}


def sine_hash(cell, kx, ky):
    """The angle is rounded as a single-precision dot product is: one product, then one fused multiply-add."""
    single = np.float32
    angle = single(single(cell[..., 0] * float(single(kx))) + cell[..., 1] * float(single(ky)))
    return -1 + 2 * (single(np.sin(angle.astype(float))) * single(43758.5453123) % 1).astype(float)


def water_height(position, layers, effectivity):
    total = 0
    for layer in range(layers):
        cell, within = np.divmod(position / effectivity ** layer, 1)
        blend = within * within * (3 - 2 * within)
        corners = [[sine_hash(cell + (x, y), 127.1, 311.7) * (within - (x, y)).sum(axis=-1) for x in (0, 1)]
                   for y in (0, 1)]
        low, high = (lerp(*row, blend[..., 0]) for row in corners)
        total += effectivity ** (layer + 1) * (0.5 + lerp(low, high, blend[..., 1]))
    return total


WATER = {"_Scale": 3, "_TimeScale": [0.25, -0.5, 0, 0], "_Complex": 4, "_Effectivity": 0.4}
WATER_TIME = 3
WATER_AT = wall.uv() * 3 + (0.75, -1.5)


def water_normal():
    here, along_u, along_v = (water_height(WATER_AT + shift, 4, 0.4) for shift in ((0, 0), (1, 0), (0, 1)))
    return unit(np.dstack([here - along_u, here - along_v, np.ones_like(here)]))


def test_water_shows_its_noise():
    picture = wall.draw(effect("water", **WATER, _IsTex=1), time=WATER_TIME, **WHITE_AMBIENT)
    assert_shows(picture, encode(water_height(WATER_AT, 4, 0.4))[..., None], HASH_LEVELS)


@pytest.mark.parametrize("color_space", ["linear", "gamma"])
def test_water_shows_its_normals(color_space):
    picture = wall.draw(effect("water", **WATER, _ShowNormals=1), time=WATER_TIME, color_space=color_space, lights=[])
    assert_shows(picture, 0.5 + 0.5 * water_normal(), HASH_LEVELS)


def test_water_refracts_lights_and_blends_what_lies_behind():
    ramps = np.round(np.dstack([wall.uv(), np.full((SIDE, SIDE), 0.6)]) * 255).astype(np.uint8)
    picture = wall.draw(effect("water", **WATER, _Distortion=0.5, _Spec=[0.3, 0.4, 0.5], _Smooth=0.5, _Alpha=0.8),
                        behind={"shader": "Unlit/Texture", "properties": {"_MainTex": "ramps.png"}},
                        files={"ramps.png": wall.data_uri(ramps)}, time=WATER_TIME)
    normal = water_normal()
    grabbed_at = np.clip(wall.uv() + 0.5 * normal[..., :2], 0.5 / SIDE, 1 - 0.5 / SIDE)
    grabbed, specular = decode(np.dstack([grabbed_at, ramps[..., 2] / 255])), decode([0.3, 0.4, 0.5])
    lit = wall.standard(grabbed, specular, 1 - specular.max(), 0.5, normal * (1, 1, -1))
    assert_shows(picture, encode(lerp(decode(ramps / 255), lit, 0.8)), HASH_LEVELS)


def test_toon_waves_follow_the_nearest_point():
    water, foam = np.array([0.1, 0.3, 0.8]), np.array([1, 0.9, 0.7])
    picture = wall.draw(effect("toon-waves", _SquareNum=4, _WaveSpeed=6, _FoamPower=0.7, _WaterColor=water.tolist(),
                               _FoamColor=foam.tolist()), time=5)
    cells = np.stack(np.meshgrid(np.arange(-1, 5), np.arange(-1, 5)), axis=-1).reshape(-1, 2).astype(float)
    phases = np.stack([sine_hash(cells, 127.1, 311.7), sine_hash(cells, 269.5, 183.3)], axis=-1)
    points = cells + 0.5 + 0.5 * np.sin(phases + 5 / 20 * 6)
    nearest = np.linalg.norm(wall.uv()[:, :, None] * 4 - points, axis=-1).min(axis=-1, keepdims=True)
    t = np.clip((nearest - 0.3) / 0.7, 0, 1)
    assert_shows(picture, encode(lerp(water, decode(foam), t * t * (3 - 2 * t))), HASH_LEVELS)


@pytest.mark.parametrize("material, steepest", [
    (effect("toon-waves", _SquareNum=4, _FoamPower=1, _WaterColor=[0, 0, 0]), 1.5 * 4),
    (effect("water", _Scale=4, _Complex=2, _IsTex=1), 2 * 1.5 * 4),
    (effect("water", _Scale=4, _Complex=2, _IsTex=1, _TimeScale=[300, 500, 0, 0]), 2 * 1.5 * 4),
])
def test_noise_has_no_seams_at_cell_borders(material, steepest):
    side = 512
    picture = wall.draw(material, width=side, height=side, color_space="gamma", time=1, **WHITE_AMBIENT)
    assert np.ptp(picture) > 0.25
    assert max(abs(np.diff(picture, axis=axis)).max() for axis in (0, 1)) <= steepest / side + 1 / 255


def test_soft_rim_lights_wrap_and_rims_take_the_surface_colour():
    (texels, colors), (normal, normals) = wall.texture(1), wall.normal_map(2)
    tint, rim, angle = [0.8, 0.7, 0.9], [0.9, 0.5, 0.2], 1.0
    # From an eye close to the wall, its edges are seen at a slant.
    eye = np.array([0, 0, -0.15])
    material = effect("soft-rim", _MainTex="c.png", _NormalMap="n.png", _Color=tint, _RimColor=rim, _Change=angle)
    picture = wall.draw(material, files={"c.png": colors, "n.png": normals},
                        camera={"position": eye.tolist(), "rotation": [0, 0, 0], "orthographic_size": 0.5, "near": 0.1})
    shares = np.clip(np.cos(angle + 2 * np.pi / 3 * np.arange(3)), 0, 1)
    albedo = sum(share * np.roll(decode(texels[..., :3]), -turn, axis=-1) for turn, share in enumerate(shares))
    soft = 0.2 * dot(normal * (1, 1, -1), wall.TO_LIGHT) + 0.2 + (decode(tint) - 0.5) / 3
    edge = 1 - dot(unit(eye - wall.POSITION), wall.FACING)
    glow = (2 * albedo + decode(rim)) / 3 * edge ** 3 * 2 * decode(wall.AMBIENT)
    assert_shows(picture, encode(albedo * (decode(wall.LIGHT) * soft + decode(wall.AMBIENT)) + glow))


def test_soft_rim_is_flat_without_a_normal_map():
    soft = 0.2 * dot(wall.FACING, wall.TO_LIGHT) + 0.2 + (decode(0.5) - 0.5) / 3
    assert_shows(wall.draw(effect("soft-rim")), encode(decode(wall.LIGHT) * soft + decode(wall.AMBIENT)))


@pytest.mark.parametrize("green_up", [0, 1])
def test_bump_meets_the_light_in_tangent_space(green_up):
    (texels, colors), (normal, normals) = wall.texture(3), wall.normal_map(4)
    picture = wall.draw(effect("bump", _MainTex="c.png", _NormalTex="n.png", _GreenUp=green_up),
                        files={"c.png": colors, "n.png": normals})
    to_light = unit(wall.TO_LIGHT * (1, (1 if green_up else -1) / np.sqrt(2), -1 / np.sqrt(2)))
    assert_shows(picture, encode(decode(texels[..., :3]) * np.maximum(dot(normal, to_light), 0)))


@pytest.mark.parametrize("name, properties, time, level", [
    *(("glow-pulse", {}, time, (1 + 2 * np.sin(time) * np.cos(time)) / 2) for time in (0, 0.8, 2.3)),
    ("glow-flicker", {"_EmissionOOFN": 0.37}, 1, 0.37),
])
def test_glows_add_colour_times_map_times_level(name, properties, time, level):
    (albedo, colors), (glow, glows) = wall.texture(5, high=128), wall.texture(6)
    material = effect(name, _MainTex="c.png", _EmissionTex="e.png", _EmissionColor=[1.5, 0.6, 0.2], **properties)
    picture = wall.draw(material, files={"c.png": colors, "e.png": glows}, time=time)
    emission = decode(glow[..., :3]) * (1.5, 0.6, 0.2) * level
    assert_shows(picture, encode(wall.lambert(decode(albedo[..., :3])) + emission))


@pytest.mark.parametrize("name", EFFECTS)
def test_staging_alone_gives_a_full_picture(name):
    picture = render({"material": {"effect": name}, "strict": True})
    assert (picture[..., 3] == 255).all()
    assert picture[..., :3].max() > 180 and len(np.unique(picture.reshape(-1, 4), axis=0)) > 400


@pytest.mark.parametrize("name", EFFECTS)
def test_only_the_shader_moves_in_a_staging(name):
    first, second = render_frames({"material": {"effect": name}, "frames": 2, "fps": 1})
    assert (first == second).all() == (name in ("soft-rim", "bump"))
