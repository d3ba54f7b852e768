"""Each output format, read back by Pillow or ffmpeg and compared with the raw frames."""
import io
import json
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image, ImageSequence

from program import refusal, render, render_frames, run_render
from samples import flat_shader

FILES = {"wave.shader": flat_shader("float4(uv, frac(_Time.y), 1)"),
         "bands.shader": flat_shader("float4(floor(uv * 12) / 12, 0.3, 1)"),
         "noise.shader": flat_shader("frac(sin(dot(uv, float2(1271, 3117)) + float4(1, 2, 3, 4)) * 43758.5)"),
         "square.shader": flat_shader("all(abs(uv - frac(_Time.y * float2(0.3, 0.2))) < 0.1) * float4(1, 0, 0, 0) + "
                                      "float4(0, floor(uv * 9) / 9, 1)"),
         "reds.shader": flat_shader("float4((abs(uv.y - 0.5) > 0.2) * (floor(uv.x * 256 + _Time.y) % 256) / 255, "
                                    "0, 0, 1)"),
         "glass.shader": flat_shader("float4(1, 0, 0, 0.6)", state="Blend SrcAlpha OneMinusSrcAlpha")}
SCREEN = {"material": {"shader": "wave.shader"}, "mesh": "screen", "color_space": "gamma", "width": 61, "height": 47}
SPINNING = SCREEN | {"mesh": "cube", "spin": [0, 200, 90], "background": "transparent", "frames": 4, "fps": 10}


def encoded(request, format):
    done = run_render(request | {"format": format}, FILES)
    assert done.returncode == 0, done.stderr
    return done.stdout


def decode(data):
    """The frames, their lengths in milliseconds, and the loop count."""
    image = Image.open(io.BytesIO(data))
    frames = [(np.array(frame.convert("RGBA"), int), frame.info.get("duration"))
              for frame in ImageSequence.Iterator(image)]
    return np.array([pixels for pixels, _ in frames]), [length for _, length in frames], image.info.get("loop")


@pytest.mark.parametrize("format, quality, mean_error", [("png", 85, 0), ("apng", 85, 0), ("webp", 100, 0),
                                                         ("webp", 85, 6), ("gif", 85, 5)])
def test_an_animation_has_every_frame_with_its_transparency_and_loops(format, quality, mean_error):
    raw = render_frames(SPINNING, FILES)
    frames, lengths, loops = decode(encoded(SPINNING | {"quality": quality}, format))
    assert (lengths, loops) == ([100] * 4, 0)
    alpha = np.where(raw[..., 3] < 128, 0, 255) if format == "gif" else raw[..., 3]
    assert {0, 255} <= set(alpha.flat)
    assert np.array_equal(frames[..., 3], alpha)
    assert np.abs(frames - raw)[alpha == 255][:, :3].mean() <= mean_error


@pytest.mark.parametrize("format", ["apng", "gif"])
def test_a_frame_equals_the_still_at_its_time(format):
    frames, _, _ = decode(encoded(SCREEN | {"frames": 3, "fps": 4, "time": 0.125}, format))
    (still,), _, _ = decode(encoded(SCREEN | {"time": 0.625}, format))
    assert np.array_equal(frames[2], still)
    assert not np.array_equal(frames[1], still)


@pytest.mark.parametrize("format", ["gif", "webp"])
@pytest.mark.parametrize("shader, width, height", [("square", 131, 77), ("square", 7, 3), ("reds", 256, 64)])
def test_frames_that_hold_only_their_differences_add_up(format, shader, width, height):
    request = SCREEN | {"material": {"shader": f"{shader}.shader"}, "width": width, "height": height, "frames": 9,
                        "fps": 1, "quality": 100}
    files = [run_render(request | {"format": format}, FILES, "--workers", workers).stdout for workers in (1, 3)]
    assert files[0] == files[1]
    assert np.array_equal(decode(files[0])[0], render_frames(request, FILES))


@pytest.mark.parametrize("format", ["gif", "webp"])
def test_frames_that_change_nothing_cost_next_to_nothing(format):
    request = SCREEN | {"material": {"shader": "noise.shader"}, "width": 256, "height": 256}
    assert len(encoded(request | {"frames": 10}, format)) < 1.2 * len(encoded(request, format))


@pytest.mark.parametrize("format, tick", [("apng", 1e-6), ("webp", 1), ("gif", 10)])
@pytest.mark.parametrize("fps", [29.97, 0.75])
def test_timing_does_not_drift_and_equal_frames_are_kept(format, tick, fps):
    request = SCREEN | {"material": {"shader": "bands.shader"}, "width": 8, "height": 8, "frames": 40, "fps": fps}
    _, lengths, _ = decode(encoded(request, format))
    assert np.abs(np.cumsum(lengths) - np.arange(1, 41) * 1000 / fps).max() <= tick / 2


@pytest.mark.parametrize("format", ["apng", "gif", "mjpeg"])
def test_ffmpeg_reads_every_frame(format, tmp_path):
    (tmp_path / "film").write_bytes(encoded(SCREEN | {"frames": 7}, format))
    probe = ["ffprobe", "-v", "error", "-f", format, "-count_frames", "-show_streams", "-of", "json", "film"]
    done = subprocess.run(probe, cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(done.stdout)["streams"][0]["nb_read_frames"] == "7"


def test_a_png_is_marked_srgb_and_has_alpha_only_when_it_needs_it():
    for request, mode in [(SCREEN, "RGB"), (SCREEN | {"background": "transparent"}, "RGB"),
                          (SPINNING | {"frames": 1}, "RGBA")]:
        data = encoded(request, "png")
        Image.open(io.BytesIO(data)).verify()
        image = Image.open(io.BytesIO(data))
        assert (image.mode, image.info["srgb"], image.is_animated) == (mode, 0, False)
        assert np.array_equal(np.array(image.convert("RGBA")), render(request, FILES))


@pytest.mark.parametrize("width, height", [(1, 1), (1, 2), (256, 256), (256, 257), (700, 401), (9000, 17)])
def test_a_png_of_noise_is_exact_however_many_strips_it_takes(width, height):
    request = SCREEN | {"material": {"shader": "noise.shader"}, "width": width, "height": height}
    data = encoded(request, "png")
    start = data.index(b"IDAT") + 4
    assert len(zlib.decompress(data[start:-16])) == height * (3 * width + 1)  # Pillow skips the checksum.
    assert np.array_equal(decode(data)[0][0], render(request, FILES))


def test_jpeg_follows_its_quality_and_shows_transparency_over_black():
    raw = render(SCREEN, FILES)
    errors = [np.abs(decode(encoded(SCREEN | {"quality": quality}, "jpeg"))[0] - raw).mean() for quality in (10, 95)]
    assert errors[0] > 2 > errors[1]
    glass = SCREEN | {"material": {"shader": "glass.shader"}, "background": "transparent"}
    assert np.abs(decode(encoded(glass, "jpeg"))[0] - [0.6 * 255, 0, 0, 255]).max() <= 3


@pytest.mark.parametrize("width, height", [(1, 1), (9, 17), (136, 40), (384, 600), (1001, 23)])
@pytest.mark.parametrize("quality, subsampling", [(80, "4:2:0"), (95, "4:4:4")])
@pytest.mark.parametrize("frames", [1, 2])
def test_a_jpeg_of_any_size_is_as_true_as_pillows(width, height, quality, subsampling, frames):
    request = SCREEN | {"material": {"shader": "bands.shader"}, "width": width, "height": height}
    raw = render(request, FILES)
    peer = io.BytesIO()
    Image.fromarray(raw[..., :3].astype(np.uint8)).save(peer, "JPEG", quality=quality, subsampling=subsampling)
    ours, theirs = (np.abs(decode(data)[0][0] - raw) for data in
                    (encoded(request | {"quality": quality, "frames": frames}, "mjpeg"), peer.getvalue()))
    assert ours.mean() <= theirs.mean() * 1.1 + 0.5 and ours.max() <= theirs.max() + 8


def test_a_gif_of_few_colours_is_exact():
    request = SCREEN | {"material": {"shader": "bands.shader"}}
    assert np.array_equal(decode(encoded(request, "gif"))[0][0], render(request, FILES))


def test_dithering_keeps_the_average_colour_of_a_gifs_gradients():
    request = SCREEN | {"width": 256, "height": 256}
    error = decode(encoded(request, "gif"))[0][0] - render(request, FILES)
    assert np.abs(error.reshape(32, 8, 32, 8, 4).mean((1, 3)))[1:-1, 1:-1].max() < 1.5


@pytest.mark.parametrize("format, under, over, words", [
    ("gif", {"frames": 2, "fps": 50}, {"frames": 2, "fps": 51}, "to 50 frames a second"),
    ("webp", {"frames": 2, "fps": 90}, {"frames": 2, "fps": 91}, "to 90 frames a second"),
    ("webp", {"width": 16383, "height": 1}, {"width": 16384, "height": 1}, "16383"),
    ("jpeg", {"frames": 1}, {"frames": 2}, "one frame"),
])
def test_what_a_format_cannot_hold_is_refused(format, under, over, words):
    assert encoded(SCREEN | under, format)
    assert words in refusal(SCREEN | over | {"format": format}, FILES)
