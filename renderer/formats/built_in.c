// Finds the embedded includes and shaders by the names and numbers that Unity gives them.
#include "renderer/formats/built_in.h"

#include "renderer/formats/packages.h"

#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 128 };

static const struct {
    int64_t file_id;
    const char *name;
} SHADERS[] = {
#include "built_in_rows.inc"
};

const File *unity_include(const char *path) { return file_list_find(unity_include_files, path); }

static const File *shader_in(const char *folder, const char *name) {
    char path[PATH_SIZE];
    int length = snprintf(path, sizeof path, "%s%s.shader", folder, name);
    return length < PATH_SIZE ? file_list_find(unity_shader_files, path) : NULL;
}

const File *unity_shader_by_name(const char *name) {
    static const char LIGHTWEIGHT[] = "Lightweight Render Pipeline/";
    if (!strncasecmp(name, LIGHTWEIGHT, strlen(LIGHTWEIGHT)))
        return shader_in(URP_SHADER_PREFIX, name + strlen(LIGHTWEIGHT));
    const File *shader = shader_in("", name);
    return shader ? shader : shader_in("Legacy Shaders/", name);
}

const File *unity_shader_by_id(int64_t file_id) {
    for (size_t i = 0; i < sizeof SHADERS / sizeof *SHADERS; i++) {
        if (SHADERS[i].file_id == file_id) {
            return shader_in("", SHADERS[i].name);
        }
    }
    return NULL;
}

const File *unity_material_by_id(int64_t file_id) {
    static const struct {
        int64_t file_id;
        const char *name;
    } MATERIALS[] = {{10301, "Default-Particle.mat"}, {10302, "Default-Diffuse.mat"},
                     {10303, "Default-Material.mat"}, {10304, "Default-Skybox.mat"},
                     {10306, "Default-Line.mat"},     {10308, "Default-ParticleSystem.mat"},
                     {10754, "Sprites-Default.mat"}};
    for (size_t i = 0; i < sizeof MATERIALS / sizeof *MATERIALS; i++)
        if (MATERIALS[i].file_id == file_id) return file_list_find(unity_material_files, MATERIALS[i].name);
    return NULL;
}
