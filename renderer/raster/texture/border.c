// Fills the border round each layer with the texels that lie beyond its edges.

#include "renderer/raster/texture/storage.h"

#include <math.h>
#include <string.h>

static int nearest_texel(float coordinate, float side) {
    return (int)fminf(fmaxf((coordinate + 1) / 2 * side, 0), side - 1);
}

// Folds a texel beyond a face's edge onto the next face.
static const char *folded_texel(const Texture *texture, uint32_t level, uint32_t layer, int x, int y) {
    float side = (float)texture->levels[level].width, direction[3];
    uint32_t face = layer % CUBE_FACES;
    cube_direction(face, ((float)x + 0.5f) / side, ((float)y + 0.5f) / side, direction);
    int axis = x < 0 || (float)x >= side ? CUBE[face].u_axis : CUBE[face].v_axis;
    uint32_t next = 2 * (uint32_t)axis + (direction[axis] < 0);
    int next_x = nearest_texel((float)CUBE[next].u_sign * direction[CUBE[next].u_axis], side);
    int next_y = nearest_texel((float)CUBE[next].v_sign * direction[CUBE[next].v_axis], side);
    return texture_texel(texture, level, layer - face + next, next_x, next_y);
}

// The texels along an edge fold onto a straight run. A corner takes the end of the run beside it.
static void fill_cube_edge(Texture *texture, uint32_t level, uint32_t layer, int x, int y, bool upwards) {
    int side = (int)texture->levels[level].width;
    size_t size = storage_texel_size(texture->storage);
    const char *first = folded_texel(texture, level, layer, x, y);
    ptrdiff_t step = side > 1 ? folded_texel(texture, level, layer, x + !upwards, y + upwards) - first : 0;
    for (int along = 0; along < side; along++) {
        char *texel = texture_texel(texture, level, layer, upwards ? x : along, upwards ? along : y);
        size == sizeof(uint64_t) ? memcpy(texel, first + along * step, sizeof(uint64_t))
                                 : memcpy(texel, first + along * step, sizeof(uint32_t));
    }
    for (int corner = -1; upwards && corner <= side; corner += side + 1)
        memcpy(texture_texel(texture, level, layer, x, corner), folded_texel(texture, level, layer, x, corner), size);
}

static void fill_cube_face(Texture *texture, uint32_t level, uint32_t layer) {
    int side = (int)texture->levels[level].width;
    for (int beyond = -1; beyond <= side; beyond += side + 1) {
        fill_cube_edge(texture, level, layer, 0, beyond, false);
        fill_cube_edge(texture, level, layer, beyond, 0, true);
    }
}

static void fill_repeating(Texture *texture, uint32_t level, uint32_t layer) {
    size_t texel_size = storage_texel_size(texture->storage), row_size = texture_row_size(texture, level);
    size_t height = texture->levels[level].height;
    char *below = texture_texel(texture, level, layer, -1, -1);
    for (char *row = below + row_size; row <= below + height * row_size; row += row_size) {
        memcpy(row, row + row_size - 2 * texel_size, texel_size);
        memcpy(row + row_size - texel_size, row + texel_size, texel_size);
    }
    memcpy(below, below + height * row_size, row_size);
    memcpy(below + (height + 1) * row_size, below + row_size, row_size);
}

void texture_fill_borders(Texture *texture, uint32_t level) {
    for (uint32_t layer = 0; layer < texture->levels[level].layers; layer++)
        (shape_is_cube(texture->layout.shape) ? fill_cube_face : fill_repeating)(texture, level, layer);
}
