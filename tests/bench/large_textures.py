#!/usr/bin/python3
"""Times a material with four 8192x8192 PNG textures, served once and then again from other angles."""
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from serving import Server

MAPS = ["_MainTex", "_BumpMap", "_MetallicGlossMap", "_OcclusionMap"]


def write_texture(path: Path, random: np.random.Generator) -> None:
    """Smooth blotches under a little grain, which compress about as a photograph does."""
    blotches = Image.fromarray(random.integers(0, 128, (512, 512, 3), np.uint8)).resize((4096, 4096))
    grainy = np.asarray(blotches) + random.integers(0, 3, (4096, 4096, 1), np.uint8)
    Image.fromarray(np.tile(grainy, (2, 2, 1))).save(path, compress_level=1)


def main() -> None:
    material = {"shader": "Standard", "properties": {name: f"{name}.png" for name in MAPS}}
    with tempfile.TemporaryDirectory() as folder:
        for seed, name in enumerate(MAPS):
            write_texture(Path(folder, f"{name}.png"), np.random.default_rng(seed))
        with Server("--library", folder) as server:
            for turn in range(4):
                start = time.perf_counter()
                assert server.render({"material": material, "rotation": [0, 10 * turn, 0]}).status == 200
                print(f"request {turn + 1}: {(time.perf_counter() - start) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
