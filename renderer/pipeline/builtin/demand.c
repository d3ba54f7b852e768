// Cascades are far larger than what the camera sees of them, and only ShadowMask.shader reads them. So each cell of the
// depth texture is taken, as a piece of the view between two depths, to where that shader would look it up.
#include "renderer/pipeline/builtin/forward.h"

#include <float.h>
#include <string.h>

enum { CELL_SIDE = 32, MOST_HALVINGS = 3, FILTER_REACH = 6 };

// The shader's sums round by less than these: in depth, and as a share of a point's distance from the origin.
static const float DEPTH_SLACK = 2e-6f, PLACE_SLACK = 4e-6f;

typedef struct CascadeDemand {
    const Texture *depth;
    const LightValues *light;
    Mat4 inverse_projection, to_world;
    uint32_t width, height, cascades, side, columns;
    Vec2 atlas_size;
    bool *wanted; // Square by square.
    bool is_found;
} CascadeDemand;

// Some pixels, and the depths among them that count. The sky's is 0.
typedef struct DepthCell {
    uint32_t left, bottom, right, top;
    float least, most;
} DepthCell;

static size_t square_tiles(const CascadeDemand *demand) {
    return (size_t)tiles_across(demand->side) * tiles_up(demand->side);
}

// Leaves the two depths as the extremes that lie between them. False if none does.
static bool narrow(const Texture *depth, DepthCell *cell) {
    Vec4 least = 2, most = 0, depths;
    for (uint32_t y = cell->bottom; y < cell->top; y++) {
        const float *row = texture_depths(depth, y);
        for (uint32_t x = cell->left; x < cell->right; x += 4) { // A few texels past a row's end do no harm.
            memcpy(&depths, row + x, sizeof depths);
            auto counts = (depths >= cell->least) & (depths <= cell->most);
            Vec4 low = counts ? depths : 2.0f, high = counts ? depths : 0.0f;
            least = low < least ? low : least;
            most = high > most ? high : most;
        }
    }
    cell->least = __builtin_reduce_min(least);
    cell->most = __builtin_reduce_max(most);
    return cell->least <= cell->most;
}

// The farther four come first. False if rounding may take one to infinity.
static bool find_corners(const CascadeDemand *demand, DepthCell cell, Vec3 corners[8]) {
    Vec3 size = vec3((float)demand->width, (float)demand->height, -1);
    Bounds box = {vec3((float)cell.left, (float)cell.bottom, cell.least - DEPTH_SLACK),
                  vec3((float)cell.right, (float)cell.top, cell.most + DEPTH_SLACK)};
    for (int i = 0; i < 8; i++) {
        Vec3 clip = 2 * bounds_corner(box, i) / size - vec3(1, 1, -1);
        Vec4 view = mat4_apply(demand->inverse_projection, vec3_extend(clip, 1));
        if (!(view.w > 0)) return false;
        corners[i] = mat4_point(demand->to_world, vec3(view.x, view.y, -view.z) / view.w);
    }
    return true;
}

// A filter may reach from one square into the next.
static void want_texels(CascadeDemand *demand, Vec2 low, Vec2 high) {
    float side = (float)demand->side;
    for (uint32_t square = 0; square < demand->cascades; square++) {
        uint32_t column = square % demand->columns, row = square / demand->columns;
        Vec2 corner = (Vec2){(float)column, (float)row} * side, from = low - corner, to = high - corner;
        if (to.x < 0 || to.y < 0 || from.x >= side || from.y >= side) continue;
        uint32_t left = (uint32_t)fmaxf(from.x, 0) / TILE_WIDTH, right = (uint32_t)fminf(to.x, side - 1) / TILE_WIDTH;
        bool *tiles = demand->wanted + square * square_tiles(demand);
        for (uint32_t y = (uint32_t)fmaxf(from.y, 0) / TILE_HEIGHT; y <= (uint32_t)fminf(to.y, side - 1) / TILE_HEIGHT;
             y++)
            memset(tiles + (size_t)y * tiles_across(demand->side) + left, true, right - left + 1);
    }
}

static void want_round(CascadeDemand *demand, const Vec3 corners[8]) {
    Bounds world = bounds_empty();
    for (int i = 0; i < 8; i++) world = bounds_include(world, corners[i]);
    float slack = PLACE_SLACK *
                  (vec3_length(world.low) + vec3_length(world.high) + vec3_length(mat4_column(demand->to_world, 3)));
    for (uint32_t number = 0; number < demand->cascades; number++) {
        Vec4 sphere = demand->light->cascade_spheres[number];
        float doubt = slack + PLACE_SLACK * sphere.w, farthest = 0;
        if (bounds_distance(world, sphere.xyz) > sphere.w + doubt) continue;
        Mat4 to_shadow = demand->light->to_shadow[number];
        Bounds read = bounds_empty();
        for (int i = 0; i < 8; i++) {
            read = bounds_include(read, mat4_point(to_shadow, corners[i]));
            farthest = fmaxf(farthest, vec3_length(corners[i] - sphere.xyz));
        }
        float reach = FILTER_REACH + doubt * (float)demand->side / sphere.w;
        want_texels(demand, read.low.xy * demand->atlas_size - reach, read.high.xy * demand->atlas_size + reach);
        if (farthest < sphere.w - doubt) return; // A point is looked up only in the first that holds it.
    }
}

// Across an outline, little lies between the nearest depth and the farthest.
static void want_cell(CascadeDemand *demand, DepthCell cell, int halvings) {
    Vec3 corners[8];
    if (!narrow(demand->depth, &cell)) return;
    if (!find_corners(demand, cell, corners)) return want_texels(demand, 0, demand->atlas_size);
    if (halvings == MOST_HALVINGS || vec3_length(corners[0] - corners[4]) < 4 * vec3_length(corners[4] - corners[7]))
        return want_round(demand, corners);
    DepthCell nearer = cell;
    nearer.least = cell.most = (cell.least + cell.most) / 2;
    want_cell(demand, cell, halvings + 1);
    want_cell(demand, nearer, halvings + 1);
}

static const bool *find_wanted(void *context, uint32_t square) {
    CascadeDemand *demand = context;
    for (uint32_t y = 0; !demand->is_found && y < demand->height; y += CELL_SIDE)
        for (uint32_t x = 0; x < demand->width; x += CELL_SIDE)
            want_cell(demand,
                      (DepthCell){.left = x,
                                  .bottom = y,
                                  .right = x + CELL_SIDE < demand->width ? x + CELL_SIDE : demand->width,
                                  .top = y + CELL_SIDE < demand->height ? y + CELL_SIDE : demand->height,
                                  .least = FLT_TRUE_MIN,
                                  .most = 1},
                      0);
    demand->is_found = true;
    return demand->wanted + square * square_tiles(demand);
}

TileDemand forward_cascade_demand(Shot *shot, const ForwardLight *light, const ShadowAtlas *atlas,
                                  const Texture *depth) {
    const CameraValues *camera = &shot->recorder->globals->camera;
    TextureLayout layout = target_layout(atlas->target);
    CascadeDemand *demand = ARENA_NEW(shot->recorder->arena, CascadeDemand, 1);
    *demand = (CascadeDemand){.depth = depth,
                              .light = &light->values,
                              .inverse_projection = camera->inverse_projection,
                              .to_world = camera->to_world,
                              .width = shot->eye.width,
                              .height = shot->eye.height,
                              .cascades = light->placed->plan->shadow.slices,
                              .side = atlas->side,
                              .columns = atlas->columns,
                              .atlas_size = {(float)layout.width, (float)layout.height}};
    demand->wanted = ARENA_NEW(shot->recorder->arena, bool, demand->cascades *square_tiles(demand));
    return (TileDemand){.find = find_wanted,
                        .context = demand,
                        .varies = !shot->pixels || shot->scene->camera.varies || light->placed->plan->light->varies};
}
