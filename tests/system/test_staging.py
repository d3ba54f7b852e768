"""A bare shader is shown so that one can see what it does, and given fields override that."""
import numpy as np
import pytest

from program import inspect, render, render_frames, render_shader
from samples import TINT, TWO_SLOTS, flat_shader, png

RED = "float4(1, 0, 0, 1)"
MAIN = {"head": "sampler2D _MainTex;", "properties": '_MainTex ("", 2D) = "white" {}'}
BLENDED = flat_shader("float4(1, 0, 0, 0.5)",
                      state='Tags { "Queue" = "Transparent" } Blend SrcAlpha OneMinusSrcAlpha')
INVERT = flat_shader("1 - tex2D(_MainTex, uv)", state="Cull Off ZWrite Off ZTest Always", **MAIN)
SKYBOX = flat_shader(RED, state='Tags { "Queue" = "Background" "RenderType" = "Background" } Cull Off ZWrite Off')
SPRITE = flat_shader("tex2D(_MainTex, uv)", MAIN["head"], properties="[PerRendererData] " + MAIN["properties"])
DEPTH = flat_shader("depth(uv)", '#include "depth.cginc"')
INCLUDES = {"depth.cginc": "sampler2D _CameraDepthTexture;\n"
                           "float depth(float2 uv) { return tex2D(_CameraDepthTexture, uv).r; }",
            "frame.cginc": "sampler2D _MainTex; float4 frame(float2 uv) { return tex2D(_MainTex, uv); }"}
SHADERS = {"object": flat_shader(RED), "backdrop": BLENDED, "image-effect": INVERT, "skybox": SKYBOX, "sprite": SPRITE}


def staged(source, **fields):
    request = {"material": {"shader": "s.shader"}, "width": 64, "height": 64, **fields}
    return inspect(request, {"s.shader": source, **INCLUDES})


@pytest.mark.parametrize("stage", SHADERS)
def test_the_resolved_scene_gives_the_same_picture(stage):
    report = staged(SHADERS[stage])
    assert report["shader_file"] == "s.shader"
    assert report["staging"] == stage and "material" not in report["scene"]
    assert np.array_equal(render(report["scene"], {"s.shader": SHADERS[stage]}), render_shader(SHADERS[stage]))


@pytest.mark.parametrize("effect", ["water", "glow-flicker"])
def test_an_effects_resolved_scene_gives_the_same_picture(effect):
    request = {"material": {"effect": effect}, "width": 64, "height": 64, "time": 1}
    assert np.array_equal(render(inspect(request)["scene"]), render(request))


@pytest.mark.parametrize("mesh", ["sphere", "cube", "quad", "plane", "capsule", "torus", "two.obj"])
def test_the_mesh_is_framed(mesh):
    alpha = render_shader(flat_shader(RED), TWO_SLOTS, mesh=mesh, background="transparent", width=96)[..., 3]
    rows, columns = np.nonzero(alpha)
    assert 0 < rows.min() and rows.max() < 63 and 0 < columns.min() and columns.max() < 95
    assert max(np.ptp(rows) / 64, np.ptp(columns) / 96) > 0.5


def test_an_image_effect_runs_over_the_sample_scene():
    inverted = render_shader(INVERT, color_space="gamma", samples=1).astype(int)
    scene = staged(INVERT, color_space="gamma", samples=1)["scene"]
    plain = render({**scene, "post": []}).astype(int)
    assert plain[..., :3].std() > 20 and abs(plain + inverted - 255)[..., :3].max() <= 1


def test_an_image_effect_runs_over_a_picture_that_it_is_given():
    picture = render_shader(INVERT, {"p.png": png((255, 0, 255))}, {"_MainTex": "p.png"})
    assert (picture == [0, 255, 0, 255]).all()


@pytest.mark.parametrize("name", ["Unlit/Color", "Unlit/Texture", "Unlit/Transparent Cutout"])
def test_unitys_unlit_shaders_go_on_a_sphere(name):
    assert inspect({"material": {"shader": name}})["staging"] == "object"


def test_a_solid_shader_is_not_taken_for_a_blit_or_a_sketch():
    assert staged(flat_shader("tex2D(_MainTex, uv)", name="Custom/Poster", **MAIN))["staging"] == "object"
    assert staged(flat_shader("tex2D(_MainTex, uv)", name="Hidden/Wall", **MAIN), turntable=1)["staging"] == "object"
    assert staged(flat_shader("step(0.5, frac(sin(uv.x) * 9))"))["staging"] == "object"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_comment_ends_at_any_line_ending(ending):
    source = ("// Inverts.\n" + INVERT).replace("\n", ending)
    assert inspect({"material": {"shader": "Tests/Flat"}}, {"s.shader": source})["staging"] == "image-effect"


def test_a_shader_that_shows_when_hidden_is_partly_hidden():
    picture = render_shader(flat_shader(RED, state="ZTest Greater"))
    assert picture[32, 24].tolist() == [255, 0, 0, 255] != picture[32, 40].tolist()


def test_a_skybox_is_the_sky():
    assert (render_shader(SKYBOX) == [255, 0, 0, 255]).all()


def test_a_turntable_looks_round_a_skybox():
    frames = render_frames({"material": {"shader": "Skybox/Procedural"}, "turntable": 1, "fps": 2, "frames": 3})
    assert np.array_equal(frames[0], frames[2]) and not np.array_equal(frames[0], frames[1])


def test_depth_that_is_read_in_an_include_gets_props():
    assert staged(DEPTH)["staging"] == "backdrop"


def test_depth_counts_only_in_the_variant_that_reads_it():
    head = "#pragma shader_feature DEEP\nsampler2D _CameraDepthTexture;"
    source = flat_shader("DEEP ? tex2D(_CameraDepthTexture, uv) : 1", head)
    assert staged(source)["staging"] == "object"
    assert staged(source, material={"shader": "s.shader", "keywords": ["DEEP"]})["staging"] == "backdrop"


def test_an_image_effect_may_read_the_frame_in_an_include():
    source = flat_shader("frame(uv)", '#include "frame.cginc"', state="Cull Off ZWrite Off ZTest Always")
    assert staged(source)["staging"] == "image-effect"


def test_a_built_in_fallback_is_no_image_effect():
    assert staged('Shader "Hidden/Gone" { Fallback "Unlit/Texture" }')["staging"] == "object"


def test_a_shader_is_found_by_name_behind_a_long_licence():
    source = '/* "Not/This" */' + '// "Nor/This" \\\n' * 500 + flat_shader(RED, name="Tests/Licensed")
    report = inspect({"material": {"shader": "Tests/Licensed"}}, {"a.shader": BLENDED, "b.shader": source})
    assert report["shader_file"] == "b.shader"


@pytest.mark.parametrize("fields", [{"props": False}, {"background": "transparent"}, {"mesh": "screen"}])
def test_props_can_be_left_out(fields):
    assert len(staged(BLENDED)["scene"]["objects"]) > 1
    assert len(staged(BLENDED, **fields)["scene"]["objects"]) == 1


def test_a_given_background_is_not_hidden_by_walls():
    assert render_shader(BLENDED, background="#00ff00")[0, 0].tolist() == [0, 255, 0, 255]


def test_a_blend_that_forgets_its_queue_is_not_drawn_over():
    forgetful = flat_shader(RED, state="ZWrite Off Blend SrcAlpha OneMinusSrcAlpha")
    for props in (True, False):
        assert render_shader(forgetful, props=props)[24, 32].tolist() == [255, 0, 0, 255]


def test_a_screen_has_black_behind_it():
    picture = render_shader(BLENDED, mesh="screen", color_space="gamma")
    assert picture[5, 5].tolist() == pytest.approx([127.5, 0, 0, 255], abs=0.5)


def test_a_sample_texture_stands_in_only_on_the_stagings_own_mesh():
    def colours(**fields):
        return len(np.unique(render_shader(TINT, **fields)[24:40, 24:40].reshape(-1, 4), axis=0))

    assert colours() > 10
    assert colours(mesh="sphere") == colours(props=False) == colours(properties={"_MainTex": "white"}) == 1


def test_given_fields_merge_over_an_effects_staging():
    usual = inspect({"material": {"effect": "toon-waves"}})["scene"]
    given = inspect({"material": {"effect": "toon-waves", "properties": {"_SquareNum": 3}}, "camera": {"fov": 20},
                     "lights": []})["scene"]
    assert given["camera"]["position"] == usual["camera"]["position"] and given["camera"]["fov"] == 20
    assert given["lights"] == []
    values = [scene["objects"][0]["material"]["properties"] for scene in (usual, given)]
    assert values[1] == {**values[0], "_SquareNum": 3}


def test_an_effects_light_goes_round_to_a_models_front():
    def yaw(mesh):
        report = inspect({"material": {"effect": "bump"}, "mesh": mesh}, TWO_SLOTS)
        return report["scene"]["lights"][0]["rotation"][1]

    assert yaw("two.obj") == yaw("torus") + 180


def test_a_scene_request_gets_no_staging():
    objects = [{"mesh": "quad", "material": {"effect": "water"}}]
    assert inspect({"objects": objects})["scene"]["objects"] == objects


def test_a_texture_with_no_property_takes_the_shape_that_an_include_declares():
    faces = [(40 * face, 0, 0) for face in range(6)]
    request = {"material": {"shader": "s.shader", "properties": {"_Box": "faces.png"}}, "mesh": "screen",
               "color_space": "gamma", "width": 4, "height": 4}
    files = {"s.shader": flat_shader("texCUBE(_Box, float3(0, 0, 1))", '#include "box.cginc"'),
             "box.cginc": "samplerCUBE _Box;", "faces.png": png(*faces)}
    assert render(request, files)[2, 2].tolist() == [160, 0, 0, 255]
