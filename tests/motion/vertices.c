// usage: motion_vertices MODEL CLIP SECONDS...
// Writes, for each time, a count of vertices and then their places in the world, as binary floats.
#include "api/load/load.h"
#include "renderer/scene/snapshot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_file(const char *path, Buffer *content) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    char block[1 << 16];
    while (!feof(file) && !ferror(file)) buffer_append(content, block, fread(block, 1, sizeof block, file));
    return !fclose(file) && !content->failed;
}

static void write_vertices(const Scene *scene, double time) {
    jmp_buf escape;
    if (setjmp(escape)) return;
    Arena arena = {.limit = SIZE_MAX / 2, .escape = &escape};
    Snapshot snapshot = scene_snapshot(scene, time, &arena);
    Buffer points = {};
    for (size_t i = 0; i < scene->objects.count; i++) {
        const ObjectState *state = snapshot_object(&snapshot, &scene->objects.items[i]);
        for (size_t v = 0; v < state->mesh->vertex_count; v++) {
            Vec3 point = mat4_point(state->to_world, vec3_load(state->mesh->positions + 3 * v));
            buffer_append(&points, &point, sizeof(float[3]));
        }
    }
    fwrite(&(uint32_t){(uint32_t)(points.size / sizeof(float[3]))}, sizeof(uint32_t), 1, stdout);
    fwrite(points.bytes, 1, points.size, stdout);
    buffer_destroy(&points);
    arena_destroy(&arena);
}

int main(int count, char **words) {
    Buffer content = {};
    Error error = {};
    Request *request = request_create(NULL);
    if (count < 4 || !request || !read_file(words[1], &content))
        return fputs("usage: motion_vertices MODEL CLIP SECONDS...\n", stderr), 2;
    bool ready = request_add_upload(request, "mesh", basename(words[1]), &content, &error) &&
                 request_add_field(request, "animation.clip", words[2], &error) &&
                 request_add_field(request, "animation.loop", "false", &error) &&
                 request_add_field(request, "pose", "saved", &error) &&
                 request_add_field(request, "shader", "Unlit/Color", &error) && request_finish(request, &error);
    LoadedScene *loaded = ready ? load_scene(request, NULL, &error) : NULL;
    for (int i = 3; loaded && i < count; i++) write_vertices(loaded->scene, strtod(words[i], NULL));
    if (!loaded) fprintf(stderr, "%s\n", error.message);
    loaded_scene_destroy(loaded);
    request_release(request);
    return error.kind != ERROR_NONE;
}
