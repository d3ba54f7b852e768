#include "renderer/import/model/obj/lines.h"

bool line_next(const char **at) {
    while (!is_line_end(**at)) ++*at;
    while (**at == '\n' || **at == '\r') ++*at;
    return **at;
}

static bool ends_word(char c) { return is_blank(c) || is_line_end(c) || c == '#' || c == '\\'; }

bool line_take(const char **at, const char *word) {
    if (!line_has_more(at)) return false;
    const char *end = *at;
    for (; *word; word++, end++)
        if (*end != *word && !(*end >= 'A' && *end <= 'Z' && *end - 'A' + 'a' == *word)) return false;
    if (ends_word(*end)) *at = end;
    return ends_word(*end);
}

int line_numbers(const char **at, float *numbers, int most) {
    int count = 0;
    for (const char *end; count < most && line_has_more(at); *at = end) {
        double number = text_number(*at, &end);
        if (end == *at || !ends_word(*end)) break;
        numbers[count++] = (float)number;
    }
    return count;
}

char *line_rest(Arena *arena, const char **at) {
    while (is_blank(**at)) ++*at;
    const char *start = *at, *end = start;
    for (; !is_line_end(**at); ++*at)
        if (!is_blank(**at)) end = *at + 1;
    return arena_copy(arena, start, (size_t)(end - start));
}
