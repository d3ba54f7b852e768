// Everything that decides a picture but the time. It is plain data that owns nothing; renderer/pipeline draws it.
// Coordinates and Euler degrees are Unity's. Colours are as a .mat stores them, so in sRGB.
#pragma once

#include "renderer/base/cache/hash.h"
#include "renderer/formats/mesh.h"
#include "renderer/scene/material.h"

typedef struct Object {
    const Mesh *mesh;
    // One for each submesh, or NULL there to leave it out. As in Unity, any further ones redraw the last submesh.
    const Material *const *materials;
    size_t material_count;
    Vec3 position, rotation, scale;
    Vec3 spin; // Degrees a second, added to `rotation`.
    bool prop; // Scenery: framing ignores it, and the turntable leaves it still.
} Object;
#define OBJECT_DEFAULT ((Object){.scale = {1, 1, 1}})

typedef struct Camera {
    Vec3 position, rotation;
    float fov;               // Vertical, in degrees.
    float orthographic_size; // Half the height; 0 for perspective.
    float near, far;
    float orbit; // Degrees a second about the vertical through `pivot`.
    Vec3 pivot;
} Camera;
#define CAMERA_DEFAULT ((Camera){.position = {0, 1, -10}, .fov = 60, .near = 0.3f, .far = 1000})

typedef enum LightType { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT } LightType;

typedef struct Light {
    LightType type;
    Vec3 colour;
    float intensity;
    Vec3 position, rotation;
    float range;
    float angle; // A spot's whole cone, in degrees.
    bool shadows;
} Light;
// The light of a new Unity scene.
#define LIGHT_DEFAULT                                                                                                  \
    ((Light){.colour = {1, 244 / 255.f, 214 / 255.f},                                                                  \
             .intensity = 1,                                                                                           \
             .position = {0, 3, 0},                                                                                    \
             .rotation = {50, -30, 0},                                                                                 \
             .range = 10,                                                                                              \
             .angle = 30,                                                                                              \
             .shadows = true})

// A panorama or a skybox lights the scene. Behind any other kind, the default sky does.
typedef enum BackgroundKind {
    BACKGROUND_SKY,
    BACKGROUND_COLOUR,
    BACKGROUND_TRANSPARENT,
    BACKGROUND_PICTURE,  // `texture` covers the frame, cropped about its centre.
    BACKGROUND_PANORAMA, // `texture` is a 2D latitude-longitude picture, with +X at its centre as in Unity.
    BACKGROUND_SKYBOX,   // `material` draws it.
} BackgroundKind;

typedef struct Background {
    BackgroundKind kind;
    Vec4 colour; // An alpha below 1 leaves the picture partly transparent.
    const Texture *texture;
    const Material *material;
    // Of all that makes the panorama or skybox, so that scenes can share the light derived from it. Zero for none.
    Hash identity;
} Background;

typedef struct PostEffect {
    const Material *material;
    int pass; // As Graphics.Blit numbers them; -1 draws all in turn.
} PostEffect;

// Light above `threshold` spreads over its surroundings, before any `post`.
typedef struct Bloom {
    float intensity; // 0 is off.
    float threshold;
    float radius; // From 0 to 1: how much of the light goes far.
} Bloom;
#define BLOOM_DEFAULT ((Bloom){.intensity = 1, .threshold = 1, .radius = 0.7f})

typedef struct Scene {
    uint32_t width, height, samples;
    bool gamma;           // The project's colour space is gamma, not linear.
    double frame_seconds; // For unity_DeltaTime.
    LIST(Object) objects;
    LIST(Light) lights;
    Camera camera;
    // Seconds in which all objects but props turn once about the vertical through the camera's pivot; 0 for none.
    double turntable;
    bool has_ambient; // `ambient` replaces the sky's light and reflections.
    Vec3 ambient;
    Background background;
    LIST(PostEffect) post;
    Bloom bloom;
} Scene;

// Object to world.
Mat4 scene_object_pose(const Scene *scene, const Object *object, double time);
bool scene_object_moves(const Scene *scene, const Object *object);
// In the world, over all time.
Bounds scene_object_reach(const Scene *scene, const Object *object);
// Camera to world, with +Z forward.
Mat4 camera_pose(const Camera *camera, double time);
// The Euler degrees that face from one point to another.
Vec3 rotation_towards(Vec3 from, Vec3 to);
