// The signs by which a shader is known for a skybox, an image effect, a sprite and so on.
#include "api/staging/traits.h"

#include "api/staging/inputs.h"
#include "renderer/base/path.h"

#include <string.h>
#include <strings.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// As Unity numbers them.
enum { BLEND_FACTOR_ZERO = 0, Z_TEST_DISABLED = 0, Z_TEST_GREATER = 5, Z_TEST_GREATER_EQUAL = 7, Z_TEST_ALWAYS = 8 };
enum { LAST_BACKGROUND_QUEUE = 1500, GEOMETRY_QUEUE = 2000 };

static int mentions(const Shader *shader, const char *const *words) {
    int count = 0;
    for (; *words; words++) count += shader_spells(shader, *words);
    return count;
}

static bool contains(const char *text, const char *const *parts) {
    while (*parts && !strcasestr(text, *parts)) parts++;
    return *parts;
}

static bool has_tag(const Shader *shader, const char *name, const char *value) {
    return !strcasecmp(shaderlab_tag(&shader->tags, name), value);
}

static int state_of(const Material *material, const ShaderPass *pass, StateField field) {
    float number = pass->state[field].number;
    if (pass->state[field].property) material_number(material, pass->state[field].property, 0, &number);
    return (int)maths_clamp(number, 0, 255);
}

// What the passes that are always drawn have in common.
typedef struct Passes {
    bool colours, grabs, lit, blends, shows_when_hidden, ignores_depth, writes_depth, culls;
    bool built_in; // They come with the program, if only through a Fallback.
} Passes;

static Passes summarise(const Material *material) {
    Passes passes = {.ignores_depth = true, .built_in = true};
    bool covered = false;
    const Shader *shader = material->shader;
    for (size_t i = 0; i < shader->passes.count; i++) {
        const ShaderPass *pass = &shader->passes.items[i];
        passes.grabs |= pass->kind == PASS_GRAB;
        if (!pass_is_always_drawn(pass)) continue;
        int test = state_of(material, pass, STATE_Z_TEST);
        bool colours = state_of(material, pass, STATE_COLOR_MASK);
        bool opaque = colours && state_of(material, pass, STATE_DESTINATION_COLOR) == BLEND_FACTOR_ZERO &&
                      state_of(material, pass, STATE_SOURCE_COLOR) == 1;
        covered |= opaque;
        passes.built_in &= shader_pass_is_built_in(shader, i);
        passes.colours |= colours;
        passes.lit |= pass->role != ROLE_UNLIT;
        passes.shows_when_hidden |= test == Z_TEST_GREATER || test == Z_TEST_GREATER_EQUAL;
        passes.ignores_depth &= test == Z_TEST_ALWAYS || test == Z_TEST_DISABLED;
        passes.writes_depth |= state_of(material, pass, STATE_Z_WRITE) != 0;
        passes.culls |= state_of(material, pass, STATE_CULL) != 0;
        passes.blends |= colours && !opaque;
    }
    passes.blends &= !covered;
    return passes;
}

static bool is_skybox(const Shader *shader, Passes passes) {
    if (has_tag(shader, "PreviewType", "Skybox")) return true;
    bool named = contains(shader->name, WORDS("sky")) || contains(path_base_name(shader->file->name), WORDS("skybox"));
    bool behind = shader->queue <= LAST_BACKGROUND_QUEUE || has_tag(shader, "RenderType", "Background");
    return !passes.writes_depth && !passes.grabs &&
           (has_tag(shader, "RenderType", "Background") || (named && (behind || !passes.culls)));
}

static bool is_sprite(const Shader *shader) {
    const ShaderProperty *texture = shader_property(shader, "_MainTex");
    bool is_text =
        shader_property(shader, "_GradientScale") && shader_property(shader, "_FaceDilate"); // TextMesh Pro's.
    return is_text || (texture && texture->flags & PROPERTY_PER_RENDERER) ||
           has_tag(shader, "CanUseSpriteAtlas", "True") ||
           mentions(shader, WORDS("unity_GUIZTestMode", "UnityPixelSnap")) ||
           (texture && (contains(shader->name, WORDS("sprite")) || !strncmp(shader->name, "UI/", 3)));
}

// Every shader reads the object's matrix to place a vertex, so only naming it says more.
static bool uses_geometry(const Shader *shader, Inputs inputs) {
    return inputs.normals || inputs.primitives ||
           mentions(shader, WORDS("unity_ObjectToWorld", "_Object2World", "UNITY_MATRIX_M"));
}

// The state that Unity's template for an image effect begins with.
static bool has_blit_state(Passes passes) {
    return passes.colours && passes.ignores_depth && !passes.writes_depth && !passes.culls;
}

static bool is_image_effect(const Shader *shader, Passes passes, Inputs inputs) {
    if (inputs.blit_texture || has_tag(shader, "ShaderGraphTargetId", "UniversalFullscreenSubTarget")) return true;
    if (passes.lit || passes.grabs || (has_blit_state(passes) ? inputs.normals : uses_geometry(shader, inputs)))
        return false;
    bool named = !strncasecmp(shader->name, "Hidden/", 7) ||
                 contains(shader->name, WORDS("post/", "posteffect", "post effect", "postproc", "post proc", "postfx",
                                              "imageeffect", "image effect"));
    bool blits = passes.ignores_depth || named || inputs.main_texel_size || shader_spells(shader, "vert_img");
    // An effect made from the template may paint over the frame without looking at it.
    bool takes_frame = inputs.main_texture || (has_blit_state(passes) && shader_spells(shader, "_MainTex"));
    if (takes_frame) return blits && (passes.ignores_depth || !passes.blends);
    return passes.ignores_depth && !passes.blends && inputs.scene;
}

// A picture that is worked out from its coordinates alone.
static bool is_sketch(const Shader *shader, Passes passes, Inputs inputs) {
    if (passes.lit || passes.grabs || uses_geometry(shader, inputs) || inputs.scene) return false;
    if (has_blit_state(passes) && !strncasecmp(shader->name, "Hidden/", 7)) return true;
    if (mentions(shader, WORDS("fragCoord", "iResolution", "iTime", "iGlobalTime"))) return true;
    int shapers = mentions(
        shader, WORDS("step", "smoothstep", "length", "distance", "frac", "floor", "fmod", "sin", "atan2", "abs"));
    return mentions(shader, WORDS("vert_img")) && shapers >= 2;
}

bool subject_has_picture(const Subject *subject, const char *property) {
    for (size_t i = 0; i < subject->pictures.count; i++)
        if (!strcmp(subject->pictures.items[i], property)) return true;
    return false;
}

bool traits_request_has_object(const RequestFields *request) {
    const ObjectFields *object = &request->subject;
    return object->has.mesh || object->has.position || object->has.rotation || object->has.scale || object->has.spin ||
           object->has.hide || object->has.blend_shapes || object->has.animation || object->has.pose;
}

const char *traits_choose_stage(const RequestFields *request, const Subject *subject, Error *error) {
    const Material *material = subject->material;
    if (!material) return "object";
    const Shader *shader = material->shader;
    Passes passes = summarise(material);
    bool has_object = traits_request_has_object(request);
    if (!has_object && is_skybox(shader, passes) && !request->has.background) return "skybox";
    if (!has_object && (is_sprite(shader) || shader_spells(shader, "unity_Projector"))) return "sprite";
    Inputs inputs = {};
    if (!passes.grabs && !inputs_find(material, subject->keywords, &inputs, error)) return NULL;
    bool needs_scenery = passes.grabs || inputs.scene;
    if (!has_object) {
        bool in_the_round =
            request->has.camera || request->has.turntable || request->has.lights || request->has.background;
        // None of Unity's own shaders is a blit, and nor is a solid one that the request looks at in the round.
        bool may_be_flat =
            !passes.built_in && !shader_is_built_in(shader->file) && !(in_the_round && !passes.ignores_depth);
        bool blits = may_be_flat && is_image_effect(shader, passes, inputs);
        // A picture given to an image effect takes the place of the sample scene.
        if (blits && !subject_has_picture(subject, "_MainTex")) return "image-effect";
        if (may_be_flat && !in_the_round && (blits || is_sketch(shader, passes, inputs))) return "screen";
        if (has_tag(shader, "PreviewType", "Plane") && !needs_scenery) return "sprite";
    }
    if (passes.shows_when_hidden) return "occluder";
    return needs_scenery || passes.blends ? "backdrop" : "object";
}

// What is cut out or faded by a picture, with no regard to the surface, was made for a card or a particle.
static bool is_card(const Subject *subject, Passes passes) {
    const Material *material = subject->material;
    Inputs inputs;
    if (!passes.colours || passes.grabs || !inputs_find(material, subject->keywords, &inputs, &(Error){})) return false;
    bool is_particle = contains(material->shader->name, WORDS("particle", "billboard"));
    if (inputs.primitives || !inputs.coordinates || (!is_particle && (inputs.normals || inputs.waves))) return false;
    return passes.blends || inputs.discards;
}

bool traits_remakes_primitives(const Subject *subject) {
    Inputs inputs;
    return subject->material && !summarise(subject->material).grabs &&
           inputs_find(subject->material, subject->keywords, &inputs, &(Error){}) && inputs.primitives;
}

const char *traits_choose_mesh(const RequestFields *request, const Subject *subject) {
    if (!subject->material || !request->props || traits_request_has_object(request) || request->has.turntable)
        return "ball";
    const Shader *shader = subject->material->shader;
    Passes passes = summarise(subject->material);
    const char *name = path_base_name(shader->name);
    if (contains(name, WORDS("water", "ocean", "terrain")) &&
        !contains(name, WORDS("waterfall", "watercol", "underwater")) && !is_card(subject, passes))
        return "plane";
    return is_card(subject, passes) ? "quad" : "ball";
}

// Where light turns to shade, as the cosine of the angle between the normal and the light.
static bool find_band(const Material *material, float *cosine) {
    static const char *const HALF_LAMBERT[] = {"_ShadowBorder", "_BaseColor_Step", "_1st_ShadeColor_Step",
                                               "_ShadowThreshold"};
    for (size_t i = 0; i < COUNT_OF(HALF_LAMBERT); i++) {
        if (!material_number(material, HALF_LAMBERT[i], 0, cosine)) continue;
        *cosine = 2 * *cosine - 1;
        return true;
    }
    *cosine = 0;
    return material_number(material, "_ShadeShift", 0, cosine) ||
           contains(material->shader->name, WORDS("toon", "cel ", "celsh", "npr", "anime"));
}

float traits_toon_light_angle(const Subject *subject) {
    enum { DEGREES_OFF_CENTRE = 25 };
    float cosine;
    if (!subject->material || !find_band(subject->material, &cosine)) return 0;
    double band = 90 - maths_asin(maths_clamp(cosine, -1, 1)) * 180 / MATHS_PI;
    return (float)round(maths_clamp(band - DEGREES_OFF_CENTRE, 45, 140));
}

bool traits_sky_would_cover(const Material *material) {
    if (!material || material_queue(material) > LAST_OPAQUE_QUEUE) return false;
    Passes passes = summarise(material);
    return passes.colours && !passes.writes_depth;
}

static bool passes_test(int reference, CompareFunction test, int stored) {
    // Unity numbers the tests so that, less one, their bits stand for less, equal and greater.
    return test == COMPARE_DISABLED || (test - 1) & (reference < stored ? 1 : reference == stored ? 2 : 4);
}

int traits_stencil_mark(const Subject *subject) {
    const Material *material = subject->material;
    EACH_ITEM(pass, material->shader->passes) {
        int reference = state_of(material, pass, STATE_STENCIL_REFERENCE),
            mask = state_of(material, pass, STATE_STENCIL_READ_MASK), mark = 0;
        CompareFunction test = state_of(material, pass, STATE_FRONT_COMPARE);
        while (mark < UINT8_MAX && !passes_test(reference & mask, test, mark & mask)) mark++;
        if (mark && pass_is_always_drawn(pass)) return mark;
    }
    return 0;
}

bool traits_is_inside_out(const Subject *subject) {
    EACH_ITEM(pass, subject->material->shader->passes)
        if (pass_is_always_drawn(pass) && state_of(subject->material, pass, STATE_CULL) != CULL_FRONT) return false;
    return true;
}

bool traits_grabs(const Subject *subject) { return summarise(subject->material).grabs; }

bool traits_is_mask(const Subject *subject) {
    const Material *material = subject->material;
    Passes passes = summarise(material);
    bool marks = false, colours = false;
    EACH_ITEM(pass, material->shader->passes) {
        if (!pass_is_always_drawn(pass)) continue;
        bool keeps_colour = state_of(material, pass, STATE_SOURCE_COLOR) == BLEND_ZERO &&
                            state_of(material, pass, STATE_DESTINATION_COLOR) == BLEND_ONE;
        marks |= state_of(material, pass, STATE_FRONT_PASS) != STENCIL_KEEP;
        colours |= state_of(material, pass, STATE_COLOR_MASK) & COLOUR_MASK_RGB && !keeps_colour;
    }
    if (!colours) return marks || passes.writes_depth;
    return passes.blends && !passes.lit &&
           (marks || (passes.writes_depth && material_queue(material) < GEOMETRY_QUEUE));
}

bool property_is_main_texture(const ShaderProperty *property) {
    return property->type == PROPERTY_2D &&
           (property->flags & PROPERTY_MAIN_TEXTURE || !strcmp(property->name, "_MainTex"));
}

bool property_is_normal_map(const ShaderProperty *property) {
    return property->flags & PROPERTY_NORMAL || !strcmp(property->texture, "bump") ||
           (contains(property->name, WORDS("bump", "normal")) && !contains(property->name, WORDS("mask")));
}

static const char *sample_by_name(const ShaderProperty *property) {
    if (property_is_normal_map(property)) return "sample:bumps";
    if (contains(property->name, WORDS("noise", "dissolve", "distort", "burn", "height", "disp")))
        return "sample:noise";
    if (contains(property->name, WORDS("matcap"))) return "sample:matcap";
    return contains(property->name, WORDS("ramp")) ? "sample:ramp" : NULL;
}

static bool takes_sample(const ShaderProperty *property) {
    for (size_t i = 0; i < property->attributes.count; i++)
        if (!strcmp(property->attributes.items[i].name, "NonModifiableTextureData")) return false;
    return !(property->flags & PROPERTY_INHERITED);
}

// The one marked as main, else the first that could be a picture.
static const ShaderProperty *main_picture_of(const Shader *shader) {
    const ShaderProperty *first = NULL;
    for (size_t i = 0; i < shader->properties.count; i++) {
        const ShaderProperty *property = &shader->properties.items[i];
        if (!takes_sample(property) || property->type != PROPERTY_2D) continue;
        if (property_is_main_texture(property)) return property;
        bool is_map = sample_by_name(property) ||
                      contains(property->name, WORDS("mask", "emis", "occlu", "metal", "spec", "rough"));
        if (!first && !is_map) first = property;
    }
    return first;
}

const char *traits_choose_sample(const Shader *shader, const ShaderProperty *property) {
    // Where there are this many settings, the defaults were chosen to look right.
    enum { MOST_PROPERTIES = 40 };
    if (property == main_picture_of(shader) && is_sprite(shader)) return "sample:sprite";
    if (shader->properties.count > MOST_PROPERTIES || !takes_sample(property)) return NULL;
    if (property->type == PROPERTY_CUBE) return "sample:sky";
    if (property->type != PROPERTY_2D) return NULL;
    return property == main_picture_of(shader) ? "sample:pattern" : sample_by_name(property);
}
