// Each axis is cut into spans, a border at either end and tiles between, and the mesh has a quad for each pair.
#include "renderer/assets/sprite.h"

#include <string.h>

enum { MOST_SPANS = 256 };

typedef struct SpriteSpan {
    float from, to, from_pixel, to_pixel;
} SpriteSpan;

typedef struct SpriteAxis {
    SpriteSpan spans[MOST_SPANS];
    size_t count;
    float end;
} SpriteAxis;

static void add_span(SpriteAxis *axis, float length, float from_pixel, float to_pixel) {
    if (length == 0) return;
    axis->spans[axis->count++] =
        (SpriteSpan){.from = axis->end, .to = axis->end + length, .from_pixel = from_pixel, .to_pixel = to_pixel};
    axis->end += length;
}

// As in Unity, borders shrink when there is no room for them, and tiles stretch when there would be too many.
static SpriteAxis cut_axis(const Sprite *sprite, SpriteLook look, int i) {
    float length = look.fill == SPRITE_SIMPLE ? sprite->size[i] / sprite->pixels_a_unit : look.size[i];
    Vec2 border = look.fill == SPRITE_SIMPLE ? 0 : (Vec2){sprite->border[i], sprite->border[i + 2]};
    float start = sprite->corner[i], inner_start = start + border.x, inner_end = start + sprite->size[i] - border.y;
    Vec2 edges =
        border * copysignf(fminf(1 / sprite->pixels_a_unit, fabsf(length) / fmaxf(border.x + border.y, 1)), length);
    float middle = length - edges.x - edges.y,
          tiles = fabsf(middle) * sprite->pixels_a_unit / (inner_end - inner_start);
    if (look.fill == SPRITE_WHOLE_TILES) tiles = fmaxf(floorf(tiles + 0.5f), 1);
    tiles = look.fill >= SPRITE_TILED && tiles > 0 ? fminf(tiles, MOST_SPANS - 2) : 1;
    SpriteAxis axis = {.end = -sprite->pivot[i] * length};
    add_span(&axis, edges.x, start, inner_start);
    for (int tile = 0; (float)tile < tiles; tile++) {
        float share = fminf(tiles - (float)tile, 1);
        add_span(&axis, middle / tiles * share, inner_start, inner_start + (inner_end - inner_start) * share);
    }
    add_span(&axis, edges.y, inner_end, inner_end + border.y);
    return axis;
}

static Mesh *create_mesh(Arena *arena, size_t vertices, size_t triangles) {
    Mesh *mesh = ARENA_NEW(arena, Mesh, 1);
    *mesh = (Mesh){.submesh_count = 1,
                   .positions = ARENA_NEW(arena, float, 3 * vertices),
                   .normals = ARENA_NEW(arena, float, 3 * vertices),
                   .tangents = ARENA_NEW(arena, float, 4 * vertices),
                   .colours = ARENA_NEW(arena, float, 4 * vertices),
                   .uvs[0] = ARENA_NEW(arena, float, 2 * vertices),
                   .indices = ARENA_NEW(arena, uint32_t, 3 * triangles),
                   .submeshes = ARENA_NEW(arena, Submesh, 1)};
    *mesh->submeshes = (Submesh){.name = "", .triangle_count = (uint32_t)triangles};
    return mesh;
}

static void add_vertex(Mesh *mesh, SpriteLook look, Vec2 position, Vec2 uv) {
    size_t i = mesh->vertex_count++;
    vec3_store(mesh->positions + 3 * i, vec3(position.x * look.flip.x, position.y * look.flip.y, 0));
    vec3_store(mesh->normals + 3 * i, vec3(0, 0, -1));
    memcpy(mesh->tangents + 4 * i, &(Vec4){1, 0, 0, -1}, sizeof(Vec4));
    memcpy(mesh->colours + 4 * i, &look.colour, sizeof look.colour);
    memcpy(mesh->uvs[0] + 2 * i, &uv, sizeof uv);
}

// Of the last vertices that were added.
static void add_fan(Mesh *mesh, uint32_t corners) {
    uint32_t first = mesh->vertex_count - corners;
    for (uint32_t i = 1; i + 1 < corners; i++)
        memcpy(mesh->indices + 3 * (size_t)mesh->triangle_count++, (uint32_t[]){first, first + i, first + i + 1},
               sizeof(uint32_t[3]));
}

static Mesh *polygon_mesh(const Sprite *sprite, SpriteLook look, Arena *arena) {
    Mesh *mesh = create_mesh(arena, sprite->corner_count, sprite->corner_count - 2);
    for (size_t i = 0; i < sprite->corner_count; i++) {
        Vec2 pixel = sprite->outline[i] + sprite->size / 2;
        add_vertex(mesh, look, (pixel - sprite->pivot * sprite->size) / sprite->pixels_a_unit,
                   (sprite->corner + pixel) / sprite->picture_size);
    }
    add_fan(mesh, mesh->vertex_count);
    return mesh;
}

static Mesh *grid_mesh(const Sprite *sprite, SpriteLook look, Arena *arena) {
    SpriteAxis across = cut_axis(sprite, look, 0), up = cut_axis(sprite, look, 1);
    size_t quads = across.count * up.count;
    Mesh *mesh = create_mesh(arena, 4 * quads, 2 * quads);
    for (size_t i = 0; i < quads; i++) {
        SpriteSpan x = across.spans[i % across.count], y = up.spans[i / across.count];
        add_vertex(mesh, look, (Vec2){x.from, y.from}, (Vec2){x.from_pixel, y.from_pixel} / sprite->picture_size);
        add_vertex(mesh, look, (Vec2){x.from, y.to}, (Vec2){x.from_pixel, y.to_pixel} / sprite->picture_size);
        add_vertex(mesh, look, (Vec2){x.to, y.to}, (Vec2){x.to_pixel, y.to_pixel} / sprite->picture_size);
        add_vertex(mesh, look, (Vec2){x.to, y.from}, (Vec2){x.to_pixel, y.from_pixel} / sprite->picture_size);
        add_fan(mesh, 4);
    }
    return mesh;
}

const Mesh *sprite_mesh(const Sprite *sprite, SpriteLook look, Arena *arena) {
    Mesh *mesh =
        (sprite->corner_count > 2 && look.fill == SPRITE_SIMPLE ? polygon_mesh : grid_mesh)(sprite, look, arena);
    mesh_measure(mesh);
    return mesh;
}
