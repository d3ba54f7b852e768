#include "renderer/pipeline/shared/items.h"

int material_find_pass(const Material *material, PassRole role) {
    for (size_t i = 0; i < material->shader->passes.count; i++) {
        const ShaderPass *pass = &material->shader->passes.items[i];
        if (pass->kind == PASS_DRAW && pass->role == role && !material_disables(material, pass)) return (int)i;
    }
    return -1;
}

static void add_items(Pipeline *pipeline, const ObjectPlan *plan) {
    const Mesh *mesh = plan->object->mesh;
    for (size_t slot = 0; slot < plan->object->material_count && mesh->submesh_count; slot++) {
        const Material *material = plan->object->materials[slot];
        uint32_t submesh = slot < mesh->submesh_count ? slot : mesh->submesh_count - 1;
        if (!material || (!mesh->submeshes[submesh].triangle_count && !(plan->object->varies & VARIES_SHAPE))) continue;
        Item *item = LIST_PUSH(&pipeline->arena, pipeline->items);
        *item = (Item){
            .object = plan,
            .material = material,
            .submesh = submesh,
            .queue = material_queue(material),
            .caster_pass = mesh->screen ? -1 : material_find_pass(material, ROLE_SHADOW_CASTER),
        };
        // A blit is drawn over the finished background.
        if (mesh->screen && item->queue <= LAST_OPAQUE_QUEUE) item->queue = LAST_OPAQUE_QUEUE + 1;
    }
}

// Probes that draw the scene look in every direction, and have culling masks of their own.
static bool has_other_eyes(const Scene *scene) {
    for (size_t i = 0; i < scene->lighting.reflection_probes.count; i++)
        if (!scene->lighting.reflection_probes.items[i].cube) return true;
    return false;
}

void items_plan(Pipeline *pipeline) {
    const Scene *scene = pipeline->scene;
    View view = view_through(scene->camera.start, camera_lens(scene));
    Frustum frustum = frustum_of(&view, true);
    bool other_eyes = has_other_eyes(scene);
    pipeline->objects = ARENA_NEW(&pipeline->arena, ObjectPlan, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++) {
        const Object *object = pipeline->objects[i].object = &scene->objects.items[i];
        if ((object->start.hidden && !object->varies) ||
            (scene->camera.hidden_layers >> object->layer & 1 && !other_eyes))
            continue;
        pipeline->objects[i].seen =
            object->casting != CASTING_ONLY && (other_eyes || scene->camera.varies || object->mesh->screen ||
                                                object->emitter.kind || frustum_meets(&frustum, object->reach));
        add_items(pipeline, &pipeline->objects[i]);
    }
}

const Program *item_program(Pipeline *pipeline, const Item *item, int pass, unsigned keywords) {
    if (pass < 0) return NULL;
    return plan_program(pipeline, (Program){.material = item->material, .pass = (size_t)pass, .keywords = keywords});
}

bool item_samples(const Item *item, Source source) {
    for (size_t i = 0; i < item->steps.count; i++)
        if (item->steps.items[i].program && program_samples(item->steps.items[i].program, source)) return true;
    return false;
}

bool item_casts(const Item *item) { return item->caster_pass >= 0 && item->object->object->casting != CASTING_OFF; }

const Lightmap *item_lightmap(const Scene *scene, const Item *item) {
    uint32_t number = item->object->object->lightmap;
    return number && number <= scene->lighting.lightmaps.count ? &scene->lighting.lightmaps.items[number - 1] : NULL;
}
