// Unity's rules for what a shader sees of a material: defaults, colour conversion and keywords.
#include "renderer/scene/material.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const Property *material_find(const Material *material, const char *name) {
    for (size_t i = material->properties.count; i-- > 0;)
        if (strcmp(material->properties.items[i].name, name) == 0) return &material->properties.items[i];
    return NULL;
}

int material_queue(const Material *material) { return material->has_queue ? material->queue : material->shader->queue; }

// Each pipeline has its own name for an untagged pass. URP's particle materials all disable the built-in one's.
bool material_disables(const Material *material, const ShaderPass *pass) {
    const char *mode = shaderlab_tag(&pass->tags, "LightMode");
    if (!*mode) mode = dialect_role_name(material->shader->dialect, ROLE_UNLIT);
    for (size_t i = 0; i < material->disabled_passes.count; i++)
        if (strcasecmp(material->disabled_passes.items[i], mode) == 0) return true;
    return false;
}

bool material_value(const Material *material, const char *name, MaterialValue *value) {
    *value = (MaterialValue){material_find(material, name), shader_property(material->shader, name)};
    if (value->given && value->given->is_texture) value->given = NULL;
    if (value->declared && value->declared->type >= PROPERTY_2D) value->declared = NULL;
    return value->given || value->declared;
}

// [HDR] colours are stored linear already.
static bool is_stored_as_srgb(MaterialValue value) {
    if (value.given && value.given->srgb) return true;
    if (!value.declared) return false;
    unsigned flags = value.declared->flags;
    return flags & PROPERTY_GAMMA || (value.declared->type == PROPERTY_COLOR && !(flags & PROPERTY_HDR));
}

uint32_t uniform_word(float number, ScalarType type) {
    if (type == SCALAR_BOOL) return number != 0 ? UINT32_MAX : 0;
    if (type != SCALAR_FLOAT) return (uint32_t)(int64_t)maths_clamp(number, INT32_MIN, UINT32_MAX);
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

typedef struct Numbers {
    const float *items;
    size_t elements, components;
} Numbers;

// Where a word of the uniform comes from, or -1 for nowhere. A smaller matrix takes the top left of a 4x4.
static ptrdiff_t source_index(Numbers numbers, const Uniform *uniform, size_t element, size_t row, size_t column) {
    size_t width = numbers.components == 16 && uniform->rows > 1 ? 4 : uniform->columns;
    size_t within = row * width + column;
    if (numbers.elements == 1 || numbers.components == 1) {
        size_t index = element * uniform->rows * width + within;
        return index < numbers.elements * numbers.components ? (ptrdiff_t)index : -1;
    }
    if (uniform->elements == 1 && uniform->rows > 1 && numbers.components < 16) { // A matrix as a list of rows.
        element = row;
        within = column;
    }
    if (element >= numbers.elements || within >= numbers.components) return -1;
    return (ptrdiff_t)(element * numbers.components + within);
}

static void write_numbers(Numbers numbers, bool decode, const Uniform *uniform, uint32_t *words) {
    for (size_t element = 0; element < uniform->elements; element++)
        for (size_t row = 0; row < uniform->rows; row++)
            for (size_t column = 0; column < uniform->columns; column++, words++) {
                ptrdiff_t index = source_index(numbers, uniform, element, row, column);
                if (index < 0) continue;
                float number = numbers.items[index];
                if (decode && index % numbers.components % 4 != 3) number = (float)maths_srgb_to_linear(number);
                *words = uniform_word(number, uniform->type);
            }
}

bool material_value_write(MaterialValue value, double time, bool linear, const Uniform *uniform, uint32_t *words) {
    bool decode = linear && is_stored_as_srgb(value);
    const Property *given = value.given;
    if (!given) {
        bool vector = value.declared->type == PROPERTY_COLOR || value.declared->type == PROPERTY_VECTOR;
        write_numbers((Numbers){value.declared->value, 1, vector ? 4 : 1}, decode, uniform, words);
        return true;
    }
    size_t size = property_size(given);
    float few[16], *items = size <= COUNT_OF(few) ? few : malloc(size * sizeof *items);
    bool evaluated = items && property_evaluate(given, time, items);
    Numbers numbers = size == 1 ? (Numbers){items, 1, 1} : (Numbers){items, given->elements, given->components};
    if (evaluated) write_numbers(numbers, decode, uniform, words);
    if (items != few) free(items);
    return evaluated;
}

bool material_number(const Material *material, const char *name, double time, float *number) {
    static const Uniform SCALAR = {.elements = 1, .rows = 1, .columns = 1, .type = SCALAR_FLOAT};
    MaterialValue value;
    uint32_t word = 0;
    if (!material_value(material, name, &value) || !material_value_write(value, time, false, &SCALAR, &word))
        return false;
    memcpy(number, &word, sizeof word);
    return true;
}

bool material_texture(const Material *material, const char *name, TextureValue *texture) {
    const Property *given = material_find(material, name);
    const ShaderProperty *declared = shader_property(material->shader, name);
    bool is_given = given && given->is_texture, is_declared = declared && declared->type >= PROPERTY_2D;
    *texture = is_given ? given->texture : TEXTURE_VALUE_DEFAULT;
    if (!texture->default_name) texture->default_name = is_declared ? declared->texture : "";
    return is_given || is_declared;
}

static bool is_listed(const TextList *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0) return true;
    return false;
}

// A value that the request gives always sets its keywords. A default yields to a keyword that is listed.
static bool drawer_applies(const Material *material, const ShaderProperty *property) {
    if (property->drawer == DRAWER_NONE) return false;
    const Property *given = material_find(material, property->name);
    if (given && !given->saved) return true;
    if (material->saved_keywords) return false;
    for (size_t i = 0; i < property->keywords.count; i++)
        if (is_listed(&material->keywords, property->keywords.items[i])) return false;
    return true;
}

// A toggle on a texture is on when there is one, and on a colour when it is not black, as in Standard's inspector.
static float drawer_value(const Material *material, const ShaderProperty *property) {
    static const Uniform COLOUR = {.elements = 1, .rows = 1, .columns = 3, .type = SCALAR_FLOAT};
    TextureValue texture;
    if (property->type >= PROPERTY_2D)
        return material_texture(material, property->name, &texture) && (texture.texture || texture.is_awaited);
    MaterialValue value;
    Vec3 numbers = 0;
    if (material_value(material, property->name, &value))
        material_value_write(value, 0, false, &COLOUR, (uint32_t *)&numbers);
    if (property->type != PROPERTY_COLOR) return numbers.x;
    return vec3_length(numbers) > 0 || (value.given && value.given->driver != DRIVER_NONE);
}

static bool push_text(Arena *arena, TextList *list, const char *text) {
    const char **item = LIST_PUSH(arena, *list);
    if (item) *item = text;
    return item;
}

static void remove_texts(TextList *list, size_t from, const TextList *unwanted) {
    size_t kept = from;
    for (size_t i = from; i < list->count; i++)
        if (!is_listed(unwanted, list->items[i])) list->items[kept++] = list->items[i];
    list->count = kept;
}

bool material_keywords(const Material *material, Arena *arena, TextList *keywords) {
    size_t first = keywords->count;
    for (size_t i = 0; i < material->keywords.count; i++)
        if (!push_text(arena, keywords, material->keywords.items[i])) return false;

    // Several properties may share a keyword, so all are turned off before any is turned on.
    const ShaderPropertyList *properties = &material->shader->properties;
    for (size_t i = 0; i < properties->count; i++)
        if (drawer_applies(material, &properties->items[i]))
            remove_texts(keywords, first, &properties->items[i].keywords);
    for (size_t i = 0; i < properties->count; i++) {
        const ShaderProperty *property = &properties->items[i];
        if (!drawer_applies(material, property)) continue;
        const char *keyword = shaderlab_drawer_keyword(property, drawer_value(material, property));
        if (keyword && !push_text(arena, keywords, keyword)) return false;
    }
    return true;
}
