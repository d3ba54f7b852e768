"""The Kubernetes manifests against a real API server, and the Compose set-up with real nginx. No pod is run."""
import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from http.client import HTTPResponse
from pathlib import Path
from typing import Any

import pytest
from running import (PROGRAM, ROOT, TOKEN, Command, call, free_port, listening, pictures_under, pixels, request,
                     wait_until, write_shaders)

QUIET: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Command]:
    """Runs kubectl in a namespace that holds the manifests, and that only admits pods of the `restricted` standard."""
    folder = tmp_path_factory.mktemp("kubernetes")
    store_port, port = free_port(), free_port()
    store, peer = f"http://127.0.0.1:{store_port}", f"http://127.0.0.1:{free_port()}"
    call("openssl", "genrsa", "-out", folder / "key.pem", "2048")
    (folder / "tokens.csv").write_text(f"{TOKEN},tester,tester,system:masters\n")
    (folder / "config").touch()
    etcd = ["etcd", "--data-dir", folder / "etcd", "--listen-client-urls", store, "--advertise-client-urls", store,
            "--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", f"default={peer}"]
    api_server = ["kube-apiserver", "--etcd-servers", store, "--bind-address", "127.0.0.1", "--secure-port", port,
                  "--advertise-address", "127.0.0.1", "--endpoint-reconciler-type", "none", "--cert-dir", folder,
                  "--token-auth-file", folder / "tokens.csv", "--service-cluster-ip-range", "10.0.0.0/24",
                  "--service-account-issuer", "tests", "--service-account-key-file", folder / "key.pem",
                  "--service-account-signing-key-file", folder / "key.pem"]
    client: list[Any] = ["kubectl", "--kubeconfig", folder / "config", "--cache-dir", folder, "--token", TOKEN,
                         "--server", f"https://127.0.0.1:{port}", "--certificate-authority", folder / "apiserver.crt",
                         "--namespace", "trial", "--warnings-as-errors"]
    with listening(store_port, etcd, **QUIET), listening(port, api_server, **QUIET):
        wait_until(lambda: subprocess.run([*client, "get", "--raw", "/readyz"], **QUIET).returncode == 0)
        call(*client, "create", "namespace", "trial")
        call(*client, "label", "namespace", "trial", "pod-security.kubernetes.io/warn=restricted")
        call(*client, "apply", "--validate=strict", "--filename", ROOT / "deploy/kubernetes")
        yield lambda *words: json.loads(call(*client, *words, "--output", "json"))


def test_the_api_server_accepts_the_manifests(kubectl: Command) -> None:
    kinds = [item["kind"] for item in kubectl("get", "deployments,services,hpa,jobs,pvc")["items"]]
    assert kinds == ["Deployment", "Service", "Service", "HorizontalPodAutoscaler", "Job", "PersistentVolumeClaim"]


def test_the_deployments_command_answers_its_probes(kubectl: Command) -> None:
    (container,) = kubectl("get", "deployment", "shadercast")["spec"]["template"]["spec"]["containers"]
    port = free_port()
    environment = {variable["name"]: variable.get("value", TOKEN) for variable in container["env"]}
    with listening(port, [PROGRAM, *container["args"]], env=environment | {"SHADERCAST_PORT": str(port)}, **QUIET):
        for probe in ("livenessProbe", "readinessProbe"):
            assert request(port, container[probe]["httpGet"]["path"]).status == 200


def test_the_jobs_shards_make_the_pictures_of_one_run(kubectl: Command, tmp_path: Path) -> None:
    job = kubectl("get", "job", "shadercast-batch")["spec"]
    arguments = job["template"]["spec"]["containers"][0]["args"]
    write_shaders(tmp_path / "input", 20)
    shards = [subprocess.Popen([PROGRAM, *arguments], cwd=tmp_path, env={"JOB_COMPLETION_INDEX": str(index)}, **QUIET)
              for index in range(job["completions"])]
    assert [shard.wait() for shard in shards] == [0] * job["completions"]
    sharded = pictures_under((tmp_path / "output").rename(tmp_path / "sharded"))
    at = arguments.index("--shard")
    call(PROGRAM, *arguments[:at], *arguments[at + 2:], cwd=tmp_path)
    assert len(sharded) == 20
    assert sharded == pictures_under(tmp_path / "output")


@pytest.fixture(scope="module")
def proxy(tmp_path_factory: pytest.TempPathFactory) -> Iterator[int]:
    """The port of nginx, with the Compose file's configuration and replicas, but loopback for their addresses."""
    folder = tmp_path_factory.mktemp("nginx")
    services = json.loads(call("docker-compose", "--file", ROOT / "deploy/compose/compose.yaml", "config", "--format",
                               "json", env=os.environ | {"SHADERCAST_TOKEN": TOKEN}))["services"]
    proxy_port = free_port()
    site = (ROOT / "deploy/compose/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{proxy_port}")
    with ExitStack() as running:
        for name in services["nginx"]["depends_on"]:
            port = free_port()
            site = site.replace(f"{name}:8080", f"127.0.0.1:{port}")
            environment = services[name]["environment"] | {"SHADERCAST_PORT": str(port)}
            running.enter_context(listening(port, [PROGRAM, "serve"], env=environment, **QUIET))
        (folder / "nginx.conf").write_text(f"daemon off; pid nginx.pid; events {{}} http {{ {site} }}")
        running.enter_context(listening(proxy_port, ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]))
        yield proxy_port


def next_frame(stream: HTTPResponse) -> bytes:
    data = b""
    while not (b"\xff\xd8" in data and b"\xff\xd9" in data[data.index(b"\xff\xd8"):]):
        piece = stream.read1()
        assert piece, "the stream ended"
        data += piece
    return data


def test_nginx_passes_a_live_stream_on_frame_by_frame(proxy: int) -> None:
    # A frame this small, with the next one 1,000 seconds away, would never leave a buffer.
    with request(proxy, "/v1/render?effect=water&format=mjpeg&width=16&height=16&fps=0.001") as stream:
        assert b"image/jpeg" in next_frame(stream)


def test_nginx_passes_large_uploads(proxy: int) -> None:
    body = json.dumps({"material": {"effect": "water"}, "width": 16, "files": {"notes.txt": "x" * 3_000_000}})
    assert request(proxy, "/v1/render", body.encode()).status == 200


def test_nginx_keeps_each_preview_on_its_replica(proxy: int) -> None:
    def patch(colour: list[int]) -> bytes:
        return json.dumps({"material": {"properties": {"_Color": colour}}}).encode()

    body = json.dumps({"material": {"shader": "Unlit/Color"}, "mesh": "screen", "width": 16, "height": 16}).encode()
    previews = [json.load(request(proxy, "/v1/previews", body))["id"] for _ in range(6)]
    assert {preview.split(".")[0] for preview in previews} == {"a", "b"}
    for preview in previews:
        with request(proxy, f"/v1/previews/{preview}/stream") as stream:
            next_frame(stream)
            request(proxy, f"/v1/previews/{preview}", patch([0, 1, 0]), "PATCH")
            assert pixels(request(proxy, f"/v1/previews/{preview}/frame").read())[:4] == bytes([0, 255, 0, 255])
