// Feeds an archive from a gzip file, whose checksums libarchive's own filter does not check.
#pragma once

#include "renderer/base/file.h"

#include <archive.h>

// As archive_read_open_memory. A process reads one at a time.
int gzip_open(struct archive *archive, const File *file);
// Reads on to the end of the file, where the checksum is. When that fails, the archive has the reason.
bool gzip_finish(struct archive *archive);
