// Archives are read through libarchive.
//
// A unitypackage is a gzipped tar with a folder for each asset, named by its GUID. In it are `asset`, `asset.meta`,
// and `pathname`, whose first line is the asset's path in the project.
#include "renderer/import/bundle/unpack.h"

#include "renderer/base/arena.h"
#include "renderer/base/limits.h"
#include "renderer/base/path.h"
#include "renderer/import/bundle/gzip.h"
#include "renderer/import/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <iconv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { GUID_LENGTH = 32, ENTRIES_PER_FILE = 5 };

typedef struct ArchiveEntry {
    const char *path; // In the archive.
    const char *name; // What it is unpacked as, or "".
    size_t offset;    // Of its bytes in the reply.
} ArchiveEntry;

typedef struct Unpacker {
    const File *file;
    struct archive *archive;
    Arena arena;
    LIST(ArchiveEntry) entries;
    uint64_t total_size;
    Buffer *reply;
    Error *error;
} Unpacker;

// Resolves "." and "..". NULL when the path is absolute or climbs out.
static const char *clean_path(Arena *arena, const char *path) {
    Path clean = path_join("", path);
    bool is_outside = path_escapes(clean.text) || (path[0] && path[1] == ':') || strlen(path) >= sizeof clean.text - 1;
    return is_outside ? NULL : arena_format(arena, "%s", clean.text);
}

static bool refuse_path(Unpacker *unpacker, const char *path) {
    return input_refuse(unpacker->file, unpacker->error, "the archive names a path outside itself: %s", path);
}

static bool refuse_damage(Unpacker *unpacker) {
    const char *reason = archive_error_string(unpacker->archive);
    return input_refuse(unpacker->file, unpacker->error, "the archive is damaged or truncated: %s",
                        reason ? reason : "it cannot be read");
}

static bool within(Unpacker *unpacker, const uint64_t *limit, uint64_t amount) {
    return limit_check(limit, amount, ERROR_CONTENT, unpacker->file->name, unpacker->error);
}

static void begin_entry(Unpacker *unpacker, const char *path) {
    buffer_extend(unpacker->reply, sizeof(uint64_t));
    *LIST_PUSH(&unpacker->arena, unpacker->entries) = (ArchiveEntry){path, path, unpacker->reply->size};
}

static void end_entry(Unpacker *unpacker) {
    size_t offset = unpacker->entries.items[unpacker->entries.count - 1].offset;
    uint64_t size = unpacker->reply->size - offset;
    if (!unpacker->reply->failed) memcpy(unpacker->reply->bytes + offset - sizeof size, &size, sizeof size);
    buffer_put_text(unpacker->reply, "");
}

// The declared size allows a quick refusal, but only the count of real bytes can be trusted.
static bool read_contents(Unpacker *unpacker, const char *path, uint64_t declared_size) {
    static char block[1 << 16];
    if (!within(unpacker, &limits.bundle, unpacker->total_size + declared_size)) return false;
    begin_entry(unpacker, path);
    for (la_ssize_t count; (count = archive_read_data(unpacker->archive, block, sizeof block));) {
        if (count < 0) return refuse_damage(unpacker);
        unpacker->total_size += (uint64_t)count;
        if (!within(unpacker, &limits.bundle, unpacker->total_size)) return false;
        buffer_append(unpacker->reply, block, (size_t)count);
    }
    end_entry(unpacker);
    return !unpacker->reply->failed || error_out_of_memory(unpacker->error);
}

static iconv_t from_code_page; // It must be opened before the program is confined.

// A zip's names are in code page 437 unless they are in UTF-8, which not every program marks.
static const char *as_utf8(Arena *arena, const char *name) {
    if (mbstowcs(NULL, name, 0) != (size_t)-1 || from_code_page == (iconv_t)-1) return name;
    size_t left = strlen(name), room = 3 * left;
    char *converted = arena_allocate(arena, room + 1, 1), *in = (char *)name, *out = converted;
    iconv(from_code_page, &in, &left, &out, &room);
    return converted;
}

static bool read_entry(Unpacker *unpacker, struct archive_entry *entry) {
    Arena *arena = &unpacker->arena;
    const char *written = archive_entry_pathname(entry), *link = archive_entry_symlink(entry);
    if (!written) return refuse_damage(unpacker);
    const char *path = clean_path(arena, as_utf8(arena, written));
    if (!path) return refuse_path(unpacker, written);
    if (link && (*link == '/' || !clean_path(arena, arena_format(arena, "%s/../%s", path, link))))
        return refuse_path(unpacker, link);
    if (archive_entry_is_encrypted(entry))
        return input_refuse(unpacker->file, unpacker->error, "the archive needs a password");
    // macOS adds a twin of each file, with a name that would make references by extension ambiguous.
    if (archive_entry_filetype(entry) != AE_IFREG || !strncmp(path, "__MACOSX/", 9)) return true;
    return read_contents(unpacker, path, (uint64_t)archive_entry_size(entry));
}

static bool read_entries(Unpacker *unpacker) {
    for (size_t seen = 1;; seen++) {
        struct archive_entry *entry;
        int status = archive_read_next_header(unpacker->archive, &entry);
        if (status == ARCHIVE_EOF) return true;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return refuse_damage(unpacker);
        if (!within(unpacker, &limits.files, seen / ENTRIES_PER_FILE) || !read_entry(unpacker, entry)) return false;
    }
}

// What follows "GUID/" in an entry's path, or NULL.
static const char *package_part(const ArchiveEntry *entry) {
    const char *path = entry->path;
    return strspn(path, "0123456789abcdefABCDEF") == GUID_LENGTH && path[GUID_LENGTH] == '/' ? path + GUID_LENGTH + 1
                                                                                             : NULL;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(ArchiveEntry *const *)a)->path, (*(ArchiveEntry *const *)b)->path);
}

static ArchiveEntry *find_part(Unpacker *unpacker, ArchiveEntry **sorted, size_t count, const char *guid,
                               const char *part) {
    ArchiveEntry wanted = {arena_format(&unpacker->arena, "%.*s/%s", GUID_LENGTH, guid, part)}, *key = &wanted;
    ArchiveEntry **found = bsearch(&key, sorted, count, sizeof *sorted, compare_paths);
    return found ? *found : NULL;
}

static bool is_pathname(const ArchiveEntry *entry) {
    return package_part(entry) && !strcmp(package_part(entry), "pathname");
}

static bool name_package_entries(Unpacker *unpacker) {
    Arena *arena = &unpacker->arena;
    size_t count = unpacker->entries.count;
    ArchiveEntry **sorted = ARENA_NEW(arena, ArchiveEntry *, count);
    LIST(ArchiveEntry) lacking_meta = {};
    for (size_t i = 0; i < count; i++) (sorted[i] = &unpacker->entries.items[i])->name = "";
    qsort(sorted, count, sizeof *sorted, compare_paths);
    for (size_t i = 0; i < count; i++) {
        const char *guid = sorted[i]->path, *text = unpacker->reply->bytes + sorted[i]->offset;
        if (!is_pathname(sorted[i])) continue;
        const char *line = arena_copy(arena, text, strcspn(text, "\r\n")), *name = clean_path(arena, line);
        if (!name || !*name) return refuse_path(unpacker, line);
        ArchiveEntry *asset = find_part(unpacker, sorted, count, guid, "asset");
        ArchiveEntry *meta = find_part(unpacker, sorted, count, guid, "asset.meta");
        if (!asset) continue; // A folder.
        asset->name = name;
        // Old packages keep import settings in a binary form, but the GUID is what references need.
        if (!meta) meta = LIST_PUSH(arena, lacking_meta);
        *meta = (ArchiveEntry){meta->path ? meta->path : guid, arena_format(arena, "%s.meta", name), meta->offset};
    }
    for (size_t i = 0; i < lacking_meta.count; i++) {
        begin_entry(unpacker, lacking_meta.items[i].name);
        buffer_format(unpacker->reply, "fileFormatVersion: 2\nguid: %.*s\n", GUID_LENGTH, lacking_meta.items[i].path);
        end_entry(unpacker);
    }
    return true;
}

static bool write_names(Unpacker *unpacker) {
    bool package = false;
    for (size_t i = 0; i < unpacker->entries.count; i++) package |= is_pathname(&unpacker->entries.items[i]);
    if (package && !name_package_entries(unpacker)) return false;
    uint32_t count = (uint32_t)unpacker->entries.count, named = 0;
    for (size_t i = 0; i < count; i++) {
        buffer_put_text(unpacker->reply, unpacker->entries.items[i].name);
        named += *unpacker->entries.items[i].name != '\0';
    }
    if (!unpacker->reply->failed) memcpy(unpacker->reply->bytes, &count, sizeof count);
    return within(unpacker, &limits.files, named);
}

static bool read_archive(Unpacker *unpacker) {
    const File *file = unpacker->file;
    struct archive *archive = unpacker->archive;
    archive_read_support_format_tar(archive);
    // The streaming reader would take a zip that has lost its end, and with it files, for a whole one.
    archive_read_support_format_zip_seekable(archive);
    bool is_gzip = input_begins_with(file, "\x1F\x8B");
    if ((is_gzip ? gzip_open(archive, file) : archive_read_open_memory(archive, file->bytes, file->size)) !=
        ARCHIVE_OK) {
        if (input_begins_with(file, "PK") || is_gzip) return refuse_damage(unpacker);
        return input_refuse_kind(file, "a zip or unitypackage", unpacker->error);
    }
    buffer_put_u32(unpacker->reply, 0);
    return read_entries(unpacker) && (!is_gzip || gzip_finish(archive) || refuse_damage(unpacker)) &&
           write_names(unpacker);
}

static bool read_within_memory(Unpacker *unpacker) {
    jmp_buf escape;
    unpacker->arena = (Arena){.limit = limits.child_memory, .escape = &escape};
    bool unpacked;
    if (setjmp(escape))
        unpacked = error_out_of_memory(unpacker->error);
    else
        unpacked = read_archive(unpacker);
    unpacker->arena.escape = NULL;
    return unpacked;
}

bool bundle_unpack(const File *file, Buffer *reply, Error *error) {
    Unpacker unpacker = {.file = file, .archive = archive_read_new(), .reply = reply, .error = error};
    bool unpacked = unpacker.archive ? read_within_memory(&unpacker) : error_out_of_memory(error);
    archive_read_free(unpacker.archive);
    arena_destroy(&unpacker.arena);
    return unpacked;
}

void bundle_prepare(void) {
    setlocale(LC_CTYPE, "C.UTF-8"); // libarchive gives names in the locale's encoding.
    from_code_page = iconv_open("UTF-8", "CP437");
    mbstowcs(NULL, "", 0); // This loads the locale's conversions.
}
