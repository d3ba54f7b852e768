// Recognises a humanoid by its bones' names, as Mixamo, HumanIK, Biped, Blender, VRoid, Unreal and MMD give them.
#include "renderer/scene/avatar.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 96 };

// A name in lower case, with neither separators nor its side.
typedef struct BoneName {
    char letters[LONGEST_NAME];
    enum { SIDE_MIDDLE, SIDE_LEFT, SIDE_RIGHT } side;
} BoneName;

static bool is_word(const char *word, size_t length, const char *choices) {
    for (const char *at = choices; *at; at += strcspn(at, " "), at += *at == ' ')
        if (strcspn(at, " ") == length && !strncasecmp(at, word, length)) return true;
    return false;
}

// A word ends at a separator, where a capital follows a small letter, and where digits begin.
static size_t word_length(const char *word) {
    const unsigned char *at = (const unsigned char *)word + 1;
    if (!strncmp(word, "左", strlen("左")) || !strncmp(word, "右", strlen("右"))) return strlen("左");
    while ((isalnum(*at) || *at > 127) && !(isupper(*at) && (!isupper(at[-1]) || islower(at[1]))) &&
           !isdigit(*at) == !isdigit(at[-1]))
        at++;
    return (size_t)((const char *)at - word);
}

static BoneName simplify(const char *name) {
    BoneName result = {};
    size_t size = 0;
    for (const char *at = strrchr(name, ':') ? strrchr(name, ':') : name; *(at += strspn(at, " _-.:|"));) {
        size_t length = word_length(at);
        if (is_word(at, length, "l left 左"))
            result.side = SIDE_LEFT;
        else if (is_word(at, length, "r right 右"))
            result.side = SIDE_RIGHT;
        else if (!is_word(at, length, "jnt joint bone bind def jj"))
            for (size_t i = 0; i < length && size + 1 < LONGEST_NAME; i++)
                if (at[i] != '0' || (i + 1 == length && length == 1))
                    result.letters[size++] = (char)tolower((unsigned char)at[i]);
        at += length;
    }
    return result;
}

static bool ends_with_one_of(const char *letters, const char *choices) {
    size_t size = strlen(letters);
    for (size_t start = 0; start < size; start++)
        if (is_word(letters + start, size - start, choices)) return true;
    return false;
}

typedef struct Guess {
    Skeleton skeleton;
    const BoneName *names;
    const uint32_t *sizes; // Of each node's subtree.
    HumanMap *map;
} Guess;

static bool is_below(const Guess *guess, uint32_t node, uint32_t ancestor) {
    do node = guess->skeleton.items[node].parent;
    while (node > ancestor);
    return node == ancestor;
}

// Of those that fit, the one with the most below it, which passes over helpers, targets and meshes of the same name.
static uint32_t find(const Guess *guess, unsigned side, const char *endings, uint32_t below) {
    uint32_t best = 0;
    for (uint32_t node = below + 1; node < guess->skeleton.count; node++)
        if (guess->names[node].side == side && (!best || guess->sizes[node] > guess->sizes[best]) &&
            ends_with_one_of(guess->names[node].letters, endings) && is_below(guess, node, below))
            best = node;
    return best;
}

static uint32_t largest_child(const Guess *guess, uint32_t parent) {
    uint32_t best = 0;
    for (uint32_t node = parent + 1; parent && node < guess->skeleton.count; node++)
        if (guess->skeleton.items[node].parent == parent && (!best || guess->sizes[node] > guess->sizes[best]))
            best = node;
    return best;
}

static void find_fingers(const Guess *guess, unsigned side, uint32_t *nodes) {
    static const char *const FIRST[] = {
        "thumb1 thumbproximal thumba finger0 親指０", "index1 indexfinger1 indexproximal indexa finger1 人指１",
        "middle1 middlefinger1 mid1 middleproximal middlea finger2 中指１",
        "ring1 ringfinger1 ringproximal ringa finger3 薬指１",
        "pinky1 pinkyfinger1 little1 littlefinger1 littleproximal pinkya finger4 小指１"};
    for (size_t finger = 0; finger < COUNT_OF(FIRST) && nodes[HUMAN_HAND]; finger++) {
        uint32_t *joints = nodes + HUMAN_FINGERS + 3 * finger;
        joints[0] = find(guess, side, FIRST[finger], nodes[HUMAN_HAND]);
        for (int i = 1; i < 3; i++) joints[i] = largest_child(guess, joints[i - 1]);
    }
}

// `nodes` is indexed as for the left side. Each bone is looked for below the last one found.
static void find_side(const Guess *guess, unsigned side, uint32_t *nodes) {
    static const struct {
        HumanBone bone, below;
        const char *endings;
    } RULES[] = {
        {HUMAN_UPPER_LEG, HUMAN_BONES, "upleg upperleg legupper thigh leg hip 足"},
        {HUMAN_LOWER_LEG, HUMAN_UPPER_LEG, "leg leglower calf shin knee ひざ"},
        {HUMAN_FOOT, HUMAN_LOWER_LEG, "foot ankle 足首"},
        {HUMAN_TOES, HUMAN_FOOT, "toe toes toebase toe0 toe1 ball つま先"},
        {HUMAN_UPPER_ARM, HUMAN_BONES, "arm armupper 腕"},
        {HUMAN_LOWER_ARM, HUMAN_UPPER_ARM, "forearm lowerarm armlower elbow ひじ"},
        {HUMAN_HAND, HUMAN_LOWER_ARM, "hand wrist 手首"},
    };
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        uint32_t below = RULES[i].below == HUMAN_BONES ? 0 : nodes[RULES[i].below];
        if (below || RULES[i].below == HUMAN_BONES) nodes[RULES[i].bone] = find(guess, side, RULES[i].endings, below);
    }
    uint32_t above_arm = guess->skeleton.items[nodes[HUMAN_UPPER_ARM]].parent;
    if (guess->names[above_arm].side == side) nodes[HUMAN_SHOULDER] = above_arm;
    find_fingers(guess, side, nodes);
}

static uint32_t common_ancestor(const Guess *guess, uint32_t a, uint32_t b) {
    while (a != b) *(a > b ? &a : &b) = guess->skeleton.items[a > b ? a : b].parent;
    return a;
}

// The hips are where the legs meet the spine, and the chest is where the arms meet it. Between are up to three bones.
static void find_trunk(const Guess *guess) {
    uint32_t *nodes = guess->map->nodes;
    uint32_t top = common_ancestor(guess, nodes[HUMAN_UPPER_ARM], nodes[HUMAN_UPPER_ARM + HUMAN_RIGHT]);
    uint32_t hips = common_ancestor(
        guess, top, common_ancestor(guess, nodes[HUMAN_UPPER_LEG], nodes[HUMAN_UPPER_LEG + HUMAN_RIGHT]));
    uint32_t head = nodes[HUMAN_HEAD] = find(guess, SIDE_MIDDLE, "head 頭", hips),
             neck = find(guess, SIDE_MIDDLE, "neck neck1 首", hips);
    if (head && neck == top)
        top = guess->skeleton.items[top].parent; // A Biped's arms hang from its neck.
    else if (head && neck && is_below(guess, head, neck))
        nodes[HUMAN_NECK] = neck;
    nodes[HUMAN_HIPS] = hips;
    for (uint32_t node = top; node > hips; node = guess->skeleton.items[node].parent) {
        if (nodes[HUMAN_CHEST] && !nodes[HUMAN_UPPER_CHEST]) nodes[HUMAN_UPPER_CHEST] = nodes[HUMAN_CHEST];
        nodes[HUMAN_CHEST] = nodes[HUMAN_SPINE];
        nodes[HUMAN_SPINE] = node;
    }
}

static Vec3 position_of(Skeleton skeleton, uint32_t node) {
    Vec3 point = 0;
    for (;; node = skeleton.items[node].parent) {
        point = mat4_point(placement_matrix(skeleton.items[node].place), point);
        if (!node) return point;
    }
}

// Four-legged animals have the same names.
static bool stands_upright(Skeleton skeleton, const uint32_t *nodes) {
    Vec3 arms =
        position_of(skeleton, nodes[HUMAN_UPPER_ARM]) + position_of(skeleton, nodes[HUMAN_UPPER_ARM + HUMAN_RIGHT]);
    Vec3 legs =
        position_of(skeleton, nodes[HUMAN_UPPER_LEG]) + position_of(skeleton, nodes[HUMAN_UPPER_LEG + HUMAN_RIGHT]);
    return vec3_normalise(arms - legs).y > 0.8f;
}

bool human_map_guess(Skeleton skeleton, HumanMap *map, Arena *arena) {
    enum { FEWEST_NODES = 16 };
    if (skeleton.count < FEWEST_NODES) return false;
    BoneName *names = ARENA_NEW(arena, BoneName, skeleton.count);
    uint32_t *sizes = ARENA_NEW(arena, uint32_t, skeleton.count);
    for (size_t node = skeleton.count; node-- > 1;) {
        names[node] = simplify(skeleton.items[node].name);
        sizes[skeleton.items[node].parent] += ++sizes[node];
    }
    *map = (HumanMap){};
    Guess guess = {.skeleton = skeleton, .names = names, .sizes = sizes, .map = map};
    find_side(&guess, SIDE_LEFT, map->nodes);
    find_side(&guess, SIDE_RIGHT, map->nodes + HUMAN_RIGHT);
    find_trunk(&guess);
    return human_map_is_whole(map) && stands_upright(skeleton, map->nodes);
}
