"""What the service's benchmarks share: a server on loopback, a light client, and a command line of named parts."""
import argparse
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))

from program import PROGRAM  # noqa: E402
from service import Frames, Server, wait_until  # noqa: E402

__all__ = ["PROGRAM", "Frames", "Server", "wait_until"]


def cpu_seconds(server: Server) -> float:
    return server.metric("process_cpu_seconds_total")


def get_text(path: str, headers: str = "") -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode()


def drain(server: Server, path: str) -> int:
    """Reads a whole reply as cheaply as Python can, and gives its size."""
    room = bytearray(1 << 20)
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(get_text(path, "Connection: close\r\n"))
        status = raw.recv(12)
        assert status == b"HTTP/1.1 200", status + raw.recv(2000)
        return sum(iter(lambda: raw.recv_into(room), 0))


class KeepAlive:
    """One connection, for replies that have a Content-Length."""

    def __init__(self, server: Server) -> None:
        self.raw = socket.create_connection(("127.0.0.1", server.port))
        self.reader = self.raw.makefile("rb")
        self.headers: dict[bytes, bytes] = {}

    def get(self, path: str) -> float:
        """Seconds for the round trip."""
        start = time.perf_counter()
        self.raw.sendall(get_text(path))
        status = self.reader.readline()
        self.headers = {name: value for name, _, value in
                        (line.partition(b": ") for line in iter(self.reader.readline, b"\r\n"))}
        body = self.reader.read(int(self.headers[b"Content-Length"]))
        assert status.startswith(b"HTTP/1.1 200"), body
        return time.perf_counter() - start

    def timing(self, name: str) -> float:
        """Seconds, from the last reply's Server-Timing."""
        return float(self.headers[b"Server-Timing"].split(f"{name};dur=".encode())[1].split(b",")[0]) / 1000


def spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    return f"median {ordered[len(ordered) // 2] * 1000:.1f} ms, 99th percentile {percentile_99(seconds) * 1000:.1f} ms"


def percentile_99(values: list[float]) -> float:
    return sorted(values)[len(values) * 99 // 100]


def run_parts(parser: argparse.ArgumentParser, parts: list[Callable[[argparse.Namespace], bool | None]]) -> int:
    """Runs the parts named on the command line, or all. Each prints figures and says whether it met its target."""
    by_name = {part.__name__: part for part in parts}
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "\n".join(f"{name:10} {part.__doc__}" for name, part in by_name.items())
    parser.add_argument("parts", nargs="*", metavar="PART", help="which of those below to run; by default all")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(by_name):
        parser.error(f"there is no part named {unknown.pop()}")
    missed = 0
    for name in arguments.parts or by_name:
        print(f"{name}: {by_name[name].__doc__}", flush=True)
        met = by_name[name](arguments)
        print({True: "  met", False: "  MISSED", None: "  not judged"}[met], flush=True)
        missed += met is False
    return int(missed > 0)
