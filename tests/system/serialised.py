"""Writes Unity's serialised files, as text and in each binary format, from the same objects."""
import struct
from typing import NamedTuple

BUILT_IN_MESHES, BUILT_IN_EXTRAS = "0" * 16 + "e" + "0" * 15, "0" * 16 + "f" + "0" * 15
ALIGNED, COMMON = 0x4000, {"Array": 49, "Base": 55, "data": 106, "float": 161, "int": 222, "m_Name": 427, "size": 795,
                           "string": 840, "vector": 981}


class Ref(NamedTuple):
    id: int = 0
    guid: str = ""


class Saved(NamedTuple):
    class_id: int
    id: int
    name: str
    fields: dict
    stripped: bool = False


def text_value(value, indent):
    if isinstance(value, Ref):
        return f" {{fileID: {value.id}" + (f", guid: {value.guid}, type: 3}}\n" if value.guid else "}\n")
    if isinstance(value, dict) and value and all(len(key) == 1 for key in value):
        return " {" + ", ".join(f"{key}: {part}" for key, part in value.items()) + "}\n"
    if isinstance(value, dict) and value:
        return "\n" + "".join(f"{indent}  {key}:{text_value(item, indent + '  ')}" for key, item in value.items())
    if isinstance(value, list) and value:
        return "\n" + "".join(f"{indent}- {text_value(item, indent).lstrip()}" for item in value)
    return f" {value.hex() if isinstance(value, bytes) else int(value) if isinstance(value, bool) else value}\n"


def as_text(objects):
    return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + "".join(
        f"--- !u!{one.class_id} &{one.id}{' stripped' * one.stripped}\n{one.name}:{text_value(one.fields, '')}"
        for one in objects)


class Type(NamedTuple):
    type: str
    name: str
    size: int = -1
    flags: int = 0
    children: tuple = ()


def array_type(kind, name, item):
    return Type(kind, name, children=(Type("Array", "Array", -1, ALIGNED, (Type("int", "size", 4), item)),))


def type_of(value, name, id_size):
    """A list's items must be alike."""
    if isinstance(value, Ref):
        return Type("PPtr<Object>", name, children=(Type("int", "m_FileID", 4), Type("SInt64", "m_PathID", id_size)))
    if isinstance(value, dict):
        return Type("Generic", name, children=tuple(type_of(item, key, id_size) for key, item in value.items()))
    if isinstance(value, list):
        return array_type("vector", name, type_of(value[0] if value else 0.0, "data", id_size))
    if isinstance(value, (str, bytes)):
        return array_type("string" if isinstance(value, str) else "vector", name, Type("char", "data", 1))
    kind, *layout = {bool: ("bool", 1, ALIGNED), int: ("SInt64", 8), float: ("float", 4)}[type(value)]
    return Type(kind, name, *layout)


def padded(data):
    return data + bytes(-len(data) % 4)


def packed(value, guids, id_code):
    if isinstance(value, Ref):
        return struct.pack("<i" + id_code, guids.setdefault(value.guid, len(guids)), value.id)
    if isinstance(value, (dict, list)):
        count, items = (struct.pack("<i", len(value)), value) if isinstance(value, list) else (b"", value.values())
        return count + b"".join(packed(item, guids, id_code) for item in items)
    if isinstance(value, (str, bytes)):
        data = value.encode() if isinstance(value, str) else value
        return struct.pack("<i", len(data)) + padded(data)
    return struct.pack({bool: "<i", int: "<q", float: "<f"}[type(value)], value)


def nested_tree(node):
    return (f"{node.type}\0{node.name}\0".encode() +
            struct.pack("<6i", node.size, 0, node.type == "Array", 1, node.flags, len(node.children)) +
            b"".join(map(nested_tree, node.children)))


def packed_tree(root, version):
    records, names = [], bytearray()

    def offset(name):
        start = len(names)
        names.extend(name.encode() + b"\0")
        return COMMON[name] | 1 << 31 if name in COMMON else start

    def add(node, depth):
        records.append(struct.pack("<HBBIIiii", 1, depth, node.type == "Array", offset(node.type), offset(node.name),
                                   node.size, len(records), node.flags) + bytes(8 * (version >= 19)))
        for child in node.children:
            add(child, depth + 1)

    add(root, 0)
    return struct.pack("<ii", len(records), len(names)) + b"".join(records) + names


def as_binary(objects, version=22):
    """Formats 9 and 15 have one type for each class, so its objects must then be alike."""
    guids, data, id_code = {"": 0}, b"", "q" if version >= 14 else "i"
    typed = objects if version >= 16 else list({one.class_id: one for one in objects}.values())
    tables = b"5.0.0f1\0" + struct.pack("<i", -2) + b"\1" * (version >= 13) + struct.pack("<i", len(typed))
    for one in typed:
        tree = type_of(one.fields, "Base", struct.calcsize(id_code))._replace(type=one.name)
        tables += struct.pack("<i", one.class_id) + struct.pack("<?h", one.stripped, -1) * (version >= 17)
        hashes = bytes(32 if one.class_id == 114 else 16)
        tables += nested_tree(tree) if version < 10 else hashes + packed_tree(tree, version)
        tables += bytes(4 * (version >= 21))
    tables += bytes(4 * (version < 14)) + struct.pack("<i", len(objects))
    for index, one in enumerate(objects):
        body = packed(one.fields, guids, id_code)
        tables = (padded(tables) if version >= 14 else tables) + struct.pack(
            f"<{id_code}{'q' if version >= 22 else 'i'}ii", one.id, len(data), len(body),
            index if version >= 16 else one.class_id)
        tables += struct.pack("<Hh", one.class_id, 0) * (version < 16) + bytes([one.stripped]) * (version == 15)
        data += body
    tables += bytes(4 * (version >= 11)) + struct.pack("<i", len(guids) - 1)
    for guid in list(guids)[1:]:
        tables += b"\0" + bytes.fromhex(guid[::-1])[::-1] + bytes(5)
    start = len(tables) + (48 if version >= 22 else 20)
    if version >= 22:
        return struct.pack(">5IIqqq", 0, 0, version, 0, 0, len(tables), start + len(data), start, 0) + tables + data
    return struct.pack(">5I", len(tables), start + len(data), version, start, 0) + tables + data
