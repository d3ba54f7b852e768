"""MToon, against the formulas of VRMC_materials_mtoon 1.0. The square faces a camera on +Z, in a linear project."""
import numpy as np
import pytest

from model_files import Gltf
from program import render
from samples import png

LIT, SHADE = np.array([0.8, 0.4, 0.2]), np.array([0.1, 0.2, 0.3])
PIPELINES = ["builtin", "urp"]


def encoded(light):
    light = np.clip(light, 0, 1)
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def shows(light):
    return pytest.approx(list(255 * encoded(light)), abs=1.5)


def toon(*images, normal=(0, 0, 1), material=None, **terms):
    model = Gltf()
    model.square(NORMAL=[normal] * 4)["material"] = 0
    extension = {"VRMC_materials_mtoon": {"specVersion": "1.0", "shadeColorFactor": list(SHADE), **terms}}
    model.json |= {"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [*LIT, 1]}, "extensions": extension,
                                  **(material or {})}],
                   "images": [{"bufferView": model.view(image)} for image in images], "samplers": [{"magFilter": 9728}],
                   "textures": [{"source": i, "sampler": 0} for i in range(len(images))],
                   "extensionsUsed": ["VRMC_materials_mtoon"]}
    return model


def picture(model, pipeline="builtin", angle=0, **fields):
    """The light comes from `angle` degrees above the camera."""
    lights = [] if angle is None else [{"type": "directional", "rotation": [angle, 180, 0], "intensity": 1}]
    request = {"objects": [{"mesh": "a.vrm"}], "pipeline": pipeline, "lights": lights, "ambient": [0, 0, 0],
               "camera": {"position": [-0.5, 0.5, 10], "rotation": [0, 180, 0], "orthographic_size": 1},
               "background": "#ffffff", "samples": 1, "width": 16, "height": 16, "strict": True}
    return render(request | fields, {"a.vrm": model.binary()})[..., :3]


def middle(*arguments, **fields):
    return list(picture(*arguments, **fields)[8, 8])


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("angle, shift, toony", [(0, 0, 0.9), (120, 0, 0.9), (60, -0.3, 0.2), (90, 0.25, 0.5)])
def test_light_passes_from_the_shade_colour_to_the_lit_one(pipeline, angle, shift, toony):
    shading = np.clip((np.cos(np.radians(angle)) + shift + 1 - toony) / (2 - 2 * toony), 0, 1)
    model = toon(shadingShiftFactor=shift, shadingToonyFactor=toony)
    assert middle(model, pipeline, angle) == shows(SHADE + (LIT - SHADE) * shading)


def test_the_shade_map_is_srgb_and_the_shift_map_is_linear():
    model = toon(png((188, 188, 188)), png((102, 0, 0)), shadeMultiplyTexture={"index": 0}, shadingToonyFactor=0,
                 shadingShiftTexture={"index": 1, "scale": -2})
    assert middle(model) == shows(SHADE * 0.503 + (LIT - SHADE * 0.503) * (1 - 0.8 + 1) / 2)


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_ambient_light_shows_the_lit_colour_and_emission_adds(pipeline):
    model = toon(material={"emissiveFactor": [0, 0.1, 0]})
    assert middle(model, pipeline, None, ambient=[float(encoded(0.5))] * 3) == shows(LIT * 0.5 + [0, 0.1, 0])


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_a_second_light_adds(pipeline):
    lights = [{"type": "directional", "rotation": [angle, 180, 0], "color": [float(encoded(0.4))] * 3, "intensity": 1}
              for angle in (0, 150)]
    assert middle(toon(), pipeline, lights=lights) == shows((LIT + SHADE) * 0.4)


@pytest.mark.parametrize("mix", [0, 0.75])
def test_the_rim_follows_its_power_lift_and_mix(mix):
    model = toon(normal=(0, 0.8, 0.6), parametricRimColorFactor=[1, 0.5, 0], parametricRimFresnelPowerFactor=2,
                 parametricRimLiftFactor=0.2, rimLightingMixFactor=mix)
    camera = {"position": [-0.5, 0.5, 500], "rotation": [0, 180, 0], "orthographic_size": 1}
    assert middle(model, angle=None, camera=camera) == shows(np.array([1, 0.5, 0]) * (1 - 0.6 + 0.2) ** 2 * (1 - mix))


@pytest.mark.parametrize("x, seen", [(-0.6, [0.5, 0, 0]), (0.6, [0, 0.5, 0])])
def test_the_matcap_is_read_by_the_normal_as_the_viewer_sees_it(x, seen):
    model = toon(png((255, 0, 0), (0, 255, 0)), normal=(x, 0, 0.8), matcapTexture={"index": 0},
                 matcapFactor=[0.5] * 3, rimLightingMixFactor=0)
    assert middle(model, angle=None) == shows(np.array(seen))


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("mode, width", [("worldCoordinates", 0.25), ("screenCoordinates", 0.125), ("none", 0.25)])
@pytest.mark.parametrize("mix", [0, 1])
def test_the_outline_is_the_back_faces_pushed_out(pipeline, mode, width, mix):
    model = toon(normal=(0, 1, 0), outlineWidthMode=mode, outlineWidthFactor=width, outlineColorFactor=[0.5, 0.5, 0],
                 outlineLightingMixFactor=mix)
    model.json["nodes"][0] |= {"rotation": [0, 1, 0, 0], "translation": [1, 0, 0]}
    column = picture(model, pipeline, 60, strict=mode != "none")[:, 8]
    assert [row for row in range(16) if column[row, 2] < 255] == ([] if mode == "none" else list(range(2, 10)))
    assert mode == "none" or list(column[5]) == shows(np.array([0.5, 0.5, 0]) * (LIT if mix else 1))


def test_uvs_scroll_with_time():
    model = toon(png((255, 0, 0), (0, 255, 0)), uvAnimationScrollXSpeedFactor=0.25)
    model.json["materials"][0]["pbrMetallicRoughness"] = {"baseColorTexture": {"index": 0}}
    assert [list(picture(model, time=time)[8, 5]) for time in (0, 2)] == [[255, 0, 0], [0, 255, 0]]


@pytest.mark.parametrize("terms, front", [({"renderQueueOffsetNumber": -1}, 0), ({"transparentWithZWrite": True}, 1),
                                          ({}, 1)])
def test_the_render_order_comes_before_distance(terms, front):
    """The second square is the nearer. Drawn first without writing depth, it is covered."""
    model = toon(material={"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}})
    model.square(NORMAL=[[0, 0, 1]] * 4)["material"] = 1
    model.json["materials"].append({"alphaMode": "BLEND", "extensions": {"VRMC_materials_mtoon": terms},
                                    "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}})
    model.json["nodes"] = [{"mesh": 0, "children": [1]}, {"mesh": 1, "translation": [0, 0, 1]}]
    assert middle(model) == shows(np.eye(3)[front])


@pytest.mark.parametrize("angle, shading", [(0, 1), (60, (0.5 - 0.2) / (0.6 - 0.2)), (85, 0)])
def test_vrm_0_has_its_own_terms_with_srgb_colours(angle, shading):
    model = Gltf()
    model.square(POSITION=[[0, 0, 0], [-1, 0, 0], [-1, 1, 0], [0, 1, 0]], NORMAL=[[0, 0, -1]] * 4)["material"] = 0
    old = {"shader": "VRM/MToon", "floatProperties": {"_ShadeShift": 0.2, "_ShadeToony": 0.5},
           "vectorProperties": {"_Color": [*encoded(LIT), 1], "_ShadeColor": [*encoded(SHADE), 1]}}
    model.json |= {"materials": [{"extensions": {"KHR_materials_unlit": {}}}],
                   "extensions": {"VRM": {"materialProperties": [old]}}}
    assert middle(model, angle=angle) == shows(SHADE + (LIT - SHADE) * shading)
