// An OBJ's materials.
#include "renderer/import/input.h"
#include "renderer/import/model/obj/lines.h"

#include <string.h>

static bool read_file(Importer *importer, const char *name, Table *library) {
    const File *file = importer_find(importer, name);
    if (!file) return false;
    if (file_is_blank(file)) importer_skip(importer, "%.150s, which is empty", file->name);
    const char *at = input_without_mark(file).bytes;
    do {
        if (!line_take(&at, "newmtl")) continue;
        uint64_t key = table_hash_text(line_rest(&importer->arena, &at));
        table_set(library, &importer->arena, key, at);
    } while (line_next(&at));
    return true;
}

// The line is one name, which may hold spaces, or else several.
void mtl_read_library(Importer *importer, const char *names, Table *library) {
    if (!*names || read_file(importer, names, library)) return;
    bool found = false;
    for (const char *at = names; strpbrk(names, " \t") && *(at += strspn(at, " \t")); at += strcspn(at, " \t"))
        found |= read_file(importer, arena_copy(&importer->arena, at, strcspn(at, " \t")), library);
    if (!found) *LIST_PUSH(&importer->arena, importer->model.missing_files) = names;
}

// Options come before the file's name.
static void read_map(Importer *importer, ModelSlot *slot, const char *property, const char *at) {
    float tiling[3] = {1, 1}, offset[3] = {}, strength = 1;
    bool clamped = false;
    while (line_has_more(&at) && *at == '-') {
        if (line_take(&at, "-s"))
            line_numbers(&at, tiling, 3);
        else if (line_take(&at, "-o"))
            line_numbers(&at, offset, 3);
        else if (line_take(&at, "-bm"))
            line_numbers(&at, &strength, 1);
        else if (line_take(&at, "-clamp"))
            clamped = !line_take(&at, "off") && line_take(&at, "on");
        else if (line_take(&at, "-t") || line_take(&at, "-mm") || line_take(&at, "-boost") || line_take(&at, "-texres"))
            line_numbers(&at, (float[3]){}, 3);
        else if (line_take(&at, "-blendu") || line_take(&at, "-blendv") || line_take(&at, "-cc") ||
                 line_take(&at, "-imfchan") || line_take(&at, "-type"))
            at += line_has_more(&at) ? strcspn(at, " \t\r\n") : 0;
        else
            break;
    }
    const char *path = line_rest(&importer->arena, &at);
    if (!*path) return;
    ModelTexture *texture = slot_add_texture(importer, slot, property, path);
    memcpy(texture->tiling, tiling, sizeof texture->tiling);
    memcpy(texture->offset, offset, sizeof texture->offset);
    if (clamped) texture->sampler.wrap[0] = texture->sampler.wrap[1] = WRAP_CLAMP;
    if (texture->is_data) slot_set_number(importer, slot, "_BumpScale", strength);
}

// One number is a grey.
static Vec3 read_colour(const char *at, Vec3 otherwise) {
    float numbers[3];
    int count = line_numbers(&at, numbers, 3);
    return count == 3 ? vec3_load(numbers) : count ? numbers[0] : otherwise;
}

void mtl_add_slot(Importer *importer, const char *name, const Table *library) {
    ModelSlot *slot = importer_add_slot(importer, *name ? name : "defaultMat", SHADING_STANDARD);
    Vec3 diffuse = 0.8f, emission = 0;
    float opacity = 1;
    for (const char *at = table_get(library, table_hash_text(name));
         at && line_next(&at) && !line_take(&at, "newmtl");) {
        if (line_take(&at, "kd"))
            diffuse = read_colour(at, diffuse);
        else if (line_take(&at, "ke"))
            emission = read_colour(at, emission);
        else if (line_take(&at, "d"))
            line_numbers(&at, &opacity, 1);
        else if (line_take(&at, "tr"))
            opacity = 1 - read_colour(at, 0).x;
        else if (line_take(&at, "map_kd"))
            read_map(importer, slot, "_MainTex", at);
        else if (line_take(&at, "map_ke"))
            read_map(importer, slot, "_EmissionMap", at);
        else if (line_take(&at, "norm") || line_take(&at, "map_kn"))
            read_map(importer, slot, "_BumpMap", at);
    }
    slot_set_plain_colours(importer, slot, diffuse, emission, opacity);
}
