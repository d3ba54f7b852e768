#include "api/load/clips.h"

#include "api/prefab/classes.h"
#include "renderer/base/path.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { FIRST_CLIP_ID = 7400000 };

// Unity names the one take of Hero@Walk.fbx Walk.
static const char *take_name(Loader *loader, const LoadedModel *model, uint32_t take) {
    const char *mark = strrchr(path_base_name(model->file->name), '@'), *dot = mark ? strrchr(mark, '.') : NULL;
    if (!dot || dot == mark + 1 || model->asset->takes.count != 1) return model->asset->takes.items[take].name;
    return arena_copy(&loader->arena, mark + 1, (size_t)(dot - mark - 1));
}

void list_model_clips(Loader *loader, const LoadedModel *model, ClipEntries *entries) {
    const Datum *cuts = datum_find(model->importer, "animations.clipAnimations");
    size_t count = model->asset->takes.count;
    ClipEntry entry = {.file = model->file, .model = model, .speed = 1};
    for (; entry.take < count && !datum_count(cuts); entry.take++) {
        entry.name = take_name(loader, model, entry.take);
        *LIST_PUSH(&loader->arena, *entries) = entry;
    }
    DATUM_EACH(cut, count ? cuts : NULL) {
        entry.name = datum_text(datum_find(cut, "name"));
        entry.saved = cut;
        entry.take = (uint32_t)count - 1;
        while (entry.take &&
               strcmp(model->asset->takes.items[entry.take].name, datum_text(datum_find(cut, "takeName"))) != 0)
            entry.take--;
        *LIST_PUSH(&loader->arena, *entries) = entry;
    }
}

static void add_saved_clip(Loader *loader, const File *file, const DocumentObject *object, ClipEntries *entries) {
    if (object && object->class_id == CLASS_CLIP)
        *LIST_PUSH(&loader->arena, *entries) = (ClipEntry){.name = datum_text(datum_find(&object->fields, "m_Name")),
                                                           .file = file,
                                                           .saved = &object->fields,
                                                           .speed = 1};
}

void list_file_clips(Loader *loader, const File *file, ClipEntries *entries) {
    if (asset_kind(file->name) == ASSET_MODEL) {
        const LoadedModel *model = load_model(loader, file, MODEL_NO_MESHES);
        if (model) list_model_clips(loader, model, entries);
        return;
    }
    const Document *document = assets_document(loader->assets, file, loader->error);
    for (size_t i = 0; document && i < document->count; i++) {
        const DocumentObject *object = &document->objects[i];
        if (object->class_id == CLASS_CONTROLLER || object->class_id == CLASS_OVERRIDE_CONTROLLER)
            list_controller_clips(loader, file, (UnityReference){.file_id = object->id}, false, entries);
        add_saved_clip(loader, file, object, entries);
    }
}

const File *find_referenced_file(Loader *loader, const File *from, UnityReference reference, const char *what) {
    if (!reference.file_id || !*reference.guid) return reference.file_id ? from : NULL;
    const File *file = files_find(loader->request->files, FILE_BY_GUID, reference.guid, from->name, loader->error);
    if (!file) loader_warn(loader, "%s: its %s (GUID %s) is missing", from->name, what, reference.guid);
    return file;
}

// The name that the .meta file gives an id, or "".
static const char *listed_name(const Datum *importer, int64_t id) {
    DATUM_EACH(name, datum_find(importer, "fileIDToRecycleName"))
    if (strtoll(name->key, NULL, 10) == id) return datum_text(name);
    DATUM_EACH(pair, datum_find(importer, "internalIDToNameTable")) {
        if (datum_integer(datum_item(datum_find(pair, "first"), 0), 0) == id)
            return datum_text(datum_find(pair, "second"));
    }
    return "";
}

static bool has_id(Loader *loader, const ClipEntry *entry, const char *listed, int64_t id) {
    const char *key = arena_format(&loader->arena, "Type:AnimationClip->%s0", entry->name);
    return !strcmp(entry->name, listed) || datum_integer_at(entry->saved, "internalID", 0) == id ||
           (int64_t)XXH64(key, strlen(key), 0) == id;
}

// A clip keeps its id when it is renamed, so the only one, or the one in that place, is taken for it.
static void add_model_clip(Loader *loader, const File *file, int64_t id, ClipEntries *entries) {
    ClipEntries all = {};
    list_file_clips(loader, file, &all);
    if (!all.count) return;
    const char *listed = listed_name(all.items->model->importer, id);
    uint64_t index = all.count == 1 ? 0 : ((uint64_t)id - FIRST_CLIP_ID) / 2;
    for (size_t i = all.count; i--;)
        if (has_id(loader, &all.items[i], listed, id)) index = i;
    if (index < all.count) *LIST_PUSH(&loader->arena, *entries) = all.items[index];
}

void list_clip_by_id(Loader *loader, const File *file, int64_t id, ClipEntries *entries) {
    if (asset_kind(file->name) == ASSET_MODEL) {
        add_model_clip(loader, file, id, entries);
        return;
    }
    const Document *document = assets_document(loader->assets, file, loader->error);
    if (document) add_saved_clip(loader, file, document_object(document, id), entries);
}

static bool read_take(Loader *loader, const ClipEntry *entry, Clip *clip) {
    enum { WRAP_LOOP = 2 };
    const LoadedModel *model = entry->model;
    const ModelTake *take = &model->asset->takes.items[entry->take];
    ModelOptions options = model->options;
    options.flags = (options.flags & ~(MODEL_IDLE_SHAPES | MODEL_OBJ_OBJECTS)) | MODEL_NO_MESHES;
    options.take = entry->take + 1;
    options.take_start = entry->saved ? datum_float_at(entry->saved, "firstFrame", 0) / take->frame_rate : take->start;
    options.take_end = entry->saved
                           ? fmaxf(datum_float_at(entry->saved, "lastFrame", 0) / take->frame_rate, options.take_start)
                           : take->end;
    const Model *read =
        assets_model(loader->assets, model->file, options, files_finder(loader->request->files), loader->error);
    if (!read) return false;
    EACH_ITEM(phrase, read->skipped) loader_warn(loader, "%s: shadercast skips %s", model->file->name, *phrase);
    *clip = (Clip){.name = entry->name,
                   .start = options.take_start,
                   .length = (double)options.take_end - options.take_start,
                   .tracks = read->tracks.items,
                   .track_count = read->tracks.count,
                   .loops = datum_integer_at(entry->saved, "loopTime", 0) ||
                            datum_integer_at(entry->saved, "wrapMode", 0) == WRAP_LOOP ||
                            datum_integer_at(model->importer, "animations.animationWrapMode", 0) == WRAP_LOOP,
                   .root_motion = root_motion_from_meta(entry->saved)};
    return true;
}

const LoadedClip *load_clip(Loader *loader, const ClipEntry *entry) {
    uint64_t key = entry->saved ? (uintptr_t)entry->saved : (uintptr_t)&entry->model->asset->takes.items[entry->take];
    LoadedClip *loaded = table_get(&loader->motion.clips, key);
    if (loaded) return loaded;
    loaded = ARENA_NEW(&loader->arena, LoadedClip, 1);
    if (!entry->model)
        loaded->clip = clip_from_document(entry->saved, &loader->arena, &loaded->skipped);
    else if (!read_take(loader, entry, &loaded->clip))
        return NULL;
    table_set(&loader->motion.clips, &loader->arena, key, loaded);
    return loaded;
}
