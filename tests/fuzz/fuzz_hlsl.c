// Any bytes are either refused with a place, or lower to IR that passes the checker. Some of those
// are then run, with and without the IR passes, and must give the same outputs.
#include "renderer/base/limits.h"
#include "tests/fuzz/fuzz.h"
#include "tests/hlsl/runner.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

// Generating code costs a hundred times as much as all that comes before it.
enum { RUN_ONE_IN = 16, LARGEST_RUN = 3000, MAX_ENTRIES = 4 };

static void require(bool condition, const Error *error) {
    if (condition) return;
    fprintf(stderr, "%d:%d: %s\n", error->place.line, error->place.column, error->message);
    abort();
}

static void stop_loops(int) { runner_stop = 1; }

static void set_deadline(long microseconds) {
    runner_stop = 0;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = stop_loops, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = microseconds}, NULL);
}

static float input_value(const Port *port, uint32_t lane) { return (float)lane * 0.375F + (float)port->component - 2; }
static float uniform_value(const Uniform *, uint32_t word) { return (float)word + 1.5F; }

// False if it met the deadline.
static bool execute(Arena *arena, IrProgram *program, unsigned passes, Outputs *outputs) {
    Error error = {};
    Stimulus stimulus = {input_value, uniform_value, runner_echo_texture, 2};
    set_deadline(300000);
    bool ran = runner_execute(arena, program, passes, cpu_level(), &stimulus, outputs, &error);
    require(ran || error.kind == ERROR_BUSY || strstr(error.message, "too "), &error);
    bool finished = ran && !runner_stop;
    set_deadline(0);
    return finished;
}

static void compare_runs(Arena *arena, IrProgram *first, IrProgram *second) {
    Outputs a, b;
    if (!execute(arena, first, IR_PASS_ALL, &a) || !execute(arena, second, 0, &b)) return;
    require(a.ports.count == b.ports.count, &(Error){.message = "the passes changed the ports"});
    for (size_t i = 0; i < 2 * a.ports.count; i++)
        require(runner_rows_equal(&a.rows[i], &b.rows[i]), &(Error){.message = "the passes changed an output"});
}

static void check_optimised(Arena *arena, IrProgram *program) {
    jmp_buf escape;
    arena->escape = &escape;
    if (!setjmp(escape)) {
        Buffer flat = {};
        Error error = {};
        program = ir_optimise(program, NULL, IR_PASS_ALL);
        arena->escape = NULL;
        ir_write(program, &flat);
        require(ir_read(&(Reader){flat.bytes, flat.bytes + flat.size}, arena, &error) || strstr(error.message, "too "),
                &error);
        buffer_destroy(&flat);
    }
    arena->escape = NULL;
}

static bool try_entry(Arena *arena, HlslUnit *unit, const char *entry, bool run) {
    Stage stage = strcmp(entry, "geom") == 0   ? STAGE_GEOMETRY
                  : strcmp(entry, "vert") == 0 ? STAGE_VERTEX
                                               : STAGE_FRAGMENT;
    Error error = {};
    IrProgram *program = hlsl_lower(unit, entry, stage, &error);
    if (!program)
        require(error.kind == ERROR_CONTENT && (error.place.line || strstr(error.message, "memory")), &error);
    else if (run && ir_size(program) < LARGEST_RUN)
        compare_runs(arena, program, hlsl_lower(unit, entry, stage, &error));
    else
        check_optimised(arena, program);
    return program;
}

// Any function may be an entry point. Which are tried depends on the text, starting from a place that its hash picks.
static bool try_entries(Arena *arena, HlslUnit *unit, const char *text, size_t size) {
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++) hash = hash * 31 + (uint8_t)text[i];
    int tried = 0;
    bool lowered = false;
    for (size_t i = 0; i < size && tried < MAX_ENTRIES; i++) {
        const char *space = text + (hash / RUN_ONE_IN + i) % size;
        char name[64], bracket;
        if (*space != ' ' ||
            sscanf(arena_copy(arena, space, strnlen(space, sizeof name)), " %63[a-zA-Z0-9_]%c", name, &bracket) != 2)
            continue;
        if (bracket == '(' && hlsl_find_function(unit, name))
            lowered |= try_entry(arena, unit, name, !tried++ && hash % RUN_ONE_IN == 0);
    }
    return lowered;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    // Lower limits reach the same refusals sooner.
    limits.macro_tokens = limits.instructions = 50000;
    limits.source = MEBI;
    Arena arena = {.limit = 1024 * MEBI};
    char *text = calloc(size + 1, 1); // On the heap, so that a read past its NUL is seen.
    if (!text) return false;
    memcpy(text, bytes, size);
    Error error = {};
    HlslUnit *unit = runner_parse(&arena, text, size, &error);
    require(unit || (error.kind == ERROR_CONTENT && error.place.line), &error);
    bool lowered = unit && try_entries(&arena, unit, text, size);
    arena_destroy(&arena);
    free(text);
    return lowered;
}
