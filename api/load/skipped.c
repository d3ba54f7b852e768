// Names the components that Unity would draw and we do not. To start drawing one, move its row to prefabs.c.
#include "api/load/unity.h"

#include <string.h>

static const struct {
    uint32_t class_id;
    const char *name, *script;
} SKIPPED[] = {
    {26, "legacy Particle Renderer"},
    {102, "Text Mesh"},
    {119, "Projector"},
    {122, "Halo"},
    {123, "Lens Flare"},
    {131, "GUI Texture"},
    {132, "GUI Text"},
    {183, "Cloth"},
    {218, "Terrain"},
    {CLASS_CANVAS, "Canvas"},
    {CLASS_CANVAS_RENDERER, "UI element"},
    {227, "Billboard Renderer"},
    {320, "Timeline"},
    {328, "Video Player"},
    {331, "Sprite Mask"},
    {483693784, "Tilemap"},
    {1971053207, "Sprite Shape"},
    {2083052967, "Visual Effect Graph"},
    {CLASS_MODEL_LIGHT, "model's own light"},
    {CLASS_SCRIPT, "TextMeshPro text", "9541d86e2fd84c1d9990edf0852d74ab"},
    {CLASS_SCRIPT, "Light 2D", "073797afb82c5a1438f328866b10b3f0"},
    {CLASS_SCRIPT, "Decal Projector", "0777d029ed3dffa4692f417d4aba19ca"},
};

static bool is_on_canvas(const Entity *entity) {
    while (entity && !entity_component(entity, CLASS_CANVAS)) entity = entity->parent;
    return entity;
}

static bool is_kind(const Element *component, size_t kind) {
    return component->class_id == SKIPPED[kind].class_id &&
           (!SKIPPED[kind].script ||
            !strcmp(datum_text(datum_find(&component->fields, "m_Script.guid")), SKIPPED[kind].script));
}

// A canvas stands for all that is on it.
static bool is_named(const Element *component, size_t kind) {
    if (!is_kind(component, kind)) return false;
    return component->class_id == CLASS_CANVAS_RENDERER ? !is_on_canvas(element_entity(component))
                                                        : component_is_enabled(component);
}

bool component_is_visible_kind(const Element *component) {
    for (size_t kind = 0; kind < COUNT_OF(SKIPPED); kind++)
        if (is_kind(component, kind)) return true;
    return datum_find(&component->fields, "m_Materials");
}

void warn_of_skipped(const Placing *placing) {
    const Prefab *prefab = placing->prefab;
    const char *first[COUNT_OF(SKIPPED)] = {};
    size_t counts[COUNT_OF(SKIPPED)] = {};
    for (const Entity *entity = prefab->entities; entity < prefab->entities + prefab->count; entity++) {
        COMPONENT_EACH(component, entity) {
            for (size_t kind = 0; entity->shown && kind < COUNT_OF(SKIPPED); kind++)
                if (is_named(component, kind) && !counts[kind]++) first[kind] = entity->name;
        }
    }
    for (size_t kind = 0; kind < COUNT_OF(SKIPPED); kind++) {
        if (!counts[kind]) continue;
        if (!placing->loader->skipped) placing->loader->skipped = SKIPPED[kind].name;
        const char *others =
            counts[kind] > 1 ? arena_format(&placing->loader->arena, ", as are %zu more", counts[kind] - 1) : "";
        loader_warn(placing->loader, "%s: the %s \"%.100s\" is skipped%s", prefab->file->name, SKIPPED[kind].name,
                    first[kind], counts[kind] == 2 ? ", as is one more" : others);
    }
}
