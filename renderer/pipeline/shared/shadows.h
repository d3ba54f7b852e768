// Aims each light's shadow map, and draws its casters. With a project's quality settings, a sun's map is cascades that
// follow the camera. Without, it is fitted once to all the scene's motion, so that shadows' edges do not crawl.
#pragma once

#include "renderer/pipeline/shared/shot.h"

// Needs the items and lights. Leaves `side` 0 where no shadow can fall. A pipeline may then change the other sides.
void shadows_plan(Pipeline *pipeline);

// A cascade, a cube's face, or a whole map.
typedef struct ShadowSlice {
    Lens lens;
    View view;
    Mat4 from_world; // To u and v, from 0 to 1 across the slice, and depth.
    Vec4 sphere;     // A sun's: the centre and radius of what it serves.
} ShadowSlice;

// Unity keeps shadows within a sphere that ends at the shadow distance. Its centre is this share of the way there.
float shadow_sphere_offset(Lens lens);
// Whether any of its shadows may be seen, so that its map should be drawn.
bool shadow_is_in_view(const Shot *shot, const PlacedLight *light);
// `margin` is how many texels a cascade, spot or face is widened by on each side, for filtering.
ShadowSlice shadow_slice(const Shot *shot, const PlacedLight *placed, uint32_t number, uint32_t margin);
// The width of a texel in the world; with perspective, at a distance of 1.
float shadow_texel(const PlacedLight *light, const ShadowSlice *slice);

// How far casters are pushed back, in texels of their slope.
typedef struct SlopeBias {
    float usual;
    float when_shrunk; // For those that read the pipeline's bias and their normals.
} SlopeBias;

// Adds a slice's draws, with the pipeline's own globals as they are.
void shadow_draw_casters(Shot *shot, const PlacedLight *light, const ShadowSlice *slice, Duty duty, SlopeBias bias);

// A depth target cut into squares, row by row.
typedef struct ShadowAtlas {
    Target *target;
    uint32_t side, columns;
    uint32_t rim;      // Texels round them all that stay empty, so that all beyond is lit.
    TileDemand demand; // Optional: of each square.
} ShadowAtlas;

// The fewest columns that hold so many squares in no more rows.
uint32_t shadow_atlas_columns(uint32_t squares);
ShadowAtlas shadow_atlas(Shot *shot, const char *name, size_t number, uint32_t side, uint32_t squares, uint32_t rim);
// Ends the pass that fills one square, and gives the slice's `from_world` for the whole atlas.
Mat4 shadow_end_square(Shot *shot, const ShadowAtlas *atlas, uint32_t square, const ShadowSlice *slice);
