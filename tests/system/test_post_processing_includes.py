"""Effects written for Unity's Post Processing package draw without it."""
import numpy as np
import pytest

from program import render
from samples import png

FOLDER = "Packages/com.unity.postprocessing/PostProcessing/Shaders"
OWN_VERTEX = """VaryingsDefault own(AttributesDefault v) {
    float2 uv = TransformTriangleVertexToUV(v.vertex.xy);
    uv.y = UNITY_UV_STARTS_AT_TOP ? 1 - uv.y : uv.y;
    VaryingsDefault o = {float4(v.vertex.xy, 0, 1), uv, uv};
    return o;
}"""


def effect(expression, vertex="VertDefault", files=None):
    source = f"""Shader "Hidden/Effect" {{ HLSLINCLUDE
#include "{FOLDER}/StdLib.hlsl"
#include "{FOLDER}/Colors.hlsl"
#include "{FOLDER}/Sampling.hlsl"
TEXTURE2D_SAMPLER2D(_MainTex, sampler_MainTex);
{OWN_VERTEX}
float4 frag(VaryingsDefault i) : SV_Target {{ return float4((float3)({expression}), 1); }}
ENDHLSL SubShader {{ Cull Off ZWrite Off ZTest Always Pass {{ HLSLPROGRAM
#pragma vertex {vertex}
#pragma fragment frag
ENDHLSL }} }} }}"""
    request = {"objects": [], "background": "b.png", "post": [{"shader": "e.shader"}], "color_space": "gamma",
               "width": 4, "height": 4}
    return render(request, {"e.shader": source, "b.png": png((200, 100, 50)), **(files or {})})[..., :3].astype(int)


@pytest.mark.parametrize("vertex", ["VertDefault", "own"])
def test_coordinates_cover_the_frame_from_the_bottom_left(vertex):
    expected = np.dstack(np.meshgrid(np.arange(4), np.arange(4)[::-1])) * 63.75 + 32
    assert abs(effect("float3(i.texcoord, 0)", vertex)[..., :2] - expected).max() <= 1


@pytest.mark.parametrize("expression, expected", [
    ("1 - SAMPLE_TEXTURE2D(_MainTex, sampler_MainTex, i.texcoord)", [55, 155, 205]),
    ("DownsampleBox13Tap(TEXTURE2D_PARAM(_MainTex, sampler_MainTex), i.texcoordStereo, 0.25)", [200, 100, 50]),
    ("Saturation(float3(1, 0, 0), 0)", [54, 54, 54]), ("YCbCrToRgb(RgbToYCbCr(float3(0.2, 0.4, 0.8)))", [51, 102, 204]),
    ("DecodeViewNormalStereo(0.5)", [0, 0, 255]), ("Linear01Depth(0)", [255, 255, 255])])
def test_functions(expression, expected):
    assert abs(effect(expression) - expected).max() <= 1


def test_a_projects_own_copy_comes_first():
    assert effect("MINE", files={f"{FOLDER}/Colors.hlsl": "#define MINE 0.2"}).max() == 51
