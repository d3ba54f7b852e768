// Chooses a stage, merges the request over it, and moves the material and the props to their places.
#include "api/staging/staging.h"

#include "api/staging/props.h"
#include "api/staging/traits.h"
#include "renderer/assets/effects.h"
#include "renderer/assets/primitives.h"
#include "renderer/formats/built_in.h"

#include <string.h>
#include <strings.h>

extern const FileList stage_files;

enum { FRAMING_FOV = 35 }; // A longer lens than Unity's distorts a close subject less.
#define UNITY_BACKGROUND_COLOUR "#314d79"

// One request on its way to being a scene.
typedef struct Stager {
    const RequestFields *request;
    const Subject *subject;
    Arena *arena;
    Staged *staged;
    Error *error;
} Stager;

const File *staging_file(const char *name) {
    const File *file = file_list_find(stage_files, name);
    return file ? file : file_list_find(effect_files, name);
}

bool shader_is_built_in(const File *file) {
    return file == staging_file(file->name) || file == file_list_find(unity_shader_files, file->name);
}

static bool has_mesh(const ObjectFields *object, const char *name) {
    return object->mesh && !strcasecmp(object->mesh, name);
}

static bool any_has_mesh(ObjectFieldsList objects, const char *name) {
    EACH_ITEM(object, objects)
        if (has_mesh(object, name)) return true;
    return false;
}

static bool is_screen(const RequestFields *request) { return has_mesh(&request->subject, "screen"); }

static bool camera_is_free(const RequestFields *scene) {
    return !scene->camera.has.position && !scene->camera.has.rotation;
}

// For a model, whose front is on the other side.
static void turn_lights(LightFieldsList lights) {
    EACH_ITEM(light, lights) {
        light->rotation += vec3(0, 180, 0);
        light->position *= vec3(-1, 1, -1);
    }
}

// Leaves what of an effect's own stage still applies on another mesh.
static void loosen_effect(const Stager *stager, RequestFields *effect) {
    ObjectFields *object = &effect->subject;
    object->has.mesh = object->has.position = object->has.rotation = object->has.scale = object->has.spin = false;
    effect->has.camera = false;
    if (is_screen(stager->request))
        effect->has.background = effect->has.lights = effect->has.ambient = effect->has.bloom = effect->has.post =
            false;
    if (stager->subject->is_model) turn_lights(effect->lights);
}

static bool is_level(Bounds bounds) {
    Vec3 extent = bounds.high - bounds.low;
    return extent.y < 0.2f * fminf(extent.x, extent.z);
}

// Only of a mesh that we chose.
static bool lies_flat(const Stager *stager) {
    const Subject *subject = stager->subject;
    if (stager->request->subject.mesh) return subject->is_made_for && is_level(subject->bounds);
    return !strcmp(traits_choose_mesh(stager->request, subject), "plane");
}

// A bare shader's stage. `effect` may be NULL.
static StageCopy *borrow_stage(const Stager *stager, StageCopy *effect) {
    const RequestFields *request = stager->request;
    const char *name = request->staging && !effect_staging(request->staging) ? request->staging
                       : stager->subject->is_effect                          ? "object"
                       : is_screen(request)                                  ? "screen"
                                            : traits_choose_stage(request, stager->subject, stager->error);
    if (name && !request->staging && !strcmp(name, "backdrop") && lies_flat(stager)) name = "pool";
    StageCopy *stage = name ? stage_read(name, stager->arena, stager->error) : NULL;
    if (stage && effect) {
        loosen_effect(stager, &effect->request);
        record_overlay(&REQUEST_SHAPE, &stage->request, &effect->request, stager->arena);
    }
    if (stage) stager->staged->stage = name;
    return stage;
}

static StageCopy *choose_stage(const Stager *stager) {
    const RequestFields *request = stager->request;
    bool names_effect = request->staging && effect_staging(request->staging);
    const char *name = names_effect ? request->staging : request->subject.material.effect;
    if (!name) return borrow_stage(stager, NULL);
    StageCopy *effect = stage_read(name, stager->arena, stager->error);
    if (!effect) return NULL;
    const char *own_mesh = FIELD_OR(&effect->request.subject, mesh, "sphere");
    if (strcmp(FIELD_OR(&request->subject, mesh, own_mesh), own_mesh) != 0 || (request->staging && !names_effect))
        return borrow_stage(stager, effect);
    stager->staged->stage = name;
    return effect;
}

// A stage's values are for shaders that have a use for them, and a model's own texture comes before a stage's.
static void drop_unused_values(PropertyFieldsList *values, const Subject *subject) {
    size_t kept = 0;
    EACH_ITEM(value, *values) {
        bool yields = subject->is_textured_model && !strcmp(value->key, "_MainTex");
        if (!yields && shader_spells(subject->material->shader, value->key)) values->items[kept++] = *value;
    }
    values->count = kept;
}

static void add_samples(const Stager *stager, MaterialFields *defaults) {
    const Subject *subject = stager->subject;
    const Shader *shader = subject->material->shader;
    bool is_card = subject->is_own_shader && stager->staged->role == ROLE_OBJECT &&
                   strcmp(stager->staged->stage, "screen") != 0 &&
                   !strcmp(traits_choose_mesh(stager->request, subject), "quad");
    EACH_ITEM(property, shader->properties) {
        const char *sample = traits_choose_sample(shader, property);
        bool is_frame = stager->staged->role == ROLE_POST && !strcmp(property->name, "_MainTex");
        // A sprite's picture is never the material's to give.
        bool is_wanted = subject->is_own_shader || (sample && !strcmp(sample, "sample:sprite"));
        // Only a picture with holes shows what a card does with them.
        if (sample && is_card && !strcmp(sample, "sample:pattern")) sample = "sample:sprite";
        if (sample && is_wanted && !is_frame && !subject_has_picture(subject, property->name))
            material_fields_set_text(defaults, property->name, sample, stager->arena);
    }
}

// Models face +Z, and what is deep or lies flat shows little from straight ahead.
static Vec3 choose_view(const ObjectFields *object, const Subject *subject) {
    static const struct {
        const char *mesh;
        float pitch, yaw;
    } VIEWS[] = {{"cube", 22, -32}, {"plane", 45, 0}, {"quad", 0, 0}, {"torus", 35, 0}, {"cylinder", 18, 0}};
    Bounds bounds =
        object->wearing ? bounds_transform(subject->bounds, mat4_rotation(object->rotation)) : subject->bounds;
    Vec3 extent = bounds.high - bounds.low;
    if (subject->faces_back) return 0;
    if (subject->is_model) {
        if (is_level(bounds)) return vec3(45, 180, 0);
        if (extent.x < 0.25f * extent.z && extent.y > extent.x) return vec3(8, 245, 0);
        return extent.z > 0.7f * extent.x ? vec3(15, 210, 0) : vec3(extent.z < 0.01f * extent.y ? 0 : 8, 180, 0);
    }
    // A floor's picture counts for more than its shape.
    if (subject->is_made_for && has_mesh(object, "plane")) return vec3(62, 0, 0);
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++)
        if (has_mesh(object, VIEWS[i].mesh)) return vec3(VIEWS[i].pitch, VIEWS[i].yaw, 0);
    return vec3(8, 0, 0);
}

// Unity's default light comes over the left shoulder of a camera that looks along +Z. From there, a toon shader's
// shadow band is out of sight.
static Vec3 choose_light(const Stager *stager) {
    const Subject *subject = stager->subject;
    bool is_ours_to_light = stager->request->props && (!stager->request->subject.mesh || subject->is_made_for);
    float angle = is_ours_to_light ? traits_toon_light_angle(subject) : 0;
    // On a model, the shade is already in its folds.
    Vec3 rotation = angle && !subject->is_model ? vec3(22, -angle, 0) : vec3(50, -30, 0);
    return subject->is_model && !subject->faces_back ? rotation + vec3(0, 180, 0) : rotation;
}

static void add_light(RequestFields *scene, Vec3 rotation, Arena *arena) {
    LightFields *light = LIST_PUSH(arena, scene->lights);
    FIELD_SET(light, type, LIGHT_DIRECTIONAL);
    FIELD_SET(light, color, vec3_extend(LIGHT_DEFAULT.colour, 1));
    FIELD_SET(light, rotation, rotation);
    FIELD_SET(light, shadows, true);
    scene->has.lights = true;
}

static void suggest_background(RequestFields *scene, const char *text, Arena *arena) {
    if (!scene->has.background)
        record_read_text(&BACKGROUND_SHAPE, text, scene->background.path, arena, &scene->background);
    scene->has.background = true;
}

// Moves the subject from the top level to where its role says, and gives it as an object if it is one.
static ObjectFields place_subject(RequestFields *scene, Role role, Arena *arena) {
    ObjectFields object = scene->subject;
    scene->subject = (ObjectFields){};
    scene->has.objects = true;
    if (role == ROLE_OBJECT) return *LIST_PUSH(arena, scene->objects) = object;
    if (role == ROLE_BACKGROUND) FIELD_SET(scene, background, object.material);
    if (role == ROLE_POST) {
        MaterialFieldsList post = {};
        *LIST_PUSH(arena, post) = object.material;
        EACH_ITEM(effect, scene->post) *LIST_PUSH(arena, post) = *effect;
        FIELD_SET(scene, post, post);
    }
    return (ObjectFields){};
}

// Cuts the stage's values down to the subject's shader, and then adds to them.
static void suit_values(const Stager *stager, ObjectFields *defaults) {
    const RequestFields *request = stager->request;
    defaults->has.material = stager->subject->material;
    if (!defaults->has.material) {
        defaults->material = request->subject.material;
        return;
    }
    drop_unused_values(&defaults->material.properties, stager->subject);
    if (request->props && !effect_staging(stager->staged->stage) && !request->subject.mesh)
        add_samples(stager, &defaults->material);
    defaults->material.has.properties = true;
}

static bool check_role(const Stager *stager) {
    const RequestFields *request = stager->request;
    if (stager->staged->role == ROLE_OBJECT || (request->subject.has.material && !traits_request_has_object(request)))
        return true;
    error_set(stager->error, ERROR_REQUEST, "the staging \"%s\" needs one material, and has no mesh to choose or place",
              stager->staged->stage);
    return error_point_to(stager->error, "/staging");
}

static PropList choose_props(const Stager *stager, const StageCopy *stage, RequestFields *scene) {
    // An effect's props are part of its picture. Others would only defeat a transparent background.
    bool see_through =
        !effect_staging(stager->staged->stage) && !strcmp(record_text(&scene->background), "transparent");
    bool has_props = FIELD_OR(stager->request, props, !see_through) && !is_screen(scene);
    PropList props = has_props ? stage->fields.props : (PropList){};
    if (stager->subject->material) props_mark(props, traits_stencil_mark(stager->subject), stager->arena);
    if (stager->request->has.background) props_drop_walls(&props);
    if (stager->staged->role == ROLE_OBJECT && !is_screen(scene) && traits_sky_would_cover(stager->subject->material)) {
        suggest_background(scene, UNITY_BACKGROUND_COLOUR, stager->arena);
        props_draw_first(props);
    }
    // What is seen through must be drawn after the scenery, whatever its queue.
    if (!strcmp(stager->staged->stage, "backdrop") || !strcmp(stager->staged->stage, "contact"))
        props_draw_first(props);
    return props;
}

static void choose_mesh(const Stager *stager, ObjectFields *object) {
    const Subject *subject = stager->subject;
    if (object->mesh && !subject->is_made_for) return;
    if (!object->mesh) FIELD_SET(object, mesh, traits_choose_mesh(stager->request, subject));
    // Wireframes, fur and the like are tuned on Unity's sphere, which has a fifth of the triangles.
    if (has_mesh(object, "ball") && traits_remakes_primitives(subject)) FIELD_SET(object, mesh, "sphere");
}

static bool stage_material(const Stager *stager) {
    const Subject *subject = stager->subject;
    Staged *staged = stager->staged;
    StageCopy *stage = choose_stage(stager);
    if (!stage) return false;
    staged->role = stage->fields.role;
    if (!check_role(stager)) return false;
    RequestFields *scene = staged->scene = &stage->request;
    suit_values(stager, &scene->subject);
    record_overlay(&REQUEST_SHAPE, scene, stager->request, stager->arena);
    // Only a material in `post` has this field, so overlaying leaves it out.
    const MaterialFields *given = &stager->request->subject.material;
    if (given->has.pass) FIELD_SET(&scene->subject.material, pass, given->pass);
    choose_mesh(stager, &scene->subject);

    if ((staged->is_effect = subject->is_effect)) suggest_background(scene, EFFECT_BACKGROUND, stager->arena);
    PropList props = choose_props(stager, stage, scene);
    ObjectFields object = place_subject(scene, staged->role, stager->arena);
    bool is_object = staged->role == ROLE_OBJECT, is_effects = effect_staging(staged->stage);
    staged->faces_subject = !stager->request->subject.has.position;
    staged->frames_subject = is_object && subject->material && !subject->is_effect && stage->fields.distance >= 1 &&
                             !scene->camera.has.position;
    staged->view = choose_view(&object, subject);
    if (!subject->is_model) staged->distance = stage->fields.distance;
    if (is_object && camera_is_free(scene) && !scene->camera.has.fov) FIELD_SET(&scene->camera, fov, FRAMING_FOV);
    const Mesh *built_in = is_object ? mesh_built_in(object.mesh) : NULL;
    if (is_object && !is_effects)
        props_place(props, &object, built_in && !subject->is_model ? built_in->bounds : subject->bounds, &scene->camera,
                    staged->view.y);
    props_add(scene, stage->fields.exhibits, false, stager->arena);
    // A pool must turn with its water.
    props_add(scene, props, !(is_effects && scene->has.turntable && !camera_is_free(scene)), stager->arena);
    return true;
}

bool staging_resolve(const RequestFields *request, const Subject *subject, Arena *arena, Staged *staged, Error *error) {
    *staged = (Staged){.stage = "", .distance = 1};
    Stager stager = {.request = request, .subject = subject, .arena = arena, .staged = staged, .error = error};
    if (request->has.objects || request->has.scene) {
        *(staged->scene = ARENA_NEW(arena, RequestFields, 1)) = *request;
        bool has_floor = request->has.scene || any_has_mesh(request->objects, "plane");
        staged->view = vec3(has_floor ? 30 : 0, subject->is_model && !request->has.scene ? 180 : 0, 0);
    } else if (!stage_material(&stager)) {
        return false;
    }
    RequestFields *scene = staged->scene;
    scene->has.staging = scene->has.props = false;
    scene->has.find_material = scene->has.find_stage = scene->has.find_values = false;
    scene->has.camera = true;
    if (request->has.scene) return true;
    if (!scene->has.lights) add_light(scene, choose_light(&stager), arena);
    suggest_background(scene, any_has_mesh(scene->objects, "screen") ? "#000000" : "sky", arena);
    return true;
}

void staging_drop_sky(Staged *staged, Arena *arena) {
    if (strcmp(record_text(&staged->scene->background), "sky") != 0) return;
    staged->scene->has.background = false;
    suggest_background(staged->scene, UNITY_BACKGROUND_COLOUR, arena);
}
