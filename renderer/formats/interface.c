// A stage's interface as flat bytes. Padding and the tails of names are left out, so equal interfaces hash alike.
#include "renderer/formats/interface.h"

#include <string.h>

enum { MAX_PORTS = 8192, MAX_NAMED = 1 << 16, MAX_UNIFORM_WORDS = 1 << 20, MAX_EMITTED = 1024, MAX_INSTANCES = 32 };

bool port_equal(const Port *a, const Port *b) {
    return a->component == b->component && a->vertex == b->vertex && a->type == b->type &&
           a->interpolation == b->interpolation && a->centroid == b->centroid && !strcmp(a->semantic, b->semantic);
}

static void put_words(Buffer *out, const uint32_t *words, size_t size) { buffer_append(out, words, size); }
#define PUT_WORDS(out, ...) put_words(out, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

static void write_ports(const Port *ports, size_t count, Buffer *out) {
    buffer_put_u32(out, count);
    for (size_t i = 0; i < count; i++) {
        const Port *port = &ports[i];
        buffer_put_text(out, port->semantic);
        PUT_WORDS(out, port->component, port->type, port->interpolation, port->centroid, port->vertex);
    }
}

void interface_write(const StageInterface *interface, Buffer *out) {
    PUT_WORDS(out, interface->stage, interface->uniform_words, interface->geometry.input_vertices,
              interface->geometry.output_vertices, interface->geometry.max_emitted, interface->geometry.instances);
    PUT_WORDS(out, interface->patch.domain, interface->patch.partitioning, interface->patch.topology,
              interface->is_rigid, interface->has_long_loops);
    write_ports(interface->inputs.items, interface->inputs.count, out);
    write_ports(interface->outputs.items, interface->outputs.count, out);
    buffer_put_u32(out, interface->uniforms.count);
    for (size_t i = 0; i < interface->uniforms.count; i++) {
        const Uniform *uniform = &interface->uniforms.items[i];
        buffer_put_text(out, uniform->name);
        PUT_WORDS(out, uniform->offset, uniform->elements, uniform->rows, uniform->columns, uniform->type);
    }
    buffer_put_u32(out, interface->textures.count);
    for (size_t i = 0; i < interface->textures.count; i++) {
        const TextureSlot *slot = &interface->textures.items[i];
        buffer_put_text(out, slot->name);
        buffer_put_text(out, slot->sampler);
        buffer_put_u32(out, slot->shape);
    }
}

static uint32_t read_within(Reader *reader, uint32_t low, uint32_t high) {
    uint32_t value = reader_u32(reader);
    if (value >= low && value <= high) return value;
    reader->failed = true;
    return low;
}

static void read_name(Reader *reader, char *name, size_t size) {
    if (!memccpy(name, reader_text(reader), '\0', size)) reader->failed = true;
}

static void *read_list(Reader *reader, Arena *arena, size_t most, size_t size, size_t *count) {
    size_t wanted = read_within(reader, 0, most);
    void *items = arena_allocate(arena, wanted, size);
    reader->failed |= !items;
    *count = items ? wanted : 0;
    return items;
}
#define READ_LIST(reader, arena, most, list)                                                                           \
    ((list).items = read_list(reader, arena, most, sizeof *(list).items, &(list).count))

static void read_ports(Reader *reader, Port *ports, size_t count, uint32_t vertices) {
    for (size_t i = 0; i < count; i++) {
        Port *port = &ports[i];
        read_name(reader, port->semantic, sizeof port->semantic);
        port->component = read_within(reader, 0, 3);
        port->type = read_within(reader, 0, SCALAR_BOOL);
        port->interpolation = read_within(reader, 0, INTERPOLATE_FLAT);
        port->centroid = read_within(reader, 0, 1);
        port->vertex = read_within(reader, 0, vertices ? vertices - 1 : 0);
    }
}

static void read_uniform(Reader *reader, Uniform *uniform, uint32_t block_words) {
    read_name(reader, uniform->name, sizeof uniform->name);
    uniform->offset = read_within(reader, 0, block_words);
    uniform->elements = read_within(reader, 1, block_words);
    uniform->rows = read_within(reader, 1, 4);
    uniform->columns = read_within(reader, 1, 4);
    uniform->type = read_within(reader, 0, SCALAR_BOOL);
    reader->failed |= uniform->offset + uniform->elements * uniform->rows * uniform->columns > block_words;
}

static uint32_t input_vertices(const StageInterface *interface) {
    if (interface->stage == STAGE_DOMAIN) return PATCH_CONSTANT + 1;
    return interface->stage == STAGE_HULL ? 3 : interface->geometry.input_vertices;
}

static uint32_t output_vertices(const StageInterface *interface) {
    return interface->stage == STAGE_HULL ? PATCH_CONSTANT + 1 : interface->geometry.max_emitted;
}

bool interface_read(Reader *reader, Arena *arena, StageInterface *interface) {
    *interface = (StageInterface){.stage = read_within(reader, 0, STAGE_COUNT - 1)};
    interface->uniform_words = read_within(reader, 0, MAX_UNIFORM_WORDS);
    bool geometry = interface->stage == STAGE_GEOMETRY;
    interface->geometry.input_vertices = read_within(reader, geometry, 3 * geometry);
    interface->geometry.output_vertices = read_within(reader, geometry, 3 * geometry);
    interface->geometry.max_emitted = read_within(reader, 0, MAX_EMITTED * geometry);
    interface->geometry.instances = read_within(reader, 0, MAX_INSTANCES);
    interface->patch.domain = read_within(reader, 0, DOMAIN_ISOLINE);
    interface->patch.partitioning = read_within(reader, 0, PARTITION_EVEN);
    interface->patch.topology = read_within(reader, 0, TOPOLOGY_POINT);
    interface->is_rigid = read_within(reader, 0, 1);
    interface->has_long_loops = read_within(reader, 0, 1);
    reader->failed |= !patch_shape_is_valid(interface->patch);

    READ_LIST(reader, arena, MAX_PORTS, interface->inputs);
    read_ports(reader, interface->inputs.items, interface->inputs.count, input_vertices(interface));
    READ_LIST(reader, arena, MAX_PORTS, interface->outputs);
    read_ports(reader, interface->outputs.items, interface->outputs.count, output_vertices(interface));
    READ_LIST(reader, arena, MAX_NAMED, interface->uniforms);
    for (size_t i = 0; i < interface->uniforms.count; i++)
        read_uniform(reader, &interface->uniforms.items[i], interface->uniform_words);
    READ_LIST(reader, arena, MAX_NAMED, interface->textures);
    for (size_t i = 0; i < interface->textures.count; i++) {
        TextureSlot *slot = &interface->textures.items[i];
        read_name(reader, slot->name, sizeof slot->name);
        read_name(reader, slot->sampler, sizeof slot->sampler);
        slot->shape = read_within(reader, 0, TEXTURE_CUBE_ARRAY);
    }
    return !reader->failed;
}

bool has_port(const Port *ports, size_t count, const char *semantic) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(ports[i].semantic, semantic)) return true;
    return false;
}

bool interface_discards(const StageInterface *fragment) {
    return has_port(fragment->outputs.items, fragment->outputs.count, "SV_DISCARD");
}
