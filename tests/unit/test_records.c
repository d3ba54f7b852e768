// Typed requests: reading, laying one over another, and writing them again.
#include "api/request/fields.h"
#include "api/request/merge.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static Arena arena = {.limit = 1 << 20};
static cJSON *documents;

static cJSON *parse(const char *text) {
    char quoted[1000];
    strcpy(quoted, text);
    for (char *at = quoted; (at = strchr(at, '\'')); at++) *at = '"';
    cJSON *json = cJSON_Parse(quoted);
    Error error = {};
    if (!shape_check(&REQUEST_SHAPE, json, &error)) fail_msg("%s: %s", text, error.message);
    cJSON_AddItemToArray(documents, json);
    return json;
}

static RequestFields read_request(const char *text) {
    RequestFields fields = {};
    record_read(&REQUEST_SHAPE, parse(text), NULL, &arena, &fields);
    return fields;
}

static void assert_written_as(const RequestFields *fields, const cJSON *expected) {
    cJSON *written = record_to_json(&REQUEST_SHAPE, fields);
    if (!cJSON_Compare(written, expected, true)) fail_msg("%s, not %s", cJSON_Print(written), cJSON_Print(expected));
    cJSON_Delete(written);
}

static const char *const REQUESTS[] = {
    "{}",
    "{'mesh': 'cube', 'scale': 2, 'hide': ['a'], 'blend_shapes': {'b': 50}, 'bloom': true, 'background': '#102030'}",
    "{'material': {'effect': 'water', 'properties': {'_A': 'a.png', '_B': [1, 0, 0], '_C': {'file': 'c.png'}}},"
    " 'camera': {'rotation': [1, 2, 3], 'fov': 30.5}, 'frames': 3, 'ambient': [0.1, 0.2, 4]}",
    "{'material': {'shader': 'S', 'keywords': [], 'queue': -1, 'properties': {'_A': {'tiling': [2, 3], 'wrap': "
    "'mirror'},"
    " '_B': {'flicker': {'seed': 4294967295}}, '_C': {'keys': [[0, 1]], 'loop': true}, '_D': 1}},"
    " 'camera': {'look_at': [0, 1, 0]}, 'duration': 0.1, 'bloom': {'radius': 1}, 'ambient': '#01020380'}",
    "{'materials': {'Body': {'mat': 'b.mat'}}, 'background': {'shader': 'Sky'}, 'post': [{'shader': 'P', 'pass': 1}]}",
    "{'materials': [{'mat': 'a.mat'}], 'background': 'sky.mat', 'lights': [{'type': 'spot', 'color': '#ff8000'}]}",
    "{'objects': [{'prop': true, 'scale': [1, 2, 3]}], 'lights': [], 'color_space': 'gamma', 'format': 'jpg'}",
};

static void what_is_read_is_written_the_same(void **) {
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        RequestFields fields = read_request(REQUESTS[i]);
        assert_written_as(&fields, parse(REQUESTS[i]));
    }
}

static void records_overlay_as_documents_merge(void **) {
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        for (size_t j = 0; j < COUNT_OF(REQUESTS); j++) {
            RequestFields base = read_request(REQUESTS[i]), overlay = read_request(REQUESTS[j]);
            cJSON *merged = parse(REQUESTS[i]);
            assert_true(merge_over(merged, parse(REQUESTS[j]), &REQUEST_SHAPE, MERGE_FIELDS));
            record_overlay(&REQUEST_SHAPE, &base, &overlay, &arena);
            assert_written_as(&base, merged);
            assert_written_as(&overlay, parse(REQUESTS[j]));
        }
    }
}

static void fields_have_their_types_defaults_and_places(void **) {
    RequestFields fields = read_request("{'lights': [{}, {'type': 'spot'}], 'scale': 2, 'height': 7}");
    assert_true(fields.width == 512 && !fields.has.width && fields.height == 7 && fields.has.height);
    assert_true(fields.subject.scale.y == 2 && fields.lights.items[0].color.z == 1);
    assert_int_equal(fields.lights.items[1].type, LIGHT_SPOT);
    Error error = {.kind = ERROR_REQUEST};
    json_point_to(FIELD_PATH(&fields.lights.items[1], range), &error);
    assert_string_equal(error.pointer, "/lights/1/range");
}

static void check_rows(const Shape *shape) {
    for (const Shape *const *each = shape->alternatives; each && *each; each++) check_rows(*each);
    if (shape->item) check_rows(shape->item);
    if (shape->shares) check_rows(shape->shares);
    for (const Field *field = shape->fields; field && field->name; field++) {
        cJSON otherwise = field_default(field);
        if (field->otherwise && !shape_check(field->shape, &otherwise, &(Error){}))
            fail_msg("%s has a bad default", field->name);
        const Shape *object = shape_as(field->shape, SHAPE_OBJECT);
        if (field->storage == STORE_RECORDS && field->size != (object ? object->size : sizeof(RecordList)))
            fail_msg("%s has a type that records cannot keep", field->name);
        check_rows(field->shape);
    }
}

static void every_row_suits_its_shape(void **) { check_rows(&REQUEST_SHAPE); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_read_is_written_the_same),
        cmocka_unit_test(records_overlay_as_documents_merge),
        cmocka_unit_test(fields_have_their_types_defaults_and_places),
        cmocka_unit_test(every_row_suits_its_shape),
    };
    documents = cJSON_CreateArray();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
