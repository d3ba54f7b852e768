#include "renderer/import/bundle/gzip.h"

#include "renderer/base/limits.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>

static struct inflate_state state;
static uint8_t block[1 << 16];

static void begin_member(const uint8_t *bytes, uint32_t size) {
    isal_inflate_init(&state);
    state.crc_flag = ISAL_GZIP;
    state.next_in = (uint8_t *)bytes;
    state.avail_in = size;
}

static la_ssize_t refuse(struct archive *archive, const char *reason) {
    archive_set_error(archive, EILSEQ, "%s", reason);
    return ARCHIVE_FATAL;
}

// A file may be several members, one after another.
static la_ssize_t read_block(struct archive *archive, void *, const void **bytes) {
    *bytes = block;
    for (;;) {
        if (state.block_state == ISAL_BLOCK_FINISH) {
            if (state.avail_in < 2 || state.next_in[0] != 0x1F || state.next_in[1] != 0x8B) return 0;
            begin_member(state.next_in, state.avail_in);
        }
        state.next_out = block;
        state.avail_out = sizeof block;
        int status = isal_inflate(&state);
        if (status != ISAL_DECOMP_OK)
            return refuse(archive,
                          status == ISAL_INCORRECT_CHECKSUM ? "its checksum does not match" : "it does not decompress");
        if (state.avail_out < sizeof block) return (la_ssize_t)(sizeof block - state.avail_out);
        if (state.block_state != ISAL_BLOCK_FINISH) return refuse(archive, "it ends too soon");
    }
}

int gzip_open(struct archive *archive, const File *file) {
    begin_member((const uint8_t *)file->bytes, file->size < UINT32_MAX ? (uint32_t)file->size : UINT32_MAX);
    return archive_read_open(archive, NULL, NULL, read_block, NULL);
}

bool gzip_finish(struct archive *archive) {
    const void *bytes;
    la_ssize_t size;
    for (uint64_t total = 0; (size = read_block(archive, NULL, &bytes)) > 0;)
        if ((total += (uint64_t)size) > limits.bundle) return !refuse(archive, "too much follows its last file");
    return !size;
}
