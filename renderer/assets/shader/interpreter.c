// Checks an interpreted kernel, which comes from a helper.
#include "renderer/assets/shader/interpreter.h"

#include "renderer/base/cpu.h"

#define CPU_ROUTINES interpreter

static bool is_within(const InterpretedCode *code, RowPlace place) {
    const size_t rows[AREA_COUNT] = {[AREA_UNIFORMS] = code->head.uniform_rows, [AREA_INPUTS] = code->input_rows,
                                     [AREA_VALUES] = code->head.value_rows,     [AREA_OUTPUTS] = code->output_rows,
                                     [AREA_ARGUMENTS] = SAMPLE_ARGUMENT_COUNT,  [AREA_RESULTS] = 4};
    return place.area < AREA_COUNT && place.row < rows[place.area];
}

static bool is_sound(const Kernel *kernel, const InterpretedCode *code, uint32_t number) {
    const RowStep *step = &code->steps[number];
    for (int k = 0; k < 3; k++)
        if (!is_within(code, step->operands[k])) return false;
    if (!is_within(code, step->result)) return false;
    switch (step->operation) {
    case STEP_SAMPLE:
        return step->first < kernel->interface.textures.count && (uint8_t)step->second < SAMPLE_MODE_COUNT;
    case STEP_SKIP: return step->first > number && step->first <= code->head.step_count;
    case STEP_LOOK_UP:
        if (!step->second || (uint64_t)step->first + step->second > kernel->uniform_size / sizeof(uint32_t))
            return false;
        [[fallthrough]];
    default: return step->operation < STEP_COUNT && step->result.area >= AREA_VALUES;
    }
}

bool interpreter_load(Reader *reader, Arena *arena, Kernel *kernel) {
    InterpretedCode *code = kernel->interpreted = ARENA_NEW(arena, InterpretedCode, 1);
    if (!code) return false;
    reader_copy(reader, &code->head, sizeof code->head);
    code->uniform_words = reader_array(reader, arena, code->head.uniform_rows, sizeof(uint32_t));
    code->steps = reader_array(reader, arena, code->head.step_count, sizeof(RowStep));
    code->input_rows = kernel->interface.inputs.count;
    code->output_rows = kernel->interface.outputs.count;
    if (!code->uniform_words || !code->steps || row_steps_scratch(code->head) * sizeof(Row) > kernel->scratch_size)
        return false;
    for (uint32_t i = 0; i < code->head.uniform_rows; i++)
        if (code->uniform_words[i] >= kernel->uniform_size / sizeof(uint32_t)) return false;
    for (uint32_t i = 0; i < code->head.step_count; i++)
        if (!is_sound(kernel, code, i)) return false;
    kernel->run = *CPU_CHOOSE_ROUTINES(typeof(kernel->run));
    return true;
}
