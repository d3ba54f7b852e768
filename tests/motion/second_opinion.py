"""Compares animated vertices with Blender's, for the first clip of each FBX or glTF file given.

    blender -b -P tests/motion/second_opinion.py -- build/motion_vertices MODEL...

At eight frames, each of our vertices is paired with Blender's nearest and each of Blender's with ours. The figure is
the greatest distance, as a share of the model's size. The exit status is 1 if one is over TOLERANCE.

Blender joins an FBX's keys with straight lines, so only takes with a key at every frame can agree.
"""
import subprocess
import sys
from typing import Any

import bpy
import numpy as np
from mathutils import kdtree

TOLERANCE, FRAMES, BONES_PER_VERTEX = 1e-3, 8, 4
Points = Any
setattr(np, "bool", bool)  # Blender 3.4's glTF importer still uses it.


def import_model(path: str) -> list[Any]:
    """Returns its meshes, with as many bones to a vertex as Unity keeps."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if path.lower().endswith(".fbx"):
        bpy.ops.import_scene.fbx(filepath=path, anim_offset=0, use_image_search=False)
    else:
        bpy.ops.import_scene.gltf(filepath=path)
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
        points += [thing.matrix_world @ thing.data.vertices[index].co for index in used]
    return np.array(points)[:, [0, 2, 1]] * [-1, 1, -1]


def our_points(program: str, path: str, times: list[float]) -> list[Points]:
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
    meshes, scene = import_model(path), bpy.context.scene
    played = [thing.animation_data.action for thing in [*scene.objects, *bpy.data.shape_keys] if thing.animation_data]
    first, last = np.transpose([action.frame_range for action in played if action])
    start = round(first.min()) if path.lower().endswith(".fbx") else 0
    frames = [int(frame) for frame in np.linspace(start, last.max(), FRAMES)]
    times = [(frame - start) * scene.render.fps_base / scene.render.fps for frame in frames]
    pairs = [(ours, blender_points(meshes, frame)) for ours, frame in zip(our_points(program, path, times), frames)]
    size = np.linalg.norm(np.ptp(pairs[0][1], axis=0))
    error = max(max(farthest(ours, theirs), farthest(theirs, ours)) for ours, theirs in pairs) / size
    moved = max(farthest(ours, pairs[0][0]) for ours, _ in pairs) / size
    print(f"{error:.1e} over {len(pairs[0][0])} vertices that move by {moved:.2f}: {path}", file=sys.stderr)
    return float(error)


program, *paths = sys.argv[sys.argv.index("--") + 1:]
sys.exit(int(max([compare(program, path) for path in paths]) > TOLERANCE))
