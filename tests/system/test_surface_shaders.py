"""What a surface shader's functions are given, and what becomes of their results. Expected values are formulas.

The scene is a quad at the origin that faces the camera: its tangent is +X, its bitangent +Y and its normal -Z.
"""
import numpy as np
import pytest

from program import Json, render

AMBIENT, BACKGROUND = 0.2, 0.4
SUN = {"type": "directional", "color": [1, 1, 1], "intensity": 0.5, "rotation": [0, 60, 0]}
TO_SUN = np.array([-np.sin(np.pi / 3), 0, -0.5])
TILT = "o.Normal = float3(-0.6, 0, 0.8);"
TILTED = np.array([-0.6, 0, -0.8])


def middle(options: str, body: str, inputs: str = "float2 uv_MainTex;", code: str = "",
           lights: list[Json] | None = None, properties: Json | None = None, **placement: object) -> np.ndarray:
    """The colour of the point (0.25, 0.125, 0), as a gamma project stores it."""
    output = "SurfaceOutputStandard" if options.startswith("Standard") else "SurfaceOutput"
    source = f"""Shader "Test" {{ Properties {{ _MainTex ("", 2D) = "white" {{}} _Cutoff ("", Float) = 0.5 }}
        SubShader {{ Cull Off CGPROGRAM
        #pragma surface surf {options}
        struct Input {{ {inputs} }};
        {code}
        void surf(Input IN, inout {output} o) {{ {body} }}
        ENDCG }} }}"""
    scene = {
        "objects": [{"mesh": "quad", "material": {"shader": "a.shader", "properties": properties or {}}, **placement}],
        "camera": {"position": [0.25, 0.125, -1], "rotation": [0, 0, 0], "fov": 10},
        "lights": [SUN] if lights is None else lights, "ambient": [AMBIENT] * 3, "background": [BACKGROUND] * 3,
        "color_space": "gamma", "width": 5, "height": 5, "samples": 1,
    }
    return render(scene, {"a.shader": source})[2, 2, :3] / 255


def near(expected: object) -> object:
    return pytest.approx(np.broadcast_to(np.asarray(expected), 3), abs=0.008)


@pytest.mark.parametrize("inputs, value, tilt, expected", [
    ("float2 uv_MainTex;", "float3(IN.uv_MainTex, 0)", "", [0.75 * 0.5 + 0.1, 0.625 * 0.25, 0]),
    ("float2 uv_Undeclared;", "float3(IN.uv_Undeclared, 0)", "", [0.75, 0.625, 0]),
    ("float3 worldPos;", "IN.worldPos", "", [0.25, 0.125, 0]),
    ("float4 screenPos;", "float3(IN.screenPos.xy / IN.screenPos.w, IN.screenPos.w / 4)", "", [0.5, 0.5, 0.25]),
    ("float3 viewDir;", "IN.viewDir / 4 + 0.5", "", [0.5, 0.5, 0.25]),
    ("float3 viewDir;", "IN.viewDir / 4 + 0.5", TILT, [0.5, 0.5, 0.75]),
    ("float3 viewDir;", "o.Normal / 4 + 0.5", "", [0.5, 0.5, 0.25]),
    ("float3 viewDir;", "o.Normal / 4 + 0.5", f"if (IN.viewDir.x > 2) {TILT}", [0.5, 0.5, 0.75]),
    ("float3 worldNormal; INTERNAL_DATA", "WorldNormalVector(IN, o.Normal) / 2 + 0.5", TILT, TILTED / 2 + 0.5),
    ("float3 worldRefl;", "IN.worldRefl / 4 + 0.5", "", [0.5, 0.5, 0.25]),
    ("float3 worldRefl; INTERNAL_DATA", "WorldReflectionVector(IN, o.Normal) / 2 + 0.5", TILT, [0.02, 0.5, 0.36]),
    ("float4 tint : COLOR; float side : VFACE;", "IN.tint.rgb * IN.side * 0.6", "", 0.6),
])
def test_inputs(inputs, value, tilt, expected):
    tiling = {"_MainTex": {"file": "white", "tiling": [0.5, 0.25], "offset": [0.1, 0]}}
    assert middle("Lambert", f"{tilt} o.Emission = {value};", inputs, properties=tiling) == near(expected)


def test_the_back_keeps_the_normal_of_the_front():
    body = "o.Emission = float3(IN.side, IN.worldNormal.z, 0) / 4 + 0.5;"
    inputs = "float side : VFACE; float3 worldNormal;"
    assert middle("Lambert", body, inputs, rotation=[0, 180, 0]) == near([0.25, 0.75, 0.5])


@pytest.mark.parametrize("options, body, expected", [
    ("Lambert", "", 0.8 * (0.5 * 0.5 + AMBIENT)),
    ("Lambert", TILT, 0.8 * (0.5 * TILTED @ TO_SUN + AMBIENT)),
    ("Lambert noambient", "", 0.8 * 0.5 * 0.5),
    ("Lambert finalcolor:halve", "o.Emission = 0.2;", (0.8 * (0.5 * 0.5 + AMBIENT) + 0.2) / 2),
    ("Plain", "", 0.5 * 0.5 + 0.8 * AMBIENT),
    ("Eye", "", 0.5 + 0.8 * AMBIENT),
    ("Eye halfasview", "", 0.5 * np.cos(np.pi / 6) + 0.8 * AMBIENT),
])
def test_lighting(options, body, expected):
    code = """void halve(Input IN, SurfaceOutput o, inout fixed4 color) { color /= 2; }
        half4 LightingPlain(SurfaceOutput s, half3 light, half atten) {
            return _LightColor0 * dot(s.Normal, light) * atten;
        }
        half4 LightingEye(SurfaceOutput s, half3 light, half3 eye, half atten) { return dot(s.Normal, eye) / 2; }"""
    assert middle(options, f"o.Albedo = 0.8; {body}", code=code) == near(expected)


def test_further_lights_add_neither_ambient_nor_emission():
    body, second = "o.Albedo = 0.8; o.Emission = 0.1;", {**SUN, "intensity": 0.25, "rotation": [0, 0, 0]}
    base = 0.8 * (0.5 * 0.5 + AMBIENT) + 0.1
    assert middle("Lambert", body, lights=[SUN, second]) == near(base + 0.8 * 0.25)


@pytest.mark.parametrize("options, expected", [
    ("Lambert", 0.8),
    ("Lambert alpha", 0.8 * 0.25 + BACKGROUND * 0.75),
    ("Lambert alpha:premul", 1),
    ("Lambert alphatest:_Cutoff", BACKGROUND),
    ("Lambert decal:blend", 0.8 * 0.25 + BACKGROUND * 0.75),
])
def test_alpha(options, expected):
    assert middle(options, "o.Emission = 0.8; o.Alpha = 0.25;") == near(expected)


def test_a_vertex_function_moves_the_mesh_and_passes_its_own_data():
    code = """struct Mesh { float4 vertex : POSITION; float3 normal : NORMAL; };
        void move(inout Mesh v, out Input o) { o = (Input)0; o.before = v.vertex.xy; v.vertex.xy *= 0.625; }"""
    body = "o.Emission = float3(IN.before, IN.worldPos.x);"
    assert middle("Lambert vertex:move", body, "float2 before; float3 worldPos;", code) == near([0.4, 0.2, 0.25])
