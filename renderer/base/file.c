#include "renderer/base/file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static int compare_name(const void *name, const void *file) { return strcasecmp(name, ((const File *)file)->name); }

const File *file_list_find(FileList list, const char *name) {
    return bsearch(name, list.items, list.count, sizeof *list.items, compare_name);
}

bool file_is_blank(const File *file) {
    size_t mark = strncmp(file->bytes, "\xEF\xBB\xBF", 3) ? 0 : 3;
    return mark + strspn(file->bytes + mark, " \t\r\n") == file->size;
}
