// Questions that a description answers.
#include "renderer/formats/shaderlab.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *shaderlab_drawer_keyword(const ShaderProperty *property, float value) {
    bool on = fabsf(value) > 0.001f;
    if (!property->keywords.count) return NULL;
    switch (property->drawer) {
    case DRAWER_TOGGLE: return on ? property->keywords.items[0] : NULL;
    case DRAWER_TOGGLE_OFF: return on ? NULL : property->keywords.items[0];
    case DRAWER_KEYWORD_ENUM:
        return value >= 0 && value < (float)property->keywords.count ? property->keywords.items[(size_t)value] : NULL;
    default: return NULL;
    }
}

static int compare_names_then_places(const void *left, const void *right) {
    const ShaderProperty *a = *(ShaderProperty *const *)left, *b = *(ShaderProperty *const *)right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

ShaderProperty **shaderlab_sort_properties(const ShaderPropertyList *properties, Arena *arena) {
    ShaderProperty **sorted = ARENA_NEW(arena, ShaderProperty *, properties->count + 1);
    if (!sorted) return NULL;
    for (size_t i = 0; i < properties->count; i++) sorted[i] = &properties->items[i];
    qsort(sorted, properties->count, sizeof *sorted, compare_names_then_places);
    return sorted;
}

bool shaderlab_drop_repeats(ShaderPropertyList *properties, Arena *arena) {
    size_t count = properties->count;
    ShaderProperty **sorted = shaderlab_sort_properties(properties, arena);
    if (!sorted) return false;
    for (size_t i = count; i-- > 1;)
        if (!strcmp(sorted[i]->name, sorted[i - 1]->name)) sorted[i]->name = NULL;
    properties->count = 0;
    for (size_t i = 0; i < count; i++)
        if (properties->items[i].name) properties->items[properties->count++] = properties->items[i];
    return true;
}

const char *shaderlab_type_name(PropertyType type) {
    static const char *const NAMES[PROPERTY_TYPE_COUNT] = {
        "Float", "Int", "Integer", "Range", "Color", "Vector", "2D", "3D", "Cube", "2DArray", "CubeArray", "Any",
    };
    return NAMES[type];
}

ShaderTag shaderlab_find_tag(const ShaderTagList *tags, const char *name) {
    for (size_t i = tags->count; i-- > 0;)
        if (!strcasecmp(tags->items[i].name, name)) return tags->items[i];
    return (ShaderTag){name, ""};
}

const char *shaderlab_tag(const ShaderTagList *tags, const char *name) { return shaderlab_find_tag(tags, name).value; }

static bool contains(const char *const *texts, size_t count, const char *text) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(texts[i], text)) return true;
    return false;
}

bool shaderlab_pass_declares(const ShaderPass *pass, const char *keyword) {
    for (size_t i = 0; i < pass->keyword_sets.count; i++)
        if (contains(pass->keyword_sets.items[i].items, pass->keyword_sets.items[i].count, keyword)) return true;
    return false;
}

const char *shaderlab_pick_keyword(const KeywordSet *set, const char *const *keywords, size_t count) {
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i][0] && contains(keywords, count, set->items[i])) return set->items[i];
    return set->count ? set->items[0] : "";
}

const char *shaderlab_blend_operation_name(int number) {
    static const char *const NAMES[] = {
#define X(name, number) [number] = #name,
        BLEND_OPERATIONS(X)
#undef X
    };
    return (size_t)number < COUNT_OF(NAMES) ? NAMES[number] : NULL;
}
