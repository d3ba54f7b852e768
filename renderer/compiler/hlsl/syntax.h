// The parsed form of a program. Names are resolved; types of expressions are left to lowering.
#pragma once

#include "renderer/compiler/hlsl/hlsl.h"
#include "renderer/compiler/hlsl/type.h"
#include "renderer/compiler/preprocess/failure.h"

// Long sums and `else if` chains are flat to their author but deep as trees, so trees may be this many times deeper
// than the limit on nesting.
enum { TREE_DEPTH_FACTOR = 8 };
enum { MAX_ARGUMENTS = 255 };

typedef struct Expression Expression;
typedef struct Statement Statement;
typedef struct Function Function;
typedef LIST(Expression *) ExpressionList;
typedef LIST(Statement *) StatementList;

typedef enum Storage : uint8_t { STORAGE_LOCAL, STORAGE_STATIC, STORAGE_UNIFORM, STORAGE_GROUP } Storage;

typedef struct Variable {
    Name *name;
    const Type *type;
    Expression *initialiser; // A parameter's default.
    Position position;
    Storage storage;
    bool assigned;    // Something may write to it after its initialiser.
    bool in_function; // Declared in a body, even if static.
    bool in, out, uniform_parameter;
    bool initialising;      // The parser is inside its initialiser.
    bool hoisted;           // A later case of its switch uses it, so it is made before the switch.
    uint8_t primitive;      // A geometry stage's input: vertices in `triangle` and its kin.
    const Statement *owner; // The switch whose body declares it, and in which case.
    size_t section;
    Linkage linkage;
    // Where it lives in the lowering under way. There is no recursion, so one binding is enough.
    struct Binding *binding;
} Variable;

typedef LIST(Variable *) VariableList;

typedef enum ExpressionKind : uint8_t {
    EXPRESSION_LITERAL,    // type, bits
    EXPRESSION_UNDECLARED, // name
    EXPRESSION_VARIABLE,   // variable
    EXPRESSION_MEMBER,     // left.name, which may be a swizzle
    EXPRESSION_INDEX,      // left[right]
    EXPRESSION_CALL,       // name(arguments) among `overloads`. Inside a method, `left` is `this`
    EXPRESSION_METHOD,     // left.name(arguments)
    EXPRESSION_CAST,       // (type)left
    EXPRESSION_CONSTRUCT,  // type(arguments)
    EXPRESSION_LIST,       // {arguments}
    EXPRESSION_UNARY,      // operation left
    EXPRESSION_BINARY,     // left operation right
    EXPRESSION_ASSIGN,     // left operation= right, where `operation` is TOKEN_ASSIGN for a plain one. Also ++left
    EXPRESSION_POSTFIX,    // The same, giving the old value
    EXPRESSION_SELECT,     // condition ? left : right
    EXPRESSION_COMMA,      // left, right
} ExpressionKind;

struct Expression {
    ExpressionKind kind;
    TokenKind operation;
    Position position;
    uint32_t height, bits;
    const Name *name;
    Expression *left, *right;
    union {
        const Type *type;
        Variable *variable;
        Function *overloads;
        Expression *condition;
    };
    ExpressionList arguments;
};

typedef enum StatementKind : uint8_t {
    STATEMENT_BLOCK,       // children
    STATEMENT_EXPRESSION,  // expression
    STATEMENT_DECLARATION, // variables
    STATEMENT_IF,          // if (expression) body else otherwise
    STATEMENT_LOOP,        // for (otherwise; expression; step) body, any of which but the body may be missing
    STATEMENT_DO,          // do body while (expression)
    STATEMENT_SWITCH,      // switch (expression) { children }, all of them cases. `variables` are declared in it
    STATEMENT_CASE,        // case expression: children. The default has no expression
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN, // expression, if any
    STATEMENT_DISCARD,
} StatementKind;

struct Statement {
    StatementKind kind;
    bool continued; // A loop that has a `continue`.
    bool returns;   // Every path through it ends in a `return`.
    Position position;
    Expression *most_rounds; // fxc stops a loop marked [unroll(n)] after n rounds.
    Expression *expression, *step;
    Statement *body, *otherwise;
    StatementList children;
    VariableList variables;
};

// What the attributes before an entry point say.
typedef struct EntryAttributes {
    uint32_t max_vertex_count, instances;
    PatchShape patch;
    bool has_domain;
    uint32_t control_points;
    const char *patch_function;
    Expression *max_factor;
} EntryAttributes;

struct Function {
    const Name *name;
    Position position;
    const Type *result;
    Linkage linkage;
    VariableList parameters;
    Variable *self; // A method's `this`.
    Statement *body;
    bool in_library;
    bool returns_early;            // It has a `return` that is not directly in its body.
    const struct Lowering *active; // The lowering that is inlining it now.
    EntryAttributes attributes;
    Function *next; // The overload declared before it.
};

// Exactly one of `variable`, `type` and `is_member` is set, or else just `space` for a namespace.
typedef struct Symbol {
    Variable *variable;
    const Type *type;
    Space *space;
    bool is_member;
    uint32_t member;
    size_t depth; // Zero outside functions.
    bool loop_variable, in_library;
    struct Symbol *shadowed;
} Symbol;

// What a name means in one space. The one for globals and locals hangs on the Name.
typedef struct Meaning {
    const Name *name;
    struct Meaning *branches[2]; // A space's meanings are a tree that forks on the bits of their names' hashes.
    Symbol *symbol;
    Symbol *rival; // A global that the library and the user both declare: that of the side which is not being parsed.
    Function *functions; // Apart from `symbol`, since fxc lets a variable share a function's name.
    const struct Intrinsic *intrinsic;
    uint8_t keyword;
    bool assumed_false;
    uint32_t qualifier;
    // Which struct a method call is on is not known while parsing, so these cover all methods of the name.
    bool is_method;
    uint64_t method_outputs; // Bit n % 64 for an `out` parameter n.
} Meaning;

struct HlslUnit {
    Arena *arena;
    Preprocessed *source;
    Failure failure;            // For the call under way.
    VariableList globals;       // And static locals, in order.
    struct Lowering *constants; // Evaluates array lengths and the like while parsing.
};

// Runs `work` with the arena's escape in place, and returns NULL if it was taken.
void *unit_attempt(HlslUnit *unit, Error *error, void *(*work)(HlslUnit *unit, void *context), void *context);
// Whether it is in our version of Unity's packages. That holds the names of many versions at once, so a shader may well
// have its own meaning for one. Then each side goes on seeing its own.
bool unit_is_library(const HlslUnit *unit, Position position);
// An array type, refused if it is too large. Zero is no length yet.
const Type *unit_array(HlslUnit *unit, Position position, const Type *element, uint64_t length);

// In that space or those it derives from. NULL if the name means nothing there.
Meaning *meaning_find(const Name *name, const Space *space);
// In exactly that space.
Meaning *meaning_make(Arena *arena, Name *name, Space *space);
// What a name means outside any space, or an empty Meaning.
const Meaning *meaning_of_text(const HlslUnit *unit, const char *text);

// The value of a whole number that must be known while parsing.
int64_t lower_constant(HlslUnit *unit, const Expression *expression);
