// One model of a request, whether it came as JSON, a query string, a form or flags.
//
//     Request *request = request_create(library);
//     request_add_json / request_add_field / request_add_upload, in any order
//     request_finish(request, &error)
//
// Nothing here blocks or starts a child process, so all of it may run on the event loop. Once finished, a request never
// changes, and any number of threads may read it.
#pragma once

#include "api/files/files.h"
#include "renderer/base/arena.h"
#include "renderer/base/cache/hash.h"
#include "renderer/encode/encode.h"

#include <cjson/cJSON.h>

// What to deliver, with defaults filled in. Frame i is at `time` + `speed` * i / fps seconds: see output_frame_time.
typedef struct Output {
    Encoding encoding; // It has passed encode_check. `frames` is 0 for a live stream: `mjpeg` without a length.
    unsigned samples;
    double time, speed;
    double turn_seconds; // How long a turntable's turn lasts, in whole frames; 0 when there is none.
    bool strict;
    bool follows_clips; // It has no length of its own: see output_fit_clips.
    bool allows_empty;  // For a listing: a model that has only nodes or clips is a warning, not an error.
    bool is_sampled;    // See output_sampled.
} Output;

typedef struct RequestFields RequestFields; // See fields.h.

typedef struct Request {
    Output output;
    const RequestFields *fields;
    cJSON *document; // The same in their JSON spelling, as they were given, without `files`.
    Files *files;
    bool as_stills; // Set before finishing: each frame will be a file of its own, so any format can hold several.
    cJSON *patch;   // The patch that made it from an earlier request, or NULL.
    // Optional. With it, large textures are loaded without the mip levels that such a picture seldom reads. If one is
    // needed after all, this is set and the load or the frame fails: load it again without.
    atomic_bool *lacks_detail;
    struct RequestDraft *draft; // Private, as is the rest.
    Arena arena;
    _Atomic int references;
} Request;

// `library` supplies the files that the request does not bring, and may be NULL. NULL when memory runs out.
Request *request_create(Files *library);
Request *request_retain(Request *request);
void request_release(Request *request);

// A JSON request. `text[size]` must be a NUL. Flat fields override it, whichever comes first.
bool request_add_json(Request *request, const char *text, size_t size, Error *error);
// The same, already parsed. It takes `json`.
bool request_add_document(Request *request, cJSON *json, Error *error);
// One flat field, already percent-decoded, such as "camera.fov" and "30". The field "request" holds JSON.
bool request_add_field(Request *request, const char *name, const char *value, Error *error);
// The same, but the JSON overrides it.
bool request_add_default(Request *request, const char *name, const char *value, Error *error);
// A form part that has a filename. `field` is "file", "bundle", "request" or a flat field, which is then set to the
// file's name. It takes `content` and leaves it empty, also on failure.
bool request_add_upload(Request *request, const char *field, const char *filename, Buffer *content, Error *error);
// Checks every field and limit, and fills in `fields` and `output`. After a failure the request can only be released.
bool request_finish(Request *request, Error *error);

// In place of request_finish: takes what was added as a JSON merge patch (RFC 7396) to the finished `base`, whose files
// it shares. A new `effect`, `shader` or `mat` drops the old one, and null removes a file.
bool request_finish_patch(Request *patch, const Request *base, Error *error);
// Whether the patch that made this request named a top-level field, such as "time".
bool request_patched(const Request *request, const char *field);

// The request as JSON, for the caller to delete. With `with_files`, its own files are under `files`, as text where
// they are UTF-8 and else as data: URIs.
cJSON *request_to_json(const Request *request, bool with_files);

typedef struct RequestIdentity {
    // Lower-case hex, equal for requests that give the same pixels in the same format in this release: for an ETag.
    char tag[33];
    Hash timeless; // Equal too where only the value of `time` differs.
} RequestIdentity;
RequestIdentity request_identity(const Request *request);

double output_frame_time(const Output *output, uint64_t frame);

// Uneven, so that no period or speed that people choose looks the same at them all.
static const double OUTPUT_SAMPLE_SECONDS[] = {0.1357, 0.7549, 2.4142, 9.8696};
// An APNG of a still's scene at those times after it.
Output output_sampled(const Output *still);
