// Lattice reuse. In procedural noise most work depends only on floor(p) and uniforms, and so is the same for one
// packet as for the one before it.
//
// A value is *steady* when it is a rounding (a comparison rounds to true or false), a loop counter, or made from steady
// and per-draw values alone. Within each stretch of straight code, connected steady values form a group, whose other
// operands are its keys. A group that costs clearly more than comparing its keys becomes a MEMO. That is exact: every
// operand that can change is a key.
//
// One rounding may depend on another group's result, as in domain warping. A value's *level* counts the roundings on
// the way to it, and a group keeps to one level, so no group needs its own result.
#include "renderer/compiler/ir/analysis.h"
#include "renderer/compiler/ir/passes.h"

enum { MEMO_OVERHEAD = 8, KEY_COST = 3, RESULT_COST = 2, MAX_KEYS = 16 };
enum { ENTRIES_PER_LOOP = 16, MOST_VECTOR_ENTRIES = 64 };

typedef struct LatticeNode {
    bool steady, is_member, escapes, placed;
    uint32_t level;
    IrValue stretch; // The first instruction of its stretch.
    IrValue leader;  // Towards the group's first member.
    IrValue next;    // The group's next member.
    IrValue recall;  // What stands for it after its MEMO.
    IrValue key_of;  // The group that last counted it as a key.
    // On the first member:
    IrValue last;
    bool is_memo;
} LatticeNode;

typedef struct Lattice {
    IrProgram *program;
    const IrPlace *places;
    const bool *varying;
    LatticeNode *nodes;
    LIST(IrValue) order, pending;
} Lattice;

static bool is_per_draw(const IrProgram *program, IrValue value) {
    return value < program->body && ir_operation(program, value) != IR_INPUT;
}

static bool is_rounding(uint32_t operation) {
    return operation == IR_FLOOR || operation == IR_CEIL || operation == IR_TRUNC || operation == IR_ROUND ||
           operation == IR_FLOAT_TO_INT || operation == IR_FLOAT_TO_UINT || operation == IR_FLT || operation == IR_FLE;
}

static IrValue leader_of(LatticeNode *nodes, IrValue value) {
    while (nodes[value].leader != value) value = nodes[value].leader = nodes[nodes[value].leader].leader;
    return value;
}

static void unite(LatticeNode *nodes, IrValue a, IrValue b) {
    a = leader_of(nodes, a);
    b = leader_of(nodes, b);
    nodes[a > b ? a : b].leader = a > b ? b : a;
}

// x - frac(x) is how some noise spells floor(x).
static bool is_spelled_floor(const IrProgram *program, const IrInstruction *instruction) {
    if (instruction->operation != IR_FSUB) return false;
    const IrInstruction *fraction = ir_at(program, instruction->operands[1]);
    return fraction->operation == IR_FSUB && fraction->operands[0] == instruction->operands[0] &&
           ir_operation(program, fraction->operands[1]) == IR_FLOOR;
}

static void classify(Lattice *lattice, IrValue at) {
    const IrProgram *program = lattice->program;
    const IrInstruction *instruction = ir_at(program, at);
    LatticeNode *nodes = lattice->nodes, *node = &nodes[at];
    bool movable = ir_has(program, at, IR_MOVABLE), from_steady = movable;
    node->stretch = movable && at > program->body && ir_has(program, at - 1, IR_MOVABLE) ? nodes[at - 1].stretch : at;
    node->leader = at;
    for (int k = 0; k < 3; k++) {
        IrValue operand = instruction->operands[k];
        from_steady &= is_per_draw(program, operand) || nodes[operand].steady;
        if (nodes[operand].level > node->level) node->level = nodes[operand].level;
    }
    bool starts = !from_steady && (is_rounding(instruction->operation) || is_spelled_floor(program, instruction));
    node->level += starts;
    node->steady = from_steady || starts || !lattice->varying[at];
    node->is_member = from_steady;
    for (int k = 0; from_steady && k < 3; k++) {
        IrValue operand = instruction->operands[k];
        const LatticeNode *other = &nodes[operand];
        bool alike = other->level == node->level && lattice->varying[operand] == lattice->varying[at];
        // Only values can be keys or results, so a sample is never parted from its arguments or its channels.
        if (other->is_member && other->stretch == node->stretch && (alike || !ir_has(program, operand, IR_GIVES)))
            unite(nodes, at, operand);
    }
}

static bool is_in_group(Lattice *lattice, IrValue value, IrValue group) {
    return lattice->nodes[value].is_member && leader_of(lattice->nodes, value) == group;
}

// Members with the same keys share one MEMO even where they do not touch, like the four corners of a noise cell.
static void unite_by_keys(Lattice *lattice, IrValue at) {
    LatticeNode *nodes = lattice->nodes;
    for (int k = 0; k < 3; k++) {
        IrValue key = ir_at(lattice->program, at)->operands[k];
        if (is_per_draw(lattice->program, key) || is_in_group(lattice, key, leader_of(nodes, at))) continue;
        if (lattice->varying[key] != lattice->varying[at] || nodes[key].level != nodes[at].level) continue;
        IrValue sibling = nodes[key].key_of;
        if (sibling && nodes[sibling].stretch == nodes[at].stretch) unite(nodes, at, sibling);
        nodes[key].key_of = at;
    }
}

static void link_members(Lattice *lattice) {
    const IrProgram *program = lattice->program;
    LatticeNode *nodes = lattice->nodes;
    for (IrValue at = program->body; at < program->code.count; at++) {
        IrValue group = nodes[at].is_member ? leader_of(nodes, at) : 0;
        if (group && group != at) nodes[nodes[group].last].next = at;
        if (group) nodes[group].last = at;
        for (int k = 0; k < 3; k++) {
            IrValue operand = ir_at(program, at)->operands[k];
            nodes[operand].escapes |= !is_in_group(lattice, operand, group);
            nodes[operand].key_of = 0;
        }
    }
}

// Lists a group's keys, and returns their number; more than MAX_KEYS means too many.
static size_t find_keys(Lattice *lattice, IrValue group, IrValue keys[MAX_KEYS]) {
    size_t count = 0;
    for (IrValue member = group; member; member = lattice->nodes[member].next)
        for (int k = 0; k < 3; k++) {
            IrValue operand = ir_at(lattice->program, member)->operands[k];
            if (is_per_draw(lattice->program, operand) || is_in_group(lattice, operand, group)) continue;
            size_t seen = 0;
            while (seen < count && keys[seen] != operand) seen++;
            if (seen < count) continue;
            if (count == MAX_KEYS || !ir_has(lattice->program, operand, IR_GIVES)) return MAX_KEYS + 1;
            keys[count++] = operand;
        }
    return count;
}

static bool pays(Lattice *lattice, IrValue group) {
    IrValue keys[MAX_KEYS];
    size_t key_count = find_keys(lattice, group, keys), work = 0, overhead = MEMO_OVERHEAD + KEY_COST * key_count;
    for (IrValue member = group; member; member = lattice->nodes[member].next) {
        work += ir_cost(lattice->program, member);
        if (!lattice->nodes[member].escapes) continue;
        if (!ir_has(lattice->program, member, IR_GIVES)) return false;
        overhead += RESULT_COST;
    }
    // Scalar keys are compared by the integer units, which vector code leaves idle.
    if (!lattice->varying[group]) overhead /= 2;
    return key_count <= MAX_KEYS && work > overhead;
}

// Inside loops a MEMO keeps an entry for each round. Those of scalars are small, and every packet finds them unchanged.
static uint32_t entry_count(const Lattice *lattice, IrValue at) {
    uint32_t entries = 1, most = lattice->varying[at] ? MOST_VECTOR_ENTRIES : IR_MAX_MEMO_ENTRIES;
    uint32_t per_loop = lattice->varying[at] ? ENTRIES_PER_LOOP : most;
    while ((at = lattice->places[at].region) && entries < most)
        if (ir_operation(lattice->program, at) == IR_LOOP) entries *= per_loop;
    return entries < most ? entries : most;
}

static IrValue recalled(const Lattice *lattice, IrValue value) {
    return lattice->nodes[value].recall ? lattice->nodes[value].recall : value;
}

static IrValue add(Lattice *lattice, IrInstruction instruction) {
    return *LIST_PUSH(lattice->program->arena, lattice->order) = ir_append(lattice->program, instruction);
}

static void place(Lattice *lattice, IrValue at) {
    IrValue *operands = ir_at(lattice->program, at)->operands;
    for (int k = 0; k < 3; k++) operands[k] = recalled(lattice, operands[k]);
    *LIST_PUSH(lattice->program->arena, lattice->order) = at;
    lattice->nodes[at].placed = true;
}

static void place_memo(Lattice *lattice, IrValue group, const IrValue *keys, size_t key_count) {
    LatticeNode *nodes = lattice->nodes;
    IrValue list = 0;
    for (size_t i = 0; i < key_count; i++)
        list = add(lattice, (IrInstruction){IR_ARGUMENT, {recalled(lattice, keys[i]), list}});
    add(lattice, (IrInstruction){IR_MEMO, {list}, entry_count(lattice, group)});
    for (IrValue member = group; member; member = nodes[member].next) place(lattice, member);
    IrValue keep = lattice->program->code.count;
    for (IrValue member = group; member; member = nodes[member].next)
        if (nodes[member].escapes) add(lattice, (IrInstruction){IR_KEEP, {member}});
    add(lattice, (IrInstruction){IR_END_MEMO});
    for (IrValue member = group; member; member = nodes[member].next)
        if (nodes[member].escapes) nodes[member].recall = add(lattice, (IrInstruction){IR_RECALL, {keep++}});
}

// Places an instruction, or its whole MEMO, after whatever it still waits for. False if that goes round in a circle.
static bool schedule(Lattice *lattice, IrValue wanted, size_t original_count) {
    LatticeNode *nodes = lattice->nodes;
    *LIST_PUSH(lattice->program->arena, lattice->pending) = wanted;
    while (lattice->pending.count) {
        if (lattice->pending.count > original_count) return false;
        IrValue at = lattice->pending.items[lattice->pending.count - 1], group = leader_of(nodes, at), needs[MAX_KEYS];
        size_t count = 3, ready = 0;
        if (nodes[at].placed) {
            lattice->pending.count--;
            continue;
        }
        if (nodes[group].is_memo)
            count = find_keys(lattice, group, needs);
        else
            for (int k = 0; k < 3; k++) needs[k] = ir_at(lattice->program, at)->operands[k];
        while (ready < count && nodes[needs[ready]].placed) ready++;
        if (ready < count)
            *LIST_PUSH(lattice->program->arena, lattice->pending) = needs[ready];
        else if (nodes[group].is_memo)
            place_memo(lattice, group, needs, count);
        else
            place(lattice, at);
    }
    return true;
}

void ir_reuse_lattice(IrProgram *program) {
    // Only fragments arrive next to their neighbours.
    if (program->interface.stage != STAGE_FRAGMENT) return;
    Arena *arena = program->arena;
    size_t count = program->code.count;
    IrProgram changed = *program;
    changed.code.items = (IrInstruction *)arena_copy(arena, program->code.items, count * sizeof(IrInstruction));
    changed.code.capacity = count;
    Lattice lattice = {
        .program = &changed, .places = ir_find_places(program, arena), .nodes = ARENA_NEW(arena, LatticeNode, count)};
    lattice.varying = ir_find_varying(program, lattice.places, arena);
    LatticeNode *nodes = lattice.nodes;

    for (IrValue at = program->body; at < count; at++) classify(&lattice, at);
    for (IrValue at = program->body; at < count; at++)
        if (nodes[at].is_member) unite_by_keys(&lattice, at);
    link_members(&lattice);
    for (IrValue at = program->body; at < count; at++)
        nodes[at].is_memo = nodes[at].is_member && nodes[at].leader == at && pays(&lattice, at);

    nodes[0].placed = true;
    for (IrValue at = 1; at < program->body; at++) place(&lattice, at);
    for (IrValue at = program->body; at < count; at++)
        if (!schedule(&lattice, at, count)) return;
    ir_reorder(&changed, lattice.order.items, lattice.order.count, program->body - 1);
    *program = changed;
}
