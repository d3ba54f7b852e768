// Members that are written through a callee, through an out parameter, in a branch that never runs, and not at all.
struct Base {
    float2 uv;
};

struct Input : Base {
    fixed4 colour : Color;
    float3x3 frames[2];
};

struct Output {
    float3 Albedo, Normal;
    float Gloss, Alpha;
};

float4 _Tint;

void bend(inout Output surface) {
    if (false) surface.Normal.xy = 1;
}

void polish(out float gloss) { gloss = 1; }

void surf(Input input, inout Output o) {
    o.Albedo *= input.uv.x;
    bend(o);
    polish(o.Gloss);
}
