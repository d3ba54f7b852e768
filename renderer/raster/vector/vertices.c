// Fetches vertices into packets, runs the vertex kernel, and stores what it gives as projected vertices.
#include "renderer/raster/vector/geometry.h"

#include <float.h>

enum { BATCH_PACKETS = 8 };

bool kernel_call_reserve(KernelCall *call, const DrawStage *stage, uint32_t packets, const Round *round,
                         Workspace *workspace) {
    const Kernel *kernel = stage->kernel;
    size_t inputs = packets * kernel->interface.inputs.count, outputs = packets * kernel->interface.outputs.count;
    Row *rows = workspace_reserve(workspace, (inputs + outputs + 1) * sizeof(Row) + kernel->scratch_size);
    if (!rows) return false;
    *call = (KernelCall){
        rows, rows + inputs, stage->uniforms, stage->samplers, rows + inputs + outputs, &round->job->stop, packets};
    return true;
}

INLINE Floats output_or_zero(const Row *outputs, int32_t row, int part) {
    return row == NO_ROW ? 0.0f : row_load(&outputs[row], part);
}

INLINE Ints planes_outside(const Round *round, const DrawPlan *plan, const Floats clip[4], const Row *outputs,
                           const int32_t *value_rows, int part) {
    Floats x = clip[0], y = clip[1], z = clip[2], w = clip[3];
    Floats across = w * guard_ratio(round->pass.width), up = w * guard_ratio(round->pass.height);
    Ints finite = (lanes_abs(x) + lanes_abs(y)) + (lanes_abs(z) + lanes_abs(w)) <= FLT_MAX;
    Ints planes = ((x < -across) & 1 << PLANE_LEFT) | ((x > across) & 1 << PLANE_RIGHT) |
                  ((y > up) & 1 << PLANE_BOTTOM) | ((y < -up) & 1 << PLANE_TOP) | ((w < SMALLEST_W) & 1 << PLANE_EYE);
    if (!plan->draw->state.depth_clamp) planes |= ((z > w) & 1 << PLANE_NEAR) | ((z < 0) & 1 << PLANE_FAR);
    VaryingRange distances = plan->linkage->varyings[VARYING_CLIP_DISTANCE];
    for (uint32_t i = 0; i < distances.count; i++) {
        Floats distance = output_or_zero(outputs, value_rows[distances.start + i], part);
        planes |= (distance < 0) & 1 << (PLANE_DISTANCES + i);
        finite &= lanes_abs(distance) <= FLT_MAX;
    }
    return planes | (~finite & 1 << PLANE_INVALID);
}

void vertices_store(const Round *round, const DrawPlan *plan, const Row *outputs, const int32_t *rows, char *vertices) {
    size_t size = plan->vertex_size;
    for (int part = 0; part < PARTS; part++, vertices += LANES * size) {
        Floats clip[4], words[4];
        FOR_UNROLLED(int i = 0; i < 4; i++) clip[i] = output_or_zero(outputs, rows[i], part);
        project(&round->pass, clip, words);
        Ints outside = planes_outside(round, plan, clip, outputs, rows + 4, part);
        words[0] = BITS_AS(Floats, outside != 0 ? VERTEX_OUTSIDE : BITS_AS(Ints, words[0]));
        words[1] = BITS_AS(Floats, outside != 0 ? outside : BITS_AS(Ints, words[1]));
        lanes_scatter_fours(vertices, size, words);
        lanes_scatter_fours(vertices + offsetof(ShadedVertex, clip), size, clip);
        for (uint32_t value = 0; value < plan->linkage->value_count; value += 4) {
            FOR_UNROLLED(int i = 0; i < 4; i++) words[i] = output_or_zero(outputs, rows[4 + value + i], part);
            lanes_scatter_fours(vertices + sizeof(ShadedVertex) + value * sizeof(float), size, words);
        }
    }
}

void vertices_record(const Round *round, const DrawPlan *plan, Stage stage, const Row *outputs, char *records) {
    if (stage == plan->linkage->last) return vertices_store(round, plan, outputs, plan->linkage->vertex_rows, records);
    size_t count = plan->linkage->kernels[stage]->interface.outputs.count, size = plan_record_size(plan, stage);
    for (int part = 0; part < PARTS; part++, records += LANES * size)
        for (size_t row = 0; row < count; row += 4) {
            Floats words[4];
            FOR_UNROLLED(size_t i = 0; i < 4; i++)
                words[i] = row + i < count ? row_load(&outputs[row + i], part) : 0.0f;
            lanes_scatter_fours(records + row * sizeof(float), size, words);
        }
}

// Where an input comes from. With no values, it is the vertex's number.
typedef struct AttributeSource {
    const float *values;
    size_t stride;
} AttributeSource;

static AttributeSource find_source(const VertexData *data, const Port *input) {
    static const float ZERO = 0, ONE = 1;
    if (!strcmp(input->semantic, "SV_VERTEXID")) return (AttributeSource){};
    for (uint32_t i = 0; i < data->attribute_count; i++) {
        const VertexAttribute *attribute = &data->attributes[i];
        if (attribute->values && input->component < attribute->components &&
            !strcmp(attribute->semantic, input->semantic))
            return (AttributeSource){attribute->values + input->component, attribute->stride};
    }
    return (AttributeSource){input->component == 3 ? &ONE : &ZERO};
}

// Lanes past `count` repeat the last vertex.
static void fetch(Row *row, const Port *input, AttributeSource source, uint32_t first, uint32_t count) {
    if (!source.values) {
        for (uint32_t lane = 0; lane < PACKET_LANES; lane++) row->u[lane] = first + (lane < count ? lane : count - 1);
        if (input->type == SCALAR_FLOAT)
            for (int lane = 0; lane < PACKET_LANES; lane++) row->f[lane] = (float)row->u[lane];
        return;
    }
    const float *values = source.values + first * source.stride;
    if (count >= PACKET_LANES) {
        FOR_UNROLLED(size_t lane = 0; lane < PACKET_LANES; lane++) row->f[lane] = values[lane * source.stride];
    } else {
        for (size_t lane = 0; lane < PACKET_LANES; lane++)
            row->f[lane] = values[(lane < count ? lane : count - 1) * source.stride];
    }
    if (input->type == SCALAR_FLOAT) return;
    for (int part = 0; part < PARTS; part++)
        row_store_ints(row, part, CONVERT(Ints, lanes_clamp(row_load(row, part), -0x1p30f, 0x1p30f)));
}

bool vertices_shade(const Round *round, const DrawPlan *plan, uint32_t first, uint32_t count, Workspace *workspace) {
    const VertexData *data = &plan->draw->vertices;
    const DrawStage *stage = &plan->draw->stages[STAGE_VERTEX];
    const Port *inputs = stage->kernel->interface.inputs.items;
    size_t input_count = stage->kernel->interface.inputs.count, output_count = stage->kernel->interface.outputs.count;
    Buffer found = {};
    AttributeSource *sources = buffer_extend(&found, (input_count + 1) * sizeof *sources);
    KernelCall call;
    bool ready = sources && kernel_call_reserve(&call, stage, BATCH_PACKETS, round, workspace);
    for (size_t i = 0; ready && i < input_count; i++) sources[i] = find_source(data, &inputs[i]);

    for (uint32_t end = first + count; ready && first < end; call.resume = true) {
        Row *row = (Row *)call.inputs;
        call.packets = 0;
        for (uint32_t at = first; at < end && call.packets < BATCH_PACKETS; at += PACKET_LANES, call.packets++)
            for (size_t i = 0; i < input_count; i++)
                fetch(row++, &inputs[i], sources[i], data->first_vertex + at, end - at);
        kernel_run(stage->kernel, &call);
        for (uint32_t packet = 0; packet < call.packets; packet++, first += PACKET_LANES)
            vertices_record(round, plan, STAGE_VERTEX, call.outputs + packet * output_count,
                            plan->shaded + first * plan->shaded_size);
    }
    buffer_destroy(&found);
    return ready;
}
