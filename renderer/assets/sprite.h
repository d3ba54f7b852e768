// The meshes of sprites: flat, and facing -Z.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/formats/mesh.h"

// A part of a picture. Lengths are in its pixels, from the bottom left.
typedef struct Sprite {
    Vec2 picture_size, corner, size;
    Vec2 pivot;  // As shares of the size.
    Vec4 border; // Left, bottom, right and top: what is not stretched.
    float pixels_a_unit;
    const Vec2 *outline; // Optional: a convex polygon about its centre.
    size_t corner_count;
} Sprite;

typedef enum SpriteFill { SPRITE_SIMPLE, SPRITE_SLICED, SPRITE_TILED, SPRITE_WHOLE_TILES } SpriteFill;

typedef struct SpriteLook {
    Vec4 colour;
    Vec2 flip; // -1 or 1.
    SpriteFill fill;
    Vec2 size; // In the world, for any fill but the simple one.
} SpriteLook;

// It lives in the arena, which must have its `escape`.
const Mesh *sprite_mesh(const Sprite *sprite, SpriteLook look, Arena *arena);
