// How a reference finds a file among a request's own and a library's.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "api/files/files.h"
#include "renderer/base/arena.h"
#include "renderer/base/path.h"

#include <string.h>

#define GUID "0123456789abcdef0123456789abcdef"

static Files *files_of(const char *const (*entries)[2], size_t count, Files *parent) {
    Files *files = files_create(parent);
    for (size_t i = 0; i < count; i++) {
        Buffer content = {};
        buffer_format(&content, "%s", entries[i][1] ? entries[i][1] : "");
        assert_true(files_add(files, entries[i][0], &content, &(Error){}));
    }
    return files;
}

static void references_resolve(void **) {
    static const char *const LIBRARY[][2] = {
        {"lib/main.shader"}, {"lib/common.cginc"}, {"lib/only.png"}, {"x/brick.png"}};
    static const char *const OWN[][2] = {
        {"a/common.cginc"},
        {"b/common.cginc"},
        {"pack/inc/deep.hlsl"},
        {"other/deep.hlsl"},
        {"Textures\\Brick.PNG"},
        {"Textures/Brick.PNG.meta", "fileFormatVersion: 2\r\nguid: " GUID "\r\n"},
        {"a/one.shader", "\xEF\xBB\xBF// Shader \"Old\"\n/* \"Older\" */ Shader \"Mine/One\" {}"},
    };
    static const struct {
        FileReference kind;
        const char *reference, *from, *found; // "?" when it is ambiguous.
    } CASES[] = {
        {FILE_BY_PATH, "common.cginc", "a/one.shader", "a/common.cginc"},
        {FILE_BY_PATH, "..\\B\\Common.cginc", "a/one.shader", "b/common.cginc"},
        {FILE_BY_PATH, "b/common.cginc", "a/one.shader", "b/common.cginc"},
        {FILE_BY_PATH, "common.cginc", "", "?"},
        {FILE_BY_PATH, "common.cginc", "lib/main.shader", "lib/common.cginc"},
        {FILE_BY_PATH, "Packages/com.x/inc/deep.hlsl", "a/one.shader", "pack/inc/deep.hlsl"},
        {FILE_BY_PATH, "brick.png", "", "Textures/Brick.PNG"},
        {FILE_BY_PATH, "C:\\art\\only.png", "", "lib/only.png"},
        {FILE_BY_PATH, "only.png", NULL, NULL},
        {FILE_BY_PATH, "/etc/passwd", "", NULL},
        {FILE_BY_PATH, "../../../etc/passwd", "a/one.shader", NULL},
        {FILE_BY_SHADER_NAME, "Mine/One", "", "a/one.shader"},
        {FILE_BY_SHADER_NAME, "Old", "", NULL},
        {FILE_BY_GUID, GUID, "", "Textures/Brick.PNG"},
    };
    Files *library = files_of(LIBRARY, COUNT_OF(LIBRARY), NULL), *files = files_of(OWN, COUNT_OF(OWN), library);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error error = {};
        const File *file = files_find(files, CASES[i].kind, CASES[i].reference, CASES[i].from, &error);
        assert_string_equal(file ? file->name : error.kind ? "?" : "", CASES[i].found ? CASES[i].found : "");
    }
    files_release(library);
    files_release(files);
}

static void paths_join(void **) {
    static const char *const CASES[][3] = {
        {"a/b", "../c", "a/c"}, {"a", "../../c", "../c"}, {"", "./a//b/", "a/b"}, {"a", "/b/../../c", "/c"},
        {"/", "a", "/a"},       {"/a", "..", "/"},        {"a", "..", ""},        {"..", "../a", "../../a"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(path_join(CASES[i][0], CASES[i][1]).text, CASES[i][2]);
    char long_name[PATH_MAX] = {};
    memset(long_name, 'x', sizeof long_name - 1);
    assert_string_equal(path_join("a", long_name).text, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(references_resolve), cmocka_unit_test(paths_join)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
