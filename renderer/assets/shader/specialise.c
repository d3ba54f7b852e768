// Only small whole numbers are folded in. They are the switches, and a slider that is dragged compiles only once more.
#include "renderer/assets/shader/specialise.h"

#include "renderer/formats/compile_protocol.h"
#include "renderer/formats/optional_passes.h"

#include <math.h>

// Compiling for one material's values takes about as long as it saves over so many pixels, for each byte of IR.
enum { PIXELS_A_BYTE = 100, SMALLEST_IR_BYTES = 4 << 10, LARGEST_SWITCH = 16 };
static const double ENOUGH_PIXELS = 10e6, ENOUGH_IN_LONG_LOOPS = 1e6;

bool is_drawn_enough_to_specialise(const ShaderVariant *variant) {
    return variant->known.context && variant->known.pixels >= ENOUGH_IN_LONG_LOOPS && optimisation_is_on("specialise");
}

// However small the kernel, a discard that is switched off costs it the early depth test, and in a shadow map all else.
bool gains_by_specialising(const ShaderVariant *variant, const AnswerPart parts[STAGE_COUNT]) {
    const StageInterface *fragment = variant->interfaces[STAGE_FRAGMENT];
    double size = (double)parts[STAGE_FRAGMENT].size;
    return fragment->has_long_loops ||
           (variant->known.pixels >= fmin(ENOUGH_PIXELS, fmax(size * PIXELS_A_BYTE, ENOUGH_PIXELS / 4)) &&
            (size >= SMALLEST_IR_BYTES || interface_discards(fragment)));
}

static bool is_switch(const Uniform *uniform, const uint32_t words[4]) {
    for (int i = 0; uniform->type == SCALAR_FLOAT && i < 4; i++) {
        float number = __builtin_bit_cast(float, words[i]);
        if (number != floorf(number) || fabsf(number) > LARGEST_SWITCH) return false;
    }
    return true;
}

static void put_known(const KnownValues *known, const StageInterface *interface, Buffer *request) {
    for (uint32_t i = 0; i < interface->uniforms.count; i++) {
        const Uniform *uniform = &interface->uniforms.items[i];
        FixedValue value = {.stage = interface->stage, .index = i};
        if (uniform->elements == 1 && uniform->rows == 1 && known->uniform(known->context, uniform, value.words) &&
            is_switch(uniform, value.words))
            buffer_append(request, &value, sizeof value);
    }
    for (uint32_t i = 0; i < interface->textures.count; i++) {
        FixedValue value = {.stage = interface->stage, .is_texture = true, .index = i};
        if (known->colour(known->context, &interface->textures.items[i], (float *)value.words))
            buffer_append(request, &value, sizeof value);
    }
}

CacheEntry *specialise(const ShaderVariant *variant, const Question *question, Helpers *helpers,
                       AnswerPart parts[STAGE_COUNT], Error *error) {
    Buffer request = {}, program = {};
    buffer_put_u32(&request, COMPILE_SPECIALISE);
    buffer_put_u32(&request, ir_enabled_passes());
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (variant->interfaces[stage]) put_known(&variant->known, variant->interfaces[stage], &request);
        buffer_put_u32(&program, (uint32_t)parts[stage].size);
        buffer_append(&program, parts[stage].bytes, parts[stage].size);
    }
    request.failed |= program.failed;
    File file = {.name = question->file->name, .bytes = program.bytes, .size = program.size};
    Question next = {.sources = question->sources, .file = &file, .built_in = true, .request = &request};
    CacheEntry *answer = answer_get(&next, helpers, parts, error);
    buffer_destroy(&request);
    buffer_destroy(&program);
    return answer;
}
