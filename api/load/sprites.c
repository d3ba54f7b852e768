// Sprite renderers: which part of which picture a sprite is, by the picture's .meta file.
#include "api/load/unity.h"

#include "renderer/assets/sprite.h"

#include <stdlib.h>
#include <string.h>

enum { MODE_SHEET = 2, MODE_POLYGON = 3, CUSTOM_PIVOT = 9, KNOB_ID = 10913, CIRCLE_CORNERS = 64 };

// The 2D Sprite package's, which projects do not hold.
#define SQUARE_GUID "311925a002f4447b3a28927169b83ea6"
#define CIRCLE_GUID "a86470a33a6bf42c4b3595704624658b"

typedef struct LoadedSprite {
    Sprite shape;
    const File *picture; // NULL is white.
    bool found;
} LoadedSprite;

static const char *listed_name(const Datum *settings, int64_t id) {
    DATUM_EACH(name, datum_find(settings, "fileIDToRecycleName"))
    if (strtoll(name->key, NULL, 10) == id) return datum_text(name);
    DATUM_EACH(pair, datum_find(settings, "internalIDToNameTable"))
    if (datum_integer(datum_item(datum_find(pair, "first"), 0), 0) == id) return datum_text(datum_find(pair, "second"));
    DATUM_EACH(number, datum_find(settings, "spriteSheet.nameFileIdTable"))
    if (datum_integer(number, 0) == id) return number->key;
    return NULL;
}

static const Datum *find_in_sheet(const Datum *settings, int64_t id) {
    const Datum *sprites = datum_find(settings, "spriteSheet.sprites");
    DATUM_EACH(sprite, sprites)
    if (datum_integer_at(sprite, "internalID", 0) == id) return sprite;
    const char *name = listed_name(settings, id);
    DATUM_EACH(sprite, name ? sprites : NULL)
    if (!strcmp(datum_text(datum_find(sprite, "name")), name)) return sprite;
    return NULL;
}

static Vec2 read_pivot(const Datum *fields, const char *custom) {
    static const Vec2 PIVOTS[] = {{0.5f, 0.5f}, {0, 1}, {0.5f, 1}, {1, 1}, {0, 0.5f},
                                  {1, 0.5f},    {0, 0}, {0.5f, 0}, {1, 0}};
    uint64_t alignment = (uint64_t)datum_integer_at(fields, "alignment", 0);
    return alignment < CUSTOM_PIVOT ? PIVOTS[alignment] : datum_vector(datum_find(fields, custom), 0.5f).xy;
}

static void read_outline(Arena *arena, const Datum *points, Sprite *sprite) {
    Vec2 *outline = ARENA_NEW(arena, Vec2, datum_count(points));
    DATUM_EACH(point, points) outline[sprite->corner_count++] = datum_vector(point, 0).xy;
    sprite->outline = outline;
}

static bool cut_sprite(Arena *arena, const Datum *settings, int64_t id, Sprite *sprite) {
    int64_t mode = datum_integer_at(settings, "spriteMode", 1);
    sprite->pixels_a_unit = fmaxf(datum_float_at(settings, "spritePixelsToUnits", 100), 1e-3f);
    sprite->size = sprite->picture_size;
    sprite->pivot = read_pivot(settings, "spritePivot");
    sprite->border = datum_vector(datum_find(settings, "spriteBorder"), 0);
    if (mode == MODE_POLYGON) read_outline(arena, datum_item(datum_find(settings, "spriteSheet.outline"), 0), sprite);
    if (mode != MODE_SHEET) return true;
    const Datum *part = find_in_sheet(settings, id), *rect = datum_find(part, "rect");
    sprite->corner = datum_vector(rect, 0).xy;
    sprite->size = (Vec2){datum_float_at(rect, "width", 0), datum_float_at(rect, "height", 0)};
    sprite->pivot = read_pivot(part, "pivot");
    sprite->border = datum_vector(datum_find(part, "border"), 0);
    return part;
}

static LoadedSprite plain_sprite(Arena *arena, float side, bool round) {
    Vec2 *outline = ARENA_NEW(arena, Vec2, CIRCLE_CORNERS);
    for (int i = 0; i < CIRCLE_CORNERS; i++) {
        double degrees = -360.0 * i / CIRCLE_CORNERS;
        outline[i] = (Vec2){(float)maths_cos_degrees(degrees), (float)maths_sin_degrees(degrees)} / 2;
    }
    Sprite shape = {.picture_size = 1,
                    .size = 1,
                    .pivot = 0.5f,
                    .pixels_a_unit = 1 / side,
                    .outline = outline,
                    .corner_count = round ? CIRCLE_CORNERS : 0};
    return (LoadedSprite){.shape = shape, .found = true};
}

// As its material will ask for it, so that it is decoded once.
static const ImageAsset *decode_picture(Loader *loader, const File *file) {
    const ImportSettings *settings = loader_import_settings(loader, file);
    ImageOptions options = settings ? settings->image : (ImageOptions){.srgb = true};
    options.shape = TEXTURE_2D;
    options.gamma = !loader->linear;
    return loader->error->kind ? NULL : assets_image(loader->assets, file, options, loader->error);
}

static LoadedSprite load_sprite(Loader *loader, AssetLink link) {
    const UnityReference *reference = &link.reference;
    if (unity_reference_is_built_in(reference))
        return reference->file_id == KNOB_ID ? plain_sprite(&loader->arena, 0.2f, true)
                                             : plain_sprite(&loader->arena, 0.16f, false);
    if (!strcmp(reference->guid, SQUARE_GUID) || !strcmp(reference->guid, CIRCLE_GUID))
        return plain_sprite(&loader->arena, 1, !strcmp(reference->guid, CIRCLE_GUID));
    LoadedSprite sprite = {.picture = link_file(loader, link, "sprite's texture")};
    const ImageAsset *image = sprite.picture ? decode_picture(loader, sprite.picture) : NULL;
    if (!image) {
        loader_forgive(loader, "its sprites are left out");
        return sprite;
    }
    sprite.shape.picture_size = (Vec2){(float)image->source_width, (float)image->source_height};
    const Datum *settings = datum_find(loader_meta(loader, sprite.picture), "TextureImporter");
    sprite.found = cut_sprite(&loader->arena, settings, reference->file_id, &sprite.shape);
    if (!sprite.found)
        loader_warn(loader, "%s: it has no sprite with the fileID %lld", sprite.picture->name,
                    (long long)reference->file_id);
    return sprite;
}

static const LoadedSprite *link_sprite(Loader *loader, AssetLink link) {
    uint64_t key = link_key(NULL, link.reference.file_id, NULL) ^ table_hash_text(link.reference.guid);
    LoadedSprite *sprite = table_get(&loader->unity.sprites, key);
    if (sprite) return sprite;
    *(sprite = ARENA_NEW(&loader->arena, LoadedSprite, 1)) = load_sprite(loader, link);
    table_set(&loader->unity.sprites, &loader->arena, key, sprite);
    return sprite;
}

const Sprite *link_sprite_shape(Loader *loader, AssetLink link, const File **picture) {
    const LoadedSprite *sprite = link_sprite(loader, link);
    *picture = sprite->picture;
    return sprite->found ? &sprite->shape : NULL;
}

static SpriteLook read_look(const Loader *loader, const Datum *fields) {
    enum { DRAW_TILED = 2, TILE_ADAPTIVELY = 1 };
    int64_t mode = datum_integer_at(fields, "m_DrawMode", 0);
    Vec4 colour = datum_vector(datum_find(fields, "m_Color"), 1);
    return (SpriteLook){
        .colour = loader->linear ? colour_to_linear(colour) : colour,
        .flip = {datum_integer_at(fields, "m_FlipX", 0) ? -1 : 1, datum_integer_at(fields, "m_FlipY", 0) ? -1 : 1},
        .fill = !mode                                                                ? SPRITE_SIMPLE
                : mode != DRAW_TILED                                                 ? SPRITE_SLICED
                : datum_integer_at(fields, "m_SpriteTileMode", 0) == TILE_ADAPTIVELY ? SPRITE_WHOLE_TILES
                                                                                     : SPRITE_TILED,
        .size = datum_vector(datum_find(fields, "m_Size"), 1).xy,
    };
}

// All but its sprite.
typedef struct SpriteRenderer {
    Object object;
    SpriteLook look;
    AssetLink material;
    const MaterialFields *dress;
    bool is_only_measured;
} SpriteRenderer;

bool node_has_sprite_renderer(const Loader *loader, NodeId node) {
    return table_get(&loader->unity.sprite_renderers, node);
}

Object *add_sprite_object(Loader *loader, NodeId node, AssetLink link) {
    const SpriteRenderer *renderer = table_get(&loader->unity.sprite_renderers, node);
    const LoadedSprite *sprite = link_sprite(loader, link);
    if (!sprite->found) return NULL;
    const Material **material = ARENA_NEW(&loader->arena, const Material *, 1);
    if (!renderer->is_only_measured &&
        !(*material = link_sprite_material(loader, renderer->material, renderer->dress, sprite->picture)))
        return NULL;
    Object *object = LIST_PUSH(&loader->arena, loader->scene.objects);
    *object = renderer->object;
    object->mesh = sprite_mesh(&sprite->shape, renderer->look, &loader->arena);
    object->materials = material;
    object->material_count = 1;
    return object;
}

bool place_sprite_renderer(Placing *placing, const Element *component) {
    Loader *loader = placing->loader;
    AssetLink material = element_link(component, datum_item(datum_find(&component->fields, "m_Materials"), 0));
    SpriteRenderer *renderer = ARENA_NEW(&loader->arena, SpriteRenderer, 1);
    *renderer = (SpriteRenderer){.object = renderer_object(placing, component),
                                 .look = read_look(loader, &component->fields),
                                 .material = material,
                                 .dress = placing->measures ? NULL : renderer_dress(placing, material),
                                 .is_only_measured = placing->measures};
    table_set(&loader->unity.sprite_renderers, &loader->arena, renderer->object.node, renderer);
    placing->flat_count +=
        add_sprite_object(loader, renderer->object.node, component_link(component, "m_Sprite")) != NULL;
    return !loader->error->kind;
}
