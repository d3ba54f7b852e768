// Which lights reach which objects.
#pragma once

#include "renderer/pipeline/shared/plan.h"

// Light falls about as 1 / (1 + LIGHT_FALLOFF r^2), where r is distance over range.
#define LIGHT_FALLOFF 25.f

// Fills in the pipeline's lights and each object's list of them.
void lights_plan(Pipeline *pipeline);
// At any time. Its bounds are widened by half, since a vertex shader may move vertices out of them.
bool light_reaches(const Light *light, const Object *object);
// By that formula, for a light at `position`.
float light_attenuation(const Light *light, Vec3 position, Vec3 point);

// As shaders get it, from a LightState's `glow`.
Vec4 light_colour(const Pipeline *pipeline, Vec4 glow);
// _WorldSpaceLightPos0: the way towards a directional light and 0, or another's position and 1.
Vec4 light_vector(const Light *light, Mat4 pose);
// From the world to a light's frame, with no translation.
Mat4 light_turn(Mat4 pose);
// From the world to a directional light's cookie, whose uv is in x and y.
Mat4 light_cookie_matrix(const Light *light, Mat4 pose);
