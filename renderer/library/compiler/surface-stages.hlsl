// The stages of a surface shader's ForwardBase, ForwardAdd and ShadowCaster passes; surface.c defines SURFACE_*.
// Everything that any shader might read is passed on, since the compiler drops the varyings that are not.

SURFACE_UNIFORMS

struct ShadercastSurfaceVaryings {
#ifdef UNITY_PASS_SHADOWCASTER
    V2F_SHADOW_CASTER;
#else
    float4 pos : SV_POSITION;
    UNITY_SHADOW_COORDS(0)
#endif
    float3 position : SURFACE_POSITION0;
    float3 normal : SURFACE_FRAME0;
    float3 tangent : SURFACE_FRAME1;
    float3 bitangent : SURFACE_FRAME2;
    float3 reflection : SURFACE_REFLECTION0;
    float4 screen : SURFACE_SCREEN0;
    float3 ambient : SURFACE_AMBIENT0;
    float2 lightmap_uv : SURFACE_LIGHTMAP0;
    float fogCoord : SURFACE_FOG0;
    SURFACE_VARYINGS
};

// The light that is summed at each vertex. A lighting function that takes a UnityGI adds part of the sky itself.
float3 ShadercastSurfaceAmbient(float3 position, float3 normal) {
    float3 total = 0;
#ifdef VERTEXLIGHT_ON
    total = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                              unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                              unity_4LightAtten0, position, normal);
#endif
#if defined(LIGHTPROBE_SH) && defined(SURFACE_TAKES_GI)
    total = ShadeSHPerVertex(normal, total);
#elif defined(LIGHTPROBE_SH)
    total += ShadeSH9(float4(normal, 1));
#endif
    return total;
}

ShadercastSurfaceVaryings shadercast_surface_vertex(SURFACE_APPDATA v) {
    ShadercastSurfaceVaryings o = (ShadercastSurfaceVaryings)0;
    SURFACE_INPUT surfIN = (SURFACE_INPUT)0;
    SURFACE_MODIFY_VERTEX

    o.position = mul(unity_ObjectToWorld, v.vertex).xyz;
    o.normal = UnityObjectToWorldNormal(SURFACE_NORMAL);
    o.tangent = UnityObjectToWorldDir(SURFACE_TANGENT.xyz);
    o.bitangent = cross(o.normal, o.tangent) * (SURFACE_TANGENT.w * unity_WorldTransformParams.w);
    o.reflection = reflect(-UnityWorldSpaceViewDir(o.position), o.normal);
    o.ambient = ShadercastSurfaceAmbient(o.position, o.normal);
#ifdef LIGHTMAP_ON
    o.lightmap_uv = SURFACE_LIGHTMAP_UV * unity_LightmapST.xy + unity_LightmapST.zw;
#endif
    SURFACE_WRITE_VARYINGS
#ifdef UNITY_PASS_SHADOWCASTER
    o.pos = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, SURFACE_NORMAL));
#else
    o.pos = UnityObjectToClipPos(v.vertex);
    UNITY_TRANSFER_SHADOW(o, float2(0, 0));
    UNITY_TRANSFER_FOG(o, o.pos)
#endif
    o.screen = ComputeScreenPos(o.pos);
    return o;
}

#ifdef SURFACE_TESSELLATE
SURFACE_APPDATA shadercast_surface_corner(SURFACE_APPDATA v) { return v; }

UnityTessellationFactors shadercast_surface_factors(InputPatch<SURFACE_APPDATA, 3> corners) {
    float4 factors = SURFACE_TESSELLATE;
    return (UnityTessellationFactors)factors;
}

[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("shadercast_surface_factors")]
SURFACE_APPDATA shadercast_surface_hull(InputPatch<SURFACE_APPDATA, 3> corners, uint i : SV_OutputControlPointID) {
    return corners[i];
}

#define SURFACE_BLEND(member) \
    v.member = corners[0].member * weights.x + corners[1].member * weights.y + corners[2].member * weights.z

// The author's vertex function runs here, on each new vertex.
ShadercastSurfaceVaryings shadercast_surface_domain(OutputPatch<SURFACE_APPDATA, 3> corners,
                                                    float3 weights : SV_DomainLocation) {
    SURFACE_APPDATA v = corners[0];
    SURFACE_BLEND_MEMBERS
#ifdef SURFACE_PHONG
    // Phong tessellation: the weighted mean of the way to each corner's tangent plane.
    float3 lift = 0;
    for (int i = 0; i < 3; i++) {
        float3 normal = corners[i].normal.xyz;
        lift += weights[i] * dot(corners[i].vertex.xyz - v.vertex.xyz, normal) * normal;
    }
    v.vertex.xyz += SURFACE_PHONG * lift;
#endif
    return shadercast_surface_vertex(v);
}
#endif

#ifndef UNITY_PASS_SHADOWCASTER
float4 ShadercastLightSurface(SURFACE_OUTPUT o, ShadercastSurfaceVaryings IN, float3 to_eye) {
    UNITY_LIGHT_ATTENUATION(attenuation, IN, IN.position)
#if defined(POINT) || defined(POINT_COOKIE) || defined(SPOT)
    float3 to_light = normalize(UnityWorldSpaceLightDir(IN.position));
#else
    float3 to_light = _WorldSpaceLightPos0.xyz;
#endif
#ifdef SURFACE_HALF_AS_VIEW
    to_eye = normalize(to_eye + to_light);
#endif

#ifdef SURFACE_TAKES_GI
    UnityGI gi = (UnityGI)0;
    gi.light.color = _LightColor0.rgb;
    gi.light.dir = to_light;
#ifdef UNITY_PASS_FORWARDADD
    gi.light.color *= attenuation;
#else
    UnityGIInput place = (UnityGIInput)0;
    place.light = gi.light;
    place.worldPos = IN.position;
    place.worldViewDir = to_eye;
    place.atten = attenuation;
    place.ambient = IN.ambient;
    place.lightmapUV.xy = IN.lightmap_uv;
    place.probeHDR[0] = unity_SpecCube0_HDR;
    place.probeHDR[1] = unity_SpecCube1_HDR;
    place.boxMin[0] = unity_SpecCube0_BoxMin;
    place.boxMax[0] = unity_SpecCube0_BoxMax;
    place.probePosition[0] = unity_SpecCube0_ProbePosition;
    SURFACE_GATHER_LIGHT(o, place, gi);
#endif
#endif

    float4 total = SURFACE_LIGHT;
#if defined(UNITY_PASS_FORWARDBASE) && !defined(SURFACE_TAKES_GI) && defined(SURFACE_HAS_Albedo)
#ifdef LIGHTMAP_ON
    IN.ambient = DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, IN.lightmap_uv));
#endif
    total.rgb += o.Albedo.rgb * IN.ambient;
#endif
#if defined(UNITY_PASS_FORWARDBASE) && defined(SURFACE_HAS_Emission)
    total.rgb += (float3)o.Emission;
#endif
#if defined(UNITY_PASS_FORWARDADD) && !defined(SURFACE_BLENDS)
    total.a = 0;
#endif
    return total;
}
#endif

float4 shadercast_surface_fragment(ShadercastSurfaceVaryings IN, float facing : VFACE) : SV_Target {
    float3 to_eye = normalize(UnityWorldSpaceViewDir(IN.position));
    float3x3 to_tangent = float3x3(IN.tangent, IN.bitangent, IN.normal), to_world = transpose(to_tangent);
#ifdef SURFACE_KEEPS_NORMAL
    float3 view_direction = to_eye, world_normal = IN.normal, world_reflection = IN.reflection;
    float3 first_normal = IN.normal;
#else
    float3 view_direction = mul(to_tangent, to_eye), world_normal = 0, world_reflection = -to_eye;
    float3 first_normal = float3(0, 0, 1);
#endif
    SURFACE_INPUT surfIN = (SURFACE_INPUT)0;
    SURFACE_READ_VARYINGS

    SURFACE_OUTPUT o = (SURFACE_OUTPUT)0;
#ifdef SURFACE_HAS_Normal
    o.Normal.xyz = first_normal;
#endif
#ifdef SURFACE_HAS_Occlusion
    o.Occlusion = 1;
#endif
    SURFACE_FUNCTION(surfIN, o);
#ifdef SURFACE_CUTOFF
    clip(o.Alpha - SURFACE_CUTOFF);
#endif

#ifdef UNITY_PASS_SHADOWCASTER
    SHADOW_CASTER_FRAGMENT(IN)
#else
#ifndef SURFACE_KEEPS_NORMAL
    o.Normal.xyz = normalize(mul(to_world, o.Normal.xyz));
#endif
    float4 result = ShadercastLightSurface(o, IN, to_eye);
#if defined(SURFACE_FINAL_COLOR) // As in Unity, it replaces the fog.
    SURFACE_FINAL_COLOR(surfIN, o, result);
#elif !defined(SURFACE_NO_FOG)
    UNITY_APPLY_FOG(IN.fogCoord, result)
#endif
#ifdef SURFACE_OPAQUE
    result.a = 1;
#endif
    return result;
#endif
}
