// Merging, for defaults and patches.
#include "api/request/merge.h"

#include "api/request/json.h"

#include <search.h>
#include <string.h>

void merge_displace(cJSON *object, const Shape *shape, const char *name) {
    const Field *field = shape_field(shape, name);
    if (!field || !field->rivals) return;
    for (cJSON *member = json_first(object), *next; member; member = next) {
        next = member->next;
        if (field_displaces(field, member->string)) cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
    }
}

cJSON *merge_promote(const cJSON *present, const Shape *shape) {
    cJSON *object = cJSON_CreateObject();
    const char *field =
        cJSON_IsString(present) && shape && shape->bare_field ? shape->bare_field(present->valuestring) : NULL;
    if (field) cJSON_AddStringToObject(object, field, present->valuestring);
    return object;
}

// As in Unity, a material that is given another shader keeps its values. An effect or a .mat brings its own.
static void drop_old_material(cJSON *material, const cJSON *patch) {
    static const char *const SOURCES[] = {"effect", "mat", "shader"};
    bool changed = false;
    for (size_t i = 0; i < sizeof SOURCES / sizeof *SOURCES; i++) {
        const char *source = json_text(patch, SOURCES[i], NULL);
        changed |= source && strcmp(source, json_text(material, SOURCES[i], "")) != 0;
    }
    bool shader_only = !json_text(patch, "effect", NULL) && !json_text(patch, "mat", NULL) &&
                       !json_get(material, "effect") && !json_get(material, "mat");
    while (changed && !shader_only && material->child)
        cJSON_Delete(cJSON_DetachItemViaPointer(material, material->child));
}

static int compare_members(const void *a, const void *b) {
    return strcmp(((const cJSON *)a)->string, ((const cJSON *)b)->string);
}

// Removes the namesake of `member` from a tsearch tree, and gives it.
static cJSON *take_namesake(void **tree, const cJSON *member) {
    cJSON *const *node = tfind(member, tree, compare_members);
    cJSON *namesake = node ? *node : NULL;
    if (node) tdelete(member, tree, compare_members);
    return namesake;
}

static void keep_member(void *) {}

static bool merge_member(cJSON *base, cJSON *present, const cJSON *member, const Shape *shape, MergeMode mode) {
    if (cJSON_IsNull(member)) {
        if (present) cJSON_Delete(cJSON_DetachItemViaPointer(base, present));
        return true;
    }
    const Shape *inner = shape_for(shape_member(shape, member->string), member);
    bool merges = cJSON_IsObject(member) && inner;
    if (!merges || !cJSON_IsObject(present)) {
        cJSON *value = merges ? merge_promote(present, inner) : cJSON_Duplicate(member, true);
        if (!(present = json_put(base, present, member->string, value))) return false;
    }
    return !merges || merge_over(present, member, inner, mode);
}

bool merge_over(cJSON *base, const cJSON *overlay, const Shape *shape, MergeMode mode) {
    if (mode == MERGE_PATCH && shape_field(shape, "effect")) drop_old_material(base, overlay);
    JSON_EACH(member, overlay) {
        if (!cJSON_IsNull(member)) merge_displace(base, shape, member->string);
    }
    // cJSON finds a member by walking them all.
    void *members = NULL;
    bool merged = true;
    JSON_EACH(member, base) merged = merged && tsearch(member, &members, compare_members);
    JSON_EACH(member, overlay)
        merged = merged && merge_member(base, take_namesake(&members, member), member, shape, mode);
    tdestroy(members, keep_member);
    return merged;
}
