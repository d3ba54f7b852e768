// Every limit on what a request may ask for, with its default. A row here is also a flag, `--max-NAME` with dashes.
#pragma once

#include "renderer/base/error.h"

#include <stdint.h>

#define MEBI (UINT64_C(1) << 20)

// X(field, flag, default, what it bounds)
#define LIMITS(X)                                                                                                      \
    X(body, "max-body", 256 * MEBI, "bytes in a request's body")                                                       \
    X(json_values, "max-json-values", 1000000, "values in a request's JSON or flat fields")                            \
    X(files, "max-files", 20000, "files in a request, bundles included")                                               \
    X(bundle, "max-bundle", 512 * MEBI, "bytes that a request's bundles unpack to")                                    \
    X(source, "max-source", 32 * MEBI, "bytes of a shader's source, with its includes")                                \
    X(passes, "max-passes", 512, "passes in a shader")                                                                 \
    X(keywords, "max-keywords", 4096, "keywords that a pass declares")                                                 \
    X(properties, "max-properties", 32768, "properties in a shader")                                                   \
    X(macro_tokens, "max-macro-tokens", 8000000, "tokens that a program's macros expand to")                           \
    X(nesting, "max-nesting", 256, "levels of nesting in a shader")                                                    \
    X(instructions, "max-instructions", 2000000, "instructions in a shader stage once its functions are inlined")      \
    X(graph_nodes, "max-graph-nodes", 50000, "nodes in a Shader Graph, counting a subgraph's for each use")            \
    X(texture_side, "max-texture-side", 8192, "pixels along a texture's side")                                         \
    X(triangles, "max-triangles", 4000000, "triangles in a mesh")                                                      \
    X(sound_samples, "max-sound-samples", 60000000, "samples in each channel of a sound")                              \
    X(pixels, "max-pixels", 8192 * UINT64_C(8192), "pixels in a frame")                                                \
    X(frames, "max-frames", 100000, "frames in an animation")                                                          \
    X(objects, "max-objects", 500000, "objects in a scene")                                                            \
    X(lights, "max-lights", 1024, "lights in a scene")                                                                 \
    X(particles, "max-particles", 1000000, "particles alive at once in a scene")                                       \
    X(list_items, "max-list-items", 1024, "materials in a list, or items of a list in flat fields")                    \
    X(child_memory, "max-child-memory", 2048 * MEBI, "bytes of memory to compile or decode one file")                  \
    X(child_seconds, "max-child-seconds", 30, "seconds to compile or decode one file")                                 \
    X(child_turns, "max-child-turns", 8, "requests compiling or decoding at once")                                     \
    X(memory, "max-memory", 4096 * MEBI, "bytes of memory for all requests in progress")                               \
    X(cache_memory, "max-cache-memory", 512 * MEBI, "bytes of compiled shaders and decoded files kept in memory")      \
    X(cache_disk, "max-cache-disk", 512 * MEBI, "bytes of compiled shaders kept on disk")                              \
    X(queue, "max-queue", 64, "requests waiting or rendering")                                                         \
    X(streams, "max-streams", 32, "live streams")                                                                      \
    X(previews, "max-previews", 64, "previews")                                                                        \
    X(projects, "max-projects", 256, "projects")                                                                       \
    X(connections, "max-connections", 4096, "open connections")                                                        \
    X(header_seconds, "max-header-seconds", 10, "seconds to send a request's headers")                                 \
    X(body_seconds, "max-body-seconds", 120, "seconds to send a request's body")

typedef struct Limits {
#define X(field, flag, value, meaning) uint64_t field;
    LIMITS(X)
#undef X
} Limits;

// Set at start-up, before any other thread runs.
extern Limits limits;

// True when `amount` is within the limit, which is a field of `limits`. Otherwise the error names the subject (such as
// a file), the amount, the limit and its flag.
bool limit_check(const uint64_t *limit, uint64_t amount, ErrorKind kind, const char *subject, Error *error);
