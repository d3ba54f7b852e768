// A description as flat bytes. One walk both writes and reads, so that the two cannot disagree.
#include "renderer/formats/shaderlab.h"

#include <math.h>
#include <string.h>

// It writes when `out` is set, and changes nothing in the description then.
typedef struct Codec {
    Buffer *out;
    Reader *in;
    Arena *arena;
} Codec;

static void code_word(Codec *codec, void *word, uint32_t maximum) {
    if (codec->out) {
        buffer_append(codec->out, word, sizeof(uint32_t));
        return;
    }
    uint32_t value = reader_u32(codec->in);
    if (value > maximum) codec->in->failed = true;
    memcpy(word, &value, sizeof value);
}

static void code_float(Codec *codec, float *value) {
    code_word(codec, value, UINT32_MAX);
    if (codec->in && !isfinite(*value)) codec->in->failed = true;
}

static void code_bool(Codec *codec, bool *value) {
    uint32_t word = *value;
    code_word(codec, &word, 1);
    if (codec->in) *value = word;
}

static void code_text(Codec *codec, const char **text) {
    if (codec->out) {
        buffer_put_text(codec->out, *text);
    } else {
        *text = reader_text(codec->in);
    }
}

static void code_count(Codec *codec, void **items, size_t *count, size_t size) {
    uint32_t word = (uint32_t)*count;
    code_word(codec, &word, codec->in ? (uint32_t)(codec->in->end - codec->in->at) : 0);
    if (codec->out || !word || codec->in->failed) return;
    if ((*items = arena_allocate(codec->arena, word, size))) *count = word;
    codec->in->failed = !*items;
}

#define CODE_LIST(codec, list, code_item)                                                                              \
    do {                                                                                                               \
        code_count(codec, (void **)&(list).items, &(list).count, sizeof *(list).items);                                \
        for (size_t item = 0; item < (list).count; item++) code_item(codec, &(list).items[item]);                      \
    } while (0)

static void code_texts(Codec *codec, TextList *texts) { CODE_LIST(codec, *texts, code_text); }

static void code_attribute(Codec *codec, PropertyAttribute *attribute) {
    code_text(codec, &attribute->name);
    code_texts(codec, &attribute->arguments);
}

static void code_property(Codec *codec, ShaderProperty *property) {
    code_text(codec, &property->name);
    code_text(codec, &property->label);
    code_word(codec, &property->type, PROPERTY_TYPE_COUNT - 1);
    code_word(codec, &property->flags, PROPERTY_INHERITED - 1);
    for (size_t i = 0; i < COUNT_OF(property->value); i++) code_float(codec, &property->value[i]);
    code_float(codec, &property->minimum);
    code_float(codec, &property->maximum);
    code_text(codec, &property->texture);
    CODE_LIST(codec, property->attributes, code_attribute);
    code_word(codec, &property->drawer, DRAWER_KEYWORD_ENUM);
    code_texts(codec, &property->keywords);
}

static void code_tag(Codec *codec, ShaderTag *tag) {
    code_text(codec, &tag->name);
    code_text(codec, &tag->value);
    code_word(codec, &tag->line, INT32_MAX);
}

static void code_state(Codec *codec, StateValue *value) {
    bool driven = value->property;
    code_float(codec, &value->number);
    code_bool(codec, &driven);
    if (driven) code_text(codec, &value->property);
}

static void code_refusal(Codec *codec, Refusal *refusal) {
    code_text(codec, &refusal->feature);
    code_word(codec, &refusal->line, INT32_MAX);
    code_bool(codec, &refusal->platform);
}

static void code_package(Codec *codec, PackageUse *package) {
    code_text(codec, &package->name);
    code_word(codec, &package->line, INT32_MAX);
}

static void code_pass(Codec *codec, ShaderPass *pass) {
    code_word(codec, &pass->kind, PASS_USE);
    code_text(codec, &pass->name);
    code_text(codec, &pass->target);
    code_word(codec, &pass->line, INT32_MAX);
    code_text(codec, &pass->light_mode);
    CODE_LIST(codec, pass->required_packages, code_package);
    CODE_LIST(codec, pass->included_packages, code_package);
    CODE_LIST(codec, pass->tags, code_tag);
    for (size_t i = 0; i < STATE_FIELD_COUNT; i++) code_state(codec, &pass->state[i]);
    CODE_LIST(codec, pass->keyword_sets, code_texts);
    code_bool(codec, &pass->fixed_function);
    code_bool(codec, &pass->fixed_lighting);
    code_bool(codec, &pass->surface);
    code_word(codec, &pass->program, UINT32_MAX);
    code_refusal(codec, &pass->refusal);
}

static void code_subshader(Codec *codec, SubShader *subshader) {
    CODE_LIST(codec, subshader->tags, code_tag);
    code_word(codec, &subshader->queue, MAX_QUEUE);
    CODE_LIST(codec, subshader->passes, code_pass);
    code_word(codec, &subshader->line, INT32_MAX);
    CODE_LIST(codec, subshader->required_packages, code_package);
}

static void code_description(Codec *codec, ShaderDescription *description) {
    code_text(codec, &description->name);
    CODE_LIST(codec, description->properties, code_property);
    CODE_LIST(codec, description->subshaders, code_subshader);
    code_text(codec, &description->fallback);
    code_word(codec, &description->fallback_line, INT32_MAX);
}

void shaderlab_write(const ShaderDescription *description, Buffer *out) {
    code_description(&(Codec){.out = out}, (ShaderDescription *)description);
}

bool shaderlab_read(Reader *reader, Arena *arena, ShaderDescription *description, Error *error) {
    *description = (ShaderDescription){};
    code_description(&(Codec){.in = reader, .arena = arena}, description);
    return !reader->failed || error_set(error, ERROR_CONTENT, "the shader's description is damaged or too large");
}
