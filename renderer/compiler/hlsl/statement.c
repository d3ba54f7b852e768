// Statements, as the IR's structured control flow.
//
// A statement is in `tail` position when its function ends right after it. A `return` there needs no jump, and what
// follows `if (c) return` becomes its else arm to get there. Code with no jumps can be turned into selects.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/lowering.h"

// Past this depth, early returns jump instead of nesting further.
enum { TAIL_NESTING = 64 };

typedef struct Sequence {
    Statement *const *items;
    size_t count;
} Sequence;

static void lower_statement(Lowering *lowering, const Statement *statement, bool tail);
static void lower_sequence(Lowering *lowering, Sequence sequence, bool tail);
static void lower_if(Lowering *lowering, const Statement *statement, Sequence rest, bool tail);

static IrValue lower_condition(Lowering *lowering, const Expression *expression) {
    lowering->position = expression->position;
    return value_to_scalar(lowering, lower_value(lowering, expression), BASE_BOOL);
}

static void jump(Lowering *lowering, IrLabel label) {
    ir_jump(lowering->ir, label);
    lowering->unreachable = true;
}

static void jump_if(Lowering *lowering, IrValue condition, IrLabel label) {
    ir_if(lowering->ir, condition);
    ir_jump(lowering->ir, label);
    ir_end_if(lowering->ir);
}

static bool guards_rest(const Lowering *lowering, const Statement *statement, bool tail) {
    return tail && statement->kind == STATEMENT_IF && statement->body->returns && lowering->depth < TAIL_NESTING;
}

static void lower_else(Lowering *lowering, const Statement *otherwise, Sequence rest, bool tail) {
    if (otherwise && guards_rest(lowering, otherwise, tail)) return lower_if(lowering, otherwise, rest, tail);
    if (otherwise) lower_statement(lowering, otherwise, tail && !rest.count);
    lower_sequence(lowering, rest, tail);
}

// `rest` follows the else arm. There is some only when the first arm always returns.
static void lower_if(Lowering *lowering, const Statement *statement, Sequence rest, bool tail) {
    IrValue condition = lower_condition(lowering, statement->expression);
    lower_descend(lowering, statement->position);
    uint32_t known;
    if (!ir_is_constant(lowering->ir, condition, &known)) {
        ir_if(lowering->ir, condition);
        lower_statement(lowering, statement->body, tail);
        bool first_ends = lowering->unreachable;
        lowering->unreachable = false;
        if (statement->otherwise || rest.count) {
            ir_else(lowering->ir);
            lower_else(lowering, statement->otherwise, rest, tail);
        }
        ir_end_if(lowering->ir);
        lowering->unreachable &= first_ends;
    } else if (known) {
        lower_statement(lowering, statement->body, tail);
    } else {
        lower_else(lowering, statement->otherwise, rest, tail);
    }
    lower_ascend(lowering);
}

static void lower_sequence(Lowering *lowering, Sequence sequence, bool tail) {
    while (sequence.count && !lowering->unreachable) {
        const Statement *statement = *sequence.items++;
        sequence.count--;
        if (guards_rest(lowering, statement, tail)) return lower_if(lowering, statement, sequence, tail);
        lower_statement(lowering, statement, tail && !sequence.count);
    }
}

static void test_loop(Lowering *lowering, const Statement *loop, IrLabel label) {
    if (!loop->expression) return;
    jump_if(lowering, unary(lowering->ir, IR_NOT, lower_condition(lowering, loop->expression)), label);
}

static void count_round(Lowering *lowering, IrVariable rounds, uint32_t most, IrLabel label) {
    IrProgram *ir = lowering->ir;
    IrValue first = ir_word(ir, 0), done = ir_get(ir, rounds, first);
    jump_if(lowering, with_word(ir, IR_IEQ, done, most), label);
    ir_set(ir, rounds, first, with_word(ir, IR_IADD, done, 1));
}

static void lower_loop(Lowering *lowering, const Statement *loop) {
    IrProgram *ir = lowering->ir;
    CallFrame *frame = lowering->frame, outer = *frame;
    if (loop->otherwise) lower_statement(lowering, loop->otherwise, false);
    lowering->loops++;
    uint32_t most = 0;
    if (loop->most_rounds)
        ir_is_constant(ir, value_to_scalar(lowering, lower_value(lowering, loop->most_rounds), BASE_UINT), &most);
    IrVariable rounds = most ? ir_variable(ir, 1) : 0;
    frame->break_label = ir_loop(ir);
    if (rounds) count_round(lowering, rounds, most, frame->break_label);
    if (loop->kind != STATEMENT_DO) test_loop(lowering, loop, frame->break_label);
    if (loop->continued) frame->continue_label = ir_block(ir);
    lower_statement(lowering, loop->body, false);
    if (loop->continued) ir_end_block(ir);
    if (loop->continued || !lowering->unreachable) {
        lowering->unreachable = false;
        if (loop->step) lower_expression(lowering, loop->step);
        if (loop->kind == STATEMENT_DO) test_loop(lowering, loop, frame->break_label);
    }
    ir_end_loop(ir);
    lowering->unreachable = false;
    lowering->loops--;
    frame->break_label = outer.break_label;
    frame->continue_label = outer.continue_label;
}

// Whether each case matches. The default matches when no other does.
static IrValue *match_cases(Lowering *lowering, const Statement *statement) {
    IrProgram *ir = lowering->ir;
    IrValue selector = value_to_scalar(lowering, lower_value(lowering, statement->expression), BASE_INT);
    IrValue *matches = ARENA_NEW(lowering->arena, IrValue, statement->children.count), any = ir_bool(ir, false);
    for (size_t i = 0; i < statement->children.count; i++) {
        const Expression *label = statement->children.items[i]->expression;
        if (!label) continue;
        matches[i] = binary(ir, IR_IEQ, selector, value_to_scalar(lowering, lower_value(lowering, label), BASE_INT));
        any = binary(ir, IR_OR, any, matches[i]);
    }
    for (size_t i = 0; i < statement->children.count; i++)
        if (!matches[i]) matches[i] = unary(ir, IR_NOT, any);
    return matches;
}

// Runs a case's statements but for a `break` that ends them, and says whether there was one.
static bool lower_case_body(Lowering *lowering, StatementList body) {
    if (!body.count) return false;
    const Statement *last = body.items[body.count - 1];
    lower_sequence(lowering, (Sequence){body.items, body.count - 1}, false);
    if (lowering->unreachable || last->kind == STATEMENT_BREAK) return true;
    if (last->kind == STATEMENT_BLOCK) return lower_case_body(lowering, last->children);
    lower_statement(lowering, last, false);
    return lowering->unreachable;
}

// Each case is an `if`. Cases exclude each other unless one falls through, so a final `break` needs no jump.
static void lower_switch(Lowering *lowering, const Statement *statement) {
    IrProgram *ir = lowering->ir;
    IrLabel outer = lowering->frame->break_label;
    for (size_t i = 0; i < statement->variables.count; i++) variable_hoist(lowering, statement->variables.items[i]);
    IrValue *matches = match_cases(lowering, statement), falling = 0;
    lowering->frame->break_label = ir_block(ir);
    for (size_t i = 0; i < statement->children.count; i++) {
        StatementList body = statement->children.items[i]->children;
        IrValue taken = falling = falling ? binary(ir, IR_OR, falling, matches[i]) : matches[i];
        uint32_t known = 0;
        if (!body.count || (ir_is_constant(ir, taken, &known) && !known)) continue;
        ir_if(ir, taken);
        if (lower_case_body(lowering, body)) falling = 0;
        ir_end_if(ir);
        lowering->unreachable = false;
    }
    ir_end_block(ir);
    lowering->frame->break_label = outer;
}

static void lower_return(Lowering *lowering, const Statement *statement, bool tail) {
    CallFrame *frame = lowering->frame;
    const Type *type = frame->function->result;
    if (type->kind == TYPE_VOID) {
        if (statement->expression) lower_expression(lowering, statement->expression);
    } else if (!statement->expression) {
        LOWER_FAIL(lowering, "'%s' must return a value", frame->function->name->text);
    } else if (frame->early) {
        place_store(lowering, frame->result, lower_initialiser(lowering, statement->expression, type));
    } else {
        frame->result = place_of(lower_initialiser(lowering, statement->expression, type));
    }
    if (frame->early && !tail) ir_jump(lowering->ir, frame->exit);
    lowering->unreachable = true;
}

// A discarded pixel runs on, as its quad's derivatives need. In a loop it stops, since that may be the only way out.
void lower_discard(Lowering *lowering, IrValue condition) {
    if (lowering->stage != STAGE_FRAGMENT) return;
    IrProgram *ir = lowering->ir;
    IrValue first = ir_word(ir, 0);
    lowering->discards = true;
    ir_set(ir, lowering->discarded, first, binary(ir, IR_OR, ir_get(ir, lowering->discarded, first), condition));
    if (lowering->loops) jump_if(lowering, condition, lowering->end);
}

static void lower_statement(Lowering *lowering, const Statement *statement, bool tail) {
    if (statement->kind == STATEMENT_IF) return lower_if(lowering, statement, (Sequence){}, tail);
    lower_descend(lowering, statement->position);
    switch (statement->kind) {
    case STATEMENT_EXPRESSION: lower_expression(lowering, statement->expression); break;
    case STATEMENT_DECLARATION:
        for (size_t i = 0; i < statement->variables.count; i++)
            variable_declare(lowering, statement->variables.items[i]);
        break;
    case STATEMENT_LOOP:
    case STATEMENT_DO: lower_loop(lowering, statement); break;
    case STATEMENT_SWITCH: lower_switch(lowering, statement); break;
    case STATEMENT_BREAK: jump(lowering, lowering->frame->break_label); break;
    case STATEMENT_CONTINUE: jump(lowering, lowering->frame->continue_label); break;
    case STATEMENT_RETURN: lower_return(lowering, statement, tail); break;
    case STATEMENT_DISCARD: lower_discard(lowering, ir_bool(lowering->ir, true)); break;
    default: lower_sequence(lowering, (Sequence){statement->children.items, statement->children.count}, tail); break;
    }
    lower_ascend(lowering);
}

Value lower_body(Lowering *lowering, const Function *function) {
    CallFrame frame = {.function = function, .early = function->returns_early}, *outer = lowering->frame;
    lowering->frame = &frame;
    if (frame.early) {
        frame.result = place_variable(lowering, function->result);
        frame.exit = ir_block(lowering->ir);
    }
    lower_statement(lowering, function->body, true);
    if (frame.early) ir_end_block(lowering->ir);
    lowering->unreachable = false;
    lowering->frame = outer;
    if (frame.result.type) return place_load(lowering, frame.result);
    if (function->result->kind != TYPE_VOID)
        fail_at(lowering->unit->failure, function->position, "'%s' must return a value", function->name->text);
    return value_new(lowering, &VOID_TYPE);
}
