// The cheap kinds of light: spherical harmonics, and lights summed at a vertex. Part of UnityCG.cginc.
#ifndef SHADERCAST_VERTEX_LIGHT_INCLUDED
#define SHADERCAST_VERTEX_LIGHT_INCLUDED

#define UNITY_SHOULD_SAMPLE_SH (defined(LIGHTPROBE_SH) && !defined(UNITY_PASS_FORWARDADD) && \
    !defined(UNITY_PASS_PREPASSBASE) && !defined(UNITY_PASS_SHADOWCASTER) && !defined(UNITY_PASS_META))

// Each takes (normal, 1).
half3 SHEvalLinearL0L1(half4 normal) {
    return half3(dot(unity_SHAr, normal), dot(unity_SHAg, normal), dot(unity_SHAb, normal));
}

half3 SHEvalLinearL2(half4 normal) {
    half4 products = normal.xyzz * normal.yzzx;
    half3 mixed = half3(dot(unity_SHBr, products), dot(unity_SHBg, products), dot(unity_SHBb, products));
    return mixed + unity_SHC.rgb * (normal.x * normal.x - normal.y * normal.y);
}

half3 SHEvalLinearL0L1_SampleProbeVolume(half4 normal, float3 position) { return SHEvalLinearL0L1(normal); }

half3 ShadercastToProjectSpace(half3 color) {
#ifdef UNITY_COLORSPACE_GAMMA
    color = LinearToGammaSpace(color);
#endif
    return color;
}

half3 ShadeSH9(half4 normal) { return ShadercastToProjectSpace(SHEvalLinearL0L1(normal) + SHEvalLinearL2(normal)); }
half3 ShadeSH12Order(half4 normal) { return ShadercastToProjectSpace(SHEvalLinearL0L1(normal)); }
half3 ShadeSH3Order(half4 normal) { return ShadercastToProjectSpace(SHEvalLinearL2(normal)); }

// Four point lights at once, one in each component.
float3 Shade4PointLights(float4 light_x, float4 light_y, float4 light_z, float3 color0, float3 color1, float3 color2,
                         float3 color3, float4 falloff, float3 position, float3 normal) {
    float4 x = light_x - position.x, y = light_y - position.y, z = light_z - position.z;
    float4 distance_squared = max(x * x + y * y + z * z, 1e-6);
    float4 facing = max(0, (x * normal.x + y * normal.y + z * normal.z) * rsqrt(distance_squared));
    float4 share = facing / (1 + falloff * distance_squared);
    return color0 * share.x + color1 * share.y + color2 * share.z + color3 * share.w;
}

// How much of vertex light `index` reaches a view-space position, and from which direction.
float ShadercastVertexLightReach(int index, float3 position, bool spots, out float3 to_light) {
    float4 shape = unity_LightAtten[index];
    to_light = unity_LightPosition[index].xyz - position * unity_LightPosition[index].w;
    float distance_squared = max(dot(to_light, to_light), 1e-6);
    to_light *= rsqrt(distance_squared);
    float cone = spots ? saturate((max(0, dot(to_light, unity_SpotDirection[index].xyz)) - shape.x) * shape.y) : 1;
    return cone / (1 + shape.z * distance_squared);
}

float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int count, bool spots) {
    float3 position = UnityObjectToViewPos(vertex);
    float3 view_normal = normalize(mul((float3x3)UNITY_MATRIX_IT_MV, normal));
    float3 total = UNITY_LIGHTMODEL_AMBIENT.rgb;
    for (int index = 0; index < count; index++) {
        float3 to_light;
        float reach = ShadercastVertexLightReach(index, position, spots, to_light);
        total += unity_LightColor[index].rgb * (reach * max(0, dot(view_normal, to_light)));
    }
    return total;
}

float3 ShadeVertexLights(float4 vertex, float3 normal) { return ShadeVertexLightsFull(vertex, normal, 4, false); }

struct v2f_vertex_lit {
    float2 uv : TEXCOORD0;
    fixed4 diff : COLOR0;
    fixed4 spec : COLOR1;
};

fixed4 VertexLight(v2f_vertex_lit lit, sampler2D map) {
    fixed4 texel = tex2D(map, lit.uv);
    return texel * lit.diff + fixed4(lit.spec.rgb * texel.a, 0);
}

#endif
