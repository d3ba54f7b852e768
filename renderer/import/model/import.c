// Has Assimp parse the file, with the request's files in place of the disk.
#include "renderer/import/input.h"
#include "renderer/import/model/model.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

// Assimp picks its reader by extension, so it is given a name that we have chosen by the contents.
#define STAND_IN "shadercast-model"

typedef struct LookUp {
    const char *path;
    File file; // With no bytes when there is none.
} LookUp;

typedef struct Folder {
    Model *model;
    LIST(LookUp) known;
} Folder;

static InputCursor *cursor_of(struct aiFile *stream) { return (InputCursor *)stream->UserData; }
static size_t tell(struct aiFile *stream) { return cursor_of(stream)->position; }
static size_t length(struct aiFile *stream) { return cursor_of(stream)->file.size; }
static void close_stream(struct aiFileIO *, struct aiFile *) {}

static size_t read_items(struct aiFile *stream, char *into, size_t size, size_t count) {
    return size ? cursor_read(cursor_of(stream), into, size * count) / size : 0;
}

static enum aiReturn seek(struct aiFile *stream, size_t offset, enum aiOrigin origin) {
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return cursor_seek(cursor_of(stream), (int64_t)offset, whence) < 0 ? aiReturn_FAILURE : aiReturn_SUCCESS;
}

static File find(Folder *folder, const char *path) {
    Model *model = folder->model;
    while (!strncmp(path, "./", 2)) path += 2;
    for (size_t i = 0; i < folder->known.count; i++)
        if (!strcmp(folder->known.items[i].path, path)) return folder->known.items[i].file;
    if (!strncmp(path, STAND_IN, strlen(STAND_IN))) return (File){};
    path = arena_copy(&model->arena, path, strlen(path));
    const File *file = model->files.find(model->files.context, FILE_BY_PATH, path, model->file->name, model->error);
    File found = !file ? (File){} : model->format == MODEL_OBJ ? input_without_mark(file) : *file;
    *LIST_PUSH(&model->arena, folder->known) = (LookUp){path, found};
    return found;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *path, const char *) {
    Folder *folder = (Folder *)io->UserData;
    File file = find(folder, path);
    if (!file.bytes) return NULL;
    InputCursor *cursor = ARENA_NEW(&folder->model->arena, InputCursor, 1);
    struct aiFile *stream = ARENA_NEW(&folder->model->arena, struct aiFile, 1);
    cursor->file = file;
    *stream = (struct aiFile){read_items, NULL, tell, length, seek, NULL, (aiUserData)cursor};
    return stream;
}

// Assimp tries several spellings of a path, so only the misses since its last success count.
static void note_missing_files(const Folder *folder) {
    Model *model = folder->model;
    const LookUp *first = folder->known.items + 1, *end = folder->known.items + folder->known.count;
    const LookUp *missing = NULL;
    for (const LookUp *at = first; at < end; at++)
        if (at->file.bytes)
            missing = NULL;
        else if (!missing)
            missing = at;
    if (missing) *LIST_PUSH(&model->arena, model->missing_files) = missing->path;
}

static bool has_extension(const File *file, const char *extension) {
    const char *own = strrchr(file->name, '.');
    return own && !strcasecmp(own, extension);
}

static bool has_line_starting(const File *file, const char *word) {
    for (const char *line = file->bytes; *(line += strspn(line, " \t\r\n")); line += strcspn(line, "\r\n"))
        if (!strncmp(line, word, strlen(word)) && strspn(line + strlen(word), " \t")) return true;
    return false;
}

// The name to give Assimp, or NULL.
static const char *recognise(Model *model, const File *file) {
    model->format = MODEL_GLTF;
    if (input_begins_with(file, "glTF")) return STAND_IN ".glb";
    if (file->bytes[strspn(file->bytes, " \t\r\n")] == '{') return STAND_IN ".gltf";
    model->format = MODEL_FBX;
    if (input_begins_with(file, "Kaydara FBX")) return STAND_IN ".fbx";
    if (!has_extension(file, ".obj") && has_line_starting(file, "FBXHeaderExtension:")) return STAND_IN ".fbx";
    model->format = MODEL_OBJ;
    return has_line_starting(file, "v") ? STAND_IN ".obj" : NULL;
}

static size_t count_slashes(const char *corner) {
    size_t count = 0;
    for (size_t length = strcspn(corner, " \t\r"); length--;) count += corner[length] == '/';
    return count;
}

// An OBJ has no mark at its end, but a cut mostly leaves a last face that lacks corners or a part of one.
static bool ends_within_a_face(const File *file) {
    const char *line = memrchr(file->bytes, '\n', file->size), *first = NULL, *last = NULL;
    if (!line || strncmp(line, "\nf ", 3) != 0) return false;
    size_t corners = 0;
    for (line += 2; *(line += strspn(line, " \t\r")) && *line != '#'; line += strcspn(line, " \t\r")) {
        last = line;
        if (!corners++) first = line;
    }
    return corners < 3 || count_slashes(last) < count_slashes(first);
}

static bool refuse_import(Model *model) {
    static const char *const NAMES[] = {[MODEL_OBJ] = "OBJ", [MODEL_GLTF] = "glTF", [MODEL_FBX] = "FBX"};
    const char *reason = aiGetErrorString();
    if (strstr(reason, "bad_alloc")) return error_out_of_memory(model->error);
    if (model->format == MODEL_GLTF && model->missing_files.count)
        return input_refuse(model->file, model->error, "it needs the file %s", model->missing_files.items[0]);
    return input_refuse(model->file, model->error,
                        "the %s is damaged or truncated, or of a variant that cannot be read (%s)",
                        NAMES[model->format], reason);
}

bool model_import(Model *model) {
    File file = input_without_mark(model->file);
    const char *name = recognise(model, &file);
    if (!name) return input_refuse_kind(&file, "an OBJ, glTF, GLB, VRM or FBX model", model->error);
    if (model->format == MODEL_OBJ && ends_within_a_face(&file))
        return input_refuse(&file, model->error, "the OBJ is truncated: it ends within a face");
    if (model->format == MODEL_GLTF && !model_prepare_gltf(model, &file)) return false;
    if (model->format == MODEL_FBX && !model_prepare_fbx(model, &file)) return false;
    Folder folder = {model};
    *LIST_PUSH(&model->arena, folder.known) = (LookUp){name, file};

    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    struct aiFileIO io = {open_stream, close_stream, (aiUserData)&folder};
    model->scene = aiImportFileExWithProperties(name, aiProcess_Triangulate, &io, properties);
    note_missing_files(&folder);
    return !model->error->kind && ((model->scene && model->scene->mRootNode) || refuse_import(model));
}
