// A record is the C struct of a JSON object that has passed its shape. These functions walk a table of fields, so they
// serve every kind of record.
//
// A field's C type says how it is kept:
//   bool, float, double, const char *   as itself
//   int, uint32_t, an enumeration       a whole number, or the value of a choice
//   Vec2, Vec3, Vec4                    two numbers; three, or one for all three; a colour in either spelling
//   TextList                            a list of texts
//   const cJSON *                       as it was written
//   a record, or a LIST of them         an object; a list or a map
// One that was not given holds its row's `otherwise`, else zeros. Texts and JSON still belong to the document. The rest
// is in an arena, which must have an `escape`. A copy of a record shares its lists: push to them, but edit no item.
#pragma once

#include "api/request/json.h"
#include "api/request/schema.h"
#include "renderer/base/arena.h"

#define RECORD_HEAD                                                                                                    \
    const JsonPath *path; /* Its place in the request, for errors. */                                                  \
    const char *key;      /* Its name, when it is an item of a map. */                                                 \
    const cJSON *lone     /* What was written in place of an object. A text may also have set its bare field. */

// How every record begins. It is also the whole of an item that is no object, such as a weight in a map.
typedef struct Record {
    RECORD_HEAD;
} Record;
typedef LIST(Record) RecordList;

#define RECORD_MEMBER(type, name, ...) type name;
#define RECORD_FLAG(type, name, ...) bool name;
// `head` is RECORD_HEAD, or the record whose fields it shares.
#define DECLARE_RECORD(Name, head, TABLE)                                                                              \
    typedef struct Name {                                                                                              \
        head;                                                                                                          \
        TABLE(RECORD_MEMBER)                                                                                           \
        struct {                                                                                                       \
            TABLE(RECORD_FLAG)                                                                                         \
        } has;                                                                                                         \
    } Name

#define FIELD_OR(record, name, otherwise) ((record)->has.name ? (record)->name : (otherwise))
#define FIELD_SET(record, name, ...) ((record)->has.name = true, (record)->name = (__VA_ARGS__))
#define FIELD_CLEAR(record, name) ((record)->has.name = false, (record)->name = (typeof((record)->name)){})
// Its place in the request, until the end of the block.
#define FIELD_PATH(record, member) (&(JsonPath){.parent = (record)->path, .name = #member})
// Fills a zeroed record from `json`, which has passed `shape`, or is NULL for none but the defaults.
void record_read(const Shape *shape, const cJSON *json, const JsonPath *path, Arena *arena, void *record);
// The same for a lone text, which must outlive the record.
void record_read_text(const Shape *shape, const char *text, const JsonPath *path, Arena *arena, void *record);
// Lays one record over another, by merge.h's rules.
void record_overlay(const Shape *shape, void *base, const void *overlay, Arena *arena);
// The fields that it has, for the caller to delete. Reading them gives the same record.
cJSON *record_to_json(const Shape *shape, const void *record);

// The lone text of any record, or "".
const char *record_text(const void *record);
// A place in a document that lasts as long as the arena.
const JsonPath *record_path(Arena *arena, const JsonPath *parent, const char *name, size_t index);
