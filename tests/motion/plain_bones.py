"""Has Blender import an FBX's bones as plain objects, for files that its armatures cannot hold.

An armature leaves out bones that are saved as empty nodes, and has one bind pose for all its meshes. An object loses
the shear of a geometric transform, and always inherits its parent's scale.
Here Blender still animates every node, and the last step to each vertex is taken with whole matrices.
"""
from collections import defaultdict
from typing import Any

import bpy
import numpy as np
from io_scene_fbx import import_fbx, parse_fbx
from mathutils import Euler, Matrix, Vector

INHERIT_WITHOUT_SCALE = 2
parse = parse_fbx.parse
geometry_matrices: dict[str, Any] = {}
ignore_parent_scale: set[str] = set()
# By a mesh's name and a vertex: each weight, with its bone's name and the matrix into that bone's frame.
influences: dict[str, dict[int, list[tuple[float, str, Any]]]] = {}


def add_node(model: Any) -> None:
    """It is named by its number, since names may repeat. Blender does not get its geometric transform."""
    name, properties = str(model.props[0]), import_fbx.elem_find_first(model, b"Properties70").elems
    stated = {entry.props[0]: entry.props[4:] for entry in properties}
    properties[:] = [entry for entry in properties if not entry.props[0].startswith(b"Geometric")]
    model.props[1] = name.encode() + b"\x00\x01Model"
    model.props[2] = b"Null" if model.props[2] in (b"LimbNode", b"Limb") else model.props[2]
    geometry_matrices[name] = Matrix.LocRotScale(stated.get(b"GeometricTranslation"),
                                                 Euler(np.radians(stated.get(b"GeometricRotation", (0, 0, 0)))),
                                                 stated.get(b"GeometricScaling"))
    if stated.get(b"InheritType") == [INHERIT_WITHOUT_SCALE]:
        ignore_parent_scale.add(name)


def add_cluster(model: Any, cluster: Any, bone: Any) -> None:
    saved = {entry.id: entry.props[0] for entry in cluster.elems if entry.props}
    matrix = Matrix(np.reshape(saved[b"Transform"], (4, 4)).T)
    mesh = influences.setdefault(str(model.props[0]), defaultdict(list))
    for index, weight in zip(saved.get(b"Indexes", []), saved.get(b"Weights", [])):
        mesh[index] += [(weight, str(bone.props[0]), matrix)] if weight > 0 else []


def parse_without_limbs(path: str) -> Any:
    root, version = parse(path)
    objects = {entry.props[0]: entry for entry in import_fbx.elem_find_first(root, b"Objects").elems}
    links: dict[int, list[Any]] = defaultdict(list)
    for link in import_fbx.elem_find_first(root, b"Connections").elems:
        links[link.props[2]] += [objects[link.props[1]]] if link.props[1] in objects else []

    def sources(owners: list[Any], kind: bytes) -> list[Any]:
        return [source for owner in owners for source in links[owner.props[0]] if source.id == kind]

    influences.clear()
    ignore_parent_scale.clear()
    for model in (entry for entry in objects.values() if entry.id == b"Model"):
        add_node(model)
        for cluster in sources(sources(sources([model], b"Geometry"), b"Deformer"), b"Deformer"):
            for bone in sources([cluster], b"Model"):
                add_cluster(model, cluster, bone)
    return root, version


def install() -> None:
    parse_fbx.parse = parse_without_limbs


def world_matrix(node: Any) -> Any:
    """A node that ignores its parent's scale has its own divided by it, as a Unity transform has no shear."""
    if not node.parent:
        return node.matrix_world
    undone = node.parent.scale if node.name in ignore_parent_scale and node.parent.parent else (1, 1, 1)
    return world_matrix(node.parent) @ node.matrix_basis @ Matrix.Diagonal([*np.divide(1, undone), 1])


def world_points(mesh: Any, indices: set[int], bones_per_vertex: int) -> list[Any]:
    worlds, points = {node.name: world_matrix(node) for node in bpy.context.scene.objects}, []
    for index in indices:
        bones = sorted(influences.get(mesh.name, {}).get(index, []), key=lambda bone: -bone[0])[:bones_per_vertex]
        bones = bones or [(1, mesh.name, Matrix())]
        point = geometry_matrices[mesh.name] @ mesh.data.vertices[index].co
        total = sum((weight * (worlds[name] @ matrix @ point) for weight, name, matrix in bones), Vector())
        points.append(total / sum(bone[0] for bone in bones))
    return points
