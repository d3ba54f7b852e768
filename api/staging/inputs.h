// What a material's compiled code really reads, includes and all.
#pragma once

#include "renderer/scene/material.h"

typedef struct Inputs {
    bool main_texture, main_texel_size;
    bool blit_texture; // What URP gives to an image effect.
    bool scene;        // The camera's depth, normals or opaque picture.
    bool depth, opaque_picture;
    bool normals, coordinates;
    bool waves; // The vertex stage reads the time or a texture.
    bool discards;
    bool primitives; // It has a geometry or tessellation stage.
} Inputs;

// Whether an object is drawn with this pass under any lights.
bool pass_is_always_drawn(const ShaderPass *pass);
// Takes those passes as far as IR, which the frame then finds in the cache. A fault in their source is left for the
// frame to report, since it may use other keywords.
bool inputs_find(const Material *material, TextList keywords, Inputs *inputs, Error *error);
// In the same way, the shape of a texture. It is left alone when none of that name is read.
bool inputs_find_shape(const Material *material, TextList keywords, const char *name, TextureShape *shape,
                       Error *error);

typedef struct NamedInput {
    const char *name;
    const Uniform *uniform; // One of these is NULL.
    const TextureSlot *texture;
} NamedInput;
typedef LIST(NamedInput) InputList;

// In the same way, every uniform and texture, once. They last as long as the shader.
bool inputs_list(const Material *material, TextList keywords, Arena *arena, InputList *inputs, Error *error);
