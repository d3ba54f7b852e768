// The import settings that change a picture's texels.
#include "renderer/import/image/picture.h"

static float grey_of(Vec4 colour) { return (colour.r + colour.g + colour.b) / 3; }

static void read_heights(const Picture *picture, size_t y, float *heights) {
    for (size_t x = 0; x < picture->width + 2; x++)
        heights[x] =
            fminf(grey_of(picture_get(picture, (x + picture->width - 1) % picture->width, y % picture->height)), 1);
}

// The strength is fitted to textures that Unity imported: white stands 0.36 of the mean side above black, times the
// odds that `bumpiness` gives. Edges wrap round.
static bool heights_to_normals(Picture *picture, float bumpiness, bool smooth) {
    size_t width = picture->width, height = picture->height, pitch = width + 2;
    float relief = 0.18F * (float)(width + height) * bumpiness / fmaxf(1 - bumpiness, 0.01F);
    float aside = smooth ? 0.25F : 0, middle = 1 - 2 * aside, *rows = malloc(3 * pitch * sizeof *rows);
    Picture normals = rows ? picture_create(DEPTH_BYTES, picture->width, picture->height, 1) : (Picture){};
    for (size_t y = 0; normals.texels && y < height; y++) {
        for (size_t row = y ? y + 2 : 0; row <= y + 2; row++)
            read_heights(picture, row + height - 1, rows + row % 3 * pitch);
        const float *a = rows + y % 3 * pitch, *b = rows + (y + 1) % 3 * pitch, *c = rows + (y + 2) % 3 * pitch;
        for (size_t x = 0; x < width; x++, a++, b++, c++) {
            float across = middle * (b[0] - b[2]) + aside * (a[0] - a[2] + c[0] - c[2]);
            float up = middle * (c[1] - a[1]) + aside * (c[0] - a[0] + c[2] - a[2]);
            Vec3 normal = vec3_normalise(vec3(across * relief, up * relief, 2));
            picture_set(&normals, x, y, vec3_extend(normal / 2 + 0.5F, 1));
        }
    }
    free(rows);
    return picture_replace(picture, normals);
}

// Gives each clear texel the colour of a nearby one that is not, by spreading outwards from those, a ring at a time.
static bool bleed_colours(Picture *picture) {
    uint32_t width = picture->width, count = (uint32_t)picture_texel_count(picture), queued = 0;
    Bytes4 *texels = picture->texels;
    uint32_t *queue = malloc(count * sizeof *queue);
    bool *coloured = malloc(count);
    bool ready = queue && coloured;
    for (uint32_t i = 0; ready && i < count; i++)
        if ((coloured[i] = texels[i].a)) queue[queued++] = i;
    for (uint32_t next = 0; next < queued && queued < count; next++) {
        uint32_t from = queue[next], x = from % width;
        uint32_t neighbours[] = {x ? from - 1 : count, x + 1 < width ? from + 1 : count, from - width, from + width};
        for (int i = 0; i < 4; i++) {
            uint32_t to = neighbours[i];
            if (to >= count || coloured[to]) continue;
            texels[to].rgb = texels[from].rgb;
            coloured[to] = true;
            queue[queued++] = to;
        }
    }
    free(queue);
    free(coloured);
    return ready;
}

static bool has_alpha(const Picture *picture) {
    if (picture->depth != DEPTH_BYTES) return false;
    const uint32_t *texels = picture->texels;
    uint32_t all = UINT32_MAX;
    for (size_t i = 0, count = picture_texel_count(picture); i < count; i++) all &= texels[i];
    return all >> 24 != UINT8_MAX;
}

bool picture_bleed(Picture *picture, const ImageOptions *options) {
    bool bleeds = options->bleed_colours && options->alpha == ALPHA_FROM_FILE && !options->normal_map;
    return !bleeds || !has_alpha(picture) || bleed_colours(picture);
}

static void alpha_from_grey(Picture *picture) {
    for (size_t i = 0, count = picture_texel_count(picture); i < count; i++) {
        Vec4 colour = picture_get(picture, i, 0);
        picture_set(picture, i, 0, vec3_extend(colour.rgb, grey_of(colour)));
    }
}

enum { RED, GREEN, BLUE, ALPHA };

// The one swizzle that does the first and then the second.
static Bytes4 compose(Bytes4 first, Bytes4 second) {
    for (int i = 0; i < 4; i++) {
        if (second[i] >= SWIZZLE_ZERO) continue;
        uint8_t source = first[second[i] % 4];
        second[i] = second[i] < SWIZZLE_INVERSE ? source : source ^ (source < SWIZZLE_ZERO ? SWIZZLE_INVERSE : 1);
    }
    return second;
}

static Bytes4 swizzle_of(const ImageOptions *options) {
    Bytes4 swizzle = {RED, GREEN, BLUE, options->alpha == ALPHA_NONE && !options->normal_map ? SWIZZLE_ONE : ALPHA};
    swizzle = compose(swizzle, __builtin_bit_cast(Bytes4, options->swizzle ^ SWIZZLE_NONE));
    if (!options->normal_map) return swizzle;
    uint8_t green = options->flip_green ? GREEN + SWIZZLE_INVERSE : GREEN;
    return compose(swizzle, options->pack_normals ? (Bytes4){SWIZZLE_ONE, green, green, RED}
                                                  : (Bytes4){RED, green, BLUE, SWIZZLE_ONE});
}

static bool is_inverse(uint8_t source) { return source >= SWIZZLE_INVERSE && source != SWIZZLE_ZERO; }

static void swizzle_bytes(uint32_t *texels, size_t count, Bytes4 swizzle) {
    uint32_t shifts[4], kept = 0, inverted = 0;
    for (int i = 0; i < 4; i++) {
        shifts[i] = swizzle[i] % 4 * 8;
        kept |= swizzle[i] < SWIZZLE_ZERO ? 255U << 8 * i : 0;
        inverted |= is_inverse(swizzle[i]) ? 255U << 8 * i : 0;
    }
    for (size_t at = 0; at < count; at++) {
        uint32_t moved = 0;
        for (int i = 0; i < 4; i++) moved |= (texels[at] >> shifts[i] & 255) << 8 * i;
        texels[at] = (moved & kept) ^ inverted;
    }
}

static void apply_swizzle(Picture *picture, Bytes4 swizzle) {
    size_t count = picture_texel_count(picture);
    if (__builtin_bit_cast(uint32_t, swizzle) == SWIZZLE_NONE) return;
    if (picture->depth == DEPTH_BYTES) return swizzle_bytes(picture->texels, count, swizzle);
    for (size_t at = 0; at < count; at++) {
        Vec4 colour = picture_get(picture, at, 0), moved;
        for (int i = 0; i < 4; i++) {
            float value = swizzle[i] < SWIZZLE_ZERO ? colour[swizzle[i] % 4] : 0;
            moved[i] = is_inverse(swizzle[i]) ? 1 - value : value;
        }
        picture_set(picture, at, 0, moved);
    }
}

// Half floats are all that is kept, so there are few enough values for a table.
static void encode_gamma(Picture *picture) {
    static float encoded[1 << 15];
    float *values = picture->texels;
    for (size_t i = 0, count = 4 * picture_texel_count(picture); i < count; i += i % 4 == 2 ? 2 : 1) {
        if (!(values[i] > 0)) continue;
        _Float16 half = (_Float16)fminf(values[i], 65504);
        float *known = &encoded[__builtin_bit_cast(uint16_t, half)];
        if (*known == 0) *known = (float)maths_linear_to_srgb(half);
        values[i] = *known;
    }
}

bool picture_adjust(Picture *picture, const ImageOptions *options) {
    bool from_heights = options->normal_map && options->bumpiness > 0 && picture->layers == 1;
    if (from_heights && !heights_to_normals(picture, options->bumpiness, options->smooth_bumps)) return false;
    if (!options->normal_map && options->alpha == ALPHA_FROM_GREY) alpha_from_grey(picture);
    bool is_colour = options->srgb && !options->normal_map;
    if (picture->depth == DEPTH_FLOATS && is_colour && options->gamma && options->encodes_hdr) encode_gamma(picture);
    apply_swizzle(picture, swizzle_of(options));
    return true;
}
