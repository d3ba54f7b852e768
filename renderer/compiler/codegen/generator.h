// The state that the parts of the code generator share.
//
// A kernel is a loop over steps, each of which shades `lanes` lanes. A varying value is `parts` native vectors, whose
// instructions are interleaved so that one part's latency hides behind another's work. A value that is the same in
// all lanes is one scalar. Masks are vectors of all ones or zero, since processors keep those in registers as they are.
#pragma once

#include "renderer/base/cpu.h"
#include "renderer/compiler/ir/analysis.h"

#include <llvm-c/Core.h>

enum { MAX_PARTS = 4, WORD_BYTES = 4 };

// A scalar is in part[0]. A mask whose part[0] is NULL has every lane.
typedef struct Parts {
    LLVMValueRef part[MAX_PARTS];
} Parts;

// A loop over the steps of a group.
typedef struct Phase {
    LLVMBasicBlockRef head;
    LLVMValueRef entry;          // The branch to its head.
    LLVMValueRef position, lane; // A variable, and its value in this step.
    // Where each part's lanes are in this step: of port 0, and in scratch memory that has one row for each packet, a
    // sample's arguments, or its results.
    Parts inputs, outputs, waiting, arguments, results;
} Phase;

// The packets that each phase goes through. They are all of a call's, unless the kernel has several phases.
typedef struct PacketGroup {
    LLVMValueRef inputs, outputs, packets, last_packet, lanes;
} PacketGroup;

typedef struct Generated {
    Parts value;      // For a MEMO, the address of its entry.
    Parts variable;   // For a PHI, CARRY or SLOT, and a MEMO's count of visits. LLVM turns them back into SSA.
    uint32_t offset;  // In the uniform block, the scratch memory, or a MEMO's entry; in bytes.
    uint8_t channels; // Those of a SAMPLE that are read.
    bool reads_quad;  // A region with a derivative in it.

    bool is_wide;  // See phases.c.
    uint32_t rows; // Where it waits for later phases, or 0.
    Phase *phase;  // That made a varying value, and where.
    LLVMBasicBlockRef block;
    LLVMValueRef made;
} Generated;

// An open region.
typedef struct RegionFrame {
    Parts mask;  // Lanes that really run it.
    Parts reach; // Lanes whose values must be right: those, and their quads' others where a derivative needs them.
    LLVMBasicBlockRef head, exit;
    Parts remaining; // A loop's variable for the lanes still in it.
} RegionFrame;

typedef struct CodeGenerator {
    const IrProgram *program;
    Arena *arena;
    const CpuTarget *cpu;
    unsigned width, parts, lanes;
    const IrPlace *places;
    const bool *varying;
    Generated *generated;
    LIST(RegionFrame) frames;

    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder, variable_builder;
    LLVMValueRef function;
    LLVMTypeRef word, real, pointer, words, reals;
    LLVMValueRef uniforms, samplers, scratch, stop;
    bool is_phased;
    PacketGroup group;
    Phase *phase; // NULL between two.

    uint32_t table_offset;                            // In the uniform block.
    uint32_t arguments_offset, wide_arguments_offset; // In the scratch memory: the rows passed to samplers.
    uint64_t scratch_size;
    uint32_t memo_entries; // So far. The scratch memory starts with a byte for each: whether it is filled.
} CodeGenerator;

// values.c
LLVMValueRef generate_word(const CodeGenerator *generator, uint32_t bits);
LLVMValueRef generate_offset(const CodeGenerator *generator, LLVMValueRef base, uint64_t bytes);
LLVMValueRef generate_load(const CodeGenerator *generator, LLVMTypeRef type, LLVMValueRef base, uint64_t bytes);
void generate_store(const CodeGenerator *generator, LLVMValueRef value, LLVMValueRef base, uint64_t bytes);
// The same bits as integers or floats, and a constant in the shape of `like`.
LLVMValueRef generate_as_words(const CodeGenerator *generator, LLVMValueRef value);
LLVMValueRef generate_as_reals(const CodeGenerator *generator, LLVMValueRef value);
LLVMValueRef generate_splat(const CodeGenerator *generator, LLVMValueRef scalar);
LLVMValueRef generate_like(const CodeGenerator *generator, LLVMValueRef like, uint32_t bits);
// A value as vectors, or as the scalar that it is when it does not vary.
Parts generate_operand(CodeGenerator *generator, IrValue value, bool as_vectors);
unsigned generate_part_count(const CodeGenerator *generator, bool as_vectors);
LLVMValueRef generate_is_true(const CodeGenerator *generator, LLVMValueRef mask);
LLVMValueRef generate_select(const CodeGenerator *generator, LLVMValueRef mask, LLVMValueRef a, LLVMValueRef b);
// Lane i of the result is lane (i & keep) ^ flip.
LLVMValueRef generate_shuffle(const CodeGenerator *generator, LLVMValueRef vector, unsigned keep, unsigned flip);
LLVMValueRef generate_intrinsic(const CodeGenerator *generator, const char *name, LLVMTypeRef *overloads,
                                size_t overload_count, LLVMValueRef *arguments, unsigned count);
// Calls a function that is written once for each name, by `body`, for operations that take many instructions a lane.
// It takes up to three operands, and gives the type of the first.
typedef LLVMValueRef OutlinedBody(const CodeGenerator *generator, const char *name, LLVMValueRef *operands,
                                  unsigned count);
LLVMValueRef generate_outlined(const CodeGenerator *generator, const char *name, OutlinedBody *body,
                               LLVMValueRef *operands, unsigned count);
LLVMBasicBlockRef generate_block(const CodeGenerator *generator);
// Goes on in a new block, which is expected to run seldom, if `condition` holds; else at `otherwise`.
void generate_seldom(const CodeGenerator *generator, LLVMValueRef condition, LLVMBasicBlockRef otherwise);
// A stack variable, set to `initial` at the builder's position.
LLVMValueRef generate_variable(const CodeGenerator *generator, LLVMValueRef initial);
// These take such a variable, or the address of a vector.
LLVMValueRef generate_read(const CodeGenerator *generator, LLVMValueRef variable);
void generate_write(const CodeGenerator *generator, LLVMValueRef variable, LLVMValueRef value);
// Returns the offset of `bytes` more scratch memory.
uint32_t generate_scratch(CodeGenerator *generator, uint64_t bytes);

// arithmetic.c
void generate_pure(CodeGenerator *generator, IrValue at);
// memory.c: outputs, lookups, arrays and samples.
void generate_access(CodeGenerator *generator, IrValue at);
LLVMValueRef generate_channel(CodeGenerator *generator, IrValue at, unsigned part);
// control.c: branches and loops.
void generate_control(CodeGenerator *generator, IrValue at);
void generate_unless_stopped(const CodeGenerator *generator, LLVMBasicBlockRef running, LLVMBasicBlockRef stopped);
// memo.c
void generate_memo(CodeGenerator *generator, IrValue at);
void generate_memo_counters(CodeGenerator *generator);

// phases.c. The plan marks what is wide, and is false if nothing is.
bool phases_plan(const CodeGenerator *generator);
// Each does nothing if it has been done.
const Phase *phase_enter(CodeGenerator *generator);
void phase_leave(CodeGenerator *generator);
// One that is set to `initial` before the first step of the phase.
LLVMValueRef phase_variable(CodeGenerator *generator, LLVMValueRef initial);
void phase_make_rows(CodeGenerator *generator, IrValue value);
LLVMValueRef phase_row(CodeGenerator *generator, IrValue value, unsigned part);
void phase_note_birth(const CodeGenerator *generator, IrValue value);
// A varying value that is wide, or was made in an earlier phase.
LLVMValueRef phase_recall(CodeGenerator *generator, IrValue value, unsigned part);

// function.c. Fills the module. Each instruction before the body must have its `offset`.
void generate_function(CodeGenerator *generator);

// schedule.c
// For each place in the program, the instruction to generate there.
const IrValue *schedule_body(const CodeGenerator *generator);
