// Emits as many vertices as the primitive's number, two to a strip, from a helper function.
struct Vertex {
    float4 position : POSITION;
};

static const int MOST = 2 + 3;

void emit(inout LineStream<Vertex> stream, Vertex vertex, bool last) {
    stream.Append(vertex);
    if (last) stream.RestartStrip();
}

[instance(2)]
[maxvertexcount(MOST)]
void geom(triangle Vertex corners[3], uint id : SV_PrimitiveID, inout LineStream<Vertex> stream) {
    for (uint i = 0; i < id; i++) emit(stream, corners[i % 3], i & 1);
}
