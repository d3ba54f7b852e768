"""Lights, shadows and light from the sky, against their formulas."""
import numpy as np
import pytest
from program import SIDE
from scenes import X, Y, assert_light, assert_stores, draw, draw_pass, grey, material, png, quad, rgb, shader
from scenes import to_linear, to_srgb

MATTE = material("Legacy Shaders/Diffuse")
WALL = quad(MATTE)
WHITE = [1, 1, 1]


def falloff(distance, reach):
    squared = (distance / reach) ** 2
    return np.clip((1 - squared) / (1 - 0.8 ** 2), 0, 1) / (1 + 25 * squared)


def lambert_from(position):
    """Distance from each pixel of the wall to a point, and the cosine of the light's angle there."""
    distance = np.sqrt((X - position[0]) ** 2 + (Y - position[1]) ** 2 + position[2] ** 2)
    return distance, -position[2] / distance


@pytest.mark.parametrize("space", ["linear", "gamma"])
def test_directional_lights_and_ambient_add_up(space):
    lights = [{"type": "directional", "color": [0.2, 0.4, 0.1], "intensity": 1.5, "rotation": [0, 60, 0]},
              {"type": "directional", "color": [0.5, 0.1, 0.3], "rotation": [0, 0, 0]}]
    picture = draw([WALL], lights=lights, ambient=[0.1, 0.2, 0.3], color_space=space)
    decode, encode = (to_linear, to_srgb) if space == "linear" else (np.array, np.array)
    assert_stores(picture, encode(decode([0.3, 0.6, 0.15]) / 2 + decode([0.5, 0.1, 0.3]) + decode([0.1, 0.2, 0.3])))


def test_surfaces_that_coincide_each_add_the_further_lights():
    lights = [{"type": "directional", "color": colour, "rotation": [0, 0, 0]} for colour in ([0, 1, 0], [0.2, 0, 0])]
    assert_stores(draw([WALL] * 3, lights=lights, color_space="gamma"), [0.6, 1, 0], 2)


def test_point_lights_fall_off_to_nothing_at_their_range():
    places = [(-0.5, 0.3, -0.4), (0.6, -0.2, -0.3)]
    picture = draw([WALL], lights=[{"type": "point", "color": WHITE, "position": at, "range": 1.3} for at in places])
    total = sum(falloff(distance, 1.3) * cosine for distance, cosine in map(lambert_from, places))
    assert_light(picture, grey(total), 2)


def test_a_spot_lights_only_its_cone():
    spot = {"type": "spot", "color": WHITE, "position": [0.2, 0.1, -1], "rotation": [0, 0, 0], "range": 8, "angle": 60}
    picture = draw([WALL], lights=[spot])
    distance, cosine = lambert_from(spot["position"])
    share = np.hypot(X - 0.2, Y - 0.1) / np.tan(np.radians(30))
    assert_light(picture[share < 0.7], grey(falloff(distance, 8) * cosine)[share < 0.7], 2)
    assert_stores(picture[share > 1.02], 0)
    assert_stores(draw([WALL], lights=[{**spot, "rotation": [0, 180, 0]}]), 0)


VERTEX_LIT = shader(draw_pass("""float4(Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0,
    unity_LightColor[0].rgb, unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
    unity_4LightAtten0, i.world, i.normal) + ShadeSH9(float4(i.normal, 1)), 1)""",
                              state='Tags { "LightMode" = "ForwardBase" }'))


def test_without_forward_add_further_lights_are_vertex_lights_or_ambient():
    lights = [{"type": "directional", "color": WHITE},
              {"type": "directional", "color": [0, 0, 0.5], "rotation": [0] * 3},
              {"type": "point", "color": [1, 0, 0], "position": [0.3, 0, -0.5], "range": 4}]
    picture = draw([quad(material("v.shader"))], {"v.shader": VERTEX_LIT}, lights=lights)
    distance, cosine = lambert_from((0.3, 0, -0.5))
    # Second-order harmonics overshoot by a sixteenth when facing a light.
    assert_light(picture, rgb(cosine / (1 + 25 * (distance / 4) ** 2), 0, to_linear(0.5) * 17 / 16))


def test_a_vertex_pass_gets_lights_in_view_space():
    source = shader(draw_pass("float4(ShadeVertexLightsFull(mul(unity_WorldToObject, float4(i.world, 1)), "
                              "float3(0, 0, -1), 4, true), 1)", state='Tags { "LightMode" = "Vertex" }'))
    lights = [{"type": "directional", "color": [0, 1, 0], "rotation": [60, 0, 0]},
              {"type": "point", "color": [1, 0, 0], "position": [0, 0.3, -0.5], "range": 4}]
    picture = draw([quad(material("v.shader"))], {"v.shader": source}, lights=lights, ambient=[0, 0, 0.5])
    distance, cosine = lambert_from((0, 0.3, -0.5))
    assert_light(picture, rgb(cosine / (1 + 25 * (distance / 4) ** 2), 0.5, to_linear(0.5)))


SHADOWED = material("s.shader")
SHADOWED_FILES = {"s.shader": """Shader "Shadowed" { SubShader { CGPROGRAM
#pragma surface surf Lambert fullforwardshadows
struct Input { float3 worldPos; };
void surf(Input i, inout SurfaceOutput o) { o.Albedo = 1; }
ENDCG } Fallback "Diffuse" }"""}
# A plate 0.4 wide at (-0.5, 0, -1), and the square that each light makes it shadow on the wall: its x and half-width.
PLATE = quad(MATTE, (-0.5, 0, -1), 0.4)
SHADOWS = {
    "directional": ({"rotation": [0, 45, 0]}, 0.5, 0.2),
    "spot": ({"position": [-1.5, 0, -2], "rotation": [0, 45, 0], "range": 30, "angle": 80}, 0.5, 0.4),
    "point": ({"position": [-1.5, 0, -2], "range": 30}, 0.5, 0.4),
}


@pytest.mark.parametrize("kind", SHADOWS)
def test_a_shadow_falls_where_geometry_says_and_nowhere_else(kind):
    fields, centre, half = SHADOWS[kind]
    light = {"type": kind, "color": WHITE, **fields}
    plain, shadowed = (draw([quad(SHADOWED), PLATE], SHADOWED_FILES, lights=[{**light, "shadows": on}])
                       for on in (False, True))
    beyond = np.maximum(abs(X - centre), abs(Y)) - half
    assert plain[beyond < 0, 0].min() > 100
    assert_stores(shadowed[beyond < -0.06], 0)
    assert_stores(shadowed[beyond > 0.06], plain[beyond > 0.06, :3] / 255)


@pytest.mark.parametrize("kind", SHADOWS)
def test_a_sphere_has_no_shadow_acne(kind):
    light = {"type": kind, "color": WHITE, **SHADOWS[kind][0]}
    ball = [{"mesh": "sphere", "material": SHADOWED, "scale": [1.8] * 3}]
    plain, shadowed = (draw(ball, SHADOWED_FILES, lights=[{**light, "shadows": on}]) for on in (False, True))
    lit = plain[..., 0] > 110
    assert lit.sum() > 500
    assert_stores(shadowed[lit], plain[lit, :3] / 255, 3)


def test_a_shadow_follows_its_casters_displacement_and_clipping():
    source = """Shader "Moved" { SubShader { CGPROGRAM
    #pragma surface surf Lambert vertex:raise addshadow
    struct Input { float3 worldPos; };
    void raise(inout appdata_full v) { v.vertex.y += 1; }
    void surf(Input i, inout SurfaceOutput o) { clip(i.worldPos.y - 0.4); }
    ENDCG } }"""
    light = {"type": "directional", "color": WHITE, "rotation": [0, 45, 0], "shadows": True}
    picture = draw([WALL, {**PLATE, "material": material("m.shader")}], {"m.shader": source}, lights=[light])
    beyond = np.maximum(abs(X - 0.5) - 0.2, abs(Y - 0.5) - 0.1)
    assert_stores(picture[beyond < -0.05], 0)
    assert_light(picture[(beyond > 0.1) & (X > 0)], np.sqrt(0.5))


@pytest.mark.parametrize("lens", [{"orthographic_size": 1}, {"fov": 22.62}])
def test_a_shader_can_read_the_screen_space_shadow_mask_itself(lens):
    """Both lenses show the wall from -1 to 1."""
    source = shader(draw_pass("tex2Dproj(_ShadowMapTexture, i.screen).r",
                              "#pragma multi_compile_fwdbase\nsampler2D _ShadowMapTexture;",
                              'Tags { "LightMode" = "ForwardBase" }'), 'UsePass "VertexLit/SHADOWCASTER"')
    light = {"type": "directional", "rotation": [0, 45, 0], "shadows": True}
    picture = draw([quad(material("m.shader")), {**PLATE, "position": [-0.5, 0.3, -1]}], {"m.shader": source},
                   lights=[light], camera={"position": [0, 0, -5], "rotation": [0, 0, 0], **lens})
    beyond = np.maximum(abs(X - 0.5), abs(Y - 0.3)) - 0.2
    assert_stores(picture[beyond < -0.06], 0)
    assert_stores(picture[(beyond > 0.06) & (X > 0)], 1)


def test_only_a_shadow_caster_pass_casts():
    light = {"type": "directional", "color": WHITE, "rotation": [0, 45, 0], "shadows": True}
    picture = draw([WALL, {**PLATE, "material": material("Unlit/Color")}], lights=[light])
    assert_light(picture[X > 0], np.sqrt(0.5))


PROBE = shader(draw_pass("float4(_Level < 0 ? ShadeSH9(float4(normalize(_Way), 1)) : "
                         "UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, _Way, _Level).rgb, 1)",
                         "float3 _Way; float _Level;", 'Tags { "LightMode" = "ForwardBase" }'))
WAYS = np.array([[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1], [0.6, -0.48, 0.64]])


def probe(level, files, **fields):
    """What the probe shader gives for each of WAYS."""
    places = np.arange(len(WAYS)) * 8 + 4
    tiles = [quad(material("p.shader", _Way=list(way), _Level=level), ((x + 0.5) / SIDE * 2 - 1, 0, 0), 0.2)
             for way, x in zip(WAYS, places)]
    return draw(tiles, {"p.shader": PROBE, **files}, **{"ambient": None, **fields})[SIDE // 2, places]


def sloping_panorama():
    longitude, latitude = np.meshgrid((0.5 - (np.arange(256) + 0.5) / 256) * 2 * np.pi,
                                      (0.5 - (np.arange(128) + 0.5) / 128) * np.pi)
    way = rgb(np.cos(longitude) * np.cos(latitude), np.sin(latitude), np.sin(longitude) * np.cos(latitude))
    return png(to_srgb(0.5 + 0.4 * way))


SLOPING_SKIES = {
    "panorama": ("sky.png", {"sky.png": sloping_panorama()}),
    "skybox": (material("sky.shader"), {"sky.shader": shader(draw_pass(
        "float4(0.5 + 0.4 * normalize(i.world - _WorldSpaceCameraPos), 1)", state="Cull Off ZWrite Off"))}),
}


@pytest.mark.parametrize("kind", SLOPING_SKIES)
def test_a_sky_is_seen_and_reflected_and_gives_diffuse_light(kind):
    """Under the radiance a + b . way, a matte surface gets a + (2 / 3) b . normal, as does the roughest reflection."""
    background, files = SLOPING_SKIES[kind]
    assert_light(probe(0, files, background=background), 0.5 + 0.4 * WAYS, 2)
    assert_light(probe(-1, files, background=background), 0.5 + 0.4 * WAYS * 2 / 3, 2)
    assert_light(probe(6, files, background=background), 0.5 + 0.4 * WAYS * 2 / 3, 16)  # Its faces are 2 x 2.
    seen = draw([quad(MATTE, (0, 0, 50))], files, background=background,
                camera={"position": [5, 6, 7], "rotation": [0, 90, 0], "fov": 90})
    way = rgb(1, Y, -X)
    assert_light(seen, 0.5 + 0.4 * way / np.linalg.norm(way, axis=-1, keepdims=True), 2)


def test_flat_ambient_is_also_what_is_reflected():
    for level in (-1, 3):
        assert_stores(probe(level, {}, ambient=[0.2, 0.5, 0.7]), [0.2, 0.5, 0.7])


def test_the_default_sky_lights_from_above_whatever_is_behind():
    noon = [{"type": "directional", "rotation": [50, -30, 0]}]
    under_sky, before_colour = (probe(-1, {}, background=behind, lights=noon) for behind in ("sky", [1, 0, 0]))
    assert (under_sky == before_colour).all()
    up, down = under_sky[2].astype(int), under_sky[3].astype(int)
    assert up[2] > up[0] + 30 and up[2] > down[2] + 15 and down[:3].min() > 60
