// A model's own materials, as values for the shaders that draw them.
#include "renderer/import/model/assemble/importer.h"

#include <string.h>

enum { CUTOUT_QUEUE = 2450, TRANSPARENT_QUEUE = 3000, BLEND_ONE_MINUS_ALPHA = 10 };

ModelSlot *importer_add_slot(Importer *importer, const char *name, ModelShading shading) {
    if (!*name) name = arena_format(&importer->arena, "Material%zu", importer->model.slots.count);
    ModelSlot *slot = LIST_PUSH(&importer->arena, importer->model.slots);
    *slot = (ModelSlot){.name = name, .shading = shading};
    return slot;
}

void slot_set_vector(Importer *importer, ModelSlot *slot, const char *property, Vec4 value) {
    size_t i = 0;
    while (i < slot->values.count && strcmp(slot->values.items[i].property, property) != 0) i++;
    if (i == slot->values.count) LIST_PUSH(&importer->arena, slot->values);
    slot->values.items[i] = (ModelValue){property, {value.x, value.y, value.z, value.w}};
}

ModelTexture *slot_add_texture(Importer *importer, ModelSlot *slot, const char *property, const char *path) {
    char *copy = arena_copy(&importer->arena, path, strlen(path));
    for (char *at = copy; (at = strchr(at, '\\'));) *at = '/';
    ModelTexture *texture = LIST_PUSH(&importer->arena, slot->textures);
    *texture = (ModelTexture){.property = property,
                              .path = copy,
                              .is_data = !strcmp(property, "_BumpMap"),
                              .tiling = {1, 1},
                              .sampler = {.filter = FILTER_BILINEAR}};
    return texture;
}

uint32_t importer_embed(Importer *importer, File image) {
    uint64_t key = (uintptr_t)image.bytes;
    if (!table_get(&importer->image_numbers, key)) {
        *LIST_PUSH(&importer->arena, importer->model.images) = image;
        table_set(&importer->image_numbers, &importer->arena, key, (void *)importer->model.images.count);
    }
    return (uint32_t)(uintptr_t)table_get(&importer->image_numbers, key);
}

void slot_set_alpha(Importer *importer, ModelSlot *slot, SlotAlpha alpha, float cutoff) {
    bool blended = alpha == SLOT_BLENDED;
    slot->queue = blended ? TRANSPARENT_QUEUE : alpha == SLOT_CUTOUT ? CUTOUT_QUEUE : 0;
    slot_set_number(importer, slot, "_Cutoff", alpha == SLOT_CUTOUT ? cutoff : 0);
    slot_set_number(importer, slot, "_Blended", blended);
    slot_set_number(importer, slot, "_DstBlend", blended ? BLEND_ONE_MINUS_ALPHA : 0);
    slot_set_number(importer, slot, "_ZWrite", !blended);
}

void slot_set_plain_colours(Importer *importer, ModelSlot *slot, Vec3 diffuse, Vec3 emission, float opacity) {
    for (size_t i = 0; i < slot->textures.count; i++) {
        if (!strcmp(slot->textures.items[i].property, "_MainTex")) diffuse = 1;
        if (!strcmp(slot->textures.items[i].property, "_EmissionMap")) emission = 1;
    }
    // Exporters disagree on which end of the scale is clear, and nobody means a material to be invisible.
    bool blended = opacity > 0 && opacity < 1;
    slot_set_vector(importer, slot, "_Color", vec3_extend(diffuse, blended ? opacity : 1));
    slot_set_vector(importer, slot, "_EmissionColor", vec3_extend(emission, 1));
    slot_set_alpha(importer, slot, blended ? SLOT_BLENDED : SLOT_OPAQUE, 0);
}
