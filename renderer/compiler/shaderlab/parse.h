// The ShaderLab parser. It runs in a helper program, since it reads what strangers send.
#pragma once

#include "renderer/base/file.h"
#include "renderer/formats/interface.h"
#include "renderer/formats/shaderlab.h"

// A #pragma or #include line in words, the directive's own name first.
typedef struct Directive {
    TextList words;
    uint32_t line;
    bool conditional; // It lies inside an #if.
} Directive;
typedef LIST(Directive) DirectiveList;

// The HLSL between CGPROGRAM and ENDCG, or the like. It points into the file.
typedef struct CodeBlock {
    const char *text;
    size_t size;
    uint32_t line;
    DirectiveList directives;
} CodeBlock;
typedef LIST(CodeBlock) CodeBlockList;

// A function that a pragma names. `name` is NULL when there is none.
typedef struct NamedFunction {
    const char *name;
    uint32_t line;
} NamedFunction;

typedef enum SurfaceFlag {
    SURFACE_ALPHA_AUTO = 1 << 0,
    SURFACE_ALPHA_FADE = 1 << 1,
    SURFACE_ALPHA_PREMULTIPLY = 1 << 2,
    SURFACE_DECAL_ADD = 1 << 3,
    SURFACE_DECAL_BLEND = 1 << 4,
    SURFACE_KEEP_ALPHA = 1 << 5,
    SURFACE_ADD_SHADOW = 1 << 6,
    SURFACE_FULL_SHADOWS = 1 << 7,
    SURFACE_NO_SHADOW = 1 << 8,
    SURFACE_NO_AMBIENT = 1 << 9,
    SURFACE_NO_VERTEX_LIGHTS = 1 << 10,
    SURFACE_NO_FORWARD_ADD = 1 << 11,
    SURFACE_NO_FORWARD = 1 << 12,
    SURFACE_HALF_AS_VIEW = 1 << 13,
    SURFACE_NO_FOG = 1 << 14,
    SURFACE_NO_LIGHTMAP = 1 << 15,
    SURFACE_NO_DIRECTIONAL_LIGHTMAP = 1 << 16,
    SURFACE_BLENDED = SURFACE_ALPHA_FADE | SURFACE_ALPHA_PREMULTIPLY | SURFACE_DECAL_ADD | SURFACE_DECAL_BLEND,
} SurfaceFlag;

// What `#pragma surface` says. `function.name` is NULL for any other program.
typedef struct SurfaceOptions {
    NamedFunction function;
    const char *lighting;                            // "Lambert" for LightingLambert.
    const char *vertex, *final_color, *alpha_cutoff; // Each may be NULL.
    const char *tessellate, *phong; // So may these: a function that gives factors, and how far to round the result.
    unsigned flags;                 // SurfaceFlag
} SurfaceOptions;

// One SetTexture. Expressions are HLSL, in terms of `previous`, `primary`, `texel` and `constant`.
typedef struct TextureStage {
    const char *texture, *matrix; // The latter may be NULL.
    const char *constant, *color, *alpha;
    PropertyType type;
} TextureStage;

enum { MAX_TEXTURE_STAGES = 8 };

// The fixed-function commands, with colours and numbers as HLSL expressions, or NULL where they were not given.
typedef struct FixedFunction {
    bool lighting, separate_specular, no_fog;
    const char *color, *diffuse, *ambient, *specular, *emission, *shininess, *fog_color;
    enum { VERTEX_COLOR_UNUSED, VERTEX_COLOR_DIFFUSE, VERTEX_COLOR_EMISSION } color_material;
    const char *alpha_test; // True where `alpha` passes.
    TextList uniforms;      // The float4 properties that the expressions name.
    TextureStage stages[MAX_TEXTURE_STAGES];
    size_t stage_count;
    bool second_uv[MAX_TEXTURE_STAGES];
} FixedFunction;

enum { DEFAULT_TARGET = 25 };

// All that compiling one pass takes.
typedef struct PassProgram {
    uint32_t line;
    const FixedFunction *fixed; // When this is set, nothing below is.
    CodeBlockList blocks;       // The include blocks in scope, then its own.
    bool bare;                  // An HLSLPROGRAM, which gets no implicit includes.
    NamedFunction entries[STAGE_COUNT];
    int target; // 35 for `#pragma target 3.5`.
    KeywordSetList keyword_sets;
    SurfaceOptions surface;
} PassProgram;

typedef struct ShaderSource {
    ShaderDescription description;
    LIST(PassProgram) programs; // Indexed by ShaderPass.program.
} ShaderSource;

// `includes` is asked only for files whose pragmas count. The result points into the arena and the file.
bool shaderlab_parse(const File *file, FileFinder includes, Arena *arena, ShaderSource *source, Error *error);
