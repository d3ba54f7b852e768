// Shows motion that has no mesh of its own.
#pragma once

#include "api/load/models.h"

// The request, or for a model that is only motion, a copy in which something plays that. NULL with an error.
const RequestFields *choose_performer(Loader *loader, const RequestFields *given);
// Draws a stick from each node of the last subtree to its parent.
bool add_bones(Loader *loader, Subtree tree);
