"""Our URP and Core RP includes: each compiles alone, functions give their formulas' values, and a shader's own
definitions win."""
import colorsys
import math
import re

import numpy as np
import pytest

from program import ROOT, refusal, render
from scenes import assert_stores, draw, quad, to_linear, to_srgb

LIBRARY = ROOT / "renderer/library/urp"
URP = "Packages/com.unity.render-pipelines.universal/ShaderLibrary/"
CORE = "Packages/com.unity.render-pipelines.core/ShaderLibrary/"
TAGS = 'Tags { "RenderPipeline" = "UniversalPipeline" }'


def includes(*paths):
    return "".join(f'#include "{path}.hlsl"\n' for path in paths)


def program(code, colour="float4(0, 1, 0, 1)"):
    """A shader that covers the picture. `colour` may read the pixel's place, `at`."""
    return (f'Shader "Test" {{ SubShader {{ {TAGS} Pass {{ Cull Off HLSLPROGRAM\n'
            "#pragma vertex cover\n#pragma fragment paint\n"
            f"{code}\nfloat4 cover(float4 p : POSITION) : SV_POSITION {{ return float4(p.xy * 2, 0.5, 1); }}\n"
            f"float4 paint(float4 at : SV_POSITION) : SV_Target {{ return {colour}; }}\nENDHLSL }} }} }}")


def assert_green(source, files=None):
    assert_stores(draw([quad({"shader": "test.shader"})], {"test.shader": source, **(files or {})}), [0, 1, 0])


def evaluate(code, expressions, **fields):
    """Three numbers from each expression. A column's top pixel holds their high bytes, and its bottom one the low."""
    cases = "".join(f"if (column == {index}) value = {text};\n" for index, text in enumerate(expressions))
    source = program(f"{code}\nfloat4 encode(int2 pixel) {{ int column = pixel.x; float3 value = 0;\n{cases}"
                     "uint3 bits = round((value + 8) * 4096);\n"
                     "return float4((pixel.y ? bits >> 8 : bits & 255) / 255.0, 1); }", "encode(at.xy)")
    high, low = render({"objects": [{"mesh": "quad", "scale": [2, 1, 1], "material": {"shader": "test.shader"}}],
                        "camera": {"position": [0, 0, -2], "rotation": [0, 0, 0], "near": 0.5, "far": 7},
                        "color_space": "gamma", "samples": 1, "width": len(expressions), "height": 2,
                        **fields}, {"test.shader": source})[..., :3].astype(float)
    return (high * 256 + low) / 4096 - 8


def assert_values(code, table, **fields):
    for (expression, expected), value in zip(table, evaluate(code, [row[0] for row in table], **fields)):
        assert value == pytest.approx(np.broadcast_to(expected, 3), abs=6e-4), expression


def unit(*vector):
    return np.array(vector) / np.linalg.norm(vector)


def ggx(nh, roughness):
    return roughness ** 2 / (math.pi * (nh ** 2 * (roughness ** 2 - 1) + 1) ** 2)


def smith(nl, nv, roughness):
    def shadowing(cosine):
        return (math.sqrt(1 + roughness ** 2 * (1 / cosine ** 2 - 1)) - 1) / 2
    return 1 / (1 + shadowing(nl) + shadowing(nv)) / (4 * nl * nv)


def highlight(smoothness, normal, to_light, to_eye):
    """URP's specular term."""
    roughness, halfway = (1 - smoothness) ** 2, unit(*(to_light + to_eye))
    spread = (normal @ halfway) ** 2 * (roughness ** 2 - 1) + 1.00001
    return roughness ** 2 / (spread ** 2 * max(0.1, (to_light @ halfway) ** 2) * (4 * roughness + 2))


PUBLIC = [path + file.stem for folder, path in (("core", CORE), ("universal", URP))
          for file in sorted((LIBRARY / "include" / folder).glob("*.hlsl"))
          if not re.search(r"Part of \w+\.hlsl|The shader first|come\s+// first", file.read_text())]


@pytest.mark.parametrize("path", PUBLIC, ids=lambda path: path.split(".")[-1])
def test_each_include_stands_alone_and_can_be_repeated(path):
    """But for the parts of Common.hlsl and Core.hlsl, and those that a shader must prepare for."""
    assert_green(program(includes(path, path)))


def test_every_alias_leads_to_a_file():
    targets = re.findall(r"^serves\((\S+)", (LIBRARY / "package.cmake").read_text(), re.M)
    assert targets and all((LIBRARY / "include" / f"{target}.hlsl").exists() for target in targets)


def test_general_functions():
    matrix = np.array([[2, 1, 0, 1], [0, 3, 1, 0], [1, 0, 2, 1], [0, 1, 0, 2]])
    assert_values(includes(CORE + "Common", CORE + "Packing", CORE + "GeometricTools"), [
        (f"Inverse(float4x4({', '.join(map(str, matrix.flat))}))[1].xyw", np.linalg.inv(matrix)[1, [0, 1, 3]]),
        ("float3(Remap(1, 3, 2, 6, 2.5), RangeRemap(1, 3, 2.5), Smootherstep(0, 2, 0.5))", [5, 0.75, 0.103516]),
        ("float3(BitFieldExtract(0x5a, 4, 3), BitFieldExtractSignExtend(0x70, 4, 3), IsPower2(64))", [5, -1, 1]),
        ("float3(CubeMapFaceID(float3(-3, 1, 2)), CubeMapFaceID(float3(0, 2, 1)), CubeMapFaceID(float3(0, 1, -2)))",
         [1, 2, 5]),
        ("abs(float3(FastACos(-0.4), FastASin(0.7), FastAtan2(1, -2)) - float3(acos(-0.4), asin(0.7), atan2(1, -2)))"
         " < 0.01", 1),
        ("LatlongToDirectionCoordinate(DirectionToLatLongCoordinate(float3(1, 2, -2)))", unit(1, 2, -2)),
        ("SafeNormalize(0) + SafeNormalize(float3(3, 0, 4))", [0.6, 0, 0.8]),
        ("UnpackNormal(float4(1, 0.9, 0, 0.5))", [0, 0.8, 0.6]),
        ("UnpackNormalScale(float4(0.8, 0.5, 0, 1), 2)", [1.2, 0, 0.8]),
        ("UnpackNormalOctQuadEncode(PackNormalOctQuadEncode(float3(1, -2, -2)))", unit(1, -2, -2)),
        ("float3(Unpack888ToFloat2(PackFloat2To888(float2(0.3, 0.8))), 0)", [0.3, 0.8, 0]),
        ("UnpackFromR11G11B10f(PackToR11G11B10f(float3(0.5, 3, 1.25)))", [0.5, 3, 1.25]),
        ("mul(RotationFromAxisAngle(float3(0, 0, 1), 1, 0), float3(1, 0, 2))", [0, 1, 2]),
        ("IntersectRayPlane(float3(0, 2, 0), float3(1, -1, 0), 0, float3(0, 1, 0))", [2, 0, 0]),
        ("GetFullScreenTriangleVertexPosition(1).xyz + GetFullScreenTriangleVertexPosition(2).xyz", [2, 2, 2]),
    ])


def test_colour_functions():
    colour = np.array([0.02, 0.5, 0.8])
    assert_values(includes(CORE + "Color") + "static const float3 c = float3(0.02, 0.5, 0.8);", [
        ("SRGBToLinear(c)", to_linear(colour)),
        ("LinearToSRGB(c)", to_srgb(colour)),
        ("SRGBToLinear(float4(c, 0.5)).a", 0.5),
        ("RgbToHsv(c)", colorsys.rgb_to_hsv(*colour)),
        ("RgbToHsv(c.brg)", colorsys.rgb_to_hsv(*colour[[2, 0, 1]])),
        ("HsvToRgb(c.bgb)", colorsys.hsv_to_rgb(0.8, 0.5, 0.8)),
        ("Luminance(c)", colour @ [0.2126729, 0.7151522, 0.072175]),
        ("YCoCgToRGB(RGBToYCoCg(c))", colour),
        ("LMSToLinear(LinearToLMS(c))", colour),
        ("LogCToLinear(LinearToLogC(c))", colour),
        ("ACEScc_to_ACES(ACES_to_ACEScc(c))", colour),
        ("ACES_to_ACEScc(0.18)", (math.log2(0.18) + 9.72) / 17.52),
        ("DecodeRGBM(EncodeRGBM(c * 5))", colour * 5),
        ("FastTonemap(c)", colour / 1.8),
        ("NeutralTonemap(0)", 0),
    ])


def test_spaces():
    """The object is twice as wide as high, and the camera 2 in front of it."""
    frame = "float3x3(2, 0, 0, 1, 1, 0, 0, 0, 1)"
    assert_values(includes(URP + "Core"), [
        ("TransformObjectToWorld(float3(1, 2, 3))", [2, 2, 3]),
        ("TransformWorldToView(float3(1, 2, 3))", [1, 2, -5]),
        ("TransformObjectToWorldDir(float3(1, 0, 1))", unit(2, 0, 1)),
        ("TransformObjectToWorldNormal(float3(1, 0, 1))", unit(0.5, 0, 1)),
        ("TransformWorldToObjectNormal(float3(1, 0, 1), false)", [2, 0, 1]),
        (f"TransformWorldToTangent(TransformTangentToWorld(float3(1, 2, 3), {frame}), {frame}, false)", [1, 2, 3]),
        ("GetVertexNormalInputs(float3(0, 0, 1), float4(1, 0, 0, -1)).bitangentWS", [0, -1, 0]),
        ("GetWorldSpaceViewDir(float3(1, 0, 1))", [-1, 0, -3]),
        ("float3(LinearEyeDepth(1, _ZBufferParams), LinearEyeDepth(0, _ZBufferParams), "
         "Linear01Depth(0, _ZBufferParams))", [0.5, 7, 1]),
        ("ComputeWorldSpacePosition(TransformWorldToHClip(float3(1, 0.5, 2)), UNITY_MATRIX_I_VP)", [1, 0.5, 2]),
        ("ComputeScreenPos(float4(1, -1, 0, 2)).xyw", [1.5, 1.5, 2]),
    ])


def test_reflectance():
    normal, to_light, to_eye = unit(0, 1, 0), unit(1, 2, 0), unit(-1, 1, 1)
    code = includes(URP + "Lighting") + """
        static const float3 n = float3(0, 1, 0), l = normalize(float3(1, 2, 0)), v = normalize(float3(-1, 1, 1));
        BRDFData half_metal() {
            BRDFData brdf;
            float alpha = 1;
            InitializeBRDFData(float3(1, 0.5, 0), 0.5, 0, 0.4, alpha, brdf);
            return brdf;
        }"""
    albedo = np.array([1, 0.5, 0])
    diffuse, specular = albedo * 0.48, (albedo + 0.04) / 2
    assert_values(code, [
        ("half_metal().diffuse", diffuse),
        ("half_metal().specular", specular),
        ("LightingPhysicallyBased(half_metal(), 2, l, 0.5, n, v)",
         (diffuse + specular * highlight(0.4, normal, to_light, to_eye)) * to_light[1]),
        ("EnvironmentBRDF(half_metal(), 1, 2, 0.25)", diffuse + 2 * (0.75 * specular + 0.25 * 0.92) / (1 + 0.6 ** 4)),
        ("LightingSpecular(1, l, n, v, 0.5, 8)", 0.5 * unit(*(to_light + to_eye))[1] ** 8),
        ("DistanceAttenuation(4, 1.0 / 9)", (1 - (2 / 3) ** 4) ** 2 / 4),
        ("AngleAttenuation(n, l, float2(5, -4))", (5 * to_light[1] - 4) ** 2),
        ("float3(D_GGX(0.9, 0.5), V_SmithJointGGX(0.3, 0.8, 0.5), DV_SmithJointGGX(0.9, 0.3, 0.8, 0.5))",
         [ggx(0.9, 0.5), smith(0.3, 0.8, 0.5), ggx(0.9, 0.5) * smith(0.3, 0.8, 0.5)]),
        ("D_GGXAniso(0.6, 0, 0.8, 0.5, 0.5)", ggx(0.8, 0.5)),
        ("float3(F_Schlick(0.04, 0.5), F_FresnelDielectric(1.5, 1), Fresnel0ToIor(0.04))", [0.07, 0.04, 1.5]),
        ("BlendNormalRNM(float3(0.6, 0, 0.8), float3(0.6, 0, 0.8))", [0.96, 0, 0.28]),
        ("BlendNormalWorldspaceRNM(float3(0.6, 0.8, 0), float3(0.6, 0.8, 0), n)", [0.96, 0.28, 0]),
        ("MipmapLevelToPerceptualRoughness(PerceptualRoughnessToMipmapLevel(0.3))", 0.3),
        ("BoxProjectedCubemapDirection(float3(1, -1, 3), float3(1, 0, 0), float4(0, 0, 0, 1), -3, 3)", [2, -1, 3]),
    ])


@pytest.mark.parametrize("side, count", [(3, 4), (5, 9), (7, 16)])
def test_a_tents_samples_have_its_weight_and_centre(side, count):
    code = includes(CORE + "Shadow/ShadowSamplingTent") + f"""
        float3 moments(float2 uv) {{
            float weights[{count}];
            float2 places[{count}];
            SampleShadow_ComputeSamples_Tent_{side}x{side}(float4(1.0 / 64, 1.0 / 64, 64, 64), uv, weights, places);
            float3 sum = 0;
            for (int i = 0; i < {count}; i++) sum += weights[i] * float3((places[i] - uv) * 64, 1);
            return sum;
        }}"""
    for moments in evaluate(code, ["moments(float2(0.5, 0.3))", "moments(float2(0.271, 0.777))"]):
        assert moments == pytest.approx([0, 0, 1], abs=0.02)


OWN = "half3 GetWorldSpaceViewDir(half3 p) { return half3(0, 1, 0); }\nstruct LightingData { float3 mine; };\n"
USES = """float4 colour() {
    LightingData data = {GetWorldSpaceViewDir(float3(1, 2, 3))};
    data.mine.b = distance(GetWorldSpaceNormalizeViewDir(float3(0, 0, 0)), normalize(_WorldSpaceCameraPos));
    return float4(data.mine, 1);
}"""


@pytest.mark.parametrize("code", [OWN + includes(URP + "Lighting"), includes(URP + "Lighting") + OWN,
                                  includes(URP + "Core") + OWN + includes(URP + "Lighting")],
                         ids=["before", "after", "between"])
def test_a_shader_and_the_library_each_keep_their_own_definitions(code):
    assert_green(program(code + USES, "colour()"))


def test_a_shaders_overload_may_wrap_the_librarys():
    code = includes(URP + "Core") + "half3 SafeNormalize(half3 v) { return SafeNormalize(float3(v)).yxz; }"
    assert_green(program(code, "float4(SafeNormalize(half3(3, 0, 0)), 1)"))


@pytest.mark.parametrize("path", ["Packages/com.unity.render-pipelines.lightweight/ShaderLibrary/Core",
                                  "packages/com.unity.render-pipelines.universal/shaderlibrary/core",
                                  "Library/PackageCache/com.unity.render-pipelines.universal@7.1/ShaderLibrary/Core"])
def test_other_paths_to_the_library(path):
    files = {"Library/PackageCache/com.unity.render-pipelines.universal@7.1/ShaderLibrary/Core.hlsl": "#error theirs"}
    source = program(includes(path), "float4(0, Pow4(1), 0, 1)")
    assert_green(source, files)


def test_a_file_that_we_lack_is_named():
    source = program(includes(URP + "SSAO"))
    assert "URP library lacks" in refusal({"material": {"shader": "a.shader"}}, {"a.shader": source})
