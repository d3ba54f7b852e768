// Finds the renderer that wears a .mat, and adds just those of its triangles to the scene.
#include "api/load/wearer.h"

#include "api/load/models.h"
#include "api/load/unity.h"
#include "renderer/assets/primitives.h"
#include "renderer/scene/particles/schedule.h"

#include <string.h>

enum { CLASS_TERRAIN = 218 };

#define COPY_OF(arena, pointer) memcpy(arena_allocate(arena, 1, sizeof *(pointer)), pointer, sizeof *(pointer))

typedef struct WearerSearch {
    Loader *loader;
    const File *mat;
    NodeId parent;
    NodeId camera; // NODE_WORLD for none.
    bool is_skinned, is_on_camera;
    Wearer wearer;
} WearerSearch;

static bool is_the_material(const WearerSearch *search, AssetLink link) {
    const UnityReference *reference = &link.reference;
    return *reference->guid && !unity_reference_is_built_in(reference) &&
           files_find(search->loader->request->files, FILE_BY_GUID, reference->guid, link.from->name, &(Error){}) ==
               search->mat;
}

static void switch_on(const WearerSearch *search, NodeId id) {
    Scene *scene = &search->loader->scene;
    for (; id != search->parent; id = scene_node(scene, id)->parent) scene->nodes.items[id].inactive = false;
}

// Leaves the scene's last object with one submesh, so that the others are neither drawn nor framed.
static void keep_submesh(WearerSearch *search, size_t slot) {
    Loader *loader = search->loader;
    Object *object = &loader->scene.objects.items[loader->scene.objects.count - 1];
    for (size_t i = 0; i < MESH_BUILT_IN_COUNT; i++)
        if (object->mesh == mesh_built_in(MESH_BUILT_IN_NAMES[i])) search->wearer.built_in = MESH_BUILT_IN_NAMES[i];
    Mesh *mesh = COPY_OF(&loader->arena, object->mesh);
    mesh->submeshes =
        COPY_OF(&loader->arena, &mesh->submeshes[slot < mesh->submesh_count ? slot : mesh->submesh_count - 1]);
    mesh->indices += 3 * (size_t)mesh->submeshes->first_triangle;
    mesh->submeshes->first_triangle = 0;
    mesh->submesh_count = 1;
    mesh->triangle_count = mesh->submeshes->triangle_count;
    mesh_measure(mesh);
    // Whatever would hide it in its scene is dropped.
    *object = (Object){.node = object->node,
                       .mesh = mesh,
                       .bones = object->bones,
                       .root_bone = object->root_bone,
                       .shape_weights = object->shape_weights};
    switch_on(search, object->node);
    search->wearer.is_found = true;
    search->is_skinned = object->bones;
}

// A character's parts belong together. Other wearers are as likely to be copies, far apart.
static bool wants_more(const WearerSearch *search, bool is_skinned) {
    return !search->wearer.is_found || (search->is_skinned && is_skinned);
}

static const Entity *root_of(const Entity *entity) {
    while (entity->parent) entity = entity->parent;
    return entity;
}

static bool try_renderer(WearerSearch *search, Placing *placing, const Element *renderer, size_t slot) {
    Loader *loader = search->loader;
    size_t before = loader->scene.objects.count;
    bool is_sprite = renderer->class_id == CLASS_SPRITE_RENDERER;
    if (!placing->nodes && !place_nodes(placing, search->parent)) return false;
    if (!(is_sprite ? place_sprite_renderer : place_mesh_renderer)(placing, renderer)) return false;
    if (loader->scene.objects.count == before) return true;
    AssetLink sprite = component_link(renderer, "m_Sprite");
    if (is_sprite && !unity_reference_is_built_in(&sprite.reference))
        search->wearer.picture = find_asset(loader, &sprite.reference, sprite.from);
    keep_submesh(search, slot);
    return !loader->error->kind;
}

// Keeps the particles or the trails, by the slot, unless they wait for movement or a script.
static bool try_particles(WearerSearch *search, Placing *placing, const Element *renderer, size_t slot) {
    Scene *scene = &search->loader->scene;
    size_t kept = scene->objects.count;
    if ((!placing->nodes && !place_nodes(placing, search->parent)) || !place_particle_renderer(placing, renderer))
        return false;
    for (size_t i = kept; i < scene->objects.count && !search->wearer.is_found; i++) {
        Object object = scene->objects.items[i];
        const Emission *emission = &system_root(object.emitter.system)->emission;
        if (object.emitter.kind != (slot ? EMITTER_TRAILS : EMITTER_PARTICLES) ||
            (!emission->bursts.count && ranged_is(&emission->a_second, 0)))
            continue;
        scene->objects.items[kept++] = (Object){.node = object.node, .mesh = object.mesh, .emitter = object.emitter};
        switch_on(search, object.node);
        search->wearer =
            (Wearer){.is_found = true,
                     .is_effect = true,
                     .picture = !slot && object.emitter.system->sheet.sprites.count ? placing->sheet_picture : NULL};
    }
    scene->objects.count = kept;
    return true;
}

// Those whose shapes are made as they run.
static void try_other(WearerSearch *search, const Element *component) {
    uint32_t kind = component->class_id;
    bool is_image = kind == CLASS_SCRIPT && datum_find(&component->fields, "m_RaycastTarget");
    bool is_card = kind == CLASS_PARTICLE_RENDERER || kind == CLASS_LINE_RENDERER || kind == CLASS_TRAIL_RENDERER;
    if (!is_image && !is_card && kind != CLASS_TERRAIN) return;
    AssetLink link = is_card ? element_link(component, datum_item(datum_find(&component->fields, "m_Materials"), 0))
                             : component_link(component, is_image ? "m_Material" : "m_MaterialTemplate");
    if (!is_the_material(search, link)) return;
    search->wearer =
        (Wearer){.is_found = true, .built_in = kind == CLASS_TERRAIN ? "plane" : "quad", .is_image = is_image};
    AssetLink picture =
        component_link(component, datum_find(&component->fields, "m_Texture") ? "m_Texture" : "m_Sprite");
    const File *file =
        is_image && *picture.reference.guid ? find_asset(search->loader, &picture.reference, picture.from) : NULL;
    if (file && asset_kind(file->name) == ASSET_IMAGE) search->wearer.picture = file;
}

static bool is_cameras_script_with_it(const WearerSearch *search, const Element *component) {
    if (component->class_id != CLASS_SCRIPT || !entity_component(element_entity(component), CLASS_CAMERA)) return false;
    DATUM_EACH(field, &component->fields)
    if (is_the_material(search, element_link(component, field))) return true;
    return false;
}

static bool try_component(WearerSearch *search, Placing *placing, const Element *component) {
    uint32_t kind = component->class_id;
    const Datum *materials = datum_find(&component->fields, "m_Materials");
    for (size_t slot = 0; kind == CLASS_PARTICLE_RENDERER && slot < 2 && !search->wearer.is_found; slot++)
        if (is_the_material(search, element_link(component, datum_item(materials, slot))) &&
            !try_particles(search, placing, component, slot))
            return false;
    if (kind != CLASS_MESH_RENDERER && kind != CLASS_SKINNED_RENDERER && kind != CLASS_SPRITE_RENDERER) {
        search->is_on_camera |= is_cameras_script_with_it(search, component);
        if (!search->wearer.is_found) try_other(search, component);
        return true;
    }
    for (size_t slot = 0; slot < datum_count(materials); slot++)
        if (is_the_material(search, element_link(component, datum_item(materials, slot))))
            return try_renderer(search, placing, component, slot);
    return true;
}

static bool search_prefab(WearerSearch *search, const File *file) {
    Loader *loader = search->loader;
    const Document *document = loader_document(loader, file);
    if (!document) return false;
    const Datum *settings = document_first(document, CLASS_RENDER_SETTINGS);
    const Datum *sky = datum_find(settings, "m_SkyboxMaterial");
    if (is_the_material(search, file_link(file, sky))) return search->wearer.is_found = search->wearer.is_sky = true;
    const Prefab *prefab = open_prefab(loader, file);
    if (!prefab) return false;
    Placing placing = {
        .loader = loader, .prefab = prefab, .fields = &(ObjectFields){}, .measures = true, .wants_emitters = true};
    const Entity *end = prefab->entities + prefab->count;
    for (const Entity *entity = prefab->entities; entity < end; entity++) {
        COMPONENT_EACH(component, entity)
        if (wants_more(search, component->class_id == CLASS_SKINNED_RENDERER) &&
            !try_component(search, &placing, component))
            return false;
        if (search->wearer.is_found) end = root_of(entity)->after_all;
    }
    for (const Entity *entity = prefab->entities;
         placing.nodes && !search->camera && entity < prefab->entities + prefab->count; entity++)
        if (entity->shown && entity_component(entity, CLASS_CAMERA)) search->camera = placing_node(&placing, entity);
    search->wearer.is_camera = search->is_on_camera && !search->wearer.is_found;
    search->wearer.is_in_fog = datum_integer_at(settings, "m_Fog", false);
    return true;
}

static bool search_model(WearerSearch *search, const File *file) {
    Loader *loader = search->loader;
    const LoadedModel *model = load_model(loader, file, MODEL_OBJ_OBJECTS);
    if (!model) return false;
    NodeId first = add_model_nodes(loader, model, search->parent);
    for (uint32_t i = 0; i < model->asset->nodes.count; i++) {
        const ModelNode *node = &model->asset->nodes.items[i];
        for (size_t slot = 0;
             node->mesh && slot < node->mesh->submesh_count && wants_more(search, node->mesh->bone_count); slot++) {
            if (find_slot_material(loader, model, &model->asset->slots.items[node->slots[slot]]) != search->mat)
                continue;
            *LIST_PUSH(&loader->arena, loader->scene.objects) = model_object(loader, model->asset, i, first);
            keep_submesh(search, slot);
        }
    }
    return !loader->error->kind;
}

// What else is wrong in the file is no concern of this request's.
static bool search_file(WearerSearch *search, const File *file) {
    size_t warnings = search->loader->warnings.count;
    bool searched = asset_kind(file->name) == ASSET_MODEL ? search_model(search, file) : search_prefab(search, file);
    search->loader->warnings.count = warnings;
    return searched;
}

// Adds up its triangles' normals, each as long as twice the area, and their lengths in w.
static Vec4 sum_normals(const Object *object) {
    const Mesh *mesh = object->mesh;
    Mat4 pose = object->start.to_world;
    Vec4 sum = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * (size_t)mesh->triangle_count; at += 3) {
        Vec3 corner = vec3_load(mesh->positions + 3 * (size_t)at[0]);
        Vec3 normal = vec3_cross(mat4_direction(pose, vec3_load(mesh->positions + 3 * (size_t)at[1]) - corner),
                                 mat4_direction(pose, vec3_load(mesh->positions + 3 * (size_t)at[2]) - corner));
        sum += vec3_extend(normal, vec3_length(normal));
    }
    return mat4_mirrors(pose) ? vec3_extend(-sum.xyz, sum.w) : sum;
}

static void measure(const Scene *scene, NodeId camera, Wearer *wearer) {
    Vec4 sum = 0;
    wearer->bounds = bounds_empty();
    EACH_ITEM(object, scene->objects) {
        sum += sum_normals(object);
        wearer->bounds = bounds_join(wearer->bounds, object->start.bounds);
    }
    wearer->is_found = sum.w > 0 && isfinite(sum.w);
    if (wearer->is_found) wearer->facing = sum.xyz / sum.w;
    wearer->area = sum.w / 2;
    if (camera) wearer->to_camera = mat4_column(scene_node(scene, camera)->rest, 3) - bounds_centre(wearer->bounds);
}

bool find_wearer(Loader *loader, const File *file, const File *mat, Wearer *wearer) {
    WearerSearch search = {.loader = loader, .mat = mat, .parent = NODE_WORLD};
    Scene *scene = &loader->scene;
    bool searched = search_file(&search, file);
    if (searched && scene->objects.count && !search.wearer.is_effect) {
        scene_pose(scene, &loader->arena);
        measure(scene, search.camera, &search.wearer);
    }
    *wearer = search.wearer;
    *scene = (Scene){};
    loader->unity.entity_count = 0;
    return searched;
}

static bool find_files(Loader *loader, const ObjectFields *fields, const File **file, const File **mat) {
    AssetKind kind = fields->mesh ? asset_kind(fields->mesh) : ASSET_UNKNOWN;
    if (kind != ASSET_PREFAB && kind != ASSET_SCENE && kind != ASSET_MODEL)
        return loader_refuse(loader, FIELD_PATH(fields, wearing), "wearing needs a prefab, a scene or a model as mesh");
    if (!(*file = loader_find(loader, fields->mesh)))
        return loader_refuse_file(loader, FIELD_PATH(fields, mesh), fields->mesh, "");
    return (*mat = loader_find(loader, fields->wearing)) ||
           loader_refuse_file(loader, FIELD_PATH(fields, wearing), fields->wearing, "");
}

static bool refuse_wearing(Loader *loader, const ObjectFields *fields) {
    return loader_refuse(loader, FIELD_PATH(fields, wearing), "no mesh, sprite or particle system of %s wears %s",
                         fields->mesh, fields->wearing);
}

bool measure_wearer(Loader *loader, const ObjectFields *fields, Wearer *wearer) {
    const File *file = NULL, *mat = NULL;
    return find_files(loader, fields, &file, &mat) && find_wearer(loader, file, mat, wearer) &&
           (wearer->is_found || refuse_wearing(loader, fields));
}

bool load_wearer(Loader *loader, const ObjectFields *fields, NodeId parent) {
    WearerSearch search = {.loader = loader, .parent = parent};
    const File *file = NULL;
    size_t first = loader->scene.objects.count;
    if (!find_files(loader, fields, &file, &search.mat) || !search_file(&search, file)) return false;
    if (loader->scene.objects.count == first) return refuse_wearing(loader, fields);
    bool is_dressed = fields->material.mat || fields->material.shader || fields->material.effect;
    LoadedMaterial *loaded =
        load_material_over(loader, &fields->material, (LoadedMaterial){.mat = is_dressed ? NULL : search.mat});
    if (!loaded) return false;
    const Material *material = &loaded->material;
    const Material *const *materials = COPY_OF(&loader->arena, &material);
    for (size_t i = first; i < loader->scene.objects.count; i++) {
        loader->scene.objects.items[i].materials = materials;
        loader->scene.objects.items[i].material_count = 1;
    }
    if (!search.wearer.picture || request_replaces_texture(loaded, "_MainTex")) return true;
    TextureUse *use = texture_use(loader, loaded, "_MainTex");
    use->value = TEXTURE_VALUE_DEFAULT;
    return texture_use_file(loader, loaded, use, search.wearer.picture);
}
