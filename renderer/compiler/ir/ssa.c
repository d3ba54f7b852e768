// Makes SSA by running the source program symbolically.
//
// Each word of a variable is a cell that holds the value last stored in it. A branch runs both arms and merges the
// cells that they changed. A jump only raises its label's flag, which is a cell too: while a flag may be up, the rest
// of the region runs under "if not", or leaves by a BREAK when it stands directly in a loop. A loop whose end is
// decided by constants is unrolled by running it again. Variables that turn out to be indexed at run time move to
// memory, and the whole is done once more.
#include "renderer/compiler/ir/analysis.h"
#include "renderer/compiler/ir/emitter.h"
#include "renderer/compiler/ir/optimise.h"
#include "renderer/compiler/ir/passes.h"
#include "renderer/formats/evaluate.h"

#include <string.h>

enum {
    MAX_SELECTED_WORDS = 4, // Up to this length, a run-time index is a chain of selects.
    MAX_UNROLLED_ROUNDS = 32,
    // Unrolling costs compile time, so it is given less room once the program is large.
    UNROLL_ROOM = 1400,
    TIGHT_UNROLL_ROOM = 160,
    LARGE_PROGRAM = 6000,
};

typedef struct Cell {
    IrValue value; // 0 stands for the constant zero.
    IrValue owner; // Its DECLARE, LOOP or BLOCK in the source.
    uint32_t stamp, slot;
} Cell;

typedef struct Change {
    uint32_t cell;
    IrValue before;
} Change;

// A cell at a point where paths join.
typedef struct Join {
    uint32_t cell;
    IrValue first, second;
} Join;

// What is known of one source instruction.
typedef struct Note {
    IrValue value;
    uint32_t first_cell;
    uint32_t table;  // One more than where this variable's contents were last put in the table.
    bool in_memory;  // A variable.
    bool must_move;  // A variable that is not in memory yet.
    bool stays_loop; // Unrolling it has failed.
} Note;

// The loop whose body is being run, with no branch in between.
typedef struct Loop {
    size_t labels; // How many labels were open inside it, its own being the last.
    size_t joins, join_count;
    bool has_ended; // Every lane has left.
} Loop;

typedef struct SsaWalk {
    const IrProgram *source;
    const IrPlace *places;
    Note *notes;
    Cell *cells;
    LIST(Change) changes;
    LIST(Join) joins;
    LIST(uint32_t) labels; // The flags of the open labels, outermost first.
    IrEmitter out;
    uint32_t stamp, depth;
    size_t unroll_limit; // While unrolling is being tried, the size at which it has failed.
    bool unrolls, must_repeat;
} SsaWalk;

static void walk_range(SsaWalk *walk, IrValue from, IrValue to, Loop *loop);

static IrValue emit(SsaWalk *walk, uint32_t operation, IrValue a, IrValue b, IrValue c) {
    return ir_emit(&walk->out, (IrInstruction){operation, {a, b, c}});
}

static IrValue zero_for_none(SsaWalk *walk, IrValue value) { return value ? value : ir_word(walk->out.program, 0); }

static IrValue translate(SsaWalk *walk, IrValue value) {
    if (ir_has(walk->source, value, IR_LEAF)) return ir_leaf(walk->out.program, *ir_at(walk->source, value));
    return walk->notes[value].value;
}

static IrValue read_cell(SsaWalk *walk, uint32_t cell) { return zero_for_none(walk, walk->cells[cell].value); }

static void write_cell(SsaWalk *walk, uint32_t cell, IrValue value) {
    uint32_t bits;
    if (ir_is_constant(walk->out.program, value, &bits) && !bits) value = 0;
    if (walk->cells[cell].value == value) return;
    *LIST_PUSH(walk->source->arena, walk->changes) = (Change){cell, walk->cells[cell].value};
    walk->cells[cell].value = value;
}

static void undo_changes(SsaWalk *walk, size_t mark) {
    while (walk->changes.count > mark) {
        Change change = walk->changes.items[--walk->changes.count];
        walk->cells[change.cell].value = change.before;
    }
}

// The join for a cell among those added since the stamp was changed. A new one starts from `value` on both sides.
static Join *join_for(SsaWalk *walk, uint32_t number, IrValue value) {
    Cell *cell = &walk->cells[number];
    if (cell->stamp != walk->stamp) {
        cell->stamp = walk->stamp;
        cell->slot = walk->joins.count;
        *LIST_PUSH(walk->source->arena, walk->joins) = (Join){number, value, value};
    }
    return &walk->joins.items[cell->slot];
}

// Variables

static void move_to_memory(SsaWalk *walk, IrValue variable) {
    walk->must_repeat = walk->notes[variable].must_move = true;
}

static IrValue read_table(SsaWalk *walk, IrValue variable, IrValue index) {
    IrProgram *program = walk->out.program;
    Note *note = &walk->notes[variable];
    uint32_t length = ir_at(walk->source, variable)->immediate, start = program->table.count;
    for (uint32_t i = 0; i < length; i++)
        if (!ir_is_constant(program, read_cell(walk, note->first_cell + i),
                            LIST_PUSH(program->arena, program->table))) {
            program->table.count = start;
            return 0;
        }
    const uint32_t *words = program->table.items;
    if (note->table && !memcmp(words + note->table - 1, words + start, length * sizeof *words))
        program->table.count = start;
    else
        note->table = start + 1;
    return ir_emit(&walk->out, (IrInstruction){IR_TABLE_AT, {index}, note->table - 1, length});
}

static IrValue is_below(SsaWalk *walk, IrValue index, uint32_t bound) {
    return emit(walk, IR_ILT, index, ir_word(walk->out.program, bound), 0);
}

static IrValue get(SsaWalk *walk, IrValue variable, IrValue index) {
    const Note *note = &walk->notes[variable];
    uint32_t length = ir_at(walk->source, variable)->immediate, word;
    if (note->in_memory) return emit(walk, IR_GET, note->value, index, 0);
    if (ir_is_constant(walk->out.program, index, &word))
        return read_cell(walk, note->first_cell + ir_clamp_index(word, length));
    if (length > MAX_SELECTED_WORDS) {
        IrValue found = note->must_move ? 0 : read_table(walk, variable, index);
        if (!found) move_to_memory(walk, variable);
        return found ? found : index;
    }
    IrValue value = read_cell(walk, note->first_cell + length - 1);
    for (uint32_t i = length - 1; i > 0; i--)
        value = emit(walk, IR_SELECT, is_below(walk, index, i), read_cell(walk, note->first_cell + i - 1), value);
    return value;
}

static void set(SsaWalk *walk, IrValue variable, IrValue index, IrValue value) {
    IrProgram *program = walk->out.program;
    const Note *note = &walk->notes[variable];
    uint32_t length = ir_at(walk->source, variable)->immediate, word;
    if (note->in_memory) {
        emit(walk, IR_SET, note->value, index, value);
    } else if (ir_is_constant(program, index, &word)) {
        write_cell(walk, note->first_cell + ir_clamp_index(word, length), value);
    } else if (length > MAX_SELECTED_WORDS) {
        move_to_memory(walk, variable);
    } else {
        index =
            emit(walk, IR_IMIN, emit(walk, IR_IMAX, index, ir_word(program, 0), 0), ir_word(program, length - 1), 0);
        for (uint32_t i = 0; i < length; i++) {
            IrValue here = emit(walk, IR_IEQ, index, ir_word(program, i), 0);
            write_cell(walk, note->first_cell + i,
                       emit(walk, IR_SELECT, here, value, read_cell(walk, note->first_cell + i)));
        }
    }
}

static void declare(SsaWalk *walk, IrValue variable) {
    Note *note = &walk->notes[variable];
    const IrInstruction *declaration = ir_at(walk->source, variable);
    if (note->in_memory)
        note->value = ir_emit(&walk->out, *declaration);
    else
        for (uint32_t i = 0; i < declaration->immediate; i++) write_cell(walk, note->first_cell + i, 0);
}

// Branches

static bool is_handover(const SsaWalk *walk, uint32_t cell) {
    return ir_at(walk->source, walk->cells[cell].owner)->detail == IR_HANDOVER;
}

// Runs one arm, records in the joins from `first_join` on what it left in the cells made before it, and undoes it.
static void walk_arm(SsaWalk *walk, IrValue from, IrValue to, size_t first_join, bool is_second) {
    size_t mark = walk->changes.count;
    walk_range(walk, from, to, NULL);
    walk->stamp++;
    for (size_t i = first_join; i < walk->joins.count; i++) {
        Cell *cell = &walk->cells[walk->joins.items[i].cell];
        cell->stamp = walk->stamp;
        cell->slot = i;
    }
    for (size_t i = mark; i < walk->changes.count; i++) {
        Change change = walk->changes.items[i];
        const Cell *cell = &walk->cells[change.cell];
        if (cell->owner >= from) continue;
        Join *join = join_for(walk, change.cell, change.before);
        *(is_second ? &join->second : &join->first) = cell->value;
    }
    undo_changes(walk, mark);
}

// The first arm is [from, middle) and the second (middle, to).
static void walk_branch(SsaWalk *walk, IrValue condition, IrValue from, IrValue middle, IrValue to) {
    size_t first_join = walk->joins.count;
    emit(walk, IR_IF, condition, 0, 0);
    walk_arm(walk, from, middle, first_join, false);
    emit(walk, IR_ELSE, 0, 0, 0);
    walk_arm(walk, middle + 1, to, first_join, true);
    emit(walk, IR_END_IF, 0, 0, 0);

    // PHIs must come first. Values from before the branch need only a select, which may let the branch go.
    // What is handed over keeps its PHI, so that work for it alone can sink into the arm.
    for (int selects = 0; selects < 2; selects++)
        for (size_t i = first_join; i < walk->joins.count; i++) {
            Join join = walk->joins.items[i];
            IrValue a = zero_for_none(walk, join.first), b = zero_for_none(walk, join.second);
            bool are_visible = ir_is_visible(&walk->out, a) && ir_is_visible(&walk->out, b);
            if (selects != (are_visible && !is_handover(walk, join.cell))) continue;
            write_cell(walk, join.cell, a == b ? a : emit(walk, selects ? IR_SELECT : IR_PHI, condition, a, b));
        }
    walk->joins.count = first_join;
}

static void walk_if(SsaWalk *walk, IrValue at, Loop *loop) {
    IrValue condition = translate(walk, ir_at(walk->source, at)->operands[0]);
    IrValue middle = walk->places[at].partner, end = walk->places[middle].partner;
    uint32_t known;
    if (!ir_is_constant(walk->out.program, condition, &known))
        walk_branch(walk, condition, at + 1, middle, end);
    else if (known)
        walk_range(walk, at + 1, middle, loop);
    else
        walk_range(walk, middle + 1, end, loop);
}

// Jumps

// Whether any of the first `count` open labels has been jumped to; 0 when surely not.
static IrValue jumped(SsaWalk *walk, size_t count) {
    IrValue any = 0;
    for (size_t i = 0; i < count; i++) {
        IrValue flag = walk->cells[walk->labels.items[i]].value;
        if (ir_is_constant(walk->out.program, flag, NULL)) return flag;
        if (flag) any = any ? emit(walk, IR_OR, any, flag, 0) : flag;
    }
    return any;
}

static void open_label(SsaWalk *walk, IrValue marker) {
    *LIST_PUSH(walk->source->arena, walk->labels) = walk->notes[marker].first_cell;
}

static void close_label(SsaWalk *walk) { write_cell(walk, walk->labels.items[--walk->labels.count], 0); }

// Runs [from, to) for the lanes that have not jumped. Their flags are known to be down, which keeps them constant.
static void walk_unless(SsaWalk *walk, IrValue skipping, IrValue from, IrValue to) {
    size_t saved = walk->joins.count;
    for (size_t i = 0; i < walk->labels.count; i++) {
        uint32_t flag = walk->labels.items[i];
        if (!walk->cells[flag].value) continue;
        *LIST_PUSH(walk->source->arena, walk->joins) = (Join){flag, walk->cells[flag].value};
        write_cell(walk, flag, 0);
    }
    walk_branch(walk, emit(walk, IR_NOT, skipping, 0, 0), from, to, to);
    while (walk->joins.count > saved) {
        Join join = walk->joins.items[--walk->joins.count];
        IrValue now = walk->cells[join.cell].value;
        write_cell(walk, join.cell, now ? emit(walk, IR_OR, join.first, now, 0) : join.first);
    }
}

// Loops. A loop's joins hold each cell's SLOT first and its CARRY second.

static void break_if_jumped(SsaWalk *walk, Loop *loop) {
    IrValue leaving = jumped(walk, loop->labels);
    if (!leaving) return;
    emit(walk, IR_BREAK, leaving, 0, 0);
    for (size_t i = 0; i < loop->join_count; i++) {
        Join join = walk->joins.items[loop->joins + i];
        emit(walk, IR_CAPTURE, join.first, read_cell(walk, join.cell), 0);
    }
    for (size_t i = 0; i < loop->labels; i++) write_cell(walk, walk->labels.items[i], 0);
    loop->has_ended = ir_is_constant(walk->out.program, leaving, NULL);
}

// Adds a join for each cell from before the loop that the loop may change.
static void find_changed_cells(SsaWalk *walk, IrValue start) {
    const IrProgram *source = walk->source;
    walk->stamp++;
    for (IrValue at = start + 1; at < walk->places[start].partner; at++) {
        const IrInstruction *instruction = ir_at(source, at);
        if (instruction->operation == IR_JUMP && instruction->immediate < start)
            join_for(walk, walk->notes[instruction->immediate].first_cell, 0);
        IrValue variable = instruction->operands[0];
        if (instruction->operation != IR_SET || variable > start || walk->notes[variable].in_memory) continue;
        uint32_t first = walk->notes[variable].first_cell, length = ir_at(source, variable)->immediate, word;
        if (ir_is_constant(source, instruction->operands[1], &word))
            join_for(walk, first + ir_clamp_index(word, length), 0);
        else
            for (uint32_t i = 0; i < length; i++) join_for(walk, first + i, 0);
    }
}

// Flags and handovers are written only by lanes that are leaving.
static bool is_carried(const SsaWalk *walk, uint32_t cell) {
    return ir_operation(walk->source, walk->cells[cell].owner) == IR_DECLARE && !is_handover(walk, cell);
}

static void walk_loop(SsaWalk *walk, IrValue start) {
    Loop loop = {walk->labels.count, walk->joins.count};
    find_changed_cells(walk, start);
    loop.join_count = walk->joins.count - loop.joins;
    size_t end = walk->joins.count, mark = walk->changes.count;

    for (size_t i = loop.joins; i < end; i++) walk->joins.items[i].first = emit(walk, IR_SLOT, 0, 0, 0);
    emit(walk, IR_LOOP, 0, 0, 0);
    for (size_t i = loop.joins; i < end; i++) {
        Join *join = &walk->joins.items[i];
        if (!is_carried(walk, join->cell)) continue;
        join->second = emit(walk, IR_CARRY, read_cell(walk, join->cell), 0, 0);
        write_cell(walk, join->cell, join->second);
    }
    walk_range(walk, start + 1, walk->places[start].partner, &loop);
    for (size_t i = loop.joins; i < end; i++) {
        Join join = walk->joins.items[i];
        if (join.second) emit(walk, IR_NEXT, join.second, read_cell(walk, join.cell), 0);
    }
    emit(walk, IR_END_LOOP, 0, 0, 0);

    undo_changes(walk, mark);
    for (size_t i = loop.joins; i < end; i++)
        write_cell(walk, walk->joins.items[i].cell, emit(walk, IR_RESULT, walk->joins.items[i].first, 0, 0));
    walk->joins.count = loop.joins;
}

static bool unrolling_failed(const SsaWalk *walk) { return walk->out.program->code.count > walk->unroll_limit; }

static bool unroll(SsaWalk *walk, IrValue start) {
    if (!walk->unrolls || walk->notes[start].stays_loop) return false;
    size_t size = walk->out.program->code.count, mark = walk->changes.count, outer_limit = walk->unroll_limit;
    walk->unroll_limit = size + (size < LARGE_PROGRAM ? UNROLL_ROOM : TIGHT_UNROLL_ROOM);
    IrValue leaving = 0;
    for (int round = 0; round <= MAX_UNROLLED_ROUNDS && !leaving && !unrolling_failed(walk); round++) {
        walk_range(walk, start + 1, walk->places[start].partner, NULL);
        leaving = jumped(walk, walk->labels.count);
    }
    bool unrolled = !unrolling_failed(walk) && ir_is_constant(walk->out.program, leaving, NULL);
    walk->unroll_limit = outer_limit;
    if (unrolled) return true;
    undo_changes(walk, mark);
    ir_emit_rewind(&walk->out, size);
    walk->notes[start].stays_loop = true;
    return false;
}

// The walk

static IrValue copy_instruction(SsaWalk *walk, IrValue at) {
    IrInstruction instruction = *ir_at(walk->source, at);
    IrValue variable = instruction.operands[0], *operands = instruction.operands;
    for (int k = 0; k < 3; k++) operands[k] = translate(walk, operands[k]);
    uint32_t word;
    if (instruction.operation == IR_GET) return get(walk, variable, operands[1]);
    if (instruction.operation == IR_UNIFORM_AT && ir_is_constant(walk->out.program, operands[0], &word))
        return ir_uniform_word(walk->out.program, instruction.immediate, word);
    if (instruction.operation != IR_SET) return ir_emit(&walk->out, instruction);
    set(walk, variable, operands[1], operands[2]);
    return 0;
}

// Runs a jump or a whole region, and returns its last instruction.
static IrValue walk_control(SsaWalk *walk, IrValue at, Loop *loop) {
    const IrInstruction *instruction = ir_at(walk->source, at);
    IrValue end = walk->places[at].partner;
    if (instruction->operation == IR_JUMP) {
        write_cell(walk, walk->notes[instruction->immediate].first_cell, ir_bool(walk->out.program, true));
        return at;
    }
    if (instruction->operation == IR_IF) {
        walk_if(walk, at, loop);
        return walk->places[end].partner;
    }
    open_label(walk, at);
    if (instruction->operation == IR_BLOCK)
        walk_range(walk, at + 1, end, loop);
    else if (!unroll(walk, at))
        walk_loop(walk, at);
    close_label(walk);
    return end;
}

static void walk_range(SsaWalk *walk, IrValue from, IrValue to, Loop *loop) {
    if (++walk->depth > IR_MAX_DEPTH) longjmp(*walk->source->arena->escape, 1);
    for (IrValue at = from; at < to && !unrolling_failed(walk); at++) {
        uint32_t operation = ir_operation(walk->source, at);
        if (operation == IR_DECLARE) {
            declare(walk, at);
        } else if (operation == IR_JUMP || ir_has(walk->source, at, IR_OPENS)) {
            at = walk_control(walk, at, loop);
            if (loop && !loop->has_ended) break_if_jumped(walk, loop);
            if (loop && loop->has_ended) break;
            IrValue skipping = jumped(walk, walk->labels.count);
            if (!skipping) continue;
            if (!ir_is_constant(walk->out.program, skipping, NULL)) walk_unless(walk, skipping, at + 1, to);
            if (loop) break_if_jumped(walk, loop);
            break;
        } else if (!ir_has(walk->source, at, IR_LEAF)) {
            walk->notes[at].value = copy_instruction(walk, at);
        }
    }
    walk->depth--;
}

static uint32_t cell_count(const IrProgram *source, IrValue at) {
    uint32_t operation = ir_operation(source, at);
    return operation == IR_DECLARE ? ir_at(source, at)->immediate : operation == IR_LOOP || operation == IR_BLOCK;
}

static Cell *make_cells(const IrProgram *source, Note *notes) {
    size_t total = 0;
    for (IrValue at = 1; at < source->code.count; at++) total += cell_count(source, at);
    Cell *cells = ARENA_NEW(source->arena, Cell, total);
    uint32_t next = 0;
    for (IrValue at = 1; at < source->code.count; at++) {
        notes[at].first_cell = next;
        for (uint32_t i = cell_count(source, at); i; i--) cells[next++].owner = at;
    }
    return cells;
}

IrProgram *ir_make_ssa(const IrProgram *source, unsigned passes) {
    SsaWalk walk = {.source = source,
                    .places = ir_find_places(source, source->arena),
                    .notes = ARENA_NEW(source->arena, Note, source->code.count),
                    .unroll_limit = SIZE_MAX,
                    .unrolls = passes & IR_PASS_UNROLL};
    walk.cells = make_cells(source, walk.notes);
    IrProgram *program = ir_create(source->arena, source->interface.stage);
    program->interface = source->interface;
    walk.out = (IrEmitter){program, passes & IR_PASS_FOLD};
    do {
        undo_changes(&walk, 0);
        ir_emit_rewind(&walk.out, 1);
        program->table.count = 0;
        for (IrValue at = 1; at < source->code.count; at++) {
            walk.notes[at].in_memory = walk.notes[at].must_move;
            walk.notes[at].table = 0;
        }
        walk.must_repeat = false;
        walk_range(&walk, 1, source->code.count, NULL);
    } while (walk.must_repeat);
    return program;
}
