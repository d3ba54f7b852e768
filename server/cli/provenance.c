// Marks on files, and the layouts that only we write.
#include "server/cli/provenance.h"

#include "renderer/base/path.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <isa-l/crc64.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ATTRIBUTE "user.shadercast"

enum { HEAD_SIZE = 2 * PATH_MAX };

uint64_t provenance_checksum(uint64_t checksum, const void *bytes, size_t size) {
    return crc64_ecma_refl(checksum, bytes, size);
}

bool provenance_checksum_file(const char *path, uint64_t *checksum) {
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    uint8_t piece[1 << 16];
    *checksum = 0;
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, file);
        *checksum = provenance_checksum(*checksum, piece, size);
    }
    return !fclose(file);
}

static bool has_bytes_at(int descriptor, off_t offset, const char *bytes, size_t size) {
    char found[32];
    return pread(descriptor, found, size, offset) == (ssize_t)size && !memcmp(found, bytes, size);
}

// Our PNG has an sRGB chunk and no other metadata, and its first frame is one chunk that declares zlib's fastest level.
static bool is_our_png(int descriptor) {
    enum { AFTER_HEADER = 33, SRGB_SIZE = 13, CONTROLS_SIZE = 20 + 38, CHUNK_OVERHEAD = 12 };
    if (!has_bytes_at(descriptor, 0, "\x89PNG", 4) || !has_bytes_at(descriptor, AFTER_HEADER, "\0\0\0\1sRGB\0", 9))
        return false;
    off_t at = AFTER_HEADER + SRGB_SIZE;
    if (has_bytes_at(descriptor, at + 4, "acTL", 4)) at += CONTROLS_SIZE;
    uint32_t size;
    if (pread(descriptor, &size, sizeof size, at) != sizeof size ||
        !has_bytes_at(descriptor, at + 4, "IDAT\x78\x01", 6))
        return false;
    at += (off_t)be32toh(size) + CHUNK_OVERHEAD;
    return has_bytes_at(descriptor, at + 4, "IEND", 4) || has_bytes_at(descriptor, at + 4, "fcTL", 4);
}

static bool is_our_report(int descriptor) {
    char head[HEAD_SIZE + 1] = {};
    if (pread(descriptor, head, HEAD_SIZE, 0) < 0) return false;
    if (!strncmp(head, SHEET_HEAD, strlen(SHEET_HEAD)) || !strncmp(head, JUNIT_HEAD, strlen(JUNIT_HEAD))) return true;
    head[strcspn(head, "\n")] = '\0';
    return !fnmatch("{*\"input\":\"*,\"status\":\"*\",\"seconds\":*", head, 0);
}

static bool has_our_layout(int descriptor) { return is_our_png(descriptor) || is_our_report(descriptor); }

static int open_side_file(const char *path, int flags) {
    const char *name = path_base_name(path);
    Path side;
    snprintf(side.text, sizeof side.text, "%.*s.%s.shadercast", (int)(name - path), path, name);
    return open(side.text, flags | O_CLOEXEC | O_NOFOLLOW, 0666);
}

void provenance_mark(int descriptor, const char *path, uint64_t checksum) {
    if (!fsetxattr(descriptor, ATTRIBUTE, &checksum, sizeof checksum, 0) || errno != ENOTSUP) return;
    int side = has_our_layout(descriptor) ? -1 : open_side_file(path, O_WRONLY | O_CREAT | O_TRUNC);
    if (side < 0) return;
    (void)!write(side, &checksum, sizeof checksum);
    close(side);
}

static bool is_unchanged(const char *path, uint64_t marked) {
    uint64_t checksum;
    return provenance_checksum_file(path, &checksum) && checksum == marked;
}

static bool is_ours(int descriptor, const char *path) {
    struct stat status;
    uint64_t marked;
    if (fstat(descriptor, &status) || !S_ISREG(status.st_mode)) return false;
    if (!status.st_size) return true;
    if (fgetxattr(descriptor, ATTRIBUTE, &marked, sizeof marked) == sizeof marked) return is_unchanged(path, marked);
    if (has_our_layout(descriptor)) return true;
    int side = open_side_file(path, O_RDONLY);
    if (side < 0) return false;
    bool is_marked = read(side, &marked, sizeof marked) == sizeof marked;
    close(side);
    return is_marked && is_unchanged(path, marked);
}

bool provenance_is_ours(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    bool ours = is_ours(descriptor, path);
    close(descriptor);
    return ours;
}
