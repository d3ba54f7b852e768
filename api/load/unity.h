// What the files that load prefabs and scene files share. api/prefab gives their trees of components, and these turn
// the components into a Scene's nodes and parts.
#pragma once

#include "api/load/loader.h"
#include "renderer/assets/sprite.h"

#include <xxhash.h>

// One prefab or scene on its way into the Scene.
typedef struct Placing {
    Loader *loader;
    const Prefab *prefab;
    const ObjectFields *fields;     // The request's object, or NULL for a scene file.
    NodeId *nodes;                  // For each entity.
    Table coarse_renderers;         // Of any level of detail but the first.
    Table slots;                    // Their numbers, by the hashes of their names.
    const MaterialFields **dresses; // For each slot.
    bool measures;                  // Only the meshes are wanted.
    size_t flat_count;              // Of its objects that face -Z.
    size_t emitter_count;           // Of its particle systems and lines.
    bool wants_emitters;            // Even though it `measures`.
    const File *sheet_picture;      // That of the last particles to have sprites.
    Table systems;                  // By their components.
    bool knows_sub_emitters;

    // A scene file's.
    LIST(const Element *) cameras;
    const Element *camera; // The chosen one, or NULL.
    Table baked;           // What the lighting data says of a renderer, a light or a reflection probe.
    const File *lighting_data;
    const Element *sun;
    bool lost_lightmaps; // Some object cannot wear its own.
} Placing;

static inline NodeId placing_node(const Placing *placing, const Entity *entity) {
    return entity ? placing->nodes[entity - placing->prefab->entities] : NODE_WORLD;
}
static inline bool component_is_enabled(const Element *component) {
    return datum_integer_at(&component->fields, "m_Enabled", true);
}
static inline AssetLink component_link(const Element *component, const char *path) {
    return element_link(component, datum_find(&component->fields, path));
}
static inline AssetLink file_link(const File *file, const Datum *reference) {
    return (AssetLink){.reference = datum_reference(reference), .from = file};
}
static inline uint32_t layers_outside(const Datum *mask) { return ~(uint32_t)datum_integer_at(mask, "m_Bits", -1); }

// prefabs.c
bool place_nodes(Placing *placing, NodeId parent);
// Adds what hangs from those nodes.
bool place_components(Placing *placing);
// Whether it is an enabled renderer of a kind that we draw.
bool component_is_drawn(const Element *component);
PrefabLibrary *loader_prefabs(Loader *loader);
// The enabled script with a GUID, or NULL. `entity` may be NULL.
const Element *entity_script(const Entity *entity, const char *guid);

// prefab_object.c
// Which of the request's materials a renderer's slot wears, or NULL.
const MaterialFields *renderer_dress(const Placing *placing, AssetLink material);

// cameras.c
bool choose_camera(Placing *placing);

// skipped.c
// One warning for each kind of component that would be seen, and is not drawn.
void warn_of_skipped(const Placing *placing);

// links.c. A link that leads nowhere, or to something unusable, gives NULL and a warning. Check `error` as well.
// `what` names the thing for that warning.
const File *link_file(Loader *loader, AssetLink link, const char *what);
// The fields of the object that it leads to. `file`, unless NULL, gets the file that they are in.
const Datum *link_fields(Loader *loader, AssetLink link, const char *what, const File **file);
const Mesh *link_mesh(Loader *loader, AssetLink link);
// A lightmap or a reflection, in which HDR stays linear.
const Texture *link_light_texture(Loader *loader, AssetLink link, TextureShape shape, const char *what);
// The top map of the .meta beside a file, or NULL.
const Datum *loader_meta(Loader *loader, const File *file);
// As assets_document, but quick when asked again.
const Document *loader_document(Loader *loader, const File *file);

// linked_materials.c. These fail only with an error, since a plain material stands in for one that cannot be used.
// `dress`, unless NULL, is the request's material to lay over it. Each pair is loaded once.
const Material *link_material(Loader *loader, AssetLink link, const MaterialFields *dress);
// The same with a picture for its _MainTex, which may be NULL.
const Material *link_sprite_material(Loader *loader, AssetLink link, const MaterialFields *dress, const File *picture);
// Unity's default particle stands in for one that is not there. `picture`, unless NULL, is for its _MainTex.
const Material *link_particle_material(Loader *loader, AssetLink link, const MaterialFields *dress,
                                       const File *picture);
// NULL for the default sky.
const Material *link_sky_material(Loader *loader, AssetLink link);
const char *link_material_name(Loader *loader, AssetLink link);

// renderers.c
bool place_mesh_renderer(Placing *placing, const Element *renderer);
void note_levels_of_detail(Placing *placing);
// An object with all that every kind of renderer has, but its mesh and materials.
Object renderer_object(const Placing *placing, const Element *renderer);

// stand_ins.c
// In place, so whatever wears it follows.
bool make_stand_in(Loader *loader, LoadedMaterial *loaded);

// sprites.c
bool place_sprite_renderer(Placing *placing, const Element *component);
bool node_has_sprite_renderer(const Loader *loader, NodeId node);
// Adds an object that is the node's sprite renderer showing this sprite. NULL when that cannot be found, or with an
// error.
Object *add_sprite_object(Loader *loader, NodeId node, AssetLink link);
// NULL when it cannot be found. A plain white one has no picture.
const Sprite *link_sprite_shape(Loader *loader, AssetLink link, const File **picture);

// particle_renderers.c
bool place_particle_renderer(Placing *placing, const Element *renderer);
// Also for a Trail Renderer.
bool place_line_renderer(Placing *placing, const Element *renderer);

// lamps.c
bool place_light(Placing *placing, const Element *component);
bool place_reflection_probe(Placing *placing, const Element *component);

// baked.c
// Reads a scene's lighting data, before its components are placed.
bool load_baked_light(Placing *placing);
void give_lightmap(Placing *placing, const Element *renderer, AssetLink mesh, Object *object);

// project.c
// After the scene's materials, which settle the pipeline. `camera` may be NULL.
// What the quality level makes of a texture's Aniso Level.
uint8_t project_anisotropy(const Loader *loader, uint8_t level);
bool load_quality(Loader *loader, const Element *camera);
bool loader_draws_urp(Loader *loader);
// The place of a sorting layer, counted from the default one.
int64_t project_sorting_layer(Loader *loader, int64_t id);
Vec3 project_gravity(Loader *loader, bool is_2d);

#define URP_CAMERA_SCRIPT "a79441f348de89743a2939f4d699eac1"

// Names an object of a file, and something that goes with it, in a table.
static inline uint64_t link_key(const File *file, int64_t id, const void *with) {
    return XXH64((uint64_t[]){(uintptr_t)file, (uint64_t)id, (uintptr_t)with}, sizeof(uint64_t[3]), 0);
}
