#include "api/request/fields.h"

#include <string.h>

PropertyFields *material_fields_property(const MaterialFields *material, const char *name) {
    EACH_ITEM(property, material->properties)
        if (!strcmp(property->key, name)) return property;
    return NULL;
}
