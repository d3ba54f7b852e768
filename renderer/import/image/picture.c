#include "renderer/import/image/picture.h"

Picture picture_create(ImageDepth depth, uint32_t width, uint32_t height, uint32_t layers) {
    Picture picture = {.width = width, .height = height, .layers = layers, .depth = depth};
    size_t size = picture_texel_count(&picture) * picture_texel_size(&picture);
    picture.texels = malloc(size + sizeof(FlatImage) + 1); // With room to become the reply.
    return picture;
}

bool picture_replace(Picture *picture, Picture by) {
    free(picture->texels);
    *picture = by;
    return by.texels;
}

void picture_fill(Picture *picture, Vec4 colour) {
    size_t size = picture_texel_size(picture), whole = picture_texel_count(picture) * size;
    picture_set(picture, 0, 0, colour);
    for (; size < whole; size *= 2)
        memcpy((char *)picture->texels + size, picture->texels, size < whole - size ? size : whole - size);
}

[[gnu::always_inline]] static inline void put_samples(char *into, Samples samples, size_t size) {
    for (size_t i = 0; i < samples.count; i++) memcpy(into + 4 * size * i, samples.first + samples.step * i, size);
}

void picture_put_samples(Picture *picture, size_t x, size_t y, int channel, Samples samples) {
    char *into = (char *)picture_at(picture, x, y) + channel * picture_texel_size(picture) / 4;
    switch (picture->depth) {
    case DEPTH_BYTES: put_samples(into, samples, sizeof(uint8_t)); break;
    case DEPTH_SHORTS: put_samples(into, samples, sizeof(uint16_t)); break;
    default: put_samples(into, samples, sizeof(float));
    }
}

void picture_spread_grey(Picture *picture) {
    for (size_t y = 0; y < (size_t)picture->height * picture->layers; y++) {
        Samples red = {
            .first = picture_at(picture, 0, y), .step = picture_texel_size(picture), .count = picture->width};
        for (int channel = 1; channel < 3; channel++) picture_put_samples(picture, 0, y, channel, red);
    }
}

static void swap_words(uint32_t *a, uint32_t *b, size_t size) {
    for (size_t i = 0; i < size / sizeof *a; i++) {
        uint32_t kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

void picture_flip_across(Picture *picture) {
    for (size_t y = 0; y < (size_t)picture->height * picture->layers; y++)
        for (size_t x = 0; x < picture->width / 2; x++)
            swap_words(picture_at(picture, x, y), picture_at(picture, picture->width - 1 - x, y),
                       picture_texel_size(picture));
}

void picture_flip_down(Picture *picture) {
    size_t height = picture->height;
    for (size_t top = 0; top < height * picture->layers; top += height)
        for (size_t y = 0; y < height / 2; y++)
            swap_words(picture_at(picture, 0, top + y), picture_at(picture, 0, top + height - 1 - y),
                       picture->width * picture_texel_size(picture));
}

bool picture_set_depth(Picture *picture, ImageDepth depth) {
    if (picture->depth == depth) return true;
    Picture changed = picture_create(depth, picture->width, picture->height, picture->layers);
    for (size_t i = 0, count = changed.texels ? picture_texel_count(picture) : 0; i < count; i++)
        picture_set(&changed, i, 0, picture_get(picture, i, 0));
    return picture_replace(picture, changed);
}
