"""Builds particle systems as Unity saves them, and measures their pictures.

The camera looks along +Z at a square eight units across. Particles are plain squares of their vertex colour."""
import numpy as np

from program import render
from projects import FRONT, Project, game_object, material, vector
from serialised import BUILT_IN_EXTRAS, Ref

SIDE = 128
UNIT = SIDE / 8
ALPHA_BLENDED = Ref(10721, BUILT_IN_EXTRAS)


def constant(value):
    return {"minMaxState": 0, "scalar": float(value), "minScalar": 0.}


def between(low, high):
    return {"minMaxState": 3, "scalar": float(high), "minScalar": float(low)}


def straight(start, end):
    slope = float(end - start)
    return {"m_Curve": [{"time": time, "value": float(value), "inSlope": slope, "outSlope": slope}
                        for time, value in ((0., start), (1., end))]}


def ramp(start, end):
    return {"minMaxState": 1, "scalar": 1., "minScalar": 0., "maxCurve": straight(start, end)}


def plain(*rgba):
    return {"minMaxState": 0, "maxColor": vector(rgba, "rgba")}


def gradient(start, end, **more):
    return {"key0": vector(start, "rgba"), "key1": vector(end, "rgba"), "ctime0": 0, "ctime1": 65535, "atime0": 0,
            "atime1": 65535, "m_NumColorKeys": 2, "m_NumAlphaKeys": 2, **more}


def fade(start, end, **more):
    return {"minMaxState": 1, "maxGradient": gradient(start, end, **more)}


def on(**fields):
    return {"enabled": True, **fields}


def bursts(*each, **fields):
    """Each is a time and a count."""
    return on(m_BurstCount=len(each), m_Bursts=[{"time": float(time), "countCurve": constant(count), **fields}
                                                for time, count in each])


def steadily(rate):
    return on(rateOverTime=constant(rate))


def system(start=None, /, **fields):
    """One still particle, a unit across, that lives for four seconds. `start` changes the main module's values."""
    first = {"startLifetime": 4, "startSpeed": 0, "startSize": 1} | (start or {})
    values = {name: constant(value) if name.startswith(("start", "gravity")) and not isinstance(value, dict) else value
              for name, value in first.items()}
    return 198, "ParticleSystem", {
        "lengthInSec": 5., "looping": False, "moveWithTransform": 0, "moveWithCustomTransform": Ref(), "scalingMode": 1,
        "autoRandomSeed": True, "InitialModule": on(**{"maxNumParticles": 100000, **values}),
        "EmissionModule": bursts((0, 1)), **fields}


def cloud(count, start=None, /, **fields):
    """Specks of one pixel."""
    return system({"startSize": 1 / UNIT} | (start or {}), EmissionModule=bursts((0, count)), **fields)


class Effects(Project):
    def __init__(self, *write):
        super().__init__(*write)
        self.paint = self.add("Paint.mat", [material(ALPHA_BLENDED)], 2100000)

    def renderer(self, **fields):
        return 199, "ParticleSystemRenderer", {"serializedVersion": 6, "m_Materials": [self.paint] * 2, **fields}

    def shaded(self, inputs, colour):
        """Makes particles wear a shader that shows an expression of these vertex inputs."""
        shader = self.add("Show.shader", f"""Shader "Show" {{ SubShader {{ Pass {{ Cull Off CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float4 vert(float4 at : POSITION, {inputs}, out float3 seen : COLOR) : SV_POSITION {{
                seen = {colour}; return UnityObjectToClipPos(at); }}
            float4 frag(float3 seen : COLOR) : SV_Target {{ return float4(seen, 1); }}
            ENDCG }} }} }}""", 4800000)
        self.paint = self.add("Shown.mat", [material(shader)], 2100000)
        return self

    def request(self, objects, time=0, placed=None, **fields):
        request, files = self.prefab_request(objects, **placed or {})
        return request | {"width": SIDE, "height": SIDE, "time": time, "color_space": "gamma"} | fields, files

    def draw(self, part, time=0, look=None, place=None, **fields):
        objects = game_object(10, "Effect", part, self.renderer(**look or {}), **place or {})
        return render(*self.request(objects, time, **fields))


def draw(*arguments, **fields):
    return Effects().draw(*arguments, **fields)


def looking(x, y, z):
    return {"camera": FRONT["camera"] | {"position": [x, y, z], "look_at": [0, 0, 0]}}


def points(picture):
    """The x and the y of every lit pixel."""
    rows, columns = np.nonzero(picture[..., :3].any(axis=2))
    return (columns + .5) / UNIT - 4, 4 - (rows + .5) / UNIT


def box(picture):
    """Left, bottom, right and top."""
    x, y = points(picture)
    return [x.min() - .5 / UNIT, y.min() - .5 / UNIT, x.max() + .5 / UNIT, y.max() + .5 / UNIT]


def centre(picture):
    return [float(np.mean(part)) for part in points(picture)]


def area(picture):
    return len(points(picture)[0]) / UNIT ** 2


def at(picture, x=0, y=0):
    return list(picture[int((4 - y) * UNIT), int((4 + x) * UNIT), :3])
