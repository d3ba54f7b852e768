// FBX 6, the format of tools from before 2011, which Assimp does not read. It is a tree of records, in text or binary.
#pragma once

#include "renderer/import/model/model.h"

typedef struct FbxValue {
    const char *text; // NULL for a number. An object's name is spelled "Class::name".
    double number;
} FbxValue;

typedef struct FbxRecord {
    const char *name;
    LIST(FbxValue) values;
    LIST(struct FbxRecord) children;
} FbxRecord;

// The version that a file declares, such as 6100, or 0.
uint32_t fbx_version(const File *file);
// False when the file is damaged.
bool fbx6_read(Arena *arena, const File *file, FbxRecord *root);
// Replaces `file` with the same model as FBX 7.
bool fbx6_upgrade(Model *model, File *file);
