// What VRM adds to glTF: a humanoid's bones, and MToon materials. The shader has the terms of VRMC_materials_mtoon 1.0,
// and VRM 0's are restated in those.
#include "renderer/import/model/gltf/document.h"

#include <string.h>

enum { WRITING_QUEUE = 2501, TRANSPARENT_QUEUE = 3000 };

typedef enum ToonKind { TOON_NUMBER, TOON_COLOUR, TOON_COLOUR_MAP, TOON_DATA_MAP } ToonKind;

// What the two versions have alike. VRM 0 names each after its property in Unity.
static const struct {
    ToonKind kind;
    const char *property, *path, *old_name;
} TERMS[] = {
    {TOON_COLOUR, "_Color", NULL, "_Color"},
    {TOON_COLOUR_MAP, "_MainTex", NULL, "_MainTex"},
    {TOON_DATA_MAP, "_BumpMap", NULL, "_BumpMap"},
    {TOON_NUMBER, "_BumpScale", NULL, "_BumpScale"},
    {TOON_COLOUR_MAP, "_EmissionMap", NULL, "_EmissionMap"},
    {TOON_NUMBER, "_Cull", NULL, "_CullMode"},
    {TOON_COLOUR, "_ShadeColor", "shadeColorFactor", "_ShadeColor"},
    {TOON_COLOUR_MAP, "_ShadeMap", "shadeMultiplyTexture", "_ShadeTexture"},
    {TOON_NUMBER, "_ShadingShift", "shadingShiftFactor", NULL},
    {TOON_DATA_MAP, "_ShadingShiftMap", "shadingShiftTexture", NULL},
    {TOON_NUMBER, "_ShadingShiftScale", "shadingShiftTexture.scale", NULL},
    {TOON_NUMBER, "_ShadingToony", "shadingToonyFactor", NULL},
    {TOON_NUMBER, "_GiEqualization", "giEqualizationFactor", NULL},
    {TOON_COLOUR, "_MatcapColor", "matcapFactor", NULL},
    {TOON_COLOUR_MAP, "_MatcapMap", "matcapTexture", "_SphereAdd"},
    {TOON_COLOUR, "_RimColor", "parametricRimColorFactor", "_RimColor"},
    {TOON_NUMBER, "_RimPower", "parametricRimFresnelPowerFactor", "_RimFresnelPower"},
    {TOON_NUMBER, "_RimLift", "parametricRimLiftFactor", "_RimLift"},
    {TOON_COLOUR_MAP, "_RimMap", "rimMultiplyTexture", "_RimTexture"},
    {TOON_NUMBER, "_RimLightingMix", "rimLightingMixFactor", "_RimLightingMix"},
    {TOON_NUMBER, "_OutlineWidth", "outlineWidthFactor", NULL},
    {TOON_DATA_MAP, "_OutlineWidthMap", "outlineWidthMultiplyTexture", "_OutlineWidthTexture"},
    {TOON_COLOUR, "_OutlineColor", "outlineColorFactor", "_OutlineColor"},
    {TOON_NUMBER, "_OutlineLightingMix", "outlineLightingMixFactor", NULL},
    {TOON_DATA_MAP, "_UvAnimationMap", "uvAnimationMaskTexture", "_UvAnimMaskTexture"},
    {TOON_NUMBER, "_UvScrollX", "uvAnimationScrollXSpeedFactor", "_UvAnimScrollX"},
    {TOON_NUMBER, "_UvScrollY", "uvAnimationScrollYSpeedFactor", NULL},
    {TOON_NUMBER, "_UvRotation", "uvAnimationRotationSpeedFactor", NULL},
};

static void add_map(Gltf *gltf, ModelSlot *slot, size_t term, const cJSON *index, UvPlace place) {
    ModelTexture *texture = gltf_add_texture(gltf, slot, TERMS[term].property, index, place);
    if (texture) texture->is_data = TERMS[term].kind == TOON_DATA_MAP;
    if (!uv_place_is_plain(place)) importer_skip(gltf->importer, "the turn or UV set of an MToon texture");
}

static void add_new_toon(Gltf *gltf, const cJSON *toon, ModelSlot *slot) {
    Importer *importer = gltf->importer;
    for (size_t i = 0; i < COUNT_OF(TERMS); i++) {
        const cJSON *value = TERMS[i].path ? gltf_find(toon, TERMS[i].path) : NULL;
        if (value && TERMS[i].kind == TOON_NUMBER)
            slot_set_number(importer, slot, TERMS[i].property, (float)gltf_number(toon, TERMS[i].path, 0));
        else if (value && TERMS[i].kind == TOON_COLOUR)
            slot_set_vector(importer, slot, TERMS[i].property, colour_to_srgb(gltf_vector(toon, TERMS[i].path, 1)));
        else if (value)
            add_map(gltf, slot, i, gltf_find(value, "index"), gltf_uv_place(value));
    }
    const char *outline = gltf_text(toon, "outlineWidthMode");
    slot_set_number(importer, slot, "_OutlineMode",
                    !strcmp(outline, "worldCoordinates")    ? 1
                    : !strcmp(outline, "screenCoordinates") ? 2
                                                            : 0);
    if (slot->queue != TRANSPARENT_QUEUE) return;
    bool writes = gltf_number(toon, "transparentWithZWrite", 0) != 0;
    double offset = maths_clamp(gltf_number(toon, "renderQueueOffsetNumber", 0), writes ? 0 : -9, writes ? 9 : 0);
    slot->queue = (uint32_t)((writes ? WRITING_QUEUE : TRANSPARENT_QUEUE) + (int)offset);
    slot_set_number(importer, slot, "_ZWrite", writes);
}

// The light fell from `_ShadeShift` up to a level that `_ShadeToony` brought down from 1. Widths were in centimetres,
// or in hundredths of half the screen. Turns were whole ones, and v ran up.
static void restate_old_numbers(Importer *importer, const cJSON *numbers, ModelSlot *slot) {
    double low = gltf_number(numbers, "_ShadeShift", 0),
           high = maths_lerp(1, low, gltf_number(numbers, "_ShadeToony", 0.9));
    double outline = gltf_number(numbers, "_OutlineWidthMode", 0);
    const struct {
        const char *property;
        double value;
    } values[] = {
        {"_ShadingShift", -(low + high) / 2},
        {"_ShadingToony", 1 - (high - low) / 2},
        {"_GiEqualization", 1 - gltf_number(numbers, "_IndirectLightIntensity", 0.1)},
        {"_OutlineMode", outline},
        {"_OutlineWidth", gltf_number(numbers, "_OutlineWidth", 0) / (outline == 2 ? 200 : 100)},
        {"_OutlineLightingMix",
         gltf_number(numbers, "_OutlineColorMode", 0) * gltf_number(numbers, "_OutlineLightingMix", 1)},
        {"_UvScrollY", -gltf_number(numbers, "_UvAnimScrollY", 0)},
        {"_UvRotation", gltf_number(numbers, "_UvAnimRotation", 0) * 2 * MATHS_PI},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++)
        slot_set_number(importer, slot, values[i].property, (float)values[i].value);
}

// Every texture is read at the main one's offset and tiling.
static void add_old_toon(Gltf *gltf, const cJSON *old, ModelSlot *slot) {
    enum { BLEND_WRITING = 3 };
    Importer *importer = gltf->importer;
    const cJSON *numbers = gltf_find(old, "floatProperties"), *vectors = gltf_find(old, "vectorProperties");
    Vec4 main = gltf_vector(vectors, "_MainTex", vec4(0, 0, 1, 1));
    UvPlace place = {.tiling = main.zw, .turn = {1, 0}, .offset = main.xy};
    for (size_t i = 0; i < COUNT_OF(TERMS); i++) {
        const char *name = TERMS[i].old_name;
        if (name && TERMS[i].kind == TOON_NUMBER && gltf_find(numbers, name))
            slot_set_number(importer, slot, TERMS[i].property, (float)gltf_number(numbers, name, 0));
        else if (name && TERMS[i].kind == TOON_COLOUR && gltf_find(vectors, name))
            slot_set_vector(importer, slot, TERMS[i].property, gltf_vector(vectors, name, 1));
        else if (name && TERMS[i].kind >= TOON_COLOUR_MAP)
            add_map(gltf, slot, i, gltf_find(gltf_find(old, "textureProperties"), name), place);
    }
    if (gltf_find(old, "textureProperties._ShadingGradeTexture")) importer_skip(importer, "MToon's shading-grade map");
    if (gltf_find(old, "textureProperties._ReceiveShadowTexture"))
        importer_skip(importer, "MToon's shadow-receiving map");
    slot_set_vector(importer, slot, "_EmissionColor", colour_to_srgb(gltf_vector(vectors, "_EmissionColor", 0)));
    restate_old_numbers(importer, numbers, slot);
    int blending = (int)maths_clamp(gltf_number(numbers, "_BlendMode", 0), 0, BLEND_WRITING);
    slot_set_alpha(importer, slot, blending > SLOT_CUTOUT ? SLOT_BLENDED : (SlotAlpha)blending,
                   (float)gltf_number(numbers, "_Cutoff", 0.5));
    if (blending == BLEND_WRITING) slot_set_number(importer, slot, "_ZWrite", 1), slot->queue = WRITING_QUEUE;
    if (gltf_number(old, "renderQueue", 0) > 0) slot->queue = (uint32_t)fmin(gltf_number(old, "renderQueue", 0), 5000);
}

// VRM 0 lists its materials in the order of glTF's.
static const cJSON *old_toon_of(const Gltf *gltf, const GltfItem *material) {
    const cJSON *old =
        cJSON_GetArrayItem(gltf_find(gltf->root, "extensions.VRM.materialProperties"), (int)material->index);
    return material->json && !strcmp(gltf_text(old, "shader"), "VRM/MToon") ? old : NULL;
}

bool vrm_has_own_maps(const Gltf *gltf, const GltfItem *material) { return old_toon_of(gltf, material); }

bool vrm_add_mtoon(Gltf *gltf, const GltfItem *material, ModelSlot *slot) {
    const cJSON *old = old_toon_of(gltf, material),
                *toon = gltf_find(material->json, "extensions.VRMC_materials_mtoon");
    if (old)
        add_old_toon(gltf, old, slot);
    else if (toon)
        add_new_toon(gltf, toon, slot);
    if (!old && !toon) return false;
    slot->shading = SHADING_MTOON;
    bool moves = model_slot_number(slot, "_UvScrollX") != 0 || model_slot_number(slot, "_UvScrollY") != 0 ||
                 model_slot_number(slot, "_UvRotation") != 0;
    slot_set_number(gltf->importer, slot, "_UvMoves", moves);
    return true;
}

// VRM 1 names a thumb's joints from one nearer the wrist than Unity does.
static HumanBone bone_of(const cJSON *entry) {
    if (!entry->string) return human_bone_named(gltf_text(entry, "bone"));
    const char *thumb = strstr(entry->string, "Thumb");
    HumanBone first = *entry->string == 'l' ? HUMAN_FINGERS : HUMAN_FINGERS + HUMAN_RIGHT;
    if (thumb && !strcmp(thumb, "ThumbMetacarpal")) return first;
    return thumb && !strcmp(thumb, "ThumbProximal") ? first + 1 : human_bone_named(entry->string);
}

void vrm_add_humanoid(Gltf *gltf) {
    static const char *const PATHS[] = {"extensions.VRM.humanoid.humanBones", "extensions.VRMC_vrm.humanoid.humanBones",
                                        "extensions.VRMC_vrm_animation.humanoid.humanBones"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        GLTF_EACH(entry, gltf_find(gltf->root, PATHS[i])) {
            const GltfItem *node = gltf_item(gltf, GLTF_NODES, gltf_find(entry, "node"));
            HumanBone bone = bone_of(entry);
            if (node && bone < HUMAN_BONES)
                gltf->importer->model.human.nodes[bone] = gltf->importer->saved.items[node->index + 1].index;
        }
    }
}

bool vrm_has_springs(const Gltf *gltf) {
    GLTF_EACH(group, gltf_find(gltf->root, "extensions.VRM.secondaryAnimation.boneGroups")) {
        if (cJSON_GetArraySize(gltf_find(group, "bones"))) return true;
    }
    return cJSON_GetArraySize(gltf_find(gltf->root, "extensions.VRMC_springBone.springs"));
}

void vrm_name_skipped_motion(const Gltf *gltf) {
    const cJSON *clip = gltf_find(gltf->root, "extensions.VRMC_vrm_animation");
    if (cJSON_GetArraySize(gltf_find(clip, "expressions.preset")) ||
        cJSON_GetArraySize(gltf_find(clip, "expressions.custom")))
        importer_skip(gltf->importer, "the clip's VRM expressions");
    if (gltf_find(clip, "lookAt.node")) importer_skip(gltf->importer, "the clip's gaze");
}
