// The faces of a cubemap, in Direct3D's order: +X, -X, +Y, -Y, +Z, -Z.
#pragma once

#include <stdint.h>

enum { CUBE_FACES = 6 };

// Face f looks along axis f / 2, backwards when f is odd. Its u and v grow along these axes, times these signs.
typedef struct CubeFace {
    int u_axis, u_sign, v_axis, v_sign;
} CubeFace;

static const CubeFace CUBE[CUBE_FACES] = {
    {2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1}, {0, 1, 2, -1}, {0, 1, 1, -1}, {0, -1, 1, -1},
};

// The direction, not of unit length, through (u, v) of a cube's face. Texel (x, y) is at ((x + .5) / side, ...).
static inline void cube_direction(uint32_t face, float u, float v, float direction[3]) {
    direction[face / 2] = face % 2 ? -1 : 1;
    direction[CUBE[face].u_axis] = (float)CUBE[face].u_sign * (2 * u - 1);
    direction[CUBE[face].v_axis] = (float)CUBE[face].v_sign * (2 * v - 1);
}
