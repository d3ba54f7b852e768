#include "renderer/base/maths/matrix.h"

Mat4 mat4_identity(void) { return mat4_scaling(vec3(1, 1, 1)); }

Mat4 mat4_translation(Vec3 offset) {
    return (Mat4){{{1, 0, 0, offset.x}, {0, 1, 0, offset.y}, {0, 0, 1, offset.z}, {0, 0, 0, 1}}};
}

Mat4 mat4_scaling(Vec3 scale) {
    return (Mat4){{{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {0, 0, 0, 1}}};
}

static Mat4 rotation_about(int axis, double degrees) {
    Mat4 m = mat4_identity();
    int from = (axis + 1) % 3, to = (axis + 2) % 3;
    float sine = (float)maths_sin_degrees(degrees), cosine = (float)maths_cos_degrees(degrees);
    m.rows[from][from] = cosine;
    m.rows[to][to] = cosine;
    m.rows[to][from] = sine;
    m.rows[from][to] = 0 - sine;
    return m;
}

Mat4 mat4_rotation(Vec3 degrees) {
    return mat4_multiply(rotation_about(1, degrees.y),
                         mat4_multiply(rotation_about(0, degrees.x), rotation_about(2, degrees.z)));
}

Mat4 mat4_pose(Vec3 position, Vec3 degrees, Vec3 scale) {
    return mat4_multiply(mat4_translation(position), mat4_multiply(mat4_rotation(degrees), mat4_scaling(scale)));
}

Mat4 mat4_transform(Vec3 position, Vec4 quaternion, Vec3 scale) {
    float norm = vec4_dot(quaternion, quaternion);
    Vec4 q = quaternion, d = norm > 0 ? q * (2 / norm) : 0;
    Vec3 x = vec3(1 - q.y * d.y - q.z * d.z, q.x * d.y - q.w * d.z, q.x * d.z + q.w * d.y);
    Vec3 y = vec3(q.x * d.y + q.w * d.z, 1 - q.x * d.x - q.z * d.z, q.y * d.z - q.w * d.x);
    Vec3 z = vec3(q.x * d.z - q.w * d.y, q.y * d.z + q.w * d.x, 1 - q.x * d.x - q.y * d.y);
    return (Mat4){{vec3_extend(x * scale, position.x),
                   vec3_extend(y * scale, position.y),
                   vec3_extend(z * scale, position.z),
                   {0, 0, 0, 1}}};
}

static Mat4 frame_at(Vec3 position, Vec3 forward, Vec3 upward) {
    forward = vec3_normalise_or(forward, vec3(0, 0, 1));
    Vec3 right = vec3_normalise_or(vec3_cross(upward, forward), vec3(1, 0, 0));
    Vec3 up = vec3_cross(forward, right);
    return mat4_transpose(
        (Mat4){{vec3_extend(right, 0), vec3_extend(up, 0), vec3_extend(forward, 0), vec3_extend(position, 1)}});
}

Mat4 mat4_without_scale(Mat4 m) { return frame_at(mat4_column(m, 3), mat4_column(m, 2), mat4_column(m, 1)); }

Mat4 mat4_look_along(Vec3 forward) { return frame_at(0, forward, vec3(0, 1, 0)); }

Mat4 mat4_multiply(Mat4 a, Mat4 b) {
    Mat4 product;
    for (int i = 0; i < 4; i++) {
        Vec4 row = a.rows[i];
        product.rows[i] = row.x * b.rows[0] + row.y * b.rows[1] + row.z * b.rows[2] + row.w * b.rows[3];
    }
    return product;
}

Mat4 mat4_transpose(Mat4 m) {
    Mat4 transposed = {};
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) transposed.rows[i][j] = m.rows[j][i];
    return transposed;
}

static double cofactor(const Mat4 *m, int row, int column) {
    double minor[3][3];
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) minor[i][j] = m->rows[i + (i >= row)][j + (j >= column)];
    double determinant = 0;
    for (int j = 0; j < 3; j++) {
        int next = (j + 1) % 3, last = (j + 2) % 3;
        determinant += minor[0][j] * (minor[1][next] * minor[2][last] - minor[1][last] * minor[2][next]);
    }
    return (row + column) % 2 ? 0 - determinant : determinant;
}

Mat4 mat4_inverse(Mat4 m) {
    Mat4 inverse = {};
    double determinant = 0;
    for (int j = 0; j < 4; j++) determinant += m.rows[3][j] * cofactor(&m, 3, j);
    if (determinant == 0) return inverse;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) inverse.rows[j][i] = (float)(cofactor(&m, i, j) / determinant);
    return inverse;
}

bool mat4_mirrors(Mat4 m) { return cofactor(&m, 3, 3) < 0; }
