// The request model: the flat spelling, merging, refusals and limits.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "api/problem/problem.h"
#include "api/request/request.h"
#include "renderer/base/arena.h"
#include "renderer/base/limits.h"

#include <stdlib.h>
#include <string.h>

// JSON is written here with single quotes.
static char *requote(const char *text) {
    char *copy = strdup(text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return copy;
}

// From JSON and NAME=VALUE parts between ampersands; a patch when there is a `base`.
static Request *build(const char *parts, const Request *base, Error *error) {
    Request *request = request_create(NULL);
    char *copy = requote(parts), *rest = copy;
    bool built = true;
    for (char *part; built && (part = strsep(&rest, "&"));) {
        const char *name = strchr("{[", *part) ? "request" : strsep(&part, "=");
        built = request_add_field(request, name, part, error);
    }
    free(copy);
    if (built && (base ? request_finish_patch(request, base, error) : request_finish(request, error))) return request;
    request_release(request);
    return NULL;
}

static Request *accepted(const char *parts, const Request *base) {
    Error error = {};
    Request *request = build(parts, base, &error);
    if (!request) fail_msg("%s: %s", parts, error.message);
    return request;
}

static void assert_json(const Request *request, const char *expected) {
    char *text = requote(expected);
    cJSON *wanted = cJSON_Parse(text), *got = request_to_json(request, true);
    if (!cJSON_Compare(wanted, got, true)) fail_msg("%s is not %s", cJSON_PrintUnformatted(got), text);
    cJSON_Delete(wanted);
    cJSON_Delete(got);
    free(text);
}

static void flat_fields_spell_json(void **) {
    static const char *const CASES[][2] = {
        {"effect=water&camera.fov=30", "{'material':{'effect':'water'},'camera':{'fov':30}}"},
        {"_A=1,0,0&_B=-2.5&_C=true&_D=ff8800&properties.iMouse=0,0,0,0",
         "{'material':{'properties':{'_A':[1,0,0],'_B':-2.5,'_C':true,'_D':'ff8800','iMouse':[0,0,0,0]}}}"},
        {"_T=a.png&_T.tiling=2,2", "{'material':{'properties':{'_T':{'file':'a.png','tiling':[2,2]}}}}"},
        {"_T.tiling=2,2&_T=a.png", "{'material':{'properties':{'_T':{'file':'a.png','tiling':[2,2]}}}}"},
        {"_K.keys=[[0,1],[2,3]]&_F.flicker.min=0.5",
         "{'material':{'properties':{'_K':{'keys':[[0,1],[2,3]]},'_F':{'flicker':{'min':0.5}}}}}"},
        {"background=000000&ambient=0.1,0.2,0.3", "{'background':'#000000','ambient':[0.1,0.2,0.3]}"},
        {"background=sky.mat&background._Tint=1,1,1",
         "{'background':{'mat':'sky.mat','properties':{'_Tint':[1,1,1]}}}"},
        {"lights.1.type=spot&lights.0.shadows=1", "{'lights':[{'shadows':true},{'type':'spot'}]}"},
        {"materials=a.mat,b.shader,bump", "{'materials':[{'mat':'a.mat'},{'shader':'b.shader'},{'effect':'bump'}]}"},
        {"materials.Skin.001=a.mat&materials.Skin.001._X=1",
         "{'materials':{'Skin.001':{'mat':'a.mat','properties':{'_X':1}}}}"},
        {"keywords=A,B&hide=Hat&blend_shapes.vrc.aa=50&scale=2",
         "{'material':{'keywords':['A','B']},'hide':['Hat'],'blend_shapes':{'vrc.aa':50},'scale':2}"},
        {"width=8&{'width':4,'height':2,'time':null}", "{'width':8,'height':2}"},
        {"{'lights':[{'range':2}]}&lights.0.intensity=3", "{'lights':[{'range':2,'intensity':3}]}"},
        {"{'material':{'shader':'a'},'duration':2}&effect=bump&frames=3", "{'material':{'effect':'bump'},'frames':3}"},
        {"{'material':{'mat':'a.mat'}}&shader=b", "{'material':{'mat':'a.mat','shader':'b'}}"},
        {"{'background':{'shader':'a'}}&background=transparent", "{'background':'transparent'}"},
        {"{'files':{'a':'data:;base64,aGk=','./b':'data:text/plain,%41+','c':'data:;base64,/w'}}",
         "{'files':{'a':'hi','b':'A+','c':'data:application/octet-stream;base64,/w=='}}"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Request *request = accepted(CASES[i][0], NULL);
        assert_json(request, CASES[i][1]);
        request_release(request);
    }
}

static void assert_refused(const char *parts, const char *pointer, const char *words) {
    Error error = {};
    if (build(parts, NULL, &error)) fail_msg("%s was accepted", parts);
    if (strcmp(error.pointer, pointer) != 0 || !strstr(error.message, words))
        fail_msg("%s: %s at \"%s\"", parts, error.message, error.pointer);
    assert_int_equal(problem_status(&error), 400);
}

static void refusals_point_to_their_field(void **) {
    static const char *const CASES[][3] = {
        {"{'widht':1}", "/widht", "did you mean \"width\""},
        {"{'Width':1}", "/Width", "did you mean \"width\""},
        {"camera.fvo=3", "/camera/fvo", "did you mean \"fov\""},
        {"efect=water", "/efect", "did you mean \"effect\""},
        {"{'effect':'water'}", "/effect", "inside \"material\""},
        {"_T.tilng=1,1", "/material/properties/_T/tilng", "did you mean \"tiling\""},
        {"format=pgn", "/format", "did you mean \"png\""},
        {"width=", "/width", "empty"},
        {"width=1.5", "/width", "whole number"},
        {"width=0", "/width", "1 or more"},
        {"width=0x10", "/width", "whole number"},
        {"width.x=1", "/width", "no field"},
        {"{'width':'64'}", "/width", "not \"64\""},
        {"{'time':1e999}", "/time", "number of seconds"},
        {"time=nan", "/time", "number of seconds"},
        {"samples=2", "/samples", "1 or 4"},
        {"position=1,2", "/position", "3 numbers"},
        {"{'lights':[{},{'color':[1,'x',1]}]}", "/lights/1/color/1", "a number"},
        {"{'ambient':'#12345'}", "/ambient", "colour"},
        {"{'files':{'a/b~':1}}", "/files/a~1b~0", "text"},
        {"{'files':{'../a':''}}", "/files/..~1a", "within the request"},
        {"{'files':{'a':'data:;base64,*'}}", "/files/a", "base64"},
        {"effect=a&shader=b", "/material/effect", "together"},
        {"frames=2&duration=1", "/frames", "together"},
        {"{'objects':[],'mesh':'cube'}", "/objects", "together"},
        {"_K.keys=[[1,0],[0,1]]", "/material/properties/_K/keys", "order"},
        {"{'width':1,'width':2}", "/width", "twice"},
        {"{'width':1} x", "", "line 1, column 13"},
        {"{\n'width':", "", "ends too soon at line 2"},
        {"{'mesh':'a\\u0000b'}", "", "NUL"},
        {"[]", "", "JSON object"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) assert_refused(CASES[i][0], CASES[i][1], CASES[i][2]);
}

static void limits_hold_at_their_edge(void **) {
    const struct {
        uint64_t *limit, value;
        const char *under, *over, *pointer, *flag;
    } cases[] = {
        {&limits.pixels, 200, "width=20&height=10", "width=67&height=3", "/width", "--max-pixels"},
        {&limits.frames, 60, "frames=60", "frames=61", "/frames", "--max-frames"},
        {&limits.frames, 60, "duration=2", "duration=2.04", "/duration", "--max-frames"},
        {&limits.frames, 60, "turntable=2", "turntable=2.04", "/turntable", "--max-frames"},
        {&limits.objects, 2, "{'objects':[{},{}]}", "{'objects':[{},{},{}]}", "/objects", "--max-objects"},
        {&limits.list_items, 2, "{'post':[{},{}]}", "{'post':[{},{},{}]}", "/post", "--max-list-items"},
        {&limits.lights, 2, "lights.1.range=1", "lights.2.range=1", "/lights/2", "--max-lights"},
        {&limits.lights, 2, "{'lights':[{},{}]}", "{'lights':[{},{},{}]}", "/lights", "--max-lights"},
        {&limits.files, 1, "{'files':{'a':''}}", "{'files':{'a':'','b':''}}", "/files", "--max-files"},
        {&limits.json_values, 5, "{'hide':['a',',,','c']}", "{'hide':['a','b','c','d']}", "", "--max-json-values"},
        {&limits.json_values, 3, "hide=a,b,c", "hide=a,b,c,d", "", "--max-json-values"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t usual = *cases[i].limit;
        *cases[i].limit = cases[i].value;
        request_release(accepted(cases[i].under, NULL));
        assert_refused(cases[i].over, cases[i].pointer, cases[i].flag);
        *cases[i].limit = usual;
    }
}

static void flat_fields_are_counted(void **) {
    Request *request = request_create(NULL);
    Error error = {};
    for (int i = 0; i < 4096; i++) assert_true(request_add_field(request, "width", "1", &error));
    assert_false(request_add_field(request, "width", "1", &error));
    request_release(request);
}

static void frames_follow_from_the_length(void **) {
    static const struct {
        const char *fields;
        uint32_t frames;
        double turn;
    } CASES[] = {
        {"format=png", 1},
        {"format=mjpeg", 0},
        {"duration=0.5&fps=24", 12},
        {"duration=0.001", 1},
        {"turntable=2", 60, 2},
        {"turntable=1.04&fps=10&format=mjpeg", 10, 1},
        {"turntable=2&frames=1", 1, 2},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Request *request = accepted(CASES[i].fields, NULL);
        assert_int_equal(request->output.encoding.frames, CASES[i].frames);
        assert_true(request->output.turn_seconds == CASES[i].turn);
        request_release(request);
    }
}

static void patches_merge(void **) {
    static const char *const CASES[][3] = {
        {"effect=a&_X=1&_Y=2", "{'material':{'properties':{'_X':null,'_Z':3}}}",
         "{'material':{'effect':'a','properties':{'_Y':2,'_Z':3}}}"},
        {"effect=a&_X=1&width=9", "{'material':{'shader':'b'}}", "{'material':{'shader':'b'},'width':9}"},
        {"effect=a&_X=1", "effect=a", "{'material':{'effect':'a','properties':{'_X':1}}}"},
        {"mat=a&shader=b&keywords=K", "mat=c", "{'material':{'mat':'c'}}"},
        {"shader=a&_X=1", "shader=b", "{'material':{'shader':'b','properties':{'_X':1}}}"},
        {"camera.rotation=1,2,3&camera.fov=9", "camera.look_at=0,0,0", "{'camera':{'fov':9,'look_at':[0,0,0]}}"},
        {"_T=a.png", "_T.wrap=clamp", "{'material':{'properties':{'_T':{'file':'a.png','wrap':'clamp'}}}}"},
        {"_X.flicker.min=0", "{'material':{'properties':{'_X':{'keys':[[0,1]]}}}}",
         "{'material':{'properties':{'_X':{'keys':[[0,1]]}}}}"},
        {"lights.1.range=1", "{'lights':[]}", "{'lights':[]}"},
        {"files.a=1&files.b=2&files.c=3", "{'files':{'a':null,'b':'4','d':'5'}}",
         "{'files':{'b':'4','c':'3','d':'5'}}"},
        {"files.a=1", "{'files':null}", "{}"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Request *base = accepted(CASES[i][0], NULL), *patched = accepted(CASES[i][1], base);
        request_release(base);
        assert_json(patched, CASES[i][2]);
        request_release(patched);
    }
}

static void patches_are_limited_together(void **) {
    Limits usual = limits;
    limits.json_values = 7;
    limits.body = 6;
    Request *base = accepted("files.a=123&hide=a,b", NULL);
    request_release(accepted("files.b=456&scale=1&time=1&fps=1", base));
    static const char *const OVER[][2] = {{"files.b=4567", "--max-body"}, {"spin=1,2,3", "--max-json-values"}};
    for (size_t i = 0; i < COUNT_OF(OVER); i++) {
        Error error = {};
        assert_null(build(OVER[i][0], base, &error));
        assert_non_null(strstr(error.message, OVER[i][1]));
    }
    request_release(base);
    limits = usual;
}

static bool hashes_agree(const char *first, const char *second) {
    RequestIdentity identities[2];
    for (int i = 0; i < 2; i++) {
        Request *request = accepted(i ? second : first, NULL);
        identities[i] = request_identity(request);
        request_release(request);
    }
    return !strcmp(identities[0].tag, identities[1].tag);
}

static void the_hash_follows_fields_and_files(void **) {
    assert_true(hashes_agree("effect=a&width=8", "{'material':{'effect':'a'},'width':8}"));
    assert_true(hashes_agree("files.a=hi", "files.a=data:;base64,aGk="));
    assert_false(hashes_agree("width=8", "height=8"));
    assert_false(hashes_agree("time=1", "time=1.0000000000000002"));
    assert_false(hashes_agree("files.a=1", "files.a=2"));
    assert_false(hashes_agree("files.a=1", "files.b=1"));
}

static void uploads_of_one_name_stay_apart(void **) {
    Request *request = request_create(NULL);
    Error error = {};
    Buffer content = {};
    buffer_format(&content, "one");
    assert_true(request_add_upload(request, "_A", "t.png", &content, &error));
    buffer_format(&content, "two");
    assert_true(request_add_upload(request, "_B", "t.png", &content, &error));
    buffer_format(&content, "three");
    assert_false(request_add_upload(request, "file", "t.png", &content, &(Error){}));
    assert_true(request_finish(request, &error));
    assert_json(request, "{'material':{'properties':{'_A':'t.png','_B':'upload-2/t.png'}},"
                         "'files':{'t.png':'one','upload-2/t.png':'two'}}");
    request_release(request);
}

static void problems_keep_users_text_as_text(void **) {
    Error error = {};
    error_set(&error, ERROR_CONTENT, "bad \x1b[2J\x83");
    error_locate(&error, "a.shader", 3, 6, "\t\u00e9 =x;\nnext");
    Buffer text = {};
    problem_to_text(&error, &text);
    assert_string_equal(text.bytes, "a.shader:3:6: bad  [2J\uFFFD\n     \u00e9 =x;\n        ^\n");
    buffer_destroy(&text);
    cJSON *problem = problem_to_json(&error, 0);
    char *json = cJSON_PrintUnformatted(problem);
    assert_true(text_is_utf8(json, strlen(json)));
    assert_non_null(strstr(json, "\"status\":422"));
    assert_non_null(strstr(json, "\"diagnostics\":[{\"file\":\"a.shader\",\"line\":3,\"column\":6,"));
    cJSON_free(json);
    cJSON_Delete(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_fields_spell_json),         cmocka_unit_test(refusals_point_to_their_field),
        cmocka_unit_test(limits_hold_at_their_edge),      cmocka_unit_test(flat_fields_are_counted),
        cmocka_unit_test(frames_follow_from_the_length),  cmocka_unit_test(patches_merge),
        cmocka_unit_test(patches_are_limited_together),   cmocka_unit_test(the_hash_follows_fields_and_files),
        cmocka_unit_test(uploads_of_one_name_stay_apart), cmocka_unit_test(problems_keep_users_text_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
