// Intrinsics that combine components: geometry, matrices and reductions; and those that do nothing or are refused.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/intrinsic.h"

static IrValue sum_products(IrProgram *ir, Base base, const IrValue *a, const IrValue *b, int b_stride, int count) {
    bool is_float = base_is_float(base);
    IrValue sum = binary(ir, is_float ? IR_FMUL : IR_IMUL, a[0], b[0]);
    for (int i = 1; i < count; i++)
        sum = is_float ? fuse(ir, a[i], b[i * b_stride], sum)
                       : binary(ir, IR_IADD, sum, binary(ir, IR_IMUL, a[i], b[i * b_stride]));
    return sum;
}

static IrValue dot(IrProgram *ir, Value a, Value b) {
    return sum_products(ir, a.type->base, a.parts, b.parts, 1, (int)a.type->words);
}

static Value scalar_like(const IntrinsicCall *call, IrValue part) {
    return value_scalar(call->lowering, call->a.type->base, part);
}

static IrValue length(IrProgram *ir, Value a) {
    return a.type->words == 1 ? unary(ir, IR_FABS, a.parts[0]) : unary(ir, IR_SQRT, dot(ir, a, a));
}

static Value call_dot(const IntrinsicCall *call) { return scalar_like(call, dot(call->ir, call->a, call->b)); }
static Value call_length(const IntrinsicCall *call) { return scalar_like(call, length(call->ir, call->a)); }

static Value call_distance(const IntrinsicCall *call) {
    return scalar_like(call, length(call->ir, operator_binary(call->lowering, TOKEN_MINUS, call->a, call->b)));
}

static Value call_normalize(const IntrinsicCall *call) {
    Value factor = scalar_like(call, reciprocal(call->ir, length(call->ir, call->a)));
    return operator_binary(call->lowering, TOKEN_STAR, call->a, factor);
}

static IrValue difference_of_products(IrProgram *ir, IrValue a, IrValue b, IrValue c, IrValue d) {
    // Not fused, so that equal products cancel exactly.
    return subtract(ir, multiply(ir, a, b), multiply(ir, c, d));
}

static Value call_cross(const IntrinsicCall *call) {
    Value result = value_new(call->lowering, type_vector(call->a.type->base, 3));
    const IrValue *a = value_convert(call->lowering, call->a, result.type).parts;
    const IrValue *b = value_convert(call->lowering, call->b, result.type).parts;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        result.parts[i] = difference_of_products(call->ir, a[j], b[k], a[k], b[j]);
    }
    return result;
}

static Value call_reflect(const IntrinsicCall *call) {
    Value twice = scalar_like(call, scale(call->ir, dot(call->ir, call->a, call->b), -2));
    return operator_multiply_add(call->lowering, twice, call->b, call->a, false, false);
}

// The ratio of indices is a scalar, whose shape must not cut the vectors short.
static Value call_refract(const IntrinsicCall *call) {
    Lowering *lowering = call->lowering;
    IrProgram *ir = call->ir;
    const Type *type = type_rebase(value_common_type(lowering, call->a.type, call->b.type), BASE_FLOAT);
    Value incident = value_convert(lowering, call->a, type), normal = value_convert(lowering, call->b, type);
    IrValue ratio = value_to_scalar(lowering, call->c, BASE_FLOAT), cosine = dot(ir, incident, normal);
    IrValue k = fuse(ir, multiply(ir, ratio, ratio), fuse(ir, cosine, cosine, ir_float(ir, -1)), ir_float(ir, 1));
    IrValue along = negate(ir, fuse(ir, ratio, cosine, unary(ir, IR_SQRT, k)));
    IrValue passes = binary(ir, IR_FLE, ir_float(ir, 0), k);
    Value result = value_new(lowering, type);
    for (uint32_t i = 0; i < type->words; i++)
        result.parts[i] =
            binary(ir, IR_AND, passes, fuse(ir, along, normal.parts[i], multiply(ir, ratio, incident.parts[i])));
    return result;
}

static Value call_faceforward(const IntrinsicCall *call) {
    Lowering *lowering = call->lowering;
    Value facing =
        value_scalar(lowering, BASE_BOOL, less(call->ir, dot(call->ir, call->b, call->c), ir_float(call->ir, 0)));
    return operator_select(lowering, facing, call->a, operator_unary(lowering, TOKEN_MINUS, call->a));
}

static Value float4_of(const IntrinsicCall *call, IrValue x, IrValue y, IrValue z, IrValue w) {
    Value result = value_new(call->lowering, type_vector(BASE_FLOAT, 4));
    result.parts[0] = x, result.parts[1] = y, result.parts[2] = z, result.parts[3] = w;
    return result;
}

static Value call_lit(const IntrinsicCall *call) {
    IrProgram *ir = call->ir;
    IrValue light = call->a.parts[0], half = call->b.parts[0], zero = ir_float(ir, 0), one = ir_float(ir, 1);
    IrValue unlit = binary(ir, IR_OR, less(ir, light, zero), less(ir, half, zero));
    return float4_of(call, one, ir_max(ir, light, zero), choose(ir, unlit, zero, ir_pow(ir, half, call->c.parts[0])),
                     one);
}

static Value call_dst(const IntrinsicCall *call) {
    const IrValue *a = value_convert(call->lowering, call->a, type_vector(BASE_FLOAT, 4)).parts;
    const IrValue *b = value_convert(call->lowering, call->b, type_vector(BASE_FLOAT, 4)).parts;
    return float4_of(call, ir_float(call->ir, 1), multiply(call->ir, a[1], b[1]), a[2], b[3]);
}

static Value call_colour_to_bytes(const IntrinsicCall *call) {
    Lowering *lowering = call->lowering;
    const IrValue *colour = value_convert(lowering, call->a, type_vector(BASE_FLOAT, 4)).parts;
    Value scaled = operator_binary(lowering, TOKEN_STAR, float4_of(call, colour[2], colour[1], colour[0], colour[3]),
                                   value_scalar(lowering, BASE_FLOAT, ir_float(call->ir, 255.001953F)));
    return value_convert(lowering, scaled, type_vector(BASE_INT, 4));
}

// Sums of absolute differences between the reference's bytes that are not zero and four windows on the source's.
static Value call_masked_differences(const IntrinsicCall *call) {
    Lowering *lowering = call->lowering;
    IrProgram *ir = call->ir;
    IrValue reference = value_to_scalar(lowering, call->a, BASE_UINT);
    const IrValue *source = value_convert(lowering, call->b, type_vector(BASE_UINT, 2)).parts;
    Value sums = value_new(lowering, type_vector(BASE_UINT, 4));
    for (int window = 0; window < 4; window++) {
        IrValue sum = value_convert(lowering, call->c, sums.type).parts[window];
        for (int i = 0; i < 4; i++) {
            IrValue a = with_word(ir, IR_AND, with_word(ir, IR_USHR, reference, 8 * i), 255);
            IrValue b = with_word(ir, IR_AND, with_word(ir, IR_USHR, source[(window + i) / 4], 8 * (window + i)), 255);
            IrValue difference = binary(ir, IR_ISUB, binary(ir, IR_UMAX, a, b), binary(ir, IR_UMIN, a, b));
            sum = choose(ir, with_word(ir, IR_IEQ, a, 0), sum, binary(ir, IR_IADD, sum, difference));
        }
        sums.parts[window] = sum;
    }
    return sums;
}

// A vector is a row on the left and a column on the right. The longer inner dimension is cut to the shorter.
static Value call_mul(const IntrinsicCall *call) {
    Lowering *lowering = call->lowering;
    const Type *left = call->a.type, *right = call->b.type;
    value_require_numeric(lowering, left);
    value_require_numeric(lowering, right);
    if (left->kind == TYPE_SCALAR || right->kind == TYPE_SCALAR)
        return operator_binary(lowering, TOKEN_STAR, call->a, call->b);
    Base base = left->base > right->base ? left->base : right->base;
    if (base == BASE_BOOL) base = BASE_INT;
    const IrValue *a = value_convert(lowering, call->a, type_rebase(left, base)).parts;
    const IrValue *b = value_convert(lowering, call->b, type_rebase(right, base)).parts;
    bool is_column = right->kind == TYPE_VECTOR;
    int rows = left->rows, columns = is_column ? 1 : right->columns, depth = is_column ? right->columns : right->rows;
    int inner = left->columns < depth ? left->columns : depth;
    bool gives_matrix = left->kind == TYPE_MATRIX && !is_column;
    Value result =
        value_new(lowering, gives_matrix ? type_matrix(base, rows, columns) : type_vector(base, rows * columns));
    for (int i = 0; i < rows * columns; i++)
        result.parts[i] =
            sum_products(call->ir, base, a + i / columns * left->columns, b + i % columns, columns, inner);
    return result;
}

static Value call_transpose(const IntrinsicCall *call) {
    const Type *type = call->a.type;
    value_require_numeric(call->lowering, type);
    Value result = value_new(call->lowering, type_matrix(type->base, type->columns, type->rows));
    for (uint32_t i = 0; i < type->words; i++)
        result.parts[i] = call->a.parts[i % type->rows * type->columns + i / type->rows];
    return result;
}

// Laplace's expansion along `row`, over the columns whose bits are set.
static IrValue minor(IrProgram *ir, const IrValue *row, int stride, unsigned columns) {
    if (!(columns & (columns - 1))) return row[__builtin_ctz(columns)];
    IrValue sum = 0;
    for (unsigned left = columns, odd = 0; left; left &= left - 1, odd ^= 1) {
        int column = __builtin_ctz(left);
        IrValue term = multiply(ir, row[column], minor(ir, row + stride, stride, columns & ~(1U << column)));
        sum = sum ? binary(ir, odd ? IR_FSUB : IR_FADD, sum, term) : term;
    }
    return sum;
}

static Value call_determinant(const IntrinsicCall *call) {
    const Type *type = call->a.type;
    int size = type->rows < type->columns ? type->rows : type->columns;
    return scalar_like(call, minor(call->ir, call->a.parts, type->columns, (1U << size) - 1));
}

static IrValue reduce(const IntrinsicCall *call, IrPure operation, Value value) {
    value_require_numeric(call->lowering, value.type);
    value = value_convert(call->lowering, value, type_rebase(value.type, BASE_BOOL));
    IrValue result = value.parts[0];
    for (uint32_t i = 1; i < value.type->words; i++) result = binary(call->ir, operation, result, value.parts[i]);
    return result;
}

static Value call_reduce(const IntrinsicCall *call) {
    return value_scalar(call->lowering, BASE_BOOL, reduce(call, call->row->operation, call->a));
}

static Value call_nothing(const IntrinsicCall *call) { return value_new(call->lowering, &VOID_TYPE); }
static Value call_same(const IntrinsicCall *call) { return call->a; }

static Value call_clip(const IntrinsicCall *call) {
    Value below = operator_binary(call->lowering, TOKEN_LESS, call->a, scalar_like(call, ir_float(call->ir, 0)));
    lower_discard(call->lowering, reduce(call, IR_OR, below));
    return call_nothing(call);
}

static Value call_zero(const IntrinsicCall *call) { return value_zero(call->lowering, type_scalar(BASE_FLOAT)); }
static Value call_origin(const IntrinsicCall *call) { return value_zero(call->lowering, type_vector(BASE_FLOAT, 2)); }
static Value call_one(const IntrinsicCall *call) {
    return value_scalar(call->lowering, BASE_UINT, ir_word(call->ir, 1));
}
static Value call_atomic(const IntrinsicCall *call) {
    lower_refuse(call->lowering, call->row->name, "atomic operations");
}

#define ATOMIC(name) {name, 2, 4, .whole = call_atomic}
#define IGNORED(name) {name, 0, MAX_ARGUMENTS, .whole = call_nothing}

const Intrinsic VECTOR_INTRINSICS[] = {
    {.name = "all", .fewest = 1, .most = 1, .whole = call_reduce, .operation = IR_AND},
    {.name = "any", .fewest = 1, .most = 1, .whole = call_reduce, .operation = IR_OR},
    {"clip", 1, 1, OPERANDS_FLOAT, call_clip},
    {"cross", 2, 2, OPERANDS_FLOAT, call_cross},
    {"D3DCOLORtoUBYTE4", 1, 1, OPERANDS_FLOAT, call_colour_to_bytes},
    {"determinant", 1, 1, OPERANDS_FLOAT, call_determinant},
    {"distance", 2, 2, OPERANDS_FLOAT, call_distance},
    {"dot", 2, 2, OPERANDS_NUMBER, call_dot},
    {"dst", 2, 2, OPERANDS_FLOAT, call_dst},
    {"faceforward", 3, 3, OPERANDS_FLOAT, call_faceforward},
    {"length", 1, 1, OPERANDS_FLOAT, call_length},
    {"lit", 3, 3, OPERANDS_FLOAT, call_lit},
    {.name = "msad4", .fewest = 3, .most = 3, .whole = call_masked_differences},
    {.name = "mul", .fewest = 2, .most = 2, .whole = call_mul},
    {"normalize", 1, 1, OPERANDS_FLOAT, call_normalize},
    {"reflect", 2, 2, OPERANDS_FLOAT, call_reflect},
    {.name = "refract", .fewest = 3, .most = 3, .whole = call_refract},
    {.name = "transpose", .fewest = 1, .most = 1, .whole = call_transpose},
    {"noise", 1, 1, OPERANDS_FLOAT, call_zero}, // No GPU has it.
    // A pixel is shaded once, whatever the number of samples.
    {.name = "EvaluateAttributeAtCentroid", .fewest = 1, .most = 1, .whole = call_same},
    {.name = "EvaluateAttributeAtSample", .fewest = 2, .most = 2, .whole = call_same},
    {.name = "EvaluateAttributeSnapped", .fewest = 2, .most = 2, .whole = call_same},
    {.name = "GetRenderTargetSampleCount", .fewest = 0, .most = 0, .whole = call_one},
    {.name = "GetRenderTargetSamplePosition", .fewest = 1, .most = 1, .whole = call_origin},
    IGNORED("abort"),
    IGNORED("errorf"),
    IGNORED("printf"),
    IGNORED("AllMemoryBarrier"),
    IGNORED("DeviceMemoryBarrier"),
    ATOMIC("InterlockedAdd"),
    ATOMIC("InterlockedAnd"),
    ATOMIC("InterlockedCompareExchange"),
    ATOMIC("InterlockedCompareStore"),
    ATOMIC("InterlockedExchange"),
    ATOMIC("InterlockedMax"),
    ATOMIC("InterlockedMin"),
    ATOMIC("InterlockedOr"),
    ATOMIC("InterlockedXor"),
    {},
};
