// Unity's Particle System, as plain data. Angles are in radians, and times in the system's own seconds.
//
// No state passes from frame to frame. `schedule` lists once when particles are born; `births` finds those of a span of
// time, through sub-emitters too; `flight` follows one from its birth; `particle` says how it then looks; and `cards`
// and `trails` make meshes of them. So any frame costs as much as the particles in it, whatever its time.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/formats/mesh.h"
#include "renderer/scene/particles/values.h"

typedef struct Burst {
    float time, interval, probability;
    uint32_t cycles; // 0 is without end.
    Ranged count;
} Burst;

typedef struct Emission {
    Ranged a_second, a_unit; // Over time, and over the distance that the emitter moves.
    LIST(Burst) bursts;
} Emission;

typedef enum EmitterForm {
    FROM_POINT,
    FROM_SPHERE,
    FROM_HEMISPHERE,
    FROM_CONE,
    FROM_CONE_VOLUME,
    FROM_BOX,
    FROM_BOX_SHELL,
    FROM_BOX_EDGES,
    FROM_CIRCLE,
    FROM_EDGE,
    FROM_DOUGHNUT,
    FROM_RECTANGLE,
    FROM_MESH_VERTICES,
    FROM_MESH_EDGES,
    FROM_MESH_TRIANGLES,
} EmitterForm;

typedef enum SweepMode { SWEEP_RANDOM, SWEEP_LOOP, SWEEP_PING_PONG, SWEEP_BURST } SweepMode;

// How births are placed round an arc, or along an edge.
typedef struct ShapeSweep {
    SweepMode mode;
    float spread; // Above 0, only multiples of this share are used.
    Ranged speed; // Sweeps a second.
} ShapeSweep;

typedef struct EmitterShape {
    EmitterForm kind;
    float radius, thickness; // The share of the radius that emits, from the surface inwards.
    float angle, arc, length, tube_radius;
    Vec3 box_thickness;
    ShapeSweep sweep;
    Placement place;
    float random_direction, spherical_direction, scatter;
    bool aligns; // Particles face the way that they start.
    const Mesh *mesh;
    Submesh part;       // Of it that emits.
    const float *areas; // Running totals over its triangles: see shape_measure.
    float normal_offset;
    bool takes_colours;
    Vec4 colour; // Where the mesh's are not taken.
} EmitterShape;

typedef struct VelocityModule {
    RangedVector linear, orbit, centre;
    Ranged radial, pace; // `pace` multiplies all movement.
    bool in_world;
} VelocityModule;

typedef struct LimitModule {
    bool enabled, in_world, drag_by_size, drag_by_speed;
    RangedVector most;
    float dampen; // The share of the excess that is lost in each thirtieth of a second.
    Ranged drag;
} LimitModule;

typedef struct ForceModule {
    RangedVector force;
    bool in_world, jitters;
} ForceModule;

typedef struct NoiseModule {
    bool enabled, damped, remaps;
    RangedVector strength, remap;
    float frequency, octave_strength, octave_scale;
    uint32_t octaves;
    Ranged scroll, moves, turns, grows; // As Unity saves it, `turns` is in degrees a second.
} NoiseModule;

typedef enum SheetClock { SHEET_BY_AGE, SHEET_BY_SPEED, SHEET_BY_RATE } SheetClock;
typedef enum SheetRow { ROW_GIVEN, ROW_RANDOM, ROW_OF_MESH, ROW_ALL } SheetRow;

typedef struct SheetSprite {
    Vec4 area;        // Its corner and size, in texture coordinates.
    Vec2 size, shift; // Of its card, as shares of the particle's size.
} SheetSprite;

typedef struct SheetModule {
    bool enabled;
    uint32_t columns, rows, row;
    SheetRow row_choice;
    SheetClock clock;
    Ranged frame, first_frame; // As shares of all the frames.
    float cycles, rate;
    Vec2 speeds;
    uint32_t uv_sets;          // A bit for each that it moves.
    LIST(SheetSprite) sprites; // In place of the grid.
} SheetModule;

typedef struct CustomData {
    bool is_colour;
    RangedColour colour;
    Ranged parts[4];
} CustomData;

typedef enum StripTexture { STRIP_STRETCH, STRIP_TILE, STRIP_DISTRIBUTE, STRIP_REPEAT } StripTexture;

// What lines and trails share. Width and colour run from the head.
typedef struct StripLook {
    Ranged width;
    RangedColour colour;
    StripTexture texture;
    Vec2 texture_scale;
    uint32_t corner_steps, cap_steps;
    bool loops;
    const float *to_linear; // See ParticleLook.
} StripLook;

typedef struct TrailModule {
    bool enabled, in_world, outlives, width_by_size, lifetime_by_size, takes_colour;
    bool splits, attaches; // Ribbons: one for each parent particle; from the emitter itself.
    uint32_t ribbons;      // Above 0, this many strips join the particles by age.
    float share, spacing;
    Ranged lifetime; // As a share of the particle's.
    RangedColour tint;
    StripLook look;
} TrailModule;

// These three are in Unity's order.
typedef enum CardKind { CARD_BILLBOARD, CARD_STRETCHED, CARD_HORIZONTAL, CARD_VERTICAL, CARD_MESH, CARD_NONE } CardKind;
typedef enum CardFacing { FACE_VIEW, FACE_WORLD, FACE_EMITTER, FACE_CAMERA, FACE_VELOCITY } CardFacing;
typedef enum CardOrder {
    ORDER_NONE,
    ORDER_DISTANCE,
    ORDER_OLDEST_IN_FRONT,
    ORDER_YOUNGEST_IN_FRONT,
    ORDER_DEPTH,
    ORDER_DISTANCE_REVERSED,
    ORDER_DEPTH_REVERSED,
} CardOrder;

enum { MOST_PARTICLE_MESHES = 4 };

typedef struct ParticleLook {
    CardKind kind;
    CardFacing facing;
    CardOrder order;
    float least_size, most_size; // As shares of the view's width.
    float length_by_size, length_by_speed, flatness;
    bool stays_upright, is_centred;
    Vec3 pivot, flip;
    const Mesh *meshes[MOST_PARTICLE_MESHES];
    float mesh_weights[MOST_PARTICLE_MESHES]; // Running totals.
    uint32_t mesh_count;
    const uint8_t *streams; // Unity's numbers for them.
    size_t stream_count;
    const float *to_linear; // For each of 256 levels; NULL leaves colours as they are.
} ParticleLook;

enum { INHERIT_COLOUR = 1, INHERIT_SIZE = 2, INHERIT_ROTATION = 4, INHERIT_LIFETIME = 8, INHERIT_DURATION = 16 };

// Makes a system a sub-emitter: it plays from each of another's particles.
typedef struct Trigger {
    struct ParticleSystem *parent;
    bool at_death; // Otherwise all through its life.
    unsigned inherits;
    float probability;
} Trigger;

typedef struct ScheduledBirth {
    float time, lifetime;
    float burst_share; // Its place in its burst, from 0 to 1.
} ScheduledBirth;

// Those from `first_repeated` on are born again every `period` seconds, if that is above 0.
typedef struct Schedule {
    LIST(ScheduledBirth) births; // By time.
    size_t first_repeated;
    double period, delay;
    float longest_life;
    double end; // When its last particle dies; infinite if it loops.
    uint32_t most_alive;
} Schedule;

typedef enum ScalingMode { SCALE_BY_HIERARCHY, SCALE_BY_OWN, SCALE_SHAPE_ONLY } ScalingMode;
typedef enum RingMode { RING_OFF, RING_PAUSE, RING_LOOP } RingMode;

// Where a system or a line hangs.
typedef struct Anchor {
    uint32_t node;
    bool moves;
    Placement rest; // In the world, unless it moves.
} Anchor;

typedef struct ParticleSystem {
    Anchor anchor;
    Vec3 own_scale;
    ScalingMode scaling;
    uint32_t seed, capacity;
    float duration, speed;
    bool loops, prewarms, in_world;
    RingMode ring; // Particles stay until newer ones take their places.
    Vec2 ring_range;

    Ranged delay, lifetime, start_speed, gravity;
    Vec3 pull; // The project's gravity, which `gravity` multiplies.
    RangedVector start_size, start_rotation;
    RangedColour start_colour;
    float reversed_share; // Of particles that turn the other way.
    Emission emission;
    EmitterShape shape;

    VelocityModule velocity;
    LimitModule limit;
    ForceModule force;
    NoiseModule noise;
    Ranged inherited_velocity, lifetime_by_speed;
    bool keeps_up; // It inherits the emitter's current velocity, and not just that of the birth.
    RangedColour tint, tint_by_speed;
    RangedVector growth, growth_by_speed, spin, spin_by_speed;
    Vec2 tint_speeds, growth_speeds, spin_speeds, lifetime_speeds;
    SheetModule sheet;
    CustomData custom[2];
    TrailModule trail;
    ParticleLook look;
    bool is_sub_emitter;
    LIST(Trigger) triggers; // They form no cycle.

    // Set by system_prepare.
    bool prepared;
    Schedule schedule;
    float step; // The longest first step of a flight, or 0 when flights have a closed form.
} ParticleSystem;

// A Line Renderer, or with `seconds` a Trail Renderer, which follows its anchor.
typedef struct Line {
    Anchor anchor;
    const Vec3 *points;
    size_t point_count;
    float seconds, spacing;
    bool in_world, faces_anchor;
    StripLook look;
} Line;
