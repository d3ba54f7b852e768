#include "renderer/encode/cosines.h"

#include "renderer/base/cpu.h"

#define CPU_ROUTINES cosine_transformer

CosineScales cosine_scales(const uint16_t quantisers[static COSINE_COUNT]) {
    // What the factored transform leaves frequency k too large by: 4 cos(k pi / 16), but the root of 8 for the first.
    static const double GAINS[COSINE_SIDE] = {2.828427125, 3.923141122, 3.695518130, 3.325878449,
                                              2.828427125, 2.222280932, 1.530733729, 0.780361288};
    CosineScales scales;
    for (int i = 0; i < COSINE_COUNT; i++)
        scales.factors[i] = (float)(1 / (quantisers[i] * GAINS[i / COSINE_SIDE] * GAINS[i % COSINE_SIDE]));
    return scales;
}

void cosine_transform(const CosineRows *rows, const CosineScales *scales) {
    (*CPU_CHOOSE_ROUTINES(typeof(&cosine_transform)))(rows, scales);
}
