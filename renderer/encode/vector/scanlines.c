#include "renderer/encode/scanlines.h"

#include "renderer/base/simd/lanes.h"

#include <isa-l/igzip_lib.h>

typedef uint8_t Bytes __attribute__((ext_vector_type(sizeof(Words))));

static void drop_alpha(uint8_t *to, const uint8_t *pixels, size_t count) {
#ifdef HAS_FMA // Those levels also have a shuffle of bytes.
    for (; count >= LANES; count -= LANES, pixels += sizeof(Bytes), to += 3 * LANES) {
        Bytes whole, packed;
        memcpy(&whole, pixels, sizeof whole);
        FOR_UNROLLED(size_t i = 0; i < sizeof packed; i++) packed[i] = whole[(i + i / 3) % sizeof whole];
        memcpy(to, &packed, sizeof packed);
    }
#endif
#pragma unroll 8
    for (size_t i = 0; i < count; i++) memcpy(to + 3 * i, pixels + 4 * i, 4);
}

// Adler-32 is one more than the sum of the bytes, beside the sum of that running total. Each byte of a vector has its
// own two sums here, and the second then counts it once for each vector from its own on, rather than for each byte.
static uint32_t adler32(const uint8_t *bytes, size_t size) {
    enum { MOST_VECTORS = 4096 }; // The sums stay within 32 bits.
    uint64_t sum = 1, sum_of_totals = 0;
    while (size >= sizeof(Words)) {
        size_t count = size / sizeof(Words) < MOST_VECTORS ? size / sizeof(Words) : MOST_VECTORS;
        Words sums[4] = {}, totals[4] = {}, words;
        for (size_t i = 0; i < count; i++, bytes += sizeof words, size -= sizeof words) {
            memcpy(&words, bytes, sizeof words);
            FOR_UNROLLED(int byte = 0; byte < 4; byte++) totals[byte] += sums[byte] += words >> 8 * byte & UINT8_MAX;
        }
        sum_of_totals += sum * count * sizeof words;
        for (size_t place = 0; place < sizeof words; place++) {
            uint64_t own = sums[place % 4][place / 4];
            sum += own;
            sum_of_totals += sizeof words * totals[place % 4][place / 4] - place * own;
        }
        sum %= ADLER_MODULUS;
        sum_of_totals %= ADLER_MODULUS;
    }
    return isal_adler32((uint32_t)(sum_of_totals << 16 | sum), bytes, size);
}

const ScanlineRoutines ROUTINES PER_LEVEL(scanline_routines) = {drop_alpha, adler32};
