// A kernel that is interpreted, for work too slight to repay making machine code. Each step is one operation on a row
// of each of a group of packets. Steps only go forwards, so it has no loops. In a kernel's image, its code is:
//
//     RowStepsHead, a word's place in the uniform block for each of AREA_UNIFORMS' rows, RowStep[]
#pragma once

#include "renderer/formats/kernel.h"
#include "renderer/formats/operations.h"

typedef enum RowArea {
    AREA_UNIFORMS, // Each row is one word in every lane, and serves all packets.
    AREA_INPUTS,
    AREA_VALUES,
    AREA_OUTPUTS,
    AREA_ARGUMENTS, // Of the next sample.
    AREA_RESULTS,   // Of the last.
    AREA_COUNT,
} RowArea;

typedef struct RowPlace {
    uint32_t area : 8, row : 24;
} RowPlace;

// Besides the pure operations.
enum : uint32_t {
    STEP_LOOK_UP = IR_PURE_COUNT, // The first operand indexes `second` words of the uniform block, from word `first`.
    STEP_SAMPLE,                  // Texture `first`, in the mode and with the channels that are `second`'s low bytes.
    STEP_SKIP,                    // Goes on at step `first` if the first operand's truth is `second` in every lane.
    STEP_COUNT,
};

// Places that are not used are all zeroes.
typedef struct RowStep {
    uint32_t operation;
    RowPlace result, operands[3];
    uint32_t first, second;
} RowStep;

typedef struct RowStepsHead {
    uint32_t uniform_rows, value_rows, step_count;
} RowStepsHead;

// The rows of scratch memory that the steps use, in the order of the areas.
static inline uint64_t row_steps_scratch(RowStepsHead head) {
    return head.uniform_rows + MOST_SAMPLED_PACKETS * ((uint64_t)head.value_rows + SAMPLE_ARGUMENT_COUNT + 4);
}
