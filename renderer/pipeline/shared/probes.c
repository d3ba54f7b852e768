#include "renderer/pipeline/shared/probes.h"

#include "renderer/pipeline/shared/items.h"

static float box_volume(Vec3 low, Vec3 high) {
    Vec3 size = high - low;
    return size.x >= 0 && size.y >= 0 && size.z >= 0 ? size.x * size.y * size.z : -1;
}

// So that flat objects have a volume.
static Bounds thickened(Bounds bounds) { return (Bounds){.low = bounds.low - 1e-3f, .high = bounds.high + 1e-3f}; }

// How much of the object lies in the probe's box, or below 0 for none.
static float overlap(const ReflectionProbe *probe, Bounds bounds) {
    return box_volume(vec3_max(probe->box.low, bounds.low), vec3_min(probe->box.high, bounds.high));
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

// A more important probe, or one inside the other, takes the share of the object that it covers. Equals divide it.
static float first_weight(const ObjectPlan *plan, Bounds bounds) {
    const ReflectionProbe *first = plan->probes[0]->probe, *second = plan->probes[1] ? plan->probes[1]->probe : NULL;
    if (!second && plan->object->probe_usage != PROBES_BLENDED_WITH_SKY) return 1;
    float own = overlap(first, bounds), whole = box_volume(bounds.low, bounds.high);
    if (second && first->importance == second->importance &&
        overlap(second, first->box) < box_volume(first->box.low, first->box.high))
        whole = own + overlap(second, bounds);
    return own < whole ? own / whole : 1;
}

static void assign_to(const Pipeline *pipeline, ObjectPlan *plan) {
    Bounds bounds = thickened(plan->object->start.bounds);
    const ProbePlan **best = plan->probes;
    for (size_t i = 0; i < pipeline->probes.count; i++) {
        const ProbePlan *probe = &pipeline->probes.items[i];
        if (overlap(probe->probe, bounds) < 0) continue;
        if (!best[0] || serves_better(probe->probe, best[0]->probe, bounds)) {
            best[1] = best[0];
            best[0] = probe;
        } else if (!best[1] || serves_better(probe->probe, best[1]->probe, bounds)) {
            best[1] = probe;
        }
    }
    if (plan->object->probe_usage == PROBES_SINGLE) best[1] = NULL;
    if (best[0]) plan->probe_weight = first_weight(plan, bounds);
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
    for (ObjectPlan *plan = pipeline->objects; plan < pipeline->objects + pipeline->scene->objects.count; plan++)
        if (plan->seen && plan->object->probe_usage != PROBES_OFF) assign_to(pipeline, plan);
}

bool probes_project_boxes(const ObjectPlan *object) {
    return (object->probes[0] && object->probes[0]->probe->box_projection) ||
           (object->probes[1] && object->probes[1]->probe->box_projection);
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
    EACH_ITEM(item, pipeline->items)
        for (size_t i = 0; i < COUNT_OF(item->object->probes); i++)
            if (item->object->probes[i] && item_samples(item, i ? SOURCE_SECOND_REFLECTION : SOURCE_REFLECTION))
                probes[item->object->probes[i] - probes].wanted = true;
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
