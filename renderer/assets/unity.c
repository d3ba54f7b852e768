// Unity's serialised files, and the import settings in a .meta file.
#include "renderer/assets/loader.h"

#include <stdio.h>

static const void *read_document(Storage *storage, Reader *reply, const void *, Error *) {
    return document_open(reply, &storage->arena);
}

const Document *assets_document(Assets *assets, const File *file, Error *error) {
    uint32_t request = FLAT_DOCUMENT;
    Load load = {
        .helper = "unity", .read = read_document, .file = file, .request = &request, .request_size = sizeof request};
    return assets_load(assets, &load, error);
}

static const void *read_settings(Storage *storage, Reader *reply, const void *, Error *) {
    ImportSettings *settings = ARENA_NEW(&storage->arena, ImportSettings, 1);
    if (!settings) return NULL;
    FlatSettings flat;
    reader_copy(reply, &flat, sizeof flat);
    *settings = (ImportSettings){.image = flat.image, .sampler = sampler_from_flat(flat.sampler, reply)};
    reply->failed |= flat.image.shape > TEXTURE_CUBE_ARRAY;
    LIST(NamedReference) references = {};
    while (reply->at < reply->end && !reply->failed) {
        NamedReference *reference = LIST_PUSH(&storage->arena, references);
        if (!reference) return NULL;
        reference->name = reader_text(reply);
        reader_copy(reply, &reference->reference.file_id, sizeof(int64_t));
        snprintf(reference->reference.guid, sizeof reference->reference.guid, "%s", reader_text(reply));
    }
    settings->references = references.items;
    settings->reference_count = references.count;
    return settings;
}

const ImportSettings *assets_import_settings(Assets *assets, const File *meta, Error *error) {
    uint32_t request = FLAT_META;
    return assets_load(assets, &(Load){"unity", read_settings, meta, &request, sizeof request}, error);
}
