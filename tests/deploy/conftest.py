import json
import os
import shutil
import wave
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from PIL import Image
from running import Command, call, write_shaders


@pytest.fixture(scope="module")
def buildah(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Command]:
    store = tmp_path_factory.mktemp("containers")
    yield lambda *words: call("buildah", "--root", store / "root", "--runroot", store / "run", "--storage-driver",
                              "vfs", *words, env=os.environ | {"BUILDAH_ISOLATION": "chroot"}).decode().strip()
    shutil.rmtree(store)


@pytest.fixture
def data(tmp_path: Path) -> Path:
    """The files of RENDER_ALL, a request that needs every helper program."""
    folder = tmp_path / "data"
    write_shaders(folder / "input", 3)
    Image.linear_gradient("L").save(folder / "ramp.png")
    (folder / "roof.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n")
    with zipfile.ZipFile(folder / "pack.zip", "w") as pack:
        pack.writestr("Plain.mat", "Material:\n  m_Shader: {fileID: 46, guid: 0000000000000000f000000000000000}\n"
                                   "  m_SavedProperties:\n    m_Floats: []\n")
    with wave.open(str(folder / "tone.wav"), "wb") as tone:
        tone.setparams((1, 1, 8000, 0, "NONE", ""))
        tone.writeframes(bytes([0, 255] * 4000))
    properties = {"_MainTex": "ramp.png", "_Glossiness": {"audio": {"file": "tone.wav", "band": [20, 4000]}}}
    (folder / "all.json").write_text(json.dumps({"material": {"mat": "Plain.mat", "properties": properties},
                                                 "mesh": "roof.obj", "width": 96, "height": 96, "time": 0.5}))
    folder.chmod(0o777)
    return folder
