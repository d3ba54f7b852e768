"""Image files as textures: formats, import settings, cubes and slices, and what is refused."""
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from image_files import photoshop, radiance, saved
from program import refusal, render
from samples import PLAIN, flat_shader

TEXELS = np.random.default_rng(1).integers(1, 256, (4, 4, 4), np.uint8)


def probe(expression, name, content, meta=None, kind="2D", **fields):
    """A request, with its files, that shows an expression of the texture `_Map`."""
    sampler = {"2D": "sampler2D", "Cube": "samplerCUBE", "3D": "sampler3D"}[kind]
    files = {"probe.shader": flat_shader(expression, f"{sampler} _Map;", properties=f'_Map ("", {kind}) = "" {{}}'),
             name: content}
    if meta:
        files[name + ".meta"] = f"fileFormatVersion: 2\nguid: {'a' * 32}\nTextureImporter:\n  {meta}\n"
    return PLAIN | {"material": {"shader": "probe.shader", "properties": {"_Map": name}}, **fields}, files


def shown(*arguments, **fields):
    return render(*probe(*arguments, **fields))[..., :3].astype(int)


FORMATS = {
    "a.png": saved(TEXELS),
    "a.tga": saved(TEXELS, "TGA"),
    "packed.tga": saved(TEXELS, "TGA", compression="tga_rle", orientation=1),
    "a.bmp": saved(TEXELS[..., :3], "BMP"),
    "a.psd": photoshop(TEXELS[..., :3]),
    "a.gif": saved(TEXELS[..., :3], "GIF"),
    "a.tif": saved(TEXELS, "TIFF", compression="tiff_lzw"),
    "PNG INSIDE.JPG": saved(TEXELS),
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_lossless_format_gives_its_texels_the_right_way_up(name):
    assert np.array_equal(shown("tex2D(_Map, uv)", name, FORMATS[name]), TEXELS[..., :3])


@pytest.mark.parametrize("name", ["a.png", "a.tga", "a.tif"])
def test_alpha_is_kept(name):
    assert np.array_equal(shown("tex2D(_Map, uv).a", name, FORMATS[name])[..., 0], TEXELS[..., 3])


@pytest.mark.parametrize("progressive", [False, True])
def test_jpeg(progressive):
    content = saved(TEXELS[..., :3], "JPEG", subsampling=0, progressive=progressive)
    assert np.abs(shown("tex2D(_Map, uv)", "a.jpg", content) - np.array(Image.open(io.BytesIO(content)))).max() <= 2


def test_radiance_keeps_values_above_one():
    picture = shown("tex2D(_Map, uv) / 8 * 256 / 255", "a.hdr", radiance(TEXELS[..., :3], 3))
    assert np.array_equal(picture, TEXELS[..., :3])


GREY = np.full((4, 4, 4), 128)
SPLIT = np.repeat([[[0, 0, 0, 255]] * 2 + [[255, 255, 255, 255]] * 2], 4, 0)
FRINGED = np.repeat([[[255, 0, 0, 255]] + [[0, 0, 255, 0]] * 3], 4, 0)
FENCE = np.repeat([[[9, 9, 9, 255], [9, 9, 9, 0], [9, 9, 9, 200], [9, 9, 9, 0]]], 4, 0)
OVERRIDE = "textureShape: 1\n  platformSettings:\n  - {buildTarget: Standalone, overridden: 1, %s}"
PLATFORM = "maxTextureSize: 2048\n  platformSettings:\n  - {buildTarget: DefaultTexturePlatform, maxTextureSize: 1}"


@pytest.mark.parametrize("meta, texels, expression, expected", [
    ("mipmaps: {sRGBTexture: 1}", GREY, "tex2D(_Map, uv).r", 0.2158),
    ("mipmaps: {sRGBTexture: 0}", GREY, "tex2D(_Map, uv).r", 0.502),
    ("mipmaps: {linearTexture: 1}", GREY, "tex2D(_Map, uv).r", 0.502),
    ("textureType: 1", GREY, "tex2D(_Map, uv).r * tex2D(_Map, uv).a", 0.502),
    ("textureType: 1\n  bumpmap: {flipGreenChannel: 1}", GREY // 2, "tex2D(_Map, uv).g", 0.749),
    # A rise of 0.36 x 4 x 0.25 / 0.75 over two texels.
    ("textureType: 1\n  bumpmap: {convertToNormalMap: 1}", SPLIT, "tex2D(_Map, 0.5).a", 0.5 - 0.12 / 1.0576 ** 0.5),
    ("swizzle: 67109122", FRINGED, "dot(tex2D(_Map, 0.125), float4(1, 2, 4, 8))", 4),
    ("textureType: 10\n  singleChannelComponent: 1", GREY, "dot(tex2D(_Map, uv), float4(1, 2, 4, 8))", 8.502),
    ("textureType: 10\n  alphaUsage: 2", SPLIT, "dot(tex2D(_Map, 0.625), float4(1, 2, 4, 8))", 8),
    (OVERRIDE % "textureFormat: 10", GREY, "tex2D(_Map, uv).a", 1),
    (OVERRIDE.replace("overridden: 1", "overridden: 0") % "textureFormat: 10", GREY, "tex2D(_Map, uv).a", 0.502),
    ("mipmaps: {fadeOut: 1, mipMapFadeDistanceStart: 0, mipMapFadeDistanceEnd: 2, sRGBTexture: 0}", GREY * 0,
     "tex2Dlod(_Map, float4(0, 0, 0, 1)).r", 0.25),
    ("mipmaps: {mipMapsPreserveCoverage: 0}", FENCE, "tex2Dlod(_Map, float4(0.25, 0.25, 0, 1)).a > 0.6", 0),
    ("mipmaps: {mipMapsPreserveCoverage: 1, alphaTestReferenceValue: 0.6}", FENCE,
     "tex2Dlod(_Map, float4(0.25, 0.25, 0, 1)).a > 0.6", 1),
    ("alphaUsage: 0", GREY, "tex2D(_Map, uv).a", 1),
    ("alphaUsage: 2", SPLIT, "tex2D(_Map, 0.25).a", 0),
    ("alphaIsTransparency: 0", FRINGED, "tex2D(_Map, 0.5).r", 0),
    ("alphaIsTransparency: 1", FRINGED, "tex2D(_Map, 0.5).r - tex2D(_Map, 0.5).a", 1),
    ("textureSettings: {wrapU: -1}", SPLIT, "tex2D(_Map, 1.25).r", 0),
    ("textureSettings: {wrapU: 1}", SPLIT, "tex2D(_Map, 1.25).r", 1),
    ("textureSettings: {wrapMode: 1}", SPLIT, "tex2D(_Map, 1.25).r", 1),
    ("textureSettings: {filterMode: 1}", SPLIT, "tex2D(_Map, 0.5625).r", 0.75),
    ("textureSettings: {filterMode: 0}", SPLIT, "tex2D(_Map, 0.5625).r", 1),
    ("mipmaps: {enableMipMap: 0}", SPLIT, "tex2Dlod(_Map, float4(0.75, 0, 0, 9)).r", 1),
    (PLATFORM + "\n  mipmaps: {sRGBTexture: 0}", SPLIT, "tex2D(_Map, 0.75).r", 0.502),
])
def test_import_settings_apply(meta, texels, expression, expected):
    close = f"abs(({expression}) - {expected}) < 0.005"
    assert shown(close, "a.png", saved(texels), meta, color_space="linear").min() == 255


def mip_matrix(side, kaiser, border):
    """From the texels along one axis to those of the next level."""
    scale, places = side / (side // 2), np.arange(-12, side + 12)
    x = ((places + 0.5) - (np.arange(side // 2)[:, None] + 0.5) * scale) / scale
    weights = (np.sinc(x) * np.i0(4 * np.sqrt(np.maximum(1 - (x / 3) ** 2, 0))) * (abs(x) < 3) if kaiser else
               np.clip(scale / 2 + 0.5 - abs(x) * scale, 0, 1))
    matrix = weights / weights.sum(1, keepdims=True) @ np.eye(side)[np.clip(places, 0, side - 1)]
    if border:
        matrix[[0, -1]] = np.eye(side)[[0, -1]]
    return matrix


@pytest.mark.parametrize("width, height", [(16, 16), (1101, 9)])
@pytest.mark.parametrize("kaiser, border", [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_a_mip_level_follows_its_filter_and_border(width, height, kaiser, border):
    texels = np.random.default_rng(2).integers(0, 2, (height, width, 3)) * 255
    meta = f"mipmaps: {{sRGBTexture: 0, mipMapMode: {kaiser}, borderMipMap: {border}}}"
    request, files = probe("tex2Dlod(_Map, float4(uv, 0, 1))", "a.png", saved(texels), meta)
    level = render(request | {"width": width // 2, "height": height // 2}, files)[..., :3]
    expected = np.einsum("yj,jic,xi->yxc", mip_matrix(height, kaiser, border), texels,
                         mip_matrix(width, kaiser, border), optimize=True)
    assert np.abs(level - np.clip(expected, 0, 255)).max() < 1


@pytest.mark.parametrize("meta, size, expected", [
    ("nPOTScale: 0", (48, 20), (48, 20)), ("nPOTScale: 1", (48, 20), (64, 16)), ("nPOTScale: 2", (33, 20), (64, 32)),
    ("nPOTScale: 3", (63, 20), (32, 16)), ("nPOTScale: 1\n  textureType: 8", (48, 20), (48, 20)),
    ("maxTextureSize: 32", (48, 24), (32, 16)), ("maxTextureSize: 32\n  nPOTScale: 1", (100, 30), (32, 8)),
    ("maxTextureSize: 64", (9000, 1), (64, 1)), (OVERRIDE % "maxTextureSize: 8", (16, 16), (8, 8))])
def test_the_imported_size(meta, size, expected):
    request, files = probe("float4(_Map_TexelSize.zw / 255, tex2D(_Map, uv).r, 1)", "a.png",
                           saved(np.full((size[1], size[0], 3), 77)), meta)
    files["probe.shader"] = files["probe.shader"].replace("_Map;", "_Map; float4 _Map_TexelSize;")
    assert render(request, files)[0, 0].tolist() == [*expected, 77, 255]


def test_shrinking_weighs_texels_by_mitchells_cubic():
    row = np.random.default_rng(3).integers(0, 256, 10)
    at = np.arange(-8, 18)
    x = abs(at - ((np.arange(4)[:, None] + 0.5) * 2.5 - 0.5)) / 2.5
    weights = np.where(x < 1, 7 * x ** 3 - 12 * x ** 2 + 16 / 3, -7 / 3 * x ** 3 + 12 * x ** 2 - 20 * x + 32 / 3)
    weights *= x < 2
    expected = weights @ row[at.clip(0, 9)] / weights.sum(1)
    assert abs(shown("tex2D(_Map, uv)", "a.png", saved([row]), "maxTextureSize: 4")[0, :, 0] - expected).max() <= 1


@pytest.mark.parametrize("meta, expected", [(None, 188), ("mipmaps: {sRGBTexture: 0}", 128)])
def test_a_gamma_project_averages_colours_in_linear_light(meta, expected):
    assert abs(shown("tex2Dlod(_Map, 9)", "a.png", saved(SPLIT), meta) - expected).max() <= 1


def test_only_a_normal_map_with_import_settings_is_packed_as_unity_packs_it():
    request, files = probe("tex2D(_Map, uv).rgba", "a.png", saved(TEXELS), "textureType: 1")
    assert np.array_equal(render(request, files)[..., :3], np.dstack([np.full((4, 4), 255), TEXELS[..., [1, 1]]]))
    assert np.array_equal(shown("tex2D(_Map, uv).a", "a.png", saved(TEXELS), "textureType: 1")[..., 0], TEXELS[..., 0])
    files["probe.shader"] = files["probe.shader"].replace('_Map ("', '[Normal] _Map ("')
    del files["a.png.meta"]
    assert np.array_equal(render(request, files)[..., :3], TEXELS[..., :3])


def directions(width, height):
    """For each texel of a panorama, the way that it looks. +Z is in the middle, and +X to the right of that."""
    across, down = np.meshgrid(((np.arange(width) + 0.5) / width - 0.5) * 2 * np.pi,
                               (np.arange(height) + 0.5) / height * np.pi)
    return np.dstack([np.sin(down) * np.sin(across), np.cos(down), np.sin(down) * np.cos(across)])


def faces(side=32):
    """The same for the faces +X, -X, +Y, -Y, +Z and -Z, by Direct3D's table."""
    s, t = np.meshgrid(*[(np.arange(side) + 0.5) / side * 2 - 1] * 2)
    one = np.ones_like(s)
    made = [np.dstack(axes) for axes in [(one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one),
                                         (-s, -t, -one)]]
    return [face / np.linalg.norm(face, axis=2, keepdims=True) for face in made]


def cube_layout(name):
    right, left, up, down, front, back = faces()
    gap = np.zeros_like(up)
    rows = {"panorama": [[directions(128, 64)]],
            "row": [faces()],
            "column": [[face] for face in faces()],
            "cross": [[gap, up, gap, gap], [left, front, right, back], [gap, down, gap, gap]],
            "upright": [[gap, up, gap], [left, front, right], [gap, down, gap], [gap, back[::-1, ::-1], gap]]}[name]
    return np.vstack([np.hstack(row) for row in rows])


@pytest.mark.parametrize("layout", ["panorama", "row", "column", "cross", "upright"])
def test_a_cube_shows_each_direction_where_its_picture_has_it(layout):
    across, down = "((uv.x - 0.5) * 6.283185)", "((1 - uv.y) * 3.141593)"
    expression = f"texCUBElod(_Map, float4(sin{down} * sin{across}, cos{down}, sin{down} * cos{across}, 0))"
    picture = shown(expression, "sky.png", saved(cube_layout(layout) * 127 + 128), kind="Cube", width=32, height=16)
    assert np.abs(picture - (directions(32, 16) * 127 + 128)).max() <= 3


@pytest.mark.parametrize("size, meta", [((64, 64), None), ((96, 64), "generateCubemap: 1")])
def test_a_mirror_ball_has_positive_z_in_its_middle(size, meta):
    x, y = np.meshgrid(*[(np.arange(side) + 0.5) / side * 2 - 1 for side in size])
    z = np.sqrt((1 - x * x - y * y).clip(0))
    ball = saved(np.dstack([2 * z * x, -2 * z * y, 2 * z * z - 1]) * 127 + 128)
    picture = shown("texCUBElod(_Map, float4(uv * 2 - 1, 0.5, 0))", "ball.png", ball, meta, kind="Cube")
    assert abs(picture[0, 3] - (np.array([0.75, 0.75, 0.5]) / 1.375 ** 0.5 * 127 + 128)).max() <= 3


@pytest.mark.parametrize("convolution, level, expected", [(0, 0, 1), (1, 0, 1), (1, 6, 0.854), (2, 0, 0.854)])
def test_a_cube_is_convolved(convolution, level, expected):
    """A matt surface tilted by 45 degrees sees (1 + cos 45) / 2 of a white sky over black ground."""
    sky = saved((directions(512, 256)[..., [1, 1, 1]] > 0) * 255)
    meta = f"cubemapConvolution: {convolution}\n  mipmaps: {{sRGBTexture: 0}}"
    picture = shown(f"texCUBElod(_Map, float4(0, 1, 1, {level}))", "sky.png", sky, meta, kind="Cube")
    assert abs(picture / 255 - expected).max() < 0.07


def test_a_strip_of_squares_becomes_a_volume():
    strip = np.hstack([np.full((2, 2, 3), level) for level in (10, 70, 130, 190)])
    assert list(shown("tex3D(_Map, uv.yyx)", "table.png", saved(strip), kind="3D")[0, :, 0]) == [10, 70, 130, 190]


NOISE = np.random.default_rng(2).integers(0, 256, (32, 32, 3), np.uint8)
WHOLE = {f"a.{format.lower()}": saved(NOISE, format) for format in ("PNG", "JPEG", "TGA", "BMP", "GIF", "TIFF")} | {
    "a.psd": photoshop(NOISE), "a.hdr": radiance(NOISE[:, :4], 0)}


@pytest.mark.parametrize("name", WHOLE)
def test_a_truncated_image_is_refused(name):
    for size in (len(WHOLE[name]) // 2, len(WHOLE[name]) - 30):
        message = refusal(*probe("tex2D(_Map, uv)", name, WHOLE[name][:size]))
        assert name in message and "truncated" in message


@pytest.mark.parametrize("content, cause", [
    (b"", "empty"), (b"<!DOCTYPE html>", "HTML"), (b"v/1\x01" + bytes(50), "OpenEXR"),
    (b"PK\x03\x04" + bytes(50), "zip"), (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull")])
def test_a_mislabelled_file_is_called_what_it_is(content, cause):
    message = refusal(*probe("tex2D(_Map, uv)", "a.png", content))
    assert "a.png" in message and cause in message


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
def test_the_limit_on_a_side(format):
    assert shown("tex2D(_Map, uv)", "a.img", saved(np.full((1, 8192, 3), 9), format)).max() == 9
    message = refusal(*probe("tex2D(_Map, uv)", "a.img", saved(np.zeros((8193, 1, 3)), format)))
    assert "a.img (1x8193)" in message and "--max-texture-side" in message


def test_a_small_png_that_inflates_hugely_is_refused():
    data = b"IDAT" + zlib.compress(bytes(10 << 20), 1)
    bomb = saved(np.zeros((1, 1, 3)))[:33] + struct.pack(">I", len(data) - 4) + data + bytes(8) + b"IEND" + bytes(4)
    message = refusal(*probe("tex2D(_Map, uv)", "bomb.png", bomb))
    assert "bomb.png" in message and "more data than pixels" in message


def test_a_png_with_a_changed_byte_is_refused():
    damaged = bytearray(WHOLE["a.png"])
    damaged[1000] ^= 1
    assert "a.png: the image is damaged" in refusal(*probe("tex2D(_Map, uv)", "a.png", bytes(damaged)))


def test_the_limit_on_a_decoders_memory():
    request, files = probe("tex2D(_Map, uv)", "a.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4096 +X 4096\n")
    assert "truncated" in refusal(request, files | {"a.hdr": files["a.hdr"].replace(b"4096", b"4")})
    message = refusal(request, files, "--max-child-memory", "255M")
    assert "a.hdr" in message and "--max-child-memory" in message
