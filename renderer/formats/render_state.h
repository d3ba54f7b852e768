// The fixed-function state of a draw. Enumerations have Unity's numbers, so a property's value converts directly.
// Any other number is safe to draw with.
#pragma once

#include <stdint.h>

typedef enum CullMode { CULL_OFF, CULL_FRONT, CULL_BACK } CullMode;

// For depth, "less" means nearer, although nearer depths are stored as greater numbers.
// For stencil, the reference is on the left.
typedef enum CompareFunction {
    COMPARE_DISABLED, // Passes. As a depth test, it also turns depth writes off.
    COMPARE_NEVER,
    COMPARE_LESS,
    COMPARE_EQUAL,
    COMPARE_LESS_EQUAL,
    COMPARE_GREATER,
    COMPARE_NOT_EQUAL,
    COMPARE_GREATER_EQUAL,
    COMPARE_ALWAYS,
} CompareFunction;

typedef enum StencilOperation {
    STENCIL_KEEP,
    STENCIL_ZERO,
    STENCIL_REPLACE,
    STENCIL_INCREMENT_SATURATE,
    STENCIL_DECREMENT_SATURATE,
    STENCIL_INVERT,
    STENCIL_INCREMENT_WRAP,
    STENCIL_DECREMENT_WRAP,
} StencilOperation;

typedef enum BlendFactor {
    BLEND_ZERO,
    BLEND_ONE,
    BLEND_DST_COLOR,
    BLEND_SRC_COLOR,
    BLEND_ONE_MINUS_DST_COLOR,
    BLEND_SRC_ALPHA,
    BLEND_ONE_MINUS_SRC_COLOR,
    BLEND_DST_ALPHA,
    BLEND_ONE_MINUS_DST_ALPHA,
    BLEND_SRC_ALPHA_SATURATE,
    BLEND_ONE_MINUS_SRC_ALPHA,
} BlendFactor;

// Any other number counts as BLEND_ADD, so callers refuse Unity's logical and advanced operations first.
typedef enum BlendOperation { BLEND_ADD, BLEND_SUBTRACT, BLEND_REVERSE_SUBTRACT, BLEND_MIN, BLEND_MAX } BlendOperation;

typedef enum ColourMask {
    COLOUR_MASK_A = 1,
    COLOUR_MASK_B = 2,
    COLOUR_MASK_G = 4,
    COLOUR_MASK_R = 8,
    COLOUR_MASK_RGB = 14,
    COLOUR_MASK_ALL = 15,
} ColourMask;

// "Blend Off" is One, Zero, Add.
typedef struct BlendEquation {
    BlendFactor source, destination;
    BlendOperation operation;
} BlendEquation;

typedef struct StencilFace {
    CompareFunction compare;
    StencilOperation pass, fail, depth_fail;
} StencilFace;

typedef struct StencilState {
    uint8_t reference, read_mask, write_mask;
    StencilFace front, back;
} StencilState;

typedef struct RenderState {
    CullMode cull;
    CompareFunction depth_test;
    bool depth_write;
    bool depth_clamp;                  // ZClip False: depth is clamped, in place of clipping at near and far.
    float offset_factor, offset_units; // As in ShaderLab: negative is nearer.
    StencilState stencil;
    BlendEquation blend_colour, blend_alpha;
    uint8_t colour_mask; // ColourMask bits.
    bool alpha_to_mask;
} RenderState;

// A pass that says nothing.
#define RENDER_STATE_DEFAULT                                                                                           \
    ((RenderState){                                                                                                    \
        .cull = CULL_BACK,                                                                                             \
        .depth_test = COMPARE_LESS_EQUAL,                                                                              \
        .depth_write = true,                                                                                           \
        .stencil = {.read_mask = 255, .write_mask = 255, .front = {COMPARE_ALWAYS}, .back = {COMPARE_ALWAYS}},         \
        .blend_colour = {BLEND_ONE, BLEND_ZERO, BLEND_ADD},                                                            \
        .blend_alpha = {BLEND_ONE, BLEND_ZERO, BLEND_ADD},                                                             \
        .colour_mask = COLOUR_MASK_ALL,                                                                                \
    })
