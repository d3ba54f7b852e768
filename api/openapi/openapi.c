// Writes shapes as JSON Schema. One with a title goes among the document's components, and is referred to.
#include "api/openapi/openapi.h"

#include "api/request/json.h"
#include "api/request/schema.h"
#include "renderer/base/file.h"

#include <float.h>
#include <stdio.h>

extern const FileList route_files;

static cJSON *schema_of(const Shape *shape, cJSON *components);

static void add_choices(cJSON *schema, const Shape *shape) {
    cJSON *list = cJSON_AddArrayToObject(schema, "enum");
    for (const ShapeChoice *choice = shape->choices; list && choice->name; choice++)
        cJSON_AddItemToArray(list, shape->kind == SHAPE_TEXT ? cJSON_CreateString(choice->name)
                                                             : cJSON_CreateNumber(choice->value));
}

// What only keeps a number within its C type is left out.
static void add_range(cJSON *schema, const Shape *shape) {
    if (shape->minimum == FLT_MIN)
        cJSON_AddNumberToObject(schema, "exclusiveMinimum", 0);
    else if (shape->minimum > -FLT_MAX)
        cJSON_AddNumberToObject(schema, "minimum", shape->minimum);
    if (shape->maximum < UINT32_MAX) cJSON_AddNumberToObject(schema, "maximum", shape->maximum);
}

static void add_items(cJSON *schema, const Shape *shape, cJSON *components) {
    json_set(schema, "items", schema_of(shape->item, components));
    if (shape->minimum > 0) cJSON_AddNumberToObject(schema, "minItems", shape->minimum);
    if (shape->maximum < DBL_MAX) cJSON_AddNumberToObject(schema, "maxItems", shape->maximum);
}

static void add_fields(cJSON *properties, const Shape *shape, cJSON *components) {
    if (shape->shares) add_fields(properties, shape->shares, components);
    for (const Field *field = shape->fields; field->name; field++) {
        cJSON *property = json_set(properties, field->name, schema_of(field->shape, components));
        cJSON otherwise = field_default(field);
        cJSON_AddStringToObject(property, "description", field->help);
        if (field->otherwise) json_set(property, "default", cJSON_Duplicate(&otherwise, false));
    }
}

static void add_alternatives(cJSON *schema, const Shape *shape, cJSON *components) {
    cJSON *list = cJSON_AddArrayToObject(schema, "anyOf");
    for (const Shape *const *each = shape->alternatives; list && *each; each++)
        cJSON_AddItemToArray(list, schema_of(*each, components));
}

static cJSON *describe(const Shape *shape, cJSON *components) {
    static const char *const TYPES[] = {
        [SHAPE_BOOLEAN] = "boolean", [SHAPE_NUMBER] = "number", [SHAPE_INTEGER] = "integer",
        [SHAPE_TEXT] = "string",     [SHAPE_HEX] = "string",    [SHAPE_LIST] = "array",
        [SHAPE_MAP] = "object",      [SHAPE_OBJECT] = "object", [SHAPE_EITHER] = NULL,
    };
    cJSON *schema = cJSON_CreateObject();
    if (TYPES[shape->kind]) cJSON_AddStringToObject(schema, "type", TYPES[shape->kind]);
    if (shape->choices) add_choices(schema, shape);
    switch (shape->kind) {
    case SHAPE_NUMBER:
    case SHAPE_INTEGER: add_range(schema, shape); break;
    case SHAPE_HEX: cJSON_AddStringToObject(schema, "pattern", "^#[0-9A-Fa-f]{6}([0-9A-Fa-f]{2})?$"); break;
    case SHAPE_LIST: add_items(schema, shape, components); break;
    case SHAPE_MAP: json_set(schema, "additionalProperties", schema_of(shape->item, components)); break;
    case SHAPE_OBJECT:
        add_fields(cJSON_AddObjectToObject(schema, "properties"), shape, components);
        cJSON_AddFalseToObject(schema, "additionalProperties");
        break;
    case SHAPE_EITHER: add_alternatives(schema, shape, components); break;
    default: break;
    }
    return schema;
}

static cJSON *schema_of(const Shape *shape, cJSON *components) {
    if (!shape->title) return describe(shape, components);
    if (!json_get(components, shape->title)) json_set(components, shape->title, describe(shape, components));
    char target[64];
    snprintf(target, sizeof target, "#/components/schemas/%s", shape->title);
    cJSON *reference = cJSON_CreateObject();
    cJSON_AddStringToObject(reference, "$ref", target);
    return reference;
}

char *openapi_text(void) {
    const File *routes = route_files.items;
    cJSON *document = json_parse(routes->bytes, routes->size, routes->name, &(Error){});
    cJSON_AddStringToObject(json_get(document, "info"), "version", SHADERCAST_VERSION);
    cJSON_Delete(schema_of(&REQUEST_SHAPE, json_get(json_get(document, "components"), "schemas")));
    char *text = cJSON_Print(document);
    cJSON_Delete(document);
    return text;
}
