// What a graph takes from its material: each entry of the Properties block, with its uniform or its #pragma.
#include "renderer/compiler/graph/translation.h"

#include <stdio.h>
#include <string.h>

enum { GUID_DIGITS = 32, GUID_BYTES = 16, ENCODED_GUID_SIZE = 25 };

#define CHOICE(names, index) ((names)[(size_t)(index) < COUNT_OF(names) ? (index) : 0])

// ---- Names. Files from 2018 hold none: it is a hash of the property's GUID, as base64 of .NET's bytes.

static void encode_guid(const char *guid, char text[ENCODED_GUID_SIZE]) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static const char HEX[] = "0123456789abcdef";
    static const uint8_t PLACES[GUID_BYTES] = {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15};
    uint8_t bytes[GUID_BYTES + 1] = {};
    for (int count = 0; *guid && count < GUID_DIGITS; guid++) {
        const char *digit = strchr(HEX, *guid);
        if (!digit) continue;
        bytes[PLACES[count / 2]] |= (uint8_t)((digit - HEX) << (count % 2 ? 0 : 4));
        count++;
    }
    for (int bit = 0; bit < 8 * GUID_BYTES; bit += 6)
        *text++ = DIGITS[(bytes[bit / 8] << 8 | bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63];
    memcpy(text, "==", sizeof "==");
}

// Which string hash Unity used depends on the scripting runtime that the project had.
static uint32_t hash_guid(Entry input, bool newer_runtime) {
    char text[ENCODED_GUID_SIZE];
    encode_guid(field_text(input.json, "m_Guid.m_GuidSerialized"), text);
    uint32_t older = 0, lanes[2] = {5381, 5381};
    for (size_t i = 0; text[i]; i++) {
        older = older * 31 + (uint8_t)text[i];
        lanes[i % 2] = lanes[i % 2] * 33 ^ (uint8_t)text[i];
    }
    return newer_runtime ? lanes[0] + lanes[1] * 1566083941 : older;
}

static const char *stored_name(Entry input) {
    const char *name = field_text(input.json, "m_OverrideReferenceName");
    return *name ? name : field_text(input.json, "m_DefaultReferenceName");
}

const char *reference_name(Translation *translation, Entry input) {
    const char *name = stored_name(input);
    if (!*name) name = arena_format(translation->arena, "%s_%X", input.kind, hash_guid(input, false));
    return as_identifier(translation, name);
}

static void write_other_names(Translation *translation, Entry property) {
    if (*stored_name(property)) return;
    const char *kind = as_identifier(translation, property.kind);
    uint32_t older = hash_guid(property, false), newer = hash_guid(property, true);
    write_text(translation, &translation->properties, "[SavedAs(%s_%X", kind, newer);
    if (type_of_kind(kind) == WIRE_TEXTURE_2D)
        write_text(translation, &translation->properties, ", Texture2D_%X, Texture2D_%X", older, newer);
    write_text(translation, &translation->properties, ")] ");
}

// ---- Textures and samplers.

// "GUID, fileID" of the texture that a property, a slot or a node has been given, or "".
static const char *texture_asset(Arena *arena, const cJSON *json) {
    static const char *const HOLDERS[] = {"m_Texture", "m_TextureArray", "m_Cubemap", "m_Value"};
    const cJSON *holder = NULL;
    for (size_t i = 0; i < COUNT_OF(HOLDERS) && !holder; i++) holder = field(json, HOLDERS[i]);
    const char *text =
        field_text(holder, field(holder, "m_SerializedCubemap") ? "m_SerializedCubemap" : "m_SerializedTexture");
    const char *named = strstr(text, "\"guid\""), *numbered = strstr(text, "\"fileID\"");
    char guid[GUID_DIGITS + 1] = "", id[24] = "1";
    sscanf(named ? named : field_text(holder, "m_Guid"), named ? "\"guid\" : \"%32[0-9a-f]" : "%32[0-9a-f]", guid);
    if (numbered) sscanf(numbered, "\"fileID\" : %20[-0-9]", id);
    // The engine's own textures share a GUID, so without a fileID it names none.
    bool is_named = strlen(guid) == GUID_DIGITS && strspn(guid, "0") < (numbered ? GUID_DIGITS : GUID_DIGITS / 2);
    return is_named ? arena_format(arena, "%s, %s", guid, id) : "";
}

static const char *blank_texture(const cJSON *json, WireType type) {
    static const char *const NAMES[] = {"white", "black", "grey", "bump", "linearGrey", "red"};
    return type == WIRE_CUBEMAP ? "" : CHOICE(NAMES, field_integer(json, "m_DefaultType", 0));
}

static void list_texture(Translation *translation, const cJSON *json, WireType type, const char *head) {
    static const char *const SHAPES[] = {"2D", "2DArray", "3D", "Cube"};
    const char *asset = texture_asset(translation->arena, json);
    Writing *block = &translation->properties;
    if (*asset) write_text(translation, block, "[DefaultTexture(%s)] ", asset);
    write_text(translation, block, "%s%s%s, %s) = \"%s\" {}\n",
               field_integer(json, "isMainTexture", 0) ? "[MainTexture] " : "",
               field_integer(json, "useTilingAndOffset", 0) ? "" : "[NoScaleOffset] ", head,
               SHAPES[type - WIRE_TEXTURE_2D], blank_texture(json, type));
}

static void declare_uniform(Translation *translation, const char *name, WireType type) {
    Listing *listing = &translation->listing;
    if (!is_first(translation, &listing->written, name)) return;
    if (is_texture(type))
        write_text(translation, &listing->uniforms, "GRAPH_TEXTURE(%s, %s)\n", bare_type_name(type), name);
    else
        write_text(translation, &listing->uniforms, "%s %s;\n",
                   type == WIRE_SAMPLER ? "SamplerState" : wire_type_name(type), name);
}

static const char *bundle_texture(Translation *translation, const char *name, WireType type, bool is_tiled) {
    return arena_format(translation->arena, "UnityBuild%sStruct%s(%s)", bare_type_name(type),
                        type == WIRE_TEXTURE_2D && !is_tiled ? "NoScale" : "", name);
}

const char *declare_texture(Translation *translation, const cJSON *json, WireType type) {
    Arena *arena = translation->arena;
    const char *asset = texture_asset(arena, json);
    const char *name = as_identifier(
        translation, arena_format(arena, "_Fixed%s_%s_%s", bare_type_name(type), blank_texture(json, type), asset));
    declare_uniform(translation, name, type);
    if (is_first(translation, &translation->listed, name)) {
        write_text(translation, &translation->properties, "[HideInInspector] [NonModifiableTextureData] ");
        list_texture(translation, json, type, arena_format(arena, "%s (\"Texture\"", name));
    }
    return bundle_texture(translation, name, type, false);
}

// A sampler's name gives its state.
const char *declare_sampler(Translation *translation, int filter, int wrap, int anisotropy) {
    static const char *const FILTERS[] = {"Linear", "Point", "Trilinear"};
    static const char *const WRAPS[] = {"Repeat", "Clamp", "Mirror", "MirrorOnce"};
    static const char *const ANISOTROPIES[] = {"", "_Aniso2", "_Aniso4", "_Aniso8", "_Aniso16"};
    const char *name = arena_format(translation->arena, "SamplerState_%s_%s%s", CHOICE(FILTERS, filter),
                                    CHOICE(WRAPS, wrap), CHOICE(ANISOTROPIES, anisotropy));
    declare_uniform(translation, name, WIRE_SAMPLER);
    return arena_format(translation->arena, "UnityBuildSamplerStateStruct(%s)", name);
}

// ---- Properties.

static void list_options(Translation *translation, const cJSON *json) {
    const cJSON *value = field_first(field(json, "m_EnumValues"));
    const char *before = "[Enum(";
    for (const cJSON *name = field_first(field(json, "m_EnumNames")); name && value;
         name = name->next, value = value->next) {
        write_text(translation, &translation->properties, "%s%s, %d%s", before,
                   as_identifier(translation, field_text(name, "")), field_integer(value, "", 0),
                   name->next && value->next ? "" : ")] ");
        before = ", ";
    }
}

static void list_number(Translation *translation, Entry property, const char *head) {
    enum { SLIDER = 1, INTEGER = 2, ENUMERATION = 3 };
    const cJSON *json = property.json;
    int style = field_integer(json, "m_FloatType", 0);
    if (style == ENUMERATION) list_options(translation, json);
    const char *type = style == INTEGER ? "Int" : "Float";
    if (style == SLIDER)
        type = arena_format(translation->arena, "Range(%s, %s)",
                            as_number(translation, field_number(json, "m_RangeValues.x", 0)),
                            as_number(translation, field_number(json, "m_RangeValues.y", 1)));
    write_text(translation, &translation->properties, "%s%s%s, %s) = %s\n",
               strcmp(property.kind, "Boolean") ? "" : "[ToggleUI] ",
               field_integer(json, "m_GammaSpace", 0) ? "[Gamma] " : "", head, type,
               as_number(translation, field_number(json, "m_Value", 0)));
}

static bool is_hdr_colour(Entry property) { return field_integer(property.json, "m_ColorMode", 0); }

static void list_vector(Translation *translation, Entry property, const char *head) {
    float numbers[4];
    field_vector(property.json, "m_Value", numbers);
    write_text(translation, &translation->properties, "%s%s%s, %s) = %s\n", is_hdr_colour(property) ? "[HDR] " : "",
               field_integer(property.json, "isMainColor", 0) ? "[MainColor] " : "", head,
               strcmp(property.kind, "Color") ? "Vector" : "Color",
               vector_constant(translation, numbers, WIRE_FLOAT4) + strlen("float4"));
}

static const char *property_head(Translation *translation, Entry input, const char *name) {
    return arena_format(translation->arena, "%s (\"%s\"", name,
                        as_label(translation, field_text(input.json, "m_Name")));
}

static bool is_exposed(Entry input) { return field_integer(input.json, "m_GeneratePropertyBlock", 1); }

static void list_property(Translation *translation, Entry property, const char *name, WireType type) {
    if (is_matrix(type) || !is_exposed(property) || !is_first(translation, &translation->listed, name)) return;
    if (field_integer(property.json, "m_Hidden", 0))
        write_text(translation, &translation->properties, "[HideInInspector] ");
    write_other_names(translation, property);
    const char *head = property_head(translation, property, name);
    if (is_texture(type))
        list_texture(translation, property.json, type, head);
    else if (type == WIRE_FLOAT)
        list_number(translation, property, head);
    else
        list_vector(translation, property, head);
}

Wire declare_property(Translation *translation, Entry property) {
    WireType type = type_of_kind(property.kind);
    if (type == WIRE_UNKNOWN || type > WIRE_GRADIENT) return (Wire){};
    if (type >= WIRE_SAMPLER) return stored_wire(translation, property.json, type);
    const char *name = reference_name(translation, property);
    list_property(translation, property, name, type);
    bool is_declared_elsewhere = field_integer(property.json, "overrideHLSLDeclaration", 0) &&
                                 !field_integer(property.json, "hlslDeclarationOverride", 0);
    if (!is_declared_elsewhere) declare_uniform(translation, name, type);
    if (is_texture(type))
        return (Wire){type,
                      bundle_texture(translation, name, type, field_integer(property.json, "useTilingAndOffset", 0))};
    // The odd versions keep an HDR colour linear even in a gamma project.
    bool is_linear =
        type == WIRE_FLOAT4 && is_hdr_colour(property) && field_integer(property.json, "m_SGVersion", 0) % 2;
    return (Wire){type, is_linear ? arena_format(translation->arena, "GraphFromLinear(%s)", name) : name};
}

// ---- Keywords.

static void list_keyword(Translation *translation, Entry keyword, const char *name, const char *options) {
    // A toggle's property lacks the _ON that its keyword may end with.
    size_t length = strlen(name), stem = length - strlen("_ON");
    bool is_shortened = !options && length > strlen("_ON") && !strcmp(name + stem, "_ON");
    const char *property = is_shortened ? arena_copy(translation->arena, name, stem) : name;
    if (!is_first(translation, &translation->listed, property)) return;
    write_text(translation, &translation->properties, "[%s(%s)] %s, Float) = %d\n", options ? "KeywordEnum" : "Toggle",
               options ? options : name, property_head(translation, keyword, property),
               field_integer(keyword.json, "m_Value", 0));
}

void declare_keyword(Translation *translation, Entry keyword, bool may_expose) {
    enum { PREDEFINED = 2 };
    static const char *const PRAGMAS[] = {"shader_feature", "multi_compile", "", "multi_compile"};
    const char *name = reference_name(translation, keyword);
    int definition = field_integer(keyword.json, "m_KeywordDefinition", 0);
    if (definition == PREDEFINED ||
        !is_first(translation, &translation->listing.written, arena_format(translation->arena, "#%s", name)))
        return;
    bool is_enum = field_integer(keyword.json, "m_KeywordType", 0);
    Writing set = {}, options = {};
    if (!is_enum) write_text(translation, &set, " _ %s", name);
    EACH_FIELD(entry, is_enum ? field(keyword.json, "m_Entries") : NULL) {
        const char *whole = enum_keyword(translation, name, entry);
        write_text(translation, &set, " %s", whole);
        if (strlen(whole) > strlen(name))
            write_text(translation, &options, "%s%s", options.count ? ", " : "", whole + strlen(name) + 1);
    }
    write_text(translation, &translation->listing.keywords, "#pragma %s%s\n", CHOICE(PRAGMAS, definition),
               written(&set));
    if (may_expose && is_exposed(keyword)) list_keyword(translation, keyword, name, is_enum ? written(&options) : NULL);
}

const char *enum_keyword(Translation *translation, const char *name, const cJSON *entry) {
    return as_identifier(translation,
                         arena_format(translation->arena, "%s_%s", name, field_text(entry, "referenceName")));
}

void declare_macro(Translation *translation, const char *name) {
    if (*name && is_first(translation, &translation->listing.written, name))
        write_text(translation, &translation->listing.macros, "#define %s 1\n", name);
}
