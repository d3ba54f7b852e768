// Splits a scene's objects into items, each of which is drawn with one material.
#pragma once

#include "renderer/pipeline/shared/plan.h"

// Fills in the pipeline's objects and items, all but their programs.
void items_plan(Pipeline *pipeline);

// The first pass of this role that the material has not turned off, or -1.
int material_find_pass(const Material *material, PassRole role);
// The program for one of an item's passes; NULL for the pass -1.
const Program *item_program(Pipeline *pipeline, const Item *item, int pass, unsigned keywords);
