// From a .shader file to Kernels. Parsing and compiling happen in helper programs, behind the memory and disk caches.
// Every call is thread-safe. Those that take an Error block, so they belong on a loader thread.
#pragma once

#include "renderer/base/file.h"
#include "renderer/formats/dialect.h"
#include "renderer/formats/kernel.h"
#include "renderer/formats/render_state.h"

// A shader as Unity would run it: the first SubShader that we can draw, else the Fallback's, with UsePass resolved.
// Loading one again is cheap, so each material may have its own.
typedef struct Shader {
    const char *name;
    const File *file;
    const ShaderDialect *dialect;  // Of the pipeline that its passes were chosen for.
    ShaderPropertyList properties; // Its own, then any that are PROPERTY_INHERITED.
    ShaderProperty **by_name;      // For shader_property.
    ShaderTagList tags;            // The SubShader's: RenderType, PreviewType, IgnoreProjector...
    int queue;
    // In order, as Graphics.Blit numbers them. When the SubShader has no ShadowCaster, the Fallback's comes last.
    LIST(ShaderPass) passes;
    TextList warnings; // A SubShader passed over, a Fallback taken: each as "file:line: what and why".
    bool has_failed;   // One of its variants has not compiled.
} Shader;

// `finder` supplies includes and shaders named by UsePass and Fallback, ahead of the built-in ones; its `find` may be
// NULL. `stop` may be NULL, or is set to an ErrorKind to give up. All three are used until the last shader_compile.
Shader *shader_load(const File *file, const ShaderDialect *dialect, FileFinder finder, const atomic_int *stop,
                    Error *error);
// The same for whichever of these pipelines suits it best, which on a tie is the earlier.
Shader *shader_load_for_any(const File *file, const ShaderDialect *const *dialects, size_t count, FileFinder finder,
                            const atomic_int *stop, Error *error);
// Chooses its passes afresh, while no other thread uses it. After a failure it is as it was.
bool shader_change_dialect(Shader *shader, const ShaderDialect *dialect, bool may_fall_back, Error *error);
// Its variants' kernels go with it. NULL is allowed.
void shader_destroy(Shader *shader);

// NULL when there is none of exactly this name.
const ShaderProperty *shader_property(const Shader *shader, const char *name);
// Whether its own file has this identifier outside comments and strings, in code that is used or not.
bool shader_spells(const Shader *shader, const char *word);

// Whether this one of `passes` is from a shader that comes with the program, by name or through a Fallback or UsePass.
bool shader_pass_is_built_in(const Shader *shader, size_t pass);

// Gives the material's value of a number, or returns false when it has none.
typedef bool PropertyNumber(const void *material, const char *name, float *value);
// The pass's state for one material. It compiles nothing and does not block.
void shader_pass_state(const ShaderPass *pass, PropertyNumber *number, const void *material, RenderState *state);
// Refuses a pass's state, by name and line, when the rasteriser lacks some of it.
bool shader_check_state(const Shader *shader, size_t pass, const RenderState *state, Error *error);

// What will not change for as long as a variant is drawn. Each function says whether it knows, on any thread.
typedef struct KnownValues {
    bool (*uniform)(const void *context, const Uniform *uniform, uint32_t words[4]); // It has at most four.
    bool (*colour)(const void *context, const TextureSlot *slot, float rgba[4]);     // Of a texture that has only one.
    const void *context;
    double pixels; // About how many will be shaded with them.
} KnownValues;

// One PASS_DRAW pass for one set of keywords.
typedef struct ShaderVariant {
    Shader *shader;
    size_t pass; // Its index in shader->passes.
    // All that are on, in any order: the material's, the pipeline's and, in a gamma project, UNITY_COLORSPACE_GAMMA.
    // Those that the pass does not declare change nothing, not even the cache key, unless they begin with SHADERCAST_.
    const char *const *keywords;
    size_t keyword_count;
    // Optional. A large program is then compiled for these values, which drops the features that they turn off but is
    // shared with fewer materials. `interfaces` are then filled in too, and are those of the whole program.
    KnownValues known;
    double vertices, pixels; // About how many it is to shade, which decides the kind of kernel; 0 if that is unknown.
    // The result, which lives as long as the shader. One is NULL when the pass has no such stage.
    const Kernel *kernels[STAGE_COUNT];
    const StageInterface *interfaces[STAGE_COUNT]; // The same, from shader_survey.
} ShaderVariant;

// Fills in the kernels of every variant, compiling those that no cache has side by side: ask for all that a scene
// needs in one call. Repeats cost nothing. The error is that of the first variant that failed.
bool shader_compile(ShaderVariant *variants, size_t count, Error *error);
// The same, but it stops at IR and fills in only the interfaces. Compiling those variants later carries on from there.
bool shader_survey(ShaderVariant *variants, size_t count, Error *error);

typedef struct ShaderStatistics {
    uint64_t compiles;       // Requests to a helper program, since the process began.
    uint64_t disk_hits;      // Requests that the disk cache saved.
    uint64_t compile_micros; // Time spent waiting for helpers.
} ShaderStatistics;
ShaderStatistics shader_statistics(void);
