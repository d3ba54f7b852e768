"""Runs the program under test as a user would. Pictures are uint8 arrays of (height, width, RGBA), top row first."""
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
PROGRAM = Path(os.environ.get("SHADERCAST", ROOT / "build" / "shadercast")).resolve()
SIDE = 64

Json = dict[str, Any]
Pixels = npt.NDArray[np.uint8]
Files = dict[str, str | bytes]
Finished = subprocess.CompletedProcess[bytes]


def run(*words: object, **options: Any) -> Finished:
    """Runs the program with these arguments, capturing its output. Options go to subprocess.run."""
    return subprocess.run([PROGRAM, *map(str, words)], capture_output=True, timeout=120, **options)


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def keep_request(folder: Path, words: list[str]) -> None:
    """Copies a render's files to where SHADERCAST_KEEP_REQUESTS says, for tests/arm64 to replay."""
    if (kept := os.environ.get("SHADERCAST_KEEP_REQUESTS")) and words[0] == "render":
        shutil.copytree(folder, Path(kept, folder.name))
        Path(kept, folder.name, "call.json").write_text(json.dumps([os.environ["PYTEST_CURRENT_TEST"], words]))


def run_request(command: str, request: Json, files: Files | None = None, *flags: object) -> Finished:
    """Runs a command on a request, in a scratch folder that holds `files` beside it."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), {**(files or {}), "request.json": json.dumps(request)})
        keep_request(Path(folder), [command, "request.json", *map(str, flags)])
        return run(command, "request.json", *flags, cwd=folder)


def run_render(request: Json, files: Files | None = None, *flags: object) -> Finished:
    """Renders to standard output: SIDE pixels square and raw RGBA, unless the request says otherwise."""
    return run_request("render", {"width": SIDE, "height": SIDE, "format": "rgba", **request}, files, "-o", "-", *flags)


def render_frames(request: Json, files: Files | None = None, *flags: object) -> Pixels:
    """Every frame, as (frame, height, width, RGBA). The render must succeed."""
    done = run_render(request, files, *flags)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return np.frombuffer(done.stdout, np.uint8).reshape(-1, request.get("height", SIDE), request.get("width", SIDE), 4)


def render(request: Json, files: Files | None = None, *flags: object) -> Pixels:
    picture: Pixels
    (picture,) = render_frames(request, files, *flags)
    return picture


def render_shader(source: str, files: Files | None = None, properties: Json | None = None, **fields: Any) -> Pixels:
    """Renders ShaderLab source as a material request with these other fields."""
    material = {"shader": "test.shader", "properties": properties or {}}
    return render({"material": material, **fields}, {"test.shader": source, **(files or {})})


def refusal(request: Json, files: Files | None = None, *flags: object) -> str:
    """What the program says on standard error about a request that it must refuse."""
    done = run_render(request, files, *flags)
    message = done.stderr.decode(errors="replace")
    assert done.returncode == 1 and not done.stdout, f"exit status {done.returncode}: {message}"
    return message


def inspect(request: Json, files: Files | None = None, *flags: object) -> Json:
    done = run_request("inspect", request, files, *flags)
    assert done.stdout, done.stderr.decode(errors="replace")
    report: Json = json.loads(done.stdout)
    return report
