// What a program's pragmas say: its entry points, its keywords, and whether it needs something that we lack.
// Unknown pragmas are ignored, as in Unity.
#include "renderer/compiler/shaderlab/grammar.h"

#include <ctype.h>
#include <string.h>

enum { MAX_SCANNED_INCLUDES = 256 };

typedef struct PragmaReader {
    LabLexer *lexer;
    FileFinder includes;
    PassProgram *program;
    ShaderPass *pass;
    bool every_include; // Follow #include as well as #include_with_pragmas.
    TextList scanned, skipped;
} PragmaReader;

static bool equals(const char *a, const char *b) { return !strcmp(a, b); }
static bool starts_with(const char *text, const char *start) { return !strncmp(text, start, strlen(start)); }

static bool has_word(const TextList *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (equals(words->items[i], word)) return true;
    return false;
}

void refuse_pass(ShaderPass *pass, Refusal refusal) {
    if (!pass->refusal.feature[0] || pass->refusal.platform) pass->refusal = refusal;
}

// Realtime lightmaps, shadow masks, instancing and stereo are never on, so their keywords are left out.
void add_pipeline_keywords(Arena *arena, ShaderPass *pass, const char *pragma) {
    static const struct {
        const char *start, *keywords[6];
    } SETS[] = {
        {"multi_compile_fwdbase", {"DIRECTIONAL"}},
        {"multi_compile_fwdbase", {"", "LIGHTPROBE_SH"}},
        {"multi_compile_fwdbase", {"", "SHADOWS_SCREEN"}},
        {"multi_compile_fwdbase", {"", "VERTEXLIGHT_ON"}},
        {"multi_compile_fwdbase", {"", "LIGHTMAP_ON"}},
        {"multi_compile_fwdbase", {"", "DIRLIGHTMAP_COMBINED"}},
        {"multi_compile_fwdadd", {"POINT", "DIRECTIONAL", "SPOT", "POINT_COOKIE", "DIRECTIONAL_COOKIE"}},
        {"multi_compile_fwdadd_fullshadows", {"", "SHADOWS_SCREEN", "SHADOWS_DEPTH", "SHADOWS_CUBE"}},
        {"multi_compile_fwdadd_fullshadows", {"", "SHADOWS_SOFT"}},
        {"multi_compile_lightpass", {"POINT", "DIRECTIONAL", "SPOT", "POINT_COOKIE", "DIRECTIONAL_COOKIE"}},
        {"multi_compile_shadowcaster", {"SHADOWS_DEPTH", "SHADOWS_CUBE"}},
        {"multi_compile_fog", {"", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"}},
        {"multi_compile_particles", {"", "SOFTPARTICLES_ON"}},
    };
    for (size_t i = 0; i < COUNT_OF(SETS); i++) {
        if (!starts_with(pragma, SETS[i].start)) continue;
        KeywordSet *set = LIST_PUSH(arena, pass->keyword_sets);
        for (const char *const *keyword = SETS[i].keywords; *keyword; keyword++) *LIST_PUSH(arena, *set) = *keyword;
    }
}

void remove_keyword(ShaderPass *pass, const char *keyword) {
    for (size_t i = 0; i < pass->keyword_sets.count; i++) {
        KeywordSet *set = &pass->keyword_sets.items[i];
        size_t kept = 0;
        for (size_t k = 0; k < set->count; k++)
            if (!equals(set->items[k], keyword)) set->items[kept++] = set->items[k];
        set->count = kept;
    }
}

// Whether the pragma is `family`, perhaps with _local and a stage. Every stage gets the keyword, as on OpenGL.
static bool is_keyword_pragma(const char *pragma, const char *family) {
    static const char *const STAGES[] = {"", "_vertex", "_fragment", "_geometry", "_hull", "_domain", "_raytracing"};
    if (!starts_with(pragma, family)) return false;
    pragma += strlen(family);
    if (starts_with(pragma, "_local")) pragma += strlen("_local");
    for (size_t i = 0; i < COUNT_OF(STAGES); i++)
        if (equals(pragma, STAGES[i])) return true;
    return false;
}

static bool is_name(const char *text) {
    if (isdigit((unsigned char)*text)) return false;
    while (is_word_byte(*text)) text++;
    return !*text;
}

static bool read_keywords(PragmaReader *reader, const char *pragma, const TextList *arguments) {
    Arena *arena = reader->lexer->arena;
    bool branch = is_keyword_pragma(pragma, "dynamic_branch"), feature = is_keyword_pragma(pragma, "shader_feature");
    if (!branch && !feature && !is_keyword_pragma(pragma, "multi_compile")) return false;
    KeywordSet *set = LIST_PUSH(arena, reader->pass->keyword_sets);
    if (branch || (feature && arguments->count == 1)) *LIST_PUSH(arena, *set) = "";
    for (size_t i = 0; i < arguments->count; i++) {
        const char *keyword = arguments->items[i];
        if (is_name(keyword)) *LIST_PUSH(arena, *set) = keyword[strspn(keyword, "_")] ? keyword : "";
    }
    return true;
}

static void read_refusal(ShaderPass *pass, const char *pragma, const TextList *arguments, uint32_t line) {
    static const struct {
        const char *pragma, *feature;
    } LACKED[] = {
        {"kernel", "a compute shader"},
        {"raytracing", "ray tracing"},
    };
    for (size_t i = 0; i < COUNT_OF(LACKED); i++)
        if (equals(pragma, LACKED[i].pragma)) refuse_pass(pass, (Refusal){LACKED[i].feature, line});
    bool ours = has_word(arguments, "d3d11");
    if (equals(pragma, ours ? "exclude_renderers" : "only_renderers"))
        refuse_pass(pass, (Refusal){.feature = "a program for other graphics APIs", .line = line, .platform = true});
}

static void read_target(PassProgram *program, const char *version) {
    if (!isdigit((unsigned char)version[0])) return;
    int minor = version[1] == '.' && isdigit((unsigned char)version[2]) ? version[2] - '0' : 0;
    program->target = 10 * (version[0] - '0') + minor;
}

static void read_pragma(PragmaReader *reader, const Directive *directive) {
    Arena *arena = reader->lexer->arena;
    PassProgram *program = reader->program;
    const char *pragma = directive->words.items[1];
    TextList arguments = {directive->words.items + 2, directive->words.count - 2};
    if (read_keywords(reader, pragma, &arguments)) return;
    add_pipeline_keywords(arena, reader->pass, pragma);
    if (!arguments.count) return;

    static const char *const STAGES[STAGE_COUNT] = {"vertex", "hull", "domain", "geometry", "fragment"};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (equals(pragma, STAGES[stage]))
            program->entries[stage] = (NamedFunction){arguments.items[0], directive->line};
    if (equals(pragma, "target")) read_target(program, arguments.items[0]);
    if (equals(pragma, "surface")) read_surface_pragma(arena, directive, &program->surface, reader->pass);
    if (equals(pragma, "skip_variants"))
        for (size_t i = 0; i < arguments.count; i++) *LIST_PUSH(arena, reader->skipped) = arguments.items[i];
    if (starts_with(pragma, "multi_compile_fwd")) {
        if (has_word(&arguments, "noshadow")) *LIST_PUSH(arena, reader->skipped) = "SHADOWS_SCREEN";
        if (has_word(&arguments, "nolightmap")) *LIST_PUSH(arena, reader->skipped) = "LIGHTMAP_ON";
        if (has_word(&arguments, "nolightmap") || has_word(&arguments, "nodirlightmap"))
            *LIST_PUSH(arena, reader->skipped) = "DIRLIGHTMAP_COMBINED";
        if (has_word(&arguments, "novertexlight")) *LIST_PUSH(arena, reader->skipped) = "VERTEXLIGHT_ON";
    }
    read_refusal(reader->pass, pragma, &arguments, directive->line);
}

static void read_directives(PragmaReader *reader, const DirectiveList *directives, const char *from, uint32_t line);

// An include that cannot be had is left for the preprocessor to report, should it be reached.
static void read_include(PragmaReader *reader, const Directive *directive, const char *from) {
    const char *path = directive->words.items[1];
    bool followed = reader->every_include || equals(directive->words.items[0], "include_with_pragmas");
    const File *file = NULL;
    if (followed && reader->includes.find && reader->scanned.count < MAX_SCANNED_INCLUDES)
        file = reader->includes.find(reader->includes.context, FILE_BY_PATH, path, from, &(Error){});
    if (starts_with(path, "Packages/") && !directive->conditional)
        *LIST_PUSH(reader->lexer->arena, reader->pass->included_packages) =
            (PackageUse){.name = path, .line = directive->line};
    if (!file || has_word(&reader->scanned, file->name)) return;
    *LIST_PUSH(reader->lexer->arena, reader->scanned) = file->name;
    DirectiveList directives = scan_directives(reader->lexer, file);
    for (size_t i = 0; i < directives.count; i++) directives.items[i].conditional |= directive->conditional;
    read_directives(reader, &directives, file->name, directive->line);
}

// What an include says is put down to `line`, where the shader includes it.
static void read_directives(PragmaReader *reader, const DirectiveList *directives, const char *from, uint32_t line) {
    for (size_t i = 0; i < directives->count; i++) {
        Directive directive = directives->items[i];
        if (line) directive.line = line;
        if (equals(directive.words.items[0], "pragma")) {
            read_pragma(reader, &directive);
        } else {
            read_include(reader, &directive, from);
        }
    }
}

static void read_blocks(PragmaReader *reader) {
    PassProgram *program = reader->program;
    reader->pass->keyword_sets.count = 0;
    for (size_t i = 0; i < program->blocks.count; i++)
        read_directives(reader, &program->blocks.items[i].directives, reader->lexer->file->name, 0);
    for (size_t i = 0; i < reader->skipped.count; i++) remove_keyword(reader->pass, reader->skipped.items[i]);
}

static bool has_entry_points(const PassProgram *program) {
    return program->surface.function.name ||
           (program->entries[STAGE_VERTEX].name && program->entries[STAGE_FRAGMENT].name);
}

void read_pragmas(LabLexer *lexer, FileFinder includes, PassProgram *program, ShaderPass *pass) {
    read_blocks(&(PragmaReader){lexer, includes, program, pass});
    // Unity ignores the pragmas in a plain #include, so they count only for a program that is nothing without them.
    if (!has_entry_points(program))
        read_blocks(&(PragmaReader){
            .lexer = lexer, .includes = includes, .program = program, .pass = pass, .every_include = true});
    if (!has_entry_points(program)) {
        const char *what = program->entries[STAGE_VERTEX].name ? "a program with no #pragma fragment"
                                                               : "a program with no #pragma vertex";
        refuse_pass(pass, (Refusal){what, program->line});
    }
    if (program->entries[STAGE_GEOMETRY].name && program->target < 40) program->target = 40;
    if ((program->entries[STAGE_HULL].name || program->surface.tessellate) && program->target < 46)
        program->target = 46;
}
