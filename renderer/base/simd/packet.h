// The unit in which kernels, samplers and the rasteriser exchange values.
#pragma once

#include <stdint.h>

// A packet is sixteen lanes. In the fragment stage it is four quads, which need not be neighbours or share a triangle:
// lane 4q + 2j + i is pixel (x + i, y + j) of quad q, so ddx is lane 1 - lane 0 and ddy is lane 2 - lane 0.
// Every lane runs, so fill spare ones with copies of real ones.
enum { PACKET_LANES = 16 };

// One port or sample argument of one packet.
typedef union Row {
    alignas(64) float f[PACKET_LANES];
    int32_t i[PACKET_LANES];
    uint32_t u[PACKET_LANES];
} Row;
