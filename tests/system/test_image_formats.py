"""The variants of each image format, against the values that were written or against another reader."""
import io
import struct

import numpy as np
import pytest
from PIL import Image

from image_files import bmp_runs, dds, exr, photoshop, png_file, saved, tiff
from program import refusal, render
from serialised import Saved, as_binary, as_text
from test_image_files import probe, shown

RANDOM = np.random.default_rng(4)
BYTES = RANDOM.integers(0, 256, (7, 9, 4), np.uint8)
SHORTS = RANDOM.integers(0, 65536, (7, 9, 4), np.uint16)
HALVES = (RANDOM.integers(0, 2048, (7, 9, 4)) / 256).astype(np.float16)
PALETTE = RANDOM.integers(0, 256, (256, 4), np.uint8)


def read(name, content, meta=None, size=(9, 7), scale=1):
    """Each texel's four channels, times 65535 / `scale`. They are drawn as four pictures, side by side."""
    value = f"round(saturate(tex2Dlod(_Map, float4(frac(uv.x * 4), uv.y, 0, 0)) / {scale}) * 65535)[(int)(uv.x * 4)]"
    picture = shown(f"float4(floor({value} / 256) / 255, {value} % 256 / 255, 0, 1)", name, content, meta,
                    width=4 * size[0], height=size[1])
    return np.dstack(np.hsplit(picture[..., 0] * 256 + picture[..., 1], 4))


def rgba(texels, top):
    """As `read` gives grey or colour, with or without alpha."""
    channels = texels.shape[2]
    colour = texels[..., :3] if channels > 2 else texels[..., [0, 0, 0]]
    alpha = np.full(texels.shape[:2], top) if channels % 2 else texels[..., -1]
    return np.round(np.dstack([colour, alpha]).astype(float) * 65535 / top)


def pillows(content):
    return rgba(np.array(Image.open(io.BytesIO(content)).convert("RGBA")), 255)


def close(found, expected, within=1):
    return abs(found - expected).max() <= within


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("kind, channels, bits", [(0, 1, 1), (0, 1, 2), (0, 1, 4), (0, 1, 8), (0, 1, 16), (2, 3, 8),
                                                  (2, 3, 16), (4, 2, 8), (4, 2, 16), (6, 4, 8), (6, 4, 16)])
def test_png(kind, channels, bits, interlaced):
    samples = SHORTS[..., :channels] >> 16 - bits
    assert close(read("a.png", png_file(samples, bits, kind, interlaced)), rgba(samples, 2 ** bits - 1))


@pytest.mark.parametrize("bits", [1, 4, 8])
def test_png_with_a_palette(bits):
    indices = BYTES[..., :1] >> 8 - bits
    content = png_file(indices, bits, 3, PLTE=PALETTE[:2 ** bits, :3].tobytes(), tRNS=PALETTE[:2 ** bits, 3].tobytes())
    assert close(read("a.png", content), rgba(PALETTE[indices[..., 0]], 255))


@pytest.mark.parametrize("kind, samples, bits", [
    (0, BYTES[..., :1], 8), (2, BYTES[..., :3], 8), (0, SHORTS[..., :1], 16)])
def test_png_with_a_clear_colour(kind, samples, bits):
    alpha = read("a.png", png_file(samples, bits, kind, tRNS=samples[2, 3].astype(">u2").tobytes()))[..., 3]
    assert np.array_equal(alpha == 0, (samples == samples[2, 3]).all(2))


@pytest.mark.parametrize("kind, channels, width", [(2, 3, 300), (0, 1, 1000), (0, 1, 3)])
def test_png_of_many_rows(kind, channels, width):
    texels = RANDOM.integers(0, 256, (300, width, channels), np.uint8)
    assert (shown("tex2D(_Map, uv)", "a.png", png_file(texels, 8, kind), width=width, height=300) == texels).all()


@pytest.mark.parametrize("meta, expected", [(None, 64), ("ignorePngGamma: 1", 64), ("ignorePngGamma: 0", 136)])
def test_a_pngs_gamma_applies_as_import_settings_say(meta, expected):
    content = png_file(np.full((1, 1, 1), 64), 8, 0, gAMA=struct.pack(">I", 100000))
    assert shown("tex2D(_Map, uv)", "a.png", content, meta)[0, 0, 0] == expected


def test_sixteen_bits_are_filtered_and_decoded_from_srgb():
    content = png_file(np.array([[[30000], [30002]]]), 16, 0)
    assert shown("abs(tex2D(_Map, 0.5).r * 65535 - 30001) < 0.1", "a.png", content).min() == 255
    linear = ((30001 / 65535 + 0.055) / 1.055) ** 2.4
    assert shown(f"abs(tex2Dlod(_Map, 1).r - {linear}) < 2e-5", "a.png", content, color_space="linear").min() == 255


@pytest.mark.parametrize("options", [{}, {"packed": True}, {"packed": True, "large": True}])
@pytest.mark.parametrize("texels, top", [(BYTES, 255), (SHORTS, 65535), (HALVES.astype("f4") / 8, 1)])
@pytest.mark.parametrize("channels", [1, 4])
def test_photoshop_keeps_its_raw_channels(texels, top, channels, options):
    texels = texels[..., :channels].copy()
    texels[1, :5] = 0
    assert close(read("a.psd", photoshop(texels, 3 if channels > 2 else 1, **options)), rgba(texels, top))


def test_photoshop_in_other_modes():
    indexed = photoshop(BYTES[..., :1], 2, palette=PALETTE[:, :3].T.tobytes())
    assert close(read("a.psd", indexed), rgba(PALETTE[BYTES[..., 0], :3], 255))
    assert close(read("a.psd", photoshop(BYTES, 4)), rgba(BYTES[..., :3] * (BYTES[..., 3:] / 255), 255), 129)
    assert close(read("a.psd", photoshop(BYTES[..., :1], 7)), rgba(BYTES[..., :1], 255))
    assert "Lab" in refusal(*probe("tex2D(_Map, uv)", "a.psd", photoshop(BYTES, 9)))


@pytest.mark.parametrize("meta, layer_count, removed", [
    ("pSDRemoveMatte: 1", -1, True), ("serializedVersion: 2", -1, True), ("pSDRemoveMatte: 1", 1, False),
    ("pSDRemoveMatte: 0", -1, False), (None, -1, False)])
def test_photoshops_matte(meta, layer_count, removed):
    content = photoshop(np.uint8([[[204, 153, 204, 102]]]), layers=struct.pack(">Ih", 2, layer_count))
    expected = [128, 0, 128] if removed else [204, 153, 204]
    assert abs(shown("tex2D(_Map, uv)", "a.psd", content, meta)[0, 0] - expected).max() <= 1


@pytest.mark.parametrize("planar", [False, True])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("texels, top", [(SHORTS, 65535), (HALVES / 8, 1), (HALVES.astype("f4") / 8, 1)])
def test_tiff(texels, top, channels, planar):
    assert close(read("a.tif", tiff(texels[..., :channels], planar)), rgba(texels[..., :channels], top))


def test_a_tiff_is_turned_as_it_says():
    assert close(read("a.tif", tiff(BYTES[::-1, ::-1], orientation=3)), rgba(BYTES, 255))


@pytest.mark.parametrize("channels, options", [(3, "-compression none"), (4, "-compression rle -format half"),
                                               (4, "-compression zip16"), (1, "-compression zip1 -format half")])
def test_openexr(channels, options):
    content = exr(HALVES[..., :channels], *options.split())
    expected = rgba(HALVES[..., :channels], 8)
    expected[..., 3] /= 8 if channels % 2 else 1
    assert close(read("a.exr", content, scale=8), expected)
    assert "truncated" in refusal(*probe("tex2D(_Map, uv)", "a.exr", content[:-20]))


@pytest.mark.parametrize("meta, expected", [(None, 55), ("mipmaps: {sRGBTexture: 0}", 55), ("textureType: 0", 128)])
def test_a_gamma_project_imports_hdr_colours_encoded(meta, expected):
    assert shown("tex2D(_Map, uv)", "a.tif", tiff(np.full((1, 1, 3), 0.2158, "f4")), meta)[0, 0, 0] == expected


@pytest.mark.parametrize("options", [{"lossless": True, "exact": True}, {"quality": 70},
                                     {"save_all": True, "append_images": [Image.new("RGBA", (9, 7))]}])
def test_webp(options):
    content = saved(BYTES | 1, "WEBP", **options)
    assert close(read("a.webp", content), pillows(content))
    assert "truncated" in refusal(*probe("tex2D(_Map, uv)", "a.webp", content[:-20]))


@pytest.mark.parametrize("mode", ["L", "CMYK"])
def test_jpeg_in_other_modes(mode):
    out = io.BytesIO()
    Image.fromarray(BYTES[..., :3]).convert(mode).save(out, "JPEG")
    assert close(read("a.jpg", out.getvalue()), pillows(out.getvalue()), 2 * 257)


def test_a_tga_may_run_from_right_to_left():
    content = bytearray(saved(BYTES[:, ::-1], "TGA"))
    content[17] |= 16
    assert close(read("a.tga", bytes(content)), rgba(BYTES, 255))


@pytest.mark.parametrize("bits, runs", [(8, [0, 3, 1, 2, 3, 0, 1, 4, 0, 0, 0, 2, 1, 0, 3, 5, 0, 1]),
                                        (4, [0, 3, 0x12, 0x30, 1, 0x40, 0, 0, 0, 2, 1, 0, 3, 0x55, 0, 1])])
def test_a_run_length_bmp(bits, runs):
    expected = rgba(PALETTE[[[0, 5, 5, 5], [1, 2, 3, 4]], :3], 255)
    assert close(read("a.bmp", bmp_runs(4, 2, PALETTE[:6, :3], runs, bits), size=(4, 2)), expected)


@pytest.mark.parametrize("format, size, channels, within", [
    ({"code": b"DXT1"}, 8, 4, 0), ({"code": b"DXT3"}, 16, 4, 0), ({"code": b"DXT5"}, 16, 4, 0),
    ({"code": b"ATI1"}, 8, 1, 0), ({"dxgi": 83}, 16, 2, 0), ({"dxgi": 98}, 16, 4, 0), ({"dxgi": 95}, 16, 3, 1)])
def test_compressed_dds_agrees_with_pillow(format, size, channels, within):
    blocks = RANDOM.integers(0, 256, (32 * 32, size), np.uint8)
    if format.get("dxgi") == 98:  # Each of BC7's modes as often.
        blocks[:, 0] = (blocks[:, 0] | 1) << np.arange(len(blocks)) % 8
    content = dds(126, 127, blocks.tobytes(), **format)
    found = read("a.dds", content, size=(126, 127))
    assert close(found[..., :channels], pillows(content)[..., :channels], 1 + within * 300)


@pytest.mark.parametrize("format, data, expected", [
    ({"bits": 24, "masks": (0xFF0000, 0xFF00, 0xFF, 0)}, BYTES[..., 2::-1], rgba(BYTES[..., :3], 255)),
    ({"dxgi": 28}, BYTES, rgba(BYTES, 255)), ({"dxgi": 11}, SHORTS, rgba(SHORTS, 65535)),
    ({"code": b"q"}, HALVES / 8, rgba(HALVES, 8))])
def test_plain_dds(format, data, expected):
    assert close(read("a.dds", dds(9, 7, data.tobytes(), **format)), expected)


def test_a_dds_that_unity_imports_has_its_first_row_at_the_bottom():
    request, files = probe("tex2D(_Map, uv)", "a.dds", dds(4, 4, BYTES[:4, :4].tobytes(), dxgi=28))
    files["a.dds.meta"] = "IHVImageFormatImporter:\n  sRGBTexture: 1\n"
    assert np.array_equal(render(request, files)[..., :3], BYTES[3::-1, :4, :3])


FACES = RANDOM.integers(0, 256, (6, 2, 2, 4), np.uint8)
WITH_MIPMAPS = b"".join(face.tobytes() + bytes(4) for face in FACES)


def unity_cube(format, data):
    settings = {"m_FilterMode": 0, "m_WrapMode": 1}
    return [Saved(89, 8900000, "Cubemap", {"m_Width": 2, "m_Height": 2, "m_TextureFormat": format, "m_MipCount": 2,
                                           "m_TextureSettings": settings, "_typelessdata": data})]


@pytest.mark.parametrize("name, content", [
    ("a.dds", dds(2, 2, WITH_MIPMAPS, dxgi=28, levels=2, shape=0xFE00)),
    ("a.cubemap", as_text(unity_cube(4, WITH_MIPMAPS))),
    ("a.cubemap", as_binary(unity_cube(5, np.roll(FACES, 1, 3).tobytes())))], ids=["dds", "text", "binary"])
def test_a_file_of_six_faces(name, content):
    picture = shown("texCUBElod(_Map, float4(1 - 2 * uv.x, 2 * uv.y - 1, -1, 0))", name, content, kind="Cube",
                    width=2, height=2)
    assert np.array_equal(picture, FACES[5, ..., :3])
    assert "holds a cubemap" in refusal(*probe("tex2D(_Map, uv)", name, content))


def test_unitys_own_texture_brings_its_sampler():
    fields = {"m_Width": 2, "m_Height": 1, "m_TextureFormat": 63, "_typelessdata": bytes([10, 250]),
              "m_TextureSettings": {"m_FilterMode": 0, "m_WrapU": 1}}
    content = as_text([Saved(28, 2800000, "Texture2D", fields)])
    assert shown("tex2D(_Map, uv + 0.3)", "a.asset", content)[0, :, 0].tolist() == [10, 250, 250, 250]


def test_many_large_pictures_are_refused_by_their_headers():
    """None could be decoded, so only their headers can have told."""
    request, files = probe("tex2D(_Map, uv)", "0.png", b"")
    files |= {f"{i}.png": saved(np.zeros((2048, 2048)))[:100 + i] for i in range(12)}
    objects = [{"material": {"shader": "probe.shader", "properties": {"_Map": f"{i}.png"}}} for i in range(12)]
    assert "--max-memory" in refusal({"objects": objects, "width": 4, "height": 4}, files, "--max-memory", "256M")
