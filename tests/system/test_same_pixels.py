"""Whole pictures do not depend on the workers, the CPU level or the optimisations."""
from pathlib import Path

import pytest

from program import render

CPUS = ["x86-64", "x86-64-v3"] if " avx512vl" in Path("/proc/cpuinfo").read_text() else ["x86-64"]


def request(effect):
    # Wide enough for lattice reuse to hit, and not a whole number of tiles.
    return {"material": {"effect": effect}, "width": 150, "height": 90, "time": 1.3}


@pytest.mark.parametrize("effect", ["water", "toon-waves", "soft-rim", "bump", "glow-pulse", "glow-flicker"])
def test_workers_and_cpu_change_nothing(effect):
    reference = render(request(effect), None, "--workers", 1)
    assert reference[..., :3].std() > 10
    for cpu in CPUS:
        assert (render(request(effect), None, "--workers", 5, "--cpu", cpu) == reference).all()


@pytest.mark.parametrize("skipped", ["fold", "unroll", "flatten", "hoist", "lattice", "all"])
@pytest.mark.parametrize("effect", ["water", "toon-waves"])
def test_an_optimisation_changes_nothing(effect, skipped, monkeypatch):
    reference = render(request(effect))
    monkeypatch.setenv("SHADERCAST_SKIP_PASSES", skipped)
    assert (render(request(effect)) == reference).all()
