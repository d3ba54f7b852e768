// Reflection probes: which serve each object, and how each is drawn for an Environment to be made of it.
#pragma once

#include "renderer/pipeline/shared/shot.h"

// Fills in the pipeline's probes, and each object's.
void probes_assign(Pipeline *pipeline);
bool probes_project_boxes(const ObjectPlan *object);
// Once the objects' programs are compiled: says which probes are wanted, and asks for their programs.
bool probes_plan(Pipeline *pipeline, Error *error);
// The one that stands in for the sky's reflections, or NULL.
const ProbePlan *probe_of_open_air(const Pipeline *pipeline);

// Draws a probe as it is at time 0. `sky` and `probes` are as in a Shot.
Target *probe_record_capture(Recorder *recorder, const ProbePlan *plan, const Environment *sky,
                             const Environment *const *probes);
