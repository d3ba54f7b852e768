// Each lane is a block, so nothing is transposed between the two passes.
#include "renderer/encode/cosines.h"

#include "renderer/base/simd/lanes.h"

enum { BLOCKS_A_ROW = LANES / 2, MIDDLE_LEVEL = 128 };

// Arai, Agui and Nakajima's factoring, with five products.
INLINE void transform_eight(Floats values[COSINE_SIDE]) {
    Floats sums[4], gaps[4];
    FOR_UNROLLED(int i = 0; i < 4; i++) {
        sums[i] = values[i] + values[7 - i];
        gaps[i] = values[i] - values[7 - i];
    }
    Floats outer = sums[0] + sums[3], inner = sums[1] + sums[2], bend = sums[0] - sums[3];
    Floats even_turn = (sums[1] - sums[2] + bend) * 0.707106781f;
    Floats near = gaps[3] + gaps[2], far = gaps[1] + gaps[0], middle = (gaps[2] + gaps[1]) * 0.707106781f;
    Floats shared = (near - far) * 0.382683433f;
    Floats near_turn = near * 0.541196100f + shared, far_turn = far * 1.306562965f + shared;
    Floats with = gaps[0] + middle, against = gaps[0] - middle;
    values[0] = outer + inner;
    values[1] = with + far_turn;
    values[2] = bend + even_turn;
    values[3] = against - near_turn;
    values[4] = outer - inner;
    values[5] = against + near_turn;
    values[6] = bend - even_turn;
    values[7] = with - far_turn;
}

// The left or the right four levels of one row of each block.
INLINE Ints load_fours(const CosineRows *rows, size_t offset, int side) {
    Floats both[2];
    FOR_UNROLLED(int i = 0; i < 2; i++) memcpy(&both[i], rows->levels[i] + offset, sizeof *both);
    return BITS_AS(Ints, lanes_look_up(both[0], both[1], 2 * lane_numbers(0) + side));
}

INLINE void transform_columns(const CosineRows *rows, size_t first, Floats values[COSINE_SIDE][COSINE_SIDE]) {
    for (int side = 0; side < 2; side++) {
        Ints fours[COSINE_SIDE];
        FOR_UNROLLED(size_t y = 0; y < COSINE_SIDE; y++)
            fours[y] = load_fours(rows, y * rows->pitch + first * COSINE_SIDE, side);
        for (int x = 0; x < 4; x++) {
            Floats column[COSINE_SIDE];
            FOR_UNROLLED(int y = 0; y < COSINE_SIDE; y++) {
                column[y] = CONVERT(Floats, fours[y] & UINT8_MAX);
                fours[y] >>= 8;
            }
            transform_eight(column);
            column[0] -= MIDDLE_LEVEL * COSINE_SIDE;
            FOR_UNROLLED(int y = 0; y < COSINE_SIDE; y++) values[y][4 * side + x] = column[y];
        }
    }
}

INLINE void put_row(CosineBlock *const blocks[2], size_t y, const Floats columns[COSINE_SIDE], const float *factors) {
    Floats row[COSINE_SIDE];
    memcpy(row, columns, sizeof row);
    transform_eight(row);
    Floats pairs[4];
    FOR_UNROLLED(int i = 0; i < 4; i++) {
        // Beside this number, a float's low bits are the nearest integer.
        Words low = BITS_AS(Words, row[2 * i] * factors[2 * i] + 0x1.8p23f);
        Words high = BITS_AS(Words, row[2 * i + 1] * factors[2 * i + 1] + 0x1.8p23f);
        pairs[i] = BITS_AS(Floats, (low & UINT16_MAX) | high << 16);
    }
    quads_transpose(pairs);
    FOR_UNROLLED(int lane = 0; lane < LANES; lane++) {
        Float4 own = quad_of(pairs[lane % 4], lane / 4);
        memcpy(&blocks[lane / BLOCKS_A_ROW][lane % BLOCKS_A_ROW][y * COSINE_SIDE], &own, sizeof own);
    }
}

static void transform_blocks(const CosineRows *rows, const CosineScales *scales) {
    for (size_t first = 0; first < rows->count; first += BLOCKS_A_ROW) {
        Floats values[COSINE_SIDE][COSINE_SIDE];
        transform_columns(rows, first, values);
        CosineBlock *const blocks[2] = {rows->blocks[0] + first, rows->blocks[1] + first};
        for (size_t y = 0; y < COSINE_SIDE; y++) put_row(blocks, y, values[y], &scales->factors[y * COSINE_SIDE]);
    }
}

CosineTransform *const ROUTINES PER_LEVEL(cosine_transformer) = transform_blocks;
