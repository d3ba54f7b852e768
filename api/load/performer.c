// A model file may hold only motion. With `find_stage`, it is played on the model that it was made for, or else on its
// own bones.
#include "api/load/performer.h"

#include "api/load/wearer.h"
#include "renderer/assets/primitives.h"
#include "renderer/base/path.h"

#include <string.h>

enum { FEWEST_NODES = 8 };

static bool has_motion(const LoadedModel *model) {
    bool moves = false;
    EACH_ITEM(take, model->asset->takes) moves |= take->end > take->start;
    return moves && model->asset->nodes.count >= FEWEST_NODES;
}

// A humanoid's clips are often exported with some part of it, such as the face that their blend shapes move.
static bool has_body(const LoadedModel *model) {
    size_t bones = 0;
    EACH_ITEM(mesh, model->asset->meshes) bones += (*mesh)->bone_count;
    return model->asset->meshes.count && (bones >= FEWEST_NODES || !model_is_humanoid(model));
}

static const char *clip_mark(const File *file) { return strrchr(path_base_name(file->name), '@'); }

// Hero@Walk.fbx is for Hero.fbx.
static const File *find_performer(Loader *loader, const LoadedModel *model) {
    const char *name = model->file->name, *mark = clip_mark(model->file);
    UnityReference source = model_avatar_source(model);
    Files *files = loader->request->files;
    const File *file = *source.guid ? files_find(files, FILE_BY_GUID, source.guid, name, loader->error) : NULL;
    if (!file && mark && strchr(mark, '.'))
        file = files_find(files, FILE_BY_PATH,
                          arena_format(&loader->arena, "%.*s%s", (int)(mark - name), name, strrchr(mark, '.')), NULL,
                          loader->error);
    const LoadedModel *found = file && asset_kind(file->name) == ASSET_MODEL
                                   ? load_model(loader, file, MODEL_OBJ_OBJECTS | MODEL_IDLE_SHAPES)
                                   : NULL;
    return found && has_body(found) ? file : NULL;
}

static bool is_bare_model(const ObjectFields *object) {
    return object->mesh && asset_kind(object->mesh) == ASSET_MODEL && !object->has.animation && !object->has.bones &&
           !object->has.material && !object->has.materials && !object->has.hide && !object->blend_shapes.count;
}

const RequestFields *choose_performer(Loader *loader, const RequestFields *given) {
    const File *file =
        given->find_stage && is_bare_model(&given->subject) ? loader_find(loader, given->subject.mesh) : NULL;
    const LoadedModel *model = file ? load_model(loader, file, MODEL_OBJ_OBJECTS) : NULL;
    if (loader->error->kind) return json_point_to(FIELD_PATH(&given->subject, mesh), loader->error), NULL;
    if (!model || !has_motion(model) || (has_body(model) && !clip_mark(file))) return given;
    const File *performer = has_body(model) ? file : find_performer(loader, model);
    if (!forget_refusal(loader)) return NULL;
    RequestFields *request = ARENA_NEW(&loader->arena, RequestFields, 1);
    *request = *given;
    ObjectFields *object = &request->subject;
    FIELD_SET(object, animation, ((AnimationFields){.loop = true}));
    FIELD_SET(&object->animation, file, file->name);
    if (performer) FIELD_SET(object, mesh, performer->name);
    if (!performer) FIELD_SET(object, bones, true);
    return request;
}

bool add_bones(Loader *loader, Subtree tree) {
    static const float THICKNESS = 0.2f, AT_ORIGIN = 0.05f;
    MaterialFields *dress = ARENA_NEW(&loader->arena, MaterialFields, 1);
    FIELD_SET(dress, shader, "Standard");
    LoadedMaterial *loaded = load_material(loader, dress, NULL, NULL);
    if (!loaded) return false;
    const Material **materials = ARENA_NEW(&loader->arena, const Material *, 1);
    *materials = &loaded->material;
    Scene *scene = &loader->scene;
    Vec3 origin = mat4_column(scene_node(scene, tree.root)->rest, 3);
    for (NodeId id = tree.root + 1, count = (NodeId)scene->nodes.count; id < count; id++) {
        const Node *node = scene_node(scene, id);
        Vec3 start = mat4_column(scene_node(scene, node->parent)->rest, 3), end = mat4_column(node->rest, 3);
        // What joins the origin is no limb, but a root or the pivot of a mesh.
        float length = vec3_length(end - start);
        if (!(length > 0) || fminf(vec3_length(start - origin), vec3_length(end - origin)) <= AT_ORIGIN * length)
            continue;
        Node stick = {.kind = NODE_EULER,
                      .parent = node->parent,
                      .position = node->position / 2,
                      .euler = rotation_towards((Vec3){}, node->position),
                      .scale = vec3(THICKNESS, THICKNESS, 1) * vec3_length(node->position)};
        *LIST_PUSH(&loader->arena, scene->objects) = (Object){.node = scene_add_node(scene, &loader->arena, stick),
                                                              .mesh = mesh_built_in("cube"),
                                                              .materials = materials,
                                                              .material_count = 1};
    }
    return true;
}
