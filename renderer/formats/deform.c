#include "renderer/formats/deform.h"

#include <string.h>

void influence_add(Influence *influence, uint16_t bone, float weight) {
    if (!isfinite(weight)) return;
    for (int i = BONES_PER_VERTEX - 1; i >= 0 && weight > influence->weights[i]; i--) {
        if (i + 1 < BONES_PER_VERTEX) {
            influence->bones[i + 1] = influence->bones[i];
            influence->weights[i + 1] = influence->weights[i];
        }
        influence->bones[i] = bone;
        influence->weights[i] = weight;
    }
}

void influence_normalise(Influence *influence) {
    float sum = 0;
    for (int i = 0; i < BONES_PER_VERTEX; i++) sum += influence->weights[i];
    for (int i = 0; i < BONES_PER_VERTEX; i++) influence->weights[i] = sum > 0 ? influence->weights[i] / sum : i == 0;
}

static void add_frame(Mesh *mesh, const ShapeFrame *frame, float share) {
    for (uint32_t i = 0; i < frame->delta_count && share != 0; i++) {
        const ShapeDelta *delta = &frame->deltas[i];
        float *position = mesh->positions + 3 * (size_t)delta->vertex;
        float *normal = mesh->normals + 3 * (size_t)delta->vertex;
        vec3_store(position, vec3_load(position) + vec3_load(delta->position) * share);
        vec3_store(normal, vec3_load(normal) + vec3_load(delta->normal) * share);
    }
}

// A weight lies between two frames, or between the plain mesh and the first. Past the ends it carries straight on.
static void add_shape(Mesh *mesh, const BlendShape *shape, float weight) {
    if (weight == 0 || !shape->frame_count) return;
    const ShapeFrame *upper = shape->frames;
    while (upper + 1 < shape->frames + shape->frame_count && upper->weight < weight) upper++;
    float from = upper > shape->frames ? upper[-1].weight : 0;
    float share = upper->weight != from ? (weight - from) / (upper->weight - from) : 1;
    if (upper > shape->frames) add_frame(mesh, upper - 1, 1 - share);
    add_frame(mesh, upper, share);
}

// `columns` are transposed matrices, so that applying one is a sum of its rows.
static inline Mat4 blend_bones(const Influence *influence, const Mat4 *columns) {
    Mat4 sum;
    for (int row = 0; row < 4; row++) sum.rows[row] = columns[influence->bones[0]].rows[row] * influence->weights[0];
    for (int i = 1; i < BONES_PER_VERTEX && influence->weights[i] > 0; i++)
        for (int row = 0; row < 4; row++)
            sum.rows[row] += columns[influence->bones[i]].rows[row] * influence->weights[i];
    return sum;
}

static inline Vec3 carry(const Mat4 *columns, const float *v) {
    return (columns->rows[0] * v[0] + columns->rows[1] * v[1] + columns->rows[2] * v[2]).xyz;
}

static inline Vec3 unit(Vec3 v) {
    float square = vec3_dot(v, v);
    return square > 0 ? v / sqrtf(square) : v;
}

// As in Unity, normals go through the same matrices as positions. `from` may be `into`.
static void skin(const Mesh *from, Mesh *into, const Mat4 *columns) {
    for (size_t i = 0; i < from->vertex_count; i++) {
        Mat4 matrix = blend_bones(&from->influences[i], columns);
        vec3_store(into->positions + 3 * i, carry(&matrix, from->positions + 3 * i) + matrix.rows[3].xyz);
        vec3_store(into->normals + 3 * i, unit(carry(&matrix, from->normals + 3 * i)));
        vec3_store(into->tangents + 4 * i, unit(carry(&matrix, from->tangents + 4 * i)));
        into->tangents[4 * i + 3] = from->tangents[4 * i + 3];
    }
}

static bool has_weight(const Mesh *mesh, const float *weights) {
    for (uint32_t i = 0; weights && i < mesh->shape_count; i++)
        if (weights[i] != 0) return true;
    return false;
}

static Bounds measure_vertices(const Mesh *mesh) {
    Bounds bounds = bounds_empty();
    for (uint32_t s = 0; s < mesh->submesh_count; s++) {
        const Submesh *part = &mesh->submeshes[s];
        for (size_t i = part->first_vertex; i < part->first_vertex + part->vertex_count; i++) {
            Vec3 position = vec3_load(mesh->positions + 3 * i);
            if (isfinite(position.x + position.y + position.z)) bounds = bounds_include(bounds, position);
        }
    }
    return bounds_are_empty(bounds) ? (Bounds){} : bounds;
}

const Mesh *mesh_deform(const Mesh *mesh, const float *weights, const Mat4 *bones, Arena *arena) {
    bool shaped = has_weight(mesh, weights), skinned = bones && mesh->influences;
    if (!shaped && !skinned) return mesh;
    size_t count = mesh->vertex_count;
    Mesh *result = ARENA_NEW(arena, Mesh, 1);
    *result = *mesh;
    result->positions = ARENA_NEW(arena, float, 3 * count);
    result->normals = ARENA_NEW(arena, float, 3 * count);
    if (shaped) {
        memcpy(result->positions, mesh->positions, count * sizeof(float[3]));
        memcpy(result->normals, mesh->normals, count * sizeof(float[3]));
        for (uint32_t i = 0; i < mesh->shape_count; i++) add_shape(result, &mesh->shapes[i], weights[i]);
    }
    if (skinned) {
        Mat4 *columns = ARENA_NEW(arena, Mat4, mesh->bone_count);
        for (uint32_t i = 0; i < mesh->bone_count; i++) columns[i] = mat4_transpose(bones[i]);
        Mesh from = shaped ? *result : *mesh;
        result->tangents = ARENA_NEW(arena, float, 4 * count);
        skin(&from, result, columns);
    }
    result->bounds = measure_vertices(result);
    return result;
}

size_t mesh_deform_size(const Mesh *mesh) {
    return 2 * sizeof(Mesh) + mesh->vertex_count * sizeof(float[3 + 3 + 4]) + mesh->bone_count * sizeof(Mat4);
}

Vec3 influence_apply(const Influence *influence, const Mat4 *bones, Vec3 point) {
    Vec3 sum = 0;
    for (int i = 0; i < BONES_PER_VERTEX && influence->weights[i] > 0; i++)
        sum += mat4_point(bones[influence->bones[i]], point) * influence->weights[i];
    return sum;
}
