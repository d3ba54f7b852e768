// The faces of a cube texture, as Direct3D lays them out.
#pragma once

#include "renderer/texture/texture.h"

// Face f looks along axis f / 2, backwards when f is odd. Its u and v grow along these axes, times these signs.
typedef struct CubeFace {
    int u_axis, u_sign, v_axis, v_sign;
} CubeFace;

static const CubeFace CUBE[CUBE_FACES] = {
    {2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1}, {0, 1, 2, -1}, {0, 1, 1, -1}, {0, -1, 1, -1},
};
