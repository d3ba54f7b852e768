// A humanoid's skeleton, measured in its T-pose so that poses can pass from one humanoid to another.
//
// Each bone has a frame with x along it, and a neutral frame where Unity's muscles are zero. A pose gives each bone's
// frame against the neutral one, as its parent has carried that. All of it is in the space of the skeleton's root.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/maths/quaternion.h"
#include "renderer/formats/human.h"

typedef struct SkeletonNode {
    const char *name;
    uint32_t parent; // Below its own index, but for the root, which is node 0.
    Placement place;
} SkeletonNode;
typedef LIST(SkeletonNode) Skeleton;

// A bone, or a node above one.
typedef struct Joint {
    uint32_t node, parent; // In the skeleton; among the joints.
    HumanBone bone;        // Or HUMAN_BONES.
    Placement place;       // In the T-pose.
} Joint;

typedef struct Avatar {
    LIST(Joint) joints;             // Parents first. The first is the root.
    uint32_t joint_of[HUMAN_BONES]; // 0 for a bone that it lacks.
    Vec4 rests[HUMAN_BONES];        // Each bone's own rotation in the T-pose.
    Vec4 frames[HUMAN_BONES], neutrals[HUMAN_BONES];
    Vec4 body;    // The way that its trunk faces in the T-pose.
    float height; // Of its centre of mass.
} Avatar;

typedef struct HumanPose {
    uint64_t bones; // A bit for each that it turns. Others stay as they are.
    Vec4 turns[HUMAN_BONES];
    bool places_body;
    Vec3 centre;   // Of mass, in the avatar's heights.
    Vec4 rotation; // Of the trunk.
    bool mirrored; // Left and right are to change places.
} HumanPose;

// The map must be whole. Unless `is_t_pose`, limbs are first straightened into one. The arena must have its `escape`.
// NULL when the bones do not hang from each other as a human's do.
const Avatar *avatar_create(Skeleton skeleton, const HumanMap *map, bool is_t_pose, Arena *arena);

// `places` has one for each joint, in its parent's frame. `room` has as many, and is scratch.
HumanPose avatar_read_pose(const Avatar *avatar, const Placement *places, Placement *room);
// Changes bones' rotations, and the position of the hips. The root's place is taken to be the T-pose's.
void avatar_take_pose(const Avatar *avatar, const HumanPose *pose, Placement *places, Placement *room);

// Arms down, with elbows and fingers a little bent.
HumanPose avatar_relaxed_pose(const Avatar *avatar);
// Whether both arms are held out straight, as in a T-pose or an A-pose.
bool avatar_spreads_arms(const Avatar *avatar, const Placement *places, Placement *room);

// bone_names.c. Finds the bones by the names that common tools give them. False unless they make a whole humanoid that
// stands upright.
bool human_map_guess(Skeleton skeleton, HumanMap *map, Arena *arena);
