// Where a ray leaves a solid that is taken for a ball or a slab.
#pragma once

#include "core/Common.hlsl"

struct RefractionModelResult {
    float dist;
    float3 positionWS, rayWS;
};

RefractionModelResult RefractionModelSphere(float3 to_eye, float3 position, float3 normal, float index, float diameter) {
    float3 inside = refract(-to_eye, normal, 1 / index);
    float chord = -diameter * dot(inside, normal);
    float3 inward = SafeNormalize(-normal * (diameter / 2) - inside * chord);
    RefractionModelResult leaving = {chord, position + inside * chord, refract(inside, inward, index)};
    return leaving;
}

RefractionModelResult RefractionModelBox(float3 to_eye, float3 position, float3 normal, float index, float thickness) {
    float3 inside = refract(-to_eye, normal, 1 / index);
    float path = thickness / max(1e-5, -dot(inside, normal));
    RefractionModelResult leaving = {path, position + inside * path, -to_eye};
    return leaving;
}
