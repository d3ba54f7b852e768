"""Small requests that ask for a great deal of memory."""
import io

from PIL import Image

from program import Json
from samples import flat_shader
from service import Headers, multipart

AMPLIFIER = """Shader "Tests/Amplifier" { SubShader { Cull Off Pass { CGPROGRAM
#pragma vertex vertex
#pragma geometry geometry
#pragma fragment fragment
struct Corner { float4 at : SV_POSITION; };
Corner vertex(float4 at : POSITION) { Corner corner = { UnityObjectToClipPos(at) }; return corner; }
[instance(32)] [maxvertexcount(1024)]
void geometry(triangle Corner corners[3], inout TriangleStream<Corner> stream) {
    for (int i = 0; i < 1024; i++) stream.Append(corners[i % 3]);
}
float4 fragment() : SV_Target { return 1; }
ENDCG } } }
"""
AMPLIFIED: Json = {"material": {"shader": "a.shader"}, "files": {"a.shader": AMPLIFIER}, "mesh": "sphere", "width": 64,
                   "height": 64}


def flat_png(side: int, grey: int) -> bytes:
    out = io.BytesIO()
    Image.new("L", (side, side), grey).save(out, "PNG", compress_level=1)
    return out.getvalue()


def many_textures(count: int, side: int) -> tuple[bytes, Headers]:
    names = [f"_T{i}" for i in range(count)]
    shader = flat_shader(" + ".join(f"tex2D({name}, uv)" for name in names), f"sampler2D {', '.join(names)};",
                         properties=" ".join(f'{name} ("", 2D) = "" {{}}' for name in names))
    return multipart(("shader", "s.shader", shader), ("width", None, "8"), ("height", None, "8"),
                     *((name, f"{name}.png", flat_png(side, i)) for i, name in enumerate(names)))
