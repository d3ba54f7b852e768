// An FBX's meshes: polygons, and layers of values that are mapped onto them in several ways.
#include "renderer/import/model/fbx/objects.h"

// A geometry as one node has used it. Another that places it the same way shares the mesh.
typedef struct FbxInstance {
    Mat4 to_unity;
    size_t material_count;
    AssembledMesh mesh;
    const uint32_t *bones;
    const float *shape_weights;
    const int32_t *textures; // In FBX 6, for each material: the one that its first polygon shows.
} FbxInstance;

typedef enum Mapping { BY_CORNER, BY_POINT, BY_FACE, BY_EDGE, ALL_SAME, NO_MAPPING } Mapping;

static Mapping mapping_of(const FbxRecord *element) {
    static const struct {
        const char *name;
        Mapping mapping;
    } NAMES[] = {{"ByPolygonVertex", BY_CORNER}, {"ByVertice", BY_POINT}, {"ByVertex", BY_POINT},
                 {"ByControlPoint", BY_POINT},   {"ByPolygon", BY_FACE},  {"ByEdge", BY_EDGE},
                 {"AllSame", ALL_SAME}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (fbx_says(fbx_child(element, "MappingInformationType"), 0, NAMES[i].name)) return NAMES[i].mapping;
    return NO_MAPPING;
}

// A polygon's last corner has its bits inverted.
static void read_faces(Importer *importer, const FbxRecord *geometry, Polygons *polygons) {
    size_t numbers, count;
    polygons->points = fbx_floats(importer, fbx_child(geometry, "Vertices"), &numbers);
    polygons->point_count = (uint32_t)(numbers / 3);
    int32_t *corners = fbx_integers(importer, fbx_child(geometry, "PolygonVertexIndex"), &count);
    for (size_t i = 0; i < count; i++) polygons->face_count += corners[i] < 0 || i + 1 == count;
    uint32_t *starts = ARENA_NEW(&importer->scratch, uint32_t, (size_t)polygons->face_count + 1), *next = starts + 1;
    for (size_t i = 0; i < count; i++) {
        if (corners[i] < 0 || i + 1 == count) *next++ = (uint32_t)i + 1;
        if (corners[i] < 0) corners[i] = ~corners[i];
        if ((uint32_t)corners[i] >= polygons->point_count)
            fbx_refuse(importer, "a face names a vertex that is not there");
    }
    polygons->corners = (const uint32_t *)corners;
    polygons->corner_count = (uint32_t)count;
    polygons->face_starts = starts;
}

// Values are in the array NAME, and their indices in INDEX_NAME. An index that is out of range takes the first value.
static Layer read_layer(Importer *importer, const Polygons *polygons, const FbxRecord *element, const char *name,
                        const char *index_name, size_t width) {
    Mapping mapping = mapping_of(element);
    if (mapping == NO_MAPPING || mapping == BY_EDGE) return (Layer){};
    size_t count, index_count = 0;
    const float *values = fbx_floats(importer, fbx_child(element, name), &count);
    if (!(count /= width)) return (Layer){};
    bool direct = fbx_says(fbx_child(element, "ReferenceInformationType"), 0, "Direct");
    const int32_t *saved = direct ? NULL : fbx_integers(importer, fbx_child(element, index_name), &index_count);
    uint32_t *indices = ARENA_NEW(&importer->scratch, uint32_t, polygons->corner_count);
    for (uint32_t face = 0; face < polygons->face_count; face++)
        for (uint32_t i = polygons->face_starts[face]; i < polygons->face_starts[face + 1]; i++) {
            uint32_t index = mapping == BY_CORNER  ? i
                             : mapping == BY_POINT ? polygons->corners[i]
                             : mapping == BY_FACE  ? face
                                                   : 0;
            if (index_count) index = index < index_count ? (uint32_t)saved[index] : 0;
            indices[i] = index < count ? index : 0;
        }
    return (Layer){values, indices};
}

// The file has a binormal where Unity has a sign.
static Layer read_tangents(Importer *importer, const FbxRecord *geometry, const Polygons *polygons) {
    Layer normals = polygons->layers[LAYER_NORMAL];
    Layer along =
        read_layer(importer, polygons, fbx_child(geometry, "LayerElementTangent"), "Tangents", "TangentsIndex", 3);
    Layer across =
        read_layer(importer, polygons, fbx_child(geometry, "LayerElementBinormal"), "Binormals", "BinormalsIndex", 3);
    if (!along.values) return (Layer){};
    float *values = ARENA_NEW(&importer->scratch, float, 4 * (size_t)polygons->corner_count);
    uint32_t *indices = ARENA_NEW(&importer->scratch, uint32_t, polygons->corner_count);
    for (size_t i = 0; i < polygons->corner_count; i++) {
        Vec3 tangent = vec3_load(along.values + 3 * (size_t)along.indices[i]);
        bool mirrored = across.values && normals.values &&
                        vec3_dot(vec3_cross(vec3_load(normals.values + 3 * (size_t)normals.indices[i]), tangent),
                                 vec3_load(across.values + 3 * (size_t)across.indices[i])) < 0;
        vec3_store(values + 4 * i, tangent);
        values[4 * i + 3] = mirrored ? -1 : 1;
        indices[i] = (uint32_t)i;
    }
    return (Layer){values, indices};
}

static void read_layers(Importer *importer, const FbxRecord *geometry, Polygons *polygons) {
    Layer *layers = polygons->layers;
    if (importer_has(importer, MODEL_FILE_NORMALS))
        layers[LAYER_NORMAL] =
            read_layer(importer, polygons, fbx_child(geometry, "LayerElementNormal"), "Normals", "NormalsIndex", 3);
    if (importer_has(importer, MODEL_FILE_TANGENTS))
        layers[LAYER_TANGENT] = read_tangents(importer, geometry, polygons);
    layers[LAYER_COLOUR] =
        read_layer(importer, polygons, fbx_child(geometry, "LayerElementColor"), "Colors", "ColorIndex", 4);
    Layer *set = &layers[LAYER_UV];
    FBX_EACH(element, geometry, "LayerElementUV") {
        if (set < &layers[LAYER_UV + MESH_UV_SETS] &&
            (*set = read_layer(importer, polygons, element, "UV", "UVIndex", 2)).values)
            set++;
    }
}

// One number for each face, or NULL.
static int32_t *read_face_numbers(Importer *importer, const Polygons *polygons, const FbxRecord *element,
                                  const char *name) {
    size_t count;
    const int32_t *saved = fbx_integers(importer, fbx_child(element, name), &count);
    if (!count) return NULL;
    int32_t *numbers = ARENA_NEW(&importer->scratch, int32_t, polygons->face_count);
    bool by_face = mapping_of(element) != ALL_SAME;
    for (size_t face = 0; face < polygons->face_count; face++)
        numbers[face] = saved[by_face && face < count ? face : 0];
    return numbers;
}

// `Edges` names each edge by a corner that it leaves.
static void read_smoothing(Importer *importer, const FbxRecord *geometry, Polygons *polygons) {
    const FbxRecord *element = fbx_child(geometry, "LayerElementSmoothing");
    if (mapping_of(element) == BY_FACE)
        polygons->smoothing_groups = (const uint32_t *)read_face_numbers(importer, polygons, element, "Smoothing");
    if (mapping_of(element) != BY_EDGE) return;
    size_t count, edge_count;
    const int32_t *smooth = fbx_integers(importer, fbx_child(element, "Smoothing"), &count);
    const int32_t *edges = fbx_integers(importer, fbx_child(geometry, "Edges"), &edge_count);
    bool *hard = ARENA_NEW(&importer->scratch, bool, polygons->corner_count);
    for (size_t i = 0; i < count && i < edge_count; i++)
        if ((uint32_t)edges[i] < polygons->corner_count) hard[edges[i]] = !smooth[i];
    if (count && edge_count) polygons->hard_edges = hard;
}

static void read_materials(Importer *importer, const FbxRecord *geometry, Polygons *polygons, FbxInstance *instance) {
    int32_t *materials =
        read_face_numbers(importer, polygons, fbx_child(geometry, "LayerElementMaterial"), "Materials");
    const int32_t *shown =
        read_face_numbers(importer, polygons, fbx_child(geometry, "LayerElementTexture"), "TextureId");
    int32_t *textures = shown ? ARENA_NEW(&importer->arena, int32_t, instance->material_count + 1) : NULL;
    for (size_t face = polygons->face_count; face--;) {
        if (materials && (uint32_t)materials[face] >= instance->material_count) materials[face] = 0;
        if (shown) textures[materials ? materials[face] : 0] = shown[face];
    }
    polygons->materials = (const uint32_t *)materials;
    polygons->material_count = (uint32_t)instance->material_count;
    instance->textures = textures;
}

static void assemble(Fbx *fbx, const FbxObject *model, const FbxObject *geometry, FbxInstance *instance) {
    Importer *importer = fbx->importer;
    Polygons polygons = {.to_unity = instance->to_unity, .smoothing_angle = importer->options.smoothing_angle};
    read_faces(importer, geometry->record, &polygons);
    read_layers(importer, geometry->record, &polygons);
    if (!polygons.layers[LAYER_NORMAL].values && importer_has(importer, MODEL_SMOOTHING_GROUPS))
        read_smoothing(importer, geometry->record, &polygons);
    read_materials(importer, geometry->record, &polygons, instance);
    instance->bones = fbx_read_skin(fbx, geometry, &polygons);
    if (importer_has(importer, MODEL_SHAPES))
        instance->shape_weights = fbx_read_shapes(fbx, model, geometry, &polygons);
    instance->mesh = assemble_mesh(importer, &polygons);
}

// The geometric transform moves a node's mesh but not its children, so it goes into the vertices.
static Mat4 geometry_matrix(const Fbx *fbx, const FbxObject *model) {
    Mat4 offset = mat4_transform(fbx_vector(model, "GeometricTranslation", 0) - model->pose->origin,
                                 quat_from_euler(fbx_vector(model, "GeometricRotation", 0), "XYZ"),
                                 fbx_vector(model, "GeometricScaling", 1));
    return mat4_multiply(fbx->basis, offset);
}

static bool is_same_instance(const FbxInstance *a, const FbxInstance *b) {
    for (int row = 0; row < 3; row++)
        if (!__builtin_reduce_and(a->to_unity.rows[row] == b->to_unity.rows[row])) return false;
    return a->material_count == b->material_count;
}

typedef LIST(FbxObject *) FbxObjects;

static FbxObjects sources_of(Fbx *fbx, const FbxObject *model, const char *class) {
    FbxObjects found = {};
    FBX_EACH_LINK(link, model)
    if (fbx_is(link->object->record, class)) *LIST_PUSH(&fbx->importer->arena, found) = link->object;
    return found;
}

static FbxObject *object_or_null(FbxObjects objects, uint32_t index) {
    return index < objects.count ? objects.items[index] : NULL;
}

void fbx_add_mesh(Fbx *fbx, FbxObject *model) {
    Importer *importer = fbx->importer;
    FbxObject *geometry = model->pose ? fbx_geometry(model) : NULL;
    if (fbx_source(model, "Geometry", "NurbsSurface")) importer_skip(importer, "its NURBS surfaces");
    if (!geometry) return;
    FbxObjects materials = sources_of(fbx, model, "Material"), textures = sources_of(fbx, model, "Texture");
    FbxInstance *instance = ARENA_NEW(&importer->arena, FbxInstance, 1);
    *instance = (FbxInstance){.to_unity = geometry_matrix(fbx, model), .material_count = materials.count};
    if (geometry->instance && is_same_instance(geometry->instance, instance))
        instance = geometry->instance;
    else
        assemble(fbx, model, geometry, geometry->instance = instance);
    if (!instance->mesh.number) return;
    ModelNode *node = importer_node(importer, model->node);
    importer_set_mesh(importer, node, instance->mesh.number);
    importer_set_bones(importer, node, instance->bones);
    node->shape_weights = instance->shape_weights;
    uint32_t *slots = ARENA_NEW(&importer->arena, uint32_t, node->mesh->submesh_count);
    for (uint32_t i = 0; i < node->mesh->submesh_count; i++) {
        uint32_t material = instance->mesh.materials[i];
        FbxObject *texture =
            instance->textures ? object_or_null(textures, (uint32_t)instance->textures[material]) : NULL;
        slots[i] = fbx_slot(fbx, object_or_null(materials, material), texture);
    }
    node->slots = slots;
}
