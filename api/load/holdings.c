// Many prefabs are only scripts, sounds or colliders, and some models only motion. This says so, in words.
#include "api/load/models.h"
#include "api/load/unity.h"

static const struct {
    const char *name;
    uint32_t class_ids[12];
} KINDS[] = {
    {"scripts", {CLASS_SCRIPT}},
    {"a camera", {CLASS_CAMERA}},
    {"lighting", {CLASS_LIGHT, CLASS_REFLECTION_PROBE, 220}},
    {"audio", {82}},
    {"colliders", {58, 60, 61, 64, 65, 68, 70, 135, 136, 143, 146}},
    {"animation", {CLASS_ANIMATOR, CLASS_ANIMATION}},
};

static unsigned kinds_of(const Element *component) {
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++)
        for (const uint32_t *id = KINDS[kind].class_ids; *id; id++)
            if (*id == component->class_id) return 1u << kind;
    return 0;
}

static const char *list_components(Loader *loader, const Prefab *prefab) {
    unsigned kinds = 0;
    for (const Entity *entity = prefab->entities; entity < prefab->entities + prefab->count; entity++) {
        COMPONENT_EACH(component, entity) {
            if (component_is_visible_kind(component)) return NULL;
            kinds |= kinds_of(component);
        }
    }
    const char *words = kinds ? "only" : prefab->count ? "only transforms" : "no objects", *joint = " ";
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        if (!(kinds >> kind & 1)) continue;
        words = arena_format(&loader->arena, "%s%s%s", words, joint, KINDS[kind].name);
        joint = __builtin_popcount(kinds >> kind) > 2 ? ", " : " and ";
    }
    return words;
}

const char *list_holdings(Loader *loader) {
    const RequestFields *request = loader->request->fields;
    if (loader->lacks_instance || request->has.objects) return NULL;
    if (loader->unity.scene) return list_components(loader, loader->unity.scene->prefab);
    const Prefab *prefab = load_named_prefab(loader, &request->subject);
    if (prefab) return list_components(loader, prefab);
    const LoadedModel *model;
    const Mesh *mesh;
    bool is_bare = load_mesh(loader, &request->subject, &model, &mesh) && model && !model->asset->meshes.count;
    return is_bare ? "only nodes or animation" : NULL;
}
