"""Compares animated vertices with Blender's, for the first clip of each FBX or glTF file given.

    blender -b -P tests/motion/beside_blender.py -- build/motion_vertices [--plain-bones] MODEL...

At eight frames, each of our vertices is paired with Blender's nearest and each of Blender's with ours. The figure is
the greatest distance, as a share of the model's size. The exit status is 1 if one is over TOLERANCE.
fbx_sampling.py and plain_bones.py say how an FBX is put on equal terms.
"""
import os
import subprocess
import sys
from typing import Any, Iterable

import bpy
import numpy as np
from mathutils import kdtree

sys.path.append(os.path.dirname(__file__))
import fbx_sampling  # noqa: E402
import plain_bones  # noqa: E402

TOLERANCE, FRAMES, BONES_PER_VERTEX = 1e-3, 8, 4
Points = Any
setattr(np, "bool", bool)  # Blender 3.4's glTF importer still uses it.


def import_model(path: str) -> list[tuple[int, float]]:
    """Returns the frames to compare, each with its time."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if path.lower().endswith(".fbx"):
        return list(enumerate(fbx_sampling.import_samples(path, FRAMES)))
    bpy.ops.import_scene.gltf(filepath=path)
    scene = bpy.context.scene
    played = [thing.animation_data.action for thing in [*scene.objects, *bpy.data.shape_keys] if thing.animation_data]
    frames = np.linspace(0, max(action.frame_range[1] for action in played if action), FRAMES)
    return [(int(frame), int(frame) * scene.render.fps_base / scene.render.fps) for frame in frames]


def limited_meshes() -> list[Any]:
    """With as many bones to a vertex as Unity keeps."""
    meshes = [thing for thing in bpy.context.scene.objects if thing.type == "MESH"]
    for vertex in (vertex for thing in meshes for vertex in thing.data.vertices):
        for group in sorted(vertex.groups, key=lambda group: -group.weight)[BONES_PER_VERTEX:]:
            group.weight = 0
    return meshes


def blender_points(meshes: list[Any], frame: int) -> Points:
    """In Unity's axes. Vertices that no face uses are left out."""
    bpy.context.scene.frame_set(frame)
    graph, points = bpy.context.evaluated_depsgraph_get(), []
    for thing in (thing.evaluated_get(graph) for thing in meshes):
        used = {loop.vertex_index for loop in thing.data.loops}
        if thing.name in plain_bones.geometry_matrices:
            points += plain_bones.world_points(thing, used, BONES_PER_VERTEX)
        else:
            points += [thing.matrix_world @ thing.data.vertices[index].co for index in used]
    return np.array(points)[:, [0, 2, 1]] * [-1, 1, -1]


def our_points(program: str, path: str, times: Iterable[float]) -> list[Points]:
    data, found = subprocess.check_output([program, path, "default", *map(str, times)]), []
    while data:
        end = 4 + 12 * int.from_bytes(data[:4], "little")
        found.append(np.frombuffer(data[4:end], np.float32).reshape(-1, 3))
        data = data[end:]
    return found


def farthest(points: Points, others: Points) -> float:
    tree = kdtree.KDTree(len(others))
    for index, point in enumerate(others):
        tree.insert(point, index)
    tree.balance()
    return float(max(tree.find(point)[2] for point in points))


def compare(program: str, path: str) -> float:
    frames, times = zip(*import_model(path))
    meshes = limited_meshes()
    pairs = [(ours, blender_points(meshes, frame)) for ours, frame in zip(our_points(program, path, times), frames)]
    size = np.linalg.norm(np.ptp(pairs[0][1], axis=0))
    error = max(max(farthest(ours, theirs), farthest(theirs, ours)) for ours, theirs in pairs) / size
    moved = max(farthest(ours, pairs[0][0]) for ours, _ in pairs) / size
    print(f"{error:.1e} over {len(pairs[0][0])} vertices that move by {moved:.2f}: {path}", file=sys.stderr)
    return float(error)


program, *paths = sys.argv[sys.argv.index("--") + 1:]
if paths[0] == "--plain-bones":
    paths.pop(0)
    plain_bones.install()
sys.exit(int(max([compare(program, path) for path in paths]) > TOLERANCE))
