// Almost no shading, so that the rasteriser is all that is timed.
float4 colour(Surface s, float t) { return float4(1.0 - s.uv.y, frac(t * 0.3), s.uv.x, 1); }
