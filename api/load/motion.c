// Chooses what plays: a request's `animation` and `pose`, and the Animators of a scene.
#include "api/load/performer.h"
#include "api/load/rig.h"

#include <string.h>

void loader_add_animator(Loader *loader, Animator animator) {
    *LIST_PUSH(&loader->arena, loader->motion.animators) = animator;
}

static Table index_objects(Loader *loader, size_t first) {
    Table objects = {};
    for (size_t i = first; i < loader->scene.objects.count; i++) index_object(loader, &objects, i);
    return objects;
}

static Playback playback_of(const Clip *clip, double speed, bool loop) {
    return (Playback){.start = clip->start, .length = clip->length, .speed = speed, .loop = loop};
}

// Whether it sets where the arms are, so that no pose is needed under it.
static bool moves_limbs(const Clip *clip) {
    for (const Track *track = clip->tracks; track < clip->tracks + clip->track_count; track++)
        if (track->target == TRACK_ROTATION || track->target == TRACK_EULER || strstr(track->name, "Arm Down-Up"))
            return true;
    return false;
}

// Returns whether anything moves. Of several clips on one humanoid, only the first moves its bones.
static bool play(Rig *rig, const ClipEntry *entry, const LoadedClip *loaded, ClipBinding binding) {
    const HumanClip *human = human_clip_for(rig, entry, &loaded->clip);
    if (human && !rig_avatar(rig))
        loader_warn(rig->loader, "%s: the clip \"%s\" is for a humanoid, and what it plays on is none",
                    entry->file->name, entry->name);
    const LoadedModel *model = rig->animator.model;
    if (model && model->asset->has_springs)
        loader_warn(rig->loader, "%s: shadercast skips its spring bones, which stay stiff", model->file->name);
    binding.spares_joints = human && rig->avatar;
    if (binding.spares_joints && !rig->is_taken) rig_play_human(rig, human, &loaded->clip, binding.playback);
    rig->is_taken |= binding.spares_joints;
    return rig_bind(rig, loaded, entry->file, binding) || human;
}

// An Animator without a controller has no default, but a model's is its first clip.
static ClipEntries clips_of(Loader *loader, const Animator *animator, bool only_default) {
    ClipEntries entries = {};
    if (animator->controller.file_id)
        list_controller_clips(loader, animator->file, animator->controller, only_default, &entries);
    if (animator->model && !only_default) list_model_clips(loader, animator->model, &entries);
    return entries;
}

static void play_defaults(Rig *rig, bool relaxes) {
    ClipEntries entries = clips_of(rig->loader, &rig->animator, true);
    EACH_ITEM(entry, entries) {
        const LoadedClip *loaded = load_clip(rig->loader, entry);
        if (!loaded) return;
        if (relaxes && entry == entries.items && !moves_limbs(&loaded->clip)) rig_relax(rig, false);
        play(rig, entry, loaded,
             (ClipBinding){.playback = playback_of(&loaded->clip, entry->speed, loaded->clip.loops),
                           .by_name = entry->model});
    }
    if (relaxes && !entries.count) rig_relax(rig, false);
}

// One of the request's objects, with its Animators.
typedef struct Cast {
    Loader *loader;
    const ObjectFields *fields;
    Subtree tree;
    Table objects;
    LIST(Rig) rigs;
    bool relaxes;
} Cast;

// Without an Animator, clips play from the top node.
static void gather_rigs(Cast *cast) {
    Loader *loader = cast->loader;
    typeof(loader->motion.animators) *animators = &loader->motion.animators;
    size_t first = animators->count;
    while (first && animators->items[first - 1].node >= cast->tree.root) first--;
    for (size_t i = first; i < animators->count; i++)
        *LIST_PUSH(&loader->arena, cast->rigs) = rig_create(loader, animators->items[i], &cast->objects);
    animators->count = first;
    NodeId top = cast->tree.root + (scene_node(&loader->scene, cast->tree.root)->kind == NODE_EULER);
    if (!cast->rigs.count && top < loader->scene.nodes.count)
        *LIST_PUSH(&loader->arena, cast->rigs) = rig_create(loader, (Animator){.node = top}, &cast->objects);
}

static const ClipEntry *entry_named(ClipEntries entries, const char *name) {
    EACH_ITEM(entry, entries)
        if (!name || !strcmp(entry->name, name)) return entry;
    return NULL;
}

static void add_names(Loader *loader, ClipEntries entries, TextList *names) {
    EACH_ITEM(entry, entries) *LIST_PUSH(&loader->arena, *names) = entry->name;
}

// Sets `*rig` when the clip is one of a rig's own. NULL with an error.
static const ClipEntry *find_clip(Cast *cast, const char *name, Rig **rig) {
    Loader *loader = cast->loader;
    const AnimationFields *animation = &cast->fields->animation;
    const File *file = animation->file ? loader_find(loader, animation->file) : NULL;
    if (animation->file && !file)
        return loader_refuse_file(loader, FIELD_PATH(animation, file), animation->file, ""), NULL;
    TextList names = {};
    for (size_t i = 0; i < (file ? 1 : cast->rigs.count); i++) {
        ClipEntries entries = file ? (ClipEntries){} : clips_of(loader, &cast->rigs.items[i].animator, false);
        if (file) list_file_clips(loader, file, &entries);
        const ClipEntry *entry = entry_named(entries, name);
        if (entry && !file) *rig = &cast->rigs.items[i];
        if (entry || loader->error->kind) return loader->error->kind ? NULL : entry;
        add_names(loader, entries, &names);
    }
    const char *source = file ? file->name : cast->tree.source;
    if (name && names.count) return check_name(loader, source, names, name, "clip", animation->path), NULL;
    return loader_refuse(loader, animation->path, "%s has no animation clips", source), NULL;
}

// A clip from another file goes to the first humanoid, if it can use one.
static Rig *choose_rig(Cast *cast, const ClipEntry *entry, const Clip *clip) {
    EACH_ITEM(rig, cast->rigs)
        if (cast->rigs.count > 1 && rig_avatar(rig) && human_clip_for(rig, entry, clip)) return rig;
    return cast->rigs.items;
}

static bool play_chosen(Cast *cast, const char *name) {
    Loader *loader = cast->loader;
    Rig *rig = NULL;
    const ClipEntry *entry = find_clip(cast, name, &rig);
    const LoadedClip *loaded = entry ? load_clip(loader, entry) : NULL;
    if (!loaded) return false;
    const char *top = entry->model && !rig ? entry->model->asset->nodes.items->saved_name : "";
    ClipBinding binding = {.playback = playback_of(&loaded->clip, 1, cast->fields->animation.loop),
                           .by_name = !rig || entry->model,
                           .root_name = *top ? top : NULL};
    if (!rig) rig = choose_rig(cast, entry, &loaded->clip);
    if (cast->relaxes && !moves_limbs(&loaded->clip)) rig_relax(rig, false);
    if (!play(rig, entry, loaded, binding))
        loader_warn(loader, "%s: the clip \"%s\" moves nothing in %s", entry->file->name, entry->name,
                    cast->tree.source);
    return !loader->error->kind;
}

static bool has_controller(const Cast *cast) {
    EACH_ITEM(rig, cast->rigs)
        if (rig->animator.controller.file_id) return true;
    return false;
}

static void take_pose(Cast *cast) {
    bool is_asked = cast->fields->has.pose, found = false;
    EACH_ITEM(rig, cast->rigs) found |= rig_relax(rig, is_asked);
    if (is_asked && !found)
        loader_warn(cast->loader, "%s: it is no humanoid, so it has no relaxed pose", cast->tree.source);
}

static bool says(const AnimationFields *animation, const char *word) {
    return !animation->file && animation->clip && !strcmp(animation->clip, word);
}

static bool play_cast(Cast *cast) {
    const ObjectFields *fields = cast->fields;
    bool is_still = !fields->has.animation || says(&fields->animation, "none"),
         is_default = says(&fields->animation, "default");
    if (cast->relaxes && (is_still || fields->has.pose)) take_pose(cast);
    if (is_still) return loader_forgive(cast->loader, "the saved pose is kept");
    cast->objects = index_objects(cast->loader, cast->tree.first_object);
    if (!is_default || !has_controller(cast)) return play_chosen(cast, is_default ? NULL : fields->animation.clip);
    EACH_ITEM(rig, cast->rigs) play_defaults(rig, cast->relaxes);
    return true;
}

// Nothing about them is an error, and what they lack is no concern of this picture's.
static void note_clip_names(Cast *cast) {
    Loader *loader = cast->loader;
    size_t warnings = loader->warnings.count;
    EACH_ITEM(rig, cast->rigs) add_names(loader, clips_of(loader, &rig->animator, false), &loader->contents.clips);
    if (loader->error->kind == ERROR_CONTENT) *loader->error = (Error){};
    loader->warnings.count = warnings;
    loader->contents.wants_clips = false;
}

bool load_motion(Loader *loader, const ObjectFields *fields, Subtree tree) {
    // A staged object stands at the top of the request, and so has no path.
    Cast cast = {.loader = loader,
                 .fields = fields,
                 .tree = tree,
                 .relaxes = FIELD_OR(fields, pose, fields->path ? POSE_SAVED : POSE_RELAXED) == POSE_RELAXED};
    gather_rigs(&cast);
    if (!loader->contents.first_object) loader->contents.first_object = scene_node(&loader->scene, tree.root)->top;
    if (loader->contents.wants_clips && cast.rigs.count) note_clip_names(&cast);
    return (play_cast(&cast) && !loader->error->kind && set_blend_shapes(loader, fields, tree) &&
            (!fields->bones || add_bones(loader, tree))) ||
           json_point_to(fields->animation.path, loader->error);
}

// What a scene's Animator cannot read costs the picture its motion, not its whole.
static void play_scene(Loader *loader) {
    Table objects = index_objects(loader, 0);
    for (size_t i = 0; i < loader->motion.animators.count && loader_is_wanted(loader) && !loader->error->kind; i++) {
        if (!loader->motion.animators.items[i].controller.file_id) continue;
        Rig rig = rig_create(loader, loader->motion.animators.items[i], &objects);
        play_defaults(&rig, false);
        if (loader->error->kind != ERROR_CONTENT) continue;
        loader_warn(loader, "%s", loader->error->message);
        *loader->error = (Error){};
    }
}

bool finish_motion(Loader *loader) {
    if (loader->motion.animators.count) play_scene(loader);
    return !loader->error->kind;
}
