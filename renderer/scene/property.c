// Evaluates a property at a time.
#include "renderer/scene/property.h"

#include <string.h>

size_t property_size(const Property *property) {
    if (property->driver == DRIVER_FLICKER || property->driver == DRIVER_AUDIO) return 1;
    return (size_t)property->elements * property->components;
}

// The last key at or before the time, else the first.
static size_t key_before(const Keys *keys, double time) {
    size_t low = 0, high = keys->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (keys->times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static void interpolate_keys(const Property *property, double time, float *numbers) {
    const Keys *keys = &property->keys;
    double start = keys->times[0], length = keys->times[keys->count - 1] - start;
    if (keys->loop && length > 0) time -= length * floor((time - start) / length);

    size_t before = key_before(keys, time), after = before + (before + 1 < keys->count), size = property_size(property);
    double span = keys->times[after] - keys->times[before];
    double share = span > 0 && keys->easing != EASING_STEP ? maths_clamp((time - keys->times[before]) / span, 0, 1) : 0;
    if (keys->easing == EASING_SMOOTH) share = share * share * (3 - 2 * share);
    const float *from = property->numbers + before * size, *to = property->numbers + after * size;
    for (size_t i = 0; i < size; i++) numbers[i] = (float)maths_lerp(from[i], to[i], share);
}

static void follow_cues(const Property *property, double time, float *numbers) {
    memcpy(numbers, property->numbers, property->components * sizeof *numbers);
    EACH_ITEM(cue, property->cues)
        if (cue->track->component < property->components) numbers[cue->track->component] = cue_number(cue, time);
}

bool property_evaluate(const Property *property, double time, float *numbers) {
    switch (property->driver) {
    case DRIVER_NONE: memcpy(numbers, property->numbers, property_size(property) * sizeof *numbers); break;
    case DRIVER_KEYS: interpolate_keys(property, time, numbers); break;
    case DRIVER_FLICKER: *numbers = (float)flicker_value(&property->flicker, time); break;
    case DRIVER_CLIP: follow_cues(property, time, numbers); break;
    case DRIVER_AUDIO: return audio_band_level(&property->audio, time, numbers);
    }
    return true;
}
