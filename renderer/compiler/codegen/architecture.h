// All that the code generator knows of a processor family. One file under architectures/ is built.
#pragma once

#include <stdint.h>

enum { STUB_BYTES = 8 };

extern const char ARCHITECTURE_TRIPLE[];
void architecture_start_llvm(void);
// Writes code that jumps to the address stored `distance` bytes from the stub's start.
void architecture_write_stub(char stub[STUB_BYTES], int32_t distance);
// Applies an ELF relocation at `place` in `code`, which will start a page. False for a type that it does not know.
bool architecture_relocate(char *code, uint32_t place, uint32_t type, int64_t target);
