// Vertices as the GPU takes them: channels, interleaved in streams. Both their order and the numbers of their formats
// have changed over Unity's versions.
#include "renderer/import/model/unity/saved_mesh.h"

#include <string.h>

enum { MOST_CHANNELS = 14, MOST_STREAMS = 8, STREAM_ALIGNMENT = 16 };

typedef enum NumberKind { NUMBER_REAL, NUMBER_UNSIGNED, NUMBER_SIGNED } NumberKind;

typedef struct NumberFormat {
    uint8_t size;
    NumberKind kind;
    float largest; // What stands for 1.
} NumberFormat;

// From Unity 2019 on.
static const NumberFormat FORMATS[] = {
    {4, NUMBER_REAL, 1},         {2, NUMBER_REAL, 1},       {1, NUMBER_UNSIGNED, 255}, {1, NUMBER_SIGNED, 127},
    {2, NUMBER_UNSIGNED, 65535}, {2, NUMBER_SIGNED, 32767}, {1, NUMBER_UNSIGNED, 1},   {1, NUMBER_SIGNED, 1},
    {2, NUMBER_UNSIGNED, 1},     {2, NUMBER_SIGNED, 1},     {4, NUMBER_UNSIGNED, 1},   {4, NUMBER_SIGNED, 1},
};

typedef struct VertexChannel {
    size_t stream, offset, dimension;
    NumberFormat format;
} VertexChannel;

typedef struct VertexStreams {
    VertexChannel channels[MOST_CHANNELS];
    size_t count;
    const char *starts[MOST_STREAMS];
    size_t strides[MOST_STREAMS];
} VertexStreams;

static VertexChannel read_channel(const SavedMesh *saved, const Datum *datum, bool is_old) {
    enum { OLD_COLOUR = 2 };
    uint64_t format = (uint64_t)datum_integer_at(datum, "format", 0);
    VertexChannel channel = {.stream = (size_t)datum_integer_at(datum, "stream", 0),
                             .offset = (uint8_t)datum_integer_at(datum, "offset", 0),
                             .dimension = datum_integer_at(datum, "dimension", 0) & 15};
    if (is_old && format == OLD_COLOUR && channel.dimension) channel.dimension = 4;
    if (is_old && format > OLD_COLOUR) format--;
    if (format >= COUNT_OF(FORMATS) || channel.stream >= MOST_STREAMS || channel.dimension > 4)
        saved_mesh_refuse(saved, "has a channel of an unknown kind");
    channel.format = FORMATS[format];
    return channel;
}

// A binary file does not give the version, but only new ones have bounds for bones.
static bool has_old_formats(const Datum *fields) {
    return datum_integer_at(fields, "serializedVersion", datum_find(fields, "m_BonesAABB") ? 10 : 9) < 10;
}

static VertexStreams find_streams(const SavedMesh *saved, const Datum *data) {
    VertexStreams streams = {};
    DATUM_EACH(datum, datum_find(data, "m_Channels")) {
        if (streams.count == MOST_CHANNELS) break;
        VertexChannel channel = streams.channels[streams.count++] =
            read_channel(saved, datum, has_old_formats(saved->fields));
        size_t end = channel.dimension ? channel.offset + channel.dimension * channel.format.size : 0;
        if (end > streams.strides[channel.stream]) streams.strides[channel.stream] = end;
    }
    const Datum *hex = datum_find(data, "_typelessdata");
    Reader bytes = saved_mesh_bytes(saved, hex ? hex : datum_find(data, "m_DataSize"));
    const char *first = bytes.at;
    for (size_t i = 0; i < MOST_STREAMS; i++) {
        if (!streams.strides[i]) continue;
        reader_take(&bytes, (size_t)(first - bytes.at) % STREAM_ALIGNMENT, 1);
        streams.starts[i] = reader_take(&bytes, saved->mesh->vertex_count, streams.strides[i]);
    }
    if (bytes.failed || !streams.channels[0].dimension) saved_mesh_refuse(saved, "has fewer vertices than it says");
    return streams;
}

static float read_number(const char *at, NumberFormat format) {
    union {
        uint32_t bits;
        float single;
        _Float16 half;
    } number = {};
    memcpy(&number, at, format.size);
    if (format.kind == NUMBER_REAL) return format.size == 4 ? number.single : (float)number.half;
    if (format.kind == NUMBER_UNSIGNED) return (float)number.bits / format.largest;
    unsigned spare = 32 - 8 * format.size;
    return (float)((int32_t)(number.bits << spare) >> spare) / format.largest;
}

// NULL when the mesh lacks the channel.
static float *read_attribute(const SavedMesh *saved, const VertexStreams *streams, size_t index, size_t width,
                             Vec4 fill) {
    if (index >= streams->count || !streams->channels[index].dimension) return NULL;
    VertexChannel channel = streams->channels[index];
    float *values = saved_mesh_attribute(saved, width, fill);
    for (size_t vertex = 0; vertex < saved->mesh->vertex_count; vertex++) {
        const char *at = streams->starts[channel.stream] + vertex * streams->strides[channel.stream] + channel.offset;
        for (size_t i = 0; i < width && i < channel.dimension; i++)
            values[vertex * width + i] = read_number(at + i * channel.format.size, channel.format);
    }
    return values;
}

static void read_indices(SavedMesh *saved) {
    Reader bytes = saved_mesh_bytes(saved, datum_find(saved->fields, "m_IndexBuffer"));
    saved->index_count = (size_t)(bytes.end - bytes.at) / saved->index_size;
    uint32_t *indices = ARENA_NEW(&saved->importer->scratch, uint32_t, saved->index_count);
    for (size_t i = 0; i < saved->index_count; i++) reader_copy(&bytes, &indices[i], saved->index_size);
    saved->indices = indices;
}

void read_vertex_streams(SavedMesh *saved) {
    const Datum *data = datum_find(saved->fields, "m_VertexData");
    Mesh *mesh = saved->mesh;
    // Unity also keeps meshes that only add channels to another.
    if (!datum_integer_at(datum_item(datum_find(data, "m_Channels"), 0), "dimension", 0)) return;
    mesh->vertex_count = (uint32_t)datum_integer_at(data, "m_VertexCount", 0);
    if (!mesh->vertex_count) return;
    VertexStreams streams = find_streams(saved, data);
    // Before Unity 2018 the tangent came last, and there were no channels for skins.
    bool is_new = streams.count > 8;
    size_t tangent = is_new ? 2 : streams.count - 1, colour = is_new ? 3 : 2;
    mesh->positions = read_attribute(saved, &streams, 0, 3, 0);
    mesh->normals = read_attribute(saved, &streams, 1, 3, 0);
    mesh->tangents = read_attribute(saved, &streams, tangent, 4, vec4(0, 0, 0, 1));
    mesh->colours = read_attribute(saved, &streams, colour, 4, 1);
    for (size_t set = 0; set < MESH_UV_SETS && colour + 1 + set != tangent; set++)
        mesh->uvs[set] = read_attribute(saved, &streams, colour + 1 + set, 2, 0);
    saved->weights = read_attribute(saved, &streams, 12, 4, 0);
    saved->bones = read_attribute(saved, &streams, 13, 4, 0);
    read_indices(saved);
}
