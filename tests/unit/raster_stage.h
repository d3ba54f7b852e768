// Draws with kernels written in C, which pass a clip position and a colour straight through.
#pragma once

#include "renderer/raster/raster.h"
#include "tests/unit/cpu_levels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CORNERS = 3 * 4096, MOST_DRAWS = 96 };

typedef struct Corner {
    float position[4], colour[4];
} Corner;

#define FOUR_PORTS(name, ...)                                                                                          \
    {name, 0, __VA_ARGS__}, {name, 1, __VA_ARGS__}, {name, 2, __VA_ARGS__}, { name, 3, __VA_ARGS__ }
#define PORTS(...) {(Port[]){__VA_ARGS__}, COUNT_OF(((Port[]){__VA_ARGS__}))}

// The uniforms are the numbers of input and output rows. Output i is input i, or the last input.
static void copy_rows(const KernelCall *call, InterpretedCode *) {
    uint32_t inputs = call->uniforms[0], outputs = call->uniforms[1];
    for (uint32_t packet = 0; packet < call->packets; packet++)
        for (uint32_t row = 0; row < outputs; row++)
            call->outputs[packet * outputs + row] = call->inputs[packet * inputs + (row < inputs ? row : inputs - 1)];
}

#define COPYING_KERNEL(stage, inputs, outputs) {{stage, inputs, outputs}, .cost = 100, .run = copy_rows}

static const Kernel VERTEX_KERNEL = COPYING_KERNEL(STAGE_VERTEX, PORTS(FOUR_PORTS("POSITION0"), FOUR_PORTS("COLOR0")),
                                                   PORTS(FOUR_PORTS("SV_POSITION"), FOUR_PORTS("COLOR0")));
static const Kernel COLOUR_KERNEL =
    COPYING_KERNEL(STAGE_FRAGMENT, PORTS(FOUR_PORTS("COLOR0")), PORTS(FOUR_PORTS("SV_TARGET0")));

typedef struct Canvas {
    RasterPass pass;
    Draw draws[MOST_DRAWS];
    uint32_t uniforms[MOST_DRAWS][STAGE_COUNT][2];
    Corner corners[MOST_CORNERS];
    uint32_t indices[MOST_CORNERS], corner_count;
    Rasteriser *rasteriser;
    Texture *colour, *depth;
    uint8_t *picture;
} Canvas;

static inline Canvas *canvas_create(uint32_t width, uint32_t height, uint32_t samples) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) abort();
    canvas->colour = texture_create((TextureLayout){TEXTURE_2D, TEXTURE_HDR, width, height}, &(Error){});
    canvas->depth = texture_create((TextureLayout){TEXTURE_2D, TEXTURE_DEPTH, width, height}, &(Error){});
    canvas->picture = malloc((size_t)width * height * 4);
    canvas->rasteriser = rasteriser_create();
    canvas->pass =
        (RasterPass){.width = width,
                     .height = height,
                     .samples = samples,
                     .clear_coverage = 1,
                     .draws = canvas->draws,
                     .outputs = {.picture = canvas->picture, .colour = canvas->colour, .depth = canvas->depth}};
    return canvas;
}

static inline void canvas_destroy(Canvas *canvas) {
    rasteriser_destroy(canvas->rasteriser);
    texture_destroy(canvas->colour);
    texture_destroy(canvas->depth);
    free(canvas->picture);
    free(canvas);
}

// Starts a draw that culls nothing.
static inline Draw *canvas_begin(Canvas *canvas, const Kernel *fragment) {
    Draw *draw = &canvas->draws[canvas->pass.draw_count++];
    const Corner *first = canvas->corners;
    *draw = (Draw){
        .vertices = {.attributes = {{"POSITION0", first->position, 4, 8}, {"COLOR0", first->colour, 4, 8}},
                     .attribute_count = 2,
                     .first_vertex = canvas->corner_count,
                     .indices = canvas->indices + canvas->corner_count},
        .stages = {[STAGE_VERTEX] = {&VERTEX_KERNEL}, [STAGE_FRAGMENT] = {fragment}},
        .state = RENDER_STATE_DEFAULT,
    };
    draw->state.cull = CULL_OFF;
    return draw;
}

static inline void canvas_add(Canvas *canvas, Corner a, Corner b, Corner c) {
    VertexData *data = &canvas->draws[canvas->pass.draw_count - 1].vertices;
    assert_true(canvas->corner_count + 3 <= MOST_CORNERS);
    for (int i = 0; i < 3; i++, canvas->corner_count++) {
        canvas->corners[canvas->corner_count] = i == 0 ? a : i == 1 ? b : c;
        canvas->indices[canvas->corner_count] = canvas->corner_count;
    }
    data->vertex_count += 3;
    data->triangle_count++;
}

// A corner at a place in pixels from the bottom left.
static inline Corner corner_at(const Canvas *canvas, float x, float y, float depth, const float colour[4]) {
    return (Corner){{2 * x / (float)canvas->pass.width - 1, 1 - 2 * y / (float)canvas->pass.height, depth, 1},
                    {colour[0], colour[1], colour[2], colour[3]}};
}

// Clockwise, so it faces the front.
static inline void canvas_add_box(Canvas *canvas, float left, float bottom, float right, float top, float depth,
                                  const float colour[4]) {
    Corner a = corner_at(canvas, left, bottom, depth, colour), b = corner_at(canvas, left, top, depth, colour);
    Corner c = corner_at(canvas, right, top, depth, colour), d = corner_at(canvas, right, bottom, depth, colour);
    canvas_add(canvas, a, b, c);
    canvas_add(canvas, a, c, d);
}

static inline void canvas_fill(Canvas *canvas, float depth, const float colour[4]) {
    canvas_add_box(canvas, 0, 0, (float)canvas->pass.width, (float)canvas->pass.height, depth, colour);
}

static inline void add_light(Draw *draw) {
    draw->state.blend_colour = draw->state.blend_alpha = (BlendEquation){BLEND_ONE, BLEND_ONE};
    draw->state.depth_test = COMPARE_DISABLED;
}

static inline void canvas_draw(Canvas *canvas) {
    for (size_t i = 0; i < canvas->pass.draw_count; i++)
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            DrawStage *bound = &canvas->draws[i].stages[stage];
            if (!bound->kernel) continue;
            canvas->uniforms[i][stage][0] = (uint32_t)bound->kernel->interface.inputs.count;
            canvas->uniforms[i][stage][1] = (uint32_t)bound->kernel->interface.outputs.count;
            bound->uniforms = canvas->uniforms[i][stage];
        }
    assert_true(rasteriser_draw_here(canvas->rasteriser, &canvas->pass, &(Error){}));
}

static inline float canvas_read(const Texture *texture, uint32_t x, uint32_t y, int channel) {
    float rgba[4];
    texture_read(texture, 0, 0, x, y, rgba);
    return rgba[channel];
}

static inline const uint8_t *canvas_pixel(const Canvas *canvas, uint32_t x, uint32_t y) {
    return canvas->picture + 4 * ((size_t)(canvas->pass.height - 1 - y) * canvas->pass.width + x);
}

#define FOR_EACH_PIXEL(canvas)                                                                                         \
    for (uint32_t y = 0; y < (canvas)->pass.height; y++)                                                               \
        for (uint32_t x = 0; x < (canvas)->pass.width; x++)

#define FOR_EACH_SAMPLE_COUNT(samples) for (uint32_t samples = 1; (samples) <= 4; (samples) += 3)

static const float RED[4] = {1, 0, 0, 1}, GREEN[4] = {0, 1, 0, 1}, BLUE[4] = {0, 0, 1, 1};
