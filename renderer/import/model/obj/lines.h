// The words and lines that OBJ and MTL share. A # begins a comment, and a backslash at a line's end joins the next on.
#pragma once

#include "renderer/import/model/assemble/importer.h"

static inline bool is_line_end(char c) { return c == '\n' || c == '\r' || !c; }
static inline bool is_blank(char c) { return c == ' ' || c == '\t'; }

// Moves to the line's next word. False when it has no more.
static inline bool line_has_more(const char **at) {
    for (;; ++*at) {
        if (**at == '\\' && ((*at)[1] == '\n' || (*at)[1] == '\r'))
            *at += (*at)[1] == '\r' && (*at)[2] == '\n' ? 2 : 1;
        else if (!is_blank(**at))
            return !is_line_end(**at) && **at != '#';
    }
}

// Moves to the start of the next line. False at the text's end.
bool line_next(const char **at);
// Takes the next word if it is this one, in any letter case.
bool line_take(const char **at, const char *word);
// Takes up to `most` numbers, and returns how many there were.
int line_numbers(const char **at, float *numbers, int most);
// The rest of the line, which may hold spaces and a #, without blanks at its ends.
char *line_rest(Arena *arena, const char **at);

// mtl.c. `library` takes a material's name to the lines that describe it.
void mtl_read_library(Importer *importer, const char *names, Table *library);
void mtl_add_slot(Importer *importer, const char *name, const Table *library);
