#include "renderer/formats/human.h"

#include <ctype.h>
#include <stddef.h>

static const struct {
    const char *name;
    HumanBone parent;
    bool needed;
} BONES[HUMAN_FINGERS] = {
    [HUMAN_HIPS] = {"hips", HUMAN_HIPS, true},
    [HUMAN_SPINE] = {"spine", HUMAN_HIPS, true},
    [HUMAN_CHEST] = {"chest", HUMAN_SPINE},
    [HUMAN_UPPER_CHEST] = {"upperchest", HUMAN_CHEST},
    [HUMAN_NECK] = {"neck", HUMAN_UPPER_CHEST},
    [HUMAN_HEAD] = {"head", HUMAN_NECK, true},
    [HUMAN_JAW] = {"jaw", HUMAN_HEAD},
    [HUMAN_EYE] = {"eye", HUMAN_HEAD},
    [HUMAN_UPPER_LEG] = {"upperleg", HUMAN_HIPS, true},
    [HUMAN_LOWER_LEG] = {"lowerleg", HUMAN_UPPER_LEG, true},
    [HUMAN_FOOT] = {"foot", HUMAN_LOWER_LEG, true},
    [HUMAN_TOES] = {"toes", HUMAN_FOOT},
    [HUMAN_SHOULDER] = {"shoulder", HUMAN_UPPER_CHEST},
    [HUMAN_UPPER_ARM] = {"upperarm", HUMAN_SHOULDER, true},
    [HUMAN_LOWER_ARM] = {"lowerarm", HUMAN_UPPER_ARM, true},
    [HUMAN_HAND] = {"hand", HUMAN_LOWER_ARM, true},
};

// What follows a lower-case word at the start of a name, or NULL. Takes NULL.
static const char *after(const char *name, const char *word) {
    for (; name && *word; name++)
        if (*name != ' ' && tolower((unsigned char)*name) != *word++) return NULL;
    return name;
}

static bool names_bone(const char *name, HumanBone bone) {
    static const char *const FINGERS[] = {"thumb", "index", "middle", "ring", "little"};
    static const char *const JOINTS[] = {"proximal", "intermediate", "distal"};
    HumanBone left = human_left(bone);
    if (bone >= HUMAN_EYE) name = after(name, bone == left ? "left" : "right");
    if (left < HUMAN_FINGERS)
        name = after(name, BONES[left].name);
    else
        name = after(after(name, FINGERS[(left - HUMAN_FINGERS) / 3]), JOINTS[(left - HUMAN_FINGERS) % 3]);
    return name && !*name;
}

HumanBone human_bone_named(const char *name) {
    HumanBone bone = HUMAN_HIPS;
    while (bone < HUMAN_BONES && !names_bone(name, bone)) bone++;
    return bone;
}

HumanBone human_parent(HumanBone bone) {
    HumanBone left = human_left(bone);
    HumanBone parent = left < HUMAN_FINGERS ? BONES[left].parent : (left - HUMAN_FINGERS) % 3 ? left - 1 : HUMAN_HAND;
    return parent >= HUMAN_EYE ? parent + (bone - left) : parent;
}

bool human_map_is_whole(const HumanMap *map) {
    for (HumanBone bone = HUMAN_HIPS; bone < HUMAN_BONES; bone++)
        if (human_left(bone) < HUMAN_FINGERS && BONES[human_left(bone)].needed && !map->nodes[bone]) return false;
    return true;
}
