#include "renderer/encode/planes.h"

#include "renderer/base/cpu.h"

#define CPU_ROUTINES plane_filler

static size_t luma_pitch(uint32_t width) { return __builtin_align_up((size_t)width, PLANE_STEP); }

size_t planes_size(PlaneFormat format, uint32_t width, uint32_t rows) {
    return luma_pitch(width) * rows * (format.is_subsampled ? 3 : 6) / 2;
}

Planes planes_in(uint8_t *memory, PlaneFormat format, uint32_t width, uint32_t rows) {
    size_t pitch = luma_pitch(width), luma_size = pitch * rows;
    return (Planes){.luma = memory,
                    .blue = memory + luma_size,
                    .red = memory + luma_size + (luma_size >> 2 * format.is_subsampled),
                    .luma_pitch = pitch,
                    .chroma_pitch = pitch >> format.is_subsampled};
}

void planes_fill(const Planes *planes, PlaneFormat format, const PixelRows *pixels, uint32_t rows) {
    (*CPU_CHOOSE_ROUTINES(typeof(&planes_fill)))(planes, format, pixels, rows);
}
