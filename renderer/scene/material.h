// A shader with values. Whatever a material does not set takes the shader's default.
#pragma once

#include "renderer/assets/shader/shader.h"
#include "renderer/scene/property.h"

typedef struct Material {
    Shader *shader;
    LIST(Property) properties; // Of two with one name, the later counts.
    TextList keywords;
    // The keywords are a .mat file's, so only properties that are not `saved` change them.
    bool saved_keywords;
    TextList disabled_passes; // LightMode tags in any letter case; "Always" also covers passes with none.
    bool has_queue;
    int queue;
} Material;

// NULL when the material does not set it.
const Property *material_find(const Material *material, const char *name);
int material_queue(const Material *material);
bool material_disables(const Material *material, const ShaderPass *pass);
// Appends the keywords that are on: those listed, and those that [Toggle] and [KeywordEnum] properties set.
// False when the arena is full.
bool material_keywords(const Material *material, Arena *arena, TextList *keywords);

// The first number of a property or of its default. False when it has neither.
bool material_number(const Material *material, const char *name, double time, float *number);

// What a shader sees under one name, after defaults and colour conversion.
typedef struct MaterialValue {
    const Property *given;          // Either may be NULL,
    const ShaderProperty *declared; // but not both.
} MaterialValue;

// False when neither the material nor its shader has numbers of this name.
bool material_value(const Material *material, const char *name, MaterialValue *value);
// Writes the uniform's words, which must start as zero. False when memory runs out.
bool material_value_write(MaterialValue value, double time, bool linear, const Uniform *uniform, uint32_t *words);

// A number as a uniform of this type holds it.
uint32_t uniform_word(float number, ScalarType type);

// The texture of this name, with `default_name` filled in. False when neither the material nor its shader has one.
bool material_texture(const Material *material, const char *name, TextureValue *texture);
