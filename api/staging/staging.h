// Turns a material request into a scene request, by laying it over a stage.
#pragma once

#include "api/staging/stage.h"
#include "renderer/base/maths/bounds.h"
#include "renderer/scene/material.h"

// What a material request is about.
typedef struct Subject {
    const RequestFields *request; // The user's, or with `is_made_for` one that has the project's choice of mesh.
    bool is_made_for;
    bool is_in_fog;           // The scene that wears it has fog.
    const Material *material; // NULL when it has several, or is only a model.
    bool is_own_shader;       // The user's shader, with no .mat to say how it should look.
    TextList pictures;        // The material's textures that have been given one.
    TextList keywords;        // All that it will most likely be drawn with.
    bool is_model, is_textured_model;
    bool faces_back; // It is made of sprites, which are seen along +Z.
    bool is_effect;  // It is mostly particle systems and lines.
    Bounds bounds;   // Of the mesh that the request names; empty when it names none.
} Subject;

typedef struct Staged {
    RequestFields *scene; // A scene request. Its camera may still need a place.
    Role role;
    const char *stage;   // Its name, which lives as long as the request; "" for a scene request.
    Vec3 view;           // The Euler degrees from which to frame the scene.
    float distance;      // How much farther than the nearest place that shows it all the camera stands.
    bool frames_subject; // The request is about one material on a mesh, all of which is to be in frame.
    bool faces_subject;  // A camera with only a position turns to the subject.
    bool is_effect;      // As the subject is. Loading then chooses the view, and may choose another background.
} Staged;

#define EFFECT_BACKGROUND "#1e2026"

// `subject` is ignored for a scene request, but for `is_model`: whether all of its objects are models.
// It blocks, since it may compile the subject. The arena must have an `escape`.
bool staging_resolve(const RequestFields *request, const Subject *subject, Arena *arena, Staged *staged, Error *error);
// Gives it a plain background, if it has the sky.
void staging_drop_sky(Staged *staged, Arena *arena);

// A file of a stage or an effect, by its exact name, or NULL.
const File *staging_file(const char *name);
// Whether it is one of Unity's, an effect's or a stage's.
bool shader_is_built_in(const File *file);
