// What the rest of a load needs of prefabs, scene files and the Unity project that they are in.
#pragma once

#include "api/prefab/prefab.h"
#include "api/request/fields.h"
#include "api/staging/staging.h"

typedef struct Loader Loader;

// Each is NULL where the project has none.
typedef struct ProjectSettings {
    const char *folder; // Where its ProjectSettings folder is.
    const Datum *graphics, *quality, *urp;
    const File *pipeline_file;
    bool has_read_tags;
    const Datum *sorting_layers;
} ProjectSettings;

typedef struct UnityFiles {
    ProjectSettings project;
    PrefabLibrary prefabs;
    struct Placing *scene; // NULL without a scene file.
    TextList camera_names; // Of that scene, with the chosen one first.
    size_t entity_count;
    const float *to_linear;                                    // See read_colour_table.
    Table sprite_renderers;                                    // By node, for clips that change their sprites.
    Table files, documents, metas, meshes, materials, sprites; // So that each is found and loaded once.
} UnityFiles;

// project.c
// Finds the project around the request's files, and reads which pipeline it has. Before any shader is loaded.
bool load_project(Loader *loader);
// That project's ProjectSettings/NAME.asset, or NULL.
const File *project_settings_file(Loader *loader, const char *name);

// prefab_object.c
const Prefab *open_prefab(Loader *loader, const File *file);
// For staging, before the scene is built.
bool measure_prefab(Loader *loader, const Prefab *prefab, Subject *subject);
bool load_prefab_object(Loader *loader, const ObjectFields *fields, const Prefab *prefab, NodeId parent);

// scene_file.c
// Adds the request's `scene`, if it has one, to a Scene that has only its defaults.
bool load_scene_file(Loader *loader);

// stand_ins.c
// Whether only prefabs and scenes have brought a shader.
bool can_stand_in_for(const Loader *loader, const Shader *shader);
// If so, the error about it becomes a warning, plain materials replace those that have it, and it is destroyed.
bool stand_in_for(Loader *loader, const Shader *shader);
// The same for whichever the pipeline could not compile.
bool stand_in_for_failed_shader(Loader *loader);

// cameras.c
// False when there is no scene file, or it has no camera.
bool scene_file_camera(const Loader *loader, Camera *camera);

// volumes.c
// Once the scene is settled.
bool load_volumes(Loader *loader);
