// Render-state commands: Cull, ZTest, Blend, Stencil and the rest. Any value may be a property in square brackets.
#include "renderer/compiler/shaderlab/grammar.h"

#include <ctype.h>
#include <string.h>

typedef struct ValueKind {
    const char *what;
    Choice choices[40];
} ValueKind;

static const ValueKind NUMBER = {"a number"};
static const ValueKind SWITCH = {"On or Off", {{"Off", 0}, {"False", 0}, {"On", 1}, {"True", 1}}};
static const ValueKind CULL = {
    "Back, Front or Off", {{"Off", 0}, {"False", 0}, {"None", 0}, {"Front", 1}, {"Back", 2}, {"On", 2}, {"True", 2}}};
static const ValueKind COMPARISON = {
    "a comparison, such as LEqual or Always",
    {{"Never", 1},
     {"Less", 2},
     {"Equal", 3},
     {"LEqual", 4},
     {"LessEqual", 4},
     {"Greater", 5},
     {"NotEqual", 6},
     {"GEqual", 7},
     {"GreaterEqual", 7},
     {"Always", 8},
     {"Off", 8},
     {"False", 8},
     {"Disabled", 8},
     {"On", 4},
     {"True", 4}},
};
static const ValueKind FACTOR = {
    "a blend factor, such as One or SrcAlpha",
    {{"Zero", 0},
     {"One", 1},
     {"DstColor", 2},
     {"SrcColor", 3},
     {"OneMinusDstColor", 4},
     {"SrcAlpha", 5},
     {"OneMinusSrcColor", 6},
     {"DstAlpha", 7},
     {"OneMinusDstAlpha", 8},
     {"SrcAlphaSaturate", 9},
     {"OneMinusSrcAlpha", 10}},
};
static const ValueKind OPERATION = {
    "a blend operation, such as Add or Max",
    {
#define X(name, number) {#name, number},
        BLEND_OPERATIONS(X)
#undef X
    },
};
static const ValueKind STENCIL_OPERATION = {
    "a stencil operation, such as Keep or Replace",
    {{"Keep", 0},
     {"Zero", 1},
     {"Replace", 2},
     {"IncrSat", 3},
     {"DecrSat", 4},
     {"Invert", 5},
     {"IncrWrap", 6},
     {"DecrWrap", 7}},
};

// A command that takes one value, for one field or for two. Tables of them end with a NULL name.
typedef struct SimpleCommand {
    const char *name;
    const ValueKind *kind;
    StateField first, second;
} SimpleCommand;

static const SimpleCommand PASS_COMMANDS[] = {
    {"Cull", &CULL, STATE_CULL},
    {"ZWrite", &SWITCH, STATE_Z_WRITE},
    {"ZTest", &COMPARISON, STATE_Z_TEST},
    {"ZClip", &SWITCH, STATE_Z_CLIP},
    {"AlphaToMask", &SWITCH, STATE_ALPHA_TO_MASK},
    {"Conservative", &SWITCH, STATE_CONSERVATIVE},
    {},
};

static const SimpleCommand STENCIL_COMMANDS[] = {
    {"Ref", &NUMBER, STATE_STENCIL_REFERENCE},
    {"ReadMask", &NUMBER, STATE_STENCIL_READ_MASK},
    {"WriteMask", &NUMBER, STATE_STENCIL_WRITE_MASK},
    {"Comp", &COMPARISON, STATE_FRONT_COMPARE, STATE_BACK_COMPARE},
    {"Pass", &STENCIL_OPERATION, STATE_FRONT_PASS, STATE_BACK_PASS},
    {"Fail", &STENCIL_OPERATION, STATE_FRONT_FAIL, STATE_BACK_FAIL},
    {"ZFail", &STENCIL_OPERATION, STATE_FRONT_Z_FAIL, STATE_BACK_Z_FAIL},
    {"CompFront", &COMPARISON, STATE_FRONT_COMPARE},
    {"PassFront", &STENCIL_OPERATION, STATE_FRONT_PASS},
    {"FailFront", &STENCIL_OPERATION, STATE_FRONT_FAIL},
    {"ZFailFront", &STENCIL_OPERATION, STATE_FRONT_Z_FAIL},
    {"CompBack", &COMPARISON, STATE_BACK_COMPARE},
    {"PassBack", &STENCIL_OPERATION, STATE_BACK_PASS},
    {"FailBack", &STENCIL_OPERATION, STATE_BACK_FAIL},
    {"ZFailBack", &STENCIL_OPERATION, STATE_BACK_Z_FAIL},
    {},
};

void state_set_blend(StateValue state[STATE_FIELD_COUNT], int source, int destination) {
    state[STATE_SOURCE_COLOR] = state[STATE_SOURCE_ALPHA] = (StateValue){(float)source};
    state[STATE_DESTINATION_COLOR] = state[STATE_DESTINATION_ALPHA] = (StateValue){(float)destination};
}

void state_set_defaults(StateValue state[STATE_FIELD_COUNT]) {
    static const StateValue DEFAULTS[STATE_FIELD_COUNT] = {
        [STATE_CULL] = {2},
        [STATE_Z_WRITE] = {1},
        [STATE_Z_TEST] = {UNITY_LESS_EQUAL},
        [STATE_Z_CLIP] = {1},
        [STATE_SOURCE_COLOR] = {UNITY_ONE},
        [STATE_SOURCE_ALPHA] = {UNITY_ONE},
        [STATE_COLOR_MASK] = {UNITY_MASK_RGBA},
        [STATE_STENCIL_READ_MASK] = {255},
        [STATE_STENCIL_WRITE_MASK] = {255},
        [STATE_FRONT_COMPARE] = {UNITY_ALWAYS},
        [STATE_BACK_COMPARE] = {UNITY_ALWAYS},
    };
    memcpy(state, DEFAULTS, sizeof DEFAULTS);
}

// A property that nothing sets is zero, as in Unity. The exception is the test that Unity's UI sets from outside.
static StateValue parse_value(LabLexer *lexer, const ValueKind *kind) {
    const char *property = lexer_accept_property(lexer);
    if (property) return (StateValue){strcmp(property, "unity_GUIZTestMode") ? 0 : UNITY_LESS_EQUAL, property};
    if (lexer_sees_number(lexer)) return (StateValue){lexer_number(lexer)};
    return (StateValue){(float)lexer_choice(lexer, kind->choices, kind->what)};
}

static bool parse_simple_command(LabLexer *lexer, const SimpleCommand *commands, StateValue *state) {
    for (const SimpleCommand *command = commands; command->name; command++) {
        if (!lexer_accept(lexer, command->name)) continue;
        state[command->first] = parse_value(lexer, command->kind);
        if (command->second) state[command->second] = state[command->first];
        return true;
    }
    return false;
}

// A number here picks one of several render targets. There is only the first, so the rest's state goes to `unused`.
static StateValue *parse_target(LabLexer *lexer, StateValue *state, StateValue *unused) {
    return lexer->token.kind == TOKEN_NUMBER && lexer_number(lexer) != 0 ? unused : state;
}

static void parse_blend(LabLexer *lexer, StateValue *state) {
    if (lexer_accept(lexer, "Off") || lexer_accept(lexer, "False")) {
        state_set_blend(state, UNITY_ONE, UNITY_ZERO);
        return;
    }
    state[STATE_SOURCE_COLOR] = state[STATE_SOURCE_ALPHA] = parse_value(lexer, &FACTOR);
    state[STATE_DESTINATION_COLOR] = state[STATE_DESTINATION_ALPHA] = parse_value(lexer, &FACTOR);
    if (!lexer_accept(lexer, ",")) return;
    state[STATE_SOURCE_ALPHA] = parse_value(lexer, &FACTOR);
    state[STATE_DESTINATION_ALPHA] = parse_value(lexer, &FACTOR);
}

static void parse_blend_operation(LabLexer *lexer, StateValue *state) {
    state[STATE_COLOR_OPERATION] = state[STATE_ALPHA_OPERATION] = parse_value(lexer, &OPERATION);
    if (lexer_accept(lexer, ",")) state[STATE_ALPHA_OPERATION] = parse_value(lexer, &OPERATION);
}

static StateValue parse_color_mask(LabLexer *lexer) {
    static const char CHANNELS[] = "ABGR"; // From the lowest bit.
    if (lexer->token.kind != TOKEN_WORD) return parse_value(lexer, &NUMBER);
    if (lexer_accept(lexer, "Off")) return (StateValue){0};
    unsigned mask = 0;
    for (size_t i = 0; i < lexer->token.size; i++) {
        const char *channel = strchr(CHANNELS, toupper(lexer->token.start.at[i]));
        if (!channel) lexer_fail_expecting(lexer, "0 or channels, such as RGB");
        mask |= 1u << (channel - CHANNELS);
    }
    lexer_advance(lexer);
    return (StateValue){(float)mask};
}

bool parse_state_command(LabLexer *lexer, StateValue state[STATE_FIELD_COUNT]) {
    StateValue unused[STATE_FIELD_COUNT];
    if (lexer_accept(lexer, "Blend")) {
        parse_blend(lexer, parse_target(lexer, state, unused));
    } else if (lexer_accept(lexer, "BlendOp")) {
        parse_blend_operation(lexer, parse_target(lexer, state, unused));
    } else if (lexer_accept(lexer, "ColorMask")) {
        StateValue mask = parse_color_mask(lexer);
        parse_target(lexer, state, unused)[STATE_COLOR_MASK] = mask;
    } else if (lexer_accept(lexer, "Offset")) {
        state[STATE_OFFSET_FACTOR] = parse_value(lexer, &NUMBER);
        lexer_expect(lexer, ",");
        state[STATE_OFFSET_UNITS] = parse_value(lexer, &NUMBER);
    } else if (lexer_accept(lexer, "Stencil")) {
        lexer_expect(lexer, "{");
        while (!lexer_accept(lexer, "}"))
            if (!parse_simple_command(lexer, STENCIL_COMMANDS, state))
                lexer_fail_expecting(lexer, "a stencil command, such as Ref or Comp, or '}'");
    } else {
        return parse_simple_command(lexer, PASS_COMMANDS, state);
    }
    return true;
}
