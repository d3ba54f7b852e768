// Every sample mode for a texture of one colour.
#include "renderer/raster/texture/vector/locate.h"

SAMPLE_FUNCTION(constant_colour) {
    Floats colour[] = {SAMPLER->colour[0], SAMPLER->colour[1], SAMPLER->colour[2], SAMPLER->colour[3]};
    FOR_EACH_PACKET FOR_UNROLLED(int part = 0; part < PARTS; part++) store_channels(results, part, colour);
}

SAMPLE_FUNCTION(constant_compare) {
    FOR_EACH_PACKET for (int part = 0; part < PARTS; part++) {
        Floats share = SAMPLER->colour[0] <= row_load(&arguments[SAMPLE_EXTRA], part) ? (Floats)1 : (Floats)0;
        store_channels(results, part, (Floats[]){share, share, share, share});
    }
}

SAMPLE_FUNCTION(constant_gather) {
    FOR_EACH_PACKET for (int part = 0; part < PARTS; part++) {
        Ints channel = nearest_up_to(row_load(&arguments[SAMPLE_EXTRA], part), 3);
        Floats value;
        for (int lane = 0; lane < LANES; lane++) value[lane] = SAMPLER->colour[channel[lane]];
        store_channels(results, part, (Floats[]){value, value, value, value});
    }
}

SAMPLE_FUNCTION(constant_measure) {
    (void)head;
    FOR_EACH_PACKET for (int part = 0; part < PARTS; part++) store_channels(results, part, (Floats[]){1, 1, 1, 1});
}

void choose_constant_functions(TextureSampler *sampler) {
    SampleFunction **functions = sampler->head.sample;
    for (SampleMode mode = 0; mode < SAMPLE_MODE_COUNT; mode++) functions[mode] = constant_colour;
    functions[SAMPLE_COMPARE] = constant_compare;
    functions[SAMPLE_GATHER] = constant_gather;
    functions[SAMPLE_SIZE] = constant_measure;
}
