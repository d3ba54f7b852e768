"""Particle systems as a whole: time, seeds, staging, shaders, warnings and limits."""
import io
import os
import random

import numpy as np
import pytest
from PIL import Image

from particles import (Effects, area, at, between, bursts, centre, cloud, constant, fade, on, plain, points, ramp,
                       steadily, system)
from program import inspect, refusal, render, render_frames, run_render
from projects import CUBE, camera, drawn, game_object, material
from samples import png
from serialised import BUILT_IN_EXTRAS, Ref, Saved
from unity_clips import anim, curve

FOUNTAIN = system({"startSpeed": between(1, 2), "startSize": .1, "startLifetime": between(1, 2)}, looping=True,
                  lengthInSec=1.5, EmissionModule=steadily(100), ShapeModule=on(type=0), NoiseModule=on(),
                  TrailModule=on(ratio=.1))
SWELLING = system({"startLifetime": .5}, SizeModule=on(curve=ramp(0, 50)))
SMALL = {"width": 48, "height": 48}


def placed(part, time=0, **fields):
    project = Effects()
    return project.request(game_object(10, "Effect", part, project.renderer()), time, **fields)


def staged(part, **fields):
    return SMALL | {"mesh": "Assets/Test.prefab"} | fields, placed(part)[1]


def test_a_frame_is_the_still_at_its_time_with_any_workers():
    frames = render_frames(*placed(FOUNTAIN, 1, frames=4, fps=4))
    assert all(np.array_equal(frames[i], render(*placed(FOUNTAIN, 1 + i / 4), "--workers", 1)) for i in (1, 3))
    assert not np.array_equal(frames[0], frames[1])


@pytest.mark.parametrize("time", [3600, 1e8])
def test_a_loop_is_as_full_after_any_time(time):
    assert area(render(*placed(FOUNTAIN, time))) == pytest.approx(area(render(*placed(FOUNTAIN, 5))), rel=.4)


def test_seeds_come_from_the_request_and_from_the_file():
    def picture(saved=None, **fields):
        part = cloud(20, ShapeModule=on(type=0), autoRandomSeed=saved is None, randomSeed=saved or 0)
        return render(*placed(part, **fields)).tobytes()

    assert picture() == picture(seed=0)
    assert len({picture(), picture(seed=1), picture(7), picture(8), picture(7, seed=1)}) == 5


def test_prewarm_and_replay_move_the_systems_clock():
    part = system({"startLifetime": 1}, VelocityModule=on(x=constant(2)))
    assert centre(render(*placed(part, 3, particles={"prewarm": .5, "replay": 1.5}))) == [1, 0]


def test_a_staged_effect_is_framed_at_its_fullest_on_a_dark_background():
    picture = render(*staged(SWELLING), "--strict")
    lit = picture[..., 0] > 200
    assert .3 < lit.mean() < .9 and picture[0, 0, :3].max() < 50
    assert not (lit[0].any() or lit[-1].any() or lit[:, 0].any() or lit[:, -1].any())


def test_a_dark_effect_gets_a_light_background():
    assert render(*staged(system({"startColor": plain(0, 0, 0, 1)})))[0, 0, :3].min() > 150


@pytest.mark.parametrize("part", [SWELLING, FOUNTAIN, system({"startColor": plain(0, 0, 0, 1)})])
def test_the_scene_that_inspect_reports_gives_the_same_picture(part):
    request, files = staged(part)
    assert np.array_equal(render(inspect(request, files)["scene"] | SMALL, files), render(request, files))


@pytest.mark.parametrize("part, frames", [(SWELLING, 5), (FOUNTAIN, 15)])
def test_an_animation_lasts_one_cycle(part, frames):
    assert f"{frames}" in refusal(*staged(part, format="gif", fps=10), "--max-frames", frames - 1)


@pytest.mark.parametrize("loops, least, most", [(False, 1, 1.4), (True, 4, 4)])
def test_only_an_effect_that_ends_is_replayed_as_soon_as_it_has_gone_from_view(loops, least, most):
    gone_after_a_second = on(gradient=fade((1, 1, 1, 1), (1, 1, 1, 0), atime1=65535 // 4))
    part = system({"startLifetime": 4}, looping=loops, lengthInSec=4., ColorModule=gone_after_a_second)
    animation = Image.open(io.BytesIO(run_render(*staged(part, format="apng", fps=10)).stdout))
    assert least <= animation.n_frames / 10 <= most


def test_sparks_that_fly_far_do_not_shrink_an_effect_to_a_speck():
    project = Effects()
    sparks = system({"startSize": .1, "startSpeed": 50}, EmissionModule=steadily(40), ShapeModule=on(type=0))
    objects = [*game_object(10, "Glow", system({"startSize": 2}), project.renderer()),
               *game_object(20, "Sparks", sparks, project.renderer(), parent=10)]
    assert (render(SMALL | {"mesh": "Assets/Test.prefab"}, project.request(objects)[1])[..., 0] > 200).mean() > .2


def test_debris_that_falls_for_ever_does_not_shrink_an_effect_to_a_speck():
    debris = system({"startLifetime": 15, "startSpeed": 5, "gravityModifier": 1}, EmissionModule=bursts((0, 50)),
                    ShapeModule=on(type=0))
    assert (render(*staged(debris))[..., 0] > 200).mean() > .01


def test_a_particle_material_is_shown_on_its_system():
    files = placed(system({"startColor": plain(0, 1, 0, 1)}))[1]
    assert list(render(SMALL | {"material": {"mat": "Assets/Paint.mat"}}, files)[24, 24, :3]) == [0, 255, 0]


def test_in_a_scene_a_system_may_wait_for_a_script():
    project = Effects()
    for plays in (True, False):
        objects = camera() + game_object(10, "Effect", system({"startSize": 2}, playOnAwake=plays), project.renderer())
        assert render(*project.scene_request(objects))[8, 8, 0] == 255 * plays


def soft_scene(project, worn, **fields):
    """A white particle half a unit before a blue wall."""
    objects = (camera(orthographic=False, **{"field of view": 10.}) + game_object(10, "Wall", *drawn(project.wall)) +
               game_object(20, "Effect", system(), project.renderer(m_Materials=[worn]), at=(0, 0, -.5)))
    return render(*project.scene_request(objects, color_space="gamma", lights=[], ambient="#000000", **fields))[8, 8, 0]


BLENDED = {"_SrcBlend": 5., "_DstBlend": 10., "_ZWrite": 0.}
SOFT = BLENDED | {"_SoftParticlesEnabled": 1., "_SoftParticlesFarFadeDistance": 1.}
STANDARD_UNLIT, URP_UNLIT = Ref(211, BUILT_IN_EXTRAS), Ref(4800000, "0406db5a14f94604a8c57ccfbc9f3b46")


def with_keywords(saved, keywords, **fields):
    return Saved(21, saved.id, "Material", saved.fields | {"m_ShaderKeywords": keywords, "m_CustomRenderQueue": 3000,
                                                           **fields})


@pytest.mark.parametrize("shader, values, keywords, wall", [
    (Ref(203, BUILT_IN_EXTRAS), {}, "", Ref(46, BUILT_IN_EXTRAS)),
    (STANDARD_UNLIT, SOFT, "_ALPHABLEND_ON _FADING_ON", Ref(46, BUILT_IN_EXTRAS)),
    (URP_UNLIT, SOFT | {"_Surface": 1., "_SoftParticleFadeParams": {"r": 0., "g": 1., "b": 0., "a": 0.}},
     "_SOFTPARTICLES_ON _SURFACE_TYPE_TRANSPARENT", Ref(4800000, "933532a4fcc9baf4fa0491de14d08ed7"))])
def test_soft_particles_fade_by_their_distance_from_a_surface(shader, values, keywords, wall):
    project = Effects()
    black = {"r": 0., "g": 0., "b": 0., "a": 1.}
    project.wall = project.add("Wall.mat", [material(wall, _Color=black, _BaseColor=black)], 2100000)
    worn = project.add("Soft.mat", [with_keywords(material(shader, **values), keywords)], 2100000)
    assert soft_scene(project, worn) == pytest.approx(128, abs=6)


@pytest.mark.parametrize("shader, keyword, texture", [(STANDARD_UNLIT, "_REQUIRE_UV2", "_MainTex"),
                                                      (Ref(209, BUILT_IN_EXTRAS), "", "_MainTex"),
                                                      (URP_UNLIT, "_FLIPBOOKBLENDING_ON", "_BaseMap")])
def test_flipbook_frames_blend(shader, keyword, texture):
    project = Effects()
    sheet = project.add("Sheet.png", png(*[(255, 0, 0)] * 4, *[(0, 255, 0)] * 4), 2800000)
    saved = {"m_TexEnvs": [{texture: {"m_Texture": sheet}}]}
    worn = with_keywords(material(shader), keyword, m_SavedProperties=saved)
    project.paint = project.add("Flip.mat", [worn], 2100000)
    part = system({"startSize": 4}, UVModule=on(tilesX=2, tilesY=1, frameOverTime=ramp(0, 1)))
    look = {"m_UseCustomVertexStreams": True, "m_VertexStreams": bytes([0, 3, 4, 5, 8])}
    assert at(project.draw(part, .5, look)) == pytest.approx([191, 64, 0], abs=2)


@pytest.mark.parametrize("disabled, level", [("ALWAYS", 128), ("SRPDefaultUnlit", 0)])
def test_urp_has_its_own_name_for_an_untagged_pass(disabled, level):
    project = Effects()
    worn = with_keywords(material(URP_UNLIT, _Surface=1., **BLENDED), "", disabledShaderPasses=[disabled])
    project.paint = project.add("Smoke.mat", [worn], 2100000)
    assert at(project.draw(system({"startColor": plain(1, 1, 1, .5)}))) == pytest.approx([level] * 3, abs=1)


def test_distortion_shows_what_is_beside_it():
    """Its normal leans right, and moves what is behind by a quarter of the view."""
    project = Effects()
    lean = project.add("Lean.png", png((255, 128, 128)), 2800000, "TextureImporter:\n  textureType: 1\n")
    saved = {"m_TexEnvs": [{"_BumpMap": {"m_Texture": lean}}],
             "m_Floats": [{"_DistortionStrength": 2.5}, {"_DistortionBlend": 1.}]}
    worn = with_keywords(material(STANDARD_UNLIT), "EFFECT_BUMP", m_SavedProperties=saved)
    project.paint = project.add("Haze.mat", [worn], 2100000)
    objects = (game_object(10, "Haze", system(), project.renderer()) +
               game_object(20, "Mark", *drawn(project.green), parent=10, at=(2, 0, 1)))
    assert at(render(*project.request(objects), "--strict")) == [0, 255, 0]


def test_a_sheet_of_sprites_gives_its_picture_to_the_material():
    project = Effects()
    sprite = project.add("Dot.png", png((0, 0, 255)), 21300000, "TextureImporter:\n  spriteMode: 1\n")
    assert at(project.draw(system(UVModule=on(mode=1, sprites=[{"sprite": sprite}])))) == [0, 0, 255]


def test_a_lit_particle_is_lit():
    project = Effects()
    project.paint = project.add("Lit.mat", [material(Ref(210, BUILT_IN_EXTRAS))], 2100000)
    assert min(at(project.draw(system()))) > 100


def test_a_clip_starts_a_system_when_it_switches_it_on():
    project = Effects()
    switch = curve("Effect", 1, "m_IsActive", (0, 0), (1, 1), (4, 1))
    for key in switch["curve"]["m_Curve"]:
        key["inSlope"] = key["outSlope"] = float("inf")
    project.add("On.anim", anim(4, m_FloatCurves=[switch]))
    part = system(VelocityModule=on(x=constant(1)))
    objects = game_object(10, "Root") + game_object(20, "Effect", part, project.renderer(), parent=10, m_IsActive=False)
    before, after = (render(*project.request(objects, time, {"animation": "Assets/On.anim"})) for time in (.5, 3))
    assert area(before) == 0 and centre(after) == [2, 0]


def test_a_prefab_that_is_saved_switched_off_is_shown():
    assert area(Effects().draw(system(), place={"m_IsActive": False})) == 1


def test_a_staged_still_of_a_gap_says_so():
    pulse = system({"startLifetime": .2}, looping=True, lengthInSec=2.)
    assert render(*staged(pulse, time=1))[..., :3].max() < 50 < render(*staged(pulse))[..., :3].max()
    assert "fullest at time 0" in inspect(*staged(pulse, time=1))["warnings"][0]


def test_skipped_modules_are_named_and_the_rest_is_drawn():
    part = system(CollisionModule=on(), LightsModule=on(), ExternalForcesModule=on(), TriggerModule=on())
    said = " ".join(inspect(*placed(part))["warnings"])
    assert all(f"{name} module" in said for name in ("Collision", "Lights", "External Forces", "Triggers"))
    assert area(render(*placed(part))) == 1


@pytest.mark.parametrize("fields, words", [({"emitterVelocityMode": 2}, "custom emitter velocity"),
                                           ({"TrailModule": on(textureMode=4)}, "Static texture mode")])
def test_skipped_settings_are_named(fields, words):
    assert words in inspect(*placed(system(**fields)))["warnings"][0]


@pytest.mark.parametrize("has_mesh", [False, True])
def test_a_stop_action_is_named_if_it_would_take_a_mesh_away(has_mesh):
    project = Effects()
    objects = (game_object(10, "Effect", system(stopAction=2), project.renderer()) +
               game_object(20, "Shell", *drawn(project.red), parent=10, m_IsActive=has_mesh))
    assert ("Stop Action" in " ".join(inspect(*project.request(objects))["warnings"])) == has_mesh


@pytest.mark.parametrize("others", [(), drawn()])
def test_a_system_that_needs_movement_says_so(others):
    project = Effects()
    part = system(EmissionModule=on(rateOverDistance=constant(5)))
    files = project.request(game_object(10, "Effect", part, project.renderer(), *others))[1]
    (said,) = inspect(SMALL | {"mesh": "Assets/Test.prefab"}, files)["warnings"]
    assert "nothing is drawn" in said and "as they move" in said


def test_the_limits_count_the_particles_that_are_really_born():
    assert len(points(render(*placed(cloud(100)), "--max-particles", 100))[0]) == 1
    assert "--max-particles" in refusal(*placed(cloud(101)), "--max-particles", 100)
    assert "--max-particles" in refusal(*placed(system({"maxNumParticles": 2 ** 31 - 1}, EmissionModule=steadily(1e9))))
    assert "--max-triangles" in refusal(*placed(cloud(101)), "--max-triangles", 200)
    assert "--max-memory" in refusal(*placed(cloud(100000)), "--max-memory", 48 << 20)


def spoiled(value, chance):
    if isinstance(value, dict):
        return {key: spoiled(item, chance) for key, item in value.items()}
    if isinstance(value, list):
        return [spoiled(item, chance) for item in value]
    is_hit = isinstance(value, (int, float)) and not isinstance(value, bool) and chance.random() < .08
    return chance.choice([0, -1, 3, 1e-30, 1e30, -1e30, 2 ** 40, "NaN", "Infinity", "x"]) if is_hit else value


@pytest.mark.parametrize("seed", range(int(os.environ.get("SHADERCAST_PARTICLE_SEEDS", 12))))
def test_absurd_numbers_are_drawn_or_refused(seed):
    chance, project, xyz = random.Random(seed), Effects(), {"x": ramp(0, 1), "y": between(0, 1), "z": constant(1)}
    fields = FOUNTAIN[2] | {
        "simulationSpeed": 1., "startDelay": constant(0), "ringBufferMode": 0, "ForceModule": on(**xyz),
        "EmissionModule": bursts((0, 9), cycleCount=2, repeatInterval=.5) | {"rateOverTime": ramp(9, 20),
                                                                             "rateOverDistance": constant(2)},
        "ShapeModule": on(type=seed % 21, radius=1., arc={"value": 90., "mode": seed % 4, "spread": .1, "speed": 1.}),
        "VelocityModule": on(orbitalX=constant(1), radial=constant(1), speedModifier=ramp(1, 2), **xyz),
        "ClampVelocityModule": on(dampen=.1, drag=constant(1)), "NoiseModule": on(frequency=1., octaves=2),
        "UVModule": on(tilesX=2, tilesY=2, cycles=1., frameOverTime=ramp(0, 1), timeMode=seed % 3, fps=9.),
        "TrailModule": on(mode=seed % 2, lifetime=constant(.3), dieWithParticles=False, minVertexDistance=.1),
        "SubModule": on(subEmitters=[{"emitter": Ref(22), "type": seed % 2 * 2, "properties": 15}])}
    look = {"m_RenderMode": seed % 5, "m_SortMode": 1, "m_Mesh": CUBE, "m_LengthScale": 1., "m_MaxParticleSize": .5}
    objects = [part for number in (10, 20) for part in game_object(
        number, "Effect", (*FOUNTAIN[:2], spoiled(fields, chance)), project.renderer(**spoiled(look, chance)))]
    request = SMALL | {"mesh": "Assets/Test.prefab", "time": chance.choice([0, 2, 1e9]), "spin": [0, 0, seed % 2]}
    assert run_render(request, project.request(objects)[1], "--max-particles", 2000).returncode in (0, 1)


def test_sub_emitters_that_multiply_or_form_a_cycle_are_bounded():
    project = Effects()
    objects = []
    for i in range(12):
        summons = on(subEmitters=[{"emitter": Ref(12 + (i + 1) % 12 * 10), "type": 0}] * 4)
        part = system({"maxNumParticles": 50}, EmissionModule=bursts((0, 50)), SubModule=summons,
                      ColorModule=on(gradient=fade((1, 1, 1, 1), (1, 1, 1, 0))))
        objects += game_object(10 + 10 * i, "Link", part, project.renderer())
    assert any("cycle" in line for line in inspect(*project.request(objects, 1))["warnings"])
