// Integer hashes and screen-space noise.
#ifndef UNITY_RANDOM_INCLUDED
#define UNITY_RANDOM_INCLUDED

// Schechter and Bridson's hash, as a fraction.
float Hash(uint seed) {
    const uint golden = 2654435769u;
    uint bits = (seed ^ 2747636419u) * golden;
    for (int mix = 0; mix < 2; mix++) bits = (bits ^ bits >> 16) * golden;
    return bits / 4294967296.0;
}

float2 InitRandom(float2 fraction) {
    uint2 seeds = fraction * 4294967296.0;
    return float2(Hash(seeds.x), Hash(seeds.y));
}

// Bob Jenkins's one-at-a-time hash. Adding a number to its own shift multiplies it by 2^n + 1.
uint JenkinsHash(uint bits) {
    bits *= 1025u;
    bits = (bits ^ bits >> 6) * 9u;
    return (bits ^ bits >> 11) * 32769u;
}

uint JenkinsHash(uint2 bits) { return JenkinsHash(JenkinsHash(bits.y) ^ bits.x); }
uint JenkinsHash(uint3 bits) { return JenkinsHash(JenkinsHash(bits.yz) ^ bits.x); }
uint JenkinsHash(uint4 bits) { return JenkinsHash(JenkinsHash(bits.yzw) ^ bits.x); }

// The low 23 bits, as a fraction.
float ConstructFloat(uint bits) { return (bits & 0x7fffff) / 8388608.0; }

float GenerateHashedRandomFloat(uint seed) { return ConstructFloat(JenkinsHash(seed)); }
float GenerateHashedRandomFloat(uint2 seed) { return ConstructFloat(JenkinsHash(seed)); }
float GenerateHashedRandomFloat(uint3 seed) { return ConstructFloat(JenkinsHash(seed)); }
float GenerateHashedRandomFloat(uint4 seed) { return ConstructFloat(JenkinsHash(seed)); }

// Jorge Jimenez's noise.
float InterleavedGradientNoise(float2 pixel, int frame) {
    float ramp = dot(pixel + float2(2.083, 4.867) * frame, float2(0.06711056, 0.00583715));
    return frac(frac(ramp) * 52.9829189);
}

// Marsaglia's generator.
uint XorShift(inout uint state) {
    state ^= state << 13;
    state ^= state >> 17;
    return state ^= state << 5;
}

#endif
