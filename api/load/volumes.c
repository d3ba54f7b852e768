// Blends a scene's volumes at its camera. URP and Post Processing save theirs alike, under other names.
#include "api/load/unity.h"

#include <stdlib.h>
#include <string.h>

enum { BOX_COLLIDER = 65, SPHERE_COLLIDER = 135 };

#define POST_PROCESS_LAYER_SCRIPT "948f4100a11a5c24981795d21301da5c"

typedef struct VolumeSystem {
    VolumeKind kind;
    const char *script, *layers, *effects, *is_overridden, *value;
} VolumeSystem;

static const VolumeSystem URP = {
    VOLUME_URP, "172515602e62fb746b5d573b38a5fe58", "m_VolumeLayerMask", "components", "m_OverrideState", "m_Value"};
static const VolumeSystem POST_PROCESSING = {
    VOLUME_POST_PROCESSING, "8b9a305e18de0c04dbd257a21cd47087", "volumeLayer", "settings", "overrideState", "value"};

// Choices are numbers too while they are blended.
typedef struct VolumeBlend {
    Volume volume;
    float tone_mapping, rounded, grading_mode;
} VolumeBlend;

// A size of 0 is a choice, which does not blend.
#define PART(member) offsetof(VolumeBlend, volume.member), sizeof((Volume){}.member) / sizeof(float)
#define CHOICE_OF(member) offsetof(VolumeBlend, member), 0
// An effect is saved under its class's name.
static const struct {
    const char *effects, *name;
    size_t offset, size;
} PARAMETERS[] = {
    {" Bloom ", "intensity", PART(bloom.intensity)},
    {" Bloom ", "threshold", PART(bloom.threshold)},
    {" Bloom ", "clamp", PART(bloom.clamp)},
    {" Bloom ", "scatter", PART(bloom.scatter)},
    {" Bloom ", "softKnee", PART(bloom.soft_knee)},
    {" Bloom ", "diffusion", PART(bloom.diffusion)},
    {" Bloom ", "tint", PART(bloom.tint)},
    {" Bloom ", "color", PART(bloom.tint)},
    {" Tonemapping ", "mode", CHOICE_OF(tone_mapping)},
    {" ColorGrading ", "tonemapper", CHOICE_OF(tone_mapping)},
    {" ColorGrading ", "gradingMode", CHOICE_OF(grading_mode)},
    {" ColorGrading ColorAdjustments ", "postExposure", PART(grading.exposure)},
    {" ColorGrading ColorAdjustments ", "contrast", PART(grading.contrast)},
    {" ColorGrading ColorAdjustments ", "colorFilter", PART(grading.filter)},
    {" ColorGrading ColorAdjustments ", "hueShift", PART(grading.hue_shift)},
    {" ColorGrading ColorAdjustments ", "saturation", PART(grading.saturation)},
    {" ColorGrading WhiteBalance ", "temperature", PART(grading.temperature)},
    {" ColorGrading WhiteBalance ", "tint", PART(grading.tint)},
    {" ColorGrading LiftGammaGain ", "lift", PART(grading.lift)},
    {" ColorGrading LiftGammaGain ", "gamma", PART(grading.gamma)},
    {" ColorGrading LiftGammaGain ", "gain", PART(grading.gain)},
    {" Vignette ", "intensity", PART(vignette.intensity)},
    {" Vignette ", "smoothness", PART(vignette.smoothness)},
    {" Vignette ", "roundness", PART(vignette.roundness)},
    {" Vignette ", "center", PART(vignette.centre)},
    {" Vignette ", "color", PART(vignette.colour)},
    {" Vignette ", "rounded", CHOICE_OF(rounded)},
};

typedef struct WeighedVolume {
    AssetLink profile;
    float weight, priority;
    size_t place;
} WeighedVolume;

// NULL unless it is overridden.
static const Datum *parameter_value(const VolumeSystem *system, const Datum *parameter) {
    return datum_integer_at(parameter, system->is_overridden, false) ? datum_find(parameter, system->value) : NULL;
}

static void blend_parameter(VolumeBlend *blend, size_t row, const Datum *value, float weight) {
    float *numbers = (float *)((char *)blend + PARAMETERS[row].offset);
    size_t size = PARAMETERS[row].size;
    Vec4 given = size > 1 ? datum_vector(value, 0) : (float)maths_clamp(datum_number(value, *numbers), -1e6, 1e6);
    if (!size) *numbers = given.x;
    for (size_t i = 0; i < size; i++) numbers[i] = (float)maths_lerp(numbers[i], given[i], weight);
}

// Most effects are off until one of these is above 0.
static bool would_show(const VolumeSystem *system, const Datum *effect) {
    static const char *const SWITCHES[] = {"intensity", "contribution", "mode", "distance"};
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
        if (datum_find(effect, SWITCHES[i]))
            return datum_number(parameter_value(system, datum_find(effect, SWITCHES[i])), 0) != 0;
    DATUM_EACH(parameter, effect)
    if (parameter_value(system, parameter)) return true;
    return false;
}

// Of an effect that is otherwise drawn: its textures, curves and mixer.
static bool is_skipped_part(const VolumeSystem *system, const Datum *parameter) {
    const Datum *value = parameter_value(system, parameter);
    return value &&
           (datum_reference(value).file_id || strstr(parameter->key, "Curve") || !strncmp(parameter->key, "mixer", 5));
}

static void blend_effect(Loader *loader, const VolumeSystem *system, const Datum *effect, const File *file,
                         float weight, VolumeBlend *blend) {
    const Datum *enabled = datum_find(effect, "enabled");
    if (!datum_integer_at(effect, "active", effect != NULL) || (enabled && !datum_integer_at(enabled, "value", true)))
        return;
    const char *name = datum_text(datum_find(effect, "m_Name"));
    const char *word = arena_format(&loader->arena, " %.*s ", (int)strcspn(name, "( "), name);
    bool is_known = false;
    for (size_t row = 0; row < COUNT_OF(PARAMETERS); row++) {
        if (!strstr(PARAMETERS[row].effects, word)) continue;
        is_known = true;
        const Datum *value = parameter_value(system, datum_find(effect, PARAMETERS[row].name));
        if (value) blend_parameter(blend, row, value, weight);
    }
    if (!is_known && would_show(system, effect))
        loader_warn(loader, "%s: the effect %.100s is skipped", file->name, name);
    DATUM_EACH(parameter, is_known ? effect : NULL) {
        if (!is_skipped_part(system, parameter)) continue;
        loader_warn(loader, "%s: the textures, curves and mixer of the effect %.100s are skipped", file->name, name);
    }
}

static void blend_profile(Loader *loader, const VolumeSystem *system, WeighedVolume volume, VolumeBlend *blend) {
    const File *file;
    const Datum *profile = link_fields(loader, volume.profile, "volume's profile", &file);
    DATUM_EACH(reference, datum_find(profile, system->effects))
    blend_effect(loader, system, link_fields(loader, file_link(file, reference), "volume's effect", NULL), file,
                 volume.weight, blend);
}

static float distance_to_collider(const Element *collider, Mat4 pose, Vec3 point) {
    const Datum *fields = &collider->fields;
    Vec3 centre = datum_vector(datum_find(fields, "m_Center"), 0).xyz,
         local = mat4_point(mat4_inverse(pose), point) - centre;
    Vec3 half = __builtin_elementwise_abs(datum_vector(datum_find(fields, "m_Size"), 1).xyz) / 2;
    Vec3 nearest = collider->class_id == BOX_COLLIDER
                       ? vec3_min(vec3_max(local, -half), half)
                       : vec3_normalise(local) * fminf(vec3_length(local), datum_float_at(fields, "m_Radius", 0.5f));
    return vec3_length(mat4_direction(pose, local - nearest));
}

static float weight_at(const Placing *placing, const Element *volume, Vec3 eye) {
    const Datum *fields = &volume->fields;
    const Entity *entity = element_entity(volume);
    float weight = (float)maths_clamp(datum_float_at(fields, "weight", 1), 0, 1), nearest = INFINITY;
    if (datum_integer_at(fields, "m_IsGlobal", datum_integer_at(fields, "isGlobal", true))) return weight;
    COMPONENT_EACH(collider, entity) {
        if ((collider->class_id != BOX_COLLIDER && collider->class_id != SPHERE_COLLIDER) ||
            !component_is_enabled(collider))
            continue;
        nearest = fminf(nearest,
                        distance_to_collider(
                            collider, scene_node(&placing->loader->scene, placing_node(placing, entity))->rest, eye));
    }
    float reach = fmaxf(datum_float_at(fields, "blendDistance", 0), 1e-3f);
    return nearest < reach ? weight * (1 - nearest * nearest / (reach * reach)) : 0;
}

static int compare_volumes(const void *first, const void *second) {
    const WeighedVolume *a = first, *b = second;
    return a->priority != b->priority ? (a->priority < b->priority ? -1 : 1) : (a->place < b->place ? -1 : 1);
}

static Volume finish_volume(const VolumeSystem *system, VolumeBlend blend) {
    Volume volume = blend.volume;
    volume.kind = system->kind;
    volume.vignette.rounded = blend.rounded != 0;
    // Post Processing's custom curve is nearest to the neutral one, and its low-range mode has none.
    volume.grading.tone_mapping = blend.tone_mapping == TONE_ACES ? TONE_ACES
                                  : blend.tone_mapping != 0       ? TONE_NEUTRAL
                                                                  : TONE_NONE;
    if (blend.grading_mode == 0) volume.grading.tone_mapping = TONE_NONE, volume.grading.exposure = 0;
    return volume;
}

static void blend_volumes(const Placing *placing, const VolumeSystem *system, uint32_t hidden_layers) {
    Loader *loader = placing->loader;
    const Prefab *prefab = placing->prefab;
    const ProjectSettings *project = &loader->unity.project;
    LIST(WeighedVolume) volumes = {};
    AssetLink usual =
        file_link(project->pipeline_file, system == &URP ? datum_find(project->urp, "m_VolumeProfile") : NULL);
    if (usual.reference.file_id)
        *LIST_PUSH(&loader->arena, volumes) = (WeighedVolume){.profile = usual, .weight = 1, .priority = -INFINITY};
    for (const Entity *entity = prefab->entities; entity < prefab->entities + prefab->count; entity++) {
        const Element *script = entity->shown ? entity_script(entity, system->script) : NULL;
        if (!script || hidden_layers >> (datum_integer_at(&entity->object->fields, "m_Layer", 0) & 31) & 1) continue;
        WeighedVolume volume = {.profile = component_link(script, "sharedProfile"),
                                .weight = weight_at(placing, script, mat4_column(loader->scene.camera.start, 3)),
                                .priority = datum_float_at(&script->fields, "priority", 0),
                                .place = volumes.count};
        if (volume.weight > 0) *LIST_PUSH(&loader->arena, volumes) = volume;
    }
    if (!volumes.count) return;
    qsort(volumes.items, volumes.count, sizeof *volumes.items, compare_volumes);
    VolumeBlend blend = {.volume = VOLUME_DEFAULT, .grading_mode = 1};
    if (system == &POST_PROCESSING) blend.volume.bloom.threshold = 1;
    EACH_ITEM(volume, volumes) blend_profile(loader, system, *volume, &blend);
    if (loader->request->fields->has.bloom) blend.volume.bloom.intensity = 0;
    blend.volume.grading.high_range = datum_integer_at(project->urp, "m_ColorGradingMode", false);
    loader->scene.volume = finish_volume(system, blend);
}

// With no camera, every volume counts, as in the editor's Scene view.
bool load_volumes(Loader *loader) {
    const Placing *placing = loader->unity.scene;
    if (!placing) return true;
    const Element *camera = placing->camera;
    bool is_urp = loader_draws_urp(loader);
    const VolumeSystem *system = is_urp ? &URP : &POST_PROCESSING;
    const Element *script =
        entity_script(element_entity(camera), is_urp ? URP_CAMERA_SCRIPT : POST_PROCESS_LAYER_SCRIPT);
    if (!camera)
        blend_volumes(placing, system, 0);
    else if (script && datum_integer_at(&script->fields, "m_RenderPostProcessing", true))
        blend_volumes(placing, system, layers_outside(datum_find(&script->fields, system->layers)));
    return !loader->error->kind;
}
