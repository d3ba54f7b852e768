// One primitive's attributes and triangles.
#include "renderer/import/model/gltf/document.h"

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

static const struct {
    const char *name;
    int attribute;
    size_t least_width;
} ATTRIBUTES[DRACO_ATTRIBUTES] = {
    {"POSITION", GLTF_POSITIONS, 3}, {"NORMAL", LAYER_NORMAL, 3},     {"TANGENT", LAYER_TANGENT, 4},
    {"COLOR_0", LAYER_COLOUR, 3},    {"TEXCOORD_0", LAYER_UV, 2},     {"TEXCOORD_1", LAYER_UV + 1, 2},
    {"TEXCOORD_2", LAYER_UV + 2, 2}, {"TEXCOORD_3", LAYER_UV + 3, 2}, {"JOINTS_0", GLTF_JOINTS, 4},
    {"WEIGHTS_0", GLTF_WEIGHTS, 4},
};

static const cJSON *accessor_of(const Gltf *gltf, const cJSON *owner, const char *name) {
    return gltf_needed(gltf, GLTF_ACCESSORS, gltf_find(owner, name))->json;
}

static void unpack_draco(const Gltf *gltf, const cJSON *packing, GltfPrimitive *primitive) {
    const cJSON *attributes = gltf_find(primitive->json, "attributes"), *ids = gltf_find(packing, "attributes");
    if (!gltf->draco || !gltf_find(ids, "POSITION")) gltf_refuse(gltf, "a Draco mesh cannot be read");
    DracoMesh mesh = {.packed = gltf_view(gltf, gltf_needed(gltf, GLTF_VIEWS, gltf_find(packing, "bufferView"))),
                      .vertex_count = gltf_size(gltf, accessor_of(gltf, attributes, "POSITION"), "count"),
                      .index_count = gltf_size(gltf, accessor_of(gltf, primitive->json, "indices"), "count")};
    int targets[DRACO_ATTRIBUTES];
    for (size_t i = 0; i < COUNT_OF(ATTRIBUTES); i++) {
        if (!gltf_find(ids, ATTRIBUTES[i].name) || !gltf_find(attributes, ATTRIBUTES[i].name)) continue;
        const cJSON *accessor = accessor_of(gltf, attributes, ATTRIBUTES[i].name);
        targets[mesh.attribute_count] = ATTRIBUTES[i].attribute;
        mesh.attributes[mesh.attribute_count++] =
            (DracoAttribute){.id = (uint32_t)gltf_size(gltf, ids, ATTRIBUTES[i].name),
                             .width = (uint32_t)gltf_width(gltf, accessor),
                             .component_type = (uint32_t)gltf_size(gltf, accessor, "componentType"),
                             .normalised = gltf_number(accessor, "normalized", 0) != 0};
    }
    gltf->draco(gltf->importer, &mesh);
    for (size_t i = 0; i < mesh.attribute_count; i++)
        primitive->attributes[targets[i]] =
            (GltfNumbers){mesh.attributes[i].values, mesh.vertex_count, mesh.attributes[i].width};
    primitive->triangles = mesh.indices;
    primitive->index_count = mesh.index_count;
}

static void read_attributes(const Gltf *gltf, GltfPrimitive *primitive) {
    for (size_t i = 0; i < COUNT_OF(ATTRIBUTES); i++) {
        GltfNumbers *numbers = &primitive->attributes[ATTRIBUTES[i].attribute];
        const cJSON *index = gltf_find(gltf_find(primitive->json, "attributes"), ATTRIBUTES[i].name);
        if (!numbers->values) *numbers = gltf_numbers(gltf, index, &gltf->importer->scratch);
        bool fits = numbers->count == primitive->attributes[GLTF_POSITIONS].count &&
                    numbers->width >= ATTRIBUTES[i].least_width;
        if (numbers->values && !fits) gltf_refuse(gltf, "a primitive's attributes do not match");
    }
}

static void make_list(const Gltf *gltf, size_t mode, GltfPrimitive *primitive) {
    const uint32_t *from = primitive->triangles;
    size_t count = mode == TRIANGLES            ? primitive->index_count / 3
                   : primitive->index_count < 3 ? 0
                                                : primitive->index_count - 2;
    importer_check_triangles(gltf->importer, count);
    primitive->triangles = ARENA_NEW(&gltf->importer->scratch, uint32_t, primitive->index_count = 3 * count);
    for (size_t i = 0; i < 3 * count; i++) {
        size_t triangle = i / 3, corner = i % 3, at = i;
        if (mode == TRIANGLE_STRIP) at = triangle + (triangle % 2 && corner ? 3 - corner : corner);
        if (mode == TRIANGLE_FAN) at = corner ? triangle + corner : 0;
        primitive->triangles[i] = from ? from[at] : (uint32_t)at;
        if (primitive->triangles[i] >= primitive->attributes[GLTF_POSITIONS].count)
            gltf_refuse(gltf, "a face names a vertex that is not there");
    }
}

static bool is_same(const cJSON *a, const cJSON *b, const char *name) {
    return gltf_find(a, name) ? cJSON_Compare(gltf_find(a, name), gltf_find(b, name), true) : !gltf_find(b, name);
}

bool gltf_leaves_uvs_alone(const Gltf *gltf, const cJSON *primitive) {
    const GltfItem *material = gltf_item(gltf, GLTF_MATERIALS, gltf_find(primitive, "material"));
    return !material || (uv_place_is_plain(gltf_uv_place(gltf_base_use(material->json))) &&
                         !gltf_uv_place(gltf_find(material->json, "normalTexture")).set);
}

bool gltf_read_primitive(const Gltf *gltf, const cJSON *json, const GltfPrimitive *before, GltfPrimitive *primitive) {
    size_t mode = gltf_find(json, "mode") ? gltf_size(gltf, json, "mode") : TRIANGLES;
    if (mode < TRIANGLES || mode > TRIANGLE_FAN) importer_skip(gltf->importer, "its points and lines");
    if (mode < TRIANGLES || mode > TRIANGLE_FAN || !gltf_find(json, "attributes.POSITION")) return false;
    const cJSON *packing = gltf_find(json, "extensions.KHR_draco_mesh_compression");
    bool shares = before && !packing && is_same(json, before->json, "attributes") &&
                  is_same(json, before->json, "targets") && gltf_leaves_uvs_alone(gltf, json) &&
                  gltf_leaves_uvs_alone(gltf, before->json);
    *primitive = shares ? *before : (GltfPrimitive){};
    primitive->json = json;
    primitive->shares_vertices = shares;
    primitive->triangles = NULL;
    if (packing) unpack_draco(gltf, packing, primitive);
    read_attributes(gltf, primitive);
    if (!packing) primitive->index_count = primitive->attributes[GLTF_POSITIONS].count;
    if (!packing && gltf_find(json, "indices"))
        primitive->triangles = gltf_indices(gltf, gltf_find(json, "indices"), &primitive->index_count);
    make_list(gltf, packing ? TRIANGLES : mode, primitive);
    return primitive->index_count;
}
