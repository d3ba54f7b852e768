// Tells the files that we wrote, and that nobody has changed since, from all others.
//
// Each output carries its checksum in an extended attribute, or where the file system has none in a hidden file beside
// it. Copying often loses those, so a file without one is judged by its layout, which our PNGs and reports give away.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Continues a checksum, which starts from 0.
uint64_t provenance_checksum(uint64_t checksum, const void *bytes, size_t size);
bool provenance_checksum_file(const char *path, uint64_t *checksum);

// Marks a file that has been written through `descriptor`, and is to be named `path`.
void provenance_mark(int descriptor, const char *path, uint64_t checksum);
// An empty file counts as ours, as it has nothing to lose.
bool provenance_is_ours(const char *path);

// How the reports of a batch begin.
#define SHEET_HEAD                                                                                                     \
    "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\n"           \
    "<title>shadercast batch</title>\n"
#define JUNIT_HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"shadercast\" "
