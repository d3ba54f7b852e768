// The cosine transform at each CPU level, against the formula in section A.3.3 of JPEG's standard.
#include "renderer/encode/cosines.h"
#include "tests/unit/cpu_levels.h"

#include <math.h>
#include <string.h>

enum { BLOCKS = 3 * COSINE_RUN, PITCH = BLOCKS * COSINE_SIDE };

static double basis(int frequency, int place) {
    return (frequency ? 0.5 : M_SQRT1_2 / 2) * cos((2 * place + 1) * frequency * M_PI / 16);
}

static double coefficient(const uint8_t *corner, int number) {
    double sum = 0;
    for (int y = 0; y < COSINE_SIDE; y++)
        for (int x = 0; x < COSINE_SIDE; x++)
            sum += (corner[y * PITCH + x] - 128) * basis(number % COSINE_SIDE, x) * basis(number / COSINE_SIDE, y);
    return sum;
}

static void each_coefficient_is_the_nearest_step(void **) {
    uint64_t seed = 1;
    uint8_t levels[2][COSINE_SIDE * PITCH];
    for (size_t i = 0; i < sizeof *levels; i++) {
        levels[0][i] = (uint8_t)random_word(&seed);
        levels[1][i] = random_below(&seed, BLOCKS) < i % PITCH / COSINE_SIDE ? UINT8_MAX : 0;
    }
    uint16_t steps[COSINE_COUNT];
    for (int i = 0; i < COSINE_COUNT; i++) steps[i] = (uint16_t)(1 + i % 5 * (i % 7));
    CosineScales scales = cosine_scales(steps);
    CosineBlock blocks[2][BLOCKS], first[2][BLOCKS];
    FOR_EACH_CPU_LEVEL(level) {
        memset(blocks, 0, sizeof blocks);
        cosine_transform(
            &(CosineRows){
                .levels = {levels[0], levels[1]}, .blocks = {blocks[0], blocks[1]}, .pitch = PITCH, .count = BLOCKS},
            &scales);
        for (int row = 0; row < 2; row++)
            for (size_t block = 0; block < BLOCKS; block++)
                for (int i = 0; i < COSINE_COUNT; i++)
                    assert_float_equal(blocks[row][block][i],
                                       coefficient(levels[row] + block * COSINE_SIDE, i) / steps[i], 0.501);
        if (level == CPU_BASELINE) memcpy(first, blocks, sizeof first);
        assert_memory_equal(blocks, first, sizeof first);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_coefficient_is_the_nearest_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
