// Every field of a request, once. A row gives the member of a struct here, and through schema.c its checks, its flat
// spelling, its line in --help and its schema in the OpenAPI document.
//
//     X(C type, name, shape, help[, .rivals = " a b "][, .otherwise = "default"])
//
// record.h lists the C types. The shapes are in schema.c and table.h. `record->has.name` says whether it was given.
#pragma once

#include "api/request/record.h"
#include "renderer/scene/scene.h"

// clang-format off

#define AUDIO_FIELDS(X)                                                                                                \
    X(const char *, file, &NAME, "a sound file")                                                                       \
    X(Vec2, band, &BAND, "the lowest and highest frequency, in Hz")
DECLARE_RECORD(AudioFields, RECORD_HEAD, AUDIO_FIELDS);

#define FLICKER_FIELDS(X)                                                                                              \
    X(double, min, &FRACTION, "the lowest value", .otherwise = "0")                                                    \
    X(double, interval, &SECONDS, "seconds between values", .otherwise = "1")                                          \
    X(uint32_t, seed, INTEGER(0, 4294967295), "chooses the sequence", .otherwise = "0")                                \
    X(FlickerMode, mode, CHOICE({"chaos", FLICKER_CHAOS}, {"random", FLICKER_RANDOM}), "how values follow each other", \
      .otherwise = "chaos")
DECLARE_RECORD(FlickerFields, RECORD_HEAD, FLICKER_FIELDS);

// A texture or an animation. Numbers and colours are its `lone` value, since only the shader can say what they mean.
#define NOT_DRIVEN " keys interpolation loop audio flicker "
#define NO_TEXTURE " file tiling offset wrap filter srgb mipmaps shape grid "
#define PROPERTY_FIELDS(X)                                                                                             \
    X(const char *, file, &NAME, "an image, a default such as white, or a sample", .rivals = NOT_DRIVEN)               \
    X(Vec2, tiling, &PAIR, "how often the texture repeats", .rivals = NOT_DRIVEN)                                      \
    X(Vec2, offset, &PAIR, "where it starts", .rivals = NOT_DRIVEN)                                                    \
    X(TextureWrap, wrap, &WRAP, "what lies beyond its edges", .rivals = NOT_DRIVEN)                                    \
    X(TextureFilter, filter, &FILTER, "how it is read between texels", .rivals = NOT_DRIVEN)                           \
    X(bool, srgb, &BOOLEAN, "whether it holds sRGB colours", .rivals = NOT_DRIVEN)                                     \
    X(bool, mipmaps, &BOOLEAN, "whether it has mipmaps", .rivals = NOT_DRIVEN)                                         \
    X(TextureShape, shape, &TEXTURE_SHAPE, "what the image is cut into", .rivals = NOT_DRIVEN)                         \
    X(Vec2, grid, &GRID, "the columns and rows of a 3D texture's or an array's slices", .rivals = NOT_DRIVEN)          \
    X(const cJSON *, keys, &KEYS, "pairs of a time and a value", .rivals = NO_TEXTURE "audio flicker ")                \
    X(Easing, interpolation, &EASING, "how values pass between keys", .otherwise = "linear")                           \
    X(bool, loop, &BOOLEAN, "whether the keys repeat", .otherwise = "false")                                           \
    X(AudioFields, audio, &AUDIO, "follows the level of a sound",                                                      \
      .rivals = NO_TEXTURE "keys interpolation loop flicker ")                                                         \
    X(FlickerFields, flicker, &FLICKER, "flickers like a flame", .rivals = NO_TEXTURE "keys interpolation loop audio ")
DECLARE_RECORD(PropertyFields, RECORD_HEAD, PROPERTY_FIELDS);
typedef LIST(PropertyFields) PropertyFieldsList;

#define MATERIAL_FIELDS(X)                                                                                             \
    X(const char *, effect, &NAME, "a built-in effect", .rivals = " shader mat ")                                      \
    X(const char *, shader, &NAME, "a .shader or .shadergraph, or a name such as Standard", .rivals = " effect ")               \
    X(const char *, mat, &NAME, "a Unity material file", .rivals = " effect ")                                         \
    X(PropertyFieldsList, properties, &PROPERTIES, "values by name, also for uniforms that a script would set")        \
    X(TextList, keywords, &NAMES, "shader keywords to turn on")                                                        \
    X(int, queue, INTEGER(-1, 5000), "the render queue; -1 is the shader's")
// Only for a material in `post`.
#define POST_FIELDS(X)                                                                                                 \
    X(const cJSON *, pass, &PASS, "the one pass to draw, by number or name")
#define ANY_MATERIAL_FIELDS(X) MATERIAL_FIELDS(X) POST_FIELDS(X)
DECLARE_RECORD(MaterialFields, RECORD_HEAD, ANY_MATERIAL_FIELDS);
typedef LIST(MaterialFields) MaterialFieldsList;

#define ANIMATION_FIELDS(X)                                                                                            \
    X(const char *, file, &NAME, "an .anim file, a model or a controller that holds the clip")                         \
    X(const char *, clip, &NAME, "a clip's name; default for what its Animators start with, or none")                  \
    X(bool, loop, &BOOLEAN, "false holds the last pose", .otherwise = "true")
DECLARE_RECORD(AnimationFields, RECORD_HEAD, ANIMATION_FIELDS);

typedef enum StandingPose { POSE_SAVED, POSE_RELAXED } StandingPose;

// They stand at the top of a material request, or in each of a scene request's `objects`.
#define OBJECT_FIELDS(X)                                                                                               \
    X(MaterialFields, material, &MATERIAL_SHAPE, "what every slot wears", .rivals = " materials objects scene ")       \
    X(MaterialFieldsList, materials, &MATERIALS, "materials by submesh or by slot name",                               \
      .rivals = " material objects scene ")                                                                            \
    X(const char *, mesh, &NAME, "sphere, cube, quad, plane, cylinder, capsule, torus, ball, screen or a file",        \
      .rivals = " objects ")                                                                                           \
    X(const char *, wearing, &NAME, "a .mat: keeps only the part of a model, prefab or scene that wears it",           \
      .rivals = " materials objects ")                                                                                 \
    X(Vec3, position, &VECTOR, "where the object stands", .rivals = " objects scene ")                                 \
    X(Vec3, rotation, &VECTOR, "Euler degrees", .rivals = " objects scene ")                                           \
    X(Vec3, scale, &SCALE, "one number or three", .rivals = " objects scene ", .otherwise = "1")                       \
    X(Vec3, spin, &VECTOR, "degrees a second", .rivals = " objects scene ")                                            \
    X(bool, bones, &BOOLEAN, "also draws the skeleton, as sticks", .rivals = " objects scene ") \
    X(AnimationFields, animation, &ANIMATION, "a clip's name, or a file that holds one", .rivals = " objects ")        \
    X(StandingPose, pose, CHOICE({"saved", POSE_SAVED}, {"relaxed", POSE_RELAXED}),                                    \
      "how a humanoid stands; relaxed when it is staged", .rivals = " objects scene ")                                 \
    X(TextList, hide, &NAMES, "a model's nodes to leave out", .rivals = " objects scene ")                             \
    X(RecordList, blend_shapes, &WEIGHTS, "weights from 0 to 100, by name", .rivals = " objects scene ")
// Only for an item of `objects`.
#define PLACED_FIELDS(X)                                                                                               \
    X(bool, prop, &BOOLEAN, "scenery, which is neither framed nor turned")
#define ANY_OBJECT_FIELDS(X) OBJECT_FIELDS(X) PLACED_FIELDS(X)
DECLARE_RECORD(ObjectFields, RECORD_HEAD, ANY_OBJECT_FIELDS);
typedef LIST(ObjectFields) ObjectFieldsList;

#define CAMERA_FIELDS(X)                                                                                               \
    X(const char *, name, &NAME, "one of the scene file's cameras, in place of its main one")                          \
    X(Vec3, position, &VECTOR, "where the camera stands; without it, it frames the objects")                           \
    X(Vec3, rotation, &VECTOR, "Euler degrees", .rivals = " look_at ")                                                 \
    X(Vec3, look_at, &VECTOR, "the point that it faces", .rivals = " rotation ")                                       \
    X(float, fov, NUMBER(1e-5, 179.999, "a number of degrees between 0 and 180"), "vertical degrees")                  \
    X(float, orthographic_size, &POSITIVE, "half the height of a view without perspective")                            \
    X(float, near, &ANY_NUMBER, "the near clip plane")                                                                 \
    X(float, far, &POSITIVE, "the far clip plane")                                                                     \
    X(float, orbit, &ANY_NUMBER, "degrees a second about Y")
DECLARE_RECORD(CameraFields, RECORD_HEAD, CAMERA_FIELDS);

#define LIGHT_FIELDS(X)                                                                                                \
    X(LightType, type, &LIGHT_TYPE, "the kind of light", .otherwise = "directional")                                   \
    X(Vec4, color, &COLOUR, "its colour", .otherwise = "#ffffff")                                                      \
    X(float, intensity, &NOT_NEGATIVE, "its brightness")                                                               \
    X(Vec3, rotation, &VECTOR, "Euler degrees")                                                                        \
    X(Vec3, position, &VECTOR, "where a point or spot light stands")                                                   \
    X(float, range, &POSITIVE, "how far it reaches")                                                                   \
    X(float, angle, NUMBER(1, 179, "a number of degrees from 1 to 179"), "the degrees of a spot's whole cone")         \
    X(const char *, cookie, &NAME, "an image that it shines through")                                                  \
    X(float, cookie_size, &POSITIVE, "how wide a directional light's cookie is in the world")                          \
    X(bool, shadows, &BOOLEAN, "whether it casts shadows", .otherwise = "false")
DECLARE_RECORD(LightFields, RECORD_HEAD, LIGHT_FIELDS);
typedef LIST(LightFields) LightFieldsList;

#define BLOOM_FIELDS(X)                                                                                                \
    X(float, threshold, &NOT_NEGATIVE, "the brightness from which light spreads")                                      \
    X(float, intensity, &NOT_NEGATIVE, "the strength of the glow")                                                     \
    X(float, radius, &FRACTION, "how much of it goes far")
DECLARE_RECORD(BloomFields, RECORD_HEAD, BLOOM_FIELDS);

#define FOG_FIELDS(X)                                                                                                  \
    X(FogMode, mode, CHOICE({"linear", FOG_LINEAR}, {"exp", FOG_EXP}, {"exp2", FOG_EXP2}), "how it thickens")          \
    X(Vec4, color, &COLOUR, "its colour")                                                                              \
    X(float, density, &NOT_NEGATIVE, "how fast exp and exp2 fog thicken")                                              \
    X(float, start, &ANY_NUMBER, "the distance at which linear fog begins")                                            \
    X(float, end, &ANY_NUMBER, "the distance at which it hides everything")
DECLARE_RECORD(FogFields, RECORD_HEAD, FOG_FIELDS);

#define PARTICLE_FIELDS(X)                                                                                             \
    X(double, prewarm, NUMBER(0, 1e9, "a number of seconds from 0 to 1e9"),                                            \
      "seconds that they have played at time 0; when staged, up to their fullest moment")                              \
    X(double, replay, NUMBER(0, 1e9, "a number of seconds from 0 to 1e9"),                                             \
      "seconds after which those that end start again; 0 is never; when staged, their life")                           \
    X(float, max_size, &POSITIVE, "a particle's largest share of the picture's width, in place of each system's own")
DECLARE_RECORD(ParticleFields, RECORD_HEAD, PARTICLE_FIELDS);

typedef enum ColourSpace { COLOUR_SPACE_LINEAR, COLOUR_SPACE_GAMMA } ColourSpace;

#define REQUEST_FIELDS(X)                                                                                              \
    X(ObjectFieldsList, objects, &OBJECTS, "a scene's objects, in place of one staged object",                         \
      .rivals = OBJECT_FIELDS(FIELD_NAME) " staging ")                                                                 \
    X(const char *, scene, &NAME, "a .unity file, which the other fields override and add to",                         \
      .rivals = OBJECT_FIELDS(FIELD_NAME) " staging ")                                                                 \
    X(const char *, staging, &NAME, "a stage or an effect, whose staging to use")                                      \
    X(bool, props, &BOOLEAN, "false leaves out the staging's props and sample textures", .otherwise = "true")          \
    X(CameraFields, camera, &CAMERA, "the view")                                                                       \
    X(LightFieldsList, lights, &LIGHTS, "lights, in place of Unity's default one")                                     \
    X(Vec4, ambient, &COLOUR, "flat ambient light and reflections, in place of the sky's")                             \
    X(MaterialFields, background, &BACKGROUND_SHAPE, "a colour, sky, transparent, an image file or a skybox material") \
    X(MaterialFieldsList, post, &POST_LIST, "materials to run as image effects")                                       \
    X(BloomFields, bloom, &BLOOM, "makes bright light glow")                                                           \
    X(FogFields, fog, &FOG, "fades distant things into a colour")                                                      \
    X(ParticleFields, particles, &PARTICLES, "how particle systems play")                                              \
    X(uint32_t, seed, INTEGER(0, 2147483647), "chooses other random particles", .otherwise = "0")                      \
    X(const char *, pipeline, CHOICE({"builtin"}, {"urp"}), "the render pipeline; else what the materials need")       \
    X(ColourSpace, color_space, CHOICE({"linear", COLOUR_SPACE_LINEAR}, {"gamma", COLOUR_SPACE_GAMMA}),                \
      "as in a Unity project; by default that of the files' own, else linear")                                         \
    X(const cJSON *, files, &FILES, "file names, and their text or data: URIs") /* They move to Request.files. */      \
    X(uint32_t, width, &COUNT, "pixels", .otherwise = "512")                                                           \
    X(uint32_t, height, &COUNT, "pixels", .otherwise = "512")                                                          \
    X(uint32_t, samples, &SAMPLES, "samples in a pixel", .otherwise = "4")                                             \
    X(const char *, format, &FORMAT, "the kind of output", .otherwise = "png")                                         \
    X(double, time, NUMBER(-1e9, 1e9, "a number of seconds, at most 1e9"), "seconds at the first frame",               \
      .otherwise = "0")                                                                                                \
    X(bool, find_time, &BOOLEAN, "a still moves on to a later time, if little shows at this one",                      \
      .otherwise = "false")                                                                                            \
    X(bool, find_material, &BOOLEAN, "a bare shader takes the values of a .mat that uses it", .otherwise = "false")    \
    X(bool, find_stage, &BOOLEAN, "other stages and views are tried for what shows little", .otherwise = "false")      \
    X(bool, find_values, &BOOLEAN, "a shader that shows little is tried with sample values", .otherwise = "false")     \
    X(double, fps, NUMBER(1e-3, 1000, "a number from 0.001 to 1000"), "frames a second", .otherwise = "30")            \
    X(double, speed, NUMBER(-1e3, 1e3, "a number from -1000 to 1000"), "how fast time passes; 0 pauses a preview",     \
      .otherwise = "1")                                                                                                \
    X(uint32_t, frames, &COUNT, "the length in frames", .rivals = " duration ")                                        \
    X(double, duration, &SECONDS, "the length in seconds", .rivals = " frames ")                                       \
    X(double, turntable, &SECONDS, "seconds for one seamless turn")                                                    \
    X(int, quality, INTEGER(1, 100), "from 1 to 100, for lossy formats", .otherwise = "85")                            \
    X(bool, all_keywords, &BOOLEAN, "also compiles each of the shaders' keywords once", .otherwise = "false")          \
    X(bool, strict, &BOOLEAN, "turns the first warning into an error", .otherwise = "false")
DECLARE_RECORD(RequestFields, ObjectFields subject, REQUEST_FIELDS);

// clang-format on

// NULL when the material gives no value of this name.
PropertyFields *material_fields_property(const MaterialFields *material, const char *name);
// Each gives it a value as a request would, in place of any of that name. Copies of the record keep theirs.
void material_fields_set_text(MaterialFields *material, const char *name, const char *text, Arena *arena);
void material_fields_set_numbers(MaterialFields *material, const char *name, const float *numbers, size_t count,
                                 Arena *arena);
