// Checks and rewrites a glTF's JSON before Assimp sees it. Assimp matches bones to nodes by name, which glTF leaves
// optional; it needs a default scene and unescaped paths; and it draws nonsense for extensions that it does not know
// are required.
#include "renderer/import/input.h"
#include "renderer/import/model/model.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct GlbHeader {
    char magic[4];
    uint32_t version, size, json_size;
    char json_type[4];
} GlbHeader;

static cJSON *member(const cJSON *object, const char *name) { return cJSON_GetObjectItemCaseSensitive(object, name); }

static bool check_extensions(Model *model, const cJSON *root) {
    static const char *const UNREADABLE[] = {
        "KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_meshopt_compression", "EXT_mesh_gpu_instancing",
        "KHR_texture_basisu",    "EXT_texture_webp",        "EXT_texture_avif"};
    const cJSON *required;
    cJSON_ArrayForEach(required, member(root, "extensionsRequired")) {
        for (size_t i = 0; cJSON_IsString(required) && i < COUNT_OF(UNREADABLE); i++)
            if (!strcmp(required->valuestring, UNREADABLE[i]))
                return input_refuse(model->file, model->error, "the glTF extension %s is not supported", UNREADABLE[i]);
    }
    return true;
}

static void number_nodes(Model *model, const cJSON *root) {
    size_t number = 0;
    cJSON *node;
    cJSON_ArrayForEach(node, member(root, "nodes")) {
        const char *own = cJSON_GetStringValue(member(node, "name"));
        const char *name = arena_format(&model->arena, "%.512s" NODE_NUMBER_MARK "%zu", own ? own : "", number++);
        cJSON_DeleteItemFromObjectCaseSensitive(node, "name");
        cJSON_AddStringToObject(node, "name", name);
    }
}

static void unescape_paths(const cJSON *list) {
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        char *to = cJSON_GetStringValue(member(item, "uri"));
        for (const char *from = to; from && (*to = *from); to++, from++) {
            if (*from != '%' || !isxdigit((uint8_t)from[1]) || !isxdigit((uint8_t)from[2])) continue;
            *to = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        }
    }
}

// Older exporters keep the names of morph targets with each primitive.
static void lift_target_names(const cJSON *root) {
    cJSON *mesh;
    cJSON_ArrayForEach(mesh, member(root, "meshes")) {
        cJSON *primitive = cJSON_GetArrayItem(member(mesh, "primitives"), 0);
        if (!member(mesh, "extras") && member(member(primitive, "extras"), "targetNames"))
            cJSON_AddItemToObject(mesh, "extras", cJSON_DetachItemFromObjectCaseSensitive(primitive, "extras"));
    }
}

// KHR_texture_transform may replace a texture's UV set, which Assimp overlooks.
static void lift_uv_sets(const cJSON *holder) {
    cJSON *use;
    cJSON_ArrayForEach(use, holder) {
        const cJSON *set = member(member(member(use, "extensions"), "KHR_texture_transform"), "texCoord");
        if (cJSON_IsNumber(set)) {
            cJSON_DeleteItemFromObjectCaseSensitive(use, "texCoord");
            cJSON_AddNumberToObject(use, "texCoord", set->valuedouble);
        }
        lift_uv_sets(use);
    }
}

static const char *rewrite(Model *model, const char *json, size_t size) {
    cJSON *root = cJSON_ParseWithLength(json, size);
    if (!cJSON_IsObject(member(root, "asset"))) {
        input_refuse(model->file, model->error, "the glTF is damaged or truncated: %s",
                     root ? "it has no \"asset\"" : "its JSON does not parse");
        return NULL;
    }
    if (!check_extensions(model, root)) return NULL;
    model->faces_backwards = member(member(root, "extensions"), "VRM");
    number_nodes(model, root);
    lift_target_names(root);
    lift_uv_sets(member(root, "materials"));
    unescape_paths(member(root, "buffers"));
    unescape_paths(member(root, "images"));
    if (!member(root, "scene")) cJSON_AddNumberToObject(root, "scene", 0);
    cJSON_DeleteItemFromObjectCaseSensitive(root, "animations");
    const char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    if (!text) error_out_of_memory(model->error);
    return text;
}

static bool prepare_glb(Model *model, File *file) {
    Reader reader = {file->bytes, file->bytes + file->size};
    GlbHeader header;
    reader_copy(&reader, &header, sizeof header);
    const char *json = reader_take(&reader, header.json_size, 1);
    if (!reader.failed && header.version != 2)
        return input_refuse(file, model->error, "glTF %u is not supported, only glTF 2", header.version);
    if (!json || header.size > file->size)
        return input_refuse(file, model->error, "the GLB is truncated: it ends early, after %zu bytes", file->size);
    if (!(json = rewrite(model, json, header.json_size))) return false;

    size_t rest = (size_t)(reader.end - reader.at);
    header.json_size = (uint32_t)(strlen(json) + 3) & ~3U;
    header.size = (uint32_t)(sizeof header + header.json_size + rest);
    Buffer glb = {};
    buffer_append(&glb, &header, sizeof header);
    buffer_format(&glb, "%-*s", (int)header.json_size, json);
    buffer_append(&glb, reader.at, rest);
    *file = (File){file->name, glb.bytes, glb.size};
    return !glb.failed || error_out_of_memory(model->error);
}

bool model_prepare_gltf(Model *model, File *file) {
    if (input_begins_with(file, "glTF")) return prepare_glb(model, file);
    file->bytes = rewrite(model, file->bytes, file->size);
    file->size = file->bytes ? strlen(file->bytes) : 0;
    return file->bytes;
}
