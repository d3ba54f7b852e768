"""A lit wall that exactly fills the picture, and what Unity's lighting formulas say of it, in numpy.

The wall faces -Z. Its tangent is +X and its bitangent +Y, so a tangent-space (x, y, z) is (x, y, -z) in the world.
"""
import base64
import io

import numpy as np
from PIL import Image

from program import SIDE, render

EYE = np.array([0, 0, -2])
PITCH, YAW = 30, -25
TO_LIGHT = -np.array([np.cos(np.radians(PITCH)) * np.sin(np.radians(YAW)), -np.sin(np.radians(PITCH)),
                      np.cos(np.radians(PITCH)) * np.cos(np.radians(YAW))])
LIGHT, AMBIENT = [0.9, 0.8, 0.7], [0.3, 0.35, 0.4]
FACING = np.array([0, 0, -1])


def uv(side=SIDE):
    """Of each pixel's centre, top row first."""
    steps = (np.arange(side) + 0.5) / side
    return np.stack(np.meshgrid(steps, steps[::-1]), axis=-1)


def dot(a, b):
    return np.sum(a * b, axis=-1, keepdims=True)


def unit(vector):
    return vector / np.sqrt(dot(vector, vector))


def lerp(a, b, share):
    return a + (b - a) * share


def decode(color):
    color = np.asarray(color)
    return np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


def encode(color):
    color = np.clip(color, 0, 1)
    return np.where(color <= 0.0031308, color * 12.92, 1.055 * color ** (1 / 2.4) - 0.055)


POSITION = np.dstack([uv() - 0.5, np.zeros((SIDE, SIDE))])
TO_EYE = unit(EYE - POSITION)


def texture(seed, low=0, high=256):
    """Random texels, one for each pixel: their RGBA from 0 to 1, and a data: URI."""
    texels = np.random.default_rng(seed).integers(low, high, (SIDE, SIDE, 4), np.uint8)
    return texels / 255, data_uri(texels)


def data_uri(texels):
    png = io.BytesIO()
    Image.fromarray(texels).save(png, "png")
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()


def normal_map(seed):
    """Tangent-space normals, and a data: URI that stores them."""
    texels = np.random.default_rng(seed).integers(64, 192, (SIDE, SIDE, 3), np.uint8)
    xy = texels[..., :2] / 255 * 2 - 1
    return np.dstack([xy, np.sqrt(1 - dot(xy, xy))]), data_uri(texels)


def draw(material, behind=None, **fields):
    """The wall's colours from 0 to 1, as the picture stores them."""
    objects = [{"mesh": "quad", "material": material}]
    if behind:
        objects.append({"mesh": "quad", "material": behind, "position": [0, 0, 1]})
    request = {"objects": objects,
               "camera": {"position": EYE.tolist(), "rotation": [0, 0, 0], "orthographic_size": 0.5},
               "lights": [{"type": "directional", "rotation": [PITCH, YAW, 0], "color": LIGHT}],
               "ambient": AMBIENT, "background": [0, 0, 0], "samples": 1, **fields}
    return render(request)[..., :3] / 255


def assert_shows(picture, expected, levels=1.5):
    expected = np.broadcast_to(np.clip(expected, 0, 1), picture.shape)
    assert expected.max() > 0.1, "a dark picture proves little"
    errors = np.abs(picture - expected) * 255
    assert errors.max() <= levels, f"off by {errors.max():.1f} levels at most, and {errors.mean():.1f} on average"


def lambert(albedo, normal=FACING):
    return albedo * (decode(LIGHT) * np.maximum(dot(normal, TO_LIGHT), 0) + decode(AMBIENT))


def standard(albedo, specular, unreflected, smoothness, normal=FACING, gamma=False):
    """Burley diffuse and GGX specular under the wall's light, with flat ambient light and reflections."""
    light, ambient = (np.array(LIGHT), np.array(AMBIENT)) if gamma else (decode(LIGHT), decode(AMBIENT))
    half = unit(TO_LIGHT + TO_EYE)
    nl, nh, lh = (np.clip(dot(a, b), 0, 1) for a, b in ((normal, TO_LIGHT), (normal, half), (TO_LIGHT, half)))
    nv = abs(dot(normal, TO_EYE))
    p = 1 - smoothness
    a = np.maximum(p * p, 0.002)
    distribution = a * a / ((nh * nh * (a * a - 1) + 1) ** 2 + 1e-7)
    highlight = distribution * 0.5 / (nl * (nv * (1 - a) + a) + nv * (nl * (1 - a) + a) + 1e-5)
    highlight = np.sqrt(np.maximum(highlight, 1e-4)) if gamma else highlight
    q = 2 * p * lh * lh - 0.5
    burley = (1 + q * (1 - nl) ** 5) * (1 + q * (1 - nv) ** 5)
    mirrored = lerp(specular, np.clip(smoothness + 1 - unreflected, 0, 1), (1 - nv) ** 5)
    return (albedo * unreflected * (ambient + light * burley * nl)
            + light * highlight * lerp(specular, 1, (1 - lh) ** 5) * nl
            + ambient * mirrored * (1 - 0.28 * a * p if gamma else 1 / (a * a + 1)))
