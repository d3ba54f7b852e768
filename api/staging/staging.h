// Turns a material request into a scene request, by laying it over a stage.
//
// A stage is data: an effect's staging.json, or stage/NAME.json for a bare shader. Both have `request`, the defaults,
// and `props`. A bare shader's may also have `role`: "post" or "background" says that the material goes there, and not
// on the mesh; `exhibits`, objects that then take the mesh's place; and `distance`, as in Staged. Its props are laid
// out around a subject one unit across, at the origin and seen along +Z. Those marked `wall` give way to a background.
#pragma once

#include "renderer/base/maths/bounds.h"
#include "renderer/scene/material.h"

#include <cjson/cJSON.h>

typedef enum Role { ROLE_OBJECT, ROLE_POST, ROLE_BACKGROUND } Role;

// What a material request is about.
typedef struct Subject {
    const Material *material; // NULL when it has several, or is only a model.
    bool is_own_shader;       // The user's shader, with no .mat to say how it should look.
    TextList pictures;        // The material's textures that have been given one.
    TextList keywords;        // All that it will most likely be drawn with.
    bool is_model, is_textured_model;
    Bounds bounds; // Of the mesh that the request names; empty when it names none.
} Subject;

typedef struct Staged {
    cJSON *scene; // A scene request, for the caller to delete. Its camera may still need a place.
    Role role;
    const char *stage;  // Its name, which lives as long as the request; "" for a scene request.
    Vec3 view;          // The Euler degrees from which to frame the scene.
    float distance;     // How much farther than the nearest place that shows it all the camera stands.
    bool faces_subject; // A camera with only a position turns to the subject.
} Staged;

// `subject` is ignored for a scene request, but for `is_model`: whether all of its objects are models.
// It blocks, since it may compile the subject.
bool staging_resolve(const cJSON *request, const Subject *subject, Staged *staged, Error *error);

// An effect's staging.json, for the caller to delete. An unknown name is an error that suggests the nearest.
cJSON *staging_of_effect(const char *name, Error *error);
// A file of a stage or an effect, by its exact name, or NULL.
const File *staging_file(const char *name);
// Whether it is one of Unity's, an effect's or a stage's.
bool shader_is_built_in(const File *file);
