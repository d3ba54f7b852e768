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
            .adds_lights = material_find_pass(material, ROLE_EXTRA_LIGHT) >= 0,
            .caster_pass = mesh->screen ? -1 : material_find_pass(material, ROLE_SHADOW_CASTER),
        };
        // A blit is drawn over the finished background.
        if (mesh->screen && item->queue <= LAST_OPAQUE_QUEUE) item->queue = LAST_OPAQUE_QUEUE + 1;
    }
}

void items_plan(Pipeline *pipeline) {
    const Scene *scene = pipeline->scene;
    pipeline->objects = ARENA_NEW(&pipeline->arena, ObjectPlan, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++) {
        pipeline->objects[i].object = &scene->objects.items[i];
        add_items(pipeline, &pipeline->objects[i]);
    }
}

const Program *item_program(Pipeline *pipeline, const Item *item, int pass, unsigned keywords) {
    if (pass < 0) return NULL;
    return plan_program(pipeline, (Program){.material = item->material, .pass = (size_t)pass, .keywords = keywords});
}
