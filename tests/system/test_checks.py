"""`shadercast batch --check`: whatever has changed since the baseline must not pass."""
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from batches import RAMP, batch, job, pictures, report, run_batch, write_jobs
from program import write_files
from samples import TINT, flat_shader, png

CHECK = ("--check", "base")
UPDATE = (*CHECK, "--update")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"tint.shader": TINT, "in/a.shader": TINT, "in/sub/b.shader": TINT})


def verdicts():
    return {line["output"]: line.get("check") for line in report()}


def scroll(speed):
    Path("in/a.shader").write_text(flat_shader(f"float4(frac(uv.x + {speed}), 0, 0, 1)"))


def test_check_compares_pixels():
    write_jobs(job("same.png", 0.2), job("near.png", 0.2))
    assert batch("--check", "base") == 3 and [line["check"] for line in report()] == ["missing"] * 2
    assert batch("--check", "base", "--update") == 0
    Image.open("base/same.png").convert("RGBA").save("base/same.png", compress_level=0)
    near = Image.open("base/near.png").convert("RGB")
    near.putpixel((1, 0), (54, 51, 51))
    near.save("base/near.png")

    assert batch("--check", "base", "--tolerance", 2) == 3
    assert [line["check"] for line in report()] == ["same", "different"] and report()[1]["difference"]["pixels"] == 1
    marks = Image.open("out/near.png.diff.png").convert("RGB")
    assert [at for at in range(16) if marks.getpixel((at % 4, at // 4))[0] == 255] == [1]
    cases = ElementTree.parse("out/junit.xml").iter("testcase")
    assert [(case.get("name"), len(case.findall("failure"))) for case in cases] == [("same.png", 0), ("near.png", 1)]

    assert batch("--check", "base", "--tolerance", 3) == 0 and not Path("out/near.png.diff.png").exists()


@pytest.mark.parametrize("extension", ["png", "gif", "webp", "mjpeg", "rgba"])
def test_check_reads_every_frame(extension):
    write_jobs(job(f"a.{extension}", RAMP, frames=3, fps=2))
    assert batch(folder="base") == 0
    write_jobs(job(f"a.{extension}", {"keys": [[0, 0], [0.5, 0.5], [1, 0.9]]}, frames=3, fps=2))
    assert batch("--check", "base") == 3
    assert "of frame 2" in report()[0]["difference"]["message"]
    assert batch("--check", "base", "--tolerance", 30) == 0
    write_jobs(job(f"a.{extension}", RAMP, frames=2, fps=2))
    assert batch("--check", "base") == 3 and "more frames" in report()[0]["difference"]["message"]


@pytest.mark.parametrize("extension", ["gif", "webp"])
def test_frames_that_hold_only_their_differences_are_compared_whole(extension):
    def draw(earlier, later):
        """Two squares of 8x8 pixels light up, one after the other."""
        squares = " + ".join(f"all(floor(uv * 8) == {place}) * (_Time.y >= {time})"
                             for time, place in ((1, earlier), (2, later)))
        Path("s.shader").write_text(flat_shader(f"float4({squares}, 0, 1, 1)"))
        write_jobs({"output": f"a.{extension}", "material": {"shader": "s.shader"}, "mesh": "screen", "width": 64,
                    "height": 64, "frames": 4, "fps": 1, "quality": 100})

    draw(2, 5)
    assert batch(*UPDATE) == 0
    draw(2, 6)
    assert batch(*CHECK) == 3
    assert report()[0]["difference"]["message"] == "128 pixels of frame 2 differ, by up to 255"
    marks = Image.open(f"out/a.{extension}.diff.png").convert("RGB")
    assert marks.size == (64, 64) and marks.getpixel((44, 20)) == marks.getpixel((52, 12)) == (255, 0, 0)
    assert marks.getpixel((20, 44)) != marks.getpixel((0, 0)) != (190, 190, 190)


@pytest.mark.parametrize("changed", ["-500 * _Time.y", "1.01 * _Time.y", "min(_Time.y, 5)", "0"])
def test_what_moves_is_checked_at_several_times(changed):
    scroll("_Time.y")
    assert batch(*UPDATE, source="in") == 0 and batch(*CHECK, source="in") == 0
    assert sorted(pictures("base")) == ["a.shader.png", "a.shader.png.motion.png", "sub/b.shader.png"]
    scroll(changed)
    assert batch(*CHECK, source="in") == 3 and verdicts() == {"a.shader.png": "different", "sub/b.shader.png": "same"}
    assert batch(*UPDATE, source="in") == 0 and batch(*CHECK, source="in") == 0
    assert ("a.shader.png.motion.png" in pictures("base")) == (changed != "0")


def test_starting_to_move_is_a_difference():
    scroll("0")
    assert batch(*UPDATE, source="in") == 0
    scroll("_Time.y")
    assert batch(*CHECK, source="in") == 3 and "moves" in report()[0]["difference"]["message"]


def test_every_keyword_is_compiled():
    assert batch(*UPDATE, source="in") == 0
    Path("in/a.shader").write_text(TINT.replace("colour = 1 - colour;", "this is not hlsl"))
    assert batch(source="in") == 0
    assert batch(*CHECK, source="in") == batch(*UPDATE, source="in") == 1
    assert re.search(r"a\.shader:2\d:.*_INVERT_ON", report()[0]["error"]["detail"])
    assert batch(*CHECK, "--all-keywords", "false", source="in") == 0


def test_a_deleted_shader_leaves_an_orphan_for_update_to_remove(tmp_path):
    write_files(tmp_path, {"in/c.shader": TINT})
    assert batch(*UPDATE, source="in") == 0
    shutil.copy("base/a.shader.png", "base/copy.shader.png")
    write_files(tmp_path / "base", {"README.md": "mine", "c.shader.png": png((1, 2, 3))})
    os.unlink("in/sub/b.shader")
    os.unlink("in/c.shader")
    assert batch(*CHECK, source="in") == 3
    assert verdicts() == {"a.shader.png": "same", "c.shader.png": "orphan", "sub/b.shader.png": "orphan"}
    assert len(list(ElementTree.parse("out/junit.xml").iter("failure"))) == 2
    assert batch(*UPDATE, source="in") == 0 and batch(*CHECK, source="in") == 0
    assert sorted(os.listdir("base"))[1:] == ["README.md", "a.shader.png", "c.shader.png", "copy.shader.png"]


@pytest.mark.parametrize("extension", ["png", "jpg"])
def test_a_shortened_sequence_leaves_orphans(extension):
    write_jobs(job(f"f%d.{extension}", RAMP, frames=5))
    assert batch(*UPDATE) == 0
    write_jobs(job(f"f%d.{extension}", RAMP, frames=3))
    assert batch(*CHECK) == 3
    write_jobs(job(f"f%d.{extension}", RAMP, frames="three"))
    assert batch(*UPDATE) == 1 and len(list(Path("base").glob("f*"))) == 5
    write_jobs(job(f"f%d.{extension}", RAMP, frames=3))
    assert batch(*UPDATE) == 0 and len(list(Path("base").glob("f*"))) == 3


def test_what_is_left_to_another_shard_or_filter_is_no_orphan():
    shards = [("--shard", f"{i}/2") for i in (1, 0)]
    for words in (*shards, ("--exclude", "sub"), ("--include", "b.*")):
        assert batch(*UPDATE, *words, source="in") == batch(*CHECK, *words, source="in") == 0
    assert len(pictures("base")) == 2
    shutil.move("in/sub/b.shader", "in/z.shader")
    assert batch(*UPDATE, "--exclude", "sub", source="in") == 0 and len(pictures("base")) == 3
    assert [batch(*CHECK, *words, source="in") for words in shards] == [0, 3]


def test_a_baseline_without_a_record_still_opens():
    """Release 0.1.0 stored only the pictures."""
    scroll("_Time.y")
    assert batch(source="in", folder="old") == 0
    write_files(Path("base"), {**pictures("old"), "logo.png": png((1, 2, 3))})
    assert batch(*CHECK, source="in") == 0 and "only its first picture" in report()[0]["warnings"][0]
    os.unlink("in/sub/b.shader")
    assert batch(*CHECK, source="in") == 3
    assert batch(*UPDATE, source="in") == 0
    assert sorted(pictures("base")) == ["a.shader.png", "a.shader.png.motion.png", "logo.png"]


@pytest.mark.parametrize("extension", ["gif", "png", "webp"])
def test_timing_is_part_of_an_animation(extension):
    write_jobs(job(f"a.{extension}", RAMP, frames=3, fps=2))
    assert batch(*UPDATE) == 0
    write_jobs(job(f"a.{extension}", RAMP, frames=3, fps=10, speed=5))
    assert batch(*CHECK, "--tolerance", 255) == 3
    assert report()[0]["difference"]["message"] == "frame 0 lasts 0.1 s, but 0.5 s in the baseline"


def test_a_fallback_keeps_its_warning():
    Path("in/a.shader").write_text('Shader "A" { SubShader { Tags { "RenderPipeline" = "HDRenderPipeline" } Pass {} }'
                                   ' Fallback "Unlit/Color" }')
    assert batch(*UPDATE, source="in") == 0
    said = run_batch(*CHECK, source="in").stderr.decode()
    assert "Fallback" in said and "0 rendered, 2 skipped, 0 failed, 1 with warnings; 2 match the baseline" in said
    assert "Fallback" in ElementTree.parse("out/junit.xml").find(".//system-err").text


def test_the_sheet_shows_the_baseline_the_new_picture_and_the_difference():
    write_jobs(job("a.png", 0.2))
    assert batch(*UPDATE) == 0
    write_jobs(job("a.png", 0.4))
    assert batch(*CHECK) == 3
    shown = re.findall(r'src="(.*?)"', Path("out/index.html").read_text())
    assert [Image.open(f"out/{name}").getpixel((0, 0))[0] for name in shown] == [51, 102, 255]
    assert batch(*UPDATE) == 0 and list(pictures("out")) == ["a.png"]
