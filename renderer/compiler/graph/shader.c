// Puts the parts of the generated shader together.
#include "renderer/compiler/graph/target.h"

#include "renderer/base/limits.h"

#include <string.h>

enum { INDENT = 4 };

// Blank lines stay blank.
static void write_lines(Translation *translation, Writing *source, int depth, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\r\n");
        write_text(translation, source, "%*s%.*s\n", length ? depth * INDENT : 0, "", (int)length, lines);
        lines += length;
        lines += *lines == '\r';
        lines += *lines == '\n';
    }
}

static void write_function(Translation *translation, Writing *source, const char *head, const Writing *statements) {
    write_text(translation, source, "\n");
    write_lines(translation, source, 2, head);
    write_lines(translation, source, 3, written(statements));
    write_lines(translation, source, 2, "}");
}

static void write_subshader(Translation *translation, const ShaderGraph *graph, const GraphTarget *target,
                            Writing *source) {
    Listing *listing = &translation->listing;
    *listing = (Listing){};
    translation->steps = translation->names = 0;
    Writing vertex = {}, pixel = {};
    evaluate_target(translation, graph, target, &vertex, &pixel);
    const char *library = target->is_built_in                     ? "BuiltIn"
                          : target->shading == SHADING_FULLSCREEN ? "Fullscreen"
                                                                  : "Universal";
    write_lines(translation, source, 1, "\nSubShader {");
    write_lines(translation, source, 2, target_state(translation, target));
    const char *head = arena_format(translation->arena,
                                    "\nHLSLINCLUDE\n#pragma target 4.5\n%s%s#include "
                                    "\"Packages/com.unity.shadergraph/ShaderGraphLibrary/%sTarget.hlsl\"",
                                    written(&listing->keywords), written(&listing->macros), library);
    write_lines(translation, source, 2, head);
    const Writing *parts[] = {&listing->uniforms, &listing->includes, &listing->functions};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]->count) write_text(translation, source, "\n");
        write_lines(translation, source, 2, written(parts[i]));
    }
    write_function(translation, source, "void GraphVertexStage(GraphPoint IN, inout GraphVertex OUT) {", &vertex);
    write_function(translation, source, "void GraphPixelStage(GraphPoint IN, inout GraphSurface OUT) {", &pixel);
    write_lines(translation, source, 2, "ENDHLSL\n\n");
    write_lines(translation, source, 2, target_passes(translation, target));
    write_lines(translation, source, 1, "}");
}

static const char *write_shader(Translation *translation, const File *file) {
    const ShaderGraph *graph = read_graph(translation, file);
    GraphTargetList targets = find_targets(translation, graph);
    Writing subshaders = {}, source = {};
    EACH_ITEM(target, targets) write_subshader(translation, graph, target, &subshaders);
    const char *path = field(graph->json, "m_Path") ? field_text(graph->json, "m_Path") : "Shader Graphs";
    write_text(translation, &source, "Shader \"%s%s%s\" {\n    Properties {\n", as_label(translation, path),
               *path ? "/" : "", graph_title(translation, graph));
    write_lines(translation, &source, 2, written(&translation->properties));
    write_text(translation, &source, "    }\n%s}\n", written(&subshaders));
    return limit_check(&limits.source, source.count, ERROR_CONTENT, file->name, translation->error) ? written(&source)
                                                                                                    : NULL;
}

static bool write_or_escape(Translation *translation, const File *file, jmp_buf *escape) {
    if (setjmp(*escape)) return error_out_of_memory(translation->error);
    return (translation->result->source = write_shader(translation, file));
}

bool graph_translate(const File *file, FileFinder files, Arena *arena, GraphShader *shader, Error *error) {
    *shader = (GraphShader){};
    Translation translation = {.arena = arena, .files = files, .error = error, .result = shader};
    jmp_buf escape, *outer = arena->escape;
    arena->escape = &escape;
    bool translated = write_or_escape(&translation, file, &escape);
    arena->escape = outer;
    EACH_ITEM(document, translation.documents) cJSON_Delete(*document);
    return translated;
}
