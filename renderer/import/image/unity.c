// Reads a texture that Unity saved itself: a .cubemap, or one in an .asset. It brings its own settings.
#include "renderer/base/limits.h"
#include "renderer/import/document/read.h"
#include "renderer/import/image/packing.h"
#include "renderer/import/image/reader.h"

#include <inttypes.h>

typedef struct TextureClass {
    uint32_t id;
    TextureShape shape;
} TextureClass;

static const TextureClass CLASSES[] = {
    {28, TEXTURE_2D}, {89, TEXTURE_CUBE}, {117, TEXTURE_3D}, {187, TEXTURE_2D_ARRAY}};

// Unity has two numberings, of which newer classes use the second.
static const struct {
    uint8_t texture_format, graphics_formats[2]; // The latter as sRGB and not.
    uint32_t dxgi;
    Packing packing; // Where DXGI has no such format.
} FORMATS[] = {
    {1, {}, 65},
    {2, {}, 115},
    {3, {3, 7}, 0, {CODING_MASKS, 3, {0xFF, 0xFF00, 0xFF0000}}},
    {4, {4, 8}, 28},
    {5, {}, 0, {CODING_MASKS, 4, {0xFF00, 0xFF0000, 0xFF000000, 0xFF}}},
    {7, {}, 85},
    {9, {21, 21}, 56},
    {10, {96, 97}, 71},
    {12, {100, 101}, 77},
    {13, {}, 0, {CODING_MASKS, 2, {0xF000, 0xF00, 0xF0, 0xF}}},
    {14, {57, 59}, 87},
    {15, {45, 45}, 54},
    {16, {46, 46}, 34},
    {17, {48, 48}, 10},
    {18, {49, 49}, 41},
    {19, {50, 50}, 16},
    {20, {52, 52}, 2},
    {24, {106, 106}, 95},
    {25, {108, 109}, 98},
    {26, {102, 102}, 80},
    {27, {104, 104}, 83},
    {62, {2, 6}, 49},
    {63, {1, 5}, 61},
    {72, {22, 22}, 35},
    {74, {24, 24}, 11},
};

static Packing find_packing(const Datum *texture, FlatImage *image) {
    int64_t old = datum_integer_at(texture, "m_TextureFormat", -1), new = datum_integer_at(texture, "m_Format", -1);
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const uint8_t *numbers = FORMATS[i].graphics_formats;
        if (old != FORMATS[i].texture_format && !(new > 0 && (new == numbers[0] || new == numbers[1]))) continue;
        image->is_data = old < 0 ? new == numbers[1] : !datum_integer_at(texture, "m_ColorSpace", 1);
        return FORMATS[i].dxgi ? packing_of_dxgi(FORMATS[i].dxgi) : FORMATS[i].packing;
    }
    return (Packing){};
}

static void read_settings(const Datum *texture, FlatImage *image) {
    static const char *const AXES[] = {"m_WrapU", "m_WrapV", "m_WrapW"};
    const Datum *settings = datum_find(texture, "m_TextureSettings");
    image->has_settings = true;
    image->no_mipmaps = datum_integer_at(texture, "m_MipCount", 1 + datum_integer_at(texture, "m_MipMap", 0) % 2) < 2;
    image->sampler.filter = filter_of_unity(datum_integer_at(settings, "m_FilterMode", 1));
    image->sampler.anisotropy =
        (uint32_t)maths_clamp((double)datum_integer_at(settings, "m_Aniso", 1), 0, MOST_ANISOTROPY);
    for (int i = 0; i < 3; i++)
        image->sampler.wrap[i] =
            wrap_of_unity(datum_integer_at(settings, AXES[i], datum_integer_at(settings, "m_WrapMode", 0)));
}

static bool read_texture(Reading *reading, const Datum *texture, Arena *arena) {
    Packing packing = find_packing(texture, &reading->image);
    if (!packing.coding)
        return input_refuse(reading->file, reading->error, "Unity's texture format %" PRId64 " is not supported",
                            datum_integer_at(texture, "m_TextureFormat", datum_integer_at(texture, "m_Format", 0)));
    read_settings(texture, &reading->image);
    uint64_t width = datum_integer_at(texture, "m_Width", 0), height = datum_integer_at(texture, "m_Height", 0);
    uint64_t layers = reading->shape == TEXTURE_CUBE ? CUBE_FACES
                      : reading->shape == TEXTURE_2D ? 1
                                                     : datum_integer_at(texture, "m_Depth", 1);
    if (reading->shape == TEXTURE_CUBE && width != height)
        return reading_damaged(reading, "a cube's faces are not square");
    if (!reading_begin(reading, packing_depth(&packing), width, height, layers)) return false;
    const Datum *saved = datum_find(texture, "_typelessdata");
    Reader data = datum_bytes(saved ? saved : datum_find(texture, "image data"), arena);
    // A volume's slices lie together. Other layers each have their smaller levels after them.
    size_t size = packing_size(&packing, width, height),
           share = data.failed ? 0 : (size_t)(data.end - data.at) / layers;
    if (share < size) return reading_damaged(reading, "its texels are missing or cut short");
    for (size_t layer = 0; layer < layers; layer++)
        packing_unpack(&packing, data.at + layer * (reading->shape == TEXTURE_3D ? size : share), &reading->picture,
                       layer);
    picture_flip_down(&reading->picture);
    return true;
}

static bool read_document(Reading *reading, Arena *arena) {
    const Document *document = document_read(reading->file, arena, reading->error);
    if (!document) return false;
    const DocumentObject *named = document_object(document, reading->options.object_id);
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        const Datum *texture = !named                             ? document_first(document, CLASSES[i].id)
                               : named->class_id == CLASSES[i].id ? &named->fields
                                                                  : NULL;
        reading->shape = CLASSES[i].shape;
        if (texture) return read_texture(reading, texture, arena);
    }
    return input_refuse(reading->file, reading->error, "the file holds no texture");
}

bool read_unity_texture(Reading *reading) {
    Arena arena = {.limit = limits.child_memory};
    bool read = read_document(reading, &arena);
    arena_destroy(&arena);
    return read;
}
