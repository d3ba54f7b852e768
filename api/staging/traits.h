// Guesses what a bare shader is for, from its tags, its state and what the compiler found in it.
#pragma once

#include "api/staging/staging.h"

// Whether it chooses a mesh or says how to place one.
bool traits_request_has_object(const RequestFields *request);
// The name of the stage that shows the subject best, or NULL with an error.
const char *traits_choose_stage(const RequestFields *request, const Subject *subject, Error *error);
// The built-in mesh for a stage that has none of its own.
const char *traits_choose_mesh(const RequestFields *request, const Subject *subject);
// For one that lights in bands: how far round from the camera the light must be for the band to cross a ball. Else 0.
float traits_toon_light_angle(const Subject *subject);
// Whether it is drawn before the sky and leaves no depth, so that the sky would be drawn over it. Takes NULL.
bool traits_sky_would_cover(const Material *material);
// The least value in the stencil that lets it draw: 0 unless it needs another object's mark.
int traits_stencil_mark(const Subject *subject);
// Whether it draws only back faces, as the hull of an outline does.
bool traits_is_inside_out(const Subject *subject);
// Whether it has a geometry or tessellation stage.
bool traits_remakes_primitives(const Subject *subject);
bool traits_grabs(const Subject *subject);
// Whether it is drawn for what it leaves in the stencil or the depth buffer.
bool traits_is_mask(const Subject *subject);
// The sample that suits a texture whose default would hide what the shader does, or NULL.
const char *traits_choose_sample(const Shader *shader, const ShaderProperty *property);

bool subject_has_picture(const Subject *subject, const char *property);
bool property_is_main_texture(const ShaderProperty *property);
bool property_is_normal_map(const ShaderProperty *property);
