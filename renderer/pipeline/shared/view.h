// View and projection matrices, as Unity makes them for Direct3D drawing into a texture: view space looks down -Z,
// clip y is negated, and depth runs from 1 at the near plane to 0 at the far one.
#pragma once

#include "renderer/pipeline/shared/globals.h"

typedef struct Lens {
    bool orthographic;
    float half_width, half_height; // At a distance of 1, unless it is orthographic.
    float near, far;
} Lens;

Lens camera_lens(const Scene *scene);
// `pose` takes the eye's frame, with +Z forward, to the world.
View view_through(Mat4 pose, Lens lens);
// Everything that it shows is at the far plane.
View view_of_sky(Mat4 pose, Lens lens);
// Graphics.Blit's: the square from (0, 0) to (1, 1) fills the picture.
View view_of_screen(void);
// The pose whose square picture, through a lens of 90 degrees, is one face of a cubemap.
Mat4 cube_face_pose(uint32_t face, Vec3 position);

CameraValues camera_values(Mat4 pose, Lens lens, uint32_t width, uint32_t height);

// Planes whose normals point inwards.
typedef struct Frustum {
    Vec4 planes[6];
    size_t count;
} Frustum;

// Without `has_near` it also holds all that lies before the near plane, as a sun's shadow casters may.
Frustum frustum_of(const View *view, bool has_near);
// False only when the box is sure to be outside.
bool frustum_meets(const Frustum *frustum, Bounds bounds);
