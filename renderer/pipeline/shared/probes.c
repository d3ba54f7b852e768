#include "renderer/pipeline/shared/probes.h"

#include "renderer/pipeline/shared/items.h"

static float box_volume(Vec3 low, Vec3 high) {
    Vec3 size = high - low;
    return size.x >= 0 && size.y >= 0 && size.z >= 0 ? size.x * size.y * size.z : -1;
}

// How much of the object lies in the probe's box, or below 0 for none. Flat objects are given some thickness.
static float overlap(const ReflectionProbe *probe, Bounds bounds) {
    return box_volume(vec3_max(probe->box.low, bounds.low - 1e-3f), vec3_min(probe->box.high, bounds.high + 1e-3f));
}

// As Unity ranks them: by importance, by overlap, then the smaller.
static bool serves_better(const ReflectionProbe *probe, const ReflectionProbe *other, Bounds bounds) {
    if (probe->importance != other->importance) return probe->importance > other->importance;
    float own = overlap(probe, bounds), others = overlap(other, bounds);
    if (own != others) return own > others;
    return box_volume(probe->box.low, probe->box.high) < box_volume(other->box.low, other->box.high);
}

const ProbePlan *probe_of_open_air(const Pipeline *pipeline) {
    const Lighting *lighting = &pipeline->scene->lighting;
    return lighting->reflection == REFLECT_CUBE && lighting->cube ? pipeline->probes.items : NULL;
}

void probes_assign(Pipeline *pipeline) {
    const Lighting *lighting = &pipeline->scene->lighting;
    if (lighting->reflection == REFLECT_CUBE && lighting->cube) {
        ReflectionProbe *open_air = ARENA_NEW(&pipeline->arena, ReflectionProbe, 1);
        *open_air = (ReflectionProbe){.box = bounds_empty(), .cube = lighting->cube};
        LIST_PUSH(&pipeline->arena, pipeline->probes)->probe = open_air;
    }
    for (size_t i = 0; i < lighting->reflection_probes.count; i++)
        LIST_PUSH(&pipeline->arena, pipeline->probes)->probe = &lighting->reflection_probes.items[i];
    for (ObjectPlan *plan = pipeline->objects; plan < pipeline->objects + pipeline->scene->objects.count; plan++) {
        Bounds bounds = plan->object->start.bounds;
        for (size_t i = 0; i < pipeline->probes.count && plan->seen && !plan->object->ignores_reflection_probes; i++) {
            const ProbePlan *probe = &pipeline->probes.items[i];
            if (overlap(probe->probe, bounds) >= 0 &&
                (!plan->probe || serves_better(probe->probe, plan->probe->probe, bounds)))
                plan->probe = probe;
        }
    }
}

static bool plan_copy(Pipeline *pipeline, ProbePlan *plan, Error *error) {
    Material *material = plan_own_material(pipeline, "CubeFace.shader", error);
    if (!material) return false;
    TextureValue cube = {.texture = plan->probe->cube};
    *LIST_PUSH(&pipeline->arena, material->properties) =
        (Property){.name = "_Cube", .is_texture = true, .texture = cube};
    if (pipeline->scene->gamma && texture_layout(cube.texture).format == TEXTURE_HDR)
        *LIST_PUSH(&pipeline->arena, material->keywords) = "ENCODE_GAMMA";
    plan->copy = plan_program(pipeline, (Program){.material = material});
    return true;
}

// A pipeline's frames share its probes, and no other pipeline does.
static Hash unique_key(void) {
    static atomic_ulong made;
    Hasher hasher;
    hash_begin(&hasher, "reflection probe");
    hash_add(&hasher, &(unsigned long){made++}, sizeof(unsigned long));
    return hash_end(&hasher);
}

bool probes_plan(Pipeline *pipeline, Error *error) {
    ProbePlan *probes = pipeline->probes.items;
    if (probe_of_open_air(pipeline)) probes[0].wanted = pipeline->uses & USE_AMBIENT;
    for (const Item *item = pipeline->items.items; item < pipeline->items.items + pipeline->items.count; item++)
        if (item->object->probe && item_samples(item, SOURCE_REFLECTION))
            probes[item->object->probe - probes].wanted = true;
    for (size_t i = 0; i < pipeline->probes.count; i++) {
        if (!probes[i].wanted) continue;
        probes[i].key = unique_key();
        if (probes[i].probe->cube && !plan_copy(pipeline, &probes[i], error)) return false;
    }
    return true;
}

static Eye probe_eye(const Scene *scene, const ReflectionProbe *probe, uint32_t face) {
    float near = fmaxf(probe->near, 0.01f);
    return (Eye){.pose = cube_face_pose(face, probe->position),
                 .lens = {.half_width = 1, .half_height = 1, .near = near, .far = fmaxf(probe->far, 2 * near)},
                 .width = SKY_CAPTURE_LAYOUT.width,
                 .height = SKY_CAPTURE_LAYOUT.height,
                 .samples = 1,
                 .hidden_layers = probe->hidden_layers,
                 .clear = vec3_extend(scene_colour(scene, probe->colour).xyz, 1),
                 .sees_background = !probe->clears_to_colour};
}

Target *probe_record_capture(Recorder *recorder, const ProbePlan *plan, const Environment *sky,
                             const Environment *const *probes) {
    const Pipeline *pipeline = recorder->pipeline;
    Target *capture = graph_target(recorder->graph, "probe", 0, SKY_CAPTURE_LAYOUT);
    Snapshot snapshot = scene_snapshot(pipeline->scene, 0, recorder->arena);
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        Eye eye = probe_eye(pipeline->scene, plan->probe, face);
        if (plan->copy) {
            recorder->globals->camera.to_world = eye.pose;
            recorder_blit(recorder, plan->copy);
            recorder_end_fill(recorder, capture, face);
            continue;
        }
        Shot shot = {.recorder = recorder,
                     .snapshot = &snapshot,
                     .eye = eye,
                     .cube = capture,
                     .face = face,
                     .sky = sky,
                     .probes = probes};
        shot_begin(&shot);
        pipeline->descriptor->record(&shot);
    }
    return capture;
}
