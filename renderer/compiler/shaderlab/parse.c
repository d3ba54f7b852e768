// The structure of a .shader file: Shader, Category, SubShader and Pass.
//
// A block starts with a copy of the state that its parent has reached, so a command applies to the passes after it.
// Tags and include blocks apply to the whole of their block wherever they stand, and a pass's include block to its
// whole SubShader, so passes are finished only once the whole file has been read.
#include "renderer/base/limits.h"
#include "renderer/compiler/shaderlab/grammar.h"
#include "renderer/compiler/text/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Scope Scope;
struct Scope {
    const Scope *parent;
    size_t depth;
    uint32_t line;
    StateValue state[STATE_FIELD_COUNT];
    FixedFunction fixed;
    const char *name;
    ShaderTagList tags;
    CodeBlockList includes;
    PackageList required_packages;
    // A pass's own:
    PassKind kind;
    const char *target;
    CodeBlock code;
    enum { CODE_NONE, CODE_CG, CODE_HLSL, CODE_GLSL } language;
    // A SubShader's own:
    LIST(Scope *) passes;
};

typedef struct Parser {
    LabLexer lexer;
    FileFinder includes;
    ShaderSource *source;
    LIST(Scope *) subshaders;
} Parser;

// ---- Reading

static Scope *open_scope(LabLexer *lexer, const Scope *parent) {
    Cursor place = lexer->token.start;
    if (!limit_check(&limits.nesting, parent->depth + 1, ERROR_CONTENT, lexer->file->name, lexer->error))
        lexer_fail(lexer, place, "too deep");
    Scope *scope = ARENA_NEW(lexer->arena, Scope, 1);
    *scope = (Scope){.parent = parent,
                     .depth = parent->depth + 1,
                     .line = place.line,
                     .fixed = parent->fixed,
                     .name = parent->name,
                     .target = ""};
    memcpy(scope->state, parent->state, sizeof scope->state);
    LIST_DETACH(scope->fixed.uniforms);
    return scope;
}

// Old shaders leave out the quotes: `Queue = Transparent+1`.
static const char *parse_tag_text(LabLexer *lexer, const char *what) {
    if (lexer->token.kind != TOKEN_WORD) return lexer_string(lexer, what);
    const char *word = lexer_word(lexer, what);
    return lexer_sees_number(lexer) ? arena_format(lexer->arena, "%s%+.0f", word, lexer_number(lexer)) : word;
}

static void parse_tags(LabLexer *lexer, Scope *scope) {
    lexer_expect(lexer, "{");
    while (!lexer_accept(lexer, "}")) {
        ShaderTag tag = {.line = lexer->token.start.line};
        tag.name = parse_tag_text(lexer, "a tag's name in quotes, or '}'");
        lexer_expect(lexer, "=");
        tag.value = parse_tag_text(lexer, "the tag's value in quotes");
        *LIST_PUSH(lexer->arena, scope->tags) = tag;
        lexer_accept(lexer, ",");
    }
}

static void parse_package_requirements(LabLexer *lexer, Scope *scope) {
    lexer_expect(lexer, "{");
    while (!lexer_accept(lexer, "}")) {
        uint32_t line = lexer->token.start.line;
        const char *name = lexer_string(lexer, "a package's name in quotes, or '}'");
        *LIST_PUSH(lexer->arena, scope->required_packages) = (PackageUse){.name = name, .line = line};
        if (lexer_accept(lexer, ":")) lexer_string(lexer, "a version in quotes");
    }
}

// One of the commands that may stand in any block.
static bool parse_shared_command(LabLexer *lexer, Scope *scope) {
    if (lexer_sees(lexer, "CGINCLUDE") || lexer_sees(lexer, "HLSLINCLUDE")) {
        CodeBlock block = parse_code_block(lexer);
        *LIST_PUSH(lexer->arena, scope->includes) = block;
    } else if (lexer_sees(lexer, "GLSLINCLUDE")) {
        parse_code_block(lexer);
    } else if (lexer_accept(lexer, "Tags")) {
        parse_tags(lexer, scope);
    } else if (lexer_accept(lexer, "Name")) {
        scope->name = change_case(lexer_string(lexer, "a name in quotes"), toupper);
    } else if (lexer_accept(lexer, "LOD")) {
        lexer_number(lexer);
    } else if (lexer_accept(lexer, "PackageRequirements")) {
        parse_package_requirements(lexer, scope);
    } else {
        return parse_state_command(lexer, scope->state) || parse_fixed_command(lexer, &scope->fixed);
    }
    return true;
}

static int next_language(const LabLexer *lexer) {
    if (lexer_sees(lexer, "CGPROGRAM")) return CODE_CG;
    if (lexer_sees(lexer, "HLSLPROGRAM")) return CODE_HLSL;
    return lexer_sees(lexer, "GLSLPROGRAM") ? CODE_GLSL : CODE_NONE;
}

static void parse_program(LabLexer *lexer, Scope *pass) {
    if (pass->language) lexer_fail(lexer, lexer->token.start, "a pass can have only one program");
    pass->language = next_language(lexer);
    pass->code = parse_code_block(lexer);
}

static void parse_pass(LabLexer *lexer, Scope *pass) {
    lexer_expect(lexer, "{");
    while (!lexer_accept(lexer, "}")) {
        if (pass->kind == PASS_GRAB && lexer->token.kind == TOKEN_STRING) {
            pass->target = lexer_string(lexer, "a texture's name");
        } else if (lexer_sees(lexer, "Program")) {
            lexer_fail(lexer, lexer->token.start, "this is a compiled shader, which is not supported: use its source");
        } else if (next_language(lexer)) {
            parse_program(lexer, pass);
        } else if (!parse_shared_command(lexer, pass)) {
            lexer_fail_expecting(lexer, "a command, CGPROGRAM or '}'");
        }
    }
}

static void parse_subshader(LabLexer *lexer, Scope *subshader) {
    static const Choice KINDS[] = {{"Pass", PASS_DRAW}, {"GrabPass", PASS_GRAB}, {"UsePass", PASS_USE}, {}};
    lexer_expect(lexer, "{");
    while (!lexer_accept(lexer, "}")) {
        if (parse_shared_command(lexer, subshader)) continue;
        Scope *pass = *LIST_PUSH(lexer->arena, subshader->passes) = open_scope(lexer, subshader);
        if (next_language(lexer)) {
            parse_program(lexer, pass);
        } else if ((pass->kind = lexer_choice(lexer, KINDS, "Pass, a command or '}'")) == PASS_USE) {
            pass->target = lexer_string(lexer, "a pass's name in quotes");
        } else {
            parse_pass(lexer, pass);
            for (size_t i = 0; i < pass->includes.count; i++)
                *LIST_PUSH(lexer->arena, subshader->includes) = pass->includes.items[i];
        }
    }
}

static void parse_fallback(LabLexer *lexer, ShaderDescription *description) {
    description->fallback_line = lexer->token.start.line;
    bool none = lexer_accept(lexer, "Off") || lexer_accept(lexer, "False");
    description->fallback = none ? "" : lexer_string(lexer, "a shader's name in quotes, or Off");
    if (!strcasecmp(description->fallback, "Off")) description->fallback = "";
    if (lexer_accept(lexer, ",")) lexer_number(lexer); // Old shaders give a number, which Unity still allows.
}

// The braces of a Shader or a Category.
static void parse_group(Parser *parser, Scope *scope) {
    LabLexer *lexer = &parser->lexer;
    lexer_expect(lexer, "{");
    while (!lexer_accept(lexer, "}")) {
        if (lexer_sees(lexer, "SubShader")) {
            Scope *subshader = *LIST_PUSH(lexer->arena, parser->subshaders) = open_scope(lexer, scope);
            lexer_advance(lexer);
            parse_subshader(lexer, subshader);
        } else if (lexer_accept(lexer, "Category")) {
            parse_group(parser, open_scope(lexer, scope));
        } else if (lexer_accept(lexer, "Properties")) {
            parse_properties(lexer, &parser->source->description.properties);
        } else if (lexer_accept(lexer, "Fallback")) {
            parse_fallback(lexer, &parser->source->description);
        } else if (lexer_accept(lexer, "CustomEditor") || lexer_accept(lexer, "CustomEditorForRenderPipeline")) {
            do lexer_string(lexer, "a class's name in quotes");
            while (lexer->token.kind == TOKEN_STRING);
        } else if (lexer_accept(lexer, "Dependency")) {
            lexer_string(lexer, "a name in quotes");
            lexer_expect(lexer, "=");
            lexer_string(lexer, "a shader's name in quotes");
        } else if (!parse_shared_command(lexer, scope)) {
            lexer_fail_expecting(lexer, "Properties, SubShader, Fallback or '}'");
        }
    }
}

static void refuse_compute_shader(LabLexer *lexer) {
    DirectiveList directives = scan_directives(lexer, lexer->file);
    for (size_t i = 0; i < directives.count; i++) {
        if (strcmp(directives.items[i].words.items[1], "kernel") != 0) continue;
        error_set(lexer->error, ERROR_CONTENT, "a compute shader is not supported");
        text_locate(lexer->file, directives.items[i].line, lexer->error);
    }
}

static void parse_shader(Parser *parser) {
    LabLexer *lexer = &parser->lexer;
    lexer_resume(lexer, cursor_at_start(lexer->file));
    if (!lexer_accept(lexer, "Shader")) {
        refuse_compute_shader(lexer);
        if (memchr(lexer->file->bytes, 0, lexer->file->size))
            lexer_fail(lexer, lexer->token.start, "this file is binary or UTF-16; a shader must be saved as UTF-8");
        lexer_fail_expecting(lexer, "'Shader', which a ShaderLab file starts with");
    }
    parser->source->description.name = lexer_string(lexer, "the shader's name in quotes");
    Scope *scope = ARENA_NEW(lexer->arena, Scope, 1);
    scope->name = "";
    state_set_defaults(scope->state);
    parse_group(parser, scope);
    if (lexer->token.kind != TOKEN_END) lexer_fail_expecting(lexer, "nothing after the shader's last '}'");
}

// ---- Finishing

// Outermost first, so that the innermost tag of a name wins.
static void gather_tags(Arena *arena, const Scope *scope, ShaderTagList *tags) {
    if (scope->parent) gather_tags(arena, scope->parent, tags);
    for (size_t i = 0; i < scope->tags.count; i++) *LIST_PUSH(arena, *tags) = scope->tags.items[i];
}

static void gather_includes(Arena *arena, const Scope *scope, CodeBlockList *blocks) {
    if (scope->parent) gather_includes(arena, scope->parent, blocks);
    for (size_t i = 0; i < scope->includes.count; i++) *LIST_PUSH(arena, *blocks) = scope->includes.items[i];
}

// "Transparent+1", "geometry - 100" or "2500". Unity takes what it does not know as Geometry.
static int queue_of(const char *tag) {
    static const Choice QUEUES[] = {
        {"Background", 1000}, {"Geometry", 2000}, {"AlphaTest", 2450}, {"Transparent", 3000}, {"Overlay", 4000},
    };
    tag += strspn(tag, " ");
    double queue = isdigit((unsigned char)*tag) ? (double)strtol(tag, NULL, 10) : 2000;
    for (size_t i = 0; i < COUNT_OF(QUEUES); i++)
        if (!strncasecmp(tag, QUEUES[i].name, strlen(QUEUES[i].name))) queue = QUEUES[i].value;
    const char *sign = strpbrk(tag, "+-");
    if (sign) queue += (*sign == '-' ? -1 : 1) * (double)strtol(sign + 1, NULL, 10);
    return queue < 0 ? 0 : queue > MAX_QUEUE ? MAX_QUEUE : (int)queue;
}

static const FixedFunction *finish_fixed_function(const ShaderPropertyList *properties, FixedFunction *fixed) {
    for (size_t stage = 0; stage < fixed->stage_count; stage++)
        for (size_t i = 0; i < properties->count; i++)
            if (!strcmp(properties->items[i].name, fixed->stages[stage].texture))
                fixed->stages[stage].type = properties->items[i].type;
    return fixed;
}

static void add_pass(Parser *parser, SubShader *subshader, ShaderPass pass, PassProgram program) {
    Arena *arena = parser->lexer.arena;
    // Authors give a GrabPass a LightMode of their own only so that a script can switch it off.
    pass.light_mode = pass.kind == PASS_GRAB ? "" : shaderlab_tag(&pass.tags, "LightMode");
    program.keyword_sets = pass.keyword_sets;
    pass.program = (uint32_t)parser->source->programs.count;
    *LIST_PUSH(arena, parser->source->programs) = program;
    *LIST_PUSH(arena, subshader->passes) = pass;
}

// Fills in what a pass's blocks say. Each call gives lists of their own.
static void read_pass(Parser *parser, Scope *scope, ShaderPass *pass, PassProgram *program) {
    Arena *arena = parser->lexer.arena;
    *pass = (ShaderPass){
        .kind = scope->kind, .name = scope->name, .target = scope->target, .line = scope->line, .refusal = {""}};
    *program = (PassProgram){.line = scope->language ? scope->code.line : scope->line,
                             .bare = scope->language == CODE_HLSL,
                             .target = DEFAULT_TARGET};
    pass->required_packages = scope->required_packages;
    memcpy(pass->state, scope->state, sizeof pass->state);
    gather_tags(arena, scope, &pass->tags);
    if (scope->kind != PASS_DRAW) return;
    if (scope->language == CODE_NONE) {
        pass->fixed_function = true;
        pass->fixed_lighting = scope->fixed.lighting;
        if (!scope->fixed.no_fog) add_pipeline_keywords(arena, pass, "multi_compile_fog");
        program->fixed = finish_fixed_function(&parser->source->description.properties, &scope->fixed);
    } else if (scope->language == CODE_GLSL) {
        refuse_pass(pass, (Refusal){"GLSLPROGRAM", scope->code.line});
    } else {
        gather_includes(arena, scope->parent, &program->blocks);
        *LIST_PUSH(arena, program->blocks) = scope->code;
        read_pragmas(&parser->lexer, parser->includes, program, pass);
    }
}

static void finish_pass(Parser *parser, SubShader *subshader, Scope *scope) {
    ShaderPass pass;
    PassProgram program;
    read_pass(parser, scope, &pass, &program);
    if (!program.surface.function.name) {
        add_pass(parser, subshader, pass, program);
        return;
    }
    for (SurfacePass kind = 0; kind < SURFACE_PASS_COUNT; kind++) {
        read_pass(parser, scope, &pass, &program);
        if (make_surface_pass(parser->lexer.arena, &program.surface, kind, &pass))
            add_pass(parser, subshader, pass, program);
    }
}

static SubShader finish_subshader(Parser *parser, const Scope *scope) {
    Arena *arena = parser->lexer.arena;
    SubShader subshader = {.line = scope->line, .required_packages = scope->required_packages};
    gather_tags(arena, scope, &subshader.tags);
    subshader.queue = queue_of(shaderlab_tag(&subshader.tags, "Queue"));
    for (size_t i = 0; i < scope->passes.count; i++) finish_pass(parser, &subshader, scope->passes.items[i]);
    return subshader;
}

static bool parse_or_escape(Parser *parser) {
    LabLexer *lexer = &parser->lexer;
    if (setjmp(lexer->escape)) return error_out_of_memory(lexer->error); // Unless a syntax error has been recorded.
    ShaderDescription *description = &parser->source->description;
    parse_shader(parser);
    shaderlab_drop_repeats(&description->properties, lexer->arena);
    for (size_t i = 0; i < parser->subshaders.count; i++) {
        SubShader subshader = finish_subshader(parser, parser->subshaders.items[i]);
        *LIST_PUSH(lexer->arena, description->subshaders) = subshader;
    }
    return true;
}

bool shaderlab_parse(const File *file, FileFinder includes, Arena *arena, ShaderSource *source, Error *error) {
    if (!limit_check(&limits.source, file->size, ERROR_CONTENT, file->name, error)) return false;
    *source = (ShaderSource){.description.fallback = ""};
    Parser parser = {{file, arena, error}, includes, source};
    jmp_buf *outer = arena->escape;
    arena->escape = &parser.lexer.escape;
    bool parsed = parse_or_escape(&parser);
    arena->escape = outer;
    return parsed;
}
