"""Starts programs, waits for them to listen on loopback, and stops them."""
import io
import json
import os
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SHADERCAST", ROOT / "build" / "shadercast")).resolve()
TOKEN = "a-token-for-these-tests"
RENDER_ALL = ["render", "all.json", "--bundle", "pack.zip", "--format", "rgba", "-o", "-"]
Command = Callable[..., Any]
Built = tuple[str, dict[str, Any]]


def call(*words: object, **options: Any) -> bytes:
    """The output of a command that must succeed."""
    done = subprocess.run([str(word) for word in words], capture_output=True, **options)
    assert done.returncode == 0, (done.stdout[-2000:] + done.stderr[-4000:]).decode(errors="replace")
    return bytes(done.stdout)


def build_image(buildah: Command, tree: Path) -> Built:
    """The root folder and the settings of the Dockerfile's image, built on this Debian."""
    base = buildah("from", "scratch")
    buildah("add", base, tree, "/")
    buildah("commit", "--rm", base, "clean")
    buildah("bud", "--format", "docker", "--pull-never", "--build-arg", "BASE=clean", "--file",
            ROOT / "deploy/Dockerfile", "--tag", "shadercast", ROOT)
    settings = json.loads(buildah("inspect", "--type", "image", "shadercast"))["Docker"]["config"]
    return buildah("mount", buildah("from", "--pull-never", "shadercast")), settings


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 180
    while not ready():
        assert time.monotonic() < deadline, "it did not become ready"
        time.sleep(0.25)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def listening(port: int, words: Sequence[object], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen([str(word) for word in words], **options) as process:
        try:
            wait_until(lambda: is_listening(port) or process.poll() is not None)
            assert process.poll() is None, f"{words[0]} ended"
            yield process
        finally:
            process.terminate()


def request(port: int, path: str, body: bytes | None = None, method: str | None = None) -> Any:
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    message = urllib.request.Request(f"http://127.0.0.1:{port}{path}", body, headers, method=method)
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(message, timeout=120)


def pixels(picture: bytes) -> bytes:
    return bytes(Image.open(io.BytesIO(picture)).convert("RGBA").tobytes())


def pictures_under(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): pixels(path.read_bytes()) for path in folder.rglob("*.png")}


def write_shaders(folder: Path, count: int) -> None:
    folder.mkdir(parents=True)
    for i in range(count):
        (folder / f"Tint{i}.shader").write_text(f"""Shader "Tint{i}" {{ SubShader {{
            CGPROGRAM
            #pragma surface surf Lambert
            struct Input {{ float2 uv_MainTex; }};
            void surf(Input IN, inout SurfaceOutput o) {{ o.Albedo = float3(IN.uv_MainTex, {i / count}); }}
            ENDCG
        }} }}""")
