"""A staged subject is seen, or a warning says why it is not."""
import json

import numpy as np
import pytest
from PIL import Image

from greedy import AMPLIFIER
from program import inspect, render, run, write_files
from samples import flat_shader

BLEND = 'Tags { "Queue" = "Transparent" } Blend SrcAlpha OneMinusSrcAlpha ZWrite Off'
BLIT = "Cull Off ZWrite Off ZTest Always"
QUAD = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvn 0 0 1\nf 1//1 2//1 3//1 4//1\n"


def request_for(source, **fields):
    return {"material": {"shader": "s.shader"}, "files": {"s.shader": source}, "width": 64, "height": 64, **fields}


def displaced(offset):
    return flat_shader("float4(1, 0, 0, 1)").replace("at = UnityObjectToClipPos(at)",
                                                     f"at = UnityObjectToClipPos(at.xyz + {offset})")


def redness(picture):
    return (picture[..., 0] > 200) & (picture[..., 1] < 60)


@pytest.mark.parametrize("source, fields, cause", [
    (flat_shader("float4(1, 0, 0, _Fade)", "float _Fade;", BLEND), {}, "reads _Fade, which in Unity only a script"),
    (flat_shader("_Color", "float4 _Color;", BLEND, '_Color ("", Color) = (1, 1, 1, 0)'), {}, "alpha of _Color is 0"),
    (flat_shader("0", state="Blend One One ZWrite Off"), {}, "transparent or discarded"),
    (flat_shader("1", state="ColorMask 0 ZWrite Off"), {"props": False}, "ColorMask 0"),
    (flat_shader("1", state="Stencil { Ref 2 Comp Equal }"), {}, "stencil"),
    (flat_shader("1", state="ZWrite Off"), {"background": "sky"}, "the sky is drawn over it"),
    (flat_shader("1", state="ZTest Never"), {}, "depth test"),
    (flat_shader("1", state="Cull Front"), {"mesh": "quad"}, "transparent or discarded"),
    (flat_shader("0"), {"mesh": "screen"}, "colour of the background"),
    (displaced("-at.xyz"), {}, "moves or culls every triangle"),
    (flat_shader("1"), {"mesh": "quad", "rotation": [0, 180, 0]}, "back faces"),
    (flat_shader("1"), {"camera": {"position": [0, 0, -3], "rotation": [0, 180, 0]}}, "out of the camera's view"),
    (flat_shader("tex2D(_MainTex, uv)", "sampler2D _MainTex;", BLIT), {}, "unchanged"),
    (flat_shader("float4(1, 0, 0, _Time.y > 1)", state=BLEND), {}, "at time 0; it shows at time 1.3")])
def test_nothing_drawn_is_a_warning_with_its_cause(source, fields, cause):
    warning, = inspect(request_for(source, **fields))["warnings"]
    assert warning.startswith("nothing is drawn") and cause in warning


def test_a_scene_of_unitys_shaders_is_looked_at_too():
    quad = {"mesh": "quad", "material": {"shader": "Standard"}}
    assert inspect({"objects": [quad]})["warnings"] == []
    assert "back faces" in inspect({"objects": [{**quad, "rotation": [0, 180, 0]}]})["warnings"][0]


@pytest.mark.parametrize("source, fields", [
    (flat_shader("float4(1, 0, 0, abs(uv.x - 0.5) < 0.002)", state=BLEND), {"width": 512, "height": 512}),
    (flat_shader("float4(1, 0, 0, 0.02)", state=BLEND), {}),
    (flat_shader("float4(1, 0, 0, _Time.y > 1)", state=BLEND), {"duration": 2})])
def test_what_is_thin_faint_or_late_is_still_drawn(source, fields):
    assert inspect(request_for(source, **fields))["warnings"] == []


def test_a_shader_that_never_ends_is_stopped_while_it_is_looked_at(tmp_path):
    endless = flat_shader("spin(uv.x)", "float spin(float x) { while (x > -1) x = frac(x * 3.1); return x; }", BLEND)
    write_files(tmp_path, {"s.shader": endless})
    done = run("inspect", tmp_path / "s.shader", "--timeout", 0.1)
    assert done.returncode == 1 and b"ran out of time" in done.stderr


@pytest.mark.parametrize("offset", ["at.xyz", "at.xyz * 12", "float3(0, 2, 0)", "float3(sin(_Time.y), 0, 0)"])
def test_a_displaced_mesh_stays_in_frame(offset):
    request = request_for(displaced(offset), time=1.57)
    red = redness(render(request))
    assert red.sum() > 40 and red.sum() == red[1:-1, 1:-1].sum()
    assert np.array_equal(render(inspect(request)["scene"], request["files"]), render(request))


def test_a_folders_still_picks_a_time_when_it_shows(tmp_path):
    write_files(tmp_path, {"in/s.shader": flat_shader("float4(1, 0, 0, saturate(_Time.y - 1))", state=BLEND)})
    words = ["batch", tmp_path / "in", "-o", tmp_path / "out", "--width", 32, "--height", 32]
    assert b"0 with warnings" in run(*words).stderr
    assert redness(np.array(Image.open(tmp_path / "out/s.shader.png")))[16, 16]
    assert b"nothing is drawn" in run(*words, "--time", 0).stderr


def test_a_flame_is_shown_on_a_card():
    flame = flat_shader("float4(1, 0, 0, length(uv - 0.5) < 0.3)", state=BLEND)
    rows, columns = np.nonzero(redness(render(request_for(flame))))
    assert np.ptp(rows) == np.ptp(columns) > 24 and abs(columns.mean() - 31.5) < 0.5


def test_props_are_quiet():
    picture = render(request_for(flat_shader("0", state=BLEND))).astype(int)[..., :3]
    assert np.ptp(picture, axis=2).max() < 20 and 5 < picture.std() < 20


def test_the_staged_sphere_is_round_and_unitys_is_not():
    def unevenness(**fields):
        alpha = render(request_for(flat_shader("1"), background="transparent", width=768, height=768, **fields))[..., 3]
        rows, columns = np.nonzero((alpha > 100) & (alpha < 156))
        return np.ptp(np.hypot(rows - 383.5, columns - 383.5))

    assert unevenness() < 1 < unevenness(mesh="sphere")


def test_a_toon_shaders_band_is_in_view():
    toon = """Shader "Tests/Band" { Properties { _ShadowBorder ("", Float) = 0.1 } SubShader { CGPROGRAM
        #pragma surface surf Band
        struct Input { float2 uv_MainTex; };
        void surf(Input i, inout SurfaceOutput o) {}
        float4 LightingBand(SurfaceOutput s, float3 light, float fade) {
            return float4(1, dot(s.Normal, light) > -0.8, 0, 1);
        }
        ENDCG } }"""
    assert redness(render(request_for(toon))).sum() > 150


@pytest.mark.parametrize("camera", [{"position": [0, 0, 3], "look_at": [0, 0, 0]}, {"position": [1, 1, -3]},
                                    {"rotation": [0, 170, 0]}])
@pytest.mark.parametrize("material", [None, {"effect": "bump"}])
def test_placing_the_camera_leaves_the_light(camera, material):
    request = {"mesh": "q.obj", "material": material, "files": {"q.obj": QUAD}}
    assert inspect({**request, "camera": camera})["scene"]["lights"] == inspect(request)["scene"]["lights"]


def test_a_folders_model_with_no_mesh_is_only_a_warning(tmp_path):
    nodes = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "nodes": [{"name": "a"}, {"name": "b"}]}
    write_files(tmp_path, {"in/rig.gltf": json.dumps(nodes)})
    done = run("batch", tmp_path / "in", "-o", tmp_path / "out", "--width", 8, "--height", 8)
    assert done.returncode == 0 and b"rig.gltf: nothing is drawn" in done.stderr
    assert run("render", tmp_path / "in/rig.gltf", "-o", tmp_path / "a.png").returncode == 1


@pytest.mark.parametrize("z", [-3, 3])
def test_placing_a_scenes_camera_leaves_the_light(z):
    request = {"objects": [{"mesh": "q.obj"}], "files": {"q.obj": QUAD}}
    placed = {**request, "camera": {"position": [0, 0, z], "look_at": [0, 0, 0]}}
    assert inspect(placed)["scene"]["lights"] == inspect(request)["scene"]["lights"]


@pytest.mark.parametrize("fields, mesh", [({}, "sphere"), ({"mesh": "ball"}, "ball")])
def test_a_geometry_shader_is_staged_on_unitys_sphere(fields, mesh):
    source = AMPLIFIER.replace("[instance(32)]", "").replace("1024", "3")
    assert inspect(request_for(source, staging="object", **fields))["scene"]["objects"][0]["mesh"] == mesh
