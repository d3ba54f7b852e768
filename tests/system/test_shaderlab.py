"""ShaderLab from the outside: which passes run, with which state, keywords and includes, and what is refused."""
import numpy as np
import pytest

from program import DATA, Files, Json, refusal, render, run_render

FLAT = {"mesh": "screen", "color_space": "gamma", "width": 2, "height": 2, "samples": 1}
RED, GREEN = [255, 0, 0], [0, 255, 0]


def program(value: str, head: str = "") -> str:
    return f"""CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include "UnityCG.cginc"
        {head}
        float4 frag() : SV_Target {{ return {value}; }}
        ENDCG"""


def shader(body: str, properties: str = "", rest: str = "", name: str = "Test") -> str:
    return f'Shader "{name}" {{ Properties {{ {properties} }}\nSubShader {{ {body} }}\n{rest} }}'


def request(**material: object) -> Json:
    return {"material": {"shader": "a.shader", **material}, **FLAT}


def colour(source: str | bytes, files: Files | None = None, **material: object) -> list[int]:
    return render(request(**material), {"a.shader": source, **(files or {})})[0, 0, :3].tolist()


def test_properties_drive_render_state():
    source = shader("ZTest Always Pass { Color (0.2, 0.4, 0.6, 1) }"
                    "Pass { Blend One [_Keep] BlendOp [_Op] ColorMask [_Mask] Color (0.4, 0.2, 0.2, 1) }",
                    '_Keep ("", Float) = 1 _Op ("", Float) = 0 _Mask ("", Float) = 15')
    assert colour(source) == [153, 153, 204]
    assert colour(source, properties={"_Op": 4}) == [102, 102, 153]
    assert colour(source, properties={"_Keep": 0, "_Mask": 8}) == [102, 102, 153]


@pytest.mark.parametrize("combine, expected", [
    ("texture * primary double", [0.4, 0.8, 1]),
    ("constant lerp (primary) one - primary", [0.65, 0.5, 0.35]),
    ("primary * constant +- texture", [0.54, 0.58, 0.62]),
    ("primary alpha - constant", [0.05, 0.05, 0.05]),
])
def test_texture_combiners(combine, expected):
    stage = f"SetTexture [_MainTex] {{ constantColor (0.2, 0.2, [_Grey], 1) combine {combine} }}"
    source = shader(f"Pass {{ Color (0.2, 0.4, 0.6, 0.25) {stage} }}",
                    '_MainTex ("", 2D) = "white" _Grey ("", Float) = 0.2')
    assert colour(source) == pytest.approx(np.array(expected) * 255, abs=1)


def test_fixed_function_lighting_is_at_half_strength():
    body = "Pass { Lighting On Material { Diffuse (0.8, 0, 0) Ambient (0, 1, 0) Emission (0, 0, 0.6) } }"
    scene = {**FLAT, "mesh": "quad", "ambient": [0.4] * 3, "lights": [{"color": [1, 1, 1], "rotation": [0, 60, 0]}]}
    picture = render({**request(), **scene, "width": 9, "height": 9}, {"a.shader": shader(body)})
    assert picture[4, 4, :3] / 255 == pytest.approx([0.8 * np.cos(np.pi / 3) / 2, 0.4 / 2, 0.6], abs=0.005)


@pytest.mark.parametrize("options, rest, left, right", [
    ("", "", False, False),
    ("", 'Fallback "Missing"', False, False),
    ("", 'Fallback "Diffuse"', True, True),
    ("", 'Fallback "Diffuse", 1', True, True),
    ("addshadow", 'Fallback "Diffuse"', False, True),
])
def test_where_a_shadow_comes_from(options, rest, left, right):
    """A quad whose surface function clips its left half hangs over a floor that the camera sees from beneath it."""
    body = f"""CGPROGRAM
        #pragma surface surf Lambert {options}
        struct Input {{ float3 worldPos; }};
        void surf(Input IN, inout SurfaceOutput o) {{ clip(IN.worldPos.x); }}
        ENDCG"""
    down = {"rotation": [90, 0, 0]}
    scene = {
        "objects": [{"mesh": "quad", "position": [0, 2, 0], "material": {"shader": "a.shader"}, **down},
                    {"mesh": "quad", "material": {"shader": "Diffuse"}, **down}],
        "camera": {"position": [0, 1, 0], "fov": 40, **down}, "lights": [{"shadows": True, **down}],
        "ambient": [0, 0, 0], "width": 8, "height": 8,
    }
    row = render(scene, {"a.shader": shader(body, rest=rest)})[4, :, 0]
    assert (row[1] < 50, row[6] < 50) == (left, right)


def test_alpha_test():
    source = shader("Pass { AlphaTest GEqual [_Cutoff] Color (1, 0, 0, 0.5) }", '_Cutoff ("", Float) = 0.5')
    assert colour(source) == RED
    assert colour(source, properties={"_Cutoff": 0.6}) == [0, 0, 0]


def test_drawers_and_lists_set_keywords():
    head = """#pragma shader_feature _TINT_ON
        #pragma dynamic_branch _ BLUE
        #pragma shader_feature GREEN
        #if defined(_TINT_ON) && !defined(UNDECLARED)
        #define TINT 1
        #else
        #define TINT 0
        #endif"""
    source = shader(f"Pass {{ {program('float4(TINT, GREEN ? 1 : 0, BLUE, 1)', head)} }}",
                    '[Toggle] _Tint ("", Float) = 1')
    assert colour(source) == RED
    assert colour(source, properties={"_Tint": 0}) == [0, 0, 0]
    assert colour(source, keywords=["BLUE"]) == [255, 0, 255]


def test_pragmas_in_includes_count_only_where_unity_reads_them():
    files = {"set.cginc": "#pragma multi_compile ON\n#ifdef ON\n#define VALUE 1\n#else\n#define VALUE 0\n#endif"}
    for directive, expected in ("include_with_pragmas", RED), ("include", [0, 0, 0]):
        body = program("float4(VALUE, 0, 0, 1)", f'#{directive} "set.cginc"')
        assert colour(shader(f"Pass {{ {body} }}"), files) == expected


def test_each_stage_has_its_own_macro():
    head = """#pragma vertex only_there
        #ifdef SHADER_STAGE_VERTEX
        v2f_img only_there(appdata_img v) { return vert_img(v); }
        #endif"""
    assert colour(shader(f"Pass {{ {program('float4(SHADER_STAGE_FRAGMENT, 0, 0, 1)', head)} }}")) == RED


def test_a_namesake_of_a_built_in_include_counts_only_beside_the_shader():
    head = '#include "Lighting.cginc"\n#ifndef VALUE\n#define VALUE 0\n#endif'
    source = shader(f"Pass {{ {program('float4(VALUE, 0, 0, 1)', head)} }}")
    assert colour(source, {"Lighting.cginc": "#define VALUE 1"}) == RED
    assert colour(source, {"other/Lighting.cginc": "#define VALUE 1"}) == [0, 0, 0]


def test_the_old_matrix_product_is_upgraded():
    def draw(position: str) -> np.ndarray:
        body = f"""Pass {{ CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float4 vert(float3 at : POSITION) : POSITION {{ return {position}; }}
            float4 frag() : COLOR {{ return 1; }}
            ENDCG }}"""
        return render({"material": {"shader": "a.shader"}, "background": [0, 0, 0]}, {"a.shader": shader(body)})
    upgraded = draw("mul (UNITY_MATRIX_MVP, at)")
    assert upgraded[32, 32, 0] == 255 and np.array_equal(upgraded, draw("UnityObjectToClipPos(at)"))


def test_use_pass_brings_the_pass_and_its_defaults():
    passes = 'Pass { Name "Other" Color (1, 0, 0, 1) } Pass { Name "Main" Color [_Color] }'
    files = {"lib/b.shader": shader(passes, '_Color ("", Color) = (0, 1, 0, 1)', name="Library/B")}
    assert colour(shader('UsePass "Library/B/MAIN"'), files) == GREEN
    assert colour(shader('UsePass "Library/B/MAIN"', '_Color ("", Color) = (1, 0, 0, 1)'), files) == RED
    for target, cause in ("Library/B/NONE", 'no pass named "NONE"'), ("Library/C/MAIN", 'no shader named "Library/C"'):
        message = refusal(request(), {"a.shader": shader(f'UsePass "{target}"'), **files})
        assert "a.shader:2:" in message and cause in message


def test_a_circle_of_references_is_an_error():
    files = {"a.shader": shader('UsePass "B/X"', name="A"), "b.shader": shader('UsePass "A/X"', name="B")}
    assert "circle" in refusal(request(), files)


LACKED = [
    ("HDRP", 3, 'Tags {\n"RenderPipeline" = "HDRenderPipeline" } Pass { }'),
    ("HDRP", 3, 'Pass { HLSLPROGRAM\n#include "Packages/com.unity.render-pipelines.high-definition/A.hlsl"\nENDHLSL }'),
    ("GLSLPROGRAM", 2, "Pass { GLSLPROGRAM\nvoid main() {}\nENDGLSL }"),
    ("deferred shading", 2, 'Pass { Tags { "LightMode" = "Deferred" } }'),
]


@pytest.mark.parametrize("feature, line, body", LACKED)
def test_what_we_lack_is_refused_or_passed_over_with_a_warning(feature, line, body):
    message = refusal(request(), {"a.shader": shader(body)})
    assert f"a.shader:{line}:" in message and f"{feature} is not supported" in message
    green = "Pass { Color (0, 1, 0, 1) }"
    for rest in f"SubShader {{ {green} }}", 'Fallback "Plain"':
        done = run_render(request(), {"a.shader": shader(body, rest=rest), "b.shader": shader(green, name="Plain")})
        assert list(done.stdout[:3]) == GREEN
        silent = "RP" in feature and rest.startswith("SubShader")  # As in Unity, for another pipeline's.
        assert (f"warning: a.shader:{line}: {feature}".encode() in done.stderr) != silent


@pytest.mark.parametrize("operation, name", [("LogicalXor", "LogicalXor"), ("Add, Overlay", "Overlay"),
                                             ("[_Op]", "Screen")])
def test_a_blend_operation_that_we_lack_is_refused(operation, name):
    source = shader(f"Pass {{ Blend One One BlendOp {operation} Color (1, 0, 0, 1) }}", '_Op ("", Float) = 22')
    message = refusal(request(), {"a.shader": source})
    assert "a.shader:2:" in message and f"BlendOp {name} " in message


def test_a_program_for_other_platforms_comes_last():
    foreign = f"Pass {{ {program('float4(1, 0, 0, 1)', '#pragma only_renderers gles')} }}"
    assert colour(shader(foreign, rest="SubShader { Pass { Color (0, 1, 0, 1) } }")) == GREEN
    assert colour(shader(foreign, rest='Fallback "Diffuse"')) == RED


@pytest.mark.parametrize("body, place, cause", [
    ("Pass { Cul Off }", "a.shader:2:20:", "Cul"),
    (f"Pass {{ {program('nothing')} }}", "a.shader:7:44:", "nothing"),
    (f"Pass {{ {program('1', '#pragma vertex absent')} }}", "a.shader:6:9:", "absent"),
    ("CGPROGRAM\n#pragma surface surf Absent\nstruct I { float2 a; }; void surf(I i, inout SurfaceOutput o) {}\nENDCG",
     "a.shader:3:1:", "LightingAbsent"),
])
def test_an_error_never_takes_the_fallback(body, place, cause):
    message = refusal(request(), {"a.shader": shader(body, rest='Fallback "Diffuse"')})
    assert place in message and cause in message


@pytest.mark.parametrize("limit", ["passes", "keywords", "properties"])
def test_limits(limit):
    body = f"Pass {{ }} Pass {{ }} Pass {{ {program('1', '#pragma multi_compile _ A B C')} }}"
    files: Files = {"a.shader": shader(body, '_A ("", Int) = 0 _B ("", Int) = 0 _C ("", Int) = 0')}
    assert render(request(), files, f"--max-{limit}", 3).min() == 255
    assert f"--max-{limit}" in refusal(request(), files, f"--max-{limit}", 2)


def test_an_include_block_in_a_pass_serves_the_others():
    body = f"Pass {{ CGINCLUDE\n#define VALUE 1\nENDCG }} Pass {{ {program('float4(VALUE, 0, 0, 1)')} }}"
    assert colour(shader(body)) == RED


def test_how_a_file_was_saved_makes_no_difference():
    def draw(encoding: str, ending: str) -> np.ndarray:
        files: Files = {name: (DATA / "shaderlab" / name).read_text().replace("\n", ending).encode(encoding)
                        for name in ("surface.shader", "stripes.cginc")}
        return render({"material": {"shader": "surface.shader", "keywords": ["GREEN"]}, "background": [0, 0, 0]}, files)
    clean = draw("utf-8", "\n")
    assert clean[..., 1].max() > 100
    for encoding, ending in ("utf-8-sig", "\r\n"), ("shift_jis", "\r"):
        assert np.array_equal(draw(encoding, ending), clean)
