// From a sample's coordinates, in which any bits may stand, to mip levels and to texels that surely exist.
#pragma once

#include "renderer/raster/texture/vector/routines.h"

// Where a vector of samples lies, before a level is chosen.
typedef struct TexelPlace {
    Floats u, v;
    Floats w;   // Of a 3D texture.
    Ints layer; // Of a cube or an array.
    // What the mip level comes from: the coordinates themselves, or the point on a cube of side 1. `scale` is the
    // factor from a cube's direction to that point.
    Floats point[3], scale;
} TexelPlace;

enum { FLOAT_INFINITY = 0x7f800000 };

typedef struct Level {
    Ints width, height, layers, start;
} Level;

INLINE Level level_for_all(const TextureLevel *level) {
    return (Level){(int32_t)level->width, (int32_t)level->height, (int32_t)level->layers, (int32_t)level->start};
}

#if LANES > 4
INLINE Ints level_field(const uint32_t by_level[static PACKET_LANES], Ints level) {
    Floats tables[PARTS];
    memcpy(tables, by_level, sizeof tables);
    return BITS_AS(Ints, lanes_look_up(tables[0], tables[PARTS - 1], level));
}

INLINE Level level_at(const Texture *texture, Ints level) {
    const LevelColumns *all = &texture->level_columns;
    return (Level){.width = level_field(all->widths, level),
                   .height = level_field(all->heights, level),
                   .layers = level_field(all->layers, level),
                   .start = level_field(all->starts, level)};
}
#else
INLINE Level level_at(const Texture *texture, Ints level) {
    const void *levels[LANES];
    FOR_UNROLLED(int lane = 0; lane < LANES; lane++) levels[lane] = &texture->levels[level[lane]];
    Floats fields[4];
    lanes_gather_fours(levels, 0, fields);
    return (Level){BITS_AS(Ints, fields[0]), BITS_AS(Ints, fields[1]), BITS_AS(Ints, fields[2]),
                   BITS_AS(Ints, fields[3])};
}
#endif

INLINE Ints nearest_up_to(Floats value, uint32_t last) {
    return CONVERT(Ints, lanes_clamp(value + 0.5f, 0, (float)last));
}

INLINE void place_on_cube(TexelPlace *place) {
    Floats *direction = place->point;
    Floats x = lanes_abs(direction[0]), y = lanes_abs(direction[1]), z = lanes_abs(direction[2]);
    Ints along_z = (z >= x) & (z >= y), along_y = y >= x;
    Floats major = along_z ? direction[2] : along_y ? direction[1] : direction[0];
    place->layer = (along_z ? 4 : along_y & 2) - (major < 0);
    place->scale = 0.5f / lanes_abs(major);
    FOR_UNROLLED(int axis = 0; axis < 3; axis++) direction[axis] *= place->scale;
    // On Direct3D's faces, u follows x but on the x faces, and v runs against y but on the y faces.
    Ints backwards = major < 0;
    Floats u = along_z | along_y ? direction[0] : -direction[2];
    place->u = 0.5f + (backwards & (along_z | ~along_y) ? -u : u);
    place->v = 0.5f + (along_y & ~along_z ? (backwards ? -direction[2] : direction[2]) : -direction[1]);
}

INLINE TexelPlace place_of(const Texture *texture, TextureShape shape, const Row *arguments, int part) {
    Floats x = row_load(&arguments[SAMPLE_X], part), y = row_load(&arguments[SAMPLE_Y], part);
    Floats z = shape == TEXTURE_2D ? 0.0f : row_load(&arguments[SAMPLE_Z], part);
    TexelPlace place = {.u = x, .v = y, .w = z, .point = {x, y, z}, .scale = 1};
    if (shape == TEXTURE_2D_ARRAY) place.layer = nearest_up_to(z, texture->layout.depth - 1);
    if (shape_is_cube(shape)) place_on_cube(&place);
    if (shape == TEXTURE_CUBE_ARRAY)
        place.layer += CUBE_FACES * nearest_up_to(row_load(&arguments[SAMPLE_W], part), texture->layout.depth - 1);
    return place;
}

INLINE int axes_of(TextureShape shape) { return shape == TEXTURE_2D || shape == TEXTURE_2D_ARRAY ? 2 : 3; }

// Squared, in texels of level 0. A quad's second lane finds the step along x, and its third the step along y.
INLINE Floats distance_in_quad(const Texture *texture, TextureShape shape, const TexelPlace *place) {
    Floats sum = 0;
    FOR_UNROLLED(int axis = 0; axis < 3; axis++) {
        Floats step = (place->point[axis] - QUAD_LANE(place->point[axis], 0)) * texture->sides[axis];
        if (axis < axes_of(shape)) sum = axis ? lanes_fma(step, step, sum) : step * step;
    }
    return sum;
}

// Of lengths' bits, where NaN counts as very long.
INLINE Ints longer_of(Floats a, Floats b) {
    return BITS_AS(Ints, __builtin_elementwise_max(BITS_AS(Words, a), BITS_AS(Words, b)));
}

// The square of a pixel's longer side, in texels of level 0, as a float's bits.
INLINE Ints squared_step(const Texture *texture, TextureShape shape, SampleMode mode, const TexelPlace *place,
                         const Row *arguments, int part) {
    if (mode != SAMPLE_GRADIENT) {
        Floats distance = distance_in_quad(texture, shape, place);
        return words_min(longer_of(QUAD_LANE(distance, 1), QUAD_LANE(distance, 2)), FLOAT_INFINITY);
    }
    Floats along_x = 0, along_y = 0;
    FOR_UNROLLED(int axis = 0; axis < 3; axis++) {
        if (axis >= axes_of(shape)) continue;
        Floats dx = row_load(&arguments[SAMPLE_DDX + axis], part) * place->scale * texture->sides[axis];
        Floats dy = row_load(&arguments[SAMPLE_DDY + axis], part) * place->scale * texture->sides[axis];
        along_x += dx * dx;
        along_y += dy * dy;
    }
    return words_min(longer_of(along_x, along_y), FLOAT_INFINITY);
}

// Half the base-2 logarithm, within 0.001.
INLINE Floats level_of_step(Ints bits) {
    Floats rest = CONVERT(Floats, bits & 0x7fffff) * 0x1p-23f;
    return 0.5f * (CONVERT(Floats, (bits >> 23) - 127) + ((0.1653720f * rest - 0.5891933f) * rest + 1.4238213f) * rest);
}

// The same, rounded, which needs only the exponent.
INLINE Ints nearest_level_of_step(const Texture *texture, Ints bits) {
    return ints_min(ints_max((bits - (126 << 23)) >> 24, 0), (int32_t)texture->level_count - 1);
}

// A position along one axis in fixed point, where the centre of the border before texel 0 is zero.
INLINE Ints locate_along(Floats u, Ints texels, TextureWrap wrap, bool cube, bool point) {
    if (cube) {
        u = lanes_saturate(u);
        wrap = WRAP_REPEAT; // Its borders are the next faces.
    } else if (wrap == WRAP_REPEAT) {
        u -= lanes_floor(u);
    } else {
        if (wrap == WRAP_MIRROR) u -= 2 * lanes_floor(u * 0.5f + 0.5f);
        u = lanes_saturate(wrap == WRAP_CLAMP ? u : lanes_abs(u));
    }
    if (point) return ints_min(CONVERT(Ints, lanes_saturate(u) * CONVERT(Floats, texels)) + 1, texels) << WEIGHT_BITS;
    // From 2^23, a float's low bits count whole numbers. Only NaN can be out of range here, and it comes out too high.
    Ints last = texels << WEIGHT_BITS;
    Words position =
        BITS_AS(Words, lanes_fma(u, CONVERT(Floats, last), 0x1p23f + WEIGHT_ONE * 0.5f)) - BITS_AS(uint32_t, 0x1p23f);
    if (wrap == WRAP_REPEAT) return words_min(BITS_AS(Ints, position), last + WEIGHT_ONE / 2);
    return ints_min(ints_max(BITS_AS(Ints, position), WEIGHT_ONE), last);
}

INLINE Footprint footprint_at(const Level *level, Ints layer, Ints x, Ints y) {
    return (Footprint){.start = level->start,
                       .pitch = level->width + 2,
                       .column = x >> WEIGHT_BITS,
                       .row = layer * (level->height + 2) + (y >> WEIGHT_BITS),
                       .across = x & (WEIGHT_ONE - 1),
                       .up = y & (WEIGHT_ONE - 1)};
}

INLINE Footprint footprint_of(SamplerState state, TextureShape shape, const TexelPlace *place, const Level *level) {
    bool cube = shape_is_cube(shape), point = state.filter == FILTER_POINT;
    return footprint_at(level, place->layer, locate_along(place->u, level->width, state.wrap[0], cube, point),
                        locate_along(place->v, level->height, state.wrap[1], cube, point));
}
