// A decoded sound, whose samples stay in the helper's reply.
#include "renderer/assets/loader.h"

#include "renderer/base/limits.h"

#include <math.h>

static const void *read_sound(Storage *storage, Reader *reply, const void *, Error *) {
    SoundAsset *sound = ARENA_NEW(&storage->arena, SoundAsset, 1);
    if (!sound) return NULL;
    sound->rate = reader_u32(reply);
    sound->count = (size_t)(reply->end - reply->at) / sizeof(float);
    sound->samples = reader_take(reply, sound->count, sizeof(float));
    bool usable = sound->samples && sound->rate && sound->rate <= FLAT_MAX_RATE && sound->count <= limits.sound_samples;
    for (size_t i = 0; usable && i < sound->count; i++) usable = isfinite(sound->samples[i]);
    return usable ? sound : NULL;
}

const SoundAsset *assets_sound(Assets *assets, const File *file, Error *error) {
    return assets_load(assets, &(Load){"sound", read_sound, file, ""}, error);
}
