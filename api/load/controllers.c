// Animator controllers. No script sets their parameters, so each layer stays in its default state, and a blend tree
// plays the child that is nearest to the parameters' defaults.
#include "api/load/clips.h"
#include "api/prefab/classes.h"

#include <string.h>

enum { DEEPEST_NESTING = 16, MOST_STEPS = 100000 };

// An override controller, and those that wrap it.
typedef struct Replacements {
    const File *file;
    const Datum *pairs;
    const struct Replacements *outer;
} Replacements;

typedef struct ControllerWalk {
    Loader *loader;
    bool only_default;
    ClipEntries *entries;
    size_t steps;
    const Replacements *replacements;
    const Datum *parameters;
} ControllerWalk;

static void follow(ControllerWalk *walk, const File *from, UnityReference reference, double speed, int depth);

static float parameter(const ControllerWalk *walk, const Datum *name) {
    DATUM_EACH(item, walk->parameters) {
        if (!strcmp(datum_text(datum_find(item, "m_Name")), datum_text(name)))
            return datum_float_at(item, "m_DefaultFloat", 0);
    }
    return 0;
}

// The lower, the more weight the child has.
static float distance_to(const ControllerWalk *walk, const Datum *tree, const Datum *child) {
    enum { ONE_DIMENSION = 0, DIRECT = 4 };
    int64_t type = datum_integer_at(tree, "m_BlendType", ONE_DIMENSION);
    Vec3 at = vec3(parameter(walk, datum_find(tree, "m_BlendParameter")),
                   parameter(walk, datum_find(tree, "m_BlendParameterY")), 0);
    if (type == DIRECT) return -parameter(walk, datum_find(child, "m_DirectBlendParameter"));
    if (type == ONE_DIMENSION) return fabsf(at.x - datum_float_at(child, "m_Threshold", 0));
    return vec3_length(at - datum_vector(datum_find(child, "m_Position"), 0).xyz);
}

static void follow_child(ControllerWalk *walk, const File *file, const Datum *child, double speed, int depth) {
    follow(walk, file, datum_reference(datum_find(child, "m_Motion")), speed * datum_float_at(child, "m_TimeScale", 1),
           depth);
}

static void follow_tree(ControllerWalk *walk, const File *file, const Datum *tree, double speed, int depth) {
    const Datum *nearest = NULL;
    DATUM_EACH(child, datum_find(tree, "m_Childs")) {
        if (!walk->only_default) follow_child(walk, file, child, speed, depth);
        if (!nearest || distance_to(walk, tree, child) < distance_to(walk, tree, nearest)) nearest = child;
    }
    if (walk->only_default) follow_child(walk, file, nearest, speed, depth);
}

// Unity 4 kept a list of motions.
static void follow_state(ControllerWalk *walk, const File *file, const Datum *state, int depth) {
    const Datum *motion = datum_find(state, "m_Motion");
    double speed = datum_float_at(state, "m_Speed", 1);
    if (datum_integer_at(state, "m_SpeedParameterActive", 0))
        speed *= parameter(walk, datum_find(state, "m_SpeedParameter"));
    follow(walk, file, datum_reference(motion ? motion : datum_item(datum_find(state, "m_Motions"), 0)), speed, depth);
}

static void follow_controller(ControllerWalk *walk, const File *file, const Document *document, const Datum *controller,
                              int depth) {
    walk->parameters = datum_find(controller, "m_AnimatorParameters");
    for (size_t i = 0; i < document->count && !walk->only_default; i++)
        if (document->objects[i].class_id == CLASS_ANIMATOR_STATE)
            follow_state(walk, file, &document->objects[i].fields, depth);
    const Datum *layers = walk->only_default ? datum_find(controller, "m_AnimatorLayers") : NULL;
    DATUM_EACH(layer, layers) {
        bool counts = layer == datum_item(layers, 0) || (datum_float_at(layer, "m_DefaultWeight", 0) >= 0.5f &&
                                                         !datum_integer_at(layer, "m_BlendingMode", 0));
        const DocumentObject *machine = document_object(document, datum_integer_at(layer, "m_StateMachine.fileID", 0));
        const DocumentObject *state =
            machine ? document_object(document, datum_integer_at(&machine->fields, "m_DefaultState.fileID", 0)) : NULL;
        if (counts && state) follow_state(walk, file, &state->fields, depth);
    }
}

static void follow_overrides(ControllerWalk *walk, const File *file, const Datum *fields, int depth) {
    Replacements own = {.file = file, .pairs = datum_find(fields, "m_Clips"), .outer = walk->replacements};
    walk->replacements = &own;
    follow(walk, file, datum_reference(datum_find(fields, "m_Controller")), 1, depth);
    walk->replacements = own.outer;
}

// The outermost that replaces a clip counts.
static void replace(const Replacements *from, const File **file, UnityReference *reference) {
    UnityReference original = *reference;
    for (; from; from = from->outer) {
        DATUM_EACH(pair, from->pairs) {
            UnityReference old = datum_reference(datum_find(pair, "m_OriginalClip")),
                           new = datum_reference(datum_find(pair, "m_OverrideClip"));
            if (new.file_id && old.file_id == original.file_id && !strcmp(old.guid, original.guid))
                *file = from->file, *reference = new;
        }
    }
}

static void follow(ControllerWalk *walk, const File *from, UnityReference reference, double speed, int depth) {
    Loader *loader = walk->loader;
    if (depth++ > DEEPEST_NESTING || walk->steps++ > MOST_STEPS || !loader_is_wanted(loader) || loader->error->kind)
        return;
    replace(walk->replacements, &from, &reference);
    const File *file =
        find_referenced_file(loader, from, reference, depth > 1 ? "animation clip" : "Animator's controller or clip");
    if (!file) return;
    const Document *document =
        asset_kind(file->name) == ASSET_MODEL ? NULL : assets_document(loader->assets, file, loader->error);
    const DocumentObject *object = document ? document_object(document, reference.file_id) : NULL;
    size_t first = walk->entries->count;
    switch (object ? object->class_id : CLASS_CLIP) {
    case CLASS_CONTROLLER: follow_controller(walk, file, document, &object->fields, depth); break;
    case CLASS_OVERRIDE_CONTROLLER: follow_overrides(walk, file, &object->fields, depth); break;
    case CLASS_BLEND_TREE: follow_tree(walk, file, &object->fields, speed, depth); break;
    default:
        list_clip_by_id(loader, file, reference.file_id, walk->entries);
        if (walk->entries->count > first)
            walk->entries->items[first].speed = speed;
        else if (document)
            loader_warn(loader, "%s: it lacks the controller or clip that %s refers to", file->name, from->name);
    }
}

void list_controller_clips(Loader *loader, const File *from, UnityReference controller, bool only_default,
                           ClipEntries *entries) {
    follow(&(ControllerWalk){.loader = loader, .only_default = only_default, .entries = entries}, from, controller, 1,
           0);
}
