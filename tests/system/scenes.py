"""Small scenes for the pipeline's tests, and the formulas that predict their pixels."""
import io
from typing import Any

import numpy as np
import numpy.typing as npt
from PIL import Image
from program import SIDE, Files, Json, Pixels, render

Floats = npt.NDArray[np.float64]

# It sees x and y from -1 to 1.
FRONT = {"position": [0, 0, -5], "rotation": [0, 0, 0], "orthographic_size": 1}
CENTRES = (np.arange(SIDE) + 0.5) / SIDE * 2 - 1
X, Y = np.meshgrid(CENTRES, -CENTRES)

PASS = """Pass { %(state)s CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma target 3.0
#include "UnityCG.cginc"
%(declarations)s
struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 world : TEXCOORD1; float3 normal : TEXCOORD2;
             float4 screen : TEXCOORD3; };
v2f vert(appdata_base v) {
    v2f o;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord;
    o.world = mul(unity_ObjectToWorld, v.vertex);
    o.normal = UnityObjectToWorldNormal(v.normal);
    o.screen = ComputeGrabScreenPos(o.pos);
    return o;
}
float4 frag(v2f i) : SV_Target { return %(colour)s; }
ENDCG }
"""


def draw_pass(colour: str, declarations: str = "", state: str = "") -> str:
    """A pass that gives an HLSL expression, which may read i.uv, i.world, i.normal and i.screen."""
    return PASS % {"colour": colour, "declarations": declarations, "state": state}


def shader(*passes: str, properties: str = "", tags: str = "") -> str:
    return 'Shader "Test" { Properties { %s } SubShader { Tags { %s }\n%s } }' % (properties, tags, "".join(passes))


def material(name: str, **properties: Any) -> Json:
    return {"shader": name, "properties": properties}


def quad(surface: Json, position: tuple[float, ...] = (0, 0, 0), size: float = 2, **fields: Any) -> Json:
    """It faces FRONT, and by default fills its picture."""
    return {"mesh": "quad", "material": surface, "position": position, "scale": [size] * 3, **fields}


def draw(objects: list[Json], files: Files | None = None, **fields: Any) -> Pixels:
    """Renders through FRONT over black, with no light but what the fields give."""
    stage = {"camera": FRONT, "lights": [], "ambient": [0, 0, 0], "background": [0, 0, 0], "samples": 1}
    request = {**stage, "objects": objects, **fields}
    return render({name: value for name, value in request.items() if value is not None}, files)


def to_linear(srgb: Any) -> Floats:
    value = np.asarray(srgb, float)
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def to_srgb(linear: Any) -> Floats:
    value = np.clip(np.asarray(linear, float), 0, 1)
    return np.where(value <= 0.0031308, value * 12.92, 1.055 * value ** (1 / 2.4) - 0.055)


def rgb(*channels: Any) -> Floats:
    return np.stack(np.broadcast_arrays(*channels), -1).astype(float)


def grey(value: Any) -> Floats:
    return rgb(value, value, value)


def assert_stores(pixels: Pixels, expected: Any, levels: float = 1) -> None:
    """The colours are these values, from 0 to 1, to within so many levels of 255."""
    off = np.abs(pixels[..., :3] - 255 * np.clip(np.asarray(expected, float), 0, 1))
    assert off.size and off.max() <= levels, f"off by {off.max():.1f} at {np.unravel_index(off.argmax(), off.shape)}"


def assert_light(pixels: Pixels, linear: Any, levels: float = 1) -> None:
    assert_stores(pixels, to_srgb(linear), levels)


def png(values: Any) -> bytes:
    """From rows of RGB values from 0 to 1, top row first."""
    file = io.BytesIO()
    Image.fromarray(np.round(np.asarray(values) * 255).astype(np.uint8)).save(file, "PNG")
    return file.getvalue()
