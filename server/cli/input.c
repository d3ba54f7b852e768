// Tells what kind of input a word is, and builds its request.
#include "server/cli/input.h"

#include "api/files/folder.h"
#include "api/problem/text.h"
#include "renderer/assets/asset.h"
#include "renderer/base/path.h"
#include "server/cli/guard.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

InputOptions input_options;

Files *input_open_disk(Error *error) {
    for (size_t i = 0; i < input_options.roots.count; i++) {
        if (disk_is_folder(input_options.roots.items[i])) continue;
        error_set(error, ERROR_REQUEST, "--root %s is not a folder", input_options.roots.items[i]);
        return NULL;
    }
    Files *disk = files_create_on_disk(".", input_options.roots.items, NULL);
    if (!disk) error_out_of_memory(error);
    return disk;
}

static bool add_upload(Request *request, const char *field, const char *path, Error *error) {
    guard_note_read(path);
    Buffer content = {};
    bool added =
        disk_read(path, &content, error) && request_add_upload(request, field, path_base_name(path), &content, error);
    buffer_destroy(&content);
    return added;
}

const char *input_field_for(const char *input) {
    if (text_has_extension(input, "shader") || text_has_extension(input, "shadergraph")) return "shader";
    AssetKind kind = asset_kind(input);
    if (kind == ASSET_MODEL || kind == ASSET_MESH || kind == ASSET_PREFAB) return "mesh";
    return kind == ASSET_MATERIAL ? "mat" : kind == ASSET_SCENE ? "scene" : NULL;
}

static bool is_request_file(const char *input) {
    return !strcmp(input, "-") || text_has_extension(input, "json") || !strncmp(input, "/dev/", 5);
}

static bool add_input(Request *request, const char *input, Error *error) {
    if (is_request_file(input)) return add_upload(request, "request", input, error);
    if (asset_kind(input) == ASSET_BUNDLE) return add_upload(request, "bundle", input, error);
    const char *field = input_field_for(input);
    if (field && access(input, R_OK)) return error_set(error, ERROR_REQUEST, "cannot read %s: %m", input);
    if (strpbrk(input, "./") && disk_is_folder(input))
        return error_set(error, ERROR_REQUEST, "%s is a folder; `shadercast batch` renders all that is in one", input);
    // What is left is an effect, a ShaderLab name or a shader with some other extension.
    return request_add_field(request, field ? field : "material", input, error);
}

Request *input_request(const Arguments *arguments, Error *error) {
    const char *input = arguments->inputs.count ? arguments->inputs.items[0] : "";
    Path folder = disk_is_file(input) && strncmp(input, "/dev/", 5) != 0 ? path_folder(input) : path_folder("");
    Files *disk = input_open_disk(error);
    Files *files = disk ? files_reopen_disk(disk, is_request_file(input) ? folder.text : "", folder.text) : NULL;
    Request *request = files ? request_create(files) : NULL;
    files_release(files);
    files_release(disk);
    bool built = request ? !*input || add_input(request, input, error) : error_out_of_memory(error);
    for (size_t i = 0; built && i < input_options.bundles.count; i++)
        built = add_upload(request, "bundle", input_options.bundles.items[i], error);
    for (size_t i = 0; built && i < arguments->field_count; i++)
        built = request_add_field(request, arguments->fields[i].name, arguments->fields[i].value, error);
    if (built) return request;
    request_release(request);
    return NULL;
}

const char *input_field(const Arguments *arguments, const char *name) {
    for (size_t i = arguments->field_count; i--;)
        if (!strcmp(arguments->fields[i].name, name)) return arguments->fields[i].value;
    return NULL;
}

bool input_imply_format(Request *request, const char *path, bool as_default, Error *error) {
    const char *dot = strrchr(path_base_name(path), '.');
    Format format = dot ? format_find(dot + 1) : FORMAT_COUNT;
    return format == FORMAT_COUNT ||
           (as_default ? request_add_default : request_add_field)(request, "format", FORMATS[format].name, error);
}

void input_warn(const char *warning) {
    Buffer line = {};
    text_append_printable(&line, warning);
    if (!line.failed) fprintf(stderr, "warning: %s\n", line.bytes);
    buffer_destroy(&line);
}
