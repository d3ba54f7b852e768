// Finds shaders, and loads each once for a scene.
#include "api/load/loader.h"

#include "api/problem/text.h"
#include "renderer/base/path.h"
#include "renderer/formats/built_in.h"

#include <string.h>

Shader *load_shader_file(Loader *loader, const File *file) {
    for (size_t i = 0; i < loader->shaders.count; i++)
        if (loader->shaders.items[i].file == file) return loader->shaders.items[i].shader;
    ShaderUse *loaded = LIST_PUSH(&loader->arena, loader->shaders);
    FileFinder finder = shader_is_built_in(file) ? (FileFinder){} : files_finder(loader->request->files);
    *loaded = (ShaderUse){.file = file, .shader = load_for_pipeline(loader, file, finder)};
    loader->shaders.count -= !loaded->shader;
    return loaded->shader;
}

// A graph's shader is named for its file, after a path that only the graph knows: "Shader Graphs/Water".
static const File *find_graph(Loader *loader, const char *name) {
    const char *file_name = arena_format(&loader->arena, "%s.shadergraph", path_base_name(name));
    const File *file = files_find(loader->request->files, FILE_BY_PATH, file_name, "", loader->error);
    const Shader *shader = file ? load_shader_file(loader, file) : NULL;
    return shader && !strcasecmp(shader->name, name) ? file : NULL;
}

Shader *load_shader(Loader *loader, const char *name, const JsonPath *path) {
    // "Unlit/Color" is a ShaderLab name before it is a path to some file named Color.
    bool is_file_name = text_has_extension(name, "shader") || text_has_extension(name, "shadergraph");
    const File *file =
        is_file_name ? NULL : files_find(loader->request->files, FILE_BY_SHADER_NAME, name, "", loader->error);
    if (!file && !loader->error->kind) file = loader_find(loader, name);
    if (!file && !loader->error->kind) file = unity_shader_by_name(name);
    if (!file && !loader->error->kind && !is_file_name) file = find_graph(loader, name);
    if (!file) loader_refuse_file(loader, path, name, is_file_name ? "" : ", and no shader has that name");
    Shader *shader = file ? load_shader_file(loader, file) : NULL;
    if (!shader) json_point_to(path, loader->error);
    return shader;
}
