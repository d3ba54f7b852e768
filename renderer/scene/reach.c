// Skinning every vertex at every time would cost as much as drawing. So a few probes stand for a mesh, the outermost
// vertices of each bone, and of all the places that they visit only the outermost are kept.
#include "renderer/scene/reach.h"

#include "renderer/formats/deform.h"
#include "renderer/scene/skin.h"

enum { SAMPLES_A_SECOND = 30, FEWEST_SAMPLES = 32, MOST_SAMPLES = 512, MOST_PROBE_STEPS = 4000000 };

// Directions in fours. The first eight are the axes and the diagonals. None is another's opposite.
enum { PROBE_FOURS = 2, OUTLINE_FOURS = 7 };
static const Vec4 DIRECTIONS[OUTLINE_FOURS][3] = {
    {{1, 0, 0, 1}, {0, 1, 0, 0}, {0, 0, 1, 1}},    {{1, 1, 1, 1}, {1, 1, -1, -1}, {1, -1, 1, -1}},
    {{1, 1, 1, 0}, {0, 1, -1, 1}, {-1, 0, 0, 1}},  {{0, 2, 2, 1}, {1, 0, 0, 0}, {-1, 1, -1, 2}},
    {{1, 1, 1, 0}, {0, 2, -2, 2}, {-2, 0, 0, 1}},  {{0, 2, 2, 0}, {2, 1, -1, 1}, {-1, 0, 0, 2}},
    {{0, 1, 1, 1}, {1, 2, 2, -2}, {-2, 1, -1, 1}},
};

typedef struct Probe {
    Vec3 point;
    uint32_t vertex;
} Probe;

// The probes that lie furthest each way along each direction. Start one with extremes_empty.
typedef struct Extremes {
    Vec4 reach[2 * OUTLINE_FOURS];
    Probe probes[2 * OUTLINE_FOURS][4];
} Extremes;

static void extremes_empty(Extremes *extremes) {
    for (size_t i = 0; i < COUNT_OF(extremes->reach); i++) extremes->reach[i] = -INFINITY;
}

static inline void extremes_add(Extremes *extremes, size_t fours, Probe probe) {
    Vec3 p = probe.point;
    if (!isfinite(p.x + p.y + p.z)) return;
    for (size_t i = 0; i < 2 * fours; i++) {
        Vec4 along = (DIRECTIONS[i / 2][0] * p.x + DIRECTIONS[i / 2][1] * p.y + DIRECTIONS[i / 2][2] * p.z) *
                     (i % 2 ? -1.f : 1.f);
        if (!__builtin_reduce_or(along > extremes->reach[i])) continue;
        for (int lane = 0; lane < 4; lane++)
            if (along[lane] > extremes->reach[i][lane])
                extremes->reach[i][lane] = along[lane], extremes->probes[i][lane] = probe;
    }
}

typedef struct Trace {
    const Object *object; // Or NULL, for a light.
    NodeId node;
    Outline *outline;
    LIST(Probe) probes;
    Extremes visited;
} Trace;

static void list_probes(const Extremes *extremes, size_t fours, Trace *trace, Arena *arena) {
    for (size_t i = 0; i < 8 * fours; i++)
        if (extremes->reach[i / 4][i % 4] > -INFINITY)
            *LIST_PUSH(arena, trace->probes) = extremes->probes[i / 4][i % 4];
}

// Each animated shape counts at its full weight, one at a time.
static void choose_probes(Trace *trace, Arena *arena) {
    const Object *object = trace->object;
    const Mesh *mesh = mesh_deform(object->saved_mesh, object->shape_weights, NULL, arena);
    bool skinned = object_is_skinned(object);
    size_t count = skinned ? mesh->bone_count : 1, fours = skinned ? PROBE_FOURS : OUTLINE_FOURS;
    Extremes **bones = ARENA_NEW(arena, Extremes *, count);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        Extremes **own = &bones[skinned ? mesh->influences[vertex].bones[0] : 0];
        if (!*own) extremes_empty(*own = ARENA_NEW(arena, Extremes, 1));
        extremes_add(*own, fours, (Probe){vec3_load(mesh->positions + 3 * (size_t)vertex), vertex});
    }
    EACH_ITEM(cue, object->cues) {
        const BlendShape *shape = cue->track->target == TRACK_SHAPE ? &mesh->shapes[cue->shape] : &(BlendShape){};
        for (uint32_t f = 0; f < shape->frame_count; f++)
            for (const ShapeDelta *delta = shape->frames[f].deltas;
                 delta < shape->frames[f].deltas + shape->frames[f].delta_count; delta++) {
                Vec3 point = vec3_load(mesh->positions + 3 * (size_t)delta->vertex) + vec3_load(delta->position);
                extremes_add(bones[skinned ? mesh->influences[delta->vertex].bones[0] : 0], fours,
                             (Probe){point, delta->vertex});
            }
    }
    for (size_t i = 0; i < count; i++)
        if (bones[i]) list_probes(bones[i], fours, trace, arena);
}

static void visit(Trace *trace, const Snapshot *snapshot, Arena *arena) {
    const Object *object = trace->object;
    if (object && object_is_hidden(snapshot, object)) return;
    const Mat4 *bones = object && object_is_skinned(object) ? object_bone_matrices(snapshot, object, arena) : NULL;
    Mat4 pose = snapshot_node(snapshot, trace->node);
    for (size_t i = 0; i < trace->probes.count; i++) {
        Probe probe = trace->probes.items[i];
        probe.point = bones ? influence_apply(&object->mesh->influences[probe.vertex], bones, probe.point)
                            : mat4_point(pose, probe.point);
        extremes_add(&trace->visited, OUTLINE_FOURS, probe);
    }
}

typedef LIST(Trace) TraceList;

static Trace *add_trace(TraceList *traces, NodeId node, Outline *outline, Arena *arena) {
    Trace *trace = LIST_PUSH(arena, *traces);
    trace->node = node;
    trace->outline = outline;
    extremes_empty(&trace->visited);
    return trace;
}

static TraceList start_traces(Scene *scene, Arena *arena) {
    TraceList traces = {};
    EACH_ITEM(object, scene->objects) {
        if (object->emitter.kind) continue;
        if (!object_bends(scene, object) && !scene_node(scene, object_anchor(object))->animated) continue;
        Trace *trace = add_trace(&traces, object_anchor(object), &object->outline, arena);
        trace->object = object;
        choose_probes(trace, arena);
    }
    EACH_ITEM(light, scene->lights)
        if (scene_node(scene, light->node)->animated) {
            Trace *trace = add_trace(&traces, light->node, &light->outline, arena);
            LIST_PUSH(arena, trace->probes);
        }
    return traces;
}

// `scratch` has the traces. `passing` is emptied after each time.
static void trace_all(Scene *scene, Arena *arena, Arena *scratch, Arena *passing) {
    TraceList traces = start_traces(scene, scratch);
    double probes = 1;
    for (size_t i = 0; i < traces.count; i++) probes += (double)traces.items[i].probes.count;
    double wanted = fmin(scene->clip_seconds * SAMPLES_A_SECOND, MOST_PROBE_STEPS / probes);
    int samples = traces.count ? (int)maths_clamp(round(wanted), FEWEST_SAMPLES, MOST_SAMPLES) : -1;
    for (int sample = 0; sample <= samples; sample++) {
        // The last stops just short of the end, where a loop would begin again.
        Snapshot snapshot =
            snapshot_of_nodes(scene, scene->clip_seconds * fmin((double)sample / samples, 1 - 1e-6), passing);
        for (size_t i = 0; i < traces.count; i++) visit(&traces.items[i], &snapshot, passing);
        arena_destroy(passing);
    }
    EACH_ITEM(trace, traces) {
        trace->probes.count = 0;
        list_probes(&trace->visited, OUTLINE_FOURS, trace, scratch);
        Vec3 *points = ARENA_NEW(arena, Vec3, trace->probes.count);
        for (size_t i = 0; i < trace->probes.count; i++) points[i] = trace->probes.items[i].point;
        *trace->outline = (Outline){.points = points, .count = trace->probes.count};
    }
}

// The arenas here must be freed even when one of them is full.
void scene_trace_outlines(Scene *scene, Arena *arena) {
    jmp_buf escape, *outer = arena->escape;
    Arena *own = ARENA_NEW(arena, Arena, 2);
    own[0] = own[1] = (Arena){.limit = arena->limit, .escape = &escape};
    volatile bool done = false;
    arena->escape = &escape;
    if (!setjmp(escape)) {
        trace_all(scene, arena, &own[0], &own[1]);
        done = true;
    }
    arena_destroy(&own[0]);
    arena_destroy(&own[1]);
    arena->escape = outer;
    if (!done) longjmp(*outer, 1);
}

Bounds outline_bounds(Outline outline) {
    static const float MARGIN = 0.08f;
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < outline.count; i++) bounds = bounds_include(bounds, outline.points[i]);
    return (Bounds){bounds.low - MARGIN * bounds_radius(bounds), bounds.high + MARGIN * bounds_radius(bounds)};
}
