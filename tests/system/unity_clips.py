"""Writes Unity's animation clips and controllers."""
from typing import Any

from program import Json
from serialised import Ref, Saved


def curve(path: str, class_id: int, attribute: str, *keys: tuple[float, float], slope: Any = 0.0) -> Json:
    """Each key is a time and a value."""
    saved = [{"time": float(time), "value": float(value), "inSlope": slope, "outSlope": slope} for time, value in keys]
    return {"curve": {"m_Curve": saved}, "attribute": attribute, "path": path, "classID": class_id}


def vector_curve(path: str, *keys: tuple[float, list[float], list[float]]) -> Json:
    """Each key is a time, a value and a slope."""
    def vector(parts: list[float]) -> Json:
        return dict(zip("xyzw", map(float, parts)))

    return {"curve": {"m_Curve": [{"time": float(time), "value": vector(value), "inSlope": vector(slope),
                                   "outSlope": vector(slope)} for time, value, slope in keys]}, "path": path}


def anim(seconds: float, name: str = "Clip", settings: Json | None = None, **curves: list[Json]) -> list[Saved]:
    settings = {"m_StartTime": 0.0, "m_StopTime": float(seconds), "m_LoopTime": True, **(settings or {})}
    return [Saved(74, 7400000, "AnimationClip", {"m_Name": name, **curves, "m_AnimationClipSettings": settings})]


def controller(motions: list[Ref], speed: float = 1.0) -> list[Saved]:
    """One layer, with a state for each motion. The first is the default."""
    return [Saved(91, 9100000, "AnimatorController", {"m_AnimatorLayers": [{"m_StateMachine": Ref(1)}]}),
            Saved(1107, 1, "AnimatorStateMachine", {"m_DefaultState": Ref(2)}),
            *[Saved(1102, 2 + i, "AnimatorState", {"m_Speed": speed, "m_Motion": motion})
              for i, motion in enumerate(motions)]]
