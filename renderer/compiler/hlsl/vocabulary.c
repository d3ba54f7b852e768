// The words that the language comes with: keywords, qualifiers and built-in types.
#include "renderer/compiler/hlsl/intrinsic.h"
#include "renderer/compiler/hlsl/parser.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    unsigned bits;
} QUALIFIERS[] = {
    {"in", QUALIFIER_IN},
    {"out", QUALIFIER_OUT},
    {"inout", QUALIFIER_IN | QUALIFIER_OUT},
    {"static", QUALIFIER_STATIC},
    {"uniform", QUALIFIER_UNIFORM},
    {"groupshared", QUALIFIER_GROUP_SHARED},
    {"unsigned", QUALIFIER_UNSIGNED},
    {"nointerpolation", QUALIFIER_FLAT},
    {"noperspective", QUALIFIER_NO_PERSPECTIVE},
    {"centroid", QUALIFIER_CENTROID},
    {"sample", QUALIFIER_CENTROID},
    {"point", 1 * QUALIFIER_PRIMITIVE},
    {"line", 2 * QUALIFIER_PRIMITIVE},
    {"triangle", 3 * QUALIFIER_PRIMITIVE},
    {"lineadj", 4 * QUALIFIER_PRIMITIVE},
    {"triangleadj", 6 * QUALIFIER_PRIMITIVE},
};

static const char *const IGNORED_QUALIFIERS[] = {
    "const",     "inline",       "extern", "shared", "volatile", "precise",          "linear",
    "row_major", "column_major", "snorm",  "unorm",  "export",   "globallycoherent",
};

static const struct {
    const char *name;
    Base base;
} NUMBERS[] = {
    {"bool", BASE_BOOL},       {"int", BASE_INT},      {"uint", BASE_UINT},      {"dword", BASE_UINT},
    {"half", BASE_HALF},       {"fixed", BASE_HALF},   {"float", BASE_FLOAT},    {"double", BASE_DOUBLE},
    {"min12int", BASE_INT},    {"min16int", BASE_INT}, {"min16uint", BASE_UINT}, {"min16float", BASE_HALF},
    {"min10float", BASE_HALF},
};

#define OBJECT(what, text, ...) {.kind = what, .base = BASE_OBJECT, .words = 1, .name = text, __VA_ARGS__}
#define SAMPLERS(text, ...)                                                                                            \
    OBJECT(TYPE_SAMPLER, text, .texture = {__VA_ARGS__}),                                                              \
        OBJECT(TYPE_SAMPLER, text "_half", .texture = {__VA_ARGS__}),                                                  \
        OBJECT(TYPE_SAMPLER, text "_float", .texture = {__VA_ARGS__})
#define TEXTURE(text, ...) OBJECT(TYPE_TEXTURE, text, .texture = {__VA_ARGS__})
#define WRITABLE(text) OBJECT(TYPE_REFUSED, text, .feature = "unordered access views")

static const Type OBJECTS[] = {
    OBJECT(TYPE_SAMPLER, "sampler"),
    OBJECT(TYPE_SAMPLER, "SamplerState"),
    OBJECT(TYPE_SAMPLER, "SamplerComparisonState"),
    SAMPLERS("sampler1D", TEXTURE_2D, 1),
    SAMPLERS("sampler2D", TEXTURE_2D, 2),
    SAMPLERS("samplerRECT", TEXTURE_2D, 2),
    SAMPLERS("sampler3D", TEXTURE_3D, 3),
    SAMPLERS("samplerCUBE", TEXTURE_CUBE, 3),
    TEXTURE("texture", TEXTURE_2D, 2),
    TEXTURE("texture2D", TEXTURE_2D, 2),
    TEXTURE("texture3D", TEXTURE_3D, 3),
    TEXTURE("textureCUBE", TEXTURE_CUBE, 3),
    TEXTURE("Texture", TEXTURE_2D, 2),
    TEXTURE("Texture1D", TEXTURE_2D, 1),
    TEXTURE("Texture1DArray", TEXTURE_2D_ARRAY, 1, true),
    TEXTURE("Texture2D", TEXTURE_2D, 2),
    TEXTURE("Texture2DArray", TEXTURE_2D_ARRAY, 2, true),
    TEXTURE("Texture2DMS", TEXTURE_2D, 2, false, true),
    TEXTURE("Texture2DMSArray", TEXTURE_2D_ARRAY, 2, true, true),
    TEXTURE("Texture3D", TEXTURE_3D, 3),
    TEXTURE("TextureCube", TEXTURE_CUBE, 3),
    TEXTURE("TextureCubeArray", TEXTURE_CUBE_ARRAY, 3, true),
    OBJECT(TYPE_BUFFER, "Buffer"),
    OBJECT(TYPE_BUFFER, "StructuredBuffer"),
    OBJECT(TYPE_BUFFER, "ByteAddressBuffer"),
    OBJECT(TYPE_STREAM, "PointStream", .length = 1),
    OBJECT(TYPE_STREAM, "LineStream", .length = 2),
    OBJECT(TYPE_STREAM, "TriangleStream", .length = 3),
    OBJECT(TYPE_PATCH, "InputPatch", .patch = PATCH_INPUT),
    OBJECT(TYPE_PATCH, "OutputPatch", .patch = PATCH_OUTPUT),
    WRITABLE("RWBuffer"),
    WRITABLE("RWStructuredBuffer"),
    WRITABLE("RWByteAddressBuffer"),
    WRITABLE("AppendStructuredBuffer"),
    WRITABLE("ConsumeStructuredBuffer"),
    WRITABLE("RWTexture1D"),
    WRITABLE("RWTexture1DArray"),
    WRITABLE("RWTexture2D"),
    WRITABLE("RWTexture2DArray"),
    WRITABLE("RWTexture3D"),
    WRITABLE("RasterizerOrderedBuffer"),
    WRITABLE("RasterizerOrderedStructuredBuffer"),
    WRITABLE("RasterizerOrderedTexture2D"),
    WRITABLE("RasterizerOrderedTexture3D"),
};

// A word that the source never spells needs no meaning, and gets `unused`.
static Meaning *meaning_for(HlslUnit *unit, const char *text, Meaning *unused) {
    Name *name = names_find(unit->source->names, text);
    return name ? meaning_make(unit->arena, name, NULL) : unused;
}

static void install_type(HlslUnit *unit, const char *text, const Type *type) {
    Meaning unused, *meaning = meaning_for(unit, text, &unused);
    if (meaning == &unused) return;
    meaning->symbol = ARENA_NEW(unit->arena, Symbol, 1);
    meaning->symbol->type = type;
}

// fxc takes the types of Direct3D 8's effect files in other letter cases too: `vector`, `Vector`, `VECTOR`.
static void install_effect_type(HlslUnit *unit, const char *lower_case, const Type *type) {
    char *text = arena_copy(unit->arena, lower_case, strlen(lower_case));
    install_type(unit, text, type);
    for (char *letter = text; *letter; letter++) {
        *letter = (char)toupper(*letter);
        if (letter == text || !letter[1]) install_type(unit, text, type);
    }
}

static void install_numbers(HlslUnit *unit, const char *stem, Base base) {
    char text[32];
    install_type(unit, stem, type_scalar(base));
    for (int first = 1; first <= 4; first++) {
        snprintf(text, sizeof text, "%s%d", stem, first);
        install_type(unit, text, type_vector(base, first));
        for (int columns = 1; columns <= 4; columns++) {
            snprintf(text, sizeof text, "%s%dx%d", stem, first, columns);
            install_type(unit, text, type_matrix(base, first, columns));
        }
    }
}

void vocabulary_install(HlslUnit *unit) {
    Meaning unused;
#define X(name, spelling) meaning_for(unit, spelling, &unused)->keyword = KEYWORD_##name;
    KEYWORDS(X)
#undef X
    for (size_t i = 0; i < COUNT_OF(QUALIFIERS); i++)
        meaning_for(unit, QUALIFIERS[i].name, &unused)->qualifier = QUALIFIERS[i].bits;
    for (size_t i = 0; i < COUNT_OF(IGNORED_QUALIFIERS); i++)
        meaning_for(unit, IGNORED_QUALIFIERS[i], &unused)->qualifier = QUALIFIER_IGNORED;

    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) install_numbers(unit, NUMBERS[i].name, NUMBERS[i].base);
    for (size_t i = 0; i < COUNT_OF(OBJECTS); i++) install_type(unit, OBJECTS[i].name, &OBJECTS[i]);
    install_type(unit, "void", &VOID_TYPE);
    install_effect_type(unit, "vector", type_vector(BASE_FLOAT, 4));
    install_effect_type(unit, "matrix", type_matrix(BASE_FLOAT, 4, 4));
    install_effect_type(unit, "float", type_scalar(BASE_FLOAT));
    install_effect_type(unit, "dword", type_scalar(BASE_UINT));

    const Intrinsic *const tables[] = {LANE_INTRINSICS, VECTOR_INTRINSICS, TEXTURE_INTRINSICS};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Intrinsic *row = tables[i]; row->name; row++) meaning_for(unit, row->name, &unused)->intrinsic = row;
}
