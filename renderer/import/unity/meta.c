// A .meta file: how Unity imports the texture or shader beside it.
#include "renderer/import/unity/meta.h"

static void put_references(const Datum *dictionary, Buffer *reply) {
    for (size_t i = 0; i < datum_count(dictionary); i++) {
        const char *name;
        UnityReference reference = datum_reference(datum_entry(dictionary, i, &name));
        if (!reference.file_id) continue;
        buffer_put_text(reply, name);
        buffer_append(reply, &reference.file_id, sizeof reference.file_id);
        buffer_put_text(reply, reference.guid);
    }
}

void meta_write(const Datum *root, Buffer *reply) {
    FlatSettings settings = meta_texture_settings(root);
    buffer_append(reply, &settings, sizeof settings);
    put_references(datum_find(root, "ShaderImporter.defaultTextures"), reply);
    put_references(datum_find(root, "ShaderImporter.nonModifiableTextures"), reply);
}
