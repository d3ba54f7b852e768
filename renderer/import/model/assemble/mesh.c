// The steps from polygons to a mesh: triangles by material, normals, tangents, welding, and the move to Unity's space.
#include "renderer/import/model/assemble/surface.h"

static uint32_t face_triangles(const Polygons *polygons, uint32_t face) {
    uint32_t corners = polygons->face_starts[face + 1] - polygons->face_starts[face];
    return corners < 3 ? 0 : corners - 2;
}

// Returns each submesh's material, and sets each material's submesh, from 1.
static uint32_t *count_submeshes(Importer *importer, const Polygons *polygons, Mesh *mesh, uint32_t *submeshes) {
    size_t most = polygons->material_count < polygons->face_count ? polygons->material_count : polygons->face_count;
    uint32_t *materials = ARENA_NEW(&importer->arena, uint32_t, most + 1);
    mesh->submeshes = ARENA_NEW(&importer->arena, Submesh, most + 1);
    for (uint32_t face = 0; face < polygons->face_count; face++) {
        uint32_t material = polygons->materials ? polygons->materials[face] : 0, count = face_triangles(polygons, face);
        if (!count) continue;
        if (!submeshes[material]) {
            materials[mesh->submesh_count] = material;
            submeshes[material] = ++mesh->submesh_count;
        }
        mesh->submeshes[submeshes[material] - 1].triangle_count += count;
        mesh->triangle_count += count;
    }
    return materials;
}

static void triangulate(Surface *surface, Mesh *mesh, const uint32_t *submeshes) {
    const Polygons *polygons = &surface->polygons;
    surface->tip_count = 3 * (size_t)mesh->triangle_count;
    surface->triangles = ARENA_NEW(surface->arena, uint32_t, surface->tip_count);
    size_t *next = ARENA_NEW(surface->arena, size_t, mesh->submesh_count);
    for (uint32_t i = 1; i < mesh->submesh_count; i++) {
        const Submesh *before = &mesh->submeshes[i - 1];
        next[i] = mesh->submeshes[i].first_triangle = before->first_triangle + before->triangle_count;
    }
    for (uint32_t face = 0; face < polygons->face_count; face++) {
        if (!face_triangles(polygons, face)) continue;
        size_t *at = &next[submeshes[polygons->materials ? polygons->materials[face] : 0] - 1];
        triangulate_face(polygons, face, surface->triangles + 3 * *at);
        *at += face_triangles(polygons, face);
    }
}

static const float *saved_tangent(const Polygons *polygons, uint32_t corner) {
    const float *tangent =
        polygons->layers[LAYER_TANGENT].values ? corner_value(polygons, LAYER_TANGENT, corner) : NULL;
    return tangent && vec3_dot(vec3_load(tangent), vec3_load(tangent)) > 0 ? tangent : NULL;
}

static bool has_all_tangents(const Polygons *polygons) {
    for (uint32_t corner = 0; corner < polygons->corner_count; corner++)
        if (!saved_tangent(polygons, corner)) return false;
    return true;
}

// Each submesh gets vertices of its own, so that a draw shades no others. Tips that share a tangent already agree in
// position and normal.
static Welding weld(const Surface *surface, const Mesh *mesh) {
    const Polygons *polygons = &surface->polygons;
    Welding welding;
    if (surface->tangent_of) {
        welding = welding_start(surface, surface->tangent_of, surface->tangent_count, ~(1U << LAYER_NORMAL));
        welding.by_point = polygons->influences || polygons->shapes.count;
    } else {
        uint32_t *points = ARENA_NEW(surface->arena, uint32_t, surface->tip_count);
        for (size_t tip = 0; tip < surface->tip_count; tip++) points[tip] = polygons->corners[surface->triangles[tip]];
        welding = welding_start(surface, points, polygons->point_count, ~0U);
    }
    for (const Submesh *part = mesh->submeshes; part < mesh->submeshes + mesh->submesh_count; part++)
        welding_add(&welding, surface, 3 * (size_t)part->first_triangle,
                    3 * ((size_t)part->first_triangle + part->triangle_count));
    return welding;
}

// Calculated normals go as the inverse transpose takes them. Unity only turns a file's own, whatever the scale.
static Mat4 normal_matrix(const Surface *surface) {
    Mat4 columns = {};
    for (int i = 0; i < 3; i++) {
        Vec3 column = mat4_column(surface->polygons.to_unity, i);
        float stretch = vec3_length(column) / vec3_length(mat4_column(surface->polygons.to_unity, 0));
        columns.rows[i].xyz = vec3_normalise(column) / (surface->has_own_normals ? 1 : stretch);
    }
    return mat4_transpose(columns);
}

static void fill_frames(const Surface *surface, const Welding *welding, Arena *lasting, Mesh *mesh) {
    static const float NO_TANGENT[4] = {0, 0, 0, -1};
    const Polygons *polygons = &surface->polygons;
    Mat4 normals = normal_matrix(surface);
    float hand = mat4_mirrors(polygons->to_unity) ? -1 : 1;
    mesh->positions = ARENA_NEW(lasting, float, 3 * (size_t)mesh->vertex_count);
    mesh->normals = ARENA_NEW(lasting, float, 3 * (size_t)mesh->vertex_count);
    mesh->tangents = ARENA_NEW(lasting, float, 4 * (size_t)mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t tip = welding->tips[i], corner = surface->triangles[tip];
        Vec3 normal = mat4_direction(normals, vec3_load(corner_value(polygons, LAYER_NORMAL, corner)));
        normal = vec3_normalise_or(normal, vec3(0, 1, 0));
        const float *tangent = saved_tangent(polygons, corner);
        if (!tangent)
            tangent = surface->tangent_of ? surface->tangents + 4 * (size_t)surface->tangent_of[tip] : NO_TANGENT;
        Vec3 along = mat4_direction(polygons->to_unity, vec3_load(tangent));
        vec3_store(mesh->positions + 3 * i, mat4_point(polygons->to_unity, corner_position(polygons, corner)));
        vec3_store(mesh->normals + 3 * i, normal);
        vec3_store(mesh->tangents + 4 * i, vec3_normalise_or(along, vec3(1, 0, 0)));
        mesh->tangents[4 * i + 3] = !(vec3_dot(along, along) > 0) ? -1 : tangent[3] < 0 ? -hand : hand;
    }
}

static float *gather_layer(const Surface *surface, const Welding *welding, LayerKind kind, Arena *lasting) {
    if (!surface->polygons.layers[kind].values) return NULL;
    size_t width = layer_width(kind);
    float *values = ARENA_NEW(lasting, float, width * welding->count);
    for (size_t i = 0; i < welding->count; i++) {
        const float *value = corner_value(&surface->polygons, kind, surface->triangles[welding->tips[i]]);
        for (size_t c = 0; c < width; c++) values[width * i + c] = value[c];
    }
    return values;
}

// A mirror would turn fronts into backs, which Unity's clockwise fronts undo. So only it needs the order reversed.
static uint32_t *list_indices(const Surface *surface, const Welding *welding, Arena *lasting) {
    uint32_t *indices = ARENA_NEW(lasting, uint32_t, surface->tip_count);
    size_t reversed = mat4_mirrors(surface->polygons.to_unity);
    for (size_t i = 0; i < surface->tip_count; i += 3) {
        indices[i] = welding->vertices[i];
        indices[i + 1 + reversed] = welding->vertices[i + 1];
        indices[i + 2 - reversed] = welding->vertices[i + 2];
    }
    return indices;
}

static void add_deformation(const Surface *surface, const Welding *welding, Arena *lasting, Mesh *mesh) {
    const Polygons *polygons = &surface->polygons;
    uint32_t *points = ARENA_NEW(surface->arena, uint32_t, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) points[i] = polygons->corners[surface->triangles[welding->tips[i]]];
    if (polygons->shapes.count) surface_convert_shapes(surface, points, normal_matrix(surface), lasting, mesh);
    if (!polygons->influences) return;
    Influence *influences = ARENA_NEW(lasting, Influence, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        influences[i] = polygons->influences[points[i]];
        influence_normalise(&influences[i]);
    }
    mesh->influences = influences;
    mesh->bind_poses = polygons->bind_poses;
    mesh->bone_count = polygons->bone_count;
}

static void apply_options(const Importer *importer, Polygons *polygons) {
    Layer *layers = polygons->layers;
    if (!importer_has(importer, MODEL_FILE_NORMALS)) layers[LAYER_NORMAL] = layers[LAYER_TANGENT] = (Layer){};
    if (!importer_has(importer, MODEL_SWAP_UVS) || !layers[LAYER_UV + 1].values) return;
    Layer first = layers[LAYER_UV];
    layers[LAYER_UV] = layers[LAYER_UV + 1];
    layers[LAYER_UV + 1] = first;
}

static void fill_mesh(Importer *importer, Surface *surface, Mesh *mesh) {
    Arena *lasting = &importer->arena;
    surface->has_own_normals = surface->polygons.layers[LAYER_NORMAL].values;
    surface_add_normals(surface, importer->options.normal_weights);
    if (!has_all_tangents(&surface->polygons)) surface_add_tangents(surface);
    Welding welding = weld(surface, mesh);
    mesh->vertex_count = welding.count;
    mesh->indices = list_indices(surface, &welding, lasting);
    fill_frames(surface, &welding, lasting, mesh);
    mesh->colours = gather_layer(surface, &welding, LAYER_COLOUR, lasting);
    for (int set = 0; set < MESH_UV_SETS; set++)
        mesh->uvs[set] = gather_layer(surface, &welding, LAYER_UV + set, lasting);
    if (surface->polygons.influences || surface->polygons.shapes.count)
        add_deformation(surface, &welding, lasting, mesh);
}

AssembledMesh assemble_mesh(Importer *importer, const Polygons *polygons) {
    Surface surface = {.arena = &importer->scratch, .polygons = *polygons};
    apply_options(importer, &surface.polygons);
    Mesh *mesh = ARENA_NEW(&importer->arena, Mesh, 1);
    uint32_t *submeshes = ARENA_NEW(surface.arena, uint32_t, (size_t)polygons->material_count + 1);
    AssembledMesh assembled = {.materials = count_submeshes(importer, polygons, mesh, submeshes)};
    importer_check_triangles(importer, mesh->triangle_count);
    if (mesh->triangle_count) {
        triangulate(&surface, mesh, submeshes);
        fill_mesh(importer, &surface, mesh);
        *LIST_PUSH(&importer->arena, importer->model.meshes) = mesh;
        assembled.number = (uint32_t)importer->model.meshes.count;
    }
    arena_destroy(&importer->scratch);
    return assembled;
}
