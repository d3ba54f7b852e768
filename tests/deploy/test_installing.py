"""The image, the Debian package and an installed tree, each on a clean Debian 12, against the program under test."""
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from running import (PROGRAM, RENDER_ALL, ROOT, TOKEN, Built, Command, build_image, call, free_port, listening,
                     pictures_under, pixels, request)

USER = "12345:12345"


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
def image(buildah: Command, clean_tree: Path) -> Built:
    return build_image(buildah, clean_tree)


def inside(root: str | Path, data: Path, environment: list[str], *command: str) -> list[Any]:
    """A command line that runs in `root`, all of it read-only but /data, as a user whom it does not know."""
    script = """root=$1 data=$2; shift 2
        mount --bind -o ro "$root" "$root" && mount -t proc proc "$root/proc" && mount --bind "$data" "$root/data" &&
        mount --bind /dev "$root/dev" && exec chroot "$@" """
    return ["unshare", "--mount", "sh", "-c", script, "sh", root, data, f"--userspec={USER}", root, "env", "-i",
            "--chdir=/data", "PATH=/usr/local/bin:/usr/bin:/bin", *environment, *command]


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
    assert (moved / "share/bash-completion/completions/shadercast").exists()
