// A property's value, checked against what the shader declares: numbers, and the drivers that animate them.
#include "api/load/loader.h"

#include <string.h>

// Numbers as they are being read.
typedef struct NumbersRead {
    LIST(float) values;
    uint32_t elements, components;
    bool hex;
} NumbersRead;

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
static uint32_t read_element(Loader *loader, const cJSON *value, bool wants_number, NumbersRead *numbers) {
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
    } else if (json_read_colour(value, &colour)) {
        numbers->hex = true;
        for (int i = 0; i < 4; i++) *LIST_PUSH(&loader->arena, numbers->values) = colour[i];
    }
    return (uint32_t)(numbers->values.count - before);
}

// Appends one whole value. False unless it suits the declaration, and has the size of any value before it.
static bool read_numbers(Loader *loader, const cJSON *value, const ShaderProperty *declared, NumbersRead *numbers) {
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

static bool load_keys(Loader *loader, const PropertyFields *value, const ShaderProperty *declared, Property *property,
                      NumbersRead *numbers) {
    double *times = ARENA_NEW(&loader->arena, double, (size_t)cJSON_GetArraySize(value->keys));
    size_t count = 0;
    JSON_EACH(key, value->keys) {
        if (!read_numbers(loader, key->child->next, declared, numbers))
            return refuse_numbers(loader, value->key, declared, key->child->next,
                                  &(JsonPath){.parent = FIELD_PATH(value, keys), .index = count});
        times[count++] = key->child->valuedouble;
    }
    property->driver = DRIVER_KEYS;
    property->keys = (Keys){times, count, value->interpolation, value->loop};
    return true;
}

static bool load_audio(Loader *loader, const AudioFields *audio, Property *property) {
    if (!audio->file) return loader_refuse(loader, audio->path, "audio needs a file");
    const File *file = loader_find(loader, audio->file);
    if (!file) return loader_refuse_file(loader, FIELD_PATH(audio, file), audio->file, "");
    const SoundAsset *sound = assets_sound(loader->assets, file, loader->error);
    if (!sound) return json_point_to(FIELD_PATH(audio, file), loader->error);
    Vec2 whole = {0, (float)sound->rate / 2}, band = FIELD_OR(audio, band, whole);
    property->driver = DRIVER_AUDIO;
    property->audio = (AudioBand){sound->samples, sound->count, sound->rate, band.x, band.y};
    return true;
}

static bool load_driver(Loader *loader, const PropertyFields *value, const ShaderProperty *declared,
                        Property *property) {
    if (!value->has.flicker && !value->has.audio)
        return loader_refuse(loader, value->path,
                             "%.100s is not a texture, so an object must have keys, audio or flicker", value->key);
    if (declared && !is_number_type(declared))
        return loader_refuse(loader, value->path, "%s gives a number, but %.100s is a %s",
                             value->has.audio ? "audio" : "flicker", value->key, shaderlab_type_name(declared->type));
    if (value->has.audio) return load_audio(loader, &value->audio, property);
    const FlickerFields *flicker = &value->flicker;
    property->driver = DRIVER_FLICKER;
    property->flicker = (Flicker){flicker->min, flicker->interval, flicker->seed, flicker->mode};
    return true;
}

static bool looks_like_texture(const PropertyFields *value) {
    return value->lone ? value->has.file : !value->has.keys && !value->has.audio && !value->has.flicker;
}

bool load_property(Loader *loader, LoadedMaterial *material, const PropertyFields *value) {
    const ShaderProperty *declared = shader_property(material->material.shader, value->key);
    if (declared ? declared->type >= PROPERTY_2D : looks_like_texture(value)) {
        char given[JSON_BRIEF_SIZE];
        if (looks_like_texture(value)) return load_texture(loader, material, value);
        return loader_refuse(loader, value->path,
                             "%.100s is a texture, so it takes a file name or an object with \"file\", not %s",
                             value->key, value->lone ? json_brief(value->lone, given) : "an object");
    }
    Property *property = add_property(loader, material, value->key);
    NumbersRead numbers = {};
    if (value->lone) {
        if (!read_numbers(loader, value->lone, declared, &numbers))
            return refuse_numbers(loader, value->key, declared, value->lone, value->path);
    } else if (!value->has.keys) {
        property->elements = property->components = 1;
        return load_driver(loader, value, declared, property);
    } else if (!load_keys(loader, value, declared, property, &numbers)) {
        return false;
    }
    property->numbers = numbers.values.items;
    property->elements = numbers.elements;
    property->components = numbers.components;
    property->srgb = numbers.hex;
    return true;
}
