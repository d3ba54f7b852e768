"""No output replaces a file that the run reads, and no name of ours replaces a file that we did not write."""
import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from program import run, write_files
from samples import PLAIN, PLAIN_FLAGS, TINT, mat, meta, png

BLUE = png((0, 0, 255))
FORMATS = ["png", "apng", "jpg", "gif", "webp", "rgba"]


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"tint.shader": TINT, "tint.shader.meta": meta(1), "Brick.mat": mat(1, texture=2),
                           "Brick.png": BLUE, "Brick.png.meta": meta(2)})
    yield
    assert Path("Brick.png").read_bytes() == BLUE and not list(Path().rglob("*.part"))


def render(*words, **options):
    return run("render", *words, *PLAIN_FLAGS, **options)


def job(output, texture=None, **fields):
    properties = {"_MainTex": texture} if texture else {}
    return {"output": output, "material": {"shader": "tint.shader", "properties": properties}, **fields}


def batch(jobs, *words, name="jobs.jsonl", folder="."):
    Path(name).write_text("\n".join(map(json.dumps, jobs)))
    return run("batch", name, "-o", folder, *PLAIN_FLAGS, *words)


def forget_marks(*names):
    """As after a copy, or as release 0.1.0 left them."""
    for name in names:
        content = Path(name).read_bytes()
        Path(name).unlink()
        Path(name).write_bytes(content)


def test_a_default_name_gives_way_to_the_texture():
    for _ in range(2):
        done = render("Brick.mat")
        assert done.returncode == 0 and b"wrote Brick-2.png" in done.stderr
    assert Image.open("Brick-2.png").size == (4, 4) and not Path("Brick-3.png").exists()


@pytest.mark.parametrize("name", ["Brick.png", "./x/../Brick.png", "soft.png", "hard.png", "here/Brick.png"])
def test_no_spelling_of_an_input_is_an_output(name):
    os.mkdir("x")
    os.symlink("Brick.png", "soft.png")
    os.symlink(".", "here")
    os.link("Brick.png", "hard.png")
    done = render("Brick.mat", "-o", name)
    assert done.returncode == 1 and b"this run reads" in done.stderr


@pytest.mark.parametrize("name", ["r.json", "tint.shader", "Brick.mat", "Brick.png.meta"])
def test_every_kind_of_input_is_kept(name):
    Path("r.json").write_text(json.dumps({**PLAIN, "material": {"mat": "Brick.mat"}}))
    before = Path(name).read_bytes()
    assert render("r.json", "--format", "png", "-o", name).returncode == 1
    with open("r.json") as request:
        assert render("-", "--format", "png", "-o", name, stdin=request).returncode == 1
    assert Path(name).read_bytes() == before


def test_our_own_picture_is_kept_once_it_is_an_input():
    assert render("tint.shader").returncode == 0
    assert b"wrote tint-2.png" in render("tint.shader", "--set", "_MainTex=tint.png").stderr


@pytest.mark.parametrize("extension", FORMATS)
def test_a_default_name_replaces_only_what_we_wrote(extension):
    for _ in range(2):
        done = render("tint.shader", "--format", extension)
        assert done.stderr.startswith(b"wrote tint.")
    name = Path(done.stderr.split()[1].decode())
    with name.open("ab") as file:
        file.write(b"retouched")
    assert b"wrote tint-2." in render("tint.shader", "--format", extension).stderr
    assert name.read_bytes().endswith(b"retouched")


@pytest.mark.parametrize("frames", [1, 2])
def test_our_png_is_known_without_its_mark(frames):
    assert render("tint.shader", "--frames", frames).returncode == 0
    forget_marks("tint.png")
    assert render("tint.shader").stderr == b"wrote tint.png\n"


def test_a_given_name_replaces_what_is_there():
    Path("old.png").write_bytes(BLUE)
    assert render("tint.shader", "-o", "old.png").returncode == 0 and Path("old.png").read_bytes() != BLUE


@pytest.mark.parametrize("extension", ["png", "jpg"])
def test_frames_replace_only_frames(extension):
    words = ["tint.shader", "-o", f"f%d.{extension}", "--frames"]
    Path(f"f2.{extension}").write_bytes(BLUE)
    assert [render(*words, count).returncode for count in (2, 2, 3)] == [0, 0, 1]
    assert batch([job(f"f%d.{extension}", frames=3)]).returncode == 1
    assert Path(f"f2.{extension}").read_bytes() == BLUE


@pytest.mark.parametrize("order", [1, -1])
def test_a_batch_keeps_what_any_job_reads(order):
    jobs = [job("Brick.png"), *(job(f"{i}.png") for i in range(20)), job("last.png", "Brick.png")][::order]
    for summary in (b"21 rendered, 0 skipped, 1 failed", b"0 rendered, 21 skipped, 1 failed"):
        assert summary in batch(jobs).stderr


def test_a_shard_keeps_what_another_reads():
    assert b"this run reads" in batch([job("Brick.png"), job("b.png", "Brick.png")], "--shard", "0/2").stderr


def test_a_file_that_is_no_longer_read_can_be_replaced():
    shutil.copy("Brick.png", "old.png")
    assert batch([job("a.png", "old.png")]).returncode == 0
    assert batch([job("a.png"), job("old.png")]).returncode == 0


def test_reports_give_way():
    theirs = ["index.html", "junit.xml", "a.png.diff.png"]
    write_files(Path(), {**{name: "mine" for name in theirs}, "base/a.png": png((0, 0, 255))})
    for _ in range(2):
        assert batch([job("a.png")], "--check", "base", name="report.jsonl").returncode == 3
        forget_marks("index-2.html", "junit-2.xml", "report-2.jsonl")
    assert all(Path(name).read_text() == "mine" for name in theirs) and not list(Path().glob("*-3.*"))
    assert json.loads(Path("report.jsonl").read_text()) == job("a.png")


def test_a_folders_outputs_replace_only_our_own():
    words = ["batch", ".", "-o", "out", *PLAIN_FLAGS, "--format", "jpg", "--time"]
    assert run(*words, 0).returncode == 0
    forget_marks("out/tint.shader.jpeg")
    Path("out/Brick.mat.jpeg").write_bytes(BLUE)
    assert b"1 rendered, 0 skipped, 1 failed" in run(*words, 1).stderr
    assert Path("out/Brick.mat.jpeg").read_bytes() == BLUE


def test_a_baseline_is_neither_an_input_nor_an_output():
    assert batch([job("Brick.png", "Brick.png")], "--check", ".", "--update", folder="out").returncode == 1
    write_files(Path(), {"base/a.png": BLUE})
    assert batch([job("a.png"), job("base/a.png")], "--check", "base").returncode == 1
    assert Path("base/a.png").read_bytes() == BLUE
