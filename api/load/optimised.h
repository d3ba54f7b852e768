// "Optimize Game Objects" takes a model's bones out of its prefabs. Only the renderers and the exposed bones are left,
// as children of the Animator. These put the rest back, from the model that holds the Animator's avatar.
#pragma once

#include "api/load/unity.h"

// If the entity has such an Animator, adds the model's nodes below its own, which must be the scene's last.
void restore_bones(Placing *placing, const Entity *entity);
// The restored node that a child of such an Animator stands for. NODE_WORLD for any other entity.
NodeId restored_node(Placing *placing, const Entity *entity);
// As place_mesh_renderer. A skin that lists no bones follows the restored ones.
bool place_skinned_renderer(Placing *placing, const Element *renderer);
