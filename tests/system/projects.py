"""Builds the files of small Unity projects. A GameObject with the id N has its transform at N + 1 and its components
from N + 2, so ids are given in tens."""
import itertools

from program import render
from samples import guid, meta
from serialised import BUILT_IN_EXTRAS, BUILT_IN_MESHES, Ref, Saved, as_text

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
QUAD, CUBE, PLANE, SPHERE = (Ref(number, BUILT_IN_MESHES) for number in (10210, 10202, 10209, 10207))
STANDARD, SPRITE_MATERIAL, DEFAULT_SKY = (Ref(number, BUILT_IN_EXTRAS) for number in (10303, 10754, 10304))
# Eight units across at two pixels each, looking along +Z.
VIEW = {"width": 16, "height": 16, "samples": 1}
FRONT = VIEW | {"camera": {"position": [0, 0, -10], "orthographic_size": 4}, "background": "#000000"}


def vector(numbers, parts="xyzw"):
    return dict(zip(parts, map(float, numbers)))


def colour(*numbers):
    return vector((*numbers, 1), "rgba")


def game_object(number, name, *components, parent=0, at=(0, 0, 0), turn=(0, 0, 0, 1), scale=(1, 1, 1), **fields):
    """Each component is a class's id, its name and its fields."""
    return [Saved(1, number, "GameObject", {"m_Name": name, "m_IsActive": True, "m_Layer": 0, "m_TagString": "Untagged",
                                            **fields}),
            Saved(4, number + 1, "Transform", {"m_GameObject": Ref(number), "m_LocalRotation": vector(turn),
                                               "m_LocalPosition": vector(at), "m_LocalScale": vector(scale),
                                               "m_Father": Ref(parent and parent + 1)}),
            *(component(number + 2 + index, number, part) for index, part in enumerate(components))]


def component(number, owner, part):
    return Saved(part[0], number, part[1], {"m_GameObject": Ref(owner), "m_Enabled": True, **part[2]})


def drawn(*materials, mesh=QUAD, **fields):
    """A mesh filter and a renderer, at N + 2 and N + 3."""
    return (33, "MeshFilter", {"m_Mesh": mesh}), (23, "MeshRenderer", {"m_Materials": list(materials), **fields})


def script(script_guid, **fields):
    return 114, "MonoBehaviour", {"m_Script": Ref(11500000, script_guid), **fields}


def instance(number, source, *overrides, parent=0, old=False, **more):
    """Each override is a target's id, a path and a value. `parent` is a transform's id."""
    changes = [{"target": Ref(target, source.guid), "propertyPath": path,
                "value": "" if isinstance(value, Ref) else str(value),
                "objectReference": value if isinstance(value, Ref) else Ref()} for target, path, value in overrides]
    return [Saved(1001, number, "Prefab" if old else "PrefabInstance", {
        "m_Modification": {"m_TransformParent": Ref(parent), "m_Modifications": changes, **more},
        "m_ParentPrefab" if old else "m_SourcePrefab": source})]


def stripped(class_id, number, original, owner, old=False):
    names = ("m_PrefabParentObject", "m_PrefabInternal") if old else ("m_CorrespondingSourceObject", "m_PrefabInstance")
    return [Saved(class_id, number, "Transform", dict(zip(names, (original, Ref(owner)))), True)]


def material(shader, number=2100000, **values):
    def section(kind):
        return [{name: value} for name, value in values.items() if isinstance(value, kind)]

    return Saved(21, number, "Material", {"m_Name": "", "m_Shader": shader, "m_SavedProperties": {
        "m_Floats": section(float), "m_Colors": section(dict)}})


def unlit(rgb, number=2100000):
    return material(Ref(10755, BUILT_IN_EXTRAS), number, _Color=colour(*(part / 255 for part in rgb)))


class Project:
    """Files by their paths, with materials that show flat colours."""

    def __init__(self, write=as_text):
        self.files, self.write, self.numbers = {}, write, itertools.count(1)
        self.red, self.green, self.blue = (self.add(f"{name}.mat", [unlit(rgb)], 2100000)
                                           for name, rgb in (("Red", RED), ("Green", GREEN), ("Blue", BLUE)))

    def add(self, name, content, file_id=100100000, settings=""):
        """Takes a list of objects, or a file's content, and gives a reference to it."""
        number = next(self.numbers)
        self.files[f"Assets/{name}"] = self.write(content) if isinstance(content, list) else content
        self.files[f"Assets/{name}.meta"] = meta(number, settings)
        return Ref(file_id, guid(number))

    def settings(self, name, class_id, **fields):
        player = Saved(129, 1, "PlayerSettings", {"m_ActiveColorSpace": 1})
        self.files["ProjectSettings/ProjectSettings.asset"] = self.write([player])
        self.files[f"ProjectSettings/{name}.asset"] = self.write([Saved(class_id, 1, name, fields)])

    def prefab_request(self, objects, /, **fields):
        self.add("Test.prefab", objects)
        return FRONT | {"objects": [{"mesh": "Assets/Test.prefab", **fields}]}, self.files

    def scene_request(self, objects, /, **fields):
        self.add("Test.unity", objects)
        return VIEW | {"scene": "Assets/Test.unity"} | fields, self.files

    def prefab(self, objects, **fields):
        return render(*self.prefab_request(objects, **fields), "--strict")

    def scene(self, objects, /, **fields):
        return render(*self.scene_request(objects, **fields), "--strict")


def camera(number=900, name="Main Camera", *more, at=(0, 0, -10), tag="MainCamera", **fields):
    """It sees what FRONT does."""
    saved = {"m_ClearFlags": 2, "m_BackGroundColor": vector((0, 0, 0, 0), "rgba"), "orthographic": True,
             "orthographic size": 4., **fields}
    return game_object(number, name, (20, "Camera", saved), *more, at=at, m_TagString=tag)


def shown(picture):
    """The colours in a picture through FRONT, by the whole-numbered places that have one."""
    found = {(x, y): tuple(picture[7 - 2 * y, 8 + 2 * x, :3]) for x in range(-3, 4) for y in range(-3, 4)}
    return {place: rgb for place, rgb in found.items() if rgb != BLACK}
