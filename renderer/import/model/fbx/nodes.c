// Where each of an FBX's models stands. The file's matrix for one is
//     T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1
// Unity has only a position, a rotation and a scale, and moves the node's origin to the rotation pivot, Rp.
#include "renderer/import/model/fbx/objects.h"

// The file says which of its axes point right, up and to the front.
static Mat4 read_axes(const Fbx *fbx) {
    static const char *const KEYS[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    Mat4 axes = {.rows[3] = {0, 0, 0, 1}};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        int axis = (int)maths_clamp(fbx_property(&fbx->settings, KEYS[row][0], row), 0, 2);
        axes.rows[row][axis] = fbx_property(&fbx->settings, KEYS[row][1], 1) < 0 ? -1 : 1;
        used |= 1U << axis;
    }
    return used == 7 ? axes : mat4_identity();
}

// Unity reverses X, so that a model still faces +Z. A file's unit is so many centimetres.
static void read_space(Fbx *fbx) {
    const Importer *importer = fbx->importer;
    double metres = fbx_property(&fbx->settings, "UnitScaleFactor", 1) / 100;
    float unit = importer_has(importer, MODEL_FILE_UNITS) && metres > 0 ? (float)metres : 1;
    Mat4 axes = read_axes(fbx);
    fbx->basis = mat4_scaling(vec3(-1, 1, 1) * unit * importer->options.scale);
    fbx->upright = PLACEMENT_IDENTITY;
    if (importer_has(importer, MODEL_BAKE_AXES)) {
        fbx->basis = mat4_multiply(fbx->basis, axes);
        return;
    }
    float sign = mat4_mirrors(axes) ? -1 : 1;
    fbx->upright.scale = sign;
    fbx->upright.rotation =
        quat_from_axes(mat4_column(axes, 0) * sign, mat4_column(axes, 1) * sign, mat4_column(axes, 2) * sign);
}

FbxObject *fbx_geometry(FbxObject *model) {
    return fbx_child(model->record, "Vertices") ? model : fbx_source(model, "Geometry", "Mesh");
}

static const FbxPose *read_pose(Fbx *fbx, FbxObject *model) {
    enum { INHERIT_WITHOUT_SCALE = 2 };
    static const char *const ORDERS[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX", "XYZ"};
    bool active = fbx_property(model, "RotationActive", 0) != 0;
    FbxPose *pose = ARENA_NEW(&fbx->importer->arena, FbxPose, 1);
    *pose = (FbxPose){.pre_rotation = quat_from_euler(active ? fbx_vector(model, "PreRotation", 0) : 0, "XYZ"),
                      .post_rotation = quat_from_euler(active ? fbx_vector(model, "PostRotation", 0) : 0, "XYZ"),
                      .order = ORDERS[active ? (int)maths_clamp(fbx_property(model, "RotationOrder", 0), 0, 6) : 0],
                      .rotation_offset = fbx_vector(model, "RotationOffset", 0),
                      .rotation_pivot = fbx_vector(model, "RotationPivot", 0),
                      .scaling_offset = fbx_vector(model, "ScalingOffset", 0),
                      .scaling_pivot = fbx_vector(model, "ScalingPivot", 0),
                      .ignores_parent_scale = fbx_property(model, "InheritType", 0) == INHERIT_WITHOUT_SCALE};
    for (int i = 0; i < 3; i++) pose->channels[i] = fbx_vector(model, FBX_CHANNELS[i], (float)(i == FBX_SCALING));
    if (!fbx_source(fbx_geometry(model), "Deformer", "Skin")) pose->origin = pose->rotation_pivot;
    return pose;
}

Placement fbx_place(const Fbx *fbx, const FbxObject *model, const Vec3 channels[3], Vec3 parent_scaling) {
    const FbxPose *pose = model->pose;
    Vec4 turn = quat_multiply(pose->pre_rotation, quat_from_euler(channels[FBX_ROTATION], pose->order));
    Placement place = {.rotation = quat_multiply(turn, quat_inverse(pose->post_rotation)),
                       .scale = channels[FBX_SCALING]};
    Vec3 scaled = pose->scaling_offset + (pose->scaling_pivot - pose->rotation_pivot) +
                  place.scale * (pose->origin - pose->scaling_pivot);
    place.position =
        channels[FBX_TRANSLATION] + pose->rotation_offset + pose->rotation_pivot + quat_rotate(place.rotation, scaled);
    if (model->parent->pose) {
        place.position -= model->parent->pose->origin;
        if (pose->ignores_parent_scale && __builtin_reduce_and(parent_scaling != 0)) place.scale /= parent_scaling;
    } else {
        place.position = quat_rotate(fbx->upright.rotation, place.position) * fbx->upright.scale;
        place.rotation = quat_multiply(fbx->upright.rotation, place.rotation);
        place.scale *= fbx->upright.scale;
    }
    return basis_placement(fbx->basis, place);
}

// Breadth first, so that a parent has its pose before its children need it.
static void add_children(Fbx *fbx, const FbxObject *parent) {
    Importer *importer = fbx->importer;
    FBX_EACH_LINK(link, parent) {
        FbxObject *model = link->object;
        if (!fbx_is(model->record, "Model") || model->parent != parent || model->node) continue;
        model->pose = read_pose(fbx, model);
        Vec3 parent_scaling = parent->pose ? parent->pose->channels[FBX_SCALING] : 1;
        bool invisible = importer_has(importer, MODEL_VISIBILITY) && fbx_property(model, "Visibility", 1) <= 0;
        model->node = importer_add_node(
            importer, (SavedNode){.name = model->name,
                                  .parent = parent->node,
                                  .place = fbx_place(fbx, model, model->pose->channels, parent_scaling),
                                  .invisible = invisible,
                                  .is_light = fbx_object_is(model, "Model", "Light")});
        *LIST_PUSH(&importer->arena, fbx->models) = model;
    }
}

void fbx_add_nodes(Fbx *fbx) {
    read_space(fbx);
    bool has_mesh = false;
    for (size_t i = 0; i < fbx->models.count; i++) {
        add_children(fbx, fbx->models.items[i]);
        has_mesh |= fbx_geometry(fbx->models.items[i]) != NULL;
    }
    // A file of animation keeps its top bone.
    bool may_fold = has_mesh || (fbx->models.count > 1 && fbx_object_is(fbx->models.items[1], "Model", "Null"));
    importer_arrange(fbx->importer, may_fold && !importer_has(fbx->importer, MODEL_KEEP_HIERARCHY));
}
