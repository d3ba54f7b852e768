// Signed distances to shapes at the origin of a plane.
#pragma once

float CircleSDF(float2 at, float radius) { return length(at) - radius; }

float RectangleSDF(float2 at, float2 half_size) {
    float2 beyond = abs(at) - half_size;
    return any(beyond > 0) ? length(max(beyond, 0)) : max(beyond.x, beyond.y);
}

// A first-order estimate.
float EllipseSDF(float2 at, float2 radii) {
    float scaled = length(at / radii);
    return (scaled - 1) * scaled / length(at / (radii * radii));
}
