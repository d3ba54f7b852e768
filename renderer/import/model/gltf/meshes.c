// Joins a glTF mesh's primitives into one set of polygons, with its skin and morph targets.
#include "renderer/import/model/gltf/document.h"

#include <string.h>

// A mesh as one node has used it. Another with the same skin shares it, unless it has weights of its own.
typedef struct GltfInstance {
    const GltfItem *skin;
    AssembledMesh mesh;
    const uint32_t *slots, *bones;
    const float *shape_weights;
} GltfInstance;

typedef struct Joining {
    Gltf *gltf;
    Arena *scratch;
    LIST(GltfPrimitive) primitives;
    Polygons polygons;
} Joining;

#define EACH_OWNER(primitive, joining)                                                                                 \
    for (const GltfPrimitive *(primitive) = (joining)->primitives.items;                                               \
         (primitive) < (joining)->primitives.items + (joining)->primitives.count; (primitive)++)                       \
        if (!(primitive)->shares_vertices)

static size_t vertex_count(const GltfPrimitive *primitive) { return primitive->attributes[GLTF_POSITIONS].count; }

static void read_primitives(Joining *joining, const cJSON *mesh) {
    uint64_t points = 0, corners = 0;
    GLTF_EACH(json, gltf_find(mesh, "primitives")) {
        GltfPrimitive primitive;
        const GltfPrimitive *before =
            joining->primitives.count ? &joining->primitives.items[joining->primitives.count - 1] : NULL;
        if (!gltf_read_primitive(joining->gltf, json, before, &primitive)) continue;
        if (!primitive.shares_vertices) {
            primitive.first_point = (uint32_t)points;
            points += vertex_count(&primitive);
        }
        corners += primitive.index_count;
        importer_check_triangles(joining->gltf->importer, corners / 3);
        if (points > INT32_MAX || corners > UINT32_MAX) gltf_refuse(joining->gltf, "a mesh is too large");
        *LIST_PUSH(joining->scratch, joining->primitives) = primitive;
    }
    joining->polygons.point_count = (uint32_t)points;
    joining->polygons.corner_count = (uint32_t)corners;
    joining->polygons.face_count = (uint32_t)corners / 3;
}

// Each primitive stays a submesh.
static void join_faces(Joining *joining) {
    Polygons *polygons = &joining->polygons;
    uint32_t *corners = ARENA_NEW(joining->scratch, uint32_t, polygons->corner_count);
    uint32_t *starts = ARENA_NEW(joining->scratch, uint32_t, (size_t)polygons->face_count + 1);
    uint32_t *materials = ARENA_NEW(joining->scratch, uint32_t, polygons->face_count);
    for (size_t p = 0, at = 0; p < joining->primitives.count; p++) {
        const GltfPrimitive *primitive = &joining->primitives.items[p];
        for (size_t i = 0; i < primitive->index_count; i++, at++) {
            corners[at] = primitive->first_point + primitive->triangles[i];
            materials[at / 3] = (uint32_t)p;
        }
    }
    for (uint32_t face = 0; face <= polygons->face_count; face++) starts[face] = 3 * face;
    polygons->corners = corners;
    polygons->face_starts = starts;
    polygons->materials = materials;
    polygons->material_count = (uint32_t)joining->primitives.count;
}

// NULL when no primitive has the attribute. Whatever is not given is `missing`.
static float *join_attribute(const Joining *joining, int attribute, size_t width, float missing) {
    bool present = false;
    EACH_OWNER(primitive, joining) present |= primitive->attributes[attribute].values != NULL;
    if (!present) return NULL;
    float *values = ARENA_NEW(joining->scratch, float, width * joining->polygons.point_count);
    EACH_OWNER(primitive, joining) {
        GltfNumbers given = primitive->attributes[attribute];
        float *into = values + width * primitive->first_point;
        for (size_t i = 0; i < vertex_count(primitive); i++)
            for (size_t c = 0; c < width; c++)
                *into++ = given.values && c < given.width ? given.values[i * given.width + c] : missing;
    }
    return values;
}

static GltfNumbers copy_uvs(const Joining *joining, GltfNumbers from, UvPlace place) {
    if (!from.values) return from;
    GltfNumbers copy = {ARENA_NEW(joining->scratch, float, 2 * from.count), from.count, 2};
    for (size_t i = 0; i < from.count; i++) {
        Vec2 uv = (Vec2){from.values[i * from.width], from.values[i * from.width + 1]} * place.tiling;
        uv = place.offset + uv * place.turn.x + (Vec2){-uv.y, uv.x} * place.turn.y;
        copy.values[2 * i] = uv.x;
        copy.values[2 * i + 1] = uv.y;
    }
    return copy;
}

// Turns v over, repeats missing sets, and rewrites the first if the base texture needs that.
static void arrange_uvs(const Joining *joining, GltfPrimitive *primitive, bool with_tangent_set) {
    const GltfItem *material = gltf_item(joining->gltf, GLTF_MATERIALS, gltf_find(primitive->json, "material"));
    const cJSON *json = material ? material->json : NULL;
    GltfNumbers *sets = &primitive->attributes[LAYER_UV], all[MESH_UV_SETS];
    for (int set = 0; set < MESH_UV_SETS; set++) {
        for (size_t i = 0; i < sets[set].count; i++)
            sets[set].values[i * sets[set].width + 1] = 1 - sets[set].values[i * sets[set].width + 1];
        all[set] = sets[set].values || !set ? sets[set] : all[set - 1];
    }
    if (with_tangent_set)
        primitive->attributes[LAYER_TANGENT_UV] = all[gltf_uv_place(gltf_find(json, "normalTexture")).set];
    UvPlace base = gltf_uv_place(gltf_base_use(json));
    if (uv_place_is_plain(base)) return;
    uint32_t kept = gltf_kept_uv_set(json);
    for (uint32_t set = 0; set <= kept; set++) sets[set] = all[set < kept ? set : 0];
    sets[0] = copy_uvs(joining, all[base.set], base);
}

static void join_layers(Joining *joining) {
    bool with_tangent_set = false;
    EACH_OWNER(primitive, joining) with_tangent_set |= !gltf_leaves_uvs_alone(joining->gltf, primitive->json);
    EACH_OWNER(primitive, joining) arrange_uvs(joining, (GltfPrimitive *)primitive, with_tangent_set);
    Polygons *polygons = &joining->polygons;
    polygons->points = join_attribute(joining, GLTF_POSITIONS, 3, 0);
    for (LayerKind kind = 0; kind < LAYER_KINDS; kind++)
        polygons->layers[kind] =
            (Layer){join_attribute(joining, (int)kind, layer_width(kind), kind == LAYER_COLOUR), polygons->corners};
    // Without normals, each face is flat.
    polygons->smoothing_groups = ARENA_NEW(joining->scratch, uint32_t, polygons->face_count);
}

static const Mat4 *read_bind_poses(const Gltf *gltf, const cJSON *skin, size_t count) {
    Importer *importer = gltf->importer;
    GltfNumbers saved = gltf_numbers(gltf, gltf_find(skin, "inverseBindMatrices"), &importer->scratch);
    if (saved.values && (saved.width != 16 || saved.count < count)) gltf_refuse(gltf, "a skin lacks matrices");
    Mat4 *poses = ARENA_NEW(&importer->arena, Mat4, count);
    for (size_t i = 0; i < count; i++) {
        Mat4 columns = mat4_transpose(mat4_identity());
        if (saved.values) memcpy(&columns, saved.values + 16 * i, sizeof columns);
        poses[i] = basis_matrix(gltf->basis, mat4_transpose(columns));
    }
    return poses;
}

// Returns the saved node of each bone.
static const uint32_t *join_skin(Joining *joining, const cJSON *skin) {
    const Gltf *gltf = joining->gltf;
    Polygons *polygons = &joining->polygons;
    const float *joints = join_attribute(joining, GLTF_JOINTS, 4, 0),
                *weights = join_attribute(joining, GLTF_WEIGHTS, 4, 0);
    size_t count = (size_t)cJSON_GetArraySize(gltf_find(skin, "joints"));
    if (!joints || !weights || !count) return NULL;
    if (count > UINT16_MAX) gltf_refuse(gltf, "a skin has over 65535 joints");
    uint32_t *bones = ARENA_NEW(&gltf->importer->arena, uint32_t, count);
    GLTF_EACH(joint, gltf_find(skin, "joints"))
    bones[polygons->bone_count++] = gltf_needed(gltf, GLTF_NODES, joint)->index + 1;
    Influence *influences = ARENA_NEW(joining->scratch, Influence, polygons->point_count);
    for (size_t i = 0; i < 4 * (size_t)polygons->point_count; i++)
        if (joints[i] >= 0 && joints[i] < (float)count)
            influence_add(&influences[i / 4], (uint16_t)joints[i], weights[i]);
    polygons->influences = influences;
    polygons->bind_poses = read_bind_poses(gltf, skin, count);
    return bones;
}

// Older exporters keep the names with each primitive. A target without one is known by its number.
ModelNames gltf_shape_names(const Gltf *gltf, const cJSON *mesh) {
    Arena *arena = &gltf->importer->arena;
    const cJSON *first = cJSON_GetArrayItem(gltf_find(mesh, "primitives"), 0),
                *saved = gltf_find(mesh, "extras.targetNames");
    const cJSON *name = cJSON_GetArrayItem(saved ? saved : gltf_find(first, "extras.targetNames"), 0);
    ModelNames names = {};
    GLTF_EACH(target, gltf_find(first, "targets")) {
        const char *text = cJSON_GetStringValue(name);
        text = text && *text ? gltf_keep(gltf, text) : arena_format(arena, "%zu", names.count);
        *LIST_PUSH(arena, names) = text;
        name = name ? name->next : NULL;
    }
    return names;
}

// Targets are dense, and mostly zeroes, so only the points that move are kept.
static PointFrame join_target(const Joining *joining, int index) {
    Arena *arena = &joining->gltf->importer->passing;
    LIST(uint32_t) points = {};
    LIST(float) moves[2] = {};
    EACH_OWNER(primitive, joining) {
        const cJSON *target = cJSON_GetArrayItem(gltf_find(primitive->json, "targets"), index);
        GltfNumbers given[2] = {gltf_numbers(joining->gltf, gltf_find(target, "POSITION"), arena),
                                gltf_numbers(joining->gltf, gltf_find(target, "NORMAL"), arena)};
        for (size_t i = 0; i < vertex_count(primitive); i++) {
            Vec3 move[2] = {};
            for (int k = 0; k < 2; k++)
                if (i < given[k].count && given[k].width == 3) move[k] = vec3_load(given[k].values + 3 * i);
            if (__builtin_reduce_and((move[0] == 0) & (move[1] == 0))) continue;
            *LIST_PUSH(joining->scratch, points) = primitive->first_point + (uint32_t)i;
            for (int c = 0; c < 6; c++) *LIST_PUSH(joining->scratch, moves[c / 3]) = move[c / 3][c % 3];
        }
        arena_destroy(arena);
    }
    return (PointFrame){.weight = 100,
                        .count = (uint32_t)points.count,
                        .points = points.items,
                        .positions = moves[0].items,
                        .normals = moves[1].items};
}

static const float *join_shapes(Joining *joining, const cJSON *mesh, const cJSON *saved_weights) {
    Importer *importer = joining->gltf->importer;
    ModelNames names = gltf_shape_names(joining->gltf, mesh);
    float *weights = ARENA_NEW(&importer->arena, float, names.count);
    const cJSON *weight = cJSON_GetArrayItem(saved_weights, 0);
    for (size_t i = 0; i < names.count; i++, weight = weight ? weight->next : NULL) {
        weights[i] = weight && isfinite((float)(100 * weight->valuedouble)) ? (float)(100 * weight->valuedouble) : 0;
        PointShape *shape = LIST_PUSH(joining->scratch, joining->polygons.shapes);
        shape->name = names.items[i];
        if (weights[i] != 0 || importer_has(importer, MODEL_IDLE_SHAPES))
            *LIST_PUSH(joining->scratch, shape->frames) = join_target(joining, (int)i);
    }
    return weights;
}

static const GltfInstance *assemble(Gltf *gltf, const cJSON *mesh, const GltfItem *skin, const cJSON *weights) {
    Importer *importer = gltf->importer;
    Joining joining = {.gltf = gltf, .scratch = &importer->scratch, .polygons = {.to_unity = gltf->basis}};
    GltfInstance *instance = ARENA_NEW(&importer->arena, GltfInstance, 1);
    instance->skin = skin;
    read_primitives(&joining, mesh);
    if (!joining.primitives.count) return instance;
    join_faces(&joining);
    join_layers(&joining);
    instance->bones = skin ? join_skin(&joining, skin->json) : NULL;
    instance->shape_weights = join_shapes(&joining, mesh, weights ? weights : gltf_find(mesh, "weights"));
    uint32_t *slots = ARENA_NEW(&importer->arena, uint32_t, joining.primitives.count);
    for (size_t i = 0; i < joining.primitives.count; i++)
        slots[i] =
            gltf_slot(gltf, gltf_item(gltf, GLTF_MATERIALS, gltf_find(joining.primitives.items[i].json, "material")));
    instance->slots = slots;
    instance->mesh = assemble_mesh(importer, &joining.polygons);
    return instance;
}

void gltf_add_mesh(Gltf *gltf, const GltfItem *node) {
    GltfItem *mesh = gltf_item(gltf, GLTF_MESHES, gltf_find(node->json, "mesh"));
    if (!mesh) return;
    const GltfItem *skin = gltf_item(gltf, GLTF_SKINS, gltf_find(node->json, "skin"));
    const cJSON *weights = gltf_find(node->json, "weights");
    const GltfInstance *instance = mesh->made;
    if (!instance || instance->skin != skin || weights) instance = assemble(gltf, mesh->json, skin, weights);
    if (!weights) mesh->made = instance;
    if (!instance->mesh.number) return;
    ModelNode *placed = importer_node(gltf->importer, node->index + 1);
    importer_set_mesh(gltf->importer, placed, instance->mesh.number);
    importer_set_bones(gltf->importer, placed, instance->bones);
    placed->slots = instance->slots;
    placed->shape_weights = instance->shape_weights;
}
