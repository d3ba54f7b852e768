// What ShaderLab and HLSL have in common as text. A NUL must stand at or after `end`.
#pragma once

#include "renderer/base/file.h"

// Whether a backslash carries a // comment on to the next line.
typedef enum CommentRule { COMMENT_OF_SHADERLAB, COMMENT_OF_HLSL } CommentRule;

// Where the comment at `at` ends, or `at` if there is none. One that ends with its line leaves the line's end.
const char *text_skip_comment(const char *at, const char *end, CommentRule rule);
// The length of a backslash that joins two lines, with the line end; else zero.
size_t text_continuation(const char *at);
// The length of a byte order mark or of a space that is not ASCII, as pasted from web pages; else zero.
size_t text_wide_blank(const char *at);
// Places the error at the first word of a line, unless it has a place. Returns false.
bool text_locate(const File *file, uint32_t line, Error *error);
