// The frames, neutral turns and masses here were measured in Avatars that Unity saved.
#include "renderer/scene/avatar.h"

// For the middle and the left side.
typedef struct BoneShape {
    Vec3 x, z;    // Its frame: x where no bone follows it, and what z lies nearest to.
    Vec3 neutral; // The turn from that to the neutral frame, as the x, y and z of a quaternion whose w is 1.
    float mass;
    bool is_fixed; // Its x is that whatever follows it.
} BoneShape;

// clang-format off
static const BoneShape SHAPES[HUMAN_LEFT_END] = {
    [HUMAN_HIPS] =        {{0, 1, 0},  {-1, 0, 0}, {},                    12},
    [HUMAN_SPINE] =       {{0, 1, 0},  {-1, 0, 0}, {},                    2.5f},
    [HUMAN_CHEST] =       {{0, 1, 0},  {-1, 0, 0}, {},                    12},
    [HUMAN_UPPER_CHEST] = {{0, 1, 0},  {-1, 0, 0}, {},                    12},
    [HUMAN_NECK] =        {{0, 1, 0},  {-1, 0, 0}, {},                    1},
    [HUMAN_HEAD] =        {{0, 1, 0},  {-1, 0, 0}, {},                    4,    true},
    [HUMAN_JAW] =         {{0, 0, 1},  {1, 0, 0},  {0.09f, 0, 0},         0,    true},
    [HUMAN_EYE] =         {{0, 0, 1},  {1, 0, 0},  {},                    0,    true},
    [HUMAN_UPPER_LEG] =   {{0, -1, 0}, {1, 0, 0},  {-0.268f, 0, 0},       10},
    [HUMAN_LOWER_LEG] =   {{0, -1, 0}, {1, 0, 0},  {0.839f, 0, 0},        4},
    [HUMAN_FOOT] =        {{0, -1, 0}, {1, 0, 0},  {},                    0.8f, true},
    [HUMAN_TOES] =        {{0, 0, 1},  {1, 0, 0},  {},                    0.2f, true},
    [HUMAN_SHOULDER] =    {{-1, 0, 0}, {0, 0, 1},  {},                    0.5f},
    [HUMAN_UPPER_ARM] =   {{-1, 0, 0}, {0, 0, 1},  {0, 0.268f, 0.364f},   2},
    [HUMAN_LOWER_ARM] =   {{-1, 0, 0}, {0, 1, 0},  {0, 0.839f, 0},        1.5f},
    [HUMAN_HAND] =        {{-1, 0, 0}, {0, 0, 1},  {},                    0.5f},
    {{-1, 0, 1}, {0, 1, 0}, {0, 0.125f, 0.125f}}, {{-1, 0, 1}, {0, 1, 0}, {0, -0.2f, 0}}, {{-1, 0, 1}, {0, 1, 0}, {0, -0.2f, 0}},
    {{-1, 0, 0}, {0, 0, 1}, {0, 0.08f, 0.3f}},    {{-1, 0, 0}, {0, 0, 1}, {0, 0, 0.33f}}, {{-1, 0, 0}, {0, 0, 1}, {0, 0, 0.33f}},
    {{-1, 0, 0}, {0, 0, 1}, {0, 0.04f, 0.3f}},    {{-1, 0, 0}, {0, 0, 1}, {0, 0, 0.33f}}, {{-1, 0, 0}, {0, 0, 1}, {0, 0, 0.33f}},
    {{-1, 0, 0}, {0, 0, 1}, {0, -0.04f, 0.3f}},   {{-1, 0, 0}, {0, 0, 1}, {0, 0, 0.33f}}, {{-1, 0, 0}, {0, 0, 1}, {0, 0, 0.33f}},
    {{-1, 0, 0}, {0, 0, 1}, {0, -0.08f, 0.3f}},   {{-1, 0, 0}, {0, 0, 1}, {0, 0, 0.33f}}, {{-1, 0, 0}, {0, 0, 1}, {0, 0, 0.33f}},
};
// clang-format on

static Vec4 mirror(Vec4 q) { return q * vec4(1, -1, -1, 1); }
static Vec3 on_side(Vec3 left, HumanBone bone) { return bone >= HUMAN_LEFT_END ? left * vec3(-1, 1, 1) : left; }
static HumanBone opposite(HumanBone bone) {
    return bone < HUMAN_EYE ? bone : bone < HUMAN_LEFT_END ? bone + HUMAN_RIGHT : bone - HUMAN_RIGHT;
}

// Into the root's space. As in Unity's animation, scales stay along each node's own axes.
static void spread(const Avatar *avatar, const Placement *places, Placement *whole) {
    whole[0] = avatar->joints.items[0].place;
    for (size_t i = 1; i < avatar->joints.count; i++) {
        Placement parent = whole[avatar->joints.items[i].parent],
                  own = places ? places[i] : avatar->joints.items[i].place;
        whole[i] = (Placement){.position = parent.position + quat_rotate(parent.rotation, parent.scale * own.position),
                               .rotation = quat_multiply(parent.rotation, own.rotation),
                               .scale = parent.scale * own.scale};
    }
}

// The next bone along the same limb or the spine, or HUMAN_BONES.
static HumanBone next_bone(const Avatar *avatar, HumanBone bone) {
    for (HumanBone next = bone + 1; next < HUMAN_BONES && human_parent(next) == next - 1; next++) {
        if (human_left(next) == HUMAN_FINGERS || next == HUMAN_JAW) break;
        if (avatar->joint_of[next]) return next;
    }
    return HUMAN_BONES;
}

static Vec3 position_of(const Avatar *avatar, const Placement *whole, HumanBone bone) {
    return whole[avatar->joint_of[bone]].position;
}

static Vec3 between_sides(const Avatar *avatar, const Placement *whole, HumanBone left) {
    return (position_of(avatar, whole, left) + position_of(avatar, whole, left + HUMAN_RIGHT)) / 2;
}

static Vec3 direction_of(const Avatar *avatar, const Placement *whole, HumanBone bone) {
    Vec3 usual = vec3_normalise(on_side(SHAPES[human_left(bone)].x, bone));
    HumanBone from = bone, to = next_bone(avatar, bone);
    if (!avatar->joint_of[bone] || SHAPES[human_left(bone)].is_fixed) return usual;
    if (to == HUMAN_BONES) from = human_parent(to = bone); // Hands and fingertips carry on from their parents.
    if (!avatar->joint_of[from]) return usual;
    return vec3_normalise_or(position_of(avatar, whole, to) - position_of(avatar, whole, from), usual);
}

static Vec4 frame_from(Vec3 x, Vec3 near_z) {
    Vec3 y = vec3_normalise(vec3_cross(near_z, x));
    return quat_from_axes(x, y, vec3_cross(x, y));
}

static Vec4 trunk_rotation(const Avatar *avatar, const Placement *whole) {
    Vec3 up =
        vec3_normalise(between_sides(avatar, whole, HUMAN_UPPER_ARM) - between_sides(avatar, whole, HUMAN_UPPER_LEG));
    Vec3 right =
        position_of(avatar, whole, HUMAN_UPPER_ARM + HUMAN_RIGHT) - position_of(avatar, whole, HUMAN_UPPER_ARM) +
        position_of(avatar, whole, HUMAN_UPPER_LEG + HUMAN_RIGHT) - position_of(avatar, whole, HUMAN_UPPER_LEG);
    Vec3 front = vec3_normalise(vec3_cross(right, up));
    return quat_from_axes(vec3_cross(up, front), up, front);
}

static Vec3 bone_centre(const Avatar *avatar, const Placement *whole, HumanBone bone) {
    Vec3 own = position_of(avatar, whole, bone);
    HumanBone next = next_bone(avatar, bone);
    if (bone == HUMAN_HIPS)
        return (own + 2 * between_sides(avatar, whole, HUMAN_UPPER_LEG)) / 3 +
               (position_of(avatar, whole, HUMAN_SPINE) - own) / 3;
    if (next == HUMAN_BONES || SHAPES[human_left(bone)].is_fixed) return own;
    if (bone >= HUMAN_NECK || next < HUMAN_NECK) return (own + position_of(avatar, whole, next)) / 2;
    bool has_shoulders = avatar->joint_of[HUMAN_SHOULDER] && avatar->joint_of[HUMAN_SHOULDER + HUMAN_RIGHT];
    if (next != HUMAN_NECK || !has_shoulders) return (own + 2 * between_sides(avatar, whole, HUMAN_UPPER_ARM)) / 3;
    return (own + position_of(avatar, whole, next) + 2 * between_sides(avatar, whole, HUMAN_SHOULDER)) / 4;
}

// A missing bone's mass goes to the one above it.
static Vec3 centre_of_mass(const Avatar *avatar, const Placement *whole) {
    Vec3 sum = 0;
    float total = 0;
    for (HumanBone bone = HUMAN_HIPS; bone < HUMAN_BONES; bone++) {
        float mass = SHAPES[human_left(bone)].mass;
        HumanBone bearer = bone;
        while (!avatar->joint_of[bearer]) bearer = human_parent(bearer);
        if (mass > 0) sum += bone_centre(avatar, whole, bearer) * mass;
        total += mass;
    }
    return sum / total;
}

static void add_joints(Avatar *avatar, Skeleton skeleton, const HumanMap *map, Arena *arena) {
    uint32_t *joints = ARENA_NEW(arena, uint32_t, skeleton.count);
    for (HumanBone bone = HUMAN_HIPS; bone < HUMAN_BONES; bone++)
        for (uint32_t node = map->nodes[bone]; node && !joints[node]; node = skeleton.items[node].parent)
            joints[node] = 1;
    for (uint32_t node = 0; node < skeleton.count; node++) {
        if (node && !joints[node]) continue;
        joints[node] = (uint32_t)avatar->joints.count;
        *LIST_PUSH(arena, avatar->joints) = (Joint){.node = node,
                                                    .parent = joints[skeleton.items[node].parent],
                                                    .bone = HUMAN_BONES,
                                                    .place = skeleton.items[node].place};
    }
    for (HumanBone bone = HUMAN_HIPS; bone < HUMAN_BONES; bone++) {
        Joint *joint = &avatar->joints.items[joints[map->nodes[bone]]];
        if (!map->nodes[bone] || joint->bone != HUMAN_BONES) continue;
        joint->bone = bone;
        avatar->joint_of[bone] = joints[map->nodes[bone]];
    }
}

// Every bone must be below the hips, so that moving them moves the body.
static bool hangs_together(const Avatar *avatar) {
    HumanMap found;
    for (HumanBone bone = HUMAN_HIPS; bone < HUMAN_BONES; bone++) {
        uint32_t joint = found.nodes[bone] = avatar->joint_of[bone];
        while (joint > avatar->joint_of[HUMAN_HIPS]) joint = avatar->joints.items[joint].parent;
        if (found.nodes[bone] && joint != avatar->joint_of[HUMAN_HIPS]) return false;
    }
    return human_map_is_whole(&found);
}

// Turns a joint as seen from the root.
static void turn_joint(Avatar *avatar, uint32_t index, Vec4 turn, Placement *whole) {
    Joint *joint = &avatar->joints.items[index];
    Vec4 parent = index ? whole[joint->parent].rotation : QUAT_IDENTITY;
    joint->place.rotation = quat_multiply(quat_inverse(parent), quat_multiply(turn, whole[index].rotation));
    spread(avatar, NULL, whole);
}

// A limb that is nearly in line is left as its author had it.
static void enforce_t_pose(Avatar *avatar, Placement *whole) {
    static const HumanBone LIMBS[] = {HUMAN_UPPER_ARM, HUMAN_LOWER_ARM, HUMAN_UPPER_LEG, HUMAN_LOWER_LEG};
    for (size_t i = 0; i < 2 * COUNT_OF(LIMBS); i++) {
        HumanBone bone = LIMBS[i / 2] + i % 2 * HUMAN_RIGHT;
        Vec3 now = direction_of(avatar, whole, bone), wanted = on_side(SHAPES[LIMBS[i / 2]].x, bone);
        double slack = LIMBS[i / 2] < HUMAN_SHOULDER ? 15 : 5;
        if (vec3_dot(now, wanted) < maths_cos_degrees(slack))
            turn_joint(avatar, avatar->joint_of[bone], quat_between(now, wanted), whole);
    }
}

// Frames are set out for a body that faces +Z.
static void face_forwards(Avatar *avatar, Placement *whole) {
    Vec3 front = quat_rotate(trunk_rotation(avatar, whole), vec3(0, 0, 1));
    float quarters = (float)round(maths_atan2(front.x, front.z) * 2 / MATHS_PI);
    turn_joint(avatar, 0, quat_from_turn(vec3(0, -90 * quarters, 0)), whole);
}

const Avatar *avatar_create(Skeleton skeleton, const HumanMap *map, bool is_t_pose, Arena *arena) {
    Avatar *avatar = ARENA_NEW(arena, Avatar, 1);
    add_joints(avatar, skeleton, map, arena);
    if (!hangs_together(avatar)) return NULL;
    Placement *whole = ARENA_NEW(arena, Placement, avatar->joints.count);
    spread(avatar, NULL, whole);
    face_forwards(avatar, whole);
    if (!is_t_pose) enforce_t_pose(avatar, whole);
    for (HumanBone bone = HUMAN_HIPS; bone < HUMAN_BONES; bone++) {
        const BoneShape *shape = &SHAPES[human_left(bone)];
        Vec4 neutral = quat_normalise(vec3_extend(shape->neutral, 1));
        avatar->rests[bone] = whole[avatar->joint_of[bone]].rotation;
        avatar->frames[bone] = frame_from(direction_of(avatar, whole, bone), shape->z);
        avatar->neutrals[bone] =
            quat_multiply(bone >= HUMAN_LEFT_END ? mirror(neutral) : neutral, avatar->frames[bone]);
    }
    avatar->body = trunk_rotation(avatar, whole);
    float centre = centre_of_mass(avatar, whole).y, above_feet = centre - between_sides(avatar, whole, HUMAN_FOOT).y;
    avatar->height = centre > above_feet * 0.9f ? centre : above_feet; // Some skeletons have their hips at the origin.
    return avatar->height > 0 && isfinite(avatar->height) ? avatar : NULL;
}

// ---- Poses. A bone's "change" is how it has turned since the T-pose, seen from the root.

static void find_changes(const Avatar *avatar, const Placement *whole, Vec4 changes[HUMAN_BONES]) {
    for (HumanBone bone = HUMAN_HIPS; bone < HUMAN_BONES; bone++)
        changes[bone] = avatar->joint_of[bone]
                            ? quat_multiply(whole[avatar->joint_of[bone]].rotation, quat_inverse(avatar->rests[bone]))
                            : changes[human_parent(bone)];
}

static Vec4 relative(Vec4 from, Vec4 to) { return quat_multiply(quat_inverse(from), to); }

// The part of a rotation that is about an axis, taken first.
static Vec4 twist_of(Vec4 q, Vec3 axis) { return quat_normalise(vec3_extend(axis * vec3_dot(q.xyz, axis), q.w)); }

static Vec3 axis_of(const Avatar *avatar, HumanBone bone) { return quat_rotate(avatar->frames[bone], vec3(1, 0, 0)); }

// `change` is against its parent's.
static void set_turn(const Avatar *avatar, HumanPose *pose, HumanBone bone, Vec4 change) {
    pose->bones |= UINT64_C(1) << bone;
    pose->turns[bone] = relative(avatar->neutrals[bone], quat_multiply(change, avatar->frames[bone]));
}

// Wrists and ankles do not twist: the limb above them does.
HumanPose avatar_read_pose(const Avatar *avatar, const Placement *places, Placement *room) {
    static const HumanBone LOWER[] = {HUMAN_LOWER_ARM, HUMAN_LOWER_LEG, HUMAN_LOWER_ARM + HUMAN_RIGHT,
                                      HUMAN_LOWER_LEG + HUMAN_RIGHT};
    Vec4 changes[HUMAN_BONES];
    spread(avatar, places, room);
    find_changes(avatar, room, changes);
    for (size_t i = 0; i < COUNT_OF(LOWER); i++) {
        Vec4 end = relative(changes[LOWER[i]], changes[LOWER[i] + 1]);
        changes[LOWER[i]] = quat_multiply(changes[LOWER[i]], twist_of(end, axis_of(avatar, LOWER[i])));
    }
    HumanPose pose = {.places_body = true,
                      .centre = centre_of_mass(avatar, room) / avatar->height,
                      .rotation = quat_multiply(trunk_rotation(avatar, room), quat_inverse(avatar->body))};
    for (HumanBone bone = HUMAN_SPINE; bone < HUMAN_BONES; bone++)
        if (avatar->joint_of[bone]) set_turn(avatar, &pose, bone, relative(changes[human_parent(bone)], changes[bone]));
    return pose;
}

static bool shares_twist(HumanBone left) {
    return left == HUMAN_UPPER_ARM || left == HUMAN_LOWER_ARM || left == HUMAN_UPPER_LEG || left == HUMAN_LOWER_LEG;
}

// `changes` comes in as they are now. A limb's bone takes half its twist, and hands all of it on.
static void apply_turns(const Avatar *avatar, const HumanPose *pose, Vec4 changes[HUMAN_BONES]) {
    Vec4 carried[HUMAN_BONES] = {changes[HUMAN_HIPS]}, own[HUMAN_BONES] = {changes[HUMAN_HIPS]};
    for (HumanBone bone = HUMAN_SPINE; bone < HUMAN_BONES; bone++) {
        HumanBone parent = human_parent(bone), source = pose->mirrored ? opposite(bone) : bone;
        bool turned = pose->bones >> source & 1;
        Vec4 change = relative(changes[parent], changes[bone]), half_back = QUAT_IDENTITY;
        if (turned) {
            Vec4 frame = avatar->frames[source], turn = pose->turns[source];
            change = quat_multiply(quat_multiply(avatar->neutrals[source], turn), quat_inverse(frame));
            Vec4 twist = twist_of(turn.w < 0 ? -turn : turn, vec3(1, 0, 0));
            if (shares_twist(human_left(bone)))
                half_back = quat_normalise(vec3_extend(axis_of(avatar, source) * -twist.x, 1 + twist.w));
            if (pose->mirrored) change = mirror(change), half_back = mirror(half_back);
        }
        carried[bone] = quat_multiply(carried[parent], change);
        own[bone] = quat_multiply(carried[bone], half_back);
    }
    for (HumanBone bone = HUMAN_SPINE; bone < HUMAN_BONES; bone++) changes[bone] = own[bone];
}

static void place_body(const Avatar *avatar, const HumanPose *pose, Placement *places, Placement *whole) {
    uint32_t hips = avatar->joint_of[HUMAN_HIPS];
    spread(avatar, places, whole);
    Placement above = whole[avatar->joints.items[hips].parent];
    Vec4 facing = quat_multiply(pose->mirrored ? mirror(pose->rotation) : pose->rotation, avatar->body);
    Vec4 turn = quat_multiply(facing, quat_inverse(trunk_rotation(avatar, whole)));
    Vec3 centre = pose->centre * vec3(pose->mirrored ? -1 : 1, 1, 1) * avatar->height;
    Vec3 position = centre + quat_rotate(turn, whole[hips].position - centre_of_mass(avatar, whole));
    places[hips].rotation = quat_normalise(relative(above.rotation, quat_multiply(turn, whole[hips].rotation)));
    places[hips].position = quat_rotate(quat_inverse(above.rotation), position - above.position) / above.scale;
}

void avatar_take_pose(const Avatar *avatar, const HumanPose *pose, Placement *places, Placement *room) {
    Vec4 changes[HUMAN_BONES];
    spread(avatar, places, room);
    find_changes(avatar, room, changes);
    apply_turns(avatar, pose, changes);
    for (size_t i = 1; i < avatar->joints.count; i++) {
        const Joint *joint = &avatar->joints.items[i];
        Vec4 parent = room[joint->parent].rotation;
        if (joint->bone != HUMAN_BONES)
            places[i].rotation =
                quat_normalise(relative(parent, quat_multiply(changes[joint->bone], avatar->rests[joint->bone])));
        room[i].rotation = quat_multiply(parent, places[i].rotation);
    }
    if (pose->places_body) place_body(avatar, pose, places, room);
}

HumanPose avatar_relaxed_pose(const Avatar *avatar) {
    HumanPose pose = {};
    for (HumanBone left = HUMAN_UPPER_ARM; left < HUMAN_LEFT_END; left++) {
        bool is_thumb = left >= HUMAN_FINGERS && left < HUMAN_FINGERS + 3;
        Vec3 degrees = left == HUMAN_UPPER_ARM   ? vec3(0, 0, 68)
                       : left == HUMAN_LOWER_ARM ? vec3(0, 12, 0)
                       : left == HUMAN_HAND      ? vec3(0, 0, 4)
                       : is_thumb                ? vec3(0, -6, 6)
                                                 : vec3(0, 0, 14);
        set_turn(avatar, &pose, left, quat_from_turn(degrees));
        set_turn(avatar, &pose, left + HUMAN_RIGHT, mirror(quat_from_turn(degrees)));
    }
    return pose;
}

bool avatar_spreads_arms(const Avatar *avatar, const Placement *places, Placement *room) {
    spread(avatar, places, room);
    for (HumanBone arm = HUMAN_UPPER_ARM; arm < HUMAN_BONES; arm += HUMAN_RIGHT) {
        Vec3 upper = direction_of(avatar, room, arm), lower = direction_of(avatar, room, arm + 1);
        if (on_side(upper, arm).x > -0.55f || vec3_dot(upper, lower) < 0.75f) return false;
    }
    return true;
}
