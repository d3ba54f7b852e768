// Any bytes are either a graph that becomes a shader, or an error with a place.
// What follows a form feed is the subgraph, and the file of HLSL, that every GUID leads to.
#include "renderer/base/limits.h"
#include "renderer/compiler/graph/graph.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static const File *find_other(void *file, FileReference, const char *, const char *, Error *) { return file; }

// On the heap, so that a read past its NUL is seen.
static File copy_file(const char *name, const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) abort();
    return (File){.name = name, .bytes = memcpy(text, bytes, size), .size = size};
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    const uint8_t *divide = memchr(bytes, '\f', size), *second = divide ? divide + 1 : bytes;
    File graph = copy_file("Fuzz.shadergraph", bytes, divide ? (size_t)(divide - bytes) : size);
    File other = copy_file("Fuzz.shadersubgraph", second, (size_t)(bytes + size - second));
    Arena arena = {.limit = 1024 * MEBI};
    GraphShader shader;
    Error error = {};
    bool translated =
        graph_translate(&graph, (FileFinder){.find = find_other, .context = &other}, &arena, &shader, &error);
    if (translated) {
        File source = {.name = graph.name, .bytes = shader.source, .size = strlen(shader.source)};
        error_set(&error, ERROR_CONTENT, "a fault in the generated shader");
        error_locate(&error, source.name, 1 + (int)(size % 64), 1, "");
        graph_blame(&source, &error);
    }
    if (error.kind != ERROR_CONTENT || !error.place.line) abort();
    arena_destroy(&arena);
    free((char *)graph.bytes);
    free((char *)other.bytes);
    return translated;
}
