#include "renderer/scene/humanoid.h"

#include <string.h>

// Unity's muscles, with their default ranges in degrees. A name on one side follows "Left" or "Right".
typedef struct Muscle {
    const char *name;
    HumanBone bone;
    int axis;
    float least, most;
    float signs[2]; // On the left, and on the right.
} Muscle;

static const Muscle MUSCLES[] = {
    {"Spine Twist Left-Right", HUMAN_SPINE, 0, -40, 40, {1}},
    {"Spine Left-Right", HUMAN_SPINE, 1, -40, 40, {1}},
    {"Spine Front-Back", HUMAN_SPINE, 2, -40, 40, {1}},
    {"Chest Twist Left-Right", HUMAN_CHEST, 0, -40, 40, {1}},
    {"Chest Left-Right", HUMAN_CHEST, 1, -40, 40, {1}},
    {"Chest Front-Back", HUMAN_CHEST, 2, -40, 40, {1}},
    {"UpperChest Twist Left-Right", HUMAN_UPPER_CHEST, 0, -20, 20, {1}},
    {"UpperChest Left-Right", HUMAN_UPPER_CHEST, 1, -20, 20, {1}},
    {"UpperChest Front-Back", HUMAN_UPPER_CHEST, 2, -20, 20, {1}},
    {"Neck Turn Left-Right", HUMAN_NECK, 0, -40, 40, {1}},
    {"Neck Tilt Left-Right", HUMAN_NECK, 1, -40, 40, {1}},
    {"Neck Nod Down-Up", HUMAN_NECK, 2, -40, 40, {1}},
    {"Head Turn Left-Right", HUMAN_HEAD, 0, -40, 40, {1}},
    {"Head Tilt Left-Right", HUMAN_HEAD, 1, -40, 40, {1}},
    {"Head Nod Down-Up", HUMAN_HEAD, 2, -40, 40, {1}},
    {"Jaw Left-Right", HUMAN_JAW, 1, -10, 10, {1}},
    {"Jaw Close", HUMAN_JAW, 2, -10, 10, {-1}},
    {" Eye In-Out", HUMAN_EYE, 1, -20, 20, {1, -1}},
    {" Eye Down-Up", HUMAN_EYE, 2, -10, 15, {-1, -1}},
    {" Upper Leg Twist In-Out", HUMAN_UPPER_LEG, 0, -60, 60, {1, -1}},
    {" Upper Leg In-Out", HUMAN_UPPER_LEG, 1, -60, 60, {1, -1}},
    {" Upper Leg Front-Back", HUMAN_UPPER_LEG, 2, -90, 50, {1, 1}},
    {" Lower Leg Twist In-Out", HUMAN_LOWER_LEG, 0, -90, 90, {1, -1}},
    {" Lower Leg Stretch", HUMAN_LOWER_LEG, 2, -80, 80, {-1, -1}},
    {" Foot Twist In-Out", HUMAN_FOOT, 1, -30, 30, {1, -1}},
    {" Foot Up-Down", HUMAN_FOOT, 2, -50, 50, {1, 1}},
    {" Toes Up-Down", HUMAN_TOES, 2, -50, 50, {1, 1}},
    {" Shoulder Front-Back", HUMAN_SHOULDER, 1, -15, 15, {1, 1}},
    {" Shoulder Down-Up", HUMAN_SHOULDER, 2, -15, 30, {-1, 1}},
    {" Arm Twist In-Out", HUMAN_UPPER_ARM, 0, -90, 90, {1, -1}},
    {" Arm Front-Back", HUMAN_UPPER_ARM, 1, -100, 100, {1, 1}},
    {" Arm Down-Up", HUMAN_UPPER_ARM, 2, -60, 100, {-1, 1}},
    {" Forearm Twist In-Out", HUMAN_LOWER_ARM, 0, -90, 90, {1, -1}},
    {" Forearm Stretch", HUMAN_LOWER_ARM, 2, -80, 80, {-1, 1}},
    {" Hand In-Out", HUMAN_HAND, 1, -40, 40, {1, 1}},
    {" Hand Down-Up", HUMAN_HAND, 2, -80, 80, {-1, 1}},
    {"Hand.Thumb.Spread", HUMAN_FINGERS + 0, 1, -25, 25, {-1, -1}},
    {"Hand.Thumb.1 Stretched", HUMAN_FINGERS + 0, 2, -20, 20, {1, -1}},
    {"Hand.Thumb.2 Stretched", HUMAN_FINGERS + 1, 2, -40, 35, {1, -1}},
    {"Hand.Thumb.3 Stretched", HUMAN_FINGERS + 2, 2, -40, 35, {1, -1}},
    {"Hand.Index.Spread", HUMAN_FINGERS + 3, 1, -20, 20, {-1, -1}},
    {"Hand.Index.1 Stretched", HUMAN_FINGERS + 3, 2, -50, 50, {-1, 1}},
    {"Hand.Index.2 Stretched", HUMAN_FINGERS + 4, 2, -45, 45, {-1, 1}},
    {"Hand.Index.3 Stretched", HUMAN_FINGERS + 5, 2, -45, 45, {-1, 1}},
    {"Hand.Middle.Spread", HUMAN_FINGERS + 6, 1, -7.5f, 7.5f, {-1, -1}},
    {"Hand.Middle.1 Stretched", HUMAN_FINGERS + 6, 2, -50, 50, {-1, 1}},
    {"Hand.Middle.2 Stretched", HUMAN_FINGERS + 7, 2, -45, 45, {-1, 1}},
    {"Hand.Middle.3 Stretched", HUMAN_FINGERS + 8, 2, -45, 45, {-1, 1}},
    {"Hand.Ring.Spread", HUMAN_FINGERS + 9, 1, -7.5f, 7.5f, {1, 1}},
    {"Hand.Ring.1 Stretched", HUMAN_FINGERS + 9, 2, -50, 50, {-1, 1}},
    {"Hand.Ring.2 Stretched", HUMAN_FINGERS + 10, 2, -45, 45, {-1, 1}},
    {"Hand.Ring.3 Stretched", HUMAN_FINGERS + 11, 2, -45, 45, {-1, 1}},
    {"Hand.Little.Spread", HUMAN_FINGERS + 12, 1, -20, 20, {1, 1}},
    {"Hand.Little.1 Stretched", HUMAN_FINGERS + 12, 2, -50, 50, {-1, 1}},
    {"Hand.Little.2 Stretched", HUMAN_FINGERS + 13, 2, -45, 45, {-1, 1}},
    {"Hand.Little.3 Stretched", HUMAN_FINGERS + 14, 2, -45, 45, {-1, 1}},
};

bool human_clip_add_muscle(HumanClip *clip, const char *name, const Curve *curve) {
    static const char *const BODY[BODY_CURVES] = {"RootT.x", "RootT.y", "RootT.z", "RootQ.x",
                                                  "RootQ.y", "RootQ.z", "RootQ.w"};
    for (size_t i = 0; i < BODY_CURVES; i++)
        if (!strcmp(name, BODY[i])) return (clip->body[i] = curve);
    bool is_right = !strncmp(name, "Right", 5), is_sided = is_right || !strncmp(name, "Left", 4);
    for (const Muscle *muscle = MUSCLES; muscle < MUSCLES + COUNT_OF(MUSCLES); muscle++)
        if (is_sided == (muscle->bone >= HUMAN_EYE) && !strcmp(name + (is_right ? 5 : is_sided ? 4 : 0), muscle->name))
            return (clip->muscles[muscle->bone + (is_right ? HUMAN_RIGHT : 0)][muscle->axis] = curve);
    return false;
}

// A bone twists about x, and then swings by a turn about y and z.
static HumanPose read_muscles(const HumanClip *clip, double time) {
    HumanPose pose = {.places_body = clip->body[1] != NULL};
    Vec3 angles[HUMAN_BONES] = {};
    for (const Muscle *muscle = MUSCLES; muscle < MUSCLES + COUNT_OF(MUSCLES); muscle++)
        for (int side = 0; side < 1 + (muscle->bone >= HUMAN_EYE); side++) {
            HumanBone bone = muscle->bone + (HumanBone)side * HUMAN_RIGHT;
            if (!clip->muscles[bone][muscle->axis]) continue;
            float value = curve_value(clip->muscles[bone][muscle->axis], time).x;
            angles[bone][muscle->axis] = value * muscle->signs[side] * (value > 0 ? muscle->most : -muscle->least);
            pose.bones |= UINT64_C(1) << bone;
        }
    for (HumanBone bone = HUMAN_SPINE; bone < HUMAN_BONES; bone++)
        pose.turns[bone] =
            quat_multiply(quat_from_turn(angles[bone] * vec3(0, 1, 1)), quat_from_turn(angles[bone] * vec3(1, 0, 0)));
    float body[BODY_CURVES] = {};
    for (size_t i = 0; i < BODY_CURVES; i++) body[i] = clip->body[i] ? curve_value(clip->body[i], time).x : 0;
    pose.centre = vec3_load(body);
    pose.rotation = quat_normalise(vec3_extend(vec3_load(body + 3), body[6]));
    return pose;
}

void track_place(const Track *track, double clip_time, Placement *place) {
    const Curve *curve = &track->curve;
    switch (track->target) {
    case TRACK_POSITION: place->position = curve_value(curve, clip_time).xyz; break;
    case TRACK_ROTATION: place->rotation = curve_rotation(curve, clip_time); break;
    case TRACK_EULER: place->rotation = quat_from_euler(curve_value(curve, clip_time).xyz, track->name); break;
    case TRACK_SCALE: place->scale = curve_value(curve, clip_time).xyz; break;
    default: break;
    }
}

// With as many again after them, for scratch.
static Placement *copy_places(const Avatar *avatar, const Placement *from, Arena *arena) {
    return memcpy(ARENA_NEW(arena, Placement, 2 * avatar->joints.count), from, avatar->joints.count * sizeof *from);
}

static HumanPose read_pose(const HumanClip *clip, double time, Arena *arena) {
    if (!clip->source) return read_muscles(clip, time);
    Placement *places = copy_places(clip->source, clip->source_places, arena);
    for (size_t i = 0; i < clip->tracks.count; i++)
        track_place(clip->tracks.items[i].track, time, &places[clip->tracks.items[i].joint]);
    return avatar_read_pose(clip->source, places, places + clip->source->joints.count);
}

static float heading_of(Vec4 rotation) {
    Vec3 front = quat_rotate(rotation, vec3(0, 0, 1));
    return (float)(maths_atan2(front.x, front.z) * 180 / MATHS_PI);
}

// Unity hands the whole of a shed path to the Animator. Shedding only its drift keeps the sway, and the feet planted.
void humanoid_fit_travel(Humanoid *humanoid, RootMotion settings, Arena *arena) {
    Playback playback = humanoid->playback;
    HumanPose first = read_pose(humanoid->clip, playback.start, arena);
    HumanPose last = read_pose(humanoid->clip, playback.start + playback.length, arena);
    humanoid->mirrored = settings.mirrored;
    humanoid->start = (settings.centred ? first.centre * vec3(1, 0, 1) : 0) + vec3(0, settings.drop, 0);
    humanoid->turn = (settings.faces_forwards ? heading_of(first.rotation) : 0) + settings.turn;
    if (playback.loop && settings.sheds_travel) humanoid->drift = (last.centre - first.centre) * vec3(1, 0, 1);
    if (playback.loop && settings.sheds_turn)
        humanoid->turn_drift = remainderf(heading_of(last.rotation) - heading_of(first.rotation), 360);
}

const Placement *humanoid_places(const Humanoid *humanoid, double time, Arena *arena) {
    Playback playback = humanoid->playback;
    double at = playback_time(playback, time);
    float share = playback.length > 0 ? (float)((at - playback.start) / playback.length) : 0;
    HumanPose pose = read_pose(humanoid->clip, at, arena);
    Vec4 turn = quat_from_turn(vec3(0, -humanoid->turn - humanoid->turn_drift * share, 0));
    pose.centre = quat_rotate(turn, pose.centre - humanoid->start - humanoid->drift * share);
    pose.rotation = quat_multiply(turn, pose.rotation);
    pose.mirrored = humanoid->mirrored;
    Placement *places = copy_places(humanoid->avatar, humanoid->places, arena);
    avatar_take_pose(humanoid->avatar, &pose, places, places + humanoid->avatar->joints.count);
    return places;
}
