"""`shadercast batch`: jobs and folders, reruns, shards and checks."""
import json
import os
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from program import PROGRAM, run, write_files
from samples import PLAIN_FLAGS, TINT, flat_shader, mat, meta, png

RAMP = {"keys": [[0, 0], [1, 1]]}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tint.shader").write_text(TINT)


def job(output, gain=1, **fields):
    return {"output": output, "material": {"shader": "tint.shader", "properties": {"_Gain": gain}}, **fields}


def write_jobs(*jobs):
    Path("jobs.jsonl").write_text("\n".join(item if isinstance(item, str) else json.dumps(item) for item in jobs))


def batch(*words, source="jobs.jsonl", folder="out", **options):
    return run("batch", source, "-o", folder, *PLAIN_FLAGS, *words, **options).returncode


def report(name="out/report.jsonl"):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def statuses():
    return [line["status"] for line in report()]


def pictures(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*.png*")}


def test_flags_are_defaults():
    write_jobs(job("a/one.png", 0.2), "", job("two.jpg", width=8))
    assert batch("--set", "_Color=1,0,0") == 0
    assert Image.open("out/a/one.png").convert("RGB").getpixel((0, 0)) == (51, 0, 0)
    assert (Image.open("out/two.jpg").format, Image.open("out/two.jpg").size) == ("JPEG", (8, 4))
    assert [(line["output"], line["line"]) for line in report()] == [("a/one.png", 1), ("two.jpg", 3)]


def test_a_bad_job_costs_only_itself(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/link").symlink_to(tmp_path)
    bad = ["{,", "[]", job("../up.png"), job(str(tmp_path / "absolute.png")), job("link/linked.png"), job("same.png"),
           job("./same.png"), job("f%d.png", frames=2), job("f1.png"), job("typo.png", widht=1), job("report.jsonl"),
           job("live.mjpeg"), job("clip.mp4"), job("texture.png", "a.png")]
    write_jobs(*bad, job("good.png"))
    assert batch() == 1
    assert statuses() == ["failed"] * len(bad) + ["rendered"]
    assert report()[9]["error"]["pointer"] == "/widht"
    assert sorted(os.listdir()) == ["jobs.jsonl", "out", "tint.shader"]
    assert [path.name for path in Path("out").glob("*.png")] == ["good.png"]


def test_json_lines_may_be_saved_on_windows_but_not_as_a_list():
    Path("jobs.jsonl").write_text("\ufeff" + json.dumps(job("a\\b.png")) + "\r\n\r\n")
    assert batch() == 0 and Path("out/a/b.png").exists()
    Path("jobs.jsonl").write_text(json.dumps([job("a.png")], indent=1))
    assert b"not JSON Lines" in run("batch", "jobs.jsonl", "-o", "out").stderr


def test_a_folder_is_mirrored_and_names_stay_text(tmp_path):
    write_files(tmp_path / "in", {"a/<b>&#.shader": TINT, "a/<b>&#.shader.meta": meta(1),
                                  "m/Red.mat": mat(1, "r: 1, g: 0, b: 0")})
    assert batch(source="in") == 0
    assert sorted(pictures("out")) == ["a/<b>&#.shader.png", "m/Red.mat.png"]
    assert Image.open("out/m/Red.mat.png").convert("RGB").getpixel((0, 0)) == (255, 0, 0)
    sheet = Path("out/index.html").read_text()
    assert 'src="a/%3Cb%3E%26%23.shader.png"' in sheet and "<b>" not in sheet


def test_a_rerun_draws_only_what_has_changed(tmp_path):
    write_files(tmp_path / "in", {"a.shader": flat_shader("GREY", '#include "inc/grey.cginc"'),
                                  "inc/grey.cginc": "#define GREY 0.2",
                                  "b.shader": TINT, "b.shader.meta": meta(1), "c.mat": mat(1, texture=2)})

    def rendered(*words):
        assert batch(*words, source="in") == 0
        return "".join(line["output"][0] for line in report() if line["status"] == "rendered")

    assert (rendered(), rendered()) == ("abc", "")
    assert "missing" in report()[2]["warnings"][0]
    Path("in/inc/grey.cginc").write_text("#define GREY 0.4")
    assert rendered() == "a" and Image.open("out/a.shader.png").getpixel((0, 0))[0] == 102
    write_files(tmp_path / "in", {"t.png": png((0, 0, 255)), "t.png.meta": meta(2)})
    assert rendered() == "c"
    Path("out/a.shader.png").unlink()
    Path("out/b.shader.png").write_bytes(b"damaged")
    assert (rendered(), rendered("--time", 1)) == ("ab", "abc")


def test_every_job_notices_an_include_that_only_the_first_compiled(tmp_path):
    write_files(tmp_path, {"s.shader": flat_shader("GREY", '#include "grey.cginc"')})
    write_jobs(*({"output": f"{i}.png", "material": {"shader": "s.shader"}} for i in range(12)))
    for grey in (0.2, 0.4):
        Path("grey.cginc").write_text(f"#define GREY {grey}")
        assert batch() == 0 and statuses() == ["rendered"] * 12


@pytest.mark.parametrize("files_first", [1, 40, 90])
def test_a_killed_batch_resumes(files_first):
    write_jobs(*(job(f"{i}.png", i / 100) for i in range(100)), job("f%03d.png", RAMP, frames=30))
    assert batch(folder="whole") == 0
    with subprocess.Popen([PROGRAM, "batch", "jobs.jsonl", "-o", "out", *PLAIN_FLAGS]) as child:
        while child.poll() is None and len(list(Path("out").glob("*.png"))) < files_first:
            time.sleep(0.001)
        child.kill()
    assert batch() == 0
    assert pictures("out") == pictures("whole") and len(pictures("out")) == 130


def test_a_retry_may_overlap_the_batch_that_it_replaces():
    write_jobs(*(job(f"{i}.png", i / 60) for i in range(60)))
    assert batch(folder="whole") == 0
    children = [subprocess.Popen([PROGRAM, "batch", "jobs.jsonl", "-o", "out", *PLAIN_FLAGS]) for _ in range(3)]
    assert [child.wait() for child in children] == [0, 0, 0] and pictures("out") == pictures("whole")


def test_shards_share_out_jobs_and_frames():
    write_jobs(*(job(f"{i}.png", i / 4) for i in range(4)), job("f%02d.png", RAMP, frames=10))
    assert batch(folder="whole") == 0
    shares = []
    for index in range(3):
        assert batch("--shard", 3, folder=f"out{index}", env={**os.environ, "JOB_COMPLETION_INDEX": str(index)}) == 0
        assert report(f"out{index}/report-{index}-of-3.jsonl")[-1]["frames"] in (3, 4)
        shares += pictures(f"out{index}").items()
    assert sorted(shares) == sorted(pictures("whole").items())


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
