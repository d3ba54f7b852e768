// Many shaders do nothing until a script or a material gives them values. This looks for a few that make one show: it
// turns all the idle inputs up together, then one at a time, then at random, and puts back each that made no
// difference.
#include "api/load/tile.h"

#include "api/staging/inputs.h"
#include "api/staging/samples.h"
#include "api/staging/traits.h"
#include "renderer/pipeline/usage.h"

#include <string.h>

enum { LEVELS = 5, MOST_KNOBS = 24, MOST_PASSES = 8, MOST_PROBES = 100, SHAKES = 24, AS_IT_IS = -1 };

// Scores, from 0 to 1.
static const float GOOD_ENOUGH = 0.75f, WORTH_WARNING = 0.25f, GAIN = 1.15f;
static const float AMOUNTS[LEVELS] = {0.5f, 1, 0.1f, 4, 0.02f};

typedef struct SampleValue {
    const char *picture; // Or else numbers.
    float numbers[16];
    uint32_t count;
} SampleValue;

// An input that may be given one of a few values.
typedef struct Knob {
    const char *name;
    SampleValue values[LEVELS];
    int value_count;
    bool is_idle; // It is zero, black or empty.
} Knob;

typedef struct Setting {
    int choices[MOST_KNOBS]; // For each knob, one of its values, or AS_IT_IS.
    int pass;                // Likewise, of an image effect.
    float score;
    Sighting seen;
} Setting;

typedef struct ValueSearch {
    Tile *tile;
    Knob knobs[MOST_KNOBS];
    size_t knob_count, probes;
    Setting best;
} ValueSearch;

// The knobs.

static void offer(Knob *knob, Vec4 value, uint32_t count) {
    if (!isfinite(value.x + value.y + value.z + value.w)) return;
    knob->values[knob->value_count++] = (SampleValue){.numbers = {value.x, value.y, value.z, value.w}, .count = count};
}

static void offer_colours(Knob *knob) {
    offer(knob, 1, 4);
    offer(knob, vec4(1, 0.625f, 0.375f, 1), 4);
    offer(knob, vec4(0.125f, 0.375f, 0.875f, 1), 4);
}

static void offer_matrices(Knob *knob) {
    static const SampleValue SAME = {.numbers = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, .count = 16},
                             TURNED = {.numbers = {0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, .count = 16};
    knob->values[knob->value_count++] = SAME;
    knob->values[knob->value_count++] = TURNED;
}

static void offer_pictures(Knob *knob, TextureShape shape, bool is_idle) {
    static const char *const PICTURES[] = {"sample:pattern", "sample:sprite", "sample:noise"};
    knob->is_idle = is_idle;
    if (shape == TEXTURE_CUBE) knob->values[knob->value_count++].picture = "sample:sky";
    for (size_t i = 0; shape == TEXTURE_2D && i < COUNT_OF(PICTURES); i++)
        knob->values[knob->value_count++].picture = PICTURES[i];
}

// An image effect's other textures are mostly earlier passes' results, which no sample could stand for.
static void offer_table(Knob *knob, TextureShape shape) {
    static const char *const TABLES[][2] = {{"grain", "sample:noise"},
                                            {"dirt", "sample:noise"},
                                            {"overlay", "sample:pattern"},
                                            {"curve", "sample:ramp"},
                                            {"lut", "sample:ramp"}};
    for (size_t i = 0; shape == TEXTURE_2D && i < COUNT_OF(TABLES) && !knob->value_count; i++)
        if (strcasestr(knob->name, TABLES[i][0])) knob->values[knob->value_count++].picture = TABLES[i][1];
    knob->is_idle = true;
}

static void offer_amounts(Knob *knob, uint32_t count) {
    for (size_t i = 0; i < LEVELS; i++) offer(knob, AMOUNTS[i], count);
}

static void offer_size(Knob *knob, const Scene *scene) {
    knob->is_idle = true;
    offer(knob, vec4((float)scene->width, (float)scene->height, 1, 1), 4);
}

static void offer_for_script(Knob *knob, const Uniform *uniform) {
    knob->is_idle = true;
    if (uniform->elements > 1) return;
    if (uniform->rows > 1) return offer_matrices(knob);
    if (uniform->columns >= 3 && (strcasestr(knob->name, "col") || strcasestr(knob->name, "tint")))
        return offer_colours(knob);
    offer_amounts(knob, uniform->columns);
}

static void offer_for_property(Knob *knob, const ShaderProperty *property) {
    static const float SHARES[] = {0.5f, 0.875f, 0.125f}, FACTORS[] = {0.5f, 2, 0.125f, 8};
    Vec4 value = vec4(property->value[0], property->value[1], property->value[2], property->value[3]);
    uint32_t count = property->type == PROPERTY_VECTOR || property->type == PROPERTY_COLOR ? 4 : 1;
    knob->is_idle = count == 1 ? value.x == 0 : vec3_length(value.xyz) == 0;
    if (property->type == PROPERTY_COLOR) return offer_colours(knob);
    if (property->type == PROPERTY_RANGE) {
        for (size_t i = 0; i < COUNT_OF(SHARES); i++)
            offer(knob, property->minimum + SHARES[i] * (property->maximum - property->minimum), 1);
    } else if (knob->is_idle) {
        offer_amounts(knob, count);
    } else {
        for (size_t i = 0; i < COUNT_OF(FACTORS); i++) offer(knob, value * FACTORS[i], count);
    }
}

static bool is_unset(const MaterialUsage *usage, const char *name) {
    for (size_t i = 0; i < usage->unset_count; i++)
        if (!strcmp(usage->unset[i], name)) return strncmp(name, "unity_", 6) != 0 && !strchr(name, '.');
    return false;
}

// A .mat's values are what it is, and so are the user's. A keyword would cost a compile.
static bool is_ours_to_set(const Tile *tile, const ShaderProperty *property) {
    return property && tile->subject.is_own_shader && !property->drawer &&
           !material_fields_property(&tile->given->subject.material, property->name) &&
           !subject_has_picture(&tile->subject, property->name);
}

static Knob knob_for(const Tile *tile, const MaterialUsage *usage, const NamedInput *input) {
    const Loader *loader = tile->loader;
    const ShaderProperty *property = shader_property(tile->subject.material->shader, input->name);
    Knob knob = {.name = input->name};
    bool fills_frame = loader->staged.role == ROLE_POST || !strcmp(loader->staged.stage, "screen");
    bool is_open = is_ours_to_set(tile, property) && !(property->flags & PROPERTY_HIDDEN);
    bool is_frame = loader->staged.role == ROLE_POST && !strcmp(input->name, "_MainTex");
    if (is_frame || (!is_open && !is_unset(usage, input->name))) return knob;
    if (input->uniform && input->uniform->columns > 1 && strcasestr(input->name, "resolution"))
        offer_size(&knob, &loader->scene);
    else if (input->texture && fills_frame)
        offer_table(&knob, input->texture->shape);
    else if (input->texture)
        offer_pictures(&knob, input->texture->shape, !is_open);
    else if (!is_open)
        offer_for_script(&knob, input->uniform);
    else if (property->type < PROPERTY_2D)
        offer_for_property(&knob, property);
    return knob;
}

static void add_knob(ValueSearch *search, Knob knob) {
    for (size_t i = 0; i < search->knob_count; i++)
        if (!strcmp(search->knobs[i].name, knob.name)) return;
    if (knob.value_count && search->knob_count < MOST_KNOBS) search->knobs[search->knob_count++] = knob;
}

// A shader's own inspector sets these, so their defaults are often left at zero.
static void find_state_knobs(ValueSearch *search) {
    static const struct {
        StateField field;
        float value;
    } USUAL[] = {{STATE_SOURCE_COLOR, BLEND_ONE}, {STATE_Z_WRITE, 1}, {STATE_COLOR_MASK, COLOUR_MASK_ALL}};
    const Shader *shader = search->tile->subject.material->shader;
    EACH_ITEM(pass, shader->passes) {
        for (size_t i = 0; i < COUNT_OF(USUAL); i++) {
            Knob knob = {.name = pass->state[USUAL[i].field].property, .is_idle = true};
            if (!knob.name) continue;
            const ShaderProperty *property = shader_property(shader, knob.name);
            if (!is_ours_to_set(search->tile, property) || property->type >= PROPERTY_COLOR || property->value[0] != 0)
                continue;
            offer(&knob, USUAL[i].value, 1);
            add_knob(search, knob);
        }
    }
}

static bool find_knobs(ValueSearch *search, const MaterialUsage *usage) {
    const Tile *tile = search->tile;
    Loader *loader = tile->loader;
    InputList inputs = {};
    if (!inputs_list(tile->subject.material, tile->subject.keywords, &loader->arena, &inputs, loader->error))
        return false;
    find_state_knobs(search);
    for (int idle = true; idle >= false; idle--) {
        EACH_ITEM(input, inputs) {
            Knob knob = knob_for(tile, usage, input);
            if (knob.is_idle == idle) add_knob(search, knob);
        }
    }
    return true;
}

// The search.

static float up_to(float value, float enough) { return fminf(value / enough, 1); }

// An image effect should change the frame plainly, by more than a tint, and leave something of it.
static float score_of(const Tile *tile, Sighting seen) {
    if (tile_look(tile, seen, 1) != LOOK_CLEAR) return 0;
    if (tile->loader->staged.role == ROLE_POST)
        return up_to(seen.strength, 0.04f) * up_to(seen.contrast + 1 - seen.share, 0.12f) *
               (0.3f + 0.7f * up_to(seen.likeness, 0.7f)) * (0.6f + 0.4f * up_to(1 - seen.likeness, 0.02f));
    return up_to(seen.strength, 0.03f) * up_to(seen.contrast, 0.08f) * up_to(seen.variety, 0.3f);
}

static bool put_value(Loader *loader, const char *name, const SampleValue *value) {
    Property property = {.name = name, .numbers = value->numbers, .elements = 1, .components = value->count};
    if (value->picture) {
        property = (Property){.name = name, .is_texture = true, .texture = TEXTURE_VALUE_DEFAULT};
        if (!(property.texture.texture = sample_texture(value->picture, loader->linear, loader->error))) return false;
    }
    *LIST_PUSH(&loader->arena, loader->subject->material.properties) = property;
    return true;
}

static bool has_picture(const ValueSearch *search, const Setting *setting) {
    for (size_t i = 0; i < search->knob_count; i++)
        if (setting->choices[i] != AS_IT_IS && search->knobs[i].values->picture) return true;
    return false;
}

// It changes the loaded material for a moment, which is much cheaper than loading it again.
static bool measure(ValueSearch *search, Setting *setting) {
    Loader *loader = search->tile->loader;
    size_t count = loader->subject->material.properties.count;
    bool is_post = loader->staged.role == ROLE_POST, measured = loader_is_wanted(loader);
    for (size_t i = 0; measured && i < search->knob_count; i++)
        if (setting->choices[i] != AS_IT_IS)
            measured = put_value(loader, search->knobs[i].name, &search->knobs[i].values[setting->choices[i]]);
    if (is_post) loader->scene.post.items->pass = setting->pass;
    ProbeView view = {.is_sharp = is_post, .distance = 1};
    measured = measured && probe_subject(loader, view, &search->tile->time, 1, &setting->seen);
    if (is_post) loader->scene.post.items->pass = AS_IT_IS;
    loader->subject->material.properties.count = count;
    // A sample that takes the frame's place shows only itself.
    bool shows_sample = is_post && has_picture(search, setting) && setting->seen.likeness < 0.5f;
    setting->score = shows_sample ? 0 : score_of(search->tile, setting->seen);
    search->probes++;
    return measured;
}

static bool consider(ValueSearch *search, Setting setting) {
    if (search->best.score >= GOOD_ENOUGH || search->probes >= MOST_PROBES) return true;
    if (!measure(search, &setting)) return false;
    if (setting.score > GAIN * search->best.score) search->best = setting;
    return true;
}

static bool turn_up_together(ValueSearch *search, Setting setting) {
    int levels = 0;
    for (size_t i = 0; i < search->knob_count; i++)
        if (search->knobs[i].is_idle && search->knobs[i].value_count > levels) levels = search->knobs[i].value_count;
    if (setting.pass != AS_IT_IS && !consider(search, setting)) return false;
    for (int level = 0; level < levels; level++) {
        for (size_t i = 0; i < search->knob_count; i++)
            if (search->knobs[i].is_idle) setting.choices[i] = level % search->knobs[i].value_count;
        if (!consider(search, setting)) return false;
    }
    return true;
}

// A script draws an image effect's passes one by one. Drawn together, the last hides the rest.
static bool try_each_pass(ValueSearch *search, Setting setting) {
    const Shader *shader = search->tile->subject.material->shader;
    if (search->tile->loader->staged.role != ROLE_POST || shader->passes.count < 2) return true;
    for (setting.pass = 0; setting.pass < MOST_PASSES && (size_t)setting.pass < shader->passes.count; setting.pass++)
        if (pass_is_always_drawn(&shader->passes.items[setting.pass]) && !turn_up_together(search, setting))
            return false;
    return true;
}

static bool turn_each(ValueSearch *search) {
    for (size_t i = 0; i < search->knob_count; i++) {
        for (int choice = 0; choice < search->knobs[i].value_count; choice++) {
            Setting setting = search->best;
            setting.choices[i] = choice;
            if (choice != search->best.choices[i] && !consider(search, setting)) return false;
        }
    }
    return true;
}

// For what takes two changes to show, such as an outline's width and its colour.
static bool shake(ValueSearch *search, Setting setting) {
    uint32_t random = 1;
    search->probes = MOST_PROBES - SHAKES;
    for (int i = 0; i < SHAKES && search->knob_count > 1 && search->best.score < WORTH_WARNING; i++) {
        for (size_t k = 0; k < search->knob_count; k++) {
            random = random * 1664525 + 1013904223;
            setting.choices[k] = (int)(random >> 16) % (search->knobs[k].value_count + 1) + AS_IT_IS;
        }
        if (!consider(search, setting)) return false;
    }
    return true;
}

static bool put_back(ValueSearch *search) {
    float least = fminf(search->best.score, GOOD_ENOUGH);
    for (size_t i = search->knob_count; i--;) {
        Setting setting = search->best;
        if (setting.choices[i] == AS_IT_IS) continue;
        setting.choices[i] = AS_IT_IS;
        if (!measure(search, &setting)) return false;
        if (setting.score >= least) search->best = setting;
    }
    return true;
}

// The result.

static const char *give_value(Arena *arena, MaterialFields *fields, const char *name, const SampleValue *value) {
    if (value->picture)
        material_fields_set_text(fields, name, value->picture, arena);
    else
        material_fields_set_numbers(fields, name, value->numbers, value->count, arena);
    return value->count == 1 ? arena_format(arena, "%s %g", name, value->numbers[0]) : name;
}

static bool adopt(const ValueSearch *search) {
    Tile *tile = search->tile;
    Arena *arena = &tile->loader->arena;
    RequestFields *request = tile_copy_request(tile, tile->subject.request);
    MaterialFields *fields = &request->subject.material;
    const char *changes = "";
    if (search->best.pass != AS_IT_IS) {
        cJSON *pass = ARENA_NEW(arena, cJSON, 1);
        *pass = (cJSON){.type = cJSON_Number, .valueint = search->best.pass, .valuedouble = search->best.pass};
        FIELD_SET(fields, pass, pass);
        changes = arena_format(arena, "pass %d alone", search->best.pass);
    }
    for (size_t i = 0; i < search->knob_count; i++) {
        const Knob *knob = &search->knobs[i];
        if (search->best.choices[i] != AS_IT_IS)
            changes = arena_format(arena, "%s%s%s", changes, *changes ? ", " : "",
                                   give_value(arena, fields, knob->name, &knob->values[search->best.choices[i]]));
    }
    loader_warn(tile->loader, "it shows little as it is, so these are samples: %s", changes);
    tile->subject.request = request;
    tile->has_samples = true;
    return build_scene(tile->loader, &tile->subject) && tile_judge(tile);
}

bool try_sample_values(Tile *tile) {
    Loader *loader = tile->loader;
    MaterialUsage usage = pipeline_usage(loader->pipeline, &loader->subject->material);
    bool may_be_wrong = loader->staged.role == ROLE_POST && usage.unset_count;
    if (!usage.is_foreign || tile->subject.is_effect || (tile->look == LOOK_CLEAR && !may_be_wrong)) return true;
    ValueSearch *search = ARENA_NEW(&loader->arena, ValueSearch, 1);
    search->tile = tile;
    Setting first = {.pass = AS_IT_IS, .score = score_of(tile, tile->seen)};
    for (size_t i = 0; i < MOST_KNOBS; i++) first.choices[i] = AS_IT_IS;
    search->best = first;
    if (!find_knobs(search, &usage) || !turn_up_together(search, first) || !try_each_pass(search, first) ||
        !turn_each(search) || !shake(search, first))
        return false;
    if (search->best.score < fmaxf(WORTH_WARNING, GAIN * GAIN * first.score)) return true;
    return put_back(search) && adopt(search);
}
