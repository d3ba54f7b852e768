"""Small inputs that the tests of requests, the command line and batches share."""
import io
import zipfile

from PIL import Image

from program import Files, Json

# Bytes come out as the shader gives them.
PLAIN: Json = {"mesh": "screen", "color_space": "gamma", "samples": 1, "width": 4, "height": 4}
PLAIN_FLAGS = [word for name, value in PLAIN.items() for word in (f"--{name}", str(value))]

TINT = """Shader "Tests/Tint" {
    Properties {
        [Header(Look)] _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Picture", 2D) = "white" {}
        _Gain ("Gain", Range(0, 2)) = 1
        [Toggle] _Invert ("Invert", Float) = 0
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 0
    }
    SubShader { Cull [_Cull] Pass {
        CGPROGRAM
        #pragma vertex vertex
        #pragma fragment fragment
        #pragma shader_feature _INVERT_ON
        #include "UnityCG.cginc"
        sampler2D _MainTex;
        float4 _Color, _MainTex_ST, added;
        float _Gain;
        void vertex(inout float4 at : POSITION, inout float2 uv : TEXCOORD0) { at = UnityObjectToClipPos(at); }
        float4 fragment(float2 uv : TEXCOORD0) : SV_Target {
            float4 colour = tex2D(_MainTex, TRANSFORM_TEX(uv, _MainTex)) * _Color * _Gain + added;
            #ifdef _INVERT_ON
            colour = 1 - colour;
            #endif
            return colour;
        }
        ENDCG
    } }
}
"""


def flat_shader(colour: str, head: str = "", state: str = "", properties: str = "", name: str = "Tests/Flat") -> str:
    """One unlit pass that returns an expression."""
    return f"""Shader "{name}" {{ Properties {{ {properties} }} SubShader {{ {state} Pass {{ CGPROGRAM
#pragma vertex vertex
#pragma fragment fragment
{head}
void vertex(inout float4 at : POSITION, inout float2 uv : TEXCOORD0) {{ at = UnityObjectToClipPos(at); }}
float4 fragment(float2 uv : TEXCOORD0) : SV_Target {{ return {colour}; }}
ENDCG }} }} }}
"""


def png(*colours: tuple[int, int, int]) -> bytes:
    """A picture one texel high."""
    image = Image.new("RGB", (len(colours), 1))
    image.putdata(colours)
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()


def zipped(files: Files) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def guid(number: int) -> str:
    return f"{number:032x}"


def meta(number: int, more: str = "") -> str:
    return f"fileFormatVersion: 2\nguid: {guid(number)}\n{more}"


def mat(shader: int, colour: str = "r: 1, g: 1, b: 1", texture: int = 0, keywords: str = "") -> str:
    """A material for TINT, with a stale float and a stale texture."""
    reference = f"fileID: 2800000, guid: {guid(texture)}, type: 3" if texture else "fileID: 0"
    return f"""%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  m_Name: Test
  m_Shader: {{fileID: 4800000, guid: {guid(shader)}, type: 3}}
  m_ShaderKeywords: {keywords}
  m_CustomRenderQueue: -1
  m_SavedProperties:
    m_TexEnvs:
    - _MainTex:
        m_Texture: {{{reference}}}
        m_Scale: {{x: 1, y: 1}}
        m_Offset: {{x: 0, y: 0}}
    - _Gone:
        m_Texture: {{fileID: 2800000, guid: {guid(999)}, type: 3}}
        m_Scale: {{x: 1, y: 1}}
        m_Offset: {{x: 0, y: 0}}
    m_Floats:
    - _Stale: 3
    m_Colors:
    - _Color: {{{colour}, a: 1}}
"""


# Two squares side by side that face +Z, in the slots Left and Right as a viewer sees them.
TWO_SLOTS: Files = {
    "two.obj": "mtllib two.mtl\n"
    + "".join(f"v {x} {y} 0\n" for y in (0, 1) for x in (-1, 0, 1))
    + "vt 0 0\no Left\nusemtl Left\nf 1/1 2/1 5/1 4/1\no Right\nusemtl Right\nf 2/1 3/1 6/1 5/1\n",
    "two.mtl": "newmtl Left\nKd 1 1 1\nmap_Kd left.png\nnewmtl Right\nKd 1 1 1\n",
    "left.png": png((0, 255, 0)),
}
