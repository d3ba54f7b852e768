// Model files: importing one as its .meta file says, adding it to the scene, and what its slots wear.
#pragma once

#include "api/load/motion.h"

struct LoadedModel {
    const File *file;
    const Model *asset;
    const Datum *importer; // The ModelImporter of its .meta file, or NULL.
    ModelOptions options;
    const Material **materials; // For each slot, once load_slot_material has been asked.
};

// models.c
// `flags` may have those of ModelFlag that are not Unity's. A file is loaded once for each choice of them.
const LoadedModel *load_model(Loader *loader, const File *file, uint32_t flags);
// Adds the model's nodes below a parent, and returns the first. The model's node i is that plus i.
NodeId add_model_nodes(Loader *loader, const LoadedModel *model, NodeId parent);
// All but its root, for which the scene's last node stands.
void add_model_descendants(Loader *loader, const LoadedModel *model, NodeId root);
// The object that a node with a mesh draws, without its materials. `first` is as add_model_nodes returned it.
Object model_object(Loader *loader, const Model *model, uint32_t index, NodeId first);
// For inspect, unless something came before it.
void note_model_contents(Loader *loader, const Model *model);
// The ModelImporter of its .meta file. NULL when there is none, or with an error.
const Datum *find_model_importer(Loader *loader, const File *file);
// What its .meta file says of its rig.
bool model_is_humanoid(const LoadedModel *model);
UnityReference model_avatar_source(const LoadedModel *model);
// Of its meshes' boxes, as it was saved.
Bounds model_bounds(Loader *loader, const Model *model);
void note_subtree_contents(Loader *loader, Subtree tree, TextList slots);

// slots.c
// What a slot wears unless something says otherwise: the project's .mat for it, or else the model's own look.
const Material *load_slot_material(Loader *loader, const LoadedModel *model, uint32_t slot);
// That .mat, or NULL.
const File *find_slot_material(Loader *loader, const LoadedModel *model, const ModelSlot *slot);
// For load_material: dresses a material that has named no .mat, and perhaps no shader.
bool dress_for_slot(Loader *loader, LoadedMaterial *loaded, const LoadedModel *model, const ModelSlot *slot);
