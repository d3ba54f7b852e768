// The import settings that change a picture's texels.
#include "renderer/import/image/picture.h"

static uint32_t half(uint32_t side) { return (side + 1) / 2; }

static bool halve(Picture *picture) {
    Picture small = picture_create(picture, half(picture->width), half(picture->height), 1);
    for (size_t y = 0; small.texels && y < small.height; y++)
        for (size_t x = 0; x < small.width; x++) {
            size_t right = 2 * x + (2 * x + 1 < picture->width), below = 2 * y + (2 * y + 1 < picture->height);
            Vec4 sum = picture_get(picture, 2 * x, 2 * y) + picture_get(picture, right, 2 * y) +
                       picture_get(picture, 2 * x, below) + picture_get(picture, right, below);
            picture_set(&small, x, y, sum / 4);
        }
    return picture_replace(picture, small);
}

static float grey(const Picture *picture, size_t x, size_t y) {
    Vec4 colour = picture_get(picture, x % picture->width, y % picture->height);
    return fminf((colour.r + colour.g + colour.b) / 3, 1);
}

static bool heights_to_normals(Picture *picture, float bumpiness) {
    // Unity does not publish its scale. This one gives the default bumpiness, 0.25, a relief of ten texels.
    float relief = 40 * bumpiness;
    size_t width = picture->width, height = picture->height;
    Picture normals = picture_create(&(Picture){}, picture->width, picture->height, 1);
    for (size_t y = 0; normals.texels && y < height; y++)
        for (size_t x = 0; x < width; x++) {
            float across = grey(picture, x + width - 1, y) - grey(picture, x + 1, y);
            float up = grey(picture, x, y + 1) - grey(picture, x, y + height - 1);
            Vec3 normal = vec3_normalise(vec3(across * relief, up * relief, 2));
            picture_set(&normals, x, y, vec3_extend(normal / 2 + 0.5F, 1));
        }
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
    if (picture->hdr) return false;
    const uint32_t *texels = picture->texels;
    uint32_t all = UINT32_MAX;
    for (size_t i = 0, count = picture_texel_count(picture); i < count; i++) all &= texels[i];
    return all >> 24 != UINT8_MAX;
}

static void set_channels(Picture *picture, AlphaSource alpha, bool flip_green) {
    Bytes4 *texels = picture->texels;
    for (size_t i = 0, count = picture_texel_count(picture); i < count; i++) {
        if (flip_green) texels[i].g = UINT8_MAX - texels[i].g;
        texels[i].a =
            alpha == ALPHA_FROM_GREY ? (uint8_t)((texels[i].r + texels[i].g + texels[i].b + 1) / 3) : UINT8_MAX;
    }
}

static void pack_normals(Picture *picture) {
    Bytes4 *texels = picture->texels;
    for (size_t i = 0, count = picture_texel_count(picture); i < count; i++)
        texels[i] = (Bytes4){UINT8_MAX, texels[i].g, texels[i].g, texels[i].r};
}

bool picture_adjust(Picture *picture, const FlatImageOptions *options) {
    AlphaSource alpha = options->normal_map ? ALPHA_NONE : options->alpha;
    if (options->bleed_colours && alpha == ALPHA_FROM_FILE && has_alpha(picture) && !bleed_colours(picture))
        return false;
    while (options->max_side && (picture->width > options->max_side || picture->height > options->max_side))
        if (!halve(picture)) return false;
    if (options->normal_map && options->bumpiness > 0 && !heights_to_normals(picture, options->bumpiness)) return false;
    if (alpha != ALPHA_FROM_FILE && !picture->hdr)
        set_channels(picture, alpha, options->normal_map && options->flip_green);
    if (options->normal_map && options->pack_normals && !picture->hdr) pack_normals(picture);
    return true;
}
