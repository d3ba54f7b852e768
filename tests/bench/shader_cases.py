"""The shader benchmark's cases, and the files that give each to shadercast and to Mesa.

A case joins two files of shaders/, written in what HLSL and GLSL share. One places the points of a grid, with
`Surface place(float2 uv, float layer, float t)`; the other colours them, with `float4 colour(Surface s, float t)`.
"""
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

SHADERS = Path(__file__).resolve().parent / "shaders"


@dataclass(frozen=True)
class Case:
    name: str
    colour: str
    place: str = "screen"
    size: tuple[int, int] = (1920, 1080)
    samples: int = 1
    grid: tuple[int, int, int] = (1, 1, 1)  # Columns, rows and layers.
    texture_side: int = 512
    linear: bool = False
    solid: bool = False  # Culled and depth-tested.
    blended: bool = False


CASES = [
    Case("fill", "fill"),
    Case("cellular", "cellular"),
    Case("clouds", "clouds"),
    Case("grain", "grain"),
    Case("blur", "blur"),
    Case("terrain", "terrain", "floor", texture_side=2048, linear=True, solid=True),
    Case("julia", "julia"),
    Case("pillars", "pillars"),
    Case("lit", "lit", "knot", samples=4, grid=(160, 20, 1), linear=True, solid=True),
    Case("detailed", "lit", "knot", (1024, 1024), 4, (625, 80, 1), 2048, linear=True, solid=True),
    Case("confetti", "fill", grid=(400, 225, 1)),
    Case("smoke", "smoke", "cards", grid=(1, 1, 24), blended=True),
    Case("stack", "lit", "cards", grid=(1, 1, 24), solid=True),
    Case("thumbnail", "lit", "knot", (128, 128), 4, (64, 8, 1), linear=True, solid=True),
    Case("4k", "plasma", size=(3840, 2160)),
]

SURFACE = "struct Surface { float4 clip; float3 position; float3 normal; float2 uv; };"
AS_GLSL = {"float2": "vec2", "float3": "vec3", "float4": "vec4", "int2": "ivec2", "uint2": "uvec2", "lerp": "mix",
           "frac": "fract", "tex2D": "texture", "atan2": "atan", "saturate(x)": "clamp(x, 0.0, 1.0)"}
GLSL_VERTEX = """layout(location = 0) in vec3 point;
out vec3 position; out vec3 normal; out vec2 uv;
void main() {
    Surface s = place(point.xy, point.z, seconds);
    gl_Position = s.clip; position = s.position; normal = s.normal; uv = s.uv;
}"""
GLSL_FRAGMENT = """in vec3 position; in vec3 normal; in vec2 uv; out vec4 target;
void main() { target = colour(Surface(vec4(0), position, normal, uv), seconds); }"""
HLSL_STAGES = """struct Varyings {
    float4 clip : SV_POSITION; float3 position : TEXCOORD0; float3 normal : TEXCOORD1; float2 uv : TEXCOORD2;
};
Varyings vert(float4 vertex : POSITION, float2 uv : TEXCOORD0) {
    Surface s = place(uv, vertex.z, _Time.y);
    Varyings v = {float4(s.clip.x, -s.clip.y, (s.clip.w - s.clip.z) / 2, s.clip.w), s.position, s.normal, s.uv};
    return v;
}
float4 frag(Varyings v) : SV_Target {
    Surface s = {float4(0, 0, 0, 0), v.position, v.normal, v.uv};
    return colour(s, _Time.y);
}"""


def write_shaders(case: Case, folder: Path) -> None:
    place, colour = ((SHADERS / f"{name}.hlsl").read_text() for name in (case.place, case.colour))
    glsl = ["#version 450", *(f"#define {hlsl} {own}" for hlsl, own in AS_GLSL.items()), SURFACE,
            "uniform float seconds; uniform sampler2D _MainTex;"]
    (folder / "vertex.glsl").write_text("\n".join([*glsl, place, GLSL_VERTEX]))
    (folder / "fragment.glsl").write_text("\n".join([*glsl, colour, GLSL_FRAGMENT]))
    (folder / "case.shader").write_text("\n".join([
        'Shader "Benchmark" { Properties { _MainTex ("Texture", 2D) = "white" {} } SubShader { Pass {',
        "" if case.solid else "Cull Off ZWrite Off ZTest Always",
        "Blend SrcAlpha OneMinusSrcAlpha" if case.blended else "",
        "CGPROGRAM", "#pragma vertex vert", "#pragma fragment frag", "#pragma target 4.0", "sampler2D _MainTex;",
        SURFACE, place, colour, HLSL_STAGES, "ENDCG", "} } }"]))


def write_mesh(case: Case, folder: Path) -> None:
    """Cells are clockwise in (u, v). An OBJ file is right-handed, so it lists them the other way round."""
    columns, rows, layers = case.grid
    layer, v, u = np.meshgrid(np.arange(layers), np.linspace(0, 1, rows + 1), np.linspace(0, 1, columns + 1),
                              indexing="ij")
    points = np.stack([u, v, layer], -1).reshape(-1, 3).astype(np.float32)
    corners = np.arange(len(points)).reshape(layers, rows + 1, columns + 1)[:, :-1, :-1].reshape(-1, 1)
    above = columns + 1
    triangles = (corners + [0, above, above + 1, 0, above + 1, 1]).reshape(-1, 3)
    points.tofile(folder / "vertices.f32")
    triangles.astype(np.uint32).tofile(folder / "indices.u32")
    with (folder / "mesh.obj").open("w") as obj:
        np.savetxt(obj, points, "v %.9g %.9g %.9g")
        np.savetxt(obj, points[:, :2], "vt %.9g %.9g")
        np.savetxt(obj, triangles[:, ::-1].repeat(2, 1) + 1, "f %d/%d %d/%d %d/%d")


def write_texture(case: Case, folder: Path) -> None:
    """Soft blotches that tile."""
    side = case.texture_side
    blotches = Image.fromarray(np.tile(np.random.default_rng(1).integers(30, 256, (16, 16, 3), np.uint8), (3, 3, 1)))
    texture = blotches.resize((side, side), Image.Resampling.BICUBIC, box=(16, 16, 32, 32)).convert("RGBA")
    texture.save(folder / "texture.png", compress_level=1)
    (folder / "texture.rgba").write_bytes(texture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes())


def write_case(case: Case, folder: Path) -> None:
    write_shaders(case, folder)
    write_mesh(case, folder)
    write_texture(case, folder)
    (folder / "request.json").write_text(json.dumps({
        "objects": [{"mesh": "mesh.obj",
                     "material": {"shader": "case.shader", "properties": {"_MainTex": "texture.png"}}}],
        "lights": [], "background": [0, 0, 0, 1], "color_space": "linear" if case.linear else "gamma",
        "width": case.size[0], "height": case.size[1], "samples": case.samples, "format": "rgba", "time": 2}))
