// Fixed-function commands (Material, Lighting, SetTexture, AlphaTest...), read into HLSL expressions.
#include "renderer/compiler/shaderlab/grammar.h"

#include <string.h>

static bool parse_switch(LabLexer *lexer) {
    static const Choice VALUES[] = {{"Off", 0}, {"False", 0}, {"On", 1}, {"True", 1}, {}};
    return lexer_accept_property(lexer) || lexer_choice(lexer, VALUES, "On or Off");
}

static const char *accept_uniform(LabLexer *lexer, FixedFunction *fixed) {
    const char *property = lexer_accept_property(lexer);
    if (property) *LIST_PUSH(lexer->arena, fixed->uniforms) = property;
    return property;
}

static const char *parse_scalar(LabLexer *lexer, FixedFunction *fixed) {
    const char *uniform = accept_uniform(lexer, fixed);
    return uniform ? arena_format(lexer->arena, "%s.x", uniform)
                   : arena_format(lexer->arena, "%.9e", lexer_number(lexer));
}

// A property, or up to four scalars in brackets.
static const char *parse_color(LabLexer *lexer, FixedFunction *fixed) {
    const char *uniform = accept_uniform(lexer, fixed), *parts[] = {"0", "0", "0", "1"};
    if (uniform) return uniform;
    lexer_expect(lexer, "(");
    size_t count = 0;
    do parts[count++] = parse_scalar(lexer, fixed);
    while (count < COUNT_OF(parts) && lexer_accept(lexer, ","));
    lexer_expect(lexer, ")");
    return arena_format(lexer->arena, "float4(%s, %s, %s, %s)", parts[0], parts[1], parts[2], parts[3]);
}

static void parse_material(LabLexer *lexer, FixedFunction *fixed) {
    static const Choice TERMS[] = {{"Diffuse", 0},  {"Ambient", 1},   {"Specular", 2},
                                   {"Emission", 3}, {"Shininess", 4}, {}};
    const char **terms[] = {&fixed->diffuse, &fixed->ambient, &fixed->specular, &fixed->emission, &fixed->shininess};
    lexer_expect(lexer, "{");
    while (!lexer_accept(lexer, "}")) {
        int term = lexer_choice(lexer, TERMS, "Diffuse, Ambient, Specular, Emission, Shininess or '}'");
        *terms[term] = (terms[term] == &fixed->shininess ? parse_scalar : parse_color)(lexer, fixed);
    }
}

static void parse_alpha_test(LabLexer *lexer, FixedFunction *fixed) {
    static const Choice TESTS[] = {{"Less", 0},
                                   {"LEqual", 1},
                                   {"Equal", 2},
                                   {"GEqual", 3},
                                   {"Greater", 4},
                                   {"NotEqual", 5},
                                   {"Never", 6},
                                   {"Always", 7},
                                   {"Off", 7},
                                   {"False", 7},
                                   {}};
    static const char *const OPERATORS[] = {"<", "<=", "==", ">=", ">", "!="};
    size_t test = (size_t)lexer_choice(lexer, TESTS, "a comparison or Off");
    if (test < COUNT_OF(OPERATORS)) {
        fixed->alpha_test = arena_format(lexer->arena, "alpha %s %s", OPERATORS[test], parse_scalar(lexer, fixed));
        return;
    }
    fixed->alpha_test = test == COUNT_OF(OPERATORS) ? "false" : NULL;
    if (lexer_sees_number(lexer) || lexer_sees(lexer, "[")) parse_scalar(lexer, fixed);
}

// [one -] source [alpha]
static const char *parse_source(LabLexer *lexer) {
    static const Choice SOURCES[] = {{"previous", 0}, {"primary", 1}, {"texture", 2}, {"constant", 3}, {}};
    static const char *const NAMES[] = {"previous", "primary", "texel", "constant"};
    bool inverted = lexer_accept(lexer, "one");
    if (inverted) lexer_expect(lexer, "-");
    const char *name = NAMES[lexer_choice(lexer, SOURCES, "previous, primary, texture or constant")];
    return arena_format(lexer->arena, "(%s%s%s)", inverted ? "1 - " : "", name,
                        lexer_accept(lexer, "alpha") ? ".aaaa" : "");
}

// a lerp(b) c, or a [* b] [+ c | - c | +- c]; then [double | quad].
static const char *parse_combiner(LabLexer *lexer) {
    Arena *arena = lexer->arena;
    const char *value = parse_source(lexer);
    if (lexer_accept(lexer, "lerp")) {
        lexer_expect(lexer, "(");
        const char *weight = parse_source(lexer);
        lexer_expect(lexer, ")");
        value = arena_format(arena, "lerp(%s, %s, %s.a)", parse_source(lexer), value, weight);
    } else {
        if (lexer_accept(lexer, "*")) value = arena_format(arena, "%s * %s", value, parse_source(lexer));
        bool adds = lexer_accept(lexer, "+"), subtracts = lexer_accept(lexer, "-");
        if (adds || subtracts)
            value = arena_format(arena, "%s %c %s%s", value, adds ? '+' : '-', parse_source(lexer),
                                 adds && subtracts ? " - 0.5" : "");
    }
    int scale = lexer_accept(lexer, "double") ? 2 : lexer_accept(lexer, "quad") ? 4 : 1;
    return arena_format(arena, "(%s) * %d", value, scale);
}

static const char *parse_property_name(LabLexer *lexer) {
    const char *name = lexer_accept_property(lexer);
    if (!name) lexer_fail_expecting(lexer, "a property in square brackets");
    return name;
}

static void parse_set_texture(LabLexer *lexer, FixedFunction *fixed) {
    if (fixed->stage_count == MAX_TEXTURE_STAGES)
        lexer_fail(lexer, lexer->token.start, "a pass can have at most %d SetTexture commands", MAX_TEXTURE_STAGES);
    TextureStage stage = {.texture = parse_property_name(lexer), .constant = "float4(0, 0, 0, 0)", .type = PROPERTY_2D};
    stage.color = stage.alpha = "texel * previous";
    for (bool open = lexer_accept(lexer, "{"); open && !lexer_accept(lexer, "}");) {
        if (lexer_accept(lexer, "ConstantColor")) {
            stage.constant = parse_color(lexer, fixed);
        } else if (lexer_accept(lexer, "Matrix")) {
            stage.matrix = parse_property_name(lexer);
        } else if (lexer_accept(lexer, "Combine")) {
            stage.color = stage.alpha = parse_combiner(lexer);
            if (lexer_accept(lexer, ",")) stage.alpha = parse_combiner(lexer);
        } else {
            lexer_fail_expecting(lexer, "Combine, ConstantColor, Matrix or '}'");
        }
    }
    fixed->stages[fixed->stage_count++] = stage;
}

// Only the choice of UV set means anything: the other channels are always bound.
static void parse_bind_channels(LabLexer *lexer, FixedFunction *fixed) {
    lexer_expect(lexer, "{");
    while (!lexer_accept(lexer, "}")) {
        lexer_expect(lexer, "Bind");
        bool second = !strcasecmp(lexer_string(lexer, "a channel in quotes"), "texcoord1");
        lexer_expect(lexer, ",");
        const char *target = lexer_word(lexer, "a channel, such as texcoord");
        if (strncasecmp(target, "texcoord", strlen("texcoord")) != 0) continue;
        char digit = target[strlen("texcoord")];
        for (int stage = 0; stage < MAX_TEXTURE_STAGES; stage++)
            if (!digit || digit == '0' + stage) fixed->second_uv[stage] = second;
    }
}

// As in Unity, a pass may turn the scene's fog off or recolour it, and the rest is ignored.
static void parse_fog(LabLexer *lexer, FixedFunction *fixed) {
    lexer_expect(lexer, "{");
    while (!lexer_accept(lexer, "}")) {
        if (lexer->token.kind == TOKEN_END) lexer_fail_expecting(lexer, "'}'");
        if (lexer_accept(lexer, "Mode")) {
            fixed->no_fog = lexer_sees(lexer, "Off");
        } else if (lexer_accept(lexer, "Color")) {
            fixed->fog_color = parse_color(lexer, fixed);
        } else {
            lexer_advance(lexer);
        }
    }
}

bool parse_fixed_command(LabLexer *lexer, FixedFunction *fixed) {
    static const Choice COLOR_MATERIALS[] = {{"AmbientAndDiffuse", VERTEX_COLOR_DIFFUSE},
                                             {"Emission", VERTEX_COLOR_EMISSION},
                                             {"Off", VERTEX_COLOR_UNUSED},
                                             {}};
    if (lexer_accept(lexer, "Lighting")) {
        fixed->lighting = parse_switch(lexer);
    } else if (lexer_accept(lexer, "SeparateSpecular")) {
        fixed->separate_specular = parse_switch(lexer);
    } else if (lexer_accept(lexer, "Color")) {
        fixed->color = parse_color(lexer, fixed);
    } else if (lexer_accept(lexer, "ColorMaterial")) {
        fixed->color_material = lexer_choice(lexer, COLOR_MATERIALS, "AmbientAndDiffuse or Emission");
    } else if (lexer_accept(lexer, "Material")) {
        parse_material(lexer, fixed);
    } else if (lexer_accept(lexer, "AlphaTest")) {
        parse_alpha_test(lexer, fixed);
    } else if (lexer_accept(lexer, "SetTexture")) {
        parse_set_texture(lexer, fixed);
    } else if (lexer_accept(lexer, "BindChannels")) {
        parse_bind_channels(lexer, fixed);
    } else if (lexer_accept(lexer, "Fog")) {
        parse_fog(lexer, fixed);
    } else {
        return false;
    }
    return true;
}
