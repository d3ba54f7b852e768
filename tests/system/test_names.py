"""One name, however a file system or an archive spells it."""
import unicodedata

import pytest

from program import render
from samples import PLAIN, png, zipped


def shown(reference, files, *flags):
    material = {"shader": "Unlit/Texture", "properties": {"_MainTex": reference}}
    return render(PLAIN | {"material": material}, files, *flags)[0, 0, :3].tolist()


@pytest.mark.parametrize("stored, asked", [("NFC", "NFD"), ("NFD", "NFC"), ("NFD", "NFD")])
@pytest.mark.parametrize("bundled", [False, True])
def test_composed_and_decomposed_are_one_name(stored, asked, bundled):
    files = {unicodedata.normalize(stored, "Größe/ボディ.png"): png((1, 2, 3))}
    given = ({"a.zip": zipped(files)}, "--bundle", "a.zip") if bundled else (files,)
    assert shown(unicodedata.normalize(asked, "Größe/ボディ.png"), *given) == [1, 2, 3]


def test_letter_case_is_free_beyond_ascii():
    assert shown("ÄRMEL.PNG", {"a.zip": zipped({"x/ärmel.png": png((1, 2, 3))})}, "--bundle", "a.zip") == [1, 2, 3]


@pytest.mark.parametrize("encoding, name, twin", [
    ("cp437", "grün.png", "grän.png"), ("shift_jis", "体/ア.png", "体/チ.png"), ("shift_jis", "表情.png", "情.png"),
    ("gbk", "身体.png", "头发.png"), ("cp949", "머리.png", "얼굴.png"), ("cp866", "тело.png", "лицо.png")])
def test_a_zip_in_a_code_page(encoding, name, twin):
    names = [name.encode(encoding), twin.encode(encoding)]
    marks = [letter * len(raw) for letter, raw in zip("QZ", names)]
    archive = zipped({marks[0]: png((1, 2, 3)), marks[1]: png((9, 9, 9))})
    for mark, raw in zip(marks, names):
        archive = archive.replace(mark.encode(), raw)
    assert shown(name, {"a.zip": archive}, "--bundle", "a.zip") == [1, 2, 3]
