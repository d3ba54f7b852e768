// A loaded shader's life, and what can be asked of it without compiling.
#include "renderer/assets/shader/loaded.h"

#include "renderer/formats/compile_protocol.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool shader_hold(LoadedShader *loaded, CacheEntry *entry, Error *error) {
    pthread_mutex_lock(&loaded->lock);
    bool held = false;
    for (size_t i = 0; i < loaded->held.count && !held; i++) held = loaded->held.items[i] == entry;
    CacheEntry **kept = held ? NULL : LIST_PUSH(&loaded->arena, loaded->held);
    if (kept) *kept = entry;
    pthread_mutex_unlock(&loaded->lock);
    if (!kept) cache_release(entry);
    return held || kept || error_out_of_memory(error);
}

bool shader_locate(const LoadedShader *loaded, const ShaderFile *file, uint32_t line, Error *error) {
    if (error->place.line) return false;
    Buffer request = {};
    buffer_put_u32(&request, COMPILE_LOCATE);
    buffer_put_u32(&request, line);
    Question question = {.sources = &loaded->sources, .file = file->file, .request = &request};
    Helpers helpers = {};
    Error placed = {};
    cache_release(answer_get(&question, &helpers, (AnswerPart[STAGE_COUNT]){}, &placed));
    helpers_destroy(&helpers);
    buffer_destroy(&request);
    error->place = placed.place;
    return error_locate(error, file->file->name, (int)line, 1, "");
}

void shader_destroy(Shader *shader) {
    LoadedShader *loaded = (LoadedShader *)shader;
    if (!loaded) return;
    for (size_t i = 0; i < loaded->held.count; i++) cache_release(loaded->held.items[i]);
    pthread_mutex_destroy(&loaded->lock);
    arena_destroy(&loaded->arena);
    free(loaded);
}

static int compare_name(const void *name, const void *property) {
    return strcmp(name, (*(ShaderProperty *const *)property)->name);
}

const ShaderProperty *shader_property(const Shader *shader, const char *name) {
    size_t count = shader->properties.count;
    ShaderProperty **found = count ? bsearch(name, shader->by_name, count, sizeof *found, compare_name) : NULL;
    return found ? *found : NULL;
}

bool shader_spells(const Shader *shader, const char *word) {
    AnswerPart words = ((const LoadedShader *)shader)->words;
    char wanted[256];
    size_t length = (size_t)snprintf(wanted, sizeof wanted, "%c%s", '\0', word);
    return words.size && length < sizeof wanted && memmem(words.bytes, words.size, wanted, length + 1);
}

bool shader_pass_is_built_in(const Shader *shader, size_t pass) {
    return ((const LoadedShader *)shader)->pass_files.items[pass]->built_in;
}

static uint8_t whole(float value) { return (uint8_t)fminf(fmaxf(value, 0), UINT8_MAX); }

static StencilFace stencil_face(const float values[static 4]) {
    return (StencilFace){whole(values[0]), whole(values[1]), whole(values[2]), whole(values[3])};
}

static bool replaces(BlendEquation equation) {
    return equation.source == BLEND_ONE && equation.destination == BLEND_ZERO;
}

void shader_pass_state(const ShaderPass *pass, PropertyNumber *number, const void *material, RenderState *state) {
    float values[STATE_FIELD_COUNT];
    for (size_t i = 0; i < STATE_FIELD_COUNT; i++) {
        const StateValue *value = &pass->state[i];
        if (!value->property || !number(material, value->property, &values[i])) values[i] = value->number;
    }
    *state = (RenderState){
        .cull = whole(values[STATE_CULL]),
        .depth_test = whole(values[STATE_Z_TEST]),
        .depth_write = whole(values[STATE_Z_WRITE]),
        .depth_clamp = !whole(values[STATE_Z_CLIP]),
        .offset_factor = values[STATE_OFFSET_FACTOR],
        .offset_units = values[STATE_OFFSET_UNITS],
        .stencil = {whole(values[STATE_STENCIL_REFERENCE]), whole(values[STATE_STENCIL_READ_MASK]),
                    whole(values[STATE_STENCIL_WRITE_MASK]), stencil_face(&values[STATE_FRONT_COMPARE]),
                    stencil_face(&values[STATE_BACK_COMPARE])},
        .blend_colour = {whole(values[STATE_SOURCE_COLOR]), whole(values[STATE_DESTINATION_COLOR]),
                         whole(values[STATE_COLOR_OPERATION])},
        .blend_alpha = {whole(values[STATE_SOURCE_ALPHA]), whole(values[STATE_DESTINATION_ALPHA]),
                        whole(values[STATE_ALPHA_OPERATION])},
        .colour_mask = whole(values[STATE_COLOR_MASK]) & COLOUR_MASK_ALL,
        .alpha_to_mask = whole(values[STATE_ALPHA_TO_MASK]),
    };
    // These factors are how blending is turned off, whatever BlendOp says.
    if (replaces(state->blend_colour) && replaces(state->blend_alpha))
        state->blend_colour.operation = state->blend_alpha.operation = BLEND_ADD;
}

bool shader_check_state(const Shader *shader, size_t pass, const RenderState *state, Error *error) {
    int operation =
        state->blend_colour.operation > BLEND_MAX ? state->blend_colour.operation : state->blend_alpha.operation;
    if (operation <= BLEND_MAX) return true;
    const char *name = shaderlab_blend_operation_name(operation);
    error_set(error, ERROR_CONTENT, "BlendOp %s (%d) is not supported", name ? name : "of no known kind", operation);
    const LoadedShader *loaded = (const LoadedShader *)shader;
    return shader_locate(loaded, loaded->pass_files.items[pass], shader->passes.items[pass].line, error);
}
