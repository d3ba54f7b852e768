#include "renderer/import/model/obj/obj.h"

#include "renderer/import/model/assemble/polygons.h"
#include "renderer/import/model/obj/lines.h"

#include <string.h>

enum { OF_POINT, OF_UV, OF_NORMAL, CORNER_INDICES };

typedef LIST(uint32_t) ObjIndices;

typedef struct ObjGroup {
    uint32_t node;
    ObjIndices corners[CORNER_INDICES], face_starts, materials, smoothing_groups;
    bool has[CORNER_INDICES];
} ObjGroup;

// Each list of values starts with one of zeroes, which corners that name none take.
typedef struct Obj {
    Importer *importer;
    const char *line;
    LIST(float) values[CORNER_INDICES], colours;
    LIST(ObjGroup *) groups;
    Table groups_by_name, slots_by_name, library;
    LIST(const char *) slot_names;
    const char *group_name, *material_name;
    ObjGroup *group; // NULL until a face needs it,
    uint32_t slot;   // and likewise 0. It counts from 1.
    uint32_t smoothing_group;
    bool has_smoothing_groups;
} Obj;

static const size_t WIDTHS[CORNER_INDICES] = {3, 2, 3};

bool obj_recognise(const File *file) {
    const char *at = file->bytes;
    do
        if (line_take(&at, "v") && line_numbers(&at, (float[1]){}, 1)) return true;
    while (line_next(&at));
    return false;
}

// An OBJ has no mark at its end, but a cut mostly leaves a last line that lacks something.
[[noreturn]] static void refuse_line(const Obj *obj, const char *reason) {
    if (!obj->line[strcspn(obj->line, "\r\n")]) importer_refuse(obj->importer, "the OBJ is truncated: %s", reason);
    size_t number = 1;
    for (const char *at = obj->importer->file.bytes; at < obj->line; at++)
        number += *at == '\n' || (*at == '\r' && at[1] != '\n');
    importer_refuse(obj->importer, "the OBJ is damaged at line %zu: %s", number, reason);
}

static void push_values(Obj *obj, int kind, const float *numbers) {
    for (size_t i = 0; i < WIDTHS[kind]; i++) *LIST_PUSH(&obj->importer->arena, obj->values[kind]) = numbers[i];
}

// A point may be followed by a weight, or by a colour.
static void read_values(Obj *obj, int kind, const char **at) {
    float numbers[7] = {[6] = 1};
    int count = line_numbers(at, numbers, 7);
    if (count < (kind == OF_UV ? 1 : 3)) refuse_line(obj, "a vertex lacks a number");
    push_values(obj, kind, numbers);
    if (kind != OF_POINT || count < 6) return;
    Arena *arena = &obj->importer->arena;
    while (obj->colours.count / 4 + 1 < obj->values[OF_POINT].count / 3)
        for (int i = 0; i < 4; i++) *LIST_PUSH(arena, obj->colours) = 1;
    for (int i = 3; i < 7; i++) *LIST_PUSH(arena, obj->colours) = numbers[i];
}

static ObjGroup *current_group(Obj *obj) {
    Arena *arena = &obj->importer->arena;
    if (obj->group) return obj->group;
    if ((obj->group = table_get(&obj->groups_by_name, table_hash_text(obj->group_name)))) return obj->group;
    obj->group = *LIST_PUSH(arena, obj->groups) = ARENA_NEW(arena, ObjGroup, 1);
    table_set(&obj->groups_by_name, arena, table_hash_text(obj->group_name), obj->group);
    obj->group->node =
        importer_add_node(obj->importer, (SavedNode){.name = obj->group_name, .place = PLACEMENT_IDENTITY});
    return obj->group;
}

static uint32_t current_slot(Obj *obj) {
    if (obj->slot) return obj->slot - 1;
    uint64_t key = table_hash_text(obj->material_name);
    if (!table_get(&obj->slots_by_name, key)) {
        *LIST_PUSH(&obj->importer->arena, obj->slot_names) = obj->material_name;
        table_set(&obj->slots_by_name, &obj->importer->arena, key, (void *)obj->slot_names.count);
    }
    obj->slot = (uint32_t)(uintptr_t)table_get(&obj->slots_by_name, key);
    return obj->slot - 1;
}

// Below zero, an index counts back from the latest. Those that look ahead are checked at the end. Returns its parts.
static int read_corner(Obj *obj, ObjGroup *group, const char **at) {
    int parts = 0;
    for (int kind = 0; kind < CORNER_INDICES; kind++) {
        double index = 0;
        if (!kind || **at == '/') index = text_number(*at + (kind > 0), at), parts++;
        if (index < 0) index += (double)(size_t)(obj->values[kind].count / WIDTHS[kind]);
        if (!(index >= !kind && index <= UINT32_MAX)) refuse_line(obj, "a face has an index out of range");
        group->has[kind] |= index > 0;
        *LIST_PUSH(&obj->importer->arena, group->corners[kind]) = (uint32_t)index;
    }
    return parts;
}

static void read_face(Obj *obj, const char **at) {
    Arena *arena = &obj->importer->arena;
    ObjGroup *group = current_group(obj);
    *LIST_PUSH(arena, group->face_starts) = (uint32_t)group->corners[OF_POINT].count;
    *LIST_PUSH(arena, group->materials) = current_slot(obj);
    *LIST_PUSH(arena, group->smoothing_groups) = obj->smoothing_group;
    int count = 0, first = 0, last = 0;
    while (line_has_more(at)) {
        last = read_corner(obj, group, at);
        if (!count++) first = last;
    }
    if (!**at && (count < 3 || last < first)) refuse_line(obj, "it ends within a face");
}

// Unity's names have underscores for spaces.
static void start_group(Obj *obj, const char **at) {
    char *name = line_rest(&obj->importer->arena, at);
    for (char *space = name; !importer_has(obj->importer, MODEL_OBJ_OBJECTS) && (space = strchr(space, ' '));)
        *space = '_';
    obj->group_name = *name ? name : "default";
    obj->group = NULL;
}

// Unity draws with one material all that its libraries lack.
static void use_material(Obj *obj, const char **at) {
    const char *name = line_rest(&obj->importer->arena, at);
    bool counts = importer_has(obj->importer, MODEL_OBJ_OBJECTS) || table_get(&obj->library, table_hash_text(name));
    obj->material_name = counts ? name : "";
    obj->slot = 0;
}

static void set_smoothing(Obj *obj, const char **at) {
    float number = line_take(at, "on");
    line_numbers(at, &number, 1);
    obj->smoothing_group = number >= 1 ? 1U << (uint32_t)fmodf(fminf(number, 1e9f), 32) : 0;
    obj->has_smoothing_groups = true;
}

static void read_line(Obj *obj, const char **at) {
    Importer *importer = obj->importer;
    obj->line = *at;
    if (line_take(at, "f"))
        read_face(obj, at);
    else if (line_take(at, "v"))
        read_values(obj, OF_POINT, at);
    else if (line_take(at, "vt"))
        read_values(obj, OF_UV, at);
    else if (line_take(at, "vn"))
        read_values(obj, OF_NORMAL, at);
    else if (line_take(at, "g") || (importer_has(importer, MODEL_OBJ_OBJECTS) && line_take(at, "o")))
        start_group(obj, at);
    else if (line_take(at, "s"))
        set_smoothing(obj, at);
    else if (line_take(at, "usemtl"))
        use_material(obj, at);
    else if (line_take(at, "mtllib"))
        mtl_read_library(importer, line_rest(&importer->arena, at), &obj->library);
    else if (line_take(at, "surf"))
        importer_skip(importer, "its free-form surfaces");
}

static void check_indices(const Obj *obj, const ObjGroup *group) {
    for (int kind = 0; kind < CORNER_INDICES; kind++) {
        // Exporters name UVs and normals that they have not written.
        size_t count = obj->values[kind].count / WIDTHS[kind];
        for (size_t i = 0; i < group->corners[kind].count && (!kind || count > 1); i++)
            if (group->corners[kind].items[i] >= count)
                importer_refuse(obj->importer, "the OBJ is damaged: a face has an index out of range");
    }
}

// Numbers the group's points afresh, so that the work for a group does not grow with the file. `numbers` is all zeroes.
static void gather_points(const Obj *obj, const ObjGroup *group, uint32_t *numbers, Polygons *polygons) {
    const uint32_t *saved = group->corners[OF_POINT].items;
    size_t in_file = obj->values[OF_POINT].count / 3,
           most = in_file < polygons->corner_count ? in_file : polygons->corner_count;
    uint32_t *corners = ARENA_NEW(&obj->importer->scratch, uint32_t, polygons->corner_count);
    float *points = ARENA_NEW(&obj->importer->scratch, float, 3 * most);
    for (size_t i = 0; i < polygons->corner_count; i++) {
        if (!numbers[saved[i]]) {
            vec3_store(points + 3 * (size_t)polygons->point_count,
                       vec3_load(obj->values[OF_POINT].items + 3 * (size_t)saved[i]));
            numbers[saved[i]] = ++polygons->point_count;
        }
        corners[i] = numbers[saved[i]] - 1;
    }
    for (size_t i = 0; i < polygons->corner_count; i++) numbers[saved[i]] = 0;
    polygons->points = points;
    polygons->corners = corners;
}

static Layer layer_of(const Obj *obj, const ObjGroup *group, int kind) {
    bool present = group->has[kind] && obj->values[kind].count > WIDTHS[kind];
    return present ? (Layer){obj->values[kind].items, group->corners[kind].items} : (Layer){};
}

static void add_mesh(const Obj *obj, ObjGroup *group, uint32_t *numbers) {
    Importer *importer = obj->importer;
    check_indices(obj, group);
    *LIST_PUSH(&importer->arena, group->face_starts) = (uint32_t)group->corners[OF_POINT].count;
    bool by_groups = obj->has_smoothing_groups && importer_has(importer, MODEL_SMOOTHING_GROUPS);
    Polygons polygons = {.to_unity = mat4_scaling(vec3(-1, 1, 1) * importer->options.scale),
                         .corner_count = (uint32_t)group->corners[OF_POINT].count,
                         .face_count = (uint32_t)group->materials.count,
                         .face_starts = group->face_starts.items,
                         .materials = group->materials.items,
                         .material_count = (uint32_t)obj->slot_names.count,
                         .layers = {[LAYER_NORMAL] = layer_of(obj, group, OF_NORMAL),
                                    [LAYER_COLOUR] = {obj->colours.items, group->corners[OF_POINT].items},
                                    [LAYER_UV] = layer_of(obj, group, OF_UV)},
                         .smoothing_groups = by_groups ? group->smoothing_groups.items : NULL,
                         .smoothing_angle = importer->options.smoothing_angle};
    gather_points(obj, group, numbers, &polygons);
    AssembledMesh mesh = assemble_mesh(importer, &polygons);
    if (!mesh.number) return;
    importer_set_mesh(importer, importer_node(importer, group->node), mesh.number);
    importer_node(importer, group->node)->slots = mesh.materials;
}

void obj_import(Importer *importer) {
    Obj obj = {.importer = importer, .group_name = "default", .material_name = ""};
    for (int kind = 0; kind < CORNER_INDICES; kind++) push_values(&obj, kind, (float[3]){});
    const char *at = importer->file.bytes;
    do read_line(&obj, &at);
    while (line_next(&at));
    size_t point_count = obj.values[OF_POINT].count / 3;
    while (obj.colours.count && obj.colours.count < 4 * point_count) *LIST_PUSH(&importer->arena, obj.colours) = 1;
    importer_arrange(importer, false);
    uint32_t *numbers = ARENA_NEW(&importer->arena, uint32_t, point_count);
    for (size_t i = 0; i < obj.groups.count; i++) add_mesh(&obj, obj.groups.items[i], numbers);
    for (size_t i = 0; i < obj.slot_names.count; i++) mtl_add_slot(importer, obj.slot_names.items[i], &obj.library);
}
