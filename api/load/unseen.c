// The causes, from the surest to the likeliest.
#include "api/load/unseen.h"

#include "api/load/particle_stage.h"
#include "api/load/probe.h"
#include "api/staging/traits.h"
#include "renderer/pipeline/usage.h"

static bool is_in_view(const Scene *scene, Vec3 point) {
    const Camera *camera = &scene->camera;
    float half = camera->orthographic_size ? camera->orthographic_size
                                           : point.z * (float)maths_tan(camera->fov * MATHS_PI / 360);
    return point.z > camera->near && point.z < camera->far && fabsf(point.y) < half &&
           fabsf(point.x) < half * (float)scene->width / (float)scene->height;
}

Facing submesh_facing(const Scene *scene, const Object *object, uint32_t submesh) {
    enum { MOST_TRIED = 500 };
    const Mesh *mesh = object->start.mesh;
    if (object->start.hidden || object->casting == CASTING_ONLY || scene->camera.hidden_layers >> object->layer & 1)
        return FACING_UNSEEN;
    if (mesh->screen) return FACING_FRONT;
    Mat4 to_view = mat4_multiply(mat4_inverse(scene->camera.start), object->start.to_world);
    const Submesh *part = &mesh->submeshes[submesh];
    Facing best = FACING_UNSEEN;
    for (size_t i = 0; i < part->triangle_count && best != FACING_FRONT; i += 1 + part->triangle_count / MOST_TRIED) {
        Vec3 corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = mat4_point(
                to_view, vec3_load(mesh->positions + 3 * mesh->indices[3 * (part->first_triangle + i) + corner]));
        Vec3 centre = (corners[0] + corners[1] + corners[2]) / 3;
        if (!is_in_view(scene, centre)) continue;
        Vec3 normal = vec3_cross(corners[1] - corners[0], corners[2] - corners[0]);
        float towards = -vec3_dot(normal, scene->camera.orthographic_size ? vec3(0, 0, 1) : centre);
        if (towards != 0) best = (towards > 0) != mat4_mirrors(to_view) ? FACING_FRONT : FACING_BACK;
    }
    return best;
}

typedef struct Culprit {
    const Material *material; // The first that is in view, else the first.
    Facing facing;
} Culprit;

static Culprit find_culprit(const Loader *loader) {
    const Scene *scene = &loader->scene;
    if (loader->staged.role == ROLE_POST)
        return (Culprit){.material = scene->post.items->material, .facing = FACING_FRONT};
    Culprit culprit = {};
    EACH_ITEM(object, scene->objects) {
        for (uint32_t slot = 0; slot < object->material_count && slot < object->mesh->submesh_count; slot++) {
            if (!object->materials[slot] || !object_is_subject(scene, object)) continue;
            Facing facing = object->emitter.kind ? FACING_FRONT : submesh_facing(scene, object, slot);
            if (!culprit.material || facing > culprit.facing)
                culprit = (Culprit){.material = object->materials[slot], .facing = facing};
        }
    }
    return culprit;
}

const char *name_unset(Loader *loader, const MaterialUsage *usage) {
    enum { MOST_NAMED = 4 };
    const char *names = usage->unset[0];
    for (size_t i = 1; i < usage->unset_count && i < MOST_NAMED; i++)
        names = arena_format(&loader->arena, "%s, %s", names, usage->unset[i]);
    return arena_format(
        &loader->arena,
        "its shader reads %s, which in Unity only a script or a component sets; give a value among its properties",
        names);
}

// NULL when there is none.
static const char *find_clear_colour(const Material *material) {
    static const char *const NAMES[] = {"_Color", "_BaseColor", "_TintColor"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const ShaderProperty *declared = shader_property(material->shader, NAMES[i]);
        const Property *given = material_find(material, NAMES[i]);
        if (!declared || declared->type != PROPERTY_COLOR) continue;
        if ((given && given->components == 4 ? given->numbers : declared->value)[3] == 0) return NAMES[i];
    }
    return NULL;
}

const char *unseen_cause(Loader *loader) {
    const char *no_particles = particles_unseen_cause(loader);
    if (no_particles) return no_particles;
    Culprit culprit = find_culprit(loader);
    if (!culprit.material && (loader->loaded.holds = list_holdings(loader)))
        return arena_format(&loader->arena, "it holds %s", loader->loaded.holds);
    if (!culprit.material && loader->skipped)
        return arena_format(&loader->arena, "it has no mesh that is switched on, and its %s is skipped",
                            loader->skipped);
    if (!culprit.material) return "it has no mesh that is switched on";
    if (culprit.facing == FACING_UNSEEN) return "it is out of the camera's view, or has no size";
    MaterialUsage usage = pipeline_usage(loader->pipeline, culprit.material);
    if (!usage.is_drawn) return "its shader has no pass that this pipeline's camera draws";
    if (!usage.colours) return "its shader writes no colour (ColorMask 0), as a mask does";
    if (!usage.stands_alone)
        return usage.needs_stencil ? "its stencil test passes only where another object has marked the stencil"
                                   : "its depth test passes only at or behind another object";
    if (culprit.facing == FACING_BACK) return "the camera sees only its back faces, which are culled";
    if (loader->staged.role == ROLE_OBJECT && background_is_sky(loader->scene.background.kind) &&
        traits_sky_would_cover(culprit.material))
        return "its shader writes no depth in an opaque queue, so the sky is drawn over it";
    if (usage.unset_count) return name_unset(loader, &usage);
    if (loader->staged.role == ROLE_POST) return "with these values, the image effect gives the frame back unchanged";
    const char *clear = find_clear_colour(culprit.material);
    if (clear) return arena_format(&loader->arena, "the alpha of %s is 0", clear);
    return usage.overwrites ? "it has the colour of the background, or its shader moves or culls every triangle"
                            : "with these values, all of it is culled, transparent or discarded";
}
