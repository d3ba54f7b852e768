// What reaches the sampler. The test's textures answer with what they were asked: see runner_echo_texture.
sampler2D _Plain1;
sampler2D_half _Plain2 = sampler_state { Filter = POINT; };
samplerCUBE _Cube3;
Texture2D _Split4 : register(t0);
Texture2D<float2> _Narrow5;
Texture2DArray _Layers6;
SamplerState sampler_Split4;
SamplerComparisonState sampler_compare;

float4 explicit_level(float4 v) { return tex2Dlod(_Plain1, v); } // => 1, 2, 4, 21
float4 vertices_read_level_zero(float4 v) { return tex2D(_Plain2, v); } // => 1, 2, 0, 22
float4 projected(float4 v) { return tex2Dproj(_Plain1, v); } // => 0.25, 0.5, 0, 21
float4 gradients(float4 v) { return tex2D(_Plain1, v.xy, v.zw, v.wz) + tex2Dgrad(_Plain1, 0, 1, 2); } // => 1, 2, 45, 62
float4 one_dimension(float4 v) { return tex1D(_Plain1, v.z); } // => 3, 0.5, 0, 21
float4 cubes(float4 v) { return texCUBElod(_Cube3, v); } // => 1, 2, 304, 23
float4 layers(float4 v) { return _Layers6.SampleLevel(sampler_Split4, v.xyz, v.w); } // => 1, 2, 304, 26
float4 offsets(float4 v) { return _Split4.Sample(sampler_Split4, v.xy, int2(2, -1)); } // => 1.25, 1.75, 0, 24
float4 elements(float4 v) { return _Narrow5.Sample(sampler_Split4, v.zw).xyxy; } // => 3, 4, 3, 4
float4 loads(float4 v) { return _Split4.Load(v.xyz + 0.5, int2(1, 1)) + _Split4[v.zw]; } // => 5, 7, 3, 108
float4 mips(float4 v) { return _Split4.mips[v.y][v.zw]; } // => 3, 4, 2, 54
float4 gathers(float4 v) { return _Split4.GatherBlue(sampler_Split4, v.xy); } // => 1, 2, 2, 64
float4 compares(float4 v) { return _Split4.SampleCmpLevelZero(sampler_compare, v.zw, 0.5); } // => 3, 3, 3, 3
float4 dimensions(float4 v) { uint4 size; _Layers6.GetDimensions(0, size.x, size.y, size.z, size.w); return size; } // => 8, 4, 2, 3

struct Pair { Texture2D image; SamplerState state; float scale; };
float4 read(Pair pair, float2 uv) { return pair.image.Sample(pair.state, uv * pair.scale); }
float4 in_structs(float4 v) { Pair p = (Pair)0; p.image = _Split4; p.state = sampler_Split4; p.scale = v.z; return read(p, v.xy); } // => 3, 6, 0, 24
sampler2D pick(int which) { if (which == 1) return _Plain1; return _Plain2; }
float4 in_locals(float4 v) { sampler2D s = pick(1); float a = tex2D(s, 0).w; s = pick(2); return float4(a, tex2D(s, 0).w, 0, 0); } // => 21, 22, 0, 0

float4 chosen_at_run_time(float4 v) { // => 22, 21, 43, 22
    sampler2D both[2] = {_Plain1, _Plain2};
    float sum = 0;
    for (int i = 0; i < 2; i++) sum += tex2D(both[i], 0).w;
    return float4(tex2D(pick(v.y), 0).w, tex2D(pick(v.x), 0).w, sum, tex2D(v.x > 1 ? _Plain1 : _Plain2, 0).w);
}

struct Particle { float3 position; uint age; };
StructuredBuffer<Particle> _Particles;
ByteAddressBuffer _Bytes;
float4 unbound_buffers(float4 v) { uint count = 1, stride; _Particles.GetDimensions(count, stride); return float4(_Particles[v.x].position + _Bytes.Load3(0), count); } // => 0, 0, 0, 0
