"""The image, the Debian package and an installed tree, each on a clean Debian 12, against the program under test."""
import json
import os
import shutil
import subprocess
import wave
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from PIL import Image
from running import (PROGRAM, ROOT, TOKEN, Command, call, free_port, listening, pictures_under, pixels, request,
                     write_shaders)

USER = "12345:12345"
Built = tuple[str, dict[str, Any]]


@pytest.fixture(scope="module")
def clean_tree(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """A minimal Debian, without the manuals and translations that its slim image also leaves out."""
    tree = tmp_path_factory.mktemp("debian") / "root"
    if made := os.environ.get("DEBOOTSTRAP_TREE"):
        call("cp", "-a", made, tree)
    else:
        call("debootstrap", "--variant=minbase", "bookworm", tree)
    for folder in ("usr/share/doc", "usr/share/info", "usr/share/locale", "usr/share/man", "var/lib/apt/lists",
                   "var/cache/apt"):
        shutil.rmtree(tree / folder)
        (tree / folder).mkdir()
    yield tree
    shutil.rmtree(tree)


@pytest.fixture(scope="module")
def buildah(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Command]:
    store = tmp_path_factory.mktemp("containers")
    yield lambda *words: call("buildah", "--root", store / "root", "--runroot", store / "run", "--storage-driver",
                              "vfs", *words, env=os.environ | {"BUILDAH_ISOLATION": "chroot"}).decode().strip()
    shutil.rmtree(store)


@pytest.fixture(scope="module")
def image(buildah: Command, clean_tree: Path) -> Built:
    """The built image's root folder and settings."""
    base = buildah("from", "scratch")
    buildah("add", base, clean_tree, "/")
    buildah("commit", "--rm", base, "clean")
    buildah("bud", "--format", "docker", "--pull-never", "--build-arg", "BASE=clean", "--file",
            ROOT / "deploy/Dockerfile", "--tag", "shadercast", ROOT)
    settings = json.loads(buildah("inspect", "--type", "image", "shadercast"))["Docker"]["config"]
    return buildah("mount", buildah("from", "--pull-never", "shadercast")), settings


def inside(root: str | Path, data: Path, environment: list[str], *command: str) -> list[Any]:
    """A command line that runs in `root`, all of it read-only but /data, as a user whom it does not know."""
    script = """root=$1 data=$2; shift 2
        mount --bind -o ro "$root" "$root" && mount -t proc proc "$root/proc" && mount --bind "$data" "$root/data" &&
        mount --bind /dev "$root/dev" && exec chroot "$@" """
    return ["unshare", "--mount", "sh", "-c", script, "sh", root, data, f"--userspec={USER}", root, "env", "-i",
            "--chdir=/data", "PATH=/usr/local/bin:/usr/bin:/bin", *environment, *command]


@pytest.fixture
def data(tmp_path: Path) -> Path:
    """A request that needs every helper program."""
    folder = tmp_path / "data"
    write_shaders(folder / "input", 3)
    Image.linear_gradient("L").save(folder / "ramp.png")
    (folder / "roof.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n")
    with zipfile.ZipFile(folder / "pack.zip", "w") as pack:
        pack.writestr("Plain.mat", "Material:\n  m_Shader: {fileID: 46, guid: 0000000000000000f000000000000000}\n"
                                   "  m_SavedProperties:\n    m_Floats: []\n")
    with wave.open(str(folder / "tone.wav"), "wb") as tone:
        tone.setparams((1, 1, 8000, 0, "NONE", ""))
        tone.writeframes(bytes([0, 255] * 4000))
    properties = {"_MainTex": "ramp.png", "_Glossiness": {"audio": {"file": "tone.wav", "band": [20, 4000]}}}
    (folder / "all.json").write_text(json.dumps({"material": {"mat": "Plain.mat", "properties": properties},
                                                 "mesh": "roof.obj", "width": 96, "height": 96, "time": 0.5}))
    folder.chmod(0o777)
    return folder


RENDER_ALL = ["render", "all.json", "--bundle", "pack.zip", "--format", "rgba", "-o", "-"]


def test_the_image_is_small_and_not_root(image: Built) -> None:
    root, settings = image
    megabytes = int(call("du", "--summarize", "--bytes", root).split()[0]) / 1e6
    print(f"The image holds {megabytes:.0f} MB.")
    assert megabytes < 350
    assert int(settings["User"].split(":")[0]) > 0


def test_the_image_serves(image: Built, data: Path) -> None:
    root, settings = image
    port = free_port()
    environment = [*settings["Env"], "SHADERCAST_HOST=127.0.0.1", f"SHADERCAST_PORT={port}",
                   f"SHADERCAST_TOKEN={TOKEN}"]
    health_check = inside(root, data, environment, *settings["Healthcheck"]["Test"][1:])
    with listening(port, inside(root, data, environment, *settings["Entrypoint"], *settings["Cmd"])) as server:
        call(*health_check)
        served = request(port, "/v1/render?effect=water").read()
    assert server.returncode == 0
    assert subprocess.run(health_check, capture_output=True).returncode != 0
    assert pixels(served) == pixels(call(PROGRAM, "render", "water", "-o", "-"))


def test_the_image_runs_a_batch(image: Built, data: Path) -> None:
    root, settings = image
    call(*inside(root, data, settings["Env"], *settings["Entrypoint"], "batch", "input", "-o", "output"))
    call(PROGRAM, "batch", "input", "-o", "expected", cwd=data)
    assert len(pictures_under(data / "output")) == 3
    assert pictures_under(data / "output") == pictures_under(data / "expected")


@pytest.fixture(scope="module")
def fresh_build(tmp_path_factory: pytest.TempPathFactory) -> Path:
    clone = tmp_path_factory.mktemp("clone")
    call("git", "clone", ROOT, clone)
    call("cmake", "-B", "build", "-G", "Ninja", cwd=clone)
    call("cmake", "--build", "build", "--target", "package", cwd=clone)
    return clone / "build"


def test_the_package_brings_what_it_needs(fresh_build: Path, clean_tree: Path, data: Path, tmp_path: Path) -> None:
    root = tmp_path / "root"
    call("cp", "-a", clean_tree, root)
    (package,) = fresh_build.glob("shadercast_*.deb")
    shutil.copy(package, root / "tmp/package.deb")
    (root / "data").mkdir()
    call("chroot", root, "sh", "-c", "apt-get update && apt-get install -y --no-install-recommends /tmp/package.deb")
    assert call(*inside(root, data, [], "shadercast", *RENDER_ALL)) == call(PROGRAM, *RENDER_ALL, cwd=data)
    assert (root / "usr/share/man/man1/shadercast.1").exists()
    shutil.rmtree(root)


def test_an_installed_tree_works_anywhere_without_its_build(fresh_build: Path, data: Path, tmp_path: Path) -> None:
    call("cmake", "--install", fresh_build, "--prefix", tmp_path / "first")
    moved = (tmp_path / "first").rename(tmp_path / "second")
    hidden = fresh_build.parent.rename(fresh_build.parent.with_name("hidden"))
    try:
        assert call(moved / "bin/shadercast", *RENDER_ALL, cwd=data) == call(PROGRAM, *RENDER_ALL, cwd=data)
    finally:
        hidden.rename(fresh_build.parent)
    assert b"\\-\\-max\\-texture\\-side" in (moved / "share/man/man1/shadercast.1").read_bytes()

    def complete(*words: str) -> list[str]:
        script = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); ' \
                 '_shadercast "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
        return call("bash", "-c", script, "bash", moved / "share/bash-completion/completions/shadercast",
                    moved / "bin/shadercast", *words).decode().split()

    assert complete("re") == ["render"]
    assert complete("serve", "--al") == ["--allow-origin"]
    assert complete("render", "--mesh", "cu") == ["cube"]
