"""Whole pictures do not depend on the workers, the CPU level or the optimisations."""
import re

import numpy as np
import pytest

from program import render, run
from scenes import draw, draw_pass, material, quad, shader

# Every level that this machine runs. An unknown name is answered with all of them.
LEVELS = re.findall(r"([\w-]+), ", run("render", "water", "--cpu", "?").stderr.decode().partition("; try")[2])
CPUS = [level for level in LEVELS if run("inspect", "water", "--cpu", level).returncode == 0]


def request(effect):
    # Wide enough for lattice reuse to hit, and not a whole number of tiles.
    return {"material": {"effect": effect}, "width": 150, "height": 90, "time": 1.3}


@pytest.mark.parametrize("effect", ["water", "toon-waves", "soft-rim", "bump", "glow-pulse", "glow-flicker"])
def test_workers_and_cpu_change_nothing(effect):
    reference = render(request(effect), None, "--workers", 1)
    assert reference[..., :3].std() > 10
    assert CPUS
    for cpu in CPUS:
        assert (render(request(effect), None, "--workers", 5, "--cpu", cpu) == reference).all()


@pytest.mark.parametrize("skipped", ["fold", "unroll", "flatten", "hoist", "lattice", "all"])
@pytest.mark.parametrize("effect", ["water", "toon-waves"])
def test_an_optimisation_changes_nothing(effect, skipped, monkeypatch):
    reference = render(request(effect))
    monkeypatch.setenv("SHADERCAST_SKIP_PASSES", skipped)
    assert (render(request(effect)) == reference).all()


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
