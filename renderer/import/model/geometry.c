// Joins the parts into one mesh, slot after slot. Assimp gives most formats a vertex for every corner of every face, so
// equal corners are welded, once they have normals and before they get tangents.
#include "renderer/base/limits.h"
#include "renderer/formats/mesh.h"
#include "renderer/import/input.h"
#include "renderer/import/model/model.h"

#include <string.h>

typedef struct Geometry {
    FlatMesh flat;
    Buffer attributes[FLAT_ATTRIBUTES], indices;
} Geometry;

// One part's working data.
typedef struct Surface {
    Arena arena;
    Vertex *posed;
    uint32_t *corners; // Into `posed`, and after welding into `welded`.
    size_t corner_count;
    const float *corner_normals; // When the file has none.
    uint32_t tangent_set;        // The UV set that tangents follow, when the file has none.
    Vertex *welded;
    uint32_t welded_count;
} Surface;

static bool list_corners(Surface *surface, const struct aiMesh *mesh, bool mirrored) {
    surface->corners = ARENA_NEW(&surface->arena, uint32_t, 3 * (size_t)mesh->mNumFaces);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (int i = 0; i < 3 && face->mNumIndices == 3; i++) {
            uint32_t index = face->mIndices[mirrored ? (3 - i) % 3 : i];
            if (index >= mesh->mNumVertices) return false;
            surface->corners[surface->corner_count++] = index;
        }
    return true;
}

static bool generate_normals(Surface *surface, Error *error) {
    size_t count = surface->corner_count;
    Mesh corners = {.vertex_count = (uint32_t)count,
                    .triangle_count = (uint32_t)count / 3,
                    .positions = ARENA_NEW(&surface->arena, float, 3 * count),
                    .normals = ARENA_NEW(&surface->arena, float, 3 * count),
                    .indices = ARENA_NEW(&surface->arena, uint32_t, count)};
    for (size_t i = 0; i < count; i++) {
        vec3_store(corners.positions + 3 * i, vec3_load(surface->posed[surface->corners[i]].position));
        corners.indices[i] = (uint32_t)i;
    }
    surface->corner_normals = corners.normals;
    return mesh_generate_normals(&corners, error);
}

// Corners on the two sides of a mirrored UV seam must stay apart, or their tangents would cancel.
static float uv_orientation(const Surface *surface, const uint32_t corners[3]) {
    uint32_t set = surface->tangent_set;
    const float *a = surface->posed[corners[0]].uvs[set], *b = surface->posed[corners[1]].uvs[set];
    const float *c = surface->posed[corners[2]].uvs[set];
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]) ? 1 : -1;
}

static uint64_t hash_vertex(const Vertex *vertex) {
    uint64_t words[sizeof *vertex / 8], hash = 0;
    memcpy(words, vertex, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++) hash = (hash ^ hash >> 29 ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
    return hash >> 32;
}

// `table` holds each welded vertex's number, counted from 1.
static uint32_t find_or_add(Surface *surface, uint32_t *table, size_t mask, const Vertex *vertex) {
    size_t at = hash_vertex(vertex) & mask;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what is meant, for NaN too.
    while (table[at] && memcmp(&surface->welded[table[at] - 1], vertex, sizeof *vertex) != 0) at = (at + 1) & mask;
    if (!table[at]) {
        surface->welded[surface->welded_count] = *vertex;
        table[at] = ++surface->welded_count;
    }
    return table[at] - 1;
}

static void weld(Surface *surface, bool has_tangents) {
    size_t table_size = 1;
    while (table_size <= surface->corner_count + surface->corner_count / 2) table_size *= 2;
    uint32_t *table = ARENA_NEW(&surface->arena, uint32_t, table_size);
    LIST(Vertex) room = {};
    for (size_t first = 0; first < surface->corner_count; first += 3) {
        while (room.count < surface->welded_count + 3) LIST_PUSH(&surface->arena, room);
        surface->welded = room.items;
        float orientation = uv_orientation(surface, surface->corners + first);
        for (size_t i = first; i < first + 3; i++) {
            Vertex vertex = surface->posed[surface->corners[i]];
            if (surface->corner_normals) vec3_store(vertex.normal, vec3_load(surface->corner_normals + 3 * i) + 0.0F);
            if (!has_tangents) vertex.tangent[3] = orientation;
            surface->corners[i] = find_or_add(surface, table, table_size - 1, &vertex);
        }
    }
}

static bool append(Geometry *geometry, Surface *surface, bool has_tangents, Error *error) {
    float *arrays[FLAT_ATTRIBUTES] = {};
    for (size_t a = 0, offset = 0; a < FLAT_ATTRIBUTES; offset += FLAT_ATTRIBUTE_FLOATS[a++] * sizeof(float)) {
        if (!(geometry->flat.attributes >> a & 1)) continue;
        size_t floats = FLAT_ATTRIBUTE_FLOATS[a];
        arrays[a] = buffer_extend(&geometry->attributes[a], surface->welded_count * floats * sizeof(float));
        if (!arrays[a]) return error_out_of_memory(error);
        for (size_t i = 0; i < surface->welded_count; i++)
            memcpy(arrays[a] + i * floats, (char *)&surface->welded[i] + offset, floats * sizeof(float));
    }
    Mesh mesh = {.vertex_count = surface->welded_count,
                 .triangle_count = (uint32_t)surface->corner_count / 3,
                 .positions = arrays[FLAT_POSITION],
                 .normals = arrays[FLAT_NORMAL],
                 .tangents = arrays[FLAT_TANGENT],
                 .uvs = {arrays[FLAT_UV0 + surface->tangent_set]},
                 .indices = surface->corners};
    if (!has_tangents && !mesh_generate_tangents(&mesh, error)) return false;
    for (size_t i = 0; i < surface->corner_count; i++) surface->corners[i] += geometry->flat.vertex_count;
    buffer_append(&geometry->indices, surface->corners, surface->corner_count * sizeof *surface->corners);
    geometry->flat.vertex_count += mesh.vertex_count;
    geometry->flat.triangle_count += mesh.triangle_count;
    return !geometry->indices.failed || error_out_of_memory(error);
}

static bool add_part(Model *model, const ModelPart *part, Geometry *geometry) {
    const struct aiMesh *mesh = part->mesh;
    Surface surface = {{limits.child_memory, model->arena.escape}};
    surface.posed = ARENA_NEW(&surface.arena, Vertex, mesh->mNumVertices);
    if (!list_corners(&surface, mesh, model_pose_part(model, part, surface.posed)))
        return input_refuse(model->file, model->error, "the model is damaged: a face names a vertex that is not there");
    if (!mesh->mNormals && !generate_normals(&surface, model->error)) return false;
    uint32_t set = model_place_texture(model, model->slots.items[part->slot], FLAT_NORMAL_TEXTURE).uv_set;
    if (geometry->flat.attributes >> (FLAT_UV0 + set) & 1) surface.tangent_set = set;
    weld(&surface, model_keeps_tangents(model, mesh));
    bool added = append(geometry, &surface, model_keeps_tangents(model, mesh), model->error);
    model->slots.items[part->slot].triangle_count += (uint32_t)surface.corner_count / 3;
    arena_destroy(&surface.arena);
    return added;
}

static uint32_t attributes_in_use(const Model *model) {
    uint32_t attributes = 1 << FLAT_POSITION | 1 << FLAT_NORMAL | 1 << FLAT_TANGENT;
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct aiMesh *mesh = model->parts.items[i].mesh;
        if (mesh->mColors[0]) attributes |= 1 << FLAT_COLOUR;
        uint32_t moved = model_first_uv_set(model, model->slots.items[model->parts.items[i].slot]);
        if (moved) attributes |= 1U << (FLAT_UV0 + moved);
        for (int set = 0; FLAT_UV0 + set < FLAT_ATTRIBUTES; set++)
            if (mesh->mTextureCoords[set]) attributes |= 1U << (FLAT_UV0 + set);
    }
    return attributes;
}

bool model_write_geometry(Model *model, Buffer *reply) {
    Geometry geometry = {{.slot_count = (uint32_t)model->slots.count, .attributes = attributes_in_use(model)}};
    for (uint32_t slot = 0; slot < model->slots.count; slot++)
        for (size_t i = 0; i < model->parts.count; i++)
            if (model->parts.items[i].slot == slot && !add_part(model, &model->parts.items[i], &geometry)) return false;
    buffer_append(reply, &geometry.flat, sizeof geometry.flat);
    for (int a = 0; a < FLAT_ATTRIBUTES; a++) {
        buffer_append(reply, geometry.attributes[a].bytes, geometry.attributes[a].size);
        buffer_destroy(&geometry.attributes[a]);
    }
    buffer_append(reply, geometry.indices.bytes, geometry.indices.size);
    return true;
}
