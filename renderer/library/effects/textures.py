#!/usr/bin/python3
"""Draws the textures that the effects are staged with, into the folders beside this script.

Arrays are indexed [v, u] with v = 0 at the bottom, as a shader sees them. Colours are sRGB from 0 to 1.
"""
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from PIL import Image

Field = npt.NDArray[Any]
Color = tuple[float, float, float]


def grid(width: int, height: int) -> tuple[Field, Field]:
    u, v = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    return u, v


def smoothstep(low: float, high: float, x: Field) -> Field:
    t = np.clip((x - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def to_whole(x: Field) -> Field:
    """The distance to the nearest whole number."""
    return np.asarray(abs(x - np.round(x)))


def mix(a: Color | Field, b: Color | Field, share: Field) -> Field:
    return np.asarray(a + np.subtract(b, a) * share[..., None])


def clouds(shape: tuple[int, ...], feature: float, seed: int) -> Field:
    """Noise that tiles, with deviation 1 and blobs about `feature` pixels wide."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(shape[1], 1), np.fft.fftfreq(shape[0], 1)))
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=shape)) * np.exp(-(frequency * feature) ** 2)
    field = np.fft.ifft2(spectrum).real
    return np.asarray((field - field.mean()) / field.std())


def cell_borders(positions: Field, points: Field) -> Field:
    """How much farther the second nearest point is than the nearest: zero along the borders of their cells."""
    distances = np.sort(np.stack([np.linalg.norm(positions - point, axis=-1) for point in points]), axis=0)
    return np.asarray(distances[1] - distances[0])


def normal_map(height: Field, green_up: bool = True) -> Field:
    """Heights are in pixels."""
    along_u, along_v = ((np.roll(height, 1, axis) - np.roll(height, -1, axis)) / 2 for axis in (1, 0))
    normal = np.stack([along_u, along_v if green_up else -along_v, np.ones_like(height)], axis=-1)
    return np.asarray(0.5 + 0.5 * normal / np.linalg.norm(normal, axis=-1, keepdims=True))


def save(name: str, picture: Field, colors: int = 256) -> None:
    image = Image.fromarray(np.round(np.clip(picture[::-1], 0, 1) * 255).astype(np.uint8))
    image.quantize(colors, kmeans=2, dither=Image.Dither.NONE).save(Path(__file__).parent / name, optimize=True)


def tiles(size: int, count: int, dark: Color, light: Color, grout: Color) -> Field:
    u, v = grid(size, size)
    shade = np.random.default_rng(1).random((count, count))[(v * count).astype(int), (u * count).astype(int)]
    inset = np.minimum(to_whole(u * count), to_whole(v * count)) * size / count
    return mix(grout, mix(dark, light, shade), smoothstep(0.6, 1.8, inset))


def pool() -> None:
    u, v = grid(256, 256)
    points = np.random.default_rng(4).random((14, 2))
    repeated = np.concatenate([points + (x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
    wavy = np.stack([u + 0.018 * clouds(u.shape, 70, 2), v + 0.018 * clouds(u.shape, 70, 3)], axis=-1)
    caustics = np.exp(-cell_borders(wavy, repeated) / 0.028)
    mosaic = tiles(256, 8, (0.03, 0.50, 0.74), (0.16, 0.72, 0.86), (0.55, 0.85, 0.92))
    save("water/pool-tiles.png", mix(mosaic, (0.85, 1, 1), 0.5 * caustics), 128)
    stone = tiles(128, 2, (0.86, 0.80, 0.70), (0.93, 0.89, 0.81), (0.62, 0.57, 0.50))
    save("water/paving.png", stone + 0.008 * clouds((128, 128), 4, 5)[..., None], 32)


def lifebuoy() -> None:
    u, _ = grid(256, 2)
    save("toon-waves/lifebuoy.png", mix((1, 0.27, 0.2), (1, 0.98, 0.94), (u * 4 % 1 < 0.5).astype(float)), 2)


def doughnut() -> None:
    """For the torus, whose v is 0 inside the hole, 0.5 at the outer edge and 0.75 on top."""
    u, v = grid(512, 256)
    turn = 2 * np.pi * u
    drips = 0.5 + 0.022 * np.sin(9 * turn) + 0.014 * np.sin(14 * turn + 1) + 0.012 * np.sin(4 * turn)
    iced = np.minimum(v - drips, 0.965 + 0.012 * np.sin(5 * turn) - v)
    color = mix(mix((0.85, 0.56, 0.27), (0.97, 0.80, 0.52), np.exp(-((v - 0.45) / 0.07) ** 2)),
                (1, 0.55, 0.72), smoothstep(0, 0.006, iced))
    height: Field = 5 * np.sqrt(smoothstep(-0.004, 0.05, iced))
    palette = [(1, 1, 0.96), (1, 0.9, 0.3), (0.35, 0.8, 1), (0.5, 0.92, 0.6), (0.62, 0.45, 0.95)]
    random = np.random.default_rng(6)
    for index in range(105):
        at_u, at_v = (index * 0.61803 + 0.01 * random.random()) % 1, 0.59 + 0.31 * (index / 105) ** 1.25
        ring = 0.35 - 0.15 * np.cos(2 * np.pi * at_v)
        offset = 2 * np.pi * (((u - at_u + 0.5) % 1 - 0.5) * ring + 0.15j * (v - at_v))
        turned = offset * np.exp(2j * np.pi * random.random())
        from_axis = np.hypot(np.maximum(abs(turned.real) - 0.017, 0), turned.imag) / 0.0085
        color = mix(color, palette[index % len(palette)], smoothstep(1.15, 0.85, from_axis))
        height += 2.5 * np.sqrt(np.maximum(1 - from_axis ** 2, 0))
    save("soft-rim/doughnut.png", color, 128)
    save("soft-rim/doughnut-normal.png", normal_map(height))


def bricks() -> None:
    size, courses, across = 512, 8, 3
    u, v = grid(size, size)
    course = (v * courses).astype(int)
    along = u * across + 0.5 * (course % 2)
    brick = np.random.default_rng(7).random((2, courses, across))[:, course, along.astype(int) % across]
    inset: Field = size * np.minimum(to_whole(along) / across, to_whole(v * courses) / courses)
    inset += 0.7 * clouds(u.shape, 14, 8)
    grain, patches = clouds(u.shape, 6, 9), clouds(u.shape, 50, 10)
    pits = smoothstep(1.7, 2.8, clouds(u.shape, 11, 11))
    clay = mix((0.62, 0.24, 0.16), (0.88, 0.47, 0.29), np.clip(brick[0] + 0.1 * patches, 0, 1))
    color = mix((0.78, 0.73, 0.65), clay, smoothstep(3.5, 5.5, inset)) * (1 + 0.025 * grain - 0.15 * pits)[..., None]
    height = smoothstep(2, 10, inset) * (5 + 2 * brick[1] + 1.1 * patches - 1.6 * pits) + 0.26 * grain
    save("bump/bricks.png", color, 48)
    save("bump/bricks-normal.png", normal_map(height, green_up=False), 64)


def ember() -> None:
    """For the sphere: plates of crust with molten cracks between them."""
    u, v = grid(512, 256)
    longitude, latitude = 2 * np.pi * u, np.pi * (v - 0.5)
    radius = np.cos(latitude)
    on_sphere = np.stack([radius * np.cos(longitude), np.sin(latitude), radius * np.sin(longitude)], axis=-1)
    on_sphere += 0.012 * np.stack([clouds(u.shape, 18, seed) for seed in (12, 13, 14)], axis=-1)
    points = np.random.default_rng(15).normal(size=(300, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    wide, fine = cell_borders(on_sphere, points[:55]), cell_borders(on_sphere, points[55:])
    heat = np.exp(-(wide / 0.028) ** 2) * (0.8 + 0.12 * clouds(u.shape, 40, 16)) + 0.25 * np.exp(-wide / 0.06)
    heat = np.clip(heat + 0.3 * np.exp(-(fine / 0.012) ** 2 - wide / 0.14), 0, 1)
    crust = smoothstep(0.02, 0.14, wide) * (0.5 + 0.5 * smoothstep(0, 0.03, fine)) * (1 + 0.12 * clouds(u.shape, 6, 17))
    save("glow-pulse/crust.png", mix((0.06, 0.04, 0.04), (0.33, 0.31, 0.32), crust), 16)
    save("glow-pulse/cracks.png", np.stack([heat ** 0.8, heat ** 1.5, heat ** 2.5], axis=-1), 48)


def lantern() -> None:
    """For the sphere: ribbed paper with red bands, brightest level with the flame."""
    u, v = grid(256, 256)
    ribs = smoothstep(0.02, 0.2, to_whole(v * 32))
    band = smoothstep(0, 0.008, abs(v - 0.5) - 0.19 - 0.018 * abs(np.sin(12 * np.pi * u)))
    paper = mix((1, 0.93, 0.78), (0.9, 0.2, 0.1), band) * (0.7 + 0.3 * ribs + 0.012 * clouds(u.shape, 6, 18))[..., None]
    save("glow-flicker/paper.png", paper * (0.5 + 0.5 * np.exp(-((v - 0.47) / 0.16) ** 2))[..., None], 96)


if __name__ == "__main__":
    for draw in (pool, lifebuoy, doughnut, bricks, ember, lantern):
        draw()
