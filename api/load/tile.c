#include "api/load/tile.h"

#include "api/load/unseen.h"
#include "api/load/wearer.h"

#include <string.h>

// Ambient light alone gives a ball less contrast and detail than this, and specks cover less of the picture.
static const float LEAST_CONTRAST = 0.025f, LEAST_DETAIL = 0.016f, LEAST_SHARE = 0.02f, LEAST_STRENGTH = 0.003f;
// The mean change in the pixels that a surface covers.
static const float LEAST_CHANGE = 0.06f;
// A black tint leaves only reflections, which are no brighter. No primitive's outline is so ragged.
static const float DARK = 0.16f, RAGGED = 1.7f, NOT_SQUARE = 1.1f, WHOLE = 0.98f;
// The share and the strength that get a warning.
static const float SPECKS = 0.004f, FAINT = 0.001f;

RequestFields *tile_copy_request(const Tile *tile, const RequestFields *request) {
    RequestFields *copy = ARENA_NEW(&tile->loader->arena, RequestFields, 1);
    *copy = *request;
    return copy;
}

static bool is_flat(const Tile *tile, Sighting seen, float margin) {
    const MaterialFields *asked = &tile->loader->request->fields->subject.material;
    // A .mat may be meant to be black, but that says nothing of a shader.
    bool is_dark = asked->shader && !asked->mat && seen.brightness < margin * DARK;
    return seen.contrast < (is_dark ? 2 : 1) * margin * LEAST_CONTRAST && seen.detail < margin * LEAST_DETAIL;
}

// An outline tells what it is, however flat its colour, unless it is only that of a mesh which is being tried.
static bool has_telling_outline(const Tile *tile, Sighting seen, float margin) {
    const Subject *subject = &tile->subject;
    const Staged *staged = &tile->loader->staged;
    if (seen.share > WHOLE || seen.is_uniform) return false;
    if (!subject->material || subject->is_model || staged->role == ROLE_POST) return true;
    if (subject->is_own_shader && seen.brightness < DARK) return false;
    float least = strcmp(staged->stage, "sprite") ? RAGGED : NOT_SQUARE;
    return margin == 1 && !subject->is_made_for && seen.raggedness > least;
}

Look tile_look(const Tile *tile, Sighting seen, float margin) {
    // The camera is yet to close in on particles.
    float size = tile->subject.is_effect ? 0.25f : 1;
    if (seen.share < size * margin * LEAST_SHARE || seen.strength < size * margin * LEAST_STRENGTH) return LOOK_BLANK;
    bool is_surface = tile->subject.material && tile->loader->staged.role == ROLE_OBJECT && !tile->subject.is_effect;
    if (is_surface && seen.share <= WHOLE && seen.strength < margin * LEAST_CHANGE * seen.share) return LOOK_FAINT;
    return is_flat(tile, seen, margin) && !has_telling_outline(tile, seen, margin) ? LOOK_FLAT : LOOK_CLEAR;
}

bool tile_judge(Tile *tile) {
    static const double LATER[] = {0, 0.4, 1.3, 3.4};
    Loader *loader = tile->loader;
    size_t count = may_seek(loader) && !tile->subject.is_effect ? COUNT_OF(LATER) : 1;
    for (size_t i = 0; i < count && (!i || tile->look != LOOK_CLEAR); i++) {
        double time = loader_start_time(loader) + LATER[i];
        Sighting seen;
        if (!probe_subject(loader, (ProbeView){.distance = 1}, &time, 1, &seen)) return false;
        Look look = tile_look(tile, seen, 1);
        if (i && look >= tile->look) continue;
        tile->seen = seen;
        tile->time = time;
        tile->look = look;
    }
    return true;
}

static bool may_restage(const Tile *tile) {
    const RequestFields *given = tile->given;
    return given->find_stage && stage_is_left_to_us(given) && !given->has.lights;
}

static bool improve_material(Tile *tile) {
    Loader *loader = tile->loader;
    bool restages = may_restage(tile), revalues = tile->given->find_values && !tile->given->strict;
    if ((!restages && !revalues) || loader->staged.role == ROLE_BACKGROUND || tile->given->subject.material.effect)
        return true;
    if (!tile_judge(tile) || (restages && !try_other_stages(tile)) || (revalues && !try_sample_values(tile)))
        return false;
    // What only fades in or out is left to the search for its strongest time.
    double start = loader_start_time(loader);
    if (tile->time == start || tile->look != LOOK_CLEAR) return true;
    Sighting first;
    if (!probe_subject(loader, (ProbeView){.distance = 1}, &start, 1, &first)) return false;
    if (tile_look(tile, first, 1) == LOOK_FLAT) settle_time(loader, tile->time);
    return true;
}

bool tile_improve(Tile *tile) {
    const RequestFields *given = tile->given;
    if (tile->subject.material) return improve_material(tile);
    // Most clips begin and end at rest.
    Loader *loader = tile->loader;
    if (given->subject.has.animation && !loader->request->fields->subject.has.animation && may_seek(loader))
        settle_time(loader, loader_start_time(loader) + 0.4 * loader->scene.clip_seconds);
    return !given->find_stage || given->has.camera || given->has.turntable || tile->subject.is_effect ||
           try_other_views(tile);
}

bool tile_warn(Tile *tile) {
    Loader *loader = tile->loader;
    if (tile->look == LOOK_CLEAR || loader->is_unseen) return true;
    double start = loader_start_time(loader);
    Sighting seen;
    if (!probe_subject(loader, (ProbeView){.is_fine = true, .distance = 1}, &start, 1, &seen)) return false;
    MaterialUsage usage =
        tile->subject.material ? pipeline_usage(loader->pipeline, &loader->subject->material) : (MaterialUsage){};
    const char *cause = usage.unset_count ? arena_format(&loader->arena, ": %s", name_unset(loader, &usage)) : "";
    if (seen.share < SPECKS || seen.strength < fmaxf(FAINT, LEAST_CHANGE / 2 * seen.share))
        loader_warn(loader, "next to nothing is drawn%s", cause);
    else if (seen.is_uniform && !tile->given->subject.mesh)
        loader_warn(loader, "only one flat colour is drawn%s", cause);
    return true;
}
