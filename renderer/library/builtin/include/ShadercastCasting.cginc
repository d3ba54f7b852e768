// What a ShadowCaster pass is made of. Every kind of shadow map is plain hardware depth. Part of UnityCG.cginc.
#ifndef SHADERCAST_CASTING_INCLUDED
#define SHADERCAST_CASTING_INCLUDED

// Sinks a vertex along its normal, most where the light grazes it, so that a surface does not shadow itself.
float4 UnityClipSpaceShadowCasterPos(float4 vertex, float3 normal) {
    float4 world = mul(unity_ObjectToWorld, vertex);
    if (unity_LightShadowBias.z != 0) {
        float3 world_normal = UnityObjectToWorldNormal(normal);
        float facing = dot(world_normal, normalize(UnityWorldSpaceLightDir(world.xyz)));
        world.xyz -= world_normal * (unity_LightShadowBias.z * sqrt(saturate(1 - facing * facing)));
    }
    return mul(UNITY_MATRIX_VP, world);
}

float4 UnityClipSpaceShadowCasterPos(float3 vertex, float3 normal) {
    return UnityClipSpaceShadowCasterPos(float4(vertex, 1), normal);
}

// Pushes depth away from the light, and flattens onto the near plane whatever lies in front of it.
float4 UnityApplyLinearShadowBias(float4 clip_position) {
#ifndef SHADOWS_CUBE
    clip_position.z += clamp(unity_LightShadowBias.x / clip_position.w, -1, 0);
#endif
    clip_position.z = lerp(clip_position.z, min(clip_position.z, clip_position.w), unity_LightShadowBias.y);
    return clip_position;
}

float4 UnityEncodeCubeShadowDepth(float depth) { return depth; }
float UnityDecodeCubeShadowDepth(float4 texel) { return texel.r; }

#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY
#define V2F_SHADOW_CASTER UNITY_POSITION(pos)
#define TRANSFER_SHADOW_CASTER_NOPOS(output, clip_position) \
    clip_position = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal));
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(output, clip_position) \
    clip_position = UnityApplyLinearShadowBias(UnityObjectToClipPos(v.vertex.xyz));
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(output) TRANSFER_SHADOW_CASTER_NOPOS(output, output.pos)
#define TRANSFER_SHADOW_CASTER(output) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(output, output.pos)
#define SHADOW_CASTER_FRAGMENT(input) return 0;

// Unity 4's ShadowCollector passes still compile, though nothing draws them.
#define V2F_SHADOW_COLLECTOR UNITY_POSITION(pos)
#define TRANSFER_SHADOW_COLLECTOR(output) output.pos = UnityObjectToClipPos(v.vertex);
#define SHADOW_COLLECTOR_FRAGMENT(input) return 1;

#endif
