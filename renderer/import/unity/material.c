// A .mat file: the shader, keywords and saved properties of the Material object in it.
#include "renderer/import/unity/files.h"

#include "renderer/base/arena.h"
#include "renderer/import/input.h"

#include <math.h>
#include <string.h>

// A binary asset starts with big-endian sizes and a small version number, and names Unity's version after them.
static bool is_binary_asset(const File *file) {
    return file->size > 20 && !memcmp(file->bytes, "\0", 2) && !memcmp(file->bytes + 8, "\0\0", 3);
}

// libyaml is given the one object alone: Unity declares its `!u!` tags once for all objects, which YAML forbids.
static bool find_object(const File *file, const char **begin, const char **end) {
    for (const char *line = file->bytes; *line; line += strcspn(line, "\r\n"), line += strspn(line, "\r\n")) {
        if (!*begin && !strncmp(line, "Material:", 9)) *begin = line;
        if (!*begin || strncmp(line, "---", 3) != 0) continue;
        *end = line;
        break;
    }
    return *begin;
}

static void put_counted(Buffer *reply, uint32_t count, Buffer *texts) {
    buffer_put_u32(reply, count);
    buffer_append(reply, texts->bytes, texts->size);
    reply->failed |= texts->failed;
    buffer_destroy(texts);
}

// The node is a list of words, or one text with spaces between them.
static uint32_t add_words(Buffer *texts, Node node) {
    uint32_t count = 0;
    for (size_t i = 0; i <= node_count(node); i++) {
        const char *at = node_text(i ? node_item(node, i - 1) : node);
        for (size_t length; at += strspn(at, " \n"), length = strcspn(at, " \n"); at += length, count++) {
            buffer_append(texts, at, length);
            buffer_put_text(texts, "");
        }
    }
    return count;
}

static void put_lists(Node material, Buffer *reply) {
    Buffer texts = {};
    // Which keywords are "invalid" depends on the shader that the editor had at the time.
    uint32_t count = add_words(&texts, node_find(material, "m_ShaderKeywords"));
    count += add_words(&texts, node_find(material, "m_ValidKeywords"));
    count += add_words(&texts, node_find(material, "m_InvalidKeywords"));
    put_counted(reply, count, &texts);
    put_counted(reply, add_words(&texts, node_find(material, "disabledShaderPasses")), &texts);
}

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

static bool put_section(const File *file, Node saved, size_t section, Buffer *reply, Error *error) {
    Node entries = node_find(saved, SECTIONS[section].key);
    for (size_t i = 0; i < node_count(entries); i++) {
        const char *name;
        Node value = node_entry(entries, i, &name);
        FlatProperty property = {.kind = SECTIONS[section].kind,
                                 .texture = node_reference(node_find(value, "m_Texture"))};
        for (int c = 0; c < 4 && SECTIONS[section].parts[c]; c++) {
            const char *part = SECTIONS[section].parts[c];
            Node number = *part ? node_find(value, part) : value;
            property.value[c] = (float)node_number(number, NAN);
            bool may_default = property.kind == SAVED_TEXTURE && !number.node;
            if (may_default) property.value[c] = c < 2;
            if (isnan(property.value[c]) && strcmp(node_text(number), "NaN") != 0)
                return input_refuse(file, error, "the material is damaged or truncated: %s has no valid value", name);
        }
        buffer_put_text(reply, name);
        buffer_append(reply, &property, sizeof property);
    }
    return true;
}

bool material_decode(const File *file, Buffer *reply, Error *error) {
    if (is_binary_asset(file))
        return input_refuse(file, error,
                            "the material is saved in Unity's binary form; set Project Settings > Editor > Asset "
                            "Serialization to Force Text, and save it again");
    const char *begin = NULL, *end = file->bytes + file->size;
    if (!find_object(file, &begin, &end)) return input_refuse_kind(file, "a Unity material", error);
    Node root;
    if (!document_load(file, begin, end, &root, error)) return false;
    Node material = node_find(root, "Material"), shader = node_find(material, "m_Shader");
    Node saved = node_find(material, "m_SavedProperties");
    if (!shader.node || !node_count(saved))
        return input_refuse(file, error, "the material is damaged or truncated: it has no %s",
                            shader.node ? "m_SavedProperties" : "m_Shader");

    // Unity ends every line, and always writes the colours, which come last.
    if (node_find(material, "m_ObjectHideFlags").node && !node_find(saved, "m_Colors").node && end[-1] != '\n')
        return input_refuse(file, error, "the material is truncated: it ends before m_Colors");

    double queue = node_number(node_find(material, "m_CustomRenderQueue"), -1);
    FlatMaterial flat = {node_reference(shader), node_reference(node_find(material, "m_Parent")),
                         queue >= 0 && queue <= INT16_MAX ? (int64_t)queue : -1};
    buffer_append(reply, &flat, sizeof flat);
    buffer_put_text(reply, node_text(node_find(material, "m_Name")));
    put_lists(material, reply);
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++)
        if (!put_section(file, saved, i, reply, error)) return false;
    return true;
}
