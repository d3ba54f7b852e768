#include "api/load/saved_clip.h"

#include "api/prefab/classes.h"

#include <string.h>

typedef struct ClipReading {
    Arena *arena;
    LIST(Track) tracks;
    SkippedCurves *skipped;
    double last_time;
} ClipReading;

// A number, or one part of a vector.
static float part_of(const Datum *key, const char *field, uint32_t part, float otherwise) {
    const Datum *value = datum_find(key, field);
    return (float)datum_number(value && value->kind == DATUM_MAP ? datum_item(value, part) : value, otherwise);
}

static bool has_weights(const Datum *keys) {
    DATUM_EACH(key, keys) if (datum_integer_at(key, "weightedMode", 0)) return true;
    return false;
}

static void read_key(const Datum *key, const Curve *curve, float *into) {
    enum { WEIGHTED_IN = 1, WEIGHTED_OUT = 2 };
    size_t width = curve->components;
    int64_t mode = curve->kind == CURVE_WEIGHTED ? datum_integer_at(key, "weightedMode", 0) : 0;
    for (uint32_t part = 0; part < width; part++, into++) {
        into[0] = part_of(key, "inSlope", part, 0);
        into[width] = part_of(key, "value", part, 0);
        into[2 * width] = part_of(key, "outSlope", part, 0);
        if (curve->kind != CURVE_WEIGHTED) continue;
        into[3 * width] = mode & WEIGHTED_IN ? (float)maths_clamp(part_of(key, "inWeight", part, 0), 0, 1) : 1 / 3.f;
        into[4 * width] = mode & WEIGHTED_OUT ? (float)maths_clamp(part_of(key, "outWeight", part, 0), 0, 1) : 1 / 3.f;
    }
}

Curve curve_from_keys(const Datum *keys, uint32_t components, Arena *arena) {
    Curve curve = {.kind = has_weights(keys) ? CURVE_WEIGHTED : CURVE_CUBIC,
                   .components = components,
                   .key_count = (uint32_t)datum_count(keys)};
    float *times = ARENA_NEW(arena, float, curve.key_count);
    float *numbers = ARENA_NEW(arena, float, curve.key_count *curve_stride(&curve));
    for (uint32_t i = 0; i < curve.key_count; i++) {
        times[i] = datum_float_at(datum_item(keys, i), "time", 0);
        read_key(datum_item(keys, i), &curve, numbers + i * curve_stride(&curve));
    }
    curve.times = times;
    curve.keys = numbers;
    return curve;
}

static void add_track(ClipReading *reading, const Datum *saved, Track track, uint32_t components) {
    Curve *curve = &track.curve;
    *curve = curve_from_keys(datum_find(saved, "curve.m_Curve"), components, reading->arena);
    if (!curve->key_count) return;
    reading->last_time = fmax(reading->last_time, curve->times[curve->key_count - 1]);
    if (curve_is_constant(curve)) curve->key_count = 1;
    track.path = datum_text(datum_find(saved, "path"));
    *LIST_PUSH(reading->arena, reading->tracks) = track;
}

static void add_transforms(ClipReading *reading, const Datum *fields) {
    static const char *const ORDERS[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    static const struct {
        const char *list;
        TrackTarget target;
    } LISTS[] = {{"m_PositionCurves", TRACK_POSITION},
                 {"m_RotationCurves", TRACK_ROTATION},
                 {"m_EulerCurves", TRACK_EULER},
                 {"m_ScaleCurves", TRACK_SCALE}};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        DATUM_EACH(saved, datum_find(fields, LISTS[i].list)) {
            const char *order =
                ORDERS[(uint64_t)datum_integer_at(saved, "curve.m_RotationOrder", 4) % COUNT_OF(ORDERS)];
            add_track(reading, saved, (Track){.target = LISTS[i].target, .name = order},
                      LISTS[i].target == TRACK_ROTATION ? 4 : 3);
        }
    }
}

// Such as `_Color.r`, `_MainTex_ST.z` or `_Cutoff`.
static Track part_track(Arena *arena, TrackTarget target, const char *name) {
    static const char PARTS[] = "rgbaxyzw";
    const char *dot = strrchr(name, '.'), *part = dot && dot[1] && !dot[2] ? strchr(PARTS, dot[1]) : NULL;
    return (Track){.target = target,
                   .name = part ? arena_copy(arena, name, (size_t)(dot - name)) : name,
                   .component = part ? (uint32_t)(part - PARTS) % 4 : 0};
}

static const char *after(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) ? NULL : text + strlen(start);
}

static bool is_renderer(int64_t class) {
    return class == CLASS_MESH_RENDERER || class == CLASS_RENDERER || class == CLASS_SKINNED_RENDERER ||
           class == CLASS_SPRITE_RENDERER || class == CLASS_PARTICLE_RENDERER || class == CLASS_LINE_RENDERER ||
           class == CLASS_TRAIL_RENDERER;
}

// Colliders, sounds and scripts change nothing in the picture, but for the weight of a post-processing volume.
static bool shows(int64_t class, const char *attribute) {
    return is_renderer(class) || class == CLASS_LIGHT || class == CLASS_CAMERA || class == CLASS_PARTICLE_SYSTEM ||
           class == CLASS_MATERIAL || class == CLASS_MESH_FILTER || class == CLASS_REFLECTION_PROBE ||
           class == CLASS_SORTING_GROUP || class == CLASS_LOD_GROUP || class == CLASS_ANIMATION ||
           (class == CLASS_SCRIPT && !strcmp(attribute, "weight"));
}

static void skip(ClipReading *reading, const Datum *saved, const char *attribute) {
    if (shows(datum_integer_at(saved, "classID", CLASS_MESH_RENDERER), attribute))
        *LIST_PUSH(reading->arena, *reading->skipped) =
            (SkippedCurve){datum_text(datum_find(saved, "path")), attribute};
}

static void add_number(ClipReading *reading, const Datum *saved) {
    const char *attribute = datum_text(datum_find(saved, "attribute")), *name;
    int64_t class = datum_integer_at(saved, "classID", 0);
    if (class == CLASS_ANIMATOR)
        add_track(reading, saved, (Track){.target = TRACK_MUSCLE, .name = attribute}, 1);
    else if (class == CLASS_GAME_OBJECT && !strcmp(attribute, "m_IsActive"))
        add_track(reading, saved, (Track){.target = TRACK_ACTIVE, .name = ""}, 1);
    else if (is_renderer(class) && !strcmp(attribute, "m_Enabled"))
        add_track(reading, saved, (Track){.target = TRACK_ENABLED, .name = ""}, 1);
    else if (is_renderer(class) && (name = after(attribute, "blendShape.")))
        add_track(reading, saved, (Track){.target = TRACK_SHAPE, .name = name}, 1);
    else if (is_renderer(class) && (name = after(attribute, "material.")))
        add_track(reading, saved, part_track(reading->arena, TRACK_MATERIAL, name), 1);
    else if (class == CLASS_SPRITE_RENDERER && after(attribute, "m_Color."))
        add_track(reading, saved, part_track(reading->arena, TRACK_TINT, attribute), 1);
    else if (class == CLASS_LIGHT && !strcmp(attribute, "m_Intensity"))
        add_track(reading, saved, (Track){.target = TRACK_LIGHT, .name = "", .component = 3}, 1);
    else if (class == CLASS_LIGHT && (name = after(attribute, "m_Color.")) && strchr("rgb", *name))
        add_track(reading, saved, part_track(reading->arena, TRACK_LIGHT, attribute), 1);
    else if (class != CLASS_LIGHT || strcmp(attribute, "m_Color.a") != 0)
        skip(reading, saved, attribute);
}

static void add_swaps(ClipReading *reading, const Datum *saved) {
    static const float EARLY = 1e-5f; // So that a key saved as 0.083333336 has begun at a twelfth of a second.
    const char *attribute = datum_text(datum_find(saved, "attribute"));
    const Datum *keys = datum_find(saved, "curve");
    uint32_t count = (uint32_t)datum_count(keys);
    if (!count || datum_integer_at(saved, "classID", 0) != CLASS_SPRITE_RENDERER || strcmp(attribute, "m_Sprite") != 0)
        return skip(reading, saved, attribute);
    float *times = ARENA_NEW(reading->arena, float, count), *numbers = ARENA_NEW(reading->arena, float, count);
    for (uint32_t i = 0; i < count; i++) {
        times[i] = datum_float_at(datum_item(keys, i), "time", 0) - EARLY;
        numbers[i] = (float)i;
    }
    *LIST_PUSH(reading->arena, reading->tracks) = (Track){.path = datum_text(datum_find(saved, "path")),
                                                          .target = TRACK_SPRITE,
                                                          .name = "",
                                                          .curve = {CURVE_STEP, 1, count, times, numbers},
                                                          .sprites = keys};
}

// An .anim file and a .meta file spell the same keys differently.
static RootMotion read_root_motion(const Datum *settings, bool in_meta) {
    enum { KEEPS_HEADING, KEEPS_PLACE, BAKES_TURN, BAKES_TRAVEL, TURN, LEVEL, MIRROR, KEYS };
    static const char *const NAMES[KEYS][2] = {{"m_KeepOriginalOrientation", "keepOriginalOrientation"},
                                               {"m_KeepOriginalPositionXZ", "keepOriginalPositionXZ"},
                                               {"m_LoopBlendOrientation", "loopBlendOrientation"},
                                               {"m_LoopBlendPositionXZ", "loopBlendPositionXZ"},
                                               {"m_OrientationOffsetY", "orientationOffsetY"},
                                               {"m_Level", "level"},
                                               {"m_Mirror", "mirror"}};
    float values[KEYS];
    for (int i = 0; i < KEYS; i++) values[i] = datum_float_at(settings, NAMES[i][in_meta], 0);
    return (RootMotion){.faces_forwards = values[KEEPS_HEADING] == 0,
                        .centred = values[KEEPS_PLACE] == 0 || values[BAKES_TRAVEL] == 0,
                        .sheds_turn = values[BAKES_TURN] == 0,
                        .sheds_travel = values[BAKES_TRAVEL] == 0,
                        .turn = values[TURN],
                        .drop = values[LEVEL],
                        .mirrored = values[MIRROR] != 0};
}

// With no settings, nobody has checked that its first frame faces the way that it goes.
RootMotion root_motion_from_meta(const Datum *settings) {
    return settings ? read_root_motion(settings, true) : (RootMotion){.centred = true, .sheds_travel = true};
}

Clip clip_from_document(const Datum *fields, Arena *arena, SkippedCurves *skipped) {
    enum { WRAP_LOOP = 2, WRAP_PING_PONG = 4 };
    ClipReading reading = {.arena = arena, .skipped = skipped};
    // First, so that other tracks find the objects that these add.
    DATUM_EACH(saved, datum_find(fields, "m_PPtrCurves")) add_swaps(&reading, saved);
    add_transforms(&reading, fields);
    DATUM_EACH(saved, datum_find(fields, "m_FloatCurves")) add_number(&reading, saved);
    DATUM_EACH(saved, datum_find(fields, "m_CompressedRotationCurves"))
    *LIST_PUSH(arena, *skipped) = (SkippedCurve){datum_text(datum_find(saved, "m_Path")), "compressed rotation"};
    const Datum *settings = datum_find(fields, "m_AnimationClipSettings");
    bool is_legacy = datum_integer_at(fields, "m_Legacy", datum_integer_at(fields, "m_AnimationType", 0) == 1);
    int64_t wrap = datum_integer_at(fields, "m_WrapMode", 0);
    double start = is_legacy ? 0 : datum_float_at(settings, "m_StartTime", 0);
    double end = is_legacy ? reading.last_time : datum_float_at(settings, "m_StopTime", (float)reading.last_time);
    return (Clip){.name = datum_text(datum_find(fields, "m_Name")),
                  .start = start,
                  .length = fmax(end - start, 0),
                  .tracks = reading.tracks.count ? reading.tracks.items : ARENA_NEW(arena, Track, 1),
                  .track_count = reading.tracks.count,
                  .loops = is_legacy ? wrap == WRAP_LOOP || wrap == WRAP_PING_PONG
                                     : datum_integer_at(settings, "m_LoopTime", 0),
                  .root_motion = settings ? read_root_motion(settings, false) : (RootMotion){}};
}
