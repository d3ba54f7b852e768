#!/usr/bin/python3
"""Times the first 1080p picture of a scene file that holds a field of objects, with empty caches.

Objects have 100 triangles on average and share 16 materials. The sun casts shadows, and all are in view.
"""
import argparse
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SHADERS = {"builtin": "{fileID: 46, guid: 0000000000000000f000000000000000}",
           "urp": "{fileID: 4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7}"}
MESHES = [(10206, 0.4), (10209, 0.08), (10202, 0.6), (10206, 0.3), (10209, 0.06), (10202, 0.5), (10209, 0.07)]
MATERIALS = 16


def document(kind: str, number: int, fields: str) -> str:
    class_id, name = kind.split()
    return f"--- !u!{class_id} &{number}\n{name}:\n" + "".join(f"  {line}\n" for line in fields.split("; "))


def thing(number: int, place: tuple[float, float, float], scale: float, pitch: float, *parts: tuple[str, str]) -> str:
    owner = f"m_GameObject: {{fileID: {number}}}; m_Enabled: 1; "
    transform = ("m_LocalPosition: {x: %g, y: %g, z: %g}; " % place +
                 f"m_LocalScale: {{x: {scale}, y: {scale}, z: {scale}}}; "
                 f"m_LocalRotation: {{x: {math.sin(pitch / 2)}, y: 0, z: 0, w: {math.cos(pitch / 2)}}}")
    return document("1 GameObject", number, "m_Name: Thing; m_IsActive: 1; m_TagString: MainCamera") + "".join(
        document(kind, number + 1 + i, owner + fields)
        for i, (kind, fields) in enumerate([("4 Transform", transform), *parts]))


def drawn(mesh: int, material: int) -> list[tuple[str, str]]:
    return [("33 MeshFilter", f"m_Mesh: {{fileID: {mesh}, guid: 0000000000000000e000000000000000}}"),
            ("23 MeshRenderer", f"m_Materials: [{{fileID: {100 + material}}}]")]


def scene(objects: int, lamps: int, shadows: bool, pipeline: str) -> str:
    """The field is 100 across, however many objects it holds."""
    chance, side = random.Random(1), math.isqrt(objects)
    step = 100 / side
    text = ["%YAML 1.1\n", thing(10, (0, 45, -85), 1, 0.6, ("20 Camera", "field of view: 60")),
            thing(20, (0, 0, 0), 1, 0.7, ("108 Light", "m_Type: 1; m_Shadows: {m_Type: 2}")),
            thing(30, (0, 0, 0), 10, 0, *drawn(10209, 0))]
    for i in range(MATERIALS):
        colour = "{r: %g, g: %g, b: %g, a: 1}" % (chance.random(), chance.random(), chance.random())
        values = f"m_SavedProperties: {{m_Colors: [{{_Color: {colour}}}, {{_BaseColor: {colour}}}]}}"
        text.append(document("21 Material", 100 + i, f"m_Shader: {SHADERS[pipeline]}; {values}"))
    for i in range(objects):
        mesh, scale = MESHES[i % len(MESHES)]
        place = (i % side * step - 50, 0.4 * step, i // side * step - 50)
        text.append(thing(1000 + 10 * i, place, scale * step, 0, *drawn(mesh, i % MATERIALS)))
    lamp = ("108 Light", f"m_Type: 2; m_Range: 4; m_Shadows: {{m_Type: {2 * shadows}}}")
    for i in range(lamps):
        place = (chance.uniform(-50, 50), 1.5, chance.uniform(-50, 50))
        text.append(thing(1000 + 10 * (objects + i), place, 1, 0, lamp))
    return "".join(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("objects", type=int, nargs="+")
    parser.add_argument("--lamps", type=int, default=0, help="point lights")
    parser.add_argument("--shadows", action="store_true", help="those cast shadows too")
    parser.add_argument("--pipeline", choices=SHADERS, default="builtin")
    parser.add_argument("--folder", type=Path, help="keep the last scene and its picture here")
    args = parser.parse_args()
    print("  objects   wall s    CPU s  peak MB")
    for objects in args.objects:
        with tempfile.TemporaryDirectory() as scratch:
            path = (args.folder or Path(scratch)) / "Field.unity"
            path.write_text(scene(objects, args.lamps, args.shadows, args.pipeline))
            began = time.monotonic()
            words = [path, "--width", "1920", "--height", "1080", "--strict", "-o", path.with_suffix(".png")]
            child = subprocess.Popen([args.program, "render", *words],
                                     env=os.environ | {"SHADERCAST_CACHE_DIR": scratch})
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                return 1
            print(f"{objects:9} {time.monotonic() - began:8.2f} {usage.ru_utime + usage.ru_stime:8.2f} "
                  f"{usage.ru_maxrss / 1024:8.0f}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
