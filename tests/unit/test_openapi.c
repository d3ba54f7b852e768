// Holds the request's schema in api/openapi.json to the tables that the server checks requests with.
#include "api/request/schema.h"
#include "renderer/base/file.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

extern const FileList specification_files;
static const cJSON *schemas;

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

// The schema itself, or its alternative, that has this keyword.
static const cJSON *find_keyword(const cJSON *schema, const char *keyword) {
    const char *reference = cJSON_GetStringValue(member(schema, "$ref"));
    if (reference) return find_keyword(member(schemas, strrchr(reference, '/') + 1), keyword);
    const cJSON *found = member(schema, keyword), *alternative;
    if (cJSON_IsBool(found)) found = nullptr;
    cJSON_ArrayForEach(alternative, member(schema, "anyOf")) if (!found) found = find_keyword(alternative, keyword);
    return found;
}

static void compare(const Shape *shape, const cJSON *schema, const char *name) {
    for (const Shape *const *each = shape->alternatives; each && *each; each++) compare(*each, schema, name);
    if (shape->item)
        compare(shape->item, find_keyword(schema, shape->kind == SHAPE_MAP ? "additionalProperties" : "items"), name);
    if (shape->choices) {
        const cJSON *listed = find_keyword(schema, "enum");
        int count = 0;
        for (; shape->choices[count]; count++) {
            const char *choice = cJSON_GetStringValue(cJSON_GetArrayItem(listed, count));
            if (!choice || strcmp(choice, shape->choices[count]) != 0)
                fail_msg("%s lacks %s", name, shape->choices[count]);
        }
        assert_int_equal(cJSON_GetArraySize(listed), count);
    }
    if (shape->kind != SHAPE_OBJECT) return;
    const cJSON *properties = find_keyword(schema, "properties"), *property;
    cJSON_ArrayForEach(property, properties) {
        if (!shape_field(shape, property->string)) fail_msg("%s has no field %s", name, property->string);
    }
    for (const Shape *part = shape; part; part = part->shares) {
        for (const Field *field = part->fields; field && field->name; field++) {
            if (!member(properties, field->name)) fail_msg("%s.%s is not documented", name, field->name);
            compare(field->shape, member(properties, field->name), field->name);
        }
    }
}

static void the_document_has_the_fields_that_the_server_takes(void **) {
    cJSON *document = cJSON_Parse(specification_files.items[0].bytes);
    schemas = member(member(document, "components"), "schemas");
    compare(&REQUEST_SHAPE, member(schemas, "Request"), "the request");
    cJSON_Delete(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_document_has_the_fields_that_the_server_takes)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
