"""`shadercast batch`: jobs and folders, reruns, shards, the sheet, and faults of the machine."""
import json
import os
import re
import resource
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image

from batches import RAMP, batch, job, pictures, report, run_batch, statuses, write_jobs
from program import PROGRAM, run, write_files
from samples import PLAIN_FLAGS, TINT, flat_shader, mat, meta, png


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tint.shader").write_text(TINT)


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
    assert rendered() == "bc"  # The material is now whole, so its shader takes its values.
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


TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
PROJECT = {"Assets/a.shader": TINT, "Assets/Fx/b.shader": TINT, "Assets/Fx/Old/c.shader": TINT,
           "Assets/Library/d.shader": TINT, "Assets/e.obj": TRIANGLE, "Assets/notes.txt": "",
           "Library/PackageCache/f.shader": TINT}


@pytest.mark.parametrize("words, drawn", [
    ([], "abcde"), (["--include", "*.obj"], "e"), (["--include", "a.*", "--include", "Fx"], "abc"),
    (["--include", "Assets/Fx/**/*.shader"], "bc"), (["--include", "**/*.shader", "--exclude", "Old/"], "abd"),
    (["--exclude", "Fx/*"], "abcde")])
def test_a_folder_gives_its_assets_that_the_patterns_admit(tmp_path, words, drawn):
    write_files(tmp_path / "in", PROJECT)
    assert batch(*words, source="in") == 0
    assert "".join(sorted(Path(name).name[0] for name in pictures("out"))) == drawn


@pytest.mark.parametrize("spelling", ["in", "./in/", "{}/in"])
def test_messages_name_a_file_once_and_within_the_input(tmp_path, spelling):
    write_files(tmp_path / "in", {"a.shader": TINT, "a.shader.meta": meta(1), "m/b.mat": mat(1, texture=2),
                                  "z/c.shader": flat_shader("absent")})
    lines = sorted(run_batch(source=spelling.format(tmp_path)).stderr.decode().splitlines())
    assert lines[0] == "2 rendered, 0 skipped, 1 failed, 1 with warnings"
    assert re.fullmatch(r"error: z/c.shader:6:\d+: undeclared identifier 'absent'", lines[1])
    assert lines[2].startswith("warning: m/b.mat: the texture for")
    sheet = Path("out/index.html").read_text()
    tiles = re.findall(r"<figure class=(\w+) data-kind=(\w+)>.*<span>(.*)</span>(.*)", sheet)
    assert [tile[:3] for tile in tiles] == [("failed", "shader", "z/c.shader"), ("warned", "material", "m/b.mat"),
                                            ("fine", "shader", "a.shader")]
    assert not any(name in remarks for _, _, name, remarks in tiles)


def test_a_file_size_limit_is_the_machines_fault():
    write_jobs(job("small.rgba"), job("large.rgba", width=1024, height=1024), job("typo.png", widht=1))
    assert batch(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))) == 4
    assert statuses() == ["rendered", "failed", "failed"] and "large.rgba" in report()[1]["error"]["detail"]
    assert not list(Path("out").glob("*.part")) and batch() == 1 and statuses()[:2] == ["skipped", "rendered"]


def test_a_helper_that_cannot_start_is_the_machines_fault(tmp_path):
    alone = shutil.copy(PROGRAM, tmp_path)
    Path("new.shader").write_text(f"// {tmp_path}\n{TINT}")
    for words in (["batch", ".", "-o", "out"], ["render", "new.shader"], ["inspect", "new.shader"], ["serve"]):
        assert subprocess.run([alone, *words], capture_output=True).returncode == 4


def test_a_rerun_clears_what_a_killed_run_left(tmp_path):
    write_jobs(job("a.png"))
    left = ["out/old/.gone.png.batch.part", "base/.gone.png.batch.part", ".one.png.999999999.part",
            ".f7.png.999999999.part"]
    kept = ["out/.mine.part", "out/.mine.txt.1.part", ".other.png.999999999.part", f".f9.png.{os.getpid()}.part"]
    write_files(tmp_path, dict.fromkeys(left + kept, "half"))
    assert batch("--check", "base", "--update") == 0
    for output in ("one.png", "f%d.png"):
        assert run("render", "tint.shader", *PLAIN_FLAGS, "-o", output).returncode == 0
    assert [name for name in left + kept if Path(name).exists()] == kept
