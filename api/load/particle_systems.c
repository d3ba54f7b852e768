// Puts Particle Systems into the scene, and joins sub-emitters to the systems that trigger them.
#include "api/load/particles.h"

#include <string.h>

enum { ON_BIRTH, ON_COLLISION, ON_DEATH, MOST_GENERATIONS = 8, SPACE_CUSTOM = 2, VELOCITY_CUSTOM = 2 };

// An entry of a parent's Sub Emitters module.
typedef struct Summons {
    const Element *parent;
    const Datum *entry; // NULL in old files.
    int64_t event;
} Summons;

typedef struct PlacedSystem {
    LIST(Summons) summonses;
    ParticleSystem *system;
    bool is_read; // With all that trigger it.
    int generation;
} PlacedSystem;

static const struct {
    const char *field, *name;
} SKIPPED_MODULES[] = {{"CollisionModule", "Collision module"},
                       {"TriggerModule", "Triggers module"},
                       {"LightsModule", "Lights module"},
                       {"ExternalForcesModule", "External Forces module"}};

void warn_of_module(const Placing *placing, const char *what) {
    loader_warn(placing->loader, "%s: in its particle systems, the %s is skipped", placing->prefab->file->name, what);
}

static PlacedSystem *record_of(Placing *placing, const Element *component) {
    Arena *arena = &placing->loader->arena;
    PlacedSystem *placed = table_get(&placing->systems, (uintptr_t)component);
    if (!placed) table_set(&placing->systems, arena, (uintptr_t)component, placed = ARENA_NEW(arena, PlacedSystem, 1));
    return placed;
}

static void note_summons(Placing *placing, const Datum *reference, Summons summons) {
    const Element *child = element_target(summons.parent, reference);
    if (child && child != summons.parent)
        *LIST_PUSH(&placing->loader->arena, record_of(placing, child)->summonses) = summons;
}

static void find_sub_emitters(Placing *placing) {
    static const char *const OLD_NAMES[][2] = {[ON_BIRTH] = {"subEmitterBirth", "subEmitterBirth1"},
                                               [ON_COLLISION] = {"subEmitterCollision", "subEmitterCollision1"},
                                               [ON_DEATH] = {"subEmitterDeath", "subEmitterDeath1"}};
    const Prefab *prefab = placing->prefab;
    for (const Entity *entity = prefab->entities; entity < prefab->entities + prefab->count; entity++) {
        const Element *parent = entity_component(entity, CLASS_PARTICLE_SYSTEM);
        const Datum *module = parent ? module_of(&parent->fields, "SubModule") : NULL;
        DATUM_EACH(entry, datum_find(module, "subEmitters"))
        note_summons(placing, datum_find(entry, "emitter"),
                     (Summons){.parent = parent, .entry = entry, .event = datum_integer_at(entry, "type", ON_BIRTH)});
        for (size_t i = 0; module && i < 2 * COUNT_OF(OLD_NAMES); i++)
            note_summons(placing, datum_find(module, OLD_NAMES[i / 2][i % 2]),
                         (Summons){.parent = parent, .event = (int64_t)i / 2});
    }
}

static void warn_of_modules(const Placing *placing, const Datum *fields) {
    for (size_t i = 0; i < COUNT_OF(SKIPPED_MODULES); i++)
        if (module_of(fields, SKIPPED_MODULES[i].field)) warn_of_module(placing, SKIPPED_MODULES[i].name);
    if (datum_integer_at(fields, "moveWithTransform", 0) == SPACE_CUSTOM &&
        datum_integer_at(fields, "moveWithCustomTransform.fileID", 0))
        warn_of_module(placing, "movement of a custom simulation space");
    if (datum_integer_at(fields, "emitterVelocityMode", 0) == VELOCITY_CUSTOM)
        warn_of_module(placing, "custom emitter velocity");
}

static bool vanishes_when_done(const Entity *entity) {
    enum { STOP_DISABLE = 1, STOP_DESTROY };
    const Element *system = entity_component(entity, CLASS_PARTICLE_SYSTEM);
    int64_t action = system ? datum_integer_at(&system->fields, "stopAction", 0) : 0;
    return (action == STOP_DISABLE || action == STOP_DESTROY) && !flag_at(&system->fields, "looping", true);
}

// A Stop Action shows only by taking away other renderers.
static void warn_of_stop_actions(const Placing *placing) {
    const Prefab *prefab = placing->prefab;
    for (const Entity *entity = prefab->entities; entity < prefab->entities + prefab->count; entity++) {
        bool shows = false;
        COMPONENT_EACH(component, entity)
        shows |= component->class_id != CLASS_PARTICLE_RENDERER && component_is_drawn(component);
        for (const Entity *above = entity; shows && entity->shown && above; above = above->parent)
            if (vanishes_when_done(above)) warn_of_module(placing, "Stop Action");
    }
}

// In old files, a seed of 0 asks for a random one.
static uint32_t choose_seed(const Loader *loader, const Datum *fields) {
    uint32_t saved = (uint32_t)datum_integer_at(fields, "randomSeed", 0), given = loader->request->fields->seed;
    bool is_random = flag_at(fields, "autoRandomSeed", !saved);
    return seed_mix(given, is_random ? ~(uint32_t)loader->scene.particles.systems.count : saved);
}

static ParticleSystem *read_system(Placing *placing, const Element *component) {
    Loader *loader = placing->loader;
    ParticleSystem *system = ARENA_NEW(&loader->arena, ParticleSystem, 1);
    system->anchor.node = placing_node(placing, element_entity(component));
    system->own_scale = scene_node(&loader->scene, system->anchor.node)->scale;
    system->seed = choose_seed(loader, &component->fields);
    read_modules(&loader->arena, &component->fields, system);
    if (!ranged_is(&system->gravity, 0) && !loader->error->kind)
        system->pull = project_gravity(loader, flag_at(&component->fields, "InitialModule.gravitySource", false));
    system->shape = read_shape(placing, component);
    warn_of_modules(placing, &component->fields);
    *LIST_PUSH(&loader->arena, loader->scene.particles.systems) = system;
    return system;
}

// All that a death sets off.
static void keep_first_burst(Emission *emission) {
    emission->a_second = emission->a_unit = ranged_constant(0);
    if (emission->bursts.count) emission->bursts.count = 1;
}

// Collisions, triggers and scripts never set one off. Nor does a system that it would itself have to start.
static PlacedSystem *read_family(Placing *placing, const Element *component, int depth) {
    PlacedSystem *placed = record_of(placing, component);
    if (placed->system) return placed;
    ParticleSystem *system = placed->system = read_system(placing, component);
    bool has_rates = !(system->is_sub_emitter = placed->summonses.count);
    EACH_ITEM(summons, placed->summonses) {
        if (summons->event != ON_BIRTH && summons->event != ON_DEATH) continue;
        const PlacedSystem *parent = depth < MOST_GENERATIONS ? read_family(placing, summons->parent, depth + 1) : NULL;
        if (!parent || !parent->is_read || parent->generation >= MOST_GENERATIONS) {
            warn_of_module(placing, "sub-emitter that closes a cycle, or is over 8 deep,");
            continue;
        }
        if (parent->generation >= placed->generation) placed->generation = parent->generation + 1;
        if (datum_integer_at(summons->entry, "properties", 0) & INHERIT_DURATION)
            warn_of_module(placing, "duration that a sub-emitter inherits");
        has_rates |= summons->event == ON_BIRTH;
        *LIST_PUSH(&placing->loader->arena, system->triggers) =
            (Trigger){.parent = parent->system,
                      .at_death = summons->event == ON_DEATH,
                      .inherits = (unsigned)datum_integer_at(summons->entry, "properties", 0),
                      .probability = datum_float_at(summons->entry, "emitProbability", 1)};
    }
    if (!has_rates) keep_first_burst(&system->emission);
    // In a scene, one that waits for a script stays still.
    if (!placing->fields && !system->is_sub_emitter && !flag_at(&component->fields, "playOnAwake", true))
        system->emission = (Emission){};
    placed->is_read = true;
    return placed;
}

ParticleSystem *placed_system(Placing *placing, const Element *component) {
    if (!placing->knows_sub_emitters) {
        find_sub_emitters(placing);
        warn_of_stop_actions(placing);
    }
    placing->knows_sub_emitters = true;
    ParticleSystem *system = read_family(placing, component, 0)->system;
    return placing->loader->error->kind ? NULL : system;
}
