// The pass graph: which passes run, and what their targets then hold. Passes here only clear, to a level of grey.
#include "renderer/pipeline/graph/graph.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

enum { SIDE = 4 };

typedef struct Fixture {
    Job job; // First, so that a Job * is a Fixture *.
    Graph *graph;
    jmp_buf escape;
    uint8_t picture[SIDE * SIDE * 4];
} Fixture;

static Fixture fixture;

static size_t advance(Job *job) { return graph_advance(((Fixture *)job)->graph, job); }
static void run(Job *job, size_t task, Workspace *workspace) { graph_run(((Fixture *)job)->graph, task, workspace); }

static int set_up(void **) { return !(fixture.graph = graph_create()); }

static int tear_down(void **) {
    graph_destroy(fixture.graph);
    return 0;
}

static Target *target(const char *name) {
    TextureLayout layout = {.shape = TEXTURE_2D, .format = TEXTURE_HDR, .width = SIDE, .height = SIDE};
    return graph_target(fixture.graph, name, 0, layout);
}

static RasterPass clear_to(float grey) {
    return (RasterPass){
        .width = SIDE, .height = SIDE, .samples = 1, .clear_colour = {grey, grey, grey, 1}, .clear_coverage = 1};
}

static void fill(const char *name, float grey, const char *input) {
    if (input) graph_read(fixture.graph, target(input));
    graph_end_pass(fixture.graph, (GraphPass){.raster = clear_to(grey), .colour = target(name)});
}

// Ends with a picture that reads `input`, and gives the number of passes that ran.
static size_t finish(const char *input, bool resume) {
    if (input) graph_read(fixture.graph, target(input));
    RasterPass pass = clear_to(0.5f);
    pass.outputs.picture = fixture.picture;
    pass.resume = resume;
    graph_end_pass(fixture.graph, (GraphPass){.raster = pass});
    graph_finish(fixture.graph);
    size_t before = graph_passes_run(fixture.graph);
    fixture.job = (Job){.advance = advance, .run = run};
    assert_true(job_run_here(&fixture.job));
    return graph_passes_run(fixture.graph) - before;
}

static void begin(void) { graph_begin(fixture.graph, &fixture.escape); }

static void unread_passes_are_dropped_with_all_that_only_they_read(void **) {
    begin();
    fill("a", 1, NULL);
    fill("b", 1, "a");
    fill("c", 1, NULL);
    assert_int_equal(finish("c", false), 2);
}

static size_t draw_chain(float first, float second) {
    begin();
    fill("a", first, NULL);
    fill("b", second, "a");
    return finish("b", false);
}

static void a_pass_is_kept_until_it_or_its_inputs_change(void **) {
    assert_int_equal(draw_chain(1, 1), 3);
    assert_int_equal(draw_chain(1, 1), 1);
    assert_int_equal(draw_chain(1, 2), 2);
    assert_int_equal(draw_chain(2, 2), 3);
    assert_int_equal(draw_chain(2, 2), 1);
}

static void a_target_that_is_written_twice_keeps_neither(void **) {
    for (int picture = 0; picture < 2; picture++) {
        begin();
        fill("a", 1, NULL);
        fill("b", 2, "a");
        fill("a", 3, "b");
        assert_int_equal(finish("a", false), picture ? 3 : 4);
    }
}

static void a_recording_that_never_ran_leaves_nothing_to_keep(void **) {
    draw_chain(1, 1);
    begin();
    fill("a", 2, NULL);
    fill("b", 1, "a");
    graph_read(fixture.graph, target("b"));
    graph_finish(fixture.graph);
    assert_int_equal(draw_chain(2, 1), 3);
}

static size_t draw_with_grab(const char *input) {
    begin();
    GraphPass pass = {.raster = clear_to(0.5f), .colour = target("grab")};
    pass.raster.keep = true;
    graph_end_pass(fixture.graph, pass);
    return finish(input, true);
}

static void a_copy_splits_a_pass_only_when_it_is_read(void **) {
    assert_int_equal(draw_with_grab(NULL), 1);
    assert_int_equal(draw_with_grab("grab"), 2);
    assert_int_equal(draw_with_grab("grab"), 1);
    assert_int_equal(fixture.picture[0], 128);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(unread_passes_are_dropped_with_all_that_only_they_read, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_pass_is_kept_until_it_or_its_inputs_change, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_target_that_is_written_twice_keeps_neither, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_recording_that_never_ran_leaves_nothing_to_keep, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_copy_splits_a_pass_only_when_it_is_read, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
