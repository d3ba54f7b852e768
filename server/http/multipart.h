// Reads multipart/form-data as it arrives, by RFC 7578. libmicrohttpd's own reader refuses forms that ordinary clients
// send, such as .NET's with their unquoted names.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

typedef struct MultipartSink {
    // A plain field's `filename` is NULL.
    bool (*begin)(void *context, const char *name, const char *filename, Error *error);
    bool (*content)(void *context, const char *bytes, size_t size, Error *error);
    void *context;
} MultipartSink;

typedef struct Multipart {
    MultipartSink sink;
    enum { MULTIPART_PREAMBLE, MULTIPART_BOUNDARY, MULTIPART_HEADERS, MULTIPART_CONTENT, MULTIPART_EPILOGUE } place;
    Buffer delimiter, pending;
} Multipart;

// `type` is the Content-Type. Destroy it even after a failure.
bool multipart_begin(Multipart *form, const char *type, MultipartSink sink, Error *error);
bool multipart_read(Multipart *form, const char *bytes, size_t size, Error *error);
// Whether the form was whole.
bool multipart_end(const Multipart *form, Error *error);
// Takes a zeroed one.
void multipart_destroy(Multipart *form);
