// A glTF's animations. Their curves are kept as they are, in Unity's axes.
#include "renderer/import/model/gltf/document.h"

#include <string.h>

enum { NOMINAL_FRAME_RATE = 30 };

typedef struct GltfChannel {
    Curve curve; // Without its keys.
    GltfNumbers output;
    size_t entries; // In all the keys together.
} GltfChannel;

static GltfChannel read_sampler(const Gltf *gltf, const cJSON *sampler) {
    Arena *arena = &gltf->importer->arena;
    GltfNumbers times = gltf_numbers(gltf, gltf_find(sampler, "input"), arena);
    const char *name = gltf_text(sampler, "interpolation");
    CurveKind kind = !strcmp(name, "STEP") ? CURVE_STEP : !strcmp(name, "CUBICSPLINE") ? CURVE_CUBIC : CURVE_LINEAR;
    return (GltfChannel){.curve = {.kind = kind, .key_count = (uint32_t)times.count, .times = times.values},
                         .output = gltf_numbers(gltf, gltf_find(sampler, "output"), arena),
                         .entries = times.count * (kind == CURVE_CUBIC ? 3 : 1)};
}

static void add_transform(const Gltf *gltf, const GltfItem *node, TrackTarget target, GltfChannel channel) {
    size_t width = target == TRACK_ROTATION ? 4 : 3;
    if (channel.output.width != width || channel.output.count < channel.entries)
        gltf_refuse(gltf, "an animation lacks values");
    for (float *at = channel.output.values; at < channel.output.values + width * channel.entries; at += width) {
        Vec3 v = vec3_load(at);
        vec3_store(at, target == TRACK_POSITION ? mat4_direction(gltf->basis, v)
                       : target == TRACK_SCALE  ? basis_scale(gltf->basis, v)
                                                : basis_rotation(gltf->basis, vec3_extend(v, 0)).xyz);
    }
    channel.curve.components = (uint32_t)width;
    channel.curve.keys = channel.output.values;
    importer_add_track(gltf->importer, node->index + 1, target, "", channel.curve);
}

// Each entry has the weights of all the mesh's targets.
static void add_weights(const Gltf *gltf, const GltfItem *node, GltfChannel channel) {
    const GltfItem *mesh = gltf_item(gltf, GLTF_MESHES, gltf_find(node->json, "mesh"));
    ModelNames names = gltf_shape_names(gltf, mesh ? mesh->json : NULL);
    if (channel.output.count * channel.output.width < channel.entries * names.count)
        gltf_refuse(gltf, "an animation lacks values");
    channel.curve.components = 1;
    for (size_t shape = 0; shape < names.count; shape++) {
        float *keys = ARENA_NEW(&gltf->importer->arena, float, channel.entries);
        for (size_t i = 0; i < channel.entries; i++) keys[i] = 100 * channel.output.values[i * names.count + shape];
        channel.curve.keys = keys;
        importer_add_track(gltf->importer, node->index + 1, TRACK_SHAPE, names.items[shape], channel.curve);
    }
}

static void read_animation(const Gltf *gltf, const cJSON *animation) {
    vrm_name_skipped_motion(gltf);
    LIST(const cJSON *) samplers = {};
    GLTF_EACH(sampler, gltf_find(animation, "samplers")) * LIST_PUSH(&gltf->importer->arena, samplers) = sampler;
    GLTF_EACH(json, gltf_find(animation, "channels")) {
        const GltfItem *node = gltf_item(gltf, GLTF_NODES, gltf_find(json, "target.node"));
        const char *path = gltf_text(json, "target.path");
        size_t index = gltf_size(gltf, json, "sampler");
        if (index >= samplers.count) gltf_refuse(gltf, "an animation lacks a sampler");
        GltfChannel channel = node ? read_sampler(gltf, samplers.items[index]) : (GltfChannel){};
        if (!channel.entries) continue;
        if (!strcmp(path, "translation")) add_transform(gltf, node, TRACK_POSITION, channel);
        if (!strcmp(path, "rotation")) add_transform(gltf, node, TRACK_ROTATION, channel);
        if (!strcmp(path, "scale")) add_transform(gltf, node, TRACK_SCALE, channel);
        if (!strcmp(path, "weights")) add_weights(gltf, node, channel);
    }
}

// Times must state their greatest, but not every exporter does.
static float last_time(const Gltf *gltf, const cJSON *sampler) {
    const cJSON *index = gltf_find(sampler, "input");
    float stated = gltf_vector(gltf_needed(gltf, GLTF_ACCESSORS, index)->json, "max", -1).x;
    GltfNumbers times = stated < 0 ? gltf_numbers(gltf, index, &gltf->importer->scratch) : (GltfNumbers){};
    return times.count ? times.values[times.count - 1] : stated;
}

void gltf_add_takes(Gltf *gltf) {
    static const float LONGEST = 1e7f;
    Importer *importer = gltf->importer;
    GLTF_EACH(animation, gltf_find(gltf->root, "animations")) {
        ModelTake take = {.name = gltf_keep(gltf, gltf_text(animation, "name")), .frame_rate = NOMINAL_FRAME_RATE};
        if (!*take.name) take.name = arena_format(&importer->arena, "Animation%zu", importer->model.takes.count);
        GLTF_EACH(sampler, gltf_find(animation, "samplers"))
        take.end = fminf(fmaxf(take.end, last_time(gltf, sampler)), LONGEST);
        *LIST_PUSH(&importer->arena, importer->model.takes) = take;
        if (importer->model.takes.count == importer->options.take) read_animation(gltf, animation);
        arena_destroy(&importer->scratch);
    }
}
