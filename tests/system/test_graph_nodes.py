"""Every node of Shader Graph against its formula. Each test puts many nodes into one graph."""
import colorsys
import re
from pathlib import Path

import numpy as np
from numpy.linalg import inv, norm

from graphs import SIDE, Node, asset, check, constant, digest, matrix, measure, prop, read, vector, with_metas
from program import ROOT
from scenes import material, png, quad, to_linear, to_srgb

A, B, C = np.array([0.3, 0.8, 0.6]), np.array([0.7, 0.25, 0.4]), np.array([-1.6, 2.4, 0.55])
U, V = np.meshgrid((np.arange(SIDE) + 0.5) / SIDE, 1 - (np.arange(SIDE) + 0.5) / SIDE)
X, Y = 2 * U - 1, 2 * V - 1
OBJECT, VIEW, WORLD, TANGENT, ABSOLUTE, SCREEN = range(6)


def case(kind, signature, inputs, expected, **fields):
    """An array as an input is connected, and a vector as the result."""
    inputs = [constant(*value) if isinstance(value, np.ndarray) else value for value in inputs]
    is_vector = isinstance(expected, np.ndarray) and expected.ndim == 1
    return Node(kind, signature, *inputs, **fields), tuple(expected) if is_vector else expected


def outputs(node, **expected):
    return [(node[int(name[1:])], tuple(value) if np.ndim(value) == 1 else value) for name, value in expected.items()]


def each(kind, inputs, expected, **fields):
    signature = " ".join(f"d{i}" for i in range(len(inputs))) + f" > d{len(inputs)}"
    return case(kind, signature, inputs, expected, **fields)


def unit(values):
    return np.asarray(values) / norm(values)


def lerp(a, b, share):
    return a + (b - a) * share


def sat(x):
    return np.clip(x, 0, 1)


def ddx(values):
    return np.repeat(values[:, 1::2] - values[:, ::2], 2, 1)


def ddy(values):
    return np.repeat(values[1::2] - values[::2], 2, 0)


def fwidth(values):
    return abs(ddx(values)) + abs(ddy(values))


def test_arithmetic_rounding_and_trigonometry():
    single = {"Absolute": abs, "Negate": np.negative, "Ceiling": np.ceil, "Floor": np.floor, "Round": np.round,
              "Sign": np.sign, "Truncate": np.trunc, "Fraction": lambda x: x % 1, "OneMinus": lambda x: 1 - x,
              "Saturate": sat, "Normalize": unit, "Reciprocal": np.reciprocal, "Exponential": np.exp, "Sine": np.sin,
              "Cosine": np.cos, "Tangent": np.tan, "Arctangent": np.arctan, "HyperbolicSine": np.sinh,
              "HyperbolicCosine": np.cosh, "HyperbolicTangent": np.tanh, "DegreesToRadians": np.radians,
              "Preview": lambda x: x, "RedirectNodeData": lambda x: x,
              "SawtoothWave": lambda x: 2 * ((x + 0.5) % 1) - 1, "SquareWave": lambda x: np.sign(np.sin(2 * np.pi * x)),
              "TriangleWave": lambda x: 2 / np.pi * np.arccos(np.cos(2 * np.pi * x)) - 1}
    positive = {"SquareRoot": np.sqrt, "ReciprocalSquareRoot": lambda x: x ** -0.5, "Log": np.log, "Arcsine": np.arcsin,
                "Arccosine": np.arccos, "RadiansToDegrees": np.degrees}
    double = {"Add": np.add, "Subtract": np.subtract, "Divide": np.divide, "Modulo": np.fmod, "Maximum": np.maximum,
              "Minimum": np.minimum, "Arctangent2": np.arctan2, "Step": lambda edge, x: 1.0 * (x >= edge)}
    share = sat((A - B) / (C - B))
    check([
        *(each(kind, [C], formula(C)) for kind, formula in single.items()),
        *(each(kind, [A], formula(A)) for kind, formula in positive.items()),
        *(each(kind, [C, A + 0.05], formula(C, A + 0.05)) for kind, formula in double.items()),
        each("Exponential", [C], 2 ** C, m_ExponentialBase=1),
        each("Log", [A], np.log2(A), m_LogBase=1), each("Log", [A], np.log10(A), m_LogBase=2),
        each("Power", [A, C], A ** C), each("Posterize", [C, 4], np.floor(C * 4) / 4),
        each("Lerp", [A, B, C], lerp(A, B, C)), each("InverseLerp", [A, B, C], (C - A) / (B - A)),
        each("Smoothstep", [B, C, A], share * share * (3 - 2 * share)),
        each("Clamp", [C, 0.1, 0.6], np.clip(C, 0.1, 0.6)),
        case("Multiply", "x0 x1 > x2", [A, C], A * C), case("Length", "d0 > s1", [C], norm(C)),
        case("Remap", "d0 21 22 > d3", [C, (-2, 3), (10, 20)], np.interp(C, (-2, 3), (10, 20))),
    ])


def test_vectors_and_matrices():
    m = np.array([[1, 2, 0, 3], [0.5, -1, 4, 1], [2, 0, 1, -2], [1, 1, 3, 0.25]])
    three, n, ray = m[:3, :3], np.array([0, 0, -1.0]), unit([0.5, 0, 1])
    built = Node("MatrixConstruction", "40 41 42 43 > C4 B5 A6", *map(tuple, m), m_Axis=1)
    bent = np.array([ray[0] / 1.5, 0, (1 - (ray[0] / 1.5) ** 2) ** 0.5])
    leaving = np.array([ray[0] * 1.5, 0, (1 - (ray[0] * 1.5) ** 2) ** 0.5])
    amplitudes = [(1.5 * a - b) / (1.5 * a + b) for a, b in ((ray[2], leaving[2]), (leaving[2], ray[2]))]

    def refract(*inputs, **fields):
        return Node("Refract", "30 31 s2 s3 > 34 s5", *inputs, **fields)

    check([
        case("CrossProduct", "30 31 > 32", [A, C], np.cross(A, C)), case("Distance", "d0 d1 > s2", [A, C], norm(A - C)),
        case("DotProduct", "d0 d1 > s2", [A, C], A @ C), each("Projection", [A, C], unit(C) * (A @ unit(C))),
        each("Rejection", [A, C], A - unit(C) * (A @ unit(C))), each("Reflection", [A, n], A * [1, 1, -1]),
        case("Fresnel", "30 31 s2 > s3", [A, unit(B), 2], (1 - unit(A) @ unit(B)) ** 2),
        case("SphereMask", "d0 d1 s2 s3 > s4", [A, B, 0.5, 0.2], 1 - (norm(A - B) - 0.5) / 0.8),
        case("RotateAboutAxis", "30 31 s2 > 33", [A, (2, 2, 2), 120], A[[2, 0, 1]], m_Unit=1),
        case("RotateAboutAxis", "30 31 s2 > 33", [A, (0, 0, 1), np.pi / 2], (-A[1], A[0], A[2])),
        *outputs(refract(tuple(ray), tuple(n), 1, 1.5), o4=bent, o5=0.96 * (1 - (1 - ray[2]) ** 5)),
        *outputs(refract(tuple(ray), tuple(n), 1.5, 1), o4=leaving, o5=np.mean(np.square(amplitudes))),
        *outputs(refract(tuple(ray), tuple(n), 3, 1, m_RefractMode=0), o4=ray * [1, 1, -1], o5=1),
        case("MatrixDeterminant", "m0 > s1", [matrix(m)], np.linalg.det(m)),
        case("MatrixDeterminant", "m0 > s1", [built[6]], np.linalg.det(m[:2, :2])),
        case("Multiply", "x0 x1 > x2", [built[5], A], three.T @ A),
        case("Multiply", "x0 x1 > x2", [Node("MatrixTranspose", "m0 > m1", matrix(three)), A], three.T @ A),
        *outputs(Node("MatrixSplit", "m0 > d1 d2 d3 d4", built[4]), o1=m[:, 0], o4=m[:, 3]),
        *outputs(Node("MatrixSplit", "m0 > d1 d2 d3 d4", matrix(three), m_Axis=1), o2=three[:, 1], o4=(0, 0, 0)),
    ])


def test_dynamic_slots_take_the_narrowest_connected_width():
    two, three, four = constant(1, 2), constant(10, 20, 30), constant(4, 5, 6, 7)
    small, large = np.array([[1, 2], [3, 4]]), np.arange(16).reshape(4, 4) / 4

    def product(*inputs):
        return Node("Multiply", "x0 x1 > x2", *inputs)

    check([
        each("Add", [three, two], (11, 22)), each("Add", [four, three], (14, 25, 36)),
        each("Add", [constant(1), three], (11, 21, 31)),  # A scalar does not narrow.
        each("Add", [(1, 2, 3, 4), (5, 6, 7, 8)], 6),  # With nothing connected, it is a scalar.
        each("Add", [two, (5, 6, 7, 8)], (6, 8)), each("Divide", [1, 2], 0.5), each("Negate", [-3], 3),
        case("Length", "d0 > s1", [each("Add", [constant(3), 1], 4)[0]], 4),
        case("CrossProduct", "30 31 > 32", [two, constant(1)], (2, -1, -1)),  # Widening gives z = 0.
        (Node("Combine", "s0 s1 s2 s3 > 44 35 26", four, three, two, 9)[4], (4, 10, 1, 9)),
        (product(three, (2, 3, 0.5, 9)), (20, 60, 15)),  # Its stored value is a matrix's first row.
        (product(matrix(small), four), tuple(small @ [4, 5])), (product(two, matrix(small)), tuple([1, 2] @ small)),
        (product(matrix(large), two), tuple(large @ [1, 2, 0, 1])),  # And w = 1.
        (product(matrix(small), constant(2)), tuple(small @ [2, 2])),
        (product(product(matrix(large), matrix(small)), two), tuple(large[:2, :2] @ small @ [1, 2])),
    ])


def test_channels_logic_and_constants():
    flags = {"m_RedChannel": True, "m_GreenChannel": False, "m_BlueChannel": True}
    infinite, undefined = each("Divide", [1, 0], 0)[0], each("Divide", [0, 0], 0)[0]
    colour = {"color": vector([*A, 0.5], "rgba")}
    check([
        *outputs(Node("Split", "d0 > s1 s2 s3 s4", constant(*C)), o1=C[0], o2=C[1], o3=C[2], o4=0),
        *outputs(Node("Split", "d0 > s1 s2 s3 s4", constant(5)), o1=5, o2=0),
        *outputs(Node("Combine", "s0 s1 s2 s3 > 44 35 26", 1, 2, 3, 4), o4=(1, 2, 3, 4), o5=(1, 2, 3), o6=(1, 2)),
        case("Swizzle", "d0 > 21", [C], C[[2, 0]], _maskInput="Br", m_SGVersion=1),
        each("Swizzle", [C], C[[1, 1, 0]], m_RedChannel=1, m_GreenChannel=1, m_BlueChannel=0, m_AlphaChannel=3),
        each("AppendVector", [A[:2], C], (*A[:2], *C[:2])), each("AppendVector", [2, A[:2]], (2, *A[:2])),
        each("Flip", [C], C * [-1, 1, -1], **flags), each("InvertColors", [A], abs([1, 0, 1] - A), **flags),
        each("ChannelMask", [C], C * [0, 1, 1], m_ChannelMask=6), each("ChannelMask", [C], C, m_ChannelMask=-1),
        *(case(kind, "b0 b1 > b2", [a, b], formula(a, b)) for a, b in ((True, True), (True, False), (False, False))
          for kind, formula in (("And", min), ("Or", max), ("Nand", lambda a, b: not (a and b)))),
        *(case("Comparison", "s0 s1 > b2", [a, 2], results[mode], m_ComparisonType=mode) for mode in range(6)
          for a, results in ((1, (0, 1, 1, 1, 0, 0)), (2, (1, 0, 0, 1, 0, 1)))),
        case("Not", "b0 > b1", [False], 1), case("All", "d0 > b1", [A * [1, 0, 1]], 0),
        case("Any", "d0 > b1", [A * [1, 0, 1]], 1), case("Branch", "b0 d1 d2 > d3", [False, A, B], B),
        case("IsInfinite", "s0 > b1", [infinite], 1), case("IsNan", "s0 > b1", [undefined], 1),
        case("IsNan", "s0 > b1", [infinite], 0),
        case("Boolean", "> b0", [], 1, m_Value=True), case("Integer", "> s0", [], -7, m_Value=-7),
        case("Slider", "> s0", [], 0.3, m_Value=vector([0.3, 0, 1])),
        *(case("Constant", "> s0", [], value, m_constant=i)
          for i, value in enumerate([np.pi, 2 * np.pi, (1 + 5 ** 0.5) / 2, np.e, 2 ** 0.5])),
        case("Color", "> 40", [], (*to_linear(A), 0.5), m_Color={**colour, "mode": 1}),
        case("Color", "> 40", [], (*to_linear(A), 0.5), m_Color={**colour, "mode": 0}, m_SGVersion=1),
        case("Color", "> 40", [], (*A, 0.5), m_Color={**colour, "mode": 1}, m_SGVersion=1),
        case("MetalReflectance", "> 30", [], (1, 0.766, 0.336), m_Material=3),
        case("DielectricSpecular", "> s0", [], 0.041, m_Material={"type": 0, "range": 0.5}),
        case("DielectricSpecular", "> s0", [], 0.04, m_Material={"type": 5, "indexOfRefraction": 1.5}),
    ])


def blend_modes(a, b):
    def overlay(a, b):
        return np.where(a <= 0.5, 2 * a * b, 1 - 2 * (1 - a) * (1 - b))

    return [1 - (1 - b) / a, np.minimum(a, b), abs(a - b), a / (1 - b), a / b, a + b - 2 * a * b, overlay(b, a),
            1.0 * (a + b >= 1), np.maximum(a, b), a + b - 1, a + b, sat(a + 2 * b - 1), b + 2 * a - 1, a * b,
            1 - abs(1 - a - b), overlay(a, b), np.where(b < 0.5, np.minimum(2 * a, b), np.maximum(2 * a - 1, b)),
            1 - (1 - a) * (1 - b),
            np.where(b < 0.5, 2 * a * b + a * a * (1 - 2 * b), a ** 0.5 * (2 * b - 1) + 2 * a * (1 - b)), a - b,
            np.where(a < 0.5, 1 - (1 - b) / (2 * a), b / (2 * (1 - a))), b]


def test_colours():
    hsv, over = np.array(colorsys.rgb_to_hsv(*A)), np.array([0.9, 0.15, 0.55])
    spaces = [A, to_linear(A), hsv]
    gap = (norm(A - B) - 0.5) / 0.4
    turned = np.array(colorsys.hsv_to_rgb((hsv[0] + 0.75) % 1, *hsv[1:]))
    bayer = np.array([[1, 9, 3, 11], [13, 5, 15, 7], [4, 12, 2, 10], [16, 8, 14, 6]])
    check([
        *(case("Blend", "d0 d1 s3 > d2", [A, over, 0.75], lerp(A, result, 0.75), m_BlendMode=mode)
          for mode, result in enumerate(blend_modes(A, over))),
        *(case("ColorspaceConversion", "30 > 31", [spaces[a]], spaces[b], m_Conversion={"from": a, "to": b})
          for a in range(3) for b in range(3)),
        case("ChannelMixer", "30 > 31", [A], (A @ B, A @ C, A @ A),
             m_ChannelMixer={"outRed": vector(B), "outGreen": vector(C), "outBlue": vector(A)}),
        case("Contrast", "30 s1 > 32", [A, 2], 2 * A - 0.5 ** 2.2),
        case("Saturation", "30 s1 > 32", [A, 0.5], (A + A @ [0.2126729, 0.7151522, 0.072175]) / 2),
        case("Hue", "30 s1 > 32", [A, 270], turned), case("Hue", "30 s1 > 32", [A, 0.75], turned, m_HueMode=1),
        case("ColorMask", "30 c1 s2 s4 > s3", [A, B, 0.5, 0.4], 1 - gap),
        case("ReplaceColor", "30 c1 c2 s3 s5 > 34", [A, B, tuple(B), 0.5, 0.4], lerp(to_linear(B), A, gap)),
        case("FadeTransition", "s1 s2 s3 > s0", [0.6, 0.5, 2], 0.5 * 3 - 0.4 * 2),
        case("Dither", "d0 w1 > d2", [1], 1 - bayer[(U * SIDE).astype(int) % 4, (V * SIDE).astype(int) % 4] / 17),
        case("Blackbody", "s0 > 31", [3000],
             (1, (100.04 * np.log(3000) - 623.6) / 255, (194.18 * np.log(3000) - 1448.6) / 255)),
        case("Blackbody", "s0 > 31", [10000], ((56.1 + 148) / 255, (35.2 + 184) / 255, 1)),
    ])


def test_white_balance_changes_nothing_at_zero_and_warms_above_it():
    neutral, warm, tinted = measure([Node("WhiteBalance", "30 s1 s2 > 33", (0.5, 0.5, 0.5), *shift)
                                     for shift in ((0, 0), (0.5, 0), (0, 0.5))])[:, 0, 0]
    assert abs(neutral[:3] - 0.5).max() < 1e-3
    assert warm[0] > 0.55 > 0.4 > warm[2] and tinted[1] < 0.5 < min(tinted[0], tinted[2])


def test_gradients():
    def sample(mode, version=1):
        keys = Node("Gradient", "> g0", m_SerializableMode=mode,
                    m_SerializableColorKeys=[vector([0.1] * 3 + [0.2]), vector([0.9] * 3 + [0.5]),
                                             vector([0.4] * 3 + [1])],
                    m_SerializableAlphaKeys=[vector([1, 0]), vector([0, 1])])
        return Node("SampleGradient", "g0 s1 > 42", keys, Node("UV", "> 40"), m_SGVersion=version)

    blended = np.interp(U, [0.2, 0.5, 1], [0.1, 0.9, 0.4])
    stepped = np.select([U < 0.2, U < 0.5], [0.1, 0.9], 0.4)
    perceptual = np.interp(U, [0.2, 0.5, 1], np.cbrt([0.1, 0.9, 0.4])) ** 3
    engine = {"key0": vector([1, 0, 0, 0.5], "rgba"), "key1": vector([0, 0, 1, 1], "rgba"), "ctime1": 65535,
              "atime1": 65535, "m_NumColorKeys": 2, "m_NumAlphaKeys": 2}
    check([(sample(0), (*[blended] * 3, 1 - U)), (sample(0, 0), (*[to_linear(blended)] * 3, 1 - U)),
           (sample(1), (*[stepped] * 3, 0)), (sample(2), (*[perceptual] * 3, 1 - U)),
           case("SampleGradient", "g0 s1 > 42", [{"m_Value": engine}, 0.25], (0.75, 0, 0.25, 0.625), m_SGVersion=1),
           case("SampleGradient", "g0 s1 > 42", [read(prop("Gradient", "_G", engine), "g"), 1], (0, 0, 1, 1))])


def turn(x, y, angle):
    return x * np.cos(angle) - y * np.sin(angle), x * np.sin(angle) + y * np.cos(angle)


def test_texture_coordinates_and_derivatives():
    x, y = U - 0.4, V - 0.6
    square = x * x + y * y
    twirled, rotated = turn(x, y, 3 * square ** 0.5), turn(x, y, -0.5)
    uv = Node("UV", "> 40")
    field = Node("Multiply", "x0 x1 > x2", Node("Swizzle", "d0 > 21", uv, _maskInput="xy"), constant(3, 5))
    check([
        (uv, (U, V, 0, 1)), case("TilingAndOffset", "u0 21 22 > 23", [None, (2, 3), (4, 5)], (2 * U + 4, 3 * V + 5)),
        case("Rotate", "u0 21 s2 > 23", [None, (0.4, 0.6), 0.5], (rotated[0] + 0.4, rotated[1] + 0.6)),
        case("Rotate", "u0 21 s2 > 23", [None, (0, 0), 90], (V, -U), m_Unit=1),
        case("Twirl", "u0 21 s2 23 > 24", [None, (0.4, 0.6), 3, (1, 2)], (twirled[0] + 1.4, twirled[1] + 2.6)),
        case("Spherize", "u0 21 22 23 > 24", [None, (0.4, 0.6), (2, 3), (1, 2)],
             (U + 2 * x * square ** 2 + 1, V + 3 * y * square ** 2 + 2)),
        case("RadialShear", "u0 21 22 23 > 24", [None, (0.4, 0.6), (2, 3), (1, 2)],
             (U + 2 * y * square + 1, V - 3 * x * square + 2)),
        case("PolarCoordinates", "u0 21 s2 s3 > 24", [None, (0.4, 0.6), 2, 3],
             (4 * square ** 0.5, 3 * np.arctan2(x, y) / 6.28)),
        case("Flipbook", "u0 s1 s2 s3 > 24", [None, 4, 2, 13.5], ((U + 1) / 4, V / 2)),
        case("Flipbook", "u0 s1 s2 s3 > 24", [None, 4, 2, 5], ((U + 2) / 4, (V + 1) / 2), m_InvertX=True,
             m_InvertY=False),
        each("DDX", [field], (3 / SIDE, 0)), each("DDXY", [field], (3 / SIDE, 5 / SIDE)),
        each("Absolute", [each("DDY", [field], 0)[0]], (0, 5 / SIDE)),
    ])


def test_shapes():
    def inside(reach):
        return sat((1 - reach) / np.maximum(fwidth(reach), 1e-9))

    def polygon(x, y, sides):
        return np.max([x * np.sin(angle) - y * np.cos(angle) for angle in np.arange(sides) * 2 * np.pi / sides], 0)

    beyond = abs(X) - 0.6, abs(Y) - 0.45
    fine = [sat(0.5 - edge * SIDE / 2) for edge in beyond]
    rounded = np.hypot(np.maximum(beyond[0] + 0.2, 0), np.maximum(beyond[1] + 0.2, 0)) / 0.2
    pentagon = inside(polygon(X / 0.8, Y / 0.7, 5) / np.cos(np.pi / 5))
    waves = [np.clip((4 * abs(((at + 0.5) * 3 + 0.25) % 1 - 0.5) - 1) * 0.35 * SIDE / 3, -1, 1) for at in (U, V)]
    checks = 0.5 + 0.5 * waves[0] * waves[1] * (1.1 - 3 / SIDE) ** 0.5
    check([
        case("Ellipse", "u0 s2 s3 > s4", [None, 0.8, 0.5], inside(np.hypot(X / 0.8, Y / 0.5))),
        case("Rectangle", "u0 s1 s2 > s3", [None, 0.6, 0.45],
             np.minimum(*[sat(1 - edge * SIDE / 2) for edge in beyond])),
        case("Rectangle", "u0 s1 s2 > s3", [None, 0.6, 0.45], fine[0] * fine[1], m_ClampType=1),
        case("RoundedRectangle", "u0 s1 s2 s3 > s4", [None, 0.6, 0.45, 0.1], inside(rounded)),
        case("Polygon", "u0 s1 s2 s3 > d4", [None, 5, 0.8, 0.7], pentagon),
        case("RoundedPolygon", "u0 s1 s2 s3 s4 > s5", [None, 0.8, 0.7, 5, 0], pentagon),
        case("RoundedPolygon", "u0 s1 s2 s3 s4 > s5", [None, 0.8, 0.8, 6, 1],
             inside(np.hypot(X, Y) / 0.8 / np.cos(np.pi / 6))),
        case("Checkerboard", "u0 c1 c2 23 > 34", [None, A, B, (3, 3)], tuple(lerp(a, b, checks) for a, b in zip(A, B))),
    ], within=2e-3)


def tchou(x, y):
    salt = y.astype(np.int32).view(np.uint32) ^ np.uint32(1103515245)
    first = (x.astype(np.int32).view(np.uint32) + salt) * salt
    first = (first ^ first >> 5) * np.uint32(0x27d4eb2d)
    return (first >> 8) / 0xffffff, ((salt ^ first << 3) >> 8) / 0xffffff


def lattice(x, y, corner, ease):
    values = [[corner(np.floor(x) + i, np.floor(y) + j, x % 1 - i, y % 1 - j) for i in (0, 1)] for j in (0, 1)]
    return lerp(lerp(*values[0], ease(x % 1)), lerp(*values[1], ease(x % 1)), ease(y % 1))


def simple_noise(hashed, scale):
    return sum(weight * lattice(U * scale / size, V * scale / size, lambda x, y, *_: hashed(x, y),
                                lambda t: 3 * t ** 2 - 2 * t ** 3) for size,
               weight in ((1, 1 / 8), (2, 1 / 4), (4, 1 / 2)))


def gradient_noise(hashed, scale):
    def corner(x, y, across, up):
        value = hashed(x, y)
        slope = value - np.floor(value + 0.5), abs(value) - 0.5
        return (slope[0] * across + slope[1] * up) / np.hypot(*slope)

    return 0.5 + lattice(U * scale, V * scale, corner, lambda t: 6 * t ** 5 - 15 * t ** 4 + 10 * t ** 3)


def voronoi(hashed):
    found = []
    for i, j in np.ndindex(3, 3):
        x, y = np.floor(3 * U) + i - 1, np.floor(3 * V) + j - 1
        first, second = hashed(x, y)
        place = 0.5 + 0.5 * np.sin(2 * second), 0.5 + 0.5 * np.cos(2 * first)
        found.append((np.hypot(x + place[0] - 3 * U, y + place[1] - 3 * V), place[0]))
    found = np.array(found)
    nearest = np.take_along_axis(found, found[:, :1].argmin(0)[None], 0)[0]
    return {"o3": nearest[0], "o4": nearest[1]}


def test_noises():
    def permuted(x, y):
        first = (34 * x + 1) * x % 289 + y
        return (34 * first + 1) * first % 289 / 41 % 1 * 2 - 1

    def legacy_pair(x, y):
        return np.sin(15.27 * x + 99.41 * y) % 1, np.sin(47.63 * x + 89.98 * y) % 1

    new = {"m_SGVersion": 1, "m_HashType": 0}
    check([
        case("Noise", "u0 s1 > s2", [None, 9], simple_noise(lambda x, y: tchou(x, y)[0], 9), **new),
        case("GradientNoise", "u0 s1 > s2", [None, 5], gradient_noise(lambda x, y: tchou(x, y)[0], 5), **new),
        case("GradientNoise", "u0 s1 > s2", [None, 5], gradient_noise(permuted, 5)),
        case("GradientNoise", "u0 s1 > s2", [None, 5], gradient_noise(permuted, 5), m_SGVersion=1, m_HashType=1),
        *outputs(Node("Voronoi", "u0 s1 s2 > s3 s4", None, 2, 3, **new), **voronoi(tchou)),
        *outputs(Node("Voronoi", "u0 s1 s2 > s3 s4", None, 2, 3), **voronoi(legacy_pair)),
    ], within=1e-3)


def test_sine_hashes():
    """They multiply a rounding error by 43758, so the arguments are small and the bound is wide."""
    def hashed(x, y):
        return np.sin(np.float32(np.float32(12.9898) * x + np.float32(78.233) * y), dtype=float) * 43758.5453 % 1

    at = np.array([1.07, 1.08])
    noisy = np.sin(at) + 0.1 * (np.sin((np.sin(at) - np.sin(at + 1)) * 91.2228) * 43758.5453 % 1)
    check([case("RandomRange", "20 s1 s2 > s3", [(1, 0), 2, 3], 2 + hashed(np.array(1.0), 0)),
           case("Noise", "u0 s1 > s2", [None, 1], simple_noise(hashed, 1))], within=0.02)
    check([case("NoiseSineWave", "d0 21 > d2", [at, (0, 0.1)], noisy, m_SGVersion=1),
           case("NoiseSineWave", "d0 21 > d2", [np.array([1.0, 2.0]), (3, 3)], (np.sin(1) + 3,) * 2),
           case("NoiseSineWave", "d0 21 > d2", [np.array([1.0, 2.0]), (3, 3)], np.sin([1, 2]) + 3, m_SGVersion=1)],
          within=0.05)


def test_normals():
    base, detail = unit([0.3, -0.2, 1]), unit([-0.1, 0.4, 1])
    axis = np.cross([0, 0, 1], base)
    reoriented = detail * base[2] + np.cross(axis, detail) + axis * (axis @ detail) / (1 + base[2])
    check([
        case("NormalBlend", "30 31 > 32", [base, detail], unit([*(base + detail)[:2], base[2] * detail[2]])),
        case("NormalBlend", "30 31 > 32", [base, detail], reoriented, m_BlendMode=1),
        case("NormalStrength", "30 s1 > 32", [base, 0.5], (base[0] / 2, base[1] / 2, (1 + base[2]) / 2)),
        case("NormalReconstructZ", "20 > 32", [base[:2]], base),
        case("NormalUnpack", "40 > 31", [(*(base / 2 + 0.5), 1)], base),
        case("NormalUnpack", "40 > 31", [(*A, 1)], 2 * A - 1, m_NormalMapSpace=1),
        # The height is u, which rises by a half for each unit of x.
        case("NormalFromHeight", "s0 s2 > 31", [Node("UV", "> 40"), 0.8], unit([-0.4, 0, 1])),
        case("NormalFromHeight", "s0 s2 > 31", [Node("UV", "> 40"), 0.8], unit([-0.4, 0, -1]), m_OutputSpace=1),
    ])


def test_geometry_and_spaces():
    """The quad is turned a quarter about z and stretched, and the camera is in perspective."""
    model = np.array([[0, -6, 0, 0.5], [4, 0, 0, 0.25], [0, 0, 2, 1], [0, 0, 0, 1]])
    view = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1.0]])
    frame = np.array([[0, 1, 0], [-1, 0, 0], [0, 0, -1.0]])
    distance, linear = np.sqrt(X * X + Y * Y + 1), model[:3, :3]
    in_object = (Y - 0.25) / 4, (0.5 - X) / 6, 0

    def spaces(kind, *values, **fields):
        return [case(kind, "> 30", [], value, m_Space=space, **fields) for space, value in enumerate(values) if value]

    def transform(start, end, kind, expected, version=2, normalise=False):
        return case("Transform", "30 > 31", [A], expected, m_Conversion={"from": start, "to": end}, m_SGVersion=version,
                    m_ConversionType=kind, m_Normalize=normalise)

    def applied(number, expected):
        return case("Multiply", "x0 x1 > x2", [Node("TransformationMatrix", "> C0", m_MatrixType=number), A], expected)

    def undone(number):
        forwards = applied(number, 0)[0]
        return case("Multiply", "x0 x1 > x2", [Node("TransformationMatrix", "> C0", m_MatrixType=number + 1), forwards],
                    (*A, 1))

    on_screen = transform(WORLD, SCREEN, 0, 0)[0]
    check([
        *spaces("Position", in_object, (X, Y, -1), (X, Y, 1), (0, 0, 0), (X, Y, 1)),
        *spaces("NormalVector", (0, 0, -1), (0, 0, 1), (0, 0, -1), (0, 0, 1)),
        *spaces("TangentVector", (1, 0, 0), (0, 1, 0), (0, 1, 0), (1, 0, 0)),
        *spaces("BitangentVector", (0, 1, 0), (-1, 0, 0), (-1, 0, 0), (0, 1, 0)),
        *spaces("ViewVector", (-Y / 4, X / 6, -0.5), (-X, -Y, 1), (-X, -Y, -1), (-Y, X, 1)),
        *spaces("ViewDirection", None, None, (-X / distance, -Y / distance, -1 / distance),
                (-Y / distance, X / distance, 1 / distance)),
        case("Fresnel", "n0 e1 s2 > s3", [{"m_Space": WORLD}, {"m_Space": WORLD}, 1], 1 - 1 / distance),
        transform(OBJECT, WORLD, 0, (model @ [*A, 1])[:3]), transform(OBJECT, VIEW, 1, view[:3, :3] @ linear @ A),
        transform(OBJECT, WORLD, 2, unit(inv(linear).T @ A), normalise=True),
        transform(ABSOLUTE, OBJECT, 0, (inv(model) @ [*A, 1])[:3]),
        transform(VIEW, TANGENT, 1, frame @ (A * [1, 1, -1])),
        transform(TANGENT, WORLD, 0, (X - A[1], Y + A[0], 1 - A[2])), transform(WORLD, OBJECT, 2, linear.T @ A),
        transform(TANGENT, WORLD, 0, A @ frame, version=1), transform(OBJECT, WORLD, 1, unit(linear @ A), version=0),
        transform(WORLD, TANGENT, 0, unit(frame @ A), version=1),
        (on_screen, (0.5 + A[0] / A[2] / 2, 0.5 + A[1] / A[2] / 2, np.nan)),
        case("Transform", "30 > 31", [on_screen], A, m_Conversion={"from": SCREEN, "to": WORLD}, m_SGVersion=2),
        applied(0, model @ [*A, 1]), applied(2, view @ [*A, 1]), *(undone(number) for number in (0, 2, 4, 6)),
        *(case("ScreenPosition", "> 40", [], value, m_ScreenSpaceType=mode) for mode, value in enumerate(
            [(U, V, 0, 0), (U, V, np.nan, 1), (X, Y, 0, 0), (X % 1, Y % 1, 0, 0), (U * SIDE, V * SIDE, 0, 0)])),
        *outputs(Node("Object", "> 30 31 32 33 34"), o0=model[:3, 3], o1=(4, 6, 2), o2=(-2.5, -1.75, 1), o4=(6, 4, 0)),
        *outputs(Node("Camera", "> 30 31 s2 s3 s4"), o0=(0, 0, 0), o1=(0, 0, 1), o2=0, o3=0.25, o4=50),
        *outputs(Node("Screen", "> s0 s1"), o0=SIDE, o1=SIDE),
        case("VertexColor", "> 40", [], 1), case("IsFrontFace", "> b0", [], 1), case("InstanceID", "> s0", [], 0),
        case("EyeIndex", "> s0", [], 0), (Node("ComputeDeform", "> 30 31 32")[0], in_object),
        (Node("LinearBlendSkinning", "30 31 32 > 33 34 35", tuple(A), tuple(B), tuple(C))[4], tuple(B)),
    ], within=1e-3, camera={"position": [0, 0, 0], "rotation": [0, 0, 0], "fov": 90, "near": 0.25, "far": 50},
        placing={"position": [0.5, 0.25, 1], "rotation": [0, 0, 90], "scale": [4, 6, 2]})


def test_time_and_values_from_the_vertex_stage():
    time = Node("Time", "> s0 s1 s2 s3")
    passed = [Node("CustomInterpolator", f"> {code}0", customBlockNodeName=name) for code, name in ("3P", "sI", "sZ")]
    extra = {"P#3": Node("Position", "> 30", m_Space=OBJECT), "I#1": Node("VertexID", "> s0")}
    got = measure([time[0], time[1], time[2], time[3], *passed], extra=extra)
    assert np.allclose(got[:4, 0, 0], [range(4), np.sin(range(4, 8)), np.cos(range(8, 12)), [1] * 4], atol=1e-4)
    assert np.allclose(got[4, ..., :2], np.stack([X, Y], -1) / 2, atol=1e-3)
    assert 0 <= got[5].min() < 0.3 and 2.7 < got[5].max() <= 3 and not got[6].any()


def test_the_scene_behind_and_its_light():
    behind = quad(material("Universal Render Pipeline/Unlit", _BaseColor=[*A, 1]), (0, 0, 3), 40)
    near, far, light = 1, 21, [0.5] * 3
    raw = near / 8 * (far - 8) / (far - near)

    def depths(kind, signature, inputs, *values):
        return [case(kind, signature, inputs, value, m_DepthSamplingMode=mode) for mode, value in enumerate(values)]

    check([
        case("SceneColor", "w0 > 31", [], to_linear(A)), *depths("SceneDepth", "w0 > s1", [], 8 / far, raw, 8),
        *depths("SceneDepthDifference", "w1 32 > s0", [None, (0, 0, 2)], 8 / far,
                near / 7 * (far - 7) / (far - near) - raw, 6),
        case("UniversalSampleBuffer", "w0 > 32", [], (0, 0, -1)),
        case("UniversalSampleBuffer", "w0 > 22", [], (0, 0), m_BufferType=1),
        case("MainLightDirection", "> 30", [], (0.5, 0, 0.75 ** 0.5)),
        (Node("Ambient", "> c0 c1 c2")[0], tuple(to_linear(light))),
        case("BakedGI", "n0 p2 u3 u4 > 31", [], to_linear(light)),
        case("ReflectionProbe", "e0 n1 s2 > 33", [], to_linear(light)),
        *outputs(Node("Fog", "p2 > 40 s1", {"m_Space": OBJECT}), o0=(*to_linear(B), 1), o1=0),
    ], within=5e-3, behind=[behind], extra={"options": {"m_SurfaceType": 1}}, ambient=light, background=light,
        lights=[{"type": "directional", "rotation": [0, 30, 0]}],
        fog={"mode": "linear", "start": 15, "end": 20, "color": list(B)},
        camera={"position": [0, 0, -5], "rotation": [0, 0, 0], "fov": 20, "near": near, "far": far})


def test_textures():
    texels = np.random.default_rng(1).integers(0, 256, (4, 4, 3)) / 255
    ramp = np.repeat(np.arange(64)[None, :, None] * 4 / 255, 3, 2).repeat(64, 0)
    files = with_metas({"T.png": png(texels), "Ramp.png": png(ramp), "Flat.png": png([[A]]),
                        "Slices.png": png([[A], [B]])})
    files = {name: text + "TextureImporter:\n  mipmaps:\n    sRGBTexture: 0\n" if name.endswith("meta") else text
             for name, text in files.items()}
    flat, other = np.round(A * 255) / 255, np.round(B * 255) / 255
    point, clamped = (Node("SamplerState", "> f0", m_filter=1, m_wrap=wrap) for wrap in (0, 1))
    tiled = read(prop("Texture2D", "_Tiled", asset(digest("T.png")), useTilingAndOffset=True), "t")

    def texture(name, kind="Texture2D", code="t"):
        return Node(kind + "Asset", f"> {code}0", m_Texture=asset(digest(name)))

    def at(u, v):
        return (*texels[3 - np.floor(v * 4).astype(int) % 4, np.floor(u * 4).astype(int) % 4].transpose(2, 0, 1), 1)

    def sample(*inputs, more="", **fields):
        return Node("SampleTexture2D", f"t1 u2 f3 {more} > 40 s4 s5 s6 s7", *inputs, **fields)

    image, mean, sky = texture("T.png"), (*texels.mean((0, 1)), 1), texture("Flat.png", "Cubemap", "q")
    bump = (*(2 * flat[:2] - 1), (1 - ((2 * flat[:2] - 1) ** 2).sum()) ** 0.5)
    plain = sample({"m_Texture": asset(digest("T.png"))}, None, point)
    check([
        (plain, at(U, V)), *((plain[4 + i], at(U, V)[i]) for i in range(4)),
        (sample(image, constant(1.4, 0.1), clamped), (*texels[3, 3], 1)), (sample(), 1),
        (sample({"m_DefaultType": 1}), (0, 0, 0, np.nan)),
        (sample(tiled, None, point), at(2 * U + 0.25, V)),
        (sample(image, None, None, 2, more="s9", m_MipSamplingMode=1), mean),
        (sample(image, None, None, 9, more="s8", m_MipSamplingMode=3), mean),
        (sample(image, None, None, (1, 0), (0, 1), more="210 211", m_MipSamplingMode=2), mean),
        (sample(texture("Flat.png"), m_TextureType=1), (*bump, 1)),
        (sample(texture("Flat.png"), m_TextureType=1, m_NormalMapSpace=1), (*(2 * flat - 1), 1)),
        case("SampleTexture2DLOD", "t1 u2 f3 s4 > 40", [image, None, None, 2], mean),
        case("GatherTexture2D", "t1 u2 f3 24 > 40", [image, constant(0.25, 0.25), None, (1, 0)],
             tuple(texels[[2, 2, 3, 3], [1, 2, 2, 1], 0])),
        case("CalculateLevelOfDetailTexture2D", "t1 u2 f3 > s0", [texture("Ramp.png")], 2),
        case("CalculateLevelOfDetailTexture2D", "t1 u2 f3 > s0", [image], -2, m_Clamp=False),
        *outputs(Node("Texture2DProperties", "t1 > s0 s2 s3 s4", texture("Slices.png")), o0=1, o2=2, o3=1, o4=0.5),
        *outputs(Node("SplitTextureTransform", "t0 > 21 22 t3", tiled), o1=(2, 1), o2=(0.25, 0)),
        (sample(Node("SplitTextureTransform", "t0 > 21 22 t3", tiled)[3], None, point), at(U, V)),
        case("SampleTexture2DArray", "L1 u2 f3 s8 > 40", [texture("Slices.png", "Texture2DArray", "L"), None, None, 1],
             (*other, 1)),
        case("SampleTexture3D", "T1 32 f3 > 40", [texture("Flat.png", "Texture3D", "T"), (0.5, 0.5, 0.5)], (*flat, 1)),
        case("SampleCubemap", "q1 e2 n3 f5 s4 > 40", [sky], (*flat, 1)),
        case("SampleRawCubemap", "q1 n2 f3 s4 > 40", [sky], (*flat, 1)),
        case("Triplanar", "t1 f2 p3 n4 s5 s6 > 40", [image, point, None, constant(0.6, 0, 0.8), 0.5, 2],
             tuple(0.36 * a + 0.64 * b for a, b in zip(at(0 * X + 0.01, Y / 2), at(X / 2, Y / 2)))),
        case("Triplanar", "t1 f2 p3 n4 s5 s6 > 40", [texture("Flat.png"), None, None, None, 1, 1], (*bump, 1),
             m_TextureType=1),
        case("NormalFromTexture", "t0 u1 f2 s3 s4 > 35", [texture("Ramp.png"), constant(0.4, 0.5), None, 1, 5],
             unit([-0.5 * 256 / 255, 0, 1])),
    ], within=6e-3, files=files, placing={"position": [0, 0, 0.01]},
        material={"properties": {"_Tiled": {"tiling": [2, 1], "offset": [0.25, 0]}}})


def test_parallax_shifts_along_the_view():
    heights = Node("Texture2DAsset", "> t0", m_Texture=asset(digest("H.png")))
    height, distance = to_linear(0.8), np.sqrt(X * X + Y * Y + 1)
    one_step, sunk = (height - 0.5) * 0.2 / (1 + 0.42 * distance), (1 - height) * 0.2
    occlusion = Node("ParallaxOcclusionMapping", "t2 f3 s4 s5 u6 s7 s8 > s0 21", heights, None, 20, 8)
    check([case("ParallaxMapping", "t1 f2 s3 u4 > 20", [heights, None, 20], (U - X * one_step, V - Y * one_step)),
           (occlusion[0], sunk * distance), (occlusion[1], (U + X * sunk / 2, V + Y * sunk / 2))],
          within=1e-3, files=with_metas({"H.png": png([[[0.8] * 3]])}),
          camera={"position": [0, 0, -1], "rotation": [0, 0, 0], "fov": 90})


def test_nodes_of_2019_are_as_they_were_then():
    def first_pair(x, y):
        angles = [np.float32(a) * x + np.float32(b) * y for a, b in ((15.27, 99.41), (47.63, 89.98))]
        return tuple(np.sin(np.float32(angle), dtype=float) * 46839.32 % 1 for angle in angles)

    then = {"target": "UnlitMaster", "extra": {"root": {"m_ConcretePrecision": 0}},
            "camera": {"position": [0, 0, -1], "rotation": [0, 0, 0], "fov": 90}}
    check([case("ViewDirection", "> 30", [], (-X, -Y, -1), m_Space=WORLD), case("Nand", "b0 b1 > b2", [True, False], 0),
           case("NormalFromHeight", "s0 > 31", [Node("UV", "> 40")], unit([-0.005, 0, 1]))], within=1e-3, **then)
    (cells,) = measure([Node("Voronoi", "u0 s1 s2 > s3 s4", None, 2, 3)], **then)
    assert np.median(abs(cells[..., 0] - voronoi(first_pair)["o3"])) < 0.01


def test_a_gamma_project_leaves_colours_as_typed():
    typed = {"color": vector([*A, 1], "rgba")}
    check([case("Color", "> 40", [], (*A, 1), m_Color={**typed, "mode": 0}, m_SGVersion=1),
           case("Color", "> 40", [], (*to_srgb(A), 1), m_Color={**typed, "mode": 1}, m_SGVersion=1),
           (read(prop("Color", "_Glow", (*A, 1), m_ColorMode=1, m_SGVersion=3), "4"), (*to_srgb(A), 1))],
          color_space="gamma")


def test_every_node_has_a_test():
    table = (ROOT / "renderer/compiler/graph/nodes.c").read_text().split("FORMER_NAMES")[0]
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("*graph*.py"))
    kinds = re.findall(r'^    \{"(\w+)",', table, re.MULTILINE)
    built_by_helpers = re.compile(r"(Vector|Matrix)\d|\w+Asset")
    assert len(kinds) > 180
    assert [kind for kind in kinds if f'"{kind}"' not in tests and not built_by_helpers.fullmatch(kind)] == []
