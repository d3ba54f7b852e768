#include "renderer/formats/image.h"

#include <string.h>

static bool has_signature(const File *file, size_t offset, const char *signature) {
    return file->size >= offset + strlen(signature) && !memcmp(file->bytes + offset, signature, strlen(signature));
}

RareFormat image_rare_format(const File *file) {
    if (has_signature(file, 0, "II*") || has_signature(file, 0, "II+") || has_signature(file, 0, "MM"))
        return RARE_TIFF;
    return has_signature(file, 0, "v/1\x01") ? RARE_EXR : has_signature(file, 8, "WEBP") ? RARE_WEBP : NOT_RARE;
}
