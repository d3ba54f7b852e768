// Edits a stage's list of props.
#include "api/staging/props.h"

// Which way the props should stand to be behind the subject.
static float yaw_of_view(const CameraFields *camera, float framed_yaw) {
    if (!camera->has.position) return camera->has.rotation ? camera->rotation.y : framed_yaw;
    return camera->position.z > camera->look_at.z ? 180 : 0;
}

void props_place(PropList props, const ObjectFields *object, Bounds mesh, const CameraFields *camera,
                 float framed_yaw) {
    float yaw = yaw_of_view(camera, framed_yaw);
    Mat4 pose = mat4_pose(object->position, object->rotation, object->scale);
    Bounds bounds = bounds_transform(mesh, pose);
    Vec3 extent = bounds.high - bounds.low;
    float size = fmaxf(extent.x, fmaxf(extent.y, extent.z));
    if (!(size > 0 && size < 1e30f)) return;
    EACH_ITEM(item, props) {
        ObjectFields *prop = &item->object;
        Vec3 offset = mat4_direction(mat4_rotation(vec3(0, yaw, 0)), prop->position);
        FIELD_SET(prop, position, bounds_centre(bounds) + size * offset);
        FIELD_SET(prop, rotation, prop->rotation + vec3(0, yaw, 0));
        FIELD_SET(prop, scale, size * prop->scale);
    }
}

void props_drop_walls(PropList *props) {
    size_t kept = 0;
    EACH_ITEM(prop, *props)
        if (!prop->wall) props->items[kept++] = *prop;
    props->count = kept;
}

void props_draw_first(PropList props) {
    EACH_ITEM(prop, props)
        if (!prop->object.material.has.queue) FIELD_SET(&prop->object.material, queue, 0);
}

void props_mark(PropList props, int mark, Arena *arena) {
    EACH_ITEM(prop, props)
        if (material_fields_property(&prop->object.material, "_Marking"))
            material_fields_set_numbers(&prop->object.material, "_Mark", &(float){(float)mark}, 1, arena);
}

void props_add(RequestFields *scene, PropList props, bool as_props, Arena *arena) {
    EACH_ITEM(prop, props) {
        if (as_props) FIELD_SET(&prop->object, prop, true);
        *LIST_PUSH(arena, scene->objects) = prop->object;
    }
}
