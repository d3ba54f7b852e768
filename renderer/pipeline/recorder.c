#include "renderer/pipeline/recorder.h"
#include "renderer/assets/primitives.h"

[[noreturn]] static void give_up(Recorder *recorder) { longjmp(*recorder->arena.escape, 1); }

Texture *recorder_target(Recorder *recorder, size_t target, TextureLayout layout) {
    Texture **texture = &recorder->targets[target];
    if (!*texture && !(*texture = texture_create(layout, &(Error){}))) give_up(recorder);
    return *texture;
}

Texture *recorder_picture_target(Recorder *recorder, size_t target) {
    const Scene *scene = recorder->pipeline->scene;
    return recorder_target(recorder, target, (TextureLayout){TEXTURE_2D, TEXTURE_HDR, scene->width, scene->height});
}

Texture *recorder_next_scratch(Recorder *recorder) {
    return recorder_picture_target(recorder, TARGET_SCRATCH + recorder->scratch_turn++ % 2);
}

Draw *recorder_draw(Recorder *recorder, const Program *program, const VertexData *vertices) {
    Globals *globals = &recorder->globals;
    recorder->uses |= program->uses;
    if (program->uses & USE_PRODUCTS) globals_update_products(globals);
    Draw *draw = LIST_PUSH(&recorder->arena, recorder->draws);
    *draw = (Draw){*vertices, .mirrored = globals->view.mirrored != (globals->object.transform_params.w < 0)};
    if (!program_prepare_draw(program, globals, &recorder->arena, draw)) give_up(recorder);
    return draw;
}

Draw *recorder_blit(Recorder *recorder, const Program *program) {
    recorder->globals.view = view_of_screen();
    recorder->globals.object = object_values(mat4_identity());
    VertexData screen = mesh_vertex_data(mesh_built_in("screen"), 0);
    Draw *draw = recorder_draw(recorder, program, &screen);
    draw->state.depth_test = COMPARE_DISABLED;
    draw->state.depth_write = false;
    return draw;
}

void recorder_end_pass(Recorder *recorder, RasterPass pass) {
    pass.draws = recorder->draws.items;
    pass.draw_count = recorder->draws.count;
    *LIST_PUSH(&recorder->arena, recorder->passes) = pass;
    recorder->draws = (typeof(recorder->draws)){};
}
