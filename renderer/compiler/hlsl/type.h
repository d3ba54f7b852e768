// HLSL's types. A value of any type is a flat run of 32-bit words: matrices row after row, members in order.
#pragma once

#include "renderer/compiler/preprocess/token.h"
#include "renderer/formats/interface.h"

enum { TYPE_MAX_WORDS = 1 << 16 }; // Four times what Direct3D allows in a constant buffer.

// In order of rank: an operator works in the later of its operands' bases. Literals rank low, so `h * 2.0` stays half.
// Half and double are float in all but the choice of overload.
typedef enum Base : uint8_t {
    BASE_BOOL,
    BASE_LITERAL_INT,
    BASE_INT,
    BASE_UINT,
    BASE_LITERAL_FLOAT,
    BASE_HALF,
    BASE_FLOAT,
    BASE_DOUBLE,
    BASE_OBJECT, // A word that is a handle, known while compiling.
} Base;

typedef enum TypeKind : uint8_t {
    TYPE_VOID,
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_LEVELS,  // `texture.mips`; or with a second word, `texture.mips[level]`. It can only be subscripted.
    TYPE_SAMPLER, // sampler2D and its kin, and SamplerState.
    TYPE_TEXTURE,

    TYPE_BUFFER,
    TYPE_STREAM,
    TYPE_PATCH,   // Only until its template arguments make it an array.
    TYPE_REFUSED, // May be declared, but not used.
} TypeKind;

// How a member, a parameter or a result joins a stage to its neighbours.
typedef struct Linkage {
    const Name *semantic;
    Interpolation interpolation;
    bool centroid;
} Linkage;

// A struct or a namespace.
typedef struct Space {
    struct Space *outer, *base;
    struct Meaning *meanings;
} Space;

bool space_derives(const Space *space, const Space *base);

typedef struct Type Type;

typedef struct Member {
    const Name *name;
    const Type *type;
    uint32_t offset;
    Linkage linkage;
    Position position;
} Member;

struct Type {
    TypeKind kind;
    Base base;
    uint8_t rows, columns; // Numbers only. A scalar is 1 by 1, and a vector is one row.
    uint32_t words;
    uint32_t length;     // An array's elements, zero until its initialiser gives them. A stream's vertices a primitive.
    uint32_t depth;      // Of arrays and structs within it.
    const Type *element; // Of an array, a texture, a buffer or a stream.
    const char *name;    // Of a struct or an object.
    LIST(Member) members;
    Space *space; // A struct's names.
    bool complete, is_interface;
    bool holds_long_array;
    enum : uint8_t { PATCH_NONE, PATCH_INPUT, PATCH_OUTPUT } patch; // An array of control points.
    struct {
        TextureShape shape;
        uint8_t axes; // Coordinates, without the layer.
        bool layered, multisampled;
    } texture;
    const char *feature; // Why it is refused.
};

// Arrays longer than this are indexed in memory, and shorter ones by choosing among their elements.
enum { SHORT_ARRAY = 4 };

extern const Type VOID_TYPE;
const Type *type_scalar(Base base);
// One column gives a scalar.
const Type *type_vector(Base base, int columns);
const Type *type_matrix(Base base, int rows, int columns);
const Type *type_rebase(const Type *type, Base base);
const Type *type_array(Arena *arena, const Type *element, uint32_t length);

static inline bool type_is_numeric(const Type *type) { return type->kind >= TYPE_SCALAR && type->kind <= TYPE_MATRIX; }
static inline bool type_is_aggregate(const Type *type) { return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT; }
static inline bool type_is_object(const Type *type) { return type->kind >= TYPE_SAMPLER; }
static inline bool type_is_unsized(const Type *type) { return type->kind == TYPE_ARRAY && !type->length; }
static inline bool type_is_incomplete(const Type *type) { return type->kind == TYPE_STRUCT && !type->complete; }
static inline bool base_is_float(Base base) { return base >= BASE_LITERAL_FLOAT && base <= BASE_DOUBLE; }
ScalarType base_scalar(Base base);

bool type_equal(const Type *a, const Type *b);
// Writes the base of each of its words.
void type_flatten(const Type *type, Base *bases);
const char *type_name(Arena *arena, const Type *type);

// What an implicit conversion costs when overloads compete.
enum { COST_RESHAPE = 1 << 8, COST_TRUNCATE = 1 << 14, COST_IMPOSSIBLE = 1 << 24 };
unsigned type_conversion_cost(const Type *from, const Type *to);
// The shape that two numeric operands are brought to, in the higher of their bases; NULL if there is none.
const Type *type_common(const Type *a, const Type *b);
