"""Hull and domain stages, and `tessellate:`, against what interpolating between their vertices must give."""
import numpy as np
import pytest
from program import refusal
from scenes import FRONT, X, Y, draw, material, quad, shader

STAGES = """Pass { CGPROGRAM
#pragma vertex vert
#pragma hull hull
#pragma domain domain
#pragma fragment frag
%(pragma)s
#include "UnityCG.cginc"
float _Factor;
struct Corner { float4 vertex : INTERNALTESSPOS; float2 uv : TEXCOORD0; };
struct Constants { float edges[%(edges)d] : SV_TessFactor; float inside[%(insides)d] : SV_InsideTessFactor;
                   float blue : TEXCOORD0; };
struct Pixel { float4 pos : SV_POSITION; float3 colour : COLOR; };
Corner vert(appdata_base v) { Corner c; c.vertex = v.vertex; c.uv = v.texcoord; return c; }
Constants constants(InputPatch<Corner, 3> patch, const OutputPatch<Corner, 3> made) {
    Constants c = (Constants)_Factor;
    c.blue = made[0].vertex.z - patch[0].vertex.z;
    return c;
}
[domain("%(domain)s")] [partitioning("integer")] [outputtopology("%(topology)s")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")] %(attribute)s
Corner hull(InputPatch<Corner, 3> patch, uint i : SV_OutputControlPointID) {
    Corner c = patch[i];
    c.vertex.z += 0.25;
    return c;
}
[domain("%(domain)s")]
Pixel domain(Constants c, OutputPatch<Corner, 3> patch, float%(axes)d w : SV_DomainLocation) {
    float2 uv = %(uv)s;
    Pixel o;
    o.pos = UnityObjectToClipPos(float3(uv - 0.5, 0));
    o.colour = float3(uv * uv, c.blue);
    return o;
}
[maxvertexcount(3)] void geom(triangle Pixel corners[3], inout TriangleStream<Pixel> stream) {
    for (int i = 0; i < 3; i++) { Pixel o = corners[i]; o.colour = o.colour.grb; stream.Append(o); }
}
float4 frag(Pixel i) : SV_Target { return float4(i.colour, 1); }
ENDCG }"""
TRIANGLE = {"domain": "tri", "edges": 3, "insides": 1, "axes": 3, "topology": "triangle_cw", "pragma": "",
            "attribute": "", "uv": "patch[0].uv * w.x + patch[1].uv * w.y + patch[2].uv * w.z"}
SQUARE = {**TRIANGLE, "domain": "quad", "edges": 4, "insides": 2, "axes": 2, "uv": "w", "topology": "triangle_ccw"}
U, V = (X + 1) / 2, (Y + 1) / 2


def divided(factor, parts, **changes):
    source = shader(STAGES % {**parts, **changes})
    return draw([quad(material("t.shader", _Factor=factor))], {"t.shader": source}, color_space="gamma")[..., :3] / 255


def square_in_pieces(along, pieces):
    knots = np.linspace(0, 1, pieces + 1)
    return np.interp(along, knots, knots * knots)


def assert_near(picture, *channels):
    assert np.abs(picture - np.dstack(np.broadcast_arrays(*channels))).max() < 1.01 / 255


@pytest.mark.parametrize("factor", [1, 2, 5])
def test_a_quad_is_a_grid(factor):
    assert_near(divided(factor, SQUARE), square_in_pieces(U, factor), square_in_pieces(V, factor), 0.25)


def test_fine_triangles_follow_the_curve_without_cracks():
    assert_near(divided(1, TRIANGLE), U, V, 0.25)
    assert_near(divided(40, TRIANGLE), U * U, V * V, 0.25)


def test_the_geometry_stage_takes_the_pieces():
    picture = divided(3, SQUARE, pragma="#pragma geometry geom")
    assert_near(picture, square_in_pieces(V, 3), square_in_pieces(U, 3), 0.25)


def test_maxtessfactor_bounds_the_factors():
    assert (divided(9, SQUARE, attribute="[maxtessfactor(2.0)]") == divided(2, SQUARE)).all()


def test_reversed_and_dropped_patches_are_not_seen():
    assert not divided(4, TRIANGLE, topology="triangle_ccw").any()
    assert not divided(0, TRIANGLE).any()


def test_isolines_are_rows():
    picture = divided(4, SQUARE, domain="isoline", topology="line", edges=2, uv="w + float2(0, 8.5 / 64)")
    assert np.flatnonzero(picture[..., 2].min(axis=1) > 0.2).tolist() == [7, 23, 39, 55]


SURFACE = """CGPROGRAM
#pragma surface surf Lambert vertex:bend tessellate:factors addshadow %s
struct Input { float2 uv_MainTex; };
float4 factors(%s) { return 31; }
void bend(inout appdata_full v) { v.texcoord.xy *= v.texcoord.xy; }
void surf(Input IN, inout SurfaceOutput o) { o.Emission = float3(IN.uv_MainTex, 0); }
ENDCG"""


@pytest.mark.parametrize("parameters", ["", "appdata_full a, appdata_full b, appdata_full c"])
def test_a_surface_shader_changes_each_new_vertex(parameters):
    source = shader(SURFACE % ("", parameters), properties='_MainTex ("", 2D) = "white" {}')
    assert_near(draw([quad(material("t.shader"))], {"t.shader": source}, color_space="gamma")[..., :3] / 255,
                U * U, V * V, 0)


def test_phong_tessellation_rounds_a_coarse_mesh():
    ring = [(np.cos(a), np.sin(a)) for a in np.arange(6) * np.pi / 3]
    lines = [f"v {x} {y} {z}\nvn {x} {y} 0" for x, y in ring for z in (-1, 1)]
    for i in range(0, 12, 2):
        lines.append("f " + " ".join(f"{k % 12 + 1}//{k % 12 + 1}" for k in (i, i + 2, i + 3, i + 1)))

    def height(phong):
        source = shader("Cull Off " + (SURFACE % (f"tessphong:{phong}", "")).replace("IN.uv_MainTex, 0", "1, 1, 1"))
        tube = {"mesh": "tube.obj", "material": material("t.shader"), "rotation": [0, 90, 0], "scale": [0.8] * 3}
        picture = draw([tube], {"t.shader": source, "tube.obj": "\n".join(lines)})
        return (picture[:, 32, 0] > 0).mean() / 0.8

    # The middle of a side, cos(30) from the axis, moves sin(30)^2 cos(30) towards the planes of its corners.
    assert height(0) == pytest.approx(np.cos(np.pi / 6), abs=0.04)
    assert height(1) == pytest.approx(np.cos(np.pi / 6) * 1.25, abs=0.04)


@pytest.mark.parametrize("old, new, cause", [
    ("#pragma domain domain", "", "needs both #pragma hull and #pragma domain"),
    ('func("constants")', 'func("absent")', "no function named 'absent'"),
    ('"integer"', '"whole"', "unknown partitioning 'whole'"),
    ('"triangle_cw"', '"line"', "does not suit"),
    ("hull(InputPatch<Corner, 3>", "hull(InputPatch<Corner, 4>", "meshes of quads"),
])
def test_faults_are_named(old, new, cause):
    source = shader((STAGES % TRIANGLE).replace(old, new))
    assert cause in refusal({"objects": [quad(material("t.shader"))], "camera": FRONT}, {"t.shader": source})
