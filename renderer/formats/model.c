// A model's flat form. Everything in it is a multiple of four bytes long, so that large arrays are used where they lie.
#include "renderer/formats/model.h"

#include "renderer/base/limits.h"

#include <string.h>

enum { MESH_ARRAYS = 4 + MESH_UV_SETS, REQUIRED_ARRAYS = 3, PLACEMENT_FLOATS = 10 };
static const size_t ARRAY_FLOATS[MESH_ARRAYS] = {3, 3, 4, 4, 2, 2, 2, 2};

static float **mesh_array(Mesh *mesh, int index) {
    float **const fixed[] = {&mesh->positions, &mesh->normals, &mesh->tangents, &mesh->colours};
    return index < 4 ? fixed[index] : &mesh->uvs[index - 4];
}

float model_slot_number(const ModelSlot *slot, const char *property) {
    for (size_t i = 0; i < slot->values.count; i++)
        if (!strcmp(slot->values.items[i].property, property)) return slot->values.items[i].numbers[0];
    return 0;
}

const ModelTexture *model_base_texture(const ModelSlot *slot) {
    for (size_t i = 0; i < slot->textures.count; i++)
        if (!strcmp(slot->textures.items[i].property, "_MainTex")) return &slot->textures.items[i];
    return NULL;
}

uint64_t model_triangle_count(const Model *model) {
    uint64_t count = 0;
    for (size_t i = 0; i < model->nodes.count; i++)
        if (model->nodes.items[i].mesh && !model->nodes.items[i].hidden)
            count += model->nodes.items[i].mesh->triangle_count;
    return count;
}

// ---- Writing.

static void put_bytes(Buffer *flat, const char *bytes, size_t size) {
    buffer_put_u32(flat, (uint32_t)size);
    buffer_append(flat, bytes, size);
    buffer_append(flat, "\0\0\0", 4 - size % 4);
}

static void put_name(Buffer *flat, const char *name) { put_bytes(flat, name, strlen(name)); }

static void put_names(Buffer *flat, ModelNames names) {
    buffer_put_u32(flat, (uint32_t)names.count);
    for (size_t i = 0; i < names.count; i++) put_name(flat, names.items[i]);
}

static void put_shape(Buffer *flat, const BlendShape *shape) {
    put_name(flat, shape->name);
    buffer_put_u32(flat, shape->frame_count);
    for (uint32_t i = 0; i < shape->frame_count; i++) {
        const ShapeFrame *frame = &shape->frames[i];
        buffer_append(flat, &frame->weight, sizeof frame->weight);
        buffer_put_u32(flat, frame->delta_count);
        buffer_append(flat, frame->deltas, frame->delta_count * sizeof *frame->deltas);
    }
}

static void put_mesh(Buffer *flat, Mesh mesh) {
    buffer_put_u32(flat, mesh.vertex_count);
    for (int i = 0; i < MESH_ARRAYS; i++) {
        const float *array = *mesh_array(&mesh, i);
        if (i >= REQUIRED_ARRAYS) buffer_put_u32(flat, array != NULL);
        if (array) buffer_append(flat, array, mesh.vertex_count * ARRAY_FLOATS[i] * sizeof *array);
    }
    buffer_put_u32(flat, mesh.submesh_count);
    for (uint32_t i = 0; i < mesh.submesh_count; i++) buffer_put_u32(flat, mesh.submeshes[i].triangle_count);
    buffer_append(flat, mesh.indices, mesh.triangle_count * sizeof(uint32_t[3]));
    buffer_put_u32(flat, mesh.bone_count);
    buffer_append(flat, mesh.bind_poses, mesh.bone_count * sizeof *mesh.bind_poses);
    if (mesh.bone_count) buffer_append(flat, mesh.influences, mesh.vertex_count * sizeof *mesh.influences);
    buffer_put_u32(flat, mesh.shape_count);
    for (uint32_t i = 0; i < mesh.shape_count; i++) put_shape(flat, &mesh.shapes[i]);
}

static void put_slot(Buffer *flat, const ModelSlot *slot) {
    put_name(flat, slot->name);
    buffer_append(flat, (uint32_t[]){slot->shading, slot->queue, (uint32_t)slot->values.count}, sizeof(uint32_t[3]));
    for (size_t i = 0; i < slot->values.count; i++) {
        put_name(flat, slot->values.items[i].property);
        buffer_append(flat, slot->values.items[i].numbers, sizeof(float[4]));
    }
    buffer_put_u32(flat, (uint32_t)slot->textures.count);
    for (size_t i = 0; i < slot->textures.count; i++) {
        const ModelTexture *texture = &slot->textures.items[i];
        const SamplerState *sampler = &texture->sampler;
        put_name(flat, texture->property);
        put_name(flat, texture->path);
        buffer_append(flat, texture->tiling, sizeof texture->tiling);
        buffer_append(flat, texture->offset, sizeof texture->offset);
        uint32_t words[] = {texture->image, texture->is_data, sampler->wrap[0], sampler->wrap[1], sampler->filter};
        buffer_append(flat, words, sizeof words);
    }
}

static void put_node(Buffer *flat, const ModelNode *node) {
    put_name(flat, node->name);
    put_name(flat, node->saved_name);
    Placement p = node->place;
    float numbers[PLACEMENT_FLOATS] = {p.position.x, p.position.y, p.position.z, p.rotation.x, p.rotation.y,
                                       p.rotation.z, p.rotation.w, p.scale.x,    p.scale.y,    p.scale.z};
    buffer_append(flat, numbers, sizeof numbers);
    buffer_append(flat, (uint32_t[]){node->parent, node->is_light, node->mesh_number}, sizeof(uint32_t[3]));
    if (!node->mesh) return;
    buffer_append(flat, (uint32_t[]){node->hidden, node->root_bone}, sizeof(uint32_t[2]));
    buffer_append(flat, node->slots, node->mesh->submesh_count * sizeof *node->slots);
    buffer_append(flat, node->bones, node->mesh->bone_count * sizeof *node->bones);
    buffer_append(flat, node->shape_weights, node->mesh->shape_count * sizeof *node->shape_weights);
}

static void put_take(Buffer *flat, const ModelTake *take) {
    put_name(flat, take->name);
    buffer_append(flat, (float[]){take->start, take->end, take->frame_rate}, sizeof(float[3]));
}

static void put_track(Buffer *flat, const Track *track) {
    const Curve *curve = &track->curve;
    put_name(flat, track->path);
    put_name(flat, track->name);
    uint32_t words[] = {track->target, curve->kind, curve->components, curve->key_count};
    buffer_append(flat, words, sizeof words);
    buffer_append(flat, curve->times, curve->key_count * sizeof(float));
    buffer_append(flat, curve->keys, curve->key_count * curve_stride(curve) * sizeof(float));
}

void model_write(const Model *model, Buffer *flat) {
    buffer_put_u32(flat, (uint32_t)model->images.count);
    for (size_t i = 0; i < model->images.count; i++) {
        put_name(flat, model->images.items[i].name);
        put_bytes(flat, model->images.items[i].bytes, model->images.items[i].size);
    }
    buffer_put_u32(flat, (uint32_t)model->slots.count);
    for (size_t i = 0; i < model->slots.count; i++) put_slot(flat, &model->slots.items[i]);
    buffer_put_u32(flat, (uint32_t)model->meshes.count);
    for (size_t i = 0; i < model->meshes.count; i++) put_mesh(flat, *model->meshes.items[i]);
    buffer_put_u32(flat, (uint32_t)model->nodes.count);
    for (size_t i = 0; i < model->nodes.count; i++) put_node(flat, &model->nodes.items[i]);
    buffer_put_u32(flat, (uint32_t)model->takes.count);
    for (size_t i = 0; i < model->takes.count; i++) put_take(flat, &model->takes.items[i]);
    buffer_put_u32(flat, (uint32_t)model->tracks.count);
    for (size_t i = 0; i < model->tracks.count; i++) put_track(flat, &model->tracks.items[i]);
    buffer_append(flat, &model->human, sizeof model->human);
    buffer_put_u32(flat, model->has_springs);
    put_names(flat, model->missing_files);
    put_names(flat, model->skipped);
}

// ---- Reading.

typedef struct Unpacking {
    Reader *flat;
    Arena *arena;
    Model *model;
} Unpacking;

static uint32_t take_below(Reader *flat, uint64_t limit) {
    uint32_t value = reader_u32(flat);
    flat->failed |= value >= limit;
    return flat->failed ? 0 : value;
}

static const uint32_t *take_all_below(Reader *flat, size_t count, uint64_t limit) {
    const uint32_t *values = reader_take(flat, count, sizeof *values);
    uint32_t highest = 0;
    for (size_t i = 0; values && i < count; i++) highest = values[i] > highest ? values[i] : highest;
    flat->failed |= count && highest >= limit;
    return values;
}

static File take_bytes(Reader *flat) {
    size_t size = reader_u32(flat);
    const char *bytes = reader_take(flat, size / 4 + 1, 4);
    flat->failed |= !bytes || bytes[size];
    return flat->failed ? (File){.bytes = ""} : (File){.bytes = bytes, .size = size};
}

static const char *take_name(Reader *flat) { return take_bytes(flat).bytes; }

// A count and room for as many items, of which each takes at least a word of the flat form. The count is 0 on failure.
static void *take_room(Unpacking *in, size_t size, size_t *count) {
    *count = take_below(in->flat, (size_t)(in->flat->end - in->flat->at) / 4);
    void *items = arena_allocate(in->arena, *count + 1, size);
    in->flat->failed |= !items;
    if (!items) *count = 0;
    return items;
}
#define TAKE_LIST(in, list) ((list).items = take_room(in, sizeof *(list).items, &(list).count))

static void take_names(Unpacking *in, ModelNames *names) {
    TAKE_LIST(in, *names);
    for (size_t i = 0; i < names->count; i++) names->items[i] = take_name(in->flat);
}

static void take_shape(Unpacking *in, const Mesh *mesh, BlendShape *shape) {
    size_t count;
    shape->name = take_name(in->flat);
    ShapeFrame *frames = take_room(in, sizeof *frames, &count);
    shape->frames = frames;
    shape->frame_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        reader_copy(in->flat, &frames[i].weight, sizeof(float));
        frames[i].delta_count = reader_u32(in->flat);
        frames[i].deltas = reader_take(in->flat, frames[i].delta_count, sizeof(ShapeDelta));
        for (size_t d = 0; frames[i].deltas && d < frames[i].delta_count; d++)
            in->flat->failed |= frames[i].deltas[d].vertex >= mesh->vertex_count;
    }
}

static void take_triangles(Unpacking *in, Mesh *mesh) {
    size_t count;
    uint64_t total = 0;
    mesh->submeshes = take_room(in, sizeof *mesh->submeshes, &count);
    mesh->submesh_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        mesh->submeshes[i] = (Submesh){.name = "", .first_triangle = (uint32_t)total};
        total += mesh->submeshes[i].triangle_count = reader_u32(in->flat);
    }
    in->flat->failed |= !total || total > limits.triangles || total > UINT32_MAX / 3;
    mesh->triangle_count = (uint32_t)total;
    mesh->indices = (uint32_t *)take_all_below(in->flat, 3 * (size_t)mesh->triangle_count, mesh->vertex_count);
}

static void take_skin(Unpacking *in, Mesh *mesh) {
    if (!(mesh->bone_count = reader_u32(in->flat))) return;
    mesh->bind_poses = reader_array(in->flat, in->arena, mesh->bone_count, sizeof(Mat4));
    mesh->influences = reader_take(in->flat, mesh->vertex_count, sizeof(Influence));
    in->flat->failed |= !mesh->bind_poses;
    for (size_t i = 0; mesh->influences && i < mesh->vertex_count; i++)
        for (int b = 0; b < BONES_PER_VERTEX; b++) in->flat->failed |= mesh->influences[i].bones[b] >= mesh->bone_count;
}

static const Mesh *take_mesh(Unpacking *in) {
    Mesh *mesh = ARENA_NEW(in->arena, Mesh, 1);
    in->flat->failed |= !mesh;
    if (in->flat->failed) return NULL;
    mesh->vertex_count = reader_u32(in->flat);
    for (int i = 0; i < MESH_ARRAYS; i++)
        if (i < REQUIRED_ARRAYS || reader_u32(in->flat))
            *mesh_array(mesh, i) = (float *)reader_take(in->flat, mesh->vertex_count, ARRAY_FLOATS[i] * sizeof(float));
    take_triangles(in, mesh);
    take_skin(in, mesh);
    size_t count;
    BlendShape *shapes = take_room(in, sizeof *shapes, &count);
    for (size_t i = 0; i < count; i++) take_shape(in, mesh, &shapes[i]);
    mesh->shapes = shapes;
    mesh->shape_count = (uint32_t)count;
    if (!in->flat->failed) mesh_measure(mesh);
    return mesh;
}

static void take_texture(Unpacking *in, ModelTexture *texture) {
    Reader *flat = in->flat;
    texture->property = take_name(flat);
    texture->path = take_name(flat);
    reader_copy(flat, texture->tiling, sizeof texture->tiling);
    reader_copy(flat, texture->offset, sizeof texture->offset);
    texture->image = take_below(flat, in->model->images.count + 1);
    texture->is_data = reader_u32(flat);
    for (int axis = 0; axis < 2; axis++) texture->sampler.wrap[axis] = take_below(flat, WRAP_MIRROR_ONCE + 1);
    texture->sampler.filter = take_below(flat, FILTER_TRILINEAR + 1);
}

static void take_slot(Unpacking *in, ModelSlot *slot) {
    slot->name = take_name(in->flat);
    slot->shading = take_below(in->flat, SHADING_MTOON + 1);
    slot->queue = take_below(in->flat, INT16_MAX);
    TAKE_LIST(in, slot->values);
    for (size_t i = 0; i < slot->values.count; i++) {
        slot->values.items[i].property = take_name(in->flat);
        reader_copy(in->flat, slot->values.items[i].numbers, sizeof(float[4]));
    }
    TAKE_LIST(in, slot->textures);
    for (size_t i = 0; i < slot->textures.count; i++) take_texture(in, &slot->textures.items[i]);
}

static void take_node(Unpacking *in, size_t index) {
    Reader *flat = in->flat;
    const Model *model = in->model;
    ModelNode *node = &model->nodes.items[index];
    node->name = take_name(flat);
    node->saved_name = take_name(flat);
    float n[PLACEMENT_FLOATS];
    reader_copy(flat, n, sizeof n);
    node->place = (Placement){vec3_load(n), vec4(n[3], n[4], n[5], n[6]), vec3_load(n + 7)};
    node->parent = take_below(flat, index ? index : 1);
    node->is_light = take_below(flat, 2);
    if (!(node->mesh_number = take_below(flat, model->meshes.count + 1))) return;
    node->mesh = model->meshes.items[node->mesh_number - 1];
    node->hidden = reader_u32(flat);
    node->root_bone = take_below(flat, model->nodes.count);
    node->slots = take_all_below(flat, node->mesh->submesh_count, model->slots.count);
    node->bones = take_all_below(flat, node->mesh->bone_count, model->nodes.count);
    node->shape_weights = reader_take(flat, node->mesh->shape_count, sizeof(float));
}

static void take_take(Reader *flat, ModelTake *take) {
    take->name = take_name(flat);
    float n[3];
    reader_copy(flat, n, sizeof n);
    flat->failed |= !isfinite(n[0] + n[1] + n[2]) || n[1] < n[0] || n[2] <= 0;
    *take = (ModelTake){.name = take->name, .start = n[0], .end = n[1], .frame_rate = n[2]};
}

static void take_track(Reader *flat, Track *track) {
    Curve *curve = &track->curve;
    track->path = take_name(flat);
    track->name = take_name(flat);
    track->target = take_below(flat, TRACK_ACTIVE + 1);
    curve->kind = take_below(flat, CURVE_WEIGHTED + 1);
    curve->components = take_below(flat, 5);
    curve->key_count = reader_u32(flat);
    flat->failed |= !curve->components || !curve->key_count || track->target == TRACK_EULER;
    if (flat->failed) return;
    curve->times = reader_take(flat, curve->key_count, sizeof(float));
    curve->keys = reader_take(flat, curve->key_count, curve_stride(curve) * sizeof(float));
}

static void take_images(Unpacking *in) {
    TAKE_LIST(in, in->model->images);
    for (size_t i = 0; i < in->model->images.count; i++) {
        const char *name = take_name(in->flat);
        File *image = &in->model->images.items[i];
        *image = take_bytes(in->flat);
        image->name = name;
        image->digest = ARENA_NEW(in->arena, FileDigest, 1);
    }
}

bool model_read(Reader *flat, Arena *arena, Model *model) {
    Unpacking in = {.flat = flat, .arena = arena, .model = model};
    *model = (Model){};
    take_images(&in);
    TAKE_LIST(&in, model->slots);
    for (size_t i = 0; i < model->slots.count; i++) take_slot(&in, &model->slots.items[i]);
    TAKE_LIST(&in, model->meshes);
    for (size_t i = 0; i < model->meshes.count; i++) model->meshes.items[i] = take_mesh(&in);
    TAKE_LIST(&in, model->nodes);
    for (size_t i = 0; i < model->nodes.count; i++) take_node(&in, i);
    TAKE_LIST(&in, model->takes);
    for (size_t i = 0; i < model->takes.count; i++) take_take(flat, &model->takes.items[i]);
    TAKE_LIST(&in, model->tracks);
    for (size_t i = 0; i < model->tracks.count; i++) take_track(flat, &model->tracks.items[i]);
    for (int i = 0; i < HUMAN_BONES; i++) model->human.nodes[i] = take_below(flat, model->nodes.count);
    model->has_springs = take_below(flat, 2);
    take_names(&in, &model->missing_files);
    take_names(&in, &model->skipped);
    return !flat->failed;
}
