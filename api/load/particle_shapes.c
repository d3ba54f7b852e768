// A Particle System's Shape module.
#include "api/load/particles.h"

#include "api/load/urp_material.h"
#include "renderer/scene/particles/shape.h"

enum { TYPE_CONE = 4, TYPE_MESH = 6, TYPE_RENDERER = 13, TYPE_SKINNED = 14, TYPE_SPRITE = 19, LAST_TYPE = 20 };
static const float RADIANS = (float)(MATHS_PI / 180);

// By Unity's numbers. Shells were types of their own before there was a thickness.
static const struct {
    EmitterForm kind;
    bool is_shell;
} TYPES[LAST_TYPE + 1] = {
    {FROM_SPHERE},    {FROM_SPHERE, true},  {FROM_HEMISPHERE}, {FROM_HEMISPHERE, true}, {FROM_CONE},
    {FROM_BOX},       {FROM_MESH_VERTICES}, {FROM_CONE, true}, {FROM_CONE_VOLUME},      {FROM_CONE_VOLUME, true},
    {FROM_CIRCLE},    {FROM_CIRCLE, true},  {FROM_EDGE},       {FROM_MESH_VERTICES},    {FROM_MESH_VERTICES},
    {FROM_BOX_SHELL}, {FROM_BOX_EDGES},     {FROM_DOUGHNUT},   {FROM_RECTANGLE},        {FROM_RECTANGLE},
    {FROM_RECTANGLE},
};

// Old files have only the number.
static float swept_value(const Datum *module, const char *name, float otherwise) {
    return datum_float_at(datum_find(module, name), "value", datum_float_at(module, name, otherwise));
}

static ShapeSweep read_sweep(Arena *arena, const Datum *fields) {
    return (ShapeSweep){.mode = choice_at(fields, "mode", SWEEP_RANDOM, SWEEP_BURST),
                        .spread = number_within(fields, "spread", 0, 0, 1),
                        .speed = read_ranged(arena, fields, "speed", 1)};
}

static Placement read_place(const Datum *module, EmitterForm kind) {
    Vec3 old_scale = kind >= FROM_MESH_VERTICES ? datum_float_at(module, "m_MeshScale", 1) : 1;
    if (kind >= FROM_BOX && kind <= FROM_BOX_EDGES)
        old_scale = vec3(datum_float_at(module, "boxX", 1), datum_float_at(module, "boxY", 1),
                         datum_float_at(module, "boxZ", 1));
    return (Placement){.position = datum_vector(datum_find(module, "m_Position"), 0).xyz,
                       .rotation = quat_from_euler(datum_vector(datum_find(module, "m_Rotation"), 0).xyz, "ZXY"),
                       .scale = datum_vector(datum_find(module, "m_Scale"), vec3_extend(old_scale, 0)).xyz};
}

// A renderer's mesh is where that renderer is.
static const Mesh *renderer_mesh(const Placing *placing, const Element *component, const Element *renderer,
                                 Placement *place) {
    const Entity *entity = element_entity(renderer);
    if (!entity) return NULL;
    const Element *holder =
        renderer->class_id == CLASS_SKINNED_RENDERER ? renderer : entity_component(entity, CLASS_MESH_FILTER);
    const Scene *scene = &placing->loader->scene;
    Mat4 from_world = mat4_inverse(scene_node(scene, placing_node(placing, element_entity(component)))->rest);
    Mat4 to_emitter = mat4_multiply(from_world, scene_node(scene, placing_node(placing, entity))->rest);
    *place = placement_from_matrix(mat4_multiply(to_emitter, placement_matrix(*place)));
    if (holder == renderer) warn_of_module(placing, "skinning of a shape's mesh");
    return holder ? link_mesh(placing->loader, component_link(holder, "m_Mesh")) : NULL;
}

// It stands in for the vertex colours that a renderer's mesh lacks.
static Vec4 material_colour(Loader *loader, const Element *renderer, size_t slot) {
    AssetLink link = element_link(renderer, datum_item(datum_find(&renderer->fields, "m_Materials"), slot));
    const File *file = unity_reference_is_built_in(&link.reference) ? NULL : link_file(loader, link, "material");
    const MaterialAsset *asset =
        file && asset_kind(file->name) == ASSET_MATERIAL ? assets_material(loader->assets, file, 0, &(Error){}) : NULL;
    if (!asset) return 1;
    const SavedProperty *saved = saved_property(asset, "_Color");
    if (!saved) saved = saved_property(asset, "_TintColor");
    return saved && saved->kind == SAVED_VECTOR ? vec3_extend(vec3_load(saved->value), saved->value[3]) : 1;
}

// Without a mesh, particles start at the emitter.
static void read_mesh(const Placing *placing, const Element *component, const Datum *module, int type,
                      EmitterShape *shape) {
    const Element *renderer =
        type == TYPE_MESH ? NULL
                          : element_target(component, datum_find(module, type == TYPE_SKINNED ? "m_SkinnedMeshRenderer"
                                                                                              : "m_MeshRenderer"));
    const Mesh *mesh = type == TYPE_MESH
                           ? link_mesh(placing->loader, element_link(component, datum_find(module, "m_Mesh")))
                           : renderer_mesh(placing, component, renderer, &shape->place);
    shape->kind = FROM_POINT;
    if (!mesh) return;
    size_t slot = (size_t)datum_integer_at(module, "m_MeshMaterialIndex", 0);
    bool is_single = flag_at(module, "m_UseMeshMaterialIndex", false) && slot < mesh->submesh_count;
    shape->part = is_single ? mesh->submeshes[slot]
                            : (Submesh){.triangle_count = mesh->triangle_count, .vertex_count = mesh->vertex_count};
    if (!shape->part.triangle_count || !shape->part.vertex_count) return;
    shape->kind = FROM_MESH_VERTICES + choice_at(module, "placementMode", 0, 2);
    shape->mesh = mesh;
    shape->normal_offset = datum_float_at(module, "m_MeshNormalOffset", 0);
    shape->takes_colours = flag_at(module, "m_UseMeshColors", true);
    shape->colour =
        shape->takes_colours && renderer ? material_colour(placing->loader, renderer, is_single ? slot : 0) : 1;
    shape_measure(shape, &placing->loader->arena);
}

EmitterShape read_shape(const Placing *placing, const Element *component) {
    const Datum *module = module_of(&component->fields, "ShapeModule");
    if (!module) return (EmitterShape){};
    int type = choice_at(module, "type", TYPE_CONE, LAST_TYPE);
    EmitterForm kind = TYPES[type].kind;
    const char *swept = kind == FROM_EDGE ? "radius" : kind == FROM_MESH_VERTICES ? "m_MeshSpawn" : "arc";
    EmitterShape shape = {.kind = kind,
                          .radius = swept_value(module, "radius", 1),
                          .thickness = TYPES[type].is_shell ? 0 : number_within(module, "radiusThickness", 1, 0, 1),
                          .angle = number_within(module, "angle", 25, 0, 90) * RADIANS,
                          .arc = swept_value(module, "arc", 360) * RADIANS,
                          .length = datum_float_at(module, "length", 5),
                          .tube_radius = datum_float_at(module, "donutRadius", 0.2f),
                          .box_thickness = datum_vector(datum_find(module, "boxThickness"), 0).xyz,
                          .sweep = read_sweep(&placing->loader->arena, datum_find(module, swept)),
                          .place = read_place(module, kind),
                          .random_direction = number_within(module, "randomDirectionAmount",
                                                            datum_float_at(module, "randomDirection", 0), 0, 1),
                          .spherical_direction = number_within(module, "sphericalDirectionAmount", 0, 0, 1),
                          .scatter = datum_float_at(module, "randomPositionAmount", 0),
                          .aligns = flag_at(module, "alignToDirection", false)};
    if (kind == FROM_MESH_VERTICES) read_mesh(placing, component, module, type, &shape);
    if (type >= TYPE_SPRITE) warn_of_module(placing, "outline of a sprite shape");
    if (datum_integer_at(module, "m_Texture.fileID", 0)) warn_of_module(placing, "texture of a shape");
    return shape;
}
