// Properties, keywords and passes as JSON.
#include "api/inspect/describe.h"

#include "api/problem/text.h"

#include <string.h>
#include <strings.h>

static const char *const TYPE_NAMES[PROPERTY_TYPE_COUNT] = {"float",   "int",     "int",     "range",
                                                            "color",   "vector",  "texture", "texture",
                                                            "texture", "texture", "texture", "texture"};

// The enumerations of Unity's that [Enum(Type)] names. Each counts up from 0.
static const struct {
    const char *type, *labels;
} UNITY_ENUMS[] = {
    {"CullMode", "Off Front Back"},
    {"CompareFunction", "Disabled Never Less Equal LessEqual Greater NotEqual GreaterEqual Always"},
    {"StencilOp", "Keep Zero Replace IncrementSaturate DecrementSaturate Invert IncrementWrap DecrementWrap"},
    {"BlendOp", "Add Subtract ReverseSubtract Min Max"},
    {"BlendMode", "Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha OneMinusDstAlpha "
                  "SrcAlphaSaturate OneMinusSrcAlpha"},
};

static cJSON *add_object(cJSON *list) {
    cJSON *object = cJSON_CreateObject();
    if (cJSON_AddItemToArray(list, object)) return object;
    cJSON_Delete(object);
    return NULL;
}

static void add_texts(cJSON *report, const char *name, TextList texts) {
    cJSON *list = cJSON_AddArrayToObject(report, name);
    for (size_t i = 0; i < texts.count; i++) json_add_text(list, NULL, texts.items[i]);
}

static void add_option(cJSON *options, const char *label, double value) {
    cJSON *option = add_object(options);
    json_add_text(option, "label", label);
    cJSON_AddNumberToObject(option, "value", value);
}

static void add_unity_enum(cJSON *report, const char *type) {
    if (strrchr(type, '.')) type = strrchr(type, '.') + 1;
    for (size_t i = 0; i < COUNT_OF(UNITY_ENUMS); i++) {
        if (strcmp(type, UNITY_ENUMS[i].type) != 0) continue;
        cJSON *options = json_set(report, "options", cJSON_CreateArray());
        const char *labels = UNITY_ENUMS[i].labels;
        for (int value = 0; *labels; value++) {
            char label[32] = {};
            size_t length = strcspn(labels, " ");
            add_option(options, memcpy(label, labels, length), value);
            labels += length + (labels[length] != 0);
        }
    }
}

// What an attribute means for the control: a heading, a tick box or a menu.
static void describe_drawer(cJSON *report, const PropertyAttribute *attribute) {
    const char *name = attribute->name + (strncasecmp(attribute->name, "Material", 8) ? 0 : 8);
    TextList arguments = attribute->arguments;
    bool by_place = !strcasecmp(name, "KeywordEnum");
    if (!strcasecmp(name, "Header") && arguments.count)
        json_set(report, "header", json_create_text(arguments.items[0]));
    if (!strncasecmp(name, "Toggle", 6)) json_set(report, "toggle", cJSON_CreateTrue());
    if (!by_place && strcasecmp(name, "Enum") != 0) return;
    if (!by_place && arguments.count == 1) return add_unity_enum(report, arguments.items[0]);
    cJSON *options = json_set(report, "options", cJSON_CreateArray());
    for (size_t i = 0; i < arguments.count; i += by_place ? 1 : 2) {
        double value = (double)i;
        if (by_place || (i + 1 < arguments.count && json_read_number(arguments.items[i + 1], &value)))
            add_option(options, arguments.items[i], value);
    }
}

static cJSON *create_numbers(const ShaderProperty *property, const float *numbers, size_t count) {
    return property->type < PROPERTY_COLOR ? json_create_float(*numbers) : json_create_floats(numbers, count);
}

static cJSON *create_default(const ShaderProperty *property) {
    return property->type >= PROPERTY_2D ? json_create_text(property->texture)
                                         : create_numbers(property, property->value, 4);
}

// A texture is an object, a colour a list, and an animation as the request spells it.
static cJSON *create_value(const ShaderProperty *property, const LoadedMaterial *material) {
    const PropertyFields *given = material_fields_property(material->fields, property->name);
    for (size_t i = 0; i < material->textures.count; i++) {
        const TextureUse *use = &material->textures.items[i];
        if (strcmp(use->property, property->name) != 0) continue;
        cJSON *texture = cJSON_CreateObject();
        const char *named = given && given->file ? given->file : property->texture;
        json_add_text(texture, "file", use->file ? use->file->name : named);
        json_set(texture, "tiling", json_create_floats((float[]){use->value.tiling.x, use->value.tiling.y}, 2));
        json_set(texture, "offset", json_create_floats((float[]){use->value.offset.x, use->value.offset.y}, 2));
        return texture;
    }
    const Property *value = property->type < PROPERTY_2D ? material_find(&material->material, property->name) : NULL;
    if (!value || value->is_texture) return create_default(property);
    return value->driver ? record_to_json(&PROPERTY_SHAPE, given)
                         : create_numbers(property, value->numbers, value->components);
}

static void describe_property(cJSON *report, const ShaderProperty *property, const LoadedMaterial *material) {
    json_add_text(report, "name", property->name);
    json_add_text(report, "label", property->label);
    json_add_text(report, "type", TYPE_NAMES[property->type]);
    if (property->type >= PROPERTY_2D) json_add_text(report, "dimension", shaderlab_type_name(property->type));
    json_set(report, "default", create_default(property));
    if (material) json_set(report, "value", create_value(property, material));
    if (property->type == PROPERTY_RANGE) {
        json_set(report, "min", json_create_float(property->minimum));
        json_set(report, "max", json_create_float(property->maximum));
    }
    if (property->flags & PROPERTY_HDR) cJSON_AddTrueToObject(report, "hdr");
    if (property->flags & (PROPERTY_HIDDEN | PROPERTY_INHERITED)) cJSON_AddTrueToObject(report, "hidden");
    if (property->keywords.count) add_texts(report, "keywords", property->keywords);
    cJSON *attributes = cJSON_AddArrayToObject(report, "attributes");
    for (size_t i = 0; i < property->attributes.count; i++) {
        const PropertyAttribute *attribute = &property->attributes.items[i];
        cJSON *item = add_object(attributes);
        json_add_text(item, "name", attribute->name);
        add_texts(item, "arguments", attribute->arguments);
        describe_drawer(report, attribute);
    }
}

// The lights and the project set these, not the material.
static bool is_pipelines(const char *keyword) {
    static const char *const PREFIXES[] = {"DIRECTIONAL",         "SHADOWS_",
                                           "LIGHTMAP_",           "LIGHTPROBE_SH",
                                           "DIRLIGHTMAP_",        "DYNAMICLIGHTMAP_",
                                           "VERTEXLIGHT_ON",      "POINT_COOKIE",
                                           "FOG_LINEAR",          "FOG_EXP",
                                           "INSTANCING_ON",       "UNITY_COLORSPACE",
                                           "_MAIN_LIGHT_SHADOWS", "_ADDITIONAL_LIGHT",
                                           "_SHADOWS_SOFT",       "_LIGHT_COOKIES",
                                           "_LIGHT_LAYERS",       "_REFLECTION_PROBE_",
                                           "_CASTING_PUNCTUAL_",  "_SCREEN_SPACE_OCCLUSION",
                                           "_FORWARD_PLUS",       "_CLUSTER_LIGHT_LOOP",
                                           "_MIXED_LIGHTING_",    "_DBUFFER_"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (!strncmp(keyword, PREFIXES[i], strlen(PREFIXES[i]))) return true;
    return !*keyword || !strcmp(keyword, "POINT") || !strcmp(keyword, "SPOT");
}

static void add_once(cJSON *list, const char *text) {
    JSON_EACH(item, list) {
        if (!strcmp(item->valuestring, text)) return;
    }
    json_add_text(list, NULL, text);
}

static void describe_pass(cJSON *report, const ShaderDialect *dialect, const ShaderPass *pass, cJSON *all_keywords) {
    json_add_text(report, "name", pass->name);
    json_add_text(report, "kind",
                  pass->kind == PASS_GRAB ? "grab"
                  : pass->surface         ? "surface"
                  : pass->fixed_function  ? "fixed-function"
                                          : "program");
    if (pass->kind != PASS_GRAB) json_add_text(report, "light_mode", dialect_role_name(dialect, pass->role));
    cJSON_AddNumberToObject(report, "line", pass->line);
    cJSON *keywords = cJSON_AddArrayToObject(report, "keywords");
    for (size_t i = 0; i < pass->keyword_sets.count; i++) {
        for (size_t j = 0; j < pass->keyword_sets.items[i].count; j++) {
            const char *keyword = pass->keyword_sets.items[i].items[j];
            if (is_pipelines(keyword)) continue;
            add_once(keywords, keyword);
            add_once(all_keywords, keyword);
        }
    }
}

void describe_shader(cJSON *report, const Shader *shader, const LoadedMaterial *material) {
    cJSON *properties = cJSON_AddArrayToObject(report, "properties");
    for (size_t i = 0; i < shader->properties.count; i++)
        describe_property(add_object(properties), &shader->properties.items[i], material);
    cJSON *keywords = cJSON_AddArrayToObject(report, "keywords"), *passes = cJSON_AddArrayToObject(report, "passes");
    for (size_t i = 0; i < shader->passes.count; i++)
        describe_pass(add_object(passes), shader->dialect, &shader->passes.items[i], keywords);
    if (!material) return;
    Arena arena = {.limit = SIZE_MAX / 2};
    TextList enabled = {};
    material_keywords(&material->material, &arena, &enabled);
    add_texts(report, "enabled_keywords", enabled);
    arena_destroy(&arena);
    cJSON_AddNumberToObject(report, "queue", material_queue(&material->material));
}
