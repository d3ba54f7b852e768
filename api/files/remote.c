#include "api/files/set.h"

void files_make_remote(Files *files, RemoteFiles remote, size_t size) {
    files->remote = remote;
    files->size = size;
}

bool files_are_empty(const Files *files) {
    return !files->count && !files->view && (!files->parent || files_are_empty(files->parent));
}

bool files_are_fixed(const Files *files) { return !files->view && (!files->parent || files_are_fixed(files->parent)); }

void files_each_remote(const Files *files, void (*visit)(void *context, const File *file), void *context) {
    Buffer names = {};
    files->remote.list_names(files->remote.context, &names);
    for (Reader reader = {.at = names.bytes, .end = names.size ? names.bytes + names.size : names.bytes};
         reader.at < reader.end && !reader.failed;)
        visit(context, &(File){.name = reader_text(&reader), .bytes = ""});
    buffer_destroy(&names);
}
