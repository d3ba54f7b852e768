#!/usr/bin/python3
"""Compares shadercast's compiler with glslang plus Mesa on the vertex and fragment programs of each shader given.

Both get the same preprocessed text, inputs, uniforms and textures. Where they differ, each remedy below is applied to
the text of both in turn: if one makes them agree, it names the cause. The exit status is 1 if a difference is left.
"""
import argparse
import collections
import json
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

import numpy as np

from mesa import HEIGHT, WIDTH, Floats, Mesa

TOLERANCE = 2e-3  # Relative above 1. Half a step of an 8-bit picture.
NUDGES = (2e-6, -2e-6, 2e-5, -2e-5)

# What fxc has built in and glslang lacks.
PRELUDE = "".join(f"#define fixed{shape} half{shape}\n" for shape in ("", 2, 3, 4, "2x2", "3x3", "4x4", "3x4", "4x3"))
PRELUDE += "SamplerState probe_sampler;\n" + "".join(f"""
#define sampler{kind} Texture{texture}
#define sampler{kind}_half Texture{texture}
#define sampler{kind}_float Texture{texture}
#define tex{kind} probe_tex{kind}
#define tex{kind}grad probe_tex{kind}
#define tex{kind}bias probe_tex{kind}lod
#define tex{kind}lod probe_tex{kind}lod
#define tex{kind}proj probe_tex{kind}proj
float4 probe_tex{kind}(Texture{texture} t, {at} at) {{ return t.SampleLevel(probe_sampler, at, 0); }}
float4 probe_tex{kind}(Texture{texture} t, {at} at, {at} x, {at} y) {{ return probe_tex{kind}(t, at); }}
float4 probe_tex{kind}lod(Texture{texture} t, float4 at) {{ return probe_tex{kind}(t, ({at})at); }}
float4 probe_tex{kind}proj(Texture{texture} t, float4 at) {{ return probe_tex{kind}(t, ({at})at / at.w); }}
""" for kind, texture, at in (("2D", "2D", "float2"), ("3D", "3D", "float3"), ("CUBE", "Cube", "float3")))


def shrink_factors(text: str) -> str:
    return re.sub(r"(?<![\w.])\d{3,}\.\d*(e\+?\d+)?|(?<![\w.])\d{4,5}(?![\w.])|(?<![\w.])1e\+?[3-9]", "1.7", text)


def replace_textures(text: str) -> str:
    reads = r"tex(2D|3D|CUBE)(lod|bias)? \( \w+ ,|\w+ \. Sample(Level)? \( \w+ ,"
    wave = "float4 probe_wave(float2 at, float level = 0) { return 0.5 + 0.4 * sin(at.xyxy * float4(3, 4, 5, 6)); }\n"
    return wave + re.sub(reads, "probe_wave(", text)


def define(macros: str) -> Callable[[str], str]:
    return lambda text: macros + text


REMEDIES: dict[str, Callable[[str], str]] = {
    "a hash magnifies the last bit": shrink_factors,
    "our filter weights have 8 bits, as a GPU's do": replace_textures,
    "pow, sqrt or log of a negative number": define(
        "#define pow(x, y) pow(abs(x) + 1e-3, y)\n#define sqrt(x) sqrt(abs(x))\n#define log(x) log(abs(x))\n"),
    "glslang gives fmod the divisor's sign": define("#define fmod(x, y) ((x) - (y) * trunc((x) / (y)))\n"),
    "glslang's lit multiplies by the exponent": define(
        "#define lit(l, h, m) float4(1, max(l, 0), min(l, h) < 0 ? 0 : pow(h, m), 1)\n"),
    "glslang does not stop at [unroll(n)]": lambda text: re.sub(
        r"\[ unroll \( (\d+) \) \] while (.*) \{", r"for (int round = 0; round < \1 && \2; round++) {", text),
}


class Refused(Exception):
    """One side cannot run the program."""


def run(who: str, *command: object) -> str:
    try:
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace", timeout=60)
    except subprocess.TimeoutExpired as error:
        raise Refused(f"{who} took too long") from error
    if done.returncode:
        raise Refused(f"{who} refused\t{' '.join((done.stdout + done.stderr).split())[:200]}")
    return done.stdout


def without_unreached(text: str) -> str:
    """Drops the functions that `probe` cannot reach, which glslang would check too."""
    pieces: list[tuple[str, str]] = []
    piece = ""
    for line in text.splitlines(keepends=True):
        piece += line
        if piece.count("{") == piece.count("}"):
            function = re.match(r"(?:\[[^{]*\])?[\w\s<>]*?(\w+) ?\([^{]*\{", piece)
            pieces.append((function[1] if function and not piece.startswith("cbuffer") else "", piece))
            piece = ""
    reached, new = set(), {"", "probe"}
    while new:
        reached |= new
        new = {word for name, body in pieces if name in new for word in re.findall(r"(\w+) ?\(", body)} - reached
    return "".join(body for name, body in pieces if name in reached)


def fill_block(block: Any, layout: Any, uniforms: list[Any]) -> bytes:
    content = bytearray(block["block_size"] + 16)
    members = {member["name"].strip("_"): member for member in layout["members"]}
    for name, element, row, column, is_float, value in uniforms:
        if member := members.get(name.strip("_")):
            # SPIR-V's rows are HLSL's columns.
            major, minor = (column, row) if member.get("row_major") else (row, column)
            at = member["offset"] + element * member.get("array_stride", 0) + major * member.get("matrix_stride", 0)
            struct.pack_into("f" if is_float else "i", content, at + 4 * minor, value if is_float else int(value))
    return bytes(content)


class Comparer:
    def __init__(self, build: Path, folder: Path) -> None:
        self.build, self.folder, self.mesa = build, folder, Mesa()

    def ours(self, text: str, nudge: float) -> tuple[Any, Floats]:
        (self.folder / "ours.hlsl").write_text(text)
        report = json.loads(run("shadercast", self.build / "probe-run", self.folder / "ours.hlsl", nudge))
        return report, np.array(report["pixels"], np.uint32).view(np.float32).reshape(HEIGHT, WIDTH, 4)

    def theirs(self, text: str, report: Any) -> Floats:
        source, binary = self.folder / "theirs.hlsl", self.folder / "theirs.spv"
        source.write_text(PRELUDE + text)
        run("glslang", "glslangValidator", "-D", "-V", "-S", "frag", "-e", "probe", "--amb", "-o", binary, source)
        glsl = run("spirv-cross", "spirv-cross", "--version", "450", binary)
        reflection = json.loads(run("spirv-cross", "spirv-cross", binary, "--reflect"))
        if not self.mesa.use(glsl):
            raise Refused("Mesa refused")
        for block in reflection.get("ubos", []):
            layout = reflection["types"][block["type"]]
            self.mesa.bind_block(block["binding"], fill_block(block, layout, report["uniforms"]))
        longest_first = sorted(report["textures"], key=lambda texture: -len(texture[0]))
        for unit, combined in enumerate(re.findall(r"sampler\w+ (SPIRV_Cross_Combined\w+)", glsl)):
            for name, shape, texels in longest_first:
                if re.match(rf"SPIRV_Cross_Combined_*{re.escape(name.strip('_'))}", combined):
                    self.mesa.bind_texture(unit, combined, shape, np.array(texels, np.float32))
                    break
        return self.mesa.draw()

    def difference(self, text: str) -> str:
        """Empty if they agree. Pixels that our own result finds ill-conditioned are left out, up to a quarter."""
        report, ours = self.ours(text, 0)
        theirs = self.theirs(text, report)
        wrong = ~np.isclose(ours, theirs, TOLERANCE, TOLERANCE, equal_nan=True)
        if wrong.any():
            unstable = np.zeros((HEIGHT, WIDTH), bool)
            for nudge in NUDGES:
                nudged = self.ours(text, nudge)[1]
                unstable |= ~np.isclose(ours, nudged, TOLERANCE / 2, TOLERANCE / 2, equal_nan=True).all(axis=2)
            if unstable.sum() <= 16 * wrong.reshape(HEIGHT, -1, 8, 4).any(axis=(0, 2, 3)).sum():
                wrong &= ~unstable[..., None]
        if not wrong.any():
            return ""
        y, x, _ = np.argwhere(wrong)[0]
        return f"{wrong.any(axis=2).sum()} pixels; at {x},{y} {ours[y, x]} against {theirs[y, x]}"

    def verdict(self, shader: Path, stage: str) -> str:
        text = without_unreached(run("shadercast", self.build / "probe-export", shader.resolve(), stage))
        difference = self.difference(text)
        if not difference:
            return "agree"
        every = text
        for cause, remedy in REMEDIES.items():
            try:
                if not self.difference(remedy(text)):
                    return f"explained: {cause}"
                every = remedy(every)
            except Refused:
                continue
        return f"DIFFER\t{difference}" if self.difference(every) else "explained: several of the causes"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaders", type=Path, nargs="+")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder with probe-export and probe-run")
    parser.add_argument("--at-least", type=int, default=1, help="fail if fewer programs agree")
    arguments = parser.parse_args()
    counts: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        comparer = Comparer(arguments.build, Path(folder))
        for shader in arguments.shaders:
            for stage in ("vertex", "fragment"):
                try:
                    verdict = comparer.verdict(shader, stage)
                except Refused as refusal:
                    verdict = str(refusal)
                counts[verdict.partition("\t")[0]] += 1
                if verdict != "agree":
                    print(f"{shader}\t{stage}\t{verdict}", flush=True)
    for verdict, count in counts.most_common():
        print(f"{count:5} {verdict}")
    return int(counts["DIFFER"] > 0 or counts["agree"] < arguments.at_least)


if __name__ == "__main__":
    sys.exit(main())
