// The built-in pipeline's shadow maps: their sizes, and the biases that stop a surface from shadowing itself.
//
// Without quality settings the biases are ours. Filtering compares a surface with texels up to 1.5 away along each
// axis. Under a sun, casters are drawn shrunk along their normals by that much, which also moves the edge of an
// object's own shadow round to where the light is no longer grazing. Casters that cannot do so, and those of other
// lights, are pushed back by their slope. A small constant bias, in the receivers' matrix, covers rounding.
#include "renderer/pipeline/builtin/forward.h"

#include "renderer/formats/optional_passes.h"

static const float NORMAL_BIAS = 3, SLOPE_BIAS = 3, SLOPE_BIAS_WHEN_SHRUNK = 0.5f,
                   SLOPE_BIAS_OF_CASCADES = 1.5f; // In texels.
static const float PERSPECTIVE_BIAS = 0.004f;     // As a share of the distance.

// The side of what a light's range covers in the picture, in pixels.
static double pixels_lit(const Scene *scene, const Light *light) {
    double whole = fmax(scene->width, scene->height);
    Lens lens = camera_lens(scene);
    if (light->type == LIGHT_DIRECTIONAL || scene->camera.varies) return whole;
    float distance = bounds_distance(light->reach, mat4_column(scene->camera.start, 3));
    float half_view = lens.half_height * (lens.orthographic ? 1 : fmaxf(distance - light->range, lens.near));
    return fmin(whole, light->range / half_view * (double)scene->height);
}

// Unity's rule: those pixels times a factor for the kind of light, up to a power of two, halved for each lower setting.
static uint32_t unity_side(const Scene *scene, const Light *light) {
    enum { VERY_HIGH = 3 };
    static const struct {
        double factor;
        uint32_t largest;
    } RULES[] = {[LIGHT_DIRECTIONAL] = {3.8, 4096}, [LIGHT_SPOT] = {2, 2048}, [LIGHT_POINT] = {1, 1024}};
    double level = light->shadow_resolution < 0 ? (double)scene->quality.shadow_resolution : light->shadow_resolution;
    uint32_t halvings = VERY_HIGH - (uint32_t)fmin(level, VERY_HIGH), side = 16;
    while (side < RULES[light->type].largest && side << halvings < pixels_lit(scene, light) * RULES[light->type].factor)
        side *= 2;
    return side;
}

static double lamp_texels(const Pipeline *pipeline) {
    double texels = 0;
    for (const LightPlan *plan = pipeline->lights; plan < pipeline_black_light(pipeline); plan++)
        if (plan->light->type != LIGHT_DIRECTIONAL)
            texels += (double)plan->shadow.side * plan->shadow.side * plan->shadow.slices;
    return texels;
}

// All maps exist at once, so with very many lamps each gets a smaller one.
void forward_size_shadows(Pipeline *pipeline) {
    static const double MOST_LAMP_TEXELS = 64 << 20;
    const Scene *scene = pipeline->scene;
    for (LightPlan *plan = pipeline->lights; scene->quality.given && plan < pipeline_black_light(pipeline); plan++) {
        bool shares_atlas = plan->light->type == LIGHT_DIRECTIONAL && plan->shadow.slices > 1;
        if (plan->shadow.side) plan->shadow.side = unity_side(scene, plan->light) >> shares_atlas;
    }
    double scale = sqrt(MOST_LAMP_TEXELS / fmax(lamp_texels(pipeline), 1));
    for (LightPlan *plan = pipeline->lights; scale < 1 && plan < pipeline_black_light(pipeline); plan++)
        if (plan->light->type != LIGHT_DIRECTIONAL && plan->shadow.side)
            plan->shadow.side = (uint32_t)fmax(16, plan->shadow.side * scale);
}

static void record_cube(Shot *shot, ForwardLight *light, size_t number) {
    uint32_t side = light->placed->plan->shadow.side;
    TextureLayout layout = {.shape = TEXTURE_CUBE, .format = TEXTURE_DEPTH, .width = side, .height = side};
    light->shadow_map = graph_target(shot->recorder->graph, "shadow map", number, layout);
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        ShadowSlice slice = shadow_slice(shot, light->placed, face, 0);
        float scale = slice.lens.far / (slice.lens.near - slice.lens.far);
        light->values.projection_params = vec4(scale, scale * slice.lens.near, 0, 1 - 4 * PERSPECTIVE_BIAS);
        forward_globals(shot)->light = light->values;
        shadow_draw_casters(shot, light->placed, &slice, DUTY_OTHER_SHADOW,
                            (SlopeBias){.usual = SLOPE_BIAS, .when_shrunk = SLOPE_BIAS});
        RasterPass pass = {.width = side, .height = side, .samples = 1, .outputs.layer = face};
        graph_end_pass(shot->recorder->graph, (GraphPass){.raster = pass, .depth = light->shadow_map, .part = face});
    }
}

static Mat4 record_spot(Shot *shot, const PlacedLight *light, const ShadowAtlas *atlas) {
    ShadowSlice slice = shadow_slice(shot, light, 0, 0);
    shadow_draw_casters(shot, light, &slice, DUTY_SHADOW, (SlopeBias){.usual = SLOPE_BIAS, .when_shrunk = SLOPE_BIAS});
    Mat4 from_world = shadow_end_square(shot, atlas, 0, &slice);
    from_world.rows[2] *= 1 + PERSPECTIVE_BIAS;
    return from_world;
}

// Unity's normal bias is in texels, times about half the width of its soft filter.
static void record_cascade(Shot *shot, ForwardLight *light, const ShadowAtlas *atlas, uint32_t number) {
    enum { FILTER_MARGIN = 4 };
    const Light *own = light->placed->plan->light;
    ShadowSlice slice = shadow_slice(shot, light->placed, number, FILTER_MARGIN);
    float texel = shadow_texel(light->placed, &slice), depth = slice.lens.far - slice.lens.near;
    float filter = light->placed->plan->shadow.softness == SOFTNESS_HARD ? 1.5f : 3.65f;
    bool given = shot->scene->quality.given;
    forward_globals(shot)->shadow_bias =
        given ? vec4(-own->shadow_bias / depth, 1, own->shadow_normal_bias * filter * texel, 0)
              : vec4(0, 1, NORMAL_BIAS * texel, 0);
    SlopeBias slope = {.usual = SLOPE_BIAS, .when_shrunk = given ? SLOPE_BIAS_OF_CASCADES : SLOPE_BIAS_WHEN_SHRUNK};
    shadow_draw_casters(shot, light->placed, &slice, DUTY_SHADOW, slope);
    forward_globals(shot)->shadow_bias = 0;
    LightValues *values = &light->values;
    values->to_shadow[number] = shadow_end_square(shot, atlas, number, &slice);
    if (!given) values->to_shadow[number].rows[2].w += fmaxf(texel / depth, 1e-5f);
    values->cascade_spheres[number] = slice.sphere;
    values->cascade_radii[number] = slice.sphere.w * slice.sphere.w;
}

// Shadows fade out across the surface of their sphere, over a fifth of the shadow distance.
static void set_fade(const Shot *shot, LightValues *values) {
    float distance = fminf(shot->scene->quality.shadow_distance, shot->eye.lens.far);
    float offset = shadow_sphere_offset(shot->eye.lens);
    values->fade_centre =
        vec3_extend(mat4_point(shot->eye.pose, vec3(0, 0, offset * distance)), !shot->eye.lens.orthographic);
    values->shadow_data.zw = (Vec2){5 / distance, 4 * offset - 4};
}

void forward_record_shadow(Shot *shot, ForwardLight *light, size_t number, Target *depth) {
    const LightPlan *plan = light->placed->plan;
    light->values.shadow_data.x = 1 - fminf(plan->light->shadow_strength, 1);
    if (shot->scene->quality.given) set_fade(shot, &light->values);
    forward_apply_light(shot, light);
    if (plan->light->type == LIGHT_POINT) {
        record_cube(shot, light, number);
        return;
    }
    ShadowAtlas atlas = shadow_atlas(shot, "shadow map", number, plan->shadow.side, plan->shadow.slices, 0);
    light->shadow_map = atlas.target;
    if (plan->light->type == LIGHT_SPOT) {
        light->values.to_shadow[0] = record_spot(shot, light->placed, &atlas);
        return;
    }
    for (uint32_t i = 0; i < plan->shadow.slices; i++) {
        if (shot->scene->quality.given && optimisation_is_on("demand")) {
            const Texture *seen = graph_read(shot->recorder->graph, depth);
            if (!i) atlas.demand = forward_cascade_demand(shot, light, &atlas, seen);
        }
        record_cascade(shot, light, &atlas, i);
    }
}
