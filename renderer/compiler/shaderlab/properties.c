// The Properties block: `[Attribute] _Name ("Label", Type) = default`.
#include "renderer/compiler/shaderlab/grammar.h"

#include <ctype.h>
#include <string.h>

static const char *copy_trimmed(LabLexer *lexer, const char *start, const char *end) {
    while (start < end && isspace((unsigned char)*start)) start++;
    while (end > start && isspace((unsigned char)end[-1])) end--;
    return lexer_copy_text(lexer, start, (size_t)(end - start));
}

// The first comma outside all brackets, or `end`.
static const char *find_comma(const char *at, const char *end) {
    for (int depth = 0; at < end && (*at != ',' || depth > 0); at++)
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    return at;
}

static PropertyAttribute split_attribute(LabLexer *lexer, const char *start, const char *end) {
    const char *open = memchr(start, '(', (size_t)(end - start));
    PropertyAttribute attribute = {copy_trimmed(lexer, start, open ? open : end)};
    if (!open) return attribute;
    const char *close = memrchr(open, ')', (size_t)(end - open));
    if (close) end = close;
    for (const char *at = open + 1, *comma; at < end; at = comma + 1) {
        comma = find_comma(at, end);
        *LIST_PUSH(lexer->arena, attribute.arguments) = copy_trimmed(lexer, at, comma);
    }
    return attribute;
}

// An attribute is free text, so it is not read as tokens.
static void parse_attributes(LabLexer *lexer, ShaderProperty *property) {
    Cursor cursor = lexer_after_token(lexer);
    const char *start = cursor.at;
    for (size_t depth = 1; depth; cursor_step(&cursor)) {
        if (cursor.at == cursor.end) lexer_fail(lexer, lexer->token.start, "this attribute's '[' is never closed");
        depth = depth + (*cursor.at == '[') - (*cursor.at == ']');
    }
    for (const char *at = start, *end = cursor.at - 1, *comma; at < end; at = comma + 1) {
        comma = find_comma(at, end);
        *LIST_PUSH(lexer->arena, property->attributes) = split_attribute(lexer, at, comma);
    }
    lexer_resume(lexer, cursor);
}

static void add_derived_keyword(Arena *arena, ShaderProperty *property, const char *suffix) {
    char *keyword = change_case(arena_format(arena, "%s_%s", property->name, suffix), toupper);
    for (char *space = keyword; (space = strchr(space, ' '));) *space = '_';
    *LIST_PUSH(arena, property->keywords) = keyword;
}

static void apply_drawer(Arena *arena, ShaderProperty *property, KeywordDrawer drawer, const TextList *arguments) {
    property->drawer = drawer;
    property->keywords = (TextList){};
    if (drawer == DRAWER_KEYWORD_ENUM) {
        for (size_t i = 0; i < arguments->count; i++) add_derived_keyword(arena, property, arguments->items[i]);
    } else if (arguments->count && arguments->items[0][0]) {
        *LIST_PUSH(arena, property->keywords) = arguments->items[0];
    } else {
        add_derived_keyword(arena, property, drawer == DRAWER_TOGGLE ? "ON" : "OFF");
    }
}

static void apply_attribute(Arena *arena, ShaderProperty *property, const PropertyAttribute *attribute) {
    static const struct {
        const char *name;
        PropertyFlag flag;
        KeywordDrawer drawer;
    } MEANINGS[] = {
        {"HDR", PROPERTY_HDR},
        {"Gamma", PROPERTY_GAMMA},
        {"Normal", PROPERTY_NORMAL},
        {"HideInInspector", PROPERTY_HIDDEN},
        {"NoScaleOffset", PROPERTY_NO_SCALE_OFFSET},
        {"MainTexture", PROPERTY_MAIN_TEXTURE},
        {"MainColor", PROPERTY_MAIN_COLOR},
        {"PerRendererData", PROPERTY_PER_RENDERER},
        {.name = "Toggle", .drawer = DRAWER_TOGGLE},
        {.name = "ToggleOff", .drawer = DRAWER_TOGGLE_OFF},
        {.name = "KeywordEnum", .drawer = DRAWER_KEYWORD_ENUM},
    };
    // Unity finds the class MaterialToggleDrawer by its name with or without either end.
    const char *name = attribute->name;
    if (!strncasecmp(name, "Material", strlen("Material"))) name += strlen("Material");
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++) {
        size_t size = strlen(MEANINGS[i].name);
        if (strncasecmp(name, MEANINGS[i].name, size) != 0 || (name[size] && strcasecmp(name + size, "Drawer") != 0))
            continue;
        property->flags |= MEANINGS[i].flag;
        // A named toggle on a texture or colour does what the inspectors of Unity's own shaders do in script.
        bool named_toggle = MEANINGS[i].drawer == DRAWER_TOGGLE && attribute->arguments.count;
        if (named_toggle || (MEANINGS[i].drawer && property->type <= PROPERTY_RANGE))
            apply_drawer(arena, property, MEANINGS[i].drawer, &attribute->arguments);
    }
}

static PropertyType parse_type(LabLexer *lexer) {
    if (lexer_accept(lexer, "Rect")) return PROPERTY_2D;
    for (PropertyType type = 0; type < PROPERTY_TYPE_COUNT; type++)
        if (lexer_accept(lexer, shaderlab_type_name(type))) return type;
    lexer_fail_expecting(lexer, "a property type, such as Float, Range, Color, Vector or 2D");
}

// Components that are left out keep their values.
static void parse_vector(LabLexer *lexer, float values[4]) {
    lexer_expect(lexer, "(");
    size_t count = 0;
    do values[count++] = lexer_number(lexer);
    while (count < 4 && lexer_accept(lexer, ","));
    lexer_expect(lexer, ")");
}

static void parse_default(LabLexer *lexer, ShaderProperty *property) {
    if (property->type >= PROPERTY_2D) {
        property->texture = change_case(lexer_string(lexer, "a default texture, such as \"white\""), tolower);
        if (lexer_sees(lexer, "{")) lexer_skip_braces(lexer); // TexGen and the like, which Unity ignores too.
    } else if (property->type >= PROPERTY_COLOR) {
        property->value[3] = 1;
        parse_vector(lexer, property->value);
    } else {
        property->value[0] = lexer_number(lexer);
    }
}

static ShaderProperty parse_property(LabLexer *lexer) {
    ShaderProperty property = {.texture = ""};
    while (lexer_sees(lexer, "[")) parse_attributes(lexer, &property);
    property.name = lexer_word(lexer, "a property's name or '}'");
    lexer_expect(lexer, "(");
    property.label = lexer_string(lexer, "the property's label in quotes");
    lexer_expect(lexer, ",");
    property.type = parse_type(lexer);
    if (property.type == PROPERTY_RANGE) {
        lexer_expect(lexer, "(");
        property.minimum = lexer_number(lexer);
        lexer_expect(lexer, ",");
        property.maximum = lexer_number(lexer);
        lexer_expect(lexer, ")");
    } else if (property.type == PROPERTY_VECTOR && lexer_accept(lexer, ",")) {
        lexer_number(lexer); // How many components the inspector shows.
    }
    lexer_expect(lexer, ")");
    lexer_expect(lexer, "=");
    parse_default(lexer, &property);
    for (size_t i = 0; i < property.attributes.count; i++)
        apply_attribute(lexer->arena, &property, &property.attributes.items[i]);
    return property;
}

void parse_properties(LabLexer *lexer, ShaderPropertyList *properties) {
    lexer_expect(lexer, "{");
    while (!lexer_accept(lexer, "}")) {
        ShaderProperty property = parse_property(lexer);
        *LIST_PUSH(lexer->arena, *properties) = property;
    }
}
