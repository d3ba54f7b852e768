// A model may be seen edge on or from behind, and a scene's camera may wait for a script to aim it. Then the camera
// goes to where more is in view.
#include "api/load/tile.h"

#include "renderer/scene/framing.h"

// Shares of the picture. A scene's own camera is left for much less.
static const float SLIGHT_MODEL = 0.05f, SLIGHT_SCENE = 0.002f;
static const float WORTH_MOVING = 2;

static void frame_from(Scene *scene, Bounds bounds, Vec3 rotation) {
    Camera *camera = &scene->camera;
    if (camera->node != NODE_WORLD)
        *camera =
            (Camera){.fov = CAMERA_DEFAULT.fov, .hidden_layers = camera->hidden_layers, .low_range = camera->low_range};
    camera->pivot = bounds_centre(bounds);
    camera->rotation = rotation;
    framing_place_camera(scene, bounds);
    framing_fit_clip_planes(scene, bounds);
    camera->rotation = rotation_towards(camera->position, camera->pivot);
    camera->start = mat4_pose(camera->position, camera->rotation, 1);
}

// So that the staged request gives the same picture.
static void record_view(const Camera *camera, CameraFields *fields) {
    FIELD_SET(fields, position, camera->position);
    FIELD_SET(fields, look_at, camera->pivot);
    FIELD_SET(fields, fov, camera->fov);
    FIELD_SET(fields, near, camera->near);
    FIELD_SET(fields, far, camera->far);
    FIELD_CLEAR(fields, orthographic_size);
}

static bool move_to(Tile *tile, Camera camera) {
    Loader *loader = tile->loader;
    loader->scene.camera = camera;
    record_view(&camera, &loader->staged.scene->camera);
    return loader_prepare(loader);
}

bool try_other_views(Tile *tile) {
    static const Vec3 VIEWS[] = {{50, 200, 0}, {30, 20, 0}, {15, 260, 0}, {15, 100, 0}, {-50, 200, 0}};
    Loader *loader = tile->loader;
    Scene *scene = &loader->scene;
    if (!scene->objects.count || subject_is_large(scene)) return true;
    if (!tile_judge(tile)) return false;
    Camera first = scene->camera, best = first;
    float slight = first.node == NODE_WORLD ? SLIGHT_MODEL : SLIGHT_SCENE;
    if (tile->seen.share >= slight) return true;
    Bounds bounds = framing_bounds(scene);
    bool has_moved = false;
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        Tile tried = *tile;
        frame_from(scene, bounds, VIEWS[i]);
        if (!tile_judge(&tried)) return false;
        if (tried.seen.share <= fmaxf(WORTH_MOVING * tile->seen.share, slight)) continue;
        *tile = tried;
        best = scene->camera;
        has_moved = true;
    }
    scene->camera = first;
    if (has_moved && first.node != NODE_WORLD)
        loader_warn(loader, "its camera sees next to nothing, so the scene is shown from another place");
    return !has_moved || move_to(tile, best);
}
