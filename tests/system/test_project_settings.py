"""What the Unity project that holds a request's files says about their picture."""
import pytest

from program import inspect, render, run, run_render, write_files
from samples import flat_shader, guid, meta, zipped
from serialised import Ref, Saved, as_binary, as_text

HALF = flat_shader("float4(0.5, 0.5, 0.5, 1)", name="Tests/Half")
SMALL = {"mesh": "screen", "width": 2, "height": 2}


def project(space, save=as_text, root=""):
    settings = save([Saved(129, 1, "PlayerSettings", {"m_ActiveColorSpace": space})])
    return {f"{root}ProjectSettings/ProjectSettings.asset": settings, f"{root}Assets/a/half.shader": HALF}


@pytest.mark.parametrize("save", [as_text, as_binary])
@pytest.mark.parametrize("space, name, stored", [(0, "gamma", 128), (1, "linear", 188)])
def test_the_colour_space_is_the_projects(save, space, name, stored):
    request = SMALL | {"material": {"shader": "Assets/a/half.shader"}}
    assert render(request, project(space, save))[0, 0, 0] == stored
    assert inspect(request, project(space, save))["color_space"] == name
    assert render(request | {"color_space": "linear"}, project(space, save))[0, 0, 0] == 188


@pytest.mark.parametrize("shader", ["half.shader", "Tests/Half"])
def test_in_a_bundle(shader):
    files = {"p.zip": zipped(project(0, root="Game/"))}
    assert render(SMALL | {"material": {"shader": shader}}, files, "--bundle", "p.zip")[0, 0, 0] == 128


def test_from_a_working_folder_inside_it(tmp_path):
    write_files(tmp_path, project(0))
    assert b'"gamma"' in run("inspect", "half.shader", cwd=tmp_path / "Assets" / "a").stdout


def test_a_file_outside_it_stays_linear():
    files = project(0, root="Game/") | {"b.shader": HALF}
    assert render(SMALL | {"material": {"shader": "b.shader"}}, files)[0, 0, 0] == 188


def test_damaged_settings_are_warned_of():
    files = project(0) | {"ProjectSettings/ProjectSettings.asset": "version https://git-lfs.github.com/spec/v1\n"}
    done = run_render(SMALL | {"material": {"shader": "Assets/a/half.shader"}}, files)
    assert done.returncode == 0 and b"ProjectSettings.asset" in done.stderr


def test_inspect_gives_the_first_objects_bounds():
    material = {"shader": "Unlit/Color"}
    objects = [{"mesh": "cube", "position": [1, 2, 3], "scale": [2, 4, 6], "rotation": [0, 90, 0],
                "material": material},
               {"position": [9, 9, 9], "material": material}]
    assert inspect({"objects": objects})["bounds"] == {"center": [1, 2, 3], "size": [6, 4, 2]}


def unlit(texture):
    saved = {"m_Texture": texture, "m_Scale": {"x": 1, "y": 1}, "m_Offset": {"x": 0, "y": 0}}
    return as_text([Saved(21, 2100000, "Material", {"m_Shader": Ref(10752, "0" * 16 + "f" + "0" * 15),
                                                    "m_SavedProperties": {"m_TexEnvs": [{"_MainTex": saved}]}})])


@pytest.mark.parametrize("number, place, expected", [
    (10305, (6, 6), 255), (10305, (18, 6), 244), (10300, (12, 12), 255), (10300, (12, 18), 95), (10300, (0, 0), 0)])
def test_unitys_own_textures(number, place, expected):
    request = {"mesh": "screen", "material": {"mat": "a.mat"}, "width": 25, "height": 25, "strict": True}
    found = render(request, {"a.mat": unlit(Ref(number, "0" * 16 + "f" + "0" * 15))})[place][0]
    assert abs(int(found) - expected) <= (4 if number == 10305 else 12)


def test_a_material_names_one_of_an_assets_textures():
    textures = [Saved(28, number, "Texture2D", {"m_Width": 1, "m_Height": 1, "m_TextureFormat": 3, "m_ColorSpace": 1,
                                                "_typelessdata": bytes([number, 200, 30])}) for number in (10, 20)]
    files = {"a.mat": unlit(Ref(20, guid(1))), "t.asset": as_text(textures), "t.asset.meta": meta(1)}
    assert render(SMALL | {"material": {"mat": "a.mat"}}, files)[0, 0].tolist() == [20, 200, 30, 255]


def test_an_asset_that_is_no_picture_is_warned_of():
    files = {"a.mat": unlit(Ref(5, guid(1))), "t.asset": as_text([Saved(86, 5, "CustomRenderTexture", {"m_Width": 4})]),
             "t.asset.meta": meta(1)}
    done = run_render(SMALL | {"material": {"mat": "a.mat"}}, files)
    assert done.returncode == 0 and b"t.asset: the file holds no texture" in done.stderr
