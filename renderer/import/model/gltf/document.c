#include "renderer/import/model/gltf/document.h"

#include "renderer/import/input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const LIST_NAMES[GLTF_LISTS] = {"accessors", "buffers", "bufferViews", "images",
                                                   "materials", "meshes",  "nodes",       "samplers",
                                                   "scenes",    "skins",   "textures"};

const cJSON *gltf_find(const cJSON *json, const char *path) {
    size_t length = strcspn(path, ".");
    GLTF_EACH(member, json) {
        if (!member->string || strncmp(member->string, path, length) != 0 || member->string[length]) continue;
        return path[length] ? gltf_find(member, path + length + 1) : cJSON_IsNull(member) ? NULL : member;
    }
    return NULL;
}

static double number_or(const cJSON *json, double otherwise) {
    if (cJSON_IsBool(json)) return cJSON_IsTrue(json);
    return json && cJSON_IsNumber(json) && isfinite((float)json->valuedouble) ? json->valuedouble : otherwise;
}

double gltf_number(const cJSON *json, const char *path, double otherwise) {
    return number_or(gltf_find(json, path), otherwise);
}

const char *gltf_text(const cJSON *json, const char *path) {
    const char *text = cJSON_GetStringValue(gltf_find(json, path));
    return text ? text : "";
}

Vec4 gltf_vector(const cJSON *json, const char *path, Vec4 otherwise) {
    const cJSON *list = gltf_find(json, path);
    for (int i = 0; i < 4 && list; i++) otherwise[i] = (float)number_or(cJSON_GetArrayItem(list, i), otherwise[i]);
    return otherwise;
}

const char *gltf_keep(const Gltf *gltf, const char *text) {
    return arena_copy(&gltf->importer->arena, text, strlen(text));
}

void gltf_refuse(const Gltf *gltf, const char *reason) {
    importer_refuse(gltf->importer, "the glTF is damaged or truncated: %s", reason);
}

GltfItem *gltf_needed(const Gltf *gltf, GltfList list, const cJSON *index) {
    double number = number_or(index, -1);
    if (number >= 0 && number < (double)gltf->lists[list].count) return &gltf->lists[list].items[(size_t)number];
    gltf_refuse(gltf, arena_format(&gltf->importer->arena, "it refers to one of its \"%s\" that is not there",
                                   LIST_NAMES[list]));
}

// Some VRM exporters write -1 for none.
GltfItem *gltf_item(const Gltf *gltf, GltfList list, const cJSON *index) {
    return index && number_or(index, 0) != -1 ? gltf_needed(gltf, list, index) : NULL;
}

size_t gltf_size(const Gltf *gltf, const cJSON *json, const char *path) {
    double number = gltf_number(json, path, 0);
    if (number >= 0 && number <= UINT32_MAX) return (size_t)number;
    gltf_refuse(gltf, arena_format(&gltf->importer->arena, "a \"%s\" is out of range", path));
}

static const char *unescape(Arena *arena, const char *from) {
    char *path = arena_copy(arena, from, strlen(from));
    for (char *to = path; (*to = *from); to++, from++) {
        if (*from != '%' || !isxdigit((uint8_t)from[1]) || !isxdigit((uint8_t)from[2])) continue;
        *to = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
        from += 2;
    }
    return path;
}

File gltf_uri(const Gltf *gltf, const char *uri) {
    Arena *arena = &gltf->importer->arena;
    if (strncmp(uri, "data:", 5) != 0) return (File){.name = unescape(arena, uri)};
    const char *digits = strstr(uri, ";base64,");
    size_t length = digits ? strlen(digits += strlen(";base64,")) : 0;
    char *bytes = ARENA_NEW(arena, char, length + 1);
    File file = {.name = "", .bytes = bytes};
    if (!digits || !base64_append(digits, length, bytes, &file.size)) gltf_refuse(gltf, "a data: URI is not base64");
    return file;
}

static File buffer_bytes(const Gltf *gltf, GltfItem *buffer) {
    if (buffer->bytes.bytes) return buffer->bytes;
    const char *uri = gltf_text(buffer->json, "uri");
    File file = *uri ? gltf_uri(gltf, uri) : gltf->chunk;
    const File *found = file.bytes || !*uri ? &file : importer_find(gltf->importer, file.name);
    if (!found) importer_refuse(gltf->importer, "it needs the file %s", file.name);
    if (!found->bytes) gltf_refuse(gltf, "a buffer has no data");
    return buffer->bytes = *found;
}

File gltf_view(const Gltf *gltf, const GltfItem *view) {
    File buffer = buffer_bytes(gltf, gltf_needed(gltf, GLTF_BUFFERS, gltf_find(view->json, "buffer")));
    size_t offset = gltf_size(gltf, view->json, "byteOffset"), size = gltf_size(gltf, view->json, "byteLength");
    if (offset + size > buffer.size) gltf_refuse(gltf, "a buffer is too short");
    return (File){.name = "", .bytes = buffer.bytes + offset, .size = size};
}

// Returns the JSON. Each chunk is a size, a type and the bytes.
static File open_glb(Gltf *gltf) {
    const File *file = &gltf->importer->file;
    Reader reader = {file->bytes + 4, file->bytes + file->size};
    uint32_t version = reader_u32(&reader), size = reader_u32(&reader);
    if (!reader.failed && version != 2)
        importer_refuse(gltf->importer, "glTF %u is not supported, only glTF 2", version);
    File json = {.size = reader_u32(&reader)};
    reader_u32(&reader);
    json.bytes = reader_take(&reader, json.size, 1);
    if (!json.bytes || size > file->size)
        importer_refuse(gltf->importer, "the GLB is truncated: it ends early, after %zu bytes", file->size);
    gltf->chunk.size = reader_u32(&reader);
    reader_u32(&reader);
    gltf->chunk.bytes = reader_take(&reader, gltf->chunk.size, 1);
    return json;
}

void gltf_open(Gltf *gltf, cJSON **json) {
    Importer *importer = gltf->importer;
    File text = input_begins_with(&importer->file, "glTF") ? open_glb(gltf) : importer->file;
    gltf->root = *json = cJSON_ParseWithLength(text.bytes, text.size);
    if (!gltf_find(*json, "asset")) gltf_refuse(gltf, *json ? "it has no \"asset\"" : "its JSON does not parse");
    if (*gltf_text(*json, "asset.version") == '1') importer_refuse(importer, "glTF 1 is not supported, only glTF 2");
    for (GltfList list = 0; list < GLTF_LISTS; list++) {
        const cJSON *items = gltf_find(*json, LIST_NAMES[list]);
        gltf->lists[list].items = ARENA_NEW(&importer->arena, GltfItem, (size_t)cJSON_GetArraySize(items));
        GLTF_EACH(item, items) {
            uint32_t index = (uint32_t)gltf->lists[list].count++;
            gltf->lists[list].items[index] = (GltfItem){.json = item, .index = index};
        }
    }
}
