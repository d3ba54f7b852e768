"""Stills of one scene at several times share its loading, and nothing else does."""
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from samples import flat_shader
from service import Server

CLOCK = flat_shader("float4(_Time.y / 255, _Green, 0, 1)", "float _Green;", properties='_Green ("", Float) = 0')
LATE = flat_shader("float4(1, 0, 0, _Time.y > 1)",
                   state='Tags { "Queue" = "Transparent" } Blend SrcAlpha OneMinusSrcAlpha ZWrite Off')


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


def still(server, source, time, green=0):
    material = {"shader": "s.shader", **({"properties": {"_Green": green}} if green else {})}
    return server.render({"material": material, "files": {"s.shader": source}, "width": 32, "height": 32,
                          "mesh": "sphere", "color_space": "gamma", "time": time})


def centre(reply):
    return tuple(reply.picture()[16, 16, :3])


def was_loaded(reply):
    return float(re.search(r"compile;dur=([\d.]+)", reply.headers["Server-Timing"])[1]) > 0


def test_each_still_has_its_own_time(server):
    replies = [still(server, CLOCK, time) for time in range(50)]
    assert [centre(reply) for reply in replies] == [(time, 0, 0) for time in range(50)]
    assert 2 <= sum(map(was_loaded, replies)) < 25
    assert len({reply.headers["ETag"] for reply in replies}) == 50


def test_stills_asked_for_together_each_have_their_own_time(server):
    with ThreadPoolExecutor(8) as pool:
        colours = list(pool.map(lambda time: centre(still(server, CLOCK, time, time // 40)), range(80)))
    assert colours == [(time, 255 * (time // 40), 0) for time in range(80)]


def test_another_value_or_file_is_another_scene(server):
    assert centre(still(server, CLOCK, 7)) == (7, 0, 0)
    assert centre(still(server, CLOCK, 7, green=1)) == (7, 255, 0)
    assert centre(still(server, CLOCK.replace(", 0, 1)", ", 1, 1)"), 7, green=1)) == (7, 255, 255)


def test_a_load_that_looked_at_its_time_serves_no_other(server):
    warnings = [still(server, LATE, time).headers["Shadercast-Warning"] for time in (0.5, 0.5, 2, 0.25)]
    assert [warning and warning.split(";")[0] for warning in warnings] == [
        "nothing is drawn at time 0.5", "nothing is drawn at time 0.5", None, "nothing is drawn at time 0.25"]


def test_a_still_is_in_the_metrics_as_soon_as_it_has_arrived(server):
    before = server.metric("shadercast_frames_total")
    still(server, CLOCK, 1)
    assert server.metric("shadercast_frames_total") == before + 1
