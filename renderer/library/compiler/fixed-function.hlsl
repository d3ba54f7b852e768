// A pass that has no program: light summed at each vertex, then a chain of texture combiners.
// fixed_function.c defines FIXED_*.
#include "UnityCG.cginc"

FIXED_UNIFORMS

struct Varyings {
    float4 position : SV_POSITION;
    float4 primary : COLOR0;
    float3 highlight : COLOR1;
    float3 at[8] : TEXCOORD0;
    UNITY_FOG_COORDS(8)
};

float3 Tile(float4 at, float4 tiling) { return float3(at.xy * tiling.xy + tiling.zw, at.z); }

#ifdef FIXED_LIGHTING
// Lights and ambient count at half strength, as on the hardware that these passes were written for: they say DOUBLE.
void Illuminate(appdata_full v, inout Varyings o) {
    float3 position = UnityObjectToViewPos(v.vertex);
    float3 normal = normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal));
    float3 total = FIXED_EMISSION.rgb + FIXED_AMBIENT.rgb * glstate_lightmodel_ambient.rgb, highlight = 0;
    for (int index = 0; index < 8; index++) {
        float3 to_light;
        float3 light = unity_LightColor[index].rgb * (0.5 * ShadercastVertexLightReach(index, position, true, to_light));
        float facing = dot(normal, to_light);
        if (facing > 0) {
            float alignment = max(dot(normal, normalize(to_light - normalize(position))), 1e-6);
            total += FIXED_DIFFUSE.rgb * light * facing;
            highlight += FIXED_SPECULAR.rgb * light * pow(alignment, 128 * FIXED_SHININESS);
        }
    }
#ifdef FIXED_SEPARATE_SPECULAR
    o.highlight = saturate(highlight);
#else
    total += highlight;
#endif
    o.primary = float4(total, FIXED_DIFFUSE.a);
}
#endif

Varyings fixed_vertex(appdata_full v) {
    Varyings o = (Varyings)0;
    o.position = UnityObjectToClipPos(v.vertex);
    UNITY_TRANSFER_FOG(o, o.position)
    o.primary = FIXED_COLOR;
#ifdef FIXED_LIGHTING
    Illuminate(v, o);
#endif
    o.primary = saturate(o.primary);
    float4 reflection = float4(reflect(-WorldSpaceViewDir(v.vertex), UnityObjectToWorldNormal(v.normal)), 1);
    FIXED_COORDINATES
    return o;
}

#define STAGE(sampled, constant_color, combined_color, combined_alpha) { \
    float4 texel = sampled, constant = constant_color; \
    previous = float4((combined_color).rgb, (combined_alpha).a); \
}

float4 fixed_fragment(Varyings i) : SV_Target {
    float4 primary = i.primary, previous = primary;
    FIXED_STAGES
#ifdef FIXED_ALPHA_TEST
    float alpha = previous.a;
    if (!(FIXED_ALPHA_TEST)) discard;
#endif
    previous.rgb += i.highlight;
    UNITY_APPLY_FOG_COLOR(i.fogCoord, previous, FIXED_FOG_COLOR)
    return previous;
}
