"""Runs `shadercast batch` in the working folder, on small plain pictures, and reads what it reports."""
import json
from pathlib import Path

from program import run
from samples import PLAIN_FLAGS

RAMP = {"keys": [[0, 0], [1, 1]]}


def job(output, gain=1, **fields):
    return {"output": output, "material": {"shader": "tint.shader", "properties": {"_Gain": gain}}, **fields}


def write_jobs(*jobs):
    Path("jobs.jsonl").write_text("\n".join(item if isinstance(item, str) else json.dumps(item) for item in jobs))


def run_batch(*words, source="jobs.jsonl", folder="out", **options):
    return run("batch", source, "-o", folder, *PLAIN_FLAGS, *words, **options)


def batch(*words, **options):
    return run_batch(*words, **options).returncode


def report(name="out/report.jsonl"):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def statuses():
    return [line["status"] for line in report()]


def pictures(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*.png*")}
