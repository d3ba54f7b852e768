// Joins stages by semantic and component.
#include "renderer/raster/linkage.h"

#include <stdio.h>
#include <string.h>

static bool is(const Port *port, const char *semantic) { return !strcmp(port->semantic, semantic); }

static bool same_port(const Port *a, const Port *b) { return a->component == b->component && is(a, b->semantic); }

static int32_t output_row(const StageInterface *stage, const Port *wanted) {
    for (size_t row = 0; row < stage->outputs.count; row++)
        if (same_port(&stage->outputs.items[row], wanted) &&
            (stage->stage != STAGE_HULL || stage->outputs.items[row].vertex == wanted->vertex))
            return (int32_t)row;
    return NO_ROW;
}

static int32_t *new_rows(Arena *arena, size_t count) {
    int32_t *rows = ARENA_NEW(arena, int32_t, count + 1);
    for (size_t i = 0; rows && i < count; i++) rows[i] = NO_ROW;
    return rows;
}

// Where the row of an input that the rasteriser itself supplies is noted, or NULL for a varying.
static int32_t *system_input(StageLinkage *linkage, const StageInterface *producer, const Port *input) {
    if (is(input, "SV_POSITION")) return &linkage->position_rows[input->component % 4];
    if (is(input, "SV_ISFRONTFACE")) return &linkage->facing_row;
    if (is(input, "SV_PRIMITIVEID") && output_row(producer, input) == NO_ROW) return &linkage->primitive_row;
    return NULL;
}

static VaryingClass class_of(const Port *input) {
    if (input->interpolation == INTERPOLATE_FLAT || input->type != SCALAR_FLOAT) return VARYING_FLAT;
    return (input->interpolation == INTERPOLATE_LINEAR ? VARYING_LINEAR : VARYING_PERSPECTIVE) + input->centroid;
}

static bool is_distance(const Port *output, const char *prefix) {
    return !output->vertex && !strncmp(output->semantic, prefix, strlen(prefix));
}

// Gives how many there are.
static uint32_t list_distances(StageLinkage *linkage, const StageInterface *producer, const Port **ports) {
    uint32_t count = 0;
    for (size_t row = 0; row < producer->outputs.count && count < CLIP_DISTANCE_LIMIT; row++) {
        const Port *output = &producer->outputs.items[row];
        bool only_culls = is_distance(output, "SV_CULLDISTANCE");
        linkage->cull_distances |= (uint32_t)only_culls << count;
        if (only_culls || is_distance(output, "SV_CLIPDISTANCE")) ports[count++] = output;
    }
    return count;
}

// Sorts the values by class, and gives each the port that it carries.
static void lay_out_values(StageLinkage *linkage, const StageInterface *producer, const StageInterface *fragment,
                           const Port **ports) {
    for (VaryingClass class = 0; class < VARYING_CLASS_COUNT; class ++) {
        uint32_t start = linkage->value_count, end = start;
        for (size_t row = 0; row < fragment->inputs.count; row++) {
            const Port *input = &fragment->inputs.items[row];
            int32_t *system = system_input(linkage, producer, input);
            if (system) *system = (int32_t)row;
            if (system || class_of(input) != class) continue;
            linkage->value_rows[end] = (uint32_t)row;
            ports[end++] = input;
        }
        if (class == VARYING_CLIP_DISTANCE) end += list_distances(linkage, producer, ports + end);
        linkage->varyings[class] = (VaryingRange){start, end - start};
        linkage->value_count = round_up_to_four(end);
    }
    linkage->plain_inputs = linkage->varyings[VARYING_PERSPECTIVE].count == fragment->inputs.count;
}

static bool link_producer(StageLinkage *linkage, const StageInterface *producer, const Port **ports, Arena *arena) {
    size_t vertices = producer->stage == STAGE_GEOMETRY ? producer->geometry.max_emitted : 1;
    size_t words = 4 + linkage->value_count;
    linkage->vertex_rows = new_rows(arena, vertices * words);
    linkage->emitted_rows = new_rows(arena, vertices);
    if (!linkage->vertex_rows || !linkage->emitted_rows) return false;
    for (int32_t row = 0; row < (int32_t)producer->outputs.count; row++) {
        const Port *output = &producer->outputs.items[row];
        if (output->vertex >= vertices) continue;
        int32_t *rows = &linkage->vertex_rows[output->vertex * words];
        if (is(output, "SV_POSITION")) rows[output->component % 4] = row;
        if (is(output, "SV_EMITTED")) linkage->emitted_rows[output->vertex] = row;
        for (uint32_t value = 0; value < linkage->value_count; value++)
            if (ports[value] && same_port(ports[value], output)) rows[4 + value] = row;
    }
    return true;
}

static int32_t source_of(const StageInterface *producer, const Port *input) {
    if (is(input, "SV_GSINSTANCEID")) return SOURCE_INSTANCE;
    if (is(input, "SV_DOMAINLOCATION0") && producer->stage == STAGE_HULL) return SOURCE_LOCATION;
    int32_t source = output_row(producer, input);
    return source == NO_ROW && is(input, "SV_PRIMITIVEID") ? SOURCE_PRIMITIVE : source;
}

static bool link_optional_stages(StageLinkage *linkage, Arena *arena) {
    for (Stage stage = STAGE_HULL; stage < STAGE_FRAGMENT; stage++) {
        if (!linkage->kernels[stage]) continue;
        const StageInterface *consumer = &linkage->kernels[stage]->interface;
        if (!(linkage->sources[stage] = new_rows(arena, consumer->inputs.count))) return false;
        for (size_t row = 0; row < consumer->inputs.count; row++)
            linkage->sources[stage][row] =
                source_of(&linkage->kernels[linkage->last]->interface, &consumer->inputs.items[row]);
        linkage->last = stage;
    }
    return true;
}

static void link_factors(const StageInterface *hull, const char *semantic, int32_t *rows, int count) {
    for (int i = 0; i < count; i++) {
        Port factor = {.vertex = PATCH_CONSTANT};
        snprintf(factor.semantic, sizeof factor.semantic, "%s%d", semantic, i);
        rows[i] = output_row(hull, &factor);
    }
}

static void link_results(StageLinkage *linkage, const StageInterface *fragment) {
    for (uint8_t channel = 0; channel < 4; channel++)
        linkage->colour_rows[channel] = output_row(fragment, &(Port){"SV_TARGET0", channel});
    // A kernel gives all four channels or none.
    for (int channel = 1; channel < 4; channel++)
        if (linkage->colour_rows[channel] == NO_ROW) linkage->colour_rows[0] = NO_ROW;
    linkage->depth_row = output_row(fragment, &(Port){"SV_DEPTH"});
    linkage->discard_row = output_row(fragment, &(Port){"SV_DISCARD"});
    linkage->sample_mask_row = output_row(fragment, &(Port){"SV_COVERAGE"});
}

static bool link_stages(StageLinkage *linkage, Arena *arena) {
    static const StageInterface NO_FRAGMENT_STAGE = {STAGE_FRAGMENT};
    const Kernel *const *kernels = linkage->kernels;
    if (!link_optional_stages(linkage, arena)) return false;
    if (kernels[STAGE_HULL]) {
        link_factors(&kernels[STAGE_HULL]->interface, "SV_TESSFACTOR", linkage->edge_rows, MOST_EDGE_FACTORS);
        link_factors(&kernels[STAGE_HULL]->interface, "SV_INSIDETESSFACTOR", linkage->inside_rows, MOST_INSIDE_FACTORS);
    }
    const StageInterface *producer = &kernels[linkage->last]->interface;
    const StageInterface *fragment = kernels[STAGE_FRAGMENT] ? &kernels[STAGE_FRAGMENT]->interface : &NO_FRAGMENT_STAGE;
    size_t most_values = fragment->inputs.count + CLIP_DISTANCE_LIMIT + 4 * VARYING_CLASS_COUNT;
    const Port **ports = ARENA_NEW(arena, const Port *, most_values);
    linkage->value_rows = ARENA_NEW(arena, uint32_t, most_values);
    if (!ports || !linkage->value_rows) return false;
    lay_out_values(linkage, producer, fragment, ports);
    link_results(linkage, fragment);
    return link_producer(linkage, producer, ports, arena);
}

const StageLinkage *linkage_find(StageLinkage **list, const DrawStage stages[STAGE_COUNT], Arena *arena) {
    StageLinkage wanted = {
        .next = *list,
        .position_rows = {NO_ROW, NO_ROW, NO_ROW, NO_ROW},
        .facing_row = NO_ROW,
        .primitive_row = NO_ROW,
    };
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) wanted.kernels[stage] = stages[stage].kernel;
    // Half of tessellation is none.
    if (!wanted.kernels[STAGE_HULL] || !wanted.kernels[STAGE_DOMAIN])
        wanted.kernels[STAGE_HULL] = wanted.kernels[STAGE_DOMAIN] = NULL;
    for (StageLinkage *known = *list; known; known = known->next)
        if (!memcmp(known->kernels, wanted.kernels, sizeof wanted.kernels)) return known;
    StageLinkage *linkage = ARENA_NEW(arena, StageLinkage, 1);
    if (!linkage || !link_stages(&wanted, arena)) return NULL;
    *linkage = wanted;
    return *list = linkage;
}
