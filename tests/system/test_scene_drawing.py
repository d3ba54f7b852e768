"""How a scene file's settings are drawn: cascades, counts of lights, probes, baked light, culling and volumes."""
import numpy as np
import pytest
from program import SIDE, render, render_frames
from projects import CUBE, QUAD, STANDARD, Project, camera, colour, drawn, game_object, material, script, vector
from scenes import X, Y, assert_light, assert_stores, draw_pass, grey, quad, rgb, shader, to_linear
from scenes import material as given
from serialised import BUILT_IN_EXTRAS, Ref, Saved, as_binary

URP_CAMERA, URP_VOLUME = "a79441f348de89743a2939f4d699eac1", "172515602e62fb746b5d573b38a5fe58"
POST_LAYER, POST_VOLUME = "948f4100a11a5c24981795d21301da5c", "8b9a305e18de0c04dbd257a21cd47087"
URP_LIT = Ref(4800000, "933532a4fcc9baf4fa0491de14d08ed7")
URP_SIMPLE_LIT = Ref(4800000, "8d2bb70cbf9db8d4da26e15b26e74248")
BLACK_AIR = Saved(104, 2, "RenderSettings", {"m_AmbientMode": 3, "m_AmbientSkyColor": colour(0, 0, 0)})
LUMA = np.array([0.2126729, 0.7151522, 0.072175])
both_pipelines = pytest.mark.parametrize("is_urp", [False, True], ids=["builtin", "urp"])


class Stage(Project):
    """A project of either pipeline. Its camera sees x and y from -1 to 1, unless it is told otherwise."""

    def __init__(self, is_urp, **quality):
        super().__init__()
        self.is_urp = is_urp
        self.settings("QualitySettings", 47, m_CurrentQuality=0, m_QualitySettings=[{} if is_urp else quality])
        if is_urp:
            asset = Saved(114, 1, "MonoBehaviour", script("bf2edee5c58d82540a51f03df9d42094", **quality)[2])
            self.settings("GraphicsSettings", 30, m_CustomRenderPipeline=self.add("Pipeline.asset", [asset], 1))
        white = colour(1, 1, 1)
        matt = material(URP_SIMPLE_LIT, _BaseColor=white, _SpecColor=colour(0, 0, 0))
        self.matt = self.add("Matt.mat", [matt if is_urp else material(Ref(7, BUILT_IN_EXTRAS), _Color=white)], 2100000)
        mirror = material(URP_LIT if is_urp else Ref(46, BUILT_IN_EXTRAS), _BaseColor=white, _Metallic=1.,
                          _Glossiness=1., _Smoothness=1.)
        self.mirror = self.add("Mirror.mat", [mirror], 2100000)

    def wall(self, surface=None, size=2, **fields):
        return game_object(10, "Wall", *drawn(surface or self.matt, **fields), scale=(size, size, 1))

    def draw(self, parts, *scripts, eye=None, **fields):
        eye = camera(900, "Main Camera", *scripts, **({"orthographic size": 1.} if eye is None else eye))
        return self.scene([BLACK_AIR] + parts + eye, **{"width": SIDE, "height": SIDE} | fields)


def lamp(number, tint=(1, 1, 1), at=(0, 0, 0), yaw=0, **fields):
    turn = (0, np.sin(np.radians(yaw / 2)), 0, np.cos(np.radians(yaw / 2)))
    return game_object(number, "Light", (108, "Light", {"m_Type": 1, "m_Color": colour(*tint), **fields}), at=at,
                       turn=turn)


def shadow_profile(stage, distance=10, kind=2, strength=1.):
    """The light along a line across the edge of a shadow that covers the wall's left half, as a share of the full."""
    eye = {"orthographic": False, "field of view": 2 * np.degrees(np.arctan(1 / 10)), "at": (0, 0, -distance)}
    # The sun comes from above, so the caster can hide over the top of the view.
    sun = game_object(20, "Sun", (108, "Light", {"m_Type": 1, "m_Intensity": 0.7, "m_Shadows": {
        "m_Type": kind, "m_Strength": strength}}),
                      turn=(np.sin(np.pi / 8), 0, 0, np.cos(np.pi / 8)))
    caster = game_object(30, "Caster", *drawn(stage.matt, m_CastShadows=3), at=(-20, 2, -2), scale=(40, 40, 1))
    row = to_linear(stage.draw(stage.wall(size=80) + sun + caster, eye=eye, width=256, height=256)[128, :, 0] / 255)
    assert row[-1] > 0.3
    return row / row[-1]


def edge_width(profile):
    return np.count_nonzero((profile > 0.1) & (profile < 0.9))


def cascade_texel(distance, end, side, start=0.):
    """In pixels of shadow_profile, for a cascade that runs between these shares of the whole."""
    slope, offset = 0.1, 0.5 - np.arctan(0.1) / np.pi
    corner = 1 + 2 * slope ** 2
    depth = distance * (offset + np.sqrt(offset ** 2 + corner * (1 - 2 * offset))) / corner - 0.3
    near, far = 0.3 + start * depth, 0.3 + end * depth
    middle = (near + far) * corner / 2
    return 2 * np.hypot(far - middle, np.sqrt(2) * slope * far) / (side - 8) * 128


# A tent of radius r climbs from a tenth to nine tenths over 1.106 r.
@pytest.mark.parametrize("is_urp, quality, radius, texel", [
    (False, {"shadowCascades": 1, "shadowDistance": 40., "shadowResolution": 3}, 3.5, cascade_texel(40, 1, 1024)),
    (False, {"shadowCascades": 1, "shadowDistance": 40., "shadowResolution": 2}, 3.5, cascade_texel(40, 1, 512)),
    (False, {"shadowCascades": 2, "shadowDistance": 60., "shadowResolution": 2}, 3.5, cascade_texel(60, 1 / 3, 256)),
    (True, {"m_ShadowDistance": 40., "m_MainLightShadowmapResolution": 256}, 2.5, cascade_texel(40, 1, 256)),
    (True, {"m_ShadowDistance": 80., "m_MainLightShadowmapResolution": 256, "m_ShadowCascadeCount": 4,
            "m_SoftShadowQuality": 3}, 3.5, cascade_texel(80, 0.2, 128, 0.067)),
])
def test_a_soft_edge_is_as_wide_as_the_settings_make_it(is_urp, quality, radius, texel):
    profile = shadow_profile(Stage(is_urp, **quality))
    assert profile[:30].max() < 0.01
    assert edge_width(profile) == pytest.approx(1.106 * radius * texel, rel=0.15)


@both_pipelines
def test_hard_shadows_strength_and_distance(is_urp):
    stage = Stage(is_urp, shadowDistance=40., m_ShadowDistance=40., shadowCascades=1,
                  m_MainLightShadowmapResolution=512)
    assert edge_width(shadow_profile(stage, kind=1)) < edge_width(shadow_profile(stage)) / 2
    assert shadow_profile(stage, strength=0.75)[0] == pytest.approx(0.25, abs=0.01)
    assert shadow_profile(stage, distance=50).min() > 0.98


@pytest.mark.parametrize("origin, lens", [(0, {}), (0, {"near clip plane": 1e-3}), (2e5, {}),
                                          (0, {"orthographic": True, "orthographic size": 9.})])
@pytest.mark.parametrize("kind", [1, 2], ids=["hard", "soft"])
def test_cascades_are_drawn_wherever_they_are_seen(monkeypatch, origin, lens, kind):
    stage = Stage(False, shadowCascades=4, shadowDistance=90., shadowResolution=3)
    parts = game_object(10, "Floor", *drawn(stage.matt, mesh=CUBE), at=(origin, -3, 0), scale=(200, 1, 200))
    pillars = np.random.default_rng(3).uniform((-25, -5, 1), (25, 45, 9), (40, 3)).tolist()
    for number, (x, z, height) in enumerate(pillars):
        parts += game_object(1000 + 10 * number, "Pillar", *drawn(stage.matt, mesh=CUBE), at=(origin + x, -2, z),
                             scale=(1, height, 1))
    parts += game_object(20, "Sun", (108, "Light", {"m_Type": 1, "m_Shadows": {"m_Type": kind, "m_Strength": 1.}}),
                         turn=(0.3, 0.4, -0.1, 0.86))
    parts += camera(at=(origin, 0, -10), **{"orthographic": False} | lens)
    request = stage.scene_request([BLACK_AIR, *parts], width=450, height=250, frames=6, fps=1, camera={"orbit": 25})
    sparing = render_frames(*request, "--workers", 1)
    monkeypatch.setenv("SHADERCAST_SKIP_PASSES", "demand")
    assert (sparing == render_frames(*request)).all()
    assert len(np.unique(sparing[0, ..., 0])) > 5 and (sparing[0] != sparing[5]).any()


@pytest.mark.parametrize("is_urp, count", [(False, 1), (False, 2), (True, 1), (True, 2)])
def test_only_the_brightest_lights_are_per_pixel(is_urp, count):
    stage = Stage(is_urp, pixelLightCount=count, m_AdditionalLightsPerObjectLimit=count)
    # Neither reaches the wall's corners, which are its only vertices, with any strength.
    lamps = sum((lamp(20 + 10 * i, tint, (0, 0, -0.1), m_Type=2, m_Range=1.) for i,
                 tint in enumerate([(0.9, 0, 0), (0, 1, 0)])), [])
    red, green = stage.draw(stage.wall() + lamps)[SIDE // 2, SIDE // 2, :2]
    assert green > 200 and (red > 200 if count == 2 else red < 20)


def test_an_important_light_is_always_per_pixel():
    stage = Stage(False, pixelLightCount=0)
    assert stage.draw(stage.wall() + lamp(20, at=(0, 0, -0.1), m_Type=2, m_Range=1., m_RenderMode=1))[32, 32, 0] > 200


@both_pipelines
def test_a_realtime_probe_shows_what_is_behind_the_camera(is_urp):
    stage = Stage(is_urp)
    behind = (game_object(30, "Red", *drawn(stage.red, mesh=CUBE), at=(-10, 0, -30), scale=(20, 40, 1)) +
              game_object(40, "Blue", *drawn(stage.blue, mesh=CUBE), at=(10, 0, -30), scale=(20, 40, 1)))
    probe = game_object(20, "Probe", (215, "ReflectionProbe", {"m_Mode": 1, "m_IntensityMultiplier": 0.5}),
                        at=(0, 0, -1))
    picture = stage.draw(stage.wall(stage.mirror, 8) + behind + probe,
                         eye={"orthographic": False, "field of view": 30.})
    assert_stores(picture[abs(X) > 0.2], rgb(X < 0, 0, X > 0)[abs(X) > 0.2] / 2, 2)


@both_pipelines
@pytest.mark.parametrize("projects", [False, True])
def test_box_projection_reflects_from_where_the_surface_is(is_urp, projects):
    stage = Stage(is_urp, m_ReflectionProbeBoxProjection=True)
    far_wall = (game_object(30, "Red", *drawn(stage.red, mesh=CUBE), at=(-9.5, 0, -2.005), scale=(20, 40, 0.01)) +
                game_object(40, "Blue", *drawn(stage.blue, mesh=CUBE), at=(10.5, 0, -2.005), scale=(20, 40, 0.01)))
    box = {"m_Mode": 1, "m_BoxProjection": projects, "m_BoxSize": vector((9, 9, 4))}
    eye = {"orthographic": False, "field of view": 2 * np.degrees(np.arctan(1 / 200)), "at": (0, 0, -200),
           "near clip plane": 199.}
    picture = stage.draw(stage.wall(stage.mirror) + far_wall + game_object(20, "Probe", (215, "ReflectionProbe", box)),
                         eye=eye)
    red, away = (X < 0.5) | (not projects), abs(X - 0.5) > 0.1
    assert_stores(picture[away], rgb(red, 0, ~red)[away], 2)


def plain_probe(number, tint, x, **fields):
    """It sees only its colour, and its box is 4 wide."""
    fields |= {"m_Mode": 1, "m_ClearFlags": 2, "m_BackGroundColor": colour(*tint), "m_CullingMask": {"m_Bits": 0},
               "m_BoxSize": vector((4, 9, 9))}
    return game_object(number, "Probe", (215, "ReflectionProbe", fields), at=(x, 0, 0))


@pytest.mark.parametrize("usage, importance, blue_x, light", [
    (1, 1, 2.5, [0.75, 0, 0.25]), (1, 1, 1.5, [0.5, 0, 0.5]), (1, 2, 1.5, [0.75, 0, 0.25]), (3, 1, 2.5, [1, 0, 0]),
    (1, 1, 9, [1, 0, 0]), (2, 1, 9, [0.75, 0, 0]), (0, 1, 2.5, [0, 0, 0])])
def test_built_in_probes_blend_by_how_much_of_the_object_they_cover(usage, importance, blue_x, light):
    stage = Stage(False)
    probes = plain_probe(20, (1, 0, 0), -1.5, m_Importance=importance) + plain_probe(30, (0, 0, 1), blue_x)
    assert_light(stage.draw(stage.wall(stage.mirror, m_ReflectionProbeUsage=usage) + probes), light, 2)


@pytest.mark.parametrize("blends", [False, True])
def test_urp_probes_blend_over_their_blend_distance(blends):
    stage = Stage(True, m_ReflectionProbeBlending=blends)
    probes = plain_probe(20, (1, 0, 0), -1.5, m_Importance=2, m_BlendDistance=1.) + plain_probe(30, (0, 0, 1), 0)
    red = np.clip(0.5 - X, 0, 1) if blends else np.ones_like(X)
    assert_light(stage.draw(stage.wall(stage.mirror) + probes), rgb(red, 0, 1 - red), 3)


def test_a_realtime_probe_sees_the_sky_that_the_camera_does_not():
    stage = Stage(False)
    green = Ref(4800000, stage.add("Sky.shader", shader(draw_pass("float4(0, 1, 0, 1)"))).guid)
    air = Saved(104, 2, "RenderSettings", {"m_SkyboxMaterial": stage.add("Sky.mat", [material(green)], 2100000)})
    probe = game_object(20, "Probe", (215, "ReflectionProbe", {"m_Mode": 1, "m_CullingMask": {"m_Bits": 0}}))
    eye = camera(m_ClearFlags=2, m_BackGroundColor=colour(1, 0, 0), **{"orthographic size": 1.})
    picture = stage.scene([air] + stage.wall(stage.mirror, 1) + probe + eye, width=SIDE, height=SIDE)
    assert_stores(picture[[0, SIDE // 2], SIDE // 2], [[1, 0, 0], [0, 1, 0]], 2)


def baked(stage, **fields):
    data = Saved(1120, 112000000, "LightingDataAsset", fields)
    return [Saved(157, 3, "LightmapSettings", {"m_LightingDataAsset": stage.add("Light.asset", as_binary([data]),
                                                                                data.id)})]


@both_pipelines
def test_a_lightmap_adds_to_realtime_light(is_urp):
    stage = Stage(is_urp)
    lightmap = stage.add("Lightmap.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\0\0\x80\0\x80\0\x7f",
                         2800000)
    data = baked(stage, m_Lightmaps=[{"m_Lightmap": lightmap}],
                 m_LightmappedRendererDataIDs=[{"targetObject": 13, "targetPrefab": 0}],
                 m_LightmappedRendererData=[{"lightmapIndex": 0, "lightmapST": vector((0.5, 1, 0.25, 0))}])
    across = X / 2 + 0.5
    assert_light(stage.draw(stage.wall(mesh=QUAD) + lamp(20, (0, 0, 1)) + data), rgb(0.5 - across / 2, across / 4, 1),
                 3)


@both_pipelines
def test_light_probes_mix_by_nearness(is_urp):
    def harmonics(channel):
        # Half is constant and a quarter multiplies z, which is -1 on the wall.
        return {f"sh[{i:2}]": {0: 0.5, 2: -0.25}.get(i - 9 * channel, 0.) for i in range(27)}

    stage = Stage(is_urp)
    probes = Saved(258, 25800000, "LightProbes", {"m_Data": {"m_Positions": [vector((-1, 0, 0)), vector((2, 0, 0))]},
                                                  "m_BakedCoefficients": [harmonics(0), harmonics(2)]})
    data = baked(stage, m_LightProbes=stage.add("Probes.asset", as_binary([probes]), probes.id))
    assert_light(stage.draw(stage.wall() + data), [0.75 * 0.8, 0, 0.75 * 0.2], 2)


def test_what_is_out_of_view_is_not_even_compiled_but_still_casts():
    stage = Stage(False)
    broken = Ref(4800000, stage.add("Broken.shader", shader(draw_pass("no_such_name"))).guid)
    aside = game_object(40, "Aside", *drawn(stage.add("Broken.mat", [material(broken)], 2100000)), at=(5, 0, 0))
    caster = game_object(30, "Caster", *drawn(STANDARD, mesh=CUBE), at=(-8, 0, -8), scale=(4, 9, 4))
    sun = lamp(20, yaw=45, m_Shadows={"m_Type": 1})
    assert_light(stage.draw(stage.wall() + sun + aside), np.sqrt(0.5))
    assert_stores(stage.draw(stage.wall() + sun + aside + caster), 0)


def test_a_requests_fog_goes_over_the_scenes():
    stage = Stage(False)
    air = Saved(104, 2, "RenderSettings", {"m_Fog": True, "m_FogMode": 1, "m_FogColor": colour(0, 0, 1),
                                           "m_LinearFogStart": 0., "m_LinearFogEnd": 40.})
    parts = [air] + stage.wall(stage.red, 40) + camera(orthographic=False, **{"near clip plane": 0.01})
    assert_light(stage.scene(parts, fog={"end": 20}), [0.5, 0, 0.5])
    assert_light(stage.scene(parts, fog=False), [1, 0, 0])


def through_volume(is_urp, light, effects, stage=None, **fields):
    """The picture of a wall that gives off this light, an HLSL expression."""
    stage = stage or Stage(is_urp)
    names = ("components", "m_OverrideState", "m_Value") if is_urp else ("settings", "overrideState", "value")

    def effect(number, name, values):
        parameters = {key: {names[1]: True, names[2]: value} for key, value in values.items()}
        kept = is_urp or name in ("Bloom", "Vignette")
        return Saved(114, number, "MonoBehaviour", {"m_Name": name if kept else "ColorGrading", **parameters})

    saved = [effect(2 + i, name, values) for i, (name, values) in enumerate(effects.items())]
    profile = stage.add("Profile.asset", [Saved(114, 1, "MonoBehaviour", {names[0]: [Ref(part.id) for part in saved]}),
                                          *saved], 1)
    stage.files["glow.shader"] = shader(draw_pass(f"float4((float3)({light}), 1)"))
    volume = game_object(20, "Volume", script(URP_VOLUME if is_urp else POST_VOLUME, sharedProfile=profile))
    return stage.draw(volume, script(URP_CAMERA if is_urp else POST_LAYER, m_RenderPostProcessing=True),
                      objects=[quad(given("glow.shader"))], **fields)


RAMP, RAMPED = "float3(i.uv, 0.25)", rgb(X / 2 + 0.5, Y / 2 + 0.5, 0.25)


def neutral(light):
    def curve(x):
        return (x * (0.2 * x + 0.24 * 0.29) + 0.272 * 0.02) / (x * (0.2 * x + 0.29) + 0.272 * 0.3) - 0.02 / 0.3

    return curve(light / curve(5.3)) / curve(5.3)


@both_pipelines
def test_exposure_comes_before_tone_mapping(is_urp):
    effects = {"Tonemapping": {"mode" if is_urp else "tonemapper": 1}, "ColorAdjustments": {"postExposure": 2.}}
    assert_light(through_volume(is_urp, RAMP, effects), neutral(4 * RAMPED))


def test_aces_keeps_grey_grey_and_rolls_white_off():
    row = through_volume(True, "exp2(8 * i.world.x)", {"Tonemapping": {"mode": 2}})[0, :, :3].astype(int)
    assert np.ptp(row, axis=1).max() <= 2 and (np.diff(row[:, 1]) >= 0).all()
    assert row[0, 1] < 5 and 195 < row[SIDE // 2, 1] < 225 and row[-1, 1] > 250


@both_pipelines
def test_contrast_filter_and_saturation(is_urp):
    values = {"contrast": 20., "colorFilter": colour(1, 0.8, 0.9), "saturation": -40.}
    code = 0.386036 + 0.244161 * np.log10(0.047996 + 5.555556 * RAMPED)
    light = (10 ** (((code - 0.4135884) * 1.2 + 0.4135884 - 0.386036) / 0.244161) - 0.047996) / 5.555556
    light = np.maximum(light * to_linear([1, 0.8, 0.9]), 0)
    assert_light(through_volume(is_urp, RAMP, {"ColorAdjustments": values}), 0.6 * light + 0.4 * grey(light @ LUMA),
                 1.5)


@both_pipelines
def test_hue_temperature_and_gain(is_urp):
    assert_light(through_volume(is_urp, RAMP, {"ColorAdjustments": {"hueShift": 120.}}), np.roll(RAMPED, 1, -1), 1.5)
    gain = {"LiftGammaGain": {"gain": vector((1, 1, 1, -0.5))}}
    assert_light(through_volume(is_urp, RAMP, gain), RAMPED * (0.5 if is_urp else 0.6))
    red, green, blue = through_volume(is_urp, "0.2", {"WhiteBalance": {"temperature": 50.}})[0, 0, :3]
    assert red > green > blue


def test_urp_grades_after_tone_mapping_unless_its_asset_says_hdr():
    effects = {"Tonemapping": {"mode": 1}, "ColorAdjustments": {"colorFilter": colour(0.5, 0.5, 0.5)}}
    assert_light(through_volume(True, RAMP, effects), neutral(RAMPED) * to_linear(0.5))
    assert_light(through_volume(True, RAMP, effects, Stage(True, m_ColorGradingMode=1)),
                 neutral(RAMPED * to_linear(0.5)))


@both_pipelines
def test_a_vignette(is_urp):
    values = {"intensity": 0.4, "smoothness": 0.3, "color": colour(0, 0, 1), "center": vector((0.75, 0.5))}
    clear = np.clip(1 - (0.6 * (X - 0.5)) ** 2 - (0.6 * Y) ** 2, 0, 1) ** 1.5
    assert_light(through_volume(is_urp, "0.5", {"Vignette": values}), rgb(clear, clear, 1) / 2)


@both_pipelines
def test_bloom_adds_what_is_over_its_threshold(is_urp):
    bloom = {"Bloom": {"intensity": 0.2, "threshold": 0.5, "diffusion": 8.}}
    # URP mixes its levels. Post Processing adds them, and has three here.
    strength = 0.2 if is_urp else 3 * (2 ** 0.02 - 1)
    assert_light(through_volume(is_urp, "0.6", bloom), 0.6 + strength * (0.6 - to_linear(0.5)))
    assert_light(through_volume(is_urp, "0.1", bloom), 0.1)
    row = through_volume(is_urp, "50 * (abs(i.world.x) < 0.1)", bloom)[SIDE // 2, :, 0].astype(int)
    assert abs(row - row[::-1]).max() <= 1 and (np.diff(row[:SIDE // 2]) >= 0).all() and 20 < row[SIDE // 2 - 8] < 250


def test_many_objects_and_lamps_each_get_their_own_light():
    places = [(x / 16 - 31 / 32, y / 16 - 31 / 32) for x in range(32) for y in range(32)]
    tiles = [quad(given("Universal Render Pipeline/Simple Lit"), (x, y, 0), 1 / 16) for x, y in places]
    lamps = [{"type": "point", "position": [x, y, -0.01], "range": 0.03} for x, y in places[::2]]
    picture = render({"objects": tiles, "lights": lamps, "ambient": [0, 0, 0], "width": 32, "height": 32, "samples": 1,
                      "camera": {"position": [0, 0, -5], "rotation": [0, 0, 0], "orthographic_size": 1}})
    assert (picture[1::2, :, 0] == 255).all() and (picture[::2, :, 0] == 0).all()
