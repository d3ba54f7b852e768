"""URP's own shaders, by name and by GUID: their shading, surface options, old materials and projects' own copies."""
import numpy as np
import pytest

from program import inspect, refusal, render
from scenes import assert_light, draw, material, png, quad, to_linear
from test_urp_library import TAGS, URP as LIBRARY_PATH, highlight, includes, program, unit

URP = "Universal Render Pipeline/"
GUIDS = {"Lit": "933532a4fcc9baf4fa0491de14d08ed7", "Unlit": "650dd9526735d5b46b79224bc6e94025",
         "Simple Lit": "8d2bb70cbf9db8d4da26e15b26e74248", "Complex Lit": "ee7e4c9a5f6364b688a332c67fc32cca",
         "Baked Lit": "0ca6dca7396eb48e5849247ffd444914", "Particles/Lit": "b7839dad95683814aa64166edc107ae2",
         "Particles/Simple Lit": "8516d7a69675844a7a0b7095af7c46af",
         "Particles/Unlit": "0406db5a14f94604a8c57ccfbc9f3b46",
         "2D/Sprite-Lit-Default": "e260cfa7296ee7642b167f1eb5be5023",
         "2D/Sprite-Unlit-Default": "13c02b14c4d048fa9653293d54f6e0e1",
         "Nature/SpeedTree7": "0f4122b9a743b744abe2fb6a0a88868b",
         "Nature/SpeedTree8": "99134b1f0c27d54469a840832a28fadf",
         "Autodesk Interactive/AutodeskInteractive": "0e9d5a909a1f7e84882a534d0d11e49f"}
COLOUR = [0.8, 0.5, 0.2, 1]
ALBEDO = to_linear(COLOUR[:3])
SUN = {"type": "directional", "rotation": [0, 30, 0], "color": [1, 1, 1], "intensity": 1, "shadows": False}
NORMAL, TO_LIGHT = unit(0, 0, -1), unit(-0.5, 0, -0.75 ** 0.5)
FACING = NORMAL @ TO_LIGHT


def mat(guid, version=None, keywords="", **values):
    floats = "".join(f"    - {name}: {value}\n" for name, value in values.items() if np.isscalar(value))
    colours = "".join("    - %s: {r: %s, g: %s, b: %s, a: %s}\n" % (name, *value)
                      for name, value in values.items() if not np.isscalar(value))
    marker = "" if version is None else f"--- !u!114 &-1\nMonoBehaviour:\n  version: {version}\n"
    return (f"%YAML 1.1\n{marker}--- !u!21 &2100000\nMaterial:\n  m_Name: M\n  m_ShaderKeywords: {keywords}\n"
            f"  m_Shader: {{fileID: 4800000, guid: {guid}, type: 3}}\n"
            f"  m_SavedProperties:\n    m_Floats:\n{floats}    m_Colors:\n{colours}")


def draw_mat(text, **fields):
    return draw([quad({"mat": "M.mat"})], {"M.mat": text}, **fields)


def draw_named(name, files=None, lights=(SUN,), background=(0, 0, 0), **properties):
    return draw([quad(material(URP + name, **properties))], files, lights=lights, background=background)


def physical(albedo, metallic, smoothness, normal=NORMAL):
    specular = 0.04 + (albedo - 0.04) * metallic
    shine = highlight(smoothness, normal, TO_LIGHT, NORMAL)
    return (albedo * 0.96 * (1 - metallic) + specular * shine) * (normal @ TO_LIGHT)


@pytest.mark.parametrize("name", GUIDS)
def test_a_guid_finds_its_shader_which_draws(name):
    files = {"M.mat": mat(GUIDS[name], _Color=COLOUR, _BaseColor=COLOUR)}
    report = inspect({"material": {"mat": "M.mat"}}, files)
    assert report["name"] == URP + name
    red, green, blue, _ = draw([quad({"mat": "M.mat"})], files, lights=[SUN], ambient=[0.3] * 3)[32, 32]
    assert red > green > blue


@pytest.mark.parametrize("name", ["Lit", "Complex Lit", "Particles/Lit"])
@pytest.mark.parametrize("metallic, smoothness", [(0, 0.3), (1, 0.6)])
def test_the_lit_shaders_follow_urps_formula(name, metallic, smoothness):
    pixels = draw_named(name, _BaseColor=COLOUR, _Metallic=metallic, _Smoothness=smoothness)
    assert_light(pixels, physical(ALBEDO, metallic, smoothness))


def test_the_specular_workflow():
    specular = to_linear([0.5, 0.4, 0.3])
    pixels = draw_named("Lit", _BaseColor=COLOUR, _WorkflowMode=0, _SpecColor=[0.5, 0.4, 0.3, 1])
    assert_light(pixels, (ALBEDO * (1 - specular[0]) + specular * highlight(0.5, NORMAL, TO_LIGHT, NORMAL)) * FACING)


def test_a_map_turns_its_keyword_on():
    files = {"bump.png": png([[[51 / 255, 128 / 255, 1]]]), "metal.png": png([[[1, 0, 0]]])}
    pixels = draw_named("Lit", files, _BaseColor=COLOUR, _BumpMap="bump.png", _MetallicGlossMap="metal.png")
    assert_light(pixels, physical(ALBEDO, 1, 0.5, unit(-0.6, 1 / 255, -0.8)), 2)


def test_a_clear_coat_adds_its_own_highlight_and_dims_the_base():
    pixels = draw_named("Complex Lit", _BaseColor=COLOUR, _Smoothness=0, _ClearCoat=1, _ClearCoatMask=1,
                        _ClearCoatSmoothness=0.6)
    assert_light(pixels, (ALBEDO * 0.96 * 0.96 + 0.04 * highlight(0.6, NORMAL, TO_LIGHT, NORMAL)) * FACING)


def test_simple_lit_has_blinn_and_phongs_highlight():
    pixels = draw_named("Simple Lit", _BaseColor=COLOUR, _SpecularHighlights=0, _Smoothness=0.3)
    assert_light(pixels, ALBEDO * FACING + to_linear(0.5) * (unit(*(TO_LIGHT + NORMAL)) @ NORMAL) ** 16)


@pytest.mark.parametrize("blend, expected", [(0, ALBEDO / 4 + 0.15), (1, ALBEDO + 0.15), (2, ALBEDO / 4 + 0.2),
                                             (3, (ALBEDO / 4 + 0.75) * 0.2)])
def test_surface_options_choose_the_blending(blend, expected):
    behind = quad(material(URP + "Unlit", _BaseColor=[0.484529] * 3), (0, 0, 1))
    front = quad(material(URP + "Unlit", _BaseColor=[*COLOUR[:3], 0.25], _Surface=1, _Blend=blend))
    assert_light(draw([front, behind]), expected, 1.5)


def test_cutting_out():
    assert not draw_named("Lit", _BaseColor=[1, 1, 1, 0.4], _AlphaClip=1)[..., :3].any()
    assert draw_named("Lit", _BaseColor=[1, 1, 1, 0.6], _AlphaClip=1)[..., :3].all()


@pytest.mark.parametrize("saved, keeps_highlights", [
    ({"_Blend": 1}, True), ({"_Blend": 0}, False), ({"_Blend": 0, "_BlendModePreserveSpecular": 1}, True)])
def test_an_old_premultiplied_material_keeps_its_highlights(saved, keeps_highlights):
    text = mat(GUIDS["Lit"], _BaseColor=[*COLOUR[:3], 0.25], _Surface=1, _Smoothness=0.6, **saved)
    shine = 0.04 * highlight(0.6, NORMAL, TO_LIGHT, NORMAL) * (1 if keeps_highlights else 0.25)
    assert_light(draw_mat(text, lights=[SUN]), (ALBEDO * 0.96 / 4 + shine) * FACING)


def test_a_material_from_the_first_lightweight_pipeline_is_renamed():
    text = mat(GUIDS["Lit"], _Color=COLOUR, _Glossiness=0.7)
    assert_light(draw_mat(text, lights=[SUN]), physical(ALBEDO, 0, 0.7))


@pytest.mark.parametrize("version, expected", [(2, ALBEDO), (4, COLOUR[:3])])
def test_emission_was_saved_in_srgb_before_version_three(version, expected):
    assert_light(draw_mat(mat(GUIDS["Lit"], version, "_EMISSION", _BaseColor=COLOUR, _EmissionColor=COLOUR)), expected)


@pytest.mark.parametrize("version, metallic", [(1, to_linear(0.6)), (2, 0.6)])
def test_metallic_was_saved_in_srgb_before_version_two(version, metallic):
    pixels = draw_mat(mat(GUIDS["Lit"], version, _BaseColor=COLOUR, _Metallic=0.6, _Smoothness=0.3), lights=[SUN])
    assert_light(pixels, physical(ALBEDO, metallic, 0.3))


def named(name, body):
    return f'Shader "{name}" {{ {body} }}'


MAGENTA = "SubShader { Pass { Color (1, 0, 1, 1) } }"
BORROWER = named("Borrower", f'SubShader {{ UsePass "{URP}Unlit/UNLIT" UsePass "{URP}Lit/ShadowCaster" }}')


@pytest.mark.parametrize("folder", ["Library/PackageCache/com.unity.render-pipelines.universal@14.0.11",
                                    "Packages/com.unity.render-pipelines.universal"])
def test_a_projects_own_copy_of_urp_changes_nothing(folder):
    project = {"Assets/M.mat": mat(GUIDS["Unlit"], _BaseColor=COLOUR), "Assets/B.shader": BORROWER,
               "ProjectSettings/ProjectVersion.txt": "",
               f"{folder}/Shaders/Unlit.shader": named(URP + "Unlit", MAGENTA),
               f"{folder}/Shaders/Unlit.shader.meta": f"guid: {GUIDS['Unlit']}\n",
               f"{folder}/Shaders/UnlitInput.hlsl": "#error theirs"}
    assert_light(draw([quad({"mat": "Assets/M.mat"})], project), ALBEDO)
    assert_light(draw([quad(material("Assets/B.shader", _BaseColor=COLOUR))], project), ALBEDO)


def test_unitys_error_shader_is_never_a_success():
    error = "Hidden/Universal Render Pipeline/FallbackError"
    files = {"Error.shader": named(error, MAGENTA),
             "A.shader": named("A", 'SubShader { Tags { "RenderPipeline" = "HDRenderPipeline" } Pass { } }'
                               f'Fallback "{error}"')}
    assert "HDRP is not supported" in refusal({"material": {"shader": "A.shader"}}, files)


@pytest.mark.parametrize("text, words", [
    (mat("6e4ae4064600d784cac1e41a9e6f2e59"), "HDRP is not supported, and its shader is HDRP/Lit"),
    (mat("69c1f799e772cb6438f56c23efccb782"), "URP's shader Terrain/Lit"),
    (mat("e6e9a19c3678ded42a3bc431ebef7dbd"), "Unity's error shader"),
    (mat("1a97144e4ad27a04aafd70f7b915cedb"), "its shader (MToon, GUID 1a97"),
    (mat("1" * 32, _lilToonVersion=43), "probably lilToon"),
    (mat("1" * 32, shader_master_label=0), "probably Poiyomi"),
], ids=lambda value: value[:20] if value[0] != "%" else "")
def test_a_well_known_absent_shader_is_named(text, words):
    assert words in refusal({"material": {"mat": "M.mat"}}, {"M.mat": text})


EXPORTED = """Shader "Exported" { SubShader { Tags { "RenderPipeline" = "UniversalPipeline" }
Pass { Tags { "LightMode" = "UniversalForward" } HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
#define ATTRIBUTES_NEED_NORMAL
#define VARYINGS_NEED_POSITION_WS
#define VARYINGS_NEED_NORMAL_WS
#define VARYINGS_NEED_FOG_AND_VERTEX_LIGHT
#define %(which)s
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/ShaderGraphFunctions.hlsl"
struct Attributes { float3 positionOS : POSITION; float3 normalOS : NORMAL; };
struct Varyings { float4 positionCS : SV_POSITION; float3 positionWS : A; float3 normalWS : B;
                  float4 fogFactorAndVertexLight : C; };
#define PackedVaryings Varyings
#define PackVaryings(at) at
#define UnpackVaryings(at) at
#define BuildSurfaceDescriptionInputs(at) at
struct SurfaceDescription { float3 %(colour)s, Emission; float Metallic, Smoothness, Occlusion; };
SurfaceDescription SurfaceDescriptionFunction(Varyings at) {
    SurfaceDescription graph = {0.5, 0.25, 0, 0, 0, 0.125, 0, 0.3, 1};
    return graph;
}
#ifdef SHADERPASS
#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
#endif
#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/Varyings.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/PBRForwardPass.hlsl"
ENDHLSL } } }"""


@pytest.mark.parametrize("which, colour", [("SHADERPASS SHADERPASS_FORWARD", "BaseColor"),
                                           ("SHADERPASS_FORWARD", "Albedo")])
def test_code_exported_from_shader_graph(which, colour):
    files = {"E.shader": EXPORTED % {"which": which, "colour": colour}}
    pixels = draw([quad({"shader": "E.shader"})], files, lights=[SUN])
    assert_light(pixels, physical(np.array([0.5, 0.25, 0]), 0, 0.3) + [0, 0, 0.125])


def test_a_terrain_shader_may_name_the_editors_passes():
    passes = (f'UsePass "{URP}Unlit/UNLIT" UsePass "Hidden/Nature/Terrain/Utilities/PICKING" '
              'UsePass "Hidden/Nature/Terrain/Utilities/SELECTION"')
    source = named("T", 'Properties { _BaseColor ("", Color) = (0, 1, 0, 1) } '
                        f'SubShader {{ {TAGS} {passes} }}')
    assert_light(draw([quad({"shader": "T.shader"})], {"T.shader": source}), [0, 1, 0])


def test_a_blit_shader_is_staged_as_an_image_effect():
    source = named("Negative", f"""SubShader {{ {TAGS} Pass {{ ZWrite Off Cull Off HLSLPROGRAM
        #pragma vertex Vert
        #pragma fragment invert
        #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
        float4 invert(Varyings at) : SV_Target {{ return float4(1 - FragNearest(at).rgb, 1); }}
        ENDHLSL }} }}""")
    request = {"material": {"shader": "N.shader"}, "color_space": "gamma", "samples": 1, "width": 32, "height": 32}
    files = {"N.shader": source}
    plain = render(request, {"N.shader": source.replace("1 - ", "")}).astype(int)
    assert plain[..., :3].std() > 20 and abs(plain + render(request, files) - 255)[..., :3].max() <= 1


@pytest.mark.parametrize("texture, value", [("Opaque", "SampleSceneColor"), ("Normals", "SampleSceneNormals")])
def test_a_shader_that_reads_the_scene_is_given_one(texture, value):
    source = program(includes(LIBRARY_PATH + f"Declare{texture}Texture"), f"float4({value}(at.xy / 64), 1)")
    assert inspect({"material": {"shader": "S.shader"}}, {"S.shader": source})["staging"] == "backdrop"


@pytest.mark.parametrize("fallback", ["Diffuse", "VertexLit", URP + "Lit"])
def test_a_fallback_casts_the_shadow(fallback):
    def floor(ending):
        source = named("C", f'SubShader {{ {TAGS} UsePass "{URP}Unlit/UNLIT" }} {ending}')
        objects = [quad(material(URP + "Lit"), (0, 0, 4), 8), quad({"shader": "C.shader"}, (-2.3, 0, 0), 1)]
        return draw(objects, {"C.shader": source}, lights=[{**SUN, "shadows": True}])[..., :3].astype(int)

    assert (floor("") - floor(f'Fallback "{fallback}"')).max() > 100
