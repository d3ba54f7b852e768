// Writes FBX 6 out again as the text of FBX 7, which numbers its objects, keeps a model's geometry in an object of its
// own, and attaches textures to materials rather than to polygons.
#include "renderer/import/input.h"
#include "renderer/import/model/fbx6.h"

#include <math.h>
#include <search.h>
#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared.
#define EACH_CHILD(child, record)                                                                                      \
    for (const FbxRecord *child = (record)->children.items;                                                            \
         child && child < (record)->children.items + (record)->children.count; child++)
// NOLINTEND(bugprone-macro-parentheses)

static const FbxRecord NOTHING = {""};

typedef struct Upgrade {
    const FbxRecord *objects, *connections;
    struct hsearch_data numbers; // By name. A model's geometry has the number after the model's.
    Buffer out;
} Upgrade;

static bool is_among(const char *name, const char *names) {
    size_t length = strlen(name);
    for (const char *at = names; *at; at += strcspn(at, " "), at += strspn(at, " "))
        if (strcspn(at, " ") == length && !strncmp(at, name, length)) return true;
    return false;
}

static const FbxRecord *find(const FbxRecord *record, const char *name) {
    EACH_CHILD(child, record) if (!strcmp(child->name, name)) return child;
    return &NOTHING;
}

static const char *text_at(const FbxRecord *record, size_t index) {
    return index < record->values.count && record->values.items[index].text ? record->values.items[index].text : "";
}

// 0 is the scene itself, and also any object that was left out.
static size_t number_of(Upgrade *upgrade, const char *name) {
    ENTRY *found;
    return hsearch_r((ENTRY){(char *)name}, FIND, &found, &upgrade->numbers) ? (size_t)found->data : 0;
}

static void put_values(Buffer *out, const FbxRecord *record, size_t first) {
    for (size_t i = first; i < record->values.count; i++) {
        FbxValue value = record->values.items[i];
        if (i > first) buffer_append(out, ",", 1);
        if (value.text)
            buffer_format(out, "\"%.*s\"", (int)strcspn(value.text, "\"\n"), value.text);
        else
            buffer_format(out, "%.10g", isfinite(value.number) ? value.number : 0);
    }
    buffer_append(out, "\n", 1);
}

static void put_record(Buffer *out, const FbxRecord *record) {
    if (!strcmp(record->name, "Properties60")) {
        buffer_format(out, "Properties70: {\n");
        EACH_CHILD(property, record) {
            if (property->values.count < 4 || property->values.items[3].text) continue;
            buffer_format(out, "P: \"%s\",\"%s\",\"\",\"\",", text_at(property, 0), text_at(property, 1));
            put_values(out, property, 3);
        }
        buffer_format(out, "}\n");
        return;
    }
    bool array = is_among(record->name, "Vertices PolygonVertexIndex Normals NormalsIndex UV UVIndex Colors ColorIndex "
                                        "Materials Indexes Weights Transform TransformLink");
    if (!record->values.count && !record->children.count) return;
    buffer_format(out, array ? "%s: *%zu {\na: " : "%s: ", record->name, record->values.count);
    put_values(out, record, 0);
    if (record->children.count && !array) {
        out->size -= !out->failed; // The brace must be on the record's line.
        buffer_format(out, " {\n");
        EACH_CHILD(child, record) put_record(out, child);
    }
    if (record->children.count || array) buffer_format(out, "}\n");
}

static void put_object(Buffer *out, const char *class, size_t number, const FbxRecord *object, const char *kept) {
    buffer_format(out, "%s: %zu,", class, number);
    for (size_t i = 0; i < 2; i++)
        buffer_format(out, i ? "\"%.*s\" {\n" : "\"%.*s\",", (int)strcspn(text_at(object, i), "\"\n"),
                      text_at(object, i));
    EACH_CHILD(child, object) if (is_among(child->name, kept)) put_record(out, child);
    buffer_format(out, "}\n");
}

static bool has_geometry(const FbxRecord *object) { return find(object, "Vertices")->values.count; }

static void put_objects(Upgrade *upgrade) {
    size_t number = 0;
    EACH_CHILD(object, upgrade->objects) {
        if (!is_among(object->name, "Model Material Texture Deformer")) continue;
        number += 2;
        hsearch_r((ENTRY){(char *)text_at(object, 0), (void *)number}, ENTER, &(ENTRY *){}, &upgrade->numbers);
        put_object(&upgrade->out, object->name, number, object,
                   "Properties60 FileName RelativeFilename Indexes Weights Transform TransformLink");
        if (has_geometry(object))
            put_object(&upgrade->out, "Geometry", number + 1, object,
                       "Vertices PolygonVertexIndex Layer LayerElementNormal LayerElementUV LayerElementColor "
                       "LayerElementMaterial");
    }
}

static bool is_of_class(const char *name, const char *prefix) { return !strncmp(name, prefix, strlen(prefix)); }

// The number of a model's material or texture, by its place among those attached to the model.
static size_t attached(Upgrade *upgrade, const FbxRecord *model, const char *prefix, double place) {
    EACH_CHILD(link, upgrade->connections) {
        bool matches = is_of_class(text_at(link, 1), prefix) && !strcmp(text_at(link, 2), text_at(model, 0));
        if (matches && place-- == 0) return number_of(upgrade, text_at(link, 1));
    }
    return 0;
}

// Each material gets the texture of the first polygon that uses it.
static void connect_textures(Upgrade *upgrade, const FbxRecord *model) {
    const FbxRecord *materials = find(find(model, "LayerElementMaterial"), "Materials");
    const FbxRecord *textures = find(find(model, "LayerElementTexture"), "TextureId");
    uint64_t seen = 0;
    for (size_t i = 0; i < materials->values.count && textures->values.count; i++) {
        double place = materials->values.items[i].number;
        if (!(place >= 0 && place < 64) || seen >> (int)place & 1) continue;
        seen |= UINT64_C(1) << (int)place;
        size_t material = attached(upgrade, model, "Material::", place);
        size_t texture =
            attached(upgrade, model, "Texture::", textures->values.items[i % textures->values.count].number);
        if (material && texture)
            buffer_format(&upgrade->out, "C: \"OP\",%zu,%zu,\"DiffuseColor\"\n", texture, material);
    }
}

static void put_connections(Upgrade *upgrade) {
    EACH_CHILD(link, upgrade->connections) {
        const char *child = text_at(link, 1), *parent = text_at(link, 2);
        size_t from = number_of(upgrade, child), to = number_of(upgrade, parent);
        bool kept = from && (to || !strcmp(parent, "Model::Scene")) && !is_of_class(child, "Texture::");
        if (kept && !strcmp(text_at(link, 0), "OO"))
            buffer_format(&upgrade->out, "C: \"OO\",%zu,%zu\n", from, to + (to && is_of_class(child, "Deformer::")));
    }
    EACH_CHILD(object, upgrade->objects) {
        size_t number = number_of(upgrade, text_at(object, 0));
        if (!number || !has_geometry(object)) continue;
        buffer_format(&upgrade->out, "C: \"OO\",%zu,%zu\n", number + 1, number);
        connect_textures(upgrade, object);
    }
}

bool fbx6_upgrade(Model *model, File *file) {
    FbxRecord root = {};
    if (!fbx6_read(&model->arena, file, &root) || find(&root, "Connections") == &NOTHING)
        return input_refuse(file, model->error, "the FBX is damaged or truncated, or from before version 6");
    Upgrade upgrade = {find(&root, "Objects"), find(&root, "Connections")};
    if (!hcreate_r(2 * upgrade.objects->children.count + 1, &upgrade.numbers)) return error_out_of_memory(model->error);
    Buffer *out = &upgrade.out;
    buffer_format(out, "FBXHeaderExtension: {\nFBXVersion: 7400\n}\n");
    put_record(out, find(upgrade.objects, "GlobalSettings"));
    buffer_format(out, "Objects: {\n");
    put_objects(&upgrade);
    buffer_format(out, "}\nConnections: {\n");
    put_connections(&upgrade);
    buffer_format(out, "}\n");
    *file = (File){file->name, out->bytes, out->size};
    return !out->failed || error_out_of_memory(model->error);
}
