// The bones of a humanoid, as Unity and VRM both have them. A parent comes before its children.
#pragma once

#include <stdint.h>

enum { HUMAN_FINGER_BONES = 15 }; // Three each for the thumb, index, middle, ring and little fingers.

typedef enum HumanBone {
    HUMAN_HIPS,
    HUMAN_SPINE,
    HUMAN_CHEST,
    HUMAN_UPPER_CHEST,
    HUMAN_NECK,
    HUMAN_HEAD,
    HUMAN_JAW,
    // The left side.
    HUMAN_EYE,
    HUMAN_UPPER_LEG,
    HUMAN_LOWER_LEG,
    HUMAN_FOOT,
    HUMAN_TOES,
    HUMAN_SHOULDER,
    HUMAN_UPPER_ARM,
    HUMAN_LOWER_ARM,
    HUMAN_HAND,
    HUMAN_FINGERS,
    HUMAN_LEFT_END = HUMAN_FINGERS + HUMAN_FINGER_BONES,
    // Add this to a bone of the left side for the same on the right.
    HUMAN_RIGHT = HUMAN_LEFT_END - HUMAN_EYE,
    HUMAN_BONES = HUMAN_LEFT_END + HUMAN_RIGHT,
} HumanBone;

// The node that is each bone. 0, which is always a root and never a bone, stands for none.
typedef struct HumanMap {
    uint32_t nodes[HUMAN_BONES];
} HumanMap;

// By Unity's name or VRM 0's, in any letter case and with or without spaces. HUMAN_BONES when there is none.
HumanBone human_bone_named(const char *name);
// The left-hand bone for one on the right, and any other itself.
static inline HumanBone human_left(HumanBone bone) { return bone >= HUMAN_LEFT_END ? bone - HUMAN_RIGHT : bone; }
// The hips are their own.
HumanBone human_parent(HumanBone bone);
// Whether it has the bones that every humanoid needs: hips, spine, head, arms, hands, legs and feet.
bool human_map_is_whole(const HumanMap *map);
