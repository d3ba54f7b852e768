// A decoded model becomes a mesh, whose arrays stay in the helper's reply, and a list of slots.
#include "renderer/assets/loader.h"

#include "renderer/base/limits.h"
#include "renderer/formats/mesh.h"

#include <string.h>

static bool read_geometry(Reader *reply, FlatMesh flat, Mesh *mesh) {
    *mesh = (Mesh){flat.vertex_count, flat.triangle_count, flat.slot_count};
    float **arrays[FLAT_ATTRIBUTES] = {&mesh->positions, &mesh->normals, &mesh->tangents, &mesh->colours,
                                       &mesh->uvs[0],    &mesh->uvs[1],  &mesh->uvs[2],   &mesh->uvs[3]};
    for (int i = 0; i < FLAT_ATTRIBUTES; i++)
        if (i <= FLAT_TANGENT || flat.attributes >> i & 1)
            *arrays[i] = (float *)reader_take(reply, flat.vertex_count, FLAT_ATTRIBUTE_FLOATS[i] * sizeof(float));
    mesh->indices = (uint32_t *)reader_take(reply, flat.triangle_count, 3 * sizeof(uint32_t));
    if (!mesh->indices || flat.triangle_count > limits.triangles) return false;
    bool in_range = true;
    for (size_t i = 0; i < 3 * (size_t)flat.triangle_count; i++) in_range &= mesh->indices[i] < flat.vertex_count;
    return in_range;
}

static ModelTexture *texture_of(ModelSlot *slot, int index) {
    return (ModelTexture *[FLAT_TEXTURES]){&slot->base_texture, &slot->normal_texture, &slot->emission_texture,
                                           &slot->metallic_texture, &slot->occlusion_texture}[index];
}

// Embedded images follow the slots, so only their numbers are known here.
static void read_slot(Reader *reply, ModelSlot *slot, Submesh *submesh, uint32_t embedded[FLAT_TEXTURES]) {
    FlatSlot flat;
    reader_copy(reply, &flat, sizeof flat);
    reply->failed |= flat.alpha > MODEL_BLENDED;
    *slot = (ModelSlot){.name = reader_text(reply),
                        .metallic = flat.metallic,
                        .smoothness = flat.smoothness,
                        .cutoff = flat.cutoff,
                        .normal_scale = flat.normal_scale,
                        .occlusion_strength = flat.occlusion_strength,
                        .alpha = flat.alpha,
                        .double_sided = flat.double_sided,
                        .unlit = flat.unlit,
                        .tinted_by_vertices = flat.tinted_by_vertices};
    memcpy(slot->colour, flat.colour, sizeof slot->colour);
    memcpy(slot->emission, flat.emission, sizeof slot->emission);
    *submesh = (Submesh){.name = slot->name, .triangle_count = flat.triangle_count};
    for (int i = 0; i < FLAT_TEXTURES; i++) {
        FlatTexture from = flat.textures[i];
        const char *path = reader_text(reply);
        reply->failed |= from.uv_set > FLAT_UV3 - FLAT_UV0;
        *texture_of(slot, i) = (ModelTexture){*path ? path : NULL,
                                              NULL,
                                              from.uv_set,
                                              {from.tiling[0], from.tiling[1]},
                                              {from.offset[0], from.offset[1]},
                                              {from.turn[0], from.turn[1]},
                                              sampler_from_flat(from.sampler, reply)};
        embedded[i] = from.embedded;
    }
}

static bool read_embedded_images(Storage *storage, Reader *reply, ModelSlot *slots, size_t slot_count,
                                 const uint32_t *embedded) {
    size_t count = reader_u32(reply);
    File *images = storage_array(storage, reply, count, sizeof *images);
    for (size_t i = 0; images && i < count; i++) images[i] = storage_read_file(storage, reply);
    for (ModelSlot *slot = slots; images && slot < slots + slot_count; slot++) {
        for (int i = 0; i < FLAT_TEXTURES; i++) {
            ModelTexture *texture = texture_of(slot, i);
            uint32_t number = *embedded++;
            if (!number) continue;
            if (number > count || !texture->path) return false;
            images[number - 1].name = texture->path;
            texture->embedded = &images[number - 1];
        }
    }
    return !reply->failed;
}

static const ModelSlot *read_slots(Storage *storage, Reader *reply, Mesh *mesh) {
    size_t count = mesh->submesh_count, triangles = 0;
    ModelSlot *slots = storage_array(storage, reply, count, sizeof *slots);
    uint32_t *embedded = storage_array(storage, reply, count, FLAT_TEXTURES * sizeof *embedded);
    mesh->submeshes = storage_array(storage, reply, count, sizeof *mesh->submeshes);
    if (!slots || !embedded || !mesh->submeshes) return NULL;
    for (size_t i = 0; i < count; i++) {
        read_slot(reply, &slots[i], &mesh->submeshes[i], embedded + i * FLAT_TEXTURES);
        mesh->submeshes[i].first_triangle = (uint32_t)triangles;
        triangles += mesh->submeshes[i].triangle_count;
    }
    bool sound = count && triangles == mesh->triangle_count;
    return sound && read_embedded_images(storage, reply, slots, count, embedded) ? slots : NULL;
}

static const void *read_model(Storage *storage, Reader *reply, const void *, Error *) {
    ModelAsset *asset = ARENA_NEW(&storage->arena, ModelAsset, 1);
    Mesh *mesh = ARENA_NEW(&storage->arena, Mesh, 1);
    FlatMesh flat;
    reader_copy(reply, &flat, sizeof flat);
    if (!asset || !mesh || !read_geometry(reply, flat, mesh)) return NULL;
    *asset = (ModelAsset){mesh, read_slots(storage, reply, mesh), flat.slot_count};
    if (!asset->slots) return NULL;
    asset->nodes = storage_read_names(storage, reply);
    asset->blend_shapes = storage_read_names(storage, reply);
    asset->missing_files = storage_read_names(storage, reply);
    mesh_measure(mesh);
    return asset;
}

const ModelAsset *assets_model(Assets *assets, const File *file, ModelOptions options, FileFinder files, Error *error) {
    Buffer request = {};
    FlatModelOptions flat = {options.scale ? options.scale : 1, options.ignore_file_units};
    buffer_append(&request, &flat, sizeof flat);
    buffer_put_u32(&request, (uint32_t)options.hide.count);
    for (size_t i = 0; i < options.hide.count; i++) buffer_put_text(&request, options.hide.items[i]);
    buffer_put_u32(&request, (uint32_t)options.blend_shape_count);
    for (size_t i = 0; i < options.blend_shape_count; i++) {
        buffer_put_text(&request, options.blend_shapes[i].name);
        buffer_append(&request, &options.blend_shapes[i].weight, sizeof(float));
    }
    const ModelAsset *asset = NULL;
    if (request.failed)
        error_out_of_memory(error);
    else
        asset = assets_load(assets, &(Load){"model", read_model, file, request.bytes, request.size, files}, error);
    buffer_destroy(&request);
    return asset;
}
