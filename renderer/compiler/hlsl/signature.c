// Semantics: from the many ways in which authors write them to one spelling for each port.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/entry.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PINS = 1024, STEM_SIZE = sizeof(Port){}.semantic - 8 };

// Each row of a matrix or an array takes the next index.
typedef struct Semantic {
    char stem[STEM_SIZE];
    unsigned index;
    bool written; // Otherwise it is only made up from a name, and a member's own beats it.
} Semantic;

static Semantic read_semantic(const Name *name, bool written) {
    Semantic semantic = {.written = written};
    size_t length = name->length;
    while (length && isdigit((unsigned char)name->text[length - 1]) && name->length - length < 4) length--;
    semantic.index = strtoul(name->text + length, NULL, 10);
    for (size_t i = 0; i < length && i < STEM_SIZE - 1; i++)
        semantic.stem[i] = (char)toupper((unsigned char)name->text[i]);
    return semantic;
}

static void add_row(Lowering *lowering, Signature *signature, const Type *type, Linkage linkage, Semantic *semantic) {
    Pin pin = {{.interpolation = linkage.interpolation, .centroid = linkage.centroid}, type->base};
    if (type_is_numeric(type)) {
        snprintf(pin.port.semantic, sizeof pin.port.semantic, "%s%u", semantic->stem, semantic->index++);
        pin.port.type = base_scalar(type->base);
        if (!base_is_float(type->base)) pin.port.interpolation = INTERPOLATE_FLAT;
    }
    do {
        if (signature->pins.count == MAX_PINS)
            LOWER_FAIL(lowering, "a stage may read or write at most %d numbers", MAX_PINS);
        *LIST_PUSH(lowering->arena, signature->pins) = pin;
    } while (++pin.port.component < type->columns);
}

static void add_pins(Lowering *lowering, Signature *signature, const Type *type, Linkage linkage, Semantic *semantic) {
    if (!type->words) return;
    if (type->kind == TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->length; i++) add_pins(lowering, signature, type->element, linkage, semantic);
    } else if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type->members.count; i++) {
            const Member *member = &type->members.items[i];
            Linkage inner = member->linkage;
            Semantic own = read_semantic(inner.semantic ? inner.semantic : member->name, inner.semantic);
            if (linkage.interpolation) inner.interpolation = linkage.interpolation;
            inner.centroid |= linkage.centroid;
            add_pins(lowering, signature, member->type, inner, semantic->written ? semantic : &own);
        }
    } else {
        for (int row = 0; row < type->rows || !row; row++) add_row(lowering, signature, type, linkage, semantic);
    }
}

void signature_add(Lowering *lowering, Signature *signature, const Name *name, const Type *type, Linkage linkage) {
    Semantic semantic = read_semantic(linkage.semantic ? linkage.semantic : name, linkage.semantic);
    // fxc ignores a semantic on a struct whose members have their own, as in `Output frag() : COLOR`.
    if (type->kind == TYPE_STRUCT && type->members.count && type->members.items[0].linkage.semantic)
        semantic.written = false;
    add_pins(lowering, signature, type, linkage, &semantic);
}

typedef enum Side { VERTEX_IN = 1, BETWEEN = 2, FRAGMENT_IN = 4, FRAGMENT_OUT = 8, ANY_SIDE = 15 } Side;

static const struct {
    const char *written, *port;
    Side sides;
    ScalarType type;
} SPELLINGS[] = {
    {"SV_POSITION0", "POSITION0", VERTEX_IN, SCALAR_FLOAT},
    {"SV_POSITION0", "SV_POSITION", BETWEEN | FRAGMENT_IN, SCALAR_FLOAT},
    {"POSITION0", "SV_POSITION", BETWEEN | FRAGMENT_IN, SCALAR_FLOAT},
    {"VPOS0", "SV_POSITION", FRAGMENT_IN, SCALAR_FLOAT},
    {"WPOS0", "SV_POSITION", FRAGMENT_IN, SCALAR_FLOAT},
    {"VFACE0", "SV_ISFRONTFACE", FRAGMENT_IN, SCALAR_BOOL},
    {"SV_ISFRONTFACE0", "SV_ISFRONTFACE", FRAGMENT_IN, SCALAR_BOOL},
    {"SV_VERTEXID0", "SV_VERTEXID", ANY_SIDE, SCALAR_UINT},
    {"SV_INSTANCEID0", "SV_INSTANCEID", ANY_SIDE, SCALAR_UINT},
    {"SV_PRIMITIVEID0", "SV_PRIMITIVEID", ANY_SIDE, SCALAR_UINT},
    {"SV_GSINSTANCEID0", "SV_GSINSTANCEID", ANY_SIDE, SCALAR_UINT},
    {"SV_OUTPUTCONTROLPOINTID0", "SV_OUTPUTCONTROLPOINTID", BETWEEN, SCALAR_UINT},
    {"SV_TARGET0", "SV_TARGET0", FRAGMENT_OUT, SCALAR_FLOAT},
    {"COLOR0", "SV_TARGET0", FRAGMENT_OUT, SCALAR_FLOAT},
    {"SV_DEPTH0", "SV_DEPTH", FRAGMENT_OUT, SCALAR_FLOAT},
    {"DEPTH0", "SV_DEPTH", FRAGMENT_OUT, SCALAR_FLOAT},
    {"SV_DEPTHGREATEREQUAL0", "SV_DEPTH", FRAGMENT_OUT, SCALAR_FLOAT},
    {"SV_DEPTHLESSEQUAL0", "SV_DEPTH", FRAGMENT_OUT, SCALAR_FLOAT},
    {"SV_COVERAGE0", "SV_COVERAGE", FRAGMENT_IN | FRAGMENT_OUT, SCALAR_UINT},
};

static Side side_of(Stage stage, bool is_output) {
    if (stage == STAGE_FRAGMENT) return is_output ? FRAGMENT_OUT : FRAGMENT_IN;
    return stage == STAGE_VERTEX && !is_output ? VERTEX_IN : BETWEEN;
}

static bool is_named(const Pin *pin, const char *semantic) { return strcmp(pin->port.semantic, semantic) == 0; }

static void respell(Pin *pin, Side side) {
    pin->is_vface = is_named(pin, "VFACE0");
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (!(SPELLINGS[i].sides & side) || !is_named(pin, SPELLINGS[i].written)) continue;
        strncpy(pin->port.semantic, SPELLINGS[i].port, sizeof pin->port.semantic - 1);
        pin->port.type = SPELLINGS[i].type;
        if (pin->port.type != SCALAR_FLOAT) {
            pin->port.component = 0;
            pin->port.interpolation = INTERPOLATE_FLAT;
        }
        return;
    }
    if (side == VERTEX_IN) pin->port.type = SCALAR_FLOAT;
    if (side == FRAGMENT_OUT) pin->port.semantic[0] = '\0'; // There is one render target.
}

void signature_settle(Lowering *lowering, Signature *signature) {
    Side side = side_of(lowering->stage, signature->is_output);
    // Beside SV_Position, POSITION is an ordinary varying.
    bool has_position = false;
    for (size_t i = 0; i < signature->pins.count; i++)
        has_position |= is_named(&signature->pins.items[i], "SV_POSITION0");
    for (size_t i = 0; i < signature->pins.count; i++) {
        Pin *pin = &signature->pins.items[i];
        if (side == VERTEX_IN || !has_position || !is_named(pin, "POSITION0")) respell(pin, side);
        if (side != FRAGMENT_IN) pin->port.interpolation = pin->port.centroid = 0;
    }
}

static Base port_base(const Port *port) {
    static const Base BASES[] = {
        [SCALAR_FLOAT] = BASE_FLOAT, [SCALAR_INT] = BASE_INT, [SCALAR_UINT] = BASE_UINT, [SCALAR_BOOL] = BASE_BOOL};
    return BASES[port->type];
}

IrValue signature_read(Lowering *lowering, const Pin *pin) {
    IrProgram *ir = lowering->ir;
    if (!pin->port.semantic[0]) return ir_word(ir, 0);
    if (is_named(pin, "SV_COVERAGE"))
        return value_convert_part(lowering, ir_word(ir, UINT32_MAX), BASE_UINT, pin->base);
    if (is_named(pin, "SV_OUTPUTCONTROLPOINTID"))
        return value_convert_part(lowering, ir_word(ir, lowering->control_point), BASE_UINT, pin->base);
    IrValue input = ir_input(ir, pin->port);
    if (!pin->is_vface || pin->base == BASE_BOOL || pin->port.type != SCALAR_BOOL)
        return value_convert_part(lowering, input, port_base(&pin->port), pin->base);
    return value_convert_part(lowering, choose(ir, input, ir_float(ir, 1), ir_float(ir, -1)), BASE_FLOAT, pin->base);
}

static bool is_written_before(const Signature *signature, size_t count, const Port *port) {
    for (size_t i = 0; i < count; i++)
        if (signature->pins.items[i].port.component == port->component &&
            is_named(&signature->pins.items[i], port->semantic))
            return true;
    return false;
}

// A colour or a position that is written with fewer than four components ends in (0, 0, 1).
static void complete(Lowering *lowering, const Signature *signature, Port port) {
    for (port.component = 1; port.component < 4; port.component++)
        if (!is_written_before(signature, signature->pins.count, &port))
            ir_output(lowering->ir, port, ir_float(lowering->ir, port.component == 3));
}

void signature_write(Lowering *lowering, const Signature *signature, const IrValue *parts, uint16_t vertex) {
    for (size_t i = 0; i < signature->pins.count; i++) {
        const Pin *pin = &signature->pins.items[i];
        Port port = pin->port;
        port.vertex = vertex;
        lower_spend(lowering, 1 + i / 16);
        if (!port.semantic[0] || is_written_before(signature, i, &port)) continue;
        ir_output(lowering->ir, port, value_convert_part(lowering, parts[i], pin->base, port_base(&port)));
        if (!port.component && (is_named(pin, "SV_TARGET0") || is_named(pin, "SV_POSITION")))
            complete(lowering, signature, port);
    }
}
