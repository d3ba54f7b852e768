"""An emulated arm64 computer with no disk and no network. A whole system, since user-mode QEMU has no seccomp."""
import os
import subprocess
from pathlib import Path

MARK = "result: "
INIT = """#!/bin/busybox sh
/bin/busybox mkdir -p /proc /dev /tmp /sys /busybox
/bin/busybox --install -s /busybox
export PATH=/usr/local/bin:/usr/bin:/bin:/busybox
mount -t proc proc /proc && mount -t devtmpfs dev /dev && mount -t sysfs sys /sys && chmod 1777 /tmp
ip link set lo up
report() { echo "%s$*"; }
%s
poweroff -f
"""


def run_in_machine(root: Path, kernel: Path, script: str) -> dict[str, str]:
    """Boots `root`, which has /bin/busybox, and gives what the script said with `report NAME VALUE`."""
    (root / "init").write_text(INIT % (MARK, script))
    (root / "init").chmod(0o755)
    archive = root.with_suffix(".cpio")
    with archive.open("wb") as packed:
        subprocess.run("find . -print0 | cpio --null --create --format=newc --quiet", shell=True, cwd=root,
                       stdout=packed, check=True)
    command = ["qemu-system-aarch64", "-machine", "virt", "-cpu", "neoverse-n1", "-m", "4096", "-nic", "none",
               "-smp", str(min(4, len(os.sched_getaffinity(0)))), "-nographic", "-no-reboot", "-kernel", str(kernel),
               "-initrd", str(archive), "-append", "quiet panic=-1"]
    console = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=3 * 3600).stdout
    archive.unlink()
    root.with_suffix(".log").write_bytes(console)
    lines = console.decode(errors="replace").splitlines()
    return dict(line.partition(MARK)[2].partition(" ")[::2] for line in lines if MARK in line)
