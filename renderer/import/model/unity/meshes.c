#include "renderer/import/model/unity/meshes.h"

#include "renderer/import/document/read.h"
#include "renderer/import/input.h"
#include "renderer/import/model/unity/saved_mesh.h"

enum { MESH_CLASS = 43, TRIANGLES = 0, QUADS = 2 };

void saved_mesh_refuse(const SavedMesh *saved, const char *problem) {
    importer_refuse(saved->importer, "the mesh \"%.100s\" is damaged: it %s",
                    datum_text(datum_find(saved->fields, "m_Name")), problem);
}

Reader saved_mesh_bytes(const SavedMesh *saved, const Datum *datum) {
    Reader bytes = datum_bytes(datum, &saved->importer->scratch);
    if (bytes.failed) saved_mesh_refuse(saved, "has data that is not hex");
    return bytes;
}

float *saved_mesh_attribute(const SavedMesh *saved, size_t width, Vec4 fill) {
    size_t count = saved->mesh->vertex_count * width;
    float *values = ARENA_NEW(&saved->importer->arena, float, count);
    for (size_t i = 0; i < count; i++) values[i] = fill[i % width];
    return values;
}

typedef struct Faces {
    const uint32_t *indices;
    size_t count, corners;
} Faces;

static Faces faces_of(const SavedMesh *saved, const Datum *submesh) {
    int64_t topology = datum_integer_at(submesh, "topology", TRIANGLES);
    size_t first = (uint32_t)datum_integer_at(submesh, "firstByte", 0) / saved->index_size;
    size_t count = (uint32_t)datum_integer_at(submesh, "indexCount", 0), corners = topology == QUADS ? 4 : 3;
    if (!saved->mesh->vertex_count) return (Faces){.corners = corners};
    if (first + count > saved->index_count) saved_mesh_refuse(saved, "has fewer indices than it says");
    if (topology == TRIANGLES || topology == QUADS)
        return (Faces){.indices = saved->indices + first, .count = count / corners, .corners = corners};
    importer_skip(saved->importer, "lines and points");
    return (Faces){.corners = corners};
}

static void add_faces(const SavedMesh *saved, Faces faces, uint32_t base) {
    static const size_t CORNERS[] = {0, 1, 2, 0, 2, 3};
    Mesh *mesh = saved->mesh;
    uint32_t *into = mesh->indices + 3 * (size_t)mesh->triangle_count;
    for (size_t face = 0; face < faces.count; face++)
        for (size_t i = 0; i < 3 * (faces.corners - 2); i++)
            if ((*into++ = base + faces.indices[face * faces.corners + CORNERS[i]]) >= mesh->vertex_count)
                saved_mesh_refuse(saved, "has an index past its vertices");
    uint32_t added = (uint32_t)(faces.count * (faces.corners - 2));
    mesh->submeshes[mesh->submesh_count++] =
        (Submesh){.name = "", .first_triangle = mesh->triangle_count, .triangle_count = added};
    mesh->triangle_count += added;
}

static void read_submeshes(const SavedMesh *saved) {
    const Datum *submeshes = datum_find(saved->fields, "m_SubMeshes");
    size_t triangles = 0;
    DATUM_EACH(submesh, submeshes) {
        Faces faces = faces_of(saved, submesh);
        triangles += faces.count * (faces.corners - 2);
    }
    importer_check_triangles(saved->importer, triangles);
    saved->mesh->indices = ARENA_NEW(&saved->importer->arena, uint32_t, 3 * triangles);
    saved->mesh->submeshes = ARENA_NEW(&saved->importer->arena, Submesh, datum_count(submeshes));
    DATUM_EACH(submesh, submeshes)
    add_faces(saved, faces_of(saved, submesh), (uint32_t)datum_integer_at(submesh, "baseVertex", 0));
}

// Before Unity 2018, a skin was a list of its own.
static void read_listed_skin(SavedMesh *saved, const Datum *list) {
    static const char *const WEIGHTS[] = {"weight[0]", "weight[1]", "weight[2]", "weight[3]"};
    static const char *const BONES[] = {"boneIndex[0]", "boneIndex[1]", "boneIndex[2]", "boneIndex[3]"};
    saved->weights = saved_mesh_attribute(saved, 4, 0);
    saved->bones = saved_mesh_attribute(saved, 4, 0);
    for (size_t i = 0; i < 4 * (size_t)saved->mesh->vertex_count; i++) {
        saved->weights[i] = datum_float_at(datum_item(list, i / 4), WEIGHTS[i % 4], 0);
        saved->bones[i] = datum_float_at(datum_item(list, i / 4), BONES[i % 4], 0);
    }
}

static void read_skin(SavedMesh *saved) {
    Mesh *mesh = saved->mesh;
    const Datum *poses = datum_find(saved->fields, "m_BindPose"), *list = datum_find(saved->fields, "m_Skin");
    if (datum_count(list)) read_listed_skin(saved, list);
    if (!saved->bones || !datum_count(poses) || datum_count(poses) > UINT16_MAX) return;
    mesh->bone_count = (uint32_t)datum_count(poses);
    Mat4 *matrices = ARENA_NEW(&saved->importer->arena, Mat4, mesh->bone_count);
    for (size_t i = 0; i < 16 * (size_t)mesh->bone_count; i++)
        matrices[i / 16].rows[i / 4 % 4][i % 4] = (float)datum_number(datum_item(datum_item(poses, i / 16), i % 16), 0);
    Influence *influences = ARENA_NEW(&saved->importer->arena, Influence, mesh->vertex_count);
    for (size_t i = 0; i < 4 * (size_t)mesh->vertex_count; i++) {
        float weight = saved->weights ? saved->weights[i] : (float)(i % 4 == 0), bone = saved->bones[i];
        if (weight > 0 && bone >= 0 && bone < (float)mesh->bone_count)
            influence_add(&influences[i / 4], (uint16_t)bone, weight);
        if (i % 4 == 3) influence_normalise(&influences[i / 4]);
    }
    mesh->bind_poses = matrices;
    mesh->influences = influences;
}

static ShapeFrame read_shape_frame(const SavedMesh *saved, const Datum *shapes, size_t index) {
    const Datum *frame = datum_item(datum_find(shapes, "shapes"), index), *vertices = datum_find(shapes, "vertices");
    size_t first = (uint32_t)datum_integer_at(frame, "firstVertex", 0),
           count = (uint32_t)datum_integer_at(frame, "vertexCount", 0);
    if (!frame || first + count > datum_count(vertices)) saved_mesh_refuse(saved, "lacks part of a blend shape");
    ShapeDelta *deltas = ARENA_NEW(&saved->importer->arena, ShapeDelta, count);
    for (size_t i = 0; i < count; i++) {
        const Datum *vertex = datum_item(vertices, first + i);
        deltas[i].vertex = (uint32_t)datum_integer_at(vertex, "index", 0);
        if (deltas[i].vertex >= saved->mesh->vertex_count)
            saved_mesh_refuse(saved, "has a blend shape past its vertices");
        vec3_store(deltas[i].position, datum_vector(datum_find(vertex, "vertex"), 0).xyz);
        vec3_store(deltas[i].normal, datum_vector(datum_find(vertex, "normal"), 0).xyz);
    }
    float weight = (float)datum_number(datum_item(datum_find(shapes, "fullWeights"), index), 100);
    return (ShapeFrame){.weight = weight, .delta_count = (uint32_t)count, .deltas = deltas};
}

static void read_shapes(const SavedMesh *saved) {
    Arena *arena = &saved->importer->arena;
    const Datum *all = datum_find(saved->fields, "m_Shapes"), *channels = datum_find(all, "channels");
    BlendShape *shapes = ARENA_NEW(arena, BlendShape, datum_count(channels));
    DATUM_EACH(channel, channels) {
        size_t first = (uint32_t)datum_integer_at(channel, "frameIndex", 0);
        uint32_t count = (uint16_t)datum_integer_at(channel, "frameCount", 0);
        ShapeFrame *frames = ARENA_NEW(arena, ShapeFrame, count);
        for (size_t i = 0; i < count; i++) frames[i] = read_shape_frame(saved, all, first + i);
        shapes[saved->mesh->shape_count++] =
            (BlendShape){.name = datum_text(datum_find(channel, "name")), .frame_count = count, .frames = frames};
    }
    saved->mesh->shapes = shapes;
}

static const Mesh *read_mesh(Importer *importer, const Datum *fields) {
    Mesh *mesh = ARENA_NEW(&importer->arena, Mesh, 1);
    SavedMesh saved = {.importer = importer,
                       .fields = fields,
                       .mesh = mesh,
                       .index_size = datum_integer_at(fields, "m_IndexFormat", 0) ? 4 : 2};
    (datum_integer_at(fields, "m_CompressedMesh.m_Vertices.m_NumItems", 0) ? read_compressed_mesh
                                                                           : read_vertex_streams)(&saved);
    // What a shader gets in Unity of an attribute that is not there.
    if (!mesh->normals) mesh->normals = saved_mesh_attribute(&saved, 3, vec4(0, 0, 1, 0));
    if (!mesh->tangents) mesh->tangents = saved_mesh_attribute(&saved, 4, vec4(1, 0, 0, 1));
    read_submeshes(&saved);
    read_skin(&saved);
    read_shapes(&saved);
    arena_destroy(&importer->scratch);
    return mesh;
}

// So that a skinned mesh by itself has its own shape.
static const uint32_t *add_bones(Importer *importer, const Mesh *mesh) {
    uint32_t *bones = ARENA_NEW(&importer->arena, uint32_t, mesh->bone_count);
    for (size_t i = 0; i < mesh->bone_count; i++) {
        bones[i] = (uint32_t)importer->model.nodes.count;
        *LIST_PUSH(&importer->arena, importer->model.nodes) = (ModelNode){
            .name = "", .saved_name = "", .place = placement_from_matrix(mat4_inverse(mesh->bind_poses[i]))};
    }
    return bones;
}

static void add_mesh(Importer *importer, const DocumentObject *object) {
    Model *model = &importer->model;
    const Mesh *mesh = read_mesh(importer, &object->fields);
    if (!mesh->triangle_count) return;
    *LIST_PUSH(&importer->arena, model->meshes) = mesh;
    while (model->slots.count < mesh->submesh_count) importer_add_slot(importer, "", SHADING_STANDARD);
    uint32_t *slots = ARENA_NEW(&importer->arena, uint32_t, mesh->submesh_count);
    for (uint32_t i = 0; i < mesh->submesh_count; i++) slots[i] = i;
    const uint32_t *bones = add_bones(importer, mesh);
    importer->triangle_count += mesh->triangle_count;
    *LIST_PUSH(&importer->arena, model->nodes) =
        (ModelNode){.name = datum_text(datum_find(&object->fields, "m_Name")),
                    .saved_name = arena_format(&importer->arena, "%lld", (long long)object->id),
                    .place = PLACEMENT_IDENTITY,
                    .mesh = mesh,
                    .mesh_number = (uint32_t)model->meshes.count,
                    .slots = slots,
                    .bones = bones,
                    .shape_weights = ARENA_NEW(&importer->arena, float, mesh->shape_count)};
}

bool unity_meshes_recognise(const File *file) { return document_is_binary(file) || input_begins_with(file, "%YAML"); }

void unity_meshes_read(Importer *importer) {
    const Document *document = document_read(&importer->file, &importer->arena, importer->error);
    if (!document) importer_give_up(importer);
    if (!document_first(document, MESH_CLASS))
        importer_refuse(importer, "the asset holds no mesh%s%.100s", document->count ? ", but a " : "",
                        document->count ? document->objects->fields.key : "");
    *LIST_PUSH(&importer->arena, importer->model.nodes) =
        (ModelNode){.name = "", .saved_name = "", .place = PLACEMENT_IDENTITY};
    for (size_t i = 0; i < document->count; i++)
        if (document->objects[i].class_id == MESH_CLASS) add_mesh(importer, &document->objects[i]);
}
