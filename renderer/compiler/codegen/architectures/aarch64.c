// AArch64, where a reference is a field of an instruction. The fields are those of Arm's ELF specification.
#include "renderer/compiler/codegen/architecture.h"

#include <elf.h>
#include <llvm-c/Target.h>
#include <string.h>

const char ARCHITECTURE_TRIPLE[] = "aarch64-unknown-linux-gnu";

void architecture_start_llvm(void) {
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
}

static uint32_t field(int64_t value, int bits, int shift) { return ((uint32_t)value & ((1U << bits) - 1)) << shift; }

void architecture_write_stub(char stub[STUB_BYTES], int32_t distance) {
    enum : uint32_t { LOAD_X16_FROM_LITERAL = 0x58000010, BRANCH_TO_X16 = 0xd61f0200 };
    uint32_t instructions[] = {LOAD_X16_FROM_LITERAL | field(distance / 4, 19, 5), BRANCH_TO_X16};
    memcpy(stub, instructions, sizeof instructions);
}

// An address is its distance in blocks of 4 kB, whatever the size of a page, and then an offset in units of the access.
bool architecture_relocate(char *code, uint32_t place, uint32_t type, int64_t target) {
    int64_t blocks = (target >> 12) - (place >> 12), offset = target & 0xfff;
    uint32_t word;
    memcpy(&word, code + place, sizeof word);
    switch (type) {
    case R_AARCH64_PREL32: word = (uint32_t)(target - place); break;
    case R_AARCH64_CALL26:
    case R_AARCH64_JUMP26: word |= field((target - place) / 4, 26, 0); break;
    case R_AARCH64_ADR_PREL_PG_HI21: word |= field(blocks, 2, 29) | field(blocks >> 2, 19, 5); break;
    case R_AARCH64_ADD_ABS_LO12_NC:
    case R_AARCH64_LDST8_ABS_LO12_NC: word |= field(offset, 12, 10); break;
    case R_AARCH64_LDST16_ABS_LO12_NC: word |= field(offset / 2, 12, 10); break;
    case R_AARCH64_LDST32_ABS_LO12_NC: word |= field(offset / 4, 12, 10); break;
    case R_AARCH64_LDST64_ABS_LO12_NC: word |= field(offset / 8, 12, 10); break;
    case R_AARCH64_LDST128_ABS_LO12_NC: word |= field(offset / 16, 12, 10); break;
    default: return false;
    }
    memcpy(code + place, &word, sizeof word);
    return true;
}
