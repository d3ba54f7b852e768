// Makes a cube's faces, or the slices of a 3D texture or an array, out of one flat picture.
#include "renderer/import/image/picture.h"

enum { PLUS_X, MINUS_X, PLUS_Y, MINUS_Y, PLUS_Z, MINUS_Z };

// Where each face lies in a grid, seen from inside the cube.
typedef struct CubeGrid {
    uint32_t columns, rows;
    uint8_t cells[CUBE_FACES][2];
} CubeGrid;

static const CubeGrid GRIDS[] = {
    {4, 3, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}},
    {3, 4, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}},
    {6, 1, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}},
    {1, 6, {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}},
};

// Pictures of faces have their top row at v = 0, as in Direct3D; the reply's top row is at v = 1.
static void set_face_texel(Picture *cube, size_t face, size_t x, size_t y, Vec4 colour) {
    picture_set(cube, x, (face + 1) * cube->height - 1 - y, colour);
}

static Vec3 face_direction(const Picture *cube, uint32_t face, size_t x, size_t y) {
    float direction[3], side = (float)cube->width;
    cube_direction(face, ((float)x + 0.5F) / side, ((float)y + 0.5F) / side, direction);
    return vec3_normalise(vec3_load(direction));
}

static void cut_faces(const Picture *picture, const CubeGrid *grid, Picture *cube) {
    size_t side = cube->width;
    for (size_t face = 0; face < CUBE_FACES; face++) {
        // An upright cross reaches the back face by going under the cube.
        bool inverted = face == MINUS_Z && grid->rows == 4;
        size_t left = grid->cells[face][0] * side, top = grid->cells[face][1] * side;
        for (size_t y = 0; y < side; y++)
            for (size_t x = 0; x < side; x++)
                set_face_texel(cube, face, inverted ? side - 1 - x : x, inverted ? side - 1 - y : y,
                               picture_get(picture, left + x, top + y));
    }
}

// Bilinear, with v counting down. It repeats across and clamps up and down.
static Vec4 sample(const Picture *picture, double u, double v) {
    double x = (u - floor(u) + 1) * picture->width - 0.5;
    double y = maths_clamp(v * picture->height - 0.5, 0, picture->height - 1);
    uint32_t left = (uint32_t)x % picture->width, right = left + 1 < picture->width ? left + 1 : 0;
    uint32_t top = (uint32_t)y, bottom = top + (top + 1 < picture->height);
    float across = (float)(x - (uint32_t)x), down = (float)(y - top);
    Vec4 upper = picture_get(picture, left, top) * (1 - across) + picture_get(picture, right, top) * across;
    Vec4 lower = picture_get(picture, left, bottom) * (1 - across) + picture_get(picture, right, bottom) * across;
    return upper * (1 - down) + lower * down;
}

static void panorama_place(Vec3 direction, double *u, double *v) {
    *u = 0.5 + maths_atan2(direction.x, direction.z) / (2 * MATHS_PI);
    *v = maths_atan2(vec3_length(vec3(direction.x, 0, direction.z)), direction.y) / MATHS_PI;
}

// The middle of a panorama is +Z. The four sides differ only by quarter turns and the bottom mirrors the top, so the
// angles are worked out for two faces.
static void unwrap_panorama(const Picture *picture, Picture *cube) {
    static const size_t SIDES[] = {PLUS_Z, PLUS_X, MINUS_Z, MINUS_X};
    for (size_t y = 0; y < cube->height; y++)
        for (size_t x = 0; x < cube->width; x++) {
            double u, v;
            panorama_place(face_direction(cube, PLUS_Z, x, y), &u, &v);
            for (int i = 0; i < 4; i++) set_face_texel(cube, SIDES[i], x, y, sample(picture, u + i / 4.0, v));
            panorama_place(face_direction(cube, PLUS_Y, x, y), &u, &v);
            set_face_texel(cube, PLUS_Y, x, y, sample(picture, u, v));
            set_face_texel(cube, MINUS_Y, x, cube->height - 1 - y, sample(picture, u, 1 - v));
        }
}

// The ball is seen by a camera that looks along -Z, so its middle reflects +Z.
static void unwrap_mirror_ball(const Picture *picture, Picture *cube) {
    for (uint32_t face = 0; face < CUBE_FACES; face++)
        for (size_t y = 0; y < cube->height; y++)
            for (size_t x = 0; x < cube->width; x++) {
                Vec3 normal = vec3_normalise(face_direction(cube, face, x, y) + vec3(0, 0, 1));
                set_face_texel(cube, face, x, y, sample(picture, 0.5 + normal.x * 0.499, 0.5 - normal.y * 0.499));
            }
}

static const CubeGrid *grid_of(uint32_t width, uint32_t height, CubeMapping mapping) {
    for (size_t i = 0; mapping == CUBE_BY_PROPORTIONS && i < COUNT_OF(GRIDS); i++)
        if (width * GRIDS[i].rows == height * GRIDS[i].columns) return &GRIDS[i];
    return NULL;
}

uint32_t cube_side(uint32_t width, uint32_t height, CubeMapping mapping) {
    const CubeGrid *grid = grid_of(width, height, mapping);
    return grid ? width / grid->columns : (height + 1) / 2;
}

bool picture_to_cube(Picture *picture, CubeMapping mapping) {
    uint32_t width = picture->width, height = picture->height, side = cube_side(width, height, mapping);
    const CubeGrid *grid = grid_of(width, height, mapping);
    Picture cube = picture_create(picture->depth, side, side, CUBE_FACES);
    if (!cube.texels) return false;
    if (grid)
        cut_faces(picture, grid, &cube);
    else if (mapping == CUBE_BY_PROPORTIONS ? width == height : mapping == CUBE_MIRROR_BALL)
        unwrap_mirror_ball(picture, &cube);
    else
        unwrap_panorama(picture, &cube);
    return picture_replace(picture, cube);
}

// With no grid given, a strip of squares is taken apart, as colour look-up tables are laid out.
void slice_grid(uint32_t width, uint32_t height, uint32_t *columns, uint32_t *rows) {
    bool given = *columns || *rows;
    if (!*columns) *columns = !given && width % height == 0 ? width / height : 1;
    if (!*rows) *rows = !given && height % width == 0 ? height / width : 1;
}

bool picture_to_slices(Picture *picture, uint32_t columns, uint32_t rows) {
    Picture slices = picture_create(picture->depth, picture->width / columns, picture->height / rows, columns * rows);
    for (size_t layer = 0; slices.texels && layer < slices.layers; layer++)
        for (size_t y = 0; y < slices.height; y++)
            memcpy(picture_at(&slices, 0, layer * slices.height + y),
                   picture_at(picture, layer % columns * slices.width, layer / columns * slices.height + y),
                   slices.width * picture_texel_size(picture));
    return picture_replace(picture, slices);
}
