// Reads an accessor of any type, dense, sparse or both.
#include "renderer/import/model/gltf/document.h"

#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

// Elements within a buffer, checked against its end. With no bytes they are all zeroes.
typedef struct ElementRun {
    const char *bytes;
    size_t type, size, stride;
    bool normalised;
} ElementRun;

size_t gltf_width(const Gltf *gltf, const cJSON *accessor) {
    static const char *const TYPES[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    for (size_t width = 1; width < COUNT_OF(TYPES); width++)
        if (TYPES[width] && !strcmp(gltf_text(accessor, "type"), TYPES[width])) return width;
    gltf_refuse(gltf, "an accessor has an unknown type");
}

// `place` has the view and the offset, and `format` the type of a component.
static ElementRun find_run(const Gltf *gltf, const cJSON *place, const cJSON *format, size_t count, size_t width) {
    ElementRun run = {.type = gltf_size(gltf, format, "componentType"),
                      .normalised = gltf_number(format, "normalized", 0) != 0};
    if (run.type < BYTE || run.type > FLOAT) gltf_refuse(gltf, "an accessor has an unknown componentType");
    run.size = run.type <= UNSIGNED_BYTE ? 1 : run.type <= UNSIGNED_SHORT ? 2 : 4;
    const GltfItem *view = gltf_item(gltf, GLTF_VIEWS, gltf_find(place, "bufferView"));
    if (!view || !count) return run;
    File bytes = gltf_view(gltf, view);
    size_t offset = gltf_size(gltf, place, "byteOffset");
    run.stride = gltf_size(gltf, view->json, "byteStride");
    if (!run.stride) run.stride = width * run.size;
    if (offset + (count - 1) * run.stride + width * run.size > bytes.size)
        gltf_refuse(gltf, "an accessor runs past its view");
    run.bytes = bytes.bytes + offset;
    return run;
}

static inline double component(ElementRun run, size_t element, size_t part) {
    const char *at = run.bytes + element * run.stride + part * run.size;
    switch (run.type) {
#define COMPONENT(name, Type, whole)                                                                                   \
    case name: {                                                                                                       \
        Type value;                                                                                                    \
        memcpy(&value, at, sizeof value);                                                                              \
        return run.normalised && (whole) > 1 ? fmax((double)value / (whole), -1) : (double)value;                      \
    }
        COMPONENT(BYTE, int8_t, 127)
        COMPONENT(UNSIGNED_BYTE, uint8_t, 255)
        COMPONENT(SHORT, int16_t, 32767)
        COMPONENT(UNSIGNED_SHORT, uint16_t, 65535)
        COMPONENT(FLOAT, float, 1)
    default: COMPONENT(UNSIGNED_INT, uint32_t, 1)
#undef COMPONENT
    }
}

// Stores floats, or else whole numbers.
static inline void copy_element(ElementRun run, size_t from, size_t width, bool whole, void *into, size_t to) {
    for (size_t part = 0; part < width; part++) {
        double value = component(run, from, part);
        if (whole)
            ((uint32_t *)into)[to * width + part] = value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
        else
            ((float *)into)[to * width + part] = (float)value;
    }
}

static inline GltfNumbers read_accessor(const Gltf *gltf, const cJSON *accessor, bool whole, Arena *arena) {
    size_t count = gltf_size(gltf, accessor, "count"), width = gltf_width(gltf, accessor);
    ElementRun run = find_run(gltf, accessor, accessor, count, width);
    float *values = ARENA_NEW(arena, float, count *width);
    for (size_t i = 0; run.bytes && i < count; i++) copy_element(run, i, width, whole, values, i);
    size_t changes = gltf_size(gltf, accessor, "sparse.count");
    if (!changes) return (GltfNumbers){values, count, width};
    const cJSON *indices = gltf_find(accessor, "sparse.indices");
    ElementRun places = find_run(gltf, indices, indices, changes, 1);
    run = find_run(gltf, gltf_find(accessor, "sparse.values"), accessor, changes, width);
    for (size_t i = 0; i < changes; i++) {
        double place = places.bytes && run.bytes ? component(places, i, 0) : -1;
        if (!(place >= 0 && place < (double)count)) gltf_refuse(gltf, "a sparse accessor is out of range");
        copy_element(run, i, width, whole, values, (size_t)place);
    }
    return (GltfNumbers){values, count, width};
}

GltfNumbers gltf_numbers(const Gltf *gltf, const cJSON *index, Arena *arena) {
    const GltfItem *accessor = gltf_item(gltf, GLTF_ACCESSORS, index);
    return accessor ? read_accessor(gltf, accessor->json, false, arena) : (GltfNumbers){};
}

uint32_t *gltf_indices(const Gltf *gltf, const cJSON *index, size_t *count) {
    GltfNumbers numbers =
        read_accessor(gltf, gltf_needed(gltf, GLTF_ACCESSORS, index)->json, true, &gltf->importer->scratch);
    *count = numbers.count * numbers.width;
    return (uint32_t *)numbers.values;
}
