// A property's value in JSON, checked against what the shader declares: numbers, and the drivers that animate them.
#include "api/load/loader.h"

#include <stdlib.h>
#include <string.h>

// Numbers as they are being read.
typedef struct Numbers {
    LIST(float) values;
    uint32_t elements, components;
    bool hex;
} Numbers;

bool read_colour(const cJSON *value, Vec4 *colour) {
    float channels[4] = {0, 0, 0, 1};
    if (cJSON_IsString(value)) {
        const char *digits = value->valuestring + (*value->valuestring == '#');
        if (!json_is_hex(digits)) return false;
        for (size_t i = 0; digits[2 * i]; i++)
            channels[i] = (float)strtol((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16) / 255;
    } else if (!cJSON_IsArray(value) || json_floats(value, channels, 4) < 3) {
        return false;
    }
    *colour = vec4(channels[0], channels[1], channels[2], channels[3]);
    return true;
}

static Property *add_property(Loader *loader, LoadedMaterial *material, const char *name) {
    Property *property = LIST_PUSH(&loader->arena, material->material.properties);
    property->name = name;
    return property;
}

Property *set_numbers(Loader *loader, LoadedMaterial *material, const char *name, const float *numbers,
                      uint32_t count) {
    Property *property = add_property(loader, material, name);
    property->numbers = memcpy(ARENA_NEW(&loader->arena, float, count), numbers, count * sizeof *numbers);
    property->elements = 1;
    property->components = count;
    return property;
}

static bool is_number_type(const ShaderProperty *declared) { return declared && declared->type < PROPERTY_COLOR; }

// Appends a number, a colour or a flat list, and gives how many numbers that was.
static uint32_t read_element(Loader *loader, const cJSON *value, bool wants_number, Numbers *numbers) {
    size_t before = numbers->values.count;
    double number = cJSON_IsTrue(value) ? 1 : value->valuedouble;
    Vec4 colour;
    if (cJSON_IsArray(value)) {
        JSON_EACH(item, value) {
            if (!cJSON_IsNumber(item) && !cJSON_IsBool(item)) return 0;
            read_element(loader, item, true, numbers);
        }
    } else if (!cJSON_IsString(value) ||
               (wants_number && json_is_hex(value->valuestring) && json_read_number(value->valuestring, &number))) {
        *LIST_PUSH(&loader->arena, numbers->values) = (float)number;
    } else if (read_colour(value, &colour)) {
        numbers->hex = true;
        for (int i = 0; i < 4; i++) *LIST_PUSH(&loader->arena, numbers->values) = colour[i];
    }
    return (uint32_t)(numbers->values.count - before);
}

// Appends one whole value. False unless it suits the declaration, and has the size of any value before it.
static bool read_numbers(Loader *loader, const cJSON *value, const ShaderProperty *declared, Numbers *numbers) {
    uint32_t elements = 0, components = 0;
    const cJSON *first = cJSON_IsArray(value) ? value->child : NULL;
    if (cJSON_IsArray(first) || cJSON_IsString(first)) {
        JSON_EACH(item, value) {
            uint32_t count = read_element(loader, item, false, numbers);
            if (!count || (elements++ && count != components)) return false;
            components = count;
        }
    } else {
        // With no declaration to go by, 123456 is a number and 012345 or 12345e a colour.
        bool decimal = !declared && cJSON_IsString(value) && *value->valuestring != '0' &&
                       !value->valuestring[strspn(value->valuestring, "0123456789")];
        elements = 1;
        components = read_element(loader, value, is_number_type(declared) || decimal, numbers);
    }
    if (declared && !is_number_type(declared)) {
        uint32_t fewest = declared->type == PROPERTY_COLOR ? 3 : 2;
        if (elements > 1 || components < fewest || components > 4) return false;
        for (; components < 4; components++)
            *LIST_PUSH(&loader->arena, numbers->values) = components == 3 && declared->type == PROPERTY_COLOR;
    }
    if (!components || (is_number_type(declared) && elements * components != 1)) return false;
    if (numbers->elements && (numbers->elements != elements || numbers->components != components)) return false;
    numbers->elements = elements;
    numbers->components = components;
    return true;
}

static bool refuse_numbers(Loader *loader, const char *name, const ShaderProperty *declared, const cJSON *value,
                           const JsonPath *path) {
    char given[JSON_BRIEF_SIZE];
    const char *wanted = !declared                          ? "numbers, in lists of one length"
                         : is_number_type(declared)         ? "a number"
                         : declared->type == PROPERTY_COLOR ? "a colour: [r, g, b], [r, g, b, a] or \"#rrggbb[aa]\""
                                                            : "a vector of 2 to 4 numbers";
    return loader_refuse(loader, path, "%.100s must be %s, not %s", name, wanted, json_brief(value, given));
}

static bool load_keys(Loader *loader, const cJSON *value, const ShaderProperty *declared, Property *property,
                      Numbers *numbers, const JsonPath *path) {
    const cJSON *keys = json_get(value, "keys");
    double *times = ARENA_NEW(&loader->arena, double, (size_t)cJSON_GetArraySize(keys));
    size_t count = 0;
    JSON_EACH(key, keys) {
        if (!read_numbers(loader, key->child->next, declared, numbers))
            return refuse_numbers(loader, value->string, declared, key->child->next,
                                  &(JsonPath){&(JsonPath){path, "keys"}, NULL, count});
        times[count++] = key->child->valuedouble;
    }
    const char *interpolation = json_text(value, "interpolation", "linear");
    Easing easing = !strcmp(interpolation, "step")     ? EASING_STEP
                    : !strcmp(interpolation, "smooth") ? EASING_SMOOTH
                                                       : EASING_LINEAR;
    property->driver = DRIVER_KEYS;
    property->keys = (Keys){times, count, easing, json_boolean(value, "loop", false)};
    return true;
}

static bool load_audio(Loader *loader, const cJSON *audio, Property *property, const JsonPath *path) {
    const char *name = json_text(audio, "file", NULL);
    if (!name) return loader_refuse(loader, path, "audio needs a file");
    const JsonPath file_path = {path, "file"};
    const File *file = loader_find(loader, name);
    if (!file) return loader_refuse_file(loader, &file_path, name, "");
    const SoundAsset *sound = assets_sound(loader->assets, file, loader->error);
    if (!sound) return json_point_to(&file_path, loader->error);
    float band[2] = {0, (float)sound->rate / 2};
    json_floats(json_get(audio, "band"), band, 2);
    property->driver = DRIVER_AUDIO;
    property->audio = (AudioBand){sound->samples, sound->count, sound->rate, band[0], band[1]};
    return true;
}

static bool load_driver(Loader *loader, const cJSON *value, const ShaderProperty *declared, Property *property,
                        const JsonPath *path) {
    const cJSON *flicker = json_get(value, "flicker"), *audio = json_get(value, "audio");
    if (!flicker && !audio)
        return loader_refuse(loader, path, "%.100s is not a texture, so an object must have keys, audio or flicker",
                             value->string);
    if (declared && !is_number_type(declared))
        return loader_refuse(loader, path, "%s gives a number, but %.100s is a %s", audio ? "audio" : "flicker",
                             value->string, shaderlab_type_name(declared->type));
    if (audio) return load_audio(loader, audio, property, &(JsonPath){path, "audio"});
    property->driver = DRIVER_FLICKER;
    property->flicker = (Flicker){json_number(flicker, "min", 0), json_number(flicker, "interval", 1),
                                  (uint64_t)json_number(flicker, "seed", 0),
                                  strcmp(json_text(flicker, "mode", ""), "random") ? FLICKER_CHAOS : FLICKER_RANDOM};
    return true;
}

static bool looks_like_texture(const cJSON *value) {
    if (cJSON_IsString(value)) return !read_colour(value, &(Vec4){});
    return cJSON_IsObject(value) && !json_get(value, "keys") && !json_get(value, "audio") &&
           !json_get(value, "flicker");
}

bool load_property(Loader *loader, LoadedMaterial *material, const cJSON *value, const JsonPath *path) {
    const ShaderProperty *declared = shader_property(material->material.shader, value->string);
    if (declared ? declared->type >= PROPERTY_2D : looks_like_texture(value)) {
        char given[JSON_BRIEF_SIZE];
        if (looks_like_texture(value)) return load_texture(loader, material, value, path);
        return loader_refuse(loader, path,
                             "%.100s is a texture, so it takes a file name or an object with \"file\", not %s",
                             value->string, json_brief(value, given));
    }
    Property *property = add_property(loader, material, value->string);
    Numbers numbers = {};
    if (!cJSON_IsObject(value)) {
        if (!read_numbers(loader, value, declared, &numbers))
            return refuse_numbers(loader, value->string, declared, value, path);
    } else if (!json_get(value, "keys")) {
        property->elements = property->components = 1;
        return load_driver(loader, value, declared, property, path);
    } else if (!load_keys(loader, value, declared, property, &numbers, path)) {
        return false;
    }
    property->numbers = numbers.values.items;
    property->elements = numbers.elements;
    property->components = numbers.components;
    property->srgb = numbers.hex;
    return true;
}
