"""Writes the kinds of image that Pillow cannot, each from its specification. Texels are rows of columns of channels."""
import io
import struct
import subprocess
import zlib

import numpy as np
from PIL import Image

ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def saved(texels, format="PNG", **options):
    out = io.BytesIO()
    Image.fromarray(np.asarray(texels, np.uint8)).save(out, format, **options)
    return out.getvalue()


def png_filtered(rows, step):
    """The rows take the filters in turn, with runs of Paeth's."""
    out, above = b"", np.zeros(rows.shape[1], int)
    for number, row in enumerate(rows.astype(int)):
        left, corner = (np.concatenate([np.zeros(step, int), line])[:len(line)] for line in (row, above))
        near = np.stack([left, above, corner])
        paeth = np.choose(abs(near - (left + above - corner)).argmin(0), near)
        kind = ([4, 4, 4, 0, 1, 2, 3] + [4] * 11)[number % 18]
        guess = [0, left, above, (left + above) // 2, paeth][kind]
        out += bytes([kind]) + ((row - guess) % 256).astype(np.uint8).tobytes()
        above = row
    return out


def png_file(samples, bits, kind, interlaced=False, **chunks):
    height, width, channels = samples.shape
    data = b""
    for x, y, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        if (part := samples[y::down, x::across]).size:
            each = part.reshape(len(part), -1, 1) >> np.arange(bits)[::-1] & 1
            data += png_filtered(np.packbits(each.reshape(len(part), -1), axis=1), -(-channels * bits // 8))
    packed = zlib.compress(data)
    parts = [("IHDR", struct.pack(">IIBBxxB", width, height, bits, kind, interlaced)), *chunks.items(),
             ("IDAT", packed[:9]), ("IDAT", b""), ("IDAT", packed[9:]), ("IEND", b"")]
    named = [name.encode() + content for name, content in parts]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(part) - 4) + part + struct.pack(">I", zlib.crc32(part)) for part in named)


def pack_bits(row):
    """Its first byte as a run where it repeats, and the rest as it is."""
    run = min(len(row) - len(row.lstrip(row[:1])), 128)
    head, rest = (bytes([257 - run, row[0]]), row[run:]) if run > 1 else (b"", row)
    return head + b"".join(bytes([len(rest[i:i + 128]) - 1]) + rest[i:i + 128] for i in range(0, len(rest), 128))


def photoshop(texels, mode=3, packed=False, large=False, palette=b"", layers=b""):
    height, width, channels = texels.shape
    header = struct.pack(">4sH6xHIIHHI", b"8BPS", 1 + large, channels, height, width, 8 * texels.itemsize, mode,
                         len(palette)) + palette + bytes(8 if large else 4)
    header += struct.pack(">I", len(layers)) + layers + struct.pack(">H", packed)
    rows = [row.astype(row.dtype.newbyteorder(">")).tobytes() for plane in texels.transpose(2, 0, 1) for row in plane]
    if not packed:
        return header + b"".join(rows)
    rows = [pack_bits(row) for row in rows]
    return header + b"".join(len(row).to_bytes(4 if large else 2, "big") for row in rows) + b"".join(rows)


def radiance(mantissas, exponent):
    height, width, _ = mantissas.shape
    texels = np.dstack([mantissas, np.full((height, width), 128 + exponent, np.uint8)])
    return f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n".encode() + texels.tobytes()


def tiff(texels, planar=False, orientation=1):
    height, width, channels = texels.shape
    strips = [plane.tobytes() for plane in texels.transpose(2, 0, 1)] if planar else [texels.tobytes()]
    starts = [8 + i * len(strips[0]) for i in range(len(strips))]
    tags = {256: [width], 257: [height], 258: [8 * texels.itemsize], 262: [1 + (channels > 2)], 273: starts,
            274: [orientation], 277: [channels], 279: [len(strip) for strip in strips], 284: [1 + planar],
            **({338: [2]} if channels % 2 == 0 else {}), 339: [3 if texels.dtype.kind == "f" else 1]}
    body, entries = b"".join(strips), b""
    for tag, values in tags.items():
        entries += struct.pack("<HHII", tag, 4, len(values), values[0] if len(values) == 1 else 8 + len(body))
        body += struct.pack(f"<{len(values)}I", *values)
    return b"II*\0" + struct.pack("<I", 8 + len(body)) + body + struct.pack("<H", len(tags)) + entries + bytes(4)


def bmp_runs(width, height, palette, runs, bits=8):
    colours = b"".join(bytes([*colour[::-1], 0]) for colour in palette)
    return struct.pack("<2s8xIIiiHHI20x", b"BM", 54 + len(colours), 40, width, height, 1, bits,
                       1 if bits == 8 else 2) + colours + bytes(runs)


def dds(width, height, data, code=b"", dxgi=0, bits=0, masks=(0, 0, 0, 0), levels=1, shape=0, depth=0):
    code = b"DX10" if dxgi else code
    flags = 4 if code else 0x40 + bool(masks[3])
    header = struct.pack("<4s7I44x2I4s5I2I12x", b"DDS ", 124, 0x1007, height, width, 0, depth, levels, 32, flags, code,
                         bits, *masks, 0x1000, shape)
    return header + (struct.pack("<5I", dxgi, 3, 0, 1, 0) if dxgi else b"") + data


def exr(texels, *options):
    """Through FFmpeg, whose writer is its own."""
    height, width, channels = texels.shape
    planes = texels.transpose(2, 0, 1)[[0] if channels == 1 else [1, 2, 0, 3][:channels]].astype("<f4")
    form = {1: "grayf32le", 3: "gbrpf32le", 4: "gbrapf32le"}[channels]
    return subprocess.check_output(["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", form, "-s",
                                    f"{width}x{height}", "-i", "-", "-c:v", "exr", *options, "-f", "image2pipe", "-"],
                                   input=planes.tobytes())
