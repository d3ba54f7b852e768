"""Whole pictures do not depend on the workers, the CPU level or the optimisations."""
import itertools
import re

import numpy as np
import pytest

from program import render, run, run_render
from scenes import X, Y, draw, draw_pass, material, quad, shader
from service import Server

# Every level that this machine runs. An unknown name is answered with all of them.
LEVELS = re.findall(r"([\w-]+), ", run("render", "water", "--cpu", "?").stderr.decode().partition("; try")[2])
CPUS = [level for level in LEVELS if run("inspect", "water", "--cpu", level).returncode == 0]


def request(effect):
    # Wide enough for lattice reuse to hit, and not a whole number of tiles.
    return {"material": {"effect": effect}, "width": 150, "height": 90, "time": 1.3}


@pytest.mark.parametrize("effect", ["water", "toon-waves", "soft-rim", "bump", "glow-pulse", "glow-flicker"])
def test_workers_cpu_and_interpreting_change_nothing(effect, monkeypatch, tmp_path):
    reference = render(request(effect), None, "--workers", 1)
    assert reference[..., :3].std() > 10
    assert CPUS
    # Machine code that is in the cache would be used, so the interpreter goes first.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    for skipped, cpu in itertools.product(["", "interpret"], CPUS):
        monkeypatch.setenv("SHADERCAST_SKIP_PASSES", skipped)
        assert (render(request(effect), None, "--workers", 5, "--cpu", cpu) == reference).all()


@pytest.mark.parametrize("width", [1280, 1284])
@pytest.mark.parametrize("samples", [1, 4])
def test_a_picture_too_large_for_the_caches_is_the_same_on_every_cpu(width, samples):
    large = {**request("soft-rim"), "width": width, "height": 822, "samples": samples}
    first, *others = (render(large, None, "--cpu", cpu) for cpu in CPUS)
    assert first[..., :3].std() > 10 and all((other == first).all() for other in others)


@pytest.mark.parametrize("skipped", ["fold", "unroll", "flatten", "hoist", "lattice", "all"])
@pytest.mark.parametrize("effect", ["water", "toon-waves"])
def test_an_optimisation_changes_nothing(effect, skipped, monkeypatch):
    reference = render(request(effect))
    monkeypatch.setenv("SHADERCAST_SKIP_PASSES", skipped if skipped == "all" else f"interpret,{skipped}")
    assert (render(request(effect)) == reference).all()


def test_a_shader_gets_machine_code_once_it_has_been_used_enough(tmp_path):
    source = shader(draw_pass("float4(sin(i.uv * 40 + _Time.y), i.uv)"))
    environment = {"XDG_CACHE_HOME": str(tmp_path), "SHADERCAST_SKIP_PASSES": ""}
    with Server("--cpu", CPUS[-1], environment=environment) as server:
        def picture(time):
            return server.post("/v1/render", {"material": {"shader": "t.shader"}, "files": {"t.shader": source},
                                              "mesh": "screen", "width": 256, "height": 256, "time": time}).picture()
        first, compiles = picture(0), server.metric("shadercast_compiles_total")
        assert (picture(1) != first).any() and server.metric("shadercast_compiles_total") == compiles
        for time in range(2, 60):
            picture(time)
        assert server.metric("shadercast_compiles_total") == compiles + 1
        assert (picture(0) == first).all()


@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize("alpha", ["1", "i.uv.y > 0.9 ? 0.5 : 1", "i.uv.y < 0.1 ? 0.5 : 1",
                                   "distance(i.uv, 0.7) < 0.01 ? 0 : 1"])
def test_a_blended_draw_is_right_whether_or_not_it_proves_solid(alpha, samples, monkeypatch):
    layer = shader(draw_pass(f"float4(i.uv, 1, {alpha})", state="Blend SrcAlpha OneMinusSrcAlpha"),
                   tags='"Queue" = "Transparent"')
    files = {"layer.shader": layer, "wall.shader": shader(draw_pass("float4(1, i.uv, 1)"))}
    objects = [quad(material("wall.shader"), (0, 0, 1)), quad(material("layer.shader"), size=1.8, rotation=[0, 0, 10])]
    picture = draw(objects, files, width=512, height=512, samples=samples)
    assert (picture[60:-60, 60:-60, 2] < 255).any() == ("?" in alpha)
    monkeypatch.setenv("SHADERCAST_SKIP_PASSES", "solid")
    assert (draw(objects, files, width=512, height=512, samples=samples) == picture).all()


COSTLY = """float4 costly(float3 world) { float3 c = world;
    for (int k = 0; k < 200 && c.x < 50; k++) c = world + sin(c.yzx) * 0.25; return float4(abs(c), 0.5); }"""


@pytest.mark.parametrize("samples", [1, 4])
def test_a_costly_shader_on_small_triangles_gives_each_pixel_its_own_value(samples):
    ball = {"mesh": "ball", "material": material("t.shader"), "scale": [2] * 3}
    source = shader(draw_pass("costly(float3(i.world.xy, 0)) + i.normal.z * 1e-9", COSTLY, "Blend One One"))
    picture = draw([ball], {"t.shader": source}, samples=samples, color_space="gamma")
    world = colour = np.dstack([X, Y, 0 * X])
    for _ in range(200):
        colour = world + np.sin(np.roll(colour, -1, 2)) / 4
    assert np.abs(picture[..., :3] - 255 * np.minimum(np.abs(colour), 1))[np.hypot(X, Y) < 0.95].max() < 1


@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize("state, prelude", [("", ""), ("Cull Off ZWrite Off Blend SrcAlpha OneMinusSrcAlpha", ""),
                                            ("Cull Off", "clip(sin(i.uv.x * 40)), ")])
def test_moving_lanes_together_changes_nothing(state, prelude, samples, monkeypatch):
    files = {"t.shader": shader(draw_pass(prelude + "costly(i.world + i.normal * _SinTime.w)", COSTLY, state))}
    request = {"material": material("t.shader"), "mesh": "torus", "width": 150, "height": 130, "samples": samples,
               "frames": 6, "format": "rgba"}
    compacted = [run_render(request, files, "--cpu", cpu).stdout for cpu in CPUS]
    monkeypatch.setenv("SHADERCAST_SKIP_PASSES", "compact")
    plain = run_render(request, files).stdout
    assert len(set(plain)) > 100 and all(frames == plain for frames in compacted)


# Where processors disagree when left to themselves. `zero` and `one` vary by lane, so nothing is folded.
AWKWARD = [
    ("min(zero / zero, one)", 0x3f800000), ("max(one, zero / zero)", 0x3f800000), ("saturate(zero / zero)", 0),
    ("min(zero, -zero)", 0), ("max(-zero, zero)", 0x80000000), ("clamp(zero / zero, one, 2)", 0x3f800000),
    ("1e-30 * one * 1e-15", 1), ("asfloat(uint(one)) * 3", 3),
    ("int(zero / zero)", 0), ("int(one / zero)", 0x7fffffff), ("int(-3e9 * one)", 0x80000000),
    ("uint(-one)", 0), ("uint(5e9 * one)", 0xffffffff), ("int(one) / int(zero)", 0xffffffff),
    ("uint(one) << uint(33 * one)", 2), ("round(2.5 * one)", 0x40000000), ("isnan(sqrt(-one)) ? 1u : 0u", 1),
]


def test_awkward_numbers_have_the_bits_that_direct3d_gives():
    cases = "".join(f"if (row == {row}) return asuint({case});" for row, (case, _) in enumerate(AWKWARD))
    function = "uint bits(int row, float zero, float one) { %s return 0; }" % cases
    colour = "bits(64 - 64 * i.uv.y, floor(i.uv.x), ceil(i.uv.x)) >> uint(32 * i.uv.x) & 1"
    picture = draw([quad(material("t.shader"))], {"t.shader": shader(draw_pass(colour, function))})
    words = (picture[:len(AWKWARD), ::2, 0] > 0) @ (1 << np.arange(32))
    assert list(zip([case for case, _ in AWKWARD], words.tolist())) == AWKWARD
