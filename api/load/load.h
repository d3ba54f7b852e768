// From a finished request to a scene that can be drawn: stages it, decodes its files and compiles its shaders.
#pragma once

#include "api/request/request.h"

#include <stdatomic.h>

typedef struct Scene Scene;
typedef struct Pipeline Pipeline;

// Nothing in it changes after loading, so any number of frames may be drawn from it at once.
typedef struct LoadedScene {
    const Scene *scene;
    const Pipeline *pipeline;
    // Where Unity too would carry on. Each is one line, which may hold any bytes from users' files.
    const char *const *warnings;
    size_t warning_count;
    const char *found_material; // The .mat that `find_material` chose, or NULL.
    const char *holds;          // For a file that has nothing to draw, what it has instead, in words. Else NULL.
    Encoding encoding;          // The request's, with `transparent` settled now that the background is known.
    // False when the scene looks the same at every time.
    bool animated;
    bool depends_on_start; // The same request at another `time` might have loaded differently.
    size_t memory;         // Bytes of the textures and meshes that it holds.
    double decode_seconds, compile_seconds;
} LoadedScene;

// It blocks, so call it on a loader thread. Setting `*cancel` (the pointer may be NULL) to an ErrorKind makes it give
// up between steps. With `strict`, the first warning is an ERROR_CONTENT. The result keeps what it needs of the
// request.
LoadedScene *load_scene(Request *request, const atomic_int *cancel, Error *error);
void loaded_scene_destroy(LoadedScene *loaded);
