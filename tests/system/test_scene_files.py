"""Scene files: cameras, lights, settings, baked light and volumes, and what a request lays over them."""
import random
import re

import numpy as np
import pytest

from program import ROOT, inspect, refusal, render, render_frames, run, run_render, write_files
from projects import (BLACK, BLUE, CUBE, DEFAULT_SKY, GREEN, RED, SPHERE, SPRITE_MATERIAL, STANDARD, Project, camera,
                      colour, drawn, game_object, instance, material, script, shown, vector)
from samples import png, zipped
from serialised import BUILT_IN_EXTRAS, Ref, Saved, as_binary, as_text
from unity_clips import anim, controller, curve
from service import Server, multipart

URP_CAMERA, URP_VOLUME = "a79441f348de89743a2939f4d699eac1", "172515602e62fb746b5d573b38a5fe58"
WILD = ["0", "-1", "NaN", "1e38", "-Infinity", "1e-40", "99999999999"]
POST_LAYER, POST_VOLUME = "948f4100a11a5c24981795d21301da5c", "8b9a305e18de0c04dbd257a21cd47087"


@pytest.fixture
def project():
    return Project()


def settings(**fields):
    return [Saved(104, 2, "RenderSettings", {"m_AmbientMode": 3, "m_AmbientSkyColor": colour(0, 0, 0), **fields})]


def light(number, rgb=(1, 1, 1), at=(0, 0, 0), **fields):
    return game_object(number, "Light", (108, "Light", {"m_Type": 1, "m_Color": colour(*rgb), **fields}), at=at)


def wall(project, **fields):
    """White and matt, so that it shows the light that falls on it."""
    matt = project.add("Matt.mat", [material(Ref(7, BUILT_IN_EXTRAS), _Color=colour(1, 1, 1))], 2100000)
    return game_object(10, "Wall", *drawn(matt, **fields), scale=(8, 8, 8))


def middle(picture):
    return tuple(int(part) for part in picture[8, 8, :3])


def encoded(light):
    return 255 * (1.055 * light ** (1 / 2.4) - .055)


@pytest.mark.parametrize("write", [as_text, as_binary])
def test_a_scene_is_drawn_through_its_main_camera(write):
    project = Project(write)
    source = project.add("Tile.prefab", game_object(10, "Tile", *drawn(project.red), at=(3, 3, 0)))
    objects = (camera(800, "Side", at=(2, 0, -10), tag="Untagged", m_Depth=-5.) + camera() +
               instance(7, source, (11, "m_LocalPosition.x", 1)))
    picture = project.scene(objects)
    assert shown(picture) == {(1, 3): RED} and picture[..., 3].min() == 255
    assert shown(project.scene(objects, camera={"name": "Side"})) == {(-1, 3): RED}
    assert inspect(*project.scene_request(objects))["cameras"] == ["Main Camera", "Side"]
    assert 'did you mean "Side"' in refusal(*project.scene_request(objects, camera={"name": "Sid"}))


def test_the_camera_has_its_clear_colour_mask_and_clip_planes(project):
    objects = (game_object(10, "Seen", *drawn(project.red)) +
               game_object(20, "Masked", *drawn(project.red), at=(1, 0, 0), m_Layer=9) +
               game_object(30, "Far", *drawn(project.red), at=(2, 0, 20)) +
               camera(m_BackGroundColor=colour(0, 0, 1), m_CullingMask={"m_Bits": 1}, **{"far clip plane": 20.}))
    colours = shown(project.scene(objects))
    assert [colours[x, 0] for x in range(3)] == [RED, BLUE, BLUE]


def test_the_request_overrides_the_scene_and_adds_to_it(project):
    objects = game_object(10, "Tile", *drawn(project.red)) + camera()
    added = {"mesh": "quad", "position": [0, 1, 0], "material": {"mat": "Green.mat"}}
    assert shown(project.scene(objects, objects=[added])) == {(0, 0): RED, (0, 1): GREEN}
    assert shown(project.scene(objects, camera={"position": [1, 0, -5]})) == {(-1, 0): RED}
    assert project.scene(objects, background="transparent")[0, 0, 3] == 0
    lit = wall(project) + light(20, (1, 0, 0)) + camera() + settings()
    assert middle(project.scene(lit)) == RED
    assert middle(project.scene(lit, lights=[{"color": "#00ff00", "rotation": [0, 0, 0]}])) == GREEN
    assert middle(project.scene(lit, lights=[], ambient="#0000ff")) == BLUE


def test_a_scene_with_no_camera_is_framed_and_a_turntable_goes_round_it(project):
    objects = game_object(10, "Box", *drawn(project.red, mesh=CUBE), at=(500, 20, 0)) + settings()
    assert middle(project.scene(objects)) == RED
    objects = (game_object(10, "Left", *drawn(project.red, mesh=CUBE), at=(-2, 0, 0)) +
               game_object(20, "Right", *drawn(project.green, mesh=CUBE), at=(2, 0, 0)) + camera())
    front, back = render_frames(*project.scene_request(objects, turntable=1, fps=2))
    assert (shown(front), shown(back)) == ({(-2, 0): RED, (2, 0): GREEN}, {(2, 0): RED, (-2, 0): GREEN})


def test_a_skybox_lights_the_scene_from_behind_a_clear_colour(project):
    sky = project.add("Sky.shader", 'Shader "Sky" { SubShader { Pass { Cull Off Color (0, 1, 0, 1) } } }', 4800000)
    chosen = settings(m_AmbientMode=0, m_SkyboxMaterial=project.add("Sky.mat", [material(sky)], 2100000))
    assert middle(render(*project.scene_request(chosen + camera(m_ClearFlags=1)))) == GREEN
    assert middle(render(*project.scene_request(chosen + camera()))) == BLACK
    assert middle(project.scene(chosen + camera() + wall(project))) == pytest.approx(GREEN, abs=2)


def test_gradient_ambient_light_and_linear_fog(project):
    gradient = settings(m_AmbientMode=1, m_AmbientSkyColor=colour(1, 0, 0), m_AmbientEquatorColor=colour(0, 1, 0),
                        m_AmbientGroundColor=colour(0, 0, 1))
    ball = project.scene(wall(project, mesh=SPHERE) + camera() + gradient)
    assert [ball[row, 8, :3].argmax() for row in (0, 8, 15)] == [0, 1, 2]
    fog = settings(m_Fog=True, m_FogMode=1, m_FogColor=colour(0, 0, 1), m_LinearFogStart=0., m_LinearFogEnd=40.)
    picture = project.scene(game_object(10, "Tile", *drawn(project.red), scale=(8, 8, 8)) + fog +
                            camera(orthographic=False, **{"near clip plane": .01}))
    assert middle(picture) == pytest.approx((encoded(.75), 0, encoded(.25)), abs=1)


def test_a_lights_culling_mask_and_a_renderers_shadow_flags(project):
    def centre(*more, **fields):
        objects = sum(more, wall(project, **fields) + camera() + settings())
        return middle(project.scene(objects, width=64, height=64)[::4, ::4])

    def blocker(casts):
        return game_object(30, "Blocker", *drawn(STANDARD, mesh=CUBE, m_CastShadows=casts),
                           at=(0, 0, -15), scale=(3, 3, 1))

    sun = light(20, (1, 0, 0), m_Shadows={"m_Type": 2, "m_Strength": 1.})
    assert centre(light(20, m_CullingMask={"m_Bits": 2})) == BLACK
    assert [centre(sun, blocker(casts)) for casts in (0, 1, 3)] == [RED, BLACK, BLACK]
    assert centre(sun, blocker(1), m_ReceiveShadows=False) == RED
    project.settings("QualitySettings", 47, m_CurrentQuality=1, m_QualitySettings=[{"shadows": 2}, {"shadows": 0}])
    assert centre(sun, blocker(1)) == RED


def test_a_lightmap_takes_the_place_of_a_baked_light(project):
    red_then_green = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\0\0\x81\0\x80\0\x7f"
    lightmap = project.add("Lightmap.hdr", red_then_green, 2800000,
                           "TextureImporter:\n  textureSettings: {filterMode: 0}\n")
    data = Saved(1120, 112000000, "LightingDataAsset", {
        "m_Lightmaps": [{"m_Lightmap": lightmap}], "m_Lights": [{"targetObject": 22, "targetPrefab": 0}],
        "m_LightmappedRendererDataIDs": [{"targetObject": 13, "targetPrefab": 7}],
        "m_LightmappedRendererData": [{"lightmapIndex": 0, "lightmapST": vector((0, 0, .75, .5))}]})
    asset = project.add("LightingData.asset", as_binary([data]), data.id)
    baked = [Saved(157, 3, "LightmapSettings", {"m_LightingDataAsset": asset})]
    objects = (instance(7, project.add("Wall.prefab", wall(project))) + light(20, (0, 0, 1), m_Lightmapping=2) +
               camera() + settings())
    assert middle(project.scene(objects)) == BLUE
    assert middle(project.scene(objects + baked)) == pytest.approx((0, encoded(.25), 0), abs=1)


def test_a_custom_reflection_probe_is_seen_in_a_mirror(project):
    mirror = project.add("Mirror.mat", [material(Ref(46, BUILT_IN_EXTRAS), _Metallic=1., _Glossiness=1.)], 2100000)
    probe = {"m_Mode": 2, "m_CustomBakedTexture": project.add("Room.png", png(*[GREEN] * 6), 8900000)}
    objects = game_object(10, "Mirror", *drawn(mirror), scale=(8, 8, 8)) + camera() + settings()
    assert middle(project.scene(objects)) == BLACK
    objects += game_object(20, "Probe", (215, "ReflectionProbe", probe))
    assert middle(project.scene(objects)) == pytest.approx(GREEN, abs=2)


def use_urp(project, *features):
    renderer = project.add("Renderer.asset", [
        Saved(114, 1, "MonoBehaviour", {"m_RendererFeatures": [Ref(2)] * len(features)}),
        *(Saved(114, 2, "MonoBehaviour", {"m_Name": name}) for name in features)], 1)
    asset = Saved(114, 1, "MonoBehaviour", script("bf2edee5c58d82540a51f03df9d42094", m_RendererDataList=[renderer])[2])
    project.settings("GraphicsSettings", 30, m_CustomRenderPipeline=project.add("Pipeline.asset", [asset], 1))


def volume(project, number, is_urp, effect, values, *more, **fields):
    names = ("components", "m_OverrideState", "m_Value") if is_urp else ("settings", "overrideState", "value")
    saved = {"m_Name": effect, **{name: {names[1]: True, names[2]: value} for name, value in values.items()}}
    profile = project.add(f"Profile{number}.asset", [Saved(114, 1, "MonoBehaviour", {names[0]: [Ref(2)]}),
                                                     Saved(114, 2, "MonoBehaviour", saved)], 1)
    own = script(URP_VOLUME if is_urp else POST_VOLUME, sharedProfile=profile, **fields)
    return game_object(number, "Volume", own, *more)


@pytest.mark.parametrize("is_urp", [True, False])
def test_volumes_blend_by_priority_weight_and_distance(project, is_urp):
    if is_urp:
        use_urp(project)

    def exposure(number, stops, *more, **fields):
        effect = "ColorAdjustments" if is_urp else "ColorGrading"
        return volume(project, number, is_urp, effect, {"postExposure": stops}, *more, **fields)

    box = (65, "BoxCollider", {"m_Size": vector((2, 2, 16))})
    volumes = (game_object(10, "Tile", *drawn(project.red), at=(3, 3, 0)) +
               exposure(20, -3., priority=2., weight=.5) + exposure(30, -1., priority=1.) +
               exposure(40, 5., box, priority=3., isGlobal=False, blendDistance=1.))
    white = {"m_BackGroundColor": colour(1, 1, 1)}
    assert middle(project.scene(volumes + camera(**white))) == (255,) * 3
    layer = script(URP_CAMERA if is_urp else POST_LAYER, m_RenderPostProcessing=True)
    graded = camera(900, "Main Camera", layer, **white)
    assert middle(project.scene(volumes + graded)) == pytest.approx((encoded(.25),) * 3, abs=2)


def test_features_effects_and_cameras_that_are_skipped_are_named(project):
    use_urp(project, "Outlines")
    blur = script(project.add("Blur.cs", "").guid, material=project.red)
    objects = (camera(900, "Main Camera", script(URP_CAMERA, m_RenderPostProcessing=True), blur) +
               camera(800, "Weapon", script(URP_CAMERA, m_CameraType=1), tag="Untagged") +
               volume(project, 20, True, "FilmGrain", {"intensity": .5}) +
               volume(project, 30, True, "MotionBlur", {"intensity": 0.}) +
               game_object(10, "Tile", *drawn(project.red)))
    said = inspect(*project.scene_request(objects))["warnings"]
    expected = ("Outlines", "Blur.cs", "Weapon", "FilmGrain")
    assert [sum(word in line for line in said) for word in expected] == [1] * len(said)


def test_the_command_line_takes_a_scene_and_a_prefab(project, tmp_path):
    project.add("Level.unity", game_object(10, "Box", *drawn(project.red, mesh=CUBE)) + camera())
    project.add("Box.prefab", game_object(10, "Box", *drawn(project.green, mesh=CUBE)))
    write_files(tmp_path, project.files)
    for name, expected in (("Level.unity", RED), ("Box.prefab", GREEN)):
        done = run("render", tmp_path / "Assets" / name, "--width", 16, "--height", 16, "--format", "rgba", "-o", "-")
        assert middle(np.frombuffer(done.stdout, np.uint8).reshape(16, 16, 4)) == expected


def test_the_service_draws_a_scene_from_a_zip(project):
    project.add("Level.unity", game_object(10, "Box", *drawn(project.red, mesh=CUBE)) + camera())
    form = multipart(("bundle", "Game.zip", zipped(project.files)), ("scene", None, "Level.unity"))
    with Server() as server:
        assert middle(server.post("/v1/render?width=16&height=16", *form).picture()) == RED
        assert server.post("/v1/inspect", *form).json()["scenes"] == ["Assets/Level.unity"]


def test_limits_on_objects_and_lights_name_their_flags(project):
    request, files = project.scene_request(light(10) + light(20) + camera())
    assert "--max-lights" in refusal(request, files, "--max-lights", 1)
    assert "--max-objects" in refusal(request, files, "--max-objects", 2)
    assert render(request, files, "--max-lights", 2, "--max-objects", 3).shape == (16, 16, 4)


@pytest.mark.parametrize("seed", range(8))
def test_wild_numbers_in_a_scene_harm_nothing(project, seed):
    lamp = {"m_Type": 0, "m_Range": 9., "m_SpotAngle": 40., "m_Intensity": 1., "m_Shadows": {"m_Type": 2, "m_Bias": .1}}
    objects = (wall(project, m_CastShadows=1) + light(20, at=(0, 0, -3), **lamp) + light(30, m_Shadows={"m_Type": 1}) +
               camera(**{"field of view": 50., "near clip plane": 1., "far clip plane": 50.}) +
               game_object(40, "Probe", (215, "ReflectionProbe", {"m_Mode": 1, "m_BoxSize": vector((9, 9, 9))})) +
               settings(m_Fog=True, m_FogMode=2, m_FogDensity=.1, m_SkyboxMaterial=DEFAULT_SKY))
    chance = random.Random(seed)
    wild = re.sub(r"(?<!ID: )(?<=: )-?[\d.]+(?=[,}\n])",
                  lambda found: chance.choice(WILD) if chance.random() < .1 else found[0], as_text(objects))
    assert run_render(*project.scene_request(wild)).returncode == 0


@pytest.mark.parametrize("name", ["Scenes/Harbour.unity", "Prefabs/Lighthouse.prefab"])
def test_the_manuals_example_draws_with_no_warning(name):
    done = run("render", ROOT / "docs/examples/Harbour/Assets" / name, "--strict", "--width", 32, "--height", 32,
               "--format", "rgba", "-o", "-")
    red, green, _, _ = np.frombuffer(done.stdout, np.uint8).reshape(-1, 4).T.astype(int)
    assert done.returncode == 0 and (red > green + 60).any()


@pytest.mark.parametrize("time, share", [(0, 0), (1, 0.5), (1.5, 0.84375)])
def test_a_clip_gives_a_light_the_colour_and_intensity_that_it_could_be_saved_with(time, share):
    def lit(project, *more, **fields):
        lamp = game_object(20, "Lamp", (108, "Light", {"m_Type": 1, **fields}), *more)
        return middle(project.scene(settings() + wall(project) + lamp + camera(), time=time))

    project = Project()
    curves = [curve("", 108, "m_Intensity", (0, 0), (2, 1)), curve("", 108, "m_Color.g", (0, 1), (2, 0))]
    clip = project.add("Glow.anim", anim(2, m_FloatCurves=curves), 7400000)
    animator = 95, "Animator", {"m_Controller": project.add("Glow.controller", controller([clip]), 9100000)}
    played = lit(project, animator, m_Intensity=0.0, m_Color=colour(1, 1, 1))
    assert played == pytest.approx(lit(Project(), m_Intensity=float(share), m_Color=colour(1, 1 - share, 1)), abs=1)
    assert (played[0] > 100) == (share > 0)


def test_frames_in_which_only_a_light_and_a_tint_change_equal_their_stills():
    project = Project()
    curves = [curve("", 108, "m_Intensity", (0, 0), (1, 1)), curve("", 212, "m_Color.a", (0, 1), (1, 0))]
    clip = project.add("Glow.anim", anim(1, m_FloatCurves=curves), 7400000)
    animator = 95, "Animator", {"m_Controller": project.add("Glow.controller", controller([clip]), 9100000)}
    square = {"m_Sprite": Ref(1, "311925a002f4447b3a28927169b83ea6"), "m_Materials": [SPRITE_MATERIAL]}
    lamp = game_object(20, "Lamp", (108, "Light", {"m_Type": 1}), (212, "SpriteRenderer", square), animator,
                       at=(0, 0, -1))
    request, files = project.scene_request(settings() + wall(project) + lamp + camera())
    frames = render_frames(request | {"frames": 4, "fps": 4}, files)
    assert len({frame[8, 8].tobytes() for frame in frames}) == len({frame[2, 2].tobytes() for frame in frames}) == 4
    assert all((frame == render(request | {"time": i / 4}, files)).all() for i, frame in enumerate(frames))
