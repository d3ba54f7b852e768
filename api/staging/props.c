// Edits a stage's list of props.
#include "api/staging/props.h"

#include "api/request/json.h"

// Which way the props should stand to be behind the subject.
static float yaw_of_view(const cJSON *camera, float framed_yaw) {
    if (!json_get(camera, "position")) return json_vector(camera, "rotation", vec3(0, framed_yaw, 0)).y;
    return json_vector(camera, "position", (Vec3){}).z > json_vector(camera, "look_at", (Vec3){}).z ? 180 : 0;
}

void props_place(cJSON *props, const cJSON *object, Bounds mesh, const cJSON *camera, float framed_yaw) {
    float yaw = yaw_of_view(camera, framed_yaw);
    Bounds unit = {vec3(-0.5f, -0.5f, -0.5f), vec3(0.5f, 0.5f, 0.5f)};
    Mat4 pose = mat4_pose(json_vector(object, "position", (Vec3){}), json_vector(object, "rotation", (Vec3){}),
                          json_vector(object, "scale", vec3(1, 1, 1)));
    Bounds bounds = bounds_transform(bounds_are_empty(mesh) ? unit : mesh, pose);
    Vec3 extent = bounds.high - bounds.low;
    float size = fmaxf(extent.x, fmaxf(extent.y, extent.z));
    if (!(size > 0 && size < 1e30f)) return;
    JSON_EACH(prop, props) {
        Vec3 offset = mat4_direction(mat4_rotation(vec3(0, yaw, 0)), json_vector(prop, "position", (Vec3){}));
        json_set_vector(prop, "position", bounds_centre(bounds) + size * offset);
        json_set_vector(prop, "rotation", json_vector(prop, "rotation", (Vec3){}) + vec3(0, yaw, 0));
        json_set_vector(prop, "scale", size * json_vector(prop, "scale", vec3(1, 1, 1)));
    }
}

void props_drop_walls(cJSON *props) {
    for (cJSON *prop = json_first(props), *next; prop; prop = next) {
        next = prop->next;
        if (json_get(prop, "wall")) cJSON_Delete(cJSON_DetachItemViaPointer(props, prop));
    }
}

void props_draw_first(cJSON *props) {
    JSON_EACH(prop, props) json_set(json_get(prop, "material"), "queue", cJSON_CreateNumber(0));
}

void props_add(cJSON *scene, cJSON *list, bool as_props) {
    for (cJSON *item; (item = cJSON_DetachItemViaPointer(list, json_first(list)));) {
        cJSON_DeleteItemFromObjectCaseSensitive(item, "wall");
        if (as_props) cJSON_AddTrueToObject(item, "prop");
        if (!cJSON_AddItemToArray(json_get(scene, "objects"), item)) cJSON_Delete(item);
    }
}
