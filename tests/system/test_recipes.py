"""The manual's Python program works as it is printed."""
import os
import re
import subprocess
import sys

from PIL import Image

from program import ROOT, write_files
from samples import TINT, png
from service import Server


def test_the_python_call_saves_a_picture_or_says_why_not(tmp_path):
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "recipes.md").read_text(), re.DOTALL)[1]
    with Server("--token", "secret") as server:
        def call(shader):
            write_files(tmp_path, {"Mine.shader": shader, "brick.png": png((255, 0, 0))})
            environment = {**os.environ, "SHADERCAST_URL": server.url, "SHADERCAST_TOKEN": "secret", "no_proxy": "*"}
            return subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True)

        assert call(TINT).returncode == 0
        assert Image.open(tmp_path / "mine.png").getpixel((256, 256))[:3] == (255, 0, 0)
        assert b"undeclared identifier" in call(TINT.replace("+ added", "+ absent")).stderr
