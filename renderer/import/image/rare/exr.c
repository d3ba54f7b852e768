// Reads the first part of an OpenEXR file through OpenEXR's C library. The picture is its data window.
#include "renderer/import/image/rare/rare.h"

#include <openexr.h>
#include <stdio.h>

typedef struct Exr {
    Reading *reading;
    exr_context_t context;
    exr_decode_pipeline_t decoder;
    exr_attr_box2i_t window;
    int sources[4]; // The file's channel for each of ours, or -1.
} Exr;

static int64_t read_bytes(exr_const_context_t, void *context, void *into, uint64_t size, uint64_t offset,
                          exr_stream_error_func_ptr_t) {
    Exr *exr = context;
    InputCursor cursor = {.file = *exr->reading->file};
    cursor_seek(&cursor, offset < INT64_MAX ? (int64_t)offset : INT64_MAX, SEEK_SET);
    return (int64_t)cursor_read(&cursor, into, size);
}

static int64_t length(exr_const_context_t, void *context) { return (int64_t)((Exr *)context)->reading->file->size; }

// The library holds its lock while it reports, so its context cannot be asked for ours.
static char first_problem[200];

static void note_problem(exr_const_context_t, exr_result_t, const char *message) {
    if (!*first_problem) snprintf(first_problem, sizeof first_problem, "%s", message);
}

static bool check(Exr *exr, exr_result_t result) {
    return result == EXR_ERR_SUCCESS ||
           input_refuse(exr->reading->file, exr->reading->error, "the OpenEXR image is damaged or truncated (%s)",
                        *first_problem ? first_problem : exr_get_default_error_message(result));
}

// "R", or else the first layer's, such as "Combined.R".
static int find_channel(const exr_attr_chlist_t *channels, const char *name) {
    int found = -1;
    for (int i = channels->num_channels; i--;) {
        const char *whole = channels->entries[i].name.str, *dot = strrchr(whole, '.');
        if (!strcasecmp(whole, name)) return i;
        if (dot && !strcasecmp(dot + 1, name)) found = i;
    }
    return found;
}

static bool choose_channels(Exr *exr) {
    static const char *const NAMES[] = {"R", "G", "B", "A"};
    const exr_attr_chlist_t *channels;
    if (!check(exr, exr_get_channels(exr->context, 0, &channels))) return false;
    for (int i = 0; i < channels->num_channels; i++)
        if (channels->entries[i].x_sampling != 1 || channels->entries[i].y_sampling != 1)
            return reading_damaged(exr->reading, "subsampled chroma: save it as RGB");
    int *sources = exr->sources;
    for (int i = 0; i < 4; i++) sources[i] = find_channel(channels, NAMES[i]);
    if (sources[0] >= 0 || sources[1] >= 0 || sources[2] >= 0) return true;
    int grey = find_channel(channels, "Y");
    sources[0] = sources[1] = sources[2] = grey >= 0 ? grey : channels->num_channels - 1;
    return true;
}

// Each channel is decoded to a plane of floats.
static bool decode_chunk(Exr *exr, const exr_chunk_info_t *chunk, size_t left, size_t top) {
    exr_decode_pipeline_t *decoder = &exr->decoder;
    Picture *picture = &exr->reading->picture;
    size_t width = (size_t)chunk->width, height = (size_t)chunk->height, plane = width * height * sizeof(float);
    if (width > picture->width - left || height > picture->height - top)
        return reading_damaged(exr->reading, "a bad chunk");
    if (!check(exr,
               (decoder->channels ? exr_decoding_update : exr_decoding_initialize)(exr->context, 0, chunk, decoder)))
        return false;
    uint8_t *planes = calloc((size_t)decoder->channel_count, plane);
    for (int i = 0; planes && i < decoder->channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder->channels[i];
        channel->decode_to_ptr = planes + (size_t)i * plane;
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = (int32_t)(width * sizeof(float));
    }
    bool decoded = planes && check(exr, exr_decoding_choose_default_routines(exr->context, 0, decoder)) &&
                   check(exr, exr_decoding_run(exr->context, 0, decoder));
    for (int i = 0; decoded && i < 4; i++)
        for (size_t y = 0; exr->sources[i] >= 0 && y < height; y++) {
            const char *row = (char *)planes + (size_t)exr->sources[i] * plane + y * width * sizeof(float);
            picture_put_samples(picture, left, top + y, i,
                                (Samples){.first = row, .step = sizeof(float), .count = width});
        }
    free(planes);
    return decoded;
}

// Lines are in chunks as wide as the picture.
static bool decode_chunks(Exr *exr, bool is_tiled) {
    const Picture *picture = &exr->reading->picture;
    int32_t width = (int32_t)picture->width, height = 0;
    if (!check(exr, is_tiled ? exr_get_tile_sizes(exr->context, 0, 0, 0, &width, &height)
                             : exr_get_scanlines_per_chunk(exr->context, 0, &height)))
        return false;
    if (width < 1 || height < 1) return reading_damaged(exr->reading, "bad tiles");
    for (int64_t y = 0; y < picture->height; y += height)
        for (int64_t x = 0; x < picture->width; x += width) {
            exr_chunk_info_t chunk;
            exr_result_t found =
                is_tiled ? exr_read_tile_chunk_info(exr->context, 0, (int)(x / width), (int)(y / height), 0, 0, &chunk)
                         : exr_read_scanline_chunk_info(exr->context, 0, (int)(exr->window.min.y + y), &chunk);
            if (!check(exr, found) || !decode_chunk(exr, &chunk, (size_t)x, (size_t)y)) return false;
        }
    return true;
}

static bool read_part(Exr *exr) {
    exr_storage_t storage;
    exr_compression_t compression;
    exr_attr_box2i_t *window = &exr->window;
    if (!check(exr, exr_get_storage(exr->context, 0, &storage)) ||
        !check(exr, exr_get_compression(exr->context, 0, &compression)) ||
        !check(exr, exr_get_data_window(exr->context, 0, window)) || !choose_channels(exr))
        return false;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return reading_damaged(exr->reading, "deep samples");
    if (compression >= EXR_COMPRESSION_DWAA)
        return reading_damaged(exr->reading, "DWA compression: save it with ZIP or PIZ");
    if (!reading_begin(exr->reading, DEPTH_FLOATS, (uint64_t)((int64_t)window->max.x - window->min.x + 1),
                       (uint64_t)((int64_t)window->max.y - window->min.y + 1), 1))
        return false;
    picture_fill(&exr->reading->picture, vec4(0, 0, 0, 1));
    return decode_chunks(exr, storage == EXR_STORAGE_TILED);
}

bool read_exr(Reading *reading) {
    Exr exr = {.reading = reading};
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.user_data = &exr;
    settings.read_fn = read_bytes;
    settings.size_fn = length;
    settings.error_handler_fn = note_problem;
    *first_problem = '\0';
    bool read = check(&exr, exr_start_read(&exr.context, "image", &settings)) && read_part(&exr);
    if (exr.decoder.channels) exr_decoding_destroy(exr.context, &exr.decoder);
    exr_finish(&exr.context);
    return read;
}
