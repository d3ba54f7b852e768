"""--max-memory against small requests that ask for a great deal."""
import json

import pytest

from contract import CheckedServer, paint
from program import PROGRAM, run, write_files
from greedy import AMPLIFIED, many_textures
from samples import zipped
from service import Frames, multipart, wait_until

LIMIT = 64 << 20
IS_SANITIZED = b"__asan_init" in PROGRAM.read_bytes()


@pytest.fixture
def server():
    with CheckedServer("--max-memory", LIMIT, "--max-cache-memory", "8M", "--workers", 2) as running:
        assert running.render(paint()).status == 200
        before = running.memory("VmHWM")
        yield running
        assert IS_SANITIZED or running.memory("VmHWM") - before < 1.25 * (LIMIT + (8 << 20)) / 1e6
        wait_until(lambda: running.metric("shadercast_request_memory_bytes") == 0)


def test_textures(server):
    assert "--max-memory" in server.post("/v1/render", *many_textures(16, 2048)).problem(400)
    assert server.post("/v1/render", *many_textures(2, 1024)).status == 200


def test_geometry_fails_alone(server):
    live = Frames(server.open("POST", "/v1/render.mjpeg", paint({"_Rate": [0.1, 0, 0, 0]})))
    reply = server.render(AMPLIFIED)
    assert reply.status in (400, 429) and "--max-memory" in reply.json()["detail"]
    assert all(next(live) for _ in range(8))
    live.close()
    wait_until(lambda: server.metric("shadercast_request_memory_bytes") == 0)
    assert "--max-memory" in server.render(AMPLIFIED).problem(400)


@pytest.mark.parametrize("path", ["/v1/render?effect=water", "/v1/projects"])
def test_a_bundle_is_charged_as_it_unpacks(server, path):
    bundle = zipped({"zeros.bin": bytes(2 * LIMIT)})
    assert "--max-memory" in server.post(path, *multipart(("bundle", "a.zip", bundle))).problem(400)


def test_the_jobs_of_a_batch_that_do_not_fit_together_take_turns(tmp_path):
    jobs = [{**paint(width=1024, height=1024), "output": f"{i}.png"} for i in range(4)]
    jobs.append({**paint(width=4096, height=4096), "output": "huge.png"})
    write_files(tmp_path, {"jobs.jsonl": "\n".join(map(json.dumps, jobs))})
    assert run("batch", "jobs.jsonl", "-o", ".", "--max-memory", "14M", "--workers", 2, cwd=tmp_path).returncode == 1
    report = [json.loads(line) for line in (tmp_path / "report.jsonl").read_text().splitlines()]
    assert [line["status"] for line in report] == ["rendered"] * 4 + ["failed"]
    assert "--max-memory" in report[4]["error"]["detail"]
