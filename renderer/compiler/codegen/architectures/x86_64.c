// x86-64, where every reference is a 32-bit distance.
#include "renderer/compiler/codegen/architecture.h"

#include <elf.h>
#include <llvm-c/Target.h>
#include <string.h>

const char ARCHITECTURE_TRIPLE[] = "x86_64-unknown-linux-gnu";

void architecture_start_llvm(void) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
}

void architecture_write_stub(char stub[STUB_BYTES], int32_t distance) {
    static const uint8_t JUMP_THROUGH_RIP[] = {0xff, 0x25};
    distance -= sizeof JUMP_THROUGH_RIP + sizeof distance;
    memcpy(mempcpy(stub, JUMP_THROUGH_RIP, sizeof JUMP_THROUGH_RIP), &distance, sizeof distance);
}

bool architecture_relocate(char *code, uint32_t place, uint32_t type, int64_t target) {
    int32_t distance = (int32_t)(target - place);
    memcpy(code + place, &distance, sizeof distance);
    return type == R_X86_64_PC32 || type == R_X86_64_PLT32;
}
