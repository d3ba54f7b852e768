"""The Dockerfile on an arm64 Debian under user-mode QEMU, and its image in an emulated arm64 computer."""
import base64
import hashlib
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from running import PROGRAM, RENDER_ALL, ROOT, TOKEN, Command, build_image, call, pixels

sys.path.append(str(ROOT / "tests/arm64"))
from machine import run_in_machine  # noqa: E402

FORMATS = Path("/proc/sys/fs/binfmt_misc")
SMALL = ["--width", "96", "--height", "96"]
SCRIPT = """export {environment} SHADERCAST_TOKEN={token} SHADERCAST_MAX_CHILD_SECONDS=600 SHADERCAST_TIMEOUT=600
as_user="/usr/bin/setpriv --reuid={user} --regid={user} --clear-groups"
cd /data
$as_user {serve} & server=$!
for try in $(seq 120); do kill -0 $server || break; health-check && report healthy yes && break; sleep 1; done
report served $(wget -qO- --header "Authorization: Bearer {token}" '{url}' | base64 -w0)
kill $server; wait $server; report stopped $?
report all $($as_user {program} {render_all} {patience} | sha256sum | cut -c-64)
$as_user {program} batch input -o output {small} {patience}
for picture in output/*.png; do report $picture $(base64 -w0 $picture); done
"""


@pytest.fixture
def user_mode_emulation() -> Iterator[None]:
    if not (FORMATS / "register").exists():
        call("mount", "-t", "binfmt_misc", "binfmt_misc", FORMATS)
    was_on = (FORMATS / "qemu-aarch64").exists()
    if not was_on:
        (FORMATS / "register").write_text(Path("/usr/lib/binfmt.d/qemu-aarch64.conf").read_text().strip())
    yield
    if not was_on:
        (FORMATS / "qemu-aarch64").write_text("-1")


def unpack(variant: str, release: str, folder: Path, *options: str) -> Path:
    call("mmdebstrap", f"--variant={variant}", "--architectures=arm64", *options, release, folder)
    return folder


@pytest.mark.usefixtures("user_mode_emulation")
def test_the_arm64_image_serves_and_runs_a_batch(buildah: Command, data: Path, tmp_path: Path) -> None:
    folder, settings = build_image(buildah, unpack("minbase", "bookworm", tmp_path / "debian"))
    root = Path(folder)
    assert call("chroot", root, "dpkg-query", "--show", "--showformat=${Architecture}", "shadercast") == b"arm64"
    tools = unpack("extract", "trixie", tmp_path / "tools", "--include=linux-image-arm64,busybox-static")
    shutil.copy(tools / "usr/bin/busybox", root / "bin")
    shutil.copytree(data, root / "data", dirs_exist_ok=True)

    results = run_in_machine(root, next(tools.glob("boot/vmlinuz*")), SCRIPT.format(
        environment=shlex.join(setting for setting in settings["Env"] if setting.startswith("SHADERCAST_")),
        token=TOKEN, user=settings["User"].split(":")[0], program=shlex.join(settings["Entrypoint"]),
        serve=shlex.join(settings["Entrypoint"] + settings["Cmd"]), render_all=shlex.join(RENDER_ALL),
        url="http://127.0.0.1:8080/v1/render?effect=water&width=96&height=96", small=shlex.join(SMALL),
        patience="--max-child-seconds 600 --timeout 600"))

    assert (results["healthy"], results["stopped"]) == ("yes", "0")
    assert pixels(base64.b64decode(results["served"])) == pixels(call(PROGRAM, "render", "water", *SMALL, "-o", "-"))
    assert results["all"] == hashlib.sha256(call(PROGRAM, *RENDER_ALL, cwd=data)).hexdigest()
    call(PROGRAM, "batch", "input", "-o", "output", *SMALL, cwd=data)
    expected = {str(path.relative_to(data)): pixels(path.read_bytes()) for path in data.glob("output/*.png")}
    assert len(expected) == 3
    assert {name: pixels(base64.b64decode(results[name])) for name in expected} == expected
