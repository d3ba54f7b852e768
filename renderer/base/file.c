#include "renderer/base/file.h"

#include <string.h>
#include <strings.h>

const File *file_list_find(FileList list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (!strcasecmp(list.items[i].name, name)) return &list.items[i];
    return NULL;
}

bool file_is_blank(const File *file) {
    size_t mark = strncmp(file->bytes, "\xEF\xBB\xBF", 3) ? 0 : 3;
    return mark + strspn(file->bytes + mark, " \t\r\n") == file->size;
}
