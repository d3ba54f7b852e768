"""What a request's fields mean once it is loaded: values, files, Unity materials, models and inspection."""
import base64

import pytest

from program import inspect, refusal, render, render_frames, run_render
from samples import PLAIN, TINT, TWO_SLOTS, flat_shader, guid, mat, meta, png, zipped

RED, GREEN, BLUE, WHITE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255] * 4
PROJECT = {"Assets/Shaders/tint.shader": TINT, "Assets/Shaders/tint.shader.meta": meta(1),
           "Assets/Art/blue.png": png((0, 0, 255)), "Assets/Art/blue.png.meta": meta(2)}


def tinted(properties, **fields):
    return {**PLAIN, "material": {"shader": "tint.shader", "properties": properties}, **fields}


def row(properties, files=None, *flags, **fields):
    return render(tinted(properties, **fields), {"tint.shader": TINT, **(files or {})}, *flags)[0].tolist()


@pytest.mark.parametrize("properties, want", [
    ({"_Color": [0.2, 0.4, 0.6]}, [51, 102, 153]),
    ({"_Color": "#336699"}, [51, 102, 153]),
    ({"_Color": "336699", "_Invert": True}, [204, 153, 102]),
    ({"_Gain": 0, "added": [0.2, 0, 1, 0]}, [51, 0, 255]),
    ({"_MainTex": "black", "added": "#ff0033"}, [255, 0, 51]),
])
def test_values_reach_the_shader(properties, want):
    assert row(properties)[0][:3] == want


def test_six_digits_are_a_number_or_a_colour_as_the_shader_says():
    assert row({}, None, "--set", "_Color=112233", "--set", "_Gain=000002")[0][:3] == [0x22, 0x44, 0x66]


def test_texture_settings():
    files = {"t.png": png((255, 0, 0), (0, 0, 255))}
    point = {"file": "t.png", "filter": "point"}
    assert row({"_MainTex": {**point, "tiling": [2, 1], "mipmaps": False}}, files) == [RED, BLUE, RED, BLUE]
    assert row({"_MainTex": {**point, "offset": [0.5, 0]}}, files) == [BLUE, BLUE, RED, RED]
    assert row({"_MainTex": {**point, "offset": [0.5, 0], "wrap": "clamp"}}, files) == [BLUE] * 4


@pytest.mark.parametrize("declaration, value, want", [
    ('_Picture ("", 2D) = "white" {}', "grey.png", 128),
    ('_Picture ("", 2D) = "white" {}', {"file": "grey.png", "srgb": False}, 188),
    ('_Picture ("", 2D) = "bump" {}', "grey.png", 188),
    ('[Normal] _Picture ("", 2D) = "white" {}', "grey.png", 188),
])
def test_normal_maps_are_not_decoded(declaration, value, want):
    # Left as it is, 128/255 is written out as 1.055 * 0.502^(1/2.4) - 0.055.
    source = flat_shader("tex2D(_Picture, uv)", "sampler2D _Picture;", properties=declaration)
    request = {**PLAIN, "color_space": "linear", "material": {"shader": "s.shader", "properties": {"_Picture": value}}}
    assert render(request, {"s.shader": source, "grey.png": png((128, 128, 128))})[0, 0, 0] == want


def test_keys_animate_colours():
    request = tinted({"_Color": {"keys": [[0, [0, 0, 1]], [1, "#ff0000"]]}}, frames=7, fps=5)
    frames = render_frames(request, {"tint.shader": TINT})
    assert frames[:, 0, 0, 0].tolist() == [0, 51, 102, 153, 204, 255, 255]


@pytest.mark.parametrize("properties, words", [
    ({"_Colr": [1, 0, 0]}, ['did you mean "_Color"', "/material/properties/_Colr"]),
    ({"_MainTx": "nothing.png"}, ['did you mean "_MainTex"']),
    ({"_Color": 1}, ["must be a colour"]),
    ({"_Gain": [1, 2]}, ["must be a number"]),
    ({"_Gain": "a.png"}, ["must be a number"]),
    ({"_MainTex": 1}, ["is a texture"]),
    ({"_MainTex": "sample:sky"}, ["is a 2D texture"]),
    ({"_MainTex": "nothing.png"}, ['no file named "nothing.png"', "/material/properties/_MainTex"]),
    ({"_MainTex": "https://example.invalid/a.png"}, ["cannot name a URL"]),
    ({"_MainTex": "tint.shader"}, ["tint.shader", "/material/properties/_MainTex"]),
    ({"_Color": {"flicker": {}}}, ["gives a number"]),
    ({"added": {"keys": [[0, 1], [1, [1, 2]]]}}, ["/material/properties/added/keys/1"]),
])
def test_bad_properties_are_named(properties, words):
    message = refusal(tinted(properties), {"tint.shader": TINT})
    assert all(word in message for word in words), message


@pytest.mark.parametrize("request_, words", [
    ({}, "nothing to draw"),
    ({"material": {}}, "needs an effect, a shader or a mat"),
    ({"material": {"effect": "watr"}}, 'did you mean "water"'),
    ({"material": {"effect": "bump"}, "mesh": "cub"}, 'did you mean "cube"'),
    ({"material": {"effect": "bump"}, "hide": ["Hat"]}, 'no node "Hat"'),
    ({"objects": [{"material": {"shader": "No/Such"}}]}, "/objects/0/material/shader"),
    ({"material": {"shader": "Unlit/Color"}, "staging": "skybox", "mesh": "cube"}, "no mesh"),
    ({"objects": [], "background": "blue"}, "/background"),
    ({"objects": [], "camera": {"near": 2, "far": 1}}, "/camera/near"),
    ({"objects": [], "post": [{"shader": "Unlit/Color", "pass": 5}]}, "/post/0/pass"),
])
def test_bad_scenes_are_named(request_, words):
    assert words in refusal(request_)


def test_files_may_be_inline():
    uri = "data:image/png;base64," + base64.b64encode(png((0, 255, 0))).decode()
    request = tinted({"_MainTex": "GREEN.png"}, files={"shaders/tint.shader": TINT, "art/green.png": uri})
    assert render(request)[0, 0].tolist() == GREEN


def test_a_file_beats_a_built_in_name():
    files = {"mine.shader": flat_shader("float4(1, 0, 0, 1)", name="Unlit/Color")}
    assert render({**PLAIN, "material": {"shader": "Unlit/Color"}}, files)[0, 0].tolist() == RED


def test_a_mat_finds_its_shader_and_texture_in_its_project():
    files = {**PROJECT, "Assets/Looks/a.mat": mat(1, texture=2)}
    done = run_render({**PLAIN, "strict": True, "material": {"mat": "Assets/Looks/a.mat"}}, files)
    assert (done.returncode, done.stderr, list(done.stdout[:4])) == (0, b"", BLUE)


def test_a_mats_keywords_stand_until_their_property_is_given():
    files = {**PROJECT, "Assets/a.mat": mat(1, "r: 0, g: 1, b: 1", keywords="_INVERT_ON")}
    for properties, want in (({}, RED), ({"_Invert": 0}, [0, 255, 255, 255])):
        request = {**PLAIN, "material": {"mat": "Assets/a.mat", "properties": properties}}
        assert render(request, files)[0, 0].tolist() == want


@pytest.mark.parametrize("keywords, want", [(["_C"], ["_A", "_C"]), (["_D"], ["_B", "_D"]), ([], [])])
def test_keywords_add_to_a_mats(keywords, want):
    source = flat_shader("1", "#pragma multi_compile _A _D\n#pragma multi_compile _ _B _C")
    files = {"s.shader": source, "s.shader.meta": meta(1), "a.mat": mat(1, keywords="_A _B")}
    assert inspect({"material": {"mat": "a.mat", "keywords": keywords}}, files)["enabled_keywords"] == want


@pytest.mark.parametrize("field, make", [("properties", lambda names: dict.fromkeys(names, 0)), ("keywords", list)])
def test_a_material_has_a_bounded_number_of_names(field, make):
    def message(count):
        return refusal({"material": {"effect": "none", field: make(f"_{i}" for i in range(count))}})

    assert "unknown effect" in message(4096) and "at most 4096" in message(4097)


def test_a_missing_texture_warns_and_a_missing_shader_refuses():
    files = {**PROJECT, "Assets/a.mat": mat(1, texture=7), "Assets/b.mat": mat(8, "r: 1, g: 0, b: 0")}
    request = {**PLAIN, "material": {"mat": "Assets/a.mat"}}
    done = run_render(request, files)
    assert (done.returncode, list(done.stdout[:4])) == (0, WHITE)
    assert done.stderr.decode() == f"warning: Assets/a.mat: the texture for _MainTex (GUID {guid(7)}) is missing\n"
    assert "Assets/lost.png, GUID" in refusal({**request, "strict": True}, {**files, "Assets/lost.png.meta": meta(7)})
    assert guid(8) in refusal({**PLAIN, "material": {"mat": "Assets/b.mat"}}, files)
    assert render({**PLAIN, "material": {"mat": "Assets/b.mat", "shader": "Tests/Tint"}}, files)[0, 0].tolist() == RED


def test_a_bundle_supplies_files_and_lists_its_materials():
    contents = {**PROJECT, "Assets/a.mat": mat(1, texture=2)}
    files, flags = {"pack.zip": zipped(contents)}, ("--bundle", "pack.zip")
    request = {**PLAIN, "material": {"mat": "a.mat"}}
    assert render(request, files, *flags)[0, 0].tolist() == BLUE
    assert inspect({}, files, *flags)["materials"] == ["Assets/a.mat"]


@pytest.mark.parametrize("flag, enough", [("--max-bundle", 6000), ("--max-files", 6)])
def test_bundles_are_limited_together(flag, enough):
    files = {f"{name}.zip": zipped({f"{name}{i}.txt": "x" * 1000 for i in range(3)}) for name in "ab"}
    flags = ("--bundle", "a.zip", "--bundle", "b.zip", flag)
    assert inspect({}, files, *flags, enough)["materials"] == []
    assert flag in refusal({"objects": []}, files, *flags, enough - 1)


def halves(request, files):
    files = {"tint.shader": TINT, **TWO_SLOTS, **files}
    picture = render({"mesh": "two.obj", "color_space": "gamma", **request}, files)
    return [picture[32, 20].tolist(), picture[32, 44].tolist()]


def test_slots_are_dressed_by_list_or_by_name():
    red = {"shader": "tint.shader", "properties": {"_MainTex": "white", "_Color": [1, 0, 0]}}
    blue = {"shader": "tint.shader", "properties": {"_Color": [0, 0, 1]}}
    assert halves({"materials": [red, blue]}, {}) == [RED, BLUE]
    assert halves({"materials": {"Right": blue, "Left": red}}, {}) == [RED, BLUE]
    assert 'did you mean "Right"' in refusal({"mesh": "two.obj", "materials": {"Rihgt": {}}}, TWO_SLOTS)
    assert inspect({"mesh": "two.obj"}, TWO_SLOTS)["slots"] == ["Left", "Right"]


def test_nodes_can_be_hidden():
    request = {"material": {"shader": "tint.shader"}, "background": "#0000ff", "hide": ["Right"]}
    assert halves({**request, "camera": {"position": [0, 0.5, 3], "look_at": [0, 0.5, 0]}}, {}) == [GREEN, BLUE]


def test_a_models_own_texture_is_the_main_texture():
    assert halves({"material": {"shader": "tint.shader"}}, {}) == [GREEN, WHITE]


def test_a_model_in_a_project_dresses_itself():
    remap = f"""ModelImporter:
  externalObjects:
  - first: {{type: "UnityEngine:Material", assembly: UnityEngine.CoreModule, name: Left}}
    second: {{fileID: 2100000, guid: {guid(3)}, type: 2}}
"""
    files = {**PROJECT, **{f"Assets/{name}": content for name, content in TWO_SLOTS.items()},
             "Assets/two.obj.meta": meta(4, remap), "Assets/Looks/Right.mat": mat(1, texture=2),
             "Assets/Looks/any.mat": mat(1, "r: 1, g: 0, b: 0"), "Assets/Looks/any.mat.meta": meta(3)}
    assert halves({"mesh": "Assets/two.obj"}, files) == [RED, BLUE]


def test_inspect_describes_the_controls():
    report = inspect(tinted({"_Gain": 1.5}), {"tint.shader": TINT})
    properties = {item["name"]: item for item in report["properties"]}
    assert (report["name"], report["keywords"], report["diagnostics"]) == ("Tests/Tint", ["_INVERT_ON"], [])
    assert properties["_Gain"] == {"name": "_Gain", "label": "Gain", "type": "range", "default": 1, "value": 1.5,
                                   "min": 0, "max": 2, "attributes": []}
    assert (properties["_Color"]["header"], properties["_Invert"]["toggle"]) == ("Look", True)
    assert properties["_Cull"]["options"][2] == {"label": "Back", "value": 2}
    assert [item["light_mode"] for item in report["passes"]] == ["Always"]


def test_inspect_gives_properties_beside_diagnostics():
    report = inspect(tinted({}), {"tint.shader": TINT.replace("+ added", "+ absent")})
    (diagnostic,) = report["diagnostics"]
    assert (diagnostic["file"], diagnostic["line"]) == ("tint.shader", TINT[:TINT.index("+ added")].count("\n") + 1)
    assert len(report["properties"]) == 5


def test_a_side_is_limited_before_anything_is_drawn():
    request = {"material": {"effect": "water"}, "height": 1, "samples": 1}
    assert render({**request, "width": 16384}).shape == (1, 16384, 4)
    assert "limit of 16384" in refusal({**request, "width": 16385})


def test_null_means_not_given_inside_lists_too():
    plain = {"mesh": "cube", "material": {"shader": "Unlit/Color"}}
    nulls = {"mesh": "cube", "position": None, "materials": None,
             "material": {"shader": "Unlit/Color", "mat": None, "properties": {"_Color": None}}}
    scene = inspect({"objects": [nulls], "lights": [{"color": None}]})["scene"]
    assert scene["objects"] == [{**plain, "material": {"shader": "Unlit/Color", "properties": {}}}]
    assert scene["lights"] == [{}]
