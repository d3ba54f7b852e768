"""Writes Shader Graph files in both formats, and reads back the values of their nodes."""
import hashlib
import itertools
import json
import uuid

import numpy as np

from program import render_frames
from scenes import FRONT, quad

# A signature such as "d0 s1 > d2" gives each slot's type and id: inputs, then outputs.
SLOTS = {"d": "DynamicVector", "x": "DynamicValue", "m": "DynamicMatrix", "s": "Vector1", "2": "Vector2",
         "3": "Vector3", "4": "Vector4", "b": "Boolean", "c": "ColorRGB", "u": "UV", "A": "Matrix2", "B": "Matrix3",
         "C": "Matrix4", "t": "Texture2D", "T": "Texture3D", "L": "Texture2DArray", "q": "Cubemap", "f": "SamplerState",
         "g": "Gradient", "p": "Position", "n": "Normal", "e": "ViewDirection", "w": "ScreenPosition",
         "k": "PropertyConnectionState"}
# Each block's slot type, and its id on a master node.
BLOCKS = {"Position": ("p", 9), "BaseColor": ("3", 0), "NormalTS": ("n", 1), "NormalWS": ("n", 1), "Metallic": ("s", 2),
          "Specular": ("3", 3), "Emission": ("3", 4), "Smoothness": ("s", 5), "Occlusion": ("s", 6), "Alpha": ("s", 7),
          "AlphaClipThreshold": ("s", 8), "SpriteColor": ("4", 0)}
PREFIX = "UnityEditor.ShaderGraph."
SIDE = 16
numbers = itertools.count()


def digest(text):
    return hashlib.md5(text.encode()).hexdigest()


def vector(values, parts="xyzw"):
    return dict(zip(parts, map(float, values)))


def stored(code, value):
    if isinstance(value, dict) or value is None:
        return value or {}
    if code in "sb":
        return {"m_Value": value}
    values = [value] * 4 if np.isscalar(value) else value
    return {"m_Value": vector(values, ["e00", "e01", "e02", "e03"] if code == "x" else "xyzw")}


class Part:
    """A property, a keyword or a dropdown."""

    def __init__(self, kind, reference, **fields):
        self.kind, self.id = kind, str(uuid.UUID(digest(kind + reference)))
        self.fields = {"m_Guid": {"m_GuidSerialized": self.id}, "m_Name": reference.strip("_"),
                       "m_DefaultReferenceName": reference, "m_GeneratePropertyBlock": True, **fields}


class Node:
    """An input is another node or its output, a value to store, a slot's own fields as a dict, or None."""

    def __init__(self, kind, signature, *inputs, names=(), **fields):
        self.kind, self.fields, self.id = kind, fields, digest(f"node {next(numbers)}")
        self.slots, self.sources = [], {}
        taken, given = (side.split() for side in signature.split(">"))
        self.first_output = int(given[0][1:]) if given else None
        for place, (word, value) in enumerate(itertools.zip_longest(taken + given, inputs)):
            code, number = word[0], int(word[1:])
            if isinstance(value, (Node, Output)):
                self.sources[number], value = value[value.first_output], None
            name = names[place] if names else "Out" if place >= len(taken) else "In"
            self.slots.append((SLOTS[code] + "MaterialSlot", {
                "m_Id": number, "m_DisplayName": name, "m_ShaderOutputName": name,
                "m_SlotType": int(place >= len(taken)), **stored(code, value)}))

    def __getitem__(self, number):
        return Output(self, number)


class Output:
    def __init__(self, node, number):
        self.node, self.first_output = node, number

    def __getitem__(self, number):
        return self


def constant(*values):
    """A node, so that a dynamic slot sees its width."""
    inputs = " ".join(f"s{i + 1}" for i in range(len(values)))
    return Node(f"Vector{len(values)}", f"{inputs} > {'s234'[len(values) - 1]}0", *values)


def matrix(rows):
    return Node(f"Matrix{len(rows)}", f"> {'ABC'[len(rows) - 2]}0",
                **{f"m_Row{i}": vector(row) for i, row in enumerate(rows)})


def prop(kind, reference, value, **fields):
    if isinstance(value, tuple):
        value = vector(value, "rgba" if kind == "Color" else "xyzw")
    return Part(kind + "ShaderProperty", reference, m_Value=value, **fields)


def read(part, code="s"):
    return Node("Property", f"> {code}0", names=[part.fields["m_Name"]], m_Property=part)


def asset(guid):
    return {"m_SerializedTexture": json.dumps({"texture": {"fileID": 2800000, "guid": guid, "type": 3}}), "m_Guid": ""}


def function(name, signature, names, *inputs, body=None, file=None, **fields):
    fields = {"m_SGVersion": 1, "m_SourceType": int(file is None), "m_FunctionName": name, "m_FunctionBody": body or "",
              "m_FunctionSource": digest(file) if file else "", **fields}
    return Node("CustomFunction", signature, *inputs, names=names.split(), **fields)


def call(file, signature, *inputs, takes=(), **fields):
    """A Sub Graph node, whose inputs in order are for the properties in `takes`."""
    ids = [int(word[1:]) for word in signature.split(">")[0].split()]
    return Node("SubGraph", signature, *inputs, m_PropertyGuids=[part.id for part in takes], m_PropertyIds=ids,
                m_SerializedSubGraph=json.dumps({"subGraph": {"guid": digest(file)}}, indent=4), **fields)


def with_metas(files):
    return {**files, **{name + ".meta": f"fileFormatVersion: 2\nguid: {digest(name)}\n" for name in files}}


def reached(ends):
    nodes, waiting = {}, list(ends)
    while waiting:
        node = waiting.pop()
        if node.id not in nodes:
            nodes[node.id] = node
            waiting += [source.node for source in node.sources.values()]
    return list(nodes.values())


def parts_of(nodes, more):
    found = [value for node in nodes for value in node.fields.values() if isinstance(value, Part)]
    return list({part.id: part for part in [*more, *found]}.values())


def edges_of(nodes, end):
    return [{"m_OutputSlot": {**end(source.node), "m_SlotId": source.first_output},
             "m_InputSlot": {**end(node), "m_SlotId": number}}
            for node in nodes for number, source in node.sources.items()]


def class_of(node):
    return node.kind if node.kind in ("SampleGradient", "RedirectNodeData") else node.kind + "Node"


def write_linked(nodes, parts, targets, **fields):
    objects = []

    def add(kind, identity, values):
        values = {name: {"m_Id": value.id} if isinstance(value, Part) else value for name, value in values.items()}
        objects.append({"m_SGVersion": 0, "m_Type": PREFIX + kind, "m_ObjectId": identity, **values})
        return {"m_Id": identity}

    def add_node(node):
        slots = [add(kind, digest(f"{node.id} {values['m_Id']}"), values) for kind, values in node.slots]
        return add(class_of(node), node.id, {"m_Name": node.kind, "m_Slots": slots, **node.fields})

    def add_target(name, options):
        family = "BuiltIn" if name.startswith("BuiltIn") else "HD" if name.startswith("HD") else "Universal"
        details = add(name + "SubTarget", digest(name), {"m_SGVersion": 2, **options})
        return add(family + "Target", digest(family), {"m_SGVersion": 1, "m_ActiveSubTarget": details, **options})

    lists = {"m_Properties": "Property", "m_Keywords": "Keyword", "m_Dropdowns": "Dropdown"}
    root = {name: [add(part.kind, part.id, part.fields) for part in parts if part.kind.endswith(ending)]
            for name, ending in lists.items()}
    add("GraphData", digest("graph"), {
        "m_SGVersion": 3, **root, "m_Nodes": [add_node(node) for node in nodes], "m_Path": "Shader Graphs",
        "m_Edges": edges_of(nodes, lambda node: {"m_Node": {"m_Id": node.id}}),
        "m_ActiveTargets": [add_target(*target) for target in targets], **fields})
    return "".join(json.dumps(item, indent=4) + "\n\n" for item in objects[-1:] + objects[:-1])


def write_nested(nodes, parts, **fields):
    def pack(kind, values):
        plain = {name: value for name, value in values.items() if not isinstance(value, Part)}
        links = {name + "GuidSerialized": value.id for name, value in values.items() if isinstance(value, Part)}
        return {"typeInfo": {"fullName": PREFIX + kind}, "JSONnodeData": json.dumps({**plain, **links})}

    return json.dumps({
        "m_SerializedProperties": [pack(part.kind, part.fields) for part in parts if part.kind.endswith("Property")],
        "m_SerializedKeywords": [pack(part.kind, part.fields) for part in parts if part.kind.endswith("Keyword")],
        "m_SerializableNodes": [pack(class_of(node), {
            "m_GuidSerialized": node.id, "m_Name": node.kind, **node.fields,
            "m_SerializableSlots": [pack(*slot) for slot in node.slots]}) for node in nodes],
        "m_SerializableEdges": [pack("Edge", edge)
                                for edge in edges_of(nodes, lambda node: {"m_NodeGUIDSerialized": node.id})],
        **fields}, indent=4)


def block(name, value):
    stage = "Vertex" if name == "Position" or "#" in name else "Surface"
    code = "s234"[int(name[-1]) - 1] if "#" in name else BLOCKS[name][0]
    return Node("Block", f"{code}0 >", value, m_SerializedDescriptor=f"{stage}Description.{name}")


def graph(targets="UniversalUnlit", options=None, parts=(), loose=(), root=None, **blocks):
    """A target that ends with "Master" gives the old format. `loose` nodes reach no output."""
    if targets.endswith("Master"):
        signature = " ".join("%s%d" % BLOCKS[name] for name in blocks) + " >"
        nodes = reached([Node(targets, signature, *blocks.values(), **(options or {})), *loose])
        return write_nested(nodes, parts_of(nodes, parts), **(root or {}))
    nodes = reached([*(block(name, value) for name, value in blocks.items()), *loose])
    return write_linked(nodes, parts_of(nodes, parts), [(name, options or {}) for name in targets.split()],
                        **(root or {}))


def subgraph(signature, *results, parts=(), old=False, **root):
    nodes = reached([Node("SubGraphOutput", signature + " >", *results)])
    return write_nested(nodes, parts_of(nodes, parts)) if old else write_linked(nodes, parts_of(nodes, parts), [],
                                                                                **root)


# Frame 4n + c shows component c of the nth value, from -128 to 128, in 24 bits.
SHOW = """int frame = round(Time);
float4 value = 0;
%s
uint bits = round((dot(value, frame %% 4 == int4(0, 1, 2, 3)) + 128) * 65536);
Out = (bits >> uint3(16, 8, 0) & 255) / 255.0;
if (!IsGammaSpace()) Out = SRGBToLinear(Out);"""


def measure(outputs, files=None, material=None, placing=None, behind=(), target="UniversalUnlit", extra=None, **fields):
    """Each output's value over a quad, widened to four as an edge would, as (output, row, column, component)."""
    count = len(outputs)
    shown = function("Show", " ".join(f"4{i}" for i in range(count)) + f" s{count} > 3{count + 1}",
                     " ".join(f"V{i}" for i in range(count)) + " Time Out", *outputs, Node("Time", "> s0"),
                     body=SHOW % "\n".join(f"if (frame / 4 == {i}) value = V{i};" for i in range(count)))
    subject = {**quad({"shader": "Test.shadergraph", **(material or {})}), **(placing or {})}
    request = {"camera": FRONT, "lights": [], "background": [0, 0, 0], "samples": 1, "width": SIDE, "height": SIDE,
               "objects": [*behind, subject], "frames": 4 * count, "fps": 1, **fields}
    text = graph(target, BaseColor=shown, **(extra or {}))
    frames = render_frames(request, {"Test.shadergraph": text, **(files or {})})
    values = frames[..., :3].astype(float) @ [65536, 256, 1] / 65536 - 128
    return values.reshape(count, 4, SIDE, SIDE).transpose(0, 2, 3, 1)


def widen(expected):
    """A number or an array for a scalar, or a tuple of those for a vector."""
    parts = (*expected, *(0, 0, 0, 1)[len(expected):]) if isinstance(expected, tuple) else (expected,) * 4
    return np.stack([np.broadcast_to(part, (SIDE, SIDE)) for part in parts], -1).astype(float)


def check(cases, within=2e-4, **setting):
    """Each case is an output and its value. NaN in a value stands for any."""
    got = measure([output for output, _ in cases], **setting)
    wrong = []
    for place, ((output, expected), values) in enumerate(zip(cases, got)):
        off = np.nan_to_num(np.abs(values - widen(expected)))
        if off.max() > within:
            at = np.unravel_index(off.argmax(), off.shape)[:2]
            wrong.append(f"{place}, {output[0].node.kind}: {values[at]} for {widen(expected)[at]}")
    assert not wrong, "\n".join(wrong)
