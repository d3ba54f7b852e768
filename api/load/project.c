// A Unity project's settings: its colour space, its pipeline, its current quality level, sorting layers and gravity.
#include "api/load/unity.h"

#include "renderer/base/path.h"
#include "renderer/formats/built_in.h"

#include <string.h>

enum { ALL_LIGHTS = 32, DEFERRED_PATH = 3, DEEPEST_FOLDER = 16, MOST_OBJECTS_TRIED = 8 };

#define URP_ASSET_SCRIPT "bf2edee5c58d82540a51f03df9d42094"

static const File *settings_in(Loader *loader, const char *folder, const char *name) {
    Path path = path_join(folder, arena_format(&loader->arena, "ProjectSettings/%s.asset", name));
    return files_find(loader->request->files, FILE_BY_PATH, path.text, NULL, &(Error){});
}

const File *project_settings_file(Loader *loader, const char *name) {
    const char *folder = loader->unity.project.folder;
    return folder ? settings_in(loader, folder, name) : NULL;
}

// A relative name may begin inside its project, so the search goes on above the working folder.
static bool find_project_around(Loader *loader, const char *name) {
    const File *file = name ? files_find(loader->request->files, FILE_BY_PATH, name, "", &(Error){}) : NULL;
    Path folder = path_folder(file ? file->name : "");
    for (int level = 0; file && level < DEEPEST_FOLDER; level++) {
        if (settings_in(loader, folder.text, "ProjectSettings"))
            return (loader->unity.project.folder = arena_format(&loader->arena, "%s", folder.text));
        if (!strcmp(folder.text, "/")) break;
        folder = path_join(folder.text, "..");
    }
    return false;
}

static bool find_project_of_material(Loader *loader, const MaterialFields *material) {
    const char *shader = material->shader;
    bool is_own_name = shader && !strchr(path_base_name(shader), '.') && !unity_shader_by_name(shader);
    const File *named =
        is_own_name ? files_find(loader->request->files, FILE_BY_SHADER_NAME, shader, "", &(Error){}) : NULL;
    return find_project_around(loader, material->mat) || find_project_around(loader, named ? named->name : shader);
}

static bool find_project_of(Loader *loader, const ObjectFields *object) {
    const MaterialFields *material = object->materials.count ? object->materials.items : &object->material;
    return find_project_of_material(loader, material) || find_project_around(loader, object->mesh);
}

static void find_project(Loader *loader) {
    const RequestFields *request = loader->request->fields;
    if (find_project_around(loader, request->scene) || find_project_of(loader, &request->subject)) return;
    for (size_t i = 0; i < request->objects.count && i < MOST_OBJECTS_TRIED; i++)
        if (find_project_of(loader, &request->objects.items[i])) return;
    if (!find_project_of_material(loader, &request->background) && request->post.count)
        find_project_of_material(loader, request->post.items);
}

static const Datum *read_settings(Loader *loader, const char *name, uint32_t class_id, const File **file) {
    *file = project_settings_file(loader, name);
    const Document *document = *file ? loader_document(loader, *file) : NULL;
    loader_forgive(loader, "Unity's default settings are used");
    return document ? document_first(document, class_id) : NULL;
}

static bool is_linear(Loader *loader) {
    enum { UNITY_GAMMA = 0 };
    const RequestFields *request = loader->request->fields;
    if (request->has.color_space) return request->color_space == COLOUR_SPACE_LINEAR;
    const File *file;
    const Datum *player = read_settings(loader, "ProjectSettings", CLASS_PLAYER_SETTINGS, &file);
    if (file && !file->size) loader_warn(loader, "%s is empty, so the colour space is taken to be linear", file->name);
    return datum_integer_at(player, "m_ActiveColorSpace", -1) != UNITY_GAMMA;
}

uint8_t project_anisotropy(const Loader *loader, uint8_t level) {
    enum { DISABLED, PER_TEXTURE, FORCED_ON, FORCED_LEVEL = 9 };
    int64_t mode = datum_integer_at(loader->unity.project.quality, "anisotropicTextures", PER_TEXTURE);
    return mode == DISABLED ? 0 : mode == FORCED_ON && level && level < FORCED_LEVEL ? FORCED_LEVEL : level;
}

bool load_project(Loader *loader) {
    ProjectSettings *project = &loader->unity.project;
    find_project(loader);
    loader->linear = is_linear(loader);
    const File *graphics_file, *quality_file;
    const Datum *levels = read_settings(loader, "QualitySettings", CLASS_QUALITY_SETTINGS, &quality_file);
    project->graphics = read_settings(loader, "GraphicsSettings", CLASS_GRAPHICS_SETTINGS, &graphics_file);
    project->quality =
        datum_item(datum_find(levels, "m_QualitySettings"), (size_t)datum_integer_at(levels, "m_CurrentQuality", 0));
    AssetLink link = file_link(quality_file, datum_find(project->quality, "customRenderPipeline"));
    if (!link.reference.file_id)
        link = file_link(graphics_file, datum_find(project->graphics, "m_CustomRenderPipeline"));
    const File *file = *link.reference.guid ? find_asset(loader, &link.reference, link.from) : NULL;
    const Datum *asset = file ? link_fields(loader, link, "pipeline asset", &project->pipeline_file) : NULL;
    if (!strcmp(datum_text(datum_find(asset, "m_Script.guid")), URP_ASSET_SCRIPT)) {
        project->urp = asset;
        loader->project_pipeline = "urp";
    }
    return !loader->error->kind;
}

int64_t project_sorting_layer(Loader *loader, int64_t id) {
    ProjectSettings *project = &loader->unity.project;
    if (id && !project->has_read_tags) {
        project->has_read_tags = true;
        project->sorting_layers =
            datum_find(read_settings(loader, "TagManager", CLASS_TAG_MANAGER, &(const File *){}), "m_SortingLayers");
    }
    int64_t own = -1, usual = 0;
    for (size_t i = 0; id && i < datum_count(project->sorting_layers) && i < INT8_MAX; i++) {
        uint32_t listed = (uint32_t)datum_integer_at(datum_item(project->sorting_layers, i), "uniqueID", 0);
        if (listed == (uint32_t)id) own = (int64_t)i;
        if (!listed) usual = (int64_t)i;
    }
    return own < 0 ? 0 : own - usual;
}

Vec3 project_gravity(Loader *loader, bool is_2d) {
    const Datum *physics = read_settings(loader, is_2d ? "Physics2DSettings" : "DynamicsManager",
                                         is_2d ? CLASS_PHYSICS_2D_SETTINGS : CLASS_PHYSICS_SETTINGS, &(const File *){});
    return datum_vector(datum_find(physics, "m_Gravity"), vec4(0, -9.81f, 0, 0)).xyz;
}

static uint32_t whole_at(const Datum *fields, const char *path, uint32_t otherwise, uint32_t least, uint32_t most) {
    return (uint32_t)maths_clamp(datum_float_at(fields, path, (float)otherwise), least, most);
}

static void set_splits(Quality *quality, Vec4 splits) {
    for (int i = 0; i < MOST_CASCADES - 1; i++)
        quality->splits[i] = (float)maths_clamp(splits[i], i ? quality->splits[i - 1] : 0.001, 1);
}

// The defaults are those of a new project's Ultra level.
static Quality built_in_quality(const ProjectSettings *project, const Element *camera) {
    const Datum *level = project->quality;
    uint32_t shadows = whole_at(level, "shadows", 2, 0, 2);
    bool is_deferred = camera && datum_integer_at(&camera->fields, "m_RenderingPath", -1) == DEFERRED_PATH;
    Quality quality = {.given = true,
                       .linear_intensity = datum_integer_at(project->graphics, "m_LightsUseLinearIntensity", false),
                       .pixel_lights = is_deferred ? ALL_LIGHTS : whole_at(level, "pixelLightCount", 4, 0, ALL_LIGHTS),
                       .soft_particles = datum_integer_at(level, "softParticles", true),
                       .main_shadows = shadows,
                       .other_shadows = shadows,
                       .softness = shadows == 2 ? SOFTNESS_MEDIUM : SOFTNESS_HARD,
                       .shadow_distance = fmaxf(datum_float_at(level, "shadowDistance", 150), 0),
                       .cascades = whole_at(level, "shadowCascades", 4, 1, MOST_CASCADES),
                       .shadow_resolution = whole_at(level, "shadowResolution", 2, 0, 3)};
    set_splits(&quality, quality.cascades == 2
                             ? datum_float_at(level, "shadowCascade2Split", 1 / 3.f)
                             : datum_vector(datum_find(level, "shadowCascade4Split"), vec4(1, 3, 7, 15) / 15));
    return quality;
}

static void read_urp_cascades(const Datum *asset, Quality *quality) {
    uint32_t old_count = 1u << whole_at(asset, "m_ShadowCascades", 0, 0, 2);
    quality->cascades = whole_at(asset, "m_ShadowCascadeCount", old_count, 1, MOST_CASCADES);
    set_splits(quality, quality->cascades == 2 ? datum_float_at(asset, "m_Cascade2Split", 0.25f)
                        : quality->cascades == 3
                            ? datum_vector(datum_find(asset, "m_Cascade3Split"), vec4(0.1f, 0.3f, 1, 1))
                            : datum_vector(datum_find(asset, "m_Cascade4Split"), vec4(0.067f, 0.2f, 0.467f, 1)));
    quality->cascade_border = (float)maths_clamp(datum_float_at(asset, "m_CascadeBorder", 0.1f), 0, 1);
}

static Quality urp_quality(const Datum *asset, const Datum *renderer) {
    enum { LIGHTS_PER_VERTEX = 2 };
    static const uint32_t DOWNSAMPLINGS[] = {1, 2, 4, 4};
    int64_t more_lights = datum_integer_at(asset, "m_AdditionalLightsRenderingMode", 1);
    bool is_forward = !datum_integer_at(renderer, "m_RenderingMode", 0);
    bool is_soft = datum_integer_at(asset, "m_SoftShadowsSupported", true);
    Quality quality = {
        .given = true,
        .linear_intensity = true,
        .pixel_lights = !is_forward   ? ALL_LIGHTS
                        : more_lights ? whole_at(asset, "m_AdditionalLightsPerObjectLimit", 4, 0, 8)
                                      : 0,
        .vertex_lights = is_forward && more_lights == LIGHTS_PER_VERTEX,
        .main_shadows = datum_integer_at(asset, "m_MainLightShadowsSupported", true),
        .other_shadows = datum_integer_at(asset, "m_AdditionalLightShadowsSupported", true),
        .softness = is_soft ? whole_at(asset, "m_SoftShadowQuality", SOFTNESS_MEDIUM, SOFTNESS_LOW, SOFTNESS_HIGH)
                            : SOFTNESS_HARD,
        .shadow_distance = fmaxf(datum_float_at(asset, "m_ShadowDistance", 50), 0),
        .main_shadow_side = whole_at(asset, "m_MainLightShadowmapResolution", 2048, 256, 4096),
        .other_shadow_side = whole_at(asset, "m_AdditionalLightsShadowmapResolution", 2048, 256, 4096),
        .opaque_downsampling = DOWNSAMPLINGS[datum_integer_at(asset, "m_OpaqueDownsampling", 0) & 3],
        .box_projection = datum_integer_at(asset, "m_ReflectionProbeBoxProjection", false),
        .probe_blending = datum_integer_at(asset, "m_ReflectionProbeBlending", false),
    };
    read_urp_cascades(asset, &quality);
    return quality;
}

static const Datum *load_urp_renderer(Loader *loader, const Datum *camera) {
    const ProjectSettings *project = &loader->unity.project;
    const Datum *list = datum_find(project->urp, "m_RendererDataList");
    const Datum *chosen = datum_item(list, (size_t)datum_integer_at(camera, "m_RendererIndex", -1));
    if (!chosen) chosen = datum_item(list, (size_t)datum_integer_at(project->urp, "m_DefaultRendererIndex", 0));
    const File *file;
    const Datum *renderer = link_fields(loader, file_link(project->pipeline_file, chosen), "URP renderer", &file);
    DATUM_EACH(reference, datum_find(renderer, "m_RendererFeatures")) {
        const Datum *feature = link_fields(loader, file_link(file, reference), "renderer feature", NULL);
        if (feature && datum_integer_at(feature, "m_Active", true))
            loader_warn(loader, "%s: the renderer feature \"%.100s\" is skipped", file->name,
                        datum_text(datum_find(feature, "m_Name")));
    }
    return renderer;
}

bool load_quality(Loader *loader, const Element *camera) {
    const ProjectSettings *project = &loader->unity.project;
    Quality *quality = &loader->scene.quality;
    if (project->pipeline_file && !project->urp)
        loader_warn(loader, "%s: the project's render pipeline is not URP, so its settings are skipped",
                    project->pipeline_file->name);
    if (!settle_pipeline(loader)) return false;
    if (!loader_draws_urp(loader)) {
        *quality = built_in_quality(project, camera);
        return true;
    }
    const Element *script = entity_script(element_entity(camera), URP_CAMERA_SCRIPT);
    const Datum *more = script ? &script->fields : NULL;
    *quality = urp_quality(project->urp, load_urp_renderer(loader, more));
    if (!datum_integer_at(more, "m_RenderShadows", true)) quality->main_shadows = quality->other_shadows = false;
    return !loader->error->kind;
}

bool loader_draws_urp(Loader *loader) { return !strcmp(loader_pipeline(loader)->name, "urp"); }
