#include "renderer/import/document/type_tree.h"

#include <string.h>

enum { ALIGNS_AFTER = 0x4000, LARGEST_GROWTH = 128 };

typedef LIST(TypeNode) TypeNodeList;

// Names that files give by their offset in this table, which is part of the format.
static const char COMMON_NAMES[] =
    "AABB\0AnimationClip\0AnimationCurve\0AnimationState\0Array\0Base\0BitField\0bitset\0bool\0char\0ColorRGBA\0"
    "Component\0data\0deque\0double\0dynamic_array\0FastPropertyName\0first\0float\0Font\0GameObject\0Generic Mono\0"
    "GradientNEW\0GUID\0GUIStyle\0int\0list\0long long\0map\0Matrix4x4f\0MdFour\0MonoBehaviour\0MonoScript\0"
    "m_ByteSize\0m_Curve\0m_EditorClassIdentifier\0m_EditorHideFlags\0m_Enabled\0m_ExtensionPtr\0m_GameObject\0"
    "m_Index\0m_IsArray\0m_IsStatic\0m_MetaFlag\0m_Name\0m_ObjectHideFlags\0m_PrefabInternal\0m_PrefabParentObject\0"
    "m_Script\0m_StaticEditorFlags\0m_Type\0m_Version\0Object\0pair\0PPtr<Component>\0PPtr<GameObject>\0"
    "PPtr<Material>\0PPtr<MonoBehaviour>\0PPtr<MonoScript>\0PPtr<Object>\0PPtr<Prefab>\0PPtr<Sprite>\0"
    "PPtr<TextAsset>\0PPtr<Texture>\0PPtr<Texture2D>\0PPtr<Transform>\0Prefab\0Quaternionf\0Rectf\0RectInt\0"
    "RectOffset\0second\0set\0short\0size\0SInt16\0SInt32\0SInt64\0SInt8\0staticvector\0string\0TextAsset\0TextMesh\0"
    "Texture\0Texture2D\0Transform\0TypelessData\0UInt16\0UInt32\0UInt64\0UInt8\0unsigned int\0unsigned long long\0"
    "unsigned short\0vector\0Vector2f\0Vector3f\0Vector4f\0m_ScriptingClassIdentifier\0Gradient\0Type*\0"
    "int2_storage\0int3_storage\0BoundsInt\0m_CorrespondingSourceObject\0m_PrefabInstance\0m_PrefabAsset\0FileSize\0"
    "Hash128\0RenderingLayerMask";

uint64_t binary_unsigned(BinaryReader *reader, size_t size) {
    uint64_t value = 0;
    reader_copy(&reader->bytes, &value, size);
    return value;
}

static int64_t read_signed(BinaryReader *reader, size_t size) {
    unsigned spare = 64 - 8 * (unsigned)size;
    return (int64_t)(binary_unsigned(reader, size) << spare) >> spare;
}

void binary_align(BinaryReader *reader) {
    size_t padding = (size_t)(reader->origin - reader->bytes.at) & 3;
    if (padding <= (size_t)(reader->bytes.end - reader->bytes.at)) reader->bytes.at += padding;
}

static const char *name_at(uint32_t offset, const char *names, size_t size) {
    uint32_t common = offset ^ UINT32_C(1) << 31;
    return offset < size ? names + offset : common < sizeof COMMON_NAMES ? COMMON_NAMES + common : "";
}

static void read_packed_nodes(BinaryReader *reader, TypeNodeList *nodes) {
    Arena *arena = &reader->writer->arena;
    size_t count = reader_u32(&reader->bytes), names_size = reader_u32(&reader->bytes);
    size_t stride = reader->format >= 19 ? 32 : 24;
    const char *records = reader_take(&reader->bytes, count, stride);
    const char *names = reader_array(&reader->bytes, arena, names_size, 1);
    for (size_t i = 0; names && i < count; i++) {
        struct {
            uint16_t version;
            uint8_t depth, kinds;
            uint32_t type, name;
            int32_t size;
            uint32_t index, flags;
        } saved;
        memcpy(&saved, records + i * stride, sizeof saved);
        *LIST_PUSH(arena, *nodes) = (TypeNode){.type = name_at(saved.type, names, names_size),
                                               .name = name_at(saved.name, names, names_size),
                                               .size = saved.size,
                                               .depth = saved.depth,
                                               .flags = saved.flags,
                                               .is_array = saved.kinds & 1};
    }
}

// As Unity 4 saved them.
static void read_nested_nodes(BinaryReader *reader, TypeNodeList *nodes, uint32_t depth) {
    TypeNode node = {.type = reader_text(&reader->bytes), .depth = depth};
    node.name = reader_text(&reader->bytes);
    struct {
        int32_t size;
        uint32_t index, is_array, version, flags, children;
    } saved;
    reader_copy(&reader->bytes, &saved, sizeof saved);
    node.size = saved.size;
    node.flags = saved.flags;
    node.is_array = saved.is_array;
    *LIST_PUSH(&reader->writer->arena, *nodes) = node;
    reader->bytes.failed |= depth > DEEPEST_DATUM;
    for (uint32_t i = 0; i < saved.children && !reader->bytes.failed; i++) read_nested_nodes(reader, nodes, depth + 1);
}

static const TypeNode *next_sibling(const TypeNode *node) { return node + 1 + node->descendants; }

static TypeForm form_of(const TypeNode *node) {
    const char *type = node->type;
    if (node->descendants >= 2 && !node[1].descendants) {
        if (node->is_array) return TYPE_ARRAY;
        if (!strncmp(type, "PPtr<", 5) && (node[2].size == 4 || node[2].size == 8)) return TYPE_REFERENCE;
    }
    if (node->descendants)
        return node[1].is_array && next_sibling(node + 1) == next_sibling(node) ? TYPE_WRAPPER : TYPE_RECORD;
    if (node->size < 1 || node->size > 8) return TYPE_RECORD;
    if (!strcmp(type, "float") || !strcmp(type, "double")) return TYPE_REAL;
    bool is_signed = !strcmp(type, "int") || !strcmp(type, "short") || !strncmp(type, "SInt", 4);
    return is_signed ? TYPE_SIGNED : TYPE_UNSIGNED;
}

static uint64_t key_of(DocumentWriter *writer, const char *name) {
    return writer_key(writer, writer_text(writer, name, strlen(name)));
}

const TypeNode *type_tree_read(BinaryReader *reader) {
    TypeNodeList nodes = {};
    if (reader->format >= 12 || reader->format == 10)
        read_packed_nodes(reader, &nodes);
    else
        read_nested_nodes(reader, &nodes, 0);
    if ((reader->bytes.failed |= !nodes.count)) return NULL;
    for (size_t i = nodes.count; i-- > 0;) {
        TypeNode *node = &nodes.items[i];
        while (next_sibling(node) < nodes.items + nodes.count && next_sibling(node)->depth > node->depth)
            node->descendants += 1 + next_sibling(node)->descendants;
        node->form = form_of(node);
        node->key = key_of(reader->writer, i ? node->name : node->type);
    }
    return nodes.items;
}

static Datum read_array(BinaryReader *reader, const TypeNode *item) {
    DocumentWriter *writer = reader->writer;
    size_t count = reader_u32(&reader->bytes), start = writer->open.size;
    if (item->form == TYPE_SIGNED || item->form == TYPE_UNSIGNED) {
        const char *bytes = reader_take(&reader->bytes, count, (size_t)item->size);
        Datum text = writer_text(writer, bytes, bytes ? count * (size_t)item->size : 0);
        text.kind = DATUM_BYTES;
        return text;
    }
    reader->bytes.failed |= count > (size_t)(reader->bytes.end - reader->bytes.at);
    for (size_t i = 0; i < count && !reader->bytes.failed; i++)
        writer_add(writer, 0, type_tree_read_value(reader, item));
    return writer_end_items(writer, DATUM_LIST, start);
}

static Datum read_reference(BinaryReader *reader, const TypeNode *node) {
    DocumentWriter *writer = reader->writer;
    size_t start = writer->open.size, file = reader_u32(&reader->bytes);
    Datum id = {.integer = read_signed(reader, (size_t)node[2].size), .kind = DATUM_INTEGER};
    writer_add(writer, key_of(writer, "fileID"), id);
    if (file) {
        uint64_t key = key_of(writer, "guid");
        const char *guid = file <= reader->guids.count ? reader->guids.items[file - 1] : "unknown";
        writer_add(writer, key, writer_text(writer, guid, strlen(guid)));
    }
    return writer_end_items(writer, DATUM_MAP, start);
}

static Datum read_record(BinaryReader *reader, const TypeNode *node) {
    size_t start = reader->writer->open.size;
    for (const TypeNode *child = node + 1; child < next_sibling(node) && !reader->bytes.failed;
         child = next_sibling(child))
        writer_add(reader->writer, child->key, type_tree_read_value(reader, child));
    return writer_end_items(reader->writer, DATUM_MAP, start);
}

static Datum read_real(BinaryReader *reader, const TypeNode *node) {
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } number = {.bits = binary_unsigned(reader, (size_t)node->size)};
    return (Datum){.real = node->size == 8 ? number.wide : number.narrow, .kind = DATUM_REAL};
}

static Datum read_form(BinaryReader *reader, const TypeNode *node) {
    switch (node->form) {
    case TYPE_ARRAY: return read_array(reader, node + 2);
    case TYPE_WRAPPER: return type_tree_read_value(reader, node + 1);
    case TYPE_REFERENCE: return read_reference(reader, node);
    case TYPE_SIGNED: return (Datum){.integer = read_signed(reader, (size_t)node->size), .kind = DATUM_INTEGER};
    case TYPE_UNSIGNED:
        return (Datum){.integer = (int64_t)binary_unsigned(reader, (size_t)node->size), .kind = DATUM_INTEGER};
    case TYPE_REAL: return read_real(reader, node);
    default: return read_record(reader, node);
    }
}

Datum type_tree_read_value(BinaryReader *reader, const TypeNode *node) {
    DocumentWriter *writer = reader->writer;
    if ((writer->data.size + writer->open.size + writer->texts.size) / LARGEST_GROWTH > writer->file->size)
        writer_refuse(writer, "the file is damaged: it describes far more than it holds");
    Datum value = read_form(reader, node);
    if (value.kind == DATUM_BYTES && !strcmp(node->type, "string")) value.kind = DATUM_TEXT;
    if (node->flags & ALIGNS_AFTER) binary_align(reader);
    return value;
}
