"""Replays the system tests' requests on arm64, and runs there the unit tests of all that is specific to a processor."""
import argparse
import collections
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from machine import run_in_machine

ROOT = Path(__file__).resolve().parents[2]
CROSS = ROOT / "build-arm64"
GUEST = CROSS / "guest"
UNIT_TESTS = {"test_hlsl_values": "data/hlsl", "test_hlsl_stages": "data/hlsl", "test_ir_maths": ".",
              "test_texture": ".", "test_raster_geometry": ".", "test_raster_output": "."}
WHOLE_FILES = ("test_same_pixels.py",)
PATIENCE = ["--max-child-seconds", "600", "--timeout", "600"]


def output(*words: object, **options: Path) -> bytes:
    return subprocess.run([str(word) for word in words], capture_output=True, cwd=options.get("cwd")).stdout


def install(program: Path, name: str) -> None:
    """Copies a program into the guest, with the libraries that it needs."""
    if (GUEST / name).exists():
        return
    (GUEST / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(program, GUEST / name)
    for library in re.findall(r"NEEDED.*\[(.+)\]", output("readelf", "--dynamic", program).decode()):
        found = (CROSS / "root" / folder / "aarch64-linux-gnu" / library for folder in ("lib", "usr/lib"))
        install(next(path for path in found if path.exists()), f"lib/{library}")


def choose_tests(each: int) -> list[str]:
    """So many tests from each file, evenly spread."""
    by_file = collections.defaultdict(list)
    listing = output(sys.executable, "-m", "pytest", "tests/system", "--collect-only", "-q", cwd=ROOT)
    for name in listing.decode().splitlines():
        if "::" in name:
            by_file[name.partition("::")[0]].append(name)
    return [name for file, names in by_file.items()
            for name in (names if file.endswith(WHOLE_FILES) else names[::-(-len(names) // each)])]


def record_requests(each: int) -> dict[str, tuple[str, list[str], str]]:
    """For each request that gave a picture: its test, its arguments, and the hash of that picture."""
    subprocess.run([sys.executable, "-m", "pytest", "-q", *choose_tests(each)], cwd=ROOT, check=True,
                   env=os.environ | {"SHADERCAST_KEEP_REQUESTS": str(GUEST / "cases")})
    cases = {}
    seen: set[str] = set()
    for folder in sorted((GUEST / "cases").iterdir()):
        test, words = json.loads((folder / "call.json").read_text())
        words += ["--format", "rgba"]  # Each processor has its own deflate, so only the pixels are the same.
        picture = output(ROOT / "build/shadercast", *words, cwd=folder)
        digest = hashlib.sha256(picture).hexdigest()
        portable = "--cpu" not in words and not any(str(word).startswith("/") for word in words)
        if picture and portable and not seen & {digest, test}:
            cases[folder.name] = (test, words, digest)
            seen |= {digest, test}
    return cases


def scalar_hot_loops() -> list[str]:
    """The rasteriser's and the samplers' files that have no arithmetic on whole NEON registers."""
    objects = [path for path in CROSS.glob("renderer/raster/**/*_neon.dir/vector/*.o")
               if path.name.startswith(("cover", "interpolate", "merge", "resolve", "vertices", "sample", "texels"))]
    assert len(objects) == 7
    return [path.name for path in objects
            if not re.search(rb"(fmla|fmul|fadd)\tv\d+\.4s", output("llvm-objdump-19", "--disassemble", path))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=3, help="tests to take from each file of system tests")
    parser.add_argument("--no-unit-tests", action="store_true")
    args = parser.parse_args()
    unit_tests = {} if args.no_unit_tests else UNIT_TESTS
    subprocess.run(["cmake", "--build", CROSS, "--target", "shadercast", *unit_tests], check=True,
                   stdout=subprocess.DEVNULL)
    shutil.rmtree(GUEST, ignore_errors=True)
    for program in [*CROSS.glob("shadercast*"), *(CROSS / name for name in unit_tests)]:
        if os.access(program, os.X_OK):
            install(program, f"usr/bin/{program.name}")
    install(CROSS / "root/bin/busybox", "bin/busybox")
    install(CROSS / "root/lib/ld-linux-aarch64.so.1", "lib/ld-linux-aarch64.so.1")
    for folder in "usr/lib/locale", "usr/lib/aarch64-linux-gnu/gconv":  # For names that are not ASCII.
        shutil.copytree(CROSS / "root" / folder, GUEST / folder)
    shutil.copytree(ROOT / "tests/data", GUEST / "tests/data")

    cases = record_requests(args.each)
    script = [f"cd /tests/{folder} && {name}; report {name} $?" for name, folder in unit_tests.items()]
    script += [f"cd /cases/{name}; report {name} $(shadercast {shlex.join(words + PATIENCE)} | sha256sum | cut -c-64)"
               for name, (_, words, _) in cases.items()]
    results = run_in_machine(GUEST, next(CROSS.glob("kernel/boot/vmlinuz*")),
                             "\n".join(["export SHADERCAST_CACHE_DIR=/tmp/cache", *script]))
    failures = [name for name in unit_tests if results.get(name) != "0"]
    failures += [f"{test}, in {GUEST}/cases/{name}" for name, (test, _, digest) in cases.items()
                 if results.get(name) != digest]
    failures += [f"{name} is not vector code" for name in scalar_hot_loops()]
    print(*failures, f"The console is in {GUEST}.log", sep="\n")
    print(f"{len(unit_tests) + len(cases) - len(failures)} passed, {len(failures)} failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
