// What the values of a request's fields may be. fields.h has the fields themselves.
#include "api/request/table.h"

#include "renderer/base/limits.h"

#include <ctype.h>
#include <string.h>

#define COLOUR_WORDS "a colour: [r, g, b], [r, g, b, a] or \"#rrggbb[aa]\""
#define MATERIAL_WORDS "a material: an object with effect, shader or mat"

const Shape BOOLEAN = {.kind = SHAPE_BOOLEAN, .wanted = "true or false"};
const Shape ANY_NUMBER = {RANGE(SHAPE_NUMBER, -FLT_MAX, FLT_MAX, "a number")};
const Shape POSITIVE = {RANGE(SHAPE_NUMBER, FLT_MIN, FLT_MAX, "a number above 0")};
const Shape NAME = {.kind = SHAPE_TEXT, .wanted = "a name", .minimum = 1};
static const Shape NOT_NEGATIVE = {RANGE(SHAPE_NUMBER, 0, FLT_MAX, "a number, 0 or more")};
static const Shape FRACTION = {RANGE(SHAPE_NUMBER, 0, 1, "a number from 0 to 1")};
static const Shape SECONDS = {RANGE(SHAPE_NUMBER, 1e-6, 1e9, "a number of seconds above 0")};
static const Shape COUNT = {RANGE(SHAPE_INTEGER, 1, UINT32_MAX, "a whole number, 1 or more")};
static const Shape HEX = {.kind = SHAPE_HEX, .wanted = COLOUR_WORDS};
static const Shape CHANNELS = {ITEMS(&ANY_NUMBER, 3, 4, "a colour of 3 or 4 numbers")};
static const Shape COLOUR = {EITHER(COLOUR_WORDS, &CHANNELS, &HEX), .title = "Color"};
static const Shape PAIR = {ITEMS(&ANY_NUMBER, 2, 2, "2 numbers")};
static const Shape VECTOR = {ITEMS(&ANY_NUMBER, 3, 3, "3 numbers, [x, y, z]"), .title = "Vector"};
static const Shape NAMES = {ITEMS(&NAME, 0, JSON_MOST_MEMBERS, "a list of at most 4096 names")};

// Properties. What a value means depends on the shader, so the loader checks it further.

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

static const char *bare_file(const char *text) { return json_is_hex(text + (*text == '#')) ? NULL : "file"; }

static const Shape ROW = {EITHER("a number, a colour or a list of numbers", &ANY_NUMBER, &BOOLEAN, &HEX,
                                 SHAPE(ITEMS(&ANY_NUMBER, 1, 16, "a list of 1 to 16 numbers")))};
static const Shape KEY = {ITEMS(&ROW, 2, 2, "[time, value]")};
static const Shape KEYS = {ITEMS(&KEY, 1, DBL_MAX, "a list of [time, value], not empty"), .check = check_keys};
static const Shape BAND = {ITEMS(&ANY_NUMBER, 2, 2, "[low_hz, high_hz]"), .check = check_band};
static const Shape GRID = {ITEMS(INTEGER(1, 2048), 2, 2, "[columns, rows]")};
static const Shape EASING = {CHOICES({"linear", EASING_LINEAR}, {"step", EASING_STEP}, {"smooth", EASING_SMOOTH})};
static const Shape WRAP = {CHOICES({"repeat", WRAP_REPEAT}, {"clamp", WRAP_CLAMP}, {"mirror", WRAP_MIRROR},
                                   {"mirror_once", WRAP_MIRROR_ONCE})};
static const Shape FILTER = {
    CHOICES({"point", FILTER_POINT}, {"bilinear", FILTER_BILINEAR}, {"trilinear", FILTER_TRILINEAR})};
static const Shape TEXTURE_SHAPE = {
    CHOICES({"2d", TEXTURE_2D}, {"cube", TEXTURE_CUBE}, {"3d", TEXTURE_3D}, {"array", TEXTURE_2D_ARRAY})};

#define RECORD AudioFields
static const Shape AUDIO = {OBJECT("an object with file and band", AUDIO_FIELDS), .bare_field = bare_file};
#undef RECORD

#define RECORD FlickerFields
static const Shape FLICKER = {OBJECT("an object with min, interval, seed or mode", FLICKER_FIELDS)};
#undef RECORD

#define RECORD PropertyFields
static const Shape PROPERTY_OBJECT = {OBJECT("a texture or an animation", PROPERTY_FIELDS), .bare_field = bare_file};
#undef RECORD

const Shape PROPERTY_SHAPE = {EITHER("a number, boolean, colour, list, texture or animation", &ANY_NUMBER, &BOOLEAN,
                                     SHAPE(ITEMS(&ROW, 1, DBL_MAX, "a list that is not empty")), &NAME,
                                     &PROPERTY_OBJECT),
                              .title = "Property"};
static const Shape PROPERTIES = {MAP_OF(&PROPERTY_SHAPE, "an object of at most 4096 property names and values")};

// Materials.

static const char *bare_material_file(const char *text) {
    if (text_has_extension(text, "shader") || text_has_extension(text, "shadergraph")) return "shader";
    return text_has_extension(text, "mat") ? "mat" : NULL;
}

static const char *bare_material(const char *text) {
    if (text_has_extension(text, "mat")) return "mat";
    return strpbrk(text, "./") || isupper((unsigned char)*text) ? "shader" : "effect";
}

static const Shape PASS = {EITHER("a pass's number or name", INTEGER(-1, 1000), &NAME)};

#define RECORD MaterialFields
const Shape MATERIAL_SHAPE = {OBJECT(MATERIAL_WORDS, MATERIAL_FIELDS), .bare_field = bare_material,
                              .title = "Material"};
static const Shape POST = {OBJECT(MATERIAL_WORDS, POST_FIELDS), .shares = &MATERIAL_SHAPE, .bare_field = bare_material};
static const Shape SKYBOX = {OBJECT("a skybox material", MATERIAL_FIELDS), .bare_field = bare_material_file};
#undef RECORD

static const Shape POST_LIST = {LIST_OF(&POST, "a list of materials"), .limit = &limits.list_items};
static const Shape MATERIALS = {
    EITHER("a list of materials, or an object of slot names and materials",
           SHAPE(LIST_OF(&MATERIAL_SHAPE, "a list of materials"), .limit = &limits.list_items),
           SHAPE(MAP_OF(&MATERIAL_SHAPE, "an object of slot names and materials"), .limit = &limits.list_items))};
const Shape BACKGROUND_SHAPE = {
    EITHER("a colour, \"sky\", \"transparent\", an image file or a skybox material", &CHANNELS, &NAME, &HEX, &SKYBOX)};

// The scene.

static const Shape SCALE = {EITHER("a number or [x, y, z]", &ANY_NUMBER, &VECTOR)};
static const Shape WEIGHTS = {MAP_OF(&ANY_NUMBER, "an object of at most 4096 names and weights")};

static const char *bare_animation(const char *text) {
    static const char *const EXTENSIONS[] = {
        "anim", "fbx", "gltf", "glb", "vrm", "vrma", "controller", "overrideController", "asset"};
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
        if (text_has_extension(text, EXTENSIONS[i])) return "file";
    return "clip";
}

#define RECORD AnimationFields
static const Shape ANIMATION_OBJECT = {OBJECT("an object with file, clip or loop", ANIMATION_FIELDS),
                                       .bare_field = bare_animation};
#undef RECORD
static const Shape ANIMATION = {
    EITHER("a clip's name, a file, or an object with file, clip or loop", &NAME, &ANIMATION_OBJECT),
    .title = "Animation"};

#define RECORD ObjectFields
const Shape OBJECT_SHAPE = {OBJECT("an object", OBJECT_FIELDS)};
static const Shape PLACED_OBJECT = {OBJECT("an object", PLACED_FIELDS), .shares = &OBJECT_SHAPE, .title = "Object"};
#undef RECORD
static const Shape OBJECTS = {LIST_OF(&PLACED_OBJECT, "a list of objects"), .limit = &limits.objects};

#define RECORD CameraFields
static const Shape CAMERA = {OBJECT("an object", CAMERA_FIELDS), .title = "Camera"};
#undef RECORD

static const Shape LIGHT_TYPE = {
    CHOICES({"directional", LIGHT_DIRECTIONAL}, {"point", LIGHT_POINT}, {"spot", LIGHT_SPOT})};
#define RECORD LightFields
static const Shape LIGHT = {OBJECT("a light", LIGHT_FIELDS), .title = "Light"};
#undef RECORD
static const Shape LIGHTS = {LIST_OF(&LIGHT, "a list of lights"), .limit = &limits.lights};

#define RECORD BloomFields
static const Shape BLOOM = {EITHER("true, false or an object with threshold, intensity or radius", &BOOLEAN,
                                   SHAPE(OBJECT("an object", BLOOM_FIELDS)))};
#undef RECORD

#define RECORD ParticleFields
static const Shape PARTICLES = {OBJECT("an object with prewarm, replay or max_size", PARTICLE_FIELDS)};
#undef RECORD

#define RECORD FogFields
static const Shape FOG = {EITHER("true, false or an object with mode, color, density, start or end", &BOOLEAN,
                                 SHAPE(OBJECT("an object", FOG_FIELDS)))};
#undef RECORD

// The whole.

static const Shape FILES = {
    MAP_OF(SHAPE(.kind = SHAPE_TEXT, .wanted = "text or a data: URI"), "an object of file names and contents"),
    .limit = &limits.files};
static const Shape SAMPLES = {RANGE(SHAPE_INTEGER, 1, 4, "1 or 4"), .choices = ARRAY(ShapeChoice, {"1", 1}, {"4", 4})};
static const Shape FORMAT = {
    CHOICES({"png"}, {"jpeg"}, {"jpg"}, {"mjpeg"}, {"mjpg"}, {"apng"}, {"webp"}, {"gif"}, {"rgba"}), .title = "Format"};

#define RECORD RequestFields
const Shape REQUEST_SHAPE = {OBJECT("a JSON object", REQUEST_FIELDS), .shares = &OBJECT_SHAPE, .title = "Request"};
#undef RECORD
