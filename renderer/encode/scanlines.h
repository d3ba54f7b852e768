// The two passes over a PNG's bytes that stb_image_write and ISA-L would take several times as long over.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { ADLER_MODULUS = 65521, SCANLINE_SPILL = 16 };

typedef struct ScanlineRoutines {
    // RGBA8 to RGB8. It may write SCANLINE_SPILL bytes more.
    void (*drop_alpha)(uint8_t *to, const uint8_t *pixels, size_t count);
    uint32_t (*adler32)(const uint8_t *bytes, size_t size);
} ScanlineRoutines;
