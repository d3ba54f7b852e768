// What the shader helpers are asked, and how they answer. A reply is a series of parts, each after its size as a u32.
//
// shadercast-compile is sent the .shader file beside a request that starts with a CompileRequest:
//   COMPILE_DESCRIBE   nothing more. Two parts: what shaderlab_write gives, and the file's identifiers between NULs.
//   COMPILE_VARIANT    ShaderPass.program and the IrPass bits as u32s, then macros as texts. A part for each Stage:
//                      what ir_write gives, which starts with its StageInterface, or nothing for a stage that it lacks.
//   COMPILE_LOCATE     a line's number as a u32. It always fails, with an Error placed on that line.
//   COMPILE_NAMES      nothing more, but the file is a series of texts, each the start of a .shader file. One part: a
//                      text for each, which is the name that it declares, or "".
//   COMPILE_GRAPH      nothing more, but the file is a Shader Graph. Three parts: ShaderLab, which other requests take
//                      under the graph's name; warnings as texts; and the names of its subgraphs' files as texts.
//   COMPILE_SPECIALISE the IrPass bits, then a FixedValue for each thing that is known. The file is a part for each
//                      Stage, as COMPILE_VARIANT gave them, and so is the reply.
//   COMPILE_ROW_STEPS  nothing more, but the file is one stage's IR. The whole reply is what ir_write_row_steps gives.
// shadercast-codegen is sent one stage's IR as its file, and a CpuLevel as a u32. Its whole reply is what
// codegen_compile gives.
#pragma once

#include <stdint.h>
#include <string.h>

typedef enum CompileRequest {
    COMPILE_DESCRIBE,
    COMPILE_VARIANT,
    COMPILE_LOCATE,
    COMPILE_NAMES,
    COMPILE_GRAPH,
    COMPILE_SPECIALISE,
    COMPILE_ROW_STEPS
} CompileRequest;

static inline bool is_graph_file(const char *name) {
    const char *extension = strrchr(name, '.');
    return extension && !strcasecmp(extension, ".shadergraph");
}

// A uniform of up to four words, or a texture of one colour, by its index in a stage's interface.
typedef struct FixedValue {
    uint32_t stage, is_texture, index;
    uint32_t words[4];
} FixedValue;
