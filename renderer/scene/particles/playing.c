#include "renderer/scene/particles/playing.h"

enum { TICKS_A_SECOND = 60 };

static Placement place_at_tick(const Anchor *anchor, Playing *playing, double tick) {
    RememberedPlace *kept =
        &playing->places[(size_t)(fraction_of(tick / REMEMBERED_PLACES) * REMEMBERED_PLACES) % REMEMBERED_PLACES];
    if (kept->known && kept->tick == tick && kept->node == anchor->node) return kept->place;
    Mat4 pose = playing->pose(playing->scene, anchor->node, tick / TICKS_A_SECOND, playing->arena);
    *kept = (RememberedPlace){.known = true, .node = anchor->node, .tick = tick, .place = placement_from_matrix(pose)};
    return kept->place;
}

Placement anchor_place(const Anchor *anchor, Playing *playing, double time) {
    if (!anchor->moves) return anchor->rest;
    double ticks = (playing->origin + time / playing->speed) * TICKS_A_SECOND;
    Placement from = place_at_tick(anchor, playing, floor(ticks)),
              to = place_at_tick(anchor, playing, floor(ticks) + 1);
    float share = fraction_of(ticks);
    if (vec4_dot(from.rotation, to.rotation) < 0) to.rotation = -to.rotation;
    return (Placement){.position = from.position + (to.position - from.position) * share,
                       .rotation = quat_normalise(from.rotation + (to.rotation - from.rotation) * share),
                       .scale = from.scale + (to.scale - from.scale) * share};
}

Vec3 anchor_velocity(const Anchor *anchor, Playing *playing, double time) {
    if (!anchor->moves) return 0;
    double span = playing->speed / TICKS_A_SECOND;
    return (anchor_place(anchor, playing, time + span).position - anchor_place(anchor, playing, time).position) /
           (float)span;
}

Placement system_frame(const ParticleSystem *system, Playing *playing, double time) {
    Placement place = anchor_place(&system->anchor, playing, time);
    if (system->scaling != SCALE_BY_HIERARCHY) place.scale = system->scaling == SCALE_BY_OWN ? system->own_scale : 1;
    return place;
}
