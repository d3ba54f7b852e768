// An FBX's animation curves. Each key says how the span after it runs.
#include "renderer/import/model/fbx/objects.h"

#include <string.h>

// A key of CURVE_WEIGHTED.
typedef struct FbxKey {
    float slope_in, value, slope_out, reach_in, reach_out;
} FbxKey;

typedef struct FbxSpan {
    enum { SPAN_LINEAR, SPAN_HOLD, SPAN_CUBIC, SPAN_SMOOTH } kind;
    float slopes[2], reaches[2]; // As it leaves its key, and as it comes to the next.
} FbxSpan;
#define SPAN_DEFAULT ((FbxSpan){.reaches = {1 / 3.f, 1 / 3.f}})

typedef struct FbxKeys {
    size_t count;
    float *times;
    FbxKey *keys;
    FbxSpan *spans;
} FbxKeys;

static FbxKeys make_keys(Arena *arena, size_t count) {
    return (FbxKeys){count, ARENA_NEW(arena, float, count), ARENA_NEW(arena, FbxKey, count),
                     ARENA_NEW(arena, FbxSpan, count)};
}

// Of the line between two keys.
static float chord(const FbxKeys *keys, size_t from, size_t to) {
    float seconds = keys->times[to] - keys->times[from];
    return seconds > 0 ? (keys->keys[to].value - keys->keys[from].value) / seconds : 0;
}

static float smooth_slope(const FbxKeys *keys, size_t i) {
    return i && i + 1 < keys->count ? chord(keys, i - 1, i + 1) : 0;
}

static Curve join_keys(FbxKeys keys) {
    for (size_t i = 0; i + 1 < keys.count; i++) {
        FbxSpan span = keys.spans[i];
        if (span.kind == SPAN_SMOOTH)
            span = (FbxSpan){SPAN_CUBIC, {smooth_slope(&keys, i), smooth_slope(&keys, i + 1)}, {1 / 3.f, 1 / 3.f}};
        if (span.kind != SPAN_CUBIC)
            span.slopes[0] = span.slopes[1] = span.kind == SPAN_LINEAR ? chord(&keys, i, i + 1) : INFINITY;
        keys.keys[i].slope_out = span.slopes[0];
        keys.keys[i].reach_out = span.reaches[0];
        keys.keys[i + 1].slope_in = span.slopes[1];
        keys.keys[i + 1].reach_in = span.reaches[1];
    }
    return (Curve){.kind = CURVE_WEIGHTED,
                   .components = 1,
                   .key_count = (uint32_t)keys.count,
                   .times = keys.times,
                   .keys = &keys.keys->slope_in};
}

// `data` is the two slopes, and both reaches as ten-thousandths in the halves of one word.
static FbxSpan decode_span(uint32_t flags, const uint32_t data[4]) {
    enum { CONSTANT = 0x2, CUBIC = 0x8, TCB = 0x200, WEIGHTED = 0x1000000 };
    FbxSpan span = SPAN_DEFAULT;
    span.kind = flags & CONSTANT ? SPAN_HOLD : !(flags & CUBIC) ? SPAN_LINEAR : flags & TCB ? SPAN_SMOOTH : SPAN_CUBIC;
    memcpy(span.slopes, data, sizeof span.slopes);
    for (int i = 0; i < 2; i++)
        if (flags & WEIGHTED << i) span.reaches[i] = fminf((float)(data[2] >> 16 * i & 0xFFFF) / 9999, 1);
    return span;
}

// The binary form has floats. The text form has the same bits as integers, or in its first years decimals.
static const uint32_t *read_span_data(Importer *importer, const FbxRecord *record, size_t *count) {
    const FbxValue *array = record && record->value_count ? record->values : NULL;
    bool as_integers = array && array->kind == FBX_TEXT_ARRAY && !memchr(array->bytes, '.', array->size);
    return as_integers ? (const uint32_t *)fbx_integers(importer, record, count)
                       : (const uint32_t *)fbx_floats(importer, record, count);
}

// Runs of keys share their attributes.
static FbxKeys read_new_keys(Importer *importer, const FbxRecord *curve) {
    size_t count, value_count, flag_count, run_count, data_count;
    const double *ticks = fbx_doubles(importer, fbx_child(curve, "KeyTime"), &count);
    const float *values = fbx_floats(importer, fbx_child(curve, "KeyValueFloat"), &value_count);
    const int32_t *flags = fbx_integers(importer, fbx_child(curve, "KeyAttrFlags"), &flag_count);
    const int32_t *runs = fbx_integers(importer, fbx_child(curve, "KeyAttrRefCount"), &run_count);
    const uint32_t *data = read_span_data(importer, fbx_child(curve, "KeyAttrDataFloat"), &data_count);
    if (value_count < count) fbx_refuse(importer, "an animation curve lacks values");
    FbxKeys keys = make_keys(&importer->scratch, count);
    for (size_t i = 0, run = 0, used = 0; i < count; i++, used++) {
        for (; run < run_count && used >= (uint32_t)runs[run]; used = 0) run++;
        keys.times[i] = (float)fbx_seconds(ticks[i]);
        keys.keys[i].value = values[i];
        keys.spans[i] =
            run < flag_count && run < data_count / 4 ? decode_span((uint32_t)flags[run], data + 4 * run) : SPAN_DEFAULT;
    }
    return keys;
}

typedef struct OldKeys {
    const FbxRecord *record;
    size_t next;
} OldKeys;

static double take_number(OldKeys *old) { return fbx_number(old->record, old->next++, 0); }

// 0 when a number comes next.
static int take_letter(OldKeys *old) {
    bool is_letter = old->next < old->record->value_count && old->record->values[old->next].kind == FBX_LETTER;
    return is_letter ? (int)take_number(old) : 0;
}

// L is linear, C constant and U cubic. Letters after U say how its slopes and its reaches are given.
static FbxSpan read_old_span(OldKeys *old) {
    FbxSpan span = SPAN_DEFAULT;
    int kind = take_letter(old), slopes = kind == 'L' ? 0 : take_letter(old);
    if (kind != 'U') span.kind = kind == 'C' ? SPAN_HOLD : SPAN_LINEAR;
    if (kind != 'U') return span;
    span.kind = slopes == 's' || slopes == 'b' ? SPAN_CUBIC : SPAN_SMOOTH;
    for (int i = 0; i < 2 && (span.kind == SPAN_CUBIC || slopes == 'p' || slopes == 'q'); i++)
        span.slopes[i] = (float)take_number(old);
    old->next += slopes == 't' ? 3 : slopes == 'd';
    int reaches = take_letter(old);
    if (reaches == 'a' || reaches == 'r') span.reaches[0] = (float)maths_clamp(take_number(old), 0, 1);
    if (reaches == 'a' || reaches == 'l') span.reaches[1] = (float)maths_clamp(take_number(old), 0, 1);
    while (take_letter(old)) continue;
    return span;
}

static FbxKeys read_old_keys(Importer *importer, const FbxRecord *channel) {
    OldKeys old = {.record = fbx_child(channel, "Key")};
    size_t most = old.record ? old.record->value_count / 2 : 0;
    FbxKeys keys = make_keys(&importer->scratch, most);
    for (keys.count = 0; keys.count < most && old.next + 1 < old.record->value_count; keys.count++) {
        keys.times[keys.count] = (float)fbx_seconds(take_number(&old));
        keys.keys[keys.count].value = (float)take_number(&old);
        keys.spans[keys.count] = read_old_span(&old);
    }
    return keys;
}

Curve fbx_read_curve(Fbx *fbx, const FbxRecord *record) {
    return join_keys((fbx_is(record, "Channel") ? read_old_keys : read_new_keys)(fbx->importer, record));
}
