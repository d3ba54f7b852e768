"""Materials in each of Unity's layouts, the archives that carry them, and sounds."""
import gzip
import io
import tarfile
import wave

import numpy as np
import pytest

from program import inspect, refusal, render
from samples import PLAIN, TINT, flat_shader, png, zipped
from serialised import Ref, Saved, as_binary, as_text

SHADER, TEXTURE, MATERIAL = "1" * 32, "2" * 32, "3" * 32
SAVED = {
    "m_TexEnvs": {"_Stale": ["m_Texture: {fileID: 0}"],
                  "_MainTex": [f"m_Texture: {{fileID: 2800000, guid: {TEXTURE},", "  type: 3}",
                               "m_Scale: {x: 0, y: 1}", "m_Offset: {x: .75, y: 0}"]},
    "m_Floats": {"_Old": ["1e+10"], "_Gain": [".5"]},
    "m_Colors": {"_Color": ["{r: 1, g: .5, b: 2, a: 1}"]},
}
ENTRIES = {"repeated keys": "      data:\n        first:\n          name: {}\n        second:\n{}",
           "pairs": "    - first:\n        name: {}\n      second:\n{}",
           "maps": "    - {}:\n{}"}
EXPECTED = [100, 50, 200, 255]


def mat(layout="maps", extra="", shader=f"{{fileID: 4800000, guid: {SHADER}, type: 3}}"):
    text = ("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &-1 stripped\nMonoBehaviour:\n  version: 1\n"
            f"--- !u!21 &2100000\nMaterial:\n  m_Name: Tinted\n  m_Shader: {shader}\n{extra}  m_SavedProperties:\n")
    for section, values in SAVED.items():
        text += f"    {section}:\n"
        for name, lines in values.items():
            text += ENTRIES[layout].format(name, "".join(f"          {line}\n" for line in lines))
    return text + "--- !u!1002 &2100001\nEditorExtensionImpl:\n  serializedVersion: 6\n"


ASSETS = {SHADER: ("Assets/Tint.shader", TINT), TEXTURE: ("Assets/Maps/模様.png", png((0, 0, 0), (200, 200, 200))),
          MATERIAL: ("Assets/Tinted.mat", mat())}
PROJECT = {**dict(ASSETS.values()), **{f"{path}.meta": f"guid: {guid}\n" for guid, (path, _) in ASSETS.items()}}
REQUEST = PLAIN | {"material": {"mat": "Assets/Tinted.mat"}}


def cause_only(value):
    """Keeps files' contents, which hold the time, out of the names of tests."""
    return value if len(value) < 20 else ""


def with_mat(content):
    return REQUEST, PROJECT | {"Assets/Tinted.mat": content}


@pytest.mark.parametrize("layout", ENTRIES)
def test_each_layout_gives_textures_numbers_and_colours(layout):
    assert list(render(*with_mat(mat(layout)))[0, 0]) == EXPECTED


TINTED = [Saved(21, 2100000, "Material", {
    "m_Name": "Tinted", "m_Shader": Ref(4800000, SHADER), "m_DoubleSidedGI": True, "m_ShaderKeywords": "A",
    "m_SavedProperties": {
        "m_TexEnvs": [{"first": {"name": "_MainTex"}, "second": {
            "m_Texture": Ref(2800000, TEXTURE), "m_Scale": {"x": 0., "y": 1.}, "m_Offset": {"x": .75, "y": 0.}}}],
        "m_Floats": [{"first": "_Gain", "second": .5}],
        "m_Colors": [{"first": "_Color", "second": {"r": 1., "g": .5, "b": 2., "a": 1.}}]}})]


@pytest.mark.parametrize("version", [None, 9, 15, 17, 21, 22])
def test_each_binary_format_gives_what_the_text_does(version):
    assert list(render(*with_mat(as_binary(TINTED, version) if version else as_text(TINTED)))[0, 0]) == EXPECTED


@pytest.mark.parametrize("extra", ["  stringTagMap:\n    : Any\n    Other: \n",
                                   "  m_Tags:\n  - : 0\n  - first:\n      : x\n",
                                   "  m_Note: 'it''s\n\n: here'\n", '  m_Note: "\\u6A21\\\n    \\"x"  # said\n',
                                   "  m_Note: @a: b\x01\n", "  m_Map:\n    ? {fileID: 1}\n    : - 2\n"])
def test_empty_keys_and_odd_texts_leave_the_rest_as_it_is(extra):
    assert list(render(*with_mat(mat(extra=extra)))[0, 0]) == EXPECTED


def test_a_byte_order_mark_and_windows_line_ends_change_nothing():
    files = {name: "\ufeff" + text.replace("\n", "\r\n") if isinstance(text, str) else text
             for name, text in PROJECT.items()}
    assert list(render(REQUEST, files)[0, 0]) == EXPECTED


@pytest.mark.parametrize("keywords", ["m_ShaderKeywords: A B\n    _INVERT_ON", "m_ShaderKeywords: [A, _INVERT_ON]",
                                      "m_ValidKeywords:\n  - _INVERT_ON\n  m_InvalidKeywords: []"])
def test_keywords_in_each_spelling(keywords):
    assert list(render(*with_mat(mat(extra=f"  {keywords}\n")))[0, 0, :3]) == [155, 205, 55]


def test_the_queue_and_unitys_own_shaders():
    report = inspect(*with_mat(mat(extra="  m_CustomRenderQueue: 2450\n",
                                   shader="{fileID: 10752, guid: 0000000000000000f000000000000000, type: 0}")))
    assert (report["name"], report["queue"]) == ("Unlit/Texture", 2450)


@pytest.mark.parametrize("content, cause", [
    (b"\0\0\0\x60\0\0\x10\xa0\0\0\0\x0f\0\0\x10\0\0\0\0\0" + b"5.3.1f1\0" + bytes(80), "a built game"),
    (as_binary(TINTED)[:200], "truncated"),
    (as_binary(TINTED)[:-4], "in its Material"),
    (mat(extra="<<<<<<< HEAD\n"), "merge conflict"),
    (mat().replace("  m_Name", "\tm_Name"), "with a tab"),
    (mat().replace("m_Name: ", "m_Name:\xa0"), "no plain space"),
    (mat(extra="Stray: 1\n").replace("  m_Saved", "m_Saved"), "not one class"),
    (png((0, 0, 0)), "a PNG image"),
    (mat()[:mat().index("m_SavedProperties")], "truncated"),
    (mat()[:mat().index("type: 3")], "truncated at line"),
    (mat(extra="  m_ObjectHideFlags: 0\n").split("e+10")[0], "no m_Colors"),
    (mat().replace(".5\n", "half\n"), "_Gain"),
], ids=cause_only)
def test_a_material_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    message = refusal(*with_mat(content))
    assert "Tinted.mat" in message and cause in message


def tarred(files, links={}):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, content in files.items():
            data, entry = content.encode() if isinstance(content, str) else content, tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
        for name, target in links.items():
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = tarfile.SYMTYPE, target
            archive.addfile(entry)
    return out.getvalue()


def package(with_metas=True):
    files = {f"./{'4' * 32}/pathname": "Assets/Maps"}
    for guid, (path, content) in ASSETS.items():
        files |= {f"./{guid}/asset": content, f"./{guid}/pathname": f"{path}\n00", f"./{guid}/preview.png": b"?"}
        if with_metas:
            files[f"./{guid}/asset.meta"] = f"guid: {guid}\n"
    return tarred(files)


BUNDLES = {"a.zip": zipped(PROJECT | {"__MACOSX/Assets/._Tinted.mat": b"\0"}),
           "windows.zip": zipped({name.replace("/", "\\"): content for name, content in PROJECT.items()}),
           "members.unitypackage": b"".join(map(gzip.compress, gzip.decompress(package()).partition(b"guid"))),
           "a.unitypackage": package(), "old.unitypackage": package(with_metas=False)}


def bundled(name, content, *flags):
    return REQUEST, {name: content}, "--bundle", name, *flags


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_supplies_a_material_and_what_it_refers_to(name):
    assert list(render(*bundled(name, BUNDLES[name]))[0, 0]) == EXPECTED
    assert inspect(*bundled(name, BUNDLES[name]))["materials"] == ["Assets/Tinted.mat"]


@pytest.mark.parametrize("content, cause", [
    *[(zipped({path: "x"}), "outside itself") for path in ("../x", "a/../../x", "/x", "C:\\x", "..\\x")],
    (tarred({}, {"a/link": "../../x"}), "outside itself"),
    (tarred({f"{SHADER}/pathname": "Assets/../../x", f"{SHADER}/asset": "x"}), "outside itself"),
    (BUNDLES["a.zip"][:-30], "truncated"),
    (package()[:-200], "truncated"),
    (package()[:-4], "truncated"),
    (gzip.compress(gzip.decompress(package()), 0).replace(b"Assets/Tinted", b"Assets/Tanted"), "checksum"),
    (BUNDLES["a.zip"][:100] + b"damage" + BUNDLES["a.zip"][106:], "damaged"),
    (b"Rar!\x1a\x07\0" + bytes(40), "a RAR archive"),
], ids=cause_only)
def test_a_bad_archive_is_refused_with_the_cause(content, cause):
    message = refusal(*bundled("bad.zip", content))
    assert "bad.zip" in message and cause in message


def test_the_limits_on_an_archives_files_and_bytes():
    files = PROJECT | {f"padding{i}": bytes(20000) for i in range(10)}
    size = sum(len(content.encode() if isinstance(content, str) else content) for content in files.values())
    for flag, amount in [("--max-bundle", size), ("--max-files", len(files))]:
        assert list(render(*bundled("a.zip", zipped(files), flag, amount))[0, 0]) == EXPECTED
        message = refusal(*bundled("a.zip", zipped(files), flag, amount - 1))
        assert "a.zip" in message and flag in message


def tone():
    """A second of 1 kHz at 0.8 of full scale on the left, and silence on the right."""
    out = io.BytesIO()
    left = 0.8 * 32767 * np.sin(np.arange(8000) * 2 * np.pi / 8)
    with wave.open(out, "wb") as sound:
        sound.setparams((2, 2, 8000, 0, "NONE", ""))
        sound.writeframes(np.stack([left, 0 * left], 1).astype("<i2").tobytes())
    return out.getvalue()


def listening_to(content):
    level = {"audio": {"file": "a.wav", "band": [500, 1500]}}
    return (PLAIN | {"material": {"shader": "a.shader", "properties": {"_Level": level}}, "time": 0.5},
            {"a.wav": content, "a.shader": flat_shader("_Level", "float _Level;", properties='_Level ("", Float) = 0')})


def test_a_sound_is_mixed_down_and_held_to_its_limit():
    assert render(*listening_to(tone()), "--max-sound-samples", 8000)[0, 0, 0] == pytest.approx(0.4 * 255, abs=2)
    assert "a.wav: 8000 is over the limit" in refusal(*listening_to(tone()), "--max-sound-samples", 7999)


@pytest.mark.parametrize("content, cause", [(tone()[:9000], "truncated"), (tone()[:30], "truncated"),
                                            (png((0, 0, 0)), "a PNG image")], ids=cause_only)
def test_a_bad_sound_is_refused_with_the_cause(content, cause):
    message = refusal(*listening_to(content))
    assert "a.wav" in message and cause in message
