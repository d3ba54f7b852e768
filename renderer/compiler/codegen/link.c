#include "renderer/compiler/codegen/link.h"

#include "renderer/compiler/codegen/architecture.h"
#include "renderer/formats/kernel_image.h"

#include <elf.h>
#include <string.h>

// The code starts with the imports' addresses, then a stub for each that jumps through its address.
enum { ADDRESS_BYTES = 8, STUBS = IMPORT_COUNT * ADDRESS_BYTES, SECTION_ALIGNMENT = 64 };

typedef struct ObjectFile {
    const char *bytes, *names;
    const Elf64_Shdr *sections;
    const Elf64_Sym *symbols;
    size_t symbol_count;
    uint32_t *placed; // By section: where it is in the code, or 0.
} ObjectFile;

static void pad(Buffer *code, size_t size) {
    void *padding = buffer_extend(code, size);
    if (padding) memset(padding, 0, size);
}

static void add_stubs(Buffer *code) {
    pad(code, STUBS);
    for (int i = 0; i < IMPORT_COUNT; i++) {
        char stub[STUB_BYTES] = {};
        architecture_write_stub(stub, i * ADDRESS_BYTES - (STUBS + i * STUB_BYTES));
        buffer_append(code, stub, sizeof stub);
    }
}

// 0 when it is not there.
static uint32_t symbol_address(const ObjectFile *object, const Elf64_Sym *symbol) {
    static const char *const IMPORTS[] = {
#define X(name) #name,
        KERNEL_IMPORTS(X)
#undef X
    };
    if (symbol->st_shndx != SHN_UNDEF) return object->placed[symbol->st_shndx] + symbol->st_value;
    for (int i = 0; i < IMPORT_COUNT; i++)
        if (!strcmp(object->names + symbol->st_name, IMPORTS[i])) return STUBS + i * STUB_BYTES;
    return 0;
}

static bool relocate(const ObjectFile *object, const Elf64_Shdr *section, Buffer *code) {
    const Elf64_Rela *relocations = (const Elf64_Rela *)(object->bytes + section->sh_offset);
    for (size_t i = 0; i < section->sh_size / sizeof *relocations; i++) {
        uint32_t type = ELF64_R_TYPE(relocations[i].r_info),
                 place = object->placed[section->sh_info] + relocations[i].r_offset;
        uint32_t target = symbol_address(object, &object->symbols[ELF64_R_SYM(relocations[i].r_info)]);
        if (!target || !architecture_relocate(code->bytes, place, type, target + relocations[i].r_addend)) return false;
    }
    return true;
}

bool link_object(const char *bytes, Arena *arena, Buffer *code, uint32_t *entry) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
    ObjectFile object = {.bytes = bytes,
                         .sections = (const Elf64_Shdr *)(bytes + header->e_shoff),
                         .placed = ARENA_NEW(arena, uint32_t, header->e_shnum)};
    add_stubs(code);
    for (size_t i = 0; i < header->e_shnum; i++) {
        const Elf64_Shdr *section = &object.sections[i];
        if (section->sh_type == SHT_SYMTAB) {
            object.symbols = (const Elf64_Sym *)(bytes + section->sh_offset);
            object.symbol_count = section->sh_size / sizeof *object.symbols;
            object.names = bytes + object.sections[section->sh_link].sh_offset;
        }
        if (section->sh_type != SHT_PROGBITS || !(section->sh_flags & SHF_ALLOC)) continue;
        pad(code, -code->size % SECTION_ALIGNMENT);
        object.placed[i] = code->size;
        buffer_append(code, bytes + section->sh_offset, section->sh_size);
    }
    if (code->failed || !object.symbols) return false;
    for (size_t i = 0; i < header->e_shnum; i++) {
        const Elf64_Shdr *section = &object.sections[i];
        if (section->sh_type == SHT_RELA && object.placed[section->sh_info] && !relocate(&object, section, code))
            return false;
    }
    *entry = 0;
    for (size_t i = 0; i < object.symbol_count; i++)
        if (!strcmp(object.names + object.symbols[i].st_name, "kernel"))
            *entry = symbol_address(&object, &object.symbols[i]);
    return *entry;
}
