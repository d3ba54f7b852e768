// Every sample mode for a texture of one colour.
#include "renderer/raster/texture/vector/locate.h"
#include "renderer/raster/texture/vector/routines.h"

SAMPLE_FUNCTION(constant_colour) {
    const float *colour = SAMPLER->colour;
    FOR_UNROLLED(int part = 0; part < PARTS; part++)
        store_channels(result, part, (Floats[]){colour[0], colour[1], colour[2], colour[3]});
}

SAMPLE_FUNCTION(constant_compare) {
    for (int part = 0; part < PARTS; part++) {
        Floats share = SAMPLER->colour[0] <= row_load(&arguments[SAMPLE_EXTRA], part) ? (Floats)1 : (Floats)0;
        store_channels(result, part, (Floats[]){share, share, share, share});
    }
}

SAMPLE_FUNCTION(constant_gather) {
    for (int part = 0; part < PARTS; part++) {
        Ints channel = nearest_up_to(row_load(&arguments[SAMPLE_EXTRA], part), 3);
        Floats value;
        for (int lane = 0; lane < LANES; lane++) value[lane] = SAMPLER->colour[channel[lane]];
        store_channels(result, part, (Floats[]){value, value, value, value});
    }
}

SAMPLE_FUNCTION(constant_measure) {
    (void)head;
    for (int part = 0; part < PARTS; part++) store_channels(result, part, (Floats[]){1, 1, 1, 1});
}

void choose_constant_functions(TextureSampler *sampler) {
    SampleFunction **functions = sampler->head.sample;
    for (SampleMode mode = 0; mode < SAMPLE_MODE_COUNT; mode++) functions[mode] = constant_colour;
    functions[SAMPLE_COMPARE] = constant_compare;
    functions[SAMPLE_GATHER] = constant_gather;
    functions[SAMPLE_SIZE] = constant_measure;
}
