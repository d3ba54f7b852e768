// Makes avatars of rigs and of the models that clips come from: by a .meta file or an Avatar asset, by a VRM's own
// list, or else by the bones' names.
#include "api/load/rig.h"
#include "api/prefab/classes.h"

#include <string.h>

// A .meta file and an Avatar spell the same keys differently.
static const Datum *either(const Datum *map, const char *meta_key, const char *asset_key) {
    const Datum *found = datum_find(map, meta_key);
    return found ? found : datum_find(map, asset_key);
}

static const Datum *human_list(const Datum *description) { return either(description, "human", "m_Human"); }

// An animation's file may copy its description from another model.
static const Datum *description_of(Loader *loader, const LoadedModel *model) {
    if (!model || !model_is_humanoid(model)) return NULL;
    const Datum *own = datum_find(model->importer, "humanDescription");
    UnityReference source = model_avatar_source(model);
    if (datum_count(human_list(own)) || !*source.guid) return own;
    const File *file = files_find(loader->request->files, FILE_BY_GUID, source.guid, model->file->name, loader->error);
    return file ? datum_find(find_model_importer(loader, file), "humanDescription") : own;
}

static Table index_names(Arena *arena, Skeleton skeleton) {
    Table nodes = {};
    for (size_t i = skeleton.count; i-- > 1;)
        table_set(&nodes, arena, table_hash_text(skeleton.items[i].name), (void *)i);
    return nodes;
}

static uint32_t node_named(const Table *nodes, const char *name) {
    return (uint32_t)(uintptr_t)table_get(nodes, table_hash_text(name));
}

static HumanMap read_map(const Datum *description, const LoadedModel *model, const Table *nodes) {
    HumanMap map = {};
    for (HumanBone bone = HUMAN_HIPS; model && bone < HUMAN_BONES; bone++)
        if (model->asset->human.nodes[bone])
            map.nodes[bone] = node_named(nodes, model->asset->nodes.items[model->asset->human.nodes[bone]].name);
    DATUM_EACH(item, human_list(description)) {
        HumanBone bone = human_bone_named(datum_text(either(item, "humanName", "m_HumanName")));
        if (bone < HUMAN_BONES) map.nodes[bone] = node_named(nodes, datum_text(either(item, "boneName", "m_BoneName")));
    }
    return map;
}

// Bones keep their own lengths. Returns whether the description has a T-pose.
static bool read_t_pose(const Datum *description, const Table *nodes, uint32_t hips, Skeleton skeleton) {
    bool has_hips = false;
    DATUM_EACH(item, either(description, "skeleton", "m_Skeleton")) {
        uint32_t node = node_named(nodes, datum_text(either(item, "name", "m_Name")));
        Placement *place = &skeleton.items[node].place;
        if (!node) continue;
        place->rotation = quat_normalise(datum_vector(either(item, "rotation", "m_Rotation"), place->rotation));
        if (node <= hips)
            place->position = datum_vector(either(item, "position", "m_Position"), vec3_extend(place->position, 0)).xyz;
        has_hips |= node == hips;
    }
    return has_hips;
}

// It changes the skeleton. `*is_declared` says whether a file calls it a humanoid.
static const Avatar *make_avatar(Loader *loader, Skeleton skeleton, const Datum *description, const LoadedModel *model,
                                 bool *is_declared) {
    Table nodes = index_names(&loader->arena, skeleton);
    HumanMap map = read_map(description, model, &nodes);
    bool is_listed = human_map_is_whole(&map);
    *is_declared = is_listed || description;
    if (!is_listed && !human_map_guess(skeleton, &map, &loader->arena)) return NULL;
    bool is_t_pose = read_t_pose(description, &nodes, map.nodes[HUMAN_HIPS], skeleton);
    return avatar_create(skeleton, &map, is_t_pose, &loader->arena);
}

// Only the turn and the scale that an import gave its root belong to the skeleton.
static Placement root_place(const LoadedModel *model) {
    Placement place = model ? model->asset->nodes.items->place : PLACEMENT_IDENTITY;
    place.position = 0;
    return place;
}

const Avatar *rig_avatar(Rig *rig) {
    enum { FEWEST_NODES = 16 };
    if (rig->has_sought_avatar || rig->count < FEWEST_NODES) return rig->avatar;
    rig->has_sought_avatar = true;
    Loader *loader = rig->loader;
    const Animator *animator = &rig->animator;
    const File *file = *animator->avatar.guid ? files_find(loader->request->files, FILE_BY_GUID, animator->avatar.guid,
                                                           animator->avatar_file->name, loader->error)
                                              : NULL;
    bool is_model = file && asset_kind(file->name) == ASSET_MODEL;
    const LoadedModel *model = is_model ? load_model(loader, file, MODEL_NO_MESHES) : animator->model;
    const Document *asset = file && !is_model ? assets_document(loader->assets, file, loader->error) : NULL;
    const Datum *description =
        asset ? datum_find(document_first(asset, CLASS_AVATAR), "m_HumanDescription") : description_of(loader, model);
    Skeleton skeleton = {};
    for (NodeId id = animator->node; id < animator->node + rig->count; id++) {
        const Node *node = scene_node(&loader->scene, id);
        SkeletonNode own = {.name = node->name ? node->name : "",
                            .parent = node->parent - animator->node,
                            .place = node_placement(node)};
        *LIST_PUSH(&loader->arena, skeleton) =
            id == animator->node ? (SkeletonNode){.name = "", .place = root_place(model)} : own;
    }
    return rig->avatar = make_avatar(loader, skeleton, datum_count(description) ? description : NULL, model,
                                     &rig->is_declared_human);
}

// With as many again after them, for scratch.
static Placement *joint_places(const Rig *rig) {
    const Avatar *avatar = rig->avatar;
    Placement *places = ARENA_NEW(&rig->loader->arena, Placement, 2 * avatar->joints.count);
    for (size_t i = 0; i < avatar->joints.count; i++)
        places[i] = node_placement(scene_node(&rig->loader->scene, rig->animator.node + avatar->joints.items[i].node));
    return places;
}

static Node *joint_node(const Rig *rig, size_t joint) {
    return &rig->loader->scene.nodes.items[rig->animator.node + rig->avatar->joints.items[joint].node];
}

static void set_joints(const Rig *rig, const Placement *places) {
    for (size_t i = 1; i < rig->avatar->joints.count; i++) node_set_placement(joint_node(rig, i), places[i]);
}

static bool hangs_from(const Scene *scene, NodeId id, NodeId above) {
    while (id > above) id = scene_node(scene, id)->parent;
    return id == above;
}

// Some rigs keep a weapon at a hand by their clips alone. It would stay in the air when the arm came down.
static bool holds_loose_thing(const Rig *rig, HumanBone upper_arm) {
    const Scene *scene = &rig->loader->scene;
    const Node *arm = joint_node(rig, rig->avatar->joint_of[upper_arm]);
    Vec3 hand = mat4_column(joint_node(rig, rig->avatar->joint_of[upper_arm - HUMAN_UPPER_ARM + HUMAN_HAND])->rest, 3);
    float reach = vec3_length(hand - mat4_column(arm->rest, 3)) / 2;
    for (size_t i = scene->objects.count; i && scene->objects.items[i - 1].node >= rig->animator.node; i--) {
        const Object *object = &scene->objects.items[i - 1];
        if (!object->bones && vec3_length(mat4_column(scene_node(scene, object->node)->rest, 3) - hand) < reach &&
            !hangs_from(scene, object->node, (NodeId)(arm - scene->nodes.items)))
            return true;
    }
    return false;
}

bool rig_relax(Rig *rig, bool always) {
    const Avatar *avatar = rig_avatar(rig);
    if (!avatar) return false;
    Placement *places = joint_places(rig), *room = places + avatar->joints.count;
    if (!always && (!avatar_spreads_arms(avatar, places, room) || holds_loose_thing(rig, HUMAN_UPPER_ARM) ||
                    holds_loose_thing(rig, HUMAN_UPPER_ARM + HUMAN_RIGHT)))
        return true;
    HumanPose pose = avatar_relaxed_pose(avatar);
    avatar_take_pose(avatar, &pose, places, room);
    set_joints(rig, places);
    return true;
}

// Whether the rig has the model's bones, by name and length, so that its clips fit as they are.
static bool has_same_bones(const Rig *rig, const Avatar *source, Skeleton skeleton) {
    size_t same = 0, all = 0;
    for (HumanBone bone = HUMAN_SPINE; bone < HUMAN_BONES; bone++) {
        if (!source->joint_of[bone] || !rig->avatar->joint_of[bone]) continue;
        const SkeletonNode *theirs = &skeleton.items[source->joints.items[source->joint_of[bone]].node];
        const Node *ours = joint_node(rig, rig->avatar->joint_of[bone]);
        all++;
        same += ours->name && !strcmp(ours->name, theirs->name) &&
                vec3_length(ours->position - theirs->place.position) <= 0.02f * vec3_length(ours->position);
    }
    return 10 * same >= 9 * all;
}

static void add_joint_tracks(Arena *arena, const Model *model, const Clip *clip, HumanClip *human) {
    const Avatar *source = human->source;
    Table joints = {};
    const char **paths = ARENA_NEW(arena, const char *, source->joints.count);
    Placement *places = ARENA_NEW(arena, Placement, source->joints.count);
    for (size_t i = 1; i < source->joints.count; i++) {
        const Joint *joint = &source->joints.items[i];
        const ModelNode *node = &model->nodes.items[joint->node];
        paths[i] = joint->parent ? arena_format(arena, "%.4096s/%s", paths[joint->parent], node->name) : node->name;
        places[i] = node->place;
        table_set(&joints, arena, table_hash_text(paths[i]), (void *)i);
    }
    human->source_places = places;
    for (const Track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        uint32_t joint = node_named(&joints, track->path);
        if (joint && track->target <= TRACK_SCALE) *LIST_PUSH(arena, human->tracks) = (JointTrack){joint, track};
    }
}

// A take is retargeted when both sides are said to be humanoids, or when both look like ones and their bones differ.
static const HumanClip *from_skeleton(Rig *rig, const LoadedModel *model, const Clip *clip) {
    Loader *loader = rig->loader;
    if (!rig_avatar(rig)) return NULL;
    Skeleton skeleton = {};
    EACH_ITEM(node, model->asset->nodes)
        *LIST_PUSH(&loader->arena, skeleton) =
            (SkeletonNode){.name = node->name, .parent = node->parent, .place = node->place};
    if (skeleton.items) skeleton.items->place = root_place(model);
    bool is_declared;
    const Avatar *source = make_avatar(loader, skeleton, description_of(loader, model), model, &is_declared);
    if (!source || (!(is_declared && rig->is_declared_human) && has_same_bones(rig, source, skeleton))) return NULL;
    HumanClip *human = ARENA_NEW(&loader->arena, HumanClip, 1);
    human->source = source;
    add_joint_tracks(&loader->arena, model->asset, clip, human);
    return human->tracks.count ? human : NULL;
}

const HumanClip *human_clip_for(Rig *rig, const ClipEntry *entry, const Clip *clip) {
    if (entry->model) {
        bool is_own = rig->animator.model && rig->animator.model->file == entry->file;
        return is_own && !description_of(rig->loader, entry->model) ? NULL : from_skeleton(rig, entry->model, clip);
    }
    HumanClip *human = ARENA_NEW(&rig->loader->arena, HumanClip, 1);
    bool has_muscles = false;
    for (const Track *track = clip->tracks; track < clip->tracks + clip->track_count; track++)
        if (track->target == TRACK_MUSCLE)
            has_muscles |=
                human_clip_add_muscle(human, track->name, &track->curve) && strncmp(track->name, "Root", 4) != 0;
    return has_muscles ? human : NULL;
}

static bool is_still(const Clip *clip, Playback playback) {
    for (const Track *track = clip->tracks; track < clip->tracks + clip->track_count; track++)
        if (!cue_is_steady(&(Cue){.track = track, .playback = playback})) return false;
    return true;
}

void rig_play_human(Rig *rig, const HumanClip *human, const Clip *clip, Playback playback) {
    Scene *scene = &rig->loader->scene;
    Arena *arena = &rig->loader->arena;
    Placement *places = joint_places(rig);
    for (size_t i = 1; i < rig->avatar->joints.count; i++)
        if (rig->avatar->joints.items[i].bone == HUMAN_BONES) places[i] = rig->avatar->joints.items[i].place;
    Humanoid humanoid = {.avatar = rig->avatar, .places = places, .clip = human, .playback = playback};
    humanoid_fit_travel(&humanoid, clip->root_motion, arena);
    if (is_still(clip, playback)) {
        set_joints(rig, humanoid_places(&humanoid, 0, arena));
        return;
    }
    *LIST_PUSH(arena, scene->humanoids) = humanoid;
    scene->clip_seconds = fmax(scene->clip_seconds, playback.length / fabs(playback.speed));
    for (uint32_t i = 1; i < rig->avatar->joints.count; i++) {
        joint_node(rig, i)->humanoid = (uint32_t)scene->humanoids.count - 1;
        joint_node(rig, i)->joint = i;
    }
}
