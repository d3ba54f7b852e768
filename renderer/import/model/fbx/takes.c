// An FBX's takes. As Unity does, it samples the curves at each frame, since pivots and Euler angles have no exact
// equal in positions and quaternions.
#include "renderer/import/model/fbx/objects.h"

#include <string.h>

// The curves for up to three numbers of one property.
typedef struct FbxDriver {
    const FbxRecord *curves[3];
    const FbxObject *curve_node; // In FBX 7. It has the values for the numbers that lack curves.
} FbxDriver;

typedef struct FbxTake {
    Fbx *fbx;
    Table drivers; // By object and property.
    uint32_t frame_count;
    float *times;
    bool only_poses; // Its one frame places the nodes.
} FbxTake;

static float frame_rate(const Fbx *fbx) {
    enum { CUSTOM = 14 };
    static const float RATES[] = {30, 120, 100,  60,      50, 48, 30, 30,     29.97f, 29.97f,
                                  25, 24,  1000, 23.976f, 0,  96, 72, 59.94f, 119.88f};
    const FbxRecord *old = fbx_child(fbx_child(fbx_child(fbx->root, "Version5"), "Settings"), "FrameRate");
    size_t mode = (size_t)maths_clamp(fbx_property(&fbx->settings, "TimeMode", 0), 0, UINT8_MAX) % COUNT_OF(RATES);
    double rate = old              ? text_number(fbx_text(&fbx->importer->scratch, old, 0), &(const char *){})
                  : mode == CUSTOM ? fbx_property(&fbx->settings, "CustomFrameRate", 0)
                                   : RATES[mode];
    return rate >= 1 && rate <= 1000 ? (float)rate : 30;
}

static uint64_t driver_key(const FbxObject *object, const char *property) {
    return table_hash_text(property) + (uintptr_t)object;
}

// NULL when the property has one already.
static FbxDriver *add_driver(FbxTake *take, const FbxObject *object, const char *property) {
    Arena *arena = &take->fbx->importer->arena;
    if (table_get(&take->drivers, driver_key(object, property))) return NULL;
    FbxDriver *driver = ARENA_NEW(arena, FbxDriver, 1);
    table_set(&take->drivers, arena, driver_key(object, property), driver);
    return driver;
}

static void fill_driver(FbxDriver *driver, const FbxObject *curve_node) {
    driver->curve_node = curve_node;
    FBX_EACH_LINK(link, curve_node) {
        int axis = fbx_says(link->connection, 3, "d|Y") ? 1 : fbx_says(link->connection, 3, "d|Z") ? 2 : 0;
        if (fbx_is(link->object->record, "AnimationCurve")) driver->curves[axis] = link->object->record;
    }
}

// A stack has layers, and a layer has curve nodes, each of which is also connected to an object's property.
static void find_new_drivers(FbxTake *take, const FbxObject *stack) {
    Importer *importer = take->fbx->importer;
    Table members = {};
    FBX_EACH_LINK(layer, stack) {
        FBX_EACH_LINK(node, layer->object) table_set(&members, &importer->scratch, (uintptr_t)node->object, node);
    }
    for (size_t i = 0; i < take->fbx->objects.count; i++) {
        const FbxObject *object = take->fbx->objects.items[i];
        FBX_EACH_LINK(link, object) {
            if (!fbx_says(link->connection, 0, "OP") || !table_get(&members, (uintptr_t)link->object)) continue;
            FbxDriver *driver = add_driver(take, object, fbx_text(&importer->scratch, link->connection, 3));
            if (driver)
                fill_driver(driver, link->object);
            else if (link->object->sources.count && !take->only_poses)
                importer_skip(importer, "the further animation layers of the take %s", stack->name);
        }
    }
}

static void find_old_transform(FbxTake *take, const FbxObject *model, const FbxRecord *transform) {
    static const char *const LETTERS[3] = {"T", "R", "S"}, *const AXES[3] = {"X", "Y", "Z"};
    FBX_EACH(channel, transform, "Channel") {
        for (int i = 0; i < 3; i++) {
            FbxDriver *driver = fbx_says(channel, 0, LETTERS[i]) ? add_driver(take, model, FBX_CHANNELS[i]) : NULL;
            if (!driver) continue;
            FBX_EACH(curve, channel, "Channel") {
                for (int axis = 0; axis < 3; axis++)
                    if (fbx_says(curve, 0, AXES[axis])) driver->curves[axis] = curve;
            }
        }
    }
}

static void find_old_drivers(FbxTake *take, const FbxRecord *saved) {
    FBX_EACH(entry, saved, "Model") {
        const FbxObject *model = fbx_object_at(take->fbx, entry, 0);
        FBX_EACH(channel, model ? entry : NULL, "Channel") {
            const char *property = fbx_text(&take->fbx->importer->scratch, channel, 0);
            FbxDriver *driver = add_driver(take, model, property);
            if (driver) driver->curves[0] = channel;
            if (!strcmp(property, "Transform")) find_old_transform(take, model, channel);
        }
    }
}

// One for each frame, in the scratch arena; NULL when nothing drives the property. `saved` is its value without one.
static Vec3 *sample_property(const FbxTake *take, const FbxObject *object, const char *property, Vec3 saved) {
    static const char *const DEFAULTS[3] = {"d|X", "d|Y", "d|Z"};
    const FbxDriver *driver = table_get(&take->drivers, driver_key(object, property));
    if (!driver) return NULL;
    Vec3 *samples = ARENA_NEW(&take->fbx->importer->scratch, Vec3, take->frame_count);
    for (int axis = 0; axis < 3; axis++) {
        Curve curve = fbx_read_curve(take->fbx, driver->curves[axis]);
        float held =
            (float)(driver->curve_node ? fbx_property(driver->curve_node, DEFAULTS[axis], saved[axis])
                                       : fbx_number(fbx_child(driver->curves[axis], "Default"), 0, saved[axis]));
        for (size_t i = 0; i < take->frame_count; i++)
            samples[i][axis] = curve.key_count ? curve_value(&curve, take->times[i]).x : held;
    }
    return samples;
}

// A curve that never changes takes no room but its first key's.
static void add_samples(const FbxTake *take, const FbxObject *model, Track track, const Vec4 *samples) {
    Curve *curve = &track.curve;
    uint32_t same = 1;
    while (same < take->frame_count && __builtin_reduce_and(samples[same] == samples[0])) same++;
    curve->key_count = same < take->frame_count ? take->frame_count : 1;
    float *keys = ARENA_NEW(&take->fbx->importer->arena, float, (size_t)curve->key_count * curve->components);
    for (size_t i = 0; i < curve->key_count; i++)
        for (size_t c = 0; c < curve->components; c++) keys[i * curve->components + c] = samples[i][c];
    curve->times = take->times;
    curve->keys = keys;
    importer_add_track(take->fbx->importer, model->node, track.target, track.name, *curve);
}

static void add_transform(const FbxTake *take, const FbxObject *model) {
    const FbxPose *pose = model->pose, *above = model->parent->pose;
    const Vec3 *channels[3], *parent_scaling = NULL;
    Vec3 saved_scaling = above ? above->channels[FBX_SCALING] : 1;
    for (int i = 0; i < 3; i++) channels[i] = sample_property(take, model, FBX_CHANNELS[i], pose->channels[i]);
    if (pose->ignores_parent_scale)
        parent_scaling = sample_property(take, model->parent, FBX_CHANNELS[FBX_SCALING], saved_scaling);
    if (!channels[0] && !channels[1] && !channels[2] && !parent_scaling) return;
    size_t count = take->frame_count;
    Vec4 *samples = ARENA_NEW(&take->fbx->importer->scratch, Vec4, 3 * count);
    for (size_t frame = 0; frame < count; frame++) {
        Vec3 now[3];
        for (int i = 0; i < 3; i++) now[i] = channels[i] ? channels[i][frame] : pose->channels[i];
        Placement place = fbx_place(take->fbx, model, now, parent_scaling ? parent_scaling[frame] : saved_scaling);
        samples[frame] = vec3_extend(place.position, 0);
        samples[count + frame] = place.rotation;
        samples[2 * count + frame] = vec3_extend(place.scale, 0);
    }
    if (take->only_poses) {
        importer_node(take->fbx->importer, model->node)->place =
            (Placement){samples[0].xyz, samples[1], samples[2].xyz};
        return;
    }
    add_samples(take, model, (Track){.target = TRACK_POSITION, .name = "", .curve = {CURVE_LINEAR, 3}}, samples);
    add_samples(take, model, (Track){.target = TRACK_ROTATION, .name = "", .curve = {CURVE_LINEAR, 4}},
                samples + count);
    add_samples(take, model, (Track){.target = TRACK_SCALE, .name = "", .curve = {CURVE_LINEAR, 3}},
                samples + 2 * count);
}

static void add_number(const FbxTake *take, const FbxObject *model, const FbxObject *owner, const char *property,
                       Track track) {
    const Vec3 *values =
        sample_property(take, owner, property, (float)fbx_property(owner, property, track.target == TRACK_ENABLED));
    Vec4 *samples = values ? ARENA_NEW(&take->fbx->importer->scratch, Vec4, take->frame_count) : NULL;
    for (size_t i = 0; values && i < take->frame_count; i++) samples[i].x = values[i].x;
    if (values) add_samples(take, model, track, samples);
}

static void add_renderer(const FbxTake *take, const FbxObject *model, const FbxObject *geometry) {
    Importer *importer = take->fbx->importer;
    Track shape = {.target = TRACK_SHAPE, .curve = {CURVE_LINEAR, 1}};
    if (importer_has(importer, MODEL_VISIBILITY))
        add_number(take, model, model, "Visibility",
                   (Track){.target = TRACK_ENABLED, .name = "", .curve = {CURVE_STEP, 1}});
    FBX_EACH_LINK(deformer, geometry) {
        FBX_EACH_LINK(channel, deformer->object) {
            shape.name = channel->object->name;
            add_number(take, model, channel->object, "DeformPercent", shape);
        }
    }
    FBX_EACH(saved, geometry->record, "Shape") {
        shape.name = fbx_text(&importer->arena, saved, 0);
        add_number(take, model, model, shape.name, shape);
    }
}

// `stack` is for FBX 7, and `saved` for FBX 6.
static void read_take(Fbx *fbx, const FbxObject *stack, const FbxRecord *saved) {
    Importer *importer = fbx->importer;
    bool only_poses = !importer->options.take;
    double start = only_poses ? importer->model.takes.items->start : importer->options.take_start;
    double length = only_poses ? 0 : importer->options.take_end - start;
    double spans = maths_clamp(ceil(length * frame_rate(fbx) - 0.01), 0, INT32_MAX);
    FbxTake take = {.fbx = fbx, .frame_count = (uint32_t)spans + 1, .only_poses = only_poses};
    take.times = ARENA_NEW(&importer->arena, float, take.frame_count);
    for (uint32_t i = 0; i < take.frame_count; i++) take.times[i] = (float)(start + (i ? length * i / spans : 0));
    if (stack)
        find_new_drivers(&take, stack);
    else
        find_old_drivers(&take, saved);
    for (size_t i = 1; i < fbx->models.count; i++) {
        FbxObject *model = fbx->models.items[i];
        add_transform(&take, model);
        if (fbx_geometry(model) && !only_poses) add_renderer(&take, model, fbx_geometry(model));
        arena_destroy(&importer->scratch);
    }
}

static bool is_animated(const FbxObject *stack) {
    FBX_EACH_LINK(layer, stack) { FBX_EACH_LINK(node, layer->object) if (node->object->sources.count) return true; }
    return false;
}

// Returns whether it is to be read.
static bool list_take(Fbx *fbx, const char *name, double start_ticks, double end_ticks) {
    static const double LONGEST = 1e7;
    Importer *importer = fbx->importer;
    double start = maths_clamp(fbx_seconds(start_ticks), -LONGEST, LONGEST);
    *LIST_PUSH(&importer->arena, importer->model.takes) =
        (ModelTake){.name = name,
                    .start = (float)start,
                    .end = (float)maths_clamp(fbx_seconds(end_ticks), start, LONGEST),
                    .frame_rate = frame_rate(fbx)};
    bool poses = importer_has(importer, MODEL_FIRST_FRAME) && !importer->options.take;
    return importer->model.takes.count == (poses ? 1 : importer->options.take);
}

// FBX 7 keeps a summary of each stack among its takes, and some exporters give the times only there.
void fbx_add_takes(Fbx *fbx) {
    Arena *arena = &fbx->importer->arena;
    Table summaries = {};
    FBX_EACH(saved, fbx_child(fbx->root, "Takes"), "Take") {
        const char *name = fbx_text(arena, saved, 0);
        const FbxRecord *times = fbx_child(saved, "LocalTime");
        if (times) table_set(&summaries, arena, table_hash_text(name), times);
        if (fbx_child(saved, "Model") && list_take(fbx, name, fbx_number(times, 0, 0), fbx_number(times, 1, 0)))
            read_take(fbx, NULL, saved);
    }
    for (size_t i = 0; i < fbx->objects.count; i++) {
        const FbxObject *stack = fbx->objects.items[i];
        if (!fbx_is(stack->record, "AnimationStack") || !is_animated(stack)) continue;
        const FbxRecord *times = table_get(&summaries, table_hash_text(stack->name));
        double start = fbx_property(stack, "LocalStart", 0), end = fbx_property(stack, "LocalStop", 0);
        if (end <= start) start = fbx_number(times, 0, 0), end = fbx_number(times, 1, 0);
        if (list_take(fbx, stack->name, start, end)) read_take(fbx, stack, NULL);
    }
}
