// Chooses one of a scene file's cameras, and makes the Scene's of it.
#include "api/load/unity.h"

#include "api/problem/text.h"
#include "renderer/base/path.h"

#include <string.h>

enum { CLEARS_TO_COLOUR = 2, PHYSICAL_LENS = 2, SHADER_ID = 4800000, MATERIAL_ID = 2100000 };

static bool draws_to_screen(const Element *camera) {
    const Datum *fields = &camera->fields;
    return element_entity(camera)->shown && component_is_enabled(camera) &&
           !datum_integer_at(fields, "m_TargetTexture.fileID", 0) && !datum_integer_at(fields, "m_TargetDisplay", 0);
}

static bool draws_over_another(const Element *camera) {
    const Element *more = entity_script(element_entity(camera), URP_CAMERA_SCRIPT);
    return more ? datum_integer_at(&more->fields, "m_CameraType", 0)
                : datum_integer_at(&camera->fields, "m_ClearFlags", 1) > CLEARS_TO_COLOUR;
}

// Unity's main camera, or else the one that is drawn last.
static double prominence(const Element *camera) {
    bool is_main =
        !strcmp(datum_text(datum_find(&element_entity(camera)->object->fields, "m_TagString")), "MainCamera");
    return 4000.0 * !draws_over_another(camera) + 2000.0 * is_main +
           maths_clamp(datum_float_at(&camera->fields, "m_Depth", 0), -999, 999);
}

static bool choose_by_name(Placing *placing, const CameraFields *fields) {
    Suggestion suggestion = {.typed = fields->name};
    placing->camera = NULL;
    EACH_ITEM(camera, placing->cameras) {
        const char *name = element_entity(*camera)->name;
        suggestion_consider(&suggestion, name);
        if (!strcmp(name, fields->name) && (!placing->camera || !draws_to_screen(placing->camera)))
            placing->camera = *camera;
    }
    return placing->camera || loader_refuse(placing->loader, FIELD_PATH(fields, name), "%s has no camera \"%.100s\"%s",
                                            placing->prefab->file->name, fields->name, suggestion.hint);
}

static void warn_of_other_cameras(const Placing *placing) {
    float depth = datum_float_at(&placing->camera->fields, "m_Depth", 0);
    EACH_ITEM(camera, placing->cameras) {
        bool is_seen = draws_over_another(*camera) || datum_float_at(&(*camera)->fields, "m_Depth", 0) > depth;
        if (*camera != placing->camera && draws_to_screen(*camera) && is_seen)
            loader_warn(placing->loader, "%s: the camera \"%.100s\", which Unity draws over the main one, is skipped",
                        placing->prefab->file->name, element_entity(*camera)->name);
    }
}

// A camera's script that holds a shader or a material is most likely an image effect.
static void warn_of_image_effects(const Placing *placing) {
    Loader *loader = placing->loader;
    COMPONENT_EACH(script, element_entity(placing->camera)) {
        if (script->class_id != CLASS_SCRIPT || !component_is_enabled(script)) continue;
        bool draws = datum_find(&script->fields, "profile.guid"); // As the first Post Processing stack does.
        DATUM_EACH(field, &script->fields) {
            int64_t id = datum_integer_at(field, "fileID", 0);
            draws |= datum_find(field, "guid") && (id == SHADER_ID || id == MATERIAL_ID);
        }
        if (!draws) continue;
        AssetLink link = component_link(script, "m_Script");
        const File *file =
            files_find(loader->request->files, FILE_BY_GUID, link.reference.guid, link.from->name, &(Error){});
        loader_warn(
            loader,
            "%s: scripts do not run, so the camera's image effect %s is skipped; \"post\" draws such a material",
            placing->prefab->file->name, file ? path_base_name(file->name) : link.reference.guid);
    }
}

static void list_names(const Placing *placing) {
    Loader *loader = placing->loader;
    TextList *names = &loader->unity.camera_names;
    if (placing->camera) *LIST_PUSH(&loader->arena, *names) = element_entity(placing->camera)->name;
    EACH_ITEM(camera, placing->cameras)
        if (*camera != placing->camera) *LIST_PUSH(&loader->arena, *names) = element_entity(*camera)->name;
}

bool choose_camera(Placing *placing) {
    const Prefab *prefab = placing->prefab;
    const CameraFields *fields = &placing->loader->request->fields->camera;
    for (const Entity *entity = prefab->entities; entity < prefab->entities + prefab->count; entity++) {
        const Element *camera = entity_component(entity, CLASS_CAMERA);
        if (!camera) continue;
        *LIST_PUSH(&placing->loader->arena, placing->cameras) = camera;
        if (draws_to_screen(camera) && (!placing->camera || prominence(camera) > prominence(placing->camera)))
            placing->camera = camera;
    }
    if (fields->has.name && !choose_by_name(placing, fields)) return false;
    list_names(placing);
    if (placing->camera && !fields->has.name) warn_of_other_cameras(placing);
    if (placing->camera && !placing->loader->request->fields->has.post) warn_of_image_effects(placing);
    return true;
}

// A physical camera fits its sensor to the picture.
static double vertical_degrees(const Datum *fields, float aspect) {
    enum { FIT_HORIZONTAL = 2, FIT_FILL, FIT_OVERSCAN };
    if (datum_integer_at(fields, "m_projectionMatrixMode", 1) != PHYSICAL_LENS)
        return datum_float_at(fields, "field of view", 60);
    Vec2 sensor = datum_vector(datum_find(fields, "m_SensorSize"), vec4(36, 24, 0, 0)).xy;
    int64_t fit = datum_integer_at(fields, "m_GateFitMode", FIT_HORIZONTAL);
    float across = sensor.x / aspect;
    float height = fit == FIT_HORIZONTAL ? across
                   : fit == FIT_FILL     ? fminf(across, sensor.y)
                   : fit == FIT_OVERSCAN ? fmaxf(across, sensor.y)
                                         : sensor.y;
    return maths_atan2(height / 2, datum_float_at(fields, "m_FocalLength", 50)) * 360 / MATHS_PI;
}

bool scene_file_camera(const Loader *loader, Camera *camera) {
    const Placing *placing = loader->unity.scene;
    if (!placing || !placing->camera) return false;
    const Datum *fields = &placing->camera->fields;
    bool is_orthographic = datum_integer_at(fields, "orthographic", false);
    float size = datum_float_at(fields, "orthographic size", 5),
          near = datum_float_at(fields, "near clip plane", CAMERA_DEFAULT.near);
    if (!is_orthographic) near = fmaxf(near, 1e-5f);
    *camera = (Camera){
        .node = placing_node(placing, element_entity(placing->camera)),
        .fov = (float)maths_clamp(vertical_degrees(fields, (float)loader->scene.width / (float)loader->scene.height),
                                  1e-5, 179),
        .orthographic_size = !is_orthographic ? 0
                             : size != 0      ? size
                                              : 1e-5f,
        .near = near,
        .far = fmaxf(datum_float_at(fields, "far clip plane", CAMERA_DEFAULT.far), near + fmaxf(fabsf(near), 1) / 100),
        .hidden_layers = layers_outside(datum_find(fields, "m_CullingMask")),
        .low_range = !datum_integer_at(fields, "m_HDR", true) ||
                     !datum_integer_at(loader->unity.project.urp, "m_SupportsHDR", true),
    };
    return true;
}
