// Hides from Assimp the parts of an FBX that it would refuse or spend gigabytes on, by changing a letter of each.
#include "renderer/import/input.h"
#include "renderer/import/model/fbx6.h"

#include <string.h>

static char *find_after(const File *file, const char *from, const char *bytes, size_t size) {
    return memmem(from, (size_t)(file->bytes + file->size - from), bytes, size);
}

// Constraints connect a property to an object, which Assimp takes for damage. It skips those between two properties.
static void disguise_constraints(const File *file, const char *connection, size_t size, size_t last_letter) {
    for (char *at = (char *)file->bytes; (at = find_after(file, at, connection, size)); at += size)
        at[last_letter] = 'P';
}

// Before the class come the name, its length and an S: `Smile`, 0, 1, `SubDeformer`.
static const char *binary_channel_name(Model *model, const File *file, const char *class) {
    static const char ENDING[] = "\0\1SubDeformer";
    enum { HEAD = 1 + sizeof(uint32_t) };
    const char *end = class - HEAD;
    for (uint32_t size = sizeof ENDING - 1; size < MAXLEN && size + HEAD <= end - file->bytes; size++)
        if (*(end - size - HEAD) == 'S' && !memcmp(end - size - sizeof size, &size, sizeof size))
            return memcmp(end - (sizeof ENDING - 1), ENDING, sizeof ENDING - 1)
                       ? NULL
                       : arena_copy(&model->arena, end - size, size);
    return NULL;
}

// Before the class, on its line, comes `"SubDeformer::Smile"`.
static const char *text_channel_name(Model *model, const File *file, const char *class) {
    static const char BEGINNING[] = "\"SubDeformer::";
    const char *line = memrchr(file->bytes, '\n', (size_t)(class - file->bytes));
    const char *name = line ? memmem(line, (size_t)(class - line), BEGINNING, strlen(BEGINNING)) : NULL;
    return name ? arena_copy(&model->arena, name + strlen(BEGINNING), strcspn(name + strlen(BEGINNING), "\"")) : NULL;
}

// Assimp copies a whole mesh for each of its shapes, and an avatar has hundreds. It skips a class that it does not
// know.
static void disguise_unused_shapes(Model *model, const File *file) {
    static const char CLASS[] = "BlendShapeChannel";
    bool binary = input_begins_with(file, "Kaydara");
    for (char *at = (char *)file->bytes; (at = find_after(file, at, CLASS, strlen(CLASS))); at += strlen(CLASS)) {
        const char *name = (binary ? binary_channel_name : text_channel_name)(model, file, at);
        if (!name) continue;
        *LIST_PUSH(&model->arena, model->blend_shapes) = name;
        bool used = false;
        for (size_t i = 0; i < model->weights.count; i++) used |= !strcmp(model->weights.items[i].name, name);
        if (!used) *at = '_';
    }
}

bool model_prepare_fbx(Model *model, File *file) {
    static const char BINARY[] = "\1CS\2\0\0\0POL", TEXT[] = "C: \"PO\",";
    uint32_t version = fbx_version(file);
    if (version && version < 7000) return fbx6_upgrade(model, file);
    disguise_constraints(file, BINARY, sizeof BINARY - 1, 8);
    disguise_constraints(file, TEXT, sizeof TEXT - 1, 5);
    disguise_unused_shapes(model, file);
    return true;
}
