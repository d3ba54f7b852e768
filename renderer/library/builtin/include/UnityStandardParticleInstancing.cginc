// What instanced particles would change about a vertex. Nothing here is instanced, so each leaves it as it is.
#ifndef UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED
#define UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED

void vertInstancingSetup() {}
void vertInstancingColor(inout fixed4 color) {}
void vertInstancingUVs(float2 uv, out float2 texcoord) { texcoord = uv; }

void vertInstancingUVs(float2 uv, out float2 texcoord, out float3 next_frame_and_blend) {
    texcoord = uv;
    next_frame_and_blend = 0;
}

#endif
