// A recursive-descent parser. It resolves names as it goes, since HLSL cannot be parsed without knowing which are
// types.
#pragma once

#include "renderer/compiler/hlsl/syntax.h"

#define KEYWORDS(X)                                                                                                    \
    X(BREAK, "break")                                                                                                  \
    X(CASE, "case")                                                                                                    \
    X(CBUFFER, "cbuffer")                                                                                              \
    X(CLASS, "class")                                                                                                  \
    X(CONTINUE, "continue")                                                                                            \
    X(DEFAULT, "default")                                                                                              \
    X(DISCARD, "discard")                                                                                              \
    X(DO, "do")                                                                                                        \
    X(ELSE, "else")                                                                                                    \
    X(FALSE, "false")                                                                                                  \
    X(FOR, "for")                                                                                                      \
    X(IF, "if")                                                                                                        \
    X(INTERFACE, "interface")                                                                                          \
    X(NAMESPACE, "namespace")                                                                                          \
    X(RETURN, "return")                                                                                                \
    X(STRUCT, "struct")                                                                                                \
    X(SWITCH, "switch")                                                                                                \
    X(TBUFFER, "tbuffer")                                                                                              \
    X(TRUE, "true")                                                                                                    \
    X(TYPEDEF, "typedef")                                                                                              \
    X(WHILE, "while")

typedef enum HlslKeyword {
    KEYWORD_NONE,
#define X(name, spelling) KEYWORD_##name,
    KEYWORDS(X)
#undef X
} HlslKeyword;

// Words before a type. They are not reserved: `sample` and `point` are common names for variables.
typedef enum Qualifier {
    QUALIFIER_IGNORED = 1 << 0,
    QUALIFIER_IN = 1 << 1,
    QUALIFIER_OUT = 1 << 2,
    QUALIFIER_STATIC = 1 << 3,
    QUALIFIER_UNIFORM = 1 << 4,
    QUALIFIER_GROUP_SHARED = 1 << 5,
    QUALIFIER_UNSIGNED = 1 << 6,
    QUALIFIER_FLAT = 1 << 7,
    QUALIFIER_NO_PERSPECTIVE = 1 << 8,
    QUALIFIER_CENTROID = 1 << 9,
    QUALIFIER_PRIMITIVE = 1 << 10, // Multiplied by the primitive's number of vertices.
} Qualifier;

// A method's body is parsed once its struct is complete.
typedef struct DeferredBody {
    Function *function;
    const Token *start;
} DeferredBody;

// Where in a function the parser is.
typedef struct Context {
    Function *function;
    Statement *loop, *breakable;
    size_t depth;        // The scope of the function's body.
    size_t switch_depth; // The scope of the body of `breakable`, if that is a switch.
} Context;

typedef struct HlslParser {
    HlslUnit *unit;
    Arena *arena;
    const Token *at;
    size_t nesting;
    size_t depth; // Of scopes within a function.
    LIST(Meaning *) locals;
    Space *space;
    Context context;
    LIST(DeferredBody) deferred;
    LIST(Meaning *) contested; // Those that have a `rival`.
    bool in_struct, in_loop_header, in_library;
} HlslParser;

// What stands before the names in a declaration.
typedef struct Specifier {
    unsigned qualifiers;
    const Type *type;
    EntryAttributes attributes;
    Expression *unroll; // From an attribute too.
} Specifier;

// vocabulary.c
void vocabulary_install(HlslUnit *unit);

// parser.c
bool parser_take(HlslParser *parser, TokenKind kind);
Token parser_expect(HlslParser *parser, TokenKind kind);
[[noreturn]] void parser_expected(HlslParser *parser, const char *what);
HlslKeyword parser_keyword(const HlslParser *parser);
bool parser_take_keyword(HlslParser *parser, HlslKeyword keyword);
// Skips from an opening bracket of any kind to just after the one that closes it.
void parser_skip_group(HlslParser *parser);
void parser_descend(HlslParser *parser);
void parser_ascend(HlslParser *parser);
size_t parser_open_scope(HlslParser *parser);
void parser_close_scope(HlslParser *parser, size_t mark);
// Declares a name in the innermost scope, or outside functions in the current space.
Symbol *parser_declare(HlslParser *parser, Token name, Symbol symbol);
// Before each global declaration: notes whose code it is, the library's or the user's.
void parser_take_side(HlslParser *parser);
// Reads a name, with any `Space::` before it, and finds what it means here.
typedef struct Reference {
    Token name;
    const Symbol *symbol;
    Function *functions;
} Reference;
Reference parser_reference(HlslParser *parser);

// parse_attribute.c
void parse_attributes(HlslParser *parser, Specifier *specifier);

// parse_type.c
bool parser_at_type(HlslParser *parser);
// A constant from 1 to `most`.
uint32_t parse_count(HlslParser *parser, TokenKind weakest, const char *what, int64_t most);
Specifier parse_specifier(HlslParser *parser);
const Type *parse_dimensions(HlslParser *parser, const Type *element);
// Reads what may follow a declared name: a semantic, a register, annotations.
Linkage parse_linkage(HlslParser *parser, unsigned qualifiers);

// parse_declaration.c
void parse_global(HlslParser *parser);
void parse_typedef(HlslParser *parser);
// Reads the names after a specifier, and their `;`.
void parse_variables(HlslParser *parser, Specifier specifier, VariableList *variables);
bool parser_at_function(const HlslParser *parser);
void parse_function(HlslParser *parser, Specifier specifier, const Type *owner);
void parse_body(HlslParser *parser, Function *function);

// parse_statement.c
Statement *parse_block(HlslParser *parser);

// parse_expression.c
Expression *parse_expression(HlslParser *parser);
// An expression with no comma outside brackets, or a list in braces.
Expression *parse_assignment(HlslParser *parser);
// Evaluates an integer whose operators bind at least as tightly as `weakest`.
int64_t parse_constant(HlslParser *parser, TokenKind weakest);
