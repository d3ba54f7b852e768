"""Has Blender's FBX importer sample a file's first take, with the slopes that its keys have.

Left alone, the importer joins keys with straight lines, and so is right only where every curve has a key. Here each
curve becomes one of Blender's own Bezier curves. Frame N of the scene is then the Nth sample.
"""
from typing import Any, Iterator

import bpy
import numpy as np
from io_scene_fbx import import_fbx, parse_fbx
from io_scene_fbx.fbx_utils import FBX_KTIME
from mathutils import Euler

CONSTANT, CUBIC, WEIGHTED_OUT, WEIGHTED_IN = 0x2, 0x8, 0x1000000, 0x2000000
read_stacks, place = import_fbx.blen_read_animations, import_fbx.blen_read_object_transform_do


def numbers(record: Any, name: bytes) -> Any:
    return np.array(import_fbx.elem_find_first(record, name).props[0])


def sample_curve(record: Any, frames: Any, rate: float) -> list[float]:
    """A key's attributes are those of the span after it: two slopes a second, and two reaches in one word."""
    keys = np.transpose([numbers(record, b"KeyTime") * (rate / FBX_KTIME), numbers(record, b"KeyValueFloat")])
    runs = numbers(record, b"KeyAttrRefCount")
    flags = np.repeat(numbers(record, b"KeyAttrFlags"), runs)
    data = np.repeat(numbers(record, b"KeyAttrDataFloat").reshape(-1, 4), runs, axis=0)
    reaches = np.where(flags[:, None] & [WEIGHTED_OUT, WEIGHTED_IN], data.view(np.uint16)[:, 4:6] / 9999, 1 / 3)
    action = bpy.data.actions.new("span")
    curve, values = action.fcurves.new("location"), []
    curve.keyframe_points.add(2)
    before, after = curve.keyframe_points
    for frame in frames:
        i = np.searchsorted(keys[:, 0], frame + 1e-3) - 1
        if i < 0 or i + 1 == len(keys) or flags[i] & CONSTANT:
            values.append(keys[max(i, 0), 1])
            continue
        handles = (keys[i + 1, 0] - keys[i, 0]) * reaches[i, :, None] * np.transpose([[1, 1], data[i, :2] / rate])
        before.interpolation = "BEZIER" if flags[i] & CUBIC else "LINEAR"
        before.co, before.handle_right = keys[i], keys[i] + handles[0]
        after.co, after.handle_left = keys[i + 1], keys[i + 1] - handles[1]
        values.append(curve.evaluate(frame))
    bpy.data.actions.remove(action)
    return values


def take_ticks(path: str, stack: Any) -> list[int]:
    """Some exporters give a stack's start and stop only among the file's takes."""
    properties = import_fbx.elem_find_first(stack, b"Properties70")
    stated = {entry.props[0]: entry.props[-1] for entry in properties.elems} if properties else {}
    if b"LocalStop" in stated:
        return [stated.get(b"LocalStart", 0), stated[b"LocalStop"]]
    takes = import_fbx.elem_find_first(parse_fbx.parse(path)[0], b"Takes")
    return list(import_fbx.elem_find_first(import_fbx.elem_find_first(takes, b"Take"), b"LocalTime").props)


def place_as_specified(node: Any) -> Any:
    """FBX turns by XYZ before and after a node's own rotation, and inverts the latter. Blender 3.4 does neither."""
    before, after = (Euler(np.radians(degrees)).to_matrix() for degrees in (node.pre_rot, node.pst_rot))
    return place(node._replace(pre_rot=np.degrees(before.to_euler(node.rot_ord)),
                               pst_rot=np.degrees(after.inverted().to_euler(node.rot_ord))))


def import_samples(path: str, count: int) -> list[float]:
    """Returns the samples' times. They are whole frames, in seconds from the take's start."""
    times: list[float] = []

    def read_first_stack(template: Any, layer_template: Any, stacks: Any, scene: Any, *rest: Any) -> None:
        key, ((stack, _), _) = next(iter(stacks.items()))
        rate = scene.render.fps / scene.render.fps_base
        start, stop = np.array(take_ticks(path, stack)) * (rate / FBX_KTIME)
        steps = np.floor(np.linspace(0, stop - start + 1e-3, count))
        times.extend(steps / rate)

        def each_sample(curves: Any, *_: Any) -> Iterator[Any]:
            samples = zip(*(sample_curve(curve[2], start + steps, rate) for curve in curves))
            return enumerate(list(zip(values, curves)) for values in samples)

        import_fbx.blen_read_animations_curves_iter = each_sample
        read_stacks(template, layer_template, {key: stacks[key]}, scene, *rest)

    import_fbx.blen_read_animations = read_first_stack
    import_fbx.blen_read_object_transform_do = place_as_specified
    bpy.ops.import_scene.fbx(filepath=path, use_image_search=False)
    return times
