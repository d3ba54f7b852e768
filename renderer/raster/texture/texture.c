// Making, filling and reading textures.
#include "renderer/base/cpu.h"
#include "renderer/base/maths/scalar.h"
#include "renderer/raster/texture/storage.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { LARGEST_DECODED_SRGB = 2048 * 2048, HUGE_PAGE = 2 << 20 };

static float srgb_to_linear[256];
static uint16_t byte_to_halves[256][4];

#define CPU_ROUTINES texture_routines_at
const TextureRoutines *texture_routines(void) { return CPU_CHOOSE_ROUTINES(TextureRoutines); }

static void fill_tables(void) {
    for (int byte = 0; byte < 256; byte++) {
        float linear = srgb_to_linear[byte] = (float)maths_srgb_to_linear(byte / 255.0);
        float texel[4] = {linear, linear, linear, (float)byte / 255};
        texture_routines()->encode(&(Texture){.storage = STORAGE_HALVES}, texel, byte_to_halves[byte], 1);
    }
}

static TexelStorage storage_for(const TextureLayout *layout) {
    switch (layout->format) {
    case TEXTURE_RGBA8:
    case TEXTURE_GAMMA8: return STORAGE_BYTES;
    case TEXTURE_RGBA16:
    case TEXTURE_SRGBA16: return STORAGE_SHORTS;
    case TEXTURE_SRGBA8:
        return layout->width * layout->height > LARGEST_DECODED_SRGB ? STORAGE_SRGB_BYTES : STORAGE_HALVES;
    case TEXTURE_DEPTH: return STORAGE_DEPTH;
    default: return STORAGE_HALVES;
    }
}

static uint32_t halve(uint32_t side) { return side > 1 ? side / 2 : 1; }

// Returns the number of texels.
static uint64_t lay_out_levels(Texture *texture) {
    const TextureLayout *layout = &texture->layout;
    bool volume = layout->shape == TEXTURE_3D;
    TextureLevel level = {layout->width, layout->height,
                          layout->depth * (shape_is_cube(layout->shape) ? CUBE_FACES : 1)};
    for (uint64_t texels = 0;;) {
        level.start = (uint32_t)texels;
        texture->levels[texture->level_count++] = level;
        if (texture->level_count > layout->absent_levels)
            texels += (uint64_t)(level.width + 2) * (level.height + 2) * level.layers;
        // So that reading an absent level is harmless, it stands for the first that is kept.
        for (uint32_t i = 0; texture->level_count == layout->absent_levels + 1 && i < layout->absent_levels; i++)
            texture->levels[i] = level;
        if (!layout->mipmaps || (level.width == 1 && level.height == 1 && (!volume || level.layers == 1)))
            return texels;
        level = (TextureLevel){halve(level.width), halve(level.height), volume ? halve(level.layers) : level.layers};
    }
}

static void list_level_columns(Texture *texture) {
    LevelColumns *columns = &texture->level_columns;
    for (uint32_t i = 0; i < texture->level_count; i++) {
        columns->widths[i] = texture->levels[i].width;
        columns->heights[i] = texture->levels[i].height;
        columns->layers[i] = texture->levels[i].layers;
        columns->starts[i] = texture->levels[i].start;
    }
}

// Huge pages spare a large texture most of its page faults, and its samples most of their TLB misses.
static void prefer_huge_pages(const char *bytes, size_t size) {
    uintptr_t first = ((uintptr_t)bytes + HUGE_PAGE - 1) / HUGE_PAGE, end = ((uintptr_t)bytes + size) / HUGE_PAGE;
    if (first < end) madvise((void *)(first * HUGE_PAGE), (end - first) * HUGE_PAGE, MADV_HUGEPAGE);
}

static bool sides_fit(const TextureLayout *layout) {
    return layout->width - 1 < TEXTURE_MAX_SIDE && layout->height - 1 < TEXTURE_MAX_SIDE &&
           layout->depth <= TEXTURE_MAX_SIDE && (!shape_is_cube(layout->shape) || layout->width == layout->height);
}

size_t texture_size_for(TextureLayout layout) {
    Texture planned = {.layout = layout};
    if (!layout.depth) planned.layout.depth = 1;
    return sides_fit(&layout) ? lay_out_levels(&planned) * storage_texel_size(storage_for(&layout)) : 0;
}

static Texture *create_stored_as(TextureLayout layout, TexelStorage storage, Error *error) {
    static pthread_once_t tables_filled = PTHREAD_ONCE_INIT;
    pthread_once(&tables_filled, fill_tables);
    if (!layout.depth || layout.shape == TEXTURE_2D || layout.shape == TEXTURE_CUBE) layout.depth = 1;
    Texture made = {.layout = layout, .storage = storage, .srgb_to_linear = srgb_to_linear};
    uint64_t texels = sides_fit(&layout) ? lay_out_levels(&made) : UINT64_MAX;
    if (texels > INT32_MAX) {
        error_set(error, ERROR_REQUEST, "a texture cannot be %u x %u x %u texels", layout.width, layout.height,
                  layout.depth);
        return NULL;
    }
    made.sides[0] = (float)layout.width;
    made.sides[1] = (float)layout.height;
    made.sides[2] = (float)(layout.shape == TEXTURE_3D ? layout.depth : layout.width);
    made.size = sizeof made + texels * storage_texel_size(made.storage);
    list_level_columns(&made);
    size_t overread = TEXTURE_OVERREAD_SIDE * (texture_row_size(&made, 0) + storage_texel_size(storage));
    Texture *texture = calloc(1, made.size + overread);
    if (!texture) {
        error_out_of_memory(error);
        return NULL;
    }
    prefer_huge_pages((char *)texture, made.size);
    made.texels = (char *)(texture + 1);
    *texture = made;
    return texture;
}

Texture *texture_create(TextureLayout layout, Error *error) {
    return create_stored_as(layout, storage_for(&layout), error);
}

const Texture *texture_view(const Texture *texture, atomic_bool *lacks_detail, Arena *arena) {
    Texture *view = ARENA_NEW(arena, Texture, 1);
    if (!view) return NULL;
    *view = *texture;
    view->lacks_detail = lacks_detail;
    return view;
}

uint32_t texture_levels_over(TextureLayout layout, uint32_t side) {
    TexelStorage storage = storage_for(&layout);
    if (layout.shape != TEXTURE_2D || !layout.mipmaps || (storage != STORAGE_BYTES && storage != STORAGE_SRGB_BYTES))
        return 0;
    // Only while sides are even does a texel depend on no rows but those above it.
    uint32_t levels = 0, longer = layout.width > layout.height ? layout.width : layout.height;
    while (longer >> levels > side && !((layout.width | layout.height) >> levels & 1)) levels++;
    return levels;
}

bool texture_reduce(TextureLayout layout, void *pixels) {
    uint32_t levels = layout.absent_levels, rows = 1U << levels;
    TextureLayout band_layout = {.format = layout.format, .width = layout.width, .height = rows, .mipmaps = true};
    Texture *band =
        create_stored_as(band_layout, layout.format == TEXTURE_RGBA8 ? STORAGE_BYTES : STORAGE_SRGB_BYTES, &(Error){});
    size_t row_size = 4 * (size_t)layout.width;
    for (size_t y = 0; band && y < layout.height; y += rows) {
        for (uint32_t row = 0; row < rows; row++)
            texture_write_row(band, 0, 0, row, (char *)pixels + (y + row) * row_size);
        for (uint32_t level = 1; level <= levels; level++) texture_routines()->make_level(band, level);
        memcpy((char *)pixels + (y >> levels) * (row_size >> levels), texture_texel(band, levels, 0, 0, 0),
               row_size >> levels);
    }
    bool reduced = band;
    texture_destroy(band);
    return reduced;
}

void texture_destroy(Texture *texture) { free(texture); }

static uint16_t linear_shorts[UINT16_MAX + 1];

static void fill_linear_shorts(void) {
    for (int i = 0; i <= UINT16_MAX; i++)
        linear_shorts[i] = (uint16_t)(maths_srgb_to_linear((double)i / UINT16_MAX) * UINT16_MAX + 0.5);
}

static void decode_srgb_shorts(uint16_t *channels, size_t count) {
    static pthread_once_t filled = PTHREAD_ONCE_INIT;
    pthread_once(&filled, fill_linear_shorts);
    for (size_t i = 0; i < count; i += i % 4 == 2 ? 2 : 1) channels[i] = linear_shorts[channels[i]];
}

void texture_write_row(Texture *texture, uint32_t level, uint32_t layer, uint32_t y, const void *pixels) {
    void *texels = texture_texel(texture, level, layer, 0, (int)y);
    size_t width = texture->levels[level].width;
    if (texture->storage != STORAGE_HALVES) {
        memcpy(texels, pixels, width * storage_texel_size(texture->storage));
        if (texture->layout.format == TEXTURE_SRGBA16) decode_srgb_shorts(texels, 4 * width);
    } else if (texture->layout.format == TEXTURE_HDR) {
        texture_routines()->encode(texture, pixels, texels, width);
    } else {
        const uint8_t *bytes = pixels;
        for (uint64_t *texel = texels; width--; bytes += 4)
            *texel++ = byte_to_halves[bytes[0]][0] | (uint64_t)byte_to_halves[bytes[1]][1] << 16 |
                       (uint64_t)byte_to_halves[bytes[2]][2] << 32 | (uint64_t)byte_to_halves[bytes[3]][3] << 48;
    }
}

void texture_finish(Texture *texture, uint32_t written_levels) {
    Texture averaged = *texture; // Another view of the same texels.
    if (texture->layout.format == TEXTURE_GAMMA8) averaged.storage = STORAGE_SRGB_BYTES;
    for (uint32_t level = texture->layout.absent_levels; level < texture->level_count; level++) {
        if (level && level >= written_levels) texture_routines()->make_level(&averaged, level);
        texture_fill_borders(texture, level);
    }
}

Texture *texture_from_pixels(TextureLayout layout, const void *pixels, Error *error) {
    Texture *texture = texture_create(layout, error);
    if (!texture) return NULL;
    size_t row_size = (size_t)layout.width * (layout.format == TEXTURE_HDR         ? 4 * sizeof(float)
                                              : texture->storage == STORAGE_SHORTS ? 8
                                                                                   : 4);
    const char *row = pixels;
    for (uint32_t layer = 0; layer < texture->levels[0].layers; layer++)
        for (uint32_t y = 0; y < layout.height; y++, row += row_size) texture_write_row(texture, 0, layer, y, row);
    texture_finish(texture, 1);
    return texture;
}

TextureLayout texture_layout(const Texture *texture) { return texture->layout; }
uint32_t texture_level_count(const Texture *texture) { return texture->level_count; }
size_t texture_memory_size(const Texture *texture) { return texture->size; }

void texture_read_colours(const Texture *texture, uint32_t level, uint32_t layer, uint32_t y, float *colours) {
    texture_routines()->decode(texture, texture_texel(texture, level, layer, 0, (int)y), colours,
                               texture->levels[level].width);
}

void texture_write_colours(Texture *texture, uint32_t level, uint32_t layer, uint32_t y, const float *colours) {
    texture_routines()->encode(texture, colours, texture_texel(texture, level, layer, 0, (int)y),
                               texture->levels[level].width);
}

const float *texture_depths(const Texture *texture, uint32_t y) {
    return (const float *)texture_texel(texture, 0, 0, 0, (int)y);
}

void texture_read(const Texture *texture, uint32_t level, uint32_t layer, uint32_t x, uint32_t y, float rgba[4]) {
    memcpy(rgba, (float[]){0, 0, 0, 1}, 4 * sizeof *rgba);
    texture_routines()->decode(texture, texture_texel(texture, level, layer, (int)x, (int)y), rgba, 1);
}
