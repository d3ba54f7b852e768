#include "renderer/base/file.h"

#include <strings.h>

const File *file_list_find(FileList list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (!strcasecmp(list.items[i].name, name)) return &list.items[i];
    return NULL;
}
