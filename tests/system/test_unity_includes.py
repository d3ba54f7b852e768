"""Our Unity includes: each compiles alone, helpers give their documented values, and lights and shadows fall right."""
import numpy as np
import pytest

import wall
from program import ROOT, render, render_shader
from wall import assert_shows, decode, dot, encode, unit

ENTRY_POINTS = sorted(path.name for path in (ROOT / "renderer/library/builtin/include").glob("*.cginc")
                      if not path.name.startswith("Shadercast"))
PASS = 'Shader "Test" { SubShader { Pass { %s CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n%s\nENDCG } } }'

VALUES = [
    ("UnpackNormal(float4(0.8, 0.5, 0, 1))", [0.6, 0, 0.8]),
    ("UnpackNormal(float4(1, 0.9, 0, 0.5))", [0, 0.8, 0.6]),
    ("UnpackNormal(1)", [1, 1, 0]),
    ("UnpackScaleNormal(float4(0.65, 0.5, 0, 1), 2)", [0.6, 0, 0.8]),
    ("BlendNormals(float3(0.6, 0, 0.8), float3(-0.6, 0, 0.8))", [0, 0, 1]),
    ("DecodeFloatRG(round(EncodeFloatRG(0.3217) * 255) / 255)", 0.3217),
    ("DecodeFloatRGBA(EncodeFloatRGBA(0.7531))", 0.7531),
    ("DecodeViewNormalStereo(EncodeDepthNormal(0.5, float3(0.48, -0.6, 0.64)))", [0.48, -0.6, 0.64]),
    ("float3(GammaToLinearSpaceExact(0.02), GammaToLinearSpaceExact(0.5), GammaToLinearSpaceExact(2))",
     [*decode([0.02, 0.5]), 2 ** 2.2]),
    ("LinearToGammaSpaceExact(0.2)", encode(0.2)),
    ("DecodeHDR(float4(0.1, 0.2, 0.4, 0.5), float4(5, 1, 0, 1))", [0.25, 0.5, 1]),
    ("DecodeHDR(float4(0.1, 0.2, 4, 0), float4(1, 1, 0, 0))", [0.1, 0.2, 4]),
    ("float3(LinearEyeDepth(1), LinearEyeDepth(0), Linear01Depth(0))", [0.5, 7, 1]),
    ("ComputeScreenPos(float4(1, -1, 0, 2)).xyw", [1.5, 1.5, 2]),
    ("ComputeGrabScreenPos(float4(1, -1, 0, 2)).xyw", [1.5, 1.5, 2]),
    ("UnityObjectToWorldNormal(float3(1, 0, 1))", unit(np.array([0.5, 0, 1]))),
    ("UnityObjectToWorldDir(float3(1, 0, 1))", unit(np.array([2, 0, 1]))),
    ("UnityObjectToViewPos(float3(1, 2, 3))", [2, 2, -5]),
    ("ObjSpaceViewDir(float4(1, 1, 1, 1))", [-1, -1, -3]),
    ("mul(_Object2World, float4(1, 1, 1, 1)).xyz * unity_Scale.w", [2, 1, 1]),
    ("WorldSpaceLightDir(float4(1, 2, 3, 1))", wall.TO_LIGHT),
    ("ShadeSH9(float4(0, 1, 0, 1))", wall.AMBIENT),
    ("UNITY_LIGHTMODEL_AMBIENT.rgb", wall.AMBIENT),
    ("Shade4PointLights(float4(0, 9, 9, 9), float4(2, -9, -9, -9), 0, float3(1, 2, 3), 1, 1, 1, 0.25, 0,"
     "float3(0, 1, 0))", [0.5, 1, 1.5]),
    ("BoxProjectedCubemapDirection(float3(1, -1, 3), float3(1, 0, 0), float4(0, 0, 0, 1), -3, 3)", [2, -1, 3]),
    ("float3(ParallaxOffset(1, 0.2, float3(3, 0, 4)), 0)", [0.1 * 0.6 / 1.22, 0, 0]),
    ("float3(UNITY_ACCESS_INSTANCED_PROP(Props, two), UNITY_ACCESS_INSTANCED_PROP(two), 0)", [2, 2, 0]),
]


@pytest.mark.parametrize("name", ENTRY_POINTS)
def test_each_include_stands_alone_and_can_be_repeated(name):
    source = PASS % ("", f'#include "{name}"\n#include "{name}"\n'
                     "float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }\n"
                     "float4 frag() : SV_Target { return float4(0, 1, 0, 1); }")
    assert (render_shader(source, mesh="screen") == (0, 255, 0, 255)).all()


def test_helpers_give_their_documented_values():
    """A column for each expression: the top row holds its high bytes and the bottom row its low ones."""
    cases = "\n".join(f"if (column == {index}) value = {expression};" for index, (expression, _) in enumerate(VALUES))
    source = PASS % ("", '#include "Lighting.cginc"\nstatic const float two = 2;\n'
                     "float4 vert(float4 p : POSITION) : SV_POSITION { return float4(p.x * 2, p.y * -2, 0.5, 1); }\n"
                     "float4 frag(float4 at : SV_POSITION) : SV_Target { int column = at.x; float3 value = 0;\n"
                     f"{cases}\nuint3 bits = round((value + 8) * 4096);\n"
                     "return float4((at.y > 1 ? bits >> 8 : bits & 255) / 255.0, 1); }")
    high, low = render({"objects": [{"mesh": "quad", "scale": [2, 1, 1], "material": {"shader": "test.shader"}}],
                        "camera": {"position": [0, 0, -2], "rotation": [0, 0, 0], "near": 0.5, "far": 7},
                        "lights": [{"type": "directional", "rotation": [wall.PITCH, wall.YAW, 0]}],
                        "ambient": wall.AMBIENT, "color_space": "gamma", "samples": 1,
                        "width": len(VALUES), "height": 2},
                       {"test.shader": source})[..., :3].astype(float)
    for (expression, expected), value in zip(VALUES, (high * 256 + low) / 4096 - 8):
        assert value == pytest.approx(np.broadcast_to(expected, 3), abs=5e-4), expression


def attenuation_shader(mode, declare, transfer, read):
    """Shows how much of a light arrives. The vertex is not called `v` where Unity's desktop macros do not need it."""
    keywords, name = ("fwdbase", "corner") if mode == "ForwardBase" else ("fwdadd_fullshadows", "v")
    return PASS % (f'Tags {{ "LightMode" = "{mode}" }}', f"""#pragma multi_compile_{keywords}
        #include "AutoLight.cginc"
        struct Pixel {{ float4 pos : SV_POSITION; float3 world : TEXCOORD0; {declare} }};
        Pixel vert(appdata_base {name}) {{
            Pixel o; o.pos = UnityObjectToClipPos({name}.vertex); o.world = mul(unity_ObjectToWorld, {name}.vertex);
            {transfer}; return o;
        }}
        float4 frag(Pixel i) : SV_Target {{ {read}; return reach; }}""")


SPELLINGS = [
    ("LIGHTING_COORDS(1, 2)", "TRANSFER_VERTEX_TO_FRAGMENT(o)", "float reach = LIGHT_ATTENUATION(i)"),
    ("UNITY_SHADOW_COORDS(1)", "UNITY_TRANSFER_SHADOW(o, 0)", "UNITY_LIGHT_ATTENUATION(reach, i, i.world)"),
]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_point_light_falls_off_with_distance(spelling):
    light = {"type": "point", "position": [0.2, 0.1, -0.2], "range": 2}
    picture = wall.draw({"shader": "test.shader"}, files={"test.shader": attenuation_shader("ForwardAdd", *spelling)},
                        lights=[light], color_space="gamma")
    apart = wall.POSITION - light["position"]
    assert_shows(picture, 1 / (1 + 25 * dot(apart, apart) / 4), 3)


@pytest.mark.parametrize("camera", [{"orthographic_size": 0.5}, {"fov": np.degrees(2 * np.arctan(0.25))}])
@pytest.mark.parametrize("spelling", [
    *SPELLINGS,
    ("SHADOW_COORDS(1)", "o._ShadowCoord = ComputeScreenPos(o.pos)", "float reach = SHADOW_ATTENUATION(i)"),
])
def test_a_shadow_falls_where_the_light_is_blocked(spelling, camera):
    centre, radius = np.array([0.1, -0.15, 0]) + 2 * wall.TO_LIGHT, 0.2
    objects = [{"mesh": "quad", "material": {"shader": "test.shader"}},
               {"mesh": "sphere", "material": {"shader": "Diffuse"}, "position": centre.tolist(), "scale": 2 * radius}]
    picture = wall.draw(None, objects=objects, files={"test.shader": attenuation_shader("ForwardBase", *spelling)},
                        camera={"position": wall.EYE.tolist(), "rotation": [0, 0, 0], **camera},
                        lights=[{"type": "directional", "rotation": [wall.PITCH, wall.YAW, 0], "shadows": True}])
    from_axis = np.linalg.norm(np.cross(wall.POSITION - centre, wall.TO_LIGHT), axis=-1)
    assert (picture[from_axis < radius - 0.03] == 0).all() and (picture[from_axis > radius + 0.03] == 1).all()
