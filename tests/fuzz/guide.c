// Joins a target to libFuzzer, and keeps most of its inputs on the far side of the first error. A refused input is run
// and checked, but nothing is bred from it. While too few are accepted, the mutations are those that keep the syntax.
#include "tests/fuzz/fuzz.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const double WANTED_SHARE = 0.6, MEMORY = 0.01;
static const char *const NUMBERS[] = {"0",     "1",     "2",          "3",          "4",    "7",    "-1",   "16",
                                      "255",   "256",   "65535",      "65536",      "0.5",  "1e-9", "1e38", "1e99",
                                      "-1e38", "99999", "2147483647", "4294967295", "-0.0", "31",   "64",   "1000"};
static const uint32_t WORDS[] = {0, 1, 2, 0x7F, 0x80, 0xFF, 0xFFFF, 0x7F800000, 0x7FC00000, 0x7FFFFFFF, 0xFFFFFFFF};

static uint64_t inputs, accepted;
static double recent_share = 1;

// Now and then, since a run may end without warning.
static void report(void) {
    static uint64_t next = 100;
    if (inputs < next) return;
    fprintf(stderr, "accepted %.0f%% of %" PRIu64 " inputs\n", 100.0 * (double)accepted / (double)inputs, inputs);
    next += next / 10;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    bool is_accepted = fuzz_input(bytes, size);
    inputs++;
    accepted += is_accepted;
    recent_share += MEMORY * (is_accepted - recent_share);
    report();
    return is_accepted ? 0 : -1;
}

typedef struct Mutant {
    uint8_t *bytes;
    size_t size, room;
} Mutant;

typedef struct Stretch {
    size_t at, size;
} Stretch;

static size_t below(size_t limit) { return (size_t)lrand48() % limit; }
static int is_word(int c) { return isalnum(c) || c == '_'; }
static int is_number(int c) { return isdigit(c) || c == '.'; }
static int is_operator(int c) { return c && strchr("+-*/%<>&|^", c); }
static int is_in_line(int c) { return c != '\n'; }

// A random run of characters of one kind, which is no part of a word. It is empty if none turns up.
static Stretch find_run(const Mutant *mutant, int (*belongs)(int)) {
    for (int tries = 0; tries < 200; tries++) {
        size_t start = below(mutant->size), end = start;
        while (end < mutant->size && belongs(mutant->bytes[end])) end++;
        while (end > start && start && belongs(mutant->bytes[start - 1])) start--;
        bool is_in_word =
            (start && is_word(mutant->bytes[start - 1])) || (end < mutant->size && is_word(mutant->bytes[end]));
        if (end > start && (!is_in_word || belongs == is_operator)) return (Stretch){start, end - start};
    }
    return (Stretch){};
}

static void replace(Mutant *mutant, Stretch old, const void *bytes, size_t size) {
    uint8_t copy[1024];
    if (size > sizeof copy || mutant->size - old.size + size > mutant->room) return;
    memcpy(copy, bytes, size);
    memmove(mutant->bytes + old.at + size, mutant->bytes + old.at + old.size, mutant->size - old.at - old.size);
    memcpy(mutant->bytes + old.at, copy, size);
    mutant->size += size - old.size;
}

static void copy_run(Mutant *mutant, int (*belongs)(int)) {
    Stretch source = find_run(mutant, belongs);
    replace(mutant, find_run(mutant, belongs), mutant->bytes + source.at, source.size);
}

static void change_number(Mutant *mutant) {
    const char *number = NUMBERS[below(sizeof NUMBERS / sizeof *NUMBERS)];
    Stretch old = find_run(mutant, is_number);
    if (old.size) replace(mutant, old, number, strlen(number));
}

// Drops a line, or repeats it there or elsewhere.
static void change_line(Mutant *mutant) {
    Stretch line = find_run(mutant, is_in_line), place = {below(2) ? line.at : find_run(mutant, is_in_line).at};
    if (below(3))
        replace(mutant, place, mutant->bytes + line.at, line.size + (line.at + line.size < mutant->size));
    else
        replace(mutant, line, "", 0);
}

// Offsets stay true, since nothing moves.
static void change_in_place(Mutant *mutant) {
    uint32_t word = below(2) ? WORDS[below(sizeof WORDS / sizeof *WORDS)] : (uint32_t)mrand48();
    size_t at = below(mutant->size), size = (size_t)1 << below(3);
    if (below(2)) word = mutant->bytes[at] + (uint32_t)below(9) - 4, size = 1;
    if (at + size <= mutant->size) memcpy(mutant->bytes + at, &word, size);
}

static void change_text(Mutant *mutant) {
    switch (below(recent_share < WANTED_SHARE - 0.1 ? 2 : 6)) {
    case 0: change_number(mutant); break;
    case 1: copy_run(mutant, below(4) ? is_number : is_operator); break;
    case 2:
    case 3: copy_run(mutant, is_word); break;
    default: change_line(mutant);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    srand48(seed);
    if (!size || (recent_share > WANTED_SHARE && below(4))) return LLVMFuzzerMutate(bytes, size, room);
    Mutant mutant = {.bytes = bytes, .size = size, .room = room};
    (memchr(bytes, '\0', size) ? change_in_place : change_text)(&mutant);
    return mutant.size;
}
