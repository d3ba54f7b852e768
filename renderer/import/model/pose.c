// Gives a part's vertices their final places: blend shapes first, then bones or the node's own transform.
#include "renderer/formats/mesh.h"
#include "renderer/import/model/model.h"

#include <string.h>

static Vec3 vector(const struct aiVector3D *vectors, size_t index) {
    return vectors ? vec3(vectors[index].x, vectors[index].y, vectors[index].z) : vec3(0, 0, 0);
}

static void copy_vertices(const struct aiMesh *mesh, Vertex *vertices) {
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        Vertex *vertex = &vertices[i];
        *vertex = (Vertex){.colour = {1, 1, 1, 1}};
        vec3_store(vertex->position, vector(mesh->mVertices, i));
        vec3_store(vertex->normal, vector(mesh->mNormals, i));
        if (mesh->mColors[0]) memcpy(vertex->colour, &mesh->mColors[0][i], sizeof vertex->colour);
        const float *uv = vertex->uvs[0];
        for (size_t set = 0; set < COUNT_OF(vertex->uvs); set++) {
            if (mesh->mTextureCoords[set]) uv = &mesh->mTextureCoords[set][i].x;
            memmove(vertex->uvs[set], uv, sizeof vertex->uvs[set]);
        }
    }
}

// On a mesh with several materials, Assimp calls an FBX's "blendShape1.Smile" just "Smile".
static bool names_shape(const Model *model, const char *given, const char *own) {
    const char *dot = strchr(given, '.');
    return !strcmp(given, own) || (model->format == MODEL_FBX && dot && !strcmp(dot + 1, own));
}

static float blend_weight(Model *model, const struct aiMesh *mesh, uint32_t index) {
    const char *name = model_blend_shape_name(model, mesh, index);
    // An FBX shape may have steps on the way, under the same name; the last is the whole shape.
    if (index + 1 < mesh->mNumAnimMeshes && !strcmp(name, model_blend_shape_name(model, mesh, index + 1))) return 0;
    for (size_t i = 0; i < model->weights.count; i++)
        if (names_shape(model, model->weights.items[i].name, name)) return model->weights.items[i].weight / 100;
    return model->format == MODEL_GLTF ? mesh->mAnimMeshes[index]->mWeight : 0;
}

static void move_towards(float *value, const struct aiVector3D *from, const struct aiVector3D *to, size_t i,
                         float weight) {
    if (from && to) vec3_store(value, vec3_load(value) + (vector(to, i) - vector(from, i)) * weight);
}

// The normals that the faces alone give. Assimp has given each corner of an FBX a vertex of its own.
static const float *smooth_normals(Model *model, const struct aiMesh *mesh, const Vertex *vertices) {
    Arena *arena = &model->arena;
    Mesh shape = {.vertex_count = mesh->mNumVertices,
                  .positions = ARENA_NEW(arena, float, 3 * (size_t)mesh->mNumVertices),
                  .normals = ARENA_NEW(arena, float, 3 * (size_t)mesh->mNumVertices),
                  .indices = ARENA_NEW(arena, uint32_t, 3 * (size_t)mesh->mNumFaces)};
    for (size_t i = 0; i < mesh->mNumVertices; i++)
        vec3_store(shape.positions + 3 * i, vec3_load(vertices[i].position));
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        if (face->mNumIndices == 3)
            memcpy(shape.indices + 3 * (size_t)shape.triangle_count++, face->mIndices, 3 * sizeof *shape.indices);
    if (!mesh_generate_normals(&shape, model->error)) longjmp(*arena->escape, 1);
    return shape.normals;
}

// The normals that exporters save with an FBX's shapes are often zero or noise. As Unity does by default, the mesh's
// own normals are turned by as much as its faces turn.
static void blend(Model *model, const struct aiMesh *mesh, Vertex *vertices) {
    const float *before = NULL;
    for (uint32_t index = 0; index < mesh->mNumAnimMeshes; index++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[index];
        float weight = shape->mNumVertices == mesh->mNumVertices ? blend_weight(model, mesh, index) : 0;
        if (weight && !before && model->format == MODEL_FBX) before = smooth_normals(model, mesh, vertices);
        for (size_t i = 0; weight && i < mesh->mNumVertices; i++) {
            move_towards(vertices[i].position, mesh->mVertices, shape->mVertices, i, weight);
            if (!before) move_towards(vertices[i].normal, mesh->mNormals, shape->mNormals, i, weight);
        }
    }
    const float *after = before ? smooth_normals(model, mesh, vertices) : NULL;
    for (size_t i = 0; after && i < mesh->mNumVertices; i++)
        vec3_store(vertices[i].normal,
                   vec3_load(vertices[i].normal) + (vec3_load(after + 3 * i) - vec3_load(before + 3 * i)));
}

// Each vertex's weighted sum of its bones' matrices. The sum of the weights ends up in the last corner.
static Mat4 *sum_bones(Model *model, const ModelPart *part) {
    const struct aiMesh *mesh = part->mesh;
    Mat4 *sums = ARENA_NEW(&model->arena, Mat4, mesh->mNumVertices);
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const Joint *joint = model_find_joint(model, bone->mName.data);
        if (!joint) continue;
        Mat4 matrix =
            mat4_multiply(joint->pose, mat4_multiply(mat4_from_assimp(bone->mOffsetMatrix), part->geometry_offset));
        for (const struct aiVertexWeight *at = bone->mWeights; at && at < bone->mWeights + bone->mNumWeights; at++)
            for (int row = 0; row < 4 && at->mVertexId < mesh->mNumVertices; row++)
                sums[at->mVertexId].rows[row] += matrix.rows[row] * at->mWeight;
    }
    return sums;
}

// Returns the determinant. Cross products of the columns carry normals as the inverse transpose would.
static float transform(Vertex *vertex, Mat4 matrix) {
    Vec3 x = mat4_column(matrix, 0), y = mat4_column(matrix, 1), z = mat4_column(matrix, 2);
    Vec3 normal = vertex->normal[0] * vec3_cross(y, z) + vertex->normal[1] * vec3_cross(z, x) +
                  vertex->normal[2] * vec3_cross(x, y);
    float determinant = vec3_dot(x, vec3_cross(y, z));
    vec3_store(vertex->position, mat4_point(matrix, vec3_load(vertex->position)));
    vec3_store(vertex->normal, vec3_normalise_or(determinant < 0 ? -normal : normal, vec3(0, 1, 0)));
    return determinant;
}

static void set_tangent(Vertex *vertex, Mat4 matrix, Vec3 tangent, Vec3 bitangent) {
    tangent = vec3_normalise_or(mat4_direction(matrix, tangent), vec3(1, 0, 0));
    vec3_store(vertex->tangent, tangent);
    Vec3 across = vec3_cross(vec3_load(vertex->normal), tangent);
    vertex->tangent[3] = vec3_dot(across, mat4_direction(matrix, bitangent)) > 0 ? 1 : -1;
}

bool model_pose_part(Model *model, const ModelPart *part, Vertex *vertices) {
    const struct aiMesh *mesh = part->mesh;
    copy_vertices(mesh, vertices);
    model_map_base_texture(model, part, vertices);
    blend(model, mesh, vertices);
    const Mat4 *sums = mesh->mNumBones ? sum_bones(model, part) : NULL;
    Mat4 rigid = mat4_multiply(part->pose, part->geometry_offset);
    size_t mirrored = 0;
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        Mat4 matrix = rigid;
        for (int row = 0; row < 4 && sums && sums[i].rows[3].w > 0; row++)
            matrix.rows[row] = sums[i].rows[row] / sums[i].rows[3].w;
        mirrored += transform(&vertices[i], matrix) < 0;
        if (model_keeps_tangents(model, mesh))
            set_tangent(&vertices[i], matrix, vector(mesh->mTangents, i), vector(mesh->mBitangents, i));
    }
    return 2 * mirrored > mesh->mNumVertices;
}
