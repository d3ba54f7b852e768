#include "renderer/pipeline/shared/ambient.h"

#include "renderer/pipeline/shared/items.h"
#include "renderer/pipeline/shared/probes.h"

static void add_harmonics(Harmonics *sum, const Harmonics *more, float weight) {
    for (int channel = 0; channel < 3; channel++) {
        sum->a[channel] += more->a[channel] * weight;
        sum->b[channel] += more->b[channel] * weight;
    }
    sum->c += more->c * weight;
}

// Unity's nine multiply 1, y, z, x, xy, yz, 3zz - 1, zx and xx - yy.
static Harmonics baked_harmonics(const float *numbers) {
    Harmonics harmonics = {};
    for (int channel = 0; channel < 3; channel++, numbers += BAKED_HARMONICS / 3) {
        harmonics.a[channel] = vec4(numbers[3], numbers[1], numbers[2], numbers[0] - numbers[6]);
        harmonics.b[channel] = vec4(numbers[4], numbers[5], 3 * numbers[6], numbers[7]);
        harmonics.c[channel] = numbers[8];
    }
    return harmonics;
}

static Vec3 decoded(Vec3 colour) { return colour_to_linear(vec3_extend(colour, 1)).xyz; }

// A gradient is the equator's colour everywhere, with a light above and one below that make up the difference.
static Harmonics scene_harmonics(const Shot *shot) {
    static const float TO_FULL_STRENGTH = 16.f / 17;
    const Lighting *lighting = &shot->scene->lighting;
    Harmonics harmonics = {};
    if (lighting->ambient == AMBIENT_SKY) {
        if (lighting->baked_sky) return baked_harmonics(lighting->baked_sky);
        if (shot->sky)
            add_harmonics(&harmonics, &shot->sky->harmonics, (float)maths_srgb_to_linear(lighting->sky_intensity));
        return harmonics;
    }
    Vec3 even = decoded(lighting->ambient == AMBIENT_FLAT ? lighting->sky : lighting->equator);
    for (int channel = 0; channel < 3; channel++) harmonics.a[channel].w = even[channel];
    if (lighting->ambient == AMBIENT_FLAT) return harmonics;
    harmonics_add_light(&harmonics, vec3(0, 1, 0), (decoded(lighting->sky) - even) * TO_FULL_STRENGTH);
    harmonics_add_light(&harmonics, vec3(0, -1, 0), (decoded(lighting->ground) - even) * TO_FULL_STRENGTH);
    return harmonics;
}

static float scene_intensity(const Scene *scene, float intensity) { return scene_colour(scene, intensity).x; }

static const Environment *environment_of(const Shot *shot, const ProbePlan *probe) {
    return probe && shot->probes ? shot->probes[probe - shot->pipeline->probes.items] : NULL;
}

void ambient_begin(Shot *shot) {
    const Scene *scene = shot->scene;
    const Lighting *lighting = &scene->lighting;
    Globals *globals = shot->recorder->globals;
    AmbientValues *ambient = &globals->ambient;
    ambient->sky = scene_colour(scene, vec3_extend(lighting->sky, 1));
    ambient->equator = scene_colour(scene, vec3_extend(lighting->equator, 1));
    ambient->ground = scene_colour(scene, vec3_extend(lighting->ground, 1));
    ambient->half_flat = ambient->sky / 2;
    shot->harmonics = scene_harmonics(shot);

    const Environment *reflected =
        lighting->reflection == REFLECT_SKY ? shot->sky : environment_of(shot, probe_of_open_air(shot->pipeline));
    Vec4 mean = reflected ? reflected->mean : lighting->reflection == REFLECT_AMBIENT ? ambient->sky : vec4(0, 0, 0, 1);
    globals->textures[SOURCE_SKY_REFLECTION] =
        (SourceTexture){.texture = reflected ? reflected->reflections : NULL, .colour = mean};
    globals->sky_decoding = vec4(scene_intensity(scene, lighting->reflection_intensity), 1, 0, 0);
    ambient->mean = vec3_extend(mean.xyz * globals->sky_decoding.x, mean.w);
    ambient_apply(shot, NULL);
}

static void apply_probe(Shot *shot, const ProbePlan *plan, ProbeValues *values, SourceTexture *texture) {
    static const float EVERYWHERE = 1e18f;
    const Globals *globals = shot->recorder->globals;
    const Environment *environment = environment_of(shot, plan);
    if (!environment) {
        *texture = globals->textures[SOURCE_SKY_REFLECTION];
        *values = (ProbeValues){.box_low = vec3_extend(-EVERYWHERE, 1),
                                .box_high = vec3_extend(EVERYWHERE, 1),
                                .decoding = globals->sky_decoding};
        return;
    }
    const ReflectionProbe *probe = plan->probe;
    *texture = (SourceTexture){.texture = environment->reflections};
    *values = (ProbeValues){.box_low = vec3_extend(probe->box.low, 1),
                            .box_high = vec3_extend(probe->box.high, fmaxf(probe->blend_distance, 1e-4f)),
                            .position = vec3_extend(probe->position, probe->box_projection),
                            .decoding = {scene_intensity(shot->scene, probe->intensity), 1, 0, 0}};
}

// The built-in pipeline blends by the first probe's weight. URP blends by place, and reads from the second whether the
// first takes precedence.
static void apply_reflections(Shot *shot, const ObjectPlan *object) {
    Globals *globals = shot->recorder->globals;
    const ProbePlan *first = object ? object->probes[0] : NULL, *second = object ? object->probes[1] : NULL;
    apply_probe(shot, first, &globals->probes[0], &globals->textures[SOURCE_REFLECTION]);
    apply_probe(shot, second, &globals->probes[1], &globals->textures[SOURCE_SECOND_REFLECTION]);
    if (first) globals->probes[0].box_low.w = object->probe_weight;
    if (first && second) globals->probes[1].box_low.w = first->probe->importance > second->probe->importance;
}

enum { MIXED_PROBES = 4 };

// The nearest few, each weighted by how much nearer it is than the next, so that the mix changes smoothly with the
// point.
static Harmonics mix_light_probes(const Lighting *lighting, Vec3 point) {
    const LightProbe *nearest[MIXED_PROBES + 1] = {};
    float nearness[MIXED_PROBES + 1] = {}, total = 0;
    for (size_t i = 0; i < lighting->light_probes.count; i++) {
        const LightProbe *probe = &lighting->light_probes.items[i];
        float own = 1 / (vec3_dot(probe->position - point, probe->position - point) + 1e-6f);
        for (int place = MIXED_PROBES; place >= 0 && own > nearness[place]; place--) {
            if (place < MIXED_PROBES) {
                nearest[place + 1] = nearest[place];
                nearness[place + 1] = nearness[place];
            }
            nearest[place] = probe;
            nearness[place] = own;
        }
    }
    float least = nearness[MIXED_PROBES] * 0.999f;
    for (size_t i = 0; i < MIXED_PROBES && nearest[i]; i++) total += nearness[i] - least;
    Harmonics mix = {};
    for (size_t i = 0; i < MIXED_PROBES && nearest[i]; i++) {
        Harmonics own = baked_harmonics(nearest[i]->harmonics);
        add_harmonics(&mix, &own, (nearness[i] - least) / total);
    }
    return mix;
}

void ambient_apply(Shot *shot, const PlacedItem *placed) {
    const Lighting *lighting = &shot->scene->lighting;
    Globals *globals = shot->recorder->globals;
    const Object *object = placed ? placed->item->object->object : NULL;
    const Lightmap *lightmap = placed ? item_lightmap(shot->scene, placed->item) : NULL;
    apply_reflections(shot, placed ? placed->item->object : NULL);
    globals->lightmap_tiling = lightmap ? object->lightmap_tiling : vec4(1, 1, 0, 0);
    globals->textures[SOURCE_LIGHTMAP].texture = lightmap ? lightmap->colour : NULL;
    globals->textures[SOURCE_LIGHTMAP_DIRECTION].texture = lightmap ? lightmap->direction : NULL;
    bool probed = object && lighting->light_probes.count && !lightmap && !object->ignores_light_probes;
    globals->harmonics = probed ? mix_light_probes(lighting, bounds_centre(placed->state->bounds)) : shot->harmonics;
}
