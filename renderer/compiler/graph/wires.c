// The types that run along a graph's edges, how one becomes another, and constants of each.
#include "renderer/compiler/graph/translation.h"

#include <math.h>
#include <string.h>

enum { GRADIENT_KEYS = 8, GRADIENT_TIME_STEPS = 65535 };

static const struct {
    const char *name, *bare;
    const char *kinds; // Of slots and properties, each between spaces.
} TYPES[] = {
    [WIRE_UNKNOWN] = {"void", NULL, ""},
    [WIRE_FLOAT] = {"float", NULL, " Vector1 Float Boolean PropertyConnectionState "},
    [WIRE_FLOAT2] = {"float2", NULL, " Vector2 UV "},
    [WIRE_FLOAT3] = {"float3", NULL, " Vector3 ColorRGB Position Normal Tangent Bitangent ViewDirection "},
    [WIRE_FLOAT4] = {"float4", NULL, " Vector4 Color ColorRGBA ScreenPosition VertexColor "},
    [WIRE_MATRIX2] = {"float2x2", NULL, " Matrix2 "},
    [WIRE_MATRIX3] = {"float3x3", NULL, " Matrix3 "},
    [WIRE_MATRIX4] = {"float4x4", NULL, " Matrix4 "},
    [WIRE_TEXTURE_2D] = {"UnityTexture2D", "Texture2D", " Texture Texture2D Texture2DInput "},
    [WIRE_TEXTURE_ARRAY] = {"UnityTexture2DArray", "Texture2DArray", " Texture2DArray Texture2DArrayInput "},
    [WIRE_TEXTURE_3D] = {"UnityTexture3D", "Texture3D", " Texture3D Texture3DInput "},
    [WIRE_CUBEMAP] = {"UnityTextureCube", "TextureCube", " Cubemap CubemapInput "},
    [WIRE_SAMPLER] = {"UnitySamplerState", "SamplerState", " SamplerState "},
    [WIRE_GRADIENT] = {"Gradient", NULL, " Gradient GradientInput "},
    [WIRE_ANY_VECTOR] = {"void", NULL, " DynamicVector "},
    [WIRE_ANY_MATRIX] = {"void", NULL, " DynamicMatrix "},
    [WIRE_ANY] = {"void", NULL, " DynamicValue "},
};

bool is_vector(WireType type) { return type >= WIRE_FLOAT && type <= WIRE_FLOAT4; }
bool is_matrix(WireType type) { return type >= WIRE_MATRIX2 && type <= WIRE_MATRIX4; }
bool is_texture(WireType type) { return type >= WIRE_TEXTURE_2D && type <= WIRE_CUBEMAP; }
const char *wire_type_name(WireType type) { return TYPES[type].name; }
const char *bare_type_name(WireType type) { return TYPES[type].bare; }

WireType type_of_kind(const char *kind) {
    size_t length = strlen(kind);
    for (WireType type = 0; length && *kind != ' ' && type < COUNT_OF(TYPES); type++)
        for (const char *at = TYPES[type].kinds; (at = strstr(at, kind)); at++)
            if (at[-1] == ' ' && at[length] == ' ') return type;
    return WIRE_UNKNOWN;
}

// A scalar spreads. Another vector is cut short, or gains 0 for z and 1 for w.
static const char *convert_vector(Arena *arena, Wire wire, WireType type) {
    if (wire.type == WIRE_FLOAT) return arena_format(arena, "%s.%.*s", wire.code, (int)type, "xxxx");
    if (type < wire.type) return arena_format(arena, "%s.%.*s", wire.code, (int)type, "xyzw");
    return arena_format(arena, "%s(%s%s%s)", wire_type_name(type), wire.code, wire.type == WIRE_FLOAT2 ? ", 0" : "",
                        type == WIRE_FLOAT4 ? ", 1" : "");
}

Wire convert_wire(Translation *translation, const GraphNode *node, Wire wire, WireType type) {
    if (wire.type == type) return wire;
    if (is_vector(wire.type) && is_vector(type)) return (Wire){type, convert_vector(translation->arena, wire, type)};
    if (!is_matrix(wire.type) || !is_matrix(type) || wire.type < type)
        fail_at_node(translation, node, "is given a %s where it takes a %s", wire_type_name(wire.type),
                     wire_type_name(type));
    return (Wire){type, arena_format(translation->arena, "((%s)%s)", wire_type_name(type), wire.code)};
}

static void write_numbers(Translation *translation, Writing *code, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        write_text(translation, code, "%s%s", i ? ", " : "", as_number(translation, numbers[i]));
}

static const char *construct(Translation *translation, WireType type, const float *numbers, size_t count) {
    Writing code = {};
    write_numbers(translation, &code, numbers, count);
    return arena_format(translation->arena, "%s(%s)", wire_type_name(type), written(&code));
}

const char *vector_constant(Translation *translation, const float *numbers, WireType type) {
    if (type != WIRE_FLOAT) return construct(translation, type, numbers, type);
    const char *digits = as_number(translation, *numbers), *point = strpbrk(digits, ".e") ? "" : ".0";
    return arena_format(translation->arena, signbit(*numbers) ? "(%s%s)" : "%s%s", digits, point);
}

static const char *matrix_constant(Translation *translation, const cJSON *matrix, WireType type) {
    int side = 2 + (int)(type - WIRE_MATRIX2);
    float numbers[16];
    for (int i = 0; i < side * side; i++) {
        char name[] = {'e', (char)('0' + i / side), (char)('0' + i % side), '\0'};
        numbers[i] = field_number(matrix, name, i / side == i % side);
    }
    return construct(translation, type, numbers, (size_t)side * (size_t)side);
}

typedef struct GradientKeys {
    int mode, colour_count, alpha_count;
    float colours[GRADIENT_KEYS][4], alphas[GRADIENT_KEYS][4];
} GradientKeys;

static int read_listed_keys(const cJSON *list, float keys[GRADIENT_KEYS][4]) {
    int count = 0;
    EACH_FIELD(key, list)
        if (count < GRADIENT_KEYS) field_vector(key, "", keys[count++]);
    return count;
}

static GradientKeys read_node_gradient(const cJSON *json) {
    GradientKeys keys = {.mode = field_integer(json, "m_SerializableMode", 0)};
    keys.colour_count = read_listed_keys(field(json, "m_SerializableColorKeys"), keys.colours);
    keys.alpha_count = read_listed_keys(field(json, "m_SerializableAlphaKeys"), keys.alphas);
    return keys;
}

// The engine's own form, in which the nth colour and the nth alpha share a field.
static GradientKeys read_engine_gradient(Arena *arena, const cJSON *json) {
    GradientKeys keys = {.mode = field_integer(json, "m_Mode", 0),
                         .colour_count = field_integer(json, "m_NumColorKeys", 1),
                         .alpha_count = field_integer(json, "m_NumAlphaKeys", 1)};
    for (int i = 0; i < GRADIENT_KEYS; i++) {
        field_vector(json, arena_format(arena, "key%d", i), keys.colours[i]);
        keys.alphas[i][0] = keys.colours[i][3];
        keys.colours[i][3] = field_number(json, arena_format(arena, "ctime%d", i), 0) / GRADIENT_TIME_STEPS;
        keys.alphas[i][1] = field_number(json, arena_format(arena, "atime%d", i), 0) / GRADIENT_TIME_STEPS;
    }
    return keys;
}

static const char *gradient_constant(Translation *translation, const cJSON *json) {
    GradientKeys keys = field(json, "m_SerializableColorKeys")
                            ? read_node_gradient(json)
                            : read_engine_gradient(translation->arena, field(json, "m_Value"));
    Writing code = {};
    write_text(translation, &code, "NewGradient(%d, %d, %d", keys.mode, keys.colour_count, keys.alpha_count);
    for (int i = 0; i < GRADIENT_KEYS; i++)
        write_text(translation, &code, ", %s",
                   i < keys.colour_count ? vector_constant(translation, keys.colours[i], WIRE_FLOAT4) : "0");
    for (int i = 0; i < GRADIENT_KEYS; i++)
        write_text(translation, &code, ", %s",
                   i < keys.alpha_count ? vector_constant(translation, keys.alphas[i], WIRE_FLOAT2) : "0");
    write_text(translation, &code, ")");
    return written(&code);
}

static const char *sampler_constant(Translation *translation, const cJSON *json) {
    if (field(json, "m_Value.m_filter")) json = field(json, "m_Value");
    return declare_sampler(translation, field_integer(json, "m_filter", 0), field_integer(json, "m_wrap", 0),
                           field_integer(json, "m_aniso", field_integer(json, "m_anisotropic", 0)));
}

Wire stored_wire(Translation *translation, const cJSON *json, WireType type) {
    if (is_matrix(type)) return (Wire){type, matrix_constant(translation, field(json, "m_Value"), type)};
    if (is_texture(type)) return (Wire){type, declare_texture(translation, json, type)};
    if (type == WIRE_SAMPLER) return (Wire){type, sampler_constant(translation, json)};
    if (type == WIRE_GRADIENT) return (Wire){type, gradient_constant(translation, json)};
    float numbers[4];
    field_vector(json, "m_Value", numbers);
    return (Wire){type, vector_constant(translation, numbers, type)};
}
