#include "renderer/import/model/assemble/importer.h"

#include "renderer/base/limits.h"
#include "renderer/import/input.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_SKIPPED = 32 };

void importer_give_up(Importer *importer) { longjmp(*importer->arena.escape, 1); }

void importer_refuse(Importer *importer, const char *format, ...) {
    char reason[sizeof importer->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    input_refuse(&importer->file, importer->error, "%s", reason);
    importer_give_up(importer);
}

void importer_skip(Importer *importer, const char *format, ...) {
    char phrase[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase, sizeof phrase, format, arguments);
    va_end(arguments);
    ModelNames *skipped = &importer->model.skipped;
    for (size_t i = 0; i < skipped->count; i++)
        if (!strcmp(skipped->items[i], phrase)) return;
    if (skipped->count < MOST_SKIPPED)
        *LIST_PUSH(&importer->arena, *skipped) = arena_copy(&importer->arena, phrase, strlen(phrase));
}

void importer_check_triangles(Importer *importer, uint64_t more) {
    if (!limit_check(&limits.triangles, importer->triangle_count + more, ERROR_CONTENT, importer->file.name,
                     importer->error))
        importer_give_up(importer);
}

const File *importer_find(Importer *importer, const char *path) {
    while (!strncmp(path, "./", 2)) path += 2;
    FileFinder files = importer->files;
    const File *file = files.find(files.context, FILE_BY_PATH, path, importer->file.name, importer->error);
    if (importer->error->kind) importer_give_up(importer);
    return file;
}

// The basis without its units: each entry is 0, 1 or -1.
static Mat4 signs_of(Mat4 basis) {
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3; i++) basis.rows[row][i] = (float)((basis.rows[row][i] > 0) - (basis.rows[row][i] < 0));
    return basis;
}

// A mirror reverses the sense of a turn as well as moving its axis.
Vec4 basis_rotation(Mat4 basis, Vec4 rotation) {
    Mat4 signs = signs_of(basis);
    return vec3_extend(mat4_direction(signs, mat4_mirrors(signs) ? -rotation.xyz : rotation.xyz), rotation.w);
}

Vec3 basis_scale(Mat4 basis, Vec3 scale) {
    Mat4 signs = signs_of(basis);
    return mat4_direction(signs, scale) * mat4_direction(signs, 1);
}

Placement basis_placement(Mat4 basis, Placement place) {
    return (Placement){.position = mat4_direction(basis, place.position),
                       .rotation = basis_rotation(basis, place.rotation),
                       .scale = basis_scale(basis, place.scale)};
}

Mat4 basis_matrix(Mat4 basis, Mat4 matrix) {
    Mat4 signs = signs_of(basis), result = mat4_multiply(mat4_multiply(signs, matrix), mat4_transpose(signs));
    Vec3 position = mat4_direction(basis, mat4_column(matrix, 3));
    for (int row = 0; row < 3; row++) result.rows[row].w = position[row];
    return result;
}
