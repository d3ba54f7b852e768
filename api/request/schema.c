// The request's fields.
#include "api/request/schema.h"

#include "api/problem/text.h"
#include "api/request/json.h"
#include "renderer/base/limits.h"

#include <ctype.h>
#include <float.h>
#include <string.h>

#define ARRAY(type, ...) ((type const[]){__VA_ARGS__, {}})
#define POINTERS(type, ...) ((const type *const[]){__VA_ARGS__, NULL})
#define SHAPE(...) (&(const Shape){__VA_ARGS__})
#define NUMBER(low, high, words) SHAPE(SHAPE_NUMBER, words, low, high)
#define INTEGER(low, high) SHAPE(SHAPE_INTEGER, "a whole number from " #low " to " #high, low, high)
#define CHOICE(...) SHAPE(SHAPE_TEXT, "one of " #__VA_ARGS__, .choices = POINTERS(char, __VA_ARGS__))
#define NUMBERS(low, high, words) SHAPE(SHAPE_LIST, words, low, high, .item = &ANY_NUMBER)
#define LIST_OF(shape, words, ...) SHAPE(SHAPE_LIST, words, 0, DBL_MAX, .item = shape, __VA_ARGS__)
#define EITHER(words, ...) {SHAPE_EITHER, words, .alternatives = POINTERS(Shape, __VA_ARGS__)}
#define FIELDS(...) .fields = ARRAY(Field, __VA_ARGS__)

static const Shape BOOLEAN = {SHAPE_BOOLEAN, "true or false"};
static const Shape ANY_NUMBER = {SHAPE_NUMBER, "a number", -FLT_MAX, FLT_MAX};
static const Shape NOT_NEGATIVE = {SHAPE_NUMBER, "a number, 0 or more", 0, FLT_MAX};
static const Shape POSITIVE = {SHAPE_NUMBER, "a number above 0", FLT_MIN, FLT_MAX};
static const Shape SECONDS = {SHAPE_NUMBER, "a number of seconds above 0", 1e-6, 1e9};
static const Shape COUNT = {SHAPE_INTEGER, "a whole number, 1 or more", 1, UINT32_MAX};
static const Shape NAME = {SHAPE_TEXT, "a name", .minimum = 1};
static const Shape HEX = {SHAPE_HEX, "a colour: [r, g, b], [r, g, b, a] or \"#rrggbb[aa]\""};
static const Shape CHANNELS = {SHAPE_LIST, "a colour of 3 or 4 numbers", 3, 4, .item = &ANY_NUMBER};
static const Shape COLOUR = EITHER("a colour: [r, g, b], [r, g, b, a] or \"#rrggbb[aa]\"", &CHANNELS, &HEX);
static const Shape PAIR = {SHAPE_LIST, "2 numbers", 2, 2, .item = &ANY_NUMBER};
static const Shape VECTOR = {SHAPE_LIST, "3 numbers, [x, y, z]", 3, 3, .item = &ANY_NUMBER};
static const Shape NAMES = {SHAPE_LIST, "a list of at most 4096 names", 0, JSON_MOST_MEMBERS, .item = &NAME};

// Properties. What a value means depends on the shader, so the loader checks it further.

static const Shape ROW = EITHER("a number, a colour or a list of numbers", &ANY_NUMBER, &BOOLEAN, &HEX,
                                NUMBERS(1, 16, "a list of 1 to 16 numbers"));

static bool check_keys(const cJSON *keys, Error *error) {
    double latest = -DBL_MAX;
    JSON_EACH(key, keys) {
        if (!cJSON_IsNumber(key->child)) return error_set(error, ERROR_REQUEST, "a key must begin with its time");
        if (key->child->valuedouble < latest) return error_set(error, ERROR_REQUEST, "keys must be in order of time");
        latest = key->child->valuedouble;
    }
    return true;
}

static bool check_band(const cJSON *band, Error *error) {
    double low = band->child->valuedouble, high = band->child->next->valuedouble;
    return (low >= 0 && low < high) || error_set(error, ERROR_REQUEST, "a band must run upwards from 0 Hz or more");
}

static const Shape KEYS = {SHAPE_LIST,
                           "a list of [time, value], not empty",
                           1,
                           DBL_MAX,
                           .item = SHAPE(SHAPE_LIST, "[time, value]", 2, 2, .item = &ROW),
                           .check = check_keys};

static const char *bare_file(const char *text) { return json_is_hex(text + (*text == '#')) ? NULL : "file"; }

static const Shape AUDIO = {SHAPE_OBJECT, "an object with file and band", .bare_field = bare_file,
                            FIELDS({"file", &NAME}, {"band", SHAPE(SHAPE_LIST, "[low_hz, high_hz]", 2, 2,
                                                                   .item = &ANY_NUMBER, .check = check_band)})};

static const Shape FLICKER = {SHAPE_OBJECT, "an object with min, interval, seed or mode",
                              FIELDS({"min", NUMBER(0, 1, "a number from 0 to 1")}, {"interval", &SECONDS},
                                     {"seed", INTEGER(0, 4294967295)}, {"mode", CHOICE("chaos", "random")})};

#define TEXTURE_FIELDS " file tiling offset wrap filter srgb mipmaps shape grid "
#define DRIVER_FIELDS " keys interpolation loop audio flicker "

static const Shape PROPERTY_OBJECT = {
    SHAPE_OBJECT, "a texture or an animation", .bare_field = bare_file,
    FIELDS({"file", &NAME, DRIVER_FIELDS}, {"tiling", &PAIR, DRIVER_FIELDS}, {"offset", &PAIR, DRIVER_FIELDS},
           {"wrap", CHOICE("repeat", "clamp", "mirror", "mirror_once"), DRIVER_FIELDS},
           {"filter", CHOICE("point", "bilinear", "trilinear"), DRIVER_FIELDS}, {"srgb", &BOOLEAN, DRIVER_FIELDS},
           {"mipmaps", &BOOLEAN, DRIVER_FIELDS}, {"shape", CHOICE("2d", "cube", "3d", "array"), DRIVER_FIELDS},
           {"grid", SHAPE(SHAPE_LIST, "[columns, rows]", 2, 2, .item = INTEGER(1, 2048)), DRIVER_FIELDS},
           {"keys", &KEYS, TEXTURE_FIELDS "audio flicker "}, {"interpolation", CHOICE("linear", "step", "smooth")},
           {"loop", &BOOLEAN}, {"audio", &AUDIO, TEXTURE_FIELDS "keys interpolation loop flicker "},
           {"flicker", &FLICKER, TEXTURE_FIELDS "keys interpolation loop audio "})};

static const Shape PROPERTY =
    EITHER("a number, boolean, colour, list, texture or animation", &ANY_NUMBER, &BOOLEAN,
           SHAPE(SHAPE_LIST, "a list that is not empty", 1, DBL_MAX, .item = &ROW), &NAME, &PROPERTY_OBJECT);

// Materials.

static const char *bare_material_file(const char *text) {
    return text_has_extension(text, "mat") ? "mat" : text_has_extension(text, "shader") ? "shader" : NULL;
}

static const char *bare_material(const char *text) {
    if (text_has_extension(text, "mat")) return "mat";
    return strpbrk(text, "./") || isupper((unsigned char)*text) ? "shader" : "effect";
}

const Shape MATERIAL_SHAPE = {
    SHAPE_OBJECT, "a material: an object with effect, shader or mat", .bare_field = bare_material,
    FIELDS({"effect", &NAME, " shader mat "}, {"shader", &NAME, " effect "}, {"mat", &NAME, " effect "},
           {"properties", SHAPE(SHAPE_MAP, "an object of at most 4096 property names and values", .item = &PROPERTY)},
           {"keywords", &NAMES}, {"queue", INTEGER(-1, 5000)})};

static const Shape POST = {SHAPE_OBJECT, "a material: an object with effect, shader or mat", .shares = &MATERIAL_SHAPE,
                           .bare_field = bare_material,
                           FIELDS({"pass", &(const Shape)EITHER("a pass's number or name", INTEGER(-1, 1000), &NAME)})};

static const Shape MATERIALS = EITHER(
    "a list of materials, or an object of slot names and materials",
    LIST_OF(&MATERIAL_SHAPE, "a list of materials", .limit = &limits.objects),
    SHAPE(SHAPE_MAP, "an object of slot names and materials", .item = &MATERIAL_SHAPE, .limit = &limits.objects));

// The scene.

const Shape OBJECT_SHAPE = {
    SHAPE_OBJECT, "an object",
    FIELDS({"material", &MATERIAL_SHAPE, " materials objects "}, {"materials", &MATERIALS, " material objects "},
           {"mesh", &NAME, " objects "}, {"position", &VECTOR, " objects "}, {"rotation", &VECTOR, " objects "},
           {"scale", &(const Shape)EITHER("a number or [x, y, z]", &ANY_NUMBER, &VECTOR), " objects "},
           {"spin", &VECTOR, " objects "}, {"hide", &NAMES, " objects "},
           {"blend_shapes", SHAPE(SHAPE_MAP, "an object of at most 4096 names and weights", .item = &ANY_NUMBER),
            " objects "})};

static const Shape SCENE_OBJECT = {SHAPE_OBJECT, "an object", .shares = &OBJECT_SHAPE, FIELDS({"prop", &BOOLEAN})};

static const Shape CAMERA = {
    SHAPE_OBJECT, "an object",
    FIELDS({"position", &VECTOR}, {"rotation", &VECTOR, " look_at "}, {"look_at", &VECTOR, " rotation "},
           {"fov", NUMBER(1e-5, 179.999, "a number of degrees between 0 and 180")}, {"orthographic_size", &POSITIVE},
           {"near", &ANY_NUMBER}, {"far", &POSITIVE}, {"orbit", &ANY_NUMBER})};

static const Shape LIGHT = {SHAPE_OBJECT, "a light",
                            FIELDS({"type", CHOICE("directional", "point", "spot")}, {"color", &COLOUR},
                                   {"intensity", &NOT_NEGATIVE}, {"rotation", &VECTOR}, {"position", &VECTOR},
                                   {"range", &POSITIVE}, {"angle", NUMBER(1, 179, "a number of degrees from 1 to 179")},
                                   {"shadows", &BOOLEAN})};

static const Shape BACKGROUND =
    EITHER("a colour, \"sky\", \"transparent\", an image file or a skybox material", &CHANNELS, &NAME, &HEX,
           SHAPE(SHAPE_OBJECT, "a skybox material", .shares = &MATERIAL_SHAPE, .bare_field = bare_material_file));

static const Shape BLOOM = EITHER("true, false or an object with threshold, intensity or radius", &BOOLEAN,
                                  SHAPE(SHAPE_OBJECT, "an object",
                                        FIELDS({"threshold", &NOT_NEGATIVE}, {"intensity", &NOT_NEGATIVE},
                                               {"radius", NUMBER(0, 1, "a number from 0 to 1")})));

static bool check_samples(const cJSON *samples, Error *error) {
    return samples->valuedouble == 1 || samples->valuedouble == 4 ||
           error_set(error, ERROR_REQUEST, "samples must be 1 or 4");
}

const Shape REQUEST_SHAPE = {
    SHAPE_OBJECT, "a JSON object", .shares = &OBJECT_SHAPE,
    FIELDS({"objects", LIST_OF(&SCENE_OBJECT, "a list of objects", .limit = &limits.objects),
            " material materials mesh position rotation scale spin hide blend_shapes staging "},
           {"staging", &NAME}, {"props", &BOOLEAN}, {"camera", &CAMERA},
           {"lights", LIST_OF(&LIGHT, "a list of lights", .limit = &limits.lights)}, {"ambient", &COLOUR},
           {"background", &BACKGROUND}, {"post", LIST_OF(&POST, "a list of materials", .limit = &limits.objects)},
           {"bloom", &BLOOM}, {"color_space", CHOICE("linear", "gamma")},
           {"files", SHAPE(SHAPE_MAP, "an object of file names and contents", .limit = &limits.files,
                           .item = SHAPE(SHAPE_TEXT, "text or a data: URI"))},
           {"width", &COUNT}, {"height", &COUNT},
           {"samples", SHAPE(SHAPE_INTEGER, "1 or 4", 1, 4, .check = check_samples)},
           {"format", CHOICE("png", "jpeg", "jpg", "mjpeg", "mjpg", "apng", "webp", "gif", "rgba")},
           {"time", NUMBER(-1e9, 1e9, "a number of seconds, at most 1e9")},
           {"fps", NUMBER(1e-3, 1000, "a number from 0.001 to 1000")},
           {"speed", NUMBER(-1e3, 1e3, "a number from -1000 to 1000")}, {"frames", &COUNT, " duration "},
           {"duration", &SECONDS, " frames "}, {"turntable", &SECONDS}, {"quality", INTEGER(1, 100)},
           {"strict", &BOOLEAN})};
