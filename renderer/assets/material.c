// A Material object: its shader, keywords and saved properties.
#include "renderer/assets/loader.h"

#include <float.h>
#include <string.h>

enum { MATERIAL_CLASS = 21 };

typedef LIST(const char *) WordList;
typedef LIST(SavedProperty) SavedPropertyList;

static const struct {
    const char *key;
    SavedKind kind;
    const char *parts[4];
} SECTIONS[] = {
    {"m_TexEnvs", SAVED_TEXTURE, {"m_Scale.x", "m_Scale.y", "m_Offset.x", "m_Offset.y"}},
    {"m_Ints", SAVED_NUMBER, {""}},
    {"m_Floats", SAVED_NUMBER, {""}},
    {"m_Colors", SAVED_VECTOR, {"r", "g", "b", "a"}},
};

static bool refuse(const File *file, const char *owner, const char *lack, Error *error) {
    return error_set(error, ERROR_CONTENT, "%s: the material is damaged or truncated: %s has no %s", file->name, owner,
                     lack);
}

// Each key has a list of words, or one text with spaces between them.
static NameList read_words(Arena *arena, const Datum *material, const char *const *keys) {
    WordList words = {};
    for (; *keys; keys++) {
        const Datum *list = datum_find(material, *keys);
        for (size_t i = 0; i <= datum_count(list); i++) {
            const char *at = datum_text(i ? datum_item(list, i - 1) : list);
            for (size_t length; at += strspn(at, " \n"), length = strcspn(at, " \n"); at += length) {
                const char *word = arena_copy(arena, at, length);
                *LIST_PUSH(arena, words) = word;
            }
        }
    }
    return (NameList){.items = words.items, .count = words.count};
}

static bool read_property(const Datum *value, size_t section, SavedProperty *property) {
    property->kind = SECTIONS[section].kind;
    property->texture = datum_reference(datum_find(value, "m_Texture"));
    for (int c = 0; c < 4 && SECTIONS[section].parts[c]; c++) {
        const char *part = SECTIONS[section].parts[c];
        const Datum *number = *part ? datum_find(value, part) : value;
        double found = datum_number(number, -DBL_MAX);
        if (found == -DBL_MAX && (number || property->kind != SAVED_TEXTURE)) return false;
        property->value[c] = number ? (float)found : (float)(c < 2);
    }
    return true;
}

static bool read_properties(Arena *arena, const File *file, const Datum *saved, MaterialAsset *asset, Error *error) {
    SavedPropertyList properties = {};
    for (size_t section = 0; section < COUNT_OF(SECTIONS); section++) {
        const Datum *entries = datum_find(saved, SECTIONS[section].key);
        for (size_t i = 0; i < datum_count(entries); i++) {
            SavedProperty *property = LIST_PUSH(arena, properties);
            if (!read_property(datum_entry(entries, i, &property->name), section, property))
                return refuse(file, property->name, "valid value", error);
        }
    }
    asset->properties = properties.items;
    asset->property_count = properties.count;
    return true;
}

static const MaterialAsset *read_material(Arena *arena, const File *file, const Datum *material, Error *error) {
    const Datum *shader = datum_find(material, "m_Shader"), *saved = datum_find(material, "m_SavedProperties");
    // Unity ends every line, and always writes the colours, which come last.
    bool is_cut = datum_find(material, "m_ObjectHideFlags") && !datum_find(saved, "m_Colors") &&
                  file->bytes[file->size - 1] != '\n';
    if (!shader || !datum_count(saved) || is_cut) {
        refuse(file, "it", !shader ? "m_Shader" : datum_count(saved) ? "m_Colors" : "m_SavedProperties", error);
        return NULL;
    }
    int64_t queue = datum_integer_at(material, "m_CustomRenderQueue", -1);
    MaterialAsset *asset = ARENA_NEW(arena, MaterialAsset, 1);
    *asset = (MaterialAsset){.name = datum_text(datum_find(material, "m_Name")),
                             .shader = datum_reference(shader),
                             .parent = datum_reference(datum_find(material, "m_Parent")),
                             .queue = queue >= 0 && queue <= INT16_MAX ? (int)queue : -1};
    // Which keywords are "invalid" depends on the shader that the editor had at the time.
    asset->keywords =
        read_words(arena, material, (const char *[]){"m_ShaderKeywords", "m_ValidKeywords", "m_InvalidKeywords", NULL});
    asset->disabled_passes = read_words(arena, material, (const char *[]){"disabledShaderPasses", NULL});
    return read_properties(arena, file, saved, asset, error) ? asset : NULL;
}

static const Datum *find_material(const Document *document, int64_t id) {
    const DocumentObject *object = document_object(document, id);
    if (object && object->class_id == MATERIAL_CLASS) return &object->fields;
    if (id) return NULL;
    const Datum *first = document_first(document, MATERIAL_CLASS);
    return first ? first : datum_find(document_first(document, 0), "Material");
}

static const MaterialAsset *read_within_memory(Arena *arena, const File *file, const Datum *material, Error *error) {
    jmp_buf escape;
    arena->escape = &escape;
    const MaterialAsset *asset = NULL;
    if (setjmp(escape))
        error_out_of_memory(error);
    else
        asset = read_material(arena, file, material, error);
    arena->escape = NULL;
    return asset;
}

const MaterialAsset *assets_material(Assets *assets, const File *file, int64_t id, Error *error) {
    const Document *document = assets_document(assets, file, error);
    const Datum *material = document ? find_material(document, id) : NULL;
    if (material) return read_within_memory(assets_arena(assets), file, material, error);
    error_set(error, ERROR_CONTENT, "%s: the file is not a Unity material", file->name);
    return NULL;
}
