// Decoded .mat and .meta files.
#include "renderer/assets/loader.h"

#include <string.h>

static UnityReference reference_from_flat(FlatReference flat) {
    UnityReference reference = {flat.file_id};
    memcpy(reference.guid, flat.guid, sizeof flat.guid);
    return reference;
}

static const void *read_material(Storage *storage, Reader *reply, const void *, Error *) {
    MaterialAsset *asset = ARENA_NEW(&storage->arena, MaterialAsset, 1);
    if (!asset) return NULL;
    FlatMaterial flat;
    reader_copy(reply, &flat, sizeof flat);
    *asset = (MaterialAsset){reader_text(reply), reference_from_flat(flat.shader), reference_from_flat(flat.parent),
                             flat.queue < 0 || flat.queue > INT16_MAX ? -1 : (int)flat.queue};
    asset->keywords = storage_read_names(storage, reply);
    asset->disabled_passes = storage_read_names(storage, reply);
    LIST(SavedProperty) properties = {};
    while (reply->at < reply->end && !reply->failed) {
        SavedProperty *property = LIST_PUSH(&storage->arena, properties);
        const char *name = reader_text(reply);
        FlatProperty saved;
        reader_copy(reply, &saved, sizeof saved);
        if (!property || saved.kind > SAVED_TEXTURE) return NULL;
        *property =
            (SavedProperty){.name = name, .kind = (SavedKind)saved.kind, .texture = reference_from_flat(saved.texture)};
        memcpy(property->value, saved.value, sizeof saved.value);
    }
    asset->properties = properties.items;
    asset->property_count = properties.count;
    return asset;
}

const MaterialAsset *assets_material(Assets *assets, const File *file, Error *error) {
    uint32_t request = FLAT_MATERIAL;
    return assets_load(assets, &(Load){"unity", read_material, file, &request, sizeof request}, error);
}

static ImageOptions image_options_from_flat(FlatImageOptions from, Reader *reply) {
    reply->failed |= from.shape > TEXTURE_CUBE_ARRAY || from.alpha > ALPHA_FROM_GREY;
    return (ImageOptions){from.shape,      from.columns,    from.rows,          from.srgb,
                          from.no_mipmaps, from.normal_map, from.flip_green,    from.pack_normals,
                          from.bumpiness,  from.alpha,      from.bleed_colours, from.max_side};
}

static const void *read_settings(Storage *storage, Reader *reply, const void *, Error *) {
    ImportSettings *settings = ARENA_NEW(&storage->arena, ImportSettings, 1);
    if (!settings) return NULL;
    FlatSettings flat;
    reader_copy(reply, &flat, sizeof flat);
    *settings = (ImportSettings){image_options_from_flat(flat.image, reply),
                                 sampler_from_flat(flat.sampler, reply),
                                 {.scale = flat.model.scale, .ignore_file_units = flat.model.ignore_file_units}};
    LIST(NamedReference) references = {};
    while (reply->at < reply->end && !reply->failed) {
        NamedReference *reference = LIST_PUSH(&storage->arena, references);
        if (!reference) return NULL;
        reference->name = reader_text(reply);
        FlatReference target;
        reader_copy(reply, &target, sizeof target);
        reference->reference = reference_from_flat(target);
    }
    settings->references = references.items;
    settings->reference_count = references.count;
    return settings;
}

const ImportSettings *assets_import_settings(Assets *assets, const File *meta, Error *error) {
    uint32_t request = FLAT_META;
    return assets_load(assets, &(Load){"unity", read_settings, meta, &request, sizeof request}, error);
}
