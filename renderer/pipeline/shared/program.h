// A compiled pass with a material's values. Names are resolved once, so a draw only copies what changes.
#pragma once

#include "renderer/pipeline/shared/globals.h"
#include "renderer/raster/raster.h"

// A uniform that is filled in at each draw, from the first of these that is set.
typedef struct UniformLink {
    const Uniform *uniform;
    const GlobalUniform *global;
    SourceId texel_size_of;
    MaterialValue animated;
} UniformLink;

typedef struct TextureLink {
    SourceId id;            // SOURCE_NONE for the material's own, which `sampler` is bound to.
    TextureSampler sampler; // For a source, only its state is set.
} TextureLink;

typedef struct StageBinding {
    const Kernel *kernel;
    const StageInterface *named; // All that the source reads, when the kernel was made for known values and reads less.
    uint32_t *constants;         // The uniforms that never change, with zero for the rest.
    LIST(UniformLink) uniforms;
    TextureLink *textures;
} StageBinding;

typedef struct Program {
    // The pass is `owner`'s. It differs from `material` when a replacement shader draws that material.
    const Material *material, *owner;
    size_t pass;
    unsigned keywords; // The pipeline's, as bits.
    bool image_effect; // _MainTex is the frame.

    bool linear;
    StageBinding stages[STAGE_COUNT];
    TextList unset; // The uniforms and textures that nothing gives a value.
    RenderState state;
    bool animated_state;
    unsigned uses;    // Use bits; an animated property counts as USE_TIME.
    uint32_t sources; // Bit s is set when it samples Source s.
} Program;

// What a program's names are looked up in. Arenas here must have an `escape`.
typedef struct Binder {
    Program *program;
    const GlobalNames *names;
    const TextList *grab_names; // Those of the named grabs, by number.
    Arena *arena;
} Binder;

// The values that the program will be bound to for good. They borrow the binder.
KnownValues program_known_values(const Binder *binder);
bool program_bind(const Binder *binder, const ShaderVariant *compiled);
// Fills in a draw's stages and state, and tells the graph which targets it reads. False when memory runs out.
bool program_prepare_draw(const Program *program, Globals *globals, Graph *graph, Arena *arena, Draw *draw);

static inline bool program_samples(const Program *program, Source source) { return program->sources >> source & 1; }
bool program_reads(const Program *program, const char *name);
// Whether it replaces every pixel that it covers, whatever was there.
bool program_overwrites(const Program *program);
