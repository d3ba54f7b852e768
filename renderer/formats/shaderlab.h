// What a .shader file says, apart from its HLSL. Everything here is plain data that the serving process may hold.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/buffer.h"
#include "renderer/base/file.h"

// No string is NULL unless its comment says so. Strings are in the file's own encoding, which may not be UTF-8.
typedef LIST(const char *) TextList;

typedef enum PropertyType {
    PROPERTY_FLOAT,
    PROPERTY_INT, // Holds a float, as in Unity.
    PROPERTY_INTEGER,
    PROPERTY_RANGE,
    PROPERTY_COLOR,
    PROPERTY_VECTOR,
    PROPERTY_2D, // Textures, from here on.
    PROPERTY_3D,
    PROPERTY_CUBE,
    PROPERTY_2D_ARRAY,
    PROPERTY_CUBE_ARRAY,
    PROPERTY_ANY,
    PROPERTY_TYPE_COUNT,
} PropertyType;

typedef enum PropertyFlag {
    PROPERTY_HDR = 1 << 0,
    PROPERTY_GAMMA = 1 << 1,
    PROPERTY_NORMAL = 1 << 2,
    PROPERTY_HIDDEN = 1 << 3,
    PROPERTY_NO_SCALE_OFFSET = 1 << 4,
    PROPERTY_MAIN_TEXTURE = 1 << 5,
    PROPERTY_MAIN_COLOR = 1 << 6,
    PROPERTY_PER_RENDERER = 1 << 7,
    PROPERTY_INHERITED = 1 << 8, // Declared only by a shader that UsePass or a Fallback draws with.
} PropertyFlag;

// How a property's value sets a keyword.
typedef enum KeywordDrawer { DRAWER_NONE, DRAWER_TOGGLE, DRAWER_TOGGLE_OFF, DRAWER_KEYWORD_ENUM } KeywordDrawer;

// [Enum(Off, 0, On, 1)] has the name "Enum" and four arguments, trimmed.
typedef struct PropertyAttribute {
    const char *name;
    TextList arguments;
} PropertyAttribute;

typedef struct ShaderProperty {
    const char *name, *label;
    PropertyType type;
    unsigned flags; // PropertyFlag
    float value[4]; // The default as written, with no colour conversion. A number is value[0].
    float minimum, maximum;
    const char *texture; // The default texture in lower case: "white", "bump", "" or anything else.
    LIST(PropertyAttribute) attributes;
    KeywordDrawer drawer;
    TextList keywords; // All that the drawer can set.
} ShaderProperty;

typedef LIST(ShaderProperty) ShaderPropertyList;

// Which of `property->keywords` this value turns on, or NULL. It turns the others off.
const char *shaderlab_drawer_keyword(const ShaderProperty *property, float value);
// Pointers to the properties in order of name, or NULL when memory runs out.
ShaderProperty **shaderlab_sort_properties(const ShaderPropertyList *properties, Arena *arena);
// Keeps the first property of each name, in order. False when memory runs out.
bool shaderlab_drop_repeats(ShaderPropertyList *properties, Arena *arena);
// "Float", "Range", "2D"...
const char *shaderlab_type_name(PropertyType type);

typedef struct ShaderTag {
    const char *name, *value;
    uint32_t line;
} ShaderTag;
typedef LIST(ShaderTag) ShaderTagList;

// The tag of this name in any letter case, and just its value. When there is none, the value is "".
ShaderTag shaderlab_find_tag(const ShaderTagList *tags, const char *name);
const char *shaderlab_tag(const ShaderTagList *tags, const char *name);

// Render state, numbered as Unity's enumerations are, since that is what a property holds.
typedef enum StateField {
    STATE_CULL,
    STATE_Z_WRITE,
    STATE_Z_TEST,
    STATE_Z_CLIP,
    STATE_OFFSET_FACTOR,
    STATE_OFFSET_UNITS,
    STATE_SOURCE_COLOR,
    STATE_DESTINATION_COLOR,
    STATE_SOURCE_ALPHA,
    STATE_DESTINATION_ALPHA,
    STATE_COLOR_OPERATION,
    STATE_ALPHA_OPERATION,
    STATE_COLOR_MASK,
    STATE_ALPHA_TO_MASK,
    STATE_CONSERVATIVE,
    STATE_STENCIL_REFERENCE,
    STATE_STENCIL_READ_MASK,
    STATE_STENCIL_WRITE_MASK,
    STATE_FRONT_COMPARE,
    STATE_FRONT_PASS,
    STATE_FRONT_FAIL,
    STATE_FRONT_Z_FAIL,
    STATE_BACK_COMPARE,
    STATE_BACK_PASS,
    STATE_BACK_FAIL,
    STATE_BACK_Z_FAIL,
    STATE_FIELD_COUNT,
} StateField;

typedef struct StateValue {
    float number;
    const char *property; // When not NULL, the value is this property's, and `number` stands in if there is none.
} StateValue;

typedef enum PassKind {
    PASS_DRAW,
    PASS_GRAB, // Copies the frame into the texture `target`; "" means _GrabTexture, copied afresh each time.
    PASS_USE,  // Stands for the pass that `target` names. A loaded Shader has none left.
} PassKind;

// What a pipeline draws a pass for.
typedef enum PassRole {
    ROLE_NONE,        // Deferred, Meta and whatever else it does not draw.
    ROLE_UNLIT,       // The surface, with no promise of lights.
    ROLE_LIT,         // The surface under the main light, and whatever others the pipeline gives it at once.
    ROLE_VERTEX_LIT,  // The surface, lit by unity_LightColor, unity_LightPosition... in view space.
    ROLE_EXTRA_LIGHT, // Drawn again for each further light.
    ROLE_SHADOW_CASTER,
    ROLE_DEPTH,
    ROLE_DEPTH_NORMALS,
} PassRole;

// Whether such a pass is drawn once for an object, whatever the lights.
static inline bool role_draws_surface(PassRole role) { return role >= ROLE_UNLIT && role <= ROLE_VERTEX_LIT; }
// Whether it draws into the camera's picture.
static inline bool role_is_seen(PassRole role) { return role_draws_surface(role) || role == ROLE_EXTRA_LIGHT; }

// A variant has one keyword of each set: the first that is on, else the first. "" stands for none.
typedef TextList KeywordSet;
typedef LIST(KeywordSet) KeywordSetList;

// Something that we cannot draw. `feature` is "" when there is nothing.
typedef struct Refusal {
    const char *feature;
    uint32_t line;
    bool platform; // It only asks not to run on Direct3D 11, so it is worth trying when nothing else applies.
    // Only a pipeline sets these.
    bool foreign;  // It is meant for another one.
    bool is_final; // Unity would not go on to the Fallback.
} Refusal;

typedef struct PackageUse {
    const char *name; // Or the path of a file in it.
    uint32_t line;
} PackageUse;
typedef LIST(PackageUse) PackageList;

typedef struct ShaderPass {
    PassKind kind;
    const char *name; // In upper case.
    const char *target;
    uint32_t line;
    const char *light_mode;                           // As the tag has it, or "".
    PassRole role;                                    // In a loaded Shader, what its pipeline makes of that.
    PackageList required_packages, included_packages; // By PackageRequirements; by an #include outside any #if.
    ShaderTagList tags;
    StateValue state[STATE_FIELD_COUNT];
    KeywordSetList keyword_sets; // Those of multi_compile_fwdbase and the like too.
    bool fixed_function;         // It has no program, so one is generated.
    bool fixed_lighting;         // That program is lit.
    bool surface;                // It is one of a surface shader's.
    uint32_t program;            // Which of the file's passes this is, for the compiler.
    Refusal refusal;
} ShaderPass;

bool shaderlab_pass_declares(const ShaderPass *pass, const char *keyword);
// The keyword of the set that a variant has when these are on.
const char *shaderlab_pick_keyword(const KeywordSet *set, const char *const *keywords, size_t count);

enum { LAST_OPAQUE_QUEUE = 2500, MAX_QUEUE = 5000 };

typedef struct SubShader {
    ShaderTagList tags;
    int queue; // From the Queue tag, else 2000.
    LIST(ShaderPass) passes;
    uint32_t line;
    PackageList required_packages;
} SubShader;

typedef struct ShaderDescription {
    const char *name;
    ShaderPropertyList properties;
    LIST(SubShader) subshaders;
    const char *fallback; // "" for none.
    uint32_t fallback_line;
} ShaderDescription;

// X(ShaderLab's name, Unity's number)
// clang-format off
#define BLEND_OPERATIONS(X)                                                                                            \
    X(Add, 0) X(Sub, 1) X(RevSub, 2) X(Min, 3) X(Max, 4) X(LogicalClear, 5) X(LogicalSet, 6) X(LogicalCopy, 7)         \
    X(LogicalCopyInverted, 8) X(LogicalNoop, 9) X(LogicalInvert, 10) X(LogicalAnd, 11) X(LogicalNand, 12)              \
    X(LogicalOr, 13) X(LogicalNor, 14) X(LogicalXor, 15) X(LogicalEquiv, 16) X(LogicalAndReverse, 17)                  \
    X(LogicalAndInverted, 18) X(LogicalOrReverse, 19) X(LogicalOrInverted, 20) X(Multiply, 21) X(Screen, 22)           \
    X(Overlay, 23) X(Darken, 24) X(Lighten, 25) X(ColorDodge, 26) X(ColorBurn, 27) X(HardLight, 28) X(SoftLight, 29)   \
    X(Difference, 30) X(Exclusion, 31) X(HSLHue, 32) X(HSLSaturation, 33) X(HSLColor, 34) X(HSLLuminosity, 35)
// clang-format on

// ShaderLab's name for a BlendOp by Unity's number, or NULL.
const char *shaderlab_blend_operation_name(int number);

// A description as flat bytes. Reading trusts nothing, and the strings that it gives point into the input.
void shaderlab_write(const ShaderDescription *description, Buffer *out);
bool shaderlab_read(Reader *reader, Arena *arena, ShaderDescription *description, Error *error);
