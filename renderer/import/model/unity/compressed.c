// Mesh Compression: each attribute is a run of numbers with a few bits each, low bits first.
#include "renderer/import/model/unity/saved_mesh.h"

typedef struct PackedRun {
    const SavedMesh *saved;
    const uint8_t *bytes;
    size_t count, next, bit_size;
    float start, range;
} PackedRun;

static PackedRun packed_run(const SavedMesh *saved, const char *name) {
    const Datum *datum = datum_find(datum_find(saved->fields, "m_CompressedMesh"), name);
    Reader bytes = saved_mesh_bytes(saved, datum_find(datum, "m_Data"));
    PackedRun run = {.saved = saved,
                     .bytes = (const uint8_t *)bytes.at,
                     .count = (uint32_t)datum_integer_at(datum, "m_NumItems", 0),
                     .bit_size = (uint8_t)datum_integer_at(datum, "m_BitSize", 0),
                     .start = datum_float_at(datum, "m_Start", 0),
                     .range = datum_float_at(datum, "m_Range", 0)};
    if (run.bit_size > 32 || run.count * run.bit_size > 8 * (size_t)(bytes.end - bytes.at))
        saved_mesh_refuse(saved, "has less compressed data than it says");
    return run;
}

static uint32_t next_integer(PackedRun *run) {
    if (run->next == run->count) saved_mesh_refuse(run->saved, "has too little of one of its attributes");
    uint32_t value = 0;
    for (size_t i = 0, bit = run->next++ * run->bit_size; i < run->bit_size; i++, bit++)
        value |= (uint32_t)(run->bytes[bit / 8] >> bit % 8 & 1) << i;
    return value;
}

static float next_float(PackedRun *run) {
    double share = next_integer(run) / fmax((double)(UINT64_C(1) << run->bit_size) - 1, 1);
    return (float)(run->start + run->range * share);
}

// NULL when the run has ended.
static float *unpack_attribute(PackedRun *run, size_t dimension, size_t width) {
    if (run->next == run->count) return NULL;
    float *values = saved_mesh_attribute(run->saved, width, 0);
    for (size_t vertex = 0; vertex < run->saved->mesh->vertex_count; vertex++) {
        for (size_t i = 0; i < dimension; i++) {
            float value = next_float(run);
            if (i < width) values[vertex * width + i] = value;
        }
    }
    return values;
}

// Only x and y are saved, and a sign for each other part.
static float *unpack_directions(const SavedMesh *saved, const char *name, const char *signs_name, size_t width) {
    PackedRun run = packed_run(saved, name), signs = packed_run(saved, signs_name);
    float *values = unpack_attribute(&run, 2, width);
    for (size_t vertex = 0; values && vertex < saved->mesh->vertex_count; vertex++) {
        float *v = values + vertex * width;
        v[2] = sqrtf(fmaxf(1 - v[0] * v[0] - v[1] * v[1], 0)) * (next_integer(&signs) ? 1.f : -1.f);
        if (width == 4) v[3] = next_integer(&signs) ? 1 : -1;
    }
    return values;
}

// Each set has four bits of `m_UVInfo`: its dimension less 1, and whether it is there. Old files have none.
static void unpack_uvs(const SavedMesh *saved) {
    PackedRun run = packed_run(saved, "m_UV");
    uint32_t sets = (uint32_t)datum_integer_at(saved->fields, "m_CompressedMesh.m_UVInfo", 0);
    for (size_t set = 0; set < MESH_UV_SETS; set++) {
        uint32_t info = sets ? sets >> 4 * set : 5;
        if (info & 4) saved->mesh->uvs[set] = unpack_attribute(&run, 1 + (info & 3), 2);
    }
}

// Weights are in 31sts, until they reach 1. A fourth is whatever is left.
static void unpack_skin(SavedMesh *saved) {
    enum { WHOLE = 31 };
    PackedRun weights = packed_run(saved, "m_Weights"), bones = packed_run(saved, "m_BoneIndices");
    if (!weights.count) return;
    saved->weights = saved_mesh_attribute(saved, 4, 0);
    saved->bones = saved_mesh_attribute(saved, 4, 0);
    for (size_t vertex = 0; vertex < saved->mesh->vertex_count; vertex++) {
        for (size_t i = 0, sum = 0; sum < WHOLE; i++) {
            size_t weight = i == 3 ? WHOLE - sum : next_integer(&weights);
            saved->weights[4 * vertex + i] = (float)weight / WHOLE;
            saved->bones[4 * vertex + i] = (float)next_integer(&bones);
            sum += weight;
        }
    }
}

void read_compressed_mesh(SavedMesh *saved) {
    Mesh *mesh = saved->mesh;
    PackedRun positions = packed_run(saved, "m_Vertices"), colours = packed_run(saved, "m_FloatColors");
    PackedRun triangles = packed_run(saved, "m_Triangles");
    importer_check_triangles(saved->importer,
                             (triangles.count > positions.count / 3 ? triangles.count : positions.count / 3) / 3);
    mesh->vertex_count = (uint32_t)(positions.count / 3);
    mesh->positions = unpack_attribute(&positions, 3, 3);
    mesh->normals = unpack_directions(saved, "m_Normals", "m_NormalSigns", 3);
    mesh->tangents = unpack_directions(saved, "m_Tangents", "m_TangentSigns", 4);
    mesh->colours = unpack_attribute(&colours, 4, 4);
    unpack_uvs(saved);
    unpack_skin(saved);
    uint32_t *indices = ARENA_NEW(&saved->importer->scratch, uint32_t, triangles.count);
    for (size_t i = 0; i < triangles.count; i++) indices[i] = next_integer(&triangles);
    saved->indices = indices;
    saved->index_count = triangles.count;
}
