#include "renderer/pipeline/shared/recorder.h"

#include <string.h>

#include "renderer/assets/primitives.h"

Recorder recorder_begin(const Pipeline *pipeline, Graph *graph, jmp_buf *escape) {
    Arena *arena = graph_begin(graph, escape);
    Globals *globals = arena_allocate(arena, 1, pipeline->descriptor->globals_size);
    return (Recorder){.pipeline = pipeline,
                      .graph = graph,
                      .arena = arena,
                      .globals = globals,
                      .width = pipeline->scene->width,
                      .height = pipeline->scene->height};
}

Target *recorder_picture_target(Recorder *recorder, const char *name, size_t number, TextureFormat format) {
    TextureLayout layout = {
        .shape = TEXTURE_2D, .format = format, .width = recorder->width, .height = recorder->height};
    return graph_target(recorder->graph, name, number, layout);
}

Target *recorder_next_scratch(Recorder *recorder) {
    return recorder_picture_target(recorder, "scratch", recorder->scratch_turn++ % 2, TEXTURE_HDR);
}

Draw *recorder_draw(Recorder *recorder, const Program *program, const VertexData *vertices, bool deforms) {
    Globals *globals = recorder->globals;
    if (program->uses & USE_PRODUCTS) globals_update_products(globals);
    Draw *draw = graph_add_draw(recorder->graph, deforms);
    draw->vertices = *vertices;
    draw->mirrored = globals->view.mirrored != (globals->object.transform_params.w < 0);
    if (!program_prepare_draw(program, globals, recorder->graph, recorder->arena, draw))
        longjmp(*recorder->arena->escape, 1);
    return draw;
}

// As Post Processing's effects do: it reads nothing but positions, and has no matrix to move them by.
static bool takes_clip_positions(const Program *program) {
    const StageInterface *stage = &program->stages[STAGE_VERTEX].kernel->interface;
    bool takes = stage->inputs.count;
    for (size_t i = 0; i < stage->inputs.count; i++) takes &= !strcmp(stage->inputs.items[i].semantic, "POSITION0");
    for (size_t i = 0; i < stage->uniforms.count; i++) takes &= stage->uniforms.items[i].rows == 1;
    return takes;
}

Draw *recorder_blit(Recorder *recorder, const Program *program) {
    recorder->globals->view = view_of_screen();
    recorder->globals->object = object_values(mat4_identity());
    VertexData screen = mesh_vertex_data(mesh_built_in("screen"), 0);
    static const uint32_t TRIANGLE[] = {0, 1, 2};
    static const float CORNERS[] = {-1, -1, 0, -1, 3, 0, 3, -1, 0};
    bool own_triangle = program->uses & USE_ONLY_VERTEX_IDS || takes_clip_positions(program);
    if (own_triangle)
        screen = (VertexData){.attributes = {{"POSITION0", CORNERS, 3, 3}},
                              .attribute_count = 1,
                              .vertex_count = 3,
                              .indices = TRIANGLE,
                              .triangle_count = 1};
    Draw *draw = recorder_draw(recorder, program, &screen, false);
    if (own_triangle) draw->state.cull = CULL_OFF;
    draw->state.depth_test = COMPARE_DISABLED;
    draw->state.depth_write = false;
    return draw;
}

void recorder_blit_image(Recorder *recorder, const Program *program, Target *image) {
    recorder->globals->textures[SOURCE_IMAGE].target = image;
    recorder_blit(recorder, program)->coverage = COVERAGE_FROM_ALPHA;
}

void recorder_end_fill(Recorder *recorder, Target *target, uint32_t layer) {
    TextureLayout layout = target_layout(target);
    RasterPass pass = {
        .width = layout.width, .height = layout.height, .samples = 1, .clear_coverage = 1, .outputs.layer = layer};
    graph_end_pass(recorder->graph, (GraphPass){.raster = pass, .colour = target, .part = layer});
}
