#include "api/load/models.h"

// Where a key is absent, the .meta file is from before Unity had the choice.
static uint32_t read_flags(const Datum *importer) {
    static const struct {
        const char *path;
        int64_t otherwise, when;
        ModelFlag flag;
    } SWITCHES[] = {
        {"meshes.bakeAxisConversion", 0, 1, MODEL_BAKE_AXES},
        {"meshes.preserveHierarchy", 0, 1, MODEL_KEEP_HIERARCHY},
        {"meshes.fileIdsGeneration", 1, 1, MODEL_UNIQUE_NAMES},
        {"meshes.importVisibility", 0, 1, MODEL_VISIBILITY},
        {"meshes.swapUVChannels", 0, 1, MODEL_SWAP_UVS},
        {"meshes.importBlendShapes", 1, 1, MODEL_SHAPES},
        {"importBlendShapeDeformPercent", 0, 1, MODEL_SHAPE_WEIGHTS},
        {"tangentSpace.normalImportMode", 0, 0, MODEL_FILE_NORMALS},
        {"tangentSpace.tangentImportMode", 3, 0, MODEL_FILE_TANGENTS},
        {"tangentSpace.blendShapeNormalImportMode", 1, 0, MODEL_SHAPE_NORMALS},
        {"tangentSpace.blendShapeNormalImportMode", 1, 1, MODEL_SHAPE_NORMALS},
        {"tangentSpace.normalSmoothingSource", 2, 0, MODEL_SMOOTHING_GROUPS},
        {"tangentSpace.normalSmoothingSource", 2, 1, MODEL_SMOOTHING_GROUPS},
    };
    uint32_t flags = 0;
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
        if (datum_integer_at(importer, SWITCHES[i].path, SWITCHES[i].otherwise) == SWITCHES[i].when)
            flags |= SWITCHES[i].flag;
    // At first the scale factor was the whole conversion.
    if (datum_integer_at(importer, "meshes.useFileScale", !datum_find(importer, "meshes.globalScale")))
        flags |= MODEL_FILE_UNITS;
    if (datum_integer_at(importer, "importAnimation", 1) && datum_integer_at(importer, "animationType", 0))
        flags |= MODEL_FIRST_FRAME;
    return flags;
}

static ModelOptions read_options(const Loader *loader, const Datum *importer) {
    enum { VIA_DESCRIPTION = 2, NO_SMOOTHING = 3 };
    static const NormalWeights WEIGHTS[] = {0, 0, NORMALS_BY_AREA, NORMALS_BY_ANGLE,
                                            NORMALS_BY_AREA | NORMALS_BY_ANGLE};
    if (!importer) return MODEL_OPTIONS_DEFAULT;
    uint64_t weighting = (uint64_t)datum_integer_at(importer, "tangentSpace.normalCalculationMode", 0);
    ModelOptions options = {.flags = read_flags(importer),
                            .scale = datum_float_at(importer, "meshes.globalScale", 1),
                            .smoothing_angle = datum_float_at(importer, "tangentSpace.normalSmoothAngle", 60),
                            .normal_weights = WEIGHTS[weighting % COUNT_OF(WEIGHTS)]};
    if (options.scale == 0) options.scale = 1;
    if (datum_integer_at(importer, "tangentSpace.normalSmoothingSource", 0) == NO_SMOOTHING)
        options.smoothing_angle = 0;
    bool described = datum_integer_at(importer, "materials.materialImportMode", 0) == VIA_DESCRIPTION;
    if (loader->linear && (described || !datum_integer_at(importer, "meshes.useSRGBMaterialColor", 1)))
        options.flags |= MODEL_LINEAR_COLOURS;
    return options;
}

const Datum *find_model_importer(Loader *loader, const File *file) {
    if (file == staging_file(file->name)) return NULL;
    const File *meta = loader_meta_file(loader, file);
    const Document *document = meta ? assets_document(loader->assets, meta, loader->error) : NULL;
    return document ? datum_find(document_first(document, 0), "ModelImporter") : NULL;
}

const LoadedModel *load_model(Loader *loader, const File *file, uint32_t flags) {
    uint64_t key = (uintptr_t)file ^ (uint64_t)flags << 48;
    LoadedModel *model = table_get(&loader->models, key);
    if (model) return model;
    model = ARENA_NEW(&loader->arena, LoadedModel, 1);
    *model = (LoadedModel){.file = file, .importer = find_model_importer(loader, file)};
    if (loader->error->kind) return NULL;
    model->options = read_options(loader, model->importer);
    model->options.flags |= flags;
    if (flags & MODEL_NO_MESHES) model->options.flags &= ~MODEL_FIRST_FRAME;
    model->asset =
        assets_model(loader->assets, file, model->options, files_finder(loader->request->files), loader->error);
    if (!model->asset) return NULL;
    for (size_t i = 0; i < model->asset->meshes.count; i++) loader_count_mesh(loader, model->asset->meshes.items[i]);
    for (size_t i = 0; i < model->asset->skipped.count; i++)
        loader_warn(loader, "%s: shadercast skips %s", file->name, model->asset->skipped.items[i]);
    model->materials = ARENA_NEW(&loader->arena, const Material *, model->asset->slots.count);
    table_set(&loader->models, &loader->arena, key, model);
    return model;
}

static NodeId add_model_node(Loader *loader, const ModelNode *saved, NodeId parent) {
    Node node = {.name = saved->name,
                 .saved_name = saved->saved_name,
                 .parent = parent,
                 .position = saved->place.position,
                 .quaternion = saved->place.rotation,
                 .scale = saved->place.scale};
    return scene_add_node(&loader->scene, &loader->arena, node);
}

void add_model_descendants(Loader *loader, const LoadedModel *model, NodeId root) {
    const ModelNode *nodes = model->asset->nodes.items;
    for (size_t i = 1; i < model->asset->nodes.count; i++) add_model_node(loader, &nodes[i], root + nodes[i].parent);
}

NodeId add_model_nodes(Loader *loader, const LoadedModel *model, NodeId parent) {
    NodeId root = add_model_node(loader, model->asset->nodes.items, parent);
    add_model_descendants(loader, model, root);
    return root;
}

Object model_object(Loader *loader, const Model *model, uint32_t index, NodeId first) {
    const ModelNode *node = &model->nodes.items[index];
    NodeId *bones = node->mesh->bone_count ? ARENA_NEW(&loader->arena, NodeId, node->mesh->bone_count) : NULL;
    for (uint32_t i = 0; bones && i < node->mesh->bone_count; i++) bones[i] = first + node->bones[i];
    return (Object){.node = first + index,
                    .mesh = node->mesh,
                    .disabled = node->hidden,
                    .bones = bones,
                    .root_bone = first + node->root_bone,
                    .shape_weights = node->shape_weights};
}

Bounds model_bounds(Loader *loader, const Model *model) {
    Mat4 *poses = ARENA_NEW(&loader->arena, Mat4, model->nodes.count);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        poses[i] = mat4_multiply(i ? poses[node->parent] : mat4_identity(), placement_matrix(node->place));
    }
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        if (!node->mesh || node->hidden) continue;
        Mat4 pose = node->mesh->bone_count ? mat4_multiply(poses[node->bones[0]], node->mesh->bind_poses[0]) : poses[i];
        bounds = bounds_join(bounds, bounds_transform(node->mesh->bounds, pose));
    }
    return bounds;
}

void note_model_contents(Loader *loader, const Model *model) {
    Contents *contents = &loader->contents;
    Arena *arena = &loader->arena;
    if (contents->known) return;
    contents->known = true;
    EACH_ITEM(slot, model->slots) *LIST_PUSH(arena, contents->slots) = slot->name;
    EACH_ITEM(node, model->nodes) *LIST_PUSH(arena, contents->nodes) = node->saved_name;
    EACH_ITEM(mesh, model->meshes)
        for (uint32_t i = 0; i < (*mesh)->shape_count; i++)
            *LIST_PUSH(arena, contents->blend_shapes) = (*mesh)->shapes[i].name;
    contents->triangles = model_triangle_count(model);
}

void note_subtree_contents(Loader *loader, Subtree tree, TextList slots) {
    Contents *contents = &loader->contents;
    const Scene *scene = &loader->scene;
    Arena *arena = &loader->arena;
    contents->known = true;
    contents->slots = slots;
    for (NodeId id = tree.root; id < scene->nodes.count; id++)
        *LIST_PUSH(arena, contents->nodes) = scene_node(scene, id)->name;
    for (size_t i = tree.first_object; i < scene->objects.count; i++) {
        const Mesh *mesh = scene->objects.items[i].mesh;
        contents->triangles += mesh->triangle_count;
        for (uint32_t shape = 0; shape < mesh->shape_count; shape++)
            *LIST_PUSH(arena, contents->blend_shapes) = mesh->shapes[shape].name;
    }
}

bool model_is_humanoid(const LoadedModel *model) {
    enum { HUMANOID_RIG = 3 };
    return datum_integer_at(model->importer, "animationType", 0) == HUMANOID_RIG;
}

UnityReference model_avatar_source(const LoadedModel *model) {
    return datum_reference(datum_find(model->importer, "lastHumanDescriptionAvatarSource"));
}
