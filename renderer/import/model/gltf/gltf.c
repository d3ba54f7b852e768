// A glTF's extensions and nodes. Its node i is saved node i + 1.
#include "renderer/import/input.h"
#include "renderer/import/model/gltf/document.h"

#include <string.h>

bool gltf_recognise(const File *file) {
    return input_begins_with(file, "glTF") || file->bytes[strspn(file->bytes, " \t\r\n")] == '{';
}

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0) names++;
    return *names;
}

static void check_extensions(const Gltf *gltf) {
    static const char *const READ[] = {"KHR_draco_mesh_compression",
                                       "KHR_materials_emissive_strength",
                                       "KHR_materials_pbrSpecularGlossiness",
                                       "KHR_materials_unlit",
                                       "KHR_mesh_quantization",
                                       "KHR_node_visibility",
                                       "KHR_texture_transform",
                                       "EXT_texture_webp",
                                       "VRM",
                                       "VRMC_vrm",
                                       "VRMC_vrm_animation",
                                       "VRMC_materials_mtoon",
                                       "VRMC_materials_hdr_emissiveMultiplier",
                                       NULL};
    // Where these are not required, the file has the same look without them.
    static const char *const HARMLESS[] = {"KHR_materials_variants",
                                           "KHR_xmp",
                                           "KHR_xmp_json_ld",
                                           "KHR_texture_basisu",
                                           "KHR_meshopt_compression",
                                           "EXT_meshopt_compression",
                                           "EXT_texture_avif",
                                           "MSFT_texture_dds",
                                           "MSFT_lod",
                                           "VRMC_springBone",
                                           "VRMC_springBone_extended_collider",
                                           NULL};
    GLTF_EACH(name, gltf_find(gltf->root, "extensionsRequired")) {
        // Blender requires its lights, though the meshes are whole without them.
        if (cJSON_IsString(name) && !is_among(name->valuestring, READ) &&
            strcmp(name->valuestring, "KHR_lights_punctual") != 0)
            importer_refuse(gltf->importer, "the glTF extension %.100s is not supported", name->valuestring);
    }
    GLTF_EACH(name, gltf_find(gltf->root, "extensionsUsed")) {
        if (cJSON_IsString(name) && !is_among(name->valuestring, READ) && !is_among(name->valuestring, HARMLESS))
            importer_skip(gltf->importer, "the glTF extension %.100s", name->valuestring);
    }
}

static Placement place_of(const cJSON *node) {
    Mat4 columns = mat4_identity();
    int count = 0;
    GLTF_EACH(number, gltf_find(node, "matrix")) {
        if (count < 16) columns.rows[count / 4][count % 4] = (float)number->valuedouble;
        count++;
    }
    if (count) return placement_from_matrix(mat4_transpose(columns));
    return (Placement){.position = gltf_vector(node, "translation", 0).xyz,
                       .rotation = quat_normalise(gltf_vector(node, "rotation", QUAT_IDENTITY)),
                       .scale = gltf_vector(node, "scale", 1).xyz};
}

// A node's first parent is its only one.
static void adopt(const Gltf *gltf, const cJSON *children, uint32_t parent) {
    GLTF_EACH(index, children) {
        GltfItem *child = gltf_needed(gltf, GLTF_NODES, index);
        if (!child->has_parent) gltf->importer->saved.items[child->index + 1].parent = parent;
        child->has_parent = true;
    }
}

// Nodes outside the scene may still be bones, so they are kept, and hidden.
static void add_nodes(const Gltf *gltf) {
    Importer *importer = gltf->importer;
    const GltfItem *nodes = gltf->lists[GLTF_NODES].items;
    size_t count = gltf->lists[GLTF_NODES].count;
    for (size_t i = 0; i < count; i++)
        importer_add_node(importer, (SavedNode){.name = gltf_keep(gltf, gltf_text(nodes[i].json, "name")),
                                                .place = basis_placement(gltf->basis, place_of(nodes[i].json)),
                                                .invisible = !gltf_number(
                                                    nodes[i].json, "extensions.KHR_node_visibility.visible", 1)});
    for (size_t i = 0; i < count; i++) adopt(gltf, gltf_find(nodes[i].json, "children"), (uint32_t)i + 1);
    if (gltf->lists[GLTF_SCENES].count) {
        const GltfItem *scene = gltf_item(gltf, GLTF_SCENES, gltf_find(gltf->root, "scene"));
        adopt(gltf, gltf_find((scene ? scene : gltf->lists[GLTF_SCENES].items)->json, "nodes"), 0);
        for (size_t i = 0; i < count; i++) importer->saved.items[i + 1].invisible |= !nodes[i].has_parent;
    }
    importer_arrange(importer, false);
}

void gltf_import(Importer *importer, DracoDecoder *draco, cJSON **json) {
    Gltf gltf = {.importer = importer, .draco = draco};
    gltf_open(&gltf, json);
    check_extensions(&gltf);
    // Reversing X leaves a model facing +Z. VRM 0 faces the other way.
    Vec3 mirror = gltf_find(gltf.root, "extensions.VRM") ? vec3(1, 1, -1) : vec3(-1, 1, 1);
    gltf.basis = mat4_scaling(mirror * importer->options.scale);
    add_nodes(&gltf);
    for (size_t i = 1; i < importer->order.count && !importer_has(importer, MODEL_NO_MESHES); i++)
        gltf_add_mesh(&gltf, &gltf.lists[GLTF_NODES].items[importer->order.items[i] - 1]);
    vrm_add_humanoid(&gltf);
    importer->model.has_springs = vrm_has_springs(&gltf);
    gltf_add_takes(&gltf);
}
