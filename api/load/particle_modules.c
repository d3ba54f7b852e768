// A Particle System's modules. One that is switched off is read from NULL, which gives values that change nothing.
#include "api/load/particles.h"

#include <stdio.h>

enum { MOST_BURSTS = 64, OLD_BURSTS = 4, LONGEST_CYCLE = 600 };

#define NAMES(...) ((const char *const[]){__VA_ARGS__})

static Vec2 range_at(const Datum *module, const char *path) {
    return datum_vector(datum_find(module, path), vec4(0, 1, 0, 0)).xy;
}

static RangedVector read_size(Arena *arena, const Datum *module, const char *const *names, const char *flag) {
    RangedVector size = read_ranged_vector(arena, module, names, 1);
    size.separate = flag_at(module, flag, false);
    return size;
}

static RangedVector read_rotation(Arena *arena, const Datum *module, const char *const *names, const char *flag) {
    RangedVector rotation = read_ranged_vector(arena, module, names, 0);
    rotation.separate = flag_at(module, flag, false);
    if (!rotation.separate) rotation.axes[0] = rotation.axes[1] = ranged_constant(0);
    return rotation;
}

// Before there was a custom space, `moveWithTransform` was a flag, with the opposite sense.
static void read_clock(Arena *arena, const Datum *fields, ParticleSystem *system) {
    float duration = datum_float_at(fields, "lengthInSec", 5);
    system->duration = (float)maths_clamp(duration, 0.01, LONGEST_CYCLE);
    system->loops = flag_at(fields, "looping", true) || duration > LONGEST_CYCLE;
    system->speed = number_within(fields, "simulationSpeed", datum_float_at(fields, "speed", 1), 1e-6f, 1000);
    system->prewarms = flag_at(fields, "prewarm", false);
    system->delay = read_ranged(arena, fields, "startDelay", 0);
    system->in_world = datum_find(fields, "moveWithCustomTransform") ? flag_at(fields, "moveWithTransform", false)
                                                                     : !flag_at(fields, "moveWithTransform", true);
    system->scaling = choice_at(fields, "scalingMode", SCALE_SHAPE_ONLY, SCALE_SHAPE_ONLY);
    system->ring = choice_at(fields, "ringBufferMode", RING_OFF, RING_LOOP);
    system->ring_range =
        range_at(fields, datum_find(fields, "ringBufferFadeTime") ? "ringBufferFadeTime" : "ringBufferLoopRange");
}

static void read_start(Arena *arena, const Datum *module, ParticleSystem *system) {
    system->capacity = (uint32_t)number_within(module, "maxNumParticles", 1000, 0, 2e9f);
    system->lifetime = read_ranged(arena, module, "startLifetime", 5);
    system->start_speed = read_ranged(arena, module, "startSpeed", 5);
    system->gravity = read_ranged(arena, module, "gravityModifier", 0);
    system->start_colour = read_ranged_colour(arena, module, "startColor");
    system->start_size = read_size(arena, module, NAMES("startSize", "startSizeY", "startSizeZ"), "size3D");
    system->start_rotation =
        read_rotation(arena, module, NAMES("startRotationX", "startRotationY", "startRotation"), "rotation3D");
    system->reversed_share = datum_float_at(module, "randomizeRotationDirection", 0);
}

static Burst read_burst(Arena *arena, const Datum *fields) {
    float least = datum_float_at(fields, "minCount", 0);
    return (Burst){.time = number_within(fields, "time", 0, 0, 1e9f),
                   .interval = number_within(fields, "repeatInterval", 0.01f, 1e-3f, 1e9f),
                   .probability = datum_float_at(fields, "probability", 1),
                   .cycles = (uint32_t)number_within(fields, "cycleCount", 1, 0, 1e9f),
                   .count = datum_find(fields, "countCurve")
                                ? read_ranged(arena, fields, "countCurve", 0)
                                : (Ranged){.low = least, .high = datum_float_at(fields, "maxCount", least)}};
}

static Burst read_old_burst(const Datum *module, int number) {
    char time[16], least[16], most[16];
    snprintf(time, sizeof time, "time%d", number);
    snprintf(least, sizeof least, "cnt%d", number);
    snprintf(most, sizeof most, "cntmax%d", number);
    float count = datum_float_at(module, least, 0);
    return (Burst){.time = number_within(module, time, 0, 0, 1e9f),
                   .interval = 1,
                   .probability = 1,
                   .cycles = 1,
                   .count = {.low = count, .high = datum_float_at(module, most, count)}};
}

static Emission read_emission(Arena *arena, const Datum *module) {
    Emission emission = {.a_second = read_ranged(arena, module, "rateOverTime", 0),
                         .a_unit = read_ranged(arena, module, "rateOverDistance", 0)};
    // Old files have one rate, and no bursts if that is over distance.
    if (datum_find(module, "rate")) {
        emission.a_second = read_ranged(arena, module, "rate", 0);
        if (flag_at(module, "m_Type", false)) return (Emission){.a_unit = emission.a_second};
    }
    const Datum *list = datum_find(module, "m_Bursts");
    int count =
        (int)number_within(module, "m_BurstCount", (float)datum_count(list), 0, list ? MOST_BURSTS : OLD_BURSTS);
    for (int i = 0; i < count; i++)
        *LIST_PUSH(arena, emission.bursts) =
            list ? read_burst(arena, datum_item(list, (size_t)i)) : read_old_burst(module, i);
    return emission;
}

static VelocityModule read_velocity(Arena *arena, const Datum *module) {
    return (VelocityModule){
        .linear = read_ranged_vector(arena, module, NAMES("x", "y", "z"), 0),
        .orbit = read_ranged_vector(arena, module, NAMES("orbitalX", "orbitalY", "orbitalZ"), 0),
        .centre = read_ranged_vector(arena, module, NAMES("orbitalOffsetX", "orbitalOffsetY", "orbitalOffsetZ"), 0),
        .radial = read_ranged(arena, module, "radial", 0),
        .pace = read_ranged(arena, module, "speedModifier", 1),
        .in_world = flag_at(module, "inWorldSpace", false)};
}

static LimitModule read_limit(Arena *arena, const Datum *module) {
    bool separate = flag_at(module, "separateAxis", false);
    return (LimitModule){.enabled = module,
                         .in_world = flag_at(module, "inWorldSpace", false),
                         .drag_by_size = flag_at(module, "multiplyDragByParticleSize", true),
                         .drag_by_speed = flag_at(module, "multiplyDragByParticleVelocity", true),
                         .most =
                             read_size(arena, module, NAMES(separate ? "x" : "magnitude", "y", "z"), "separateAxis"),
                         .dampen = number_within(module, "dampen", 0, 0, 1),
                         .drag = read_ranged(arena, module, "drag", 0)};
}

static NoiseModule read_noise(Arena *arena, const Datum *module) {
    return (NoiseModule){.enabled = module,
                         .damped = flag_at(module, "damping", true),
                         .remaps = flag_at(module, "remapEnabled", false),
                         .strength =
                             read_size(arena, module, NAMES("strength", "strengthY", "strengthZ"), "separateAxes"),
                         .remap = read_size(arena, module, NAMES("remap", "remapY", "remapZ"), "separateAxes"),
                         .frequency = number_within(module, "frequency", 0.5f, 1e-4f, 1e4f),
                         .octaves = (uint32_t)number_within(module, "octaves", 1, 1, 4),
                         .octave_strength = number_within(module, "octaveMultiplier", 0.5f, 0, 1),
                         .octave_scale = number_within(module, "octaveScale", 2, 1, 4),
                         .scroll = read_ranged(arena, module, "scrollSpeed", 0),
                         .moves = read_ranged(arena, module, "positionAmount", 1),
                         .turns = read_ranged(arena, module, "rotationAmount", 0),
                         .grows = read_ranged(arena, module, "sizeAmount", 0)};
}

static void read_movement(Arena *arena, const Datum *fields, ParticleSystem *system) {
    const Datum *force = module_of(fields, "ForceModule"),
                *by_speed = module_of(fields, "LifetimeByEmitterSpeedModule");
    system->velocity = read_velocity(arena, module_of(fields, "VelocityModule"));
    system->limit = read_limit(arena, module_of(fields, "ClampVelocityModule"));
    system->noise = read_noise(arena, module_of(fields, "NoiseModule"));
    system->force = (ForceModule){.force = read_ranged_vector(arena, force, NAMES("x", "y", "z"), 0),
                                  .in_world = flag_at(force, "inWorldSpace", false),
                                  .jitters = flag_at(force, "randomizePerFrame", false)};
    system->inherited_velocity = read_ranged(arena, module_of(fields, "InheritVelocityModule"), "m_Curve",
                                             datum_float_at(fields, "InitialModule.inheritVelocity", 0));
    system->keeps_up = flag_at(module_of(fields, "InheritVelocityModule"), "m_Mode", false);
    system->lifetime_by_speed = read_ranged(arena, by_speed, "m_Curve", 1);
    system->lifetime_speeds = range_at(by_speed, "m_Range");
}

static void read_changes(Arena *arena, const Datum *fields, ParticleSystem *system) {
    const char *const *sizes = NAMES("curve", "y", "z"), *const *angles = NAMES("x", "y", "curve");
    system->tint = read_ranged_colour(arena, module_of(fields, "ColorModule"), "gradient");
    system->tint_by_speed = read_ranged_colour(arena, module_of(fields, "ColorBySpeedModule"), "gradient");
    system->growth = read_size(arena, module_of(fields, "SizeModule"), sizes, "separateAxes");
    system->growth_by_speed = read_size(arena, module_of(fields, "SizeBySpeedModule"), sizes, "separateAxes");
    system->spin = read_rotation(arena, module_of(fields, "RotationModule"), angles, "separateAxes");
    system->spin_by_speed = read_rotation(arena, module_of(fields, "RotationBySpeedModule"), angles, "separateAxes");
    system->tint_speeds = range_at(fields, "ColorBySpeedModule.range");
    system->growth_speeds = range_at(fields, "SizeBySpeedModule.range");
    system->spin_speeds = range_at(fields, "RotationBySpeedModule.range");
}

static SheetModule read_sheet(Arena *arena, const Datum *module) {
    enum { MOST_TILES = 4096 };
    SheetRow row = choice_at(module, "rowMode", flag_at(module, "randomRow", true), ROW_OF_MESH);
    return (SheetModule){.enabled = module,
                         .columns = (uint32_t)number_within(module, "tilesX", 1, 1, MOST_TILES),
                         .rows = (uint32_t)number_within(module, "tilesY", 1, 1, MOST_TILES),
                         .row = (uint32_t)number_within(module, "rowIndex", 0, 0, MOST_TILES),
                         .row_choice = flag_at(module, "animationType", false) ? row : ROW_ALL,
                         .clock = choice_at(module, "timeMode", SHEET_BY_AGE, SHEET_BY_RATE),
                         .frame = read_ranged(arena, module, "frameOverTime", 0),
                         .first_frame = read_ranged(arena, module, "startFrame", 0),
                         .cycles = datum_float_at(module, "cycles", 1),
                         .rate = datum_float_at(module, "fps", 30),
                         .speeds = range_at(module, "speedRange"),
                         .uv_sets = (uint32_t)datum_integer_at(module, "uvChannelMask", -1)};
}

static CustomData read_custom(Arena *arena, const Datum *module, int which) {
    enum { MODE_VECTOR = 1, MODE_COLOUR };
    int64_t mode = datum_integer_at(module, which ? "mode1" : "mode0", 0);
    CustomData custom = {.is_colour = mode == MODE_COLOUR};
    if (custom.is_colour) custom.colour = read_ranged_colour(arena, module, which ? "color1" : "color0");
    int count = choice_at(module, which ? "vectorComponentCount1" : "vectorComponentCount0", 4, 4);
    for (int i = 0; mode == MODE_VECTOR && i < count; i++)
        custom.parts[i] = read_ranged(arena, module, arena_format(arena, "vector%d_%d", which, i), 0);
    return custom;
}

static TrailModule read_trail(Arena *arena, const Datum *module) {
    bool is_ribbon = flag_at(module, "mode", false);
    return (TrailModule){.enabled = module,
                         .in_world = flag_at(module, "worldSpace", false),
                         .outlives = !is_ribbon && !flag_at(module, "dieWithParticles", true),
                         .width_by_size = flag_at(module, "sizeAffectsWidth", true),
                         .lifetime_by_size = flag_at(module, "sizeAffectsLifetime", false),
                         .takes_colour = flag_at(module, "inheritParticleColor", true),
                         .splits = flag_at(module, "splitSubEmitterRibbons", false),
                         .attaches = flag_at(module, "attachRibbonsToTransform", false),
                         .ribbons = is_ribbon ? (uint32_t)number_within(module, "ribbonCount", 1, 1, 1e6f) : 0,
                         .share = number_within(module, "ratio", 1, 0, 1),
                         .spacing = datum_float_at(module, "minVertexDistance", 0.2f),
                         .lifetime = read_ranged(arena, module, "lifetime", 1),
                         .tint = read_ranged_colour(arena, module, "colorOverLifetime"),
                         .look = {.width = read_ranged(arena, module, "widthOverTrail", 1),
                                  .colour = read_ranged_colour(arena, module, "colorOverTrail"),
                                  .texture_scale = datum_vector(datum_find(module, "textureScale"), 1).xy}};
}

void read_modules(Arena *arena, const Datum *fields, ParticleSystem *system) {
    read_clock(arena, fields, system);
    read_start(arena, datum_find(fields, "InitialModule"), system);
    system->emission = read_emission(arena, module_of(fields, "EmissionModule"));
    read_movement(arena, fields, system);
    read_changes(arena, fields, system);
    system->sheet = read_sheet(arena, module_of(fields, "UVModule"));
    for (int i = 0; i < 2; i++) system->custom[i] = read_custom(arena, module_of(fields, "CustomDataModule"), i);
    system->trail = read_trail(arena, module_of(fields, "TrailModule"));
}
