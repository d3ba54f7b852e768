// probe-run FILE NUDGE: runs the `probe` that probe-export wrote, on made-up uniforms and textures. It prints those and
// the pixels as JSON, for another renderer to repeat. NUDGE moves every input a little, to find ill-conditioned pixels.
#include "renderer/base/limits.h"
#include "renderer/raster/texture/texture.h"
#include "tests/hlsl/runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 8, SIDE = 4, DISCARDED = -12345 };

static float nudge;
static Buffer uniforms, textures;
static LIST(Texture *) made;

// From 8 to 63 sixty-fourths, which half floats hold exactly.
static float made_up(const char *name, uint32_t index) {
    uint32_t hash = index + 1;
    for (; *name; name++) hash = (hash ^ (uint8_t)*name) * 16777619U;
    return (float)(8 + ((hash ^ hash >> 15) * 2654435761U >> 16) % 56) / 64;
}

// Lanes are quads, in rows.
static float pixel_position(const Port *port, uint32_t lane) {
    uint32_t quad = lane / 4, x = quad % (WIDTH / 2) * 2 + lane % 2, y = quad / (WIDTH / 2) * 2 + lane / 2 % 2;
    return (float)(port->component ? y : x) + 0.5F;
}

static float uniform_value(const Uniform *uniform, uint32_t word) {
    float value = made_up(uniform->name, word) * (1 + nudge * made_up(uniform->name, word + 1)) * 1.03F;
    if (uniform->type != SCALAR_FLOAT) value = (float)(int)(value * (uniform->type == SCALAR_BOOL ? 2 : 4));
    if (strcmp(uniform->name, "_ProbeNudge") == 0) value = nudge;
    buffer_format(&uniforms, "%s[\"%s\", %u, %u, %u, %s, %.9g]", uniforms.size ? ", " : "", uniform->name,
                  word / uniform->columns / uniform->rows, word / uniform->columns % uniform->rows,
                  word % uniform->columns, uniform->type == SCALAR_FLOAT ? "true" : "false", value);
    return value;
}

static const Sampler *make_texture(Arena *arena, const TextureSlot *slot) {
    bool is_cube = slot->shape == TEXTURE_CUBE || slot->shape == TEXTURE_CUBE_ARRAY;
    TextureLayout layout = {slot->shape, TEXTURE_HDR, SIDE, SIDE, is_cube || slot->shape == TEXTURE_2D ? 1 : SIDE};
    float texels[CUBE_FACES * SIDE * SIDE * 4];
    buffer_format(&textures, "%s[\"%s\", %d, [", textures.size ? ", " : "", slot->name, slot->shape);
    for (uint32_t i = 0; i < COUNT_OF(texels); i++) {
        // How a cube's three corner texels are filtered is left to each implementation, so they are made alike.
        bool is_corner = is_cube && i / 4 % SIDE % (SIDE - 1) == 0 && i / 4 / SIDE % SIDE % (SIDE - 1) == 0;
        texels[i] = made_up(slot->name, is_corner ? i % 4 : i);
        buffer_format(&textures, "%s%.9g", i ? ", " : "", texels[i]);
    }
    buffer_format(&textures, "]]");
    Texture *texture = *LIST_PUSH(arena, made) = texture_from_pixels(layout, texels, &(Error){});
    TextureSampler *sampler = ARENA_NEW(arena, TextureSampler, 1);
    texture_bind(sampler, texture, slot->shape, (SamplerState){}, true);
    return &sampler->head;
}

// As bits, since JSON has no NaN.
static void print_pixels(const Outputs *outputs) {
    const Row *discard = runner_output(outputs, "SV_DISCARD", 0, 0);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        int x = i / 4 % WIDTH, y = i / 4 / WIDTH, lane = (y / 2 * (WIDTH / 2) + x / 2) * 4 + y % 2 * 2 + x % 2;
        size_t packet = lane / PACKET_LANES * outputs->ports.count;
        float value = runner_output(outputs, "SV_TARGET0", i % 4, 0)[packet].f[lane % PACKET_LANES];
        if (discard && discard[packet].u[lane % PACKET_LANES]) value = DISCARDED;
        printf("%s%u", i ? ", " : "", __builtin_bit_cast(uint32_t, value));
    }
}

int main(int count, char **words) {
    Arena arena = {.limit = 2048 * MEBI};
    const File *file = count == 3 ? runner_read(&arena, words[1]) : NULL;
    if (!file) return fputs("usage: probe-run FILE NUDGE\n", stderr), 2;
    nudge = strtof(words[2], NULL);
    Error error = {};
    Outputs outputs;
    Stimulus stimulus = {pixel_position, uniform_value, make_texture, WIDTH * HEIGHT / PACKET_LANES};
    HlslUnit *unit = runner_parse(&arena, file->bytes, file->size, &error);
    IrProgram *program = unit ? hlsl_lower(unit, "probe", STAGE_FRAGMENT, &error) : NULL;
    if (program && runner_execute(&arena, program, IR_PASS_ALL, cpu_level(), &stimulus, &outputs, &error)) {
        printf("{\"uniforms\": [%s], \"textures\": [%s], \"pixels\": [", uniforms.size ? uniforms.bytes : "",
               textures.size ? textures.bytes : "");
        print_pixels(&outputs);
        printf("]}\n");
    } else {
        fprintf(stderr, "%s: %s\n", error.message, error.place.text);
    }
    for (size_t i = 0; i < made.count; i++) texture_destroy(made.items[i]);
    arena_destroy(&arena);
    return error.kind != ERROR_NONE;
}
