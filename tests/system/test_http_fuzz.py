"""Damaged requests get an answer that is no fault of the server's. `tests/fuzz/run` gives this more time."""
import json
import os
import random
import socket
import time

from service import Server

SECONDS = float(os.environ.get("SHADERCAST_FUZZ_SECONDS", 0))
ROUNDS = 10_000_000 if SECONDS else 600
TOKEN = "Authorization: Bearer secret"
FLAGS = ["--quiet", "--max-pixels", 4096, "--max-frames", 2, "--allow-origin", "https://shop.example"]
SMALL = "effect=soft-rim&width=4&height=4"
WORDS = ["%", "%00", "%2e%2e", "%ff", "&", "=", "?", "/", "//", ":", "[", "]", "[::1]", "@", ",", ";", '"', "\\", " ",
         "*", "W/", ".", "-1", "1e999", "9" * 20, "\xe9", "http://", "localhost", "&token=", "&signature=", "&expires=",
         "a" * 300]


def seeds(server, signs):
    """Each is a method, a target, header lines and a body."""
    signed = f"/v1/render?{SMALL}"
    if signs:
        signed = server.post("/v1/sign?token=secret", {"url": signed, "expires_in": 86400}).json()["url"]
    json_type = "Content-Type: application/json"
    return [
        ("GET", signed, ["Referer: http://localhost:1/page"], ""),
        ("GET", f"/v1/render.jpeg?{SMALL}&camera.position=0,1,-3&token=secret", ['If-None-Match: W/"a", "b"'], ""),
        ("HEAD", f"http://localhost/v1/render?{SMALL}", [TOKEN, "Origin: http://[::1]:8080", "Accept: image/*"], ""),
        ("OPTIONS", "/v1/render", ["Origin: https://shop.example", "Access-Control-Request-Method: POST"], ""),
        ("GET", "/v1/effects/water", [TOKEN, "X-Request-Id: one"], ""),
        ("POST", "/v1/sign", [TOKEN, json_type], json.dumps({"url": f"/v1/render?{SMALL}&time=1", "expires_in": 9})),
        ("POST", "/v1/render?width=4&height=4", [TOKEN, json_type, "Content-Encoding: identity"],
         json.dumps({"material": {"effect": "soft-rim"}})),
    ]


def damage(text, dice):
    at = dice.randrange(len(text) + 1)
    copied = text[dice.randrange(len(text) + 1):][:12]
    added = dice.choice([dice.choice(WORDS), chr(dice.randrange(32, 256)), copied, ""])
    return text[:at] + added + text[at + dice.choice([0, 0, 1, 4]):]


def status_of(server, method, target, lines, body):
    head = [f"{method} {target} HTTP/1.1", *lines, f"Content-Length: {len(body)}", "Connection: close"]
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as raw:
        raw.sendall(("\r\n".join(head) + "\r\n\r\n" + body).encode("latin-1"))
        line = raw.makefile("rb").readline()
    return int(line.split()[1]) if line else 400  # libmicrohttpd hangs up on some broken lines.


def test_damaged_requests_are_served_or_refused():
    dice, statuses, began = random.Random(1), [], time.monotonic()
    for guard in (["--token", "secret"], []):
        with Server(*guard, *FLAGS) as server:
            requests = seeds(server, signs=bool(guard))
            for _ in range(ROUNDS // 2):
                method, target, lines, body = dice.choice(requests)
                parts = [target, body, "Host: localhost:80", *lines]
                for _ in range(dice.choice([1, 1, 1, 1, 1, 3])):
                    which = dice.randrange(len(parts))
                    parts[which] = parts[which] and damage(parts[which], dice)
                statuses.append(status_of(server, method, parts[0], parts[2:], parts[1]))
                assert statuses[-1] < 500 or statuses[-1] == 505, (method, parts)
                if SECONDS and time.monotonic() - began > SECONDS / (1 + bool(guard)):
                    break
    served = sum(status < 400 for status in statuses) / len(statuses)
    print(f"served {served:.0%} of {len(statuses)} requests")
    assert served > 0.4
