// What a prepared pipeline does with one material: enough to guess whether it shows, or to say why it does not.
#pragma once

#include "renderer/pipeline/pipeline.h"

typedef struct MaterialUsage {
    // Each is true if it holds for any pass that the camera draws.
    bool is_drawn;
    bool colours;      // It may write colour,
    bool stands_alone; // and needs no other object's stencil or depth to do so,
    bool overwrites;   // and always does.
    bool needs_stencil;
    bool is_foreign;    // It is not from a shader that comes with the program.
    bool may_displace;  // It is not seen to leave the mesh as it is.
    bool vertices_move; // A stage before the rasteriser reads the time.
    // Uniforms and textures that it reads, but that nothing declares or sets. Only the first few are kept.
    const char *unset[16];
    size_t unset_count;
} MaterialUsage;

// The names last as long as the material's shader.
MaterialUsage pipeline_usage(const Pipeline *pipeline, const Material *material);
