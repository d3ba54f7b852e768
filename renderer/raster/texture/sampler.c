// Binding textures to slots, Unity's default textures, and the names of inline samplers.
#include "renderer/base/maths/scalar.h"
#include "renderer/raster/texture/storage.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    float rgba[4];
    bool srgb;
} DEFAULTS[] = {
    {"gray", {0.5f, 0.5f, 0.5f, 0.5f}, true},
    {"grey", {0.5f, 0.5f, 0.5f, 0.5f}, true},
    {"linearGray", {0.5f, 0.5f, 0.5f, 0.5f}},
    {"linearGrey", {0.5f, 0.5f, 0.5f, 0.5f}},
    {"white", {1, 1, 1, 1}},
    {"black", {0, 0, 0, 0}},
    {"bump", {0.5f, 0.5f, 1, 1}},
    {"red", {1, 0, 0, 0}},
};

bool texture_default_colour(const char *name, bool linear, float rgba[4]) {
    size_t found = 0;
    while (found < COUNT_OF(DEFAULTS) && strcasecmp(name, DEFAULTS[found].name) != 0) found++;
    bool known = found < COUNT_OF(DEFAULTS);
    if (!known) found = 0;
    memcpy(rgba, DEFAULTS[found].rgba, sizeof DEFAULTS[found].rgba);
    if (linear && DEFAULTS[found].srgb)
        for (int channel = 0; channel < 3; channel++) rgba[channel] = (float)maths_srgb_to_linear(rgba[channel]);
    return known;
}

void texture_bind_colour(TextureSampler *sampler, const float rgba[4]) {
    *sampler = (TextureSampler){.colour = {rgba[0], rgba[1], rgba[2], rgba[3]}};
    texture_routines()->choose_functions(sampler);
}

void texture_bind(TextureSampler *sampler, const Texture *texture, TextureShape slot, SamplerState state, bool linear) {
    if (!texture || texture->layout.shape != slot) {
        float grey[4];
        texture_default_colour("grey", linear, grey);
        texture_bind_colour(sampler, grey);
        return;
    }
    *sampler = (TextureSampler){.texture = texture, .state = state};
    texture_routines()->choose_functions(sampler);
}

bool texture_watch(TextureSampler *sampler) {
    const Sampler *watcher = texture_routines()->watcher;
    const Texture *texture = sampler->texture;
    if (texture->layout.shape != TEXTURE_2D || texture->level_count > 1 || sampler->state.wrap[0] != WRAP_CLAMP ||
        sampler->state.wrap[1] != WRAP_CLAMP)
        return false;
    if (sampler->head.sample[0] != watcher->sample[0]) sampler->unwatched = sampler->head;
    sampler->head = *watcher;
    return true;
}

TextureRegion texture_take_reads(void) { return texture_routines()->take_reads(); }

// The axes that the letters after a wrap mode name, as bits. All three unless those letters end a word.
static unsigned named_axes(const char *letters) {
    size_t length = strspn(letters, "uvwUVW");
    unsigned axes = 0;
    for (size_t i = 0; i < length; i++) axes |= 1u << (tolower(letters[i]) - 'u');
    return length && !islower((unsigned char)letters[length]) ? axes : 7;
}

bool sampler_state_from_name(const char *name, SamplerState *state) {
    static const char *const WRAPS[] = {
        [WRAP_REPEAT] = "repeat", [WRAP_CLAMP] = "clamp", [WRAP_MIRROR] = "mirror", [WRAP_MIRROR_ONCE] = "mirroronce"};
    SamplerState named = {.tent_width = strstr(name, "3x3")   ? 3
                                        : strstr(name, "5x5") ? 5
                                        : strstr(name, "7x7") ? 7
                                                              : 0};
    const char *aniso = strcasestr(name, "aniso");
    unsigned long samples = aniso ? strtoul(aniso + strlen("aniso"), NULL, 10) : 0;
    if (samples <= MOST_ANISOTROPY) named.anisotropy = (uint8_t)samples;
    if (strcasestr(name, "trilinear")) {
        named.filter = FILTER_TRILINEAR;
    } else if (strcasestr(name, "point")) {
        named.filter = FILTER_POINT;
    } else if (!strcasestr(name, "linear")) {
        return false;
    }
    bool wraps = false;
    for (const char *at = name; *at; at++)
        for (TextureWrap wrap = COUNT_OF(WRAPS); wrap--;) { // Backwards, to try "mirroronce" before "mirror".
            size_t length = strlen(WRAPS[wrap]);
            if (strncasecmp(at, WRAPS[wrap], length) != 0) continue;
            for (int axis = 0; axis < 3; axis++)
                if (named_axes(at + length) >> axis & 1) named.wrap[axis] = wrap;
            wraps = true;
            break;
        }
    if (wraps) *state = named;
    return wraps;
}
