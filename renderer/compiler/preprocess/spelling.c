#include "renderer/compiler/preprocess/spelling.h"

#include "renderer/compiler/preprocess/lexer.h"
#include "renderer/compiler/text/text.h"

#include <string.h>

static void list_words(const File *file, Arena *arena, Buffer *words) {
    Lexer lexer = {
        .names = names_create(arena), .at = file->bytes, .end = file->bytes + file->size, .origin = file->bytes};
    buffer_put_text(words, "");
    while (lexer_next_line(&lexer)) {
        size_t known = lexer.names->count;
        Token token = lexer_next(&lexer);
        if (token.kind == TOKEN_NAME && lexer.names->count > known) buffer_put_text(words, token.name->text);
    }
}

bool spelling_list_words(const File *file, Arena *arena, Buffer *words) {
    jmp_buf escape, *outer = arena->escape;
    arena->escape = &escape;
    if (setjmp(escape)) {
        arena->escape = outer;
        return false;
    }
    list_words(file, arena, words);
    arena->escape = outer;
    return true;
}

void spelling_first_string(const char *text, size_t size, Buffer *string) {
    const char *at = text, *end = text + size;
    while (at < end && *at != '"') {
        const char *after = text_skip_comment(at, end, COMMENT_OF_SHADERLAB);
        at = after > at ? after : at + 1;
    }
    const char *close = at < end ? memchr(at + 1, '"', (size_t)(end - at - 1)) : NULL;
    if (close) buffer_append(string, at + 1, strcspn(at + 1, "\"\n"));
}
