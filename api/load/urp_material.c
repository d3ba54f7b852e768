// Brings an old material up to date, and works out the hidden render state from the surface options.
#include "api/load/urp_material.h"

#include "renderer/formats/packages.h"

#include <string.h>

enum { MONO_BEHAVIOUR_CLASS = 114, FIRST_VERSION_WITH_LINEAR_METALLIC = 2, FIRST_VERSION_WITH_LINEAR_EMISSION = 3 };
enum { OPAQUE_QUEUE = 2000, CUTOUT_QUEUE = 2450, TRANSPARENT_QUEUE = 3000 };

// Both as Unity numbers them.
typedef enum Blending { BLENDING_ALPHA, BLENDING_PREMULTIPLY, BLENDING_ADD, BLENDING_MULTIPLY } Blending;
enum { ZERO = 0, ONE = 1, TARGET_COLOUR = 2, ALPHA = 5, ONE_MINUS_ALPHA = 10 };

static bool has_surface_options(const Shader *shader) {
    return package_has_shader(shader->file) && shader_property(shader, "_Surface");
}

const SavedProperty *saved_property(const MaterialAsset *asset, const char *name) {
    for (size_t i = 0; i < asset->property_count; i++)
        if (!strcmp(asset->properties[i].name, name)) return &asset->properties[i];
    return NULL;
}

// Changes go after the saved values, and so count instead of them.
typedef struct Upgrade {
    Arena *arena;
    const MaterialAsset *old;
    LIST(SavedProperty) properties;
} Upgrade;

static float old_number(const Upgrade *upgrade, const char *name) {
    const SavedProperty *saved = saved_property(upgrade->old, name);
    return saved ? saved->value[0] : 0;
}

static bool has_old_texture(const Upgrade *upgrade, const char *name) {
    const SavedProperty *saved = saved_property(upgrade->old, name);
    return saved && saved->texture.file_id;
}

static void put_number(Upgrade *upgrade, const char *name, float number) {
    *LIST_PUSH(upgrade->arena, upgrade->properties) =
        (SavedProperty){.name = name, .kind = SAVED_NUMBER, .value = {number}};
}

static SavedProperty *copy_as(Upgrade *upgrade, const char *old_name, const char *name) {
    const SavedProperty *saved = saved_property(upgrade->old, old_name);
    if (!saved) return NULL;
    SavedProperty *copy = LIST_PUSH(upgrade->arena, upgrade->properties);
    *copy = *saved;
    copy->name = name;
    return copy;
}

// The first Lightweight pipeline kept the built-in shaders' names.
static void rename_properties(Upgrade *upgrade, const Shader *shader) {
    static const char *const RENAMED[][2] = {
        {"_MainTex", "_BaseMap"},
        {"_Color", "_BaseColor"},
        {"_Glossiness", "_Smoothness"},
        {"_GlossyReflections", "_EnvironmentReflections"},
        {"_FlipbookMode", "_FlipbookBlending"},
    };
    for (size_t i = 0; i < COUNT_OF(RENAMED); i++) copy_as(upgrade, RENAMED[i][0], RENAMED[i][1]);
    bool mapped = has_old_texture(upgrade, "_MetallicGlossMap") || has_old_texture(upgrade, "_SpecGlossMap") ||
                  old_number(upgrade, "_SmoothnessTextureChannel") != 0;
    if (shader_property(shader, "_SmoothnessSource"))
        copy_as(upgrade, "_Shininess", "_Smoothness");
    else if (mapped)
        copy_as(upgrade, "_GlossMapScale", "_Smoothness");
}

static void make_emission_linear(Upgrade *upgrade) {
    SavedProperty *colour = copy_as(upgrade, "_EmissionColor", "_EmissionColor");
    for (int i = 0; colour && i < 3; i++) colour->value[i] = (float)maths_srgb_to_linear(colour->value[i]);
}

// Lit's slider was then [Gamma], as Standard's is. Unity does not upgrade this, but it is what the author saw.
static void make_metallic_linear(Upgrade *upgrade, const Shader *shader) {
    const ShaderProperty *property = shader_property(shader, "_Metallic");
    if (!property || property->flags & PROPERTY_GAMMA) return;
    put_number(upgrade, "_Metallic", (float)maths_srgb_to_linear(old_number(upgrade, "_Metallic")));
}

// "Premultiply" once meant that the shader did so, which kept highlights bright. That is now an option of its own.
static void split_premultiply(Upgrade *upgrade) {
    bool premultiplied = old_number(upgrade, "_Blend") == BLENDING_PREMULTIPLY;
    put_number(upgrade, "_BlendModePreserveSpecular", premultiplied);
    if (premultiplied) put_number(upgrade, "_Blend", BLENDING_ALPHA);
}

// The version is in an object beside the material, which tools that write materials leave out. So what is missing from
// the properties tells more, except of colour spaces.
const MaterialAsset *upgrade_urp_material(Loader *loader, const MaterialAsset *asset, const Shader *shader,
                                          const File *mat) {
    bool is_current = asset->parent.file_id || saved_property(asset, "_SrcBlendAlpha") ||
                      saved_property(asset, "_BlendModePreserveSpecular");
    if (is_current || !has_surface_options(shader)) return asset;
    Upgrade upgrade = {.arena = &loader->arena, .old = asset};
    for (size_t i = 0; i < asset->property_count; i++)
        *LIST_PUSH(upgrade.arena, upgrade.properties) = asset->properties[i];
    bool is_first = !saved_property(asset, "_BaseColor") && !saved_property(asset, "_BaseMap");
    if (is_first) rename_properties(&upgrade, shader);
    const Document *document = assets_document(loader->assets, mat, loader->error);
    if (!document) return NULL;
    int64_t version = datum_integer_at(document_first(document, MONO_BEHAVIOUR_CLASS), "version",
                                       is_first ? 0 : FIRST_VERSION_WITH_LINEAR_EMISSION);
    if (version < FIRST_VERSION_WITH_LINEAR_EMISSION && loader->linear) make_emission_linear(&upgrade);
    if (version < FIRST_VERSION_WITH_LINEAR_METALLIC && loader->linear) make_metallic_linear(&upgrade, shader);
    split_premultiply(&upgrade);

    MaterialAsset *upgraded = ARENA_NEW(upgrade.arena, MaterialAsset, 1);
    *upgraded = *asset;
    upgraded->properties = upgrade.properties.items;
    upgraded->property_count = upgrade.properties.count;
    return upgraded;
}

typedef struct SurfaceChoices {
    bool transparent, cut_out, keeps_highlights;
    Blending blending;
    int queue_offset;
} SurfaceChoices;

static float option(const Material *material, const char *name) {
    float number = 0;
    material_number(material, name, 0, &number);
    return number;
}

static SurfaceChoices read_options(const Material *material) {
    SurfaceChoices options = {
        .transparent = option(material, "_Surface") >= 1,
        .cut_out = option(material, "_AlphaClip") >= 0.5f,
        .blending = (Blending)maths_clamp(option(material, "_Blend"), BLENDING_ALPHA, BLENDING_MULTIPLY),
        .queue_offset = (int)maths_clamp(option(material, "_QueueOffset"), -OPAQUE_QUEUE, OPAQUE_QUEUE),
    };
    options.keeps_highlights = options.transparent && option(material, "_BlendModePreserveSpecular") > 0 &&
                               (options.blending == BLENDING_ALPHA || options.blending == BLENDING_ADD);
    return options;
}

static void set_state(Loader *loader, LoadedMaterial *loaded, SurfaceChoices options) {
    static const char *const NAMES[] = {"_SrcBlend",      "_DstBlend", "_SrcBlendAlpha",
                                        "_DstBlendAlpha", "_ZWrite",   "_AlphaToMask"};
    static const float FACTORS[][4] = {
        [BLENDING_ALPHA] = {ALPHA, ONE_MINUS_ALPHA, ONE, ONE_MINUS_ALPHA},
        [BLENDING_PREMULTIPLY] = {ONE, ONE_MINUS_ALPHA, ONE, ONE_MINUS_ALPHA},
        [BLENDING_ADD] = {ALPHA, ONE, ONE, ONE},
        [BLENDING_MULTIPLY] = {TARGET_COLOUR, ZERO, ZERO, ONE},
    };
    float state[] = {ONE, ZERO, ONE, ZERO, !options.transparent, options.cut_out && !options.transparent};
    if (options.transparent) memcpy(state, FACTORS[options.blending], sizeof *FACTORS);
    if (options.keeps_highlights) state[0] = ONE;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (!material_fields_property(loaded->fields, NAMES[i]))
            set_numbers(loader, loaded, NAMES[i], &state[i], 1)->saved = true;
}

static void set_listed(Loader *loader, TextList *list, const char *text, bool listed) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (strcasecmp(list->items[i], text) != 0) list->items[kept++] = list->items[i];
    list->count = kept;
    if (listed) *LIST_PUSH(&loader->arena, *list) = text;
}

static void set_keyword(Loader *loader, LoadedMaterial *loaded, const char *keyword, bool on) {
    EACH_ITEM(given, loaded->fields->keywords) on |= !strcmp(*given, keyword);
    set_listed(loader, &loaded->material.keywords, keyword, on);
}

void settle_urp_material(Loader *loader, LoadedMaterial *loaded) {
    Material *material = &loaded->material;
    if (!has_surface_options(material->shader)) return;
    SurfaceChoices options = read_options(material);
    set_state(loader, loaded, options);
    set_keyword(loader, loaded, "_ALPHATEST_ON", options.cut_out);
    set_keyword(loader, loaded, "_ALPHAPREMULTIPLY_ON", options.keeps_highlights);
    set_keyword(loader, loaded, "_ALPHAMODULATE_ON", options.transparent && options.blending == BLENDING_MULTIPLY);
    set_listed(loader, &material->disabled_passes, "ShadowCaster", options.transparent);
    set_listed(loader, &material->disabled_passes, "DepthOnly", options.transparent);
    if (loaded->fields->has.queue && material->has_queue) return;
    int queue = options.transparent ? TRANSPARENT_QUEUE : options.cut_out ? CUTOUT_QUEUE : OPAQUE_QUEUE;
    material->has_queue = true;
    material->queue = queue + options.queue_offset;
}
