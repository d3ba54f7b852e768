"""Runs `shadercast serve` on a free loopback port, and talks to it.

    with Server("--max-queue", 2) as server:
        picture = server.get("/v1/render?effect=water").picture()

Leaving the block sends SIGTERM and requires exit status 0, so a sanitizer's finding fails the test.
"""
import http.client
import io
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from program import PROGRAM, Json, Pixels

PATIENCE = 60
Headers = dict[str, str]


def decode(data: bytes) -> Pixels:
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"))


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def children(process: int) -> dict[int, str]:
    """The names of a process's children, by their ids."""
    found = {}
    for listing in Path(f"/proc/{process}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):
            for child in listing.read_text().split():
                found[int(child)] = Path(f"/proc/{child}/comm").read_text().strip()
    return found


def drawing_process(front: int, wait: bool = True) -> int:
    if wait:
        wait_until(lambda: "shadercast-draw" in children(front).values())
    return next(child for child, name in children(front).items() if name == "shadercast-draw")


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rsplit(")")[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def multipart(*parts: tuple[str, str | None, str | bytes]) -> tuple[bytes, Headers]:
    """A body and its headers, from parts of (name, filename, content)."""
    body = b""
    for name, filename, content in parts:
        naming = f'name="{name}"' + ("" if filename is None else f'; filename="{filename}"')
        body += f"--part-ends-here\r\nContent-Disposition: form-data; {naming}\r\n\r\n".encode()
        body += (content.encode() if isinstance(content, str) else content) + b"\r\n"
    return body + b"--part-ends-here--\r\n", {"Content-Type": "multipart/form-data; boundary=part-ends-here"}


def raw_post(request: Json, line: str = "POST /v1/render") -> str:
    body = json.dumps(request)
    return f"{line} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n{body}"


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)

    def picture(self) -> Pixels:
        assert self.status == 200, self.body
        return decode(self.body)

    def problem(self, status: int) -> str:
        """The detail of a reply that must be a problem with this status."""
        assert (self.status, self.headers["Content-Type"]) == (status, "application/problem+json"), self.body[:400]
        return str(self.json()["detail"])


class Frames:
    """The JPEGs of a multipart reply, read one at a time."""

    def __init__(self, response: http.client.HTTPResponse) -> None:
        assert response.status == 200, response.read()
        assert response.readline() == b"--frame\r\n"
        self.response = response

    def __iter__(self) -> "Frames":
        return self

    def __next__(self) -> bytes:
        headers = http.client.parse_headers(self.response)
        if not headers:
            raise StopIteration
        jpeg = self.response.read(int(headers["Content-Length"]))
        assert self.response.readline() == b"\r\n" and self.response.readline().startswith(b"--frame")
        return jpeg

    def close(self) -> None:
        self.response.close()


class Server:
    def __init__(self, *flags: object, environment: dict[str, str] | None = None, **options: Any) -> None:
        """Options go to subprocess.Popen."""
        self.errors = tempfile.NamedTemporaryFile()
        words = [str(PROGRAM), "serve", "--port", "0", *map(str, flags)]
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, text=True,
                                        env={**os.environ, **(environment or {})}, **{"stderr": self.errors, **options})
        assert self.process.stdout
        self.announcement = self.process.stdout.readline()
        found = re.search(r":(\d+)/", self.announcement)
        assert found, f"the server did not start: {self.stderr()}"
        self.port = int(found[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            print(self.stderr()[-2000:])
        self.stop()

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.communicate(timeout=PATIENCE)
        finally:
            self.process.kill()
        assert self.process.returncode == 0, self.stderr()[-6000:]

    def stderr(self) -> str:
        return Path(self.errors.name).read_text(errors="replace")

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def send(self, text: str | bytes) -> socket.socket:
        """A raw connection that has sent these bytes, and whose small window soon stalls a reply that is not read."""
        raw = socket.socket()
        raw.settimeout(PATIENCE)
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        raw.connect(("127.0.0.1", self.port))
        raw.sendall(text.encode() if isinstance(text, str) else text)
        return raw

    def open(self, method: str, path: str, body: Any = None,
             headers: Headers | None = None) -> http.client.HTTPResponse:
        """Sends a request, as JSON if `body` is a dict. Closing the response closes the connection."""
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content-Type": "application/json", **(headers or {})}
        connection = self.connect()
        connection.request(method, path, body, {"Connection": "close", **(headers or {})})
        return connection.getresponse()

    def request(self, method: str, path: str, body: Any = None, headers: Headers | None = None) -> Reply:
        with self.open(method, path, body, headers) as response:
            return Reply(response.status, response.headers, response.read())

    def get(self, path: str, headers: Headers | None = None) -> Reply:
        return self.request("GET", path, None, headers)

    def post(self, path: str, body: Any, headers: Headers | None = None) -> Reply:
        return self.request("POST", path, body, headers)

    def render(self, request: Json) -> Reply:
        return self.post("/v1/render", request)

    def metric(self, name: str) -> float:
        values = dict(line.rsplit(" ", 1) for line in self.get("/metrics").body.decode().splitlines())
        return float(values[name])

    def memory(self, field: str = "VmRSS") -> float:
        """Resident megabytes, with the drawing process's; VmHWM gives their peaks."""
        statuses = [Path(f"/proc/{process}/status").read_text() for process in self.processes()]
        return sum(int(status.split(f"{field}:")[1].split()[0]) for status in statuses) * 1024 / 1e6

    def descriptors(self) -> int:
        return sum(len(os.listdir(f"/proc/{process}/fd")) for process in self.processes())

    def processes(self) -> list[int]:
        return [self.process.pid, drawing_process(self.process.pid)]
