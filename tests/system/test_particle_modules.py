"""Each module of a particle system, against the rule that Unity's manual gives for it."""
import math

import numpy as np
import pytest

from particles import (UNIT, Effects, area, at, between, box, bursts, centre, cloud, constant, draw, fade, gradient,
                       looking, on, plain, points, ramp, steadily, straight, system)
from program import render
from projects import CUBE, QUAD, drawn, game_object, vector
from serialised import Ref, as_binary, as_text

RIGHTWARDS = on(x=constant(1))
HALF = math.sqrt(.5)


def near(*values, within=1 / UNIT):
    return pytest.approx(values, abs=within)


def row_of(picture):
    """The x of each speck in a row, as they were born."""
    return sorted(set(points(picture)[0]), reverse=True)


def marching(start=None, **fields):
    """Specks that go right at a unit a second, so that each one's place is its age."""
    return system({"startSize": 1 / UNIT} | (start or {}), VelocityModule=RIGHTWARDS, **fields)


# The main module.

@pytest.mark.parametrize("write", [as_text, as_binary])
def test_a_particle_has_its_size_and_colour_for_its_lifetime(write):
    part = system({"startSize": 2, "startColor": plain(1, .5, 0, 1)})
    picture = Effects(write).draw(part, 3.99, strict=True)
    assert box(picture) == [-1, -1, 1, 1] and at(picture) == [255, 128, 0]
    assert area(Effects(write).draw(part, 4.01)) == 0


def test_gravity_pulls_down_the_world_while_speed_follows_the_emitter():
    part = system({"startSpeed": 2, "gravityModifier": .5})
    picture = draw(part, 1, place={"turn": (0, HALF, 0, HALF)})
    assert centre(picture) == near(2, -9.81 / 4)


@pytest.mark.parametrize("source, place", [(0, (2, 0)), (1, (0, 1))])
def test_gravity_is_that_of_the_projects_physics(source, place):
    project = Effects()
    project.settings("DynamicsManager", 55, m_Gravity=vector((8, 0, 0)))
    project.settings("Physics2DSettings", 19, m_Gravity=vector((0, 4)))
    part = system({"gravityModifier": .5})
    part[2]["InitialModule"]["gravitySource"] = source
    assert centre(project.draw(part, 1)) == near(*place)


def test_delay_and_simulation_speed():
    part = system(VelocityModule=RIGHTWARDS, startDelay=constant(1), simulationSpeed=2.)
    assert area(draw(part, .45)) == 0 and centre(draw(part, 1.5)) == near(2, 0)


def test_prewarm_starts_a_loop_one_cycle_in():
    fields = {"looping": True, "lengthInSec": 2., "EmissionModule": steadily(4)}
    assert np.array_equal(draw(marching(prewarm=True, **fields), .1), draw(marching(**fields), 2.1))


@pytest.mark.parametrize("mode, side", [(0, 3), (1, 1.5), (2, 1)])
def test_scaling_modes(mode, side):
    project = Effects()
    objects = game_object(10, "Root", scale=(2, 2, 2)) + game_object(
        20, "Effect", system(scalingMode=mode), project.renderer(), parent=10, scale=(1.5, 1.5, 1.5))
    assert area(render(*project.request(objects))) == side ** 2


@pytest.mark.parametrize("space, place", [(0, (0, 2)), (1, (2, 0))])
def test_only_local_particles_follow_their_emitter(space, place):
    project = Effects()
    objects = game_object(10, "Root") + game_object(20, "Effect", system(moveWithTransform=space), project.renderer(),
                                                    parent=10, at=(2, 0, 0))
    assert centre(render(*project.request(objects, 1, {"spin": [0, 0, 90]}))) == near(*place)


def test_emission_waits_while_the_system_is_full():
    part = marching({"maxNumParticles": 3, "startLifetime": 2}, EmissionModule=steadily(4))
    assert row_of(draw(part, 2)) == near(1.75, 1.5, 1.25)
    assert row_of(draw(part, 2.6)) == near(1.85, .35, .1)


def test_a_ring_buffer_keeps_particles_until_they_are_replaced():
    part = marching({"maxNumParticles": 3, "startLifetime": .1}, EmissionModule=steadily(2), ringBufferMode=1)
    assert row_of(draw(part, 3.25)) == near(1.25, .75, .25)


def test_random_between_two_constants_is_uniform():
    x, _ = points(draw(cloud(500, VelocityModule=on(x=between(1, 3), y=between(-4, 4))), 1))
    assert np.quantile(x, [0, .25, .5, .75, 1]) == near(1, 1.5, 2, 2.5, 3, within=.13)


def test_files_from_before_unity_5_6():
    sizes = {"minMaxState": 3, "scalar": 4., "minCurve": straight(.5, .5), "maxCurve": straight(.5, .5)}
    part = system({"startSize": sizes, "startColor": {"minMaxState": 0, "maxColor": {"rgba": 0xff0080ff}}},
                  EmissionModule=on(m_Type=0, rate=constant(0), m_BurstCount=1, cnt0=1, time0=.5))
    assert area(draw(part, .4)) == 0 and area(draw(part, .6)) == 4 and at(draw(part, .6)) == [255, 128, 0]


def test_an_old_rate_over_distance_has_no_bursts():
    assert area(draw(system(EmissionModule=on(m_Type=1, rate=constant(1), m_BurstCount=1, cnt0=1)), 1)) == 0


# Emission.

def test_rate_over_time_stops_with_the_duration():
    assert row_of(draw(marching(EmissionModule=steadily(2), lengthInSec=1.6), 3)) == near(2.5, 2, 1.5)


def test_a_rate_follows_its_curve():
    """The count is 4 t squared."""
    part = marching(EmissionModule=on(rateOverTime=ramp(0, 8.01)), lengthInSec=1.)
    assert row_of(draw(part, 2)) == near(*(2 - math.sqrt(count / 4) for count in (1, 2, 3, 4)))


def test_bursts_repeat_and_loop():
    part = marching(EmissionModule=bursts((.25, 1), cycleCount=2, repeatInterval=.5), looping=True, lengthInSec=2.)
    assert row_of(draw(part, 3)) == near(2.75, 2.25, .75, .25)


def test_a_burst_has_its_probability():
    part = marching(EmissionModule=bursts((0, 1), cycleCount=0, repeatInterval=1 / UNIT, probability=.25))
    assert 6 <= len(row_of(draw(part, 3.97))) <= 26


def orbiting(part, time):
    """The emitter goes round a circle of radius 2, by a quarter in each second."""
    project = Effects()
    objects = game_object(10, "Root") + game_object(20, "Effect", part, project.renderer(), parent=10, at=(2, 0, 0))
    return render(*project.request(objects, time, {"spin": [0, 0, 90]}))


def test_rate_over_distance():
    part = system({"startSize": 1 / UNIT}, EmissionModule=on(rateOverDistance=constant(2)), moveWithTransform=1)
    x, y = points(orbiting(part, 1))
    assert sorted(np.arctan2(y, x) * 2) == near(.5, 1, 1.5, 2, 2.5, 3)


@pytest.mark.parametrize("mode, place", [(0, (2, math.pi / 2)), (1, (1, 1))])
def test_inherited_velocity_is_the_initial_or_the_current_one(mode, place):
    part = system(moveWithTransform=1, InheritVelocityModule=on(m_Mode=mode, m_Curve=constant(.5)))
    assert centre(orbiting(part, 1)) == near(*place)


def test_lifetime_by_emitter_speed():
    part = system(LifetimeByEmitterSpeedModule=on(m_Curve=ramp(1, 0), m_Range=vector((0, 2 * math.pi))))
    assert area(orbiting(part, 1.9)) > 0 and area(orbiting(part, 2.1)) == 0


# Shapes.

def shape(kind, **fields):
    return on(**{"type": kind, "radius": {"value": 3.}, "arc": {"value": 360.}, **fields})


def radii(picture):
    return np.hypot(*points(picture))


@pytest.mark.parametrize("module, mean_square, least", [
    (shape(0), 9 * 2 / 5, 0), (shape(0, radiusThickness=0.), 9 * 2 / 3, 0), (shape(10), 9 / 2, 0),
    (shape(10, radiusThickness=.5), (9 + 2.25) / 2, 1.5), (shape(11), 9, 3), (shape(4), 9 / 2, 0),
    (shape(17, radius={"value": 2.}, donutRadius=1.), 4 + 1 / 4, 1)])
def test_round_shapes_are_filled_evenly(module, mean_square, least):
    found = radii(draw(cloud(400, ShapeModule=module)))
    assert np.mean(found ** 2) == pytest.approx(mean_square, rel=.08)
    assert least - .06 < found.min() and found.max() < 3.06


@pytest.mark.parametrize("module, want", [
    (shape(5, m_Scale=vector((4, 2, 1))), (-2, -1, 2, 1)), (shape(12), (-3, 0, 3, 0)),
    (shape(10, arc={"value": 90.}), (0, 0, 3, 3)), (shape(2, m_Rotation=vector((0, 90, 0))), (0, -3, 3, 3)),
    (shape(18, m_Scale=vector((2, 4, 9)), m_Position=vector((1, 0, 0))), (0, -2, 2, 2)),
    (shape(8, angle=0., length=2., radius={"value": 1.}, m_Rotation=vector((-90, 0, 0))), (-1, 0, 1, 2)),
    (shape(6, m_Mesh=QUAD, placementMode=2, m_Scale=vector((4, 2, 1))), (-2, -1, 2, 1))])
def test_a_shapes_extent(module, want):
    assert box(draw(cloud(5000, ShapeModule=module))) == near(*want, within=.2)


@pytest.mark.parametrize("module", [shape(16), shape(6, m_Mesh=CUBE, placementMode=0)])
def test_edges_and_vertices_leave_faces_empty(module):
    x, y = points(draw(cloud(500, ShapeModule=module | {"m_Scale": vector((4, 4, 4))})))
    assert np.maximum(abs(x), abs(y)).min() > 1.9


def test_a_cones_rim_leans_by_its_angle():
    part = cloud(200, {"startSpeed": 4}, ShapeModule=shape(4, radius={"value": 1.}, radiusThickness=0., angle=30.))
    assert radii(draw(part, 1)) == pytest.approx(1 + 4 * math.sin(math.pi / 6), abs=.06)


def test_arcs_spread_a_burst_or_go_round_in_time():
    spread = cloud(4, ShapeModule=shape(11, arc={"value": 360., "mode": 3}))
    assert sorted(zip(*(np.round(part) for part in points(draw(spread))))) == [(-3, 0), (0, -3), (0, 3), (3, 0)]
    late = system(EmissionModule=bursts((.5, 1)), ShapeModule=shape(11, arc={"value": 360., "mode": 1, "speed": .5}))
    assert centre(draw(late, 1)) == near(0, 3)


def test_a_burst_is_spread_from_end_to_end_of_an_edge():
    assert row_of(draw(cloud(3, ShapeModule=shape(12, radius={"value": 3., "mode": 3})))) == near(3, 0, -3)


def test_a_position_is_randomised_by_up_to_the_amount():
    """At a uniform distance in any direction, the mean square across the view is 2/9 of the amount's square."""
    found = radii(draw(cloud(200, ShapeModule=shape(0, radius={"value": 0.}, randomPositionAmount=3.))))
    assert found.max() < 3.06 and np.mean(found ** 2) == pytest.approx(2, rel=.25)


def test_a_loop_visits_each_vertex_of_a_mesh_in_turn():
    module = shape(6, m_Mesh=QUAD, m_Scale=vector((4, 4, 4)), m_MeshSpawn={"mode": 1, "speed": 1.})
    part = system(EmissionModule=bursts((0, 1), cycleCount=4, repeatInterval=.25), ShapeModule=module)
    assert area(draw(part, 1)) == 4


@pytest.mark.parametrize("takes, colour", [(True, [0, 255, 0]), (False, [255, 255, 255])])
def test_a_renderers_material_colours_particles_where_its_mesh_does_not(takes, colour):
    project = Effects()
    part = system({"startSize": 3}, ShapeModule=shape(13, m_MeshRenderer=Ref(23), m_UseMeshColors=takes))
    objects = (game_object(10, "Effect", part, project.renderer()) +
               game_object(20, "Source", *drawn(project.green, m_Enabled=False), parent=10))
    assert at(render(*project.request(objects))) == colour


# Movement.

@pytest.mark.parametrize("modules, x, y", [
    ({"VelocityModule": on(x=ramp(0, 4))}, 2, 0),
    ({"VelocityModule": on(x=constant(1), speedModifier=constant(1.5))}, 3, 0),
    ({"ForceModule": on(y=constant(1))}, 0, 2),
    ({"ForceModule": on(y=ramp(0, 6))}, 0, 1.5 * 2 ** 3 / 6),
    ({"VelocityModule": on(orbitalZ=constant(math.pi / 4), orbitalOffsetX=constant(-2))}, -2, 2),
    ({"VelocityModule": on(radial=constant(1), orbitalOffsetY=constant(1))}, 0, -2)])
def test_velocity_and_force_after_two_seconds(modules, x, y):
    assert centre(draw(system(**modules), 2)) == near(x, y)


@pytest.mark.parametrize("in_world, place", [(False, (0, 2)), (True, (2, 0))])
def test_a_velocitys_space(in_world, place):
    part = system(VelocityModule=RIGHTWARDS | {"inWorldSpace": in_world})
    assert centre(draw(part, 2, place={"turn": (0, 0, HALF, HALF)})) == near(*place)


DECAY = -30 * math.log(.9)


@pytest.mark.parametrize("limit, distance", [
    ({"magnitude": constant(1), "dampen": 1.}, 1),
    ({"magnitude": constant(1), "dampen": .1}, 1 + 3 * (1 - math.exp(-DECAY)) / DECAY),
    ({"separateAxis": True, "z": constant(2), "dampen": 1.}, 2),
    ({"drag": constant(2), "multiplyDragByParticleSize": False, "multiplyDragByParticleVelocity": False}, 4 - 1),
    ({"drag": constant(1), "multiplyDragByParticleSize": False}, math.log(1 + 4))])
def test_limit_velocity_and_drag(limit, distance):
    part = system({"startSpeed": 4}, ClampVelocityModule=on(**limit))
    assert centre(draw(part, 1, place={"turn": (0, HALF, 0, HALF)})) == near(distance, 0)


def test_noise_moves_particles_by_its_strength_on_its_axes():
    def spread(**noise):
        line = shape(5, m_Scale=vector((7, 0, 50)))
        return np.std(points(draw(cloud(400, ShapeModule=line, NoiseModule=on(frequency=.5, **noise)), .25))[1])

    assert .1 < spread(strength=constant(1)) < .25
    assert spread(strength=constant(3)) == pytest.approx(3 * spread(strength=constant(1)), rel=.25)
    assert spread(separateAxes=True, strength=constant(3), strengthY=constant(0)) == 0


def test_noise_turns_particles_in_degrees_a_second():
    """The noise is remapped to 1 everywhere."""
    noise = on(remapEnabled=True, remap=constant(1), positionAmount=constant(0), rotationAmount=constant(45))
    assert centre(draw(system(NoiseModule=noise), 2, {"m_Pivot": vector((0, 2, 0))})) == near(2, 0)


# Looks.

def test_colour_and_size_over_lifetime_multiply_the_starting_values():
    part = system({"startSize": 2, "startColor": plain(1, 1, .5, 1)}, SizeModule=on(curve=ramp(0, 2)),
                  ColorModule=on(gradient=fade((1, 0, 1, 1), (0, 1, 1, 1))))
    picture = draw(part, 1)
    assert area(picture) == 1 and at(picture) == near(191, 64, 128, within=1)


def test_a_fixed_gradient_steps_and_alpha_blends():
    part = system(ColorModule=on(gradient=fade((1, 0, 0, 1), (0, 1, 0, .5), m_Mode=1)))
    assert at(draw(part, 1)) == near(0, 128, 0, within=1)


@pytest.mark.parametrize("start, end, middle", [((0, 0, 0, 1), (1, 1, 1, 1), (99, 99, 99)),
                                                ((1, 0, 0, 1), (0, 0, 1, 1), (140, 83, 162))])
def test_a_perceptual_gradient_blends_in_oklab(start, end, middle):
    assert at(draw(system(ColorModule=on(gradient=fade(start, end, m_Mode=2))), 2)) == near(*middle, within=1)


def test_colour_size_and_rotation_by_speed():
    speeds = vector((0, 4))
    part = system({"startSpeed": 1, "size3D": True, "startSize": 2, "startSizeY": 1},
                  SizeBySpeedModule=on(curve=ramp(1, 5), range=speeds),
                  RotationBySpeedModule=on(curve=ramp(0, 2 * math.pi), range=speeds),
                  ColorBySpeedModule=on(gradient=fade((1, 0, 0, 1), (0, 1, 0, 1)), range=speeds))
    picture = draw(part, 1)
    assert box(picture) == near(-1, -2, 1, 2) and at(picture) == near(191, 64, 0, within=1)


@pytest.mark.parametrize("start, spin", [(math.pi / 2, constant(0)), (0, constant(math.pi / 4)), (0, ramp(0, math.pi))])
def test_rotation_is_clockwise_about_the_pivot(start, spin):
    part = system({"startRotation": start}, RotationModule=on(curve=spin))
    assert centre(draw(part, 2, {"m_Pivot": vector((0, 2, 0))})) == near(2, 0)


@pytest.mark.parametrize("applies, level", [(True, 128), (False, 188)])
def test_colours_are_decoded_in_a_linear_project_if_the_renderer_says(applies, level):
    part = system({"startColor": plain(.5, .5, .5, 1)})
    picture = draw(part, 0, {"m_ApplyActiveColorSpace": applies}, color_space="linear")
    assert at(picture)[0] == pytest.approx(level, abs=1)


@pytest.mark.parametrize("sheet, time, tile", [
    ({}, .1, (0, 1)), ({}, 1.1, (2, 1)), ({}, 3.9, (3, 0)), ({"cycles": 2.}, 3.1, (0, 0)),
    ({"startFrame": constant(3 / 8)}, .6, (0, 0)), ({"animationType": 1, "rowMode": 0, "rowIndex": 1}, 2.1, (2, 0)),
    ({"timeMode": 2, "fps": 10.}, .55, (1, 0))])
def test_a_texture_sheet_runs_from_the_top_left(sheet, time, tile):
    part = system({"startSize": 4}, UVModule=on(tilesX=4, tilesY=2, frameOverTime=ramp(0, 1), **sheet))
    red, green, _ = at(Effects().shaded("float2 uv : TEXCOORD0", "float3(uv, 1)").draw(part, time))
    assert (int(red / 255 * 4), int(green / 255 * 2)) == tile


def streams(*numbers):
    return {"m_UseCustomVertexStreams": True, "m_VertexStreams": bytes([0, 3, 4, *numbers])}


def test_streams_are_packed_end_to_end():
    """After the UV: the age, then three of custom data, which straddle two sets, and then the size."""
    data = on(mode0=1, vector0_0=constant(.2), vector0_1=ramp(0, 1.6))
    project = Effects().shaded("float4 a : TEXCOORD0, float4 b : TEXCOORD1", "float3(a.z + a.w, b.x, b.z)")
    picture = project.draw(system({"startSize": .8}, CustomDataModule=data), 1, streams(21, 33, 12))
    assert at(picture) == near(255 * .45, 255 * .4, 255 * .8, within=1)


def test_streams_that_are_skipped_keep_their_places():
    """The packed colour has two numbers and the axis three, so the size is the eighth."""
    project = Effects().shaded("float4 b : TEXCOORD1", "b.w")
    assert at(project.draw(system({"startSize": .8}), 0, streams(47, 48, 12))) == [204] * 3


def test_flipbook_streams_give_the_next_frame_and_the_blend():
    part = system({"startSize": 4}, UVModule=on(tilesX=4, tilesY=1, frameOverTime=ramp(0, 1)))
    project = Effects().shaded("float4 a : TEXCOORD0, float b : TEXCOORD1", "float3(a.x, a.z, b)")
    assert at(project.draw(part, 1.25, streams(5, 8))) == near(255 * 1.5 / 4, 255 * 2.5 / 4, 255 / 4, within=2)


# Renderers.

def test_a_stretched_billboard_trails_behind_by_its_size_and_speed():
    look = {"m_RenderMode": 1, "m_LengthScale": 2., "m_VelocityScale": .5}
    assert box(draw(system(VelocityModule=on(x=constant(2))), 1, look)) == near(-1, -.5, 2, .5)


@pytest.mark.parametrize("look, want", [({}, 4), ({"m_RenderAlignment": 1}, 4 * .8), ({"m_RenderMode": 2}, 2 * .6),
                                        ({"m_RenderMode": 3}, 2 * .8), ({"m_RenderMode": 5}, 0)])
def test_which_way_a_billboard_faces(look, want):
    assert area(draw(system({"startSize": 2}), 0, look, **looking(0, 6, -8))) == pytest.approx(want, rel=.09)


def test_a_billboard_is_held_to_a_share_of_the_view():
    assert area(draw(system({"startSize": 100}), 0, {"m_MaxParticleSize": .25})) == 4
    assert area(draw(system({"startSize": .01}), 0, {"m_MinParticleSize": .125})) == 1


def test_a_mesh_particle_is_scaled_and_turned():
    start = {"size3D": True, "startSize": 1, "startSizeY": 2, "startSizeZ": 4, "rotation3D": True,
             "startRotationY": math.pi / 2}
    assert box(draw(system(start), 0, {"m_RenderMode": 4, "m_Mesh": CUBE})) == near(-2, -1, 2, 1)


@pytest.mark.parametrize("order, speed, oldest_shows", [(0, -1, False), (1, -1, True), (1, 1, False), (2, 1, True),
                                                        (3, -1, False)])
def test_sorting(order, speed, oldest_shows):
    part = system({"startSpeed": speed, "startColor": fade((1, 0, 0, 1), (0, 0, 1, 1))},
                  EmissionModule=bursts((0, 1), (1, 1)))
    assert (at(draw(part, 2, {"m_SortMode": order})) == [255, 0, 0]) == oldest_shows


def test_sorting_fudge_orders_systems():
    project = Effects()
    red, blue = (system({"startColor": plain(*rgb, 1)}) for rgb in ((1, 0, 0), (0, 0, 1)))
    objects = (game_object(10, "Far", red, project.renderer(m_SortingFudge=-5.)) +
               game_object(20, "Near", blue, project.renderer(), parent=10, at=(0, 0, -1)))
    assert at(render(*project.request(objects))) == [255, 0, 0]


# Sub-emitters, trails and lines.

def family(event, child, time, properties=0):
    project = Effects()
    summons = on(subEmitters=[{"emitter": Ref(22), "type": event, "properties": properties}])
    parent = system({"startLifetime": 2, "startColor": plain(0, 1, 0, 1)}, VelocityModule=RIGHTWARDS, SubModule=summons)
    objects = (game_object(10, "Rocket", parent, project.renderer(m_RenderMode=5)) +
               game_object(20, "Sparks", child, project.renderer(), parent=10))
    return render(*project.request(objects, time))


def test_a_sub_emitter_bursts_where_its_parent_dies():
    child = system(VelocityModule=on(y=constant(1)))
    assert area(family(2, child, 1.9)) == 0 and centre(family(2, child, 3)) == near(2, 1)
    assert at(family(2, child, 2, properties=1), 2) == [0, 255, 0]


def test_a_death_sets_off_only_the_first_burst():
    child = system(VelocityModule=on(y=constant(1)), EmissionModule=bursts((0, 1), (1, 1)))
    assert area(family(2, child, 4)) == 1


def test_a_sub_emitters_lifetime_follows_its_parents_speed():
    child = system({"startLifetime": 1}, LifetimeByEmitterSpeedModule=on(m_Curve=ramp(1, 5), m_Range=vector((0, 2))))
    assert area(family(0, child, 2.9)) == 1 and area(family(0, child, 3.1)) == 0


@pytest.mark.parametrize("mode, x", [(0, 3), (1, 2)])
def test_a_sub_emitter_inherits_its_parents_velocity(mode, x):
    """The parent stops at its death."""
    assert centre(family(0, system(InheritVelocityModule=on(m_Mode=mode, m_Curve=constant(1))), 3)) == near(x, 0)


@pytest.mark.parametrize("emission", [steadily(1.6), on(rateOverDistance=constant(1.6))])
def test_a_sub_emitter_follows_its_parent_while_that_lives(emission):
    assert row_of(family(0, system({"startSize": 1 / UNIT}, EmissionModule=emission), 3.5)) == near(1.875, 1.25, .625)


def test_a_trail_covers_its_share_of_the_life_and_narrows_from_its_head():
    trail = on(lifetime=constant(.5), widthOverTrail=ramp(1, 0), colorOverTrail=fade((1, 0, 0, 1), (0, 0, 1, 1)))
    picture = draw(system(VelocityModule=RIGHTWARDS, TrailModule=trail), 3, {"m_RenderMode": 5})
    assert box(picture) == near(1, -.5, 3, .5, within=.15) and area(picture) == pytest.approx(1, rel=.05)
    assert at(picture, 2.5) == near(191, 0, 64, within=6)


@pytest.mark.parametrize("dies, want", [(True, 0), (False, 1)])
def test_a_trail_may_outlive_its_particle(dies, want):
    part = system({"startLifetime": 2}, VelocityModule=RIGHTWARDS, TrailModule=on(dieWithParticles=dies))
    assert area(draw(part, 3, {"m_RenderMode": 5})) == want


@pytest.mark.parametrize("mode, u", [(0, .25), (1, .5), (4, .5)])
def test_a_trails_texture_is_stretched_or_tiled(mode, u):
    part = system(VelocityModule=RIGHTWARDS, TrailModule=on(textureMode=mode))
    picture = Effects().shaded("float2 uv : TEXCOORD0", "uv.x").draw(part, 2, {"m_RenderMode": 5})
    assert at(picture, 1.5)[0] == pytest.approx(255 * u, abs=10)


def test_a_ribbon_joins_particles_by_age():
    part = system(VelocityModule=RIGHTWARDS, EmissionModule=steadily(1), TrailModule=on(mode=1))
    assert box(draw(part, 3.5, {"m_RenderMode": 5})) == near(.5, -.5, 2.5, .5)


def test_a_ribbon_may_start_at_its_emitter():
    part = system(VelocityModule=RIGHTWARDS, TrailModule=on(mode=1, attachRibbonsToTransform=True))
    assert box(draw(part, 2, {"m_RenderMode": 5})) == near(0, -.5, 2, .5)


@pytest.mark.parametrize("splits", [False, True])
def test_ribbons_may_be_split_by_parent(splits):
    """Two parents go up, from the left and from the right."""
    project = Effects()
    parent = system(EmissionModule=bursts((0, 2)), ShapeModule=shape(11, arc={"value": 360., "mode": 3}),
                    VelocityModule=on(y=constant(1)), SubModule=on(subEmitters=[{"emitter": Ref(22), "type": 0}]))
    child = system(EmissionModule=steadily(4), TrailModule=on(mode=1, splitSubEmitterRibbons=splits))
    objects = (game_object(10, "Pair", parent) + game_object(20, "Tail", child, project.renderer(m_RenderMode=5)))
    x, _ = points(render(*project.request(objects, 2)))
    assert (abs(x).min() > 2) == splits


def line(*places, **fields):
    project = Effects()
    parameters = {"widthMultiplier": 1., "colorGradient": gradient((1, 0, 0, 1), (0, 1, 0, 1))} | fields.pop("look", {})
    part = 120, "LineRenderer", {"m_Materials": [project.paint], "m_Positions": [vector(place) for place in places],
                                 "m_Parameters": parameters, **fields}
    return render(*project.request(game_object(10, "Line", part), 0, {"position": [0, 2, 0]}), "--strict")


def test_a_line_renderer():
    ends = (-2, 0, 0), (2, 0, 0)
    assert box(line(*ends)) == [-2, -.5, 2, .5] and at(line(*ends), 1) == near(64, 191, 0, within=3)
    assert box(line(*ends, m_UseWorldSpace=False)) == [-2, 1.5, 2, 2.5]
    assert area(line(*ends, look={"numCapVertices": 8})) == pytest.approx(4 + math.pi / 4, rel=.02)
    corners = (-2, -2, 0), (2, -2, 0), (2, 2, 0)
    assert any(at(line(*corners, m_Loop=True))) and not any(at(line(*corners)))


def test_a_trail_renderer_follows_its_node():
    project = Effects()
    part = 96, "TrailRenderer", {"m_Materials": [project.paint], "m_Time": 1., "m_Parameters": {"widthMultiplier": .5}}
    objects = game_object(10, "Root") + game_object(20, "Tip", part, parent=10, at=(2, 0, 0))
    assert box(render(*project.request(objects, 2, {"spin": [0, 0, 90]}))) == near(-2.25, 0, 0, 2.25, within=.1)
