#include "renderer/scene/emitters.h"

#include "renderer/base/limits.h"
#include "renderer/scene/particles/cards.h"
#include "renderer/scene/particles/schedule.h"
#include "renderer/scene/particles/trails.h"

void object_set_emitter(Object *object, Emitter emitter) {
    static const Submesh NO_TRIANGLES = {.name = ""};
    static const Mesh EMPTY = {.submesh_count = 1, .submeshes = (Submesh *)&NO_TRIANGLES};
    object->emitter = emitter;
    object->mesh = &EMPTY;
}

// The turntable is left out, since it turns the particles too, wherever they were born.
static Mat4 chain_pose(const Scene *scene, NodeId id, double time, Arena *arena) {
    Snapshot then = {.scene = scene, .time = time, .turn_time = time};
    Mat4 pose = mat4_identity();
    for (const Node *node = scene_node(scene, id); id != NODE_WORLD; node = scene_node(scene, id = node->parent)) {
        if (node->joint && !then.joints) then.joints = ARENA_NEW(arena, const Placement *, scene->humanoids.count);
        if (node->joint && !then.joints[node->humanoid])
            then.joints[node->humanoid] = humanoid_places(&scene->humanoids.items[node->humanoid], time, arena);
        pose = mat4_multiply(snapshot_local_pose(&then, node), pose);
    }
    return pose;
}

// A humanoid's joints are freed at once, since a frame may ask about hundreds of times.
static Mat4 pose_at(const void *scene, NodeId id, double time, Arena *arena) {
    jmp_buf escape;
    Arena own = {.limit = arena->limit, .escape = &escape};
    if (setjmp(escape)) {
        arena_destroy(&own);
        longjmp(*arena->escape, 1);
    }
    Mat4 pose = chain_pose(scene, id, time, &own);
    arena_destroy(&own);
    return pose;
}

// When a clip last switched the node on. False if it has been on for a whole loop.
static bool find_awakening(const Scene *scene, NodeId node, double time, double *found) {
    enum { TICKS_A_SECOND = 60 };
    double last = floor(time * TICKS_A_SECOND),
           ticks = fmin(scene->clip_seconds, LONGEST_SHOW_SECONDS) * TICKS_A_SECOND;
    for (int back = 0; back <= ticks && back <= last; back++) {
        if (!node_is_switched_off(scene, node, (last - back) / TICKS_A_SECOND)) continue;
        *found = fmin((last - back + 1) / TICKS_A_SECOND, time);
        return true;
    }
    return false;
}

static double start_of(const Scene *scene, const ParticleSystem *root, double time) {
    const SceneParticles *particles = &scene->particles;
    double start = -particles->prewarm;
    if (scene_node(scene, root->anchor.node)->blinks && find_awakening(scene, root->anchor.node, time, &start))
        return start;
    // What is emitted by distance was scheduled in step with the clips.
    if (root->anchor.moves && scene->clip_seconds > 0 && !ranged_is(&root->emission.a_unit, 0))
        start = floor(start / scene->clip_seconds) * scene->clip_seconds;
    bool replays = particles->replay > 0 && root->schedule.end / root->speed <= LONGEST_SHOW_SECONDS;
    return replays ? start + floor((time - start) / particles->replay) * particles->replay : start;
}

Playing emitter_playing(const Scene *scene, const ParticleSystem *system, double time, Arena *arena) {
    Playing playing = {.speed = 1, .pose = pose_at, .scene = scene, .arena = arena};
    if (system) {
        playing.speed = system_root(system)->speed;
        playing.origin = start_of(scene, system_root(system), time);
    }
    playing.now = (time - playing.origin) * playing.speed;
    return playing;
}

static ParticleViewer viewer_of(const Scene *scene, Mat4 pose) {
    const Camera *camera = &scene->camera;
    float half = camera->orthographic_size ? camera->orthographic_size : (float)maths_tan(camera->fov * MATHS_PI / 360);
    return (ParticleViewer){.position = mat4_column(pose, 3),
                            .right = mat4_column(pose, 0),
                            .up = mat4_column(pose, 1),
                            .forward = mat4_column(pose, 2),
                            .width = 2 * half * (float)scene->width / (float)scene->height,
                            .orthographic = camera->orthographic_size != 0,
                            .most_size = scene->particles.most_size};
}

ObjectState emitter_state(const Snapshot *snapshot, const Object *object, Arena *arena) {
    const Scene *scene = snapshot->scene;
    const Emitter *emitter = &object->emitter;
    ObjectState state = {.to_world = mat4_identity(), .mesh = object->mesh, .hidden = true};
    if (object_is_hidden(snapshot, object) || !object->material_count) return state;
    if (scene->turntable != 0 && !scene_node(scene, object->node)->prop)
        state.to_world =
            pose_turned_about(state.to_world, scene->camera.pivot, 360, snapshot->turn_time / scene->turntable);
    ParticleViewer viewer = viewer_of(scene, mat4_multiply(mat4_inverse(state.to_world), snapshot->camera));
    Playing playing = emitter_playing(scene, emitter->system, snapshot->time, arena);
    state.mesh = emitter->kind == EMITTER_LINE     ? line_mesh(emitter->line, &playing, &viewer)
                 : emitter->kind == EMITTER_TRAILS ? trails_mesh(emitter->system, &playing, &viewer)
                                                   : cards_mesh(emitter->system, &playing, &viewer);
    state.bounds = bounds_transform(state.mesh->bounds, state.to_world);
    state.hidden = !state.mesh->triangle_count;
    return state;
}

static void fix_anchor(const Scene *scene, Anchor *anchor) {
    const Node *node = scene_node(scene, anchor->node);
    anchor->moves = node->animated || vec3_length(scene_node(scene, node->top)->spin) > 0;
    anchor->rest = placement_from_matrix(node->rest);
}

// Making a mesh takes about as much memory again as the mesh.
static void count_emitter(Scene *scene, Object *object) {
    const Emitter *emitter = &object->emitter;
    MeshSize size = emitter->kind == EMITTER_LINE     ? line_most(emitter->line)
                    : emitter->kind == EMITTER_TRAILS ? trails_most(emitter->system)
                                                      : cards_most(emitter->system);
    object->emitter.most_vertices = size.vertices;
    object->emitter.most_triangles = size.triangles;
    scene->snapshot_size += 2 * geometry_bytes(size);
}

void emitters_prepare(Scene *scene, Arena *arena) {
    SceneParticles *particles = &scene->particles;
    for (size_t i = 0; i < particles->systems.count; i++) fix_anchor(scene, &particles->systems.items[i]->anchor);
    for (size_t i = 0; i < particles->systems.count && particles->most_alive <= limits.particles; i++) {
        ParticleSystem *system = particles->systems.items[i];
        Playing playing = emitter_playing(scene, NULL, 0, arena);
        playing.speed = system->speed;
        system_prepare(system, &playing, limits.particles - particles->most_alive);
        particles->most_alive += system->schedule.most_alive;
    }
    EACH_ITEM(object, scene->objects) {
        if (object->emitter.line) fix_anchor(scene, &object->emitter.line->anchor);
        if (object->emitter.kind) count_emitter(scene, object);
    }
}
