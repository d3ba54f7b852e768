"""A server whose every reply is held to its OpenAPI document, and small requests for testing the service."""
import json
import re

import jsonschema

from program import DATA, Json, run
from service import Headers, Reply, Server

SPECIFICATION = json.loads(run("openapi").stdout)
PAINT = (DATA / "service" / "Paint.shader").read_text()


def paint(properties: Json | None = None, **fields: object) -> Json:
    """A flat picture of _Color plus _Rate a second, which never finishes from the time _StuckFrom on."""
    return {"material": {"shader": "Paint.shader", "properties": properties or {}}, "files": {"Paint.shader": PAINT},
            "mesh": "screen", "color_space": "gamma", "width": 32, "height": 16, "samples": 1, **fields}


def resolve(node: Json) -> Json:
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    found: Json = SPECIFICATION["components"][kind][name]
    return found


def validate(value: object, schema: Json) -> None:
    jsonschema.Draft202012Validator({**schema, "components": SPECIFICATION["components"]}).validate(value)


def find_operation(method: str, path: str) -> Json | None:
    for pattern, item in SPECIFICATION["paths"].items():
        if re.fullmatch(re.sub(r"{\w+}", "[^/]+", pattern.replace(".", r"\.")), path.split("?")[0]):
            operation: Json | None = item.get(method.lower())
            return operation
    return None


def check_reply(operation: Json, reply: Reply) -> None:
    assert str(reply.status) in operation["responses"], f"{reply.status} is not documented: {reply.body[:300]!r}"
    documented = resolve(operation["responses"][str(reply.status)])
    for name, header in documented.get("headers", {}).items():
        assert name in reply.headers or not resolve(header).get("required"), f"{name} is missing"
    if "content" not in documented:
        assert not reply.body
    elif schema := documented["content"][reply.headers.get_content_type()].get("schema"):
        validate(reply.json(), schema)


class CheckedServer(Server):
    def request(self, method: str, path: str, body: object = None, headers: Headers | None = None) -> Reply:
        reply = super().request(method, path, body, headers)
        if operation := find_operation(method, path):
            check_reply(operation, reply)
            if isinstance(body, dict) and reply.status < 300:
                validate(body, resolve(operation["requestBody"])["content"]["application/json"]["schema"])
        return reply
