// A material's value for one name, and how it changes. Every value is a pure function of the time.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/maths/vector.h"
#include "renderer/raster/texture/texture.h"
#include "renderer/scene/cue.h"

typedef enum Easing { EASING_LINEAR, EASING_STEP, EASING_SMOOTH } Easing;

// The first and last values hold before and after the keys, unless they loop.
typedef struct Keys {
    const double *times; // Ascending; at least one.
    size_t count;
    Easing easing;
    bool loop;
} Keys;

typedef enum FlickerMode {
    FLICKER_CHAOS,  // Iterates an intermittent map, so slow changes are the stronger.
    FLICKER_RANDOM, // Feeds the map a fresh random number at each step: white noise.
} FlickerMode;

// A new value from `minimum` to 1 every `interval` seconds (above 0), interpolated.
typedef struct Flicker {
    double minimum, interval;
    uint64_t seed;
    FlickerMode mode;
} Flicker;

// The amplitude of a sound within a band: 1 for a full-scale sine, and 0 outside the sound's length.
typedef struct AudioBand {
    const float *samples; // One channel.
    size_t sample_count;
    double sample_rate, low_hertz, high_hertz;
} AudioBand;

typedef enum Driver { DRIVER_NONE, DRIVER_KEYS, DRIVER_FLICKER, DRIVER_AUDIO, DRIVER_CLIP } Driver;

typedef struct TextureValue {
    // In a linear project, colour textures are TEXTURE_SRGBA8; in a gamma project, none is.
    const Texture *texture;
    const char *default_name; // Without a texture: "white", "bump"..., or NULL for the shader's own default.
    Vec2 tiling, offset;
    SamplerState sampler;
    // NULL, or the texture is yet to be decoded, but sets keywords already. A pipeline that reads it sets this flag.
    bool *is_awaited;
} TextureValue;
#define TEXTURE_VALUE_DEFAULT ((TextureValue){.tiling = {1, 1}})

typedef struct Property {
    const char *name;
    bool saved; // It comes from a .mat file, so it sets no keyword.

    bool is_texture;
    TextureValue texture;

    // Otherwise `elements` values of `components` numbers each: 1 of 1 for a number, 1 of 4 for a colour, 1 of 16 for a
    // matrix, row after row. A lone value also fills an array, in order. Colours are as a .mat stores them.
    // With DRIVER_KEYS there is such a set for each key. Flicker and audio give one number, and need none.
    const float *numbers;
    uint32_t elements, components;
    bool srgb; // They were written in hex, so a linear project decodes them whatever the shader declares.

    Driver driver;
    Keys keys;
    Flicker flicker;
    AudioBand audio;
    CueList cues; // Each replaces one of the numbers.
} Property;

// How many numbers property_evaluate gives.
size_t property_size(const Property *property);
// The numbers at a time, with no colour conversion. False when memory runs out.
bool property_evaluate(const Property *property, double time, float *numbers);

double flicker_value(const Flicker *flicker, double time);
bool audio_band_level(const AudioBand *band, double time, float *level);
