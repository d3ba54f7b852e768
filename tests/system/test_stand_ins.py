"""What a prefab shows when its materials or its ids cannot be used as they are."""
import re

import numpy as np
import pytest

from graphs import constant, graph
from model_files import Gltf
from program import ROOT, inspect, refusal, render
from projects import BLUE, RED, WHITE, STANDARD, Project, colour, drawn, game_object, instance, material, shown
from serialised import BUILT_IN_EXTRAS, Ref
from test_prefabs import MODEL, hashed


BROKEN = """Shader "Broken" { Properties { _Color ("", Color) = (1, 1, 1, 1) } SubShader { Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
float4 vert() : SV_POSITION { return undeclared; }
float4 frag() : SV_Target { return 1; }
ENDCG } } }"""


def test_a_shader_that_does_not_compile_costs_only_its_own_look():
    project = Project()
    odd = project.add("Odd.mat", [material(project.add("Odd.shader", BROKEN), _Color=colour(0, 1, 0))], 2100000)
    request, files = project.prefab_request(game_object(10, "Root", *drawn(project.red)) +
                                            game_object(20, "Odd", *drawn(odd), parent=10, at=(1, 0, 0)))
    colours = shown(render(request, files))
    assert colours[0, 0] == RED and np.argmax(colours[1, 0]) == 1
    (warning,) = inspect(request, files)["warnings"]
    assert "Odd.shader:4" in warning and "undeclared" in warning
    assert "undeclared" in refusal(request | {"objects": [{"mesh": "Test.prefab", "material": {"mat": "Odd.mat"}}]},
                                   files)


def test_a_leftover_from_the_built_in_pipeline_gives_way_to_urp():
    project = Project()
    unlit_in_urp = Ref(4800000, "650dd9526735d5b46b79224bc6e94025")
    new = project.add("New.mat", [material(unlit_in_urp, _BaseColor=colour(0, 0, 1))], 2100000)
    request, files = project.prefab_request(game_object(10, "Root", *drawn(STANDARD)) +
                                            game_object(20, "New", *drawn(new), parent=10, at=(1, 0, 0)))
    report, colours = inspect(request, files), shown(render(request, files))
    assert report["pipeline"] == "urp" and "Default-Material" in report["warnings"][0]
    assert colours.keys() == {(0, 0), (1, 0)} and colours[1, 0] == BLUE


def test_an_asset_that_was_copied_with_its_meta_file_is_still_found():
    project = Project()
    project.files |= {f"Assets/{folder}/{name}": project.files[f"Assets/{name}"]
                      for folder in "AB" for name in ("Red.mat", "Red.mat.meta")}
    assert shown(project.prefab(game_object(10, "Root", *drawn(project.red)))) == {(0, 0): RED}


def test_an_instance_of_a_model_with_a_packages_own_ids_still_has_its_place():
    project = Project()
    objects = game_object(10, "Root") + instance(7, project.add("Two.obj", MODEL), (99, "m_LocalPosition.y", 2),
                                                 (99, "m_LocalEulerAnglesHint.x", 0), parent=11)
    assert shown(project.prefab(objects)).keys() == {(-1, 2), (1, 2)}


LFS_POINTER = "version https://git-lfs.github.com/spec/v1\n"


def test_an_avatar_that_cannot_be_read_leaves_the_saved_pose():
    project = Project()
    animator = (95, "Animator", {"m_Avatar": project.add("Hero.fbx", LFS_POINTER, 9000000)})
    bones = [part for number in range(20, 220, 10) for part in game_object(number, "Bone", parent=10)]
    request, files = project.prefab_request(game_object(10, "Hero", *drawn(project.red), animator) + bones,
                                            pose="relaxed")
    assert shown(render(request, files)) == {(0, 0): RED}
    assert any("Hero.fbx" in line for line in inspect(request, files)["warnings"])


def test_a_texture_that_cannot_be_read_is_left_out():
    project = Project()
    saved = material(Ref(10752, BUILT_IN_EXTRAS))
    saved.fields["m_SavedProperties"]["m_TexEnvs"] = [{"_MainTex": {"m_Texture": project.add("Skin.png", LFS_POINTER)}}]
    request, files = project.prefab_request(game_object(10, "Root", *drawn(project.add("Skin.mat", [saved]))))
    assert shown(render(request, files)) == {(0, 0): WHITE} and "Skin.png" in inspect(request, files)["warnings"][0]


def test_a_renderer_may_wear_a_graphs_own_material():
    project = Project()
    own = project.add("Blue.shadergraph", graph(BaseColor=constant(0, 0, 1)), -876546973899608171)
    assert shown(project.prefab(game_object(10, "Root", *drawn(own)))) == {(0, 0): BLUE}


def test_a_shared_mesh_is_found_by_the_name_of_any_node_that_draws_it():
    project, gltf = Project(), Gltf()
    gltf.square()
    gltf.json |= {"nodes": [{"name": name, "mesh": 0} for name in "AB"], "scenes": [{"nodes": [0, 1]}]}
    model = project.add("Twice.glb", gltf.binary())
    for name in "AB":
        objects = game_object(10, "Root", *drawn(project.red, mesh=Ref(hashed("Mesh", name), model.guid)))
        assert shown(project.prefab(objects, rotation=[0, 180, 0])) == {(0, 0): RED}


URP_MATERIALS = re.findall(r'"(\w{32})", ".+\.mat"', (ROOT / "renderer/library/urp/package.cmake").read_text())


@pytest.mark.parametrize("worn", [Ref(2100000, guid) for guid in URP_MATERIALS] +
                         [Ref(number, BUILT_IN_EXTRAS) for number in (10301, 10302, 10303, 10306, 10308, 10754)])
def test_unitys_own_materials_need_no_stand_in(worn):
    assert inspect(*Project().prefab_request(game_object(10, "Root", *drawn(worn))))["warnings"] == []
