// Reads the flattened picture of a Photoshop document. Its channels are taken as stored, as Unity takes them: the first
// after the colours is alpha, whether it is transparency or a saved mask.
#include "renderer/import/image/reader.h"

enum { MODE_BITMAP, MODE_GREY, MODE_INDEXED, MODE_RGB, MODE_CMYK, MODE_MULTICHANNEL = 7, MODE_DUOTONE };
enum { CODING_RAW, CODING_RUNS, PALETTE_SIZE = 256, LARGE_VERSION = 2 };

typedef struct Psd {
    Reading *reading;
    Reader data, row_sizes;
    uint32_t version, channels, bits, mode, colours, coding;
    bool is_transparent; // Its alpha is no saved mask.
    const uint8_t *palette;
    uint8_t *row; // Room for a row of samples.
} Psd;

static const char *take_section(Reader *data, bool is_long, size_t *size) {
    *size = is_long ? (size_t)take_big(data, 4) << 32 : 0;
    *size |= take_big(data, 4);
    return reader_take(data, 1, *size);
}

static bool read_header(Psd *psd) {
    Reader *data = &psd->data;
    psd->version = take_big(data, 2);
    reader_take(data, 1, 6);
    psd->channels = take_big(data, 2);
    uint32_t height = take_big(data, 4), width = take_big(data, 4), bits = psd->bits = take_big(data, 2);
    uint32_t mode = psd->mode = take_big(data, 2);
    size_t palette_size, size;
    psd->palette = (const uint8_t *)take_section(data, false, &palette_size);
    take_section(data, false, &size); // Resources.
    const char *layers = take_section(data, psd->version == LARGE_VERSION, &size);
    size_t count_at = psd->version == LARGE_VERSION ? 8 : 4; // A negative count of layers says so.
    psd->is_transparent = layers && size > count_at && layers[count_at] & 0x80;
    psd->coding = take_big(data, 2);
    if (psd->coding == CODING_RUNS) {
        psd->row_sizes = *data;
        reader_take(data, (size_t)height * psd->channels, psd->version == LARGE_VERSION ? 4 : 2);
    }
    if (data->failed) return reading_truncated(psd->reading);
    if (mode > MODE_CMYK && mode != MODE_DUOTONE && (mode != MODE_MULTICHANNEL || psd->channels > 1))
        return reading_damaged(psd->reading, "Lab or multichannel colour: save it as RGB");
    psd->colours = mode == MODE_RGB ? 3 : mode == MODE_CMYK ? 4 : 1;
    bool fits_mode = mode == MODE_BITMAP    ? bits == 1
                     : mode == MODE_INDEXED ? bits == 8 && palette_size >= 3 * PALETTE_SIZE
                                            : bits == 8 || bits == 16 || bits == 32;
    if (!fits_mode || psd->channels < psd->colours || psd->coding > CODING_RUNS)
        return reading_damaged(psd->reading, "a bad header");
    return reading_begin(psd->reading,
                         bits == 32   ? DEPTH_FLOATS
                         : bits == 16 ? DEPTH_SHORTS
                                      : DEPTH_BYTES,
                         width, height, 1);
}

// PackBits, which packs bytes whatever the depth.
static bool unpack_runs(Reader runs, uint8_t *row, size_t size) {
    for (size_t done = 0; done < size;) {
        int control = (int)(take_big(&runs, 1) ^ 128) - 128;
        if (control == INT8_MIN) continue;
        size_t count = (size_t)abs(control) + 1;
        const char *bytes = reader_take(&runs, 1, control < 0 ? 1 : count);
        if (!bytes) return false;
        if (count > size - done) count = size - done;
        control < 0 ? memset(row + done, *bytes, count) : memcpy(row + done, bytes, count);
        done += count;
    }
    return true;
}

static void to_own_order(const Psd *psd, size_t width) {
    uint8_t *row = psd->row;
    for (size_t x = width; psd->bits == 1 && x--;) row[x] = row[x / 8] & 128 >> x % 8 ? 0 : UINT8_MAX;
    for (size_t x = 0; psd->bits == 16 && x < width; x++)
        ((uint16_t *)row)[x] = __builtin_bswap16(((uint16_t *)row)[x]);
    for (size_t x = 0; psd->bits == 32 && x < width; x++)
        ((uint32_t *)row)[x] = __builtin_bswap32(((uint32_t *)row)[x]);
}

static bool read_channel(Psd *psd, int channel) {
    Picture *picture = &psd->reading->picture;
    size_t size = ((size_t)picture->width * psd->bits + 7) / 8;
    Samples samples = {.first = (char *)psd->row, .step = picture_texel_size(picture) / 4, .count = picture->width};
    for (size_t y = 0; y < picture->height; y++) {
        size_t stored =
            psd->coding == CODING_RAW ? size : take_big(&psd->row_sizes, psd->version == LARGE_VERSION ? 4 : 2);
        const char *bytes = reader_take(&psd->data, 1, stored);
        if (!bytes) return reading_truncated(psd->reading);
        if (psd->coding == CODING_RAW)
            memcpy(psd->row, bytes, size);
        else if (!unpack_runs((Reader){.at = bytes, .end = bytes + stored}, psd->row, size))
            return reading_damaged(psd->reading, "a row is too short");
        to_own_order(psd, picture->width);
        picture_put_samples(picture, 0, y, channel, samples);
    }
    return true;
}

static void colours_to_rgb(const Psd *psd) {
    Picture *picture = &psd->reading->picture;
    if (psd->colours == 1) picture_spread_grey(picture);
    for (size_t i = 0; psd->mode == MODE_CMYK && i < picture_texel_count(picture); i++) {
        Vec4 inks = picture_get(picture, i, 0); // Inverted.
        picture_set(picture, i, 0, vec3_extend(inks.xyz * inks.w, 1));
    }
    for (size_t i = 0; psd->mode == MODE_INDEXED && i < picture_texel_count(picture); i++) {
        uint8_t *texel = picture_at(picture, i, 0);
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = psd->palette[channel * PALETTE_SIZE + texel[channel]];
    }
}

// Photoshop lays what is partly clear over white.
static void remove_matte(Picture *picture) {
    for (size_t i = 0; i < picture_texel_count(picture); i++) {
        Vec4 colour = picture_get(picture, i, 0);
        if (colour.a > 0) picture_set(picture, i, 0, vec3_extend((colour.rgb - (1 - colour.a)) / colour.a, colour.a));
    }
}

static bool read_channels(Psd *psd) {
    Picture *picture = &psd->reading->picture;
    picture_fill(picture, 1);
    for (uint32_t channel = 0; channel < psd->colours; channel++)
        if (!read_channel(psd, (int)channel)) return false;
    colours_to_rgb(psd);
    if (psd->channels == psd->colours) return true;
    if (!read_channel(psd, 3)) return false;
    if (psd->reading->options.removes_matte && psd->is_transparent) remove_matte(picture);
    return true;
}

bool read_psd(Reading *reading) {
    Psd psd = {.reading = reading, .data = reading_from(reading, strlen("8BPS"))};
    bool read = read_header(&psd) && (psd.row = calloc(reading->picture.width, 4)) && read_channels(&psd);
    free(psd.row);
    return read;
}
