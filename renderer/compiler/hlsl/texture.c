// Reading textures and buffers: the tex2D family, and the methods of Texture2D and its kin.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/intrinsic.h"

#include <stdio.h>
#include <string.h>

// One read, as it is put together.
typedef struct Read {
    Lowering *lowering;
    const Call *call;
    const Type *type;         // Gives the shape.
    IrValue texture, sampler; // Handles. There is no sampler for tex2D and Load.
    IrValue arguments[SAMPLE_ARGUMENT_COUNT];
} Read;

void texture_note_choice(Lowering *lowering, IrValue a, IrValue b) {
    for (int i = 0; i < 2; i++) {
        uint32_t handle;
        if (ir_is_constant(lowering->ir, i ? b : a, &handle) && handle)
            lowering->handles.items[handle - 1].candidate = true;
    }
}

static IrValue handle_of(Lowering *lowering, Value object) {
    if (!type_is_object(object.type))
        LOWER_FAIL(lowering, "expected a texture or a sampler, but found %s", type_name(lowering->arena, object.type));
    return object.parts[0];
}

static Read begin_read(Lowering *lowering, const Call *call, Value texture, const Type *type) {
    return (Read){lowering, call, type, handle_of(lowering, texture)};
}

static const IrValue *floats(Lowering *lowering, Value value, int count) {
    return value_convert(lowering, value, type_vector(BASE_FLOAT, count)).parts;
}

static IrValue float_argument(const Read *read, size_t index) {
    return floats(read->lowering, call_value(read->lowering, read->call, index), 1)[0];
}

static int coordinate_count(const Read *read) { return read->type->texture.axes + read->type->texture.layered; }

// A 1D texture is a 2D one, read along `row`.
static void set_coordinates(Read *read, const IrValue *coordinates, float row) {
    int axes = read->type->texture.axes;
    read->arguments[SAMPLE_Y] = ir_float(read->lowering->ir, row);
    memcpy(read->arguments, coordinates, axes * sizeof *coordinates);
    if (read->type->texture.layered) read->arguments[axes == 1 ? SAMPLE_Z : axes] = coordinates[axes];
}

static void set_gradients(Read *read, size_t first) {
    int axes = read->type->texture.axes;
    for (size_t i = 0; i < 2; i++)
        memcpy(read->arguments + (i ? SAMPLE_DDY : SAMPLE_DDX),
               floats(read->lowering, call_value(read->lowering, read->call, first + i), axes), axes * sizeof(IrValue));
}

static Value finish_read(Read *read, SampleMode mode);

// Reads every texture or sampler that `*open` may be, and keeps the right answer. Such a choice usually depends on a
// constant that only the optimiser can see, such as the counter of a loop, and then the other reads vanish.
static Value read_candidates(Read *read, IrValue *open, SampleMode mode) {
    Lowering *lowering = read->lowering;
    IrValue unknown = *open;
    Value texel = value_zero(lowering, type_vector(BASE_FLOAT, 4));
    lower_spend(lowering, lowering->handles.count);
    for (size_t i = 0; i < lowering->handles.count; i++) {
        Handle handle = lowering->handles.items[i];
        bool is_state = handle.type->kind == TYPE_SAMPLER && !handle.type->texture.axes;
        bool fits = is_state || (open == &read->texture && handle.type->texture.shape == read->type->texture.shape);
        if (!handle.candidate || !fits) continue;
        *open = ir_word(lowering->ir, i + 1);
        Value is_meant = value_scalar(lowering, BASE_BOOL, binary(lowering->ir, IR_IEQ, unknown, *open));
        texel = operator_select(lowering, is_meant, finish_read(read, mode), texel);
    }
    *open = unknown;
    return texel;
}

static Value finish_read(Read *read, SampleMode mode) {
    Lowering *lowering = read->lowering;
    uint32_t texture, sampler = 0;
    if (!ir_is_constant(lowering->ir, read->texture, &texture)) return read_candidates(read, &read->texture, mode);
    if (read->sampler && !ir_is_constant(lowering->ir, read->sampler, &sampler))
        return read_candidates(read, &read->sampler, mode);
    Value texel = value_zero(lowering, type_vector(BASE_FLOAT, 4));
    if (!texture) return texel;
    TextureSlot slot = {.shape = read->type->texture.shape};
    snprintf(slot.name, sizeof slot.name, "%s", lowering->handles.items[texture - 1].name);
    if (sampler) snprintf(slot.sampler, sizeof slot.sampler, "%s", lowering->handles.items[sampler - 1].name);
    ir_sample(lowering->ir, &slot, mode, read->arguments, texel.parts);
    return texel;
}

static const IrValue *read_size(const Read *read, IrValue level) {
    Read query = {read->lowering, NULL, read->type, read->texture, read->sampler, {[SAMPLE_EXTRA] = level}};
    return finish_read(&query, SAMPLE_SIZE).parts;
}

typedef enum Form { FORM_PLAIN, FORM_LOD, FORM_BIAS, FORM_PROJECTED, FORM_GRADIENT, FORM_COUNT } Form;

static Value call_tex(const IntrinsicCall *call) {
    static const Type SHAPES[] = {{.texture = {TEXTURE_2D, 1}},
                                  {.texture = {TEXTURE_2D, 2}},
                                  {.texture = {TEXTURE_3D, 3}},
                                  {.texture = {TEXTURE_CUBE, 3}}};
    Lowering *lowering = call->lowering;
    Read read = begin_read(lowering, call->call, call->a, &SHAPES[call->row->variant / FORM_COUNT]);
    Form form = call->call->count > 2 ? FORM_GRADIENT : call->row->variant % FORM_COUNT;
    int axes = read.type->texture.axes, count = form == FORM_PLAIN || form == FORM_GRADIENT ? axes : 4;
    if (form == FORM_PROJECTED && call->b.type->words == (uint32_t)axes + 1) count = axes + 1; // Cg's shorter form.
    const IrValue *given = floats(lowering, call->b, count);
    set_coordinates(&read, given, 0.5F);
    switch (form) {
    case FORM_LOD:
    case FORM_BIAS:
        read.arguments[SAMPLE_EXTRA] = given[3];
        return finish_read(&read, form == FORM_LOD ? SAMPLE_LEVEL : SAMPLE_BIAS);
    case FORM_GRADIENT:
        call_require(lowering, call->call, 4, 4);
        set_gradients(&read, 2);
        return finish_read(&read, SAMPLE_GRADIENT);
    case FORM_PROJECTED:
        for (int i = 0; i < axes; i++) read.arguments[i] = divide(call->ir, given[i], given[count - 1]);
        [[fallthrough]];
    default: return finish_read(&read, SAMPLE_IMPLICIT);
    }
}

#define TEX(name, fewest, most, shape, form)                                                                           \
    {name, fewest, most, .whole = call_tex, .variant = (shape) * FORM_COUNT + (form)}
#define TEX_FAMILY(name, shape)                                                                                        \
    TEX(name, 2, 4, shape, FORM_PLAIN), TEX(name "lod", 2, 2, shape, FORM_LOD),                                        \
        TEX(name "bias", 2, 2, shape, FORM_BIAS), TEX(name "proj", 2, 2, shape, FORM_PROJECTED),                       \
        TEX(name "grad", 4, 4, shape, FORM_GRADIENT)

const Intrinsic TEXTURE_INTRINSICS[] = {
    TEX_FAMILY("tex1D", 0), TEX_FAMILY("tex2D", 1), TEX_FAMILY("tex3D", 2), TEX_FAMILY("texCUBE", 3), {},
};

static Value as_element(const Read *read, Value texel) {
    return value_convert(read->lowering, texel, read->type->element);
}

// Reads a method's sampler and coordinates, and the offset in texels that may follow its `required` arguments.
static void set_location(Read *read, size_t required, IrValue level) {
    Lowering *lowering = read->lowering;
    IrProgram *ir = lowering->ir;
    call_require(lowering, read->call, required, required + 3);
    read->sampler = handle_of(lowering, call_value(lowering, read->call, 0));
    set_coordinates(read, floats(lowering, call_value(lowering, read->call, 1), coordinate_count(read)), 0.5F);
    TextureShape shape = read->type->texture.shape;
    if (read->call->count == required || shape == TEXTURE_CUBE || shape == TEXTURE_CUBE_ARRAY) return;
    int axes = read->type->texture.axes;
    const IrValue *offset = floats(lowering, call_value(lowering, read->call, required), axes);
    const IrValue *size = read_size(read, level);
    for (int i = 0; i < axes; i++) read->arguments[i] = add(ir, read->arguments[i], divide(ir, offset[i], size[i]));
}

static Value method_sample(Read *read, int mode) {
    size_t required = mode == SAMPLE_IMPLICIT ? 2 : mode == SAMPLE_GRADIENT ? 4 : 3;
    call_require(read->lowering, read->call, required, required + 3);
    if (required == 3) read->arguments[SAMPLE_EXTRA] = float_argument(read, 2);
    if (required == 4) set_gradients(read, 2);
    set_location(read, required, mode == SAMPLE_LEVEL ? read->arguments[SAMPLE_EXTRA] : 0);
    Value texel = finish_read(read, mode);
    return mode == SAMPLE_COMPARE ? value_scalar(read->lowering, BASE_FLOAT, texel.parts[0]) : as_element(read, texel);
}

static Value gather(Read *read, size_t required, int channel) {
    set_location(read, required, 0);
    read->arguments[SAMPLE_EXTRA] = ir_float(read->lowering->ir, (float)channel);
    return finish_read(read, SAMPLE_GATHER);
}

static Value method_gather(Read *read, int channel) {
    return value_convert(read->lowering, gather(read, 2, channel), type_vector(read->type->element->base, 4));
}

// Depth is reversed, so farther is smaller.
static Value method_gather_compare(Read *read, int channel) {
    Lowering *lowering = read->lowering;
    Value depths = gather(read, 3, channel), reference = value_scalar(lowering, BASE_FLOAT, float_argument(read, 2));
    return value_convert(lowering, operator_binary(lowering, TOKEN_LESS_EQUAL, depths, reference), depths.type);
}

static const IrValue *whole_floats(Lowering *lowering, Value value, int count) {
    return floats(lowering, value_convert(lowering, value, type_vector(BASE_INT, count)), count);
}

static Value method_load(Read *read, int) {
    Lowering *lowering = read->lowering;
    bool multisampled = read->type->texture.multisampled;
    size_t required = 1 + multisampled;
    int count = coordinate_count(read), axes = read->type->texture.axes;
    call_require(lowering, read->call, required, required + 2);
    if (count > 3) LOWER_FAIL(lowering, "%s has no method 'Load'", read->type->name);
    const IrValue *location = whole_floats(lowering, call_value(lowering, read->call, 0), count + !multisampled);
    set_coordinates(read, location, 0);
    if (!multisampled) read->arguments[SAMPLE_EXTRA] = location[count];
    if (read->call->count > required) {
        const IrValue *offset = whole_floats(lowering, call_value(lowering, read->call, required), axes);
        for (int i = 0; i < axes; i++) read->arguments[i] = add(lowering->ir, read->arguments[i], offset[i]);
    }
    return as_element(read, finish_read(read, SAMPLE_FETCH));
}

static void put_float(const Read *read, size_t argument, IrValue part) {
    place_store(read->lowering, read->call->arguments[argument].place, value_scalar(read->lowering, BASE_FLOAT, part));
}

// ([level,] width, [height,] [depth or layers,] [levels or samples])
static Value method_dimensions(Read *read, int) {
    Lowering *lowering = read->lowering;
    const Type *type = read->type;
    bool is_cube = type->texture.shape == TEXTURE_CUBE || type->texture.shape == TEXTURE_CUBE_ARRAY;
    size_t axes = is_cube ? 2 : type->texture.axes, sizes = axes + type->texture.layered;
    call_require(lowering, read->call, sizes, sizes + 2);
    size_t first = read->call->count == sizes + 2;
    const IrValue *size = read_size(read, first ? float_argument(read, 0) : 0);
    for (size_t i = 0; i < sizes; i++) put_float(read, first + i, size[i < axes ? i : 2]);
    if (read->call->count > sizes) put_float(read, read->call->count - 1, first ? size[3] : ir_float(lowering->ir, 1));
    return value_new(lowering, &VOID_TYPE);
}

static Value method_level(Read *read, int clamped) {
    Lowering *lowering = read->lowering;
    IrProgram *ir = lowering->ir;
    set_location(read, 2, 0);
    if (lowering->stage != STAGE_FRAGMENT) return value_zero(lowering, type_scalar(BASE_FLOAT));
    const IrValue *size = read_size(read, 0);
    IrValue across = ir_float(ir, 0), down = across, largest = across;
    bool is_cube = read->type->texture.shape == TEXTURE_CUBE || read->type->texture.shape == TEXTURE_CUBE_ARRAY;
    for (int i = 0; is_cube && i < 3; i++) largest = ir_max(ir, largest, unary(ir, IR_FABS, read->arguments[i]));
    for (int i = 0; i < read->type->texture.axes; i++) {
        IrValue texels =
            multiply(ir, read->arguments[i], is_cube ? divide(ir, scale(ir, size[0], 0.5F), largest) : size[i]);
        IrValue x = unary(ir, IR_DDX, texels), y = unary(ir, IR_DDY, texels);
        across = fuse(ir, x, x, across);
        down = fuse(ir, y, y, down);
    }
    IrValue level = scale(ir, ir_log2(ir, ir_max(ir, across, down)), 0.5F);
    if (clamped) level = ir_min(ir, ir_max(ir, level, ir_float(ir, 0)), subtract(ir, size[3], ir_float(ir, 1)));
    return value_scalar(lowering, BASE_FLOAT, level);
}

static Value method_sample_position(Read *read, int) { return value_zero(read->lowering, type_vector(BASE_FLOAT, 2)); }

static const struct {
    const char *name;
    Value (*lower)(Read *read, int variant);
    int variant;
} METHODS[] = {
    {"Sample", method_sample, SAMPLE_IMPLICIT},
    {"SampleLevel", method_sample, SAMPLE_LEVEL},
    {"SampleBias", method_sample, SAMPLE_BIAS},
    {"SampleGrad", method_sample, SAMPLE_GRADIENT},
    {"SampleCmp", method_sample, SAMPLE_COMPARE},
    {"SampleCmpLevelZero", method_sample, SAMPLE_COMPARE},
    {"Load", method_load},
    {"GetDimensions", method_dimensions},
    {"Gather", method_gather, 0},
    {"GatherRed", method_gather, 0},
    {"GatherGreen", method_gather, 1},
    {"GatherBlue", method_gather, 2},
    {"GatherAlpha", method_gather, 3},
    {"GatherCmp", method_gather_compare, 0},
    {"GatherCmpRed", method_gather_compare, 0},
    {"CalculateLevelOfDetail", method_level, true},
    {"CalculateLevelOfDetailUnclamped", method_level, false},
    {"GetSamplePosition", method_sample_position},
};

// No request can bind a buffer, and Direct3D reads one that is not bound as empty and full of zeros.
static Value buffer_method(Lowering *lowering, const Type *type, const Call *call) {
    const char *name = call->name;
    if (strcmp(name, "GetDimensions") == 0) {
        for (size_t i = 0; i < call->count; i++)
            place_store(lowering, call->arguments[i].place, value_zero(lowering, type_scalar(BASE_UINT)));
        return value_new(lowering, &VOID_TYPE);
    }
    bool is_raw = strcmp(type->name, "ByteAddressBuffer") == 0;
    if (strcmp(name, "Load") == 0) return value_zero(lowering, is_raw ? type_scalar(BASE_UINT) : type->element);
    if (is_raw && strncmp(name, "Load", 4) == 0 && name[4] >= '2' && name[4] <= '4' && !name[5])
        return value_zero(lowering, type_vector(BASE_UINT, name[4] - '0'));
    LOWER_FAIL(lowering, "%s has no method '%s'", type->name, name);
}

Value texture_method(Lowering *lowering, Value texture, const Call *call) {
    if (texture.type->kind == TYPE_BUFFER) return buffer_method(lowering, texture.type, call);
    Read read = begin_read(lowering, call, texture, texture.type);
    for (size_t i = 0; i < COUNT_OF(METHODS); i++)
        if (strcmp(METHODS[i].name, call->name) == 0) return METHODS[i].lower(&read, METHODS[i].variant);
    LOWER_FAIL(lowering, "%s has no method '%s'", texture.type->name, call->name);
}

static Value as_levels(Lowering *lowering, Value texture, IrValue level) {
    Type *type = ARENA_NEW(lowering->arena, Type, 1);
    *type = *texture.type;
    type->kind = TYPE_LEVELS;
    type->words = level ? 2 : 1;
    Value value = value_new(lowering, type);
    value.parts[0] = texture.parts[0];
    if (level) value.parts[1] = level;
    return value;
}

Value texture_levels(Lowering *lowering, Value texture) { return as_levels(lowering, texture, 0); }

Value texture_subscript(Lowering *lowering, Value texture, Value index) {
    const Type *type = texture.type;
    if (type->kind == TYPE_BUFFER) return value_zero(lowering, type->element);
    if (type->kind == TYPE_LEVELS && type->words == 1)
        return as_levels(lowering, texture, whole_floats(lowering, index, 1)[0]);
    Read read = {lowering, NULL, type, texture.parts[0]};
    if (type->kind == TYPE_LEVELS && !type->texture.multisampled) read.arguments[SAMPLE_EXTRA] = texture.parts[1];
    set_coordinates(&read, whole_floats(lowering, index, coordinate_count(&read)), 0);
    return as_element(&read, finish_read(&read, SAMPLE_FETCH));
}
