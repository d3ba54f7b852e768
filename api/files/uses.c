// Scans for references in Unity's text and binary forms.
#include "api/files/uses.h"

#include "api/files/folder.h"
#include "api/problem/text.h"
#include "renderer/assets/asset.h"
#include "renderer/base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void put_guid(Buffer *guids, const char *guid) {
    size_t size = GUID_LENGTH + 1;
    if (guids->size >= size && !memcmp(guids->bytes + guids->size - size, guid, GUID_LENGTH)) return;
    buffer_append(guids, guid, GUID_LENGTH);
    buffer_put_text(guids, "");
}

// `mark` comes within a reference, before the comma that ends its fileID.
static void scan_text(const char *text, const char *mark, Buffer *guids) {
    for (const char *at = text; (at = strstr(at, mark)) && (at = strchr(at, ','));) {
        at++;
        at += strspn(at, " \r\n");
        if (!strncmp(at, "guid: ", 6) && strspn(at + 6, "0123456789abcdef") == GUID_LENGTH) put_guid(guids, at + 6);
    }
}

// The header lists other files as a zero, 16 bytes of GUID with the low digits first, a small type and an empty path.
static void scan_binary(const uint8_t *bytes, size_t size, Buffer *guids) {
    enum { LONGEST_HEADER = 1 << 20, GUID_BYTES = 16, ENTRY_SIZE = 22, LAST_TYPE = 3, MOST_ZEROS = 3 };
    for (size_t at = 0; at + ENTRY_SIZE <= size && at < LONGEST_HEADER; at++) {
        const uint8_t *id = bytes + at + 1;
        if (bytes[at] || id[GUID_BYTES] > LAST_TYPE || memcmp(id + GUID_BYTES + 1, "\0\0\0", 4) != 0) continue;
        int zeros = 0;
        for (size_t i = 0; i < GUID_BYTES; i++) zeros += !id[i];
        char guid[GUID_LENGTH + 1];
        for (size_t i = 0; zeros <= MOST_ZEROS && i < GUID_BYTES; i++)
            snprintf(guid + 2 * i, 3, "%x%x", id[i] & 15, id[i] >> 4);
        if (zeros <= MOST_ZEROS) put_guid(guids, guid);
    }
}

static bool is_models_meta(const char *name) {
    if (!text_has_extension(name, "meta")) return false;
    Path model;
    snprintf(model.text, sizeof model.text, "%.*s", (int)(strlen(name) - strlen(".meta")), name);
    return asset_kind(model.text) == ASSET_MODEL;
}

static int compare_guids(const void *a, const void *b) { return memcmp(a, b, GUID_LENGTH); }

void uses_list(const CatalogueItem *item, Buffer *guids) {
    AssetKind kind = asset_kind(item->name);
    if (kind != ASSET_PREFAB && kind != ASSET_SCENE && kind != ASSET_MATERIAL && !is_models_meta(item->name)) return;
    Buffer read = {}, found = {};
    if (item->file || disk_read(item->name, &read, &(Error){})) {
        const char *bytes = item->file ? item->file->bytes : read.bytes;
        size_t size = item->file ? item->file->size : read.size;
        if (size > GUID_LENGTH && !*bytes)
            scan_binary((const uint8_t *)bytes, size, &found);
        else if (size) // Every .mat file's material has the same fileID.
            scan_text(bytes, kind == ASSET_MATERIAL ? "m_Shader:" : " 2100000,", &found);
    }
    if (found.size) qsort(found.bytes, found.size / (GUID_LENGTH + 1), GUID_LENGTH + 1, compare_guids);
    for (size_t at = 0; at < found.size; at += GUID_LENGTH + 1) put_guid(guids, found.bytes + at);
    guids->failed |= found.failed;
    buffer_destroy(&read);
    buffer_destroy(&found);
}

static int rank_of(const char *user, const char *material) {
    const char *name = path_base_name(user), *wanted = path_base_name(material);
    AssetKind kind = asset_kind(user);
    bool is_namesake = !strncasecmp(name, wanted, strcspn(wanted, ".") + 1);
    return (is_namesake ? 0 : 3) + (kind == ASSET_PREFAB ? 0 : kind == ASSET_SCENE ? 1 : 2);
}

int uses_compare(const CatalogueItem *a, const CatalogueItem *b, const char *from) {
    int order = rank_of(a->name, from) - rank_of(b->name, from);
    if (!order) order = (int)path_shared_folders(b->name, from) - (int)path_shared_folders(a->name, from);
    return order ? order : strcmp(a->name, b->name);
}
