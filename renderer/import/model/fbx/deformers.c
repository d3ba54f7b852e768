// An FBX's skins and blend shapes.
#include "renderer/import/model/fbx/objects.h"

static const FbxObject *bone_of(const FbxObject *cluster) {
    const FbxObject *bone = fbx_object_is(cluster, "Deformer", "Cluster") ? fbx_source(cluster, "Model", NULL) : NULL;
    return bone && bone->node ? bone : NULL;
}

// A cluster's Transform takes the mesh's node into the bone's frame, and is saved column after column.
static Mat4 read_bind_pose(Fbx *fbx, const FbxObject *cluster, const FbxObject *bone) {
    size_t count;
    const float *numbers = fbx_floats(fbx->importer, fbx_child(cluster->record, "Transform"), &count);
    Mat4 matrix = mat4_identity();
    for (int i = 0; i < 16 && count >= 16; i++)
        if (i % 4 < 3) matrix.rows[i % 4][i / 4] = numbers[i];
    return basis_matrix(fbx->basis, mat4_multiply(mat4_translation(-bone->pose->origin), matrix));
}

static void add_weights(Importer *importer, const FbxObject *cluster, const Polygons *polygons, Influence *influences) {
    size_t count, weight_count;
    const int32_t *points = fbx_integers(importer, fbx_child(cluster->record, "Indexes"), &count);
    const float *weights = fbx_floats(importer, fbx_child(cluster->record, "Weights"), &weight_count);
    for (size_t i = 0; i < count && i < weight_count; i++)
        if ((uint32_t)points[i] < polygons->point_count)
            influence_add(&influences[points[i]], (uint16_t)polygons->bone_count, weights[i]);
}

const uint32_t *fbx_read_skin(Fbx *fbx, const FbxObject *geometry, Polygons *polygons) {
    Importer *importer = fbx->importer;
    const FbxObject *skin = fbx_source(geometry, "Deformer", "Skin");
    if (!skin) return NULL;
    uint32_t *bones = ARENA_NEW(&importer->arena, uint32_t, skin->sources.count);
    Mat4 *bind_poses = ARENA_NEW(&importer->arena, Mat4, skin->sources.count);
    Influence *influences = ARENA_NEW(&importer->scratch, Influence, polygons->point_count);
    FBX_EACH_LINK(link, skin) {
        const FbxObject *bone = bone_of(link->object);
        if (!bone) continue;
        if (polygons->bone_count > UINT16_MAX) importer_refuse(importer, "a mesh has over 65536 bones");
        add_weights(importer, link->object, polygons, influences);
        bind_poses[polygons->bone_count] = read_bind_pose(fbx, link->object, bone);
        bones[polygons->bone_count++] = bone->node;
    }
    polygons->influences = polygons->bone_count ? influences : NULL;
    polygons->bind_poses = bind_poses;
    return bones;
}

static void add_frame(Importer *importer, const FbxRecord *saved, float weight, const Polygons *polygons,
                      PointShape *shape) {
    size_t count, numbers;
    const uint32_t *points = (const uint32_t *)fbx_integers(importer, fbx_child(saved, "Indexes"), &count);
    const float *positions = fbx_floats(importer, fbx_child(saved, "Vertices"), &numbers);
    if (count > numbers / 3) count = numbers / 3;
    for (size_t i = 0; i < count; i++)
        if (points[i] >= polygons->point_count) fbx_refuse(importer, "a blend shape names a vertex that is not there");
    *LIST_PUSH(&importer->scratch, shape->frames) =
        (PointFrame){.weight = weight, .count = (uint32_t)count, .points = points, .positions = positions};
}

typedef LIST(float) ShapeWeights;

// NULL when the shape's frames are not wanted.
static PointShape *add_shape(Importer *importer, const char *name, double saved_weight, Polygons *polygons,
                             ShapeWeights *weights) {
    float weight = *LIST_PUSH(&importer->arena, *weights) =
        importer_has(importer, MODEL_SHAPE_WEIGHTS) ? (float)saved_weight : 0;
    PointShape *shape = LIST_PUSH(&importer->scratch, polygons->shapes);
    shape->name = name;
    return weight != 0 || importer_has(importer, MODEL_IDLE_SHAPES) ? shape : NULL;
}

// A channel's shapes are steps on its way. FullWeights says where each one is.
static void read_channel(Importer *importer, const FbxObject *channel, Polygons *polygons, ShapeWeights *weights) {
    double saved = fbx_property(channel, "DeformPercent", 0);
    saved = fbx_number(fbx_child(channel->record, "DeformPercent"), 0, saved);
    PointShape *shape = add_shape(importer, channel->name, saved, polygons, weights);
    if (!shape) return;
    size_t count, steps = 0;
    const float *places = fbx_floats(importer, fbx_child(channel->record, "FullWeights"), &count);
    FBX_EACH_LINK(link, channel) steps += fbx_object_is(link->object, "Geometry", "Shape");
    FBX_EACH_LINK(link, channel) {
        if (!fbx_object_is(link->object, "Geometry", "Shape")) continue;
        size_t step = shape->frames.count;
        float weight = count == steps && places[step] != 0 ? places[step] : 100 * (float)(step + 1) / (float)steps;
        add_frame(importer, link->object->record, weight, polygons, shape);
    }
}

const float *fbx_read_shapes(Fbx *fbx, const FbxObject *model, const FbxObject *geometry, Polygons *polygons) {
    Importer *importer = fbx->importer;
    ShapeWeights weights = {};
    polygons->shapes_turn_normals = importer_has(importer, MODEL_SHAPE_NORMALS);
    FBX_EACH_LINK(deformer, geometry) {
        if (!fbx_object_is(deformer->object, "Deformer", "BlendShape")) continue;
        FBX_EACH_LINK(channel, deformer->object) {
            if (fbx_object_is(channel->object, "Deformer", "BlendShapeChannel"))
                read_channel(importer, channel->object, polygons, &weights);
        }
    }
    // Older files keep shapes inside the geometry, and their weights as the model's properties.
    FBX_EACH(saved, geometry->record, "Shape") {
        const char *name = fbx_text(&importer->arena, saved, 0);
        PointShape *shape = add_shape(importer, name, fbx_property(model, name, 0), polygons, &weights);
        if (shape) add_frame(importer, saved, 100, polygons, shape);
    }
    return weights.items;
}
