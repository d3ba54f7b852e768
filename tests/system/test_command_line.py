"""Usage, inputs and outputs of `shadercast render`."""
import json
import os
import pty
import signal
import subprocess

import pytest
from PIL import Image

from program import PROGRAM, ROOT, run, write_files
from samples import PLAIN, PLAIN_FLAGS, TINT, flat_shader, mat, meta, png

RED = bytes([255, 0, 0, 255])
INCLUDING = flat_shader("COLOUR", '#include "%s"')
DEFINITION = "#define COLOUR float4(1, 0, 0, 1)\n"
# It never returns once a second has passed.
STALLS = flat_shader("spin(uv.x)", "float spin(float x) { while (_Time.y > 0.5 && x > -1) x = abs(sin(x)); return x; }")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tint.shader").write_text(TINT)


def first_pixel(*words, **options):
    done = run("render", *words, *PLAIN_FLAGS, "--format", "rgba", "-o", "-", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout[:4]


@pytest.mark.parametrize("words, hint", [
    ([], "Usage"),
    (["rendr"], 'did you mean "render"'),
    (["render"], "needs an input"),
    (["render", "a", "b"], 'unexpected argument "b"'),
    (["render", "bump", "--widht", "8"], 'did you mean "width"'),
    (["render", "bump", "--width"], "needs a value"),
    (["render", "bump", "--set", "_X"], "NAME=VALUE"),
    (["render", "bump", "--workers", "many"], "whole number"),
    (["render", "bump", "--cpu", "z80"], "z80"),
    (["render", "bump", "-o", "clip.mp4"], "cannot tell a format"),
    (["batch", "."], "-o FOLDER"),
    (["batch", ".", "-o", "out", "--shard", "2/2"], "I below N"),
])
def test_wrong_usage_is_status_2(words, hint):
    done = run(*words)
    assert (done.returncode, done.stdout) == (2, b"") and hint in done.stderr.decode()


@pytest.mark.parametrize("command", ["serve", "render", "inspect", "batch"])
def test_help(command):
    assert command in run("--help").stdout.decode()
    done = run(command, "--help")
    assert done.returncode == 0 and b"--workers" in done.stdout and b"--max-pixels" in done.stdout


def test_a_flag_beats_a_variable():
    words, environment = ["render", "tint.shader", *PLAIN_FLAGS], {**os.environ, "SHADERCAST_MAX_PIXELS": "15"}
    assert b"--max-pixels" in run(*words, env=environment).stderr
    assert run(*words, "--max-pixels=16", env=environment).returncode == 0


def test_a_file_is_held_to_the_body_limit():
    assert first_pixel("tint.shader", "--max-body", len(TINT)) == b"\xff" * 4
    assert b"--max-body" in run("render", "tint.shader", "--max-body", len(TINT) - 1).stderr


def test_a_shader_error_has_its_line_and_a_caret(tmp_path):
    source = TINT.replace("+ added", "+ absent")
    (tmp_path / "bad.shader").write_text(source)
    ((number, line),) = [(i + 1, line) for i, line in enumerate(source.splitlines()) if "absent" in line]
    done = run("render", "bad.shader")
    head, shown, caret = done.stderr.decode().splitlines()
    assert done.returncode == 1 and head.startswith(f"bad.shader:{number}:{line.index('absent') + 1}: ")
    assert shown.strip() == line.strip() and shown[caret.index("^"):].startswith("absent")


@pytest.mark.parametrize("name, kind", [("a.png", "PNG"), ("a.JPG", "JPEG"), ("a.webp", "WEBP"), ("a.gif", "GIF")])
def test_the_extension_gives_the_format(tmp_path, name, kind):
    write_files(tmp_path, {"r.json": json.dumps({**PLAIN, "material": {"shader": "tint.shader"}, "format": "rgba"})})
    assert run("render", "r.json", "-o", name).returncode == 0
    assert Image.open(name).format == kind


def test_the_output_is_named_after_the_input():
    assert run("render", "tint.shader", "--strict", *PLAIN_FLAGS).returncode == 0
    assert Image.open("tint.png").size == (4, 4)


@pytest.mark.parametrize("extension", ["png", "jpg"])
def test_numbered_frames(extension):
    done = run("render", "tint.shader", *PLAIN_FLAGS, "--set", "_Gain.keys=[[0,0],[5,1]]", "--fps", 1, "--frames", 3,
               "-o", f"f%03d.{extension}")
    assert done.returncode == 0 and len(os.listdir()) == 4
    reds = [Image.open(f"f00{i}.{extension}").getpixel((0, 0))[0] for i in range(3)]
    assert reds == pytest.approx([0, 51, 102], abs=1)


@pytest.mark.parametrize("output", ["f0.png", "f%d.png"])
def test_a_failure_part_way_harms_no_file(tmp_path, output):
    write_files(tmp_path, {"stalls.shader": STALLS, "f0.png": "precious"})
    done = run("render", "stalls.shader", *PLAIN_FLAGS, "--fps", 1, "--frames", 2, "--timeout", 0.3, "-o", output)
    assert done.returncode == 1
    assert sorted(os.listdir()) == ["f0.png", "stalls.shader", "tint.shader"]
    assert (tmp_path / "f0.png").read_text() == "precious"


def test_a_terminal_shows_progress_and_an_interrupt_leaves_nothing():
    ours, theirs = pty.openpty()
    words = ["render", "tint.shader", "--set", "_Gain.keys=[[0,0],[9999,1]]", "--frames", "100000", "-o", "long.png"]
    with subprocess.Popen([PROGRAM, *words], stderr=theirs) as child:
        os.close(theirs)
        shown = os.read(ours, 200)
        child.send_signal(signal.SIGTERM)
    os.close(ours)
    assert b"/100000 frames" in shown
    assert (child.returncode, os.listdir()) == (-signal.SIGTERM, ["tint.shader"])


def test_a_live_stream_ends_with_its_reader():
    words = ["render", "tint.shader", *PLAIN_FLAGS, "--format", "mjpeg", "-o"]
    assert b"never ends" in run(*words, "endless.mjpeg").stderr
    with subprocess.Popen([PROGRAM, *words, "-"], stdout=subprocess.PIPE) as child:
        assert child.stdout.read(2) == b"\xff\xd8"
    assert child.returncode == 0


def test_a_full_disk_is_an_error():
    done = run("render", "tint.shader", *PLAIN_FLAGS, "-o", "/dev/full")
    assert done.returncode == 4 and b"No space" in done.stderr


def test_a_request_comes_from_standard_input():
    request = {"material": {"shader": "tint.shader", "properties": {"_Color": "#ff0000"}}}
    assert first_pixel("-", input=b"\xef\xbb\xbf" + json.dumps(request, indent=1).replace("\n", "\r\n").encode()) == RED


def test_paths_are_relative_to_the_request(tmp_path):
    request = {"material": {"shader": "../tint.shader", "properties": {"_MainTex": "t.png"}}}
    write_files(tmp_path, {"jobs/r.json": json.dumps(request), "jobs/t.png": png((255, 0, 0)),
                           "t.png": png((0, 0, 255))})
    assert first_pixel("jobs/r.json") == RED


@pytest.mark.parametrize("shader, reference, include, flags", [
    ("p/Assets/a/s.shader", "Assets/b/c.cginc", "p/Assets/b/c.cginc", []),
    ("p/Assets/a/s.shader", "..\\\\B\\\\C.cginc", "p/Assets/b/c.cginc", []),
    ("p/Assets/a/s.shader", "Packages/com.x/c.cginc", "p/Library/PackageCache/com.x@1/c.cginc", []),
    ("loose/s.shader", "c.cginc", "loose/deep/c.cginc", []),
    ("repository/a/s.shader", "Assets/Mine/b/c.cginc", "repository/b/c.cginc", []),
    ("loose/s.shader", "c.cginc", "elsewhere/deep/c.cginc", ["--root", "elsewhere"]),
])
def test_includes_are_searched_for(tmp_path, shader, reference, include, flags):
    write_files(tmp_path, {shader: INCLUDING % reference, include: DEFINITION})
    assert first_pixel(shader, *flags) == RED


@pytest.mark.parametrize("material", ["Assets/a.mat", "Library/PackageCache/com.y@2/a.mat"])
@pytest.mark.parametrize("shader", ["Assets/b/s.shader", "Library/PackageCache/com.x@1/s.shader"])
def test_guids_lead_into_and_out_of_downloaded_packages(tmp_path, material, shader):
    write_files(tmp_path, {material: mat(1, "r: 1, g: 0, b: 0"), shader: TINT, f"{shader}.meta": meta(1),
                           "ProjectSettings/ProjectVersion.txt": "", "Assets/other.txt": "",
                           "Library/PackageCache/com.z@3/other.txt": ""})
    assert first_pixel(material) == RED


def test_meta_files_lead_to_the_top_of_a_package(tmp_path):
    write_files(tmp_path / "pack", {"Looks.meta": "", "Looks/Red.meta": "",
                                    "Looks/Red/a.mat": mat(1, "r: 1, g: 0, b: 0"),
                                    "Code/tint.shader": TINT, "Code/tint.shader.meta": meta(1)})
    assert first_pixel("pack/Looks/Red/a.mat") == RED


def test_an_ambiguous_include_is_refused(tmp_path):
    write_files(tmp_path, {"s.shader": INCLUDING % "c.cginc", "a/c.cginc": DEFINITION, "b/c.cginc": DEFINITION})
    assert b"ambiguous" in run("render", "s.shader").stderr


def test_a_distant_file_does_not_hide_one_of_unitys(tmp_path):
    write_files(tmp_path, {"Assets/tint.shader": TINT, "Assets/Other/UnityCG.cginc": "#error not this one"})
    assert first_pixel("Assets/tint.shader", "--set", "_Color=1,0,0") == RED


@pytest.mark.parametrize("typed, offered", [
    ("re", ["render"]), ("serve --al", ["--allow-origin"]), ("render --mesh cu", ["cube"]),
    ("render --format jp", ["jpeg", "jpg"]), ("render --shader a", [])])
def test_bash_completes_commands_options_and_choices(typed, offered):
    script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
              '_shadercast "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
    words = ["bash", "-c", script, "bash", ROOT / "deploy/share/completion.bash", PROGRAM, *typed.split()]
    assert subprocess.check_output(words, text=True).split() == offered
