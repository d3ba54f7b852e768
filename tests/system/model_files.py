"""Writes small glTF and FBX models."""
import base64
import json
import struct
from typing import Any

import numpy as np

from program import Json

# A unit square from the origin, facing +Z.
CORNERS = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]


class Gltf:
    def __init__(self) -> None:
        self.data = b""
        self.json: Json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "meshes": [],
                           "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]}

    def view(self, data: bytes) -> int:
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, rows: Any, integers: bool = False) -> int:
        array = np.array(rows, np.uint16 if integers else np.float32).reshape(len(rows), -1)
        kind = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[array.shape[1]]
        self.json["accessors"].append({"bufferView": self.view(array.tobytes()), "count": len(rows), "type": kind,
                                       "componentType": 5123 if integers else 5126})
        return len(self.json["accessors"]) - 1

    def square(self, **attributes: Any) -> Json:
        """Adds a mesh, and returns its primitive."""
        attributes = {"POSITION": CORNERS, "TEXCOORD_0": [[x, 1 - y] for x, y, _ in CORNERS], **attributes}
        primitive = {"indices": self.accessor([0, 1, 2, 0, 2, 3], True),
                     "attributes": {name: self.accessor(rows, "JOINTS" in name) for name, rows in attributes.items()}}
        self.json["meshes"].append({"primitives": [primitive]})
        return primitive

    def animate(self, name: str, node: int, path: str, times: Any, values: Any, interpolation: str) -> None:
        """Adds a channel to the model's one animation."""
        (animation,) = self.json.setdefault("animations", [{"name": name, "channels": [], "samplers": []}])
        animation["channels"].append({"sampler": len(animation["samplers"]), "target": {"node": node, "path": path}})
        animation["samplers"].append({"input": self.accessor(times), "output": self.accessor(values),
                                      "interpolation": interpolation})

    def text(self, uri: str = "") -> str:
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps(self.json | {"buffers": [{"byteLength": len(self.data), "uri": uri}]})

    def binary(self) -> bytes:
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.data)}]}, default=np.generic.item).encode()
        text += b" " * (-len(text) % 4)
        return (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text), b"JSON") + text +
                struct.pack("<I4s", len(self.data), b"BIN") + self.data)


# A name, values and children. A value that is a list is an array, and one byte is a bare letter.
Record = tuple[str, list[Any], list[Any]]


def record(name: str, *values: Any) -> Record:
    return name, [v for v in values if not isinstance(v, tuple)], [v for v in values if isinstance(v, tuple)]


def fbx_square(version: int, settings: Json, transform: Json, connection: Record | None = None) -> list[Record]:
    """The square, 100 units wide, as the node Panel with the material Paint."""
    old = version < 7000

    def properties(values: Json) -> Record:
        rows = [(name, "Vector3D", *value) if isinstance(value, list) else
                (name, "int" if isinstance(value, int) else "double", value) for name, value in values.items()]
        return record("Properties60" if old else "Properties70", *[
            record("Property", *row[:2], "", *row[2:]) if old else record("P", *row[:2], "", "", *row[2:])
            for row in rows])

    def array(name: str, values: list[Any]) -> Record:
        return record(name, *values) if old else record(name, values)

    def link(child: Any, parent: Any) -> Record:
        return record("Connect" if old else "C", "OO", child, parent)

    shape = [array("Vertices", [100.0 * value for corner in CORNERS for value in corner]),
             array("PolygonVertexIndex", [0, 1, 2, ~3]),
             record("LayerElementMaterial", 0, record("MappingInformationType", "AllSame"),
                    record("ReferenceInformationType", "IndexToDirect"), array("Materials", [0])),
             record("Layer", 0,
                    record("LayerElement", record("Type", "LayerElementMaterial"), record("TypedIndex", 0)))]
    global_settings = record("GlobalSettings", properties(settings))
    head = record("FBXHeaderExtension", record("FBXVersion", version))
    if old:
        return [head, record("Objects", record("Model", "Model::Panel", "Mesh", properties(transform), *shape),
                             record("Material", "Material::Paint", "", properties({})), global_settings),
                record("Connections", link("Model::Panel", "Model::Scene"), link("Material::Paint", "Model::Panel"))]
    return [head, global_settings,
            record("Objects", record("Model", np.int64(1), "Model::Panel", "Mesh", properties(transform)),
                   record("Geometry", np.int64(2), "Geometry::", "Mesh", *shape),
                   record("Material", np.int64(3), "Material::Paint", "", properties({}))),
            record("Connections", *[link(np.int64(a), np.int64(b)) for a, b in [(1, 0), (2, 1), (3, 1)]],
                   *([connection] if connection else []))]


def fbx_animate(records: list[Record], take: str, name: str, axis: str, keys: list[tuple[float, float]],
                held: bool = False) -> list[Record]:
    """Gives fbx_square's node a take, with straight or held spans between keys of seconds and values."""
    ticks, values = [np.int64(time * 46186158000) for time, _ in keys], [float(value) for _, value in keys]
    times = record("LocalTime", ticks[0], ticks[-1])
    if records[0][2][0][1][0] < 7000:
        curve = record("Channel", axis, record("Key", *[part for key in zip(ticks, values) for part in (*key, b"L")]))
        channel = record("Channel", "Transform", record("Channel", name[len("Lcl ")], curve))
        return [*records, record("Takes", record("Take", take, times, record("Model", "Model::Panel", channel)))]
    model, stack, layer, node, curve_id = map(np.int64, (1, 11, 12, 13, 14))
    records[2][2].extend([
        record("AnimationStack", stack, f"AnimStack::{take}", ""), record("AnimationLayer", layer, "AnimLayer::", ""),
        record("AnimationCurveNode", node, "AnimCurveNode::", ""),
        record("AnimationCurve", curve_id, "AnimCurve::", "", record("KeyTime", ticks), record("KeyValueFloat", values),
               record("KeyAttrFlags", [2 if held else 4]), record("KeyAttrDataFloat", [0.0] * 4),
               record("KeyAttrRefCount", [len(keys)]))])
    records[3][2].extend([record("C", "OO", layer, stack), record("C", "OO", node, layer),
                          record("C", "OP", node, model, name), record("C", "OP", curve_id, node, f"d|{axis or name}")])
    return [*records, record("Takes", record("Take", take, times))]


def fbx_text(records: list[Record]) -> str:
    def spell(value: Any) -> str:
        if isinstance(value, list):
            return f"*{len(value)} {{\na: {','.join(map(str, value))}\n}}"
        return f'"{value}"' if isinstance(value, str) else value.decode() if isinstance(value, bytes) else str(value)

    return "".join(f"{name}: {', '.join(map(spell, values))}" + (f" {{\n{fbx_text(children)}}}\n" if children else "\n")
                   for name, values, children in records)


def fbx_binary(records: list[Record]) -> bytes:
    def pack(value: Any) -> bytes:
        if isinstance(value, str):
            text = "\0\1".join(reversed(value.split("::"))).encode()
            return b"S" + struct.pack("<I", len(text)) + text
        if isinstance(value, bytes):
            return b"C" + value
        if isinstance(value, list):
            code = {float: "d", int: "i", np.int64: "q"}[type(value[0])]
            items = struct.pack(f"<{len(value)}{code}", *value)
            return code.replace("q", "l").encode() + struct.pack("<III", len(value), 0, len(items)) + items
        letter, code = {float: (b"D", "<d"), int: (b"I", "<i"), np.int64: (b"L", "<q")}[type(value)]
        return letter + struct.pack(code, value)

    def pack_list(records: list[Record], offset: int) -> bytes:
        out = b""
        for name, values, children in records:
            packed = b"".join(map(pack, values))
            inner_offset = offset + len(out) + 13 + len(name) + len(packed)
            inner = pack_list(children, inner_offset) if children else b""
            out += struct.pack("<IIIB", inner_offset + len(inner), len(values), len(packed), len(name))
            out += name.encode() + packed + inner
        return out + bytes(13)

    version = records[0][2][0][1][0]
    return b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", version) + pack_list(records, 27)
