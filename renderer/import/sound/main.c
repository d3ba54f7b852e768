// shadercast-sound: a sound file to one channel of floats, through libsndfile.
#include "renderer/base/limits.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/formats/import_protocol.h"
#include "renderer/import/input.h"

#include <math.h>
#include <sndfile.h>

static sf_count_t length(void *cursor) { return (sf_count_t)((InputCursor *)cursor)->file.size; }
static sf_count_t seek(sf_count_t offset, int whence, void *cursor) { return cursor_seek(cursor, offset, whence); }
static sf_count_t tell(void *cursor) { return (sf_count_t)((InputCursor *)cursor)->position; }
static sf_count_t read_bytes(void *into, sf_count_t size, void *cursor) {
    return (sf_count_t)cursor_read(cursor, into, (size_t)size);
}

// libsndfile plays what there is of a short WAV or AIFF. Programs that write to a pipe leave the size at its most.
static bool ends_early(const File *file) {
    Reader header = {file->bytes, file->bytes + file->size};
    reader_u32(&header);
    uint32_t size = reader_u32(&header);
    bool aiff = input_begins_with(file, "FORM");
    if (aiff) size = __builtin_bswap32(size);
    return (aiff || input_begins_with(file, "RIFF")) && size > file->size && size < INT32_MAX - 65536;
}

static size_t mix_down(SNDFILE *sound, int channels, Buffer *reply) {
    enum { BLOCK = 16384 };
    static float block[BLOCK];
    size_t total = 0;
    for (sf_count_t count;
         total <= limits.sound_samples && (count = sf_readf_float(sound, block, BLOCK / channels)) > 0;) {
        for (sf_count_t i = 0; i < count; i++) {
            float sum = 0;
            for (int channel = 0; channel < channels; channel++) sum += block[i * channels + channel];
            block[i] = isfinite(sum) ? sum / (float)channels : 0;
        }
        buffer_append(reply, block, (size_t)count * sizeof *block);
        total += (size_t)count;
    }
    return total;
}

static bool decode_sound(SandboxRequest *request, Buffer *reply, Error *error) {
    const File *file = request->file;
    InputCursor cursor = {*file};
    SF_INFO info = {};
    SNDFILE *sound = sf_open_virtual(&(SF_VIRTUAL_IO){length, seek, read_bytes, NULL, tell}, SFM_READ, &info, &cursor);
    if (!sound && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT)
        return input_refuse_kind(file, "a WAV, FLAC, Ogg, MP3 or AIFF sound", error);
    if (!sound) return input_refuse(file, error, "the sound is damaged or truncated: %s", sf_strerror(NULL));
    if (info.samplerate > FLAT_MAX_RATE)
        return input_refuse(file, error, "the sample rate is above %d Hz", FLAT_MAX_RATE);
    size_t promised = info.frames == SF_COUNT_MAX ? 0 : (size_t)info.frames;
    if (!limit_check(&limits.sound_samples, promised, ERROR_CONTENT, file->name, error)) return false;

    buffer_put_u32(reply, (uint32_t)info.samplerate);
    size_t count = mix_down(sound, info.channels, reply);
    bool estimated = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
    if (!count || ends_early(file) || (count < promised && !estimated))
        return input_refuse(file, error, "the sound is truncated after %zu samples", count);
    return limit_check(&limits.sound_samples, count, ERROR_CONTENT, file->name, error);
}

int main(void) { return sandbox_serve(decode_sound); }
