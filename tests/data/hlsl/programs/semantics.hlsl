// Semantics in several letter cases, on matrices, arrays, structs and parameters.
struct Varyings {
    float4 position : position;
    float2x3 frame : TEXCOORD1;
    noperspective float weights[2] : TexCoord3;
    int index : Mine;
    centroid fixed4 colour : COLOR1;
};

Varyings vert(float4 vertex : POSITION, float2 uv : TEXCOORD, uint bone : BLENDINDICES, uint id : SV_VertexID,
              out float2 extra : COLOR) {
    extra = uv + bone + id;
    return (Varyings)vertex.x;
}

struct Targets {
    half3 first : sv_target;
    half4 second : SV_Target1;
    float depth : SV_DepthLessEqual;
};

Targets frag(Varyings input, bool front : SV_IsFrontFace) : COLOR { return (Targets)front; }

void both_positions(float4 vertex : SV_POSITION, out float4 clip : SV_Position, out float3 world : POSITION) {
    clip = vertex;
    world = vertex;
}

float4 old_names(float2 pixel : VPOS, out float depth : DEPTH) : COLOR0 {
    depth = pixel.y;
    return pixel.x;
}
