// Any bytes are either a shader whose description survives its flat form, or an error with a place.
// The flat form is then damaged, and read again.
#include "renderer/base/limits.h"
#include "renderer/compiler/fixed_function.h"
#include "renderer/compiler/shaderlab/parse.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

// Every include is the file itself, which has pragmas to scan and leads in a circle.
static const File *find_self(void *file, FileReference, const char *, const char *, Error *) { return file; }

static void check_round_trip(const ShaderDescription *description, Arena *arena) {
    Buffer first = {}, second = {};
    ShaderDescription copy;
    shaderlab_write(description, &first);
    if (!shaderlab_read(&(Reader){first.bytes, first.bytes + first.size}, arena, &copy, &(Error){})) abort();
    shaderlab_write(&copy, &second);
    if (first.size != second.size || memcmp(first.bytes, second.bytes, first.size) != 0) abort();
    fuzz_damage(&first);
    shaderlab_read(&(Reader){first.bytes, first.bytes + first.size}, arena, &copy, &(Error){});
    buffer_destroy(&first);
    buffer_destroy(&second);
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    Arena arena = {.limit = 1024 * MEBI};
    char *text = calloc(size + 1, 1); // On the heap, so that a read past its NUL is seen.
    if (!text) return false;
    memcpy(text, bytes, size);
    File file = {"fuzz.shader", text, size};
    ShaderSource source;
    Error error = {};
    bool parsed = shaderlab_parse(&file, (FileFinder){find_self, &file}, &arena, &source, &error);
    if (parsed) {
        check_round_trip(&source.description, &arena);
        for (size_t i = 0; i < source.programs.count; i++)
            if (source.programs.items[i].fixed)
                fixed_function_define(source.programs.items[i].fixed, &arena, &(TextList){});
    } else if (error.kind != ERROR_CONTENT || !error.place.line) {
        abort();
    }
    arena_destroy(&arena);
    free(text);
    return parsed;
}
