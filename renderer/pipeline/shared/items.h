// Splits a scene's objects into items, each of which is drawn with one material.
#pragma once

#include "renderer/pipeline/shared/plan.h"

// Fills in the pipeline's objects and items, all but their lights and programs.
void items_plan(Pipeline *pipeline);

// The first pass of this role that the material has not turned off, or -1.
int material_find_pass(const Material *material, PassRole role);
// The program for one of an item's passes; NULL for the pass -1.
const Program *item_program(Pipeline *pipeline, const Item *item, int pass, unsigned keywords);
// Whether any compiled program of its steps does.
bool item_samples(const Item *item, Source source);
bool item_casts(const Item *item);
// NULL for none.
const Lightmap *item_lightmap(const Scene *scene, const Item *item);
